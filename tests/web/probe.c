// The page that test_platform.mjs drives. It prints what it is told; and once Escape has ended its first app,
// it has one that is offscreen, and one with a loop of its own.
#include <kaname/app.h>

#include <stdio.h>

typedef struct probe {
    kn_view shown;
    int presses;
} probe;

static void on_input(kn_app *app, const kn_input *it, void *context) {
    (void)app;
    const char *way = it->is_down ? "down" : "up";
    ((probe *)context)->presses += it->kind == KN_INPUT_KEY && it->is_down;
    switch (it->kind) {
    case KN_INPUT_KEY: printf("key %d %s\n", (int)it->key, way); break;
    case KN_INPUT_MOUSE: printf("mouse %g %g\n", it->position.x, it->position.y); break;
    case KN_INPUT_WHEEL: printf("wheel %g %g\n", it->wheel.x + 0.0f, it->wheel.y + 0.0f); break;
    case KN_INPUT_TOUCH: printf("touch %g %g %s\n", it->position.x, it->position.y, way); break;
    case KN_INPUT_PLUG: printf("plug %d\n", (int)it->gamepad); break;
    case KN_INPUT_UNPLUG: printf("unplug %d\n", (int)it->gamepad); break;
    case KN_INPUT_BUTTON: printf("button %d %d %s\n", (int)it->gamepad, (int)it->button, way); break;
    case KN_INPUT_CONTROL: printf("control %d %d %g\n", (int)it->gamepad, (int)it->control, it->value); break;
    case KN_INPUT_FOCUS_LOST: puts("focus_lost"); break;
    case KN_INPUT_CLOSE: puts("close"); break;
    case KN_INPUT_MOUSE_AWAY: puts("mouse_away"); break;
    }
}

/// Half a second at 8 kHz, of a steady half.
static kn_sound make_sound(kn_app *app) {
    unsigned char file[44 + 4000] =
        "RIFF....WAVEfmt \20\0\0\0\1\0\1\0\x40\x1F\0\0\x40\x1F\0\0\1\0\10\0data\xA0\x0F\0";
    for (size_t i = 44; i < sizeof file; i++)
        file[i] = 192;
    return kn_sound_load(app, file, sizeof file);
}

static void on_frame(kn_app *app, void *context) {
    probe *it = context;
    kn_view view = kn_app_view(app);
    if (view.area.width != it->shown.area.width || view.area.height != it->shown.area.height)
        printf("size %g %g at %g\n", view.area.width, view.area.height, view.pixel_ratio);
    it->shown = view;

    if (kn_key_was_pressed(app, KN_KEY_T)) kn_app_set_title(app, "要 renamed");
    if (kn_key_was_pressed(app, KN_KEY_R)) kn_app_resize(app, 200, 100);
    if (kn_key_was_pressed(app, KN_KEY_F)) kn_app_set_fullscreen(app, true);
    if (kn_key_was_pressed(app, KN_KEY_W)) kn_app_set_fullscreen(app, false);
    if (kn_key_was_pressed(app, KN_KEY_S))
        kn_music_play(app, make_sound(app), &(kn_voice_def){ .pan = -0.5f });
    if (kn_key_was_pressed(app, KN_KEY_ESCAPE)) kn_app_quit(app);
}

static void print_error(kn_status status, const char *message, void *context) {
    (void)status, (void)context;
    puts(message);
}

int main(void) {
    probe it = { 0 };
    kn_app_def def = { .title = "probe",
                       .width = 320,
                       .height = 200,
                       .background = kn_rgb(0x0000FF),
                       .on_frame = on_frame,
                       .on_input = on_input,
                       .context = &it };
    kn_app *app = kn_app_create(&def);
    if (!app) return 1;
    kn_app_destroy(kn_app_create(&(kn_app_def){ .world.on_error = print_error }));
    kn_status status = kn_app_run(app);
    kn_app_destroy(app);
    printf("ran: %s, after %d presses\n", kn_status_name(status), it.presses);
    if (status != KN_OK || it.presses == 0) return 1;

    app = kn_app_create(&(kn_app_def){ .offscreen = true, .background = kn_rgb(0x102030) });
    const kn_color *pixels = kn_app_read_pixels(app);
    if (pixels) printf("offscreen %d %d %d\n", pixels->r, pixels->g, pixels->b);
    kn_app_destroy(app);

    def.background = kn_rgb(0x00FF00);
    it = (probe){ 0 };
    app = kn_app_create(&def);
    while (kn_app_frame(app, 1.0f / 60)) {
    }
    kn_app_destroy(app);
    printf("looped, for %d presses\n", it.presses);
    return 0;
}
