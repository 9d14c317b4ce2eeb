#include "sound.h"

#include "app/sound/reader.h"
#include "app/sound/samples.h"

#include <stdlib.h>

static const kn_allocator allocator;

static void read_about(const kn_sound_file *file) {
    for (int64_t half = 0; half <= 2; half++) {
        int16_t frames[2 * 256];
        kn_sound_reader reader = { .file = file };
        kn_sound_reader_seek(&reader, (file->frames - 1) * half / 2);
        kn_sound_reader_read(&reader, frames, 256);
        kn_sound_reader_close(&reader);
    }
}

static void load(const uint8_t *data, size_t size) {
    kn_samples samples = { 0 };
    bool is_loaded = kn_samples_load(&allocator, data, size, &samples).status == KN_OK;
    if ((!is_loaded || samples.file.damage.status != KN_OK) && getenv("KANAME_FUZZ_MUST_LOAD")) abort();
    size_t decoded_size = (size_t)(samples.frames * samples.channels) * sizeof(int16_t);
    if (is_loaded && samples.decoded.bytes && decoded_size > samples.decoded.size) abort();
    kn_samples_release(&allocator, &samples);
}

/// Resampling a chain to a far higher rate is bounded, but takes the sanitizers longer than the fuzzer waits.
static bool is_slow(const kn_sound_file *file) {
    const kn_sound_track *tracks = file->tracks.bytes;
    for (int32_t i = 0; i < file->track_count; i++) {
        if (file->rate > 8 * tracks[i].rate) return true;
    }
    return false;
}

void fuzz_sound(const uint8_t *data, size_t size) {
    kn_sound_file file = { 0 };
    if (kn_sound_file_open(&allocator, data, size, &file).status == KN_OK) read_about(&file);
    if (!is_slow(&file)) load(data, size);
    kn_sound_file_close(&allocator, &file);
}
