// Tweens and timers.
#include "event_log.h"

#include <math.h>
#include <string.h>

#define TWEEN(entity, ...) kn_entity_tween(world, entity, &(kn_tween_move){ __VA_ARGS__ })
#define START(entity, ...) kn_tween_start(world, entity, &(kn_tween_def){ __VA_ARGS__ })

static void pass(kn_world *world, float seconds) {
    assert_ok(kn_world_step(world, seconds));
}

static float x_of(kn_world *world, kn_entity entity) {
    return kn_entity_position2(world, entity).x;
}

static void log_move(kn_world *world, const kn_event *event, void *log) {
    log_note(log, "%s %d", kn_event_name(world, event->type), ((const kn_tween_event *)event->payload)->move);
}

static kn_entity start_four_strides(kn_world *world, kn_event_type event) {
    kn_entity entity = kn_entity_create(world, NULL);
    kn_tween_move stride = { KN_TWEEN_X, KN_TWEEN_BY, { 10 }, .duration = 0.1f, .event = event };
    START(entity, KN_MOVES(stride, stride, stride, stride));
    return entity;
}

WORLD_TEST(pitfall_36_sequences_lose_no_time) {
    kn_entity entity = start_four_strides(world, 0);
    for (int i = 0; i < 10; i++)
        pass(world, 0.03f);
    assert_near(x_of(world, entity), 30, 1e-3);
    pass(world, 1);
    assert_near(x_of(world, entity), 40, 0);

    event_log log = { 0 };
    kn_event_type stride = kn_event_register(world, "stride");
    entity = start_four_strides(world, stride);
    kn_entity_on(world, entity, stride, log_move, &log);
    kn_entity_on(world, entity, KN_EVENT_TWEEN_END, log_move, &log);
    pass(world, 0.35f);
    assert_near(x_of(world, entity), 35, 1e-3);
    assert_log(&log, "stride 0, stride 1, stride 2");
    pass(world, 0.05f);
    assert_near(x_of(world, entity), 40, 0);
    assert_log(&log, "stride 3, tween_end -1");
}

WORLD_TEST(pitfall_37_a_freed_target_or_no_duration_hangs_nothing) {
    kn_entity doomed = kn_entity_create(world, NULL);
    kn_tween pulse = START(doomed, KN_MOVES({ KN_TWEEN_SCALE2, .value = { 2, 2 }, .duration = 0.25f }),
                           .repeats = KN_FOREVER);
    pass(world, 0.1f);
    kn_entity_destroy(world, doomed);
    kn_entity heir = kn_entity_create(world, NULL);
    pass(world, 0.1f);
    assert_false(kn_tween_is_running(world, pulse));
    assert_near2(kn_entity_scale2(world, heir), 1, 1, 0);

    int ends = 0;
    kn_entity_on(world, heir, KN_EVENT_TWEEN_END, count_event, &ends);
    TWEEN(heir, KN_TWEEN_X, .value = { 100 });
    assert_false(kn_tween_is_running(world, pulse));
    pass(world, 0);
    pass(world, STEP);
    assert_near(x_of(world, heir), 100, 0);
    assert_int_equal(ends, 1);

    assert_refused(world, START(heir, KN_MOVES({ KN_TWEEN_X, .value = { 100 } }), .repeats = KN_FOREVER).bits,
                   KN_ERROR_ARGUMENT);
    int ticks = 0;
    kn_entity_on(world, heir, KN_EVENT_TIMER, count_event, &ticks);
    kn_timer_every(world, heir, 1e-4f, 0);
    pass(world, 1e9f);
    assert_int_equal(ticks, KN_MAX_LAPS_IN_A_STEP);
}

WORLD_TEST(pitfall_38_the_newest_tween_takes_over) {
    kn_entity entity = kn_entity_create(world, NULL);
    kn_tween grow = TWEEN(entity, KN_TWEEN_SCALE2, .value = { 2, 2 }, .duration = 0.5f);
    TWEEN(entity, KN_TWEEN_X, .value = { 100 }, .duration = 1);
    pass(world, 0.1f);
    assert_near2(kn_entity_scale2(world, entity), 1.2f, 1.2f, 1e-6);
    TWEEN(entity, KN_TWEEN_SCALE2, .value = { 1, 1 }, .duration = 0.1f);
    assert_false(kn_tween_is_running(world, grow));
    for (int i = 3; i <= 20; i++) {
        pass(world, 0.05f);
        assert_near(kn_entity_scale2(world, entity).x, i == 3 ? 1.1 : 1, i == 3 ? 1e-6 : 0);
        assert_near(x_of(world, entity), 5 * i, 1e-3);
    }
}

WORLD_TEST(pitfall_10_a_tween_through_zero_scale_keeps_the_angle) {
    kn_entity node = kn_entity_create(world, &(kn_entity_def){ .position = { 10, 20 } });
    kn_entity child = kn_entity_create(world, &(kn_entity_def){ .parent = node, .position = { 5, 0 } });
    kn_entity_set_angle(world, node, KN_PI / 6);
    kn_collider_add(world, child, &(kn_collider_def){ .size = { 4, 4 } });
    START(node, KN_MOVES({ KN_TWEEN_SCALE2, .duration = 0.25f }), .yoyo = true);
    pass(world, 0.25f);
    assert_near2(kn_entity_world_position2(world, child), 10, 20, 1e-5);
    pass(world, 0.25f);
    assert_near2(kn_entity_scale2(world, node), 1, 1, 0);
    assert_near(kn_entity_world_angle(world, child), KN_PI / 6, 1e-6);
}

WORLD_TEST(a_newer_tween_takes_only_its_own_axes) {
    kn_entity entity = kn_entity_create(world, NULL);
    TWEEN(entity, KN_TWEEN_POSITION2, .value = { 100, 100 }, .duration = 1);
    pass(world, 0.5f);
    TWEEN(entity, KN_TWEEN_Y, .value = { -5 }, .duration = 0.125f);
    pass(world, 0.25f);
    pass(world, 0.25f);
    assert_near2(kn_entity_position2(world, entity), 100, -5, 0);
}

WORLD_TEST(every_built_in_property_moves) {
    kn_entity entity = kn_entity_create(world, NULL);
    kn_camera2_add(world, entity, NULL);
    kn_tween_move moves[] = { { KN_TWEEN_POSITION3, .value = { 2, 4, 6 } },
                              { KN_TWEEN_ANGLE, .value = { 20 } },
                              { KN_TWEEN_SCALE3, .value = { 3, 5, 7 } },
                              { KN_TWEEN_SKEW, .value = { 0.5f, -0.5f } },
                              { KN_TWEEN_SIZE3, .value = { 10, 20, 30 } },
                              { KN_TWEEN_PIVOT2, .value = { 8, 6 } },
                              { KN_TWEEN_TINT, .color = { 55, 155, 255, 255 } },
                              { .what = KN_TWEEN_OPACITY },
                              { KN_TWEEN_ZOOM, .value = { 3 } } };
    for (int i = 0; i < COUNT_OF(moves); i++)
        moves[i].duration = 1, moves[i].with_previous = true;
    START(entity, .moves = moves, .move_count = COUNT_OF(moves));
    pass(world, 0.5f);
    assert_near3(kn_entity_position3(world, entity), 1, 2, 3, 0);
    assert_near(kn_entity_angle(world, entity), 10, 0);
    assert_near3(kn_entity_scale3(world, entity), 2, 3, 4, 0);
    assert_near2(kn_entity_skew(world, entity), 0.25f, -0.25f, 0);
    assert_near3(kn_entity_size3(world, entity), 5, 10, 15, 0);
    assert_near2(kn_entity_pivot2(world, entity, KN_PIVOT_MAIN), 4, 3, 0);
    assert_color(kn_entity_tint(world, entity), 0x9BCDFFFF);
    assert_near(kn_entity_opacity(world, entity), 0.5, 0);
    assert_near(kn_camera2_get(world, entity).zoom, 2, 0);
}

WORLD_TEST(a_rotation_goes_the_short_way) {
    kn_entity entity = kn_entity_create(world, NULL);
    float half = 0.75f * KN_PI; // Three quarters of a turn about Y.
    TWEEN(entity, KN_TWEEN_ROTATION, .value = { 0, sinf(half), 0, cosf(half) }, .duration = 1);
    pass(world, 0.5f);
    assert_near3(kn_vec3_rotate((kn_vec3){ 1, 0, 0 }, kn_entity_rotation(world, entity)), sqrtf(0.5f), 0,
                 sqrtf(0.5f), 1e-5);
}

typedef struct gauge {
    int32_t score;
    kn_vec2 aim;
    kn_color glow;
    bool is_on;
} gauge;

WORLD_TEST(the_fields_of_a_users_component_move) {
    const kn_field fields[] = { KN_FIELD(gauge, score, KN_FIELD_INT32), KN_FIELD(gauge, aim, KN_FIELD_VEC2),
                                KN_FIELD(gauge, glow, KN_FIELD_COLOR),
                                KN_FIELD(gauge, is_on, KN_FIELD_BOOL) };
    kn_component type = kn_component_register(
        world, &(kn_component_def){ "gauge", sizeof(gauge), fields, .field_count = COUNT_OF(fields) });
    kn_entity entity = kn_entity_create(world, NULL);
    kn_component_add(world, entity, type, &(gauge){ .score = 100000001 });
    TWEEN(entity, KN_TWEEN_FIELD, KN_TWEEN_BY, { 10 }, .duration = 1, .component = type, .field = "score");
    TWEEN(entity, KN_TWEEN_FIELD, .value = { 2, 4 }, .duration = 1, .component = type, .field = "aim");
    TWEEN(entity, KN_TWEEN_FIELD, .color = { 2, 4, 6, 8 }, .duration = 1, .component = type, .field = "glow");
    for (int i = 0; i < 30; i++)
        pass(world, STEP);
    const gauge *it = kn_component_get(world, entity, type);
    assert_int_equal(it->score, 100000006);
    assert_near2(it->aim, 1, 2, 1e-5);
    assert_color(it->glow, 0x01020304);
    assert_refused(world, TWEEN(entity, KN_TWEEN_FIELD, .component = type, .field = "is_on").bits,
                   KN_ERROR_ARGUMENT);
    assert_false(TWEEN(entity, KN_TWEEN_FIELD, .component = type, .field = "none").bits);
    kn_component_remove(world, entity, type);
    pass(world, 1);
}

WORLD_TEST(from_shows_its_start_at_once_and_by_adds_to_velocity) {
    kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .position = { 50, 0 } });
    TWEEN(entity, KN_TWEEN_X, KN_TWEEN_FROM, { 10 }, .duration = 1, .delay = 1);
    assert_near(x_of(world, entity), 10, 0);
    pass(world, 1.5f);
    assert_near(x_of(world, entity), 30, 1e-4);
    pass(world, 1);
    assert_near(x_of(world, entity), 50, 0);

    kn_entity_set_velocity2(world, entity, (kn_vec2){ 8, 0 });
    TWEEN(entity, KN_TWEEN_X, KN_TWEEN_BY, { 100 }, .duration = 1);
    for (int i = 0; i < 4; i++)
        pass(world, 0.25f);
    assert_near(x_of(world, entity), 158, 1e-4);
}

WORLD_TEST(laps_and_yoyos_keep_time_for_an_hour) {
    kn_entity swing = kn_entity_create(world, NULL), saw = kn_entity_create(world, NULL);
    kn_tween_move move = { KN_TWEEN_X, .value = { 60 }, .duration = 0.75f };
    START(swing, KN_MOVES(move), .repeats = KN_FOREVER, .yoyo = true);
    kn_tween thrice = START(saw, KN_MOVES(move), .repeats = 2);
    pass(world, 1);
    assert_near(x_of(world, swing), 40, 1e-4);
    assert_near(x_of(world, saw), 20, 1e-4);
    for (int i = 0; i < 3600 * 4; i++)
        pass(world, 0.25f);
    assert_near(x_of(world, swing), 40, 1e-4);
    assert_near(x_of(world, saw), 60, 0);
    assert_false(kn_tween_is_running(world, thrice));
}

WORLD_TEST(a_path_is_run_at_an_even_speed) {
    const kn_vec2 points[] = { { 0, 0 }, { 30, 0 }, { 30, 10 } };
    kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .position = { 100, 0 } });
    TWEEN(entity, KN_TWEEN_PATH, KN_TWEEN_BY, .duration = 4, .turns = true, .point_count = 3,
          .points2 = points);
    pass(world, 2);
    assert_near2(kn_entity_position2(world, entity), 120, 0, 1e-4);
    pass(world, 1.5f);
    assert_near2(kn_entity_position2(world, entity), 130, 5, 1e-4);
    assert_near(kn_entity_angle(world, entity), KN_PI / 2, 1e-5);

    TWEEN(entity, KN_TWEEN_PATH, .duration = 1, .smooth = true, .point_count = 3, .points2 = points);
    pass(world, 0);
    float shortest = 100, longest = 0;
    for (int i = 0; i < 50; i++) {
        kn_vec2 before = kn_entity_position2(world, entity);
        pass(world, 0.02f);
        float stride = kn_vec2_length(kn_vec2_sub(kn_entity_position2(world, entity), before));
        shortest = fminf(shortest, stride), longest = fmaxf(longest, stride);
    }
    assert_near(shortest / longest, 1, 0.05);
    assert_near2(kn_entity_position2(world, entity), 30, 10, 0);
}

WORLD_TEST(timers_fire_on_their_step_and_can_be_cancelled) {
    kn_entity entity = make_named(world, "bomb", kn_entity_null);
    int ticks = 0;
    kn_entity_on(world, entity, KN_EVENT_TIMER, count_event, &ticks);
    kn_timer_every(world, entity, 0.1f, 0);
    assert_ok(kn_tween_cancel(world, kn_timer_after(world, entity, 0.05f, 0)));
    kn_entity_destroy_after(world, entity, 10);
    for (int step = 1; step <= 600; step++) {
        assert_true(kn_entity_is_alive(world, entity));
        pass(world, STEP);
        assert_int_equal(ticks, step / 6);
    }
    assert_false(kn_entity_is_alive(world, entity));
}

static void go_again(kn_world *world, const kn_event *event, void *victim) {
    kn_entity_destroy(world, *(kn_entity *)victim);
    TWEEN(event->self, KN_TWEEN_X, KN_TWEEN_BY, .value = { 1 });
}

WORLD_TEST(a_handler_may_start_tweens_and_destroy) {
    kn_entity first = kn_entity_create(world, NULL), second = kn_entity_create(world, NULL);
    int heard = 0;
    kn_entity_on(world, first, KN_EVENT_TWEEN_END, go_again, &second);
    kn_entity_on(world, second, KN_EVENT_TIMER, count_event, &heard);
    kn_timer_after(world, second, 0, 0);
    TWEEN(first, KN_TWEEN_X, KN_TWEEN_BY, .value = { 1 });
    for (int i = 0; i < 5; i++)
        pass(world, STEP);
    assert_near(x_of(world, first), 5, 0);
    assert_int_equal(heard, 0);
}

WORLD_TEST(a_clone_and_a_snapshot_go_on_from_mid_flight) {
    kn_entity entity = kn_entity_create(world, NULL);
    kn_tween tween = TWEEN(entity, KN_TWEEN_X, .value = { 100 }, .duration = 1);
    pass(world, 0.25f);
    kn_snapshot snapshot = kn_snapshot_take(world);
    kn_entity copy = kn_entity_clone(world, entity, kn_entity_null);
    kn_entity_cancel_tweens(world, entity);
    pass(world, 0.5f);
    assert_near(x_of(world, entity), 25, 0);
    assert_near(x_of(world, copy), 75, 0);
    assert_ok(kn_snapshot_restore(world, snapshot));
    assert_true(kn_tween_is_running(world, tween));
    pass(world, 0.25f);
    assert_near(x_of(world, entity), 50, 0);
}

WORLD_TEST(bad_tweens_are_refused) {
    kn_entity entity = kn_entity_create(world, NULL);
    const kn_tween_move bad[] = { { KN_TWEEN_X, .value = { NAN } },
                                  { KN_TWEEN_X, .duration = -1 },
                                  { KN_TWEEN_X, .delay = INFINITY },
                                  { .what = (kn_tweened)99 },
                                  { KN_TWEEN_X, .easing = (kn_easing)31 },
                                  { KN_TWEEN_PATH, .point_count = 2 },
                                  { KN_TWEEN_X, .event = 999 } };
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_false(kn_entity_tween(world, entity, &bad[i]).bits);
    assert_int_equal(fixture->errors, COUNT_OF(bad));
    assert_false(kn_entity_tween(world, entity, NULL).bits);
    assert_false(kn_tween_start(world, entity, NULL).bits);
    assert_false(kn_timer_after(NULL, entity, 1, 0).bits);
    assert_false(kn_tween_is_running(world, (kn_tween){ UINT64_MAX }));
    for (int i = 0; i < KN_MAX_TWEENS; i++)
        assert_true(kn_timer_after(world, entity, 1, 0).bits);
    assert_refused(world, kn_timer_after(world, entity, 1, 0).bits, KN_ERROR_LIMIT);
}

// Each family as its easing in, in the C library's own terms.
static double eased_in(int family, double t) {
    const double pi = acos(-1), back = 1.70158, fall = 2.75 * (1 - t);
    const double bounces[] = { fall * fall, pow(fall - 1.5, 2) + 0.75, pow(fall - 2.25, 2) + 0.9375,
                               pow(fall - 2.625, 2) + 0.984375 };
    const double curves[] = { 1 - cos(t * pi / 2),
                              pow(t, 2),
                              pow(t, 3),
                              pow(t, 4),
                              pow(t, 5),
                              exp2(10 * t - 10),
                              1 - sqrt(1 - t * t),
                              t * t * ((back + 1) * t - back),
                              -exp2(10 * t - 10) * sin((10 * t - 10.75) * 2 * pi / 3),
                              1 - bounces[(fall >= 1) + (fall >= 2) + (fall >= 2.5)] };
    return curves[family];
}

static double eased_in_half(int family, double t) {
    const double back = 1.70158 * 1.525;
    if (family == 7) return t * t * ((back + 1) * t - back);
    if (family == 8) return -exp2(10 * t - 10) * sin((10 * t - 11.125) * 2 * acos(-1) / 4.5);
    return eased_in(family, t);
}

TEST(the_thirty_easings_are_penners) {
    for (int family = 0; family < 10; family++) {
        kn_easing in = (kn_easing)(1 + 3 * family), out = in + 1, both = in + 2;
        for (int i = 1; i < 64; i++) {
            float t = (float)i / 64;
            assert_near(kn_ease(in, t), eased_in(family, t), 1e-5);
            assert_near(kn_ease(out, 1 - t), 1 - eased_in(family, t), 1e-5);
            assert_near(kn_ease(both, t / 2), eased_in_half(family, t) / 2, 1e-5);
            assert_near(kn_ease(both, 1 - t / 2), 1 - eased_in_half(family, t) / 2, 1e-5);
        }
        for (kn_easing each = in; each <= both; each++) {
            assert_near(kn_ease(each, 0), 0, 0);
            assert_near(kn_ease(each, 1), 1, 0);
        }
    }
}

WORLD_TEST(a_flash_that_is_begun_again_still_comes_home) {
    kn_entity entity = kn_entity_create(world, NULL);
    for (int i = 0; i < 3; i++) {
        TWEEN(entity, KN_TWEEN_OPACITY, KN_TWEEN_FROM, .duration = 1);
        pass(world, 0.25f);
        assert_near(kn_entity_opacity(world, entity), 0.25, 0);
    }
    pass(world, 1);
    assert_near(kn_entity_opacity(world, entity), 1, 0);
}

WORLD_TEST(a_fade_that_is_taken_over_still_destroys) {
    kn_entity entity = kn_entity_create(world, NULL);
    START(entity, KN_MOVES({ KN_TWEEN_OPACITY, .duration = 1 }), .destroys = true);
    TWEEN(entity, KN_TWEEN_OPACITY, KN_TWEEN_FROM, .duration = 0.1f);
    pass(world, 1);
    assert_false(kn_entity_is_alive(world, entity));
}

WORLD_TEST(each_timer_may_have_a_handler_of_its_own) {
    kn_entity entity = kn_entity_create(world, NULL);
    int quick = 0, slow = 0;
    kn_tween_on(world, kn_timer_every(world, entity, 0.25f, 0), count_event, &quick);
    kn_tween once = kn_tween_on(world, kn_timer_after(world, entity, 1, 0), count_event, &slow);
    kn_entity_clone(world, entity, kn_entity_null);
    pass(world, 2);
    assert_int_equal(quick, 8);
    assert_int_equal(slow, 1);
    assert_refused(world, kn_tween_on(world, once, count_event, &slow).bits, KN_ERROR_STALE);
}

WORLD_TEST(a_field_that_would_have_no_effect_is_refused) {
    kn_entity entity = kn_entity_create(world, NULL);
    const struct {
        kn_tween_move move;
        const char *words;
    } slips[] = {
        { { .value = { 50 }, .duration = 1 }, "no `what`" },
        { { KN_TWEEN_TINT, .value = { 1, 0, 0, 1 } }, "a colour goes in `color`" },
        { { KN_TWEEN_OPACITY, .color = { 0, 0, 0, 128 } }, "not a colour" },
        { { KN_TWEEN_POSITION2, .point_count = 1, .points2 = &kn_vec2_one }, "KN_TWEEN_PATH" },
        { { KN_TWEEN_X, .field = "aim" }, "KN_TWEEN_FIELD" },
    };
    for (int i = 0; i < COUNT_OF(slips); i++) {
        assert_refused(world, kn_entity_tween(world, entity, &slips[i].move).bits, KN_ERROR_ARGUMENT);
        assert_non_null(strstr(kn_world_last_error(world), slips[i].words));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(pitfall_36_sequences_lose_no_time),
        WORLD_TEST_ENTRY(pitfall_37_a_freed_target_or_no_duration_hangs_nothing),
        WORLD_TEST_ENTRY(pitfall_38_the_newest_tween_takes_over),
        WORLD_TEST_ENTRY(pitfall_10_a_tween_through_zero_scale_keeps_the_angle),
        WORLD_TEST_ENTRY(a_newer_tween_takes_only_its_own_axes),
        WORLD_TEST_ENTRY(every_built_in_property_moves),
        WORLD_TEST_ENTRY(a_rotation_goes_the_short_way),
        WORLD_TEST_ENTRY(the_fields_of_a_users_component_move),
        WORLD_TEST_ENTRY(from_shows_its_start_at_once_and_by_adds_to_velocity),
        WORLD_TEST_ENTRY(laps_and_yoyos_keep_time_for_an_hour),
        WORLD_TEST_ENTRY(a_path_is_run_at_an_even_speed),
        WORLD_TEST_ENTRY(timers_fire_on_their_step_and_can_be_cancelled),
        WORLD_TEST_ENTRY(a_handler_may_start_tweens_and_destroy),
        WORLD_TEST_ENTRY(a_clone_and_a_snapshot_go_on_from_mid_flight),
        WORLD_TEST_ENTRY(bad_tweens_are_refused),
        cmocka_unit_test(the_thirty_easings_are_penners),
        WORLD_TEST_ENTRY(a_flash_that_is_begun_again_still_comes_home),
        WORLD_TEST_ENTRY(a_fade_that_is_taken_over_still_destroys),
        WORLD_TEST_ENTRY(each_timer_may_have_a_handler_of_its_own),
        WORLD_TEST_ENTRY(a_field_that_would_have_no_effect_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
