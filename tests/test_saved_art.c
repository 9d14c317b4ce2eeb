// A save outlives its art being moved and updated.
#include "art.h"
#include "drawn.h"

#include <unistd.h>

static void load(kn_world *world, const char *path) {
    kn_load_def def = noting();
    restart(world);
    assert_done(world, kn_scene_load_file(world, path, &def));
}

static void enter(const char *folder) {
    assert_int_equal(chdir(art_path(folder)), 0);
}

static void move(const char *from, const char *to) {
    enter("");
    assert_int_equal(rename(from, to), 0);
}

// Uses a path in each way: as a link, as a link with a name, in the name of an embedded image, and in an
// attribute.
static void make_game(kn_world *world, const char *art) {
    char path[600];
    snprintf(path, sizeof path, "%s/hero.png", art), put_png(path, 1, 1, 1);
    kn_entity hero = add_sprite(world, "hero", kn_image_load_file(world, path, NULL));
    snprintf(path, sizeof path, "%s/foe.png", art), put_png(path, 1, 1, 2);
    add_sprite(world, "foe", kn_image_load_file(world, path, &(kn_image_load_def){ .name = "foe" }));
    snprintf(path, sizeof path, "%s/ground.png", art), put_png(path, 1, 1, 0);
    add_sprite(world, "ground", kn_image_load_file(world, path, NULL));
    paint(world, image_of(world, "ground"), 3);
    snprintf(path, sizeof path, "%s/next.json", art), put_json(path, "{}");
    assert_ok(
        kn_entity_set_attributes(world, hero, &(kn_attribute){ "next", KN_ATTRIBUTE_FILE, .text = path }, 1));
}

static void assert_path(const char *got, const char *folder, const char *name) {
    char wanted[600];
    snprintf(wanted, sizeof wanted, "%s/%s", folder, name);
    assert_string_equal(got, wanted);
}

static void assert_game(kn_world *world, const char *art) {
    assert_string_equal(art_notes, "");
    assert_int_equal(red_of(world, image_of(world, "hero")), 1);
    assert_int_equal(red_of(world, image_of(world, "foe")), 2);
    assert_int_equal(red_of(world, image_of(world, "ground")), 3);
    assert_path(kn_asset_name(world, image_of(world, "hero")), art, "hero.png");
    assert_path(kn_asset_source(world, image_of(world, "foe")), art, "foe.png");
    assert_path(kn_asset_name(world, image_of(world, "ground")), art, "ground.png");
    assert_path(kn_entity_attribute(world, kn_world_find_name(world, "hero"), "next").text, art, "next.json");
}

WORLD_TEST(a_save_finds_its_art_by_the_same_names_whichever_folder_moves) {
    static const struct {
        const char *save, *from, *to, *game, *moved_save;
    } cases[] = {
        { "all/user", "all/game", "elsewhere", "elsewhere", "all/user" },
        { "all/user", "all/user", "user", "all/game", "user" },
        { "all/user", "all", "both", "both/game", "both/user" },
        { "all/game/saves", "all/game", "elsewhere", "elsewhere", "elsewhere/saves" },
        { "all/game/saves", "all/game/saves", "user", "all/game", "user" },
        { "all", "all/game", "elsewhere", "elsewhere", "all" },
        { "all/game", "all/game/1.knb", "all/user/1.knb", "all/game", "all/user" },
    };
    for (int i = 0; i < 2 * COUNT_OF(cases) - 1; i++) {
        const char *name = i % 2 ? "1.json" : "1.knb", *art = i % 3 ? "art" : "./art";
        char path[256];
        enter("");
        put_json("all/user/a", ""), put_json("all/game/saves/a", "");
        enter("all/game");
        restart(world);
        make_game(world, art);
        snprintf(path, sizeof path, "%s/%s", cases[i / 2].save, name);
        assert_done(world, kn_scene_save_file(world, art_path(path), NULL));
        move(cases[i / 2].from, cases[i / 2].to);
        enter(cases[i / 2].game);
        snprintf(path, sizeof path, "%s/%s", cases[i / 2].moved_save, name);
        load(world, art_path(path));
        assert_game(world, art);
        move(cases[i / 2].to, cases[i / 2].from);
    }
}

WORLD_TEST(a_save_in_a_users_folder_belongs_to_the_copy_of_the_game_that_loads_it) {
    put_json("user/a", ""), put_json("old/a", ""), put_json("new/a", "");
    enter("old");
    make_game(world, "art");
    assert_done(world, kn_scene_save_file(world, "../user/1.json", NULL));
    enter("new");
    restart(world);
    make_game(world, "art");
    load(world, "../user/1.json");
    assert_game(world, "art");
}

WORLD_TEST(absolute_paths_hold_when_the_save_moves_and_follow_when_both_do) {
    char art[512];
    snprintf(art, sizeof art, "%s", art_path("game/art"));
    make_game(world, art);
    assert_done(world, kn_scene_save_file(world, "game/1.knb", NULL));
    load(world, "game/1.knb");
    assert_game(world, art);
    move("game/1.knb", "1.knb");
    load(world, "1.knb");
    assert_game(world, art);
    move("1.knb", "game/1.knb"), move("game", "moved");
    load(world, "moved/1.knb");
    assert_game(world, "moved/art");
}

WORLD_TEST(a_level_beside_its_art_finds_that_from_any_folder) {
    put_json("mod/levels/a", "");
    put_png("game/art/hero.png", 1, 1, 99);
    for (int i = 0; i < 3; i++) {
        enter("mod");
        restart(world);
        make_game(world, "art");
        kn_entity hero = kn_world_find_name(world, "hero");
        assert_ok(kn_entity_set_parent(world, kn_world_find_name(world, "foe"), hero));
        assert_ok(kn_entity_set_parent(world, kn_world_find_name(world, "ground"), hero));
        kn_save_def def = { .root = i == 2 ? hero : kn_entity_null, .as_level = i == 1 };
        assert_done(world, kn_scene_save_file(world, "levels/1.json", &def));
        enter("game");
        load(world, "../mod/levels/1.json");
        assert_game(world, "../mod/art");
    }
}

static bool read_from_archive(const char *path, const void **bytes, size_t *size, void *log) {
    static const unsigned char picture[19] = { [2] = 3, [12] = 1, [14] = 1, [16] = 8, [18] = 7 }; // A TGA.
    log_note(log, "%s", path);
    *bytes = picture;
    *size = sizeof picture;
    return strcmp(path, "art/a.tga") == 0;
}

WORLD_TEST(the_programs_path_goes_through_the_file_hook_and_stays_confined) {
    const char *scene =
        "{\"kaname\": 1, \"entities\": [{\"name\": \"e\", \"sprite\": {\"image\": \"a.tga\"}}],"
        "\"assets\": {\"paths\": {\"a.tga\": \"art/a.tga\"}}}";
    event_log log = { "" };
    kn_load_def def = noting();
    def.read_file = read_from_archive, def.context = &log, def.confine_to = "mod";
    assert_done(world, kn_scene_load(world, scene, strlen(scene), "mod/1.json", &def));
    assert_log(&log, "mod/a.tga");
    def.confine_to = NULL;
    assert_done(world, kn_scene_load(world, scene, strlen(scene), "mod/1.json", &def));
    assert_int_equal(red_of(world, image_of(world, "e")), 7);

    put_png("art/a.tga", 1, 1, 5), put_json("mod/1.json", scene);
    restart(world);
    def = noting(), def.confine_to = "mod";
    assert_done(world, kn_scene_load_file(world, "mod/1.json", &def));
    assert_true(kn_image_get(world, image_of(world, "e")).missing);
}

// Each of these uses the bottom right of a sheet of 64 by 64.
static const char *const users[] = {
    "'sprite': {'image': 's', 'region': [48, 48, 16, 16]}",
    "'size': [80, 80], 'sprite': {'image': 's', 'region': [40, 40, 24, 24], 'border': [8, 8, 8, 8]}",
    "'size': [80, 80], 'sprite': {'image': 's', 'border': [30, 30, 30, 30], 'repeat': true}",
    "'emitter': {'image': 's', 'region': [48, 48, 16, 16], 'burst': 2, 'life': [9, 9]}",
    ("'sprite': {'image': 's', 'region': [0, 0, 4, 4]}, 'animator': {'playbacks': [{'clip': 'walk', "
     "'playing': true}]}"),
    "'tile_map': {'tile_set': 'grid', 'tiles': [[1, 16, 2147483664]]}",
    "'tile_map': {'tile_set': 'animated', 'tiles': [[1, 16]]}",
    "'tile_map': {'tile_set': 'list', 'tile_size': [16, 16], 'tiles': [[1]]}",
    "'text': {'font': 'bitmap', 'text': 'A'}",
};

static void load_user(kn_world *world, const char *user) {
    char text[2048];
    snprintf(text, sizeof text,
             "{'kaname': 1, 'assets': {'images': {'s': 'sheet.png'},"
             "'fonts': {'bitmap': {'size': 8, 'line_height': 8, 'glyphs': ["
             "{'code_point': 65, 'place': [0, 0, 4, 4], 'image': 's', 'region': [0, 0, 4, 4]},"
             "{'code_point': 66, 'place': [0, 0, 4, 4], 'image': 's', 'region': [56, 56, 8, 8]}]}},"
             "'clips': {'walk': {'frames': [{'image': 's', 'region': [0, 0, 4, 4], 'duration': 0.1}, "
             "{'image': 's', 'region': [48, 48, 16, 16], 'duration': 9}]}},"
             "'tile_sets': {'grid': {'image': 's', 'tile_size': [16, 16]}, 'list': {'tiles': [{'image': 's', "
             "'region': [48, 48, 16, 16]}]},"
             "'animated': {'image': 's', 'tile_size': [16, 16], 'animations': [{'tile': 0, 'frames': "
             "[{'tile': 15, 'duration': 1}]}, {'tile': 15, 'frames': [{'tile': 0, 'duration': 1}]}]}}},"
             "'entities': [{'name': 'e', %s}]}",
             user);
    put_json("level.json", text);
    put_png("sheet.png", 64, 64, 1);
    load(world, "level.json");
    assert_string_equal(art_notes, "");
}

static void assert_plays_within_bounds(kn_world *world) {
    kn_entity entity = kn_world_find_name(world, "e");
    assert_ok(kn_world_step(world, 0.25f));
    if (kn_text_exists(world, entity)) assert_done(world, kn_text_set_string(world, entity, "AB"));
    kn_sprite_def sprite = kn_sprite_get(world, entity);
    if (sprite.image.bits) assert_done(world, kn_sprite_set(world, entity, &sprite));
    if (kn_animator_exists(world, entity)) assert_near(sprite.region.x, 48, 0);
    kn_draw_list list = draw(world);
    assert_true(count_vertices(list, KN_BATCH_QUADS) > 0);
    for (const kn_batch2 *batch = list.batches2; batch < list.batches2 + list.batch2_count; batch++) {
        for (const kn_vertex *vertex = batch->vertices; vertex < batch->vertices + batch->vertex_count;
             vertex++)
            assert_true(vertex->uv.x >= 0 && vertex->uv.x <= 1 && vertex->uv.y >= 0 && vertex->uv.y <= 1);
    }
}

WORLD_TEST(a_save_loads_with_a_sheet_of_any_other_size_and_loses_nothing) {
    static const int32_t sizes[][2] = { { 64, 48 }, { 8, 8 }, { 96, 64 }, { 128, 16 } };
    for (int i = 0; i < COUNT_OF(users) * COUNT_OF(sizes); i++) {
        const int32_t *size = sizes[i % COUNT_OF(sizes)];
        const char *path = i / COUNT_OF(sizes) % 2 == i % 2 ? "save.json" : "save.knb";
        load_user(world, users[i / COUNT_OF(sizes)]);
        kn_saved_scene before = save_as(world, AS_JSON, NULL);
        assert_done(world, kn_scene_save_file(world, path, NULL));

        put_png("sheet.png", size[0], size[1], 1);
        load(world, path);
        assert_mentions(art_notes, "image \"s\": it was 64 by 64 pixels");
        assert_int_equal(strstr(art_notes, "the image \"s\" is too small") != NULL, size[1] < 64);
        assert_done(world, kn_scene_save_file(world, path, NULL));
        assert_done(world, kn_scene_save_file(world, "embedded.knb", &(kn_save_def){ .embed_assets = true }));
        for (int again = 0; again < 2; again++) {
            load(world, again ? "embedded.knb" : path);
            int errors = fixture->errors;
            assert_plays_within_bounds(world);
            assert_int_equal(fixture->errors, errors);
        }

        put_png("sheet.png", 64, 64, 1);
        load(world, path);
        assert_saves_as(world, AS_JSON, before);
        kn_saved_scene_release(&before);
    }
}

WORLD_TEST(a_region_that_does_not_fit_is_still_an_error_of_the_programs) {
    load_user(world, users[0]);
    kn_sprite_def def = { .image = image_of(world, "e"), .region = { 60, 60, 8, 8 } };
    assert_status(kn_sprite_set(world, kn_world_find_name(world, "e"), &def), KN_ERROR_ARGUMENT);
}

WORLD_TEST(the_programs_tile_set_and_clip_for_an_updated_sheet_win_over_the_saved_ones) {
    for (int i = 0; i < 4; i++) {
        const char *path = i / 2 ? "save.knb" : "save.json";
        bool is_updated = i % 2;
        restart(world);
        put_png("sheet.png", 32, 16, 1);
        kn_asset sheet = kn_image_load_file(world, "sheet.png", NULL);
        kn_tile tiles[] = { { .image = sheet }, { .image = sheet } };
        kn_asset set =
            kn_tile_set_create(world, &(kn_tile_set_def){ "tiles", .tile_size = { 8, 8 }, .tiles = tiles,
                                                          .tile_count = 2 - is_updated });
        kn_clip_frame frame = { .duration = 1, .image = sheet, .region = { is_updated ? 16 : 0, 0, 16, 16 } };
        kn_asset clip = kn_clip_create(world, &(kn_clip_def){ "walk", .frames = &frame, .frame_count = 1 });
        if (is_updated) {
            kn_load_def def = noting();
            assert_done(world, kn_scene_load_file(world, path, &def));
            kn_entity entity = kn_world_find_name(world, "e");
            assert_mentions(art_notes, "the tile set \"tiles\" is too small");
            assert_int_equal(kn_tile_map_get(world, entity).tile_set.bits, set.bits);
            assert_int_equal(kn_animator_get(world, entity).playbacks[0].clip.bits, clip.bits);
            assert_done(world, kn_scene_save_file(world, path, NULL));
            load(world, path);
            assert_int_equal(kn_tile_map_tile(world, kn_world_find_name(world, "e"), 0, 0), 2);
            assert_string_equal(kn_asset_name(world, draw(world).batches2[0].image), "kaname:placeholder");
            continue;
        }
        kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .name = "e" });
        assert_ok(kn_tile_map_add(
            world, entity, &(kn_tile_map_def){ set, .columns = 1, .rows = 1, .tiles = &(uint32_t){ 2 } }));
        assert_ok(kn_animator_add(
            world, entity,
            &(kn_animator_def){ .playbacks = &(kn_playback){ .clip = clip }, .playback_count = 1 }));
        assert_done(world, kn_scene_save_file(world, path, NULL));
    }
}

WORLD_TEST(a_saved_tiled_map_and_atlas_outlive_a_cropped_sheet) {
    put_json(
        "hero.json",
        "{'frames': {'a': {'frame': {'x': 16, 'y': 16, 'w': 16, 'h': 16}}}, 'meta': {'image': 'sheet.png'}}");
    put_json("map.tmj", "{'type': 'map', 'orientation': 'orthogonal', 'width': 1, 'height': 1, 'tilewidth': "
                        "16, 'tileheight': 16,"
                        "'tilesets': [{'firstgid': 1, 'name': 't', 'image': 'sheet.png', 'tilewidth': 16, "
                        "'tileheight': 16, 'tilecount': 4, 'columns': 2}],"
                        "'layers': [{'type': 'tilelayer', 'width': 1, 'height': 1, 'data': [4]}]}");
    for (int i = 0; i < 2; i++) {
        put_png("sheet.png", 32, 32, 1);
        load(world, i ? "map.tmj" : "hero.json");
        assert_done(world, kn_scene_save_file(world, "save.knb", NULL));
        put_png("sheet.png", 32, 16, 1);
        load(world, "save.knb");
        assert_mentions(art_notes, "the image \"sheet.png\" is too small");
        assert_string_equal(kn_asset_name(world, draw(world).batches2[0].image), "kaname:placeholder");
    }
}

// As from an archive.
static kn_asset decode_hero(kn_world *world, uint8_t red) {
    char bytes[256];
    put_png("packed.png", 1, 1, red);
    FILE *file = fopen("packed.png", "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return kn_image_load(world, bytes, size, &(kn_image_load_def){ .name = "hero" });
}

WORLD_TEST(newer_art_from_memory_wins_unless_either_was_painted_on) {
    for (int i = 0; i < 6; i++) {
        const char *path = i % 2 ? "save.knb" : "save.json";
        bool is_painted_before = i / 2 == 1, is_painted_after = i / 2 == 2;
        restart(world);
        add_sprite(world, "hero", decode_hero(world, 1));
        if (is_painted_before) paint(world, image_of(world, "hero"), 7);
        assert_done(world, kn_scene_save_file(world, path, NULL));
        restart(world);
        kn_asset newer = decode_hero(world, 2);
        if (is_painted_after) paint(world, newer, 9);
        assert_done(world, kn_scene_load_file(world, path, NULL));
        assert_int_equal(image_of(world, "hero").bits, newer.bits);
        assert_int_equal(red_of(world, newer), is_painted_before ? 7 : is_painted_after ? 1 : 2);
    }
}

WORLD_TEST(the_programs_image_stands_for_a_saved_link_only_once_that_file_has_gone) {
    const kn_image_load_def hero = { .name = "hero" };
    put_png("old.png", 1, 1, 1);
    put_png("new.png", 1, 1, 2);
    add_sprite(world, "hero", kn_image_load_file(world, "old.png", &hero));
    assert_done(world, kn_scene_save_file(world, "save.knb", NULL));
    for (int is_gone = 0; is_gone < 2; is_gone++) {
        if (is_gone) assert_int_equal(remove("old.png"), 0);
        restart(world);
        kn_image_load_file(world, "new.png", &hero);
        kn_load_def def = noting();
        assert_done(world, kn_scene_load_file(world, "save.knb", &def));
        assert_int_equal(red_of(world, image_of(world, "hero")), is_gone ? 2 : 1);
    }
    assert_string_equal(art_notes, "");
}

WORLD_TEST(the_next_level_leaves_a_painted_image_of_the_same_name_alone) {
    put_json("1.json", "{'kaname': 1, 'assets': {'images': {'t': {'pixels': [['#010000']]}}},"
                       " 'entities': [{'name': 'floor', 'sprite': {'image': 't'}}]}");
    put_json("2.json", "{'kaname': 1, 'assets': {'images': {'t': {'pixels': [['#020000']]}}},"
                       " 'entities': [{'name': 'floor', 'sprite': {'image': 't'}}]}");
    load(world, "1.json");
    kn_asset first = image_of(world, "floor");
    assert_ok(kn_asset_retain(world, first));
    paint(world, first, 9);
    assert_done(world, kn_scene_load_file(world, "2.json", NULL));
    assert_int_equal(red_of(world, image_of(world, "floor")), 2);
    assert_int_equal(red_of(world, first), 9);
    assert_done(world, kn_scene_load_file(world, "1.json", NULL));
    assert_int_equal(red_of(world, first), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ART_TEST_ENTRY(a_save_finds_its_art_by_the_same_names_whichever_folder_moves),
        ART_TEST_ENTRY(a_save_in_a_users_folder_belongs_to_the_copy_of_the_game_that_loads_it),
        ART_TEST_ENTRY(absolute_paths_hold_when_the_save_moves_and_follow_when_both_do),
        ART_TEST_ENTRY(a_level_beside_its_art_finds_that_from_any_folder),
        ART_TEST_ENTRY(the_programs_path_goes_through_the_file_hook_and_stays_confined),
        ART_TEST_ENTRY(a_save_loads_with_a_sheet_of_any_other_size_and_loses_nothing),
        ART_TEST_ENTRY(a_region_that_does_not_fit_is_still_an_error_of_the_programs),
        ART_TEST_ENTRY(the_programs_tile_set_and_clip_for_an_updated_sheet_win_over_the_saved_ones),
        ART_TEST_ENTRY(a_saved_tiled_map_and_atlas_outlive_a_cropped_sheet),
        ART_TEST_ENTRY(newer_art_from_memory_wins_unless_either_was_painted_on),
        ART_TEST_ENTRY(the_programs_image_stands_for_a_saved_link_only_once_that_file_has_gone),
        ART_TEST_ENTRY(the_next_level_leaves_a_painted_image_of_the_same_name_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
