// The collision shapes of Tiled's tiles.
#include "tiled.h"

#include <math.h>

#define PROPERTY(name, type, value)                                                                          \
    "<properties><property name='" name "' type='" type "' value='" value "'/></properties>"
#define SHAPED(id, object) "<tile id='" id "'><objectgroup>" object "</objectgroup></tile>"

WORLD_TEST(flips_move_the_collision_shape_with_the_picture) {
    static const kn_vec2 wanted[] = { { 2, 5 },  { 5, 2 },  { 2, 11 },  { 5, 14 },
                                      { 14, 5 }, { 11, 2 }, { 14, 11 }, { 11, 14 } };
    struct import it = { world, .name = "map" };
    for (uint32_t flips = 0; flips < 8; flips++) {
        assert_loads(&it,
                     "<map width='1' height='1' " SQUARE ">" SHEET SHAPED(
                         "0", "<object x='1.9' y='4.9' width='0.2' height='0.2'/>") "</tileset><layer><data "
                                                                                    "encoding='csv'>%lu</"
                                                                                    "data></layer></map>",
                     1UL | flips << 29);
        kn_vec2 uv;
        assert_true(found_at(world, wanted[flips].x, wanted[flips].y).bits);
        assert_int_equal(sample(draw(world), wanted[flips], &uv), 1);
        assert_near2(kn_vec2_mul(uv, (kn_vec2){ 64, 32 }), 2, 5, 0.02);
        kn_entity_destroy(world, it.root);
    }
}

// A tall tile with an offset, whose shape covers the texels from (2, 3) to (10, 15).
static void assert_shape_is_picture(kn_world *world, test_random *random) {
    kn_draw_list list = draw(world);
    kn_bounds2 bounds = bounds_of_list(list);
    int hits = 0;
    for (int i = 0; i < 300; i++) {
        kn_vec2 point = kn_vec2_add(
                    bounds.min, kn_vec2_mul(kn_vec2_sub(bounds.max, bounds.min), random_vec2(random, 0, 1))),
                uv;
        kn_vec2 texel = sample(list, point, &uv) ? kn_vec2_mul(uv, (kn_vec2){ 64, 32 }) : kn_vec2_zero;
        float depth = fminf(fminf(texel.x - 2, 10 - texel.x), fminf(texel.y - 3, 15 - texel.y));
        if (fabsf(depth) > 0.05f) assert_int_equal(found_at(world, point.x, point.y).bits != 0, depth > 0);
        hits += depth > 0;
    }
    assert_true(hits > 5);
}

WORLD_TEST(the_shape_lies_on_the_picture_in_every_layout_and_on_objects) {
    static const char *const layouts[] = { "orthogonal'",
                                           "isometric'",
                                           "staggered'",
                                           "staggered' staggeraxis='x'",
                                           "hexagonal' hexsidelength='6'",
                                           "hexagonal' staggeraxis='x' staggerindex='even'",
                                           "oblique' skewx='7'",
                                           "oblique' skewx='-4' skewy='3'" };
    static const char *const places[][2] = {
        { "<layer><data encoding='csv'>0,0,0,", "</data></layer>" },
        { "<layer><data encoding='csv'><chunk x='-1' y='3' width='1' height='2'>0,",
          "</chunk></data></layer>" },
        { "<objectgroup><object x='9' y='30' width='30' height='20' rotation='20' gid='",
          "'/></objectgroup>" },
    };
    struct import it = { world, .name = "map",
                         .parent = kn_entity_create(world, &(kn_entity_def){ .position = { 100, 100 } }) };
    test_random random = { 1 };
    for (int i = 0; i < COUNT_OF(layouts) * COUNT_OF(places) * 16; i++) {
        const char *const *place = places[i / 16 % COUNT_OF(places)];
        assert_loads(
            &it,
            "<map orientation='%s width='2' height='2' tilewidth='20' tileheight='10'><tileset "
            "tilewidth='16' "
            "tileheight='24'><tileoffset x='3' y='-2'/><image source='sheet.png'/>" SHAPED(
                "0", "<object x='10' y='3' width='12' height='8' rotation='90'/>") "</tileset>%s%lu%s</map>",
            layouts[i / 16 / COUNT_OF(places)], place[0], 1UL | (uint32_t)(i % 16) << 28, place[1]);
        assert_shape_is_picture(world, &random);
        kn_entity_destroy(world, it.root);
    }
}

WORLD_TEST(a_solid_layer_fills_its_cells_and_a_hit_names_the_cell) {
    static const char *const layouts[] = { "orthogonal'",
                                           "isometric'",
                                           "staggered' staggerindex='even'",
                                           "hexagonal' hexsidelength='6'",
                                           "hexagonal' hexsidelength='8' staggeraxis='x'",
                                           "hexagonal' hexsidelength='22'",
                                           "oblique' skewx='7'",
                                           "oblique' skewx='-4' skewy='3'",
                                           "oblique' skewx='20' skewy='20'" };
    struct import it = { world, .name = "map" };
    test_random random = { 2 };
    for (int i = 0; i < COUNT_OF(layouts); i++) {
        assert_loads(&it,
                     "<map orientation='%s width='3' height='2' tilewidth='20' tileheight='14'>" SHEET
                     "</tileset>"
                     "<layer name='a'>" PROPERTY(
                         "solid", "bool", "true") "<data encoding='csv'>1,0,2,0,3,4</data></layer></map>",
                     layouts[i]);
        for (int round = 0; round < 500; round++) {
            kn_vec2 point = random_vec2(&random, -5, 70);
            int32_t column, row;
            kn_tile_map_cell_at(world, named(world, "a"), point, &column, &row);
            kn_hit2 hit;
            bool is_hit = kn_cast_ray2(world, point, (kn_vec2){ 1e-6f, 0 },
                                       &(kn_query_filter){ .solid_only = true }, &hit);
            assert_int_equal(is_hit, kn_tile_map_tile(world, named(world, "a"), column, row) != 0);
            assert_true(!is_hit || (hit.part.column == column && hit.part.row == row));
        }
        kn_entity_destroy(world, it.root);
    }
}

WORLD_TEST(round_shapes_stay_round_and_an_isometric_grid_projects_them) {
    struct import it = { world, .name = "map" };
    assert_loads(
        &it,
        "<map width='3' height='1' " SQUARE
        ">" SHEET SHAPED("0", "<object width='16' height='8'><ellipse/></object>") SHAPED(
            "1", "<object width='16' height='16'><ellipse/></object>") "</tileset><tileset "
                                                                       "firstgid='9' " SQUARE
                                                                       "><grid orientation='isometric' "
                                                                       "width='16' height='8'/><image "
                                                                       "source='sheet.png'/>" SHAPED(
                                                                           "0",
                                                                           "<object width='8' "
                                                                           "height='8'/>") "</"
                                                                                           "tileset><"
                                                                                           "layer "
                                                                                           "name='a'><"
                                                                                           "data "
                                                                                           "encoding='csv'"
                                                                                           ">1,2,9</"
                                                                                           "data></"
                                                                                           "layer></map>");
    assert_true(found_at(world, 15.5f, 4).bits && !found_at(world, 14.5f, 1).bits);
    assert_int_equal(kn_collider_get(world, named(world, "a")).grid->kinds[1].shapes[0].kind,
                     KN_SHAPE_CIRCLE);
    assert_true(found_at(world, 47.5f, 12).bits && found_at(world, 40, 8.5f).bits &&
                !found_at(world, 34, 9).bits);
}

WORLD_TEST(properties_say_what_is_solid_one_way_and_in_which_groups) {
    struct import it = { world, .name = "map" };
    assert_loads(
        &it,
        "<map width='3' height='1' " SQUARE ">" SHEET SHAPED(
            "0", "<object width='16' height='4'>" PROPERTY("one_way", "bool", "true") "</object>")
            SHAPED("1", "<object width='16' height='16'/>") "<tile id='2'>" PROPERTY(
                "solid", "bool",
                "false") "</tile></tileset>"
                         "<group>" PROPERTY(
                             "groups", "string",
                             "1, 63") "<layer name='a'><data encoding='csv'>1,2,3</data></layer>"
                                      "<layer name='behind'>" PROPERTY(
                                          "solid", "bool",
                                          "false") "<data encoding='csv'>2,4,0</data></layer></group>"
                                                   "<objectgroup>" PROPERTY(
                                                       "solid", "bool",
                                                       "true") "<object name='wall' width='5' height='5'/>"
                                                               "<object name='coin' gid='3'>" PROPERTY(
                                                                   "groups", "int",
                                                                   "2") "</object></objectgroup></map>");
    kn_collider_def def = kn_collider_get(world, named(world, "a"));
    assert_true(def.is_static && def.groups == (KN_GROUP(1) | KN_GROUP(63)));
    const kn_tile_kind *kinds = def.grid->kinds;
    assert_true(kinds[0].shapes->one_way && kinds[1].shapes->solid && !kinds[2].shapes->solid);
    assert_false(kn_collider_get(world, named(world, "behind")).grid->kinds[1].shapes->solid);
    assert_int_equal(kn_collider_tile(world, named(world, "behind"), 1, 0), 0);
    def = kn_collider_get(world, named(world, "wall"));
    assert_true(def.solid && def.is_static);
    def = kn_collider_get(world, named(world, "coin"));
    assert_true(!def.solid && !def.is_static && def.groups == KN_GROUP(2));
}

WORLD_TEST(a_mover_runs_over_an_imported_floor_with_no_catch) {
    struct import it = { world, .name = "map" };
    assert_loads(
        &it,
        "<map infinite='1' " SQUARE ">" SHEET SHAPED("0", "<object width='16' height='16'/>") SHAPED(
            "1",
            "<object><polygon points='0,0 16,0 16,9 8,5 0,16'/></object>") "</tileset><layer><data "
                                                                           "encoding='csv'><chunk x='0' "
                                                                           "y='10' width='5' "
                                                                           "height='1'>1,2,2147483650,"
                                                                           "536870913,1</chunk><chunk x='5' "
                                                                           "y='10' width='5' "
                                                                           "height='1'>2,1,1,2,2</chunk></"
                                                                           "data></layer><layer><data "
                                                                           "encoding='csv'><chunk x='10' "
                                                                           "y='10' width='3' "
                                                                           "height='1'>1,2,1</chunk></data></"
                                                                           "layer><objectgroup><object "
                                                                           "gid='1' x='208' y='176' "
                                                                           "width='48' "
                                                                           "height='16'/></objectgroup></"
                                                                           "map>");
    kn_entity hero = make_rect(world, 24, 152.9f, 14, 14);
    assert_ok(kn_mover_add(world, hero, NULL));
    for (int step = 0; step < 100; step++) {
        assert_ok(kn_mover_move2(world, hero, (kn_vec2){ 2, 0.5f }));
        kn_move_report2 report = kn_mover_report2(world, hero);
        assert_true(report.on_floor && !report.on_wall);
        assert_near2(report.floor_normal, 0, -1, 1e-6);
    }
    assert_near(kn_entity_position2(world, hero).x, 224, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(flips_move_the_collision_shape_with_the_picture),
        WORLD_TEST_ENTRY(the_shape_lies_on_the_picture_in_every_layout_and_on_objects),
        WORLD_TEST_ENTRY(a_solid_layer_fills_its_cells_and_a_hit_names_the_cell),
        WORLD_TEST_ENTRY(round_shapes_stay_round_and_an_isometric_grid_projects_them),
        WORLD_TEST_ENTRY(properties_say_what_is_solid_one_way_and_in_which_groups),
        WORLD_TEST_ENTRY(a_mover_runs_over_an_imported_floor_with_no_catch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
