// A geometry in a few floats, for the batched tests.
#ifndef KN_COLLISION_SHAPE_HULL_SET_H
#define KN_COLLISION_SHAPE_HULL_SET_H

#include "base/memory.h"

#include <kaname/maths.h>

enum {
    KN_HULL_CORNERS = 8,
    KN_MAX_HULLS = 8
};

/// A convex 2D piece, in a space where the sketch's box spans -1 to 1.
typedef struct kn_hull {
    kn_vec2 corners[KN_HULL_CORNERS]; ///< From `inner`. The last is repeated as needed.
    kn_vec2 inner;
    kn_vec2 reach;  ///< From `inner`, along each axis.
    kn_vec2 radii;  ///< Of the ellipse that the corners are grown by.
    float inradius; ///< The piece holds a disc of this radius about `inner`.
    float unused;
} kn_hull;

typedef struct kn_hull_set {
    KN_ARRAY(kn_hull) hulls; ///< Their union is the geometry. None in 3D, or if it would take too many.
    kn_vec3 center, half;    ///< Of a box that holds every shape.
    bool has_box;            ///< False for tiles, and where the entity's box would change that one's size.
    bool follows_middle;     ///< `center` is from the middle of the entity's box, not from its origin.
} kn_hull_set;

#endif
