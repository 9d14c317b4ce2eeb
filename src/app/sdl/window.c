// The window and its GL context.
#include "app/sdl/state.h"
#include "app/support.h"

#include <stdlib.h>
#include <string.h>

static const char display_advice[] = "Set KANAME_SHOT=FILE.png to draw a picture without one";
static const char gl_advice[] =
    "OpenGL ES 3 or OpenGL 3.3 is needed (libegl1, libgles2 and libgl1-mesa-dri on "
    "Debian and Ubuntu)";

/// A null `drivers` means SDL's default list.
static bool start_video(kn_platform *platform, const char *drivers) {
    if (drivers) SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, drivers, SDL_HINT_OVERRIDE);
    bool is_started = KN_SDL_OK(SDL_InitSubSystem(SDL_INIT_VIDEO));
    if (drivers) SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
    if (is_started) platform->subsystems |= SDL_INIT_VIDEO;
    return is_started;
}

static void stop_video(kn_platform *platform) {
    if (platform->context) SDL_GL_DestroyContext(platform->context);
    if (platform->window) SDL_DestroyWindow(platform->window);
    SDL_QuitSubSystem(platform->subsystems);
    *platform = (kn_platform){ .world = platform->world, .def = platform->def };
}

/// False, too, where SDL falls back to a driver that shows nothing.
static bool start_display(kn_platform *platform) {
    const char *drivers = NULL;
#ifdef __linux__
    // Merely asking for Wayland where there can be none prints an error.
    bool may_have_wayland =
        getenv("XDG_RUNTIME_DIR") || getenv("WAYLAND_DISPLAY") || getenv("WAYLAND_SOCKET");
    if (!may_have_wayland && !SDL_GetHint(SDL_HINT_VIDEO_DRIVER)) drivers = "x11,kmsdrm";
#endif
    if (!start_video(platform, drivers)) return false;
    const char *driver = SDL_GetCurrentVideoDriver();
    return strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0 && strcmp(driver, "evdev") != 0;
}

static int in_units(const kn_platform *platform, int32_t points) {
    float scale = platform->window ? kn_sdl_window_scale(platform) : platform->primary_scale;
    return (int)SDL_lroundf((float)points * scale);
}

static bool try_context(kn_platform *platform, bool is_es) {
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        is_es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, is_es ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, is_es ? 0 : SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);

    const kn_app_def *def = platform->def;
    uint32_t flags =
        SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY;
    platform->window = kn_sdl_create_window(def->title, def->offscreen ? 1 : in_units(platform, def->width),
                                            def->offscreen ? 1 : in_units(platform, def->height), flags);
    if (!platform->window) return false;
    platform->context = SDL_GL_CreateContext(platform->window);
    if (platform->context) return true;
    SDL_DestroyWindow(platform->window);
    platform->window = NULL;
    return false;
}

static bool open_context(kn_platform *platform) {
    return try_context(platform, true) || try_context(platform, false);
}

static kn_status open_offscreen(kn_platform *platform) {
    // SDL would turn Ctrl+C into an event, which such a program may never read.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (start_video(platform, "offscreen") && open_context(platform)) return KN_OK;

    // That driver needs EGL. Without it, a hidden window serves.
    char cause[256];
    SDL_strlcpy(cause, SDL_GetError(), sizeof cause);
    stop_video(platform);
    if (start_display(platform) && open_context(platform)) return KN_OK;
    return kn_app_fail(platform->world, KN_ERROR_DEVICE, "kn_app_create: cannot draw offscreen (%s). %s",
                       cause, gl_advice);
}

static kn_status open_window(kn_platform *platform) {
    if (!start_display(platform))
        return kn_app_fail(platform->world, KN_ERROR_DEVICE,
                           "kn_app_create: there is no display to open a window on. %s", display_advice);
    platform->primary_scale = kn_sdl_primary_scale();
    // Some compositors would turn off for the whole desktop. They bypass a fullscreen window unasked.
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0", SDL_HINT_DEFAULT);
    if (!open_context(platform))
        return kn_app_fail(platform->world, KN_ERROR_DEVICE,
                           "kn_app_create: cannot draw in a window (%s). %s", SDL_GetError(), gl_advice);
    SDL_GL_SetSwapInterval(1);
    if (platform->def->fullscreen) kn_sdl_set_fullscreen(platform->window, true);
    SDL_ShowWindow(platform->window);
    return KN_OK;
}

/// Gamepads are optional. SDL would lose track of them without the focus, so it is told to report everything,
/// and kn_gamepads_report does the filtering.
static void start_gamepads(kn_platform *platform) {
    if (!KN_SDL_OK(SDL_InitSubSystem(SDL_INIT_GAMEPAD))) return;
    platform->subsystems |= SDL_INIT_GAMEPAD;
    platform->hears_background = SDL_GetHintBoolean(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, false);
    if (!platform->hears_background) SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
}

static void stop_gamepads(kn_platform *platform) {
    if (!(platform->subsystems & SDL_INIT_GAMEPAD)) return;
    for (int i = 0; i < KN_MAX_GAMEPADS; i++) {
        if (platform->gamepads[i]) SDL_CloseGamepad(platform->gamepads[i]);
    }
    if (!platform->hears_background) SDL_ResetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS);
    // Stopped in one call with the video, they would leave SDL 2's events and signal handlers running.
    SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
    platform->subsystems ^= SDL_INIT_GAMEPAD;
}

kn_platform *kn_platform_open(kn_world *world, const kn_app_def *def) {
    if (SDL_WasInit(SDL_INIT_VIDEO)) {
        kn_app_fail(world, KN_ERROR_EXISTS,
                    "kn_app_create: there is an app already, or SDL's video is in use; close that first");
        return NULL;
    }
    kn_platform *platform = kn_app_allocate(&def->world.allocator, sizeof *platform);
    if (!platform) {
        kn_app_fail_memory(world, "kn_app_create");
        return NULL;
    }
    *platform = (kn_platform){ .world = world, .def = def };
    kn_sdl_prepare();
    if ((def->offscreen ? open_offscreen(platform) : open_window(platform)) != KN_OK) {
        kn_platform_close(platform);
        return NULL;
    }
    start_gamepads(platform);
    kn_sdl_update_screen_saver(platform);
    return platform;
}

void kn_platform_close(kn_platform *platform) {
    if (!platform) return;
    stop_gamepads(platform);
    stop_video(platform);
    if (!SDL_WasInit(0)) SDL_Quit(); // Unless the program uses SDL itself.
    kn_app_release(&platform->def->world.allocator, platform, sizeof *platform);
}

void *kn_platform_find_function(const char *name, void *context) {
    (void)context;
    return kn_sdl_find_function(name);
}

void kn_platform_version(int32_t version[3]) {
    kn_sdl_version(version);
}

/// The system takes the keyboard and the mouse as signs of life, but not a gamepad.
void kn_sdl_update_screen_saver(kn_platform *platform) {
    bool may_seem_idle = SDL_GetWindowFlags(platform->window) & SDL_WINDOW_FULLSCREEN;
    for (int i = 0; i < KN_MAX_GAMEPADS; i++)
        may_seem_idle |= platform->gamepads[i] != NULL;
    bool allows = !(platform->has_focus && may_seem_idle);
    if (allows == platform->allows_screen_saver) return;
    platform->allows_screen_saver = allows;
    if (SDL_GetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER)) return; // The program or the player has chosen.
    if (allows)
        SDL_EnableScreenSaver();
    else
        SDL_DisableScreenSaver();
}

kn_surface kn_platform_surface(const kn_platform *platform) {
    int width = 0, height = 0, units = 0;
    SDL_GetWindowSizeInPixels(platform->window, &width, &height);
    SDL_GetWindowSize(platform->window, &units, NULL);
    if (width <= 0 || height <= 0 || units <= 0) return (kn_surface){ 1, 1, 1, true };
    return (kn_surface){ width, height, (float)width / (float)units * kn_sdl_window_scale(platform),
                         SDL_GetWindowFlags(platform->window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN) };
}

void kn_platform_present(kn_platform *platform) {
    SDL_GL_SwapWindow(platform->window);
}

void kn_platform_set_title(kn_platform *platform, const char *title) {
    SDL_SetWindowTitle(platform->window, title);
}

kn_status kn_platform_set_fullscreen(kn_platform *platform, bool fullscreen) {
    if (kn_sdl_set_fullscreen(platform->window, fullscreen)) return KN_OK;
    return kn_app_fail(platform->world, KN_ERROR_DEVICE, "kn_app_set_fullscreen: the display refused (%s)",
                       SDL_GetError());
}

kn_status kn_platform_resize(kn_platform *platform, int32_t width, int32_t height) {
    if (kn_sdl_set_size(platform->window, in_units(platform, width), in_units(platform, height)))
        return KN_OK;
    return kn_app_fail(platform->world, KN_ERROR_DEVICE, "kn_app_resize: the display refused (%s)",
                       SDL_GetError());
}
