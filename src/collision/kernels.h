// The inner loops of collision, compiled once for each instruction set.
#ifndef KN_COLLISION_KERNELS_H
#define KN_COLLISION_KERNELS_H

#include "collision/narrow/proxy.h"

/// The bounds of eight elements of a BVH along one axis. A node is a slab for each of `dims` axes. An empty
/// lane has inverted bounds.
typedef struct kn_slab {
    float min[8], max[8];
} kn_slab;

enum {
    KN_BATCH_SIZE = 1024,
    KN_BATCH_ROOM = KN_BATCH_SIZE + 8, ///< Kernels write whole groups of eight.
    /// make_proxies prefetches its outputs this far ahead; its caller prefetches the first ones.
    KN_PROXIES_AHEAD = 24,
    KN_MAX_OPENED = KN_BATCH_SIZE / 8,
    KN_MAX_SIBLING_NODES = KN_BATCH_SIZE / 32 ///< A node has up to 28 pairs.
};

/// Pairs of elements of BVHs, or of slots.
typedef struct kn_candidates {
    uint32_t first[KN_BATCH_ROOM], second[KN_BATCH_ROOM];
    uint32_t count;
} kn_candidates;

/// A subset of a batch's candidates, by index.
typedef struct kn_selection {
    uint32_t indices[KN_BATCH_ROOM];
    uint32_t count;
} kn_selection;

/// A batched test gives a definite result only where the exact test would agree. Over several hulls, the
/// highest value wins.
typedef enum kn_overlap_result {
    KN_APART,
    KN_UNSURE,
    KN_OVERLAPPING
} kn_overlap_result;

typedef struct kn_overlap_results {
    kn_selection overlapping, unsure;
} kn_overlap_results;

enum {
    KN_GRID_FILTER_CELLS = 128,
    KN_GRID_FILTER_WIDTH = 256,
    KN_MAX_FILTERED_NODES = 32
};

/// One axis of a grid filter. Each cell has two bit sets of up to KN_GRID_FILTER_WIDTH elements of a BVH:
/// those that start in or before the cell, and those that end in or after it.
typedef struct kn_grid_filter_axis {
    uint32_t starts_before[KN_GRID_FILTER_CELLS][8], ends_after[KN_GRID_FILTER_CELLS][8];
    float start, cells_per_unit;
    float unused[14];
} kn_grid_filter_axis;

/// A 2D collider as convex hulls. The count is 0 if only the exact test knows its shape.
typedef struct kn_hull_list {
    const kn_proxy2 *proxy;
    const kn_hull *hulls;
    uint32_t count;
} kn_hull_list;

/// One hull from each of two colliders.
typedef struct kn_hull_pair {
    const kn_proxy2 *proxies[2];
    const kn_hull *hulls[2];
} kn_hull_pair;

/// A rounded axis-aligned box that bounds a solid or a mover.
typedef struct kn_envelope {
    kn_vec3 center;
    float radius;
    kn_vec3 half;
    float space; ///< An integer. Only envelopes of the same space touch.
} kn_envelope;

/// An envelope that touches nothing.
static const kn_envelope kn_no_envelope = { .half = { -INFINITY, -INFINITY, -INFINITY } };

typedef void kn_opener(uint32_t dims, const kn_slab *children, const kn_slab *others, const uint32_t *first,
                       const uint32_t *second, uint32_t count, kn_candidates *out);

typedef struct kn_kernels {
    /// Writes each slot's proxy at the given address. Lists in `skipped` the slots that need their world
    /// shape instead, and returns how many. `slots` and `proxies` have room for a whole last group.
    uint32_t (*make_proxies)(uint32_t dims, const kn_proxy_sources *sources, uint32_t *slots, float **proxies,
                             uint32_t count, uint32_t *skipped);

    /// Makes a sort item of each leaf, keyed by its centre's position on a Hilbert curve over the leaves'
    /// extent, with `bits` per axis. False, with nothing written, if the centres all coincide.
    bool (*curve_keys)(uint32_t dims, const float *proxies, const uint32_t *leaves, uint32_t count, int bits,
                       uint64_t *items);

    /// Fills one node for each eight of `count` proxies.
    void (*bound_proxies)(uint32_t dims, const float *proxies, uint32_t count, kn_slab *nodes);

    /// Gives element i of `parents` the bounds of node i.
    void (*enclose)(uint32_t dims, const kn_slab *nodes, uint32_t count, kn_slab *parents);

    /// Lists the overlapping pairs within each of up to KN_MAX_SIBLING_NODES nodes.
    void (*pair_siblings)(uint32_t dims, const kn_slab *nodes, uint32_t begin, uint32_t end,
                          kn_candidates *out);

    /// Descends the first element of up to KN_MAX_OPENED pairs: the second, whose bounds are in `others`, is
    /// paired with each child that it overlaps. The output is swapped, so that the sides descend in turn.
    kn_opener *open;

    /// Like `open`, for pairs from one level of one BVH, but descends whichever side leaves fewer pairs. A
    /// large, mostly empty node would otherwise be paired with everything that it spans.
    kn_opener *open_either;

    /// Fills a grid filter, an axis for each of `dims`, from the elements of some nodes that `root` encloses.
    void (*make_grid_filter)(uint32_t dims, const kn_slab *root, const kn_slab *nodes, uint32_t count,
                             kn_grid_filter_axis *grid_filter);

    /// Pairs the filter's elements with the leaves, in up to KN_MAX_FILTERED_NODES nodes, that share a cell
    /// with them on every axis. False if the pairs overflow a batch.
    bool (*filter_leaves)(uint32_t dims, const kn_grid_filter_axis *grid_filter, const kn_slab *nodes,
                          uint32_t begin, uint32_t end, kn_candidates *out);

    /// Each side of the batch indexes its own array of proxies, and is padded with zeros to a whole group.
    void (*test_proxies2)(const float *first, const float *second, const kn_candidates *batch,
                          kn_overlap_results *out);
    void (*test_proxies3)(const float *first, const float *second, const kn_candidates *batch,
                          kn_overlap_results *out);

    /// Sets bit 8i + j if hull i of `a` and hull j of `b` are near enough to be worth testing.
    uint64_t (*near_hulls)(const kn_hull_list *a, const kn_hull_list *b);

    /// Writes a kn_overlap_result for each pair, and for the padding of the last group.
    void (*test_hulls)(const kn_hull_pair *pairs, uint32_t count, uint32_t *results);

    /// Lists the indices, of up to KN_BATCH_SIZE from `begin`, whose stamps are neither 0 nor `stamp`.
    void (*list_unseen)(const uint32_t *stamps, uint32_t stamp, uint32_t begin, uint32_t end,
                        kn_selection *out);

    /// Makes and tests the 2D proxies of slots 0 and 1, so that a query agrees with the events to the bit.
    kn_overlap_result (*test_one_pair)(const kn_proxy_sources *sources);

    /// Sets bit i if `reach` touches the envelope of slot i. There are up to 32 slots, and zeros fill their
    /// last group.
    uint32_t (*touch_envelopes)(const kn_envelope *envelopes, const uint32_t *slots, uint32_t count,
                                const kn_envelope *reach);
} kn_kernels;

extern const kn_kernels kn_kernels_scalar, kn_kernels_halves, kn_kernels_avx2;

#endif
