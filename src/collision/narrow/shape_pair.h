// The exact tests between two world shapes.
#ifndef KN_COLLISION_NARROW_SHAPE_PAIR_H
#define KN_COLLISION_NARROW_SHAPE_PAIR_H

#include "collision/narrow/separation.h"
#include "collision/shape/world_shape.h"

/// A visit to the pairs of parts that come within `margin` of each other, as the first shape, moved by
/// `offset`, travels along `motion`. The visitor may lower `limit`, and ends the search by making it
/// negative.
typedef struct kn_part_search {
    kn_dvec offset, motion;
    double margin;
    double limit;
    void (*visit)(struct kn_part_search *search, const kn_convex *a, const kn_convex *b);
    void *context;
} kn_part_search;

typedef struct kn_shape_pair {
    const kn_world_shape *a, *b;
    bool solid_only;
} kn_shape_pair;

void kn_search_pair(const kn_shape_pair *pair, kn_part_search *search);

/// Where two parts touch, or are closest.
typedef struct kn_shape_hit {
    double fraction;
    kn_separation separation;
    kn_part a_part, b_part;
    uint32_t slot;
} kn_shape_hit;

kn_shape_hit kn_shape_hit_of(const kn_convex *a, const kn_convex *b, double fraction,
                             kn_separation separation);

/// The one definition of overlap: events, queries and sweeps all end here, or in the batched test that this
/// uses. For a point the tolerance is reversed, so that a point on the boundary overlaps.
bool kn_shape_pair_overlaps(const kn_shape_pair *pair);

/// Finds the first hit as the first shape moves from `offset` along `motion`, up to the fraction `limit`.
bool kn_shape_pair_cast(const kn_shape_pair *pair, kn_dvec offset, kn_dvec motion, double limit,
                        kn_shape_hit *shape_hit);

/// Finds the closest, or deepest, two parts; false if none are within `margin`.
bool kn_nearest_within(const kn_shape_pair *pair, kn_dvec offset, double margin, kn_shape_hit *shape_hit);

/// Like kn_nearest_within, but fast however large `max_distance` is.
bool kn_shape_pair_nearest(const kn_shape_pair *pair, double max_distance, kn_shape_hit *shape_hit);

/// Computes the contact that kn_contact3 describes. False if a shape has no parts.
bool kn_shape_pair_contact(const kn_shape_pair *pair, kn_shape_hit *shape_hit);

#endif
