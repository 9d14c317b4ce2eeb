// Graphics: rectangles, circles, capsules, polygons and lines, filled or outlined.
#ifndef KN_GRAPHIC_H
#define KN_GRAPHIC_H

#include "look.h"
#include "shape.h"

/// The definition of a graphic. Its shape lies exactly where a kn_shape with the same values would. With
/// neither a fill nor a stroke it draws nothing.
typedef struct kn_graphic_def {
    kn_shape_kind shape; ///< Any 2D kind. A line is a polyline of two points.
    float size[2];
    float radius; ///< For a rectangle, the radius of its corners.
    float offset[2];
    const kn_vec2 *points2; ///< Copied.
    int32_t point_count;

    kn_color fill;      ///< Zero is transparent. A polyline is never filled.
    kn_color stroke;    ///< The outline, drawn over the fill and centred on its edge.
    float stroke_width; ///< In local units. 0 is a hairline, one point wide at any zoom.
    kn_blend blend;
} kn_graphic_def;

/// Adds a graphic; a null `def` draws nothing. KN_ERROR_EXISTS if the entity has one; KN_ERROR_ARGUMENT for a
/// 3D shape, or a filled polygon that intersects itself.
KN_API kn_status kn_graphic_add(kn_world *world, kn_entity entity, const kn_graphic_def *def);

/// Replaces the graphic's definition. KN_ERROR_MISSING if the entity has none.
KN_API kn_status kn_graphic_set(kn_world *world, kn_entity entity, const kn_graphic_def *def);

/// The graphic's definition; zeroed if the entity has none. The world owns its points, which are valid until
/// the graphic is set or removed.
KN_API kn_graphic_def kn_graphic_get(kn_world *world, kn_entity entity);

/// Whether the entity has a graphic. False if stale.
KN_API bool kn_graphic_exists(kn_world *world, kn_entity entity);

/// Removes the graphic. KN_ERROR_MISSING if the entity has none.
KN_API kn_status kn_graphic_remove(kn_world *world, kn_entity entity);

#endif
