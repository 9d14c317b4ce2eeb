// The middle tier of the narrow phase, between proxies and world shapes: a 2D collider as a few hulls, or as
// tiles.
#ifndef KN_COLLISION_PAIRS_HULL_TESTS_H
#define KN_COLLISION_PAIRS_HULL_TESTS_H

#include "collision/broad/bvh.h"

/// A batch, and the BVHs that its leaves are in.
typedef struct kn_leaf_pairs {
    const kn_candidates *batch;
    const kn_bvh *first, *second;
} kn_leaf_pairs;

/// Writes a kn_overlap_result for each of `unsure`.
void kn_test_by_hulls(kn_world *world, const kn_leaf_pairs *pairs, const kn_selection *unsure,
                      uint8_t *results);

#endif
