// `kaname shot`: a picture of the scene, with no display.
#include "picture/cameras.h"

#include <math.h>

typedef struct shot {
    const arguments *given;
    scene_file scene;
    bool lacks_files;
    bool is_whole_map; ///< The picture is the scene's tile maps, a pixel to a unit.
    cameras cameras;
} shot;

static void note_missing(kn_status status, const char *message, void *context) {
    ((shot *)context)->lacks_files = true;
    print_error(status, message, NULL);
}

static bool is_whole_map(kn_world *world, const arguments *given) {
    kn_bounds2 bounds;
    return !(given->options & OPTION_SIZE) && !kn_world_camera2(world).bits &&
           !kn_world_camera3(world).bits && bound_maps(world, false, &bounds);
}

// The allowance keeps rounding from adding a row.
static kn_vec2 in_whole_pixels(kn_vec2 size) {
    return (kn_vec2){ fmaxf(1, ceilf(size.x - 0.01f)), fmaxf(1, ceilf(size.y - 0.01f)) };
}

static kn_vec2 size_of_picture(kn_world *world, shot *job) {
    const arguments *given = job->given;
    if (given->options & OPTION_SIZE) return (kn_vec2){ (float)given->width, (float)given->height };
    kn_bounds2 maps;
    if (job->is_whole_map && bound_maps(world, false, &maps)) {
        kn_vec2 size = in_whole_pixels(kn_vec2_sub(maps.max, maps.min));
        job->cameras.plan = (plan){ kn_vec2_add(maps.min, kn_vec2_scale(size, 0.5f)), 1 };
        return size;
    }
    kn_camera2_def camera = kn_camera2_get(world, job->cameras.own2);
    if (camera.size[0] > 0 && camera.size[1] > 0)
        return in_whole_pixels((kn_vec2){ camera.size[0], camera.size[1] });
    return (kn_vec2){ DEFAULT_WIDTH, DEFAULT_HEIGHT };
}

static bool resize(kn_app *app, shot *job) {
    kn_world *world = kn_app_world(app);
    kn_vec2 size = size_of_picture(world, job);
    if (size.x <= KN_MAX_IMAGE_SIDE && size.y <= KN_MAX_IMAGE_SIDE)
        return kn_app_resize(app, (int32_t)size.x, (int32_t)size.y) == KN_OK;
    kn_report_file_error(world, job->scene.path,
                         kn_make_error(KN_ERROR_LIMIT,
                                       "the picture would be %.9g by %.9g, over %d a side; give a --size",
                                       (double)size.x, (double)size.y, KN_MAX_IMAGE_SIDE));
    return false;
}

static void aim(kn_app *app, shot *job) {
    kn_world *world = kn_app_world(app);
    kn_view view = kn_app_view(app);
    plan over_maps = job->cameras.plan;
    frame_scene(world, &job->cameras, &view);
    if (job->is_whole_map) job->cameras.plan = over_maps;
    place_cameras(world, &job->cameras);
}

static void draw(kn_app *app, void *context) {
    kn_view view = view_through(app, &((const shot *)context)->cameras, true);
    view.lag = 0;
    kn_app_draw(app, &view, true);
}

static bool take(shot *job) {
    const arguments *given = job->given;
    kn_color background = job->is_whole_map ? (kn_color){ 0 } : dark_background;
    kn_app *app = kn_app_create(
        &(kn_app_def){ .width = 1,
                       .height = 1,
                       .background = given->options & OPTION_BACKGROUND ? given->background : background,
                       .offscreen = true,
                       .jagged = job->is_whole_map,
                       .on_draw = draw,
                       .context = job });
    kn_world *world = kn_app_world(app);
    bool is_ready =
        app &&
        load_scene(
            world, &job->scene,
            &(kn_load_def){ .on_warning = ignore_warning, .on_missing = note_missing, .context = job }) &&
        advance(world, given->time) && add_cameras(world, &job->cameras);
    // Parallax would slide a layer out of the picture.
    if (is_ready && !job->cameras.own2.bits) remove_parallax(world);
    is_ready = is_ready && resize(app, job);
    if (is_ready) {
        kn_app_set_debug(app, choose_debug(world, given));
        aim(app, job);
    }
    bool is_saved = is_ready && kn_app_save_png(app, given->output) == KN_OK;
    kn_app_destroy(app);
    return is_saved;
}

// An app's smoothing is fixed when it is made, so the scene is first looked at in a world that has none.
int run_shot(const arguments *given) {
    shot job = { .given = given, .scene = { .path = given->file, .confine_to = given->confine_to } };
    kn_world *world = kn_world_create(NULL);
    bool is_good = world && read_scene(world, &job.scene) &&
                   load_scene(world, &job.scene, &(kn_load_def){ .on_missing = ignore_error });
    job.is_whole_map = is_good && is_whole_map(world, given);
    kn_world_destroy(world);
    is_good = is_good && take(&job);
    free(job.scene.content.bytes);
    return is_good && !job.lacks_files ? EXIT_SUCCESS : EXIT_BAD_FILE;
}
