// The main loop: frames, and fixed steps.
#include "app/app.h"

#include <math.h>

#define MEAN_FRAMES 32

static kn_status step(kn_app *app) {
    kn_replay_send_due(app);
    app->steps++;
    kn_input_state of_frame = app->current_input;
    app->current_input = kn_input_take(&app->for_step);
    app->activity ^= KN_IN_STEP;
    kn_view view = kn_app_view(app);
    view.lag = 0; // Otherwise picking would depend on the clock, and a replay could differ.
    kn_status status = kn_pointing_deliver(&app->pointing, app->world, &view);
    if (status == KN_OK) status = kn_world_step(app->world, app->def.step);
    app->activity ^= KN_IN_STEP;
    app->current_input = of_frame;
    kn_replay_send_due(app); // Sent now, so that a recorded close stops the next step.
    return status;
}

kn_status kn_app_step(kn_app *app) {
    kn_status status = kn_app_require(app, __func__, KN_IN_STEP | KN_IN_PICTURE);
    return status == KN_OK ? step(app) : status;
}

/// A display shows its frames evenly, though their measured times jitter. At the step's rate, that jitter
/// would give one frame no step and the next two.
static double smooth_frame_time(kn_clock *clock, double seconds, double step) {
    if (clock->frames < MEAN_FRAMES) clock->frames++;
    clock->mean_frame += (fmin(seconds, 2 * step) - clock->mean_frame) / clock->frames;
    bool is_in_time = fabs(clock->mean_frame - step) < step / 50 && fabs(seconds - step) < step / 4;
    return is_in_time ? step : fmin(seconds, fmax(KN_MAX_CATCH_UP, step));
}

static kn_status run_due_steps(kn_app *app, float seconds) {
    kn_clock *clock = &app->clock;
    double length = app->def.step, passed = smooth_frame_time(clock, seconds, length);
    if (app->is_paused) return KN_OK;

    // After a pause the picture stays at the latest step until another has run; otherwise it would jump back.
    bool is_moving = clock->lag > 0;
    kn_status status = KN_OK;
    clock->accumulator += passed;
    // Three thirds of a step make a step, however they were rounded.
    while (clock->accumulator >= length * (1 - 1e-5) && status == KN_OK && !app->is_quitting) {
        clock->accumulator -= length;
        is_moving = true;
        status = step(app);
    }
    clock->accumulator =
        fmin(clock->accumulator, length); // Steps skipped by a failure or a quit do not pile up.
    if (is_moving && !app->is_paused) clock->lag = (float)fmin(fmax(1 - clock->accumulator / length, 0), 1);
    return status;
}

/// A frame of KANAME_SHOT is one step, and only the last is drawn.
static kn_status run_shot(kn_app *app) {
    bool is_due = app->shot.steps_left > 0 && !app->is_quitting;
    if (is_due) app->shot.steps_left--;
    kn_status status = is_due && !app->is_paused ? step(app) : KN_OK;
    if (status != KN_OK || (app->shot.steps_left > 0 && !app->is_quitting)) return status;
    app->is_quitting = true;
    return kn_app_save_png(app, app->shot.path.bytes);
}

static kn_status run_frame(kn_app *app, float seconds) {
    bool is_shot = app->shot.path.bytes != NULL;
    kn_audio_pass_time(app, is_shot ? app->def.step : seconds);
    kn_replay_send_due(app);
    if (!is_shot) { // A shot must not depend on a gamepad.
        kn_platform_poll(app->platform, app);
        kn_gamepads_resend_held(app);
    }
    if (!app->def.offscreen) app->surface = kn_platform_surface(app->platform);
    app->current_input = kn_input_take(&app->for_frame);
    if (app->def.on_frame) app->def.on_frame(app, app->def.context);
    if (is_shot) return run_shot(app);
    kn_status status = run_due_steps(app, seconds);
    return status == KN_OK ? kn_app_present(app) : status;
}

bool kn_app_frame(kn_app *app, float seconds) {
    if (kn_app_require(app, __func__, KN_IN_ANYTHING) != KN_OK) return false;
    if (!isfinite(seconds) || seconds < 0) {
        kn_app_fail(app->world, KN_ERROR_ARGUMENT, "%s: the seconds must be finite, and 0 or more", __func__);
        return false;
    }
    app->activity ^= KN_IN_FRAME;
    app->status = run_frame(app, seconds);
    app->activity ^= KN_IN_FRAME;
    return app->status == KN_OK && !app->is_quitting;
}

kn_status kn_app_run(kn_app *app) {
    kn_status status = kn_app_require(app, __func__, KN_IN_ANYTHING);
    if (status != KN_OK) return status;
    if (app->shot.path.bytes) {
        while (kn_app_frame(app, app->def.step)) {
        }
    } else {
        kn_platform_run(app->platform, app);
    }
    app->is_quitting = false;
    return app->status;
}

void kn_app_quit(kn_app *app) {
    if (app) app->is_quitting = true;
}

bool kn_app_is_paused(const kn_app *app) {
    return app && app->is_paused;
}

void kn_app_set_paused(kn_app *app, bool paused) {
    if (!app) return;
    app->is_paused = paused;
    if (paused) app->clock.accumulator = app->clock.lag = 0;
}
