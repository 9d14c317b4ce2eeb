// Transient entities: saves leave them out, and they survive loads.
#include "event_log.h"
#include "saving.h"

#include <string.h>

typedef struct link {
    kn_entity to;
    kn_tween tween;
    int32_t number;
} link;

static kn_component register_link(kn_world *world) {
    static const kn_field fields[] = { KN_FIELD(link, to, KN_FIELD_ENTITY),
                                       KN_FIELD(link, tween, KN_FIELD_TWEEN),
                                       KN_FIELD(link, number, KN_FIELD_INT32) };
    return kn_component_register(world,
                                 &(kn_component_def){ "link", sizeof(link), fields, .field_count = 3 });
}

static kn_entity make_transient(kn_world *world, const char *name, kn_entity parent) {
    return kn_entity_create(world, &(kn_entity_def){ name, parent, .transient = true });
}

static kn_entity find(kn_world *world, const char *name) {
    return kn_world_find_name(world, name);
}

static void assert_children(kn_world *world, kn_entity parent, const char *names) {
    event_log log = { 0 };
    for (kn_entity it = kn_entity_first_child(world, parent); it.bits; it = kn_entity_next_sibling(world, it))
        log_note(&log, "%s", kn_entity_name(world, it));
    assert_log(&log, names);
}

// Saving

WORLD_TEST(a_save_leaves_out_transient_subtrees_and_references_to_them) {
    kn_component type = register_link(world);
    kn_entity menu = make_transient(world, "menu", kn_entity_null);
    kn_entity button = make_named(world, "button", menu), level = make_named(world, "level", kn_entity_null);
    kn_entity hero = make_named(world, "hero", level);
    make_transient(world, "glow", hero);
    assert_true(kn_entity_is_transient(world, kn_entity_clone(world, menu, level)));
    assert_false(kn_entity_is_transient(world, button));
    kn_component_add(world, hero, type, &(link){ button, kn_timer_after(world, button, 1, 0), 7 });

    for (syntax through = AS_JSON; through <= AS_KNB; through++) {
        test_world other;
        kn_component other_type = register_link(test_world_open(&other, KN_SIMD_BEST));
        carry_over(world, other.world, through);
        assert_int_equal(kn_world_entity_count(other.world), 2);
        const link *loaded = kn_component_get(other.world, kn_world_find_id(other.world, 3), other_type);
        assert_true(!loaded->to.bits && !loaded->tween.bits && loaded->number == 7);

        kn_saved_scene prefab = save_as(world, through, &(kn_save_def){ .root = menu });
        load_as(other.world, through, prefab);
        assert_true(kn_entity_find_path(other.world, kn_entity_null, "menu/button").bits);
        kn_saved_scene_release(&prefab);
        test_world_close(&other);
    }
}

// Surviving

WORLD_TEST(a_survivor_keeps_everything_but_its_id) {
    kn_component type = register_link(world);
    int timers = 0;
    make_named(world, "hero", kn_entity_null);
    kn_saved_scene saved = save_as(world, AS_KNB, NULL);
    kn_entity menu = make_transient(world, "menu", kn_entity_null);
    kn_entity part = kn_entity_create(world, &(kn_entity_def){ .parent = menu, .context = &timers });
    assert_string_equal(kn_entity_name(world, part), "Entity_2");
    kn_entity_add_tag(world, part, "ui");
    kn_component_add(world, part, type, &(link){ .to = menu });
    kn_timer_after(world, part, STEP / 2, KN_EVENT_TIMER);
    kn_entity_on(world, part, KN_EVENT_TIMER, count_event, &timers);

    assert_status(kn_knb_load(world, saved.bytes, saved.size - 1, NULL, NULL), KN_ERROR_FORMAT);
    assert_int_equal(kn_entity_id(world, part), 2);
    assert_int_equal(kn_entity_id(world, kn_entity_create(world, NULL)), 3);
    for (int i = 0; i < 3; i++) {
        load_as(world, AS_KNB, saved);
        int64_t id = kn_entity_id(world, part);
        assert_true(kn_entity_id(world, menu) < id && id < -1);
        assert_same_entity(kn_world_find_id(world, id), part);
        char name[32];
        snprintf(name, sizeof name, "Entity_%d", (int)id);
        assert_same_entity(find(world, name), part);
        assert_string_equal(kn_entity_name(world, part), name);
        assert_int_equal(kn_world_entity_count(world), 3);
        assert_saves_as(world, AS_KNB, saved);
    }
    assert_true(kn_entity_has_tag(world, part, "ui"));
    assert_ptr_equal(kn_entity_context(world, part), &timers);
    assert_same_entity(((link *)kn_component_get(world, part, type))->to, menu);
    kn_world_step(world, STEP);
    assert_int_equal(timers, 1);
    kn_saved_scene_release(&saved);
}

WORLD_TEST(a_survivor_finds_its_parent_again_or_keeps_its_pose) {
    make_transient(world, "sky", kn_entity_null);
    kn_entity hero = kn_entity_create(world, &(kn_entity_def){ "hero", .position = { 10 } });
    kn_entity renamed = kn_entity_create(world, &(kn_entity_def){ "bat", .position = { 30 } });
    kn_entity shadow = make_transient(world, "shadow", hero);
    make_named(world, "body", hero);
    kn_entity bar = make_transient(world, "bar", hero);
    make_transient(world, "menu", kn_entity_null);
    kn_saved_scene saved = save_as(world, AS_JSON, NULL);

    kn_entity later = kn_entity_create(world, &(kn_entity_def){ "later", .position = { 50 } });
    kn_entity smoke = make_transient(world, "smoke", later), spark = make_transient(world, "spark", renamed);
    kn_entity_set_name(world, renamed, "vampire");
    kn_entity_set_position2(world, hero, (kn_vec2){ 99, 0 });
    kn_entity_set_position2(world, bar, (kn_vec2){ 0, -5 });
    kn_entity_set_position2(world, smoke, (kn_vec2){ 1, 2 });
    load_as(world, AS_JSON, saved);
    assert_children(world, kn_entity_null, "sky, hero, bat, menu, spark, smoke");
    assert_children(world, find(world, "hero"), "shadow, body, bar");
    assert_near2(kn_entity_world_position2(world, bar), 10, -5, 0);
    assert_near2(kn_entity_world_position2(world, shadow), 10, 0, 0);
    assert_near2(kn_entity_world_position2(world, smoke), 51, 2, 0);
    assert_near2(kn_entity_world_position2(world, spark), 30, 0, 0);
    kn_saved_scene_release(&saved);
}

WORLD_TEST(survivors_keep_their_own_pairs_and_leave_the_replaced) {
    event_log log = { 0 };
    make_block(world, "wall", -8, NULL);
    kn_entity a = make_block(world, "a", 0, NULL), b = make_block(world, "b", 8, NULL);
    kn_entity_set_transient(world, a, true);
    kn_entity_set_transient(world, b, true);
    log_crossings(world, a, &log);
    assert_step_logs(world, &log, "enter a wall, enter a b");
    carry_over(world, world, AS_KNB);
    assert_step_logs(world, &log, "exit a #-4 destroyed, enter a wall");
    move_to(world, b, 50);
    assert_step_logs(world, &log, "exit a b parted");
}

WORLD_TEST(a_survivor_that_joins_the_game_is_saved_with_it) {
    kn_component type = register_link(world);
    kn_entity bag = make_transient(world, "bag", kn_entity_null), items[50];
    for (int i = 0; i < COUNT_OF(items); i++)
        kn_entity_set_parent(world, items[i] = make_block(world, "item", 0, NULL), bag);
    kn_component_add(world, make_block(world, "hero", 0, NULL), type, NULL);
    carry_over(world, world, AS_KNB);
    int enters = 0;
    kn_world_step(world, STEP);
    kn_world_listen(world, &(kn_listener_def){ KN_EVENT_ENTER, count_event, &enters, .name = "hero" });
    // So many rounds would use up the ids, if their span doubled in each.
    for (int i = 0; i < COUNT_OF(items); i++) {
        kn_entity_set_parent(world, items[i], kn_entity_null);
        kn_entity_set_user(world, items[i], (uint64_t)i + 1);
        ((link *)kn_component_get(world, find(world, "hero"), type))->to = items[i];
        carry_over(world, world, (syntax)(i % 2));
        kn_entity item = ((link *)kn_component_get(world, find(world, "hero"), type))->to;
        assert_int_equal(kn_entity_user(world, item), i + 1);
        assert_int_equal(kn_entity_id(world, find(world, "hero")), 51);
        assert_int_equal(kn_world_entity_count(world), 52);
        enters = 0;
        kn_world_step(world, STEP);
        assert_int_equal(enters, kn_entity_child_count(world, bag));
    }
}

static kn_status load_sprite(kn_world *world, int side) {
    char text[256];
    int size = snprintf(text, sizeof text,
                        "{\"kaname\":1,\"assets\":{\"images\":{\"art\":{\"size\":[%d,%d]}}},"
                        "\"entities\":[{\"name\":\"hero\",\"sprite\":{\"image\":\"art\"}}]}",
                        side, side);
    return kn_scene_load(world, text, (size_t)size, NULL, NULL);
}

WORLD_TEST(a_survivor_keeps_its_asset_when_the_next_level_reuses_the_name) {
    assert_done(world, load_sprite(world, 4));
    kn_entity icon = kn_entity_clone(world, find(world, "hero"), kn_entity_null);
    kn_entity_set_name(world, icon, "icon");
    kn_entity_set_transient(world, icon, true);
    assert_done(world, load_sprite(world, 8));
    assert_int_equal(kn_image_get(world, kn_sprite_get(world, icon).image).width, 4);
    assert_int_equal(kn_image_get(world, kn_sprite_get(world, find(world, "hero")).image).width, 8);
}

WORLD_TEST(survivors_tags_count_towards_the_limit) {
    kn_entity hero = make_named(world, "hero", kn_entity_null);
    for (int i = 0; i < KN_MAX_TAGS; i++) {
        char tag[16];
        snprintf(tag, sizeof tag, "%d", i);
        kn_entity_add_tag(world, hero, tag);
    }
    kn_saved_scene saved = save_as(world, AS_KNB, NULL);
    kn_entity_destroy(world, hero);
    kn_entity menu = make_transient(world, "menu", kn_entity_null);
    kn_entity_add_tag(world, menu, "ui");
    assert_status(kn_knb_load(world, saved.bytes, saved.size, NULL, NULL), KN_ERROR_LIMIT);
    kn_entity_remove_tag(world, menu, "ui");
    kn_entity_add_tag(world, menu, "7");
    load_as(world, AS_KNB, saved);
    kn_saved_scene_release(&saved);
}

WORLD_TEST(a_load_that_runs_out_of_memory_leaves_survivors_where_they_were) {
    kn_saved_scene saved = save_as(world, AS_KNB, NULL);
    kn_entity hero = kn_entity_create(world, &(kn_entity_def){ "hero", .position = { 10 } });
    kn_entity bar = make_transient(world, "bar", hero);
    kn_entity_tween(world, bar, &(kn_tween_move){ .what = KN_TWEEN_X, .value = { 5 }, .duration = 1 });
    for (long allowed = 1;; allowed++) {
        fixture->failing_from = fixture->allocations + allowed;
        if (kn_knb_load(world, saved.bytes, saved.size, NULL, NULL) == KN_OK) break;
        assert_same_entity(kn_entity_parent(world, bar), hero);
        assert_int_equal(kn_entity_id(world, bar), 1);
    }
    fixture->failing_from = 0;
    kn_world_step(world, 1);
    assert_near2(kn_entity_world_position2(world, bar), 15, 0, 1e-5);
    kn_saved_scene_release(&saved);
}

// Random play

// In `touching` play, transient entities share the saved ones' space; otherwise they are far from it.
static void spawn(kn_world *world, kn_component type, test_random *random, bool transient, bool touching) {
    kn_vec2 at = random_vec2(random, 0, 60);
    kn_entity it = make_rect(world, at.x + (transient && !touching ? 9000.0f : 0), at.y, 12, 12);
    kn_entity_set_transient(world, it, transient);
    bool solid = random_chance(random, 50), swept = random_chance(random, 20);
    kn_entity owner = touching ? kn_entity_previous_sibling(world, it) : kn_entity_null;
    kn_collider_set(world, it, &(kn_collider_def){ .solid = solid, .swept = swept, .owner = owner });
    if (random_chance(random, 50)) kn_mover_add(world, it, NULL);
    kn_entity_set_velocity2(world, it, random_vec2(random, -90, 90));
    kn_entity_destroy_after(world, it, random_between(random, 0.1f, 0.8f));
    // The initial value is another instance, which the add may move.
    kn_component_array all = kn_component_all(world, type);
    const link *last = all.count ? (const link *)all.items + all.count - 1 : NULL;
    int32_t number = last ? last->number : 0;
    assert_int_equal(((link *)kn_component_add(world, it, type, last))->number, number);
    *(link *)kn_component_get(world, it, type) =
        (link){ .to = owner, .number = 1 + (int32_t)random_below(random, 99) };
}

static void play(kn_world *world, kn_component type, uint64_t seed, bool touching) {
    test_random random = { seed };
    for (int step = 0; step < 30; step++) {
        assert_ok(kn_world_step(world, STEP));
        spawn(world, type, &random, false, touching);
        spawn(world, type, &random, true, touching);
        if (!touching) continue;
        kn_entity first = kn_entity_first_child(world, kn_entity_null),
                  last = kn_entity_last_child(world, kn_entity_null);
        if (random_chance(&random, 20))
            kn_entity_set_transient(world, first, !kn_entity_is_transient(world, first));
        if (random_chance(&random, 20)) kn_entity_set_parent_keep_pose(world, last, first);
        if (kn_mover_exists(world, last)) kn_mover_move2(world, last, (kn_vec2){ 0, 20 });
    }
}

WORLD_TEST(transient_entities_do_not_change_the_future_of_the_rest) {
    kn_component type = register_link(world);
    for (uint64_t seed = 0; seed < 12; seed++) {
        kn_world_reset(world);
        play(world, type, seed, false);
        kn_saved_scene saved = save_as(world, AS_KNB, NULL);
        kn_snapshot before = kn_snapshot_take(world);
        play(world, type, seed + 100, false);
        kn_saved_scene wanted = save_as(world, AS_JSON, NULL);
        // After a rollback, after a load with the survivors, and after one without.
        for (int way = 0; way < 3; way++) {
            if (way == 0) kn_snapshot_restore(world, before);
            if (way == 2) kn_world_reset(world);
            if (way > 0) load_as(world, AS_KNB, saved);
            play(world, type, seed + 100, false);
            assert_saves_as(world, AS_JSON, wanted);
        }
        kn_snapshot_destroy(world, before);
        kn_saved_scene_release(&saved), kn_saved_scene_release(&wanted);
    }
}

WORLD_TEST(whatever_saves_loads) {
    kn_component type = register_link(world);
    for (uint64_t seed = 0; seed < 60; seed++) {
        play(world, type, seed, true);
        kn_saved_scene saved = save_as(world, (syntax)(seed % 2), NULL);
        load_as(world, (syntax)(seed % 2), saved);
        kn_saved_scene_release(&saved);
    }
    assert_int_equal(fixture->errors, 0);
}

// Warnings

static void note_warning(const char *message, void *log) {
    log_note(log, "%s", message);
}

static void save_noting(kn_world *world, kn_entity root, event_log *log) {
    log->text[0] = 0;
    kn_saved_scene saved =
        save_as(world, AS_KNB, &(kn_save_def){ root, .on_warning = note_warning, .context = log });
    kn_saved_scene_release(&saved);
}

WORLD_TEST(a_save_warns_of_a_tweens_handler) {
    event_log log;
    kn_entity menu = make_transient(world, "menu", kn_entity_null),
              bomb = make_named(world, "bomb", kn_entity_null);
    kn_tween_on(world, kn_timer_after(world, menu, 1, 0), destroy_self, NULL);
    kn_tween fuse = kn_timer_after(world, bomb, 1, 0);
    save_noting(world, kn_entity_null, &log);
    assert_log(&log, "");
    kn_tween_on(world, fuse, destroy_self, NULL);
    kn_tween_on(world, kn_timer_after(world, make_named(world, "mine", bomb), 1, 0), destroy_self, NULL);
    save_noting(world, kn_entity_null, &log);
    assert_log(&log, "scene: entity \"bomb\" (and 1 more): a tween's handler cannot be saved; "
                     "use kn_world_listen for its event");
}

WORLD_TEST(a_prefab_warns_of_each_kind_of_reference_that_leaves_it) {
    kn_component type = register_link(world);
    event_log log;
    for (int kind = 0; kind < 7; kind++) {
        kn_world_reset(world);
        kn_entity outside = make_block(world, "floor", 0, &(kn_collider_def){ .solid = true });
        kn_entity it =
            make_block(world, "hero", 0, &(kn_collider_def){ .owner = kind == 0 ? outside : kn_entity_null });
        kn_entity_set_position2(world, it, (kn_vec2){ 0, -20 });
        kn_mover_add(world, it, NULL);
        kn_mover_move2(world, it, (kn_vec2){ 0, 20 });
        link to = { .to = kind == 1 ? outside : kind == 6 ? make_transient(world, "glow", it) : it };
        if (kind == 2) to.tween = kn_timer_after(world, outside, 1, 0);
        kn_component_add(world, it, type, &to);
        if (kind == 3) kn_camera2_add(world, it, &(kn_camera2_def){ .target = outside });
        if (kind == 4)
            kn_animator_add(world, it, &(kn_animator_def){ .target_count = 1, .targets = &outside });
        if (kind == 5)
            kn_entity_set_attributes(world, it,
                                     &(kn_attribute){ "to", KN_ATTRIBUTE_ENTITY, .entity = outside }, 1);
        save_noting(world, kn_entity_null, &log);
        assert_log(&log, "");
        // Neither the floor that it stands on nor a transient entity is worth a warning.
        save_noting(world, it, &log);
        assert_log(
            &log,
            kind == 6
                ? ""
                : "scene: entity \"hero\": a reference to \"floor\" leaves the prefab, and is saved as null");
    }
}

WORLD_TEST(a_load_does_not_change_the_default_camera) {
    assert_ok(kn_camera2_add(world, kn_entity_create(world, &(kn_entity_def){ .name = "game" }), NULL));
    assert_ok(kn_camera2_add(world, kn_entity_create(world, &(kn_entity_def){ .transient = true }), NULL));
    kn_saved_scene saved = save_as(world, AS_KNB, NULL);
    load_as(world, AS_KNB, saved);
    kn_saved_scene_release(&saved);
    assert_string_equal(kn_entity_name(world, kn_world_camera2(world)), "game");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_save_leaves_out_transient_subtrees_and_references_to_them),
        WORLD_TEST_ENTRY(a_survivor_keeps_everything_but_its_id),
        WORLD_TEST_ENTRY(a_survivor_finds_its_parent_again_or_keeps_its_pose),
        WORLD_TEST_ENTRY(survivors_keep_their_own_pairs_and_leave_the_replaced),
        WORLD_TEST_ENTRY(a_survivor_that_joins_the_game_is_saved_with_it),
        WORLD_TEST_ENTRY(a_survivor_keeps_its_asset_when_the_next_level_reuses_the_name),
        WORLD_TEST_ENTRY(survivors_tags_count_towards_the_limit),
        WORLD_TEST_ENTRY(a_load_that_runs_out_of_memory_leaves_survivors_where_they_were),
        WORLD_TEST_ENTRY(transient_entities_do_not_change_the_future_of_the_rest),
        WORLD_TEST_ENTRY(whatever_saves_loads),
        WORLD_TEST_ENTRY(a_save_warns_of_a_tweens_handler),
        WORLD_TEST_ENTRY(a_prefab_warns_of_each_kind_of_reference_that_leaves_it),
        WORLD_TEST_ENTRY(a_load_does_not_change_the_default_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
