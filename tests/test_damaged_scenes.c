// Each kind of scene file, damaged block by block.
#include "damage.h"
#include "saving.h"

#include <string.h>

#define GAMES KN_SOURCE_DIR "/examples/games/"
#define SEEDS KN_SOURCE_DIR "/tests/fuzz/seeds/"

static void note_warning(const char *message, void *has_warned) {
    assert_true(message[0]);
    *(bool *)has_warned = true;
}

static void note_missing(kn_status status, const char *message, void *has_warned) {
    assert_int_not_equal(status, KN_OK);
    note_warning(message, has_warned);
}

// A refusal names the file and leaves nothing behind. What loads can be stepped, drawn and saved.
static reading read_scene(const char *path, const void *bytes, size_t size) {
    test_world fixture;
    kn_world *world = test_world_open(&fixture, KN_SIMD_BEST);
    reading result = { 0 };
    kn_load_def def = { .on_warning = note_warning,
                        .on_missing = note_missing,
                        .context = &result.is_reported };
    if (kn_scene_instantiate(world, bytes, size, path, &def) == KN_OK) {
        kn_saved_scene saved = save_as(world, AS_KNB, NULL);
        result.digest = add_to_digest(0, saved.bytes, saved.size);
        kn_saved_scene_release(&saved);
        kn_draw_list list;
        assert_ok(kn_world_step(world, STEP));
        assert_ok(kn_world_draw(world, &(kn_view){ .area = { 0, 0, 160, 120 } }, &list));
    } else {
        result.is_reported = true;
        assert_non_null(strstr(kn_world_last_error(world), strrchr(path, '/')));
        assert_int_equal(kn_world_entity_count(world), 0);
    }
    test_world_close(&fixture);
    return result;
}

// No text format allows such bytes, and a .knb has a checksum. A .glb has only its lengths.
static const file_kind kinds[] = {
    { GAMES "storm/assets/level.json", read_scene, 128, DAMAGE_ANY },
    { KN_SOURCE_DIR "/tests/samples/scene-1-assets.knb", read_scene, 16, DAMAGE_ANY },
    { GAMES "cave/assets/cave.tmx", read_scene, 256, DAMAGE_ANY },
    { SEEDS "tmj/whole", read_scene, 16, DAMAGE_ANY },
    { GAMES "cave/assets/sprites.json", read_scene, 128, DAMAGE_ANY },
    { SEEDS "gltf/animated.gltf", read_scene, 16, DAMAGE_ANY },
    { GAMES "isle/assets/fox.glb", read_scene, 256, DAMAGE_CUT },
};

TEST(a_damaged_scene_is_refused_or_reported) {
    for (int i = 0; i < COUNT_OF(kinds); i++)
        check_damage(&kinds[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = { cmocka_unit_test(a_damaged_scene_is_refused_or_reported) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
