// Sound effects and music, in the library kaname-app.
//
// With no audio device, as in an offscreen app, every call still works: voices advance by the frames' time,
// unheard, and end. A null sound, and a voice that is null or has ended, are ignored without an error.
#ifndef KN_SOUND_H
#define KN_SOUND_H

#include "input.h"

#define KN_MAX_VOICES 64 ///< Playing at once. One more steals the oldest voice that does not loop.
#define KN_MAX_SOUND_SAMPLES (1 << 26) ///< In a sound that cannot stream: an Ogg chain of several rates.
#define KN_MAX_VOLUME 16               ///< About 24 dB.
#define KN_MAX_PITCH 16                ///< 48 semitones.
#define KN_MIX_RATE 48000              ///< The mixer's sample rate, in stereo frames a second.

/// A handle to a loaded sound file, valid until kn_sound_unload or kn_app_destroy. Zero is null.
typedef struct kn_sound {
    uint64_t bits;
} kn_sound;

/// A handle to one playback of a sound. Zero is null.
typedef struct kn_voice {
    uint64_t bits;
} kn_voice;

/// Loads a WAV or Ogg Vorbis file: a short one is decoded, and a long one streams from memory. A path that is
/// already loaded returns the same sound, without reading the file. Returns null on failure: KN_ERROR_FILE,
/// KN_ERROR_FORMAT or KN_ERROR_LIMIT. A damaged file that can still be played, such as a WAV that is cut
/// short, gives a sound and also reports KN_ERROR_FORMAT.
KN_API kn_sound kn_sound_load_file(kn_app *app, const char *path);

/// As kn_sound_load_file, for a file in memory; `bytes` is not kept.
KN_API kn_sound kn_sound_load(kn_app *app, const void *bytes, size_t size);

/// Frees the sound, and ends its voices at once.
KN_API void kn_sound_unload(kn_app *app, kn_sound sound);

/// The sound's length in seconds; 0 for a null or stale sound.
KN_API float kn_sound_duration(const kn_app *app, kn_sound sound);

/// How a voice starts. A zeroed definition plays the sound once, as it was recorded.
typedef struct kn_voice_def {
    float volume_db; ///< The gain in decibels: -6 is about half. For a slider, use kn_volume_to_db.
    float pan;       ///< From -1, the left, to 1, the right. Larger values are clamped.
    float semitones; ///< The pitch shift, which changes the speed too: 12 is an octave up.
    bool loops;
} kn_voice_def;

/// Converts a linear volume to decibels: 1 gives 0, and 0 gives -INFINITY, which is silence. A negative
/// volume gives NaN, which playing refuses.
KN_API float kn_volume_to_db(float volume);

/// Converts a ratio of speeds to semitones: 1 gives 0, 2 gives 12, and 0 gives -INFINITY, at which a voice
/// stands still. A negative ratio gives NaN, which playing refuses.
KN_API float kn_pitch_to_semitones(float pitch);

/// Starts a voice; a null `def` means the defaults. Returns null on failure: KN_ERROR_STALE for an unloaded
/// sound, KN_ERROR_ARGUMENT past KN_MAX_VOLUME or KN_MAX_PITCH, KN_ERROR_LIMIT if KN_MAX_VOICES are looping,
/// KN_ERROR_MEMORY if there is no room for a long sound's stream.
KN_API kn_voice kn_sound_play(kn_app *app, kn_sound sound, const kn_voice_def *def);

/// Calls kn_sound_load_file and then kn_sound_play, and fails as they do. The file is read only once.
KN_API kn_voice kn_sound_play_file(kn_app *app, const char *path, const kn_voice_def *def);

/// Loops `sound` in place of the current music; a null sound only stops the music. If `sound` is the music
/// already, it continues, with the volume, pan and pitch of `def`. Fails as kn_sound_play does.
KN_API kn_voice kn_music_play(kn_app *app, kn_sound sound, const kn_voice_def *def);

/// False while the voice is paused, and once it has ended or been stopped.
KN_API bool kn_voice_is_playing(const kn_app *app, kn_voice voice);

/// Ends the voice, with a fade of 5 ms so that it does not click.
KN_API void kn_voice_stop(kn_app *app, kn_voice voice);

/// Pauses or resumes the voice, with a fade of 5 ms.
KN_API void kn_voice_set_paused(kn_app *app, kn_voice voice, bool paused);

/// Ramps the voice's linear volume over 5 ms. KN_ERROR_ARGUMENT unless it is from 0 to KN_MAX_VOLUME.
KN_API kn_status kn_voice_set_volume(kn_app *app, kn_voice voice, float volume);

/// Ramps the voice's pan over 5 ms; it is clamped to -1 and 1. KN_ERROR_ARGUMENT if it is not finite.
KN_API kn_status kn_voice_set_pan(kn_app *app, kn_voice voice, float pan);

/// Sets the voice's speed as a ratio: 2 is an octave up, and at 0 the voice stands still, in silence.
/// KN_ERROR_ARGUMENT unless it is from 0 to KN_MAX_PITCH.
KN_API kn_status kn_voice_set_pitch(kn_app *app, kn_voice voice, float pitch);

/// The master volume, which multiplies every voice's. It starts at 1, and is 0 for a null app.
KN_API float kn_app_volume(const kn_app *app);

/// Ramps the master volume over 5 ms. KN_ERROR_ARGUMENT unless it is from 0 to KN_MAX_VOLUME.
KN_API kn_status kn_app_set_volume(kn_app *app, float volume);

/// Renders audio offline, for a test or a video: mixes the next `frames` stereo frames into `samples`, as two
/// floats each, from -1 to 1. From the first call on, the app uses no device, and only this call advances its
/// voices. KN_ERROR_ARGUMENT for negative `frames` or null `samples`.
KN_API kn_status kn_app_mix(kn_app *app, float *samples, int32_t frames);

#endif
