// The platform on SDL.
#ifndef KN_APP_SDL_STATE_H
#define KN_APP_SDL_STATE_H

#include "app/platform.h"
#include "app/sdl/versions.h"

struct kn_speaker {
    kn_sdl_audio_device device;
    bool has_failed; ///< At the latest try to open it.
    bool has_seen_removal;
    kn_speaker_hook *fill;
    void *context;
};

struct kn_platform {
    kn_world *world;
    const kn_app_def *def;
    SDL_Window *window; ///< Never shown, for an offscreen app.
    SDL_GLContext context;
    uint32_t subsystems;
    SDL_Gamepad *gamepads[KN_MAX_GAMEPADS];
    kn_speaker speaker;

    float primary_scale;
    bool is_running; ///< In kn_platform_run, which pumps the events itself.
    bool has_focus, allows_screen_saver;
    bool hears_background; ///< The program or the player asked SDL for gamepads without the focus.
};

// window.c

/// Lets the screen saver start, unless the player may be playing without the keyboard and the mouse.
void kn_sdl_update_screen_saver(kn_platform *platform);

// scale.c

/// A window's units, which the mouse uses too, per point: on the primary display, and on the window's.
float kn_sdl_primary_scale(void);
float kn_sdl_window_scale(const kn_platform *platform);

#endif
