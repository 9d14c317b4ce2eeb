// Outlines of 2D shapes as points, and filling and stroking them.
#ifndef KN_DRAW_LIST_PATH_H
#define KN_DRAW_LIST_PATH_H

#include "draw/list/builder.h"

#include <kaname/shape.h>

/// A mitre sharper than about 60 degrees would extend beyond this many half widths, and is bevelled.
#define KN_MITER_LIMIT 2.0f

/// The local bounds of a rectangle or a circle in a box, with its offset. A rectangle's radius does not
/// count.
kn_bounds2 kn_plain_bounds(const kn_shape *shape, kn_bounds2 box);

/// Sets the builder's path to the outline of a 2D shape, tessellated for `scale` pixels per unit. The path is
/// empty if the shape has no size, or on failure.
void kn_tessellate(kn_draw_builder *builder, const kn_shape *shape, kn_bounds2 box, float scale);

/// The most pixels that a local unit covers.
float kn_pixels_to_a_unit(const kn_drawable *drawable);

// These draw with the drawable's colour.

void kn_fill_triangle(kn_draw_builder *builder, const kn_drawable *drawable, kn_blend blend,
                      const kn_vec2 corners[3]);

/// The path must be convex.
void kn_fill_path(kn_draw_builder *builder, const kn_drawable *drawable, kn_blend blend);

/// A width of 0 draws hairlines.
void kn_stroke_path(kn_draw_builder *builder, const kn_drawable *drawable, kn_blend blend, float width,
                    bool is_closed);

#endif
