// Drawing the app's world: for the window, and to be read back.
#include "app/app.h"

#define SAMPLES 4

kn_view kn_app_view(const kn_app *app) {
    if (!app) return (kn_view){ 0 };
    return (kn_view){ .area = { 0, 0, (float)app->surface.width, (float)app->surface.height },
                      .pixel_ratio = app->surface.pixel_ratio,
                      .lag = app->clock.lag,
                      .debug = app->debug,
                      .clamps_uvs = true };
}

void kn_app_set_debug(kn_app *app, uint32_t debug) {
    if (app) app->debug = debug;
}

void kn_app_set_background(kn_app *app, kn_color background) {
    if (app) app->def.background = background;
}

kn_status kn_app_size_target(kn_app *app, const char *call, int32_t width, int32_t height) {
    if (kn_target_resize(&app->target, app->gl, width, height, app->def.jagged ? 1 : SAMPLES)) return KN_OK;
    return kn_app_fail(app->world, KN_ERROR_DEVICE,
                       "%s: the graphics driver has no room for %d by %d pixels; ask for fewer", call,
                       (int)width, (int)height);
}

static kn_status draw_view(kn_app *app, kn_view view, bool clears) {
    kn_draw_list list;
    view.clamps_uvs = true;
    kn_status status = kn_world_draw(app->world, &view, &list);
    if (status != KN_OK) return status;
    if (clears) {
        if (list.viewport.width < list.area.width || list.viewport.height < list.area.height)
            kn_target_clear(&app->target, app->gl, list.area, kn_color_black);
        kn_target_clear(&app->target, app->gl, list.viewport, app->clear_color);
    }
    app->activity ^= KN_IN_LIST;
    status = kn_renderer_draw(app->renderer, &list, app->target.height);
    app->activity ^= KN_IN_LIST;
    return status;
}

kn_status kn_app_draw(kn_app *app, const kn_view *view, bool clears) {
    kn_status status = kn_app_require(app, __func__, KN_IN_LIST);
    if (status != KN_OK) return status;
    if (!(app->activity & KN_IN_PICTURE))
        return kn_app_fail(app->world, KN_ERROR_BUSY, "%s: allowed only in on_draw; call it there", __func__);
    status = view ? draw_view(app, *view, clears)
                  : kn_app_fail(app->world, KN_ERROR_ARGUMENT, "%s: the view is null; start from kn_app_view",
                                __func__);
    if (app->picture_status == KN_OK) app->picture_status = status;
    return status;
}

static kn_status draw_picture(kn_app *app, const char *call, kn_color background) {
    kn_status status = kn_app_size_target(app, call, app->surface.width, app->surface.height);
    if (status != KN_OK) return status;
    kn_view view = kn_app_view(app);
    app->clear_color = background;
    app->picture_status = KN_OK;
    app->activity ^= KN_IN_PICTURE;
    if (app->def.on_draw) {
        kn_target_clear(&app->target, app->gl, view.area, background);
        app->def.on_draw(app, app->def.context);
    } else {
        kn_app_draw(app, &view, true);
    }
    app->activity ^= KN_IN_PICTURE;
    return app->picture_status;
}

kn_status kn_app_present(kn_app *app) {
    if (app->surface.is_hidden) return KN_OK;
    kn_color opaque = app->def.background;
    opaque.a = 255;
    kn_status status = draw_picture(app, "kn_app_frame", opaque);
    if (status != KN_OK || app->def.offscreen) return status;
    kn_target_show(&app->target, app->gl);
    kn_platform_present(app->platform);
    return KN_OK;
}

static kn_status read_pixels(kn_app *app, const char *call) {
    kn_status status = kn_app_require(app, call, KN_IN_PICTURE);
    if (status != KN_OK) return status;
    size_t size = (size_t)app->surface.width * (size_t)app->surface.height * sizeof(kn_color);
    if (!kn_block_reserve(&app->def.world.allocator, &app->pixels, size))
        return kn_app_fail_memory(app->world, call);

    float lag = app->clock.lag;
    app->clock.lag = 0;
    status = draw_picture(app, call, app->def.background);
    if (!app->is_paused) app->clock.lag = lag;
    if (status == KN_OK) kn_target_read(&app->target, app->gl, app->pixels.bytes);
    return status;
}

const kn_color *kn_app_read_pixels(kn_app *app) {
    return read_pixels(app, __func__) == KN_OK ? app->pixels.bytes : NULL;
}

kn_status kn_app_save_png(kn_app *app, const char *path) {
    kn_status status = read_pixels(app, __func__);
    if (status != KN_OK) return status;
    return kn_png_save_file(app->world, path, app->pixels.bytes, app->target.width, app->target.height);
}
