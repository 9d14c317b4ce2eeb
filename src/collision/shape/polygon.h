// Simple polygons: validation, and triangulation by ear clipping.
#ifndef KN_COLLISION_SHAPE_POLYGON_H
#define KN_COLLISION_SHAPE_POLYGON_H

#include <kaname/shape.h>

/// The indices of a polygon's points, without consecutive duplicates such as a closing point.
typedef struct kn_outline {
    const kn_vec2 *points;
    uint16_t corners[KN_MAX_OUTLINE_POINTS];
    int32_t count;
} kn_outline;

void kn_outline_init(kn_outline *outline, const kn_vec2 *points, int32_t count);

/// Whether two edges cross, touch or double back; if so, gives the indices of their first points.
bool kn_outline_crosses_itself(const kn_outline *outline, int32_t edges[2]);

/// Twice the area; its sign is the winding.
double kn_outline_area(const kn_outline *outline);

/// The outline must not cross itself.
bool kn_outline_is_convex(const kn_outline *outline);

/// Cuts one triangle off an outline that does not cross itself; false when none is left. `winding` is the
/// outline's area, and `*cursor` starts at 0.
bool kn_outline_cut_ear(kn_outline *outline, double winding, int32_t *cursor, kn_vec2 triangle[3]);

#endif
