// The files in tests/samples were written by a release, and every later version must open them whole.
#include "motley.h"
#include "saving.h"

#include <glob.h>
#include <jansson.h>
#include <unistd.h>

// These become the past of the floor, which has a test of its own below.
static bool is_migrated(const char *key) {
    return strncmp(key, "foothold_", strlen("foothold_")) == 0;
}

// Assets with no name are numbered in the order of their first use, which a later version may change.
static json_t *renamed;

static bool is_numbered(const json_t *name) {
    return json_is_string(name) && strncmp(json_string_value(name), "Asset_", strlen("Asset_")) == 0;
}

static const char *key_now(const char *key) {
    const char *name = json_string_value(json_object_get(renamed, key));
    return name ? name : key;
}

// A later version may write more keys, but must have kept all that there were.
// NOLINTNEXTLINE(misc-no-recursion): as deep as a sample is.
static void assert_holds(json_t *written, json_t *sample, const char *where) {
    const char *key = NULL;
    json_t *part = NULL;
    size_t index = 0;
    if (is_migrated(where)) return;
    if (json_is_object(sample)) {
        json_object_foreach(sample, key, part)
            assert_holds(json_object_get(written, key_now(key)), part, key);
    } else if (json_is_array(sample) && json_array_size(written) == json_array_size(sample)) {
        json_array_foreach(sample, index, part) assert_holds(json_array_get(written, index), part, where);
    } else if (is_numbered(sample) && is_numbered(written)) {
        if (!json_object_get(renamed, json_string_value(sample)))
            json_object_set(renamed, json_string_value(sample), written);
        assert_string_equal(json_string_value(written), key_now(json_string_value(sample)));
    } else if (!json_equal(written, sample)) {
        fail_msg("\"%s\" was %.200s", where, json_dumps(sample, JSON_ENCODE_ANY));
    }
}

static void fail_on_warning(const char *message, void *context) {
    (void)context;
    fail_msg("%s", message);
}

// The JSON file of the same name says what each holds.
static void check_sample(const char *path) {
    char twin[256];
    const char *name = strchr(path, '/') ? strchr(path, '/') + 1 : path;
    snprintf(twin, sizeof twin, "%.*s.json", (int)(strrchr(name, '.') - name), name);
    json_t *sample = json_load_file(twin, 0, NULL);
    assert_non_null(sample);
    json_object_del(sample, "kaname");

    test_world fixture;
    kn_world *world = test_world_open(&fixture, KN_SIMD_BEST);
    motley_register(world);
    assert_done(world, kn_scene_load_file(world, path, &(kn_load_def){ .on_warning = fail_on_warning }));
    kn_saved_scene saved = save_as(world, AS_JSON, NULL);
    json_t *written = json_loadb(saved.bytes, saved.size, 0, NULL);
    renamed = json_object();
    assert_holds(written, sample, path);
    json_decref(renamed);
    for (int step = 0; step < 10; step++)
        assert_ok(kn_world_step(world, STEP));
    assert_int_equal(fixture.errors, 0);
    json_decref(written);
    json_decref(sample);
    kn_saved_scene_release(&saved);
    test_world_close(&fixture);
}

static void check_all(const char *pattern) {
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        check_sample(found.gl_pathv[i]);
    globfree(&found);
}

TEST(each_json_scene_opens_whole) {
    check_all("*.json");
}

TEST(each_knb_opens_whole) {
    check_all("*.knb");
}

TEST(each_that_was_written_by_hand_means_what_it_did) {
    check_all("by_hand/*.json");
}

// The raft was moved by 7 after the last step, and only the rider's foothold says so.
TEST(a_foothold_still_carries_its_rider) {
    const char *const paths[] = { "scene-1-footholds.json", "scene-1-footholds.knb" };
    for (int i = 0; i < 4; i++) {
        test_world fixture;
        kn_world *world = test_world_open(&fixture, KN_SIMD_BEST);
        assert_done(world, kn_scene_load_file(world, paths[i % 2], NULL));
        if (i >= 2) { // And once more by way of today's keys.
            kn_saved_scene saved = save_as(world, AS_JSON, NULL);
            assert_done(world, kn_scene_load(world, saved.bytes, saved.size, "again.json", NULL));
            kn_saved_scene_release(&saved);
        }
        kn_entity rider = kn_entity_find_child(world, kn_entity_null, "rider");
        assert_ok(kn_world_step(world, STEP));
        assert_float_equal(kn_entity_position2(world, rider).x, 57, 1e-4f);
        assert_true(kn_mover_report2(world, rider).on_floor);
        test_world_close(&fixture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_json_scene_opens_whole),
        cmocka_unit_test(each_knb_opens_whole),
        cmocka_unit_test(each_that_was_written_by_hand_means_what_it_did),
        cmocka_unit_test(a_foothold_still_carries_its_rider),
    };
    return chdir(KN_SOURCE_DIR "/tests/samples") || cmocka_run_group_tests(tests, NULL, NULL);
}
