// Reading a draw list as a renderer would, with no renderer.
#ifndef KN_TEST_DRAWN_H
#define KN_TEST_DRAWN_H

#include "event_log.h"

static const kn_view usual_view = { .area = { 0, 0, 400, 300 } };

#define assert_bounds(got, left, top, right, bottom)                                                         \
    (assert_near2((got).min, left, top, 1e-3), assert_near2((got).max, right, bottom, 1e-3))

/// Fails the test unless the list is well formed: its counts agree, and every triangle faces the viewer.
kn_draw_list draw_view(kn_world *world, kn_view view);
kn_draw_list draw(kn_world *world);

/// An image with a size and no pixels.
kn_asset make_blank(kn_world *world, int32_t width, int32_t height, bool smooth);
kn_entity make_sprite(kn_world *world, kn_entity parent, float x, float y, const kn_sprite_def *def);

/// Of all batches of that kind.
int count_vertices(kn_draw_list list, kn_batch_kind kind);
kn_bounds2 bounds_of_list(kn_draw_list list);

/// The four vertices of a quad, counted through all batches.
const kn_vertex *quad_at(kn_draw_list list, int index);
kn_bounds2 bounds_of_quad(const kn_vertex *quad);

/// How many quads and triangles cover a point, and the uv there of the last.
int sample(kn_draw_list list, kn_vec2 point, kn_vec2 *uv);

#endif
