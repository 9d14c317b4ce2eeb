// Reading collisions with no listener: the arrays of pairs, their iterators, and a collider's partners.
#include "event_log.h"

enum {
    BULLET = 1,
    ENEMY = 2
};

static const kn_collider_def bullet_def = { .groups = BULLET }, enemy_def = { .groups = ENEMY };

// A handler that notes all three arrays, by id: "exit 0-1, enter 0-2, hit 0-2".
static void log_arrays(kn_world *world, const kn_event *event, void *context) {
    (void)event;
    for (kn_event_type type = KN_EVENT_EXIT; type <= KN_EVENT_HIT; type++) {
        kn_pair_array pairs = kn_world_pairs(world, type);
        for (int32_t i = 0; i < pairs.count; i++) {
            log_note(context, "%s %d-%d", kn_event_name(world, type), (int)pairs.items[i].a_id,
                     (int)pairs.items[i].b_id);
        }
    }
}

static void check_arrays(kn_world *world, const char *wanted) {
    event_log log = { 0 };
    log_arrays(world, NULL, &log);
    assert_log(&log, wanted);
}

static void check_visits(kn_pair_iter iter, const char *wanted) {
    event_log log = { 0 };
    while (kn_pair_next(&iter)) {
        assert_same_entity(iter.pair.a, iter.a);
        assert_same_entity(iter.pair.b, iter.b);
        log_note(&log, "%d-%d", (int)iter.pair.a_id, (int)iter.pair.b_id);
    }
    assert_false(kn_pair_next(&iter));
    assert_log(&log, wanted);
}

// Ids 0 to 3, each overlapping its neighbours.
static void make_row(kn_world *world, kn_entity row[4]) {
    for (int i = 0; i < 4; i++)
        row[i] = make_block(world, NULL, 8 * (float)i, i % 2 ? &bullet_def : &enemy_def);
}

// Arrays

WORLD_TEST(the_arrays_hold_each_pair_of_the_latest_step_once) {
    kn_entity row[4];
    make_row(world, row);
    check_arrays(world, "");
    assert_ok(kn_world_step(world, STEP));
    check_arrays(world, "enter 0-1, enter 1-2, enter 2-3, hit 0-1, hit 1-2, hit 2-3");
    move_to(world, row[3], -8);
    assert_ok(kn_world_step(world, STEP));
    check_arrays(world, "exit 2-3, enter 0-3, hit 0-1, hit 0-3, hit 1-2");
    assert_ok(kn_world_step(world, STEP));
    check_arrays(world, "hit 0-1, hit 0-3, hit 1-2");
}

WORLD_TEST(only_collision_events_have_arrays) {
    kn_entity row[4];
    make_row(world, row);
    assert_ok(kn_world_step(world, STEP));
    const kn_event_type wrong[] = { 0, KN_EVENT_UPDATE, KN_EVENT_DESTROY, kn_event_register(world, "ping") };
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_refused(world, kn_world_pairs(world, wrong[i]).count, KN_ERROR_ARGUMENT);
    assert_int_equal(fixture->errors, COUNT_OF(wrong));
}

static void check_record(kn_world *world, kn_event_type type, const kn_pair *wanted) {
    kn_pair_array pairs = kn_world_pairs(world, type);
    assert_int_equal(pairs.count, 1);
    assert_memory_equal(pairs.items, wanted, offsetof(kn_pair, reason) + sizeof wanted->reason);
}

WORLD_TEST(a_record_tells_of_sides_that_are_gone) {
    kn_entity a = make_block(world, "a", 0, &enemy_def), b = make_block(world, "b", 5, &bullet_def);
    assert_ok(kn_entity_set_user(world, a, 7));
    assert_ok(kn_entity_set_user(world, b, 9));
    assert_ok(kn_world_step(world, STEP));
    kn_entity_destroy(world, a);
    kn_entity_destroy(world, b);
    make_block(world, "heir", 0, NULL);

    kn_pair wanted = { a, b, 0, 1, 7, 9, ENEMY, BULLET, KN_EXIT_NONE, { .fraction = 0 } };
    check_record(world, KN_EVENT_ENTER, &wanted);
    check_record(world, KN_EVENT_HIT, &wanted);
    assert_ok(kn_world_step(world, STEP));
    wanted.reason = KN_EXIT_DESTROYED;
    check_record(world, KN_EVENT_EXIT, &wanted);
}

// Hits are gathered late, so they could be lost with a pair that ends before anybody asks.
WORLD_TEST(the_hits_are_those_that_were_delivered) {
    kn_entity row[4];
    make_row(world, row);
    assert_ok(kn_world_step(world, STEP));
    kn_entity_on(world, row[1], KN_EVENT_HIT, destroy_self, NULL);
    assert_ok(kn_world_step(world, STEP));
    assert_ok(kn_collider_remove(world, row[3]));
    check_arrays(world, "hit 0-1, hit 2-3");
    assert_ok(kn_world_step(world, STEP));
    check_arrays(world, "exit 0-1, exit 1-2, exit 2-3");
}

WORLD_TEST(a_hit_keeps_its_groups_when_its_pair_ends) {
    kn_entity turncoat = make_block(world, "turncoat", 0, &bullet_def);
    kn_entity wall = make_block(world, "wall", 5, NULL);
    assert_ok(kn_world_step(world, STEP));
    assert_ok(kn_collider_set(world, turncoat, &enemy_def));
    assert_ok(kn_world_step(world, STEP));
    assert_ok(kn_entity_set_enabled(world, wall, false));
    assert_ok(kn_entity_set_enabled(world, wall, true));
    check_visits(kn_world_hits(world, ENEMY, KN_ANY_GROUP), "0-1");
    check_visits(kn_world_hits(world, BULLET, KN_ANY_GROUP), "");
}

WORLD_TEST(a_handler_finds_what_has_been_delivered_so_far) {
    const struct {
        kn_event_type type;
        const char *arrays;
    } cases[] = {
        { KN_EVENT_UPDATE, "enter 0-1, enter 1-2, enter 2-3, hit 0-1, hit 1-2, hit 2-3" },
        { KN_EVENT_EXIT, "exit 2-3" },
        { KN_EVENT_ENTER, "exit 2-3, enter 0-3" },
        { KN_EVENT_HIT, "exit 2-3, enter 0-3, hit 0-1, hit 0-3" },
        { KN_EVENT_LATE_UPDATE, "exit 2-3, enter 0-3, hit 0-1, hit 0-3, hit 1-2" },
    };
    kn_entity row[4];
    make_row(world, row);
    assert_ok(kn_world_step(world, STEP));
    event_log logs[COUNT_OF(cases)] = { 0 };
    for (int i = 0; i < COUNT_OF(cases); i++)
        kn_entity_on(world, row[3], cases[i].type, log_arrays, &logs[i]);
    move_to(world, row[3], -8);
    assert_ok(kn_world_step(world, STEP));
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_log(&logs[i], cases[i].arrays);
}

// Iterators

WORLD_TEST(an_iterator_turns_each_pair_the_way_that_was_asked_for) {
    kn_entity row[4];
    make_row(world, row);
    make_block(world, "in no group", 32, NULL);
    assert_ok(kn_entity_set_user(world, row[1], 25));
    assert_ok(kn_world_step(world, STEP));
    check_visits(kn_world_enters(world, BULLET, ENEMY), "1-0, 1-2, 3-2");
    check_visits(kn_world_hits(world, ENEMY, BULLET), "0-1, 2-1, 2-3");
    check_visits(kn_world_hits(world, BULLET | ENEMY, BULLET | ENEMY), "0-1, 1-2, 2-3");
    check_visits(kn_world_hits(world, KN_ANY_GROUP, BULLET), "0-1, 2-1, 2-3, 4-3");
    check_visits(kn_world_hits(world, BULLET, BULLET), "");
    check_visits(kn_world_hits(world, 0, KN_ANY_GROUP), "");
    check_visits(kn_world_exits(world, KN_ANY_GROUP, KN_ANY_GROUP), "");

    kn_pair_iter turned = kn_world_enters(world, BULLET, ENEMY);
    assert_true(kn_pair_next(&turned));
    kn_pair wanted = { row[1], row[0], 1, 0, 25, 0, BULLET, ENEMY, KN_EXIT_NONE, { .fraction = 0 } };
    assert_memory_equal(&turned.pair, &wanted, offsetof(kn_pair, reason) + sizeof wanted.reason);
}

WORLD_TEST(enters_and_hits_skip_the_dead_but_exits_do_not) {
    kn_entity row[4];
    make_row(world, row);
    assert_ok(kn_world_step(world, STEP));
    event_log log = { 0 };
    for (kn_pair_iter it = kn_world_enters(world, BULLET, ENEMY); kn_pair_next(&it);) {
        log_note(&log, "%d-%d", (int)it.pair.a_id, (int)it.pair.b_id);
        if (it.a.bits == row[1].bits) kn_entity_destroy(world, it.a);
    }
    assert_log(&log, "1-0, 3-2");
    check_visits(kn_world_hits(world, BULLET, ENEMY), "3-2");

    // An exit keeps the groups of its enter.
    assert_ok(kn_collider_set(world, row[3], &(kn_collider_def){ .ignores = ENEMY }));
    assert_ok(kn_world_step(world, STEP));
    check_visits(kn_world_exits(world, BULLET, ENEMY), "1-0, 1-2, 3-2");
}

// Partners

WORLD_TEST(partners_are_counted_in_full_and_listed_from_the_lowest_id) {
    kn_entity zone = make_rect(world, 0, 0, 1000, 10), balls[20], partners[COUNT_OF(balls) + 1];
    for (int i = 0; i < COUNT_OF(balls); i++)
        balls[i] = make_circle(world, 0, 100, 1);
    // They come in one at a time, in a shuffled order.
    for (int i = 0; i < COUNT_OF(balls); i++) {
        move_to(world, balls[i * 7 % COUNT_OF(balls)], 10 * (float)i);
        assert_int_equal(kn_collider_partners(world, zone, NULL, 0), i);
        assert_ok(kn_world_step(world, STEP));
    }
    for (int capacity = 0; capacity <= COUNT_OF(balls); capacity++) {
        partners[capacity] = zone;
        assert_int_equal(kn_collider_partners(world, zone, partners, capacity), COUNT_OF(balls));
        for (int i = 0; i < capacity; i++)
            assert_same_entity(partners[i], balls[i]);
        assert_same_entity(partners[capacity], zone);
    }
    assert_int_equal(kn_collider_partners(world, zone, partners, -1), COUNT_OF(balls));
    assert_int_equal(kn_collider_partners(world, balls[5], partners, COUNT_OF(partners)), 1);
    assert_same_entity(partners[0], zone);
}

static void log_partner_count(kn_world *world, const kn_event *event, void *context) {
    log_note(context, "%d", kn_collider_partners(world, event->self, NULL, 0));
}

WORLD_TEST(a_partner_counts_from_its_enter_until_its_pair_ends) {
    event_log log = { 0 };
    kn_entity row[4];
    make_row(world, row);
    kn_entity_on(world, row[1], KN_EVENT_ENTER, log_partner_count, &log);
    assert_step_logs(world, &log, "1, 2");

    kn_entity_destroy(world, row[0]);
    assert_int_equal(kn_collider_partners(world, row[0], NULL, 0), 0);
    assert_int_equal(kn_collider_partners(world, row[1], NULL, 0), 1);
    assert_ok(kn_entity_set_enabled(world, row[2], false));
    assert_int_equal(kn_collider_partners(world, row[1], NULL, 0), 0);
    assert_int_equal(kn_collider_partners(world, kn_entity_create(world, NULL), NULL, 0), 0);
    assert_int_equal(fixture->errors, 0);
}

WORLD_TEST(a_pooled_bullet_that_the_loop_disables_hurts_one_enemy) {
    kn_entity bullet = make_circle(world, 0, 0, 2);
    make_circle(world, -3, 0, 2);
    make_circle(world, 3, 0, 2);
    assert_ok(kn_world_step(world, STEP));
    int hurt = 0;
    for (kn_pair_iter it = kn_world_enters(world, KN_ANY_GROUP, KN_ANY_GROUP); kn_pair_next(&it); hurt++) {
        kn_entity_set_enabled(world, bullet, false);
    }
    assert_int_equal(hurt, 1);
    assert_int_equal(kn_world_pairs(world, KN_EVENT_ENTER).count, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_pooled_bullet_that_the_loop_disables_hurts_one_enemy),
        WORLD_TEST_ENTRY(the_arrays_hold_each_pair_of_the_latest_step_once),
        WORLD_TEST_ENTRY(only_collision_events_have_arrays),
        WORLD_TEST_ENTRY(a_record_tells_of_sides_that_are_gone),
        WORLD_TEST_ENTRY(the_hits_are_those_that_were_delivered),
        WORLD_TEST_ENTRY(a_hit_keeps_its_groups_when_its_pair_ends),
        WORLD_TEST_ENTRY(a_handler_finds_what_has_been_delivered_so_far),
        WORLD_TEST_ENTRY(an_iterator_turns_each_pair_the_way_that_was_asked_for),
        WORLD_TEST_ENTRY(enters_and_hits_skip_the_dead_but_exits_do_not),
        WORLD_TEST_ENTRY(partners_are_counted_in_full_and_listed_from_the_lowest_id),
        WORLD_TEST_ENTRY(a_partner_counts_from_its_enter_until_its_pair_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
