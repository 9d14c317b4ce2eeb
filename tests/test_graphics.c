// Filled and outlined shapes.
#include "drawn.h"

#include <math.h>

static const kn_color red = { 255, 0, 0, 255 };
static const kn_vec2 arrow[] = { { 0, 10 },  { 30, 10 }, { 30, 0 }, { 50, 20 },
                                 { 30, 40 }, { 30, 30 }, { 0, 30 }, { 10, 20 } };

static kn_entity make_graphic(kn_world *world, kn_graphic_def def) {
    kn_entity entity =
        kn_entity_create(world, &(kn_entity_def){ .position = { 100, 100 }, .size = { 60, 40 } });
    assert_ok(kn_graphic_add(world, entity, &def));
    return entity;
}

WORLD_TEST(a_fill_covers_once_just_what_the_same_collider_does) {
    const kn_graphic_def defs[] = {
        { .shape = KN_SHAPE_RECT },
        { .size = { 20, 0 }, .offset = { 5, -5 } },
        { .shape = KN_SHAPE_CIRCLE },
        { .shape = KN_SHAPE_CIRCLE, .radius = 33, .offset = { 3, 0 } },
        { .shape = KN_SHAPE_CAPSULE2, .radius = 9, .points2 = arrow + 3, .point_count = 2 },
        { .shape = KN_SHAPE_POLYGON, .points2 = arrow, .point_count = COUNT_OF(arrow), .offset = { 4, 2 } },
    };
    test_random random = { 9 };
    int inside = 0;
    for (int round = 0; round < 10 * COUNT_OF(defs); round++) {
        kn_graphic_def def = defs[round % COUNT_OF(defs)];
        def.fill = red;
        kn_entity entity = make_graphic(world, def);
        assert_ok(kn_collider_add(world, entity,
                                  &(kn_collider_def){ .shape = def.shape,
                                                      .size = { def.size[0], def.size[1] },
                                                      .radius = def.radius,
                                                      .offset = { def.offset[0], def.offset[1] },
                                                      .points2 = def.points2,
                                                      .point_count = def.point_count }));
        kn_entity_set_scale2(world, entity, random_vec2(&random, -2, 2));
        kn_entity_set_skew(world, entity, random_vec2(&random, -0.5f, 0.5f));
        kn_entity_set_angle(world, entity, random_between(&random, -3, 3));
        kn_draw_list list = draw(world);
        for (int i = 0; i < 300; i++) {
            kn_vec2 point = random_vec2(&random, 70, 180);
            int covered = sample(list, point, NULL), hit = kn_query_point2(world, point, NULL, NULL, 0);
            inside += hit;
            if (covered == hit) continue;
            // Only the sliver between a curve and its chords may differ.
            assert_true(hit && !covered && def.shape != KN_SHAPE_RECT && def.shape != KN_SHAPE_POLYGON);
            int near_misses = 0;
            for (int way = 0; way < 8; way++)
                near_misses += !kn_query_point2(
                    world, kn_vec2_add(point, kn_vec2_rotate((kn_vec2){ 0.25f, 0 }, (float)way * KN_PI / 4)),
                    NULL, NULL, 0);
            assert_true(near_misses > 0);
        }
        kn_entity_destroy(world, entity);
    }
    assert_true(inside > 1000);
}

WORLD_TEST(a_stroke_is_centred_on_the_edge_and_does_not_overlap_itself) {
    make_graphic(world, (kn_graphic_def){ .stroke = red, .stroke_width = 4 });
    kn_draw_list list = draw(world);
    assert_bounds(bounds_of_list(list), 98, 98, 162, 142);
    test_random random = { 2 };
    for (int i = 0; i < 2000; i++) {
        kn_vec2 point = random_vec2(&random, 95, 165);
        float beyond = fmaxf(fabsf(point.x - 130) - 30, fabsf(point.y - 120) - 20);
        assert_int_equal(sample(list, point, NULL), fabsf(beyond) < 2);
    }
}

WORLD_TEST(a_radius_rounds_a_rectangle) {
    make_graphic(world, (kn_graphic_def){ .radius = 10, .fill = red });
    kn_draw_list list = draw(world);
    assert_bounds(bounds_of_list(list), 100, 100, 160, 140);
    assert_int_equal(sample(list, (kn_vec2){ 102.7f, 102.8f }, NULL), 0);
    assert_int_equal(sample(list, (kn_vec2){ 103.2f, 103.3f }, NULL), 1);
}

WORLD_TEST(a_line_has_a_width_or_is_a_hairline) {
    kn_graphic_def def = { .shape = KN_SHAPE_POLYLINE,
                           .points2 = arrow,
                           .point_count = 2,
                           .fill = red,
                           .stroke = red,
                           .stroke_width = 6 };
    kn_entity line = make_graphic(world, def);
    assert_bounds(bounds_of_list(draw(world)), 100, 107, 130, 113);
    def.stroke_width = 0;
    def.point_count = 3;
    assert_ok(kn_graphic_set(world, line, &def));
    kn_draw_list list = draw(world);
    assert_int_equal(list.batch2_count, 1);
    assert_int_equal(count_vertices(list, KN_BATCH_LINES), 4);

    def.points2 = (kn_vec2[]){ { 1, 1 }, { 1, 1 }, { 1, 1 } };
    assert_ok(kn_graphic_set(world, line, &def));
    assert_int_equal(draw(world).batch2_count, 0);
}

WORLD_TEST(a_sharp_corner_grows_no_spike) {
    const kn_vec2 hairpin[] = { { 0, 0 }, { 50, 1 }, { 0, 2 } };
    make_graphic(world, (kn_graphic_def){ .shape = KN_SHAPE_POLYLINE,
                                          .points2 = hairpin,
                                          .point_count = 3,
                                          .stroke = red,
                                          .stroke_width = 4 });
    assert_near(bounds_of_list(draw(world)).max.x, 150, 0.1);
}

WORLD_TEST(tint_and_opacity_multiply_both_colours) {
    kn_entity entity = make_graphic(
        world, (kn_graphic_def){ .fill = kn_rgba(0xFF804080), .stroke = red, .blend = KN_BLEND_ADD });
    kn_entity_set_tint(world, entity, kn_rgb(0x80FFFF));
    kn_entity_set_opacity(world, entity, 0.5f);
    kn_draw_list list = draw(world);
    assert_memory_equal(&list.batches2[0].vertices->color, "\x80\x80\x40\x40", 4);
    assert_memory_equal(&list.batches2[1].vertices->color, "\x80\x00\x00\x80", 4);
    assert_int_equal(list.batches2[1].blend, KN_BLEND_ADD);
}

WORLD_TEST(a_circle_gets_finer_as_it_grows_on_the_screen) {
    kn_entity circle =
        make_graphic(world, (kn_graphic_def){ .shape = KN_SHAPE_CIRCLE, .radius = 2, .stroke = red });
    int small = count_vertices(draw(world), KN_BATCH_LINES);
    kn_entity_set_scale2(world, circle, (kn_vec2){ 50, 50 });
    assert_true(count_vertices(draw(world), KN_BATCH_LINES) > 4 * small);
    kn_entity_set_position2(world, circle, (kn_vec2){ -140, 0 });
    assert_int_equal(draw(world).batch2_count, 0);
}

WORLD_TEST(points_are_copied_and_wrong_shapes_refused) {
    kn_vec2 points[] = { { 0, 0 }, { 9, 9 }, { 9, 0 }, { 0, 9 } };
    kn_entity entity = make_graphic(
        world,
        (kn_graphic_def){ .shape = KN_SHAPE_POLYGON, .points2 = points, .point_count = 4, .stroke = red });
    points[0].x = NAN;
    kn_graphic_def def = kn_graphic_get(world, entity);
    assert_ok(kn_graphic_set(world, entity, &def));
    def = kn_graphic_get(world, entity);
    assert_near2(def.points2[0], 0, 0, 0);
    def.fill = red;
    const kn_graphic_def wrong[] = { def,
                                     { .shape = KN_SHAPE_SPHERE },
                                     { .shape = (kn_shape_kind)-1 },
                                     { .stroke_width = -1 },
                                     { .radius = NAN },
                                     { .shape = KN_SHAPE_POLYLINE, .points2 = points, .point_count = 2 },
                                     { .shape = KN_SHAPE_POLYLINE, .point_count = 2 },
                                     { .points2 = arrow, .point_count = 3 } };
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_status(kn_graphic_set(world, entity, &wrong[i]), KN_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_fill_covers_once_just_what_the_same_collider_does),
        WORLD_TEST_ENTRY(a_stroke_is_centred_on_the_edge_and_does_not_overlap_itself),
        WORLD_TEST_ENTRY(a_radius_rounds_a_rectangle),
        WORLD_TEST_ENTRY(a_line_has_a_width_or_is_a_hairline),
        WORLD_TEST_ENTRY(a_sharp_corner_grows_no_spike),
        WORLD_TEST_ENTRY(tint_and_opacity_multiply_both_colours),
        WORLD_TEST_ENTRY(a_circle_gets_finer_as_it_grows_on_the_screen),
        WORLD_TEST_ENTRY(points_are_copied_and_wrong_shapes_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
