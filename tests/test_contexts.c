// Entities' context pointers.
#include "saving.h"

static int first, second;

WORLD_TEST(a_context_is_kept_by_clones_and_snapshots) {
    kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .context = &first });
    kn_entity copy = kn_entity_clone(world, entity, kn_entity_null);
    kn_snapshot before = kn_snapshot_take(world);
    assert_ok(kn_entity_set_context(world, entity, &second));
    assert_ptr_equal(kn_entity_context(world, entity), &second);
    assert_ptr_equal(kn_entity_context(world, copy), &first);
    assert_ok(kn_entity_set_context(world, copy, NULL));
    assert_null(kn_entity_context(world, copy));
    kn_snapshot_restore(world, before);
    assert_ptr_equal(kn_entity_context(world, entity), &first);
    assert_ptr_equal(kn_entity_context(world, copy), &first);
    kn_entity_destroy(world, entity);
    assert_null(kn_entity_context(world, kn_entity_create(world, NULL)));
}

WORLD_TEST(a_context_leaves_no_trace_in_a_file) {
    for (syntax through = AS_JSON; through <= AS_KNB; through++) {
        kn_world_reset(world);
        kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .user = 7 });
        kn_saved_scene without = save_as(world, through, NULL);
        kn_entity_set_context(world, entity, &first);
        assert_saves_as(world, through, without);
        kn_saved_scene_release(&without);
        carry_over(world, world, through);
        assert_null(kn_entity_context(world, kn_world_find_id(world, 0)));
        assert_int_equal(kn_entity_user(world, kn_world_find_id(world, 0)), 7);
    }
}

static void count_in_context(kn_world *world, const kn_event *event, void *context) {
    (void)context;
    ++*(int *)kn_entity_context(world, event->self);
}

WORLD_TEST(a_destroy_handler_still_finds_the_context) {
    int deaths = 0;
    kn_world_on(world, KN_EVENT_DESTROY, count_in_context, NULL);
    kn_entity_destroy(world, kn_entity_create(world, &(kn_entity_def){ .context = &deaths }));
    assert_int_equal(deaths, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_context_is_kept_by_clones_and_snapshots),
        WORLD_TEST_ENTRY(a_context_leaves_no_trace_in_a_file),
        WORLD_TEST_ENTRY(a_destroy_handler_still_finds_the_context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
