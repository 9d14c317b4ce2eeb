// Tile sets and maps.
#include "drawn.h"

static kn_asset make_set(kn_world *world) {
    return kn_tile_set_create(world, &(kn_tile_set_def){ .image = make_blank(world, 64, 64, false),
                                                         .tile_size = { 16, 16 },
                                                         .margin = 2,
                                                         .spacing = 1 });
}

static kn_entity make_map(kn_world *world, kn_tile_map_def def) {
    kn_entity map = kn_entity_create(world, NULL);
    assert_ok(kn_tile_map_add(world, map, &def));
    return map;
}

WORLD_TEST(an_image_is_cut_row_by_row_within_its_margin_and_spacing) {
    kn_entity map =
        make_map(world, (kn_tile_map_def){ make_set(world), 3, 1, .tiles = (uint32_t[]){ 0, 6, 9 } });
    assert_near2(kn_entity_size2(world, map), 48, 16, 0);
    kn_draw_list list = draw(world);
    kn_vec2 uv;
    assert_int_equal(sample(list, (kn_vec2){ 8, 4 }, &uv), 0);
    assert_int_equal(sample(list, (kn_vec2){ 24, 4 }, &uv), 1);
    assert_near2(kn_vec2_scale(uv, 64), 44, 23, 0.01);
    assert_status(kn_tile_map_set_tile(world, map, 0, 0, 10), KN_ERROR_ARGUMENT);
    assert_status(kn_tile_map_set_tile(world, map, 3, 0, 1), KN_ERROR_ARGUMENT);
    assert_ok(kn_tile_map_set_tile(world, map, 0, 0, 2 | KN_TILE_FLIP_X));
    assert_int_equal(kn_tile_map_tile(world, map, 0, 0), 2 | KN_TILE_FLIP_X);
    assert_int_equal(kn_tile_map_tile(world, map, -1, 0), 0);
}

WORLD_TEST(each_flip_moves_the_picture_as_it_moves_the_collider) {
    kn_entity map = make_map(world, (kn_tile_map_def){ make_set(world), .columns = 1, .rows = 1 });
    kn_shape spot = { .kind = KN_SHAPE_CIRCLE, .radius = 0.5f, .offset = { 2 - 8, 5 - 8 } };
    kn_tile_grid grid = { 1, 1, { 16, 16 }, &(kn_tile_kind){ &spot, 1 }, 1, NULL };
    assert_ok(kn_collider_add(world, map, &(kn_collider_def){ .grid = &grid }));
    for (uint32_t flips = 0; flips < 8; flips++) {
        assert_ok(kn_tile_map_set_tile(world, map, 0, 0, 1 | flips << 29));
        assert_ok(kn_collider_set_tile(world, map, 0, 0, 1 | flips << 29));
        kn_hit2 hit;
        assert_true(kn_query_nearest2(world, (kn_vec2){ 8, 8 }, 20, NULL, &hit));
        kn_vec2 center = kn_vec2_sub(hit.point, kn_vec2_scale(hit.normal, 0.5f)), uv;
        assert_int_equal(sample(draw(world), center, &uv), 1);
        assert_near2(kn_vec2_scale(uv, 64), 2 + 2, 2 + 5, 0.02);

        kn_draw_list outlined = draw_view(world, (kn_view){ usual_view.area, .debug = KN_DEBUG_COLLIDERS });
        outlined.batches2 += --outlined.batch2_count;
        assert_near2(kn_vec2_lerp(bounds_of_list(outlined).min, bounds_of_list(outlined).max, 0.5f), center.x,
                     center.y, 0.01);
    }
}

// Against the same map drawn on a screen that holds all of it.
WORLD_TEST(culling_keeps_every_tile_that_reaches_into_sight) {
    kn_asset image = make_blank(world, 64, 64, false);
    const kn_tile tiles[] = { { image, .region = { 0, 0, 16, 16 } },
                              { image, .region = { 0, 0, 24, 60 } },
                              { image, { 0, 0, 8, 8 }, .offset = { -30, 25 } },
                              { .image = kn_asset_null } };
    kn_asset set = kn_tile_set_create(world, &(kn_tile_set_def){ .tiles = tiles, .tile_count = 4 });
    kn_entity map = make_map(world, (kn_tile_map_def){ set, 30, 30, .tile_size = { 16, 16 } });
    test_random random = { 3 };
    for (int i = 0; i < 900; i++) {
        uint32_t number = random_below(&random, 5);
        kn_tile_map_set_tile(world, map, i % 30, i / 30, number | random_below(&random, 8) << 29);
    }
    for (int round = 0; round < 100; round++) {
        kn_entity_set_angle(world, map, round % 2 ? random_between(&random, -3, 3) : 0);
        kn_vec2 at = random_vec2(&random, 200, 600);
        kn_entity_set_position2(world, map, at);
        kn_draw_list all = draw_view(world, (kn_view){ .area = { 0, 0, 2000, 2000 } });
        int in_sight = 0;
        kn_vec2 points[50];
        for (int i = 0; i < COUNT_OF(points); i++) {
            points[i] = random_vec2(&random, 0, 60);
            in_sight += sample(all, kn_vec2_add(points[i], (kn_vec2){ 640, 640 }), NULL);
        }
        kn_entity_set_position2(world, map, kn_vec2_sub(at, (kn_vec2){ 640, 640 }));
        kn_draw_list part = draw_view(world, (kn_view){ .area = { 0, 0, 60, 60 } });
        for (int i = 0; i < COUNT_OF(points); i++)
            in_sight -= sample(part, points[i], NULL);
        assert_int_equal(in_sight, 0);
        assert_true(count_vertices(part, KN_BATCH_QUADS) < 4 * 60);
    }
}

WORLD_TEST(a_tall_tile_stands_on_the_bottom_of_its_cell) {
    kn_tile tree = { .image = make_blank(world, 20, 40, false), .offset = { 1, 2 } };
    kn_asset set = kn_tile_set_create(
        world, &(kn_tile_set_def){ .tile_size = { 16, 16 }, .tiles = &tree, .tile_count = 1 });
    kn_entity map = make_map(world, (kn_tile_map_def){ set, .columns = 4, .rows = 4 });
    kn_tile_map_set_tile(world, map, 2, 3, 1);
    assert_bounds(bounds_of_list(draw(world)), 33, 26, 53, 66);
}

WORLD_TEST(a_large_map_gives_only_its_visible_tiles_in_one_batch) {
    uint32_t *tiles = test_malloc(sizeof *tiles * 1000 * 1000);
    for (uint32_t i = 0; i < 1000 * 1000; i++)
        tiles[i] = 1 + i % 9;
    kn_entity map = make_map(world, (kn_tile_map_def){ make_set(world), 1000, 1000, .tiles = tiles });
    test_free(tiles);
    kn_entity_set_position2(world, map, (kn_vec2){ -8008, -8000 });
    kn_draw_list list = draw(world);
    assert_int_equal(list.batch2_count, 1);
    assert_int_equal(list.batches2[0].vertex_count, 4 * 26 * 19);
}

WORLD_TEST(a_set_whose_image_is_missing_shows_placeholders) {
    kn_asset missing = kn_image_create(world, &(kn_image_def){ .is_missing = true });
    kn_asset set = kn_tile_set_create(world, &(kn_tile_set_def){ .image = missing, .tile_size = { 8, 8 } });
    make_map(world, (kn_tile_map_def){ set, 2, 1, .tiles = (uint32_t[]){ 0, 500 } });
    kn_draw_list list = draw(world);
    assert_bounds(bounds_of_list(list), 8, 0, 16, 8);
    assert_string_equal(kn_asset_name(world, list.batches2[0].image), "kaname:placeholder");
}

WORLD_TEST(wrong_sets_and_maps_are_refused) {
    kn_asset image = make_blank(world, 16384, 16384, false), set = make_set(world);
    kn_tile outside = { image, .region = { 16380, 0, 8, 8 } };
    const kn_tile_set_def sets[] = { { .image = image },
                                     { .image = image, .tile_size = { 8, 8 }, .margin = -1 },
                                     { .image = set, .tile_size = { 8, 8 } },
                                     { .tile_count = 1 },
                                     { .name = "trees", .tiles = &outside, .tile_count = 1 } };
    for (int i = 0; i < COUNT_OF(sets); i++)
        assert_refused(world, kn_tile_set_create(world, &sets[i]).bits, KN_ERROR_ARGUMENT);
    assert_false(kn_asset_find(world, KN_ASSET_TILE_SET, "trees").bits);
    assert_refused(
        world, kn_tile_set_create(world, &(kn_tile_set_def){ .image = image, .tile_size = { 1, 1 } }).bits,
        KN_ERROR_LIMIT);

    kn_entity map = kn_entity_create(world, NULL);
    assert_status(kn_tile_map_add(world, map, NULL), KN_ERROR_ARGUMENT);
    assert_status(kn_tile_map_add(world, map, &(kn_tile_map_def){ set, .columns = 1 }), KN_ERROR_ARGUMENT);
    assert_status(
        kn_tile_map_add(world, map, &(kn_tile_map_def){ set, .columns = INT32_MAX, .rows = INT32_MAX }),
        KN_ERROR_LIMIT);
    assert_status(
        kn_tile_map_add(world, map, &(kn_tile_map_def){ set, 1, 2, .tiles = (uint32_t[]){ 1, 10 } }),
        KN_ERROR_ARGUMENT);
    assert_string_equal(kn_world_last_error(world),
                        "kn_tile_map_add: the tile at column 0, row 1 is number 10, and the set has only 9");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(an_image_is_cut_row_by_row_within_its_margin_and_spacing),
        WORLD_TEST_ENTRY(each_flip_moves_the_picture_as_it_moves_the_collider),
        WORLD_TEST_ENTRY(culling_keeps_every_tile_that_reaches_into_sight),
        WORLD_TEST_ENTRY(a_tall_tile_stands_on_the_bottom_of_its_cell),
        WORLD_TEST_ENTRY(a_large_map_gives_only_its_visible_tiles_in_one_batch),
        WORLD_TEST_ENTRY(a_set_whose_image_is_missing_shows_placeholders),
        WORLD_TEST_ENTRY(wrong_sets_and_maps_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
