// Playing sounds. Errors are reported outside the lock, since the hook is the user's.
#include "app/app.h"

#include <math.h>

static kn_status check_volume(kn_app *app, const char *call, float volume) {
    if (!app) return KN_ERROR_ARGUMENT;
    if (volume >= 0 && volume <= KN_MAX_VOLUME) return KN_OK;
    return kn_app_fail(app->world, KN_ERROR_ARGUMENT, "%s: the volume is %g; make it from 0 to %d", call,
                       volume, KN_MAX_VOLUME);
}

static kn_status check_pan(kn_app *app, const char *call, float pan) {
    if (!app) return KN_ERROR_ARGUMENT;
    if (isfinite(pan)) return KN_OK;
    return kn_app_fail(app->world, KN_ERROR_ARGUMENT, "%s: the pan is %g; make it from -1 to 1", call, pan);
}

static kn_status check_pitch(kn_app *app, const char *call, float pitch) {
    if (!app) return KN_ERROR_ARGUMENT;
    if (pitch >= 0 && pitch <= KN_MAX_PITCH) return KN_OK;
    return kn_app_fail(app->world, KN_ERROR_ARGUMENT, "%s: the pitch is %g; make it from 0 to %d", call,
                       pitch, KN_MAX_PITCH);
}

/// Locks the mixer until end_change, and gives the voice's lane, or null.
static kn_lane *begin_change(kn_app *app, kn_voice voice) {
    if (!app) return NULL;
    kn_speaker_lock(app->audio.speaker);
    int index = kn_mixer_find(&app->audio.mixer, voice);
    return index < 0 ? NULL : &app->audio.mixer.lanes[index];
}

static void end_change(kn_app *app, kn_lane *lane) {
    if (!app) return;
    if (lane) kn_mixer_aim(&app->audio.mixer, lane);
    kn_speaker_unlock(app->audio.speaker);
}

float kn_volume_to_db(float volume) {
    return (float)(20 * log10((double)volume));
}

float kn_pitch_to_semitones(float pitch) {
    return (float)(12 * log2((double)pitch));
}

static kn_status check_def(kn_app *app, const char *call, const kn_voice_def *def) {
    kn_status status = check_pan(app, call, def->pan);
    if (status != KN_OK) return status;
    if (!(def->volume_db <= kn_volume_to_db(KN_MAX_VOLUME)))
        return kn_app_fail(app->world, KN_ERROR_ARGUMENT,
                           "%s: volume_db is %g; make it that of a volume from 0 to %d, about 24 at most",
                           call, def->volume_db, KN_MAX_VOLUME);
    if (!(def->semitones <= kn_pitch_to_semitones(KN_MAX_PITCH)))
        return kn_app_fail(app->world, KN_ERROR_ARGUMENT,
                           "%s: semitones is %g; make it that of a pitch from 0 to %d, 48 at most", call,
                           def->semitones, KN_MAX_PITCH);
    return KN_OK;
}

/// Converts `def` to settings. Returns false, after reporting why, if it or the sound is wrong; either may be
/// null.
static bool prepare(kn_app *app, const char *call, kn_sound sound, const kn_voice_def *def,
                    kn_voice_settings *settings) {
    static const kn_voice_def defaults;
    if (!def) def = &defaults;
    if (check_def(app, call, def) != KN_OK) return false;
    *settings = (kn_voice_settings){ .volume = (float)pow(10, def->volume_db / 20.0),
                                     .pan = def->pan,
                                     .pitch = (float)exp2(def->semitones / 12.0),
                                     .loops = def->loops };
    if (!sound.bits || kn_audio_samples(app, sound)) return true;
    kn_app_fail(app->world, KN_ERROR_STALE, "%s: the sound has been unloaded; load it again", call);
    return false;
}

static kn_voice start(kn_app *app, const char *call, kn_sound sound, kn_voice_settings settings) {
    if (!sound.bits) return (kn_voice){ 0 };
    const kn_samples *samples = kn_audio_samples(app, sound);
    kn_sound_stream *stream =
        samples->decoded.bytes ? NULL : kn_audio_open_stream(app, sound, settings.loops);
    if (!samples->decoded.bytes && !stream) {
        kn_app_fail_memory(app->world, call);
        return (kn_voice){ 0 };
    }
    kn_speaker_lock(app->audio.speaker);
    kn_voice voice = kn_mixer_start(&app->audio.mixer, samples, stream, settings);
    kn_speaker_unlock(app->audio.speaker);
    if (!voice.bits)
        kn_app_fail(app->world, KN_ERROR_LIMIT, "%s: all %d voices are looping; stop one first", call,
                    KN_MAX_VOICES);
    if (stream) kn_audio_tend_streams(app);
    return voice;
}

kn_voice kn_sound_play(kn_app *app, kn_sound sound, const kn_voice_def *def) {
    kn_voice_settings settings;
    return prepare(app, __func__, sound, def, &settings) ? start(app, __func__, sound, settings)
                                                         : (kn_voice){ 0 };
}

kn_voice kn_sound_play_file(kn_app *app, const char *path, const kn_voice_def *def) {
    kn_voice_settings settings;
    if (!prepare(app, __func__, (kn_sound){ 0 }, def, &settings)) return (kn_voice){ 0 };
    return start(app, __func__, kn_sound_load_file(app, path), settings);
}

kn_voice kn_music_play(kn_app *app, kn_sound sound, const kn_voice_def *def) {
    kn_voice_settings settings;
    if (!prepare(app, __func__, sound, def, &settings)) return (kn_voice){ 0 };
    settings.loops = true;
    kn_lane *lane = begin_change(app, app->audio.music);
    bool goes_on = lane && lane->samples == kn_audio_samples(app, sound);
    if (goes_on)
        lane->settings = settings;
    else if (lane)
        lane->voice = 0;
    end_change(app, lane);
    if (!goes_on) app->audio.music = start(app, __func__, sound, settings);
    return app->audio.music;
}

bool kn_voice_is_playing(const kn_app *app, kn_voice voice) {
    if (!app) return false;
    kn_speaker_lock(app->audio.speaker);
    int index = kn_mixer_find(&app->audio.mixer, voice);
    bool is_playing = index >= 0 && !app->audio.mixer.lanes[index].settings.is_paused;
    kn_speaker_unlock(app->audio.speaker);
    return is_playing;
}

void kn_voice_stop(kn_app *app, kn_voice voice) {
    kn_lane *lane = begin_change(app, voice);
    if (lane) lane->voice = 0;
    end_change(app, lane);
}

void kn_voice_set_paused(kn_app *app, kn_voice voice, bool paused) {
    kn_lane *lane = begin_change(app, voice);
    if (lane) lane->settings.is_paused = paused;
    end_change(app, lane);
}

kn_status kn_voice_set_volume(kn_app *app, kn_voice voice, float volume) {
    kn_status status = check_volume(app, __func__, volume);
    kn_lane *lane = begin_change(app, voice);
    if (lane && status == KN_OK) lane->settings.volume = volume;
    end_change(app, lane);
    return status;
}

kn_status kn_voice_set_pan(kn_app *app, kn_voice voice, float pan) {
    kn_status status = check_pan(app, __func__, pan);
    kn_lane *lane = begin_change(app, voice);
    if (lane && status == KN_OK) lane->settings.pan = pan;
    end_change(app, lane);
    return status;
}

kn_status kn_voice_set_pitch(kn_app *app, kn_voice voice, float pitch) {
    kn_status status = check_pitch(app, __func__, pitch);
    kn_lane *lane = begin_change(app, voice);
    if (lane && status == KN_OK) lane->settings.pitch = pitch;
    end_change(app, lane);
    return status;
}

float kn_app_volume(const kn_app *app) {
    return app ? app->audio.mixer.volume : 0; // Only this thread writes it.
}

kn_status kn_app_set_volume(kn_app *app, float volume) {
    kn_status status = check_volume(app, __func__, volume);
    if (status != KN_OK) return status;
    kn_mixer *mixer = &app->audio.mixer;
    kn_speaker_lock(app->audio.speaker);
    mixer->volume = volume;
    for (int i = 0; i < KN_LANE_COUNT; i++)
        kn_mixer_aim(mixer, &mixer->lanes[i]);
    kn_speaker_unlock(app->audio.speaker);
    return KN_OK;
}
