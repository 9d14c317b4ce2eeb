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

// Loads a frame of each name, which are parted by commas. Returns each clip as "label first-last", by the
// frames' places in the sheet.
static const char *load_export(import *it, const char *names, const char *meta) {
    char frames[2048] = "", list[256];
    snprintf(list, sizeof list, "%s", names);
    int count = 0;
    for (const char *name = strtok(list, ","); name; name = strtok(NULL, ","), count++)
        snprintf(frames + strlen(frames), sizeof frames - strlen(frames),
                 "{'filename': '%s', 'frame': {'x': %d, 'y': 0, 'w': 8, 'h': 4}},", name, count);
    assert_imported(it,
                    import_json(it, "{'frames': [%s], 'meta': {'image': 'sheet.png', %s}}", frames, meta));
    it->room[0] = 0;
    for (int i = 0; i + 1 < kn_animator_get(it->world, it->root).playback_count; i++) {
        kn_clip_def clip = clip_at(it, i);
        snprintf(it->room + strlen(it->room), sizeof it->room - strlen(it->room), "%s%s %g-%g", i ? ", " : "",
                 clip.label, (double)clip.frames[0].region.x,
                 (double)clip.frames[clip.frame_count - 1].region.x);
    }
    return it->room;
}

#define TAG(name, from, to) "{'name': '" #name "', 'from': " #from ", 'to': " #to "},"

WORLD_TEST(tags_find_their_frames_in_each_kind_of_export) {
    static const struct {
        const char *names, *tags, *clips, *warning;
    } cases[] = {
        { "cat #run 0.ase,cat #run 1.ase", TAG(idle, 0, 1) TAG(run, 2, 3), "run 0-1", "" },
        { "cat #idle 0.ase,cat #idle 1.ase", TAG(idle, 0, 1) TAG(run, 2, 3), "idle 0-1", "" },
        { "cat #a 0.ase,cat #a 1.ase,cat #b.ase,cat #c 0.ase,cat #c 1.ase",
          TAG(a, 1, 2) TAG(b, 2, 2) TAG(c, 5, 6), "a 0-1, b 2-2, c 3-4", "" },
        { "cat #a 0.ase,cat #a 1.ase,cat #b 0.ase", TAG(both, 0, 2) TAG(a, 0, 1) TAG(b, 2, 2),
          "both 0-2, a 0-1, b 2-2", "" },
        { "cat #a 0.ase,cat #a 1.ase,cat #b 2.ase", TAG(a, 0, 1) TAG(b, 2, 2), "a 0-1, b 2-2", "" },
        { "cat (fur) 0.ase,cat (fur) 1.ase,cat (hat) 0.ase,cat (hat) 1.ase", TAG(a, 1, 1), "a 1-1", "" },
        { "cat 0.ase,cat 1.ase,dog 0.ase,dog 1.ase", TAG(purr, 0, 1) TAG(bark, 0, 1), "purr 0-1, bark 2-3",
          "" },
        { "cat 0.ase,cat 1.ase,dog 0.ase,dog 1.ase", TAG(idle, 0, 0) TAG(purr, 1, 1) TAG(idle, 0, 1),
          "idle 0-0, purr 1-1, dog/idle 2-3", "" },
        { "cat #go 0.ase,cat #go 1.ase,dog #go 0.ase,dog #go 1.ase", TAG(go, 3, 4) TAG(go, 1, 2),
          "go 0-1, dog/go 2-3", "" },
        { "cat 0.ase,dog 0.ase,dog 1.ase", TAG(bark, 0, 1), "bark 1-2", "it has 2 sprites" },
        { "coin.ase,hero 0.ase,hero 1.ase,hero 2.ase", TAG(idle, 0, 1) TAG(walk, 2, 2), "idle 1-2, walk 3-3",
          "it has 2 sprites" },
        { "idle 0.png,idle 1.png,walk 0.png,walk 1.png", TAG(idle, 0, 1) TAG(walk, 2, 3),
          "idle 0-1, walk 2-3", "" },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
import it = {.world = world };
        char meta[512];
        snprintf(meta, sizeof meta, "'frameTags': [%s]", cases[i].tags);
        assert_string_equal(load_export(&it, cases[i].names, meta), cases[i].clips);
        assert_int_equal(!it.warnings[0], !cases[i].warning[0]);
        assert_non_null(strstr(it.warnings, cases[i].warning));
        kn_world_reset(world);
    }
}

#define PIVOT_KEY(frame, x)                                                                                  \
    "{'frame': " #frame ", 'bounds': {'x': " #x ", 'y': 0}, 'pivot': {'x': 0, 'y': 4}},"

WORLD_TEST(slices_follow_the_frames_of_their_sprite_and_flips_are_about_them) {
import it = {.world = world };
    load_export(&it, "cat #run 0.ase,cat #run 1.ase",
                "'frameTags': [" TAG(run, 2, 3) "], 'slices': [{'keys': [" PIVOT_KEY(0, 1)
                    PIVOT_KEY(3, 6) "]}]");
    assert_near(clip_at(&it, 0).frames[0].anchor[0], 0.125f, 0);
    assert_near(clip_at(&it, 0).frames[1].anchor[0], 0.75f, 0);
    assert_ok(kn_entity_set_flipped(world, it.root, KN_AXIS_X, true));
    for (int step = 0; step < 2; step++) {
        assert_near2(kn_entity_to_world2(world, it.root, (kn_vec2){ 1, 0 }), -1, 0, 0);
        assert_ok(kn_world_step(world, 0.1f));
    }
    kn_world_reset(world);
    load_export(&it, "cat.ase,dog.ase",
                "'slices': [{'keys': [" PIVOT_KEY(0, 2) "]}, {'keys': [" PIVOT_KEY(0, 4) "]}]");
    assert_near(clip_at(&it, 0).frames[0].anchor[0], 0.25f, 0);
    assert_near(clip_at(&it, 0).frames[1].anchor[0], 0.5f, 0);
}

WORLD_TEST(numbered_frames_keep_their_order_though_the_keys_were_sorted) {
import it = {.world = world };
    assert_imported(
        &it,
        import_json(&it, "{'frames': {'a 1.ase': {" AT(8) "}, 'a 10.ase': {" AT(24) "}, 'a 2.ase': {" AT(
                             16) "}},"
                                 " 'animations': {'last': ['a 10.ase']}, 'meta': {'image': 'sheet.png'}}"));
    assert_string_equal(clip_at(&it, 0).frames[0].name, "a 10.ase");
    for (int i = 0; i < 3; i++)
        assert_near(clip_at(&it, 1).frames[i].region.x, 8 * (i + 1), 0);
}

WORLD_TEST(a_note_may_hold_a_bare_line_break_but_a_scene_may_not) {
import it = {.world = world };
    assert_refused(&it, import_json(&it, "{'kaname': 1, 'frames': 'a\nb'}"), KN_ERROR_FORMAT,
                   "unexpected newline");
    assert_imported(
        &it, load_meta(&it, "'frameTags': [{'name': 'a\tb', 'from': 0, 'to': 1, 'data': 'one\r\ntwo'}]"));
    assert_string_equal(clip_at(&it, 0).label, "a\tb");
}

WORLD_TEST(a_sheet_that_has_moved_with_its_atlas_is_found_by_its_name) {
    const char *const paths[] = { "/home/artist/gone.sheet.png", "C:\\\\art\\\\gone.sheet.png" };
    for (int i = 0; i < COUNT_OF(paths); i++) {
import it = {.world = world, .name = "art/a.json" };
        assert_imported(&it, import_json(&it, "{" FOUR_FRAMES ", 'meta': {'image': '%s'}}", paths[i]));
        assert_string_equal(kn_asset_source(world, kn_sprite_get(world, it.root).image),
                            "art/gone.sheet.png");
    }
}

#define TRIANGLE(name, corners)                                                                              \
    "{'filename': '" name "', 'frame': {'x': 2, 'y': 0, 'w': 4, 'h': 4}, 'verticesUV': " corners             \
    ", 'triangles': [[0, 1, 2]]}"

WORLD_TEST(frames_that_are_packed_by_polygons_show_only_their_own_pixels) {
    kn_color pixels[4][6];
    for (int i = 0; i < 24; i++)
        pixels[i / 6][i % 6] = (kn_color){ (uint8_t)(i % 6), (uint8_t)(i / 6), 0, 255 };
    kn_image_create(world, &(kn_image_def){ "tight.png", 6, 4, .pixels = pixels[0] });
import it = {.world = world };
    assert_imported(
        &it, import_json(&it, "{'frames': [" TRIANGLE("a", "[[2, 0], [5, 0], [2, 3]]") ", " TRIANGLE(
                                  "b", "[[6, 4], [3, 4], [6, 1]]") "], 'meta': {'image': 'tight.png'}}"));
    for (int i = 0; i < 2; i++) {
        kn_clip_frame frame = clip_at(&it, 0).frames[i];
        kn_image_def image = kn_image_get(world, frame.image);
        for (int at = 0; at < 16; at++) {
            int x = at % 4, y = at / 4;
            kn_color wanted = (i ? x + y >= 4 : x + y <= 2) ? pixels[y][2 + x] : (kn_color){ 0 };
            assert_memory_equal(
                &image.pixels[((int)frame.region.y + y) * image.width + (int)frame.region.x + x], &wanted,
                sizeof wanted);
        }
    }
    kn_world_reset(world);
    assert_refused(
        &it, import_json(&it, "{'frames': [" TRIANGLE("a", "[[2, 0]]") "], 'meta': {'image': 'tight.png'}}"),
        KN_ERROR_FORMAT, "frame \"a\": \"triangles\" must be");
    assert_refused(&it, load_frame(&it, "'frame': {'x': null, 'y': 0, 'w': 1, 'h': 1}"), KN_ERROR_FORMAT,
                   "\"x\" must be a number, not null");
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
        WORLD_TEST_ENTRY(tags_find_their_frames_in_each_kind_of_export),
        WORLD_TEST_ENTRY(slices_follow_the_frames_of_their_sprite_and_flips_are_about_them),
        WORLD_TEST_ENTRY(numbered_frames_keep_their_order_though_the_keys_were_sorted),
        WORLD_TEST_ENTRY(a_note_may_hold_a_bare_line_break_but_a_scene_may_not),
        WORLD_TEST_ENTRY(a_sheet_that_has_moved_with_its_atlas_is_found_by_its_name),
        WORLD_TEST_ENTRY(frames_that_are_packed_by_polygons_show_only_their_own_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
