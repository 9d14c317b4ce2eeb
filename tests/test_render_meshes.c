// The pixels of meshes: their sides, materials and light.
#include "screen.h"

#include <math.h>

#define NONE kn_asset_null

// From -1 to 1 and facing +z, so that it covers pixels 16 to 48.
static const kn_vec3 corners[] = { { -1, 1, 0 }, { -1, -1, 0 }, { 1, -1, 0 }, { 1, 1, 0 } };
static const kn_vec2 corner_uvs[] = { { 0, 0 }, { 0, 1 }, { 1, 1 }, { 1, 0 } };
static const uint32_t two_triangles[] = { 0, 1, 2, 0, 2, 3 };

static kn_asset make_card(kn_world *world, kn_mesh_def def) {
    def.vertex_count = 4;
    def.triangle_count = 2;
    def.triangles = two_triangles;
    if (!def.positions) def.positions = corners;
    if (!def.uvs) def.uvs = corner_uvs;
    kn_asset mesh = kn_mesh_create(world, &def);
    assert_true(mesh.bits);
    return mesh;
}

static kn_asset make_paint(kn_world *world, kn_material_def def, uint32_t color) {
    def.unlit = true;
    kn_asset material = kn_material_create(world, &def);
    assert_ok(kn_material_set_color(world, material, kn_rgba(color)));
    return material;
}

static kn_entity add_card(kn_world *world, float z, kn_material_def def, uint32_t color) {
    return add_model(world, (kn_vec3){ 0, 0, z }, make_card(world, (kn_mesh_def){ 0 }),
                     make_paint(world, def, color));
}

static kn_world *open_stage(screen *s) {
    add_camera3(screen_open_plain(s));
    return s->world;
}

static void clear_stage(screen *s) {
    assert_ok(kn_world_reset(s->world));
    add_camera3(s->world);
}

static float linear(int srgb) {
    float value = (float)srgb / 255;
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

static uint32_t srgb(float light) {
    return (uint32_t)lroundf(
        255 * (light <= 0.0031308f ? 12.92f * light : 1.055f * powf(light, 1 / 2.4f) - 0.055f));
}

static uint32_t color_of(float red, float green, float blue) {
    return srgb(red) << 24 | srgb(green) << 16 | srgb(blue) << 8 | 0xFF;
}

static uint32_t grey_of(float light) {
    return color_of(light, light, light);
}

#define assert_card(s, color, tolerance) assert_area(s, 16, 16, 32, 32, color, tolerance)

SCREEN_TEST(a_mirrored_mesh_is_not_inside_out) {
    kn_world *world = open_stage(s);
    const kn_vec3 mirror = { -1, 1, 1 }, scales[] = { { 1, 1, 1 }, mirror, { -1, -1, 1 }, mirror };
    kn_asset card = make_card(world, (kn_mesh_def){ 0 }),
             paint = make_paint(world, (kn_material_def){ 0 }, RED);
    kn_entity parent = kn_entity_create(world, NULL);
    for (int i = 0; i < 4; i++) {
        kn_entity model = add_model(world, (kn_vec3){ i & 1 ? 1 : -1, i & 2 ? -1 : 1, 0 }, card, paint);
        assert_ok(kn_entity_set_scale3(world, model, scales[i]));
        if (i < 3) continue;
        assert_ok(kn_entity_set_position3(world, parent, kn_entity_position3(world, model)));
        assert_ok(kn_entity_set_position3(world, model, kn_vec3_zero));
        assert_ok(kn_entity_set_parent(world, model, parent));
    }
    const kn_vec3 parent_scales[] = { mirror, kn_vec3_one };
    for (int i = 0; i < 2; i++) {
        assert_ok(kn_entity_set_scale3(world, parent, parent_scales[i]));
        look(s);
        assert_area(s, 0, 0, 64, 64, RED, 0);
    }
    assert_ok(kn_entity_set_scale3(world, parent, (kn_vec3){ 1, 1, -1 })); // Now that one faces away.
    look(s);
    assert_area(s, 32, 32, 32, 32, BLACK, 0);
}

SCREEN_TEST(a_back_is_drawn_only_if_double_sided_and_is_lit_as_a_front) {
    kn_world *world = open_stage(s);
    const kn_vec3 normals[] = { { 0, 0, 1 }, { 0, 0, 1 }, { 0, 0, 1 }, { 0, 0, 1 } };
    kn_asset card = make_card(world, (kn_mesh_def){ .normals = normals });
    kn_entity model = add_model(world, kn_vec3_zero, card, NONE);
    look(s);
    uint32_t front = pixel_at(s, 32, 32);
    assert_in_range(front >> 24, 200, 254);
    assert_ok(kn_entity_set_euler(world, model, (kn_vec3){ 0, KN_PI, 0 }));
    look(s);
    assert_card(s, BLACK, 0);
    kn_asset material = kn_material_create(world, &(kn_material_def){ .double_sided = true });
    assert_ok(kn_model_set(world, model, &(kn_model_def){ card, material }));
    look(s);
    assert_card(s, front, 0);
}

SCREEN_TEST(a_texture_is_the_right_way_up_and_wraps_as_its_material_says) {
    kn_world *world = open_stage(s);
    kn_asset image = make_quarters(world, false);
    kn_asset card =
        make_card(world, (kn_mesh_def){ .uvs = (kn_vec2[]){ { 0, 0 }, { 0, 2 }, { 2, 2 }, { 2, 0 } } });
    const uint32_t colors[] = { RED, GREEN, BLUE, YELLOW };
    const int texels[][4] = {
        [KN_WRAP_REPEAT] = { 0, 1, 0, 1 }, [KN_WRAP_CLAMP] = { 0, 1, 1, 1 }, [KN_WRAP_MIRROR] = { 0, 1, 1, 0 }
    };
    for (int wraps = 0; wraps < 9; wraps++) {
        kn_material_def def = { .image = image,
                                .wrap_u = (kn_wrap)(wraps % 3),
                                .wrap_v = (kn_wrap)(wraps / 3) };
        clear_stage(s);
        add_model(world, kn_vec3_zero, card, make_paint(world, def, WHITE));
        look(s);
        for (int i = 0; i < 16; i++)
            assert_area(s, 16 + i % 4 * 8, 16 + i / 4 * 8, 8, 8,
                        colors[texels[def.wrap_u][i % 4] + 2 * texels[def.wrap_v][i / 4]], 0);
    }
}

SCREEN_TEST(a_smooth_texture_is_averaged_from_afar_even_after_it_changes) {
    static uint32_t stripes[256 * 256];
    static kn_color plain[256 * 256];
    for (int i = 0; i < COUNT_OF(stripes); i++) {
        stripes[i] = i % 8 < 2 ? WHITE : BLACK;
        plain[i] = kn_rgba(GREEN);
    }
    kn_world *world = open_stage(s);
    kn_asset image = make_image(world, 256, 256, stripes, true);
    add_card(world, 0, (kn_material_def){ .image = image }, WHITE);
    look(s);
    assert_card(s, 0x898989FF, 2); // A quarter, in linear light.
    assert_ok(kn_image_set_pixels(world, image, plain));
    look(s);
    assert_card(s, GREEN, 0);
}

SCREEN_TEST(the_material_image_vertices_and_tint_all_multiply_in_linear_light) {
    kn_world *world = open_stage(s);
    const kn_color color = { 255, 255, 128, 255 }, colors[] = { color, color, color, color };
    kn_material_def def = { .image = make_image(world, 1, 1, (const uint32_t[]){ 0xFF40FFFF }, false) };
    kn_entity model = add_model(world, kn_vec3_zero, make_card(world, (kn_mesh_def){ .colors = colors }),
                                make_paint(world, def, 0xC0FFFFFF));
    assert_ok(kn_entity_set_tint(world, model, kn_rgb(0x80FF40)));
    // A mesh with no colours, drawn beside one that has them, is white.
    add_model(world, (kn_vec3){ 1.5f, 0, 0 }, NONE, make_paint(world, (kn_material_def){ 0 }, WHITE));
    look(s);
    assert_card(s, color_of(linear(0xC0) * linear(0x80), linear(0x40), linear(0x80) * linear(0x40)), 1);
    assert_pixel(s, 56, 32, WHITE, 0);
}

SCREEN_TEST(vertex_colours_are_interpolated_in_linear_light) {
    kn_world *world = open_stage(s);
    const kn_color left = { 255, 0, 40, 255 }, right = { 0, 255, 200, 255 },
                   colors[] = { left, left, right, right };
    add_model(world, kn_vec3_zero, make_card(world, (kn_mesh_def){ .colors = colors }),
              make_paint(world, (kn_material_def){ 0 }, WHITE));
    look(s);
    for (int x = 0; x < 32; x++) {
        float t = ((float)x + 0.5f) / 32;
        assert_area(s, 16 + x, 16, 1, 32, color_of(1 - t, t, (1 - t) * linear(40) + t * linear(200)), 1);
    }
}

SCREEN_TEST(every_grey_comes_through_unchanged) {
    uint32_t greys[256];
    for (uint32_t i = 0; i < 256; i++)
        greys[i] = i * 0x01010100U | 0xFF;
    kn_world *world = open_stage(s);
    kn_asset image = make_image(world, 16, 16, greys, false);
    for (kn_alpha_mode mode = KN_ALPHA_OPAQUE; mode <= KN_ALPHA_BLEND; mode++) {
        clear_stage(s);
        add_card(world, 0, (kn_material_def){ .image = image, .alpha_mode = mode }, WHITE);
        look(s);
        for (int i = 0; i < 256; i++)
            assert_area(s, 16 + i % 16 * 2, 16 + i / 16 * 2, 2, 2, greys[i], 0);
    }
}

SCREEN_TEST(texels_are_filtered_in_linear_light_and_clear_ones_add_no_colour) {
    kn_world *world = open_stage(s);
    kn_asset image = make_image(world, 2, 1, (const uint32_t[]){ 0xFF0060C0, 0x00FF6020 }, true);
    for (kn_alpha_mode mode = KN_ALPHA_OPAQUE; mode <= KN_ALPHA_MASK; mode++) {
        clear_stage(s);
        kn_entity card = add_card(world, 0, (kn_material_def){ .image = image, .alpha_mode = mode }, WHITE);
        assert_ok(kn_material_set_cutoff(world, kn_model_get(world, card).material, 0.01f));
        look(s);
        for (int x = 2; x < 14; x++) { // Between the texels' centres.
            float t = ((float)x + 0.5f) / 16, red = 1 - t, green = t;
            if (mode == KN_ALPHA_MASK) red *= 0xC0, green *= 0x20;
            assert_pixel(s, 24 + x, 32, color_of(red / (red + green), green / (red + green), linear(0x60)),
                         2);
        }
    }
}

/// Draws a card that has `uv` at the centre of pixel (32, 32), and 2^lod texels to a pixel.
static void sample(screen *s, kn_asset image, kn_texture_filters filters, kn_vec2 uv, float lod) {
    float scale = 32 * exp2f(lod) / (float)kn_image_get(s->world, image).width, shift = scale * 16.5f / 32;
    kn_uv_mapping mapping = { .offset = { uv.x - shift, uv.y - shift }, .scale = { scale, scale } };
    clear_stage(s);
    add_card(s->world, 0, (kn_material_def){ .image = image, .filters = filters, .mapping = mapping }, WHITE);
    look(s);
}

SCREEN_TEST(each_filter_reads_the_levels_and_texels_that_it_should) {
    // Only the first column is white, so the first texel of each level is half as bright as the one before.
    uint32_t pixels[8 * 8];
    for (int i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = i % 8 ? BLACK : WHITE;
    open_stage(s);
    // At 1.25 texels from the left, each level gives these, by nearest and by linear filtering.
    const kn_vec2 uv = { 1.25f / 8, 0.5f };
    const float levels[3][2] = { { 0, 0.25f }, { 0.5f, 0.875f * 0.5f }, { 0.25f, 0.8125f * 0.25f } };
    for (int i = 0; i < 2 * 2 * 2 * 3; i++) {
        int mag = i >> 1 & 1, min = i >> 2 & 1;
        kn_asset image = make_image(s->world, 8, 8, pixels, i & 1); // Its own filter must not matter.
        kn_texture_filters filters = { mag ? KN_FILTER_LINEAR : KN_FILTER_NEAREST,
                                       min ? KN_FILTER_LINEAR : KN_FILTER_NEAREST,
                                       (kn_mipmap_filter)(KN_MIPMAP_NEAREST + i / 8) };
        sample(s, image, filters, uv, -2);
        assert_pixel(s, 32, 32, grey_of(levels[0][mag]), 2);
        sample(s, image, filters, uv, 1.25f);
        if (filters.mipmap == KN_MIPMAP_LINEAR) { // Drivers only approximate the level of detail.
            assert_in_range(pixel_at(s, 32, 32), grey_of(levels[2][min] + 0.05f),
                            grey_of(levels[1][min] - 0.02f));
        } else {
            assert_pixel(s, 32, 32, grey_of(levels[filters.mipmap == KN_MIPMAP_NEAREST][min]), 2);
        }
    }
}

SCREEN_TEST(one_image_serves_several_samplers_and_a_sprite_at_once) {
    uint32_t checker[64 * 64];
    for (int i = 0; i < COUNT_OF(checker); i++)
        checker[i] = (i + i / 64) % 2 ? WHITE : BLACK;
    kn_world *world = open_stage(s);
    kn_asset image = make_image(world, 64, 64, checker, true), card = make_card(world, (kn_mesh_def){ 0 });
    kn_material_def sharp = { .image = image,
                              .filters.min = KN_FILTER_NEAREST,
                              .mapping.offset = { 0.5f / 64, 0.5f / 64 } };
    add_model(world, (kn_vec3){ -1, 1, 0 }, card, make_paint(world, sharp, WHITE));
    add_model(world, (kn_vec3){ 1, 1, 0 }, card,
              make_paint(world, (kn_material_def){ .image = image }, WHITE));
    add_sprite(world, kn_entity_null, (kn_rect){ 0, 32, 32, 32 }, (kn_sprite_def){ .image = image });
    look(s);
    assert_area(s, 0, 0, 32, 32, BLACK, 0);
    assert_area(s, 32, 0, 32, 32, grey_of(0.5f), 1);
    assert_area(s, 0, 32, 32, 32, 0x808080FF, 1); // 2D is filtered on sRGB values.
}

static void set_lamp(screen *s, kn_lighting lighting) {
    lighting.lamp = kn_color_white;
    assert_ok(kn_renderer_set_lighting(kn_app_renderer(s->app), lighting));
}

/// With the lamp behind the card, it has only the ambient light.
static void set_ambient(screen *s, uint32_t color) {
    set_lamp(s, (kn_lighting){ .ambient = kn_rgba(color), .direction = { 0, 0, 1 } });
}

SCREEN_TEST(each_texture_has_its_own_uv_set_and_transform) {
    // The quarters of the card, from the top left, by which of the image's each shows.
    static const struct {
        kn_uv_mapping mapping;
        int quarters[4];
    } cases[] = {
        { { 0 }, { 0, 1, 2, 3 } },
        { { .uv_set = 1 }, { 0, 2, 1, 3 } },
        { { .offset = { 0.5f, 0 } }, { 1, 0, 3, 2 } },
        { { .scale = { 0, -1 } }, { 2, 3, 0, 1 } },
        { { .angle = KN_PI / 2 }, { 2, 0, 3, 1 } },
        { { 1, { 0.5f, 1 }, KN_PI / 2, { 0.5f, 1 } }, { 3, 2, 3, 2 } },
    };
    // Each image keeps to its own channels, and the emission's alpha has no effect.
    const uint32_t reds[] = { 0x200000FF, 0x600000FF, 0xA00000FF, 0xE00000FF },
                   greens[] = { 0x00200000, 0x00600040, 0x00A00080, 0x00E000FF };
    const kn_vec2 transposed[] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } };
    kn_world *world = open_stage(s);
    set_ambient(s, WHITE);
    kn_asset card = make_card(world, (kn_mesh_def){ .second_uvs = transposed });
    kn_material_def def = { .image = make_image(world, 2, 2, reds, false),
                            .emission = { 1, 1, 1 },
                            .emission_texture.image = make_image(world, 2, 2, greens, false) };
    const int count = COUNT_OF(cases);
    for (int i = 0; i < count * count; i++) {
        def.mapping = cases[i / count].mapping;
        def.emission_texture.mapping = cases[i % count].mapping;
        clear_stage(s);
        add_model(world, kn_vec3_zero, card, kn_material_create(world, &def));
        look(s);
        for (int at = 0; at < 4; at++)
            assert_area(s, 16 + at % 2 * 16, 16 + at / 2 * 16, 16, 16,
                        reds[cases[i / count].quarters[at]] | greens[cases[i % count].quarters[at]], 1);
    }
}

SCREEN_TEST(emission_adds_to_the_lit_colour) {
    kn_world *world = open_stage(s);
    set_ambient(s, 0x898989FF); // A quarter.
    kn_material_def def = { .emission = { 0.5f, 4, 100 },
                            .emission_texture.image =
                                make_image(world, 1, 1, (const uint32_t[]){ 0xFF40FFFF }, false) };
    kn_asset glowing = kn_material_create(world, &def);
    const kn_color blue = kn_rgba(BLUE),
                   colors[] = { blue, blue, blue, blue }; // They do not dim the emission.
    kn_asset plain = make_card(world, (kn_mesh_def){ 0 }),
             painted = make_card(world, (kn_mesh_def){ .colors = colors });
    kn_entity model = add_model(world, kn_vec3_zero, plain, glowing);
    look(s);
    assert_card(s, color_of(0.75f, 0.25f + 4 * linear(0x40), 1), 1);
    assert_ok(kn_model_set(world, model, &(kn_model_def){ painted, glowing }));
    assert_ok(kn_entity_set_tint(world, model, kn_rgb(0x80FF00)));
    look(s);
    assert_card(s, color_of(0.5f * linear(0x80), 4 * linear(0x40), 0), 1);
    assert_ok(kn_material_set_emission(world, glowing, kn_vec3_zero));
    look(s);
    assert_card(s, BLACK, 0);
    assert_ok(kn_model_set(world, model, &(kn_model_def){ plain, make_paint(world, def, BLACK) }));
    look(s);
    assert_card(s, BLACK, 0); // An unlit material has none.
}

SCREEN_TEST(a_missing_emission_image_is_a_sharp_checker) {
    kn_world *world = open_stage(s);
    set_ambient(s, BLACK);
    for (int is_missing = 0; is_missing < 2; is_missing++) { // Or it has no pixels.
        kn_image_def image = { .width = 2, .height = 2, .smooth = true, .missing = is_missing };
        kn_texture texture = { kn_image_create(world, &image),
                               .filters = { KN_FILTER_LINEAR, KN_FILTER_LINEAR, KN_MIPMAP_LINEAR } };
        clear_stage(s);
        add_model(world, kn_vec3_zero, make_card(world, (kn_mesh_def){ 0 }),
                  kn_material_create(
                      world, &(kn_material_def){ .emission = { 1, 1, 1 }, .emission_texture = texture }));
        look(s);
        assert_int_equal(count_pixels(s, MAGENTA), 32 * 32 / 2);
    }
}

SCREEN_TEST(the_alpha_mode_says_what_the_materials_alpha_does_and_opacity_always_fades) {
    // The image's alpha is 0, 1/3, 2/3 and 1 from left to right, and the material's 0.8. Blue is behind.
    const uint32_t wanted[][2][4] = {
        [KN_ALPHA_OPAQUE] = { { RED, RED, RED, RED }, { 0x80007FFF, 0x80007FFF, 0x80007FFF, 0x80007FFF } },
        [KN_ALPHA_MASK] = { { BLUE, BLUE, RED, RED }, { BLUE, BLUE, 0x80007FFF, 0x80007FFF } },
        [KN_ALPHA_BLEND] = { { BLUE, 0x4400BBFF, 0x880077FF, 0xCC0033FF },
                             { BLUE, 0x2200DDFF, 0x4400BBFF, 0x660099FF } },
    };
    kn_world *world = open_stage(s);
    kn_asset image =
        make_image(world, 4, 1, (const uint32_t[]){ 0xFF000000, 0xFF000055, 0xFF0000AA, RED }, false);
    for (int i = 0; i < 6; i++) {
        clear_stage(s);
        kn_material_def def = { .image = image, .alpha_mode = (kn_alpha_mode)(i / 2) };
        assert_ok(kn_entity_set_opacity(world, add_card(world, 1, def, 0xFFFFFFCC), i % 2 ? 0.5f : 1));
        add_card(world, 0, (kn_material_def){ 0 }, BLUE);
        look(s);
        for (int column = 0; column < 4; column++)
            assert_area(s, 16 + 8 * column, 16, 8, 32, wanted[i / 2][i % 2][column], 1);
    }
}

SCREEN_TEST(the_cutoff_decides_what_a_mask_keeps) {
    kn_world *world = open_stage(s);
    kn_material_def def = { .image =
                                make_image(world, 2, 1, (const uint32_t[]){ 0xFF000000, 0xFF000040 }, false),
                            .alpha_mode = KN_ALPHA_MASK };
    kn_asset material = kn_model_get(world, add_card(world, 0, def, WHITE)).material;
    const float cutoffs[] = { 0.3f, 0.2f, 0 };
    for (int i = 0; i < 3; i++) {
        assert_ok(kn_material_set_cutoff(world, material, cutoffs[i]));
        look(s);
        assert_int_equal(count_pixels(s, RED), i * 16 * 32);
    }
}

SCREEN_TEST(an_alpha_equal_to_the_cutoff_leaves_no_holes_in_perspective) {
    kn_world *world = screen_open_plain(s);
    assert_ok(
        kn_camera3_add(world, kn_entity_create(world, &(kn_entity_def){ .position = { 0, 0, 0.5f } }), NULL));
    kn_entity card = add_card(world, 0, (kn_material_def){ .alpha_mode = KN_ALPHA_MASK }, RED);
    assert_ok(kn_entity_set_euler(world, card, (kn_vec3){ 0.2f, 0.3f, 0 }));
    kn_asset material = kn_model_get(world, card).material;
    for (uint8_t alpha = 255; alpha > 50; alpha -= 51) {
        assert_ok(kn_material_set_color(world, material, (kn_color){ 255, 0, 0, alpha }));
        assert_ok(kn_material_set_cutoff(world, material, (float)alpha / 255));
        look(s);
        assert_area(s, 0, 0, SIDE, SIDE, RED, 0);
        assert_ok(kn_material_set_cutoff(world, material, (float)alpha / 255 + 0.001f));
        look(s);
        assert_area(s, 0, 0, SIDE, SIDE, BLACK, 0);
    }
}

SCREEN_TEST(the_nearer_hides_the_farther_and_glass_hides_nothing) {
    kn_world *world = open_stage(s);
    kn_entity red = add_card(world, 2, (kn_material_def){ 0 }, RED);
    add_card(world, 1, (kn_material_def){ 0 }, BLUE);
    add_card(world, 0, (kn_material_def){ .alpha_mode = KN_ALPHA_BLEND }, 0x00FF0080);
    look(s);
    assert_card(s, RED, 0);
    assert_ok(kn_entity_set_position3(world, red, (kn_vec3){ 0, 0, -1 }));
    look(s);
    assert_card(s, BLUE, 0);
    add_card(world, 4, (kn_material_def){ .alpha_mode = KN_ALPHA_BLEND }, 0xFF000080);
    add_card(world, 3, (kn_material_def){ .alpha_mode = KN_ALPHA_BLEND }, 0x00FF0080);
    look(s);
    assert_card(s, 0x80403FFF, 1);
}

SCREEN_TEST(each_part_is_one_call_however_many_instances_there_are) {
    kn_world *world = open_stage(s);
    const kn_mesh_part parts[] = { { 0, 1, make_paint(world, (kn_material_def){ 0 }, RED) },
                                   { 1, 1, make_paint(world, (kn_material_def){ 0 }, GREEN) } };
    kn_asset card = make_card(world, (kn_mesh_def){ .parts = parts, .part_count = 2 });
    for (int i = 0; i < 400; i++)
        add_model(world, (kn_vec3){ i & 1 ? 1 : -1, i & 2 ? -1 : 1, -0.1f * (float)i }, card, NONE);
    look(s);
    assert_int_equal(draw_calls(s), 2);
    for (int i = 0; i < 4; i++) {
        assert_pixel(s, i % 2 * 32 + 4, i / 2 * 32 + 28, RED, 0);
        assert_pixel(s, i % 2 * 32 + 28, i / 2 * 32 + 4, GREEN, 0);
    }
}

SCREEN_TEST(light_follows_the_true_surface_under_stretch_shear_and_mirror) {
    kn_world *world = open_stage(s);
    const kn_vec3 slanted[] = { { -1, 1, 0.5f }, { -1, -1, 0.5f }, { 1, -1, -0.5f }, { 1, 1, -0.5f } };
    const kn_vec3 n = kn_vec3_normalize((kn_vec3){ 0.5f, 0, 1 }),
                  normals[][4] = { { n, n, n, n }, { { 0, 0, 0 } } };
    const kn_vec3 to_lamp = kn_vec3_normalize((kn_vec3){ 1, 2, 3 });
    set_lamp(s, (kn_lighting){ .direction = kn_vec3_scale(to_lamp, -7) });
    const kn_affine3 matrices[] = { kn_affine3_identity,
                                    { { 2, 0, 0 }, { 0, 1, 0 }, { 0, 0, 0.3f }, { 0, 0, 0 } },
                                    { { 1, 0.3f, 0.6f }, { 0.2f, 1, -0.7f }, { 0.5f, 0, 1 }, { 0, 0, 0 } },
                                    { { -1, 0.3f, 0.6f }, { 0.2f, 1, -0.7f }, { 0.5f, 0, 1 }, { 0, 0, 0 } } };
    for (int i = 0; i < 3 * COUNT_OF(matrices); i++) {
        // With true normals, with zero ones, and with none.
        kn_mesh_def def = { .positions = slanted, .normals = i % 3 < 2 ? normals[i % 3] : NULL };
        kn_affine3 m = matrices[i / 3];
        clear_stage(s);
        assert_ok(
            kn_entity_set_matrix3(world, add_model(world, kn_vec3_zero, make_card(world, def), NONE), m));
        kn_vec3 across = kn_affine3_vector(m, kn_vec3_sub(slanted[2], slanted[1]));
        kn_vec3 face = kn_vec3_normalize(kn_vec3_cross(across, m.y));
        look(s);
        assert_area(s, 28, 28, 8, 8, grey_of(kn_vec3_dot(face, to_lamp) * (face.z < 0 ? -1.0f : 1.0f)), 1);
    }
}

SCREEN_TEST(a_lamp_at_an_entity_shines_every_way_and_adds_to_the_ambient_in_linear_light) {
    kn_world *world = open_stage(s);
    kn_entity model = add_model(world, kn_vec3_zero, make_card(world, (kn_mesh_def){ 0 }), NONE);
    assert_ok(kn_entity_set_tint(world, model, kn_rgb(0xBCBCBC))); // A half, in linear light.
    kn_entity bulb = kn_entity_create(world, &(kn_entity_def){ .position = { 1.0f / 32, -1.0f / 32, 0.5f } });
    set_lamp(s, (kn_lighting){ .source = bulb, .ambient = kn_rgb(0x898989) }); // A quarter.
    look(s);
    assert_pixel(s, 32, 32, grey_of(0.5f * 1.25f), 1);
    assert_pixel(s, 40, 32, grey_of(0.5f * (0.25f + sqrtf(0.5f))), 1);
    assert_pixel(s, 32, 24, grey_of(0.5f * (0.25f + sqrtf(0.5f))), 1);
    assert_ok(kn_entity_set_position3(world, bulb, (kn_vec3){ 0, 0, -1 }));
    look(s);
    assert_card(s, grey_of(0.5f * 0.25f), 1);

    kn_renderer *renderer = kn_app_renderer(s->app);
    kn_entity_destroy(world, bulb);
    assert_status(kn_renderer_set_lighting(renderer, kn_renderer_lighting(renderer)), KN_ERROR_STALE);
    assert_status(kn_renderer_set_lighting(renderer, (kn_lighting){ .direction = { NAN, 0, 0 } }),
                  KN_ERROR_ARGUMENT);
    look(s); // It is a far lamp now.
    assert_true(pixel_at(s, 32, 32) > grey_of(0.4f));
}

SCREEN_TEST(by_default_the_three_sides_of_a_box_differ_and_none_is_dark) {
    kn_world *world = screen_open_plain(s);
    kn_entity camera = kn_entity_create(world, &(kn_entity_def){ .position = { 1.5f, 1.3f, 1.5f } });
    assert_ok(kn_camera3_add(world, camera, NULL));
    assert_ok(kn_entity_look_at3(world, camera, kn_vec3_zero, (kn_vec3){ 0, 1, 0 }));
    add_model(world, kn_vec3_zero, NONE, NONE);
    look(s);
    uint32_t top = pixel_at(s, 32, 20) >> 24, left = pixel_at(s, 24, 38) >> 24,
             right = pixel_at(s, 40, 38) >> 24;
    assert_true(top > left + 20 && left > right + 20 && right > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST_ENTRY(a_mirrored_mesh_is_not_inside_out),
        SCREEN_TEST_ENTRY(a_back_is_drawn_only_if_double_sided_and_is_lit_as_a_front),
        SCREEN_TEST_ENTRY(a_texture_is_the_right_way_up_and_wraps_as_its_material_says),
        SCREEN_TEST_ENTRY(a_smooth_texture_is_averaged_from_afar_even_after_it_changes),
        SCREEN_TEST_ENTRY(the_material_image_vertices_and_tint_all_multiply_in_linear_light),
        SCREEN_TEST_ENTRY(vertex_colours_are_interpolated_in_linear_light),
        SCREEN_TEST_ENTRY(every_grey_comes_through_unchanged),
        SCREEN_TEST_ENTRY(texels_are_filtered_in_linear_light_and_clear_ones_add_no_colour),
        SCREEN_TEST_ENTRY(each_filter_reads_the_levels_and_texels_that_it_should),
        SCREEN_TEST_ENTRY(one_image_serves_several_samplers_and_a_sprite_at_once),
        SCREEN_TEST_ENTRY(each_texture_has_its_own_uv_set_and_transform),
        SCREEN_TEST_ENTRY(emission_adds_to_the_lit_colour),
        SCREEN_TEST_ENTRY(a_missing_emission_image_is_a_sharp_checker),
        SCREEN_TEST_ENTRY(the_alpha_mode_says_what_the_materials_alpha_does_and_opacity_always_fades),
        SCREEN_TEST_ENTRY(the_cutoff_decides_what_a_mask_keeps),
        SCREEN_TEST_ENTRY(an_alpha_equal_to_the_cutoff_leaves_no_holes_in_perspective),
        SCREEN_TEST_ENTRY(the_nearer_hides_the_farther_and_glass_hides_nothing),
        SCREEN_TEST_ENTRY(each_part_is_one_call_however_many_instances_there_are),
        SCREEN_TEST_ENTRY(light_follows_the_true_surface_under_stretch_shear_and_mirror),
        SCREEN_TEST_ENTRY(a_lamp_at_an_entity_shines_every_way_and_adds_to_the_ambient_in_linear_light),
        SCREEN_TEST_ENTRY(by_default_the_three_sides_of_a_box_differ_and_none_is_dark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
