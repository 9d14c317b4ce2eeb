// The page that test_renderer.mjs reads. It draws four materials, and prints the colour of each.
#include <kaname/app.h>

#include <stdio.h>
#include <string.h>

enum {
    SIDE = 64,
    UNPACK_FLIP_Y_WEBGL = 0x9240
};

static kn_asset make_checker(kn_world *world) {
    static kn_color pixels[256 * 256];
    for (int i = 0; i < 256 * 256; i++)
        pixels[i] = (i + i / 256) % 2 ? kn_color_white : kn_color_black;
    return kn_image_create(world, &(kn_image_def){ NULL, 256, 256, pixels, .smooth = true });
}

static kn_asset make_column(kn_world *world, uint32_t top, uint32_t bottom) {
    return kn_image_create(
        world, &(kn_image_def){ NULL, 1, 2, .pixels = (kn_color[]){ kn_rgba(top), kn_rgba(bottom) } });
}

/// Its first uvs span the image, and its second stay in the top half.
static kn_asset make_card(kn_world *world) {
    static const kn_vec3 corners[] = { { -1, 1, 0 }, { -1, -1, 0 }, { 1, -1, 0 }, { 1, 1, 0 } };
    static const kn_vec2 uvs[] = { { 0, 0 }, { 0, 1 }, { 1, 1 }, { 1, 0 } }, second_uvs[4] = { { 0, 0.1f } };
    static const uint32_t triangles[] = { 0, 1, 2, 0, 2, 3 };
    return kn_mesh_create(world, &(kn_mesh_def){ NULL, 4, corners, .uvs = uvs, .second_uvs = second_uvs,
                                                 .triangles = triangles, .triangle_count = 2 });
}

// A host's state, which must not turn the images over.
static void flip_uploads(kn_app *app) {
    void *found = kn_app_find_gl_function(app, "glPixelStorei");
    void (*pixel_store)(uint32_t, int32_t);
    memcpy(&pixel_store, &found, sizeof found);
    pixel_store(UNPACK_FLIP_Y_WEBGL, true);
}

int main(void) {
    kn_app *app = kn_app_create(
        &(kn_app_def){ .width = SIDE, .height = SIDE, .offscreen = true, .background = kn_color_black });
    if (!app) return 1;
    kn_world *world = kn_app_world(app);
    kn_camera3_add(world, kn_entity_create(world, &(kn_entity_def){ .position = { 0, 0, 10 } }),
                   &(kn_camera3_def){ .height = 4 });
    kn_renderer_set_lighting(kn_app_renderer(app), (kn_lighting){ .ambient = kn_color_black });

    kn_asset card = make_card(world), column = make_column(world, 0xFF4000FF, 0x0000FFFF);
    const kn_material_def materials[] = {
        { "mipmaps", make_checker(world), .unlit = true },
        { "offset", column, .unlit = true, .mapping.offset = { 0, 0.5f } },
        { "emission", .emission = { 0.5f, 4, 0 }, .emission_texture = { column, .mapping.uv_set = 1 } },
        { "mask", make_column(world, 0, 0x40C080C0), .alpha_mode = KN_ALPHA_MASK, .unlit = true },
    };
    for (int i = 0; i < 4; i++) {
        kn_entity entity =
            kn_entity_create(world, &(kn_entity_def){ .position = { i % 2 ? 1 : -1, i / 2 ? -1 : 1, 0 } });
        kn_model_add(world, entity, &(kn_model_def){ card, kn_material_create(world, &materials[i]) });
    }
    flip_uploads(app);
    const kn_color *pixels = kn_app_read_pixels(app);
    for (int i = 0; pixels && i < 4; i++) {
        kn_color color = pixels[(i / 2 * 32 + 24) * SIDE + i % 2 * 32 + 16]; // In the card's lower half.
        printf("%s %d %d %d\n", materials[i].name, color.r, color.g, color.b);
    }
    kn_app_destroy(app);
    puts("done");
    return 0;
}
