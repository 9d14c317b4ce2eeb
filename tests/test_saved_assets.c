// Which assets a load gives: its own, the program's, or ones that the world has already.
#include "art.h"

#include <unistd.h>

static const char *const saves[] = { "save.json", "save.knb" };

// A .knb goes through the core alone if `is_core`.
static void load(kn_world *world, const char *path, bool is_core) {
    kn_load_def def = noting();
    assert_done(world, (is_core ? kn_knb_load_file : kn_scene_load_file)(world, path, &def));
}

static kn_entity instantiate(kn_world *world, const char *path) {
    kn_entity root;
    kn_load_def def = noting();
    def.root = &root;
    assert_done(world, kn_scene_instantiate_file(world, path, &def));
    return root;
}

static void save(kn_world *world, const char *path) {
    assert_done(world, kn_scene_save_file(world, path, NULL));
}

static kn_asset make_image(kn_world *world, const char *name, int32_t width, uint8_t red) {
    const kn_color pixels[] = { { red, 0, 0, 255 }, { red, 0, 0, 255 } };
    return kn_image_create(world,
                           &(kn_image_def){ .name = name, .width = width, .height = 1, .pixels = pixels });
}

// A level whose root uses an asset of each kind, all named "a", that each hold the number `n` somewhere.
static void put_level(const char *path, int n) {
    char text[2048];
    snprintf(text, sizeof text,
             "{'kaname': 1, 'assets': {'images': {'a': {'pixels': [['#0%d0000']]}},"
             "'fonts': {'a': {'size': 8, 'line_height': 8, 'glyphs': [{'code_point': 65, 'advance': %d}]}},"
             "'tile_sets': {'a': {'tile_size': [%d, 1], 'tiles': [{}]}}, 'materials': {'a': {'color': "
             "'#0%d0000'}},"
             "'meshes': {'a': {'positions': [[%d, 0, 0], [0, 1, 0], [0, 0, 1]]}},"
             "'clips': {'a': {'frames': [{'duration': %d}]}}},"
             "'entities': [{'name': 'level %d', 'sprite': {'image': 'a'}, 'text': {'font': 'a'},"
             "'tile_map': {'tile_set': 'a', 'tiles': [[1]]}, 'model': {'mesh': 'a', 'material': 'a'},"
             "'animator': {'playbacks': [{'clip': 'a'}]}}]}",
             n, n, n, n, n, n, n);
    put_json(path, text);
}

static kn_asset asset_of(kn_world *world, kn_entity level, kn_asset_kind kind) {
    switch (kind) {
    case KN_ASSET_IMAGE: return kn_sprite_get(world, level).image;
    case KN_ASSET_FONT: return kn_text_get(world, level).font;
    case KN_ASSET_MESH: return kn_model_get(world, level).mesh;
    case KN_ASSET_MATERIAL: return kn_model_get(world, level).material;
    case KN_ASSET_TILE_SET: return kn_tile_map_get(world, level).tile_set;
    default: return kn_animator_get(world, level).playbacks[0].clip;
    }
}

static float number_in(kn_world *world, kn_asset asset) {
    kn_glyph glyph = { 0 };
    kn_font_def font = kn_font_get(world, asset);
    switch (kn_asset_kind_of(world, asset)) {
    case KN_ASSET_IMAGE: return (float)red_of(world, asset);
    case KN_ASSET_FONT: return font.provide('A', &glyph, font.context) ? glyph.advance : 0;
    case KN_ASSET_MESH: return kn_mesh_get(world, asset).positions[0].x;
    case KN_ASSET_MATERIAL: return kn_material_color(world, asset).r;
    case KN_ASSET_TILE_SET: return (float)kn_tile_set_get(world, asset).tile_size[0];
    default: return kn_clip_duration(world, asset);
    }
}

#define FOR_EACH_KIND(kind) for (kn_asset_kind kind = KN_ASSET_IMAGE; (kind) <= KN_ASSET_CLIP; (kind)++)

static void assert_level(kn_world *world, int n, bool is_newest) {
    kn_entity level = kn_world_find_name(world, n == 1 ? "level 1" : "level 2");
    FOR_EACH_KIND(kind) {
        kn_asset asset = asset_of(world, level, kind);
        assert_near(number_in(world, asset), n, 0);
        assert_string_equal(kn_asset_name(world, asset), "a");
        assert_int_equal(kn_asset_find(world, kind, "a").bits == asset.bits, is_newest);
    }
}

static int count_assets(kn_world *world) {
    int count = 0;
    for (kn_asset asset = kn_asset_null; (asset = kn_asset_next(world, asset)).bits;)
        count++;
    return count;
}

WORLD_TEST(a_new_level_gets_its_own_assets_though_their_names_repeat) {
    put_level("1.json", 1), put_level("2.json", 2);
    kn_entity first = instantiate(world, "1.json");
    FOR_EACH_KIND(kind) assert_ok(kn_asset_retain(world, asset_of(world, first, kind)));
    kn_entity second = instantiate(world, "2.json");
    assert_level(world, 1, false);
    assert_ok(kn_entity_replace(world, first, second, NULL, 0));
    assert_level(world, 2, true);
    load(world, "1.json", false);
    assert_level(world, 1, true);
    load(world, "2.json", false);
    assert_level(world, 2, true);
    assert_string_equal(art_notes, "");
}

WORLD_TEST(a_name_finds_the_older_asset_once_the_newer_is_freed) {
    put_level("1.json", 1), put_level("2.json", 2);
    instantiate(world, "1.json");
    kn_entity_destroy(world, instantiate(world, "2.json"));
    assert_level(world, 1, true);
    assert_false(make_image(world, "a", 1, 0).bits);
    assert_status(kn_world_last_status(world), KN_ERROR_EXISTS);
}

WORLD_TEST(a_prefab_shares_its_assets_even_once_they_are_changed) {
    put_level("1.json", 1), put_level("2.json", 2);
    kn_entity first = instantiate(world, "1.json");
    assert_ok(kn_scene_save_file(world, "1.knb", &(kn_save_def){ .root = first }));
    assert_ok(kn_scene_save_file(world, "again.json", &(kn_save_def){ .root = first }));
    instantiate(world, "2.json");
    paint(world, asset_of(world, first, KN_ASSET_IMAGE), 9);
    assert_ok(kn_material_set_color(world, asset_of(world, first, KN_ASSET_MATERIAL), kn_color_white));
    int count = count_assets(world);
    const char *const paths[] = { "1.json", "1.knb", "again.json" };
    for (int i = 0; i < COUNT_OF(paths); i++) {
        kn_entity again = instantiate(world, paths[i]);
        FOR_EACH_KIND(kind)
        assert_int_equal(asset_of(world, again, kind).bits, asset_of(world, first, kind).bits);
        assert_int_equal(count_assets(world), count);
    }
    assert_int_equal(red_of(world, asset_of(world, first, KN_ASSET_IMAGE)), 9);
}

WORLD_TEST(an_asset_differs_if_what_it_refers_to_does) {
    const char *const images[] = { "'i': {'pixels': [['#010000']]}", "'i': {'pixels': [['#020000']]}",
                                   "'Asset_0': {'pixels': [['#030000']]}" };
    kn_asset materials[COUNT_OF(images)];
    for (int i = 0; i < 2 * COUNT_OF(images); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "{'kaname': 1, 'assets': {'images': {%s}, 'materials': {'m': {'image': '%s'}}}, 'entities': "
                 "[{'model': {'material': 'm'}}]}",
                 images[i % 3], i % 3 == 2 ? "Asset_0" : "i");
        put_json("a.json", text);
        kn_asset material = kn_model_get(world, instantiate(world, "a.json")).material;
        assert_int_equal(red_of(world, kn_material_get(world, material).image), i % 3 + 1);
        if (i >= 3) assert_int_equal(material.bits, materials[i % 3].bits);
        materials[i % 3] = material;
    }
}

WORLD_TEST(namesakes_are_saved_apart_and_the_same_one_is_found_after_a_load) {
    put_level("1.json", 1), put_level("2.json", 2);
    for (int i = 0; i < 4; i++) {
        int newest = 1 + i / 2;
        restart(world);
        instantiate(world, "1.json"), instantiate(world, "2.json");
        if (newest == 1) kn_entity_destroy(world, instantiate(world, "1.json"));
        kn_saved_scene saved = save_as(world, (syntax)(i % 2), NULL);
        for (int is_fresh = 0; is_fresh < 2; is_fresh++) {
            if (is_fresh) restart(world);
            load_as(world, (syntax)(i % 2), saved);
            assert_level(world, 1, newest == 1), assert_level(world, 2, newest == 2);
            assert_saves_as(world, (syntax)(i % 2), saved);
        }
        kn_saved_scene_release(&saved);
    }
}

WORLD_TEST(a_load_gives_held_assets_their_saved_content) {
    for (int i = 0; i < 4; i++) {
        bool is_named = i / 2;
        restart(world);
        kn_asset fog = make_image(world, is_named ? "fog" : NULL, 2, 1);
        kn_asset lamp =
            kn_material_create(world, &(kn_material_def){ .name = is_named ? "lamp" : NULL, .image = fog });
        assert_ok(kn_model_add(world, add_sprite(world, "e", fog), &(kn_model_def){ .material = lamp }));
        const kn_color *pixels = kn_image_get(world, fog).pixels;
        kn_saved_scene slots[2];
        for (uint8_t slot = 0; slot < 2; slot++) {
            paint(world, fog, slot);
            assert_ok(kn_material_set_color(world, lamp, kn_rgb(slot)));
            assert_ok(kn_material_set_cutoff(world, lamp, slot));
            slots[slot] = save_as(world, (syntax)(i % 2), NULL);
        }
        for (int turn = 0; turn < 4; turn++) {
            uint32_t revisions[] = { kn_asset_revision(world, fog), kn_asset_revision(world, lamp) };
            load_as(world, (syntax)(i % 2), slots[turn % 2]);
            assert_int_equal(image_of(world, "e").bits, fog.bits);
            assert_int_equal(kn_model_get(world, kn_world_find_name(world, "e")).material.bits, lamp.bits);
            assert_int_equal(pixels[1].r, turn % 2);
            assert_int_equal(kn_material_color(world, lamp).b, turn % 2);
            assert_near(kn_material_cutoff(world, lamp), turn % 2, 0);
            assert_true(kn_asset_revision(world, fog) > revisions[0] &&
                        kn_asset_revision(world, lamp) > revisions[1]);
        }
        kn_saved_scene_release(&slots[0]), kn_saved_scene_release(&slots[1]);
    }
}

WORLD_TEST(a_new_run_gets_the_saved_content_in_the_assets_that_it_has_made) {
    for (int i = 0; i < 2; i++) {
        restart(world);
        add_sprite(world, "e", make_image(world, "fog", 1, 7));
        save(world, saves[i]);
        restart(world);
        kn_asset fog = make_image(world, "fog", 1, 0);
        load(world, saves[i], i);
        assert_int_equal(image_of(world, "e").bits, fog.bits);
        assert_int_equal(red_of(world, fog), 7);

        restart(world);
        fog = make_image(world, "fog", 2, 0);
        load(world, saves[i], i);
        assert_mentions(art_notes, "the saved image \"fog\" cannot be put into the program's");
        assert_int_equal(red_of(world, image_of(world, "e")), 7);
        assert_int_equal(kn_image_get(world, fog).width, 2);
    }
}

WORLD_TEST(a_load_of_what_is_unchanged_keeps_handles_and_revisions) {
    put_level("1.json", 1);
    put_png("a.png", 1, 1, 1);
    for (int i = 0; i < 2; i++) {
        restart(world);
        kn_entity level = instantiate(world, "1.json");
        kn_asset assets[KN_ASSET_CLIP + 3] = { [0] = make_image(world, NULL, 1, 1) };
        FOR_EACH_KIND(kind) assets[kind] = asset_of(world, level, kind);
        assets[KN_ASSET_CLIP + 1] = kn_image_load_file(world, "a.png", NULL);
        assets[KN_ASSET_CLIP + 2] = make_image(world, "fog", 1, 1);
        paint(world, assets[KN_ASSET_CLIP + 2], 2);
        uint32_t revisions[COUNT_OF(assets)];
        for (int j = 0; j < COUNT_OF(assets); j++) {
            if (kn_asset_kind_of(world, assets[j]) == KN_ASSET_IMAGE) add_sprite(world, NULL, assets[j]);
            revisions[j] = kn_asset_revision(world, assets[j]);
        }
        int count = count_assets(world);
        save(world, saves[i]);
        assert_int_equal(rename("a.png", "away.png"), 0); // It need not be read.
        load(world, saves[i], false);
        assert_string_equal(art_notes, "");
        assert_int_equal(count_assets(world), count);
        for (int j = 0; j < COUNT_OF(assets); j++)
            assert_int_equal(kn_asset_revision(world, assets[j]), revisions[j]);
        assert_int_equal(rename("away.png", "a.png"), 0);
    }
}

WORLD_TEST(a_linked_image_that_was_painted_on_goes_back_and_forth) {
    put_png("ground.png", 2, 2, 1);
    put_json("level.json", "{'kaname': 1, 'entities': [{'name': 'e', 'sprite': {'image': 'ground.png'}}]}");
    for (int i = 0; i < 6; i++) {
        bool is_core = i % 3 == 2;
        const char *clean = i % 3 ? "clean.knb" : "clean.json", *dug = i % 3 ? "dug.knb" : "dug.json";
        restart(world);
        if (i / 3) kn_image_load_file(world, "ground.png", NULL);
        instantiate(world, "level.json");
        save(world, clean);
        kn_asset ground = kn_image_load_file(world, "ground.png", NULL);
        paint(world, ground, 2);
        save(world, dug);
        for (int turn = 0; turn < 5; turn++) {
            uint32_t revision = kn_asset_revision(world, ground);
            load(world, turn % 2 ? dug : clean, is_core);
            assert_string_equal(art_notes, "");
            assert_int_equal(image_of(world, "e").bits, ground.bits);
            assert_int_equal(red_of(world, ground), 1 + turn % 2);
            assert_true(kn_asset_revision(world, ground) > revision);
        }
        kn_saved_scene saved = save_as(world, AS_JSON, NULL);
        restart(world);
        put_png("ground.png", 2, 2, 3); // It is a link again.
        load_as(world, AS_JSON, saved);
        assert_int_equal(red_of(world, image_of(world, "e")), 3);
        put_png("ground.png", 2, 2, 1);
        kn_saved_scene_release(&saved);

        restart(world);
        load(world, dug, is_core);
        load(world, "level.json", false);
        assert_int_equal(red_of(world, image_of(world, "e")), 1);
    }
}

WORLD_TEST(a_failed_load_changes_no_asset) {
    put_png("a.png", 1, 1, 1);
    put_level("1.json", 1);
    for (int i = 0; i < 2; i++) {
        restart(world);
        kn_asset lamp = asset_of(world, instantiate(world, "1.json"), KN_ASSET_MATERIAL);
        kn_asset images[] = { kn_image_load_file(world, "a.png", NULL), make_image(world, "fog", 1, 1),
                              make_image(world, NULL, 1, 1) };
        for (int j = 0; j < COUNT_OF(images); j++)
            add_sprite(world, NULL, images[j]);
        save(world, saves[i]);
        for (int j = 0; j < COUNT_OF(images); j++)
            paint(world, images[j], 2);
        assert_ok(kn_material_set_color(world, lamp, kn_color_white));
        int count = count_assets(world);
        kn_status status = KN_ERROR_MEMORY;
        for (long spared = 1; status != KN_OK; spared++) {
            fixture->failing_from = fixture->allocations + spared;
            status = (i ? kn_knb_load_file : kn_scene_load_file)(world, saves[i], NULL);
            fixture->failing_from = 0;
            for (int j = 0; j < COUNT_OF(images); j++) {
                assert_int_equal(red_of(world, images[j]), status == KN_OK ? 1 : 2);
                assert_int_equal(kn_asset_revision(world, images[j]), status == KN_OK ? 3 : 2);
            }
            assert_int_equal(kn_material_color(world, lamp).r, status == KN_OK ? 1 : 255);
            assert_int_equal(kn_asset_find(world, KN_ASSET_MATERIAL, "a").bits, lamp.bits);
            assert_int_equal(count_assets(world), count);
        }
    }
}

static bool provide_wide(uint32_t code_point, kn_glyph *glyph, void *context) {
    (void)context;
    glyph->advance = 5;
    return code_point == 'A';
}

// An asset of each kind named "a", with the number 5.
static void supply_assets(kn_world *world) {
    const kn_vec3 corners[] = { { 5, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };
    make_image(world, "a", 1, 5);
    kn_font_create(world, &(kn_font_def){ "a", 8, 8, 8, .provide = provide_wide });
    kn_mesh_create(world, &(kn_mesh_def){ "a", 3, corners, .normals = NULL });
    assert_ok(kn_material_set_color(world, kn_material_create(world, &(kn_material_def){ .name = "a" }),
                                    kn_rgb(0x050000)));
    kn_tile_set_create(world, &(kn_tile_set_def){ "a", .tile_size = { 5, 1 } });
    kn_clip_create(world,
                   &(kn_clip_def){ "a", .frames = &(kn_clip_frame){ .duration = 5 }, .frame_count = 1 });
}

WORLD_TEST(the_program_supplies_assets_to_a_level_however_it_is_loaded) {
    put_level("1.json", 1);
    instantiate(world, "1.json");
    assert_ok(kn_scene_save_file(world, "1.knb", &(kn_save_def){ .as_level = true }));
    restart(world);
    supply_assets(world);
    for (int i = 0; i < 4; i++) {
        assert_ok(kn_world_reset(world));
        assert_done(world, (i / 2 ? kn_scene_load_file
                                  : kn_scene_instantiate_file)(world, i % 2 ? "1.knb" : "1.json", NULL));
        FOR_EACH_KIND(kind)
        assert_near(number_in(world, asset_of(world, kn_world_find_name(world, "level 1"), kind)), 5, 0);
    }
}

WORLD_TEST(a_saved_game_puts_its_content_into_the_programs_assets_or_fails_whole) {
    put_level("1.json", 1);
    for (int i = 0; i < 2; i++) {
        restart(world);
        kn_entity level = instantiate(world, "1.json");
        FOR_EACH_KIND(kind) assert_ok(kn_asset_retain(world, asset_of(world, level, kind)));
        save(world, saves[i]);
        restart(world);
        supply_assets(world);
        kn_asset held[KN_ASSET_CLIP + 1];
        uint32_t revisions[KN_ASSET_CLIP + 1];
        FOR_EACH_KIND(kind)
        revisions[kind] = kn_asset_revision(world, held[kind] = kn_asset_find(world, kind, "a"));
        kn_status status = KN_ERROR_MEMORY;
        for (long spared = 1; status != KN_OK; spared++) {
            fixture->failing_from = fixture->allocations + spared;
            status = (i ? kn_knb_load_file : kn_scene_load_file)(world, saves[i], NULL);
            fixture->failing_from = 0;
            FOR_EACH_KIND(kind) {
                bool is_restored = status == KN_OK && kind != KN_ASSET_FONT; // The provider is the program's.
                assert_near(number_in(world, held[kind]), is_restored ? 1 : 5, 0);
                assert_int_equal(kn_asset_revision(world, held[kind]), revisions[kind] + is_restored);
                assert_int_equal(kn_asset_find(world, kind, "a").bits, held[kind].bits);
            }
        }
        FOR_EACH_KIND(kind)
        assert_int_equal(asset_of(world, kn_world_find_name(world, "level 1"), kind).bits, held[kind].bits);
    }
}

WORLD_TEST(what_only_the_program_has_is_kept_through_a_saved_game) {
    put_png("hero.png", 1, 1, 1);
    for (int i = 0; i < 4; i++) {
        restart(world);
        add_sprite(world, "e",
                   i / 2 ? kn_image_load_file(world, "hero.png", NULL) : make_image(world, "hero.png", 1, 1));
        kn_font_def font_def = { "ui", 8, 8, 8, .provide = provide_wide };
        assert_ok(kn_text_add(world, kn_world_find_name(world, "e"),
                              &(kn_text_def){ .font = kn_font_create(world, &font_def) }));
        save(world, saves[i % 2]);
        restart(world);
        kn_asset texture =
            kn_image_create(world, &(kn_image_def){ .name = "hero.png", .width = 1, .height = 1 });
        kn_asset font = kn_font_create(world, &font_def);
        load(world, saves[i % 2], i % 2);
        assert_string_equal(art_notes, "");
        assert_int_equal(image_of(world, "e").bits, texture.bits);
        assert_int_equal(kn_text_get(world, kn_world_find_name(world, "e")).font.bits, font.bits);
    }
}

// One triangle, whose first x is `base64_x`.
static void put_model(const char *base64_x) {
    char text[1024];
    snprintf(text, sizeof text,
             "{'asset': {'version': '2.0'}, 'buffers': [{'byteLength': 36, 'uri': "
             "'data:application/octet-stream;base64,%s"
             "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA'}], 'bufferViews': [{'buffer': 0, 'byteLength': 36}],"
             "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}], "
             "'materials': [{}],"
             "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}],"
             "'nodes': [{'name': 'hull', 'mesh': 0}], 'scenes': [{'nodes': [0]}]}",
             base64_x);
    put_json("ship.gltf", text);
}

static kn_asset mesh_below(kn_world *world, kn_entity root) {
    return kn_model_get(world, kn_entity_first_child(world, root)).mesh;
}

WORLD_TEST(a_model_shares_with_a_save_until_its_file_is_updated) {
    for (int i = 0; i < 2; i++) {
        restart(world);
        put_model("AACAPwAA");
        instantiate(world, "ship.gltf");
        save(world, saves[i]);
        restart(world);
        load(world, saves[i], i);
        kn_asset saved = mesh_below(world, kn_world_find_id(world, 0));
        assert_string_equal(kn_asset_name(world, saved), "ship.gltf#mesh 0");
        assert_int_equal(mesh_below(world, instantiate(world, "ship.gltf")).bits, saved.bits);
        put_model("AAAAQAAA");
        assert_near(number_in(world, mesh_below(world, instantiate(world, "ship.gltf"))), 2, 0);
        for (int turn = 0; turn < 2; turn++) {
            assert_near(number_in(world, mesh_below(world, kn_world_find_id(world, 0))), 1, 0);
            assert_near(number_in(world, mesh_below(world, kn_world_find_id(world, 4))), 2, 0);
            assert_string_equal(kn_asset_name(world, mesh_below(world, kn_world_find_id(world, 4))),
                                "ship.gltf#mesh 0");
            save(world, saves[i]);
            restart(world);
            load(world, saves[i], i);
        }
    }
}

WORLD_TEST(a_replacing_load_of_another_programs_file_undoes_changes_to_its_assets) {
    put_model("AACAPwAA");
    kn_asset material =
        kn_mesh_get(world, mesh_below(world, instantiate(world, "ship.gltf"))).parts[0].material;
    assert_ok(kn_material_set_color(world, material, kn_color_black));
    load(world, "ship.gltf", false);
    assert_color(kn_material_color(world, material), 0xFFFFFFFF);

    put_png("hero.png", 2, 2, 1);
    put_json("hero.json", "{'frames': {'a': {'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}}}}");
    put_json("map.tmj", "{'type': 'map', 'orientation': 'orthogonal', 'width': 1, 'height': 1, 'tilewidth': "
                        "1, 'tileheight': 1, 'tilesets': [],"
                        "'layers': [{'type': 'imagelayer', 'name': 'hero', 'image': 'hero.png'}]}");
    for (int i = 0; i < 2; i++) {
        load(world, i ? "map.tmj" : "hero.json", false);
        kn_asset sheet = image_of(world, "hero");
        paint(world, sheet, 2);
        load(world, i ? "map.tmj" : "hero.json", false);
        assert_int_equal(image_of(world, "hero").bits, sheet.bits);
        assert_int_equal(red_of(world, sheet), 1);
    }
}

WORLD_TEST(any_name_comes_back) {
    static const char *const names[] = { "./a",   "../a",       "Asset_0",       "Asset_0 (1)", "/a",
                                         "a.png", "http://a/b", "kaname:font#0", "a\\b/../c",   "\"\n" };
    put_png("saves/a.png", 1, 1, 9);
    for (int i = 0; i < 4; i++) {
        restart(world);
        for (int j = 0; j < COUNT_OF(names); j++)
            add_sprite(
                world, names[j],
                j == 5 ? kn_image_load_file(world, "saves/a.png", &(kn_image_load_def){ .name = names[j] })
                       : make_image(world, names[j], 1, (uint8_t)j));
        add_sprite(world, "unnamed", make_image(world, NULL, 1, 99));
        const char *path = i % 2 ? "saves/1.knb" : "saves/1.json";
        assert_done(world, kn_scene_save_file(world, path, &(kn_save_def){ .as_level = i / 2 }));
        restart(world);
        load(world, path, false);
        for (int j = 0; j < COUNT_OF(names); j++) {
            assert_string_equal(kn_asset_name(world, image_of(world, names[j])), names[j]);
            assert_int_equal(red_of(world, image_of(world, names[j])), j == 5 ? 9 : j);
        }
        assert_int_equal(red_of(world, image_of(world, "unnamed")), 99);
    }
    // The built-in font can still name its page.
    assert_ok(kn_text_add(world, kn_entity_create(world, NULL), &(kn_text_def){ .text = "A" }));
}

WORLD_TEST(built_in_images_come_back_and_their_names_cannot_be_taken) {
    assert_false(make_image(world, "kaname:box", 1, 0).bits);
    assert_mentions(kn_world_last_error(world), "\"kaname:box\" is kaname's own");
    assert_false(kn_material_create(world, &(kn_material_def){ .name = "kaname:dot" }).bits);
    assert_ok(kn_emitter_add(world, add_sprite(world, NULL, kn_asset_null), &(kn_emitter_def){ 0 }));
    add_sprite(world, "dot", kn_asset_find(world, KN_ASSET_IMAGE, "kaname:dot"));
    add_sprite(world, "checker", kn_asset_find(world, KN_ASSET_IMAGE, "kaname:placeholder"));
    for (syntax each = AS_JSON; each <= AS_KNB; each++) {
        test_world other;
        carry_over(world, test_world_open(&other, KN_SIMD_BEST), each);
        assert_string_equal(kn_asset_name(other.world, image_of(other.world, "dot")), "kaname:dot");
        assert_string_equal(kn_asset_name(other.world, image_of(other.world, "checker")),
                            "kaname:placeholder");
        test_world_close(&other);
    }
}

WORLD_TEST(stand_ins_keep_their_size_and_pixels) {
    kn_asset linked = kn_image_create(world, &(kn_image_def){ .width = 5, .height = 3, .missing = true });
    assert_ok(kn_asset_set_source(world, linked, "gone.png"));
    add_sprite(world, "linked", linked);
    add_sprite(
        world, "drawn",
        kn_image_create(
            world, &(kn_image_def){ .width = 1, .height = 1, .pixels = &kn_color_white, .missing = true }));
    for (int i = 0; i < 2; i++) {
        save(world, saves[i]);
        restart(world);
        load(world, saves[i], i);
        assert_int_equal(kn_image_get(world, image_of(world, "linked")).width, 5);
        assert_true(kn_image_get(world, image_of(world, "drawn")).missing);
        assert_int_equal(red_of(world, image_of(world, "drawn")), 255);
    }
    put_png("gone.png", 5, 3, 4);
    load(world, saves[0], false);
    assert_int_equal(red_of(world, image_of(world, "linked")), 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ART_TEST_ENTRY(a_new_level_gets_its_own_assets_though_their_names_repeat),
        ART_TEST_ENTRY(a_name_finds_the_older_asset_once_the_newer_is_freed),
        ART_TEST_ENTRY(a_prefab_shares_its_assets_even_once_they_are_changed),
        ART_TEST_ENTRY(an_asset_differs_if_what_it_refers_to_does),
        ART_TEST_ENTRY(namesakes_are_saved_apart_and_the_same_one_is_found_after_a_load),
        ART_TEST_ENTRY(a_load_gives_held_assets_their_saved_content),
        ART_TEST_ENTRY(a_new_run_gets_the_saved_content_in_the_assets_that_it_has_made),
        ART_TEST_ENTRY(a_load_of_what_is_unchanged_keeps_handles_and_revisions),
        ART_TEST_ENTRY(a_linked_image_that_was_painted_on_goes_back_and_forth),
        ART_TEST_ENTRY(a_failed_load_changes_no_asset),
        ART_TEST_ENTRY(the_program_supplies_assets_to_a_level_however_it_is_loaded),
        ART_TEST_ENTRY(a_saved_game_puts_its_content_into_the_programs_assets_or_fails_whole),
        ART_TEST_ENTRY(what_only_the_program_has_is_kept_through_a_saved_game),
        ART_TEST_ENTRY(a_model_shares_with_a_save_until_its_file_is_updated),
        ART_TEST_ENTRY(a_replacing_load_of_another_programs_file_undoes_changes_to_its_assets),
        ART_TEST_ENTRY(any_name_comes_back),
        ART_TEST_ENTRY(built_in_images_come_back_and_their_names_cannot_be_taken),
        ART_TEST_ENTRY(stand_ins_keep_their_size_and_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
