// An app's sounds, its mixer, and the device that plays it.
#ifndef KN_APP_SOUND_AUDIO_H
#define KN_APP_SOUND_AUDIO_H

#include "app/platform.h"
#include "app/sound/mixer.h"

typedef struct kn_open_stream kn_open_stream;

typedef struct kn_audio {
    kn_block sounds; ///< Of pointers, null once unloaded. A handle is an index plus 1.
    size_t sound_count;
    kn_open_stream *streams;
    bool has_met_damage; ///< In a stream, since the last report.

    kn_mixer mixer;                ///< While there is a speaker, only under its lock.
    kn_speaker *speaker;           ///< May be null.
    double since_try, retry_delay; ///< In seconds, of the tries to open a speaker.
    bool is_mixed_by_user;
    kn_voice music;
} kn_audio;

// sounds.c

/// Null for a null or stale sound.
const kn_samples *kn_audio_samples(const kn_app *app, kn_sound sound);

/// Opens a stream for a voice of a sound that is not decoded. Null if there is no memory.
kn_sound_stream *kn_audio_open_stream(kn_app *app, kn_sound sound, bool loops);

/// Closes the streams that no lane plays, and reports the damage that streams have met.
void kn_audio_tend_streams(kn_app *app);

void kn_audio_close(kn_app *app);

// output.c

/// Opens the device, if the app has a window and a sound, and a try is due now that `seconds` have passed.
void kn_audio_seek_speaker(kn_app *app, float seconds);
void kn_audio_close_speaker(kn_audio *audio);

/// Looks after the device and the streams, and moves the voices on by a frame unless something else does.
void kn_audio_pass_time(kn_app *app, float seconds);

#endif
