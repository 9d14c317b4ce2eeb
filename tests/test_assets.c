// Assets: names, references, and the renderer's value.
#include "drawn.h"

#include <stdio.h>

static kn_asset named_image(kn_world *world, const char *name) {
    return kn_image_create(world, &(kn_image_def){ .name = name, .width = 16, .height = 16 });
}

static void add_user(kn_asset_kind kind, uint64_t user, void *total) {
    (void)kind;
    *(uint64_t *)total += user;
}

WORLD_TEST(names_are_unique_within_a_kind) {
    kn_asset image = named_image(world, "地形");
    kn_asset set = kn_tile_set_create(
        world, &(kn_tile_set_def){ .name = "地形", .image = image, .tile_size = { 8, 8 } });
    assert_same_entity(kn_asset_find(world, KN_ASSET_IMAGE, "地形"), image);
    assert_same_entity(kn_asset_find(world, KN_ASSET_TILE_SET, "地形"), set);
    assert_false(kn_asset_find(world, KN_ASSET_FONT, "地形").bits);
    assert_refused(world, named_image(world, "地形").bits, KN_ERROR_EXISTS);
    assert_refused(world, named_image(world, "\xFF").bits, KN_ERROR_ARGUMENT);

    assert_ok(kn_asset_release(world, set));
    assert_same_entity(kn_asset_find(world, KN_ASSET_IMAGE, "地形"), image);
}

WORLD_TEST(a_default_name_avoids_the_users) {
    named_image(world, "Asset_1");
    assert_string_equal(kn_asset_name(world, named_image(world, NULL)), "Asset_2");
    assert_string_equal(kn_asset_name(world, named_image(world, "")), "Asset_3");
}

WORLD_TEST(an_asset_lives_while_anything_uses_it) {
    uint64_t freed = 0;
    kn_world_set_asset_hook(world, add_user, &freed);
    kn_asset image = named_image(world, "wood");
    kn_asset material = kn_material_create(world, &(kn_material_def){ .image = image });
    assert_ok(kn_asset_set_user(world, image, 7));
    kn_entity crate = kn_entity_create(world, NULL),
              sign = make_sprite(world, crate, 0, 0, &(kn_sprite_def){ .image = image });
    assert_ok(kn_model_add(world, crate, &(kn_model_def){ .material = material }));
    assert_ok(kn_asset_release(world, image));
    assert_ok(kn_asset_release(world, material));
    assert_status(kn_asset_release(world, image), KN_ERROR_ARGUMENT);

    kn_sprite_def same = kn_sprite_get(world, sign);
    assert_ok(kn_sprite_set(world, sign, &same));
    assert_ok(kn_sprite_remove(world, sign));
    assert_int_equal(freed, 0);
    kn_entity_destroy(world, crate);
    assert_int_equal(freed, 7);
    assert_int_equal(kn_asset_kind_of(world, material), KN_ASSET_NONE);
    assert_status(kn_asset_retain(world, image), KN_ERROR_STALE);
    assert_int_not_equal(named_image(world, "wood").bits, image.bits);
    assert_status(kn_sprite_add(world, kn_entity_create(world, NULL), &same), KN_ERROR_STALE);
}

WORLD_TEST(a_reset_keeps_the_assets_that_the_user_holds) {
    kn_asset kept = named_image(world, "kept"), lent = named_image(world, "lent");
    make_sprite(world, kn_entity_null, 0, 0, &(kn_sprite_def){ .image = kept });
    make_sprite(world, kn_entity_null, 0, 0, &(kn_sprite_def){ .image = lent });
    kn_asset_release(world, lent);
    assert_ok(kn_world_reset(world));
    assert_same_entity(kn_asset_next(world, kn_asset_null), kept);
    assert_false(kn_asset_next(world, kept).bits);
}

TEST(destroying_the_world_tells_the_hook_of_each_asset_once) {
    uint64_t freed = 0;
    test_world fixture;
    kn_world *world = test_world_open(&fixture, KN_SIMD_BEST);
    kn_world_set_asset_hook(world, add_user, &freed);
    kn_asset image = named_image(world, "wood");
    kn_asset_set_user(world, image, 1);
    kn_asset_set_user(world, kn_material_create(world, &(kn_material_def){ .image = image }), 10);
    kn_asset_set_user(world, kn_mesh_sphere(world), 100);
    test_world_close(&fixture);
    assert_int_equal(freed, 111);
}

WORLD_TEST(an_asset_of_the_wrong_kind_is_named) {
    kn_asset font = kn_font_create(world, &(kn_font_def){ .name = "title" });
    assert_status(kn_sprite_add(world, kn_entity_create(world, NULL), &(kn_sprite_def){ .image = font }),
                  KN_ERROR_ARGUMENT);
    assert_string_equal(kn_world_last_error(world), "kn_sprite_add: \"title\" is a font; give an image");
    assert_int_equal(kn_image_get(world, font).width, 0);
}

WORLD_TEST(pixels_are_copied_and_revised) {
    kn_color pixels[] = { kn_rgb(0x102030), kn_rgba(0x40506070) };
    kn_asset image = kn_image_create(world, &(kn_image_def){ .width = 2, .height = 1, .pixels = pixels });
    pixels[0] = kn_color_white;
    assert_memory_equal(kn_image_get(world, image).pixels, "\x10\x20\x30\xFF\x40\x50\x60\x70", 8);
    assert_int_equal(kn_asset_revision(world, image), 1);
    assert_ok(kn_image_set_pixels(world, image, pixels));
    assert_int_equal(kn_image_get(world, image).pixels[0].r, 255);
    assert_int_equal(kn_asset_revision(world, image), 2);

    assert_status(kn_image_set_pixels(world, named_image(world, NULL), pixels), KN_ERROR_MISSING);
    assert_refused(world, kn_image_create(world, NULL).bits, KN_ERROR_ARGUMENT);
    assert_refused(world, kn_image_create(world, &(kn_image_def){ .width = 1 }).bits, KN_ERROR_ARGUMENT);
    assert_refused(
        world, kn_image_create(world, &(kn_image_def){ .width = KN_MAX_IMAGE_SIDE + 1, .height = 1 }).bits,
        KN_ERROR_LIMIT);
}

WORLD_TEST(many_assets_come_and_go) {
    kn_asset assets[200] = { { 0 } };
    test_random random = { 1 };
    for (int round = 0; round < 5000; round++) {
        uint32_t i = random_below(&random, COUNT_OF(assets));
        char name[16];
        snprintf(name, sizeof name, "image %u", i);
        assert_same_entity(kn_asset_find(world, KN_ASSET_IMAGE, name), assets[i]);
        assert_ok(kn_asset_release(world, assets[i]));
        assets[i] = assets[i].bits ? kn_asset_null : named_image(world, name);
    }
    assert_int_equal(fixture->errors, 0);
}

TEST(a_null_world_is_refused_or_reads_as_empty) {
    kn_draw_list list;
    assert_false(
        kn_image_create(NULL, &(kn_image_def){ .width = 1, .height = 1 }).bits ||
        kn_font_create(NULL, NULL).bits || kn_mesh_box(NULL).bits || kn_mesh_create(NULL, NULL).bits ||
        kn_material_create(NULL, NULL).bits || kn_tile_set_create(NULL, NULL).bits ||
        kn_world_camera2(NULL).bits || kn_view_pick(NULL, &usual_view, kn_vec2_zero).bits ||
        kn_sprite_exists(NULL, kn_entity_null) || kn_entity_drawn_bounds2(NULL, kn_entity_null, 0, NULL));
    assert_status(kn_world_draw(NULL, &usual_view, &list), KN_ERROR_ARGUMENT);
    assert_status(kn_text_set_string(NULL, kn_entity_null, ""), KN_ERROR_ARGUMENT);
    assert_status(kn_entity_set_tint(NULL, kn_entity_null, kn_color_black), KN_ERROR_ARGUMENT);
    assert_status(kn_asset_retain(NULL, (kn_asset){ 1 }), KN_ERROR_ARGUMENT);
    assert_near(kn_entity_world_opacity(NULL, kn_entity_null), 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(names_are_unique_within_a_kind),
        WORLD_TEST_ENTRY(a_default_name_avoids_the_users),
        WORLD_TEST_ENTRY(an_asset_lives_while_anything_uses_it),
        WORLD_TEST_ENTRY(a_reset_keeps_the_assets_that_the_user_holds),
        cmocka_unit_test(destroying_the_world_tells_the_hook_of_each_asset_once),
        WORLD_TEST_ENTRY(an_asset_of_the_wrong_kind_is_named),
        WORLD_TEST_ENTRY(pixels_are_copied_and_revised),
        WORLD_TEST_ENTRY(many_assets_come_and_go),
        cmocka_unit_test(a_null_world_is_refused_or_reads_as_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
