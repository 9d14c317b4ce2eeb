// kn_entity_set_tile, which edits a tile map and its collider together.
#include "saving.h"
#include "tiled.h"

// Tile 1 is a triangle, 2 has no shapes, 3 a one-way ledge, 4 fills its cell, and 9 is tall, with an offset.
#define TILESETS                                                                                             \
    SHEET                                                                                                    \
    "<tile id='0'><objectgroup><object><polygon points='1,2 15,4 3,13'/></object></objectgroup></tile>"      \
    "<tile id='2'><properties><property name='one_way' type='bool' value='true'/></properties>"              \
    "<objectgroup><object width='12' height='5'/></objectgroup></tile>"                                      \
    "<tile id='3'><properties><property name='solid' type='bool' "                                           \
    "value='true'/></properties></tile></tileset>"                                                           \
    "<tileset firstgid='9' tilewidth='16' tileheight='%d'><tileoffset x='%d' y='0'/><image "                 \
    "source='sheet.png'/>"                                                                                   \
    "<tile id='0'><objectgroup><object x='2' y='3' width='8' height='11'/></objectgroup></tile></tileset>"

static const char *const layouts[] = { "orthogonal'", "orthogonal' infinite='1'", "isometric'", "staggered'",
                                       "hexagonal' hexsidelength='6' staggeraxis='x' staggerindex='even'" };

static void load_map(kn_world *world, const char *layout, bool has_tall_tile, const uint32_t tiles[4]) {
    assert_ok(kn_world_reset(world));
    struct import it = { world, .name = "map" };
    assert_loads(&it,
                 "<map orientation='%s width='2' height='2' " SQUARE ">" TILESETS
                 "<layer name='layer'><data encoding='csv'>%lu,%lu,%lu,%lu</data></layer></map>",
                 layout, has_tall_tile ? 24 : 16, has_tall_tile ? 3 : 0, (unsigned long)tiles[0],
                 (unsigned long)tiles[1], (unsigned long)tiles[2], (unsigned long)tiles[3]);
}

static void assert_same_collision(kn_world *world, kn_world *wanted, test_random *random, int *hits) {
    for (int i = 0; i < 150; i++) {
        kn_vec2 point = random_vec2(random, -10, 45);
        kn_query_filter filter = { .solid_only = i % 2 };
        int32_t count = kn_query_point2(wanted, point, &filter, NULL, 0);
        assert_int_equal(kn_query_point2(world, point, &filter, NULL, 0), count);
        *hits += count;
    }
}

WORLD_TEST(an_edited_layer_is_as_if_tiled_had_painted_it) {
    test_world other_fixture = { 0 };
    kn_world *painted = test_world_open(&other_fixture, KN_SIMD_BEST);
    test_random random = { 3 };
    for (int i = 0; i < 2 * COUNT_OF(layouts); i++) {
        uint32_t tiles[4] = { 2, 0, 0, 0 }; // Nothing in the layer collides yet.
        int hits = 0;
        load_map(world, layouts[i / 2], i % 2, tiles);
        for (int edit = 0; edit < 40; edit++) {
            if (edit % 10 == 0) carry_over(world, world, edit % 20 ? AS_JSON : AS_KNB);
            int32_t cell = (int32_t)random_below(&random, 4);
            tiles[cell] = (uint32_t[]){ 0, 1, 2, 3, 4, 9, 9, 10 }[random_below(&random, 8)];
            uint32_t flags = random_below(&random, 16) << 28;
            if (tiles[cell]) tiles[cell] |= layouts[i / 2][0] == 'h' ? flags : flags & KN_TILE_FLIPS;
            assert_done(world,
                        kn_entity_set_tile(world, named(world, "layer"), cell % 2, cell / 2, tiles[cell]));
            assert_int_equal(kn_tile_map_tile(world, named(world, "layer"), cell % 2, cell / 2), tiles[cell]);
            load_map(painted, layouts[i / 2], i % 2, tiles);
            assert_same_collision(world, painted, &random, &hits);
        }
        assert_true(hits > 50);
    }
    test_world_close(&other_fixture);
}

// A map of 2 by 1 whose grid has one kind, a solid square in the top left quarter of its cell.
static kn_entity make_level(kn_world *world, kn_entity *holder, const kn_tile_rule *rules,
                            int32_t rule_count) {
    kn_asset set = kn_tile_set_create(world, &(kn_tile_set_def){ .tile_size = { 16, 16 } });
    kn_entity level = kn_entity_create(world, &(kn_entity_def){ .name = "level" });
    assert_ok(kn_tile_map_add(world, level, &(kn_tile_map_def){ set, .columns = 2, .rows = 1 }));
    kn_shape corner = { .size = { 8, 8 }, .offset = { -4, -4 }, .solid = true };
    kn_tile_grid grid = { 2, 1, { 16, 16 }, &(kn_tile_kind){ &corner, 1 }, 1, NULL };
    if (holder) *holder = kn_entity_create(world, &(kn_entity_def){ .parent = level });
    assert_ok(kn_collider_add(
        world, holder ? *holder : level,
        &(kn_collider_def){
            .grid = &grid, .is_static = true, .tile_rules = rules, .tile_rule_count = rule_count }));
    return level;
}

WORLD_TEST(with_no_rules_a_tile_is_its_own_kind) {
    kn_entity level = make_level(world, NULL, NULL, 0), hero = make_rect(world, 28, -10, 4, 4);
    assert_ok(kn_mover_add(world, hero, NULL));
    assert_ok(kn_world_step(world, STEP));
    assert_ok(kn_entity_set_tile(world, level, 1, 0, 1 | KN_TILE_FLIP_X));
    assert_ok(kn_mover_move2(world, hero, (kn_vec2){ 0, 30 }));
    assert_near(kn_entity_position2(world, hero).y, -2, 0.02);

    assert_ok(kn_entity_set_tile(world, level, 1, 0, 7)); // Beyond the grid's kinds.
    assert_int_equal(kn_tile_map_tile(world, level, 1, 0), 7);
    assert_ok(kn_mover_move2(world, hero, (kn_vec2){ 0, 30 }));
    assert_near(kn_entity_position2(world, hero).y, 28, 0.02);
}

WORLD_TEST(rules_choose_the_kind_on_a_child_and_a_clone_is_edited_apart) {
    const kn_tile_rule rules[] = { { 5, 1, 0 }, { 6, 1 | KN_TILE_FLIP_X, 0 }, { 5 | KN_TILE_FLIP_Y, 0, 0 } };
    static const uint32_t cases[][2] = { { 5, 1 },
                                         { 1, 0 },
                                         { 5 | KN_TILE_FLIP_X, 1 | KN_TILE_FLIP_X },
                                         { 5 | KN_TILE_FLIP_Y, 0 },
                                         { 6 | KN_TILE_FLIP_X, 1 },
                                         { 6 | KN_TILE_FLIP_DIAGONAL,
                                           1 | KN_TILE_FLIP_DIAGONAL | KN_TILE_FLIP_Y } };
    kn_entity holder, level = make_level(world, &holder, rules, COUNT_OF(rules));
    kn_entity copy = kn_entity_clone(world, level, kn_entity_null);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(kn_entity_set_tile(world, copy, 0, 0, cases[i][0]));
        assert_int_equal(kn_collider_tile(world, kn_entity_first_child(world, copy), 0, 0), cases[i][1]);
        assert_int_equal(kn_collider_tile(world, holder, 0, 0) | kn_tile_map_tile(world, level, 0, 0), 0);
    }
    kn_collider_def def = kn_collider_get(world, holder);
    def.tile_rules = (const kn_tile_rule[]){ rules[1], rules[0], rules[2] };
    assert_status(kn_collider_set(world, holder, &def), KN_ERROR_ARGUMENT);
}

WORLD_TEST(a_failure_changes_neither_grid) {
    kn_entity level = make_level(world, NULL, NULL, 0);
    assert_status(kn_entity_set_tile(world, level, 2, 0, 1), KN_ERROR_ARGUMENT);
    assert_status(kn_entity_set_tile(world, kn_entity_create(world, NULL), 0, 0, 1), KN_ERROR_MISSING);

    // Too large for the pool, and shared with a clone, so that each of the two must be allocated anew.
    kn_tile_map_def map = { kn_tile_map_get(world, level).tile_set, .columns = 300, .rows = 300 };
    assert_ok(kn_tile_map_set(world, level, &map));
    assert_status(kn_entity_set_tile(world, level, 0, 0, 1), KN_ERROR_ARGUMENT);
    kn_tile_grid grid = *kn_collider_get(world, level).grid;
    grid.columns = grid.rows = 300, grid.tiles = NULL;
    assert_ok(kn_collider_set(world, level, &(kn_collider_def){ .grid = &grid }));
    kn_entity_clone(world, level, kn_entity_null);
    for (long granted = 0; granted < 2; granted++) {
        fixture->failing_from = fixture->allocations + 1 + granted;
        assert_status(kn_entity_set_tile(world, level, 0, 0, 1), KN_ERROR_MEMORY);
        assert_int_equal(kn_collider_tile(world, level, 0, 0) | kn_tile_map_tile(world, level, 0, 0), 0);
    }
    fixture->failing_from = 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(an_edited_layer_is_as_if_tiled_had_painted_it),
        WORLD_TEST_ENTRY(with_no_rules_a_tile_is_its_own_kind),
        WORLD_TEST_ENTRY(rules_choose_the_kind_on_a_child_and_a_clone_is_edited_apart),
        WORLD_TEST_ENTRY(a_failure_changes_neither_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
