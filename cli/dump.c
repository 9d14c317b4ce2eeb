// `kaname dump`: every entity with its world matrix.
#include "cli.h"

#include <inttypes.h>
#include <math.h>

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

static int dump(kn_world *world, const arguments *given) {
    if (!advance(world, given->time) || !check_finite(world, given->file)) return EXIT_BAD_FILE;
    const char *separator = "\n  ";
    fputs("{\"entities\": [", stdout);
    for (kn_entity entity = next_entity(world, kn_entity_null); entity.bits;
         entity = next_entity(world, entity)) {
        fputs(separator, stdout);
        print_entity(world, entity);
        separator = ",\n  ";
    }
    fputs("\n]}\n", stdout);
    return EXIT_SUCCESS;
}

int run_dump(const arguments *given) {
    return inspect(given, dump);
}
