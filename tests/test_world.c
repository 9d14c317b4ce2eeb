// Making, resetting and destroying a world, and hearing of its errors.
#include "event_log.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void log_error(kn_status status, const char *message, void *context) {
    log_note(context, "%s %.*s", kn_status_name(status), (int)strcspn(message, ":"), message);
}

TEST(the_version_and_the_statuses_have_names) {
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", KN_VERSION_MAJOR, KN_VERSION_MINOR, KN_VERSION_PATCH);
    assert_string_equal(kn_version(), version);

    event_log log = { 0 };
    for (int status = -1; status <= KN_ERROR_DEVICE + 1; status++)
        log_note(&log, "%s", kn_status_name((kn_status)status));
    assert_log(&log, "unknown, KN_OK, KN_ERROR_ARGUMENT, KN_ERROR_STALE, KN_ERROR_MEMORY, KN_ERROR_LIMIT, "
                     "KN_ERROR_BUSY, KN_ERROR_CYCLE, KN_ERROR_SINGULAR, KN_ERROR_MISSING, KN_ERROR_EXISTS, "
                     "KN_ERROR_FILE, KN_ERROR_FORMAT, KN_ERROR_DEVICE, unknown");
}

TEST(a_world_needs_no_definition) {
    kn_world *world = kn_world_create(NULL);
    assert_int_equal(kn_world_entity_count(world), 0);
    assert_ok(kn_world_last_status(world));
    assert_string_equal(kn_world_last_error(world), "");
    assert_int_not_equal(kn_world_simd(world), KN_SIMD_BEST);

    make_block(world, "a", 0, NULL);
    make_block(world, "b", 5, NULL);
    assert_ok(kn_world_step(world, STEP));
    assert_int_equal(kn_world_pairs(world, KN_EVENT_ENTER).count, 1);
    assert_status(kn_world_step(world, -1), KN_ERROR_ARGUMENT);
    assert_ok(kn_world_destroy(world));
}

TEST(a_world_uses_the_instruction_set_asked_for_or_is_refused) {
    assert_true(kn_simd_is_available(KN_SIMD_BEST) && kn_simd_is_available(KN_SIMD_SCALAR));
    assert_false(kn_simd_is_available((kn_simd)99));
    const kn_simd sets[] = { KN_SIMD_SCALAR, KN_SIMD_SSE2, KN_SIMD_AVX2,
                             KN_SIMD_NEON,   KN_SIMD_WASM, (kn_simd)99 };
    for (int i = 0; i < COUNT_OF(sets); i++) {
        event_log log = { 0 };
        bool is_available = kn_simd_is_available(sets[i]);
        kn_world *world =
            kn_world_create(&(kn_world_def){ .simd = sets[i], .on_error = log_error, .error_context = &log });
        assert_int_equal(kn_world_simd(world), is_available ? sets[i] : KN_SIMD_BEST);
        assert_log(&log, is_available ? "" : "KN_ERROR_ARGUMENT kn_world_create");
        assert_ok(kn_world_destroy(world));
    }
}

TEST(half_an_allocator_is_refused) {
    test_world fixture = { 0 };
    kn_world_def no_allocate = test_world_def(&fixture), no_release = no_allocate;
    no_allocate.allocator.allocate = NULL;
    no_release.allocator.release = NULL;
    assert_null(kn_world_create(&no_allocate));
    assert_null(kn_world_create(&no_release));
    assert_int_equal(fixture.errors, 2);
    assert_int_equal(fixture.allocations, 0);
}

WORLD_TEST(worlds_share_nothing) {
    long allocations = fixture->allocations;
    test_world second;
    kn_world *other = test_world_open(&second, KN_SIMD_BEST);
    make_named(other, "stranger", kn_entity_null);
    assert_status(kn_world_step(other, NAN), KN_ERROR_ARGUMENT);
    assert_true(second.live_bytes > 0);
    test_world_close(&second);

    assert_int_equal(fixture->allocations, allocations);
    assert_int_equal(fixture->errors, 0);
    assert_int_equal(kn_entity_id(world, kn_entity_create(world, NULL)), 0);
}

TEST(the_hook_hears_each_failure_and_which_call_it_was) {
    event_log log = { 0 };
    kn_world *world = kn_world_create(&(kn_world_def){ .on_error = log_error, .error_context = &log });
    kn_entity entity = kn_entity_create(world, NULL);
    kn_entity_set_user(world, kn_entity_null, 1);
    kn_entity_set_parent(world, entity, entity);
    assert_log(&log, "KN_ERROR_STALE kn_entity_set_user, KN_ERROR_CYCLE kn_entity_set_parent");

    // A success does not wipe the latest failure.
    assert_ok(kn_entity_set_user(world, entity, 1));
    assert_status(kn_world_last_status(world), KN_ERROR_CYCLE);
    assert_non_null(strstr(kn_world_last_error(world), "kn_entity_set_parent: "));

    assert_status(kn_world_report_error(world, KN_ERROR_FILE, "load_level: no such file"), KN_ERROR_FILE);
    assert_log(&log, "KN_ERROR_FILE load_level");
    assert_status(kn_world_last_status(world), KN_ERROR_FILE);
    assert_string_equal(kn_world_last_error(world), "load_level: no such file");
    assert_ok(kn_world_destroy(world));
}

WORLD_TEST(a_report_with_no_message_is_still_a_report) {
    assert_status(kn_world_report_error(world, KN_ERROR_FORMAT, NULL), KN_ERROR_FORMAT);
    assert_status(kn_world_last_status(world), KN_ERROR_FORMAT);
    assert_int_equal(fixture->errors, 1);
}

WORLD_TEST(a_long_message_is_cut_between_characters) {
    char message[4001] = { 0 };
    for (size_t i = 0; i < sizeof message - 1; i++)
        message[i] = "é"[i % 2];
    kn_world_report_error(world, KN_ERROR_FORMAT, message);
    size_t length = strlen(kn_world_last_error(world));
    assert_in_range(length, 500, sizeof message - 2);
    assert_int_equal(length % 2, 0);
    assert_memory_equal(kn_world_last_error(world), message, length);
}

WORLD_TEST(a_step_takes_any_time_from_zero_up) {
    int updates = 0;
    kn_world_on(world, KN_EVENT_UPDATE, count_event, &updates);
    const float wrong[] = { -1e-9f, NAN, INFINITY, -INFINITY };
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_status(kn_world_step(world, wrong[i]), KN_ERROR_ARGUMENT);
    assert_int_equal(updates, 0);
    assert_ok(kn_world_step(world, 0));
    assert_int_equal(updates, 1);
}

WORLD_TEST(a_reset_empties_the_world_in_silence) {
    event_log log = { 0 };
    kn_entity old = make_block(world, "old", 0, NULL);
    make_block(world, "partner", 5, NULL);
    assert_ok(kn_world_step(world, STEP));
    for (kn_event_type type = KN_EVENT_UPDATE; type <= KN_EVENT_HIT; type++) {
        kn_world_on(world, type, log_event, &log);
        kn_entity_on(world, old, type, log_event, &log);
    }

    assert_ok(kn_world_reset(world));
    assert_int_equal(kn_world_entity_count(world), 0);
    assert_false(kn_entity_first_child(world, kn_entity_null).bits);
    assert_false(kn_world_find_name(world, "old").bits);
    assert_int_equal(kn_world_pairs(world, KN_EVENT_ENTER).count, 0);
    assert_int_equal(kn_world_pairs(world, KN_EVENT_HIT).count, 0);

    make_block(world, "new", 0, NULL);
    make_block(world, "partner", 5, NULL);
    assert_step_logs(world, &log, "");
    assert_int_equal(kn_world_pairs(world, KN_EVENT_EXIT).count, 0);
    assert_int_equal(kn_world_pairs(world, KN_EVENT_ENTER).count, 1);
}

WORLD_TEST(types_outlive_a_reset_but_listener_handles_do_not) {
    int heard = 0;
    kn_event_type ping = kn_event_register(world, "ping");
    kn_component mark = kn_component_register(world, &(kn_component_def){ .name = "mark" });
    kn_listener old = kn_world_on(world, ping, count_event, &heard);
    assert_ok(kn_world_reset(world));

    kn_world_on(world, ping, count_event, &heard);
    kn_listener_off(world, old);
    assert_ok(kn_world_emit(world, ping, NULL));
    assert_int_equal(heard, 1);
    assert_non_null(kn_component_add(world, kn_entity_create(world, NULL), mark, NULL));
}

WORLD_TEST(a_null_world_refuses_every_change) {
    kn_entity entity = make_block(world, "block", 0, NULL);
    kn_component mark = kn_component_register(world, &(kn_component_def){ .name = "mark" });
    const kn_status statuses[] = {
        kn_world_reset(NULL),
        kn_world_step(NULL, STEP),
        kn_world_emit(NULL, KN_EVENT_HIT + 1, NULL),
        kn_entity_emit(NULL, entity, KN_EVENT_HIT + 1, NULL),
        kn_entity_set_name(NULL, entity, "name"),
        kn_entity_set_user(NULL, entity, 1),
        kn_entity_set_parent(NULL, entity, kn_entity_null),
        kn_entity_place_before(NULL, entity, kn_entity_null),
        kn_entity_set_enabled(NULL, entity, false),
        kn_entity_set_hidden(NULL, entity, true),
        kn_entity_set_collision_layer(NULL, entity, true),
        kn_component_remove(NULL, entity, mark),
        kn_collider_add(NULL, entity, NULL),
        kn_collider_set(NULL, entity, NULL),
        kn_collider_remove(NULL, entity),
    };
    for (int i = 0; i < COUNT_OF(statuses); i++)
        assert_status(statuses[i], KN_ERROR_ARGUMENT);
    assert_false(kn_entity_create(NULL, NULL).bits);
    assert_false(kn_component_register(NULL, &(kn_component_def){ .name = "mark" }).bits);
    assert_null(kn_component_add(NULL, entity, mark, NULL));
    assert_false(kn_event_register(NULL, "ping"));
    assert_false(kn_world_on(NULL, KN_EVENT_HIT, destroy_self, NULL).bits);
    assert_false(kn_world_on_groups(NULL, 1, KN_EVENT_HIT, destroy_self, NULL).bits);
    assert_false(kn_entity_on(NULL, entity, KN_EVENT_HIT, destroy_self, NULL).bits);
    kn_entity_destroy(NULL, entity);
    kn_listener_off(NULL, (kn_listener){ 1 });
    assert_ok(kn_world_destroy(NULL));
}

WORLD_TEST(a_null_world_reads_as_empty) {
    kn_entity entity = make_block(world, "block", 0, NULL);
    kn_component mark = kn_component_register(world, &(kn_component_def){ .name = "mark" });
    assert_int_equal(kn_world_entity_count(NULL), 0);
    assert_ok(kn_world_last_status(NULL));
    assert_string_equal(kn_world_last_error(NULL), "");
    assert_string_equal(kn_entity_name(NULL, entity), "");
    assert_string_equal(kn_event_name(NULL, KN_EVENT_HIT), "");
    assert_false(kn_entity_is_alive(NULL, entity));
    assert_false(kn_world_find_id(NULL, 0).bits);
    assert_false(kn_world_find_name(NULL, "block").bits);
    assert_false(kn_entity_find_path(NULL, kn_entity_null, "block").bits);
    assert_false(kn_entity_walk(NULL, kn_entity_null, kn_entity_null).bits);
    assert_false(kn_component_find(NULL, "mark").bits);
    assert_null(kn_component_get(NULL, entity, mark));
    assert_int_equal(kn_component_all(NULL, mark).count, 0);
    assert_int_equal(kn_collider_partners(NULL, entity, NULL, 0), 0);

    kn_component_iter components = kn_component_each(NULL, &mark, 1);
    kn_pair_iter pairs = kn_world_hits(NULL, KN_ANY_GROUP, KN_ANY_GROUP);
    assert_false(kn_component_next(&components) || kn_component_next(NULL));
    assert_false(kn_pair_next(&pairs) || kn_pair_next(NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_version_and_the_statuses_have_names),
        cmocka_unit_test(a_world_needs_no_definition),
        cmocka_unit_test(a_world_uses_the_instruction_set_asked_for_or_is_refused),
        cmocka_unit_test(half_an_allocator_is_refused),
        WORLD_TEST_ENTRY(worlds_share_nothing),
        cmocka_unit_test(the_hook_hears_each_failure_and_which_call_it_was),
        WORLD_TEST_ENTRY(a_report_with_no_message_is_still_a_report),
        WORLD_TEST_ENTRY(a_long_message_is_cut_between_characters),
        WORLD_TEST_ENTRY(a_step_takes_any_time_from_zero_up),
        WORLD_TEST_ENTRY(a_reset_empties_the_world_in_silence),
        WORLD_TEST_ENTRY(types_outlive_a_reset_but_listener_handles_do_not),
        WORLD_TEST_ENTRY(a_null_world_refuses_every_change),
        WORLD_TEST_ENTRY(a_null_world_reads_as_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
