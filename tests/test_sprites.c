// Sprites, checked by which pixel of the image shows at each point.
#include "drawn.h"

#include <math.h>

WORLD_TEST(a_sprite_fills_the_box_and_gives_one_to_an_entity_that_has_none) {
    kn_sprite_def def = { .image = make_blank(world, 64, 32, false), .region = { 16, 8, 20, 10 } };
    kn_entity entity = make_sprite(world, kn_entity_null, 100, 50, &def);
    assert_near2(kn_entity_size2(world, entity), 20, 10, 0);
    assert_bounds(bounds_of_list(draw(world)), 100, 50, 120, 60);

    kn_entity_set_size2(world, entity, (kn_vec2){ 40, 40 });
    kn_entity_set_anchor2(world, entity, (kn_vec2){ 0.5f, 1 });
    assert_ok(kn_sprite_set(world, entity, &def));
    assert_bounds(bounds_of_list(draw(world)), 80, 10, 120, 50);
}

WORLD_TEST(the_five_calls_refuse_as_documented) {
    kn_entity entity = kn_entity_create(world, NULL);
    assert_status(kn_sprite_set(world, entity, NULL), KN_ERROR_MISSING);
    assert_status(kn_sprite_remove(world, entity), KN_ERROR_MISSING);
    assert_ok(kn_sprite_add(world, entity, &(kn_sprite_def){ .flip_x = true }));
    assert_status(kn_sprite_add(world, entity, NULL), KN_ERROR_EXISTS);
    assert_true(kn_sprite_get(world, entity).flip_x);
    assert_ok(kn_sprite_remove(world, entity));
    assert_false(kn_sprite_exists(world, entity) || kn_sprite_get(world, entity).flip_x);
    assert_int_equal(draw(world).batch2_count, 0);
    kn_entity_destroy(world, entity);
    assert_status(kn_sprite_add(world, entity, NULL), KN_ERROR_STALE);
}

WORLD_TEST(a_wrong_definition_leaves_the_sprite_as_it_was) {
    kn_asset image = make_blank(world, 32, 16, false);
    kn_entity entity =
        make_sprite(world, kn_entity_null, 0, 0, &(kn_sprite_def){ .image = image, .flip_y = true });
    const kn_sprite_def wrong[] = {
        { image, .region = { 20, 0, 16, 16 } },
        { image, .region = { -1, 0, 4, 4 } },
        { image, .region = { 4, 4, -1, 4 } },
        { image, .region = { NAN, 0, 4, 4 } },
        { image, .full_size = { 40, 16 }, .trim = { 9, 0 } },
        { image, .full_size = { 32, 16 }, .rotated = true },
        { image, .full_size = { 40, 0 } },
        { image, .trim = { 1, 0 } },
        { image, .border = { 16, 0, 16, 0 } },
        { image, .border = { -1 } },
        { image, .blend = (kn_blend)9 },
    };
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_status(kn_sprite_set(world, entity, &wrong[i]), KN_ERROR_ARGUMENT);
    assert_true(kn_sprite_get(world, entity).flip_y);
}

WORLD_TEST(a_null_or_missing_image_shows_the_placeholder) {
    kn_asset missing = kn_image_create(world, &(kn_image_def){ .name = "hero.png", .missing = true });
    make_sprite(world, kn_entity_null, 0, 0, NULL);
    kn_entity hero = make_sprite(world, kn_entity_null, 50, 0,
                                 &(kn_sprite_def){ missing, .region = { 100, 200, 24, 48 } });
    kn_draw_list list = draw(world);
    assert_int_equal(list.batch2_count, 1);
    assert_memory_equal(kn_image_get(world, list.batches2[0].image).pixels, "\xFF\x00\xFF\xFF\0\0\0\xFF", 8);
    assert_bounds(bounds_of_quad(quad_at(list, 0)), 0, 0, 32, 32);
    assert_bounds(bounds_of_quad(quad_at(list, 1)), 50, 0, 74, 48);
    assert_same_entity(kn_sprite_get(world, hero).image, missing);
}

WORLD_TEST(flipping_the_picture_leaves_children_and_collider) {
    kn_asset image = make_blank(world, 32, 32, false);
    kn_entity hero = make_sprite(world, kn_entity_null, 0, 0, &(kn_sprite_def){ image, .flip_x = true });
    make_sprite(world, hero, 40, 0, &(kn_sprite_def){ .image = image });
    kn_vec2 uv;
    kn_draw_list list = draw(world);
    assert_int_equal(sample(list, (kn_vec2){ 8, 4 }, &uv), 1);
    assert_near2(uv, 0.75f, 0.125f, 1e-6);
    assert_bounds(bounds_of_quad(quad_at(list, 1)), 40, 0, 72, 32);
}

WORLD_TEST(batches_break_only_at_another_image_or_blend) {
    kn_asset atlas = make_blank(world, 64, 64, false), other = make_blank(world, 8, 8, false);
    for (int i = 0; i < 1000; i++) {
        kn_entity entity = make_sprite(world, kn_entity_null, (float)(i % 300), 0,
                                       &(kn_sprite_def){ atlas, .region = { (float)(i % 56), 0, 8, 8 } });
        kn_entity_set_tint(world, entity, kn_rgb((uint32_t)i));
    }
    make_sprite(world, kn_entity_null, 900, 0, &(kn_sprite_def){ .image = other });
    make_sprite(world, kn_entity_null, 0, 0, &(kn_sprite_def){ .image = atlas });
    make_sprite(world, kn_entity_null, 0, 0, &(kn_sprite_def){ atlas, .blend = KN_BLEND_ADD });
    make_sprite(world, kn_entity_null, 0, 0, &(kn_sprite_def){ other, .blend = KN_BLEND_ADD });
    kn_draw_list list = draw(world);
    assert_int_equal(list.batch2_count, 3);
    assert_int_equal(list.batches2[0].vertex_count, 4 * 1001);
    assert_int_equal(list.batches2[1].blend, KN_BLEND_ADD);
    assert_int_equal(quad_at(list, 258)->color.g, 1);
}

// Where in the picture, on one axis, a place in the box shows.
static float picture_at(float place, float box, float full, float before, float after, bool repeats) {
    float shrink = fminf(box / (before + after), 1);
    if (place < before * shrink) return place / shrink;
    if (place > box - after * shrink) return full - (box - place) / shrink;
    float middle = full - before - after;
    return before +
           (repeats ? fmodf(place - before, middle) : (place - before) * middle / (box - before - after));
}

static kn_sprite_def random_sprite(test_random *random, kn_asset image) {
    kn_sprite_def def = { .image = image, .region = { 10, 20, 24, 16 } };
    def.rotated = random_chance(random, 50);
    def.flip_x = random_chance(random, 50);
    def.flip_y = random_chance(random, 50);
    def.repeat = random_chance(random, 30);
    bool is_trimmed = random_chance(random, 50), has_border = random_chance(random, 50);
    for (int axis = 0; axis < 2 && is_trimmed; axis++) {
        def.full_size[axis] = 36;
        def.trim[axis] = (float)random_below(random, 12);
    }
    for (int side = 0; side < 4 && has_border; side++)
        def.border[side] = (float)random_below(random, 8);
    return def;
}

// False where the trimmed picture is empty. `margin` is how far that answer is from changing.
static bool image_pixel_at(const kn_sprite_def *def, kn_vec2 box, kn_vec2 place, kn_vec2 *pixel,
                           float *margin) {
    const float content[] = { def->rotated ? 16.0f : 24.0f, def->rotated ? 24.0f : 16.0f },
                boxes[] = { box.x, box.y }, places[] = { place.x, place.y };
    float at[2];
    *margin = INFINITY;
    for (int axis = 0; axis < 2; axis++) {
        float full = def->full_size[axis] > 0 ? def->full_size[axis] : content[axis];
        float before = def->border[axis], after = def->border[axis + 2];
        bool is_flipped = axis ? def->flip_y : def->flip_x;
        float shown = picture_at(places[axis], boxes[axis], full, is_flipped ? after : before,
                                 is_flipped ? before : after, def->repeat);
        float in_picture = is_flipped ? full - shown : shown;
        at[axis] = in_picture - def->trim[axis];
        *margin = fminf(*margin, fminf(fminf(fabsf(at[axis]), fabsf(at[axis] - content[axis])),
                                       fminf(fabsf(in_picture - before), fabsf(full - after - in_picture))));
    }
    *pixel =
        def->rotated ? (kn_vec2){ 10 + content[1] - at[1], 20 + at[0] } : (kn_vec2){ 10 + at[0], 20 + at[1] };
    return at[0] > 0 && at[0] < content[0] && at[1] > 0 && at[1] < content[1];
}

WORLD_TEST(every_mix_of_trim_rotation_flip_slices_and_repeats_shows_the_right_pixel) {
    kn_asset image = make_blank(world, 64, 64, false);
    test_random random = { 4 };
    int shown = 0;
    for (int round = 0; round < 400; round++) {
        kn_sprite_def def = random_sprite(&random, image);
        kn_entity entity = make_sprite(world, kn_entity_null, 150, 100, &def);
        kn_vec2 box = random_vec2(&random, 5, 90);
        kn_entity_set_size2(world, entity, box);
        kn_entity_set_angle(world, entity, random_between(&random, -3, 3));
        kn_entity_set_flipped(world, entity, KN_AXIS_X, round % 2);
        kn_draw_list list = draw(world);
        for (int i = 0; i < 40; i++) {
            kn_vec2 place = kn_vec2_mul(random_vec2(&random, 0.001f, 0.999f), box), wanted, uv;
            float margin;
            bool is_there = image_pixel_at(&def, box, place, &wanted, &margin);
            if (margin < 0.01f) continue;
            assert_int_equal(sample(list, kn_entity_to_world2(world, entity, place), &uv), is_there);
            if (is_there) assert_near2(kn_vec2_scale(uv, 64), wanted.x, wanted.y, 0.01);
            shown += is_there;
        }
        kn_entity_destroy(world, entity);
    }
    assert_true(shown > 8000);
}

WORLD_TEST(a_repeating_sprite_draws_only_the_copies_in_sight) {
    kn_sprite_def def = { .image = make_blank(world, 100, 100, false), .repeat = true };
    kn_entity sky = make_sprite(world, kn_entity_null, -500050, -500000, &def);
    kn_entity_set_size2(world, sky, (kn_vec2){ 1e6f, 1e6f });
    assert_int_equal(count_vertices(draw(world), KN_BATCH_QUADS), 4 * 5 * 3);

    kn_camera2_add(world, kn_entity_create(world, NULL), &(kn_camera2_def){ .zoom = 1e-4f });
    assert_int_equal(count_vertices(draw(world), KN_BATCH_QUADS), 4);
}

WORLD_TEST(what_is_flat_or_overflows_is_left_out) {
    kn_entity parent = make_sprite(world, kn_entity_null, 10, 10, NULL),
              child = make_sprite(world, parent, 0, 0, NULL);
    kn_entity_set_scale2(world, parent, (kn_vec2){ 0, 1 });
    assert_int_equal(draw(world).batch2_count, 0);
    kn_entity_set_scale2(world, parent, (kn_vec2){ 1e30f, 1e30f });
    kn_entity_set_scale2(world, child, (kn_vec2){ 1e30f, 1e30f });
    assert_int_equal(draw(world).batch2_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_sprite_fills_the_box_and_gives_one_to_an_entity_that_has_none),
        WORLD_TEST_ENTRY(the_five_calls_refuse_as_documented),
        WORLD_TEST_ENTRY(a_wrong_definition_leaves_the_sprite_as_it_was),
        WORLD_TEST_ENTRY(a_null_or_missing_image_shows_the_placeholder),
        WORLD_TEST_ENTRY(flipping_the_picture_leaves_children_and_collider),
        WORLD_TEST_ENTRY(batches_break_only_at_another_image_or_blend),
        WORLD_TEST_ENTRY(every_mix_of_trim_rotation_flip_slices_and_repeats_shows_the_right_pixel),
        WORLD_TEST_ENTRY(a_repeating_sprite_draws_only_the_copies_in_sight),
        WORLD_TEST_ENTRY(what_is_flat_or_overflows_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
