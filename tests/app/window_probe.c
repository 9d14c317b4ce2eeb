// The program that test_window.py drives: a window with a red corner, which prints what it is told.
#include <kaname/app.h>

#if KANAME_SDL_VERSION == 3
#include <SDL3/SDL.h>
#else
#define SDL_MAIN_HANDLED
#include <SDL.h>
#define SDL_ScreenSaverEnabled SDL_IsScreenSaverEnabled
#endif

#include <stdio.h>

typedef struct probe {
    kn_app *app;
    kn_rect drawn, shown;
    long frames;
} probe;

static void on_frame(kn_app *app, void *context) {
    probe *p = context;
    kn_view view = kn_app_view(app);
    // A frame late, so that a picture of that size is on the screen.
    if (p->drawn.width != p->shown.width || p->drawn.height != p->shown.height)
        printf("shown %g %g at %g\n", p->drawn.width, p->drawn.height, view.pixel_ratio);
    p->shown = p->drawn;
    p->drawn = view.area;
    p->frames++;

    if (kn_key_was_pressed(app, KN_KEY_R)) kn_app_resize(app, 200, 100);
    if (kn_key_was_pressed(app, KN_KEY_T)) kn_app_set_title(app, "renamed");
    if (kn_key_was_pressed(app, KN_KEY_F)) kn_app_set_fullscreen(app, true);
    if (kn_key_was_pressed(app, KN_KEY_S))
        printf("screen saver %s\n", SDL_ScreenSaverEnabled() ? "on" : "off");
    if (kn_key_was_pressed(app, KN_KEY_ESCAPE)) kn_app_quit(app);
}

static void on_step(kn_world *world, const kn_event *event, void *context) {
    (void)world, (void)event;
    const kn_app *app = ((probe *)context)->app;
    kn_mouse mouse = kn_app_mouse(app);
    for (int key = KN_KEY_A; key <= KN_MOUSE_RIGHT; key++) {
        bool is_pressed = kn_key_was_pressed(app, (kn_key)key);
        if (is_pressed && key < KN_MOUSE_LEFT) printf("pressed %d\n", key);
        if (is_pressed && key >= KN_MOUSE_LEFT)
            printf("clicked %d at %g %g\n", key, mouse.position.x, mouse.position.y);
        if (kn_key_was_released(app, (kn_key)key)) printf("released %d\n", key);
    }
    if (mouse.wheel.x != 0 || mouse.wheel.y != 0) printf("wheel %g %g\n", mouse.wheel.x, mouse.wheel.y);
}

int main(int count, char **arguments) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    probe p = { 0 };
    p.app = kn_app_create(&(kn_app_def){ .title = count > 1 ? arguments[1] : NULL,
                                         .width = 320,
                                         .height = 200,
                                         .background = { 0, 0, 255, 0 },
                                         .on_frame = on_frame,
                                         .context = &p });
    if (!p.app) return 1;
    kn_device device = kn_app_device(p.app);
    printf("SDL %d, %s, %s, samples %d\n", (int)device.sdl_version[0], device.gl_version, device.gl_renderer,
           (int)device.samples);

    kn_world *world = kn_app_world(p.app);
    kn_entity corner = kn_entity_create(world, &(kn_entity_def){ .size = { 40, 20 } });
    kn_graphic_add(world, corner, &(kn_graphic_def){ .fill = kn_rgb(0xFF0000) });
    kn_world_on(world, KN_EVENT_UPDATE, on_step, &p);
    kn_status status = kn_app_run(p.app);
    printf("%ld frames\n", p.frames);
    kn_app_destroy(p.app);
    return status != KN_OK;
}
