// A grid of tiles as one collider.
#include "scenery.h"

#include <math.h>

static const kn_vec2 slope[] = { { 0, 16 }, { 16, 0 }, { 16, 16 } },
                     arrow[] = { { 2, 5 }, { 8, 7 }, { 7, 8 } };
static const kn_shape whole = { .solid = true }, marked = { KN_SHAPE_POLYGON, POINTS2(arrow) },
                      ramp_and_ball[] = { { KN_SHAPE_POLYGON, POINTS2(slope) },
                                          { KN_SHAPE_CIRCLE, .radius = 2, .offset = { -5, -5 } } },
                      far_out = { .size = { 4, 4 }, .offset = { 40, 0 } };
static const kn_tile_kind kinds[] = {
    { &whole, 1 }, { ramp_and_ball, 2 }, { &marked, 1 }, { &far_out, 1 }, { NULL, 0 }
};

enum {
    WHOLE = 1,
    RAMP,
    MARKED,
    FAR_OUT,
    SHAPELESS
};

static kn_tile_grid grid_of(int32_t columns, int32_t rows, const uint32_t *tiles) {
    return (kn_tile_grid){ columns, rows, { 16, 16 }, kinds, COUNT_OF(kinds), tiles };
}

static kn_entity make_level(kn_world *world, int32_t columns, int32_t rows, const uint32_t *tiles) {
    kn_tile_grid grid = grid_of(columns, rows, tiles);
    return place2(world, "level", 0, 0, (kn_collider_def){ .grid = &grid, .is_static = true });
}

WORLD_TEST(each_tile_has_the_shapes_of_its_kind_and_hits_name_them) {
    make_level(world, 3, 2, (const uint32_t[]){ 0, SHAPELESS, KN_TILE_FLIP_X, WHOLE, 0, RAMP });
    static const struct {
        float x, y;
        kn_vec2 normal;
        int shape, column;
    } drops[] = { { 8, 16, { 0, -1 }, 0, 0 },
                  { 44, 20, { -0.70711f, -0.70711f }, 0, 2 },
                  { 35, 17, { 0, -1 }, 1, 2 } };
    kn_hit2 hit;
    for (int i = 0; i < COUNT_OF(drops); i++) {
        assert_true(kn_cast_ray2(world, (kn_vec2){ drops[i].x, -10 }, (kn_vec2){ 0, 100 }, NULL, &hit));
        assert_near2(hit.point, drops[i].x, drops[i].y, 1e-4);
        assert_near2(hit.normal, drops[i].normal.x, drops[i].normal.y, 1e-4);
        assert_part(hit.part, drops[i].shape, 0, drops[i].column, 1);
    }
    assert_false(kn_cast_ray2(world, (kn_vec2){ 24, -10 }, (kn_vec2){ 0, 100 }, NULL, &hit));
}

WORLD_TEST(flips_move_a_tiles_shape_with_the_diagonal_first) {
    const uint32_t h = KN_TILE_FLIP_X, v = KN_TILE_FLIP_Y, d = KN_TILE_FLIP_DIAGONAL;
    const struct {
        uint32_t flips;
        float x, y;
    } rows[] = { { 0, 2, 5 }, { h, 14, 5 },     { v, 2, 11 },     { h | v, 14, 11 },
                 { d, 5, 2 }, { d | h, 11, 2 }, { d | v, 5, 14 }, { d | h | v, 11, 14 } };
    kn_entity level = make_level(world, 3, 3, NULL);
    for (int i = 0; i < COUNT_OF(rows); i++) {
        assert_ok(kn_collider_set_tile(world, level, 2, 1, MARKED | rows[i].flips));
        assert_int_equal(kn_collider_tile(world, level, 2, 1), MARKED | rows[i].flips);
        for (int j = 0; j < COUNT_OF(rows); j++)
            assert_int_equal(count_at(world, 32 + rows[j].x, 16 + rows[j].y), i == j);
    }
}

WORLD_TEST(a_shape_may_hang_out_of_its_tile_and_its_grid) {
    const struct {
        uint32_t flips;
        float x, y;
    } rows[] = { { 0, 48, 8 },
                 { KN_TILE_FLIP_X, -32, 8 },
                 { KN_TILE_FLIP_DIAGONAL, 8, 48 },
                 { KN_TILE_FLIP_DIAGONAL | KN_TILE_FLIP_Y, 8, -32 } };
    kn_entity level = make_level(world, 2, 2, NULL), ball = make_circle(world, 0, 0, 1);
    for (int i = 0; i < COUNT_OF(rows); i++) {
        assert_ok(kn_collider_set_tile(world, level, 0, 0, FAR_OUT | rows[i].flips));
        assert_int_equal(count_at(world, rows[i].x + 2, rows[i].y - 2), 1);
        assert_int_equal(count_at(world, rows[i].x + 2.1f, rows[i].y), 0);
        assert_ok(kn_entity_set_position2(world, ball, (kn_vec2){ rows[i].x, rows[i].y }));
        assert_ok(kn_world_step(world, STEP));
        assert_int_equal(kn_world_pairs(world, KN_EVENT_HIT).count, 1);
    }
}

WORLD_TEST(a_grid_starts_at_the_origin_plus_the_offset_under_the_matrix) {
    kn_tile_grid grid = grid_of(2, 1, (const uint32_t[]){ 0, WHOLE });
    kn_entity level = place2(world, "", 100, 0, (kn_collider_def){ .grid = &grid, .offset = { 4, 0 } });
    assert_ok(kn_entity_set_scale2(world, level, (kn_vec2){ -2, 1 }));
    assert_int_equal(count_at(world, 60, 0) + count_at(world, 28, 16), 2);
    assert_int_equal(count_at(world, 60.1f, 8) + count_at(world, 27.9f, 8), 0);
}

WORLD_TEST(changing_a_tile_under_a_resting_collider_ends_and_begins_their_pair) {
    kn_entity level = make_level(world, 3, 1, (const uint32_t[]){ WHOLE, WHOLE, WHOLE });
    kn_entity block = make_block(world, "block", 16, NULL);
    event_log log = { "" };
    log_crossings(world, block, &log);
    assert_step_logs(world, &log, "enter block level");
    static const struct {
        int32_t column;
        uint32_t tile;
        const char *events;
    } changes[] = { { 0, 0, "" },
                    { 1, 0, "exit block level parted" },
                    { 2, RAMP, "" },
                    { 0, RAMP, "enter block level" },
                    { 0, MARKED, "exit block level parted" } };
    for (int i = 0; i < COUNT_OF(changes); i++) {
        for (int rest = 0; rest < 10; rest++)
            assert_step_logs(world, &log, "");
        assert_ok(kn_collider_set_tile(world, level, changes[i].column, 0, changes[i].tile));
        assert_step_logs(world, &log, changes[i].events);
    }
}

WORLD_TEST(a_grid_reads_back_with_its_changes_and_is_not_shared) {
    uint32_t tiles[] = { WHOLE, RAMP };
    kn_entity level = make_level(world, 2, 1, tiles), twin = make_level(world, 2, 1, tiles);
    tiles[1] = MARKED;
    assert_ok(kn_collider_set_tile(world, level, 0, 0, FAR_OUT));
    for (int round = 0; round < 2; round++) {
        kn_collider_def def = kn_collider_get(world, level);
        assert_true(def.grid->columns == 2 && def.grid->rows == 1 && def.grid->kind_count == COUNT_OF(kinds));
        assert_near2(def.grid->tile_size, 16, 16, 0);
        assert_memory_equal(def.grid->tiles, ((const uint32_t[]){ FAR_OUT, RAMP }), sizeof tiles);
        assert_ptr_not_equal(def.grid->kinds, kinds);
        assert_memory_equal(def.grid->kinds[RAMP - 1].shapes[0].points2, slope, sizeof slope);
        assert_ok(kn_collider_set(world, level, &def));
    }
    assert_int_equal(kn_collider_tile(world, twin, 0, 0), WHOLE);
}

WORLD_TEST(a_wrong_grid_is_refused_with_its_cause) {
    static const kn_shape sphere = { KN_SHAPE_SPHERE, .radius = 1 }, thin = { .kind = KN_SHAPE_CAPSULE2 };
    static const kn_tile_kind deep[] = { { &sphere, 1 } }, second_is_bad[] = { { &whole, 1 }, { &thin, 1 } };
    static const uint32_t unknown[] = { 1, 2 | KN_TILE_FLIP_Y };
    static const struct {
        const char *cause;
        kn_status status;
        kn_tile_grid grid;
    } rows[] = {
        { "at least one column", KN_ERROR_ARGUMENT, { 0, 1, { 1, 1 }, kinds, 1, NULL } },
        { "one row", KN_ERROR_ARGUMENT, { 1, -1, { 1, 1 }, kinds, 1, NULL } },
        { "one kind", KN_ERROR_ARGUMENT, { 1, 1, { 1, 1 }, NULL, 1, NULL } },
        { "tile size", KN_ERROR_ARGUMENT, { 1, 1, { 1, 0 }, kinds, 1, NULL } },
        { "tile size", KN_ERROR_ARGUMENT, { 1, 1, { NAN, 1 }, kinds, 1, NULL } },
        { "column 0, row 1 is 2", KN_ERROR_ARGUMENT, { 1, 2, { 1, 1 }, kinds, 1, unknown } },
        { "tiles count as 2D", KN_ERROR_ARGUMENT, { 1, 1, { 1, 1 }, deep, 1, NULL } },
        { "tile kind 1, shape 0: the capsule",
          KN_ERROR_ARGUMENT,
          { 1, 1, { 1, 1 }, second_is_bad, 2, NULL } },
        { "over 67108864 tiles", KN_ERROR_LIMIT, { 65536, 65536, { 1, 1 }, kinds, 1, NULL } },
        { "1048576 kinds", KN_ERROR_LIMIT, { 1, 1, { 1, 1 }, kinds, KN_MAX_TILE_KINDS + 1, NULL } },
    };
    kn_entity entity = make_named(world, "", kn_entity_null);
    for (int i = 0; i < COUNT_OF(rows); i++) {
        assert_status(kn_collider_add(world, entity, &(kn_collider_def){ .grid = &rows[i].grid }),
                      rows[i].status);
        assert_mentions(kn_world_last_error(world), rows[i].cause);
    }
    kn_tile_grid grid = grid_of(1, 1, NULL);
    assert_status(kn_collider_add(world, entity, &(kn_collider_def){ .size = { 1, 1 }, .grid = &grid }),
                  KN_ERROR_ARGUMENT);
    assert_false(kn_collider_exists(world, entity));
}

WORLD_TEST(tiles_that_are_not_there_read_as_none_and_cannot_be_set) {
    kn_entity level = make_level(world, 2, 1, (const uint32_t[]){ WHOLE, WHOLE });
    static const int32_t outside[][2] = {
        { -1, 0 }, { 2, 0 }, { 0, -1 }, { 0, 1 }, { INT32_MAX, INT32_MIN }
    };
    for (int i = 0; i < COUNT_OF(outside); i++) {
        assert_int_equal(kn_collider_tile(world, level, outside[i][0], outside[i][1]), 0);
        assert_status(kn_collider_set_tile(world, level, outside[i][0], outside[i][1], 0), KN_ERROR_ARGUMENT);
    }
    assert_status(kn_collider_set_tile(world, level, 0, 0, SHAPELESS + 1), KN_ERROR_ARGUMENT);
    assert_int_equal(kn_collider_tile(world, level, 0, 0), WHOLE);

    const kn_entity gridless[] = { make_circle(world, 0, 0, 1), make_named(world, "", kn_entity_null),
                                   kn_entity_null };
    for (int i = 0; i < COUNT_OF(gridless); i++) {
        assert_int_equal(kn_collider_tile(world, gridless[i], 0, 0), 0);
        assert_status(kn_collider_set_tile(world, gridless[i], 0, 0, 0),
                      gridless[i].bits ? KN_ERROR_MISSING : KN_ERROR_STALE);
    }
}

WORLD_TEST(a_slanting_ray_onto_a_seam_gets_the_floors_normal) {
    make_level(world, 4, 1, (const uint32_t[]){ WHOLE, WHOLE, WHOLE, WHOLE });
    for (int seam = 16; seam <= 48; seam += 16) {
        for (int run = -30; run <= 30; run += 10) {
            kn_hit2 hit;
            assert_true(kn_cast_ray2(world, (kn_vec2){ (float)(seam - run), -10 },
                                     (kn_vec2){ 2 * (float)run, 20 }, NULL, &hit));
            assert_near2(hit.normal, 0, -1, 1e-6);
            assert_near2(hit.point, (float)seam, 0, 1e-5);
            assert_near(hit.fraction, 0.5, 1e-6);
        }
    }
}

WORLD_TEST(a_shape_slides_over_the_seams_of_a_floor_to_the_wall) {
    make_level(world, 4, 2, (const uint32_t[]){ 0, 0, 0, WHOLE, WHOLE, WHOLE, WHOLE, WHOLE });
    const kn_shape sliders[] = { { .size = { 8, 8 } }, { KN_SHAPE_CIRCLE, .radius = 4 } };
    for (int i = 0; i < COUNT_OF(sliders); i++) {
        kn_hit2 hit;
        assert_true(kn_cast_shape2(world, &sliders[i], pose2(4, 12), (kn_vec2){ 80, 0 }, NULL, &hit));
        assert_near(hit.distance, 40, 1e-4);
        assert_near2(hit.normal, -1, 0, 1e-6);
        assert_part(hit.part, 0, 0, 3, 0);
    }
}

// Only what is near a changed tile is tested again, however the grid lies and however far its shapes reach.
WORLD_TEST(digging_reaches_all_that_rests_on_the_tile) {
    const kn_shape shapes[] = { { .kind = KN_SHAPE_RECT },
                                { KN_SHAPE_CIRCLE, .radius = 5, .offset = { 14, 0 } } };
    const kn_tile_kind far_kinds[] = { { shapes, 1 }, { shapes + 1, 1 } };
    kn_entity level = kn_entity_create(world, &(kn_entity_def){ .position = { 30, -20 } }), sleepers[150];
    assert_ok(kn_entity_set_angle(world, level, 0.4f));
    assert_ok(kn_entity_set_scale2(world, level, (kn_vec2){ -1.5f, 0.8f }));
    kn_tile_grid grid = { 8, 8, { 10, 12 }, far_kinds, 2, NULL };
    assert_ok(kn_collider_add(
        world, level, &(kn_collider_def){ .grid = &grid, .offset = { -40, -30 }, .is_static = true }));
    test_random random = { 1 };
    for (int i = 0; i < COUNT_OF(sleepers); i++) {
        kn_vec2 at = random_vec2(&random, -70, 90);
        sleepers[i] = make_circle(world, at.x, at.y, 3);
    }
    int32_t changes = 0;
    for (int round = 0; round < 150; round++) {
        for (int edit = 0; edit < (round % 50 == 49 ? 900 : 1); edit++) {
            uint32_t cell = random_below(&random, 64), kind = random_below(&random, 3);
            uint32_t tile = kind | random_below(&random, 8) * KN_TILE_FLIP_DIAGONAL;
            assert_ok(kn_collider_set_tile(world, level, (int32_t)cell % 8, (int32_t)cell / 8, tile));
        }
        assert_ok(kn_world_step(world, STEP));
        changes += kn_world_pairs(world, KN_EVENT_ENTER).count + kn_world_pairs(world, KN_EVENT_EXIT).count;
        for (int i = 0; i < COUNT_OF(sleepers); i++) {
            kn_entity first = kn_entity_null;
            kn_collider_partners(world, sleepers[i], &first, 1);
            assert_int_equal(first.bits == level.bits, kn_entities_overlap(world, level, sleepers[i]));
        }
    }
    assert_true(changes > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(each_tile_has_the_shapes_of_its_kind_and_hits_name_them),
        WORLD_TEST_ENTRY(flips_move_a_tiles_shape_with_the_diagonal_first),
        WORLD_TEST_ENTRY(a_shape_may_hang_out_of_its_tile_and_its_grid),
        WORLD_TEST_ENTRY(a_grid_starts_at_the_origin_plus_the_offset_under_the_matrix),
        WORLD_TEST_ENTRY(changing_a_tile_under_a_resting_collider_ends_and_begins_their_pair),
        WORLD_TEST_ENTRY(a_grid_reads_back_with_its_changes_and_is_not_shared),
        WORLD_TEST_ENTRY(a_wrong_grid_is_refused_with_its_cause),
        WORLD_TEST_ENTRY(tiles_that_are_not_there_read_as_none_and_cannot_be_set),
        WORLD_TEST_ENTRY(a_slanting_ray_onto_a_seam_gets_the_floors_normal),
        WORLD_TEST_ENTRY(a_shape_slides_over_the_seams_of_a_floor_to_the_wall),
        WORLD_TEST_ENTRY(digging_reaches_all_that_rests_on_the_tile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
