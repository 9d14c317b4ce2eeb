// Aseprite's and TexturePacker's atlases. test_atlas_pictures.py looks at their pixels.
#include "imports.h"

#include <stdio.h>
#include <string.h>

#define AT(x) "'frame': {'x': " #x ", 'y': 0, 'w': 8, 'h': 4}"
#define FOUR_FRAMES                                                                                          \
    "'frames': {'d': {" AT(0) ", 'duration': 250}, 'c': {" AT(8) "}, 'b': {" AT(16) "}, 'a': {" AT(24) "}}"

static kn_status load_meta(import *it, const char *meta) {
    return import_json(it, "{" FOUR_FRAMES ", 'meta': {'image': 'sheet.png', %s}}", meta);
}

static kn_status load_frame(import *it, const char *frame) {
    return import_json(it, "{'frames': [{'filename': 'f', %s}], 'meta': {'image': 'sheet.png'}}", frame);
}

static kn_clip_def clip_at(const import *it, int index) {
    kn_animator_def animator = kn_animator_get(it->world, it->root);
    assert_true(index < animator.playback_count);
    return kn_clip_get(it->world, animator.playbacks[index].clip);
}

// The first letters of its frames' names.
static const char *spell(import *it, int index) {
    kn_clip_def clip = clip_at(it, index);
    for (int i = 0; i < clip.frame_count; i++)
        it->room[i] = clip.frames[i].name[0];
    it->room[clip.frame_count] = 0;
    return it->room;
}

WORLD_TEST(tags_play_in_their_directions_and_repeat) {
    const char *cases[][3] = {
        { "forward", "0", "cba" },
        { "reverse", "'0'", "abc" },
        { "pingpong", "null", "cbab" },
        { "pingpong_reverse", "0", "abcb" },
        { "forward", "'2'", "cbacba" },
        { "reverse", "1", "abc" },
        { "pingpong", "'1'", "cba" },
        { "pingpong", "'2'", "cbabc" },
        { "pingpong_reverse", "'3'", "abcbabc" },
    };
import it = {.world = world };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char meta[256];
        snprintf(meta, sizeof meta,
                 "'frameTags': [{'name': 'walk', 'from': 1, 'to': 3, 'direction': '%s', 'repeat': %s}, "
                 "{'from': 0, 'to': 0, 'direction': 'pingpong'}]",
                 cases[i][0], cases[i][1]);
        assert_imported(&it, load_meta(&it, meta));
        assert_string_equal(kn_animator_playing(world, it.root), "walk");
        assert_string_equal(spell(&it, 0), cases[i][2]);
        assert_int_equal(clip_at(&it, 0).once, i >= 4);
        assert_string_equal(spell(&it, 1), "d");
        assert_string_equal(spell(&it, 2), "dcba");
    }
}

WORLD_TEST(a_tag_beyond_the_exported_frames_is_cut_with_a_warning) {
import it = {.world = world };
    assert_imported(
        &it, load_meta(
                 &it, "'frameTags': [{'name': 'a', 'from': 7, 'to': 9}, {'name': 'b', 'from': 2, 'to': 6}]"));
    assert_string_equal(spell(&it, 0), "ba");
    assert_non_null(
        strstr(it.warnings, "tag \"a\": it runs from frame 7 to 9, but the sheet has only 0 to 3"));
}

WORLD_TEST(a_sheet_with_durations_plays_and_its_clones_play_by_themselves) {
import it = {.world = world, .name = "art/hero.json" };
    assert_imported(&it, load_meta(&it, "'frameTags': []"));
    assert_string_equal(kn_entity_name(world, it.root), "hero");
    assert_near2(kn_entity_size2(world, it.root), 8, 4, 0);
    assert_ok(kn_world_step(world, 0.2f));
    assert_near(kn_sprite_get(world, it.root).region.x, 0, 0);
    kn_entity clone = kn_entity_clone(world, it.root, kn_entity_null);
    assert_ok(kn_animator_show(world, clone, "a"));
    assert_ok(kn_world_step(world, 0.2f));
    assert_near(kn_sprite_get(world, it.root).region.x, 16, 0);
    assert_near(kn_sprite_get(world, clone).region.x, 24, 0);

    assert_imported(&it, load_meta(&it, "'frameTags': []"));
    assert_int_equal(kn_animator_get(world, it.root).playbacks[0].clip.bits,
                     kn_animator_get(world, clone).playbacks[0].clip.bits);
}

WORLD_TEST(unrelated_frames_stand_still_and_each_has_its_own_size_and_pivot) {
import it = {.world = world, .name = "sheet.json" };
    assert_imported(
        &it, import_json(&it, "{'meta': {}, 'frames': [{'filename': 'tree', " AT(
                                  0) ", 'pivot': {'x': 0.5, 'y': 1}}, "
                                     "{'filename': 'rock', 'frame': {'x': 8, 'y': 0, 'w': 3, 'h': 9}}]}"));
    assert_string_equal(it.warnings, "");
    assert_string_equal(kn_animator_playing(world, it.root), "");
    assert_ok(kn_entity_set_angle(world, it.root, KN_PI / 2));
    assert_near2(kn_entity_world_center2(world, it.root), 2, 0, 1e-5);
    assert_ok(kn_animator_show(world, it.root, "rock"));
    assert_near2(kn_entity_size2(world, it.root), 3, 9, 1e-5);
    assert_near2(kn_entity_world_center2(world, it.root), -4.5f, 1.5f, 1e-5);
}

WORLD_TEST(frames_are_trimmed_rotated_padded_or_empty) {
import it = {.world = world };
    assert_imported(
        &it, load_frame(&it, AT(1) ", 'rotated': true, 'spriteSourceSize': {'x': 2, 'y': 3, 'w': 8, 'h': 4}, "
                                   "'sourceSize': {'w': 9, 'h': 10}"));
    kn_sprite_def got = kn_sprite_get(world, it.root);
    assert_floats(&got.region, 1, 0, 4, 8);
    assert_floats(got.trim, 2, 3);
    assert_near2(kn_entity_size2(world, it.root), 10, 10, 0);

    assert_imported(&it, load_frame(&it, AT(1) ", 'spriteSourceSize': {'x': 0, 'y': 0, 'w': 6, 'h': 2}"));
    got = kn_sprite_get(world, it.root);
    assert_floats(&got.region, 2, 1, 6, 2);

    assert_imported(
        &it, load_frame(&it, "'frame': {'x': 0, 'y': 0, 'w': 0, 'h': 0}, 'sourceSize': {'w': 5, 'h': 6}"));
    assert_int_equal(kn_image_get(world, kn_sprite_get(world, it.root).image).pixels[0].a, 0);
    assert_near2(kn_entity_size2(world, it.root), 5, 6, 0);
}

WORLD_TEST(borders_are_read_in_each_spelling) {
import it = {.world = world };
    assert_imported(&it,
                    load_frame(&it, AT(0) ", 'borders': {'left': 3, 'top': 1, 'right': 4, 'bottom': 2}"));
    assert_floats(clip_at(&it, 0).frames[0].border, 3, 1, 4, 2);
    assert_imported(&it, load_frame(&it, AT(0) ", 'scale9Borders': {'x': 3, 'y': 1, 'w': 1, 'h': 1}"));
    assert_floats(clip_at(&it, 0).frames[0].border, 3, 1, 4, 2);
    assert_imported(
        &it, load_meta(&it, "'slices': [{'keys': [{'frame': 0, 'bounds': {'x': 0, 'y': 0, 'w': 8, 'h': 4}, "
                            "'center': {'x': 3, 'y': 1, 'w': 1, 'h': 1}}]}]"));
    assert_floats(clip_at(&it, 0).frames[3].border, 3, 1, 4, 2);
}

WORLD_TEST(the_pivot_of_a_slice_holds_until_its_next_key) {
import it = {.world = world };
    assert_imported(
        &it,
        load_meta(&it,
                  "'slices': [{'keys': [{'frame': 0}]}, {'keys': ["
                  "{'frame': 0, 'bounds': {'x': 1, 'y': 1, 'w': 2, 'h': 2}, 'pivot': {'x': 1, 'y': 3}}, "
                  "{'frame': 2, 'bounds': {'x': 4, 'y': 0, 'w': 2, 'h': 2}, 'pivot': {'x': 0, 'y': 1}}]}]"));
    assert_near2(kn_entity_anchor2(world, it.root), 0.25f, 1, 0);
    assert_floats(clip_at(&it, 0).frames[1].anchor, 0.25f, 1);
    assert_floats(clip_at(&it, 0).frames[3].anchor, 0.5f, 0.25f);
}

WORLD_TEST(a_multipack_is_one_atlas) {
    const char *second =
        "{'frames': {'y': {" AT(8) "}}, 'animations': {'back': ['y', 'x']}, "
                                   "'meta': {'image': 'sheet.png', 'related_multi_packs': ['../0.json']}}";
import it = {.world = world, .name = "art/0.json", .files = { { "art/more/1.json", second, 0 } } };
    assert_imported(&it, import_json(&it, "{'frames': {'x': {" AT(
                                              0) "}}, 'animations': {'go': ['x', 'y', 'y']}, "
                                                 "'meta': {'image': 'sheet.png', 'related_multi_packs': "
                                                 "['0.json', 'more/1.json', 'more/1.json']}}"));
    assert_string_equal(kn_animator_playing(world, it.root), "go");
    assert_string_equal(spell(&it, 0), "xyy");
    assert_string_equal(spell(&it, 1), "yx");
    assert_string_equal(spell(&it, 2), "xy");
    assert_string_equal(kn_asset_name(world, clip_at(&it, 2).frames[1].image), "art/more/sheet.png");

    it.name = NULL;
    assert_imported(
        &it,
        import_json(&it, "{'meta': {}, 'textures': [{'image': 'sheet.png', 'frames': [{'filename': 'p', " AT(
                             0) "}]}, {'image': 'lost.png', 'size': {'w': 9, 'h': 9}, 'frames': "
                                "[{'filename': 'q', " AT(0) "}]}]}"));
    assert_string_equal(spell(&it, 0), "pq");
    assert_true(kn_image_get(world, clip_at(&it, 0).frames[1].image).missing);
}

WORLD_TEST(a_broken_atlas_names_the_place) {
import it = {.world = world, .name = "a.json", .files = { { "b.json", "{'frames': {'z': {}}}", 0 } } };
    assert_refused(&it, load_frame(&it, AT(60)), KN_ERROR_FORMAT,
                   "a.json: frame \"f\": the region, 8 by 4 at (60, 0)");
    assert_refused(&it, load_frame(&it, AT(0) ", 'duration': -1"), KN_ERROR_FORMAT, "\"duration\" must be");
    assert_refused(&it, import_json(&it, "{'frames': [], 'meta': {}}"), KN_ERROR_FORMAT, "has no frames");
    assert_refused(&it, load_meta(&it, "'related_multi_packs': ['b.json']"), KN_ERROR_FORMAT,
                   "b.json: frame \"z\": \"frame\" is missing");
    assert_refused(&it, load_meta(&it, "'related_multi_packs': ['c.json']"), KN_ERROR_FILE,
                   "related sheet c.json");
    assert_refused(&it, load_meta(&it, "'frameTags': [{'name': 'x', 'from': 0, 'to': 1, 'direction': 'up'}]"),
                   KN_ERROR_FORMAT, "tag \"x\": \"direction\" must be");
    assert_refused(&it, load_meta(&it, "'frameTags': [{'from': 0, 'to': 3, 'repeat': '65535'}]"),
                   KN_ERROR_LIMIT, "it plays over 65536 frames");
    assert_refused(&it, import_json(&it, "{" FOUR_FRAMES ", 'animations': {'go': ['e']}}"), KN_ERROR_FORMAT,
                   "animation \"go\": there is no frame named \"e\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(tags_play_in_their_directions_and_repeat),
        WORLD_TEST_ENTRY(a_tag_beyond_the_exported_frames_is_cut_with_a_warning),
        WORLD_TEST_ENTRY(a_sheet_with_durations_plays_and_its_clones_play_by_themselves),
        WORLD_TEST_ENTRY(unrelated_frames_stand_still_and_each_has_its_own_size_and_pivot),
        WORLD_TEST_ENTRY(frames_are_trimmed_rotated_padded_or_empty),
        WORLD_TEST_ENTRY(borders_are_read_in_each_spelling),
        WORLD_TEST_ENTRY(the_pivot_of_a_slice_holds_until_its_next_key),
        WORLD_TEST_ENTRY(a_multipack_is_one_atlas),
        WORLD_TEST_ENTRY(a_broken_atlas_names_the_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
