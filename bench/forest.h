// Seeded trees of 3D transforms, and what changes in each frame, described for no engine in particular.
#ifndef KN_BENCH_FOREST_H
#define KN_BENCH_FOREST_H

#include <kaname/maths.h>

enum {
    NODES_A_TREE = 100,
    NO_PARENT = -1
};

typedef enum forest_change {
    CHANGE_NOTHING,
    CHANGE_ALL_POSITIONS,  ///< To `positions`, in bulk.
    CHANGE_ALL_TRANSFORMS, ///< To `transforms`, by handle.
    CHANGE_SOME_TRANSFORMS,
    CHANGE_SOME_PARENTS,
    CHANGE_ALL_NODES ///< The roots are destroyed, and the nodes made again at `positions`, not turned or
                     ///< scaled.
} forest_change;

/// The nodes are in order of creation: tree by tree, and level by level within one.
typedef struct forest {
    forest_change change;
    int count;
    int *parents;
    kn_transform *transforms;
    kn_vec3 *positions;
    int *changed; ///< In this frame, where only some change.
    int changed_count;
    uint64_t seed;
} forest;

forest forest_create(int count, forest_change change);
void forest_advance(forest *trees);
void forest_destroy(forest *trees);

#endif
