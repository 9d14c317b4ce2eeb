// Tiled's worlds, from memory. Those that need a folder are in test_tiled_folders.py.
#include "tiled.h"

static const side_file
    room = { "rooms/a.tmx",
             "<map width='1' height='1' " SQUARE
             "><tileset source='../a.tsx'/><layer><data encoding='csv'>1</data></layer><objectgroup><object "
             "id='1' gid='1' y='32'/></objectgroup></map>",
             0 },
    tileset = { "a.tsx",
                "<tileset " SQUARE "><image source='sheet.png'/><tile><properties><property name='to' "
                "type='object' value='1'/></properties><objectgroup><object width='16' "
                "height='16'/></objectgroup></tile></tileset>",
                0 };

WORLD_TEST(each_map_is_a_child_at_its_place_and_has_its_own_object_ids) {
    struct import it = { world, .name = "land.world", .files = { room, tileset } };
    assert_loads(&it, "{'maps': [{'fileName': 'rooms/a.tmx', 'x': 10, 'y': 20}, {'fileName': 'rooms/a.tmx', "
                      "'x': 200}], 'properties': [{'name': 'year', 'type': 'int', 'value': 3}]}");
    assert_string_equal(it.warnings, "");
    assert_string_equal(kn_entity_name(world, it.root), "land");
    assert_int_equal(kn_entity_attribute(world, it.root, "year").whole, 3);
    assert_bounds(bounds_of_list(draw(world)), 10, 0, 216, 52);
    const kn_vec2 places[] = { { 10, 20 }, { 200, 0 } };
    kn_entity map = kn_entity_first_child(world, it.root);
    for (int i = 0; i < COUNT_OF(places); i++, map = kn_entity_next_sibling(world, map)) {
        assert_string_equal(kn_entity_name(world, map), "a");
        assert_same_entity(found_at(world, places[i].x + 8, places[i].y + 8),
                           kn_entity_first_child(world, map));
        kn_entity object = found_at(world, places[i].x + 8, places[i].y + 24);
        assert_same_entity(kn_entity_attribute(world, object, "to").entity, object);
    }
    assert_false(map.bits);
}

WORLD_TEST(a_shared_tileset_aligns_its_objects_by_each_maps_orientation) {
    struct import it = { world, .name = "land",
                         .files = { room,
                                    tileset,
                                    { "b.tmx",
                                      "<map orientation='isometric' " SQUARE
                                      "><tileset source='a.tsx'/><objectgroup><object id='1' name='o' "
                                      "gid='1'/></objectgroup></map>",
                                      0 } } };
    assert_loads(&it, "{'type': 'world', 'maps': [{'fileName': 'rooms/a.tmx'}, {'fileName': 'b.tmx'}]}");
    assert_bounds(kn_entity_bounds2(world, named(world, "o")), -8, -16, 8, 0);
}

WORLD_TEST(parallax_counts_from_the_map_wherever_that_is) {
    struct import it = {
        world, .name = "land",
        .files = { { "a.tmx",
                     "<map width='9' height='9' " SQUARE "><imagelayer parallaxx='0.5' offsetx='7'><image "
                     "source='sheet.png'/></imagelayer><imagelayer parallaxx='0.25' repeatx='1' "
                     "offsety='50'><image source='sheet.png'/></imagelayer></map>",
                     0 } }
    };
    kn_entity camera = kn_entity_create(world, NULL);
    assert_ok(kn_camera2_add(world, camera, NULL));
    for (int x = 0; x <= 64000; x += 64000) {
        assert_loads(&it, "{'maps': [{'fileName': 'a.tmx', 'x': %d}]}", x);
        assert_ok(kn_entity_teleport2(world, camera, (kn_vec2){ (float)x + 20, 0 }));
        kn_draw_list list = draw(world);
        assert_near2(bounds_of_quad(quad_at(list, 0)).min, 197, 150, 0.01);
        assert_int_equal(sample(list, (kn_vec2){ 300, 210 }, NULL), 1);
        kn_entity_destroy(world, it.root);
    }
}

WORLD_TEST(a_wrong_world_says_why_and_leaves_nothing) {
    static const struct {
        const char *members;
        kn_status status;
        const char *words;
    } cases[] = {
        { "'maps': [{'fileName': 'rooms/a.tmx'}, {'fileName': 'gone.tmx'}]", KN_ERROR_FILE,
          "land: map 2: cannot read the map gone.tmx" },
        { "'maps': [{'x': 1}]", KN_ERROR_FORMAT, "\"fileName\" is missing" },
        { "'maps': [{'fileName': 'a.tsx'}]", KN_ERROR_FORMAT, "a.tsx: it is used as a map, but is not one" },
        { "'maps': [{'fileName': 'land'}]", KN_ERROR_FORMAT, "it is used as a map, but is not one" },
        { "'patterns': [{'regexp': '(a'}]", KN_ERROR_FORMAT,
          "pattern 1: the regexp \"(a\" is wrong at its byte 2" },
        { "'patterns': [{'regexp': '(a)'}]", KN_ERROR_FORMAT, "needs two groups" },
        { "'patterns': [{'regexp': '(a)(b)'}]", KN_ERROR_FILE, "read_file cannot list files" },
    };
    struct import it = { world, .name = "land",
                         .files = { room, tileset, { "land", "{'type': 'world'}", 0 } } };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_fails(&it, cases[i].status, cases[i].words, "{'type': 'world', %s}", cases[i].members);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(each_map_is_a_child_at_its_place_and_has_its_own_object_ids),
        WORLD_TEST_ENTRY(a_shared_tileset_aligns_its_objects_by_each_maps_orientation),
        WORLD_TEST_ENTRY(parallax_counts_from_the_map_wherever_that_is),
        WORLD_TEST_ENTRY(a_wrong_world_says_why_and_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
