// Values that shrink to zero must end at their limit, and not jump to a default.
#include "drawn.h"
#include "saving.h"

static int colliders_at(kn_world *world, float x, float y) {
    return kn_query_point2(world, (kn_vec2){ x, y }, NULL, NULL, 0);
}

static kn_entity make_box(kn_world *world) {
    return kn_entity_create(world, &(kn_entity_def){ "box", .position = { 100, 100 }, .size = { 40, 40 } });
}

// The area on the screen of all quads and triangles, in pixels.
static double drawn_area(kn_world *world) {
    kn_draw_list list = draw(world);
    double area = 0;
    for (const kn_batch2 *batch = list.batches2; batch < list.batches2 + list.batch2_count; batch++) {
        assert_int_not_equal(batch->kind, KN_BATCH_LINES);
        for (int32_t i = 0; i < (batch->indices ? batch->index_count : batch->vertex_count); i += 3) {
            kn_vec2 corners[3];
            for (int32_t j = 0; j < 3; j++)
                corners[j] =
                    batch->vertices[batch->indices ? (int32_t)batch->indices[i + j] : i + j].position;
            area -=
                kn_vec2_cross(kn_vec2_sub(corners[1], corners[0]), kn_vec2_sub(corners[2], corners[0])) / 2;
        }
    }
    return area;
}

// Now, and after a save and a load in each format. Then it empties the world.
static void assert_draws_nothing(kn_world *world) {
    for (int round = 0; round < 3; round++) {
        if (round) carry_over(world, world, round == 1 ? AS_JSON : AS_KNB);
        assert_ok(kn_world_step(world, STEP));
        assert_near(drawn_area(world), 0, 1e-3);
    }
    assert_ok(kn_world_reset(world));
}

TEST(only_zero_is_changed) {
    assert_true(kn_literal(0) > 0 && kn_literal(-0.0f) == kn_literal(0));
    assert_near(kn_literal(0), 0, 2e-15);
    assert_near(kn_literal(0.25f), 0.25, 0);
    assert_near(kn_literal(-3), -3, 0);
}

WORLD_TEST(a_collider_shrinks_to_a_point_or_a_line) {
    kn_entity box = make_box(world), zone = make_circle(world, 120, 120, 1);
    assert_ok(kn_collider_add(world, box, &(kn_collider_def){ KN_SHAPE_CIRCLE, .radius = kn_literal(0) }));
    assert_true(kn_entities_overlap(world, box, zone));
    kn_entity_destroy(world, zone);
    for (int round = 0; round < 3; round++) {
        if (round) carry_over(world, world, round == 1 ? AS_JSON : AS_KNB);
        assert_int_equal(colliders_at(world, 120.01f, 120), 0);
    }
    box = kn_world_find_name(world, "box");
    assert_ok(kn_collider_set(world, box, &(kn_collider_def){ .size = { kn_literal(0), 10 } }));
    assert_int_equal(colliders_at(world, 120.01f, 120), 0);
    kn_shape probe = { KN_SHAPE_CIRCLE, .radius = 1, .offset = { 120, 124 } };
    assert_int_equal(kn_query_shape2(world, &probe, kn_affine2_identity, NULL, NULL, 0), 1);

    assert_ok(kn_collider_set(world, box, NULL));
    probe.radius = kn_literal(0);
    assert_int_equal(kn_query_shape2(world, &probe, kn_affine2_identity, NULL, NULL, 0), 1);
}

WORLD_TEST(graphics_text_and_particles_shrink_to_nothing) {
    const float zero = kn_literal(0);
    const kn_graphic_def graphics[] = { { .size = { zero, 8 }, .fill = kn_color_white },
                                        { KN_SHAPE_CIRCLE, .radius = zero, .fill = kn_color_white },
                                        { .stroke = kn_color_white, .stroke_width = zero } };
    assert_ok(kn_graphic_add(world, make_box(world), &(kn_graphic_def){ .fill = kn_color_white }));
    assert_near(drawn_area(world), 1600, 1e-3);
    assert_ok(kn_world_reset(world));
    for (int i = 0; i < COUNT_OF(graphics); i++) {
        assert_ok(kn_graphic_add(world, make_box(world), &graphics[i]));
        assert_draws_nothing(world);
    }
    assert_ok(kn_text_add(world, make_box(world), &(kn_text_def){ "Game over", .size = zero }));
    assert_draws_nothing(world);
    assert_ok(kn_emitter_add(world, make_box(world), &(kn_emitter_def){ .rate = 600, .size = { zero } }));
    assert_draws_nothing(world);
}

WORLD_TEST(a_bar_whose_region_runs_out_draws_nothing) {
    static const kn_color pixels[32 * 8];
    kn_asset image = kn_image_create(world, &(kn_image_def){ "bar", 32, 8, .pixels = pixels });
    for (int i = 0; i < 4; i++) {
        kn_entity bar = make_sprite(world, kn_entity_null, 10, 10, &(kn_sprite_def){ .image = image });
        assert_near(drawn_area(world), 256, 1e-3);
        kn_rect region = i % 2 ? (kn_rect){ 0, 0, 0, 8 } : (kn_rect){ 0, 8, 32, 0 };
        assert_ok(kn_sprite_set(world, bar, &(kn_sprite_def){ image, region, .repeat = i / 2 }));
        assert_draws_nothing(world);
    }
}

WORLD_TEST(a_clip_gives_an_emptied_sprite_a_box_again) {
    kn_asset image = make_blank(world, 32, 8, false);
    kn_entity bar =
        make_sprite(world, kn_entity_null, 0, 0, &(kn_sprite_def){ image, .region = { 0, 0, 0, 8 } });
    kn_clip_frame frame = { .duration = 1, .image = image };
    kn_asset clip = kn_clip_create(world, &(kn_clip_def){ .frame_count = 1, .frames = &frame });
    assert_ok(kn_animator_add(world, bar,
                              &(kn_animator_def){ 1, .playbacks = &(kn_playback){ clip, .playing = true } }));
    assert_near2(kn_entity_size2(world, bar), 32, 8, 0);
}

WORLD_TEST(with_no_slope_and_no_skin_a_mover_stands_on_level_ground_alone) {
    for (int i = 0; i < 4; i++) {
        bool is_level = i % 2;
        kn_entity ground = make_rect(world, 0, 20, 200, 10), hero = make_circle(world, 0, 0, 5);
        assert_ok(kn_collider_set_solid(world, ground, true));
        assert_ok(kn_entity_set_angle(world, ground, is_level ? 0 : kn_radians(1)));
        assert_ok(kn_entity_set_name(world, hero, "hero"));
        assert_ok(
            kn_mover_add(world, hero, &(kn_mover_def){ .max_slope = kn_literal(0), .skin = kn_literal(0) }));
        carry_over(world, world, i / 2 ? AS_JSON : AS_KNB);
        hero = kn_world_find_name(world, "hero");
        assert_ok(kn_mover_move2(world, hero, (kn_vec2){ 0, 30 }));
        assert_int_equal(kn_mover_report2(world, hero).on_floor, is_level);
        if (is_level) assert_near(kn_entity_position2(world, hero).y, 10, 1e-3);
        assert_ok(kn_world_reset(world));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_zero_is_changed),
        WORLD_TEST_ENTRY(a_collider_shrinks_to_a_point_or_a_line),
        WORLD_TEST_ENTRY(graphics_text_and_particles_shrink_to_nothing),
        WORLD_TEST_ENTRY(a_bar_whose_region_runs_out_draws_nothing),
        WORLD_TEST_ENTRY(a_clip_gives_an_emptied_sprite_a_box_again),
        WORLD_TEST_ENTRY(with_no_slope_and_no_skin_a_mover_stands_on_level_ground_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
