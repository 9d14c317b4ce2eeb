// What a load keeps of a game, what it ends, and what it refuses.
#include "motley.h"
#include "saving.h"

#include <stdio.h>

#define FOR_EACH_SYNTAX(name) for (syntax name = AS_JSON; (name) <= AS_KNB; (name)++)

static kn_entity named(kn_world *world, const char *name) {
    return kn_world_find_name(world, name);
}

WORLD_TEST(no_enter_is_repeated_and_each_still_gets_its_exit) {
    FOR_EACH_SYNTAX(through) {
        assert_ok(kn_world_reset(world));
        kn_entity doomed = make_block(world, "doomed", 0, NULL);
        make_block(world, "zone", 5, NULL);
        make_block(world, "ball", 12, NULL);
        kn_entity_set_user(world, doomed, 7);
        assert_ok(kn_world_step(world, STEP));
        kn_entity_destroy(world, doomed);
        carry_over(world, world, through);

        event_log log = { "" };
        log_crossings(world, kn_entity_null, &log);
        assert_step_logs(world, &log, "exit zone #0 destroyed");
        assert_int_equal(kn_world_pairs(world, KN_EVENT_EXIT).items[0].a_user, 7);
        assert_int_equal(kn_world_pairs(world, KN_EVENT_HIT).count, 1);
        move_to(world, named(world, "ball"), 99);
        assert_step_logs(world, &log, "exit zone ball parted, exit ball zone parted");
        assert_ok(kn_world_reset(world));
    }
}

WORLD_TEST(instantiating_a_saved_game_gives_fresh_ids_and_no_overlaps) {
    kn_entity_destroy(world, kn_entity_create(world, NULL));
    kn_entity a = make_block(world, "a", 0, NULL), b = make_block(world, "b", 5, NULL);
    assert_ok(kn_entity_place_before(world, b, a));
    assert_ok(kn_world_step(world, STEP));
    kn_saved_scene saved = save_as(world, AS_KNB, NULL);
    assert_ok(kn_world_reset(world));
    assert_done(world, kn_knb_instantiate(world, saved.bytes, saved.size, NULL, NULL));
    event_log log = { "" };
    log_crossings(world, kn_entity_null, &log);
    assert_step_logs(world, &log, "enter b a, enter a b");
    assert_int_equal(kn_entity_id(world, kn_entity_create(world, NULL)), 2);
    kn_saved_scene_release(&saved);
}

WORLD_TEST(a_load_keeps_ids_calls_no_listener_and_leaves_none) {
    FOR_EACH_SYNTAX(through) {
        assert_ok(kn_world_reset(world));
        kn_entity child = kn_entity_create(world, NULL);
        kn_entity_destroy(world, kn_entity_create(world, NULL));
        assert_ok(kn_entity_set_parent(world, child, kn_entity_create(world, NULL)));
        kn_entity_destroy(world, kn_entity_create(world, NULL));
        int calls = 0;
        kn_world_on(world, KN_EVENT_DESTROY, count_event, &calls);
        kn_world_on(world, KN_EVENT_UPDATE, count_event, &calls);
        kn_entity_on(world, child, KN_EVENT_DESTROY, count_event, &calls);
        assert_same_entity(kn_world_find_id(world, 0), child);
        carry_over(world, world, through);

        assert_false(kn_entity_is_alive(world, child));
        assert_int_equal(kn_world_entity_count(world), 2);
        assert_same_entity(kn_entity_find_path(world, kn_entity_null, "Entity_2/Entity_0"),
                           kn_world_find_id(world, 0));
        assert_true(kn_world_find_id(world, 0).bits && !kn_world_find_id(world, 1).bits);
        assert_int_equal(kn_entity_id(world, kn_entity_create(world, NULL)), 4);
        assert_ok(kn_world_step(world, STEP));
        kn_entity_destroy(world, kn_world_find_id(world, 2));
        assert_int_equal(calls, 0);
    }
}

WORLD_TEST(the_shots_of_a_dead_owner_still_spare_each_other_and_no_others) {
    kn_entity bosses[] = { make_named(world, "boss", kn_entity_null),
                           make_named(world, "rival", kn_entity_null) };
    make_block(world, "a", 0, &(kn_collider_def){ .owner = bosses[0] });
    make_block(world, "b", 6, &(kn_collider_def){ .owner = bosses[0] });
    make_block(world, "c", 12, &(kn_collider_def){ .owner = bosses[1] });
    kn_entity_destroy(world, bosses[0]);
    kn_entity_destroy(world, bosses[1]);
    FOR_EACH_SYNTAX(through) carry_over(world, world, through);
    event_log log = { "" };
    log_crossings(world, named(world, "b"), &log);
    assert_step_logs(world, &log, "enter b c");
}

WORLD_TEST(a_sweep_goes_on_from_where_it_was) {
    move_to(world, make_block(world, "shot", -50, &(kn_collider_def){ .swept = true }), 50);
    make_block(world, "wall", 0, NULL);
    FOR_EACH_SYNTAX(through) carry_over(world, world, through);
    event_log log = { "" };
    log_crossings(world, named(world, "wall"), &log);
    assert_step_logs(world, &log, "enter wall shot, exit wall shot parted");
}

WORLD_TEST(a_reference_that_leaves_a_subtree_is_null) {
    motley_register(world);
    kn_component type = kn_component_find(world, "sampler");
    kn_entity outside = make_named(world, "outside", kn_entity_null),
              root = make_block(world, "root", 0, &(kn_collider_def){ .owner = outside }), copy;
    kn_component_add(world, root, type, &(sampler){ .friends = { outside, make_named(world, NULL, root) } });
    kn_component_add(world, root, kn_component_find(world, "scratch"), NULL);
    kn_saved_scene saved = save_as(world, AS_KNB, &(kn_save_def){ .root = root });
    assert_done(world,
                kn_knb_instantiate(world, saved.bytes, saved.size, NULL, &(kn_load_def){ .root = &copy }));
    const sampler *data = kn_component_get(world, copy, type);
    assert_same_entity(data->friends[0], kn_entity_null);
    assert_same_entity(data->friends[1], kn_entity_first_child(world, copy));
    assert_same_entity(kn_collider_get(world, copy).owner, kn_entity_null);
    assert_null(kn_component_get(world, copy, kn_component_find(world, "scratch")));
    kn_saved_scene_release(&saved);
}

WORLD_TEST(an_asset_that_only_a_field_names_lasts_as_long_as_its_entity_and_its_clones) {
    motley_register(world);
    kn_component type = kn_component_find(world, "sampler");
    kn_asset image = kn_image_create(world, &(kn_image_def){ "dot", 1, .height = 1 });
    kn_component_add(world, make_named(world, "a", kn_entity_null), type, &(sampler){ .picture = image });
    kn_saved_scene saved = save_as(world, AS_KNB, NULL);
    assert_ok(kn_asset_release(world, image));
    load_as(world, AS_KNB, saved);
    kn_entity original = named(world, "a"), clone = kn_entity_clone(world, original, kn_entity_null);
    kn_entity_destroy(world, original);
    assert_string_equal(
        kn_asset_name(world, ((const sampler *)kn_component_get(world, clone, type))->picture), "dot");
    kn_entity_destroy(world, clone);
    assert_false(kn_asset_find(world, KN_ASSET_IMAGE, "dot").bits);
    kn_saved_scene_release(&saved);
}

WORLD_TEST(a_snapshot_from_before_a_load_can_be_restored) {
    kn_entity a = make_block(world, "a", 0, NULL);
    make_block(world, "b", 5, NULL);
    assert_ok(kn_world_step(world, STEP));
    kn_snapshot before = kn_snapshot_take(world);
    kn_saved_scene saved = save_as(world, AS_KNB, NULL);
    load_as(world, AS_KNB, saved);
    assert_ok(kn_snapshot_restore(world, before));
    assert_same_entity(kn_world_find_id(world, 0), a);
    assert_saves_as(world, AS_KNB, saved);
    kn_saved_scene_release(&saved);
}

static void try_each_call(kn_world *world, const kn_event *event, void *context) {
    (void)event;
    const kn_saved_scene *saved = context;
    kn_saved_scene refused;
    assert_status(kn_knb_save(world, &refused, NULL, NULL), KN_ERROR_BUSY);
    assert_status(kn_scene_save_json(world, &refused, NULL, NULL), KN_ERROR_BUSY);
    assert_null(refused.bytes);
    assert_done(world, kn_knb_instantiate(world, saved->bytes, saved->size, NULL, NULL));
}

WORLD_TEST(a_step_may_instantiate_but_not_save_to_memory) {
    make_named(world, "a", kn_entity_null);
    kn_saved_scene saved = save_as(world, AS_KNB, NULL);
    kn_world_once(world, KN_EVENT_UPDATE, try_each_call, &saved);
    assert_ok(kn_world_step(world, STEP));
    assert_int_equal(kn_world_entity_count(world), 2);
    kn_saved_scene_release(&saved);
}

WORLD_TEST(a_mover_that_has_left_all_range_still_saves_and_loads) {
    for (int comes_back = 0; comes_back < 2; comes_back++) {
        kn_world_reset(world);
        kn_entity mover = make_rect(world, 9e14f, 0, 1e12f, 1e12f);
        kn_mover_add(world, mover, NULL);
        kn_world_step(world, STEP);
        assert_ok(kn_mover_move2(world, mover, (kn_vec2){ 9e14f, 0 }));
        if (comes_back) kn_entity_set_position2(world, mover, kn_vec2_zero);
        carry_over(world, world, AS_KNB);
    }
}

WORLD_TEST(a_bad_call_is_refused) {
    kn_entity alive = kn_entity_create(world, NULL), dead = kn_entity_create(world, NULL);
    kn_entity_destroy(world, dead);
    kn_saved_scene saved;
    assert_status(kn_knb_save(world, &saved, NULL, &(kn_save_def){ .root = dead }), KN_ERROR_STALE);
    assert_status(kn_knb_save(NULL, &saved, NULL, NULL), KN_ERROR_ARGUMENT);
    assert_status(kn_knb_save(world, NULL, NULL, NULL), KN_ERROR_ARGUMENT);
    assert_status(kn_knb_save_file(world, NULL, NULL), KN_ERROR_ARGUMENT);
    assert_status(kn_scene_save_file(world, NULL, NULL), KN_ERROR_ARGUMENT);
    assert_status(kn_scene_save_file(world, "level.txt", NULL), KN_ERROR_ARGUMENT);
    assert_status(kn_knb_load_file(world, NULL, NULL), KN_ERROR_ARGUMENT);
    assert_status(kn_knb_load(NULL, "", 0, NULL, NULL), KN_ERROR_ARGUMENT);
    assert_status(kn_knb_load(world, "", 0, NULL, &(kn_load_def){ .parent = alive }), KN_ERROR_ARGUMENT);
    kn_saved_scene_release(&saved);
    kn_saved_scene_release(NULL);
    assert_true(kn_entity_is_alive(world, alive));
}

WORLD_TEST(a_bad_saved_game_is_explained_and_the_old_game_goes_on) {
    static const char *const cases[][3] = {
        { "{'id': 1}, {'id': 0}, {}", "'next_id': 5", "entities[2]: an earlier entity has the id 1 too" },
        { "{'id': 5}", "'next_id': 5", "entities[0]: its id, 5, is not below \"next_id\"" },
        { "{}", "", "\"next_id\" must be a whole number above every id, not null" },
        { "{'id': -1}", "'next_id': 1", "its id is -1, which means no entity" },
        { "{'id': -1099511627775}", "'next_id': 1", "a world can give out only 2^40 ids" },
        { "{}", "'next_id': 1099511627776", "a world can give out only 2^40 ids" },
        { "{'collider': {'owner': 3}}", "'next_id': 5", "the \"owner\" 3 is the \"id\" of no entity" },
        { "{}, {}", "'next_id': 2, 'overlaps': [{'ids': [0, 1]}]",
          "state: overlaps[0]: both sides must be active" },
        { "{}", "'next_id': 2, 'overlaps': [{'ids': [1, 1]}]", "its \"ids\" must be two" },
        { "{'collider': {}}, {'collider': {}}",
          "'next_id': 2, 'overlaps': [{'ids': [0, 1]}, {'ids': [0, 1]}]",
          "overlaps[1]: the pair is listed twice" },
        { "{}", "'next_id': 2, 'exits': [{'ids': [0, 1]}]", "its \"reason\" must be from 1 to 4" },
        { "{}", "'next_id': 2, 'bumps': [{'mover': 0}]", "it needs a \"mover\", and another" },
        { "{}", "'next_id': 2, 'sweeps': [{'entity': 0}]", "must have a collider, and be active" },
        { "{'mover': {'state': {'moved': ['nan', 0, 0]}}}", "'next_id': 1",
          "mover: state: \"moved\" must be a number" },
        { "{'components': {'sampler': {'small': 2147483648}}}", "'next_id': 1",
          "component \"sampler\": \"small\" must be a whole number from -2147483648 to 2147483647" },
        { "{'components': {'sampler': {'bits': '18446744073709551616'}}}", "'next_id': 1",
          "\"bits\" must be a whole" },
        { "{'components': {'sampler': {'label': '12345678'}}}", "'next_id': 1",
          "text of fewer than 8 bytes" },
        { "{'components': {'sampler': {'precise': [1, 2, 3]}}}", "'next_id': 1",
          "a list of up to 2 numbers, not a list of 3" },
        { "{'components': {'sampler': {'picture': 'a'}}}", "'next_id': 1", "an asset, such as" },
        { "{'attributes': {'a': [1]}}", "'next_id': 1", "attributes: \"a\" must be true, false, a number" },
    };
    motley_register(world);
    event_log log = { "" };
    kn_entity a = make_block(world, "a", 0, NULL);
    make_block(world, "b", 5, NULL);
    log_crossings(world, a, &log);
    assert_step_logs(world, &log, "enter a b");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        int size = snprintf(text, sizeof text, "{'kaname': 1, 'entities': [%s], 'state': {%s}}", cases[i][0],
                            cases[i][1]);
        for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;)
            *quote = '"';
        assert_int_not_equal(kn_scene_load(world, text, (size_t)size, NULL, NULL), KN_OK);
        assert_mentions(kn_world_last_error(world), cases[i][2]);
    }
    assert_int_equal(kn_entity_id(world, kn_entity_create(world, NULL)), 2);
    assert_same_entity(kn_world_find_id(world, 0), a);
    move_to(world, a, 99);
    assert_step_logs(world, &log, "exit a b parted");
}

WORLD_TEST(only_json_has_a_limit_on_depth) {
    kn_entity leaf = kn_entity_null;
    for (int depth = 1; depth <= 100000; depth++) {
        leaf = kn_entity_create(world, &(kn_entity_def){ .parent = leaf, .position = { 1, 0 } });
        if (depth != 1000) continue;
        carry_over(world, world, AS_JSON);
        leaf = kn_world_find_id(world, depth - 1);
    }
    kn_saved_scene saved;
    assert_status(kn_scene_save_json(world, &saved, "deep.json", NULL), KN_ERROR_LIMIT);
    assert_string_equal(
        kn_world_last_error(world),
        "deep.json: entities are nested over 1,000 deep, which JSON cannot hold; save a .knb");
    carry_over(world, world, AS_KNB);
    assert_near2(kn_entity_world_position2(world, kn_world_find_id(world, 99999)), 100000, 0, 0);
}

WORLD_TEST(any_float_and_any_angle_reads_back) {
    enum {
        COUNT = 4000
    };
    static float numbers[COUNT];
    test_random random = { 9 };
    for (int i = 0; i < COUNT; i++) {
        uint32_t bits = random_below(&random, 0x7F800000) | (uint32_t)i << 31;
        memcpy(&numbers[i], &bits, sizeof bits);
        assert_ok(kn_entity_set_spin(
            world, kn_entity_create(world, &(kn_entity_def){ .position = { numbers[i] } }), numbers[i]));
    }
    FOR_EACH_SYNTAX(through) carry_over(world, world, through);
    for (int i = 0; i < COUNT; i++) {
        kn_entity entity = kn_world_find_id(world, i);
        assert_near(kn_entity_position2(world, entity).x, numbers[i], 0);
        assert_near(kn_entity_spin(world, entity), numbers[i], 0);
    }
}

static void add_font(kn_world *world, kn_entity entity) {
    kn_asset font = kn_font_create(world, &(kn_font_def){ .size = 10 });
    assert_ok(kn_text_add(world, entity, &(kn_text_def){ .text = "a", .font = font }));
}

static void add_event(kn_world *world, kn_entity entity) {
    assert_true(
        kn_timer_after(world, entity, 1, kn_event_register(world, kn_entity_name(world, entity))).bits);
}

static void add_particles(kn_world *world, kn_entity entity) {
    assert_ok(kn_emitter_add(world, entity, &(kn_emitter_def){ .rate = 1e7f, .capacity = KN_MAX_PARTICLES }));
}

WORLD_TEST(a_save_refuses_just_what_a_load_would) {
    const struct {
        void (*add)(kn_world *world, kn_entity entity);
        int most;
        const char *words;
    } cases[] = { { add_font, KN_MAX_SCENE_FONTS, "over 256 fonts" },
                  { add_event, KN_MAX_SCENE_EVENTS, "over 1024 events" },
                  { add_particles, KN_MAX_SCENE_PARTICLES / KN_MAX_PARTICLES, "over 67108864 particles" } };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        for (int added = 0; added < cases[i].most; added++)
            cases[i].add(world, kn_entity_create(world, NULL));
        carry_over(world, world, AS_KNB);
        cases[i].add(world, kn_entity_create(world, NULL));
        kn_saved_scene saved;
        assert_status(kn_knb_save(world, &saved, NULL, NULL), KN_ERROR_LIMIT);
        assert_mentions(kn_world_last_error(world), cases[i].words);
        assert_ok(kn_world_reset(world));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(no_enter_is_repeated_and_each_still_gets_its_exit),
        WORLD_TEST_ENTRY(instantiating_a_saved_game_gives_fresh_ids_and_no_overlaps),
        WORLD_TEST_ENTRY(a_load_keeps_ids_calls_no_listener_and_leaves_none),
        WORLD_TEST_ENTRY(the_shots_of_a_dead_owner_still_spare_each_other_and_no_others),
        WORLD_TEST_ENTRY(a_sweep_goes_on_from_where_it_was),
        WORLD_TEST_ENTRY(a_reference_that_leaves_a_subtree_is_null),
        WORLD_TEST_ENTRY(an_asset_that_only_a_field_names_lasts_as_long_as_its_entity_and_its_clones),
        WORLD_TEST_ENTRY(a_snapshot_from_before_a_load_can_be_restored),
        WORLD_TEST_ENTRY(a_step_may_instantiate_but_not_save_to_memory),
        WORLD_TEST_ENTRY(a_mover_that_has_left_all_range_still_saves_and_loads),
        WORLD_TEST_ENTRY(a_bad_call_is_refused),
        WORLD_TEST_ENTRY(a_bad_saved_game_is_explained_and_the_old_game_goes_on),
        WORLD_TEST_ENTRY(only_json_has_a_limit_on_depth),
        WORLD_TEST_ENTRY(any_float_and_any_angle_reads_back),
        WORLD_TEST_ENTRY(a_save_refuses_just_what_a_load_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
