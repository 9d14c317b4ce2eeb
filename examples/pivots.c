// Above: a 32x32 face, scaled by 4, turns about the red pin in four ways. Below: a child follows its parent.
#include "art.h"

#include <kaname/app.h>

typedef struct show {
    kn_asset face, star;
    kn_entity parents[4];
    float time;
} show;

static kn_entity add_cell(kn_world *world, int column, float y, float caption_y, const char *caption) {
    kn_entity cell =
        kn_entity_create(world, &(kn_entity_def){ .position = { 175 + 310 * (float)column, y } });
    kn_entity label = kn_entity_create(
        world, &(kn_entity_def){ .parent = cell, .position = { 0, caption_y }, .anchor = { 0.5f, 0 } });
    kn_text_add(world, label, &(kn_text_def){ .text = caption, .size = 20, .align = KN_ALIGN_CENTER });
    return cell;
}

static kn_entity add_face(kn_world *world, const show *it, kn_entity parent, float xy) {
    kn_entity face = kn_entity_create(world, &(kn_entity_def){ .parent = parent, .position = { xy, xy } });
    kn_sprite_add(world, face, &(kn_sprite_def){ .image = it->face });
    kn_entity_set_scale2(world, face,
                         (kn_vec2){ 4, 4 }); // About its middle, so it reaches 48 further each way.
    return face;
}

static void add_turning_faces(kn_world *world, const show *it) {
    const char *captions[] = { "about its middle", "about its corner",
                               "with fixed pivots: about\nits corner before scaling",
                               "under an empty parent" };
    const float places[] = { -16, 48, 0, 48 };
    for (int i = 0; i < 4; i++) {
        kn_entity cell = add_cell(world, i, 195, 190, captions[i]);
        kn_entity_set_opacity(world, add_face(world, it, cell, places[i]), 0.15f); // Where it began.
        kn_entity parent = kn_entity_create(world, &(kn_entity_def){ .parent = cell });
        kn_entity face = add_face(world, it, parent, places[i]);
        if (i == 1 || i == 2) kn_entity_set_pivot2(world, face, KN_PIVOT_ROTATION, (kn_vec2){ 0, 0 });
        kn_entity_set_fixed_pivots(world, face, i == 2);
        kn_entity_set_spin(world, i == 3 ? parent : face, 0.6f);

        kn_graphic_def pin = { .shape = KN_SHAPE_CIRCLE,
                               .radius = 8,
                               .fill = kn_rgb(0xE5484D),
                               .stroke = kn_color_white,
                               .stroke_width = 3 };
        kn_graphic_add(world, kn_entity_create(world, &(kn_entity_def){ .parent = cell }), &pin);
    }
}

static void animate(kn_world *world, const kn_event *event, void *context) {
    show *it = context;
    it->time += event->dt;
    float wave = kn_sin(1.5f * it->time);
    kn_entity_set_scale2(world, it->parents[0], kn_vec2_scale(kn_vec2_one, 3.25f - wave));
    kn_entity_set_skew(world, it->parents[1], (kn_vec2){ 0.45f * wave, 0 });
    kn_entity_set_display_size2(world, it->parents[2], (kn_vec2){ 128 + 64 * wave, 112 - 24 * wave });
    kn_entity_set_flipped(world, it->parents[3], KN_AXIS_X, wave > 0);
}

int main(void) {
    kn_app *app = kn_app_create(&(kn_app_def){
        .title = "kaname: pivots", .width = 1280, .height = 720, .background = kn_rgb(0x1B2030) });
    if (!app) return 1;
    kn_world *world = kn_app_world(app);
    kn_camera2_add(world, kn_entity_create(world, &(kn_entity_def){ .position = { 640, 360 } }),
                   &(kn_camera2_def){ .size = { 1280, 720 }, .fit = KN_FIT_EXPAND });

    show it = { .face = make_image(world, face_art), .star = make_image(world, star_art) };
    add_turning_faces(world, &it);
    const char *captions[] = { "the star follows scale,", "skew,", "display size", "and flip" };
    for (int i = 0; i < 4; i++) {
        it.parents[i] = add_face(world, &it, add_cell(world, i, 555, 105, captions[i]), -16);
        kn_entity_def corner = { .parent = it.parents[i], .position = { 30, 30 }, .anchor = { 0.5f, 0.5f } };
        kn_sprite_add(world, kn_entity_create(world, &corner), &(kn_sprite_def){ .image = it.star });
    }
    kn_world_on(world, KN_EVENT_UPDATE, animate, &it);

    kn_status status = kn_app_run(app);
    kn_app_destroy(app);
    return status != KN_OK;
}
