// `kaname dump`: every entity with its world matrix.
#include "cli.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static bool advance(kn_world *world, double seconds) {
    // The allowance keeps a time such as 0.1 from ending in a step of almost nothing.
    long whole_steps = (long)(seconds * 60 + 1e-6);
    for (long step = 0; step < whole_steps; step++) {
        if (kn_world_step(world, 1.0f / 60) != KN_OK) return false;
    }
    double rest = seconds - (double)whole_steps / 60;
    return rest < 1e-8 || kn_world_step(world, (float)rest) == KN_OK;
}

static kn_entity next_entity(kn_world *world, kn_entity entity) {
    return kn_entity_walk(world, kn_entity_null, entity);
}

static kn_mat4 matrix_of(kn_world *world, kn_entity entity) {
    return kn_affine3_to_mat4(kn_entity_world_matrix3(world, entity));
}

// JSON has no infinity, and half a result would be worse than none.
static bool check_finite(kn_world *world, const char *file) {
    for (kn_entity entity = next_entity(world, kn_entity_null); entity.bits;
         entity = next_entity(world, entity)) {
        kn_mat4 matrix = matrix_of(world, entity);
        for (int i = 0; i < 16; i++) {
            if (isfinite(matrix.m[i])) continue;
            fprintf(stderr, "kaname: %s: entity ", file);
            print_json_text(stderr, kn_entity_name(world, entity));
            fputs(": its world matrix overflows a float; reduce the scales or positions above it\n", stderr);
            return false;
        }
    }
    return true;
}

// With the fewest digits that read back as the same float.
static void print_number(float value) {
    char text[32];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value == 0 ? 0.0 : (double)value);
        if (strtof(text, NULL) == value) break;
    }
    fputs(text, stdout);
}

static void print_entity(kn_world *world, kn_entity entity) {
    printf("{\"id\": %" PRId64 ", \"name\": ", kn_entity_id(world, entity));
    print_json_text(stdout, kn_entity_name(world, entity));
    kn_entity parent = kn_entity_parent(world, entity);
    if (parent.bits) {
        printf(", \"parent\": %" PRId64, kn_entity_id(world, parent));
    } else {
        fputs(", \"parent\": null", stdout);
    }
    kn_mat4 matrix = matrix_of(world, entity);
    for (int i = 0; i < 16; i++) {
        fputs(i ? ", " : ", \"world\": [", stdout);
        print_number(matrix.m[i]);
    }
    fputs("]}", stdout);
}

bool run_dump(kn_world *world, const arguments *given) {
    if (!advance(world, given->time) || !check_finite(world, given->file)) return false;
    const char *separator = "\n  ";
    fputs("{\"entities\": [", stdout);
    for (kn_entity entity = next_entity(world, kn_entity_null); entity.bits;
         entity = next_entity(world, entity)) {
        fputs(separator, stdout);
        print_entity(world, entity);
        separator = ",\n  ";
    }
    fputs("\n]}\n", stdout);
    return true;
}
