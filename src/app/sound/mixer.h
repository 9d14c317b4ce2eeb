// Voices, and their sum. It neither locks nor calls the user's allocator, so a device's thread may run it.
#ifndef KN_APP_SOUND_MIXER_H
#define KN_APP_SOUND_MIXER_H

#include "app/sound/samples.h"
#include "app/sound/stream.h"

/// A voice that was stopped keeps its lane while it fades.
enum {
    KN_LANE_COUNT = 2 * KN_MAX_VOICES
};

/// What a program can set of a voice. The volume and the pitch are linear.
typedef struct kn_voice_settings {
    float volume, pan, pitch;
    bool loops, is_paused;
} kn_voice_settings;

typedef struct kn_lane {
    const kn_samples *samples; ///< Null if the lane is free.
    kn_sound_stream *stream;   ///< Null if the samples are decoded. The lane does not own it.
    uint64_t voice;            ///< Zero once it is stopped or has ended.
    kn_voice_settings settings;

    kn_position position;    ///< In frames of the sound, counted on through the laps of a loop.
    float gains[2], aims[2]; ///< Left and right.
    int32_t ramp;            ///< The frames until the gains reach their aims.
} kn_lane;

typedef struct kn_mixer {
    kn_lane lanes[KN_LANE_COUNT];
    kn_resampler *resampler; ///< Null until there is a sound.
    uint64_t last_voice;
    float volume;
    float overload; ///< How far over 1 the sum has lately been.
} kn_mixer;

/// The index of its lane; -1 if the voice is null or over.
int kn_mixer_find(const kn_mixer *mixer, kn_voice voice);

/// Null if there are too many loops.
kn_voice kn_mixer_start(kn_mixer *mixer, const kn_samples *samples, kn_sound_stream *stream,
                        kn_voice_settings settings);

/// To be called when a lane's settings, or the mixer's volume, have changed.
void kn_mixer_aim(const kn_mixer *mixer, kn_lane *lane);

bool kn_mixer_plays(const kn_mixer *mixer, const kn_sound_stream *stream);

/// Frees every lane that plays them.
void kn_mixer_forget(kn_mixer *mixer, const kn_samples *samples);

void kn_mixer_mix(kn_mixer *mixer, float *out, int32_t frames);

/// Lets time pass unheard.
void kn_mixer_skip(kn_mixer *mixer, double seconds);

#endif
