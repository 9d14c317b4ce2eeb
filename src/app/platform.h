// The platform interface: a GL context, a window, events, a clock and an audio device. A build has one folder
// that implements it.
#ifndef KN_APP_PLATFORM_H
#define KN_APP_PLATFORM_H

#include <kaname/app.h>

typedef struct kn_platform kn_platform;

/// Makes a GL context current. `def` has its defaults filled in, and outlives the platform. Here and below,
/// failures are reported to the world.
kn_platform *kn_platform_open(kn_world *world, const kn_app_def *def);
void kn_platform_close(kn_platform *platform);

void *kn_platform_find_function(const char *name, void *context);
void kn_platform_version(int32_t version[3]);

/// Passes the pending events to kn_app_send, or those of gamepads to kn_gamepads_report.
void kn_platform_poll(kn_platform *platform, kn_app *app);

/// Takes every change of a gamepad, with or without the focus.
void kn_gamepads_report(kn_app *app, kn_input input);

/// False while the player is using the gamepads for another window.
bool kn_platform_hears_gamepads(const kn_platform *platform);

/// Calls kn_app_frame at the display's refresh rate, until it returns false.
void kn_platform_run(kn_platform *platform, kn_app *app);

// The rest are only for an app with a window.

typedef struct kn_surface {
    int32_t width, height; ///< In pixels.
    float pixel_ratio;
    bool is_hidden;
} kn_surface;

kn_surface kn_platform_surface(const kn_platform *platform);
void kn_platform_present(kn_platform *platform);
void kn_platform_set_title(kn_platform *platform, const char *title);
kn_status kn_platform_set_fullscreen(kn_platform *platform, bool fullscreen);

/// In points.
kn_status kn_platform_resize(kn_platform *platform, int32_t width, int32_t height);

typedef struct kn_speaker kn_speaker;

/// Writes stereo frames at KN_MIX_RATE. It may be called on another thread, but not while the speaker is
/// locked.
typedef void kn_speaker_hook(void *context, float *samples, int32_t frames);

/// Null if there is no device, which is no error. The other calls ignore null.
kn_speaker *kn_speaker_open(kn_platform *platform, kn_speaker_hook *fill, void *context);
void kn_speaker_close(kn_speaker *speaker);

/// Whether the device has gone, so that the speaker is to be closed and another opened.
bool kn_speaker_is_lost(const kn_speaker *speaker);

void kn_speaker_lock(kn_speaker *speaker);
void kn_speaker_unlock(kn_speaker *speaker);

#endif
