// The other files that a scene names: its prefabs, images and fonts.
#include "imports.h"
#undef assert_refused
#include "saving.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define SCENE(entities) "{'kaname': 1, 'entities': [" entities "]}"
#define JAPANESE_FONT "/usr/share/fonts/truetype/vlgothic/VL-Gothic-Regular.ttf"

static const char *image_name(kn_world *world, kn_entity entity) {
    return kn_asset_name(world, kn_sprite_get(world, entity).image);
}

static void assert_holds(kn_saved_scene saved, const char *words) {
    char *text = test_calloc(saved.size + 1, 1);
    memcpy(text, saved.bytes, saved.size);
    assert_mentions(text, words);
    test_free(text);
}

WORLD_TEST(an_include_becomes_children_with_references_of_its_own) {
import it = { world, "levels/one.json", .files = { { "parts/boss.json", SCENE("{'name': 'boss'}, {'collider': {'size': [1, 1], 'owner': 'boss'}, 'include': 'art/eye.json'}"), 0 }, { "parts/art/eye.json", "{'asset': {'version': '2.0'}, 'nodes': [{'name': 'eye'}], 'scenes': [{'nodes': [0]}]}", 0 } } };
    assert_imported(
        &it, import_json(&it, SCENE("{'include': '../parts/boss.json', 'children': [{'name': 'first'}]}, "
                                    "{'position': [9, 0], 'include': '..\\\\parts\\\\boss.json'}")));
    assert_string_equal(it.warnings, "");
    assert_string_equal(kn_entity_name(world, kn_entity_first_child(world, it.root)), "first");
    for (kn_entity root = it.root; root.bits; root = kn_entity_next_sibling(world, root)) {
        kn_entity part = kn_entity_last_child(world, root);
        assert_same_entity(kn_collider_get(world, part).owner, kn_entity_find_child(world, root, "boss"));
        assert_true(kn_entity_find_path(world, part, "eye/eye").bits);
    }
    assert_int_equal(kn_world_entity_count(world), 11);
}

WORLD_TEST(a_bad_include_names_its_place_and_leaves_nothing) {
    static const char *const cases[][2] = {
        { SCENE("{'include': 'c.json'}"),
          "c.json: entities[0]: a file includes itself: a.json -> b.json -> c.json -> a.json" },
        { SCENE("{'include': './b.json'}"), "b.json: entities[0]: a file includes itself: b.json -> b.json" },
        { SCENE("{'name': 'x', 'include': 'd.json'}"), "b.json: entity \"x\" (entities[0]): cannot read the "
                                                       "included file d.json: the program has no such file" },
        { SCENE("{'size': 1}"), "b.json: entities[0]: \"size\" must be a list of 2 or 3 numbers, not 1" },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
import it = { world, "./a.json", .files = { { "b.json", cases[i][0], 0 }, { "c.json", SCENE("{'include': 'a.json'}"), 0 } } };
        assert_int_not_equal(import_json(&it, SCENE("{'include': 'b.json'}")), KN_OK);
        assert_string_equal(kn_world_last_error(world), cases[i][1]);
        assert_int_equal(kn_world_entity_count(world), 0);
    }
}

// The file "N" includes "N + 1" `width` times, until `depth`; and that one has `leaves` entities.
typedef struct chain {
    int depth, width, leaves;
    int reads;
    char text[65536];
} chain;

static bool read_link(const char *path, const void **bytes, size_t *size, void *context) {
    chain *it = context;
    long number = strtol(path, NULL, 10);
    int length = sprintf(it->text, "{\"kaname\": 1, \"entities\": [");
    for (int i = 0; i < (number < it->depth ? it->width : it->leaves); i++)
        length +=
            sprintf(it->text + length, number < it->depth ? "{\"include\": \"%ld\"}," : "{},", number + 1);
    *size = (size_t)length + (size_t)sprintf(it->text + length, "]}");
    *bytes = it->text;
    it->reads++;
    return true;
}

WORLD_TEST(includes_are_limited_in_depth_number_and_bulk_and_each_file_is_read_once) {
    static const struct {
        int depth, width, leaves;
        const char *words;
    } cases[] = { { 10, 10, 1, "includes files over 65536 times" },
                  { 33, 1, 1, "over 32 deep" },
                  { 1, 1000, 20000, "included again come to over 512 MiB" } };
    static chain it;
    kn_load_def def = { .read_file = read_link, .context = &it };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        it = (chain){ cases[i].depth, cases[i].width, cases[i].leaves, .reads = 0 };
        assert_status(kn_scene_instantiate_file(world, "0", &def), KN_ERROR_LIMIT);
        assert_mentions(kn_world_last_error(world), cases[i].words);
        assert_in_range(it.reads, 2, it.depth + 1);
    }
    it = (chain){ 32, 1, .leaves = 1 };
    assert_done(world, kn_scene_instantiate_file(world, "0", &def));
    assert_int_equal(kn_world_entity_count(world), 33);
}

WORLD_TEST(a_few_bytes_cannot_claim_endless_tiles) {
import it = {.world = world };
    const char *set = "{'image': 'a', 'tile_size': [1, 1]}";
    assert_status(import_json(&it,
                              "{'kaname': 1, 'assets': {'images': {'a': {'size': [1024, 1024]}}, "
                              "'tile_sets': {'1': %s, '2': %s, '3': %s, '4': %s, '5': %s}}}",
                              set, set, set, set, set),
                  KN_ERROR_LIMIT);
    assert_mentions(kn_world_last_error(world), "tile set \"5\": the scene has over 4194304 tiles");
}

WORLD_TEST(two_folders_images_of_one_name_do_not_collide_but_the_programs_is_used) {
    const char *const names[] = { "a.json", "cave/a.json", "./cave/../town/a.json" }, *const wanted[] = {
        "sheet.png", "cave/sheet.png", "town/sheet.png"
    };
    for (int is_held = 0; is_held < 2; is_held++) {
        for (int i = 0; i < COUNT_OF(names); i++) {
import it = { world, .name = names[i] };
            assert_imported(&it, import_json(&it, SCENE("{'sprite': {'image': 'sheet.png'}}")));
            assert_string_equal(image_name(world, it.root), wanted[is_held ? 0 : i]);
        }
        assert_ok(kn_asset_retain(world, kn_asset_find(world, KN_ASSET_IMAGE, "sheet.png")));
    }
}

WORLD_TEST(an_asset_with_no_name_is_new_in_each_load) {
    kn_asset image = kn_image_create(world, &(kn_image_def){ .width = 3, .height = 1 });
import it = {.world = world };
    assert_imported(&it, import_json(&it,
                                     "{'kaname': 1, 'assets': {'images': {'%s': {'size': [5, 5]}}}, "
                                     "'entities': [{'sprite': {'image': '%s'}}]}",
                                     kn_asset_name(world, image), kn_asset_name(world, image)));
    assert_near2(kn_entity_size2(world, it.root), 5, 5, 0);
}

WORLD_TEST(a_path_is_written_from_the_saved_file) {
    static const char *const cases[][2] = {
        { NULL, "\"cave/sheet.png\": {\"file\": \"cave/sheet.png\"," },
        { "cave/b.json", "\"sheet.png\": {\"file\": \"sheet.png\"," },
        { "./saves/cave/../1/b.json", "\"../../cave/sheet.png\": {\"file\": \"../../cave/sheet.png\"," }
    };
import it = { world, .name = "cave/a.json" };
    assert_imported(&it, import_json(&it, SCENE("{'sprite': {'image': 'sheet.png'}}")));
    for (int i = 0; i < COUNT_OF(cases); i++) {
        kn_saved_scene saved;
        assert_ok(kn_scene_save_json(world, &saved, cases[i][0], NULL));
        assert_holds(saved, cases[i][1]);
        assert_ok(kn_world_reset(world));
        it.name = cases[i][0];
        assert_imported(&it, import_bytes(&it, saved.bytes, saved.size));
        assert_string_equal(image_name(world, it.root), "cave/sheet.png");
        kn_saved_scene_release(&saved);
    }
    static const kn_color pixels[64 * 32];
    assert_ok(kn_image_set_pixels(world, kn_sprite_get(world, it.root).image, pixels));
    kn_saved_scene changed = save_as(world, AS_JSON, NULL);
    assert_holds(changed, "\"data\": \"data:image/png;base64,iVBOR");
    kn_saved_scene_release(&changed);
}

WORLD_TEST(the_core_alone_takes_a_linked_image_from_the_world_or_complains) {
import it = {.world = world };
    assert_imported(&it, import_json(&it, SCENE("{'sprite': {'image': 'sheet.png'}}")));
    kn_saved_scene linked = save_as(world, AS_KNB, NULL),
                   embedded = save_as(world, AS_KNB, &(kn_save_def){ .embed_assets = true });
    load_as(world, AS_KNB, linked);
    assert_ok(kn_world_reset(world));
    load_as(world, AS_KNB, embedded);
    assert_non_null(kn_image_get(world, kn_asset_find(world, KN_ASSET_IMAGE, "sheet.png")).pixels);
    assert_int_equal(fixture->errors, 0);
    assert_ok(kn_world_reset(world));
    load_as(world, AS_KNB, linked);
    assert_true(kn_image_get(world, kn_asset_find(world, KN_ASSET_IMAGE, "sheet.png")).missing);
    assert_mentions(kn_world_last_error(world),
                    "cannot load the image sheet.png: the core alone cannot decode it");
    assert_saves_as(world, AS_KNB, linked);
    kn_saved_scene_release(&linked);
    kn_saved_scene_release(&embedded);
}

static kn_vec2 size_of_words(kn_world *world, const char *words) {
    assert_ok(kn_text_set_string(world, kn_world_find_id(world, 0), words));
    return kn_entity_size2(world, kn_world_find_id(world, 0));
}

WORLD_TEST(a_font_is_linked_with_its_options_or_baked_for_the_core) {
    if (access(JAPANESE_FONT, R_OK) != 0 && !getenv("CI")) skip();
    kn_asset font =
        kn_font_load_file(world, JAPANESE_FONT, &(kn_font_load_def){ .size = 12.5f, .density = 3 });
    assert_ok(kn_text_add(world, kn_entity_create(world, NULL), &(kn_text_def){ .font = font }));
    assert_ok(kn_asset_release(world, font));
    kn_vec2 other = size_of_words(world, "AVA, To~ 要");
    size_of_words(world, "扇の要");
    kn_saved_scene linked = save_as(world, AS_JSON, NULL),
                   baked = save_as(world, AS_KNB, &(kn_save_def){ .embed_assets = true });
    assert_holds(linked, "\"size\": 12.5,");
    assert_holds(linked, "\"density\": 3");
    for (syntax each = AS_JSON; each <= AS_KNB; each++) {
        assert_ok(kn_world_reset(world));
        load_as(world, each, each == AS_KNB ? baked : linked);
        assert_saves_as(world, each, each == AS_KNB ? baked : linked);
        assert_near2(size_of_words(world, "AVA, To~ 要"), other.x, other.y, 0);
    }
    carry_over(world, world, AS_JSON); // What was baked stays, though no text has it now.
    assert_near(size_of_words(world, "扇").x, 12.5, 1e-4);
    assert_int_equal(fixture->errors, 0);
    kn_saved_scene_release(&linked);
    kn_saved_scene_release(&baked);
}

WORLD_TEST(an_unknown_type_gets_one_warning) {
import it = {.world = world };
    assert_imported(
        &it, import_json(&it, SCENE("{'components': {'ammo': {'count': 3}}}, {'components': {'ammo': {}}}")));
    assert_string_equal(it.warnings,
                        "scene: entities[0]: component \"ammo\": the program has registered no such type "
                        "with a table of fields, so it is only kept, to be saved again\n");
}

static bool read_nothing(const char *path, const void **bytes, size_t *size, void *log) {
    log_note(log, "%s", path);
    *bytes = NULL;
    *size = 0;
    return false;
}

WORLD_TEST(the_file_hook_is_never_asked_for_what_is_outside_the_folder) {
    static const char *const cases[][3] = {
        { "art/../a.png", "mod/a.png", "" },
        { "../a.png", "", "a.png is outside" },
        { "/a.png", "", "/a.png is outside" },
        { "../mod2/a.png", "", "mod2/a.png is outside" },
        { "..\\\\..\\\\mod/a.png", "", "../mod/a.png is outside" },
        { "%2e%2e/a.png", "mod/%2e%2e/a.png", "a.png is outside" },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        event_log log = { "" };
        char text[128];
        int size =
            snprintf(text, sizeof text, "{\"kaname\": 1, \"entities\": [{\"sprite\": {\"image\": \"%s\"}}]}",
                     cases[i][0]);
        kn_load_def def = { .read_file = read_nothing, .context = &log, .confine_to = "./mod/" };
        assert_status(kn_scene_instantiate(world, text, (size_t)size, "mod/a.json", &def),
                      cases[i][2][0] ? KN_ERROR_FILE : KN_OK);
        assert_mentions(kn_world_last_error(world), cases[i][2]);
        assert_log(&log, cases[i][1]);
        assert_ok(kn_world_reset(world));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(an_include_becomes_children_with_references_of_its_own),
        WORLD_TEST_ENTRY(a_bad_include_names_its_place_and_leaves_nothing),
        WORLD_TEST_ENTRY(includes_are_limited_in_depth_number_and_bulk_and_each_file_is_read_once),
        WORLD_TEST_ENTRY(a_few_bytes_cannot_claim_endless_tiles),
        WORLD_TEST_ENTRY(two_folders_images_of_one_name_do_not_collide_but_the_programs_is_used),
        WORLD_TEST_ENTRY(an_asset_with_no_name_is_new_in_each_load),
        WORLD_TEST_ENTRY(a_path_is_written_from_the_saved_file),
        WORLD_TEST_ENTRY(the_core_alone_takes_a_linked_image_from_the_world_or_complains),
        WORLD_TEST_ENTRY(a_font_is_linked_with_its_options_or_baked_for_the_core),
        WORLD_TEST_ENTRY(an_unknown_type_gets_one_warning),
        WORLD_TEST_ENTRY(the_file_hook_is_never_asked_for_what_is_outside_the_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
