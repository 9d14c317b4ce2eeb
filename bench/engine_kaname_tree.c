#include "engine.h"
#include "support.h"

#include <kaname/kaname.h>

#include <stdlib.h>

typedef struct kaname_forest {
    kn_world *world;
    kn_entity *nodes;
} kaname_forest;

static void create_nodes(kaname_forest *state, const forest *trees) {
    for (int i = 0; i < trees->count; i++) {
        kn_vec3 at = trees->positions[i];
        kn_entity parent = trees->parents[i] == NO_PARENT ? kn_entity_null : state->nodes[trees->parents[i]];
        state->nodes[i] = kn_entity_create(
            state->world, &(kn_entity_def){ .parent = parent, .position = { at.x, at.y, at.z } });
    }
}

static void set_all_transforms(const kaname_forest *state, const forest *trees) {
    for (int i = 0; i < trees->count; i++)
        kn_entity_set_transform(state->world, state->nodes[i], trees->transforms[i]);
}

static void *create(const scene *input, const tuning *settings) {
    (void)settings;
    kaname_forest *state = allocate_array(1, sizeof *state);
    state->world = kn_world_create(&(kn_world_def){ .on_error = give_up });
    state->nodes = allocate_array(input->trees.count, sizeof(kn_entity));
    create_nodes(state, &input->trees);
    set_all_transforms(state, &input->trees);
    kn_world_update_matrices(state->world);
    return state;
}

static event_counts run_frame(void *opaque, const scene *input) {
    kaname_forest *state = opaque;
    const forest *trees = &input->trees;
    const int *changed = trees->changed, *end = changed + trees->changed_count;
    switch (trees->change) {
    case CHANGE_NOTHING: break;
    case CHANGE_ALL_POSITIONS:
        kn_entities_set_positions3(state->world, state->nodes, trees->positions, trees->count);
        break;
    case CHANGE_ALL_TRANSFORMS: set_all_transforms(state, trees); break;
    case CHANGE_SOME_TRANSFORMS:
        for (; changed < end; changed++)
            kn_entity_set_transform(state->world, state->nodes[*changed], trees->transforms[*changed]);
        break;
    case CHANGE_SOME_PARENTS:
        for (; changed < end; changed++)
            kn_entity_set_parent(state->world, state->nodes[*changed],
                                 state->nodes[trees->parents[*changed]]);
        break;
    case CHANGE_ALL_NODES:
        for (int root = 0; root < trees->count; root += NODES_A_TREE)
            kn_entity_destroy(state->world, state->nodes[root]);
        create_nodes(state, trees);
        break;
    }
    kn_world_step(state->world, 1.0f / 60);
    kn_world_update_matrices(state->world);
    return (event_counts){ 0, 0 };
}

static void destroy(void *opaque) {
    kaname_forest *state = opaque;
    kn_world_destroy(state->world);
    free(state->nodes);
    free(state);
}

static kn_affine3 world_matrix(void *opaque, int node) {
    kaname_forest *state = opaque;
    return kn_entity_world_matrix3(state->world, state->nodes[node]);
}

const engine kaname_tree_engine = { "kaname", create, run_frame, destroy, world_matrix, NULL };
