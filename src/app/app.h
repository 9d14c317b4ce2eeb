// The app's state, and the functions that its files share.
#ifndef KN_APP_APP_H
#define KN_APP_APP_H

#include "app/input.h"
#include "app/platform.h"
#include "app/pointing.h"
#include "app/recording/recording.h"
#include "app/render/target.h"
#include "app/sound/audio.h"
#include "app/support.h"

/// Flags for the calls in progress, since hooks and handlers may re-enter the app.
enum {
    KN_IN_FRAME = 1,
    KN_IN_STEP = 2,
    KN_IN_PICTURE = 4,
    KN_IN_LIST = 8,
    KN_IN_INPUT = 16,
    KN_IN_ANYTHING = 31
};

typedef struct kn_clock {
    double accumulator; ///< The seconds that have not been stepped yet.
    double mean_frame;  ///< The mean duration of the latest frames.
    int32_t frames;     ///< The number of frames in that mean.
    float lag;
} kn_clock;

typedef struct kn_shot {
    kn_block path; ///< Empty unless KANAME_SHOT is set.
    int64_t steps_left;
} kn_shot;

struct kn_app {
    kn_app_def def;
    kn_world *world;
    kn_platform *platform;
    kn_renderer *renderer;
    const kn_gl *gl;

    kn_surface surface;
    kn_target target;
    kn_block pixels;
    uint32_t debug;
    kn_color clear_color;     ///< Of the picture being drawn.
    kn_status picture_status; ///< The first failure in that picture.

    kn_input_state for_step, for_frame; ///< Accumulating events.
    kn_input_state current_input;       ///< What the getters return.
    kn_pointing pointing;
    kn_gamepads gamepads;

    kn_recorder recorder;
    kn_replay replay;
    int64_t steps; ///< The number of steps begun.

    kn_audio audio;
    kn_clock clock;
    kn_shot shot;
    uint32_t activity;
    bool is_paused, is_quitting;
    kn_status status; ///< Of the latest frame.
};

/// KN_ERROR_BUSY if any of `activities` is in progress, and KN_ERROR_ARGUMENT for a null app.
kn_status kn_app_require(kn_app *app, const char *call, uint32_t activities);

static inline bool kn_app_is_replaying(const kn_app *app) {
    return app->steps < app->replay.last_step;
}

// gamepads.c

/// Sends the held buttons, sticks and triggers that the app has missed, if the player has control again.
void kn_gamepads_resend_held(kn_app *app);

// input.c

/// Applies an event, which must be valid.
void kn_app_accept(kn_app *app, const kn_input *input);

// shot.c

kn_status kn_shot_read_environment(kn_app *app);

// picture.c

/// Resizes the render target, in pixels.
kn_status kn_app_size_target(kn_app *app, const char *call, int32_t width, int32_t height);

/// Draws a frame, and shows it if there is a window.
kn_status kn_app_present(kn_app *app);

#endif
