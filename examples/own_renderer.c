// The core alone, drawn by SDL_RenderGeometry. Any renderer that draws textured triangles can do the same.
#include "art.h"

#if KANAME_SDL_VERSION == 3
#include <SDL3/SDL.h>
#define OPEN(...) SDL_CreateWindowAndRenderer("kaname: own renderer", __VA_ARGS__)
#define COLOR(c) ((SDL_FColor){ (c).r / 255.0f, (c).g / 255.0f, (c).b / 255.0f, (c).a / 255.0f })
#else
#include <SDL.h>
#define OPEN(...) (SDL_CreateWindowAndRenderer(__VA_ARGS__) == 0)
#define COLOR(c) ((SDL_Color){ (c).r, (c).g, (c).b, (c).a })
#define SDL_EVENT_QUIT SDL_QUIT
#define SDL_SCALEMODE_NEAREST SDL_ScaleModeNearest
#endif

typedef struct screen {
    SDL_Renderer *renderer;
    SDL_Texture *textures[16]; // By an image's user value. This scene needs three.
    uint32_t revisions[16];
    uint64_t texture_count;
} screen;

// A font's image changes when it gains a glyph, which its revision tells.
static SDL_Texture *texture_of(screen *it, kn_world *world, kn_asset image) {
    kn_image_def def = kn_image_get(world, image);
    uint64_t index = kn_asset_user(world, image);
    if (image.bits && !index) {
        kn_asset_set_user(world, image, index = ++it->texture_count);
        it->textures[index] = SDL_CreateTexture(it->renderer, SDL_PIXELFORMAT_RGBA32,
                                                SDL_TEXTUREACCESS_STATIC, def.width, def.height);
        SDL_SetTextureScaleMode(it->textures[index], SDL_SCALEMODE_NEAREST);
        SDL_SetTextureBlendMode(it->textures[index], SDL_BLENDMODE_BLEND);
    }
    if (it->revisions[index] != kn_asset_revision(world, image))
        SDL_UpdateTexture(it->textures[index], NULL, def.pixels, 4 * def.width);
    it->revisions[index] = kn_asset_revision(world, image);
    return it->textures[index];
}

static void draw(screen *it, kn_world *world, float lag) {
    kn_draw_list list;
    kn_world_draw(world, &(kn_view){ .area = { 0, 0, 960, 540 }, .lag = lag }, &list);
    SDL_RenderClear(it->renderer);
    for (const kn_batch2 *batch = list.batches2; batch < list.batches2 + list.batch2_count; batch++) {
        if (batch->kind != KN_BATCH_QUADS && batch->kind != KN_BATCH_TRIANGLES) continue;
        SDL_Vertex *vertices = SDL_malloc(sizeof *vertices * (size_t)batch->vertex_count);
        for (int32_t i = 0; vertices && i < batch->vertex_count; i++) {
            kn_vertex v = batch->vertices[i];
            vertices[i] = (SDL_Vertex){ { v.position.x, v.position.y }, COLOR(v.color), { v.uv.x, v.uv.y } };
        }
        SDL_RenderGeometry(it->renderer, texture_of(it, world, batch->image), vertices, batch->vertex_count,
                           (const int *)batch->indices, batch->index_count);
        SDL_free(vertices);
    }
    SDL_RenderPresent(it->renderer);
}

static void build_scene(kn_world *world) {
    kn_entity floor = kn_entity_create(world, &(kn_entity_def){ .size = { 480, 270 } });
    kn_sprite_add(world, floor, &(kn_sprite_def){ .image = make_image(world, floor_art), .repeat = true });
    kn_camera2_add(world, floor, &(kn_camera2_def){ .size = { 480, 270 } });

    kn_entity wheel = kn_entity_create(world, &(kn_entity_def){ .position = { 240, 135 } });
    kn_graphic_add(
        world, wheel,
        &(kn_graphic_def){
            .shape = KN_SHAPE_CIRCLE, .radius = 96, .stroke = kn_rgb(0x7C6A9C), .stroke_width = 6 });
    kn_entity_set_spin(world, wheel, 0.5f);
    kn_asset face = make_image(world, face_art);
    for (int i = 0; i < 8; i++) {
        kn_vec2 at = kn_vec2_rotate((kn_vec2){ 96, 0 }, (float)i * KN_PI / 4);
        kn_entity seat = kn_entity_create(
            world, &(kn_entity_def){ .parent = wheel, .position = { at.x, at.y }, .anchor = { 0.5f, 0.5f } });
        kn_sprite_add(world, seat, &(kn_sprite_def){ .image = face, .flip_x = i % 2 });
        kn_entity_set_spin(world, seat, -0.5f);
    }
    kn_entity label =
        kn_entity_create(world, &(kn_entity_def){ .position = { 240, 135 }, .anchor = { 0.5f, 0.5f } });
    kn_text_add(world, label,
                &(kn_text_def){ .text = "Drawn by\nSDL_RenderGeometry", .align = KN_ALIGN_CENTER });
}

int main(void) {
    screen it = { 0 };
    SDL_Window *window;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (!OPEN(960, 540, 0, &window, &it.renderer)) {
        SDL_Log("cannot open a window: %s", SDL_GetError());
        return 1;
    }
    kn_world *world = kn_world_create(NULL);
    build_scene(world);

    const double step = 1.0 / 60;
    double stepped = (double)SDL_GetTicks() / 1000;
    for (SDL_Event event = { 0 }; event.type != SDL_EVENT_QUIT;) {
        if (SDL_PollEvent(&event)) continue;
        double now = (double)SDL_GetTicks() / 1000;
        while (stepped < now) {
            kn_world_step(world, (float)step);
            stepped += step;
        }
        draw(&it, world, (float)((stepped - now) / step));
    }
    kn_world_destroy(world);
    SDL_DestroyRenderer(it.renderer);
    SDL_Quit();
    return 0;
}
