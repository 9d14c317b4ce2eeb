// The classes and attributes of tiles, which cells share.
#include "drawn.h"
#include "saving.h"

static const kn_attribute lava[] = {
    { "sound", KN_ATTRIBUTE_FILE, .text = "sounds/hiss.ogg" },
    { "damage", KN_ATTRIBUTE_INT, .whole = 1 },
    { "grip", KN_ATTRIBUTE_FLOAT, .number = 2 },
    { "glow", KN_ATTRIBUTE_COLOR, .color = { 1, 2, 3, 4 } },
    { "hot", KN_ATTRIBUTE_BOOL, .flag = true },
    { "says", KN_ATTRIBUTE_TEXT, .text = "ouch" },
    { "damage", KN_ATTRIBUTE_INT, .whole = 7 },
};

static kn_asset make_set(kn_world *world, const char *name, const kn_tile_data *data, int32_t count) {
    static const kn_tile tiles[4];
    return kn_tile_set_create(world,
                              &(kn_tile_set_def){ name, .tile_size = { 8, 8 }, .tiles = tiles,
                                                  .tile_count = 4, .data_count = count, .data = data });
}

static kn_entity make_map(kn_world *world, int32_t attribute_count) {
    const kn_tile_data data[] = { { 3, "ice", 0, NULL }, { 1, "lava", attribute_count, lava } };
    kn_asset set = make_set(world, "ground", data, COUNT_OF(data));
    kn_entity map = kn_entity_create(world, &(kn_entity_def){ .name = "map" });
    assert_ok(kn_tile_map_add(
        world, map, &(kn_tile_map_def){ set, 4, 1, .tiles = (uint32_t[]){ 0, 2 | KN_TILE_FLIPS, 3, 4 } }));
    kn_asset_release(world, set);
    return map;
}

static void assert_cells(kn_world *world, kn_entity map) {
    const char *const classes[] = { "", "", "lava", "", "ice", "" };
    for (int32_t column = -1; column < 5; column++) {
        int32_t count = -1;
        assert_non_null(kn_tile_map_attributes(world, map, column, 0, &count));
        assert_int_equal(count, column == 1 ? 6 : 0);
        assert_string_equal(kn_tile_map_class(world, map, column, 0), classes[column + 1]);
        assert_int_equal(kn_tile_map_attribute(world, map, column, 0, "damage").whole, column == 1 ? 7 : 0);
    }
    assert_string_equal(kn_tile_map_attributes(world, map, 1, 0, NULL)[1].name, "glow");
    assert_int_equal(kn_tile_map_attribute(world, map, 1, 0, "glow").color.a, 4);
    assert_int_equal(kn_tile_map_attribute(world, map, 1, 0, "grip").type, KN_ATTRIBUTE_FLOAT);
    assert_true(kn_tile_map_attribute(world, map, 1, 0, "hot").flag);
    assert_string_equal(kn_tile_map_attribute(world, map, 1, 0, "says").text, "ouch");
    assert_int_equal(kn_tile_map_attribute(world, map, 1, 0, "sound").type, KN_ATTRIBUTE_FILE);
    assert_string_equal(kn_tile_map_attribute(world, map, 1, 0, "sound").text, "sounds/hiss.ogg");
    assert_int_equal(kn_tile_map_attribute(world, map, 1, 0, "other").type, KN_ATTRIBUTE_NONE);
}

WORLD_TEST(a_cell_has_the_data_of_its_tile_however_that_is_flipped_or_placed) {
    kn_entity map = make_map(world, COUNT_OF(lava));
    assert_cells(world, map);
    assert_cells(world, kn_entity_clone(world, map, kn_entity_null));
    assert_ok(kn_entity_set_tile(world, map, 0, 0, 2));
    assert_ptr_equal(kn_tile_map_attributes(world, map, 0, 0, NULL),
                     kn_tile_map_attributes(world, map, 1, 0, NULL));
    assert_string_equal(kn_tile_map_class(world, kn_entity_null, 0, 0), "");
}

WORLD_TEST(both_formats_keep_the_data) {
    make_map(world, COUNT_OF(lava));
    for (syntax each = AS_JSON; each <= AS_KNB; each++) {
        kn_world *other = kn_world_create(NULL);
        carry_over(world, other, each);
        assert_cells(other, kn_world_find_name(other, "map"));
        kn_world_destroy(other);
    }
}

WORLD_TEST(a_load_restores_a_set_that_differs_only_in_an_attribute) {
    make_map(world, COUNT_OF(lava));
    kn_world *other = kn_world_create(NULL);
    assert_int_equal(kn_tile_map_attribute(other, make_map(other, COUNT_OF(lava) - 1), 1, 0, "damage").whole,
                     1);
    carry_over(world, other, AS_KNB);
    assert_cells(other, kn_world_find_name(other, "map"));
    kn_world_destroy(other);
}

WORLD_TEST(wrong_data_is_refused) {
    const kn_attribute owner = { "owner", KN_ATTRIBUTE_ENTITY, .entity = kn_entity_create(world, NULL) },
                       nameless = { .type = KN_ATTRIBUTE_INT };
    const kn_tile_data wrong[] = { { .tile = 4 },
                                   { .tile = -1 },
                                   { .tile = 0 },
                                   { 1, NULL, 1, &owner },
                                   { 1, NULL, 1, &nameless },
                                   { 1, NULL, 1, NULL },
                                   { 1, "\xFF", 0, NULL } };
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        const kn_tile_data data[] = { { 0, "lava", COUNT_OF(lava), lava }, wrong[i] };
        assert_refused(world, make_set(world, NULL, data, 2).bits, KN_ERROR_ARGUMENT);
    }
    assert_refused(world, make_set(world, NULL, NULL, 1).bits, KN_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_cell_has_the_data_of_its_tile_however_that_is_flipped_or_placed),
        WORLD_TEST_ENTRY(both_formats_keep_the_data),
        WORLD_TEST_ENTRY(a_load_restores_a_set_that_differs_only_in_an_attribute),
        WORLD_TEST_ENTRY(wrong_data_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
