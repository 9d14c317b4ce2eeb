// Graphics: rectangles, circles, capsules, polygons and lines, filled or outlined.
#ifndef KN_GRAPHIC_H
#define KN_GRAPHIC_H

#include "look.h"
#include "shape.h"

/// The shape lies exactly where a collider with the same values would: see kn_shape.
typedef struct kn_graphic_def {
    kn_shape_kind shape; ///< Any 2D kind. A line is a polyline of two points.
    float size[2];
    float radius; ///< A rectangle takes one too, which rounds its corners.
    float offset[2];
    const kn_vec2 *points2; ///< Copied.
    int32_t point_count;

    kn_color fill;      ///< Zero is transparent. A polyline has no inside.
    kn_color stroke;    ///< The outline, drawn over the fill and centred on its edge.
    float stroke_width; ///< In local units. 0 is a hairline, one point wide under any zoom.
    kn_blend blend;
} kn_graphic_def;

/// A definition with neither colour draws nothing. A polygon that crosses itself gives KN_ERROR_ARGUMENT only
/// if it is filled. The other calls, and the statuses, are as for kn_hud_add.
KN_API kn_status kn_graphic_add(kn_world *world, kn_entity entity, const kn_graphic_def *def);
KN_API kn_status kn_graphic_set(kn_world *world, kn_entity entity, const kn_graphic_def *def);

/// Its points are the world's copy, which lasts until the graphic is set or removed.
KN_API kn_graphic_def kn_graphic_get(kn_world *world, kn_entity entity);
KN_API bool kn_graphic_exists(kn_world *world, kn_entity entity);
KN_API kn_status kn_graphic_remove(kn_world *world, kn_entity entity);

#endif
