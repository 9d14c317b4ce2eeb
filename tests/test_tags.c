// Tags.
#include "saving.h"

#include <stdio.h>

WORLD_TEST(tags_are_a_sorted_set) {
    kn_entity entity = kn_entity_create(world, NULL);
    for (const char *const *tag = (const char *[]){ "敵", "flying", "boss", "flying", NULL }; *tag; tag++)
        assert_ok(kn_entity_add_tag(world, entity, *tag));
    assert_ok(kn_entity_remove_tag(world, entity, "flying"));
    assert_ok(kn_entity_remove_tag(world, entity, "never seen"));
    kn_entity copy = kn_entity_clone(world, entity, kn_entity_null);
    assert_string_equal(kn_entity_tag(world, copy, 0), "boss");
    assert_string_equal(kn_entity_tag(world, copy, 1), "敵");
    assert_null(kn_entity_tag(world, copy, 2));
    assert_null(kn_entity_tag(world, copy, -1));
    assert_false(kn_entity_has_tag(world, copy, "flying"));
    kn_entity_destroy(world, copy);
    assert_false(kn_entity_has_tag(world, kn_entity_create(world, NULL), "boss"));
}

WORLD_TEST(a_visit_skips_the_disabled_and_may_destroy) {
    for (int i = 0; i < 10; i++)
        kn_entity_add_tag(world, kn_entity_create(world, &(kn_entity_def){ .disabled = i < 3 }), "coin");
    kn_snapshot before = kn_snapshot_take(world);
    assert_int_equal(kn_world_tagged_count(world, "coin"), 7);
    for (kn_component_iter it = kn_world_tagged(world, "coin"); kn_component_next(&it);) {
        kn_entity_add_tag(world, it.entity, "taken");
        kn_entity_destroy(world, it.entity);
    }
    assert_int_equal(kn_world_entity_count(world), 3);
    assert_int_equal(kn_world_tagged_count(world, "coin"), 0);
    kn_entity_add_tag(world, kn_entity_create(world, NULL), "taken");
    kn_snapshot_restore(world, before);
    assert_int_equal(kn_world_tagged_count(world, "coin"), 7);
    assert_int_equal(kn_world_tagged_count(world, "taken"), 0);

    kn_component_iter none = kn_world_tagged(world, "gem");
    assert_false(kn_component_next(&none));
    assert_int_equal(fixture->errors, 0);
}

WORLD_TEST(bad_tags_and_too_many_are_refused) {
    kn_entity entity = kn_entity_create(world, NULL);
    assert_status(kn_entity_add_tag(world, entity, NULL), KN_ERROR_ARGUMENT);
    assert_status(kn_entity_add_tag(world, entity, "\xff"), KN_ERROR_ARGUMENT);
    assert_status(kn_entity_add_tag(world, kn_entity_null, "a"), KN_ERROR_STALE);
    assert_false(kn_entity_has_tag(world, entity, NULL));
    for (int i = 0; i <= KN_MAX_TAGS; i++) {
        char tag[16];
        snprintf(tag, sizeof tag, "%d", i);
        assert_status(kn_entity_add_tag(world, entity, tag), i < KN_MAX_TAGS ? KN_OK : KN_ERROR_LIMIT);
    }
}

static const char *numbered(const char *prefix, int number) {
    static char tag[32];
    snprintf(tag, sizeof tag, "%s%d", prefix, number);
    return tag;
}

static void add_many(kn_world *world, kn_entity entity, const char *prefix, int count) {
    for (int i = 0; i < count; i++)
        assert_ok(kn_entity_add_tag(world, entity, numbered(prefix, i)));
}

// Enough short-lived tags to recycle every store that can be.
static void churn(kn_world *world, const char *prefix) {
    for (int i = 0; i < 2 * KN_MAX_TAGS; i++) {
        kn_entity entity = kn_entity_create(world, NULL);
        assert_ok(kn_entity_add_tag(world, entity, numbered(prefix, i)));
        kn_entity_destroy(world, entity);
    }
}

WORLD_TEST(tags_that_are_out_of_use_cost_neither_the_limit_nor_memory) {
    churn(world, "a");
    long bytes = fixture->live_bytes;
    churn(world, "b");
    assert_in_range(fixture->live_bytes, 0, bytes + 4096);

    kn_entity entity = kn_entity_create(world, NULL);
    add_many(world, entity, "c", KN_MAX_TAGS);
    assert_status(kn_entity_add_tag(world, entity, "extra"), KN_ERROR_LIMIT);
    assert_ok(kn_entity_remove_tag(world, entity, "c7"));
    assert_ok(kn_entity_add_tag(world, entity, "extra"));
    assert_status(kn_entity_add_tag(world, entity, "c7"), KN_ERROR_LIMIT);
    kn_world_reset(world);
    add_many(world, kn_entity_create(world, NULL), "d", KN_MAX_TAGS);
}

WORLD_TEST(a_name_that_was_handed_out_outlives_its_tag) {
    kn_entity entity = kn_entity_create(world, NULL);
    kn_entity_add_tag(world, entity, "a first");
    const char *name = kn_entity_tag(world, entity, 0);
    kn_entity_remove_tag(world, entity, name);
    churn(world, "b");
    assert_string_equal(name, "a first");
    kn_entity_add_tag(world, entity, name);
    assert_ptr_equal(kn_entity_tag(world, entity, 0), name);
}

WORLD_TEST(a_snapshot_keeps_its_tags_without_using_up_the_limit) {
    kn_entity entity = kn_entity_create(world, NULL);
    add_many(world, entity, "a", KN_MAX_TAGS);
    kn_snapshot before = kn_snapshot_take(world);
    kn_entity_destroy(world, entity);
    churn(world, "b");
    add_many(world, kn_entity_create(world, NULL), "c", KN_MAX_TAGS);
    kn_snapshot_restore(world, before);
    for (int i = 0; i < KN_MAX_TAGS; i++) {
        assert_true(kn_entity_has_tag(world, entity, numbered("a", i)));
        assert_false(kn_entity_has_tag(world, entity, numbered("c", i)));
    }
}

WORLD_TEST(an_iterator_follows_its_tag_when_the_store_is_recycled) {
    kn_entity entities[3];
    for (int i = 0; i < 3; i++)
        entities[i] = kn_entity_create(world, NULL);
    kn_entity_add_tag(world, entities[0], "a");
    kn_component_iter it = kn_world_tagged(world, "a");
    assert_true(kn_component_next(&it));
    kn_entity_remove_tag(world, entities[0], "a");
    add_many(world, entities[1], "b", KN_MAX_TAGS);
    kn_component_iter copy = it;
    assert_false(kn_component_next(&copy));

    kn_entity_remove_tag(world, entities[1], "b0");
    assert_ok(kn_entity_add_tag(world, entities[2], "a"));
    assert_true(kn_component_next(&it));
    assert_same_entity(it.entity, entities[2]);
}

WORLD_TEST(a_replacing_load_does_not_count_the_tags_that_it_replaces) {
    add_many(world, kn_entity_create(world, NULL), "a", KN_MAX_TAGS);
    kn_saved_scene saved = save_as(world, AS_KNB, NULL);
    kn_world_reset(world);
    add_many(world, kn_entity_create(world, NULL), "b", KN_MAX_TAGS);
    assert_status(kn_knb_instantiate(world, saved.bytes, saved.size, NULL, NULL), KN_ERROR_LIMIT);
    load_as(world, AS_KNB, saved);
    assert_int_equal(kn_world_tagged_count(world, "a1023"), 1);
    assert_int_equal(kn_world_tagged_count(world, "b1023"), 0);
    assert_status(kn_entity_add_tag(world, kn_world_find_id(world, 0), "b0"), KN_ERROR_LIMIT);
    kn_saved_scene_release(&saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(tags_are_a_sorted_set),
        WORLD_TEST_ENTRY(a_visit_skips_the_disabled_and_may_destroy),
        WORLD_TEST_ENTRY(bad_tags_and_too_many_are_refused),
        WORLD_TEST_ENTRY(tags_that_are_out_of_use_cost_neither_the_limit_nor_memory),
        WORLD_TEST_ENTRY(a_name_that_was_handed_out_outlives_its_tag),
        WORLD_TEST_ENTRY(a_snapshot_keeps_its_tags_without_using_up_the_limit),
        WORLD_TEST_ENTRY(an_iterator_follows_its_tag_when_the_store_is_recycled),
        WORLD_TEST_ENTRY(a_replacing_load_does_not_count_the_tags_that_it_replaces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
