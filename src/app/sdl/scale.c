// The scale that the user chose for the desktop, where a window's units are pixels.
#include "app/sdl/state.h"

#if KANAME_SDL_VERSION == 3

static float scale_of(SDL_DisplayID display) {
    float scale = SDL_GetDisplayContentScale(display);
    return scale > 0 ? scale : 1;
}

float kn_sdl_primary_scale(void) {
    return scale_of(SDL_GetPrimaryDisplay());
}

float kn_sdl_window_scale(const kn_platform *platform) {
    return scale_of(SDL_GetDisplayForWindow(platform->window));
}

#else

#define UNSCALED_DPI 96

/// 0 for null, and for what is not a number.
static float to_number(const char *text) {
    return text ? (float)SDL_atof(text) : 0;
}

static bool load_function(void *library, const char *name, void *function) {
    void *address = SDL_LoadFunction(library, name);
    SDL_memcpy(function, &address, sizeof address);
    return address != NULL;
}

/// The resource Xft.dpi, which desktops set and SDL 2 does not report; or 0. Xlib is loaded as SDL loads it,
/// so that a program still starts on a system with no X11.
static float read_xft_dpi(void) {
    void *xlib = SDL_LoadObject("libX11.so.6");
    if (!xlib) return 0;
    void *(*open_display)(const char *name);
    char *(*get_default)(void *display, const char *program, const char *option);
    int (*close_display)(void *display);
    float dpi = 0;
    if (load_function(xlib, "XOpenDisplay", &open_display) &&
        load_function(xlib, "XGetDefault", &get_default) &&
        load_function(xlib, "XCloseDisplay", &close_display)) {
        void *display = open_display(NULL);
        if (display) {
            dpi = to_number(get_default(display, "Xft", "dpi"));
            close_display(display);
        }
    }
    SDL_UnloadObject(xlib);
    return dpi;
}

/// SDL 2 scales the units itself, except on X11. There the settings are those of SDL 3, in its order.
float kn_sdl_primary_scale(void) {
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0) return 1;
    float scales[] = { to_number(SDL_GetHint("SDL_VIDEO_X11_SCALING_FACTOR")), read_xft_dpi() / UNSCALED_DPI,
                       to_number(SDL_getenv("GDK_SCALE")) };
    for (size_t i = 0; i < SDL_arraysize(scales); i++) {
        if (scales[i] >= 0.5f && scales[i] <= 10) return scales[i];
    }
    return 1;
}

/// X11 has one scale for all its displays.
float kn_sdl_window_scale(const kn_platform *platform) {
    return platform->primary_scale;
}

#endif
