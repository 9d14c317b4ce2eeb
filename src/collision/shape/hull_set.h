// A geometry as a bounding box and a few small convex hulls, for the batched tests.
#ifndef KN_COLLISION_SHAPE_HULL_SET_H
#define KN_COLLISION_SHAPE_HULL_SET_H

#include "base/memory.h"

#include <kaname/maths.h>

enum {
    KN_HULL_CORNERS = 8,
    KN_MAX_HULLS = 8
};

/// A convex 2D hull, in a space where the hull set's box spans -1 to 1.
typedef struct kn_hull {
    kn_vec2 corners[KN_HULL_CORNERS]; ///< Relative to `inner`. The last is repeated as needed.
    kn_vec2 inner;
    kn_vec2 reach;  ///< The half extents about `inner`.
    kn_vec2 radii;  ///< Of the ellipse that the corners are grown by.
    float inradius; ///< The hull contains a disc of this radius about `inner`.
    float unused;
} kn_hull;

typedef struct kn_hull_set {
    KN_ARRAY(kn_hull) hulls; ///< Their union is the geometry. Empty in 3D, or past KN_MAX_HULLS.
    kn_vec3 center, half;    ///< A box that contains every shape.
    bool has_box;            ///< False for tiles, and where the box would depend on the entity's size.
    bool follows_middle;     ///< `center` is relative to the middle of the entity's box, not to its origin.
} kn_hull_set;

#endif
