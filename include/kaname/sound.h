// Sound effects and music, in the library kaname-app.
//
// Where there is no audio device, and in an offscreen app, all of this works unheard: voices take their time,
// which is that of the frames, and end. A null sound, and a voice that is null or has ended, are ignored
// without an error.
#ifndef KN_SOUND_H
#define KN_SOUND_H

#include "input.h"

#define KN_MAX_VOICES 64               ///< One more takes the place of the oldest that does not loop.
#define KN_MAX_SOUND_SAMPLES (1 << 26) ///< Of 2 bytes each: over 11 minutes of stereo at 48 kHz.
#define KN_MAX_VOLUME 16
#define KN_MAX_PITCH 16
#define KN_MIX_RATE 48000 ///< In frames a second. A frame is a left and a right sample.

/// Decoded samples, which last until they are unloaded or the app is destroyed. Zero is null.
typedef struct kn_sound {
    uint64_t bits;
} kn_sound;

/// One playing of a sound. Zero is null.
typedef struct kn_voice {
    uint64_t bits;
} kn_voice;

/// Loads a WAV or Ogg Vorbis file. Null on failure: KN_ERROR_FILE, KN_ERROR_FORMAT or KN_ERROR_LIMIT. A path
/// that is loaded already gives the same sound, without reading the file.
KN_API kn_sound kn_sound_load_file(kn_app *app, const char *path);

/// The same from a file's bytes, which are not kept.
KN_API kn_sound kn_sound_load(kn_app *app, const void *bytes, size_t size);

/// Ends its voices at once, and frees it.
KN_API void kn_sound_unload(kn_app *app, kn_sound sound);

/// In seconds; 0 for a null or stale sound.
KN_API float kn_sound_duration(const kn_app *app, kn_sound sound);

typedef struct kn_voice_def {
    float volume; ///< Multiplies the samples. 0 means 1.
    float pan;    ///< From -1, the left, to 1. Anything further counts as that.
    float pitch;  ///< Multiplies the speed: 2 is an octave up. 0 means 1.
    bool loops;
    bool muted; ///< It starts at volume 0, until kn_voice_set_volume.
} kn_voice_def;

/// A null `def` means the defaults. Null on failure: KN_ERROR_LIMIT if KN_MAX_VOICES are looping.
KN_API kn_voice kn_sound_play(kn_app *app, kn_sound sound, const kn_voice_def *def);

/// The same for a file, which is loaded the first time.
KN_API kn_voice kn_sound_play_file(kn_app *app, const char *path, const kn_voice_def *def);

/// Loops a sound in place of the music before it; a null sound just stops that. If it is the music already,
/// it goes on from where it is, with the volume, pan and pitch of `def`.
KN_API kn_voice kn_music_play(kn_app *app, kn_sound sound, const kn_voice_def *def);

/// False while it is paused, and once it has ended or been stopped.
KN_API bool kn_voice_is_playing(const kn_app *app, kn_voice voice);

// Volume and pan change over 5 milliseconds, and stops and pauses fade for as long, so that none clicks.

KN_API void kn_voice_stop(kn_app *app, kn_voice voice);
KN_API void kn_voice_set_paused(kn_app *app, kn_voice voice, bool paused);

/// A volume is from 0 to KN_MAX_VOLUME, and a pitch above 0 and up to KN_MAX_PITCH.
KN_API kn_status kn_voice_set_volume(kn_app *app, kn_voice voice, float volume);
KN_API kn_status kn_voice_set_pan(kn_app *app, kn_voice voice, float pan);
KN_API kn_status kn_voice_set_pitch(kn_app *app, kn_voice voice, float pitch);

/// Multiplies every voice's volume. It starts at 1, and is 0 for a null app.
KN_API float kn_app_volume(const kn_app *app);
KN_API kn_status kn_app_set_volume(kn_app *app, float volume);

/// Mixes the next `frames` frames into `samples`, from -1 to 1, for a test or a film. From the first call on,
/// the app uses no device, and nothing but this call moves its voices on. `samples` needs room for two floats
/// a frame.
KN_API kn_status kn_app_mix(kn_app *app, float *samples, int32_t frames);

#endif
