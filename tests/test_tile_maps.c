// Tile sets and maps.
#include "drawn.h"

#include <math.h>

static const kn_tile_map_def layouts[] = {
    { .layout = KN_LAYOUT_ORTHOGONAL },
    { .from_right = true, .from_bottom = true },
    { .layout = KN_LAYOUT_ISOMETRIC },
    { .layout = KN_LAYOUT_STAGGERED, .staggers_even = true },
    { .layout = KN_LAYOUT_STAGGERED, .staggers_columns = true },
    { .layout = KN_LAYOUT_HEXAGONAL, .side_length = 6 },
    { .layout = KN_LAYOUT_HEXAGONAL, .side_length = 8, .staggers_columns = true, .staggers_even = true },
    { .layout = KN_LAYOUT_HEXAGONAL, .side_length = 20 },
    { .layout = KN_LAYOUT_OBLIQUE, .skew = { 6, 0 } },
    { .layout = KN_LAYOUT_OBLIQUE, .skew = { -4, 2 }, .from_right = true, .from_bottom = true },
};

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

static kn_entity lay_out(kn_world *world, int layout, kn_asset set, int32_t columns, int32_t rows) {
    kn_tile_map_def def = layouts[layout];
    def.tile_set = set;
    def.columns = columns;
    def.rows = rows;
    def.tile_size[0] = def.tile_size[1] = 16;
    return make_map(world, def);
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
static void check_culling(kn_world *world, kn_entity map) {
    uint32_t turn = kn_tile_map_get(world, map).layout == KN_LAYOUT_HEXAGONAL ? KN_TILE_TURN_120 : 0;
    test_random random = { 3 };
    for (int i = 0; i < 900; i++) {
        uint32_t number = random_below(&random, 6);
        kn_tile_map_set_tile(world, map, i % 30, i / 30,
                             number | random_below(&random, 8) << 29 | (i % 7 ? 0 : turn));
    }
    for (int round = 0; round < 40; round++) {
        kn_entity_set_angle(world, map, round % 2 ? random_between(&random, -3, 3) : 0);
        kn_vec2 at = random_vec2(&random, 400, 800);
        kn_entity_set_position2(world, map, at);
        kn_vec2 corner = kn_vec2_add(at, random_vec2(&random, -60, 440));
        kn_draw_list all = draw_view(world, (kn_view){ .area = { 0, 0, 2000, 2000 } });
        int in_sight = 0;
        kn_vec2 points[50];
        for (int i = 0; i < COUNT_OF(points); i++) {
            points[i] = random_vec2(&random, 0, 60);
            in_sight += sample(all, kn_vec2_add(points[i], corner), NULL);
        }
        kn_entity_set_position2(world, map, kn_vec2_sub(at, corner));
        kn_draw_list part = draw_view(world, (kn_view){ .area = { 0, 0, 60, 60 } });
        for (int i = 0; i < COUNT_OF(points); i++)
            in_sight -= sample(part, points[i], NULL);
        assert_int_equal(in_sight, 0);
        assert_true(count_vertices(part, KN_BATCH_QUADS) < 4 * 120);
    }
    kn_entity_destroy(world, map);
}

WORLD_TEST(culling_keeps_every_tile_that_reaches_into_sight) {
    kn_asset image = make_blank(world, 64, 64, false);
    const kn_tile tiles[] = { { image, .region = { 0, 0, 16, 16 } },
                              { image, .region = { 0, 0, 24, 60 } },
                              { image, { 0, 0, 8, 8 }, .offset = { -30, 25 } },
                              { .image = kn_asset_null },
                              { image, { 0, 0, 8, 8 }, .padding = { 40, 3 } } };
    kn_asset set = kn_tile_set_create(world, &(kn_tile_set_def){ .tiles = tiles, .tile_count = 5 });
    for (int layout = 0; layout < COUNT_OF(layouts); layout++)
        check_culling(world, lay_out(world, layout, set, 30, 30));
}

WORLD_TEST(each_layout_has_its_size_and_its_cells) {
    static const kn_vec2 sizes[] = { { 48, 32 }, { 48, 32 }, { 40, 40 }, { 56, 24 }, { 32, 40 },
                                     { 56, 27 }, { 40, 40 }, { 56, 34 }, { 60, 32 }, { 56, 38 } },
                         centers[] = { { 24, 24 }, { 24, 24 }, { 16, 24 }, { 24, 16 }, { 16, 32 },
                                       { 32, 19 }, { 20, 24 }, { 32, 26 }, { 33, 24 }, { 18, 27 } };
    kn_asset set = make_set(world);
    for (int i = 0; i < COUNT_OF(layouts); i++) {
        kn_entity map = lay_out(world, i, set, 3, 2);
        assert_near2(kn_entity_size2(world, map), sizes[i].x, sizes[i].y, 0);
        assert_near2(kn_tile_map_size(world, map), sizes[i].x, sizes[i].y, 0);
        assert_near2(kn_tile_map_cell_center(world, map, 1, 1), centers[i].x, centers[i].y, 0);
        for (int32_t cell = 0; cell < 81; cell++) {
            int32_t column = cell % 9 - 4, row = cell / 9 - 4, found[2];
            kn_vec2 point =
                kn_vec2_add(kn_tile_map_cell_center(world, map, column, row), (kn_vec2){ 3.9f, -3.9f });
            assert_int_equal(kn_tile_map_cell_at(world, map, point, &found[0], &found[1]),
                             column >= 0 && column < 3 && row >= 0 && row < 2);
            assert_true(found[0] == column && found[1] == row);
        }
        assert_false(kn_tile_map_cell_at(world, map, (kn_vec2){ -3e38f, -3e38f }, NULL, NULL));
        assert_false(kn_tile_map_cell_at(world, map, (kn_vec2){ NAN, 0 }, NULL, NULL));
    }
    assert_false(kn_tile_map_cell_at(world, kn_entity_null, kn_vec2_zero, NULL, NULL));
}

WORLD_TEST(an_animated_tile_loops_while_its_map_is_active) {
    kn_tile_frame frames[] = { { 1, 0.25f }, { 0, 0.5f }, { 2, 0.25f } };
    kn_tile_set_def def = { .image = make_blank(world, 64, 16, false),
                            .tile_size = { 16, 16 },
                            .animations = &(kn_tile_animation){ 0, 3, frames },
                            .animation_count = 1 };
    kn_asset set = kn_tile_set_create(world, &def);
    frames[2].tile = 4;
    assert_refused(world, kn_tile_set_create(world, &def).bits, KN_ERROR_ARGUMENT);
    frames[2] = (kn_tile_frame){ 2, 0 };
    assert_refused(world, kn_tile_set_create(world, &def).bits, KN_ERROR_ARGUMENT);
    assert_near(kn_tile_set_get(world, set).animations[0].frames[2].duration, 0.25, 0);

    kn_entity map =
        make_map(world, (kn_tile_map_def){ set, 1, 1, .tiles = (uint32_t[]){ 1 }, .time = -0.25 });
    const float shown[] = { 2, 1, 0, 0, 2, 1 };
    for (int i = 0; i < COUNT_OF(shown); i++) {
        assert_near(quad_at(draw(world), 0)->uv.x * 4, shown[i], 0.01);
        for (int is_enabled = 0; is_enabled < 2; is_enabled++) {
            kn_entity_set_enabled(world, map, is_enabled);
            assert_ok(kn_world_step(world, 0.25f));
        }
    }
}

WORLD_TEST(a_field_that_does_not_suit_the_layout_is_refused) {
    kn_asset set = make_set(world);
    const kn_tile_map_def wrong[] = { { set, 1, 1, .layout = (kn_tile_layout)5 },
                                      { set, 1, 1, .staggers_even = true },
                                      { set, 1, 1, .layout = KN_LAYOUT_ISOMETRIC, .from_right = true },
                                      { set, 1, 1, .layout = KN_LAYOUT_STAGGERED, .side_length = 2 },
                                      { set, 1, 1, .layout = KN_LAYOUT_HEXAGONAL, .side_length = -1 },
                                      { set, 1, 1, .skew = { 1, 0 } },
                                      { set, 1, 1, .layout = KN_LAYOUT_OBLIQUE, .skew = { 32, 8 } },
                                      { set, 1, 1, .tiles = (uint32_t[]){ 1 | KN_TILE_TURN_120 } },
                                      { set, 1, 1, .time = INFINITY } };
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_status(kn_tile_map_add(world, kn_entity_create(world, NULL), &wrong[i]), KN_ERROR_ARGUMENT);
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
    kn_asset missing = kn_image_create(world, &(kn_image_def){ .missing = true });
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
        WORLD_TEST_ENTRY(each_layout_has_its_size_and_its_cells),
        WORLD_TEST_ENTRY(an_animated_tile_loops_while_its_map_is_active),
        WORLD_TEST_ENTRY(a_field_that_does_not_suit_the_layout_is_refused),
        WORLD_TEST_ENTRY(a_tall_tile_stands_on_the_bottom_of_its_cell),
        WORLD_TEST_ENTRY(a_large_map_gives_only_its_visible_tiles_in_one_batch),
        WORLD_TEST_ENTRY(a_set_whose_image_is_missing_shows_placeholders),
        WORLD_TEST_ENTRY(wrong_sets_and_maps_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
