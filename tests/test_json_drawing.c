// The keys of a JSON scene that concern drawing. What they look like is tested with `kaname shot`.
#include "test.h"

#include <kaname/io.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SHEET "'images': {'sheet': {'size': [64, 32]}}"
#define TRIANGLE "'positions': [[0, 0, 0], [1, 0, 0], [0, 1, 2]]"

#define assert_named(asset, name) assert_string_equal(kn_asset_name(world, asset), name)

// The scenes here are written with ' for ", to spare the backslashes.
static kn_status load(kn_world *world, const char *assets, const char *entities, const kn_load_def *def) {
    char text[2048];
    int size =
        snprintf(text, sizeof text, "{'kaname': 1, 'assets': {%s}, 'entities': [%s]}", assets, entities);
    assert_in_range(size, 0, sizeof text - 1);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return kn_scene_instantiate(world, text, (size_t)size, "./level.json", def);
}

static void fail_on_warning(const char *message, void *context) {
    (void)context;
    fail_msg("%s", message);
}

// Returns the last root.
static kn_entity load_entity(kn_world *world, const char *assets, const char *entities) {
    if (load(world, assets, entities, &(kn_load_def){ .on_warning = fail_on_warning }) != KN_OK)
        fail_msg("%s", kn_world_last_error(world));
    return kn_entity_last_child(world, kn_entity_null);
}

// But for those that the world makes for itself, and keeps.
static int count_assets(kn_world *world) {
    int count = 0;
    for (kn_asset each = kn_asset_next(world, kn_asset_null); each.bits; each = kn_asset_next(world, each))
        count += strncmp(kn_asset_name(world, each), "kaname:", 7) != 0;
    return count;
}

typedef struct notes {
    char text[1024];
} notes;

static void note(const char *message, void *context) {
    notes *heard = context;
    size_t length = strlen(heard->text);
    snprintf(heard->text + length, sizeof heard->text - length, "%s\n", message);
}

static void note_missing(kn_status status, const char *message, void *context) {
    note(kn_status_name(status), context);
    note(message, context);
}

TEST(colours_have_four_forms) {
    static const struct {
        const char *text;
        uint32_t hex;
    } good[] = { { "#12aBcD", 0x12ABCDFF },
                 { "#12abcd34", 0x12ABCD34 },
                 { "#f80", 0xFF8800FF },
                 { "#f804", 0xFF880044 } };
    static const char *const bad[] = { NULL,     "",         "#",          "ff8800",  "#ff",
                                       "#ff880", "#ff88001", "#ff8800112", "#ff880g", "#f80 " };
    kn_color color;
    for (int i = 0; i < COUNT_OF(good); i++) {
        assert_true(kn_color_parse(good[i].text, &color));
        assert_color(color, good[i].hex);
    }
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_false(kn_color_parse(bad[i], &color));
}

WORLD_TEST(the_keys_of_a_look_reach_their_values) {
    kn_entity entity =
        load_entity(world, "",
                    "{'opacity': 0.25, 'tint': '#102030', 'z_index': -7, 'sorts_by_y': true,"
                    " 'parallax': [0.5, 0], 'hud': {'anchor': [1, 0.5]}, 'custom': {'is_3d': true}}");
    assert_near(kn_entity_opacity(world, entity), 0.25, 0);
    assert_color(kn_entity_tint(world, entity), 0x102030FF);
    assert_int_equal(kn_entity_z_index(world, entity), -7);
    assert_true(kn_entity_sorts_by_y(world, entity) && kn_custom_get(world, entity).is_3d);
    assert_near2(kn_entity_parallax(world, entity), 0.5f, 0, 0);
    kn_hud_def hud = kn_hud_get(world, entity);
    assert_floats(hud.anchor, 1, 0.5f);
    assert_near2(kn_entity_parallax(world, load_entity(world, "", "{'parallax': 2}")), 2, 2, 0);
}

WORLD_TEST(the_keys_of_a_sprite_reach_their_values) {
    kn_entity entity =
        load_entity(world, SHEET,
                    "{'sprite': {'image': 'sheet', 'region': [1, 2, 10, 20], 'rotated': true,"
                    " 'full_size': [30, 16], 'trim': [3, 4], 'flip_y': true, 'blend': 'multiply',"
                    " 'border': [1, 2, 3, 4], 'repeat': true}}");
    kn_sprite_def def = kn_sprite_get(world, entity);
    assert_named(def.image, "sheet");
    assert_floats(&def.region, 1, 2, 10, 20);
    assert_floats(def.full_size, 30, 16);
    assert_floats(def.trim, 3, 4);
    assert_floats(def.border, 1, 2, 3, 4);
    assert_true(def.rotated && !def.flip_x && def.flip_y && def.repeat && def.blend == KN_BLEND_MULTIPLY);
    assert_true(kn_sprite_get(world, load_entity(world, "", "{'sprite': {'flip_x': true}}")).flip_x);
}

WORLD_TEST(a_pictures_size_counts_for_the_display_size_and_yields_to_the_files) {
    kn_entity scaled = load_entity(world, SHEET, "{'sprite': {'image': 'sheet'}, 'display_size': [32, 64]}");
    assert_near2(kn_entity_scale2(world, scaled), 0.5f, 2, 0);
    assert_near2(kn_entity_size2(world, load_entity(world, "", "{'text': {'text': 'a'}, 'size': [90, 0]}")),
                 90, 0, 0);
}

WORLD_TEST(the_keys_of_a_graphic_and_a_text_reach_their_values) {
    kn_entity entity = load_entity(
        world, "'fonts': {'plain': {'missing': true}}",
        "{'graphic': {'shape': 'capsule', 'points': [[1, 2], [3, 4]], 'radius': 5, 'offset': [6, 7], 'fill': "
        "'#123',"
        " 'stroke': '#4567', 'stroke_width': 8, 'blend': 'add'}, 'text': {'text': '要\\n!', 'font': 'plain',"
        " 'size': 20, 'wrap_width': 90, 'align': 'right', 'line_gap': -1}}");
    kn_graphic_def graphic = kn_graphic_get(world, entity);
    assert_true(graphic.shape == KN_SHAPE_CAPSULE2 && graphic.point_count == 2 &&
                graphic.blend == KN_BLEND_ADD);
    assert_floats(graphic.points2, 1, 2, 3, 4);
    assert_floats(((float[]){ graphic.radius, graphic.offset[0], graphic.offset[1], graphic.stroke_width }),
                  5, 6, 7, 8);
    assert_color(graphic.fill, 0x112233FF);
    assert_color(graphic.stroke, 0x44556677);
    graphic = kn_graphic_get(world, load_entity(world, "", "{'graphic': {'size': [9, 0], 'fill': '#fff'}}"));
    assert_floats(graphic.size, 9, 0);

    kn_text_def text = kn_text_get(world, entity);
    assert_string_equal(text.text, "要\n!");
    assert_named(text.font, "plain");
    assert_floats(((float[]){ text.size, text.wrap_width, text.line_gap }), 20, 90, -1);
    assert_int_equal(text.align, KN_ALIGN_RIGHT);
}

WORLD_TEST(the_keys_of_tile_sets_and_maps_reach_their_values) {
    kn_entity entity = load_entity(
        world,
        "'tile_sets': {'cut': {'image': 'sheet', 'tile_size': [8, 4], 'margin': 1, 'spacing': 2}}, " SHEET,
        "{'tile_map': {'tile_set': 'cut', 'tile_size': [9, 5], 'tiles': [[1, 0, 2], [2147483651, 0, 0]]}}");
    kn_tile_map_def map = kn_tile_map_get(world, entity);
    assert_true(map.columns == 3 && map.rows == 2 && map.tiles[2] == 2 &&
                map.tiles[3] == (3 | KN_TILE_FLIP_X));
    assert_near2(kn_entity_size2(world, entity), 27, 10, 0);
    kn_tile_set_def set = kn_tile_set_get(world, map.tile_set);
    assert_named(set.image, "sheet");
    assert_true(set.tile_size[0] == 8 && set.tile_size[1] == 4 && set.margin == 1 && set.spacing == 2);

    entity = load_entity(world,
                         "'tile_sets': {'listed': {'tiles': [{}, {'image': 'sheet', 'region': [1, 2, 3, 4], "
                         "'offset': [5, 6]}]}}",
                         "{'tile_map': {'tile_set': 'listed', 'tile_size': [8, 8], 'tiles': [[2]]}}");
    set = kn_tile_set_get(world, kn_tile_map_get(world, entity).tile_set);
    assert_true(set.tile_count == 2 && !set.tiles[0].image.bits);
    assert_named(set.tiles[1].image, "sheet");
    assert_floats(&set.tiles[1].region, 1, 2, 3, 4);
    assert_floats(set.tiles[1].offset, 5, 6);
}

WORLD_TEST(the_keys_of_images_and_materials_reach_their_values) {
    kn_entity entity =
        load_entity(world,
                    "'images': {'dots': {'pixels': [['#f00', '#0f08'], ['#000', '#00f']], 'smooth': true}},"
                    " 'materials': {'glass': {'image': 'dots', 'wrap_u': 'clamp', 'wrap_v': 'mirror', "
                    "'alpha_mode': 'mask',"
                    " 'cutoff': 0.25, 'color': '#abc', 'double_sided': true, 'unlit': true}}",
                    "{'model': {'mesh': 'sphere', 'material': 'glass'}}");
    kn_model_def model = kn_model_get(world, entity);
    assert_int_equal(model.mesh.bits, kn_mesh_sphere(world).bits);
    kn_material_def material = kn_material_get(world, model.material);
    assert_true(material.wrap_u == KN_WRAP_CLAMP && material.wrap_v == KN_WRAP_MIRROR);
    assert_true(material.alpha_mode == KN_ALPHA_MASK && material.double_sided && material.unlit);
    assert_near(kn_material_cutoff(world, model.material), 0.25, 0);
    assert_color(kn_material_color(world, model.material), 0xAABBCCFF);
    kn_image_def image = kn_image_get(world, material.image);
    assert_true(image.width == 2 && image.height == 2 && image.smooth);
    assert_color(image.pixels[1], 0x00FF0088);
}

WORLD_TEST(the_keys_of_a_mesh_reach_their_values_even_under_a_built_in_name) {
    kn_asset built_in = kn_mesh_box(world);
    kn_entity entity = load_entity(
        world,
        "'materials': {'red': {}}, 'meshes': {'box': {" TRIANGLE
        ", 'normals': [[1, 0, 0], [0, 1, 0], [0, 0, 1]],"
        " 'uvs': [[0, 0], [1, 0], [0, 1]], 'colors': ['#f00', '#0f0', '#00f'], 'triangles': [[0, 1, 2], [2, "
        "1, 0]],"
        " 'parts': [{'triangle_count': 1}, {'first_triangle': 1, 'triangle_count': 1, 'material': 'red'}]}}",
        "{'model': {'mesh': 'box'}}");
    assert_int_not_equal(kn_model_get(world, entity).mesh.bits, built_in.bits);
    kn_mesh_def mesh = kn_mesh_get(world, kn_model_get(world, entity).mesh);
    assert_true(mesh.vertex_count == 3 && mesh.triangle_count == 2 && mesh.part_count == 2);
    assert_floats(mesh.positions, 0, 0, 0, 1, 0, 0, 0, 1, 2);
    assert_floats(mesh.normals, 1, 0, 0, 0, 1, 0, 0, 0, 1);
    assert_floats(mesh.uvs, 0, 0, 1, 0, 0, 1);
    assert_color(mesh.colors[2], 0x0000FFFF);
    assert_true(mesh.triangles[3] == 2 && mesh.parts[1].first_triangle == 1);
    assert_named(mesh.parts[1].material, "red");
}

WORLD_TEST(the_keys_of_cameras_reach_their_values_and_a_target_may_come_later) {
    kn_entity hero =
        load_entity(world, "",
                    "{'camera2': {'zoom': 2, 'size': [320, 180], 'fit': 'expand', 'snap': true, 'bounds': "
                    "[[1, 2], [3, 4]],"
                    " 'target': 'hero', 'offset': [5, 6], 'dead_zone': [7, 8], 'smoothing': 0.5}},"
                    "{'camera3': {'fov_degrees': 90, 'height': 3, 'near_distance': 1, 'far_distance': 9, "
                    "'target': 'hero',"
                    " 'offset': [4, 5, 6], 'smoothing': 0.25}}, {'name': 'hero'}");
    kn_camera2_def flat = kn_camera2_get(world, kn_world_camera2(world));
    assert_floats(((float[]){ flat.zoom, flat.size[0], flat.size[1], flat.smoothing }), 2, 320, 180, 0.5f);
    assert_true(flat.fit == KN_FIT_EXPAND && flat.snap && flat.target.bits == hero.bits);
    assert_floats(&flat.bounds, 1, 2, 3, 4);
    assert_floats(flat.offset, 5, 6);
    assert_floats(flat.dead_zone, 7, 8);
    kn_camera3_def deep = kn_camera3_get(world, kn_world_camera3(world));
    assert_floats(((float[]){ deep.fov, deep.height, deep.near_distance, deep.far_distance, deep.smoothing }),
                  KN_PI / 2, 3, 1, 9, 0.25f);
    assert_floats(deep.offset, 4, 5, 6);
    assert_same_entity(deep.target, hero);
}

static const char all_kinds[] = SHEET
    ", 'fonts': {'plain': {'missing': true}}, 'materials': {'red': {'image': 'sheet'}},"
    " 'tile_sets': {'cut': {'image': 'sheet', 'tile_size': [8, 8]}}, 'meshes': {'sail': {" TRIANGLE "}}";
static const char all_users[] =
    "{'sprite': {'image': 'sheet'}, 'text': {'font': 'plain'}, 'model': {'mesh': 'sail',"
    " 'material': 'red'}, 'tile_map': {'tile_set': 'cut', 'tiles': [[32]]}}";

WORLD_TEST(assets_are_shared_with_later_loads_and_go_with_their_last_user) {
    load_entity(world, all_kinds, "");
    assert_int_equal(count_assets(world), 0);
    kn_entity first = load_entity(world, all_kinds, all_users);
    kn_entity undeclared = load_entity(world, "", all_users);
    kn_entity redeclared = load_entity(world, all_kinds, all_users);
    assert_int_equal(count_assets(world), 5);
    assert_int_equal(kn_sprite_get(world, first).image.bits, kn_sprite_get(world, redeclared).image.bits);
    assert_int_equal(fixture->errors, 0);

    // The region is judged by the world's image.
    assert_status(load(world, "", "{}, {'sprite': {'image': 'sheet', 'region': [0, 0, 65, 1]}}", NULL),
                  KN_ERROR_FORMAT);
    assert_int_equal(kn_entity_id(world, load_entity(world, "", "{}")), 3);
    kn_entity_destroy(world, first);
    kn_entity_destroy(world, undeclared);
    kn_entity_destroy(world, redeclared);
    assert_int_equal(count_assets(world), 0);
}

WORLD_TEST(a_load_that_runs_out_of_memory_leaves_no_asset) {
    for (long spare = 1;; spare++) {
        fixture->failing_from = fixture->allocations + spare;
        kn_status status = load(world, all_kinds, all_users, NULL);
        fixture->failing_from = 0;
        if (status == KN_OK) break;
        assert_status(status, KN_ERROR_MEMORY);
        assert_int_equal(count_assets(world) + kn_world_entity_count(world), 0);
    }
    assert_int_equal(count_assets(world), 5);
}

WORLD_TEST(each_file_is_read_once_and_a_missing_one_has_a_stand_in) {
    assert_ok(kn_png_save_file(world, "dot.png", &kn_color_white, 1, 1));
    notes heard = { "" };
    kn_status status =
        load(world, "'images': {'dot': {'file': 'dot.png', 'smooth': true}, 'gone': 'art/gone.png'}",
             "{'sprite': {'image': 'dot'}}, {'sprite': {'image': 'dot.png'}}, {'sprite': {'image': 'gone'}},"
             "{'text': {'font': 'dot.png', 'size': 9}}, {'text': {'font': 'dot.png'}},"
             "{'sprite': {'image': 'art\\\\gone.png', 'region': [8, 8, 8, 8]}}",
             &(kn_load_def){ .on_missing = note_missing, .on_file = note, .context = &heard });
    remove("dot.png");
    assert_ok(status);
    assert_string_equal(heard.text, "dot.png\nart/gone.png\ndot.png\n"
                                    "KN_ERROR_FILE\n./level.json: image \"gone\": cannot load the image "
                                    "art/gone.png: No such file or directory\n"
                                    "KN_ERROR_FORMAT\n./level.json: entities[3]: text: cannot load the font "
                                    "dot.png: this is not a TrueType or OpenType font\n");
    assert_int_equal(fixture->errors, 0);
    assert_color(kn_image_get(world, kn_asset_find(world, KN_ASSET_IMAGE, "dot.png")).pixels[0], 0xFFFFFFFF);
    assert_true(kn_image_get(world, kn_asset_find(world, KN_ASSET_IMAGE, "gone")).missing);
    assert_named(kn_text_get(world, kn_world_find_id(world, 3)).font, "dot.png@9");

    assert_ok(load(world, "", "{'sprite': {'image': 'lost'}}", NULL));
    assert_int_equal(fixture->errors, 1);
    assert_non_null(strstr(kn_world_last_error(world), "; if it is not a path, declare it in \"assets\""));
}

WORLD_TEST(a_wrong_value_is_named_and_leaves_no_trace) {
    static const char *const cases[][3] = {
        { "", "'opacity': 50", "entities[1]: \"opacity\" must be from 0 to 1, not 50" },
        { "", "'tint': 'red'",
          "entities[1]: \"tint\" must be a colour such as \"#ff8000\" or \"#ff800080\", not the text "
          "\"red\"" },
        { "", "'z_index': 1.5",
          "entities[1]: \"z_index\" must be a whole number from -2147483648 to 2147483647, not 1.5" },
        { "", "'sprite': 'a.png'",
          "entities[1]: \"sprite\" must be an object, such as {}, not the text \"a.png\"" },
        { "", "'sprite': {'image': ''}",
          "entities[1]: sprite: \"image\" is empty; fill it in, or remove it" },
        { "", "'sprite': {'blend': 'screen'}",
          "entities[1]: sprite: \"blend\" must be normal, add or multiply, not the text \"screen\"" },
        { "", "'graphic': {'shape': 'box'}",
          "entities[1]: graphic: \"shape\" must be rect, circle, capsule, polygon or polyline, not the text "
          "\"box\"" },
        { "", "'text': {'size': 0}",
          "entities[1]: text: \"size\" must be above 0; leave it out for the default" },
        { "", "'tile_map': {}", "entities[1]: tile_map: \"tile_set\" is missing" },
        { "'tile_sets': {'t': {}}", "'tile_map': {'tile_set': 't'}",
          "entities[1]: tile_map: \"tiles\" is missing" },
        { "", "'tile_map': {'tile_set': 'a'}",
          "entities[1]: tile_map: there is no tile set \"a\"; declare it in \"assets\", under "
          "\"tile_sets\"" },
        { "", "'model': {'mesh': 'cube'}",
          "entities[1]: model: there is no mesh \"cube\"; declare it in \"assets\", under \"meshes\", or use "
          "box, sphere or cylinder" },
        { "", "'camera2': {'target': 'a'}",
          "entities[1]: camera2: the \"target\" \"a\" is the name of no entity in the file" },
        { "", "'camera2': {'bounds': [[0, 0]]}",
          "entities[1]: camera2: \"bounds\" must be a list of 2 vectors, not a list of "
          "1" },
        { "", "'camera3': {'target': 'a'}, 'children': [{'name': 'a'}]",
          "entities[1]: camera3: the target is the camera or lies below it; give the camera an entity of its "
          "own" },
        { "", "'camera3': {'fov_degrees': 180}",
          "entities[1]: camera3: \"fov_degrees\" must be above 0 and below 180, not 180" },
        { "'images': []", "", "\"images\" must be an object, such as {}, not a list of 0" },
        { "'images': {'': {}}", "", "image \"\": its name is empty" },
        { "'images': {'a': {'data': 'b', 'size': [1, 1]}}", "",
          "image \"a\": \"data\" and \"size\" set the same thing; keep one" },
        { "'images': {'a': {'size': [1, 0.5]}}", "",
          "image \"a\": \"size\" must be a whole number from 0 to 2147483647, not 0.5" },
        { "'images': {'a': {'pixels': [['#fff'], [1]]}}", "",
          "image \"a\": \"pixels[1][0]\" must be a colour such as \"#ff8000\" or \"#ff800080\", not 1" },
        { "'tile_sets': {'a': {'tiles': [3]}}", "",
          "tile set \"a\": \"tiles[0]\" must be an object, such as {}, not 3" },
        { "'meshes': {'a': {}}", "", "mesh \"a\": \"positions\" is missing" },
        { "'meshes': {'a': {'positions': [[0, 0]]}}", "",
          "mesh \"a\": with no \"triangles\", the \"positions\" must come in threes" },
        { "'meshes': {'a': {'positions': [[0, 0]], 'uvs': []}}", "",
          "mesh \"a\": \"uvs\" has 0 items, and \"positions\" has 1; give them as many" },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char entities[256];
        snprintf(entities, sizeof entities, "{'sprite': {'image': 'lost.png'}}, {%s}", cases[i][1]);
        assert_status(load(world, cases[i][0], entities, NULL), KN_ERROR_FORMAT);
        assert_string_equal(kn_world_last_error(world) + strlen("./level.json: "), cases[i][2]);
        assert_int_equal(fixture->errors, i + 1);
        assert_int_equal(count_assets(world), 0);
    }
    assert_int_equal(kn_entity_id(world, kn_entity_create(world, NULL)), 0);
}

WORLD_TEST(what_is_odd_gets_one_warning) {
    notes heard = { "" };
    assert_ok(load(world, "'image': {}, 'tile_sets': {'a': {'tiles': [{'regoin': 1}]}}",
                   "{'alpha': 1, 'graphic': {'color': '#fff'}}",
                   &(kn_load_def){ .on_warning = note, .context = &heard }));
    assert_string_equal(
        heard.text,
        "./level.json: unknown key \"image\" is ignored; the nearest known one is \"images\"\n"
        "./level.json: tile set \"a\": tiles[0]: unknown key \"regoin\" is ignored; the nearest known one is "
        "\"region\"\n"
        "./level.json: entities[0]: unknown key \"alpha\" is ignored; the nearest known one is \"opacity\"\n"
        "./level.json: entities[0]: graphic: unknown key \"color\" is ignored; the nearest known one is "
        "\"fill\"\n"
        "./level.json: entities[0]: graphic: it draws nothing; give it a \"fill\" or a \"stroke\"\n"
        "./level.json: entities[0]: graphic: it has no area, so it draws nothing; give the entity a "
        "\"size\"\n");
}

int main(void) {
    char folder[] = "/tmp/kaname-json-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0) return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colours_have_four_forms),
        WORLD_TEST_ENTRY(the_keys_of_a_look_reach_their_values),
        WORLD_TEST_ENTRY(the_keys_of_a_sprite_reach_their_values),
        WORLD_TEST_ENTRY(a_pictures_size_counts_for_the_display_size_and_yields_to_the_files),
        WORLD_TEST_ENTRY(the_keys_of_a_graphic_and_a_text_reach_their_values),
        WORLD_TEST_ENTRY(the_keys_of_tile_sets_and_maps_reach_their_values),
        WORLD_TEST_ENTRY(the_keys_of_images_and_materials_reach_their_values),
        WORLD_TEST_ENTRY(the_keys_of_a_mesh_reach_their_values_even_under_a_built_in_name),
        WORLD_TEST_ENTRY(the_keys_of_cameras_reach_their_values_and_a_target_may_come_later),
        WORLD_TEST_ENTRY(assets_are_shared_with_later_loads_and_go_with_their_last_user),
        WORLD_TEST_ENTRY(a_load_that_runs_out_of_memory_leaves_no_asset),
        WORLD_TEST_ENTRY(each_file_is_read_once_and_a_missing_one_has_a_stand_in),
        WORLD_TEST_ENTRY(a_wrong_value_is_named_and_leaves_no_trace),
        WORLD_TEST_ENTRY(what_is_odd_gets_one_warning),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    rmdir(folder);
    return failures;
}
