// Tiled's maps: their syntax, tilesets and layers.
#include "tiled.h"

#include <math.h>
#include <string.h>

#define TWO_BY_TWO "<map width='2' height='2' " SQUARE ">" SHEET "</tileset>"

static void assert_tiles(kn_world *world, const char *layer) {
    const uint32_t wanted[] = { 1, 0, 2684354561U, 8 };
    assert_memory_equal(kn_tile_map_get(world, named(world, layer)).tiles, wanted, sizeof wanted);
}

WORLD_TEST(every_encoding_gives_the_same_tiles) {
    static const char *const data[][2] = {
        { "", "<tile gid='1'/><tile/>\n<tile gid='2684354561'/><tile gid='8'/>" },
        { "encoding='csv'", "\r\n1,0,\r\n2684354561, 8\r\n" },
        { "encoding='base64'", "\n AQAAAAAAAAABAACgCAAAAA==\n" },
        { "encoding='base64' compression='zlib'", "eJxjZIAARgaGBRxAGgADaACr" },
        { "encoding='base64' compression='gzip'", "H4sIAAAAAAACA2NkgABGBoYFHEAaACNt6jsQAAAA" },
        { "encoding='base64' compression='zstd'", "KLUv/SAQgQAAAQAAAAAAAAABAACgCAAAAA==" },
    };
    struct import it = { world, .name = "levels/cave.1.TMX" };
    for (int i = 0; i < COUNT_OF(data); i++) {
        assert_loads(&it, TWO_BY_TWO "<layer name='a'><data %s>%s</data></layer></map>", data[i][0],
                     data[i][1]);
        assert_tiles(world, "a");
        assert_string_equal(kn_entity_name(world, it.root), "cave.1");
        assert_near2(kn_entity_size2(world, it.root), 32, 32, 0);
        kn_entity_destroy(world, it.root);
        assert_fails(&it, KN_ERROR_FORMAT, "layer \"a\": the data has ",
                     TWO_BY_TWO "<layer name='a' width='1'><data %s>%s</data></layer></map>", data[i][0],
                     data[i][1]);
        assert_fails(&it, KN_ERROR_FORMAT, "its width and height make",
                     TWO_BY_TWO "<layer width='8000' height='8000'><data %s>%s</data></layer></map>",
                     data[i][0], data[i][1]);
    }
    assert_loads(&it,
                 "{'type': 'map', 'width': 2, 'height': 2, 'tilewidth': 16, 'tileheight': 16, 'tilesets': "
                 "[{'firstgid': 1, 'tilewidth': 16, 'tileheight': 16, 'image': 'sheet.png'}], "
                 "'layers': [{'type': 'tilelayer', 'name': 'a', 'data': [1, 0, 2684354561, 8.0]}]}");
    assert_tiles(world, "a");
}

WORLD_TEST(a_newer_field_is_skipped_but_what_would_change_the_level_is_refused) {
    static const char *const keys[] = { "type", "class" };
    struct import it = { world, .name = "map" };
    for (int i = 0; i < 4; i++) {
        assert_loads(
            &it,
            i < 2
                ? "<map width='2' height='2' " SQUARE "novel='1'><novel a='1'><layer/></novel><objectgroup>"
                  "<object name='o' %s='door'><novel/><properties><property name='facing' "
                  "propertytype='Side' value='left'/></properties></object></objectgroup></map>"
                : "{'type': 'map', 'width': 2, 'height': 2, 'tilewidth': 16, 'tileheight': 16, 'novel': "
                  "{'a': [1, 2]}, 'layers': [{'type': 'objectgroup', 'objects': [{'name': 'o', '%s': 'door', "
                  "'novel': {'a': [1, 2]}, 'properties': [{'name': 'facing', 'type': 'string', "
                  "'propertytype': 'Side', 'value': 'left'}]}]}]}",
            keys[i % 2]);
        assert_string_equal(it.warnings, "");
        assert_int_equal(kn_world_entity_count(world), 3);
        assert_string_equal(kn_entity_class(world, named(world, "o")), "door");
        assert_string_equal(kn_entity_attribute(world, named(world, "o"), "facing").text, "left");
        kn_entity_destroy(world, it.root);
    }
    assert_fails(
        &it, KN_ERROR_FORMAT,
        "map: layer \"sea\": the compression \"lz4\" is not supported; choose none, zlib, gzip or zstd",
        TWO_BY_TWO "<layer name='sea'><data encoding='base64' compression='lz4'>AAAA</data></layer></map>");
}

WORLD_TEST(a_broken_map_says_where_and_why) {
    static const char *const cases[][2] = {
        { TWO_BY_TWO "\n<layer>\n</map>", "map: line 3, column 3: mismatched tag" },
        { TWO_BY_TWO "<layer", "the file ends too soon" },
        { "<!DOCTYPE map [<!ENTITY a 'b'>]><map/>", "entity declarations are not allowed" },
        { "<svg/>", "its root is \"svg\"" },
        { "<tileset/>", "it is a Tiled tileset, not a map" },
        { "{'type': 'template'}", "it is a Tiled template, not a map" },
        { "{'folders': ['.'], 'extensionsPath': 'x'}", "it is a Tiled project, not a map" },
        { "<map class='caf\xE9 noir'/>",
          "column 16: the text is in another encoding; save the file as UTF-8" },
        { "<?xml version='1.0' encoding='Shift_JIS'?><map class='\x95\xC7'/>", "save the file as UTF-8" },
        { "<map/>", "\"tilewidth\" is missing" },
        { "<map orientation='polar' " SQUARE "/>", "the orientation \"polar\" is not supported" },
        { "<map orientation='oblique' skewx='8' skewy='32' " SQUARE "/>", "its skew flattens the cells" },
        { TWO_BY_TWO "<layer name='a'><data encoding='csv'>1,2,x,4</data></layer></map>",
          "\"a\": tile 3 of the data" },
        { TWO_BY_TWO "<layer><data encoding='csv'>1,2,3,4294967296</data></layer></map>",
          "tile 4 of the data" },
        { TWO_BY_TWO "<layer><data encoding='base64' compression='zlib'>eJxjZGBg</data></layer></map>",
          "cut short" },
        { TWO_BY_TWO "<objectgroup name='g'><object id='7' x='1,5'/></objectgroup></map>",
          "layer \"g\", object 7: \"x\" must be a number" },
        { "<map " SQUARE "><tileset source='t.tx'/></map>",
          "map: t.tx: it is used as a tileset, but is not one" },
        { "<map " SQUARE "><objectgroup><object template='t.tx'/></objectgroup></map>",
          "is used as a tileset" },
    };
    struct import it = { world, .name = "map",
                         .files = {
                             { "t.tx", "<template><tileset source='t.tx'/><object/></template>", 0 } } };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_fails(&it, KN_ERROR_FORMAT, cases[i][1], "%s", cases[i][0]);
    assert_fails(&it, KN_ERROR_FILE, "cannot read the tileset gone.tsx",
                 "<map " SQUARE "><tileset source='gone.tsx'/></map>");
    assert_false(kn_asset_find(world, KN_ASSET_IMAGE, "sheet.png").bits);
}

WORLD_TEST(a_few_bytes_cannot_claim_much) {
    struct import it = { world, .name = "map" };
    assert_fails(&it, KN_ERROR_LIMIT, "over 67108864 tiles",
                 TWO_BY_TWO "<layer width='99999' height='99999'/></map>");
    assert_fails(&it, KN_ERROR_LIMIT, "over 1048576 tiles",
                 "<map " SQUARE "><tileset><tile id='2000000000'/></tileset></map>");
    assert_fails(&it, KN_ERROR_LIMIT, "the gids go up to",
                 "<map " SQUARE "><tileset firstgid='9000000'><tile id='0'/></tileset></map>");
    char bomb[12000] =
        TWO_BY_TWO "<layer width='8192' height='8192'><data encoding='base64' compression='zstd'>";
    const char end[] = "</data></layer></map>";
    memset(bomb + strlen(bomb), 'A', sizeof bomb - strlen(bomb));
    memcpy(bomb + sizeof bomb - sizeof end, end, sizeof end);
    assert_refused(&it, import_bytes(&it, bomb, strlen(bomb)), KN_ERROR_LIMIT, "over 512 MiB");
    char deep[4096] = "";
    for (size_t i = 0; i < 500; i++)
        memcpy(deep + 7 * i, "<group>", 8);
    assert_fails(&it, KN_ERROR_LIMIT, "nested too deep", "<map " SQUARE ">%s", deep);
}

WORLD_TEST(a_map_loads_however_it_was_saved) {
    static const char text[] =
        "<?xml version='1.0' encoding='UTF-8'?>\r\n<!DOCTYPE map SYSTEM 'map.dtd'><map " SQUARE
        "><tileset source='..\\my%20art\\a.tsx'/><objectgroup><object name='o' gid='2' x='1.5' "
        "y='1e+02'/></objectgroup></map>";
    unsigned char wide[2 * sizeof text] = { 0xFF, 0xFE };
    for (size_t i = 0; i + 1 < sizeof text; i++)
        wide[2 + 2 * i] = (unsigned char)text[i];
    struct import it = { world, .name = "maps/map",
                         .files = { { "my art/a.tsx",
                                      "\xEF\xBB\xBF<tileset " SQUARE "><image source='sheet.png'/></tileset>",
                                      0 } } };
    assert_imported(&it, import_bytes(&it, wide, sizeof wide));
    kn_entity object = named(world, "o");
    assert_near2(kn_entity_position2(world, object), 1.5f, 100, 0);
    assert_string_equal(kn_asset_source(world, kn_sprite_get(world, object).image), "my art/sheet.png");

    assert_loads(&it,
                 "<?xml version='1.0' encoding='ISO-8859-1'?><map " SQUARE "><group name='caf\xE9'/></map>");
    named(world, "caf\xC3\xA9");
}

WORLD_TEST(a_layer_mixes_tilesets_of_either_syntax_under_their_gids) {
    struct import it = { world, .name = "map",
                         .files = {
                             { "parts.tsj",
                               "{'type': 'tileset', 'tileoffset': {'x': 1, 'y': 2}, 'tiles': [{'id': 5, "
                               "'image': 'sheet.png', 'x': 8, 'y': 4, 'width': 10, 'height': 20}]}",
                               0 } } };
    assert_loads(&it, "<map width='4' height='1' " SQUARE "><tileset firstgid='20' source='parts.tsj'/>" SHEET
                      "</tileset><tileset firstgid='30' tilerendersize='grid' fillmode='preserve-aspect-fit'>"
                      "<tile id='0'><image source='sheet.png'/></tile></tileset>"
                      "<layer name='a'><data encoding='csv'>6,25,22,30</data></layer></map>");
    assert_string_equal(
        it.warnings,
        "map: layer \"a\": no tileset has the gid 22, at column 2, row 0; such cells are left empty\n");
    assert_int_equal(kn_tile_map_tile(world, named(world, "a"), 1, 0), 25);
    kn_draw_list list = draw(world);
    assert_int_equal(count_vertices(list, KN_BATCH_QUADS), 12);
    assert_near2(quad_at(list, 0)->uv, 0.25f, 0.5f, 0.01);
    assert_bounds(bounds_of_quad(quad_at(list, 1)), 17, -2, 27, 18);
    assert_near2(quad_at(list, 1)->uv, 0.125f, 0.125f, 0.01);
    assert_bounds(bounds_of_quad(quad_at(list, 2)), 48, 4, 64, 12);
}

WORLD_TEST(an_image_may_be_missing_or_embedded_or_have_a_clear_colour) {
    struct import it = { world, .name = "map" };
    assert_loads(
        &it,
        "<map width='1' height='1' " SQUARE "><tileset " SQUARE "tilecount='4'><image source='gone.png'/>"
        "</tileset><layer><data encoding='csv'>4</data></layer><imagelayer name='a'><image trans='ff00ff'>"
        "<data encoding='base64'>AAACAAAAAAAAAAAAAgABABgg/wD/AP8A</data></image></imagelayer></map>");
    assert_non_null(strstr(it.warnings, "cannot load the image gone.png"));
    assert_string_equal(kn_asset_name(world, draw(world).batches2[0].image), "kaname:placeholder");
    kn_image_def image = kn_image_get(world, kn_sprite_get(world, named(world, "a")).image);
    const kn_color wanted[] = { { 0, 0, 0, 0 }, { 0, 255, 0, 255 } };
    assert_int_equal(image.width, 2);
    assert_memory_equal(image.pixels, wanted, sizeof wanted);
}

WORLD_TEST(groups_sum_their_offsets_and_multiply_their_opacity_and_tint) {
    struct import it = { world, .name = "map", .parent = kn_entity_create(world, NULL) };
    assert_loads(
        &it,
        "<map backgroundcolor='#80102030' " SQUARE "><group offsetx='10' opacity='0.5' tintcolor='#80ff00'>"
        "<imagelayer name='a' offsetx='5' offsety='2' opacity='0.6' tintcolor='#80ffff'><image "
        "source='sheet.png'/></imagelayer></group><group visible='0'><objectgroup name='b'/></group></map>");
    assert_same_entity(kn_entity_parent(world, it.root), it.parent);
    const kn_vertex *quad = quad_at(draw(world), 0);
    assert_bounds(bounds_of_quad(quad), 15, 2, 79, 34);
    assert_memory_equal(&quad->color, (&(kn_color){ 64, 255, 0, 77 }), sizeof(kn_color));
    assert_false(kn_entity_is_visible(world, named(world, "b")));
    kn_color background = kn_entity_attribute(world, it.root, "tiled.background").color;
    assert_memory_equal(&background, (&(kn_color){ 0x10, 0x20, 0x30, 0x80 }), sizeof background);
}

WORLD_TEST(a_parallax_layer_is_in_its_place_for_a_camera_at_the_parallax_origin) {
    struct import it = { world, .name = "map" };
    assert_loads(
        &it,
        "<map parallaxoriginx='200' parallaxoriginy='150' " SQUARE "><group parallaxx='0.5'><imagelayer "
        "offsetx='100' parallaxx='0.5' parallaxy='2'><image source='sheet.png'/></imagelayer></group></map>");
    kn_entity camera = kn_entity_create(world, &(kn_entity_def){ .position = { 200, 150 } });
    assert_ok(kn_camera2_add(world, camera, NULL));
    assert_bounds(bounds_of_list(draw(world)), 100, 0, 164, 32);
    kn_entity_translate2(world, camera, (kn_vec2){ 40, -10 });
    assert_bounds(bounds_of_list(draw(world)), 90, 20, 154, 52);
}

WORLD_TEST(a_repeating_image_fills_the_view_all_over_the_map) {
    struct import it = { world, .name = "map" };
    assert_loads(&it,
                 "<map width='5000' height='10' " SQUARE "><imagelayer offsetx='7' repeatx='1' parallaxx='2'>"
                 "<image source='sheet.png'/></imagelayer></map>");
    kn_entity camera = kn_entity_create(world, &(kn_entity_def){ .position = { 80000, 150 } });
    assert_ok(kn_camera2_add(world, camera, NULL));
    kn_vec2 uv;
    assert_int_equal(sample(draw(world), (kn_vec2){ 200 + 7 + 16, 24 }, &uv), 1);
    assert_near2(uv, 0.25f, 0.75f, 0.01);
    assert_int_equal(sample(draw(world), (kn_vec2){ 200, 40 }, &uv), 0);
}

WORLD_TEST(far_chunks_do_not_claim_the_cells_between_them_and_keep_their_order) {
    struct import it = { world, .name = "map" };
    for (int is_upward = 0; is_upward < 2; is_upward++) {
        assert_loads(
            &it,
            "<map infinite='1' renderorder='%s' " SQUARE ">" SHEET "</tileset><layer name='a'><data "
            "encoding='csv'><chunk x='1' y='1' width='1' height='1'>3</chunk><chunk x='-90000' y='90000' "
            "width='1' height='1'>4</chunk><chunk x='90000' y='0' width='1' height='1'>2</chunk><chunk "
            "x='0' y='0' width='1' height='1'>1</chunk><chunk x='1' y='0' width='1' height='1'>1</chunk>"
            "</data></layer></map>",
            is_upward ? "right-up" : "right-down");
        assert_true(fixture->live_bytes < 1000000);
        kn_entity far = (is_upward ? kn_entity_first_child : kn_entity_last_child)(world, named(world, "a"));
        assert_near2(kn_entity_position2(world, far), -90000 * 16, 90000 * 16, 0);
        assert_int_equal(kn_entity_attribute(world, far, "tiled.column").whole, -90000);
        assert_bounds(bounds_of_quad(quad_at(draw(world), is_upward ? 0 : 2)), 16, 16, 32, 32);
        kn_entity_destroy(world, it.root);
    }
}

TEST(a_load_that_runs_out_of_memory_leaves_nothing) {
    for (long failing = 1, status = KN_ERROR_MEMORY; status != KN_OK; failing++) {
        test_world fixture = { 0 };
        struct import it = { test_world_open(&fixture, KN_SIMD_BEST), .name = "map" };
        fixture.failing_from = fixture.allocations + failing;
        status = import_json(
            &it, "<map orientation='isometric' width='1' height='1' " SQUARE ">" SHEET "<tile id='0' "
                 "type='a'><animation><frame tileid='1' duration='9'/></animation><objectgroup><object "
                 "width='4' height='4'/></objectgroup></tile></tileset><layer><data encoding='csv'>1"
                 "</data></layer><objectgroup><object id='1' gid='1'><properties><property name='a' "
                 "value='b'/></properties></object><object><text>a</text></object></objectgroup>"
                 "<imagelayer repeaty='1'><image source='sheet.png'/></imagelayer></map>");
        assert_status((kn_status)status, kn_world_entity_count(it.world) ? KN_OK : KN_ERROR_MEMORY);
        test_world_close(&fixture);
    }
}

// Tiled puts the bottom left corner of a picture at that of its cell, and shears neither it nor a tile
// object.
WORLD_TEST(an_oblique_map_shears_its_grid_and_not_its_pictures) {
    static const char *const data[] = { "0,0,0,0,0,1",
                                        "<chunk x='1' y='0' width='2' height='2'>0,0,0,1</chunk>" };
    struct import it = { world, .name = "map",
                         .parent = kn_entity_create(world, &(kn_entity_def){ .position = { 100, 100 } }) };
    for (int i = 0; i < 18; i++) {
        float x = (float)(i % 3 * 5 - 5), y = (float)(i / 3 % 3 * 3 - 3);
        assert_loads(
            &it,
            "<map orientation='oblique' skewx='%g' skewy='%g' width='3' height='2' " SQUARE ">" SHEET
            "</tileset><layer><data encoding='csv'>%s</data></layer><objectgroup><object gid='1' x='32' "
            "y='32'/><object name='o' x='32' y='16' width='16' height='16'/></objectgroup></map>",
            (double)x, (double)y, data[i / 9]);
        kn_vec2 foot = { 132 + 2 * x, 132 + 2 * y };
        for (int quad = 0; quad < 2; quad++)
            assert_bounds(bounds_of_quad(quad_at(draw(world), quad)), foot.x, foot.y - 16, foot.x + 16,
                          foot.y);
        assert_bounds(kn_entity_bounds2(world, named(world, "o")), foot.x - fmaxf(x, 0),
                      foot.y - 16 + fminf(y, 0), foot.x + 16 - fminf(x, 0), foot.y + fmaxf(y, 0));
        assert_bounds(kn_entity_bounds2(world, it.root), 100 + 2 * fminf(x, 0), 100 + 3 * fminf(y, 0),
                      148 + 2 * fmaxf(x, 0), 132 + 3 * fmaxf(y, 0));
        kn_entity_destroy(world, it.root);
    }
}

WORLD_TEST(a_tile_that_keeps_its_aspect_stays_in_the_middle_of_its_cell_when_it_is_turned) {
    struct import it = { world, .name = "map" };
    for (uint32_t flips = 0; flips < 8; flips++) {
        assert_loads(
            &it,
            "<map width='1' height='1' " SQUARE
            "><tileset tilerendersize='grid' fillmode='preserve-aspect-fit'><tile><image "
            "source='sheet.png'/></tile></tileset><layer><data encoding='csv'>%lu</data></layer></map>",
            1UL | flips << 29);
        float x = flips & 1 ? 4.0f : 0, y = 4 - x;
        assert_bounds(bounds_of_list(draw(world)), x, y, 16 - x, 16 - y);
        kn_entity_destroy(world, it.root);
    }
}

WORLD_TEST(a_tile_that_its_image_has_lost_is_left_out) {
    struct import it = { world, .name = "map" };
    assert_loads(
        &it, TWO_BY_TWO
        "<tileset firstgid='9' tilewidth='65' tileheight='8'><image source='sheet.png'/></tileset><tileset "
        "firstgid='10'><tile x='64' width='8' height='8'><image "
        "source='sheet.png'/></tile></tileset><layer><data encoding='csv'>1,9,10,0</data></layer></map>");
    assert_non_null(strstr(it.warnings, "its image of 64 by 32 holds no tile of 65 by 8"));
    assert_non_null(strstr(it.warnings, "tile 0: it lies outside its image"));
    assert_bounds(bounds_of_list(draw(world)), 0, 0, 16, 16);
}

WORLD_TEST(a_tile_layer_blends) {
    struct import it = { world, .name = "map" };
    assert_loads(&it, TWO_BY_TWO "<layer mode='multiply'><data encoding='csv'>1,0,0,0</data></layer></map>");
    assert_string_equal(it.warnings, "");
    assert_int_equal(draw(world).batches2[0].blend, KN_BLEND_MULTIPLY);
}

WORLD_TEST(one_block_of_json_data_begins_where_it_says) {
    struct import it = { world, .name = "map" };
    assert_loads(&it, "{'infinite': true, 'tilewidth': 16, 'tileheight': 16, 'tilesets': [{'tilewidth': 16, "
                      "'tileheight': 16, 'image': 'sheet.png'}], 'layers': [{'type': 'tilelayer', 'startx': "
                      "2, 'starty': 3, 'width': 1, 'height': 1, 'data': [1]}]}");
    assert_bounds(bounds_of_list(draw(world)), 32, 48, 48, 64);
    assert_near2(kn_entity_size2(world, it.root), 256, 256, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(every_encoding_gives_the_same_tiles),
        WORLD_TEST_ENTRY(a_newer_field_is_skipped_but_what_would_change_the_level_is_refused),
        WORLD_TEST_ENTRY(a_broken_map_says_where_and_why),
        WORLD_TEST_ENTRY(a_few_bytes_cannot_claim_much),
        WORLD_TEST_ENTRY(a_map_loads_however_it_was_saved),
        WORLD_TEST_ENTRY(a_layer_mixes_tilesets_of_either_syntax_under_their_gids),
        WORLD_TEST_ENTRY(an_image_may_be_missing_or_embedded_or_have_a_clear_colour),
        WORLD_TEST_ENTRY(groups_sum_their_offsets_and_multiply_their_opacity_and_tint),
        WORLD_TEST_ENTRY(a_parallax_layer_is_in_its_place_for_a_camera_at_the_parallax_origin),
        WORLD_TEST_ENTRY(a_repeating_image_fills_the_view_all_over_the_map),
        WORLD_TEST_ENTRY(far_chunks_do_not_claim_the_cells_between_them_and_keep_their_order),
        cmocka_unit_test(a_load_that_runs_out_of_memory_leaves_nothing),
        WORLD_TEST_ENTRY(an_oblique_map_shears_its_grid_and_not_its_pictures),
        WORLD_TEST_ENTRY(a_tile_that_keeps_its_aspect_stays_in_the_middle_of_its_cell_when_it_is_turned),
        WORLD_TEST_ENTRY(a_tile_that_its_image_has_lost_is_left_out),
        WORLD_TEST_ENTRY(a_tile_layer_blends),
        WORLD_TEST_ENTRY(one_block_of_json_data_begins_where_it_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
