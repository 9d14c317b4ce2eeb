// An app's sounds, its mixer, and the device that plays it.
#ifndef KN_APP_SOUND_AUDIO_H
#define KN_APP_SOUND_AUDIO_H

#include "app/platform.h"
#include "app/sound/mixer.h"

typedef struct kn_audio {
    kn_block sounds; ///< Of pointers, null once unloaded. A handle is an index plus 1.
    size_t sound_count;

    kn_mixer mixer;      ///< While there is a speaker, only under its lock.
    kn_speaker *speaker; ///< May be null.
    bool has_sought_speaker, is_mixed_by_user;
    kn_voice music;
} kn_audio;

/// Null for a null or stale sound.
const kn_samples *kn_audio_samples(const kn_app *app, kn_sound sound);

/// Opens the device, the first time that an app with a window has a sound.
void kn_audio_seek_speaker(kn_app *app);

/// Moves the voices on by a frame, unless something else does.
void kn_audio_pass_time(kn_audio *audio, float seconds);

void kn_audio_close(kn_app *app);

#endif
