#include "forest.h"

#include "support.h"

#include <stdlib.h>

enum {
    FAN_OUT = 4
};

static kn_vec3 random_position(uint64_t *seed) {
    return uniform3(seed, -10, 10);
}

static kn_transform random_transform(uint64_t *seed) {
    kn_transform transform = { .position = random_position(seed) };
    transform.rotation = random_rotation(seed, KN_PI);
    transform.scale = uniform3(seed, 0.8f, 1.25f);
    return transform;
}

forest forest_create(int count, forest_change change) {
    forest trees = { .change = change, .count = count, .seed = 1 };
    if (change == CHANGE_SOME_TRANSFORMS || change == CHANGE_SOME_PARENTS) trees.changed_count = count / 100;
    trees.parents = allocate_array(count, sizeof(int));
    trees.transforms = allocate_array(count, sizeof(kn_transform));
    trees.positions = allocate_array(count, sizeof(kn_vec3));
    trees.changed = allocate_array(trees.changed_count, sizeof(int));
    for (int i = 0; i < count; i++) {
        int place = i % NODES_A_TREE;
        trees.parents[i] = place ? i - place + (place - 1) / FAN_OUT : NO_PARENT;
        trees.transforms[i] = random_transform(&trees.seed);
        trees.positions[i] = trees.transforms[i].position;
    }
    return trees;
}

static int count_places_above(int place) {
    int above = 0;
    while (above * FAN_OUT + 1 <= place)
        above = above * FAN_OUT + 1;
    return above;
}

// The new parent, in any tree, began on a higher level. So depths change, but there is never a cycle.
static int reparent_a_node(forest *trees) {
    for (;;) {
        int node = uniform_below(&trees->seed, trees->count);
        int root = uniform_below(&trees->seed, trees->count / NODES_A_TREE) * NODES_A_TREE;
        int parent = root + uniform_below(&trees->seed, count_places_above(node % NODES_A_TREE));
        if (trees->parents[node] == NO_PARENT || trees->parents[node] == parent) continue;
        trees->parents[node] = parent;
        return node;
    }
}

static int transform_a_node(forest *trees) {
    int node = uniform_below(&trees->seed, trees->count);
    trees->transforms[node] = random_transform(&trees->seed);
    return node;
}

void forest_advance(forest *trees) {
    switch (trees->change) {
    case CHANGE_NOTHING: break;
    case CHANGE_ALL_POSITIONS:
    case CHANGE_ALL_NODES:
        for (int i = 0; i < trees->count; i++)
            trees->positions[i] = random_position(&trees->seed);
        break;
    case CHANGE_ALL_TRANSFORMS:
        // Each takes its neighbour's, which is far quicker than drawing them all.
        for (int i = trees->count - 1; i > 0; i--)
            trees->transforms[i] = trees->transforms[i - 1];
        trees->transforms[0] = random_transform(&trees->seed);
        break;
    case CHANGE_SOME_TRANSFORMS:
    case CHANGE_SOME_PARENTS:
        for (int i = 0; i < trees->changed_count; i++)
            trees->changed[i] =
                trees->change == CHANGE_SOME_PARENTS ? reparent_a_node(trees) : transform_a_node(trees);
        break;
    }
}

void forest_destroy(forest *trees) {
    free(trees->parents);
    free(trees->transforms);
    free(trees->positions);
    free(trees->changed);
}
