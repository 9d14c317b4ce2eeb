// `kaname view`: the scene in a window.
#include "picture/viewer.h"

#include <math.h>
#include <string.h>
#include <time.h>

enum {
    PANEL_BYTES = 2048 ///< More would not fit in a window.
};

static const double seconds_between_looks = 0.2; // At the watched files.

typedef struct viewer {
    const arguments *given;
    scene_file scene;
    watched_file *watched;
    char error[PANEL_BYTES]; ///< What was wrong in the latest load.
    double frame_time, look_time;

    cameras cameras;
    bool uses_own_camera;
    bool steers_3d;
    pointer pointer;
    uint32_t debug;
    kn_entity selected;
    overlay overlay;
} viewer;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void note_error(kn_status status, const char *message, void *context) {
    viewer *it = context;
    size_t length = strlen(it->error);
    if (length + strlen(message) + 1 < sizeof it->error)
        snprintf(it->error + length, sizeof it->error - length, "%s%s", length ? "\n" : "", message);
    force_utf8(it->error);
    print_error(status, message, NULL);
}

// Reads the file and loads it into a world of its own, so that a broken one leaves the window's scene alone.
// The window's world could not judge it anyway, while it has the old assets under the same names.
static bool try_scene(viewer *it) {
    it->error[0] = 0;
    forget_files(&it->watched);
    watch_file(it->scene.path, &it->watched);
    free(it->scene.content.bytes);
    it->scene.content = (kn_buffer){ 0 };
    kn_world *trial = kn_world_create(&(kn_world_def){ .on_error = note_error, .error_context = it });
    kn_load_def def = { .on_file = watch_file, .context = &it->watched };
    bool is_good = trial && read_scene(trial, &it->scene) && load_scene(trial, &it->scene, &def);
    kn_world_destroy(trial);
    return is_good;
}

// The selection goes to the entity that has its name: the one with the same id if there are several.
static bool show_scene(kn_app *app, viewer *it) {
    kn_world *world = kn_app_world(app);
    int64_t selected_id = kn_entity_id(world, it->selected);
    char name[KN_MAX_NAME_LENGTH + 1];
    snprintf(name, sizeof name, "%s", kn_entity_name(world, it->selected));

    kn_world_reset(world);
    load_scene(world, &it->scene, &(kn_load_def){ .on_warning = ignore_warning, .on_missing = ignore_error });
    it->selected = kn_world_find_id(world, selected_id);
    if (name[0] && strcmp(kn_entity_name(world, it->selected), name) != 0)
        it->selected = kn_world_find_name(world, name);
    return add_cameras(world, &it->cameras);
}

static void frame(kn_app *app, viewer *it) {
    kn_view view = kn_app_view(app);
    frame_scene(kn_app_world(app), &it->cameras, &view);
    if (it->cameras.sees2 != it->cameras.sees3) it->steers_3d = it->cameras.sees3;
    it->uses_own_camera = false;
}

static void reload(kn_app *app, viewer *it) {
    if (!try_scene(it)) return;
    if (!show_scene(app, it)) kn_app_quit(app);

    // The view stays, except in a dimension that had nothing to see.
    cameras old = it->cameras;
    bool used_own_camera = it->uses_own_camera;
    frame(app, it);
    if (old.sees2) it->cameras.plan = old.plan;
    if (old.sees3) it->cameras.orbit = old.orbit;
    it->uses_own_camera = used_own_camera && (it->cameras.own2.bits || it->cameras.own3.bits);
}

static void take_keys(kn_app *app, viewer *it) {
    if (kn_key_was_pressed(app, KN_KEY_ESCAPE)) kn_app_quit(app);
    if (kn_key_was_pressed(app, KN_KEY_SPACE)) kn_app_set_paused(app, !kn_app_is_paused(app));
    if (kn_key_was_pressed(app, KN_KEY_PERIOD)) {
        kn_app_set_paused(app, true);
        kn_app_step(app);
    }
    for (unsigned bit = 0; KN_DEBUG_ALL >> bit; bit++) {
        if (kn_key_was_pressed(app, (kn_key)(KN_KEY_1 + bit))) it->debug ^= 1U << bit;
    }
    kn_app_set_debug(app, it->debug);
    if (kn_key_was_pressed(app, KN_KEY_F)) frame(app, it);
    if (kn_key_was_pressed(app, KN_KEY_C) && (it->cameras.own2.bits || it->cameras.own3.bits))
        it->uses_own_camera = !it->uses_own_camera;
    if (kn_key_was_pressed(app, KN_KEY_TAB) && it->cameras.sees2 && it->cameras.sees3)
        it->steers_3d = !it->steers_3d;
}

static void select_at_pointer(kn_app *app, viewer *it) {
    kn_view view = view_through(app, &it->cameras, it->uses_own_camera);
    it->selected = entity_at(kn_app_world(app), &view, it->pointer.click);
    if (!it->selected.bits) return;
    describe_entity(stdout, kn_app_world(app), it->selected);
    fputs("\n\n", stdout);
    fflush(stdout);
}

static void on_frame(kn_app *app, void *context) {
    viewer *it = context;
    double time = now();
    float seconds = (float)fmin(time - it->frame_time, 0.1);
    it->frame_time = time;
    if (time - it->look_time >= seconds_between_looks) {
        if (has_any_changed(it->watched)) reload(app, it);
        it->look_time = now();
    }
    take_keys(app, it);
    if (!it->uses_own_camera) navigate(app, &it->cameras, &it->pointer, it->steers_3d, seconds);
    place_cameras(kn_app_world(app), &it->cameras);
    if (it->pointer.has_clicked) select_at_pointer(app, it);
    it->pointer.drag = it->pointer.slide = kn_vec2_zero;
    it->pointer.has_clicked = false;
}

static void on_input(kn_app *app, const kn_input *input, void *context) {
    track_pointer(&((viewer *)context)->pointer, input, kn_app_view(app).pixel_ratio);
}

static void write_help(FILE *out, const kn_app *app, const viewer *it) {
    if (it->uses_own_camera) {
        fputs("C free camera", out);
    } else {
        fputs(it->steers_3d ? "drag orbit   right-drag pan   wheel dolly" : "drag pan   wheel zoom", out);
        if (it->cameras.sees2 && it->cameras.sees3) fputs(it->steers_3d ? "   Tab 2D" : "   Tab 3D", out);
        if (it->cameras.own2.bits || it->cameras.own3.bits) fputs("   C scene's camera", out);
    }
    fprintf(out, "   click select   F frame   Space %s   . step ", kn_app_is_paused(app) ? "PLAY" : "pause");
    for (unsigned bit = 0; KN_DEBUG_ALL >> bit; bit++)
        fprintf(out, it->debug >> bit & 1 ? "  %u [%s]" : "  %u %s", bit + 1, debug_names[bit]);
    fputs("   Esc quit", out);
}

static void fill_panel(kn_app *app, viewer *it, const kn_view *view, panel_name name) {
    char text[PANEL_BYTES] = "";
    FILE *out = fmemopen(text, sizeof text - 1, "w");
    if (!out) return;
    if (name == PANEL_HELP) write_help(out, app, it);
    if (name == PANEL_SELECTION && it->selected.bits) describe_entity(out, kn_app_world(app), it->selected);
    fclose(out);
    force_utf8(text);
    set_panel(&it->overlay, view, name, text);
}

static void on_draw(kn_app *app, void *context) {
    viewer *it = context;
    kn_world *world = kn_app_world(app);
    kn_view view = view_through(app, &it->cameras, it->uses_own_camera);
    kn_app_draw(app, &view, true);

    kn_vec3 corners[8];
    if (it->selected.bits) outline_entity(world, &view, it->selected, corners);
    set_outline(&it->overlay, &view, it->selected.bits ? corners : NULL);
    set_panel(&it->overlay, &view, PANEL_ERROR, it->error);
    fill_panel(app, it, &view, PANEL_SELECTION);
    fill_panel(app, it, &view, PANEL_HELP);
    draw_overlay(&it->overlay, &view);
}

static void print_app_error(kn_status status, const char *message, void *context) {
    *(kn_status *)context = status;
    print_error(status, message, NULL);
}

static bool run_window(viewer *it) {
    const arguments *given = it->given;
    char escaped[1024], title[sizeof escaped + 16];
    kn_copy_escaped(escaped, sizeof escaped, kn_shorten_path(given->file).text, "");
    snprintf(title, sizeof title, "%s - kaname view", escaped);
    force_utf8(title);
    kn_status failure = KN_OK;
    kn_app *app =
        kn_app_create(&(kn_app_def){ .title = title,
                                     .width = given->width,
                                     .height = given->height,
                                     .background = dark_background,
                                     .world = { .on_error = print_app_error, .error_context = &failure },
                                     .on_frame = on_frame,
                                     .on_draw = on_draw,
                                     .on_input = on_input,
                                     .context = it });
    if (!app && failure == KN_ERROR_DEVICE)
        fputs("kaname: view needs a display; with none, draw a picture: kaname shot FILE -o OUT.png\n",
              stderr);
    bool is_shown = app && open_overlay(&it->overlay, app) && show_scene(app, it);
    if (is_shown) {
        it->debug = choose_debug(kn_app_world(app), given);
        kn_app_set_debug(app, it->debug);
        frame(app, it);
        it->steers_3d = it->cameras.sees3;
        place_cameras(kn_app_world(app), &it->cameras);
        is_shown = kn_app_run(app) == KN_OK;
    }
    close_overlay(&it->overlay);
    kn_app_destroy(app);
    return is_shown;
}

int run_view(const arguments *given) {
    viewer it = { .given = given, .scene = { .path = given->file, .confine_to = given->confine_to } };
    bool is_shown = try_scene(&it) && run_window(&it);
    forget_files(&it.watched);
    free(it.scene.content.bytes);
    return is_shown ? EXIT_SUCCESS : EXIT_BAD_FILE;
}
