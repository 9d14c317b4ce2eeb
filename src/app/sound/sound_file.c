// Telling a sound file's format, and summing its tracks.
#include "app/sound/sound_file.h"

#include <string.h>

typedef kn_error format_reader(const kn_allocator *allocator, kn_sound_file *file);

bool kn_chunk_has(kn_chunk chunk, size_t at, const char *mark) {
    size_t size = strlen(mark);
    return at + size <= chunk.size && memcmp(chunk.bytes + at, mark, size) == 0;
}

kn_error kn_unsupported_sound(const char *name) {
    return kn_make_error(KN_ERROR_FORMAT,
                         "the sound is %s, which is not supported; convert it to Ogg Vorbis or PCM WAV",
                         name);
}

/// Some taggers put an ID3v2 tag before any kind of file. Its size has seven bits to a byte.
static kn_chunk skip_tag(kn_chunk file) {
    if (file.size < 10 || !kn_chunk_has(file, 0, "ID3")) return file;
    size_t size = 0;
    for (int i = 6; i < 10; i++)
        size = size << 7 | (file.bytes[i] & 127U);
    bool has_footer = file.bytes[5] & 16;
    size += has_footer ? 20 : 10;
    return size < file.size ? (kn_chunk){ file.bytes + size, file.size - size } : file;
}

static format_reader *reader_for(kn_chunk file) {
    static const char *const containers[] = { "RIFF", "RIFX", "RF64", "BW64" };
    for (size_t i = 0; i < KN_COUNT_OF(containers); i++) {
        if (kn_chunk_has(file, 0, containers[i]) && kn_chunk_has(file, 8, "WAVE")) return kn_read_wav;
    }
    return kn_chunk_has(file, 0, "OggS") ? kn_read_ogg : NULL;
}

static kn_error name_other_format(kn_chunk file) {
    static const struct {
        const char *name, *mark;
        size_t at;
    } formats[] = { { "FLAC", "fLaC", 0 },   { "AIFF", "AIF", 8 },   { "MP4 or M4A", "ftyp", 4 },
                    { "Wave64", "riff", 0 }, { "CAF", "caff", 0 },   { "WebM", "\x1A\x45\xDF\xA3", 0 },
                    { "MIDI", "MThd", 0 },   { "Sun AU", ".snd", 0 } };
    for (size_t i = 0; i < KN_COUNT_OF(formats); i++) {
        if (kn_chunk_has(file, formats[i].at, formats[i].mark)) return kn_unsupported_sound(formats[i].name);
    }
    // An MPEG frame starts with eleven ones, a version, and the layer.
    if (file.size >= 2 && file.bytes[0] == 0xFF && (file.bytes[1] & 0xE6) == 0xE2)
        return kn_unsupported_sound("MP3");
    return kn_make_error(KN_ERROR_FORMAT, "this is not a WAV or Ogg Vorbis file; convert it to one of them");
}

kn_error kn_sound_file_add_track(const kn_allocator *allocator, kn_sound_file *file,
                                 const kn_sound_track *track) {
    if (track->channels > KN_MAX_CHANNELS)
        return kn_make_error(KN_ERROR_FORMAT, "the sound has %d channels; save it with %d or fewer",
                             track->channels, KN_MAX_CHANNELS);
    if (track->rate < 1 || track->rate > KN_MAX_SOUND_RATE)
        return kn_make_error(KN_ERROR_FORMAT, "the sound's rate is %lld Hz; save it at %d or less",
                             (long long)track->rate, KN_MAX_SOUND_RATE);
    if (track->frames == 0) return kn_no_error;
    if (!kn_block_reserve(allocator, &file->tracks, (size_t)(file->track_count + 1) * sizeof *track))
        return kn_out_of_memory;
    file->has_one_rate = file->track_count == 0 || (file->has_one_rate && track->rate == file->rate);
    ((kn_sound_track *)file->tracks.bytes)[file->track_count++] = *track;
    file->frames += track->frames;
    if (file->channels < 2) file->channels = track->channels == 1 ? 1 : 2;
    if (file->rate < track->rate) file->rate = (int32_t)track->rate;
    return kn_no_error;
}

kn_error kn_sound_file_open(const kn_allocator *allocator, const unsigned char *bytes, size_t size,
                            kn_sound_file *file) {
    if (size > KN_MAX_FILE_BYTES) return kn_too_large;
    kn_chunk content = skip_tag((kn_chunk){ bytes, size });
    format_reader *read = reader_for(content);
    if (!read) return name_other_format(content);
    if (!kn_block_reserve(allocator, &file->bytes, content.size)) return kn_out_of_memory;
    memcpy(file->bytes.bytes, content.bytes, content.size);
    kn_error error = read(allocator, file);
    if (error.status != KN_OK || file->frames > 0) return error;
    return kn_make_error(KN_ERROR_FORMAT, "the sound has no samples; export it again");
}

void kn_sound_file_close(const kn_allocator *allocator, kn_sound_file *file) {
    kn_block_release(allocator, &file->bytes);
    kn_block_release(allocator, &file->tracks);
}
