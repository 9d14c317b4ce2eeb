// Loading and unloading sounds, and the streams of the long ones.
#include "app/app.h"

#include <stdlib.h>
#include <string.h>

typedef struct loaded {
    kn_samples samples;
    bool is_damaged, is_reported;
    char path[]; ///< Empty if it came from memory.
} loaded;

/// A stream, in the list of those that the app owns.
struct kn_open_stream {
    kn_open_stream *next;
    loaded *sound;
    kn_sound_stream stream;
};

static loaded **slots(const kn_app *app) {
    return app->audio.sounds.bytes;
}

static loaded *find(const kn_app *app, kn_sound sound) {
    return app && sound.bits - 1 < app->audio.sound_count ? slots(app)[sound.bits - 1] : NULL;
}

const kn_samples *kn_audio_samples(const kn_app *app, kn_sound sound) {
    const loaded *found = find(app, sound);
    return found ? &found->samples : NULL;
}

static void release(kn_app *app, loaded *sound) {
    if (!sound) return;
    kn_samples_release(&app->def.world.allocator, &sound->samples);
    kn_app_release(&app->def.world.allocator, sound, sizeof *sound + strlen(sound->path) + 1);
}

static kn_status report(kn_app *app, const char *path, kn_error error) {
    return kn_report_file_error(app->world, path[0] ? path : "sound", error);
}

static kn_sound add(kn_app *app, const char *path, const void *bytes, size_t size) {
    const kn_allocator *allocator = &app->def.world.allocator;
    kn_audio *audio = &app->audio;
    size_t path_size = strlen(path) + 1;
    if (!audio->mixer.resampler) audio->mixer.resampler = kn_resampler_create(allocator);
    bool has_slot = audio->mixer.resampler &&
                    kn_block_reserve(allocator, &audio->sounds, (audio->sound_count + 1) * sizeof(loaded *));
    loaded *sound = has_slot ? kn_app_allocate(allocator, sizeof *sound + path_size) : NULL;
    if (sound) memcpy(sound->path, path, path_size);
    kn_error error = sound ? kn_samples_load(allocator, bytes, size, &sound->samples) : kn_out_of_memory;
    if (!sound || error.status != KN_OK) {
        release(app, sound);
        report(app, path, error);
        return (kn_sound){ 0 };
    }
    slots(app)[audio->sound_count++] = sound;
    kn_sound handle = { audio->sound_count };
    kn_audio_seek_speaker(app, 0);
    sound->is_reported = sound->samples.file.damage.status != KN_OK;
    report(app, path, sound->samples.file.damage);
    return handle;
}

kn_sound_stream *kn_audio_open_stream(kn_app *app, kn_sound sound, bool loops) {
    kn_open_stream *open = kn_app_allocate(&app->def.world.allocator, sizeof *open);
    if (!open) return NULL;
    open->next = app->audio.streams;
    app->audio.streams = open;
    open->sound = find(app, sound);
    open->stream.reader.file = &open->sound->samples.file;
    open->stream.loops = loops;
    kn_sound_stream_advance(&open->stream, 0, 1); // Spares the device's thread the decoder's set-up.
    return &open->stream;
}

/// Also notes which sounds' streams have met damage.
static void close_idle_streams(kn_app *app) {
    for (kn_open_stream **link = &app->audio.streams; *link;) {
        kn_open_stream *open = *link;
        kn_speaker_lock(app->audio.speaker);
        bool is_playing = kn_mixer_plays(&app->audio.mixer, &open->stream);
        if (open->stream.reader.has_failed) app->audio.has_met_damage = open->sound->is_damaged = true;
        kn_speaker_unlock(app->audio.speaker);
        if (is_playing) {
            link = &open->next;
            continue;
        }
        *link = open->next;
        kn_sound_reader_close(&open->stream.reader);
        kn_app_release(&app->def.world.allocator, open, sizeof *open);
    }
}

void kn_audio_tend_streams(kn_app *app) {
    close_idle_streams(app);
    if (!app->audio.has_met_damage) return;
    app->audio.has_met_damage = false;
    for (size_t i = 0; i < app->audio.sound_count; i++) {
        loaded *sound = slots(app)[i];
        if (!sound || !sound->is_damaged || sound->is_reported) continue;
        sound->is_reported = true;
        report(app, sound->path, kn_undecodable);
    }
}

kn_sound kn_sound_load(kn_app *app, const void *bytes, size_t size) {
    if (app && (bytes || size == 0)) return add(app, "", bytes, size);
    if (app) kn_app_fail(app->world, KN_ERROR_ARGUMENT, "%s: the bytes are null", __func__);
    return (kn_sound){ 0 };
}

kn_sound kn_sound_load_file(kn_app *app, const char *path) {
    kn_sound sound = { 0 };
    if (!app) return sound;
    if (!path || !path[0]) {
        kn_app_fail(app->world, KN_ERROR_ARGUMENT, "%s: the path is null or empty", __func__);
        return sound;
    }
    for (size_t i = 0; i < app->audio.sound_count; i++) {
        if (slots(app)[i] && strcmp(slots(app)[i]->path, path) == 0) return (kn_sound){ i + 1 };
    }
    kn_buffer file = { 0 };
    if (kn_report_file_error(app->world, path, kn_read_file(path, &file)) == KN_OK)
        sound = add(app, path, file.bytes, file.size);
    free(file.bytes);
    return sound;
}

void kn_sound_unload(kn_app *app, kn_sound sound) {
    loaded *found = find(app, sound);
    if (!found) return;
    kn_speaker_lock(app->audio.speaker);
    kn_mixer_forget(&app->audio.mixer, &found->samples);
    kn_speaker_unlock(app->audio.speaker);
    slots(app)[sound.bits - 1] = NULL;
    close_idle_streams(app);
    release(app, found);
}

float kn_sound_duration(const kn_app *app, kn_sound sound) {
    const kn_samples *samples = kn_audio_samples(app, sound);
    return samples ? (float)((double)samples->frames / samples->rate) : 0;
}

void kn_audio_close(kn_app *app) {
    kn_audio_close_speaker(&app->audio);
    for (size_t i = 0; i < app->audio.sound_count; i++)
        kn_sound_unload(app, (kn_sound){ i + 1 });
    kn_block_release(&app->def.world.allocator, &app->audio.sounds);
    kn_resampler_destroy(&app->def.world.allocator, app->audio.mixer.resampler);
}
