// Entities' handles, ids, names and user values.
#include "event_log.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// Handles

WORLD_TEST(a_definition_reads_back) {
    kn_entity parent = kn_entity_create(world, NULL);
    kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .name = "moth",
                                                                 .parent = parent,
                                                                 .user = UINT64_MAX,
                                                                 .position = { 1, 2, 3 },
                                                                 .size = { 4, 5, 6 },
                                                                 .anchor = { 0.25f, 0.5f, 1 },
                                                                 .disabled = true,
                                                                 .hidden = true,
                                                                 .collision_layer = true });
    assert_string_equal(kn_entity_name(world, entity), "moth");
    assert_same_entity(kn_entity_parent(world, entity), parent);
    assert_int_equal(kn_entity_user(world, entity), UINT64_MAX);
    assert_near3(kn_entity_position3(world, entity), 1, 2, 3, 0);
    assert_near3(kn_entity_size3(world, entity), 4, 5, 6, 0);
    assert_near3(kn_entity_anchor3(world, entity), 0.25f, 0.5f, 1, 0);
    assert_false(kn_entity_is_enabled(world, entity));
    assert_true(kn_entity_is_hidden(world, entity));
    assert_true(kn_entity_is_collision_layer(world, entity));

    assert_ok(kn_entity_set_user(world, entity, 7));
    assert_int_equal(kn_entity_user(world, entity), 7);
    assert_int_equal(kn_entity_user(world, parent), 0);
}

WORLD_TEST(a_wrong_definition_makes_nothing_and_takes_no_id) {
    const kn_entity_def wrong[] = { { .position = { NAN } },     { .position = { 0, 0, INFINITY } },
                                    { .size = { -1 } },          { .size = { 0, INFINITY } },
                                    { .anchor = { 0, 0, NAN } }, { .name = "\xFF" } };
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_refused(world, kn_entity_create(world, &wrong[i]).bits, KN_ERROR_ARGUMENT);
    assert_int_equal(fixture->errors, COUNT_OF(wrong));
    assert_int_equal(kn_world_entity_count(world), 0);
    assert_int_equal(kn_entity_id(world, kn_entity_create(world, NULL)), 0);
}

static void check_getters_are_neutral(kn_world *world, kn_entity stale) {
    assert_false(kn_entity_is_alive(world, stale));
    assert_int_equal(kn_entity_id(world, stale), -1);
    assert_string_equal(kn_entity_name(world, stale), "");
    assert_int_equal(kn_entity_user(world, stale), 0);
    assert_false(kn_entity_parent(world, stale).bits);
    assert_false(kn_entity_next_sibling(world, stale).bits || kn_entity_previous_sibling(world, stale).bits);
    assert_false(kn_entity_is_enabled(world, stale) || kn_entity_is_active(world, stale));
    assert_false(kn_entity_is_hidden(world, stale) || kn_entity_is_collision_layer(world, stale));
    if (!stale.bits) return; // Its children are the roots.
    assert_false(kn_entity_first_child(world, stale).bits || kn_entity_last_child(world, stale).bits);
    assert_int_equal(kn_entity_child_count(world, stale), 0);
    assert_false(kn_entity_walk(world, stale, stale).bits);
    assert_false(kn_entity_find_child(world, stale, "child").bits);
    assert_false(kn_entity_find_path(world, stale, "child").bits);
}

static void check_stale(test_world *fixture, kn_entity stale) {
    kn_world *world = fixture->world;
    int32_t count = kn_world_entity_count(world);
    fixture->errors = 0;
    check_getters_are_neutral(world, stale);
    kn_entity_destroy(world, stale);
    assert_int_equal(kn_world_entity_count(world), count);
    assert_int_equal(fixture->errors, 0);

    assert_status(kn_entity_set_name(world, stale, "ghost"), KN_ERROR_STALE);
    assert_status(kn_entity_set_user(world, stale, 1), KN_ERROR_STALE);
    assert_status(kn_entity_set_parent(world, stale, kn_entity_null), KN_ERROR_STALE);
    assert_status(kn_entity_place_before(world, stale, kn_entity_null), KN_ERROR_STALE);
    assert_status(kn_entity_set_enabled(world, stale, false), KN_ERROR_STALE);
    assert_status(kn_entity_set_hidden(world, stale, false), KN_ERROR_STALE);
    assert_status(kn_entity_set_collision_layer(world, stale, false), KN_ERROR_STALE);
    assert_int_equal(fixture->errors, 7);
}

// Nothing about it is neutral, so a stale handle that reached it would show.
static kn_entity make_conspicuous(kn_world *world) {
    kn_entity_def def = { .name = "loud", .user = 9, .hidden = true, .collision_layer = true };
    kn_entity entity = kn_entity_create(world, &def);
    make_named(world, "child", entity);
    return entity;
}

WORLD_TEST(null_and_made_up_handles_are_stale) {
    make_conspicuous(world);
    check_stale(fixture, kn_entity_null);
    check_stale(fixture, (kn_entity){ UINT64_MAX });
    check_stale(fixture, (kn_entity){ (uint64_t)1 << 40 });
}

WORLD_TEST(a_handle_stays_stale_when_its_place_is_taken) {
    kn_entity old = make_conspicuous(world);
    kn_entity_destroy(world, old);
    check_stale(fixture, old);
    for (int i = 0; i < 1000; i++) {
        kn_entity heir = make_conspicuous(world);
        check_stale(fixture, old);
        kn_entity_destroy(world, heir);
    }
}

WORLD_TEST(a_handle_stays_stale_after_a_reset) {
    kn_entity old = make_conspicuous(world);
    assert_same_entity(kn_world_find_id(world, 0), old);
    assert_ok(kn_world_reset(world));
    check_stale(fixture, old);
    assert_false(kn_world_find_id(world, 0).bits);

    kn_entity heir = make_conspicuous(world);
    assert_int_equal(kn_entity_id(world, heir), 0);
    assert_same_entity(kn_world_find_id(world, 0), heir);
    check_stale(fixture, old);
}

WORLD_TEST(a_new_entity_inherits_nothing_from_the_one_it_replaces) {
    kn_entity old = make_conspicuous(world);
    assert_ok(kn_entity_set_enabled(world, old, false));
    assert_ok(kn_collider_add(world, old, NULL));
    assert_ok(kn_entity_set_velocity3(world, old, (kn_vec3){ 1, 2, 3 }));
    assert_ok(kn_entity_set_scale3(world, old, (kn_vec3){ 2, 3, 4 }));
    assert_ok(kn_entity_set_pivot2(world, old, KN_PIVOT_MAIN, (kn_vec2){ 5, 6 }));
    kn_entity_destroy(world, old);

    kn_entity heir = kn_entity_create(world, NULL);
    assert_string_equal(kn_entity_name(world, heir), "Entity_2");
    assert_int_equal(kn_entity_user(world, heir), 0);
    assert_int_equal(kn_entity_child_count(world, heir), 0);
    assert_true(kn_entity_is_active(world, heir));
    assert_false(kn_entity_is_hidden(world, heir) || kn_entity_is_collision_layer(world, heir));
    assert_false(kn_collider_exists(world, heir));
    assert_near3(kn_entity_velocity3(world, heir), 0, 0, 0, 0);
    assert_near3(kn_entity_scale3(world, heir), 1, 1, 1, 0);
    assert_near2(kn_entity_pivot2(world, heir, KN_PIVOT_MAIN), 0, 0, 0);
}

// Ids

WORLD_TEST(ids_count_from_zero_and_are_not_reused) {
    kn_entity first = kn_entity_create(world, NULL), second = kn_entity_create(world, NULL);
    assert_int_equal(kn_entity_id(world, first), 0);
    assert_int_equal(kn_entity_id(world, second), 1);
    kn_entity_destroy(world, second);
    kn_entity third = kn_entity_create(world, NULL);
    assert_int_equal(kn_entity_id(world, third), 2);

    assert_same_entity(kn_world_find_id(world, 0), first);
    assert_same_entity(kn_world_find_id(world, 2), third);
    const int64_t unknown[] = { 1, 3, -1, INT64_MIN, INT64_MAX, (int64_t)1 << 40 };
    for (int i = 0; i < COUNT_OF(unknown); i++)
        assert_false(kn_world_find_id(world, unknown[i]).bits);
    assert_int_equal(fixture->errors, 0);
}

enum {
    CHURN_IDS = 4000,
    CHURN_NAMES = 300
};

static const char *churn_name(uint32_t number, char buffer[32]) {
    snprintf(buffer, 32, "name %u", number);
    return buffer;
}

static void check_look_ups(kn_world *world, const kn_entity *by_id, const uint32_t *names, int count) {
    kn_entity oldest[CHURN_NAMES] = { { 0 } };
    for (int id = count - 1; id >= 0; id--) {
        assert_same_entity(kn_world_find_id(world, id), by_id[id]);
        if (by_id[id].bits) oldest[names[id]] = by_id[id];
    }
    char name[32];
    for (uint32_t number = 0; number < CHURN_NAMES; number++)
        assert_same_entity(kn_world_find_name(world, churn_name(number, name)), oldest[number]);
}

// The first look-up comes late, when slots and ids are already in different orders.
WORLD_TEST(look_ups_follow_creation_renaming_and_destruction) {
    test_random random = { 1 };
    kn_entity by_id[CHURN_IDS];
    uint32_t names[CHURN_IDS];
    char name[32];
    for (int id = 0; id < CHURN_IDS; id++) {
        names[id] = random_below(&random, CHURN_NAMES);
        by_id[id] = make_named(world, churn_name(names[id], name), kn_entity_null);
        for (int change = 0; change < 4; change++) {
            uint32_t victim = random_below(&random, (uint32_t)id + 1);
            if (random_chance(&random, 75)) {
                kn_entity_destroy(world, by_id[victim]);
                by_id[victim] = kn_entity_null;
            } else if (by_id[victim].bits) {
                names[victim] = random_below(&random, CHURN_NAMES);
                assert_ok(kn_entity_set_name(world, by_id[victim], churn_name(names[victim], name)));
            }
        }
        if (id % 500 == 499) check_look_ups(world, by_id, names, id + 1);
    }
}

// Names

WORLD_TEST(the_default_name_holds_the_id) {
    kn_entity first = make_named(world, "", kn_entity_null), second = make_named(world, "moth", first);
    assert_same_entity(kn_world_find_name(world, "Entity_0"), first);
    assert_false(kn_world_find_name(world, "Entity_1").bits);
    assert_string_equal(kn_entity_name(world, first), "Entity_0");

    const char *const no_names[] = { NULL, "" };
    for (int i = 0; i < COUNT_OF(no_names); i++) {
        assert_ok(kn_entity_set_name(world, second, "moth"));
        assert_ok(kn_entity_set_name(world, second, no_names[i]));
        assert_same_entity(kn_entity_find_path(world, kn_entity_null, "Entity_0/Entity_1"), second);
        assert_string_equal(kn_entity_name(world, second), "Entity_1");
    }

    const char *const unknown[] = { NULL,       "",          "moth",      "Entity_",
                                    "entity_0", "Entity_00", "Entity_0 ", "Entity_99999999999999999999999" };
    for (int i = 0; i < COUNT_OF(unknown); i++)
        assert_false(kn_world_find_name(world, unknown[i]).bits);
}

WORLD_TEST(a_name_is_copied_and_stays_where_it_is) {
    char given[] = "要 pivot 🪭";
    kn_entity entity = make_named(world, given, kn_entity_null);
    memset(given, 'x', sizeof given - 1);
    const char *name = kn_entity_name(world, entity);
    for (int i = 0; i < 1000; i++)
        make_named(world, "crowd", kn_entity_null);
    assert_string_equal(name, "要 pivot 🪭");

    assert_ok(kn_entity_set_name(world, entity, name + strlen("要 ")));
    assert_string_equal(kn_entity_name(world, entity), "pivot 🪭");
}

WORLD_TEST(a_name_must_be_utf8) {
    kn_entity entity = kn_entity_create(world, NULL);
    const char *const edges[] = { "\x7F",         "\xC2\x80",     "\xE0\xA0\x80",     "\xED\x9F\xBF",
                                  "\xEE\x80\x80", "\xEF\xBF\xBF", "\xF0\x90\x80\x80", "\xF4\x8F\xBF\xBF" };
    for (int i = 0; i < COUNT_OF(edges); i++)
        assert_ok(kn_entity_set_name(world, entity, edges[i]));

    const char *const wrong[] = {
        "caf\xE9",              // Latin-1
        "\x80",                 // a continuation with no start
        "\xE8\xA6",             // cut short
        "\xC0\xAF",             // overlong
        "\xE0\x9F\xBF",         // overlong
        "\xF0\x8F\xBF\xBF",     // overlong
        "\xED\xA0\x80",         // a surrogate
        "\xF4\x90\x80\x80",     // beyond Unicode
        "\xF8\x88\x80\x80\x80", // five bytes
    };
    assert_ok(kn_entity_set_name(world, entity, "kept"));
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_status(kn_entity_set_name(world, entity, wrong[i]), KN_ERROR_ARGUMENT);
    assert_string_equal(kn_entity_name(world, entity), "kept");
}

WORLD_TEST(a_name_may_have_any_length_up_to_the_limit) {
    kn_entity entity = kn_entity_create(world, NULL);
    char name[KN_MAX_NAME_LENGTH + 2] = { 0 };
    for (int length = 1; length <= KN_MAX_NAME_LENGTH; length++) {
        name[length - 1] = (char)('a' + length % 26);
        assert_ok(kn_entity_set_name(world, entity, name));
        assert_string_equal(kn_entity_name(world, entity), name);
    }
    assert_same_entity(kn_world_find_name(world, name), entity);

    name[KN_MAX_NAME_LENGTH] = 'z';
    assert_status(kn_entity_set_name(world, entity, name), KN_ERROR_LIMIT);
    assert_refused(world, kn_entity_create(world, &(kn_entity_def){ .name = name }).bits, KN_ERROR_LIMIT);
    assert_int_equal(strlen(kn_entity_name(world, entity)), KN_MAX_NAME_LENGTH);
}

WORLD_TEST(the_lowest_id_wins_among_given_and_default_names) {
    kn_entity before = make_named(world, "Entity_1", kn_entity_null), unnamed = kn_entity_create(world, NULL);
    kn_entity after = make_named(world, "Entity_1", kn_entity_null);
    const kn_entity winners[] = { before, unnamed, after, kn_entity_null };
    for (int i = 0; i < COUNT_OF(winners); i++) {
        assert_same_entity(kn_world_find_name(world, "Entity_1"), winners[i]);
        kn_entity_destroy(world, winners[i]);
    }
}

WORLD_TEST(a_path_takes_the_first_child_of_each_name) {
    kn_entity level = make_named(world, "level", kn_entity_null);
    kn_entity unarmed = make_named(world, "player", level), armed = make_named(world, "player", level);
    kn_entity sword = make_named(world, "sword", armed);
    assert_same_entity(kn_entity_find_child(world, kn_entity_null, "level"), level);
    assert_same_entity(kn_entity_find_child(world, level, "player"), unarmed);
    assert_false(kn_entity_find_child(world, level, "sword").bits);
    assert_false(kn_entity_find_child(world, level, NULL).bits);
    assert_false(kn_entity_find_path(world, level, "player/sword").bits);

    assert_ok(kn_entity_place_before(world, armed, unarmed));
    assert_same_entity(kn_entity_find_path(world, level, "player/sword"), sword);
    assert_same_entity(kn_entity_find_path(world, kn_entity_null, "level/player/sword"), sword);
    assert_false(kn_entity_find_child(world, level, "player/sword").bits);

    // The last would start again from the roots, if a miss were taken for the null parent.
    const char *const nowhere[] = { NULL,  "",       "/level",        "level/",
                                    "lev", "levels", "level//player", "missing/level" };
    for (int i = 0; i < COUNT_OF(nowhere); i++)
        assert_false(kn_entity_find_path(world, kn_entity_null, nowhere[i]).bits);
    assert_int_equal(fixture->errors, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_definition_reads_back),
        WORLD_TEST_ENTRY(a_wrong_definition_makes_nothing_and_takes_no_id),
        WORLD_TEST_ENTRY(null_and_made_up_handles_are_stale),
        WORLD_TEST_ENTRY(a_handle_stays_stale_when_its_place_is_taken),
        WORLD_TEST_ENTRY(a_handle_stays_stale_after_a_reset),
        WORLD_TEST_ENTRY(a_new_entity_inherits_nothing_from_the_one_it_replaces),
        WORLD_TEST_ENTRY(ids_count_from_zero_and_are_not_reused),
        WORLD_TEST_ENTRY(look_ups_follow_creation_renaming_and_destruction),
        WORLD_TEST_ENTRY(the_default_name_holds_the_id),
        WORLD_TEST_ENTRY(a_name_is_copied_and_stays_where_it_is),
        WORLD_TEST_ENTRY(a_name_must_be_utf8),
        WORLD_TEST_ENTRY(a_name_may_have_any_length_up_to_the_limit),
        WORLD_TEST_ENTRY(the_lowest_id_wins_among_given_and_default_names),
        WORLD_TEST_ENTRY(a_path_takes_the_first_child_of_each_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
