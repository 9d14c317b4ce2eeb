// The platform on SDL.
#ifndef KN_APP_SDL_STATE_H
#define KN_APP_SDL_STATE_H

#include "app/platform.h"
#include "app/sdl/versions.h"

struct kn_speaker {
    kn_sdl_audio_device device;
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
};

#endif
