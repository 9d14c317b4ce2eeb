// Creating an app, and its window's settings.
#include "app/app.h"

#include "app/render/renderer.h"

#include <math.h>

static kn_app_def with_defaults(kn_app_def def) {
    if (!def.title) def.title = "kaname";
    if (def.width == 0) def.width = 960;
    if (def.height == 0) def.height = 540;
    if (def.step == 0) def.step = 1.0f / 60;
    if (def.pixel_ratio == 0) def.pixel_ratio = 1;
    return def;
}

static kn_status check_size(kn_world *world, const char *call, int32_t width, int32_t height, int32_t limit) {
    if (width > 0 && height > 0 && width <= limit && height <= limit) return KN_OK;
    return kn_app_fail(world, width > 0 && height > 0 ? KN_ERROR_LIMIT : KN_ERROR_ARGUMENT,
                       "%s: cannot draw %d by %d pixels; make each side from 1 to %d", call, (int)width,
                       (int)height, (int)limit);
}

static kn_status check_def(kn_world *world, const kn_app_def *def) {
    if (!isfinite(def->step) || def->step < KN_MIN_STEP)
        return kn_app_fail(world, KN_ERROR_ARGUMENT,
                           "kn_app_create: the step is %g; make it %g seconds or more, or 0 for 1/60",
                           def->step, KN_MIN_STEP);
    if (!isfinite(def->pixel_ratio) || def->pixel_ratio < 0)
        return kn_app_fail(world, KN_ERROR_ARGUMENT,
                           "kn_app_create: the pixel ratio is %g; make it above 0, or 0 for 1",
                           def->pixel_ratio);
    return check_size(world, "kn_app_create", def->width, def->height, KN_MAX_IMAGE_SIDE);
}

static kn_status open_device(kn_app *app) {
    const kn_app_def *def = &app->def;
    app->platform = kn_platform_open(app->world, def);
    if (!app->platform) return kn_world_last_status(app->world);
    kn_renderer_def renderer_def = { .find_function = kn_platform_find_function,
                                     .draw_custom = def->draw_custom,
                                     .context = def->context,
                                     .allocator = def->world.allocator };
    app->renderer = kn_renderer_create(app->world, &renderer_def);
    if (!app->renderer) return kn_world_last_status(app->world);
    app->gl = &app->renderer->gl;

    app->surface = def->offscreen ? (kn_surface){ def->width, def->height, def->pixel_ratio, false }
                                  : kn_platform_surface(app->platform);
    int32_t width = app->surface.width, height = app->surface.height;
    kn_status status = check_size(app->world, "kn_app_create", width, height, kn_target_max_side(app->gl));
    return status == KN_OK ? kn_app_size_target(app, "kn_app_create", width, height) : status;
}

kn_app *kn_app_create(const kn_app_def *def) {
    kn_app_def settings = with_defaults(def ? *def : (kn_app_def){ 0 });
    kn_world *world = kn_world_create(&settings.world);
    if (!world) return NULL;
    kn_app *app = kn_app_allocate(&settings.world.allocator, sizeof *app);
    if (!app) {
        kn_app_fail_memory(world, __func__);
        kn_world_destroy(world);
        return NULL;
    }
    app->def = settings;
    app->world = world;
    app->audio.mixer.volume = 1;
    if (check_def(world, &settings) == KN_OK && kn_shot_read_environment(app) == KN_OK &&
        kn_replay_open(app) == KN_OK && open_device(app) == KN_OK && kn_recorder_open(app) == KN_OK)
        return app;
    kn_app_destroy(app);
    return NULL;
}

kn_status kn_app_destroy(kn_app *app) {
    if (!app) return KN_OK;
    // The reset fails inside a handler, and runs components' release hooks while the GL context still exists.
    if (kn_app_require(app, __func__, KN_IN_ANYTHING) != KN_OK || kn_world_reset(app->world) == KN_ERROR_BUSY)
        return KN_ERROR_BUSY;
    if (app->gl) kn_target_close(&app->target, app->gl);
    kn_renderer_destroy(app->renderer);
    kn_world_destroy(app->world);
    kn_audio_close(app);
    kn_platform_close(app->platform);
    kn_recorder_close(&app->recorder);
    kn_allocator allocator = app->def.world.allocator;
    kn_block_release(&allocator, &app->pixels);
    kn_block_release(&allocator, &app->replay.events);
    kn_block_release(&allocator, &app->shot.path);
    kn_app_release(&allocator, app, sizeof *app);
    return KN_OK;
}

kn_status kn_app_require(kn_app *app, const char *call, uint32_t activities) {
    if (!app) return KN_ERROR_ARGUMENT;
    if (!(app->activity & activities)) return KN_OK;
    return kn_app_fail(app->world, KN_ERROR_BUSY,
                       "%s: not allowed in this hook or handler; set a flag there, and do it afterwards",
                       call);
}

kn_world *kn_app_world(kn_app *app) {
    return app ? app->world : NULL;
}

kn_renderer *kn_app_renderer(kn_app *app) {
    return app ? app->renderer : NULL;
}

kn_device kn_app_device(const kn_app *app) {
    if (!app) return (kn_device){ 0 };
    kn_device device = { .gl_version = app->gl->GetString(GL_VERSION),
                         .gl_renderer = app->gl->GetString(GL_RENDERER),
                         .samples = app->target.samples,
                         .max_side = kn_target_max_side(app->gl) };
    kn_platform_version(device.sdl_version);
    return device;
}

void *kn_app_find_gl_function(const kn_app *app, const char *name) {
    return app && name ? kn_platform_find_function(name, NULL) : NULL;
}

void kn_app_set_title(kn_app *app, const char *title) {
    if (app && !app->def.offscreen) kn_platform_set_title(app->platform, title ? title : "");
}

kn_status kn_app_set_fullscreen(kn_app *app, bool fullscreen) {
    kn_status status = kn_app_require(app, __func__, KN_IN_PICTURE);
    if (status != KN_OK || app->def.offscreen) return status;
    status = kn_platform_set_fullscreen(app->platform, fullscreen);
    app->surface = kn_platform_surface(app->platform);
    return status;
}

kn_status kn_app_resize(kn_app *app, int32_t width, int32_t height) {
    kn_status status = kn_app_require(app, __func__, KN_IN_PICTURE);
    if (status != KN_OK) return status;
    float pixels_to_a_unit = app->def.offscreen ? 1 : app->surface.pixel_ratio;
    status = check_size(app->world, __func__, width, height,
                        (int32_t)((float)kn_target_max_side(app->gl) / pixels_to_a_unit));
    if (status != KN_OK) return status;
    if (app->def.offscreen) {
        status = kn_app_size_target(app, __func__, width, height);
        app->surface.width = app->target.width;
        app->surface.height = app->target.height;
    } else {
        status = kn_platform_resize(app->platform, width, height);
        app->surface = kn_platform_surface(app->platform);
    }
    return status;
}
