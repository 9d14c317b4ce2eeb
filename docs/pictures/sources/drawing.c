// The pictures of drawing.md and cameras.md.
#include "sheet.h"

#include "../../../examples/art.h"

// clang-format off
static const char *const panel_art[] = {
    "  yyyyyyyy  ",
    " ylllllllly ",
    "ylrroooorrly",
    "ylrr####rrly",
    "ylo#hhbb#oly",
    "ylo#hhbb#oly",
    "ylo#bbhh#oly",
    "ylo#bbhh#oly",
    "ylrr####rrly",
    "ylrroooorrly",
    " ylllllllly ",
    "  yyyyyyyy  ",
    NULL,
};
// clang-format on

void draw_sprites(kn_world *world) {
    const char *captions[] = { "the image", "stretched", "repeat", "border", "border and repeat" };
    kn_asset image = make_image(world, panel_art);
    for (int i = 0; i < 5; i++) {
        kn_entity panel = kn_entity_create(world, &(kn_entity_def){ .position = { column_x(i, 5), 94 },
                                                                    .size = { i ? 40 : 0, i ? 32 : 0 },
                                                                    .anchor = { 0.5f, 0.5f } });
        float edge = i >= 3 ? 4 : 0;
        kn_sprite_add(world, panel,
                      &(kn_sprite_def){
                          .image = image, .repeat = i == 2 || i == 4, .border = { edge, edge, edge, edge } });
        kn_entity_set_scale2(world, panel, (kn_vec2){ 4, 4 });
        add_label(world, column_x(i, 5), 178, captions[i], kn_color_white);
    }
}

static const char *const fit_names[] = { "KN_FIT_LETTERBOX", "KN_FIT_WHOLE", "KN_FIT_EXPAND" };

static kn_rect fit_area(int fit) {
    return (kn_rect){ column_x(fit, 3) - 145, 24, 290, 176 };
}

void draw_fits(kn_world *world) {
    kn_entity_def wall = { .position = { 0, -1000 }, .size = { 256, 256 }, .anchor = { 0.5f, 0.5f } };
    kn_entity level = kn_entity_create(world, &wall); // Off the sheet.
    kn_sprite_add(world, level, &(kn_sprite_def){ .image = make_image(world, brick_art), .repeat = true });
    add_face(world, (kn_entity_def){ .parent = level, .anchor = { 0.5f, 0.5f } });
    kn_graphic_add(world, add_place(world, level, kn_vec2_zero),
                   &(kn_graphic_def){ .size = { 63, 63 }, .stroke = cyan, .stroke_width = 1 });
    for (int fit = 0; fit < 3; fit++) {
        kn_entity eye = kn_entity_create(world, &(kn_entity_def){ .name = fit_names[fit], .parent = level });
        kn_camera2_add(world, eye, &(kn_camera2_def){ .size = { 64, 64 }, .fit = (kn_fit)fit });
        kn_rect area = fit_area(fit);
        add_graphic(world, (kn_graphic_def){ .size = { area.width + 4, area.height + 4 },
                                             .offset = { column_x(fit, 3), area.y + area.height / 2 },
                                             .fill = grey });
        add_label(world, column_x(fit, 3), 218, fit_names[fit], kn_color_white);
    }
}

void show_fits(kn_app *app, void *context) {
    (void)context;
    kn_view view = kn_app_view(app);
    kn_app_draw(app, &view, true);
    for (int fit = 0; fit < 3; fit++) {
        view.area = fit_area(fit);
        view.camera2 = kn_world_find_name(kn_app_world(app), fit_names[fit]);
        kn_app_draw(app, &view, true);
    }
}
