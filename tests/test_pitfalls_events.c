// Faults in collision events that users of other engines have met, each in a scene that would show it.
#include "drawn.h"

static kn_entity named(kn_world *world, const char *name, kn_entity entity) {
    assert_ok(kn_entity_set_name(world, entity, name));
    return entity;
}

static void count_down(kn_world *world, const kn_event *event, void *context) {
    (void)world, (void)event;
    --*(int *)context;
}

typedef enum departure {
    DESTROYED,
    DISABLED,
    LOST_COLLIDER,
    PARENT_DESTROYED,
    DESTROYED_ON_ENTER
} departure;

static void check_departure(kn_world *world, departure how, const char *exit) {
    event_log log = { 0 };
    int occupants = 0;
    kn_entity plate = named(world, "plate", make_rect(world, 0, 0, 32, 32));
    kn_entity ball = named(world, "ball", make_circle(world, 0, 0, 4)),
              parent = kn_entity_create(world, NULL);
    assert_ok(kn_entity_set_parent(world, ball, parent));
    kn_entity_on(world, plate, KN_EVENT_ENTER, count_event, &occupants);
    kn_entity_on(world, plate, KN_EVENT_EXIT, count_down, &occupants);
    log_crossings(world, plate, &log);
    if (how == DESTROYED_ON_ENTER) kn_entity_on(world, plate, KN_EVENT_ENTER, destroy_entity, &ball);
    assert_step_logs(world, &log, "enter plate ball");
    assert_int_equal(occupants, 1);

    if (how == DESTROYED) kn_entity_destroy(world, ball);
    if (how == DISABLED) assert_ok(kn_entity_set_enabled(world, ball, false));
    if (how == LOST_COLLIDER) assert_ok(kn_collider_remove(world, ball));
    if (how == PARENT_DESTROYED) kn_entity_destroy(world, parent);
    assert_step_logs(world, &log, exit);
    assert_step_logs(world, &log, "");
    assert_int_equal(occupants, 0);
    assert_ok(kn_world_reset(world));
}

WORLD_TEST(a_side_that_is_destroyed_or_disabled_gives_one_exit) {
    check_departure(world, DESTROYED, "exit plate #1 destroyed");
    check_departure(world, DISABLED, "exit plate ball disabled");
    check_departure(world, LOST_COLLIDER, "exit plate ball disabled");
    check_departure(world, PARENT_DESTROYED, "exit plate #1 destroyed");
    check_departure(world, DESTROYED_ON_ENTER, "exit plate #1 destroyed");
}

static void check_who_left(kn_world *world, const kn_event *event, void *context) {
    assert_same_entity(event->other, *(kn_entity *)context);
    assert_int_equal(event->other_user, 7);
    assert_false(kn_entity_is_alive(world, event->other));
    assert_int_equal(kn_collider_partners(world, event->self, NULL, 0), 0);
}

WORLD_TEST(an_exit_comes_once_and_says_who_left) {
    event_log log = { 0 };
    kn_entity zone = named(world, "zone", make_rect(world, 0, 0, 40, 40)), ball = make_circle(world, 0, 0, 4);
    assert_ok(kn_entity_set_user(world, ball, 7));
    kn_entity_on(world, zone, KN_EVENT_EXIT, check_who_left, &ball);
    kn_world_on(world, KN_EVENT_EXIT, log_event, &log);
    assert_step_logs(world, &log, "");
    assert_int_equal(kn_collider_partners(world, zone, NULL, 0), 1);

    kn_entity_destroy(world, ball);
    kn_entity heir = make_circle(world, 500, 0, 4);
    assert_ok(kn_entity_set_user(world, heir, 9));
    assert_int_not_equal(heir.bits, ball.bits);
    assert_step_logs(world, &log, "exit zone #1 destroyed");
    assert_step_logs(world, &log, "");
}

typedef struct level {
    kn_entity hud, bodies;
    event_log log;
} level;

static void read_hud(kn_world *world, const kn_event *event, void *context) {
    level *scene = context;
    log_note(&scene->log, "%s loses #%d", kn_entity_name(world, scene->hud), (int)event->other_id);
}

static void fill_level(kn_world *world, level *scene, bool is_hud_first) {
    *scene = (level){ .hud = is_hud_first ? make_named(world, "hud", kn_entity_null) : kn_entity_null };
    kn_entity zone = make_rect(world, 0, 0, 100, 100);
    scene->bodies = kn_entity_create(world, NULL);
    for (int i = 0; i < 3; i++)
        assert_ok(kn_entity_set_parent(world, make_circle(world, 10 * (float)i, 0, 4), scene->bodies));
    if (!is_hud_first) scene->hud = make_named(world, "hud", kn_entity_null);
    kn_entity_on(world, zone, KN_EVENT_EXIT, read_hud, scene);
    kn_entity_on(world, zone, KN_EVENT_DESTROY, read_hud, scene);
    assert_step_logs(world, &scene->log, "");
    assert_int_equal(kn_collider_partners(world, zone, NULL, 0), 3);
}

TEST(destroying_the_world_calls_no_handler) {
    for (int is_hud_first = 0; is_hud_first < 2; is_hud_first++) {
        test_world fixture;
        level scene;
        fill_level(test_world_open(&fixture, KN_SIMD_BEST), &scene, is_hud_first);
        test_world_close(&fixture);
        assert_log(&scene.log, "");
    }
}

WORLD_TEST(unloading_a_subtree_gives_exits_to_the_survivors) {
    level scene;
    fill_level(world, &scene, false);
    kn_entity_destroy(world, scene.bodies);
    assert_step_logs(world, &scene.log, "hud loses #2, hud loses #3, hud loses #4");
}

static void upset_the_scene(kn_world *world, const kn_event *event, void *context) {
    const kn_entity *coins = context;
    assert_ok(kn_entity_set_parent(world, coins[0], event->self));
    kn_entity_destroy(world, coins[1]);
    // They overlap in twos, which shows when they join.
    for (int i = 0; i < 10000; i++)
        make_circle(world, 1000 + 10 * (float)(i % 5000), 0, 2);
}

WORLD_TEST(a_handler_may_reparent_destroy_and_create) {
    event_log log = { 0 };
    kn_entity magnet = named(world, "magnet", make_circle(world, 0, 0, 50)), coins[3];
    const char *const names[] = { "coin1", "coin2", "coin3" };
    for (int i = 0; i < 3; i++)
        coins[i] = named(world, names[i], make_circle(world, 10 * (float)i, 0, 2));
    kn_entity_once(world, magnet, KN_EVENT_ENTER, upset_the_scene, coins);
    log_crossings(world, magnet, &log);

    assert_step_logs(world, &log, "enter magnet coin1, enter magnet coin3");
    assert_int_equal(kn_world_pairs(world, KN_EVENT_HIT).count, 2);
    assert_step_logs(world, &log, "");
    assert_int_equal(kn_world_pairs(world, KN_EVENT_ENTER).count, 5000);
    assert_int_equal(kn_world_pairs(world, KN_EVENT_EXIT).count, 0);
}

WORLD_TEST(reparenting_and_resizing_do_not_repeat_the_enter) {
    event_log log = { 0 };
    kn_entity zone = named(world, "zone", make_rect(world, 0, 0, 40, 40));
    kn_entity ball = named(world, "ball", make_circle(world, 0, 0, 2));
    const kn_entity parents[] = { kn_entity_create(world, &(kn_entity_def){ .position = { 100, 0 } }),
                                  kn_entity_create(world, &(kn_entity_def){ .position = { 0, -100 } }) };
    log_crossings(world, zone, &log);
    kn_entity_on(world, zone, KN_EVENT_HIT, log_event, &log);
    assert_step_logs(world, &log, "enter zone ball, hit zone ball");
    for (int i = 1; i <= 10; i++) {
        assert_ok(kn_entity_set_size2(world, zone, (kn_vec2){ 40 + (float)i, 40 + (float)i }));
        assert_ok(kn_entity_set_parent_keep_pose(world, ball, parents[i % 2]));
        assert_step_logs(world, &log, "hit zone ball");
    }
}

static void track_room(kn_world *world, const kn_event *event, void *context) {
    *(const char **)context = event->type == KN_EVENT_ENTER ? kn_entity_name(world, event->other) : "none";
}

static void cross_from_a_to_b(kn_world *world, bool is_a_first) {
    event_log log = { 0 };
    const char *room = "none";
    if (is_a_first) make_block(world, "A", 5, NULL);
    make_block(world, "B", 17, NULL);
    if (!is_a_first) make_block(world, "A", 5, NULL);
    kn_entity probe = named(world, "probe", make_circle(world, 5, 0, 0.5f));
    kn_entity_on(world, probe, KN_EVENT_ENTER, track_room, &room);
    kn_entity_on(world, probe, KN_EVENT_EXIT, track_room, &room);
    log_crossings(world, probe, &log);

    assert_step_logs(world, &log, "enter probe A");
    move_to(world, probe, 17);
    assert_step_logs(world, &log, "exit probe A parted, enter probe B");
    assert_string_equal(room, "B");
    assert_ok(kn_world_reset(world));
}

// The two worlds live at the same time, so their addresses differ.
WORLD_TEST(the_old_zone_is_left_before_the_new_is_entered) {
    kn_world *elsewhere = kn_world_create(NULL);
    for (int is_a_first = 0; is_a_first < 2; is_a_first++) {
        cross_from_a_to_b(world, is_a_first);
        cross_from_a_to_b(elsewhere, is_a_first);
    }
    assert_ok(kn_world_destroy(elsewhere));
}

static void hide_self(kn_world *world, const kn_event *event, void *context) {
    (void)context;
    assert_ok(kn_entity_set_hidden(world, event->self, true));
}

WORLD_TEST(an_overlap_is_known_in_the_step_of_the_move) {
    kn_entity player = make_circle(world, 0, 0, 5), coin = make_circle(world, 20, 0, 5);
    kn_entity_on(world, coin, KN_EVENT_ENTER, hide_self, NULL);
    make_sprite(world, coin, 0, 0, NULL);
    assert_ok(kn_world_step(world, STEP));
    assert_false(kn_entity_is_hidden(world, coin));
    assert_int_equal(draw(world).batch2_count, 1);
    move_to(world, player, 12);
    assert_ok(kn_world_step(world, STEP));
    assert_true(kn_entity_is_hidden(world, coin));
    assert_int_equal(draw(world).batch2_count, 0);
}

static void set_groups(kn_world *world, kn_entity entity, uint64_t groups, uint64_t ignores) {
    kn_collider_def def = kn_collider_get(world, entity);
    def.groups = groups;
    def.ignores = ignores;
    assert_ok(kn_collider_set(world, entity, &def));
}

WORLD_TEST(a_filter_change_is_seen_though_nothing_moves) {
    event_log log = { 0 };
    kn_entity a = named(world, "A", make_circle(world, 0, 0, 10));
    kn_entity b = named(world, "B", make_circle(world, 5, 0, 10));
    set_groups(world, a, 0, 0x2);
    log_crossings(world, a, &log);
    kn_entity_on(world, a, KN_EVENT_HIT, log_event, &log);

    const struct {
        int from, until;
        uint64_t groups;
        const char *first, *later;
    } spans[] = { { 1, 10, 0x2, "", "" },
                  { 10, 15, 0x1, "enter A B, hit A B", "hit A B" },
                  { 15, 20, 0x5, "hit A B", "hit A B" },
                  { 20, 30, 0x2, "exit A B filtered", "" } };
    for (int i = 0; i < COUNT_OF(spans); i++) {
        set_groups(world, b, spans[i].groups, 0);
        for (int step = spans[i].from; step < spans[i].until; step++)
            assert_step_logs(world, &log, step == spans[i].from ? spans[i].first : spans[i].later);
    }
}

WORLD_TEST(respawning_gives_no_phantom_enter) {
    for (int is_moved_first = 0; is_moved_first < 2; is_moved_first++) {
        event_log log = { 0 };
        kn_entity player = make_block(world, "player", 200, NULL);
        make_block(world, "spikes", 200, NULL);
        make_block(world, "coin", 100, NULL);
        log_crossings(world, player, &log);
        assert_step_logs(world, &log, "enter player spikes");
        assert_ok(kn_entity_set_enabled(world, player, false));
        for (int step = 0; step < 30; step++)
            assert_step_logs(world, &log, step ? "" : "exit player spikes disabled");

        if (is_moved_first) move_to(world, player, 0);
        assert_ok(kn_entity_set_enabled(world, player, true));
        if (!is_moved_first) move_to(world, player, 0);
        assert_step_logs(world, &log, "");

        // It is back in play, and not merely silent.
        move_to(world, player, 100);
        assert_step_logs(world, &log, "enter player coin");
        assert_ok(kn_world_reset(world));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_side_that_is_destroyed_or_disabled_gives_one_exit),
        WORLD_TEST_ENTRY(an_exit_comes_once_and_says_who_left),
        cmocka_unit_test(destroying_the_world_calls_no_handler),
        WORLD_TEST_ENTRY(unloading_a_subtree_gives_exits_to_the_survivors),
        WORLD_TEST_ENTRY(a_handler_may_reparent_destroy_and_create),
        WORLD_TEST_ENTRY(reparenting_and_resizing_do_not_repeat_the_enter),
        WORLD_TEST_ENTRY(the_old_zone_is_left_before_the_new_is_entered),
        WORLD_TEST_ENTRY(an_overlap_is_known_in_the_step_of_the_move),
        WORLD_TEST_ENTRY(a_filter_change_is_seen_though_nothing_moves),
        WORLD_TEST_ENTRY(respawning_gives_no_phantom_enter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
