#include "rig.h"

#include "waves.h"

#include <kaname/io.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FONT_PATH "/usr/share/fonts/truetype/vlgothic/VL-Gothic-Regular.ttf"
#define SOUND_PATH KN_SOURCE_DIR "/examples/games/cave/assets/coin.wav"

static void hear(kn_status status, const char *message, void *context) {
    rig *r = context;
    if (!r->is_calling) return;
    r->reports++;
    r->status = status;
    snprintf(r->message, sizeof r->message, "%s", message);
}

static kn_world_def world_def(rig *r) {
    return (kn_world_def){ test_world_def(&r->counts).allocator, .on_error = hear, .error_context = r };
}

static void make_call(rig *r, call *it) {
    r->is_calling = true;
    call_make(it);
    r->is_calling = false;
}

static void on_draw(kn_app *app, void *context) {
    (void)app;
    rig *r = context;
    if (r->in_on_draw) make_call(r, r->in_on_draw);
}

static void quit(kn_app *app, void *context) {
    (void)context;
    kn_app_quit(app);
}

static void *find_function(const char *name, void *context) {
    return kn_app_find_gl_function(((const rig *)context)->app, name);
}

void rig_write_files(void) {
    static const kn_color pixels[4];
    stage s;
    stage_fill(&s, kn_world_create(NULL));
    assert_ok(kn_world_last_status(s.world));
    assert_ok(kn_knb_save_file(s.world, "scene.knb", &(kn_save_def){ .embed_assets = true }));
    assert_ok(kn_png_save_file(s.world, "image.png", pixels, 2, 2));
    stage_release(&s);
    kn_world_destroy(s.world);
}

void rig_require_font(void) {
    if (access(FONT_PATH, R_OK) != 0 && !getenv("CI")) skip();
}

static void add_file(examples *all, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) fail_msg("%s cannot be read", path);
    fseek(file, 0, SEEK_END);
    size_t size = (size_t)ftell(file);
    rewind(file);
    void *bytes = block_add(&all->blocks, NULL, size);
    assert_int_equal(fread(bytes, 1, size, file), size);
    fclose(file);
    VALUE("*", "path", const char *, path);
    VALUE("*", "bytes", const void *, bytes);
    VALUE("*", "size", size_t, size);
}

static void add_file_examples(examples *all, rig *r, const api_function *function) {
    VALUE("kn_knb_*_file kn_scene_*_file", "path", const char *, "scene.knb");
    VALUE("kn_scene_*", "bytes", const void *, r->stage.saved.bytes);
    VALUE("kn_scene_*", "size", size_t, r->stage.saved.size);
    VALUE("kn_*save*", "path", const char *, "written.knb");
    VALUE("kn_scene_save_file", "path", const char *, "written.json");
    VALUE("kn_*png*", "path", const char *, "written.png");
    POINTER("*", "*", kn_image_load_def, { .name = "loaded" });
    POINTER("*", "*", kn_font_load_def, { "loaded", 12, .density = 1 });
    if (matches("kn_image_load*", function->name)) add_file(all, "image.png");
    if (matches("kn_font_load*", function->name)) add_file(all, FONT_PATH);
    if (matches("kn_sound_*", function->name)) add_file(all, SOUND_PATH);
}

static void add_app_examples(examples *all, rig *r) {
    POINTER("*", "*", kn_world_def, world_def(r));
    POINTER("*", "*", kn_app_def, { "title", 8, 8, .offscreen = true, .world = world_def(r) });
    POINTER("*", "*", kn_renderer_def, { find_function, .context = r, .allocator = world_def(r).allocator });
    VALUE("*", "*", kn_app *, r->app);
    VALUE("*", "*", const kn_app *, r->app);
    VALUE("*", "*", kn_renderer *, r->renderer);
    VALUE("*", "*", const kn_renderer *, r->renderer);
    VALUE("*", "*", kn_lighting, { kn_color_white, kn_color_black, r->stage.camera, { 1, 1, 1 } });
    POINTER("kn_renderer_draw", "*", kn_draw_list, { { 0, 0, 48, 48 }, { 0, 0, 48, 48 }, .pixel_ratio = 1 });
    VALUE("kn_renderer_draw", "screen_height", int32_t, 48);
    VALUE("kn_app_find_gl_function", "name", const char *, "glClear");
    VALUE("*", "*", kn_sound, r->sound);
    VALUE("*", "*", kn_voice, r->voice);
    POINTER("*", "*", kn_voice_def, { -6, 0.5f, .semitones = 12 });
    VALUE("*", "*", kn_key, KN_KEY_D);
    VALUE("*", "*", kn_button, KN_BUTTON_EAST);
    VALUE("*", "gamepad", int32_t, 0);
    POINTER("*", "*", kn_input, { KN_INPUT_KEY, KN_KEY_B, .is_down = true });
    POINTER("*", "*", kn_input, { KN_INPUT_TOUCH, .is_down = true, .position = { 1, 2 }, .touch = 2 });
    POINTER("*", "*", kn_input, { KN_INPUT_WHEEL, .wheel = { 1, 2 } });
    POINTER("*", "*", kn_input, { KN_INPUT_BUTTON, .is_down = true, .gamepad = 1, .button = KN_BUTTON_WEST });
    POINTER("*", "*", kn_input,
            { KN_INPUT_CONTROL, .gamepad = 1, .control = KN_CONTROL_LEFT_Y, .value = 0.5f });
}

// The key and the button are down, and have been pressed and released too.
static void use_app(rig *r) {
    kn_app *app = r->app;
    kn_app_send(app, &(kn_input){ .kind = KN_INPUT_PLUG });
    for (int i = 0; i < 3; i++) {
        kn_app_send(app, &(kn_input){ KN_INPUT_KEY, KN_KEY_D, .is_down = i != 1 });
        kn_app_send(app, &(kn_input){ KN_INPUT_BUTTON, .is_down = i != 1, .button = KN_BUTTON_EAST });
    }
    kn_app_send(app, &(kn_input){ KN_INPUT_MOUSE, .position = { 3, 4 } });
    kn_app_send(app, &(kn_input){ KN_INPUT_TOUCH, .is_down = true, .position = { 3, 4 } });
    kn_app_set_paused(app, true);
    kn_app_frame(app, 0);

    static sound_file file;
    make_wav((wave){ 0.5, 440, .frames = 100 }, &file);
    r->stale_sound = kn_sound_load(app, file.bytes, file.size);
    r->stale_voice = kn_sound_play(app, r->stale_sound, NULL);
    kn_sound_unload(app, r->stale_sound);
    r->sound = kn_sound_load(app, file.bytes, file.size);
    r->voice = kn_sound_play(app, r->sound, NULL);
}

// The renderer has a world of its own, and only borrows the app's GL context.
static void use_renderer(rig *r) {
    r->renderer = kn_renderer_create(r->stage.world, &(kn_renderer_def){ find_function, .context = r });
    kn_draw_list list;
    kn_world_draw(r->stage.world, &(kn_view){ { 0, 0, 48, 48 }, .clamps_uvs = true }, &list);
    kn_renderer_draw(r->renderer, &list, 48);
}

void rig_open(rig *r, const api_function *function) {
    memset(r, 0, sizeof *r);
    const char *name = function->name;
    bool is_of_renderer = matches("renderer.h", function->header);
    if (is_of_renderer ||
        (matches("app.h input.h sound.h", function->header) && !matches("*_create", name))) {
        r->app = kn_app_create(&(kn_app_def){ .width = 48,
                                              .height = 48,
                                              .offscreen = true,
                                              .world = world_def(r),
                                              .on_frame = matches("kn_app_run", name) ? quit : NULL,
                                              .on_draw = on_draw,
                                              .context = r });
        assert_non_null(r->app);
        use_app(r);
    }
    kn_world_def def = world_def(r);
    stage_fill(&r->stage, r->app && !is_of_renderer ? kn_app_world(r->app) : kn_world_create(&def));
    if (is_of_renderer && !matches("*_create", name)) use_renderer(r);
    assert_string_equal(kn_world_last_error(r->stage.world), "");
    examples_add_core(&r->examples, &r->stage);
    add_file_examples(&r->examples, r, function);
    add_app_examples(&r->examples, r);
}

void rig_close(rig *r) {
    kn_renderer_destroy(r->renderer);
    stage_release(&r->stage);
    if (r->stage.world != kn_app_world(r->app)) kn_world_destroy(r->stage.world);
    kn_app_destroy(r->app);
    blocks_release(&r->examples.blocks);
    long live_bytes = r->counts.live_bytes;
    memset(r, 0, sizeof *r);
    assert_int_equal(live_bytes, 0);
}

void rig_call(rig *r, call *it) {
    const char *name = it->function->name;
    r->reports = 0;
    if (matches("kn_app_draw kn_renderer_draw", name)) {
        r->in_on_draw = it;
        kn_app_read_pixels(r->app);
        r->in_on_draw = NULL;
    } else {
        make_call(r, it);
    }

    void *made;
    memcpy(&made, it->result, sizeof made);
    if (matches("kn_world_create", name)) kn_world_destroy(made);
    if (matches("kn_app_create", name)) kn_app_destroy(made);
    if (matches("kn_renderer_create", name)) kn_renderer_destroy(made);
    if (!matches("kn_world_destroy kn_app_destroy kn_renderer_destroy", name)) return;
    const void *destroyed = part_pointer(&it->arguments.items[1]);
    if (destroyed && destroyed != r->renderer) r->stage.world = NULL, r->app = NULL;
    if (destroyed) r->renderer = NULL;
}

static void mix_bytes(uint64_t *hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        *hash = (*hash ^ ((const unsigned char *)bytes)[i]) * 1099511628211U;
}

static void mix_number(uint64_t *hash, double number) {
    mix_bytes(hash, &number, sizeof number);
}

uint64_t rig_fingerprint(rig *r) {
    uint64_t hash = 1;
    kn_world *world = r->stage.world;
    if (!world) return hash;
    kn_saved_scene saved;
    assert_ok(kn_knb_save(world, &saved, NULL, NULL));
    mix_bytes(&hash, saved.bytes, saved.size);
    kn_saved_scene_release(&saved);
    for (kn_asset it = kn_asset_next(world, kn_asset_null); it.bits; it = kn_asset_next(world, it)) {
        if (strncmp(kn_asset_name(world, it), "kaname:", 7) == 0) continue; // Those are made on demand.
        mix_bytes(&hash, &it, sizeof it);
        mix_number(&hash, kn_asset_revision(world, it));
    }
    mix_number(&hash, (double)kn_snapshot_size(world, r->stage.snapshot));
    mix_number(&hash, kn_app_view(r->app).area.width);
    mix_number(&hash, kn_app_view(r->app).area.height);
    mix_number(&hash, kn_app_volume(r->app));
    mix_number(&hash, kn_sound_duration(r->app, r->sound));
    mix_number(&hash, kn_voice_is_playing(r->app, r->voice));
    kn_lighting lighting = kn_renderer_lighting(r->renderer);
    mix_bytes(&hash, &lighting.direction, sizeof lighting.direction);
    mix_bytes(&hash, &lighting.source, sizeof lighting.source);
    return hash;
}
