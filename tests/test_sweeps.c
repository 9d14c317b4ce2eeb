// Swept colliders, and teleporting.
#include "scenery.h"

#include <math.h>

static const kn_collider_def swept = { .swept = true };

static void check_pairs(kn_world *world, kn_event_type type, const char *wanted) {
    event_log log = { "" };
    kn_pair_array pairs = kn_world_pairs(world, type);
    for (int32_t i = 0; i < pairs.count; i++) {
        const kn_pair *pair = &pairs.items[i];
        event_log names = { "" };
        log_note(&names, "%s-%s", kn_entity_name(world, pair->a), kn_entity_name(world, pair->b));
        log_note(&log, pair->impact.mover.bits ? "%s %.3f" : "%s", names.text, (double)pair->impact.fraction);
    }
    assert_log(&log, wanted);
}

static void check_step_enters(kn_world *world, const char *wanted) {
    assert_ok(kn_world_step(world, STEP));
    check_pairs(world, KN_EVENT_ENTER, wanted);
}

static kn_impact first_impact(kn_world *world) {
    assert_true(kn_world_pairs(world, KN_EVENT_ENTER).count > 0);
    return kn_world_pairs(world, KN_EVENT_ENTER).items[0].impact;
}

WORLD_TEST(sweeps_enter_first_and_what_they_pass_is_hit_and_left) {
    make_block(world, "x", -100, NULL);
    make_block(world, "y", -100, NULL);
    make_block(world, "end", 100, NULL);
    make_block(world, "far", 60, NULL);
    kn_entity near = make_block(world, "near", 30, NULL), shot = make_block(world, "shot", 0, &swept);
    event_log log = { "" };
    log_crossings(world, shot, &log);
    kn_entity_on(world, shot, KN_EVENT_HIT, log_event, &log);
    move_to(world, shot, 100);
    assert_step_logs(
        world, &log,
        "enter shot near, enter shot far, enter shot end, "
        "hit shot end, hit shot far, hit shot near, exit shot far parted, exit shot near parted");
    check_pairs(world, KN_EVENT_ENTER, "near-shot 0.200, far-shot 0.500, end-shot 0.900, x-y");
    check_pairs(world, KN_EVENT_HIT, "x-y, end-shot, far-shot, near-shot");
    check_pairs(world, KN_EVENT_EXIT, "far-shot, near-shot");
    assert_same_entity(first_impact(world).mover, shot);
    assert_near3(first_impact(world).normal, -1, 0, 0, 1e-6);
    assert_near(first_impact(world).point.x, 25, 1e-4);
    assert_int_equal(kn_collider_partners(world, near, NULL, 0), 0);
    assert_int_equal(count_at(world, 45, 0), 0);

    for (int i = 0; i < 10; i++)
        assert_step_logs(world, &log, "hit shot end");
    check_pairs(world, KN_EVENT_HIT, "x-y, end-shot");
    move_to(world, shot, 45);
    assert_step_logs(world, &log, "exit shot end parted, enter shot far, hit shot far, exit shot far parted");
    check_pairs(world, KN_EVENT_EXIT, "end-shot, far-shot");
}

WORLD_TEST(a_sweep_that_has_stopped_leaves_no_trace) {
    kn_entity shot = make_block(world, "shot", 0, &swept);
    move_to(world, shot, 100);
    check_step_enters(world, "");
    kn_entity late = make_block(world, "late", 50, NULL);
    for (int i = 0; i < 10; i++)
        check_step_enters(world, "");
    move_to(world, late, 95);
    check_step_enters(world, "shot-late 0.000");
    check_pairs(world, KN_EVENT_EXIT, "");
}

WORLD_TEST(a_sweep_is_straight_filtered_and_slides_past_what_it_touches) {
    kn_entity shot = make_block(world, "shot", 0, &(kn_collider_def){ .swept = true, .ignores = 1 });
    make_block(world, "ignored", 30, &(kn_collider_def){ .groups = 1 });
    make_block(world, "behind", -10, NULL);
    make_block(world, "ahead", 110, NULL);
    make_rect(world, 50, 10, 40, 10);
    move_to(world, shot, 300);
    assert_int_equal(count_at(world, 300, 0), 1);
    move_to(world, shot, 100);
    check_step_enters(world, "");
}

WORLD_TEST(two_sweeps_meet_only_if_they_are_there_at_once) {
    kn_entity a = make_block(world, "a", 0, &swept), b = make_block(world, "b", 200, &swept);
    move_to(world, a, 100);
    move_to(world, b, -100);
    check_step_enters(world, "a-b 0.475");
    check_pairs(world, KN_EVENT_EXIT, "a-b");
    assert_same_entity(first_impact(world).mover, a);
    assert_near3(first_impact(world).normal, -1, 0, 0, 1e-6);
    assert_near(first_impact(world).point.x, 52.5, 1e-4);
    move_to(world, a, 500);
    move_to(world, b, 300);
    check_step_enters(world, "");
}

WORLD_TEST(a_sweep_in_3d_names_the_triangle) {
    static const kn_vec3 points[] = { { -9, -9, 0 }, { 9, -9, 0 }, { 9, 9, 0 }, { -9, 9, 0 } };
    static const uint32_t faces[] = { 0, 1, 2, 0, 2, 3 };
    place2(world, "sheet", 0, 0,
           (kn_collider_def){ KN_SHAPE_MESH, POINTS3(points), .triangles = faces, .triangle_count = 2 });
    kn_entity shot = place3(world, "shot", (kn_vec3){ -4, 4, 26 },
                            (kn_collider_def){ KN_SHAPE_SPHERE, .radius = 1, .swept = true });
    assert_ok(kn_entity_set_position3(world, shot, (kn_vec3){ -4, 4, -74 }));
    check_step_enters(world, "sheet-shot 0.250");
    kn_impact impact = first_impact(world);
    assert_near3(impact.normal, 0, 0, 1, 1e-6);
    assert_near3(impact.point, -4, 4, 0, 1e-4);
    assert_part(impact.part, 0, 1, 0, 0);
    assert_ok(kn_entity_teleport3(world, shot, (kn_vec3){ 0, 0, 50 }));
    check_step_enters(world, "");
    assert_ok(kn_entity_teleport2(world, shot, (kn_vec2){ 1, 2 }));
    assert_near3(kn_entity_position3(world, shot), 1, 2, 50, 0);
}

WORLD_TEST(a_sweep_begins_where_the_collider_came_into_play) {
    make_block(world, "wall", 50, NULL);
    kn_entity shot = make_block(world, "shot", 0, NULL);
    check_step_enters(world, "");
    move_to(world, shot, 100);
    assert_ok(kn_collider_set(world, shot, &swept));
    check_step_enters(world, "");

    assert_ok(kn_entity_set_enabled(world, shot, false));
    move_to(world, shot, 0);
    assert_ok(kn_entity_set_enabled(world, shot, true));
    check_step_enters(world, "");

    move_to(world, shot, 100);
    assert_ok(
        kn_collider_set(world, shot, &(kn_collider_def){ KN_SHAPE_CIRCLE, .radius = 1, .swept = true }));
    check_step_enters(world, "wall-shot 0.440");

    move_to(world, make_block(world, "spawned", 50, &swept), -100);
    check_step_enters(world, "wall-spawned 0.000");
    check_pairs(world, KN_EVENT_EXIT, "wall-spawned");
}

WORLD_TEST(a_parents_move_is_swept_and_its_teleport_is_not) {
    kn_entity ship = make_named(world, "ship", kn_entity_null), shot = make_block(world, "shot", 0, &swept);
    assert_ok(kn_entity_set_parent(world, shot, make_named(world, "arm", ship)));
    make_block(world, "wall", 50, NULL);
    for (int i = 0; i < 10; i++)
        check_step_enters(world, "");
    move_to(world, ship, 100);
    check_step_enters(world, "shot-wall 0.400");
    assert_ok(kn_entity_teleport2(world, ship, kn_vec2_zero));
    check_step_enters(world, "");

    move_to(world, ship, 100);
    assert_int_equal(count_at(world, 100, 0), 1);
    assert_ok(kn_entity_teleport2(world, ship, (kn_vec2){ 100, 0 }));
    check_step_enters(world, "");

    assert_ok(kn_entity_teleport2(world, ship, (kn_vec2){ -60, 0 }));
    move_to(world, ship, 140);
    check_step_enters(world, "shot-wall 0.500");
}

WORLD_TEST(a_refused_teleport_keeps_the_sweep) {
    kn_entity shot = make_block(world, "shot", 0, &swept);
    make_block(world, "wall", 50, NULL);
    move_to(world, shot, 100);
    assert_status(kn_entity_teleport2(world, shot, (kn_vec2){ NAN, 0 }), KN_ERROR_ARGUMENT);
    assert_status(kn_entity_teleport3(world, kn_entity_null, kn_vec3_zero), KN_ERROR_STALE);
    assert_int_equal(fixture->errors, 2);
    check_step_enters(world, "shot-wall 0.400");
}

WORLD_TEST(spinning_or_flipping_in_place_sweeps_nothing) {
    kn_entity wheel = kn_entity_create(world, &(kn_entity_def){ .size = { 20, 20 } });
    assert_ok(kn_collider_add(world, wheel, &(kn_collider_def){ KN_SHAPE_CIRCLE, .swept = true }));
    static const kn_vec2 cage[] = {
        { -0.1f, -0.1f }, { 20.1f, -0.1f }, { 20.1f, 20.1f }, { -0.1f, 20.1f }, { -0.1f, -0.1f }
    };
    place2(world, "cage", 0, 0, (kn_collider_def){ KN_SHAPE_POLYLINE, POINTS2(cage) });
    for (int i = 0; i < 20; i++) {
        assert_ok(kn_entity_set_angle(world, wheel, 2 * (float)i));
        assert_ok(kn_entity_set_flipped(world, wheel, KN_AXIS_X, i % 3 == 0));
        check_step_enters(world, "");
    }
}

WORLD_TEST(a_lopsided_shape_that_spins_in_place_sweeps_nothing) {
    static const kn_vec2 corners[] = { { 10, 0 }, { -5, 8.66f }, { -5, -8.66f } };
    kn_entity blade =
        place2(world, "blade", 0, 0, (kn_collider_def){ KN_SHAPE_POLYGON, POINTS2(corners), .swept = true });
    make_circle(world, 14, 0, 3.9f);
    for (int i = 0; i < 100; i++) {
        assert_ok(kn_entity_set_angle(world, blade, 2 * (float)i));
        check_step_enters(world, "");
    }
}

WORLD_TEST(a_shape_swung_round_a_distant_pivot_sweeps_the_chord) {
    kn_entity flail =
        place2(world, "flail", 0, 0,
               (kn_collider_def){ KN_SHAPE_CIRCLE, .radius = 1, .offset = { 50 }, .swept = true });
    make_block(world, "post", 4, NULL);
    assert_ok(kn_entity_set_angle(world, flail, 3.14159265f));
    check_step_enters(world, "flail-post 0.400");
}

enum {
    DESTROY,
    DISABLE,
    STRIP,
    BLINK,
    TELEPORT,
    ACTIONS
};

// Does one thing to one entity at the bullet's nth event, and keeps count of each wall's enters and exits.
typedef struct meddler {
    int countdown, action;
    kn_entity victim;
    int enters[4], exits[4];
} meddler;

static void meddle(kn_world *world, const kn_event *event, void *context) {
    (void)event;
    meddler *it = context;
    if (it->countdown--) return;
    if (it->action == DESTROY) kn_entity_destroy(world, it->victim);
    if (it->action == DISABLE || it->action == BLINK)
        assert_ok(kn_entity_set_enabled(world, it->victim, false));
    if (it->action == BLINK) assert_ok(kn_entity_set_enabled(world, it->victim, true));
    if (it->action == STRIP) assert_ok(kn_collider_remove(world, it->victim));
    if (it->action == TELEPORT) assert_ok(kn_entity_teleport2(world, it->victim, (kn_vec2){ 0, 500 }));
    kn_world_pairs(world, KN_EVENT_HIT);
    kn_cast_ray_all2(world, kn_vec2_zero, (kn_vec2){ 200, 0 }, NULL, NULL, 0);
}

static void step_and_count(kn_world *world, meddler *it) {
    assert_ok(kn_world_step(world, STEP));
    for (kn_event_type type = KN_EVENT_EXIT; type <= KN_EVENT_ENTER; type++) {
        kn_pair_array pairs = kn_world_pairs(world, type);
        for (int32_t i = 0; i < pairs.count; i++)
            (type == KN_EVENT_ENTER ? it->enters : it->exits)[pairs.items[i].b_id]++;
    }
}

WORLD_TEST(every_enter_has_one_exit_whatever_a_handler_does_during_a_sweep) {
    // Three enters, three hits and two late exits.
    for (int i = 0; i < 8 * ACTIONS * 4; i++) {
        assert_ok(kn_world_reset(world));
        const kn_entity shot = make_block(world, "", 0, &swept), far = make_block(world, "", 60, NULL),
                        near = make_block(world, "", 30, NULL), end = make_block(world, "", 100, NULL);
        meddler it = { i % 8, i / 8 % ACTIONS,
                       .victim = (kn_entity[]){ shot, far, near, end }[i / 8 / ACTIONS] };
        for (kn_event_type type = KN_EVENT_EXIT; type <= KN_EVENT_HIT; type++)
            kn_entity_on(world, shot, type, meddle, &it);
        move_to(world, shot, 100);
        step_and_count(world, &it);
        assert_true(it.countdown < 0);
        step_and_count(world, &it);
        assert_int_equal(it.enters[2], 1);
        for (int wall = 1; wall < 4; wall++) {
            int is_still_in = wall == 3 && kn_query_entity(world, shot, NULL, 0);
            assert_int_equal(it.enters[wall] - it.exits[wall], is_still_in);
        }
    }
}

WORLD_TEST(a_bullet_that_destroys_itself_hurts_only_the_first_in_its_way) {
    make_block(world, "far", 60, NULL);
    make_block(world, "near", 30, NULL);
    kn_entity shot = make_block(world, "shot", 0, &swept);
    event_log log = { "" };
    log_crossings(world, kn_entity_null, &log);
    kn_entity_on(world, shot, KN_EVENT_ENTER, destroy_self, NULL);
    move_to(world, shot, 100);
    assert_step_logs(world, &log, "enter near shot, enter shot near");
    check_pairs(world, KN_EVENT_HIT, "");
    assert_step_logs(world, &log, "exit near #2 destroyed");
    assert_step_logs(world, &log, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(sweeps_enter_first_and_what_they_pass_is_hit_and_left),
        WORLD_TEST_ENTRY(a_sweep_that_has_stopped_leaves_no_trace),
        WORLD_TEST_ENTRY(a_sweep_is_straight_filtered_and_slides_past_what_it_touches),
        WORLD_TEST_ENTRY(two_sweeps_meet_only_if_they_are_there_at_once),
        WORLD_TEST_ENTRY(a_sweep_in_3d_names_the_triangle),
        WORLD_TEST_ENTRY(a_sweep_begins_where_the_collider_came_into_play),
        WORLD_TEST_ENTRY(a_parents_move_is_swept_and_its_teleport_is_not),
        WORLD_TEST_ENTRY(a_refused_teleport_keeps_the_sweep),
        WORLD_TEST_ENTRY(spinning_or_flipping_in_place_sweeps_nothing),
        WORLD_TEST_ENTRY(a_lopsided_shape_that_spins_in_place_sweeps_nothing),
        WORLD_TEST_ENTRY(a_shape_swung_round_a_distant_pivot_sweeps_the_chord),
        WORLD_TEST_ENTRY(every_enter_has_one_exit_whatever_a_handler_does_during_a_sweep),
        WORLD_TEST_ENTRY(a_bullet_that_destroys_itself_hurts_only_the_first_in_its_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
