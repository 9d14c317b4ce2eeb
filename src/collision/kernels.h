// The inner loops of collision, compiled once for each instruction set.
#ifndef KN_COLLISION_KERNELS_H
#define KN_COLLISION_KERNELS_H

#include "collision/narrow/body.h"

/// The bounds of eight elements of one level of a BVH. A lane that holds nothing is inside out.
typedef struct kn_bvh_node {
    float min_x[8], min_y[8], max_x[8], max_y[8];
} kn_bvh_node;

/// A 3D box is kept as two 2D ones: seen from the front (x and y), and from the top (x and z). Two boxes
/// overlap if they do in both views, so the same nodes and kernels serve. In 2D the top is null.
enum {
    KN_VIEW_FRONT,
    KN_VIEW_TOP
};

typedef struct kn_node_views {
    const kn_bvh_node *front, *top;
} kn_node_views;

enum {
    KN_BATCH_SIZE = 1024,
    KN_BATCH_ROOM = KN_BATCH_SIZE + 8, ///< Kernels write whole groups of eight.
    KN_MAX_OPENED = KN_BATCH_SIZE / 8,
    KN_MAX_SIBLING_NODES = KN_BATCH_SIZE / 28
};

/// Pairs of elements of BVHs, or of slots.
typedef struct kn_candidates {
    uint32_t first[KN_BATCH_ROOM], second[KN_BATCH_ROOM];
    uint32_t count;
} kn_candidates;

typedef struct kn_kernels {
    /// Makes a sort item of each slot, keyed by where its centre is along a curve through their own extent:
    /// Hilbert's, with `bits` an axis, or in 3D a Z-order with as many in all. False, with nothing made, if
    /// the centres all coincide.
    bool (*curve_keys)(const kn_bounds2 *front, const kn_bounds2 *top, const uint32_t *slots, uint32_t count,
                       int bits, uint64_t *items);

    /// Fills `count` nodes from the bounds of eight slots each.
    void (*gather_leaves)(const kn_bounds2 *bounds, const uint32_t *slots, uint32_t count,
                          kn_bvh_node *nodes);

    /// Gives element i of `parents` the bounds of node i.
    void (*enclose)(const kn_bvh_node *nodes, uint32_t count, kn_bvh_node *parents);

    /// The overlapping pairs within each of up to KN_MAX_SIBLING_NODES nodes.
    void (*pair_siblings)(kn_node_views nodes, uint32_t begin, uint32_t end, kn_candidates *out);

    /// Opens the first element of up to KN_MAX_OPENED pairs: the second, whose bounds are in `others`, is
    /// paired with each child that it overlaps. It comes out first, so that the sides take turns.
    void (*open)(kn_node_views children, kn_node_views others, const uint32_t *first, const uint32_t *second,
                 uint32_t count, kn_candidates *out);

    /// Lists the pairs of slots whose bodies overlap, by their index in the batch, and returns how many.
    /// The batch is padded with slot 0 to a whole group; `passed` has KN_BATCH_ROOM.
    uint32_t (*test_bodies)(const kn_body *bodies, const kn_candidates *batch, uint32_t *passed);
} kn_kernels;

extern const kn_kernels kn_kernels_scalar, kn_kernels_sse2, kn_kernels_avx2;

const kn_kernels *kn_kernels_for(kn_simd simd);

/// The batched test on a batch of one, so that a query agrees with the events to the bit.
bool kn_test_one_pair(const kn_body *a, const kn_body *b);

#endif
