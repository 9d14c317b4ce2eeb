#include "bench.h"

#include <kaname/kaname.h>

#include <stdio.h>
#include <stdlib.h>

static void give_up(kn_status status, const char *message, void *context) {
    (void)status, (void)context;
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

kaname_scene kaname_scene_create(const swarm *shapes) {
    kaname_scene scene;
    scene.world = kn_world_create(&(kn_world_def){ .on_error = give_up });
    scene.entities = allocate_array(shapes->count, sizeof(kn_entity));
    for (int i = 0; i < shapes->count; i++) {
        kn_vec2 half = shapes->halves[i];
        kn_collider_def box = { .size = { 2 * half.x, 2 * half.y } },
                        circle = { .shape = KN_SHAPE_CIRCLE, .radius = half.x };
        scene.entities[i] = kn_entity_create(scene.world, NULL);
        kn_collider_add(scene.world, scene.entities[i], i < shapes->box_count ? &box : &circle);
    }
    return scene;
}

void kaname_scene_destroy(kaname_scene *scene) {
    kn_world_destroy(scene->world);
    free(scene->entities);
}

static void *create(const swarm *shapes) {
    kaname_scene *state = allocate_array(1, sizeof *state);
    *state = kaname_scene_create(shapes);
    return state;
}

static long count_pairs(kn_pair_iter it) {
    long count = 0;
    while (kn_pair_next(&it))
        count++;
    return count;
}

static event_counts run_frame(void *opaque, const swarm *shapes) {
    kaname_scene *state = opaque;
    kn_entities_set_positions2(state->world, state->entities, shapes->positions, shapes->count);
    kn_entities_set_angles(state->world, state->entities, shapes->angles, shapes->box_count);
    kn_world_step(state->world, 1.0f / 60);
    return (event_counts){ count_pairs(kn_world_enters(state->world, KN_ANY_GROUP, KN_ANY_GROUP)),
                           count_pairs(kn_world_exits(state->world, KN_ANY_GROUP, KN_ANY_GROUP)) };
}

static void destroy(void *opaque) {
    kaname_scene_destroy(opaque);
    free(opaque);
}

const engine kaname_engine = { "kaname", create, run_frame, destroy };
