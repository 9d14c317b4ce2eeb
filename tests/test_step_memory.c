// A step that runs out of memory says so, and no event of any kind is lost or told twice.
#include "event_log.h"

enum {
    EACH = 12,
    STEPS = 30
};

typedef int tally[KN_EVENT_TIMER + 1][5 * EACH];

static void count_by_entity(kn_world *world, const kn_event *event, void *context) {
    (*(tally *)context)[event->type][kn_entity_id(world, event->self)]++;
}

// One lane of the scene, far from the others. They set off at different times, so that lists grow step by
// step.
static void add_lane(kn_world *world, kn_asset clip, int lane) {
    int wave = lane / 4;
    float y = 100 * (float)lane, wait = STEP * (float)wave * 1.5f;
    kn_entity shot = make_circle(world, 0, y, 1);
    assert_ok(
        kn_collider_set(world, shot, &(kn_collider_def){ KN_SHAPE_CIRCLE, .radius = 1, .swept = true }));
    kn_entity_tween(world, shot, &(kn_tween_move){ KN_TWEEN_X, .value = { 90 }, .delay = wait + STEP });
    make_rect(world, 50, y, 2, 10);

    kn_entity walker = make_rect(world, 200 - 3 * (float)lane, y, 10, 10);
    kn_entity wall = make_rect(world, 215, y, 10, 10);
    assert_ok(kn_collider_set(world, wall, &(kn_collider_def){ .size = { 10, 10 }, .solid = true }));
    assert_ok(kn_mover_add(world, walker, &(kn_mover_def){ .top_down = true }));
    assert_ok(kn_entity_set_velocity2(world, walker, (kn_vec2){ 600, 0 }));

    kn_entity spark = kn_entity_create(world, NULL);
    assert_ok(kn_animator_add(world, spark,
                              &(kn_animator_def){ 1, .playbacks = &(kn_playback){ clip, .playing = true } }));
    assert_ok(kn_emitter_add(world, spark, &(kn_emitter_def){ .rate = 200, .burst = 9 }));
    kn_tween_start(world, wall,
                   &(kn_tween_def){ KN_MOVES({ KN_TWEEN_OPACITY, .value = { 0.25f }, .delay = wait + STEP },
                                             { KN_TWEEN_PIVOT2, .value = { 1, 2 } }) });
    kn_timer_after(world, spark, wait, 0);
    kn_entity_destroy_after(world, spark, wait + 12 * STEP);
}

// Memory is short for `step_count` steps from the one that first lacks it. Returns how many failed.
static int play(long failing, int step_count, tally *heard) {
    test_world fixture;
    kn_world *world = test_world_open(&fixture, KN_SIMD_BEST);
    const kn_clip_frame frames[] = { { .duration = STEP },
                                     { .duration = STEP / 3 },
                                     { .duration = 2 * STEP } };
    kn_asset clip = kn_clip_create(world, &(kn_clip_def){ .once = true, .frame_count = 3, .frames = frames });
    for (int lane = 0; lane < EACH; lane++)
        add_lane(world, clip, lane);
    for (kn_event_type type = KN_EVENT_DESTROY; type <= KN_EVENT_TIMER; type++)
        kn_world_on(world, type, count_by_entity, heard);
    kn_snapshot_take(world); // So that the step has to copy what it changes.
    assert_int_equal(fixture.errors, 0);

    fixture.failing_from = failing ? fixture.allocations + failing : 0;
    int failures = 0;
    for (int step = 0; step < STEPS; step++) {
        long before = fixture.allocations;
        kn_status status = kn_world_step(world, STEP);
        bool was_refused = fixture.failing_from && fixture.allocations > before &&
                           fixture.allocations >= fixture.failing_from;
        assert_status(status, was_refused ? KN_ERROR_MEMORY : KN_OK);
        failures += was_refused;
        if (failures && step_count-- == 1) fixture.failing_from = 0;
    }
    assert_true(fixture.errors >= failures);
    fixture.failing_from = 0;
    for (int lane = 0; lane < EACH; lane++) {
        kn_entity wall = kn_world_find_id(world, 5 * lane + 3);
        assert_near(kn_entity_opacity(world, wall), 0.25, 0);
        assert_near2(kn_entity_pivot2(world, wall, KN_PIVOT_MAIN), 1, 2, 0);
    }
    test_world_close(&fixture);
    return failures;
}

static void check_every_allocation(int step_count) {
    tally clean = { { 0 } };
    play(0, 0, &clean);
    for (kn_event_type type = KN_EVENT_DESTROY; type <= KN_EVENT_TIMER; type++)
        assert_true(clean[type][0] + clean[type][2] + clean[type][4] > 0);
    long failing = 1;
    for (;; failing++) {
        tally troubled = { { 0 } };
        if (!play(failing, step_count, &troubled)) break;
        for (int i = 0; i < (KN_EVENT_TIMER + 1) * 5 * EACH; i++) {
            int type = i / (5 * EACH), id = i % (5 * EACH);
            int lost = clean[type][id] - troubled[type][id];
            // A bump is told again in each step, and a mover that could not move has bumped nothing.
            if (lost < 0 || lost > (type == KN_EVENT_BUMP ? step_count : 0))
                fail_msg("allocation %ld: entity %d heard event %d %d times, not %d", failing, id, type,
                         troubled[type][id], clean[type][id]);
        }
    }
    assert_true(failing > 20);
}

TEST(one_failed_step_loses_no_event) {
    check_every_allocation(1);
}

TEST(nor_do_several_in_a_row) {
    check_every_allocation(3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_failed_step_loses_no_event),
        cmocka_unit_test(nor_do_several_in_a_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
