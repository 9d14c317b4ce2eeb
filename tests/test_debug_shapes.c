// Debug shapes, picking, and the bounds of what is drawn.
#include "drawn.h"

static kn_draw_list draw_debug(kn_world *world, uint32_t debug) {
    return draw_view(world, (kn_view){ usual_view.area, .debug = debug });
}

static kn_entity pick(kn_world *world, float x, float y) {
    return kn_view_pick(world, &usual_view, (kn_vec2){ x, y });
}

WORLD_TEST(one_collider_is_shown_and_hidden) {
    kn_entity wall = make_rect(world, 100, 100, 20, 10);
    make_circle(world, 200, 200, 5);
    assert_int_equal(draw(world).batch2_count, 0);
    assert_ok(kn_collider_set_show(world, wall, true));
    assert_bounds(bounds_of_list(draw(world)), 90, 95, 110, 105);
    kn_entity_set_hidden(world, wall, true);
    assert_int_equal(draw(world).batch2_count, 0);
    assert_bounds(bounds_of_list(draw_debug(world, KN_DEBUG_COLLIDERS)), 90, 95, 205, 205);
    kn_entity_set_hidden(world, wall, false);
    assert_ok(kn_collider_set_show(world, wall, false));
    assert_int_equal(draw(world).batch2_count, 0);
    assert_status(kn_collider_set_show(world, kn_entity_create(world, NULL), true), KN_ERROR_MISSING);
}

WORLD_TEST(an_outline_lies_on_its_collider) {
    const kn_vec2 points[] = { { 0, 0 }, { 30, 5 }, { 12, 12 }, { 5, 30 } };
    const kn_shape list[] = { { .size = { 5, 5 }, .offset = { 30, 0 } }, { .kind = KN_SHAPE_CIRCLE } };
    const kn_collider_def defs[] = { { .size = { 0, 9 }, .offset = { 2, 3 } },
                                     { .shape = KN_SHAPE_CIRCLE },
                                     { KN_SHAPE_CAPSULE2, .radius = 4, .points2 = points, .point_count = 2 },
                                     { KN_SHAPE_POLYGON, .offset = { -8, 1 }, .points2 = points,
                                       .point_count = 4 },
                                     { KN_SHAPE_POLYLINE, .points2 = points, .point_count = 4 },
                                     { .offset = { 0, 7 }, .shape_count = 2, .shapes = list } };
    for (int i = 0; i < COUNT_OF(defs); i++) {
        kn_entity entity = make_rect(world, 200, 150, 30, 20);
        assert_ok(kn_collider_set(world, entity, &defs[i]));
        kn_entity_set_scale2(world, entity, (kn_vec2){ -2, 1.5f });
        kn_entity_set_skew(world, entity, (kn_vec2){ 0.4f, 0 });
        kn_batch2 lines = draw_debug(world, KN_DEBUG_COLLIDERS).batches2[0];
        assert_true(lines.vertex_count >= 6);
        for (int v = 0; v < lines.vertex_count; v++) {
            int outside = 0;
            assert_true(kn_query_nearest2(world, lines.vertices[v].position, 0.001f, NULL, NULL));
            for (int way = 0; way < 16; way++) {
                kn_vec2 nudge = kn_vec2_rotate((kn_vec2){ 0.01f, 0 }, (float)way * KN_PI / 8);
                outside +=
                    !kn_query_point2(world, kn_vec2_add(lines.vertices[v].position, nudge), NULL, NULL, 0);
            }
            assert_true(outside > 0);
        }
        kn_entity_destroy(world, entity);
    }
}

WORLD_TEST(outlines_in_3d_have_the_right_edges_and_bounds) {
    kn_camera3_add(world, kn_entity_create(world, &(kn_entity_def){ .position = { 0, 0, 20 } }), NULL);
    const kn_vec3 pyramid[] = { { 0, 2, 0 },  { -1, 0, -1 }, { 1, 0, -1 }, { 1, 0, 1 },
                                { -1, 0, 1 }, { 0, 1, 0 },   { 0, 0, 1 },  { 0, 2, 0 } };
    const kn_collider_def defs[] = { { .shape = KN_SHAPE_BOX, .size = { 2, 2, 2 }, .offset = { 0, 1, 0 } },
                                     { KN_SHAPE_HULL, .points3 = pyramid, .point_count = 8 },
                                     { KN_SHAPE_MESH, .points3 = pyramid, .point_count = 5,
                                       .triangle_count = 2, .triangles = (uint32_t[]){ 0, 1, 2, 0, 3, 4 } },
                                     { KN_SHAPE_SPHERE, .radius = 1, .offset = { 0, 1, 0 } },
                                     { KN_SHAPE_CAPSULE3, .radius = 1,
                                       .points3 = (kn_vec3[]){ { 0, 1, 0 }, { 0, 1.001f, 0 } },
                                       .point_count = 2 } };
    const int edges[] = { 12, 8, 6 };
    for (int i = 0; i < COUNT_OF(defs); i++) {
        kn_entity entity = kn_entity_create(world, NULL);
        assert_ok(kn_collider_add(world, entity, &defs[i]));
        if (i < COUNT_OF(edges))
            assert_int_equal(count_vertices(draw_debug(world, KN_DEBUG_COLLIDERS), KN_BATCH_LINES),
                             2 * edges[i]);
        kn_bounds3 bounds;
        assert_true(kn_entity_drawn_bounds3(world, entity, KN_DEBUG_COLLIDERS, &bounds));
        assert_near3(bounds.min, -1, 0, -1, 0.002);
        assert_near3(bounds.max, 1, 2, 1, 0.002);
        kn_entity_destroy(world, entity);
    }
}

WORLD_TEST(a_line_that_passes_the_camera_is_cut_and_not_mirrored) {
    kn_camera3_add(world, kn_entity_create(world, NULL), NULL);
    kn_collider_def floor = {
        .shape = KN_SHAPE_BOX, .size = { 0.1f, 0.1f, 20 }, .offset = { 0, -1, 0 }, .show = true
    };
    kn_collider_add(world, kn_entity_create(world, NULL), &floor);
    kn_bounds2 bounds = bounds_of_list(draw(world));
    assert_true(bounds.min.y > 150 && bounds.max.y > 300);
}

WORLD_TEST(overlaps_turn_red_and_show_their_contact) {
    make_circle(world, 100, 100, 10);
    make_circle(world, 116, 100, 10);
    assert_true(draw_debug(world, KN_DEBUG_COLLIDERS).batches2[0].vertices->color.g > 200);
    assert_int_equal(draw_debug(world, KN_DEBUG_CONTACTS).batch2_count, 0);
    kn_world_step(world, STEP);
    assert_int_equal(draw_debug(world, KN_DEBUG_COLLIDERS).batches2[0].vertices->color.r, 255);
    assert_bounds(bounds_of_list(draw_debug(world, KN_DEBUG_CONTACTS)), 90, 96.5f, 111.5f, 103.5f);
}

WORLD_TEST(the_pivot_is_marked_where_the_entity_turns) {
    kn_entity face = make_sprite(world, kn_entity_null, 200, 200, NULL);
    kn_sprite_remove(world, face);
    kn_entity_set_scale2(world, face, (kn_vec2){ 4, 4 });
    assert_bounds(bounds_of_list(draw_debug(world, KN_DEBUG_BOXES)), 152, 152, 280, 280);
    kn_entity_set_pivot2(world, face, KN_PIVOT_ROTATION, kn_vec2_zero);
    kn_entity_set_angle(world, face, 1);
    assert_bounds(bounds_of_list(draw_debug(world, KN_DEBUG_PIVOTS)), 147, 147, 157, 157);
    kn_entity_set_fixed_pivots(world, face, true);
    assert_bounds(bounds_of_list(draw_debug(world, KN_DEBUG_PIVOTS)), 195, 195, 205, 205);
}

WORLD_TEST(picking_finds_what_is_on_top) {
    kn_entity back = make_sprite(world, kn_entity_null, 0, 0, NULL),
              disc = kn_entity_create(world, &(kn_entity_def){ .size = { 32, 32 } });
    kn_graphic_add(world, disc, &(kn_graphic_def){ .shape = KN_SHAPE_CIRCLE, .fill = kn_color_white });
    kn_draw_list list = draw(world);
    assert_same_entity(pick(world, 16, 16), disc);
    assert_same_entity(pick(world, 2, 2), back);
    assert_false(pick(world, 33, 2).bits || pick(world, -1, 16).bits);
    assert_bounds(bounds_of_quad(quad_at(list, 0)), 0, 0, 32, 32);
    kn_entity_set_z_index(world, disc, -1);
    assert_same_entity(pick(world, 16, 16), back);
    kn_entity_set_hidden(world, back, true);
    assert_same_entity(pick(world, 16, 16), disc);

    kn_entity map = kn_entity_create(world, NULL);
    kn_tile_map_add(world, map,
                    &(kn_tile_map_def){
                        kn_tile_set_create(world, NULL), 2, 1, { 16, 32 }, .tiles = (uint32_t[]){ 0, 1 } });
    assert_same_entity(pick(world, 15, 16), disc);
    assert_same_entity(pick(world, 17, 16), map);
}

WORLD_TEST(picking_in_3d_goes_by_triangles_and_depth_and_under_2d) {
    kn_camera3_add(world, kn_entity_create(world, &(kn_entity_def){ .position = { 0, 0, 10 } }),
                   &(kn_camera3_def){ .height = 3 });
    kn_entity ball = kn_entity_create(world, &(kn_entity_def){ .position = { 0, 0, 2 } }),
              crate = kn_entity_create(world, NULL);
    kn_model_add(world, ball, &(kn_model_def){ .mesh = kn_mesh_sphere(world) });
    kn_model_add(world, crate, NULL);
    kn_entity_set_scale3(world, ball, (kn_vec3){ -1, 1, 1 });
    assert_same_entity(pick(world, 230, 150), ball);
    assert_same_entity(pick(world, 245, 195), crate);
    assert_false(pick(world, 255, 150).bits);
    kn_entity label = make_sprite(world, kn_entity_null, 220, 140, NULL);
    assert_same_entity(pick(world, 230, 150), label);
}

WORLD_TEST(drawn_bounds_leave_out_the_hidden_and_the_hud) {
    kn_entity level = kn_entity_create(world, NULL), secret = make_sprite(world, level, 900, 0, NULL);
    kn_collider_add(world, make_sprite(world, secret, 0, 100, NULL), NULL);
    kn_entity_set_hidden(world, secret, true);
    make_sprite(world, level, -50, 10, NULL);
    kn_graphic_add(world, level,
                   &(kn_graphic_def){
                       .shape = KN_SHAPE_CIRCLE, .radius = 5, .stroke = kn_color_white, .stroke_width = 2 });
    kn_hud_add(world, make_sprite(world, kn_entity_null, -500, -500, NULL), NULL);
    kn_bounds2 bounds;
    assert_true(kn_entity_drawn_bounds2(world, kn_entity_null, 0, &bounds));
    assert_bounds(bounds, -50, -6, 6, 42);
    assert_false(kn_entity_drawn_bounds2(world, secret, 0, &bounds));
    assert_true(kn_entity_drawn_bounds2(world, level, KN_DEBUG_COLLIDERS, &bounds));
    assert_bounds(bounds, -50, -6, 932, 132);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(one_collider_is_shown_and_hidden),
        WORLD_TEST_ENTRY(an_outline_lies_on_its_collider),
        WORLD_TEST_ENTRY(outlines_in_3d_have_the_right_edges_and_bounds),
        WORLD_TEST_ENTRY(a_line_that_passes_the_camera_is_cut_and_not_mirrored),
        WORLD_TEST_ENTRY(overlaps_turn_red_and_show_their_contact),
        WORLD_TEST_ENTRY(the_pivot_is_marked_where_the_entity_turns),
        WORLD_TEST_ENTRY(picking_finds_what_is_on_top),
        WORLD_TEST_ENTRY(picking_in_3d_goes_by_triangles_and_depth_and_under_2d),
        WORLD_TEST_ENTRY(drawn_bounds_leave_out_the_hidden_and_the_hud),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
