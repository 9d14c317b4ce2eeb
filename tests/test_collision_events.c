// Enters, hits and exits as listeners hear them: their order, their content, and changes in their handlers.
#include "event_log.h"

enum {
    BULLET = 1,
    ENEMY = 2,
    WALL = 4
};

static void log_collisions(kn_world *world, event_log *log) {
    log_crossings(world, kn_entity_null, log);
    kn_world_on(world, KN_EVENT_HIT, log_event, log);
}

// Order

WORLD_TEST(each_side_hears_each_event_once_and_the_lower_id_first) {
    event_log log = { 0 };
    kn_entity a = make_block(world, "a", 0, NULL), b = make_block(world, "b", 5, NULL);
    for (kn_event_type type = KN_EVENT_EXIT; type <= KN_EVENT_HIT; type++) {
        kn_entity_on(world, b, type, log_event, &log);
        kn_entity_on(world, a, type, log_event, &log);
    }
    assert_step_logs(world, &log, "enter a b, enter b a, hit a b, hit b a");
    // Long enough for the two to come to rest.
    for (int i = 0; i < 20; i++)
        assert_step_logs(world, &log, "hit a b, hit b a");
    move_to(world, b, 50);
    assert_step_logs(world, &log, "exit a b parted, exit b a parted");
    assert_step_logs(world, &log, "");
}

WORLD_TEST(exits_come_before_enters_and_enters_before_hits) {
    event_log log = { 0 };
    kn_entity a = make_block(world, "a", 0, NULL);
    make_block(world, "b", 100, NULL);
    make_block(world, "c", 200, NULL);
    kn_entity d = make_block(world, "d", 200, NULL), e = make_block(world, "e", 0, NULL);
    assert_ok(kn_world_step(world, STEP));

    log_collisions(world, &log);
    assert_ok(kn_entity_set_hidden(world, a, true));
    assert_ok(kn_entity_set_hidden(world, e, true));
    move_to(world, d, 100);
    assert_step_logs(
        world, &log,
        "exit c d parted, exit d c parted, enter b d, enter d b, hit a e, hit e a, hit b d, hit d b");
}

typedef struct order_check {
    int64_t last; // Phase, lower id, higher id and side, as the digits of one number.
    int count;
} order_check;

static void check_order(kn_world *world, const kn_event *event, void *context) {
    order_check *check = context;
    int64_t self = kn_entity_id(world, event->self), other = event->other_id;
    int64_t pair = self < other ? self * 1000 + other : other * 1000 + self;
    int64_t place = ((int64_t)event->type * 1000000 + pair) * 2 + (self > other);
    assert_true(place > check->last);
    check->last = place;
    check->count++;
}

WORLD_TEST(order_follows_ids_and_not_where_entities_are_kept) {
    test_random random = { 4 };
    kn_entity crowd[60] = { { 0 } };
    order_check check = { 0 };
    for (kn_event_type type = KN_EVENT_EXIT; type <= KN_EVENT_HIT; type++)
        kn_world_on(world, type, check_order, &check);
    for (int step = 0; step < 20; step++) {
        for (int i = 0; i < 30; i++) {
            kn_entity *replaced = &crowd[random_below(&random, COUNT_OF(crowd))];
            kn_entity_destroy(world, *replaced);
            *replaced = make_circle(world, random_between(&random, 0, 100), 0, 5);
        }
        check.last = 0;
        assert_ok(kn_world_step(world, STEP));
    }
    assert_true(check.count > 10000);
}

// Content

static void log_content(kn_world *world, const kn_event *event, void *context) {
    assert_null(event->payload);
    log_note(context, "%s id %d user %d reason %d dt %g", kn_event_name(world, event->type),
             (int)event->other_id, (int)event->other_user, (int)event->reason, event->dt);
}

WORLD_TEST(an_event_tells_of_the_other_side_even_when_it_is_gone) {
    event_log log = { 0 };
    kn_entity zone = make_block(world, "zone", 0, NULL), ball = make_block(world, "ball", 5, NULL);
    for (kn_event_type type = KN_EVENT_EXIT; type <= KN_EVENT_HIT; type++)
        kn_entity_on(world, zone, type, log_content, &log);
    assert_ok(kn_entity_set_user(world, ball, 7));
    assert_ok(kn_world_step(world, 0.5f));
    assert_log(&log, "enter id 1 user 7 reason 0 dt 0.5, hit id 1 user 7 reason 0 dt 0.5");

    assert_ok(kn_entity_set_user(world, ball, 8));
    kn_entity_destroy(world, ball);
    assert_ok(kn_world_step(world, 0.25f));
    assert_log(&log, "exit id 1 user 8 reason 2 dt 0.25");
}

typedef struct couple {
    kn_entity a, b;
    event_log log;
} couple;

// Leaves the two overlapping, with their enter delivered and the log empty.
static void bring_together(kn_world *world, couple *two) {
    assert_ok(kn_world_reset(world));
    *two = (couple){ .a = make_block(world, "a", 0, NULL) };
    two->b = make_block(world, "b", 5, NULL);
    log_crossings(world, kn_entity_null, &two->log);
    assert_step_logs(world, &two->log, "enter a b, enter b a");
}

WORLD_TEST(an_exit_gives_its_reason_to_the_survivors) {
    couple two;
    bring_together(world, &two);
    assert_ok(kn_entity_set_scale2(world, two.b, (kn_vec2){ 0, 1 }));
    assert_step_logs(world, &two.log, "exit a b parted, exit b a parted");

    bring_together(world, &two);
    assert_ok(kn_entity_set_enabled(world, two.b, false));
    assert_step_logs(world, &two.log, "exit a b disabled, exit b a disabled");

    bring_together(world, &two);
    assert_ok(kn_collider_remove(world, two.a));
    assert_step_logs(world, &two.log, "exit a b disabled, exit b a disabled");

    bring_together(world, &two);
    assert_ok(kn_collider_set(world, two.a, &(kn_collider_def){ .only = WALL }));
    assert_step_logs(world, &two.log, "exit a b filtered, exit b a filtered");

    bring_together(world, &two);
    kn_entity_destroy(world, two.a);
    assert_step_logs(world, &two.log, "exit b #0 destroyed");

    bring_together(world, &two);
    kn_entity_destroy(world, two.a);
    kn_entity_destroy(world, two.b);
    assert_step_logs(world, &two.log, "");
}

WORLD_TEST(leaving_play_between_two_steps_gives_exit_then_enter) {
    couple two;
    bring_together(world, &two);
    assert_ok(kn_entity_set_enabled(world, two.b, false));
    assert_ok(kn_entity_set_enabled(world, two.b, true));
    assert_step_logs(world, &two.log, "exit a b disabled, exit b a disabled, enter a b, enter b a");
    assert_ok(kn_collider_remove(world, two.b));
    assert_ok(kn_collider_add(world, two.b, NULL));
    assert_step_logs(world, &two.log, "exit a b disabled, exit b a disabled, enter a b, enter b a");

    // Only detection sees where things are, so a trip between two steps is no event.
    move_to(world, two.b, 50);
    move_to(world, two.b, 5);
    assert_step_logs(world, &two.log, "");
}

// Listening to groups

WORLD_TEST(a_group_listener_hears_the_members_side) {
    event_log log = { 0 }, all = { 0 };
    make_block(world, "plain", 0, NULL);
    make_block(world, "bullet", 8, &(kn_collider_def){ .groups = BULLET });
    make_block(world, "turret", 16, &(kn_collider_def){ .groups = ENEMY | WALL });
    kn_world_on_groups(world, BULLET, KN_EVENT_ENTER, log_event, &log);
    kn_world_on_groups(world, WALL | KN_GROUP(63), KN_EVENT_HIT, log_event, &log);
    assert_step_logs(world, &log, "enter bullet plain, enter bullet turret, hit turret bullet");

    kn_world_on_groups(world, KN_ANY_GROUP, KN_EVENT_HIT, log_event, &all);
    assert_step_logs(world, &all, "hit plain bullet, hit bullet plain, hit bullet turret, hit turret bullet");
}

WORLD_TEST(an_exit_goes_by_the_groups_at_the_enter) {
    event_log bullets = { 0 }, enemies = { 0 };
    kn_entity turncoat = make_block(world, "turncoat", 0, &(kn_collider_def){ .groups = BULLET });
    make_block(world, "wall", 5, NULL);
    for (kn_event_type type = KN_EVENT_EXIT; type <= KN_EVENT_HIT; type++) {
        kn_world_on_groups(world, BULLET, type, log_event, &bullets);
        kn_world_on_groups(world, ENEMY, type, log_event, &enemies);
    }
    assert_step_logs(world, &bullets, "enter turncoat wall, hit turncoat wall");
    assert_ok(kn_collider_set(world, turncoat, &(kn_collider_def){ .groups = ENEMY }));
    assert_step_logs(world, &enemies, "hit turncoat wall");
    move_to(world, turncoat, 50);
    assert_step_logs(world, &bullets, "exit turncoat wall parted");
    assert_log(&enemies, "");
}

WORLD_TEST(a_group_listener_needs_a_group_and_a_collision_event) {
    const kn_event_type wrong[] = { 0, KN_EVENT_UPDATE, KN_EVENT_DESTROY, kn_event_register(world, "ping") };
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_refused(world, kn_world_on_groups(world, WALL, wrong[i], log_event, NULL).bits,
                       KN_ERROR_ARGUMENT);
    assert_refused(world, kn_world_on_groups(world, 0, KN_EVENT_HIT, log_event, NULL).bits,
                   KN_ERROR_ARGUMENT);
    assert_refused(world, kn_world_on_groups(world, WALL, KN_EVENT_HIT, NULL, NULL).bits, KN_ERROR_ARGUMENT);
    assert_int_equal(fixture->errors, COUNT_OF(wrong) + 2);
}

// Changes inside handlers

static void take_damage(kn_world *world, const kn_event *event, void *context) {
    const int *damage = kn_component_get(world, event->other, *(kn_component *)context);
    if (damage) assert_ok(kn_entity_set_user(world, event->self, (uint64_t)*damage));
}

static void shoot_two_enemies(kn_world *world, kn_component damage, kn_event_type type,
                              bool is_bullet_older) {
    kn_entity bullet = is_bullet_older ? make_block(world, "bullet", 0, NULL) : kn_entity_null;
    kn_entity first = make_block(world, "first", -6, &(kn_collider_def){ .groups = ENEMY });
    kn_entity second = make_block(world, "second", 6, &(kn_collider_def){ .groups = ENEMY });
    if (!is_bullet_older) bullet = make_block(world, "bullet", 0, NULL);
    assert_non_null(kn_component_add(world, bullet, damage, &(int){ 25 }));
    kn_entity_on(world, bullet, type, destroy_self, NULL);
    kn_world_on_groups(world, ENEMY, type, take_damage, &damage);

    assert_ok(kn_world_step(world, STEP));
    assert_int_equal(kn_entity_user(world, first), 25);
    assert_int_equal(kn_entity_user(world, second), 0);
    assert_int_equal(kn_entity_id(world, bullet), -1);
    assert_ok(kn_world_reset(world));
}

WORLD_TEST(a_bullet_that_destroys_itself_hurts_one_enemy) {
    kn_component damage =
        kn_component_register(world, &(kn_component_def){ .name = "damage", .size = sizeof(int) });
    for (kn_event_type type = KN_EVENT_ENTER; type <= KN_EVENT_HIT; type++) {
        shoot_two_enemies(world, damage, type, true);
        shoot_two_enemies(world, damage, type, false);
    }
}

static void disable_self(kn_world *world, const kn_event *event, void *context) {
    (void)context;
    assert_ok(kn_entity_set_enabled(world, event->self, false));
}

static void remove_own_collider(kn_world *world, const kn_event *event, void *context) {
    (void)context;
    assert_ok(kn_collider_remove(world, event->self));
}

WORLD_TEST(an_enter_dropped_by_a_handler_has_no_hit_and_no_exit) {
    const struct {
        kn_handler *leave;
        const char *exits;
    } cases[] = { { destroy_self, "exit left #0 destroyed" },
                  { disable_self, "exit shot left disabled, exit left shot disabled" },
                  { remove_own_collider, "exit shot left disabled, exit left shot disabled" } };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        event_log log = { 0 };
        kn_entity_on(world, make_block(world, "shot", 0, NULL), KN_EVENT_ENTER, cases[i].leave, NULL);
        make_block(world, "left", -6, NULL);
        make_block(world, "right", 6, NULL);
        log_collisions(world, &log);
        assert_step_logs(world, &log, "enter shot left, enter left shot");
        assert_step_logs(world, &log, cases[i].exits);
        assert_step_logs(world, &log, "");
        assert_ok(kn_world_reset(world));
    }
}

WORLD_TEST(a_side_destroyed_by_its_partner_still_hears_the_event_under_way) {
    event_log log = { 0 };
    kn_entity player = make_block(world, "player", 0, NULL), coin = make_block(world, "coin", 5, NULL);
    kn_entity_on(world, player, KN_EVENT_ENTER, destroy_entity, &coin);
    log_collisions(world, &log);
    assert_step_logs(world, &log, "enter player coin, enter coin player");
    assert_step_logs(world, &log, "exit player #1 destroyed");
}

WORLD_TEST(an_update_that_destroys_gives_the_exit_in_the_same_step) {
    couple two;
    bring_together(world, &two);
    kn_entity_on(world, two.b, KN_EVENT_UPDATE, destroy_self, NULL);
    assert_step_logs(world, &two.log, "exit a b destroyed");
    assert_step_logs(world, &two.log, "");
}

WORLD_TEST(what_an_exit_handler_ends_has_its_exit_in_the_next_step) {
    couple two;
    bring_together(world, &two);
    make_block(world, "c", -8, NULL);
    assert_step_logs(world, &two.log, "enter a c, enter c a");
    kn_entity_on(world, two.a, KN_EVENT_EXIT, destroy_self, NULL);
    move_to(world, two.b, 50);
    assert_step_logs(world, &two.log, "exit a b parted, exit b a parted");
    assert_step_logs(world, &two.log, "exit c #0 destroyed");
}

static void flee_and_listen(kn_world *world, const kn_event *event, void *context) {
    move_to(world, event->self, 100);
    kn_entity_on(world, event->other, KN_EVENT_ENTER, log_event, context);
    kn_entity_on(world, event->other, KN_EVENT_HIT, log_event, context);
}

// The new enter listener misses the enter under way; the hit is a later event, on the poses of the detection.
WORLD_TEST(a_move_in_a_handler_counts_from_the_next_step) {
    event_log log = { 0 };
    kn_entity a = make_block(world, "a", 0, NULL), b = make_block(world, "b", 5, NULL);
    kn_entity_on(world, a, KN_EVENT_ENTER, flee_and_listen, &log);
    kn_entity_on(world, b, KN_EVENT_EXIT, log_event, &log);
    assert_step_logs(world, &log, "hit b a");
    assert_step_logs(world, &log, "exit b a parted");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(each_side_hears_each_event_once_and_the_lower_id_first),
        WORLD_TEST_ENTRY(exits_come_before_enters_and_enters_before_hits),
        WORLD_TEST_ENTRY(order_follows_ids_and_not_where_entities_are_kept),
        WORLD_TEST_ENTRY(an_event_tells_of_the_other_side_even_when_it_is_gone),
        WORLD_TEST_ENTRY(an_exit_gives_its_reason_to_the_survivors),
        WORLD_TEST_ENTRY(leaving_play_between_two_steps_gives_exit_then_enter),
        WORLD_TEST_ENTRY(a_group_listener_hears_the_members_side),
        WORLD_TEST_ENTRY(an_exit_goes_by_the_groups_at_the_enter),
        WORLD_TEST_ENTRY(a_group_listener_needs_a_group_and_a_collision_event),
        WORLD_TEST_ENTRY(a_bullet_that_destroys_itself_hurts_one_enemy),
        WORLD_TEST_ENTRY(an_enter_dropped_by_a_handler_has_no_hit_and_no_exit),
        WORLD_TEST_ENTRY(a_side_destroyed_by_its_partner_still_hears_the_event_under_way),
        WORLD_TEST_ENTRY(an_update_that_destroys_gives_the_exit_in_the_same_step),
        WORLD_TEST_ENTRY(what_an_exit_handler_ends_has_its_exit_in_the_next_step),
        WORLD_TEST_ENTRY(a_move_in_a_handler_counts_from_the_next_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
