// Listing, reading and writing components through their descriptions, and what those mean for files and
// tweens.
#include "saving.h"

typedef struct guard {
    int32_t health, mood;
    float facing, cache;
    void *unlisted;
} guard;

static const char *const moods[] = { "calm", "angry", NULL };

static kn_component register_guard(kn_world *world, int32_t usual_health) {
    const kn_field fields[] = {
        KN_FIELD_WITH(guard, health, KN_FIELD_INT32, .max = 100),
        KN_FIELD_WITH(guard, mood, KN_FIELD_ENUM, .choices = moods),
        KN_FIELD_WITH(guard, facing, KN_FIELD_FLOAT, .key = "degrees", .flags = KN_FIELD_IN_DEGREES),
        KN_FIELD_WITH(guard, cache, KN_FIELD_FLOAT, .flags = KN_FIELD_TRANSIENT),
    };
    return kn_component_register(
        world, &(kn_component_def){ .name = "guard",
                                    .size = sizeof(guard),
                                    .fields = fields,
                                    .field_count = COUNT_OF(fields),
                                    .defaults = &(guard){ .health = usual_health, .cache = -1 } });
}

static void note(const char *message, void *log) {
    log_note(log, "%s", message);
}

static kn_entity load_json(kn_world *world, const char *text, event_log *warnings) {
    kn_entity root;
    assert_done(world,
                kn_scene_load(world, text, strlen(text), "a.json",
                              &(kn_load_def){ .root = &root, .on_warning = note, .context = warnings }));
    return root;
}

static event_log components_of(kn_world *world, kn_entity entity) {
    event_log log = { "" };
    for (kn_component type = { 0 }; (type = kn_entity_next_component(world, entity, type)).bits;)
        log_note(&log, "%s", kn_component_describe(world, type)->name);
    return log;
}

static bool file_has(kn_world *world, const char *words) {
    kn_saved_scene saved = save_as(world, AS_JSON, NULL);
    bool has = false;
    for (size_t at = 0; at + strlen(words) <= saved.size; at++)
        has |= memcmp((const char *)saved.bytes + at, words, strlen(words)) == 0;
    kn_saved_scene_release(&saved);
    return has;
}

WORLD_TEST(an_entity_lists_its_built_in_components_and_then_the_users) {
    kn_component type = register_guard(world, 20);
    kn_entity entity = make_circle(world, 0, 0, 4);
    assert_ok(kn_entity_add_tag(world, entity, "no component"));
    assert_non_null(kn_component_add(world, entity, type, NULL));
    assert_ok(kn_sprite_add(world, entity, NULL));
    assert_string_equal(components_of(world, entity).text,
                        "kaname:transform, kaname:collider, kaname:sprite, guard");

    assert_ok(kn_entity_set_opacity(world, entity, 0.5f));
    assert_ok(kn_entity_set_spin(world, entity, 1));
    assert_ok(kn_component_remove(world, entity, kn_component_find(world, "kaname:collider")));
    assert_string_equal(components_of(world, entity).text,
                        "kaname:transform, kaname:velocity, kaname:look, kaname:sprite, guard");

    assert_ok(kn_component_remove(world, entity, kn_component_find(world, "kaname:look")));
    assert_near(kn_entity_opacity(world, entity), 1, 0);
    assert_true(kn_sprite_exists(world, entity));
    kn_bounds2 drawn;
    assert_true(kn_entity_drawn_bounds2(world, entity, 0, &drawn));
}

WORLD_TEST(a_user_may_name_a_type_as_a_built_in_key) {
    kn_component own = kn_component_register(world, &(kn_component_def){ .name = "sprite" });
    assert_int_equal(kn_component_find(world, "sprite").bits, own.bits);
    assert_int_not_equal(kn_component_find(world, "kaname:sprite").bits, own.bits);
    assert_int_equal(kn_component_register(world, &(kn_component_def){ .name = "kaname:sprite" }).bits, 0);
    assert_status(kn_world_last_status(world), KN_ERROR_EXISTS);
}

WORLD_TEST(a_built_in_field_is_read_and_written_by_name_with_the_usual_checks) {
    kn_entity entity = kn_entity_create(world, NULL);
    kn_component type = kn_component_find(world, "kaname:emitter");
    const kn_field *rate = kn_component_field(world, type, "rate");
    assert_ptr_equal(kn_component_field(world, type, "spread"),
                     kn_component_field(world, type, "spread_degrees"));
    kn_emitter_def def = { .drag = 2 };
    assert_status(kn_component_read(world, entity, type, &def, sizeof def), KN_ERROR_MISSING);

    memcpy((char *)&def + rate->offset, &(float){ 30 }, sizeof(float));
    assert_ok(kn_component_write(world, entity, type, &def, sizeof def));
    assert_near(kn_emitter_get(world, entity).rate, 30, 0);
    def.rate = -1;
    assert_status(kn_component_write(world, entity, type, &def, sizeof def), KN_ERROR_ARGUMENT);
    assert_mentions(kn_world_last_error(world), "`rate` must be from 0 to 1e15");
    assert_status(kn_component_read(world, entity, type, &def, sizeof def - 1), KN_ERROR_ARGUMENT);
    assert_ok(kn_component_read(world, entity, type, &def, sizeof def));
    assert_near(def.rate, 30, 0);
    assert_null(kn_component_get(world, entity, type));
    assert_null(kn_component_add(world, entity, type, NULL));
    assert_mentions(kn_world_last_error(world), "kn_component_write");
}

WORLD_TEST(writing_a_transform_changes_only_what_differs) {
    kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .size = { 10, 10 } });
    kn_quat rotation = kn_quat_from_euler((kn_vec3){ 0.1f, 0.2f, 0.3f });
    assert_ok(kn_entity_set_rotation(world, entity, rotation));
    kn_component type = kn_component_find(world, "kaname:transform");
    size_t size = kn_component_describe(world, type)->size;
    unsigned char bytes[256];
    assert_ok(kn_component_read(world, entity, type, bytes + 1, size));
    memcpy(bytes + 1 + kn_component_field(world, type, "size")->offset, &(kn_vec3){ 40, 20, 0 },
           sizeof(kn_vec3));
    assert_ok(kn_component_write(world, entity, type, bytes + 1, size));
    assert_near2(kn_entity_pivot2(world, entity, KN_PIVOT_MAIN), 20, 10, 0);
    assert_memory_equal(((kn_quat[]){ kn_entity_rotation(world, entity) }), &rotation, sizeof rotation);
}

WORLD_TEST(writing_a_users_component_checks_its_fields_and_leaves_the_other_members) {
    kn_component type = register_guard(world, 20);
    kn_entity entity = kn_entity_create(world, NULL);
    assert_status(kn_component_write(world, entity, type, &(guard){ .health = 101 }, sizeof(guard)),
                  KN_ERROR_ARGUMENT);
    assert_status(kn_component_write(world, entity, type, &(guard){ .mood = 2 }, sizeof(guard)),
                  KN_ERROR_ARGUMENT);
    assert_null(kn_component_get(world, entity, type));
    guard *own = kn_component_add(world, entity, type, NULL);
    assert_int_equal(own->health, 20);
    own->unlisted = world;
    assert_ok(kn_component_write(world, entity, type, &(guard){ .health = 5 }, sizeof(guard)));
    assert_int_equal(own->health, 5);
    assert_ptr_equal(own->unlisted, world);
}

WORLD_TEST(a_file_gives_a_users_fields_their_words_degrees_and_defaults) {
    kn_component type = register_guard(world, 20);
    event_log warnings = { "" };
    kn_entity entity = load_json(world,
                                 "{\"kaname\": 1, \"entities\": [{\"components\": {\"guard\": "
                                 "{\"mood\": \"angry\", \"degrees\": 180, \"helth\": 1}}}]}",
                                 &warnings);
    guard *own = kn_component_get(world, entity, type);
    assert_int_equal(own->health, 20);
    assert_int_equal(own->mood, 1);
    assert_near(own->facing, KN_PI, 0);
    assert_mentions(warnings.text, "unknown key \"helth\" is ignored; the nearest known one is \"health\"");
    own->cache = 3;
    assert_true(file_has(world, "\"mood\": \"angry\""));
    assert_false(file_has(world, "cache"));
}

WORLD_TEST(a_save_keeps_its_values_when_the_defaults_or_the_ranges_disagree) {
    kn_component type = register_guard(world, 20);
    kn_component_add(world, kn_entity_create(world, NULL), type, NULL);
    kn_component_add(world, kn_entity_create(world, NULL), type,
                     &(guard){ .health = -7, .mood = 9, .cache = 5 });
    for (syntax through = AS_JSON; through <= AS_KNB; through++) {
        test_world later;
        kn_world *next = test_world_open(&later, KN_SIMD_BEST);
        register_guard(next, 50);
        kn_saved_scene saved = save_as(world, through, NULL);
        event_log warnings = { "" };
        assert_done(next, kn_scene_load(next, saved.bytes, saved.size, NULL,
                                        &(kn_load_def){ .on_warning = note, .context = &warnings }));
        const guard *loaded = kn_component_all(next, type).items;
        assert_int_equal(loaded[0].health, 20);
        assert_int_equal(loaded[1].health, -7);
        assert_int_equal(loaded[1].mood, 9);
        assert_near(loaded[1].cache, -1, 0);
        assert_mentions(warnings.text, "\"health\" should be from 0 to 100");
        kn_saved_scene_release(&saved);
        test_world_close(&later);
    }
}

WORLD_TEST(a_save_reports_each_type_that_it_leaves_out_unless_that_is_transient) {
    kn_component gold = kn_component_register(world, &(kn_component_def){ .name = "gold", .size = 4 }),
                 cache = kn_component_register(
                     world, &(kn_component_def){ .name = "cache", .size = 4, .transient = true }),
                 hover =
                     kn_component_register(world, &(kn_component_def){ .name = "hover", .transient = true });
    kn_entity hero = kn_entity_create(world, NULL), rock = kn_entity_create(world, NULL);
    kn_component_add(world, hero, cache, NULL);
    kn_component_add(world, hero, hover, NULL);
    assert_false(file_has(world, "components"));
    assert_int_equal(fixture->errors, 0);

    kn_component_add(world, hero, gold, NULL);
    kn_saved_scene saved = save_as(world, AS_KNB, &(kn_save_def){ .root = rock });
    kn_saved_scene_release(&saved);
    assert_int_equal(fixture->errors, 0);
    assert_false(file_has(world, "gold"));
    assert_int_equal(fixture->errors, 1);
    assert_mentions(kn_world_last_error(world), "the component \"gold\" of 1 entity was not saved");
}

WORLD_TEST(a_field_that_only_built_in_types_may_have_is_refused) {
    const kn_field wrong[] = {
        { .name = "a", .type = KN_FIELD_STRING },
        { .name = "a", .type = KN_FIELD_FLOAT, .flags = KN_FIELD_LIST },
        { .name = "a", .type = KN_FIELD_ENUM },
        { .name = "a", .type = KN_FIELD_ENUM, .choices = (const char *const[]){ "x", "x", NULL } },
        { .name = "a", .type = KN_FIELD_INT32, .choices = moods },
        { .name = "a", .type = KN_FIELD_INT32, .flags = KN_FIELD_IN_DEGREES },
        { .name = "a", .type = KN_FIELD_INT32, .flags = KN_FIELD_AS_BITS },
        { .name = "a", .type = KN_FIELD_INT32, .min = 1 },
        { .name = "a", .type = KN_FIELD_INT32, .key = "" },
    };
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        kn_component_def def = { .name = "wrong", .size = 64, .fields = &wrong[i], .field_count = 1 };
        assert_int_equal(kn_component_register(world, &def).bits, 0);
        assert_mentions(kn_world_last_error(world), "field 0 of \"wrong\"");
    }
}

// Tweens

static void tween_field(kn_world *world, kn_entity entity, const char *type, const char *field, float to) {
    kn_tween_move move = { KN_TWEEN_FIELD, .value = { to }, .duration = 1,
                           .component = kn_component_find(world, type), .field = field };
    assert_true(kn_entity_tween(world, entity, &move).bits);
}

WORLD_TEST(a_tween_of_a_built_in_field_starts_from_its_default_and_stops_at_its_range) {
    kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .size = { 40, 40 } });
    assert_ok(kn_camera3_add(world, entity, NULL));
    assert_ok(kn_emitter_add(world, entity, &(kn_emitter_def){ .drag = 4 }));
    assert_ok(kn_collider_add(world, entity, &(kn_collider_def){ KN_SHAPE_CIRCLE, .radius = 2 }));
    tween_field(world, entity, "kaname:camera3", "fov", kn_radians(90));
    tween_field(world, entity, "kaname:emitter", "drag", -4);
    tween_field(world, entity, "kaname:collider", "radius", 0);
    assert_ok(kn_world_step(world, 0.5f));
    assert_near(kn_degrees(kn_camera3_get(world, entity).fov), 70, 1e-3);
    assert_true(file_has(world, "\"field\": \"fov_degrees\""));
    assert_true(file_has(world, "\"to\": 90"));
    assert_ok(kn_world_step(world, 0.5f));
    assert_near(kn_emitter_get(world, entity).drag, 0, 0);
    assert_int_equal(count_at(world, 25, 20), 0); // A radius of 0 would have filled the box.
    assert_int_equal(fixture->errors, 0);
}

WORLD_TEST(a_tween_of_a_size_that_follows_the_box_at_zero_ends_at_nothing) {
    kn_entity bar = kn_entity_create(world, &(kn_entity_def){ .size = { 40, 4 } });
    assert_ok(kn_graphic_add(world, bar, &(kn_graphic_def){ .size = { 30, 4 }, .fill = kn_color_white }));
    kn_tween_move move = { KN_TWEEN_FIELD, .value = { 0, 4 }, .duration = 1,
                           .component = kn_component_find(world, "kaname:graphic"), .field = "size" };
    assert_true(kn_entity_tween(world, bar, &move).bits);
    assert_ok(kn_world_step(world, 1));
    kn_bounds2 drawn;
    kn_entity_drawn_bounds2(world, bar, 0, &drawn);
    assert_near(drawn.max.x - drawn.min.x, 0, 1e-3);
}

// Sharing

enum {
    SIDE = 32,
    CLONES = 50
};

static kn_entity make_prefab(kn_world *world) {
    static uint32_t tiles[SIDE * SIDE];
    static kn_vec2 points[200];
    static char words[1000];
    test_random random = { 1 };
    for (int i = 0; i < COUNT_OF(tiles); i++)
        tiles[i] = random_below(&random, 2);
    for (int i = 0; i < COUNT_OF(points); i++)
        points[i] = (kn_vec2){ (float)i, random_between(&random, 0, 9) };
    memset(words, 'x', sizeof words - 1);
    kn_entity prefab = kn_entity_create(world, NULL),
              line = kn_entity_create(world, &(kn_entity_def){ .parent = prefab });
    kn_asset set = kn_tile_set_create(world, &(kn_tile_set_def){ .tile_size = { 8, 8 } });
    assert_ok(kn_tile_map_add(
        world, prefab, &(kn_tile_map_def){ .tile_set = set, .columns = SIDE, .rows = SIDE, .tiles = tiles }));
    kn_tile_grid grid = { .tile_size = { 8, 8 },
                          .columns = SIDE,
                          .rows = SIDE,
                          .tiles = tiles,
                          .kind_count = 1,
                          .kinds = &(kn_tile_kind){ &(kn_shape){ .kind = KN_SHAPE_RECT }, 1 } };
    assert_ok(kn_collider_add(world, prefab,
                              &(kn_collider_def){ .grid = &grid, .is_static = true, .owner = line }));
    assert_ok(kn_collider_add(world, line,
                              &(kn_collider_def){ KN_SHAPE_POLYLINE, POINTS2(points), .is_static = true }));
    assert_ok(kn_graphic_add(
        world, line, &(kn_graphic_def){ KN_SHAPE_POLYLINE, POINTS2(points), .stroke = kn_color_white }));
    assert_ok(kn_text_add(world, line, &(kn_text_def){ .text = words }));
    assert_true(
        kn_entity_tween(world, line, &(kn_tween_move){ KN_TWEEN_PATH, .duration = 9, POINTS2(points) }).bits);
    return prefab;
}

static size_t file_size(kn_world *world, syntax through) {
    kn_saved_scene saved = save_as(world, through, NULL);
    size_t size = saved.size;
    kn_saved_scene_release(&saved);
    return size;
}

WORLD_TEST(clones_share_their_data_in_a_file_and_after_a_load) {
    kn_entity prefab = make_prefab(world), clone = prefab;
    size_t alone[] = { file_size(world, AS_JSON), file_size(world, AS_KNB) };
    assert_true(file_has(world, "\"kaname\": 1"));
    for (int i = 0; i < CLONES; i++) {
        clone = kn_entity_clone(world, prefab, kn_entity_null);
        assert_ok(kn_collider_set_groups(world, clone, KN_GROUP(i)));
    }
    assert_ok(kn_tile_map_set_tile(world, clone, 0, 0, 7));
    assert_true(file_has(world, "\"kaname\": 2"));
    for (syntax through = AS_JSON; through <= AS_KNB; through++) {
        assert_in_range(file_size(world, through), alone[through], alone[through] * CLONES / 8);
        test_world other;
        kn_world *copy = test_world_open(&other, KN_SIMD_BEST);
        carry_over(world, copy, through);
        kn_entity first = kn_entity_first_child(copy, kn_entity_null),
                  second = kn_entity_next_sibling(copy, first),
                  last = kn_entity_last_child(copy, kn_entity_null);
        kn_entity lines[] = { kn_entity_first_child(copy, first), kn_entity_first_child(copy, second) };
        assert_ptr_equal(kn_tile_map_get(copy, first).tiles, kn_tile_map_get(copy, second).tiles);
        assert_ptr_equal(kn_collider_get(copy, first).grid, kn_collider_get(copy, second).grid);
        assert_ptr_equal(kn_graphic_get(copy, lines[0]).points2, kn_graphic_get(copy, lines[1]).points2);
        assert_ptr_equal(kn_text_get(copy, lines[0]).text, kn_text_get(copy, lines[1]).text);
        assert_same_entity(kn_collider_get(copy, second).owner, lines[1]);
        assert_int_equal(kn_collider_get(copy, second).groups, KN_GROUP(0));
        assert_int_equal(kn_tile_map_tile(copy, last, 0, 0), 7);
        assert_ok(kn_tile_map_set_tile(copy, first, 1, 1, 5));
        assert_int_not_equal(kn_tile_map_tile(copy, second, 1, 1), 5);
        test_world_close(&other);
    }
}

WORLD_TEST(sharing_with_what_is_not_there_is_refused) {
    static const char *const cases[][2] = {
        { "{\"text\": {\"shares\": \"b\"}}, {\"name\": \"b\", \"text\": {}}",
          "must name an earlier entity that has a text" },
        { "{\"name\": \"a\", \"text\": {}}, {\"text\": {\"shares\": \"a\", \"text\": \"x\"}}",
          "set the same thing" },
        { "{\"name\": \"a\", \"collider\": {}}, {\"collider\": {\"shares\": \"a\", \"shape\": \"mesh\"}}",
          "needs its points" },
        { "{\"tweens\": [{\"id\": 1, \"shares\": 1}]}", "of an earlier tween" },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        int length = snprintf(text, sizeof text, "{\"kaname\": 2, \"entities\": [%s]}", cases[i][0]);
        event_log warnings = { "" };
        assert_status(kn_scene_instantiate(world, text, (size_t)length, NULL,
                                           &(kn_load_def){ .on_warning = note, .context = &warnings }),
                      KN_ERROR_FORMAT);
        assert_mentions(kn_world_last_error(world), cases[i][1]);
    }
}

WORLD_TEST(a_tween_of_an_automatic_field_starts_from_the_value_in_effect) {
    kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .size = { 40, 60 } }),
              sign = kn_entity_create(world, NULL);
    assert_ok(kn_collider_add(world, entity, &(kn_collider_def){ .shape = KN_SHAPE_CIRCLE }));
    assert_ok(kn_graphic_add(world, entity, NULL));
    assert_ok(kn_emitter_add(world, entity, NULL));
    assert_ok(kn_camera3_add(world, entity, &(kn_camera3_def){ .height = 2 }));
    assert_ok(kn_text_add(world, sign, &(kn_text_def){ .text = "Hi" }));
    float height = kn_entity_size2(world, sign).y;
    tween_field(world, entity, "kaname:collider", "radius", 30);
    tween_field(world, entity, "kaname:graphic", "size", 20);
    tween_field(world, entity, "kaname:emitter", "life", 3);
    tween_field(world, entity, "kaname:camera3", "far_distance", 100);
    tween_field(world, sign, "kaname:text", "size", 30); // The built-in font is of size 10.
    assert_ok(kn_world_step(world, 0.5f));
    assert_near(kn_collider_get(world, entity).radius, 25, 1e-5f);
    assert_near(kn_graphic_get(world, entity).size[0], 30, 1e-5f);
    assert_near(kn_emitter_get(world, entity).life[0], 2, 1e-5f);
    assert_near(kn_camera3_get(world, entity).far_distance, 150, 1e-4f);
    assert_near(kn_entity_size2(world, sign).y, 2 * height, 1e-4f);
}

WORLD_TEST(a_tween_of_a_field_and_one_of_its_constant_take_over_from_each_other) {
    for (int is_field_newer = 0; is_field_newer < 2; is_field_newer++) {
        kn_entity entity = kn_entity_create(world, NULL);
        kn_tween_move older = { KN_TWEEN_OPACITY, .duration = 2 },
                      newer = { KN_TWEEN_OPACITY, .value = { 0.5f }, .duration = 1 };
        kn_tween_move *by_field = is_field_newer ? &newer : &older;
        by_field->what = KN_TWEEN_FIELD;
        by_field->component = kn_component_find(world, "kaname:look");
        by_field->field = "opacity";
        assert_true(kn_entity_tween(world, entity, &older).bits);
        assert_true(kn_entity_tween(world, entity, &newer).bits);
        for (int step = 0; step < 6; step++)
            assert_ok(kn_world_step(world, 0.5f));
        assert_near(kn_entity_opacity(world, entity), 0.5f, 0);
    }
}

WORLD_TEST(a_transform_is_copied_and_reset_with_all_its_pivots) {
    kn_component type = kn_component_find(world, "kaname:transform");
    size_t size = kn_component_describe(world, type)->size;
    kn_entity from = kn_entity_create(world, &(kn_entity_def){ .size = { 10, 10, 10 } }),
              to = kn_entity_create(world, NULL);
    assert_ok(kn_entity_set_pivot2(world, from, KN_PIVOT_ROTATION, (kn_vec2){ 1, 1 }));
    assert_ok(kn_entity_set_pivot_fraction2(world, from, KN_PIVOT_SCALE, (kn_vec2){ 1, 0.25f }));
    assert_ok(kn_entity_set_depth_skew(world, from, (kn_vec2){ 0.3f, 0 }));
    assert_ok(kn_entity_set_scale2(world, from, (kn_vec2){ 2, 3 }));
    assert_ok(kn_entity_set_angle(world, from, 1));
    unsigned char bytes[256];
    assert_ok(kn_component_read(world, from, type, bytes, size));
    assert_ok(kn_component_write(world, to, type, bytes, size));
    assert_ok(kn_entity_set_size2(world, from, (kn_vec2){ 40, 20 }));
    assert_ok(kn_entity_set_size2(world, to, (kn_vec2){ 40, 20 }));
    kn_affine3 wanted = kn_entity_world_matrix3(world, from), copied = kn_entity_world_matrix3(world, to);
    assert_memory_equal(&copied, &wanted, sizeof wanted);

    assert_ok(kn_component_remove(world, to, type));
    assert_ok(kn_entity_set_size2(world, to, (kn_vec2){ 40, 20 }));
    assert_near2(kn_entity_pivot2(world, to, KN_PIVOT_ROTATION), 20, 10, 0);
    assert_near2(kn_entity_depth_skew(world, to), 0, 0, 0);
}

WORLD_TEST(an_enum_word_that_the_program_has_dropped_only_warns) {
    kn_component type = register_guard(world, 20);
    event_log warnings = { "" };
    kn_entity root = load_json(world,
                               "{\"kaname\": 1, \"entities\": [{\"components\": {\"guard\": {\"mood\": "
                               "\"angery\", \"health\": 7}}}]}",
                               &warnings);
    assert_mentions(warnings.text,
                    "\"mood\" has no choice \"angery\", and keeps its default; the nearest is \"angry\"");
    assert_int_equal(((guard *)kn_component_get(world, root, type))->health, 7);
}

WORLD_TEST(the_names_of_built_in_types_are_reserved) {
    assert_false(kn_component_register(world, &(kn_component_def){ .name = "kaname:later" }).bits);
    assert_status(kn_world_last_status(world), KN_ERROR_EXISTS);
}

WORLD_TEST(clones_share_their_attributes_in_a_file_and_after_it) {
    char story[4000] = "";
    memset(story, 'a', sizeof story - 1);
    kn_entity first = kn_entity_create(world, &(kn_entity_def){ .name = "book" });
    assert_ok(kn_entity_set_class(world, first, "prop"));
    assert_ok(kn_entity_set_attributes(world, first,
                                       &(kn_attribute){ "story", KN_ATTRIBUTE_TEXT, .text = story }, 1));
    for (int i = 0; i < 20; i++)
        kn_entity_clone(world, first, kn_entity_null);
    for (syntax as = AS_JSON; as <= AS_KNB; as++) {
        kn_saved_scene saved = save_as(world, as, NULL);
        assert_true(saved.size < 2 * sizeof story);
        load_as(world, as, saved);
        kn_saved_scene_release(&saved);
        kn_entity last = kn_entity_last_child(world, kn_entity_null);
        assert_string_equal(kn_entity_class(world, last), "prop");
        assert_string_equal(kn_entity_attribute(world, last, "story").text, story);
        assert_ptr_equal(kn_entity_attribute(world, last, "story").text,
                         kn_entity_attribute(world, kn_world_find_id(world, 0), "story").text);
    }
    const char *const bad =
        "{\"kaname\": 2, \"entities\": [{\"attributes\": 1}, {\"id\": 1, \"attributes\": {\"a\": 1}}]}";
    assert_status(kn_scene_load(world, bad, strlen(bad), NULL, NULL), KN_ERROR_FORMAT);
    assert_mentions(kn_world_last_error(world), "name an earlier entity");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(an_entity_lists_its_built_in_components_and_then_the_users),
        WORLD_TEST_ENTRY(a_user_may_name_a_type_as_a_built_in_key),
        WORLD_TEST_ENTRY(a_built_in_field_is_read_and_written_by_name_with_the_usual_checks),
        WORLD_TEST_ENTRY(writing_a_transform_changes_only_what_differs),
        WORLD_TEST_ENTRY(writing_a_users_component_checks_its_fields_and_leaves_the_other_members),
        WORLD_TEST_ENTRY(a_file_gives_a_users_fields_their_words_degrees_and_defaults),
        WORLD_TEST_ENTRY(a_save_keeps_its_values_when_the_defaults_or_the_ranges_disagree),
        WORLD_TEST_ENTRY(a_save_reports_each_type_that_it_leaves_out_unless_that_is_transient),
        WORLD_TEST_ENTRY(a_field_that_only_built_in_types_may_have_is_refused),
        WORLD_TEST_ENTRY(a_tween_of_a_built_in_field_starts_from_its_default_and_stops_at_its_range),
        WORLD_TEST_ENTRY(a_tween_of_a_size_that_follows_the_box_at_zero_ends_at_nothing),
        WORLD_TEST_ENTRY(clones_share_their_data_in_a_file_and_after_a_load),
        WORLD_TEST_ENTRY(sharing_with_what_is_not_there_is_refused),
        WORLD_TEST_ENTRY(a_tween_of_an_automatic_field_starts_from_the_value_in_effect),
        WORLD_TEST_ENTRY(a_tween_of_a_field_and_one_of_its_constant_take_over_from_each_other),
        WORLD_TEST_ENTRY(a_transform_is_copied_and_reset_with_all_its_pivots),
        WORLD_TEST_ENTRY(an_enum_word_that_the_program_has_dropped_only_warns),
        WORLD_TEST_ENTRY(the_names_of_built_in_types_are_reserved),
        WORLD_TEST_ENTRY(clones_share_their_attributes_in_a_file_and_after_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
