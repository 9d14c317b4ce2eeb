// The chunks of a WAV file, in RIFF, in its big-endian twin RIFX, or in RF64 and BW64, which have 64-bit
// sizes.
#include "app/sound/wav.h"

/// Places in the format's chunk.
enum {
    CHANNELS = 2,
    RATE = 4,
    BYTE_RATE = 8,
    BLOCK_SIZE = 12,
    BITS = 14,
    PLAIN_SIZE = 16,
    EXTENSION = 18,
    CHANNEL_MASK = 20,
    SUBFORMAT = 24,
    EXTENSIBLE_SIZE = 40
};

/// A program that writes to a pipe states a size of 0, or one of its own choice near 2 or 4 GiB.
#define LEAST_PLACEHOLDER (1U << 30)

typedef struct chunks {
    kn_chunk format, fact, sizes;
    kn_chunk data; ///< As much of it as the file has.
    uint64_t stated_data_size;
    const unsigned char *zeros; ///< Where there are zeros in place of a chunk after the data.
} chunks;

kn_error kn_wav_error(const char *cause) {
    return kn_make_error(KN_ERROR_FORMAT, "cannot read the WAV file (%s); export it again as 16-bit PCM",
                         cause);
}

kn_error kn_wav_hole(const kn_sound_file *file, const unsigned char *place) {
    return kn_make_error(KN_ERROR_FORMAT, "the WAV file is damaged: it has zeros at byte %lu; copy it again",
                         (unsigned long)(place - (const unsigned char *)file->bytes.bytes));
}

static chunks find_chunks(const kn_wav_format *wav, kn_chunk file, bool is_padded) {
    chunks found = { 0 };
    uint64_t riff_size = kn_wav_number(wav, file, 4, 4);
    for (size_t at = 12; at + 8 <= file.size;) {
        uint64_t size = kn_wav_number(wav, file, at + 4, 4);
        size_t room = file.size - at - 8;
        bool is_data = !found.data.bytes && kn_chunk_has(file, at, "data");
        if (is_data && found.sizes.bytes && size == UINT32_MAX) {
            riff_size = kn_wav_number(wav, found.sizes, 0, 8);
            size = kn_wav_number(wav, found.sizes, 8, 8);
        }
        bool has_true_end = riff_size > at && riff_size < LEAST_PLACEHOLDER;
        if (is_data && (size >= LEAST_PLACEHOLDER || (size == 0 && !has_true_end))) size = room;

        kn_chunk chunk = { file.bytes + at + 8, size < room ? (size_t)size : room };
        if (is_data) {
            found.data = chunk;
            found.stated_data_size = size;
        } else if (!found.format.bytes && kn_chunk_has(file, at, "fmt ")) {
            found.format = chunk;
        } else if (kn_chunk_has(file, at, "fact")) {
            found.fact = chunk;
        } else if (kn_chunk_has(file, at, "ds64")) {
            found.sizes = chunk;
        } else if (found.data.bytes && has_true_end && kn_wav_number(wav, file, at, 8) == 0) {
            found.zeros = file.bytes + at;
            break;
        }
        at += 8 + chunk.size + (is_padded ? chunk.size % 2 : 0);
    }
    return found;
}

/// The channels are the mask's speakers, lowest bit first. With no mask, their count implies one.
static void set_layout(kn_sound_track *track, uint64_t mask) {
    static const char speakers[] = "LRC-lrLRclrcLCRlcr";
    static const uint16_t usual_masks[] = { [3] = 0x7, 0x33, 0x37, 0x3F, 0x70F, 0x63F };
    mask &= (1U << (sizeof speakers - 1)) - 1;
    if (mask == 0 && (size_t)track->channels < KN_COUNT_OF(usual_masks)) mask = usual_masks[track->channels];
    for (char *next = track->layout; mask; mask &= mask - 1)
        *next++ = speakers[kn_lowest_set_bit(mask)];
}

static kn_error read_format(kn_chunk format, kn_sound_track *track) {
    kn_wav_format *wav = &track->wav;
    if (format.size < PLAIN_SIZE) return kn_wav_error("its format is missing or cut short");
    wav->encoding = (uint32_t)kn_wav_number(wav, format, 0, 2);
    wav->block_size = (uint32_t)kn_wav_number(wav, format, BLOCK_SIZE, 2);
    wav->bits = (uint32_t)kn_wav_number(wav, format, BITS, 2);
    track->channels = (int32_t)kn_wav_number(wav, format, CHANNELS, 2);
    track->rate = (int64_t)kn_wav_number(wav, format, RATE, 4);
    if (track->channels == 0) return kn_wav_error("it has no channels");

    // Writers get the block's size wrong, so it tells of padding only if the byte rate agrees with it.
    uint32_t share = wav->block_size / (uint32_t)track->channels;
    bool is_block_true = kn_wav_number(wav, format, BYTE_RATE, 4) == (uint64_t)track->rate * wav->block_size;
    wav->sample_size =
        wav->bits > 16 && wav->bits < 32 && share == 4 && is_block_true ? 4 : (wav->bits + 7) / 8;

    bool is_extensible = wav->encoding == KN_WAV_EXTENSIBLE;
    size_t start = is_extensible ? EXTENSIBLE_SIZE : EXTENSION;
    if (format.size > start) wav->extension = (kn_chunk){ format.bytes + start, format.size - start };
    set_layout(track, is_extensible ? kn_wav_number(wav, format, CHANNEL_MASK, 4) : 0);
    if (!is_extensible) return kn_no_error;

    // The subformat is a GUID that starts with the encoding. SoX puts a RIFX file's in two bytes, not four.
    if (kn_chunk_has(format, SUBFORMAT + 4, "\x21\x07\xD3\x11")) return kn_unsupported_sound("ambisonic");
    wav->encoding = (uint32_t)kn_wav_number(wav, format, SUBFORMAT, 2);
    if (wav->encoding == 0) wav->encoding = (uint32_t)kn_wav_number(wav, format, SUBFORMAT, 4);
    return kn_no_error;
}

static kn_error prepare(kn_sound_file *file, kn_sound_track *track, kn_chunk fact) {
    switch (track->wav.encoding) {
    case KN_WAV_MS_ADPCM:
    case KN_WAV_IMA_ADPCM: return kn_prepare_adpcm(file, track, kn_wav_number(&track->wav, fact, 0, 4));
    case 0x31: return kn_unsupported_sound("GSM in a WAV file");
    case 0x55: return kn_unsupported_sound("MP3 in a WAV file");
    case 0xF1AC: return kn_unsupported_sound("FLAC in a WAV file");
    default: return kn_prepare_pcm(file, track);
    }
}

kn_error kn_read_wav(const kn_allocator *allocator, kn_sound_file *file) {
    kn_chunk all = { file->bytes.bytes, file->bytes.size };
    kn_sound_track track = { .wav.is_big_endian = kn_chunk_has(all, 0, "RIFX") };
    chunks found = find_chunks(&track.wav, all, true);
    // Some writers leave out the byte that pads a chunk of odd size.
    if (!found.data.bytes) found = find_chunks(&track.wav, all, false);
    kn_error error = read_format(found.format, &track);
    if (error.status != KN_OK) return error;
    if (!found.data.bytes) return kn_wav_error("its data is missing");

    track.data = found.data;
    if (found.zeros) file->damage = kn_wav_hole(file, found.zeros);
    if (found.data.size < found.stated_data_size)
        file->damage =
            kn_make_error(KN_ERROR_FORMAT,
                          "the WAV file is cut short: it has %lu of its %lu bytes of samples; copy it again",
                          (unsigned long)found.data.size, (unsigned long)found.stated_data_size);
    error = prepare(file, &track, found.fact);
    return error.status == KN_OK ? kn_sound_file_add_track(allocator, file, &track) : error;
}
