// The JSON reader through its C API. The messages and encodings are tested with the command.
#include "test.h"

#include <kaname/io.h>

#include <stdio.h>
#include <string.h>

#define PI 3.14159265f
#define EXAMPLE KN_SOURCE_DIR "/examples/turning_wall.json"

// The scenes here are written with ' for ", to spare the backslashes.
static kn_status load(kn_world *world, const char *entities, const kn_load_def *def) {
    char text[1024];
    int size = snprintf(text, sizeof text, "{'kaname': 1, 'entities': [%s]}", entities);
    assert_in_range(size, 0, sizeof text - 1);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return kn_scene_instantiate(world, text, (size_t)size, "level.json", def);
}

// Returns the last root.
static kn_entity load_entity(kn_world *world, const char *entities) {
    if (load(world, entities, NULL) != KN_OK) fail_msg("%s", kn_world_last_error(world));
    return kn_entity_last_child(world, kn_entity_null);
}

static void check_vector(const char *scene, kn_vec3 got, kn_vec3 wanted) {
    test_check_near3(got, wanted, 1e-5, scene, __FILE__, __LINE__);
}

// Entities

static kn_vec3 skew(kn_world *world, kn_entity entity) {
    return test_vec3_of(kn_entity_skew(world, entity));
}

static kn_vec3 depth_skew(kn_world *world, kn_entity entity) {
    return test_vec3_of(kn_entity_depth_skew(world, entity));
}

static kn_vec3 flips(kn_world *world, kn_entity entity) {
    return (kn_vec3){ kn_entity_is_flipped(world, entity, KN_AXIS_X),
                      kn_entity_is_flipped(world, entity, KN_AXIS_Y),
                      kn_entity_is_flipped(world, entity, KN_AXIS_Z) };
}

static kn_vec3 spin(kn_world *world, kn_entity entity) {
    return (kn_vec3){ 0, 0, kn_entity_spin(world, entity) };
}

WORLD_TEST(each_key_reaches_its_value) {
    static const struct {
        const char *entity;
        kn_vec3 (*get)(kn_world *, kn_entity);
        kn_vec3 wanted;
    } cases[] = {
        { "{'position': [1, -2.5]}", kn_entity_position3, { 1, -2.5f, 0 } },
        { "{'position': [1, 2, 3e2]}", kn_entity_position3, { 1, 2, 300 } },
        { "{'size': [4, 5]}", kn_entity_size3, { 4, 5, 0 } },
        { "{'size': [4, 5, 6]}", kn_entity_size3, { 4, 5, 6 } },
        { "{'anchor': [0.5, 1, 0.25]}", kn_entity_anchor3, { 0.5f, 1, 0.25f } },
        { "{}", kn_entity_scale3, { 1, 1, 1 } },
        { "{'scale': null}", kn_entity_scale3, { 1, 1, 1 } },
        { "{'scale': 0}", kn_entity_scale3, { 0, 0, 0 } },
        { "{'scale': 3}", kn_entity_scale3, { 3, 3, 3 } },
        { "{'scale': [-1, 2]}", kn_entity_scale3, { -1, 2, 1 } },
        { "{'scale': [2, 3, 4]}", kn_entity_scale3, { 2, 3, 4 } },
        { "{'display_size': [8, 15], 'size': [4, 5, 6]}", kn_entity_scale3, { 2, 3, 1 } },
        { "{'display_size': [8, 15, 3], 'size': [4, 0, 6]}", kn_entity_scale3, { 2, 1, 0.5f } },
        { "{'degrees': 720}", kn_entity_euler, { 0, 0, 4 * PI } },
        { "{'euler_degrees': [30, 45, -90]}", kn_entity_euler, { PI / 6, PI / 4, -PI / 2 } },
        { "{'quaternion': [3, 0, 0, 3]}", kn_entity_euler, { PI / 2, 0, 0 } },
        { "{'skew_degrees': [30, -45]}", skew, { PI / 6, -PI / 4, 0 } },
        { "{'depth_skew_degrees': [30, -45]}", depth_skew, { PI / 6, -PI / 4, 0 } },
        { "{'flip': [true, false]}", flips, { 1, 0, 0 } },
        { "{'flip': [false, true, true]}", flips, { 0, 1, 1 } },
        { "{'velocity': [7, 8]}", kn_entity_velocity3, { 7, 8, 0 } },
        { "{'velocity': [7, 8, 9]}", kn_entity_velocity3, { 7, 8, 9 } },
        { "{'spin_degrees': -180}", spin, { 0, 0, -PI } },
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        check_vector(cases[i].entity, cases[i].get(world, load_entity(world, cases[i].entity)),
                     cases[i].wanted);
}

WORLD_TEST(each_pivot_key_sets_its_own_stage) {
    static const char *const keys[] = { [KN_PIVOT_MAIN] = "pivot",
                                        [KN_PIVOT_SCALE] = "scale_pivot",
                                        [KN_PIVOT_SKEW] = "skew_pivot",
                                        [KN_PIVOT_ROTATION] = "rotation_pivot" };
    static const char *const endings[] = { "': [1, 4, 9]", "_fraction': [0.1, 0.2, 0.3]" };
    const kn_vec3 given = { 1, 4, 9 }, middle = { 5, 10, 15 };
    for (int key = 0; key < COUNT_OF(keys); key++) {
        for (int form = 0; form < COUNT_OF(endings); form++) {
            char text[128];
            snprintf(text, sizeof text, "{'size': [10, 20, 30], '%s%s}", keys[key], endings[form]);
            kn_entity entity = load_entity(world, text);
            for (int stage = 0; stage < COUNT_OF(keys); stage++) {
                check_vector(text, kn_entity_pivot3(world, entity, (kn_pivot)stage),
                             key == stage || key == KN_PIVOT_MAIN ? given : middle);
            }
        }
    }
}

WORLD_TEST(a_matrix_holds_whatever_the_box_and_pivot) {
    kn_entity entity = load_entity(world, "{'matrix': [0, 2, 0, 0, 3, 1, 0, 0, 0, 0, 4, 0, 5, 6, 7, 1],"
                                          " 'size': [10, 20], 'anchor': [1, 0], 'pivot': [3, 4]}");
    assert_near3(kn_entity_to_world3(world, entity, (kn_vec3){ 0, 0, 0 }), 5, 6, 7, 1e-4);
    assert_near3(kn_entity_to_world3(world, entity, (kn_vec3){ 1, 0, 0 }), 5, 8, 7, 1e-4);
    assert_near3(kn_entity_to_world3(world, entity, (kn_vec3){ 0, 1, 1 }), 8, 7, 11, 1e-4);
    assert_near2(kn_entity_pivot2(world, entity, KN_PIVOT_MAIN), 3, 4, 0);
}

WORLD_TEST(each_switch_sets_only_itself) {
    static const char *const keys[] = { "hidden", "disabled", "collision_layer", "fixed_pivots" };
    for (int i = 0; i < 2 * COUNT_OF(keys); i++) {
        int key = i / 2;
        bool is_on = i % 2;
        char text[64];
        snprintf(text, sizeof text, "{'%s': %s}", keys[key], is_on ? "true" : "false");
        kn_entity entity = load_entity(world, text);
        const bool got[] = { kn_entity_is_hidden(world, entity), !kn_entity_is_enabled(world, entity),
                             kn_entity_is_collision_layer(world, entity),
                             kn_entity_has_fixed_pivots(world, entity) };
        for (int each = 0; each < COUNT_OF(keys); each++)
            assert_int_equal(got[each], is_on && each == key);
    }
}

WORLD_TEST(user_values_are_exact) {
    static const struct {
        const char *entity;
        uint64_t wanted;
    } cases[] = {
        { "{}", 0 },
        { "{'user': 7.0}", 7 },
        { "{'user': 9223372036854775807}", INT64_MAX },
        { "{'user': -1}", UINT64_MAX },
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(kn_entity_user(world, load_entity(world, cases[i].entity)), cases[i].wanted);
}

WORLD_TEST(entities_are_made_in_file_order) {
    load_entity(world, "{'name': 'a', 'children': [{'name': '要', 'children': [{}]}, {'name': 'c'}]},"
                       "{'name': 'd', 'children': []}");
    static const char *const paths[] = { "a", "a/要", "a/要/Entity_2", "a/c", "d" };
    assert_int_equal(kn_world_entity_count(world), COUNT_OF(paths));
    for (int id = 0; id < COUNT_OF(paths); id++)
        assert_int_equal(kn_entity_id(world, kn_entity_find_path(world, kn_entity_null, paths[id])), id);
}

// Colliders

WORLD_TEST(each_collider_key_reaches_its_field) {
    static const kn_vec2 in_2d[] = { { 1, 2 }, { 3, 4 }, { 0, 9 } };
    static const kn_vec3 in_3d[] = { { 1, 2, 0 }, { 3, 4, 5 }, { 0, 9, 0 }, { 7, 0, 0 } };
    static const uint32_t triangle[] = { 2, 0, 1 };
    static const struct {
        const char *keys;
        kn_collider_def wanted;
    } cases[] = {
        { "", { .shape = KN_SHAPE_RECT } },
        { "'shape': 'rect', 'size': [3, 4]", { .size = { 3, 4 } } },
        { "'shape': 'circle'", { .shape = KN_SHAPE_CIRCLE } },
        { "'shape': 'circle', 'radius': 2.5", { .shape = KN_SHAPE_CIRCLE, .radius = 2.5f } },
        { "'offset': [-1, 2]", { .offset = { -1, 2 } } },
        { "'groups': [0, 63]", { .groups = KN_GROUP(0) | KN_GROUP(63) } },
        { "'ignores': [5, 5.0]", { .ignores = KN_GROUP(5) } },
        { "'only': [32], 'groups': []", { .only = KN_GROUP(32) } },
        { "'static': true", { .is_static = true } },
        { "'show': true", { .show = true } },
        { "'swept': true", { .swept = true } },
        { "'solid': true", { .solid = true } },
        { "'one_way': true", { .one_way = true } },
        { "'size': [3, 4, -5]", { .size = { 3, 4 } } },
        { "'shape': 'box', 'size': [3, 4, 5]", { .shape = KN_SHAPE_BOX, .size = { 3, 4, 5 } } },
        { "'shape': 'sphere', 'offset': [1, 2, 3]", { .shape = KN_SHAPE_SPHERE, .offset = { 1, 2, 3 } } },
        { "'shape': 'capsule', 'points': [[1, 2], [3, 4, 5]], 'radius': 2",
          { .shape = KN_SHAPE_CAPSULE2, .radius = 2, .points2 = in_2d, .point_count = 2 } },
        { "'shape': 'polygon', 'points': [[1, 2], [3, 4], [0, 9]]",
          { .shape = KN_SHAPE_POLYGON, .points2 = in_2d, .point_count = 3 } },
        { "'shape': 'polyline', 'points': [[1, 2], [3, 4]]",
          { .shape = KN_SHAPE_POLYLINE, .points2 = in_2d, .point_count = 2 } },
        { "'shape': 'capsule3', 'points': [[1, 2], [3, 4, 5]], 'radius': 2",
          { .shape = KN_SHAPE_CAPSULE3, .radius = 2, .points3 = in_3d, .point_count = 2 } },
        { "'shape': 'hull', 'points': [[1, 2], [3, 4, 5], [0, 9], [7, 0]]",
          { .shape = KN_SHAPE_HULL, .points3 = in_3d, .point_count = 4 } },
        { "'shape': 'mesh', 'points': [[1, 2], [3, 4, 5], [0, 9]], 'triangles': [[2, 0, 1.0]]",
          { .shape = KN_SHAPE_MESH,
            .points3 = in_3d,
            .point_count = 3,
            .triangles = triangle,
            .triangle_count = 1 } },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "{'size': [8, 8], 'collider': {%s}}", cases[i].keys);
        kn_entity entity = load_entity(world, text);
        assert_true(kn_collider_exists(world, entity));
        kn_collider_def got = kn_collider_get(world, entity), wanted = cases[i].wanted;
        assert_int_equal(got.shape, wanted.shape);
        assert_memory_equal(got.size, wanted.size, sizeof got.size);
        assert_near(got.radius, wanted.radius, 0);
        assert_memory_equal(got.offset, wanted.offset, sizeof got.offset);
        assert_int_equal(got.groups, wanted.groups);
        assert_int_equal(got.ignores, wanted.ignores);
        assert_int_equal(got.only, wanted.only);
        assert_same_entity(got.owner, kn_entity_null);
        assert_int_equal(got.is_static, wanted.is_static);
        assert_int_equal(got.show, wanted.show);
        assert_int_equal(got.swept, wanted.swept);
        assert_int_equal(got.solid, wanted.solid);
        assert_int_equal(got.one_way, wanted.one_way);
        assert_int_equal(got.point_count, wanted.point_count);
        assert_int_equal(got.triangle_count, wanted.triangle_count);
        if (wanted.points2) assert_memory_equal(got.points2, in_2d, (size_t)got.point_count * sizeof *in_2d);
        if (wanted.points3) assert_memory_equal(got.points3, in_3d, (size_t)got.point_count * sizeof *in_3d);
        if (wanted.triangles) assert_memory_equal(got.triangles, triangle, sizeof triangle);
    }
    assert_false(kn_collider_exists(world, load_entity(world, "{'size': [8, 8], 'collider': null}")));
}

WORLD_TEST(each_listed_shape_keeps_its_own_keys) {
    kn_collider_def got = kn_collider_get(
        world, load_entity(world, "{'collider': {'offset': [1, 2], 'shapes': ["
                                  "{'size': [3, 4], 'offset': [5, 6], 'solid': true},"
                                  "{'shape': 'polyline', 'points': [[0, 0], [7, 8]], 'one_way': true}]}}"));
    assert_int_equal(got.shape_count, 2);
    assert_near(got.offset[1], 2, 0);
    assert_near(got.shapes[0].size[1], 4, 0);
    assert_near(got.shapes[0].offset[1], 6, 0);
    assert_true(got.shapes[0].solid && !got.shapes[0].one_way);
    assert_int_equal(got.shapes[1].kind, KN_SHAPE_POLYLINE);
    assert_near2(got.shapes[1].points2[1], 7, 8, 0);
    assert_true(got.shapes[1].one_way && !got.shapes[1].solid);
}

WORLD_TEST(a_grid_keeps_every_bit_of_its_tiles) {
    static const uint32_t tiles[] = { 0,
                                      1,
                                      2,
                                      KN_TILE_FLIP_X | 1,
                                      KN_TILE_FLIP_Y | 3,
                                      KN_TILE_FLIP_X | KN_TILE_FLIP_Y | KN_TILE_FLIP_DIAGONAL | 2 };
    const kn_tile_grid *got =
        kn_collider_get(world,
                        load_entity(world, "{'collider': {'grid': {'tile_size': [16, 8],"
                                           "'kinds': [{'solid': true}, [{}, {'shape': 'circle'}], []],"
                                           "'tiles': [[0, 1, 2.0], [2147483649, 1073741827, 3758096386]]}}}"))
            .grid;
    assert_int_equal(got->columns, 3);
    assert_int_equal(got->rows, 2);
    assert_near2(got->tile_size, 16, 8, 0);
    assert_memory_equal(got->tiles, tiles, sizeof tiles);
    assert_int_equal(got->kind_count, 3);
    assert_true(got->kinds[0].shapes[0].solid);
    assert_int_equal(got->kinds[1].shapes[1].kind, KN_SHAPE_CIRCLE);
    assert_int_equal(got->kinds[2].shape_count, 0);
}

WORLD_TEST(each_mover_key_reaches_its_field) {
    static const struct {
        const char *keys;
        kn_mover_def wanted;
    } cases[] = {
        { "", { .top_down = false } },
        { "'up': [1, 0]", { .up = { 1, 0 } } },
        { "'up': [0, 0, 1]", { .up = { 0, 0, 1 } } },
        { "'max_slope_degrees': 30", { .max_slope = PI / 6 } },
        { "'snap_distance': 2, 'step_height': 0", { .snap_distance = 2 } },
        { "'step_height': 3", { .step_height = 3 } },
        { "'skin': 0.5", { .skin = 0.5f } },
        { "'top_down': true", { .top_down = true } },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[128];
        snprintf(text, sizeof text, "{'collider': {'shape': 'box'}, 'mover': {%s}}", cases[i].keys);
        kn_entity entity = load_entity(world, text);
        assert_true(kn_mover_exists(world, entity));
        kn_mover_def got = kn_mover_get(world, entity), wanted = cases[i].wanted;
        assert_memory_equal(got.up, wanted.up, sizeof got.up);
        assert_near(got.max_slope, wanted.max_slope, 1e-6);
        assert_near(got.snap_distance, wanted.snap_distance, 0);
        assert_near(got.step_height, wanted.step_height, 0);
        assert_near(got.skin, wanted.skin, 0);
        assert_int_equal(got.top_down, wanted.top_down);
    }
    assert_false(kn_mover_exists(world, load_entity(world, "{'collider': {}, 'mover': null}")));
}

static int64_t owner_of(kn_world *world, int64_t id) {
    return kn_entity_id(world, kn_collider_get(world, kn_world_find_id(world, id)).owner);
}

WORLD_TEST(an_owner_is_an_ancestor_or_else_the_one_in_the_file_with_that_name) {
    kn_entity_create(world, &(kn_entity_def){ .name = "knight" });
    load_entity(world, "{'name': 'boss', 'children': [{'collider': {'owner': 'boss'}}]},"
                       "{'name': 'boss', 'children': [{'collider': {'owner': 'boss'}}]},"
                       "{'collider': {'owner': 'knight'}}, {'name': 'knight'}");
    assert_int_equal(owner_of(world, 2), 1);
    assert_int_equal(owner_of(world, 4), 3);
    assert_int_equal(owner_of(world, 5), 6);
}

// Ways to load

WORLD_TEST(a_file_loads_under_a_parent_as_often_as_asked) {
    kn_entity parent = kn_entity_create(world, &(kn_entity_def){ .position = { 1000, 0 } });
    kn_entity first = kn_entity_create(world, &(kn_entity_def){ .parent = parent });
    for (int copy = 0; copy < 2; copy++) {
        assert_ok(kn_scene_instantiate_file(world, EXAMPLE, &(kn_load_def){ .parent = parent }));
        kn_entity wall = kn_entity_find_child(world, kn_entity_last_child(world, parent), "wall");
        assert_int_equal(kn_entity_id(world, wall), 4 + 3 * copy);
        assert_near2(kn_entity_world_position2(world, wall), 1300, 100, 0);
    }
    assert_same_entity(kn_entity_first_child(world, parent), first);
    assert_int_equal(kn_entity_child_count(world, parent), 3);
    assert_int_equal(fixture->errors, 0);
}

WORLD_TEST(memory_is_read_to_its_size_and_no_further) {
    static const char text[] = "{\"kaname\": 1, /* 要 */ \"entities\": [{\"name\": \"a\\\"\"},]}";
    for (size_t size = 1; size < sizeof text; size++) {
        char *bytes = test_malloc(size);
        memcpy(bytes, text, size);
        assert_status(kn_scene_instantiate(world, bytes, size, NULL, NULL),
                      size == sizeof text - 1 ? KN_OK : KN_ERROR_FORMAT);
        assert_memory_equal(bytes, text, size);
        test_free(bytes);
    }
    assert_string_equal(kn_entity_name(world, kn_world_find_id(world, 0)), "a\"");
}

static void instantiate_example(kn_world *world, const kn_event *event, void *context) {
    (void)event, (void)context;
    assert_ok(kn_scene_instantiate_file(world, EXAMPLE, NULL));
}

WORLD_TEST(a_handler_may_load) {
    kn_world_once(world, KN_EVENT_UPDATE, instantiate_example, NULL);
    assert_ok(kn_world_step(world, STEP));
    assert_int_equal(kn_world_entity_count(world), 3);
}

enum {
    LOG_SIZE = 1024
};

static void log_warning(const char *message, void *log) {
    size_t length = strlen(log);
    snprintf((char *)log + length, LOG_SIZE - length, "%s\n", message);
}

WORLD_TEST(each_warning_comes_once_and_is_no_error) {
    char log[LOG_SIZE] = "";
    assert_ok(load(world, "{'name': 'a', 'postion': [1, 2], 'children': [{'collider': {'group': [1]}}]}",
                   &(kn_load_def){ .on_warning = log_warning, .context = log }));
    assert_string_equal(log,
                        "level.json: entity \"a\" (entities[0]): "
                        "unknown key \"postion\" is ignored; the nearest known one is \"position\"\n"
                        "level.json: entities[0].children[0]: "
                        "collider: unknown key \"group\" is ignored; the nearest known one is \"groups\"\n"
                        "level.json: entities[0].children[0]: "
                        "collider: it has no area, so it meets nothing; give the entity a \"size\"\n");
    assert_int_equal(kn_world_entity_count(world), 2);
    assert_int_equal(fixture->errors, 0);
}

// Failures

static void count_call(kn_world *world, const kn_event *event, void *calls) {
    (void)world, (void)event;
    ++*(int *)calls;
}

WORLD_TEST(a_bad_file_leaves_the_world_as_it_was) {
    static const char *const bad_endings[] = {
        "{",
        "7",
        "{'size': 'large'}",
        "{'size': [-1, 1]}",
        "{'collider': {'owner': 'nobody'}}",
        "{'collider': {'shapes': [{'shape': 'polygon', 'points': [[0, 0]]}]}}",
        "{'mover': {'skin': 0}}",
    };
    kn_entity parent = make_rect(world, 0, 0, 8, 8);
    int calls = 0;
    for (kn_event_type type = KN_EVENT_DESTROY; type <= KN_EVENT_HIT; type++)
        kn_world_on(world, type, count_call, &calls);

    for (int i = 0; i < COUNT_OF(bad_endings); i++) {
        char text[256];
        snprintf(text, sizeof text, "{'size': [8, 8], 'collider': {}, 'children': [{}]}, %s", bad_endings[i]);
        assert_status(load(world, text, &(kn_load_def){ .parent = parent }), KN_ERROR_FORMAT);
        assert_status(kn_world_last_status(world), KN_ERROR_FORMAT);
        assert_int_equal(fixture->errors, i + 1);
    }

    assert_ok(kn_world_step(world, STEP));
    assert_int_equal(calls, 0);
    assert_int_equal(kn_world_entity_count(world), 1);
    assert_int_equal(kn_entity_id(world, kn_entity_create(world, NULL)), 1);
}

#define assert_refused(call, status, message)                                                                \
    (assert_status(call, status), assert_string_equal(kn_world_last_error(world), message))

WORLD_TEST(a_bad_call_is_explained) {
    kn_entity dead = kn_entity_create(world, NULL);
    kn_entity_destroy(world, dead);
    assert_refused(load(world, "{}", &(kn_load_def){ .parent = dead }), KN_ERROR_STALE,
                   "level.json: the parent was destroyed; pass a living one, or null");
    assert_refused(kn_scene_instantiate_file(world, "no/such.json", NULL), KN_ERROR_FILE,
                   "no/such.json: No such file or directory");
    assert_refused(kn_scene_instantiate(world, NULL, 0, NULL, NULL), KN_ERROR_FORMAT,
                   "scene: the file is empty");
    assert_refused(kn_scene_instantiate(world, "", KN_MAX_FILE_BYTES + 1, "big", NULL), KN_ERROR_LIMIT,
                   "big: the file is over the limit of 256 MiB");
    assert_refused(kn_scene_instantiate(world, NULL, 1, NULL, NULL), KN_ERROR_ARGUMENT,
                   "kn_scene_instantiate: the bytes are null");
    assert_refused(kn_scene_instantiate_file(world, NULL, NULL), KN_ERROR_ARGUMENT,
                   "kn_scene_instantiate_file: the path is null");
    assert_status(kn_scene_instantiate(NULL, "{}", 2, NULL, NULL), KN_ERROR_ARGUMENT);
    assert_status(kn_scene_instantiate_file(NULL, EXAMPLE, NULL), KN_ERROR_ARGUMENT);
    assert_int_equal(kn_world_entity_count(world), 0);
}

TEST(running_out_of_memory_leaves_no_entity_and_leaks_nothing) {
    static const char scene[] =
        "{'name': 'a', 'size': [8, 8, 8], 'euler_degrees': [1, 2, 3], 'skew_pivot': [1, 1], 'children': ["
        "  {'name': 'b', 'velocity': [1, 2], 'spin_degrees': 3, 'collider': {'size': [1, 1], 'owner': "
        "'a'}}]},"
        "{'name': 'c', 'size': [4, 4], 'skew_degrees': [5, 0], 'collider': {'shape': 'circle'}},"
        "{'mover': {}, 'collider': {'swept': true, 'shapes': [{'shape': 'capsule', 'radius': 1,"
        "  'points': [[0, 0], [0, 4]]}]}},"
        "{'collider': {'grid': {'tile_size': [4, 4], 'kinds': [{}], 'tiles': [[1, 0]]}}}";
    long failures = 0;
    for (kn_status status = KN_ERROR_MEMORY; status != KN_OK; failures++) {
        test_world fixture;
        kn_world *world = test_world_open(&fixture, KN_SIMD_BEST);
        fixture.failing_from = fixture.allocations + 1 + failures;
        status = load(world, scene, NULL);
        fixture.failing_from = 0;
        if (status != KN_OK) {
            assert_status(status, KN_ERROR_MEMORY);
            assert_non_null(strstr(kn_world_last_error(world), "out of memory"));
            assert_int_equal(kn_world_entity_count(world), 0);
            assert_ok(load(world, scene, NULL));
        }
        assert_ok(kn_world_step(world, 1));
        assert_int_equal(kn_world_entity_count(world), 5);
        assert_near2(kn_entity_position2(world, kn_world_find_name(world, "b")), 1, 2, 0);
        test_world_close(&fixture);
    }
    assert_true(failures > 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(each_key_reaches_its_value),
        WORLD_TEST_ENTRY(each_pivot_key_sets_its_own_stage),
        WORLD_TEST_ENTRY(a_matrix_holds_whatever_the_box_and_pivot),
        WORLD_TEST_ENTRY(each_switch_sets_only_itself),
        WORLD_TEST_ENTRY(user_values_are_exact),
        WORLD_TEST_ENTRY(entities_are_made_in_file_order),
        WORLD_TEST_ENTRY(each_collider_key_reaches_its_field),
        WORLD_TEST_ENTRY(each_listed_shape_keeps_its_own_keys),
        WORLD_TEST_ENTRY(a_grid_keeps_every_bit_of_its_tiles),
        WORLD_TEST_ENTRY(each_mover_key_reaches_its_field),
        WORLD_TEST_ENTRY(an_owner_is_an_ancestor_or_else_the_one_in_the_file_with_that_name),
        WORLD_TEST_ENTRY(a_file_loads_under_a_parent_as_often_as_asked),
        WORLD_TEST_ENTRY(memory_is_read_to_its_size_and_no_further),
        WORLD_TEST_ENTRY(a_handler_may_load),
        WORLD_TEST_ENTRY(each_warning_comes_once_and_is_no_error),
        WORLD_TEST_ENTRY(a_bad_file_leaves_the_world_as_it_was),
        WORLD_TEST_ENTRY(a_bad_call_is_explained),
        cmocka_unit_test(running_out_of_memory_leaves_no_entity_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
