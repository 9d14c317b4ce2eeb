// Listeners that select entities by tag, name or component, and the hook that follows a load.
#include "event_log.h"
#include "saving.h"

#include <stdlib.h>

static kn_component register_mark(kn_world *world) {
    return kn_component_register(world, &(kn_component_def){ .name = "mark" });
}

// Every event type, against listeners on the entities themselves

enum {
    BY_TAG,
    BY_NAME,
    BY_COMPONENT,
    BY_ENTITY
};

static void note_event(kn_world *world, const kn_event *event, void *out) {
    fprintf(out, "%s %d %d %g\n", kn_event_name(world, event->type), (int)kn_entity_id(world, event->self),
            (int)event->other_id, (double)event->dt);
}

// Six movers fall through each other onto a floor. Every other one is chosen, in all three ways.
static void build_scene(kn_world *world, kn_component mark) {
    kn_entity floor = make_rect(world, 0, 30, 200, 10);
    kn_collider_set(world, floor, &(kn_collider_def){ .solid = true });
    kn_asset clip = kn_clip_create(
        world,
        &(kn_clip_def){ .label = "idle", .frames = &(kn_clip_frame){ .duration = 0.1f }, .frame_count = 1 });
    for (int i = 0; i < 6; i++) {
        kn_entity it = kn_entity_create(
            world, &(kn_entity_def){ i % 2 ? "chosen" : "other", .position = { 4.0f * (float)i } });
        kn_entity_set_size2(world, it, (kn_vec2){ 10, 10 });
        kn_entity_set_time_scale(world, it, 1 + (float)i / 4);
        kn_collider_add(world, it, NULL);
        kn_mover_add(world, it, NULL);
        kn_entity_set_velocity2(world, it, (kn_vec2){ 0, 60 });
        kn_graphic_add(world, kn_entity_create(world, &(kn_entity_def){ .parent = it, .size = { 20, 20 } }),
                       &(kn_graphic_def){ .fill = { 255, 0, 0, 255 } });
        kn_animator_add(
            world, it, &(kn_animator_def){ 1, .playbacks = &(kn_playback){ .clip = clip, .playing = true } });
        kn_timer_after(world, it, 0.1f, KN_EVENT_TIMER);
        kn_entity_tween(world, it,
                        &(kn_tween_move){ .what = KN_TWEEN_OPACITY, .value = { 0.5f }, .duration = 0.1f });
        kn_entity_destroy_after(world, it, 0.6f);
        if (i % 2) kn_entity_add_tag(world, it, "chosen"), kn_component_add(world, it, mark, NULL);
    }
    kn_asset_release(world, clip);
}

// From malloc. The selectors are set before the load that brings the entities.
static char *hear(int way, kn_event_type type) {
    test_world fixture;
    kn_world *world = test_world_open(&fixture, KN_SIMD_BEST);
    kn_component mark = register_mark(world);
    kn_event_type shout = kn_event_register(world, "shout");
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    const kn_listener_def defs[] = { { type, note_event, out, .tag = "chosen" },
                                     { type, note_event, out, .name = "chosen" },
                                     { type, note_event, out, .component = mark } };
    if (way != BY_ENTITY) assert_true(kn_world_listen(world, &defs[way]).bits);
    build_scene(world, mark);
    carry_over(world, world, AS_KNB);
    for (kn_component_iter it = kn_world_tagged(world, "chosen"); way == BY_ENTITY && kn_component_next(&it);)
        kn_entity_on(world, it.entity, type, note_event, out);

    kn_world_emit(world, shout, NULL);
    for (int64_t id = 0; id < 13; id++)
        kn_entity_emit(world, kn_world_find_id(world, id), shout, NULL);
    for (int step = 0; step < 40; step++) {
        kn_pointer pointer = { 0, { 15 + (float)step, 18 }, .is_down = step == 1 || step == 2 };
        kn_pointer_send(world, &(kn_view){ .area = { 0, 0, 99, 99 } }, pointer);
        kn_world_step(world, STEP);
    }
    assert_int_equal(fixture.errors, 0);
    test_world_close(&fixture);
    fclose(out);
    return text;
}

TEST(a_selector_hears_what_listeners_on_its_entities_would) {
    for (kn_event_type type = KN_EVENT_UPDATE; type <= KN_EVENT_POINTER_CLICK + 1; type++) {
        char *wanted = hear(BY_ENTITY, type);
        if (!wanted[0]) fail_msg("the scene has no event %d", (int)type);
        for (int way = BY_TAG; way < BY_ENTITY; way++) {
            char *got = hear(way, type);
            assert_string_equal(got, wanted);
            free(got);
        }
        free(wanted);
    }
}

// Conditions and lifetimes

WORLD_TEST(all_conditions_must_hold_at_the_moment_of_the_event) {
    event_log log = { 0 };
    kn_world_listen(world,
                    &(kn_listener_def){ KN_EVENT_HIT, log_event, &log, "hot", "a", .groups = KN_GROUP(1) });
    kn_entity a = make_block(world, "a", 0, &(kn_collider_def){ .groups = KN_GROUP(1) });
    kn_entity b = make_block(world, "b", 5, NULL);
    kn_entity_add_tag(world, b, "hot");
    assert_step_logs(world, &log, "");
    kn_entity_add_tag(world, a, "hot");
    assert_step_logs(world, &log, "hit a b");
    kn_entity_set_name(world, a, "c");
    kn_entity_set_name(world, b, "a");
    assert_step_logs(world, &log, "");
    assert_refused(world,
                   kn_world_listen(world, &(kn_listener_def){ KN_EVENT_UPDATE, log_event, .groups = 1 }).bits,
                   KN_ERROR_ARGUMENT);
    assert_refused(world,
                   kn_world_listen(world, &(kn_listener_def){ KN_EVENT_UPDATE, log_event, .tag = "" }).bits,
                   KN_ERROR_ARGUMENT);
}

static void clone_self(kn_world *world, const kn_event *event, void *context) {
    kn_entity_clone(world, event->self, kn_entity_null);
    ++*(int *)context;
}

WORLD_TEST(updates_skip_the_idle_and_those_made_meanwhile) {
    for (int way = BY_TAG; way <= BY_NAME; way++) {
        int calls = 0;
        kn_world_reset(world);
        kn_world_listen(world, &(kn_listener_def){ KN_EVENT_UPDATE, clone_self, &calls,
                                                   .tag = way == BY_TAG ? "x" : NULL,
                                                   .name = way == BY_NAME ? "x" : NULL });
        for (int i = 0; i < 3; i++)
            kn_entity_add_tag(
                world, kn_entity_create(world, &(kn_entity_def){ "x", .disabled = i == 1, .paused = i == 2 }),
                "x");
        for (int step = 0; step < 3; step++)
            kn_world_step(world, STEP);
        assert_int_equal(calls, 1 + 2 + 4);
    }
}

WORLD_TEST(only_kn_world_listen_survives_a_load) {
    int old_calls = 0, calls = 0;
    kn_world_on(world, KN_EVENT_UPDATE, count_event, &old_calls);
    kn_entity_on(world, kn_entity_create(world, NULL), KN_EVENT_UPDATE, count_event, &old_calls);
    kn_listener listener =
        kn_world_listen(world, &(kn_listener_def){ KN_EVENT_UPDATE, count_event, .context = &calls });
    carry_over(world, world, AS_JSON);
    kn_snapshot before = kn_snapshot_take(world);
    kn_world_step(world, STEP);
    assert_int_equal(old_calls, 0);
    assert_int_equal(calls, 1);

    kn_listener_off(world, listener);
    kn_world_step(world, STEP);
    assert_int_equal(calls, 1);
    kn_snapshot_restore(world, before);
    kn_world_step(world, STEP);
    assert_int_equal(calls, 2);
    kn_world_reset(world);
    kn_world_step(world, STEP);
    assert_int_equal(calls, 2);
}

static void find_hero(kn_world *world, void *context) {
    *(kn_entity *)context = kn_world_find_name(world, "hero");
}

WORLD_TEST(the_load_hook_follows_each_load_that_replaces_the_world) {
    kn_entity hero = kn_entity_null;
    kn_world_set_load_hook(world, find_hero, &hero);
    kn_world_reset(world);
    kn_entity old = make_named(world, "hero", kn_entity_null);
    kn_saved_scene saved = save_as(world, AS_KNB, NULL);
    assert_ok(kn_knb_instantiate(world, saved.bytes, saved.size, NULL, NULL));
    assert_status(kn_knb_load(world, saved.bytes, saved.size - 1, NULL, NULL), KN_ERROR_FORMAT);
    assert_false(hero.bits);
    load_as(world, AS_KNB, saved);
    assert_true(kn_entity_is_alive(world, hero) && hero.bits != old.bits);

    kn_world_set_load_hook(world, NULL, NULL);
    load_as(world, AS_KNB, saved);
    assert_false(kn_entity_is_alive(world, hero));
    kn_saved_scene_release(&saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_selector_hears_what_listeners_on_its_entities_would),
        WORLD_TEST_ENTRY(all_conditions_must_hold_at_the_moment_of_the_event),
        WORLD_TEST_ENTRY(updates_skip_the_idle_and_those_made_meanwhile),
        WORLD_TEST_ENTRY(only_kn_world_listen_survives_a_load),
        WORLD_TEST_ENTRY(the_load_hook_follows_each_load_that_replaces_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
