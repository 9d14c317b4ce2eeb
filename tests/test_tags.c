// Tags.
#include "event_log.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(tags_are_a_sorted_set),
        WORLD_TEST_ENTRY(a_visit_skips_the_disabled_and_may_destroy),
        WORLD_TEST_ENTRY(bad_tags_and_too_many_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
