// Loading and unloading sounds.
#include "app/app.h"

#include <stdlib.h>
#include <string.h>

typedef struct loaded {
    kn_samples samples;
    char path[]; ///< Empty if it came from memory.
} loaded;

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
    kn_block_release(&app->def.world.allocator, &sound->samples.block);
    kn_app_release(&app->def.world.allocator, sound, sizeof *sound + strlen(sound->path) + 1);
}

static kn_error decode(const kn_allocator *allocator, const unsigned char *bytes, size_t size,
                       kn_samples *samples) {
    if (size > KN_MAX_FILE_BYTES) return kn_too_large;
    bool is_ogg = size >= 4 && memcmp(bytes, "OggS", 4) == 0;
    bool is_wav = size >= 12 && memcmp(bytes, "RIFF", 4) == 0 && memcmp(bytes + 8, "WAVE", 4) == 0;
    if (!is_ogg && !is_wav)
        return kn_make_error(KN_ERROR_FORMAT,
                             "this is not a WAV or Ogg Vorbis file; convert it to one of them");
    kn_error error = (is_ogg ? kn_decode_ogg : kn_decode_wav)(allocator, bytes, size, samples);
    if (error.status != KN_OK || samples->frames > 0) return error;
    return kn_make_error(KN_ERROR_FORMAT, "the sound has no samples; export it again");
}

static kn_sound add(kn_app *app, const char *path, const void *bytes, size_t size) {
    const kn_allocator *allocator = &app->def.world.allocator;
    kn_audio *audio = &app->audio;
    size_t path_size = strlen(path) + 1;
    bool has_slot = kn_block_reserve(allocator, &audio->sounds, (audio->sound_count + 1) * sizeof(loaded *));
    loaded *sound = has_slot ? kn_app_allocate(allocator, sizeof *sound + path_size) : NULL;
    if (sound) memcpy(sound->path, path, path_size);
    kn_error error = sound ? decode(allocator, bytes, size, &sound->samples) : kn_out_of_memory;
    if (kn_report_file_error(app->world, path[0] ? path : "sound", error) != KN_OK) {
        release(app, sound);
        return (kn_sound){ 0 };
    }
    kn_audio_seek_speaker(app);
    slots(app)[audio->sound_count++] = sound;
    return (kn_sound){ audio->sound_count };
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
    release(app, found);
}

float kn_sound_duration(const kn_app *app, kn_sound sound) {
    const kn_samples *samples = kn_audio_samples(app, sound);
    return samples ? (float)((double)samples->frames / samples->rate) : 0;
}

void kn_audio_close(kn_app *app) {
    kn_speaker_close(app->audio.speaker);
    for (size_t i = 0; i < app->audio.sound_count; i++)
        release(app, slots(app)[i]);
    kn_block_release(&app->def.world.allocator, &app->audio.sounds);
}
