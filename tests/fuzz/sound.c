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

void fuzz_sound(const uint8_t *data, size_t size) {
    kn_samples samples = { 0 };
    bool is_loaded = kn_samples_load(&allocator, data, size, &samples).status == KN_OK;
    if ((!is_loaded || samples.file.damage.status != KN_OK) && getenv("KANAME_FUZZ_MUST_LOAD")) abort();
    if (is_loaded && samples.decoded.bytes &&
        (size_t)(samples.frames * samples.channels) * 2 > samples.decoded.size)
        abort();
    kn_samples_release(&allocator, &samples);

    kn_sound_file file = { 0 };
    if (is_loaded && kn_sound_file_open(&allocator, data, size, &file).status == KN_OK) read_about(&file);
    kn_sound_file_close(&allocator, &file);
}
