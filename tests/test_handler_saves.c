// Saving and loading from handlers.
#include "event_log.h"
#include "saving.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SLOT "slot.knb"

typedef enum trigger {
    BY_CLICK,
    BY_EMIT,
    BY_DESTROY,
    BY_UPDATE,
    BY_DESTROY_IN_STEP,
    TRIGGER_COUNT
} trigger;

// Calls the handler once, on a new entity, which is gone afterwards.
static void run_handler(kn_world *world, trigger by, kn_handler *handler, void *context) {
    kn_entity button = kn_entity_create(world, &(kn_entity_def){ "button", .size = { 10, 10 } });
    const kn_event_type types[] = { KN_EVENT_POINTER_CLICK, kn_event_register(world, "press"),
                                    KN_EVENT_DESTROY, KN_EVENT_UPDATE, KN_EVENT_DESTROY };
    kn_entity_once(world, button, types[by], handler, context);
    for (int i = 0; by == BY_CLICK && i < 2; i++)
        assert_ok(kn_pointer_send(world, &(kn_view){ .area = { 0, 0, 99, 99 } },
                                  (kn_pointer){ 0, { 5, 5 }, .is_down = !i }));
    if (by == BY_EMIT) assert_ok(kn_entity_emit(world, button, types[by], NULL));
    if (by == BY_DESTROY_IN_STEP) kn_entity_destroy_after(world, button, 0);
    if (by >= BY_UPDATE) assert_ok(kn_world_step(world, STEP));
    kn_entity_destroy(world, button);
}

static bool has(kn_world *world, const char *name) {
    return kn_world_find_name(world, name).bits != 0;
}

static void save_and_go_on(kn_world *world, const kn_event *event, void *context) {
    (void)event, (void)context;
    char path[] = SLOT;
    assert_done(world, kn_scene_save_file(world, path, NULL));
    memset(path, 0, sizeof path);
    make_named(world, "later", kn_entity_null);
}

WORLD_TEST(a_save_is_made_at_once_or_as_the_step_ends) {
    for (trigger by = 0; by < TRIGGER_COUNT; by++) {
        kn_world_reset(world);
        make_named(world, "hero", kn_entity_null);
        run_handler(world, by, save_and_go_on, NULL);
        assert_done(world, kn_knb_load_file(world, SLOT, NULL));
        assert_true(has(world, "hero"));
        assert_int_equal(has(world, "later"), by >= BY_UPDATE);
        remove(SLOT);
    }
    assert_int_equal(fixture->errors, 0);
}

static void destroy_and_save(kn_world *world, const kn_event *event, void *context) {
    kn_entity_destroy(world, event->self);
    kn_entity_destroy(world, kn_world_find_name(world, "doomed"));
    *(kn_saved_scene *)context = save_as(world, AS_JSON, NULL);
}

WORLD_TEST(a_save_leaves_out_what_a_handler_has_destroyed) {
    kn_entity doomed = make_block(world, "doomed", 0, &(kn_collider_def){ .solid = true });
    kn_entity second = make_block(world, "second", 5, &(kn_collider_def){ .owner = doomed });
    kn_entity first = make_block(world, "first", -5, &(kn_collider_def){ .swept = true });
    kn_entity child = make_named(world, "child", doomed);
    for (const kn_entity *it = (kn_entity[]){ child, first, doomed, second, { 0 } }; it->bits; it++)
        kn_timer_after(world, *it, 9, 0);
    kn_mover_add(world, first, NULL);
    kn_world_step(world, STEP);
    kn_mover_move2(world, first, (kn_vec2){ 9, 0 });
    kn_saved_scene saved;
    run_handler(world, BY_CLICK, destroy_and_save, &saved);
    assert_saves_as(world, AS_JSON, saved);
    load_as(world, AS_JSON, saved);
    assert_int_equal(kn_world_entity_count(world), 2);
    kn_saved_scene_release(&saved);
}

static void load_copies(kn_world *world, const kn_event *event, void *context) {
    char text[] = "{\"kaname\":1,\"entities\":[{\"name\":\"loaded\"}]}";
    kn_entity root = event->self;
    assert_done(world,
                context ? kn_scene_load_file(world, context, &(kn_load_def){ .root = &root })
                        : kn_scene_load(world, text, sizeof text - 1, NULL, &(kn_load_def){ .root = &root }));
    memset(text, 0, sizeof text);
    assert_false(root.bits);
    assert_true(has(world, "hero"));
}

static void count_load(kn_world *world, void *context) {
    assert_true(has(world, "loaded"));
    assert_status(kn_world_destroy(world), KN_ERROR_BUSY);
    ++*(int *)context;
}

WORLD_TEST(a_load_happens_as_the_outermost_call_ends) {
    make_named(world, "loaded", kn_entity_null);
    assert_ok(kn_knb_save_file(world, SLOT, NULL));
    int loads = 0;
    kn_world_set_load_hook(world, count_load, &loads);
    for (int i = 0; i < 2 * TRIGGER_COUNT; i++) {
        kn_world_reset(world);
        make_named(world, "hero", kn_entity_null);
        run_handler(world, (trigger)(i / 2), load_copies, i % 2 ? SLOT : NULL);
        assert_true(has(world, "loaded"));
        assert_int_equal(kn_world_entity_count(world), 1);
        assert_int_equal(loads, i + 1);
    }
    remove(SLOT);
}

static void save_then_load(kn_world *world, const kn_event *event, void *context) {
    (void)event, (void)context;
    assert_done(world, kn_knb_save_file(world, SLOT, NULL));
    assert_done(world, kn_knb_load_file(world, SLOT, NULL));
}

static void load_then_save(kn_world *world, const kn_event *event, void *context) {
    (void)event, (void)context;
    assert_done(world, kn_knb_load_file(world, SLOT, NULL));
    assert_done(world, kn_knb_save_file(world, SLOT, NULL));
}

WORLD_TEST(saves_and_loads_keep_their_order) {
    for (trigger by = 0; by < TRIGGER_COUNT; by++) {
        kn_world_reset(world);
        kn_entity hero = make_named(world, "hero", kn_entity_null);
        run_handler(world, by, save_then_load, NULL);
        assert_true(has(world, "hero") && !kn_entity_is_alive(world, hero));
        kn_world_reset(world);
        run_handler(world, by, load_then_save, NULL);
        assert_done(world, kn_knb_load_file(world, SLOT, NULL));
        assert_true(has(world, "hero"));
        remove(SLOT);
    }
    assert_int_equal(fixture->errors, 0);
}

static void ask_for_failures(kn_world *world, const kn_event *event, void *context) {
    assert_status(kn_knb_load_file(world, SLOT, NULL), KN_ERROR_FILE);
    assert_ok(kn_knb_load(world, "nonsense", 8, NULL, NULL));
    assert_ok(kn_knb_save_file(world, "nowhere/" SLOT, NULL));
    assert_ok(kn_knb_save_file(world, SLOT, &(kn_save_def){ .root = event->self }));
    assert_ok(kn_knb_load_file(world, SLOT, NULL));
    kn_entity_destroy(world, event->self);
    assert_int_equal(((test_world *)context)->errors, 1);
}

WORLD_TEST(failures_go_to_the_error_hook_and_change_nothing) {
    kn_entity hero = make_named(world, "hero", kn_entity_null);
    run_handler(world, BY_UPDATE, ask_for_failures, fixture);
    assert_int_equal(fixture->errors, 5);
    assert_true(kn_entity_is_alive(world, hero));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_save_is_made_at_once_or_as_the_step_ends),
        WORLD_TEST_ENTRY(a_save_leaves_out_what_a_handler_has_destroyed),
        WORLD_TEST_ENTRY(a_load_happens_as_the_outermost_call_ends),
        WORLD_TEST_ENTRY(saves_and_loads_keep_their_order),
        WORLD_TEST_ENTRY(failures_go_to_the_error_hook_and_change_nothing),
    };
    char folder[] = "handler-saves-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0) return EXIT_FAILURE;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return chdir("..") != 0 || rmdir(folder) != 0 || failures;
}
