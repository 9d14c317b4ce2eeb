// What takes the mixer's samples: a device while there is one, the program, or nothing.
#include "app/app.h"

#include <math.h>

// A try at opening a device takes a part of a frame, so the tries grow further apart. In seconds.
#define LEAST_RETRY_DELAY 0.25
#define MOST_RETRY_DELAY 4.0

static void fill_speaker(void *mixer, float *samples, int32_t frames) {
    kn_mixer_mix(mixer, samples, frames);
}

void kn_audio_close_speaker(kn_audio *audio) {
    kn_speaker_close(audio->speaker);
    audio->speaker = NULL;
}

void kn_audio_seek_speaker(kn_app *app, float seconds) {
    kn_audio *audio = &app->audio;
    if (audio->sound_count == 0 || audio->is_mixed_by_user || app->def.offscreen) return;
    audio->since_try += seconds;
    if (kn_speaker_is_lost(audio->speaker)) {
        kn_audio_close_speaker(audio);
        if (audio->since_try > MOST_RETRY_DELAY)
            audio->retry_delay = 0; // It was not a device that keeps failing.
    }
    if (audio->speaker || audio->since_try < audio->retry_delay) return;
    audio->since_try = 0;
    audio->retry_delay = fmin(fmax(2 * audio->retry_delay, LEAST_RETRY_DELAY), MOST_RETRY_DELAY);
    audio->speaker = kn_speaker_open(app->platform, fill_speaker, &audio->mixer);
}

void kn_audio_pass_time(kn_app *app, float seconds) {
    kn_audio *audio = &app->audio;
    if (!audio->speaker && !audio->is_mixed_by_user) kn_mixer_skip(&audio->mixer, seconds);
    kn_audio_seek_speaker(app, seconds);
    kn_audio_tend_streams(app);
}

kn_status kn_app_mix(kn_app *app, float *samples, int32_t frames) {
    if (!app) return KN_ERROR_ARGUMENT;
    if (frames < 0 || (frames > 0 && !samples))
        return kn_app_fail(app->world, KN_ERROR_ARGUMENT, "%s: the samples are null, or the frames below 0",
                           __func__);
    kn_audio_close_speaker(&app->audio);
    app->audio.is_mixed_by_user = true;
    if (frames > 0) kn_mixer_mix(&app->audio.mixer, samples, frames);
    kn_audio_tend_streams(app);
    return KN_OK;
}
