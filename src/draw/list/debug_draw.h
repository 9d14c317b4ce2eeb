// Wireframes of shapes, in 2D and 3D: drawn on the screen, or only measured.
#ifndef KN_DRAW_LIST_DEBUG_DRAW_H
#define KN_DRAW_LIST_DEBUG_DRAW_H

#include "draw/list/builder.h"

#include <kaname/collider.h>

typedef struct kn_debug_draw {
    kn_draw_builder *builder;
    kn_placement3 placement; ///< The space that lines are given in, and the box that sizes plain shapes.
    bool is_3d;
    const kn_mapping *mapping; ///< For 2D.
    kn_color color;
    kn_bounds3 *measured; ///< If not null, lines only extend these bounds.
} kn_debug_draw;

/// Projects a world point to the screen. False if it is behind the 3D camera's near plane.
bool kn_debug_pixel(const kn_debug_draw *debug, kn_vec3 point, kn_vec2 *pixel);

/// These add to the builder's `debug_lines`.
void kn_debug_on_screen(const kn_debug_draw *debug, kn_vec2 from, kn_vec2 to);
void kn_debug_line(const kn_debug_draw *debug, kn_vec3 from, kn_vec3 to);
void kn_debug_shape(const kn_debug_draw *debug, const kn_shape *shape);
void kn_debug_grid(const kn_debug_draw *debug, const kn_tile_grid *grid);

/// hull_edges.c
void kn_debug_hull(const kn_debug_draw *debug, const kn_vec3 *points, int32_t count);

#endif
