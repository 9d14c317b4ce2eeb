// Drawing between two steps.
#include "drawn.h"

static float left_at(kn_world *world, int quad, float lag) {
    return bounds_of_quad(quad_at(draw_view(world, (kn_view){ usual_view.area, .lag = lag }), quad)).min.x;
}

static kn_entity make_runner(kn_world *world) {
    kn_entity runner = make_sprite(world, kn_entity_null, 100, 0, NULL);
    kn_entity_set_velocity2(world, runner, (kn_vec2){ 10, 0 });
    return runner;
}

WORLD_TEST(the_lag_goes_back_to_the_step_before) {
    kn_entity runner = make_runner(world);
    make_sprite(world, runner, 5, 0, NULL);
    assert_near(left_at(world, 0, 1), 100, 0);
    for (int step = 0; step < 3; step++) {
        kn_world_step(world, 1);
        assert_near(left_at(world, 0, 1), 100 + 10 * step, 0);
        assert_near(left_at(world, 1, 0.25f), 112.5 + 10 * step, 0);
        assert_near(left_at(world, 0, 0), 110 + 10 * step, 0);
    }
    kn_entity_set_velocity2(world, runner, kn_vec2_zero);
    kn_world_step(world, 1);
    assert_near(left_at(world, 0, 1), 130, 0);
}

WORLD_TEST(a_new_entity_does_not_fly_in_from_where_it_was_made) {
    kn_entity runner = make_runner(world);
    kn_entity_set_position2(world, runner, (kn_vec2){ 300, 0 });
    kn_world_step(world, 1);
    assert_near(left_at(world, 0, 1), 300, 0);
}

static void teleport_back(kn_world *world, const kn_event *event, void *context) {
    (void)context;
    kn_entity_teleport2(world, event->self, (kn_vec2){ 7, 0 });
}

WORLD_TEST(a_teleport_leaves_no_streak_in_the_subtree) {
    kn_entity runner = make_runner(world);
    make_sprite(world, runner, 5, 0, NULL);
    kn_world_step(world, 1);
    kn_entity_teleport2(world, runner, (kn_vec2){ 200, 0 });
    assert_near(left_at(world, 1, 1), 205, 0);
    kn_world_step(world, 1);
    assert_near(left_at(world, 1, 0.5f), 210, 0);
    kn_entity_once(world, runner, KN_EVENT_UPDATE, teleport_back, NULL);
    kn_world_step(world, 1);
    assert_near(left_at(world, 1, 0.5f), 12, 0);
}

WORLD_TEST(a_pooled_entity_comes_back_where_it_is_put) {
    kn_entity runner = make_runner(world);
    kn_world_step(world, 1);
    kn_entity_set_enabled(world, runner, false);
    kn_world_step(world, 1);
    kn_entity_set_enabled(world, runner, true);
    kn_entity_set_position2(world, runner, (kn_vec2){ 300, 0 });
    kn_world_step(world, 1);
    assert_near(left_at(world, 0, 1), 300, 0);
}

WORLD_TEST(a_flip_or_a_sharp_turn_is_never_squashed) {
    kn_entity runner = make_runner(world);
    for (int step = 0; step < 12; step++) {
        kn_entity_set_flipped(world, runner, KN_AXIS_X, step < 4 && step % 2);
        kn_entity_set_spin(world, runner, step < 4 ? 0 : (float)step * 0.4f - 1.4f);
        kn_world_step(world, 1);
        const kn_vertex *quad = quad_at(draw_view(world, (kn_view){ usual_view.area, .lag = 0.5f }), 0);
        assert_near(kn_vec2_distance(quad[0].position, quad[2].position), 32 * 1.4142, 32 * 1.4142 / 19);
    }
}

WORLD_TEST(a_hero_who_turns_round_still_glides_with_his_sword) {
    kn_entity runner = make_runner(world);
    make_sprite(world, runner, 40, 0, NULL);
    kn_world_step(world, 1);
    kn_entity_set_flipped(world, runner, KN_AXIS_X, true);
    kn_world_step(world, 1);
    assert_near(left_at(world, 0, 0.5f), 115, 0);
    assert_near(left_at(world, 1, 0.5f), 115 - 40, 0);
}

WORLD_TEST(a_new_or_changed_child_stays_with_its_gliding_parent) {
    kn_entity runner = make_runner(world);
    kn_world_step(world, 1);
    kn_entity hat =
        make_sprite(world, kn_entity_create(world, &(kn_entity_def){ .parent = runner }), 5, 0, NULL);
    assert_near(left_at(world, 1, 0.5f), 110, 0);
    kn_world_step(world, 1);
    assert_near(left_at(world, 1, 0.75f), 117.5, 0);
    kn_entity_set_position2(world, hat, (kn_vec2){ 8, 0 });
    assert_near(left_at(world, 1, 0.5f), 123, 0);
}

WORLD_TEST(the_outline_of_a_bare_collider_glides_too) {
    kn_entity body = make_rect(world, 100, 100, 10, 10);
    kn_entity_set_velocity2(world, body, (kn_vec2){ 10, 0 });
    kn_view view = { usual_view.area, .lag = 0.5f, .debug = KN_DEBUG_COLLIDERS };
    draw_view(world, view);
    kn_world_step(world, 1);
    assert_bounds(bounds_of_list(draw_view(world, view)), 100, 95, 110, 105);
}

WORLD_TEST(logic_may_run_before_or_after_the_step) {
    kn_entity entity = make_sprite(world, kn_entity_null, 0, 0, NULL);
    kn_world_step(world, 1);
    for (int step = 0; step < 6; step++) {
        if (step < 3) kn_entity_translate2(world, entity, (kn_vec2){ 10, 0 });
        kn_world_step(world, 1);
        if (step >= 3) kn_entity_translate2(world, entity, (kn_vec2){ 10, 0 });
        assert_near(left_at(world, 0, 0.75f), 10 * step + 2.5, 0);
        assert_near(left_at(world, 0, 0.25f), 10 * step + 7.5, 0);
    }
}

WORLD_TEST(what_moves_every_frame_is_drawn_where_it_is) {
    kn_entity cursor = make_sprite(world, kn_entity_null, 0, 0, NULL);
    for (int frame = 1; frame < 20; frame++) {
        kn_entity_set_position2(world, cursor, (kn_vec2){ (float)frame, 0 });
        if (frame % 3 == 0) kn_world_step(world, 1);
        assert_near(left_at(world, 0, 1 - (float)(frame % 3) / 3), frame, 0);
    }
}

WORLD_TEST(cameras_models_and_outlines_lag_alike) {
    kn_entity runner = make_runner(world),
              eye = kn_entity_create(world, &(kn_entity_def){ .position = { 100, 0, 50 } });
    kn_collider_add(world, runner, &(kn_collider_def){ .show = true });
    kn_camera2_add(world, kn_entity_create(world, NULL), &(kn_camera2_def){ .target = runner });
    kn_camera3_add(world, eye, NULL);
    kn_model_add(world, runner, NULL);
    kn_entity_set_velocity3(world, eye, (kn_vec3){ 0, 0, 4 });
    kn_world_step(world, 1);
    kn_draw_list list = draw_view(world, (kn_view){ usual_view.area, .lag = 0.5f });
    assert_bounds(bounds_of_list(list), 184, 134, 216, 166);
    assert_near3(list.camera.origin, 100, 0, 52, 0);
    assert_near3(list.batches3[0].instances->matrix.origin, 121, 16, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(the_lag_goes_back_to_the_step_before),
        WORLD_TEST_ENTRY(a_new_entity_does_not_fly_in_from_where_it_was_made),
        WORLD_TEST_ENTRY(a_teleport_leaves_no_streak_in_the_subtree),
        WORLD_TEST_ENTRY(a_pooled_entity_comes_back_where_it_is_put),
        WORLD_TEST_ENTRY(a_flip_or_a_sharp_turn_is_never_squashed),
        WORLD_TEST_ENTRY(a_hero_who_turns_round_still_glides_with_his_sword),
        WORLD_TEST_ENTRY(a_new_or_changed_child_stays_with_its_gliding_parent),
        WORLD_TEST_ENTRY(the_outline_of_a_bare_collider_glides_too),
        WORLD_TEST_ENTRY(logic_may_run_before_or_after_the_step),
        WORLD_TEST_ENTRY(what_moves_every_frame_is_drawn_where_it_is),
        WORLD_TEST_ENTRY(cameras_models_and_outlines_lag_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
