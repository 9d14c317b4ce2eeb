// WAV files: their chunks, and the encodings in which each sample stands alone.
#include "app/sound/wav.h"

#include <math.h>
#include <string.h>

/// Places in the format's chunk.
enum {
    CHANNELS = 2,
    RATE = 4,
    BLOCK_SIZE = 12,
    BITS = 14,
    PLAIN_SIZE = 16,
    EXTENSION = 18,
    TRUE_ENCODING = 24
};

kn_error kn_wav_error(const char *cause) {
    return kn_make_error(KN_ERROR_FORMAT, "cannot read the WAV file (%s); export it again as 16-bit PCM",
                         cause);
}

static uint32_t number_at(kn_chunk chunk, size_t at, int size) {
    return at + (size_t)size <= chunk.size ? (uint32_t)kn_little_endian(chunk.bytes + at, size) : 0;
}

/// A chunk ends with the file at the latest, since one that was written to a pipe has no true size.
static kn_chunk find_chunk(kn_chunk file, const char *name) {
    for (size_t at = 12; at + 8 <= file.size;) {
        size_t size = number_at(file, at + 4, 4), room = file.size - at - 8;
        if (size > room) size = room;
        if (memcmp(file.bytes + at, name, 4) == 0) return (kn_chunk){ file.bytes + at + 8, size };
        at += 8 + size + size % 2;
    }
    return (kn_chunk){ 0 };
}

static int16_t from_pcm(const unsigned char *sample, size_t size) {
    return (int16_t)(size == 1 ? (sample[0] - 128) * 256 : (int)kn_little_endian(sample + size - 2, 2));
}

static int16_t from_float(const unsigned char *sample, size_t size) {
    uint32_t bits = (uint32_t)kn_little_endian(sample, (int)size);
    float value;
    memcpy(&value, &bits, sizeof value);
    return (int16_t)(isnan(value) ? 0 : fminf(fmaxf(roundf(value * 32768), INT16_MIN), INT16_MAX));
}

// G.711's two laws are tiny floats: a sign, three bits of exponent and four of fraction, some inverted.

static int16_t from_a_law(const unsigned char *sample, size_t size) {
    (void)size;
    int code = *sample ^ 0x55, exponent = code >> 4 & 7, fraction = (code & 15) * 16 + 8;
    int level = exponent ? (256 + fraction) << (exponent - 1) : fraction;
    return (int16_t)(code & 128 ? level : -level);
}

static int16_t from_mu_law(const unsigned char *sample, size_t size) {
    (void)size;
    int code = *sample ^ 0xFF, level = (((code & 15) * 8 + 132) << (code >> 4 & 7)) - 132;
    return (int16_t)(code & 128 ? -level : level);
}

typedef int16_t sample_reader(const unsigned char *sample, size_t size);

static sample_reader *reader_for(const kn_wav *wav) {
    switch (wav->encoding) {
    case KN_WAV_PCM: return wav->bits > 0 && wav->bits <= 32 && wav->bits % 8 == 0 ? from_pcm : NULL;
    case KN_WAV_FLOAT: return wav->bits == 32 ? from_float : NULL;
    case KN_WAV_A_LAW: return wav->bits == 8 ? from_a_law : NULL;
    case KN_WAV_MU_LAW: return wav->bits == 8 ? from_mu_law : NULL;
    default: return NULL;
    }
}

static kn_error decode_samples(const kn_allocator *allocator, const kn_wav *wav, kn_samples *samples) {
    sample_reader *read = reader_for(wav);
    if (!read)
        return kn_make_error(
            KN_ERROR_FORMAT,
            "cannot read a WAV file of encoding %lu with %lu bits; export it again as 16-bit PCM",
            (unsigned long)wav->encoding, (unsigned long)wav->bits);
    size_t size = wav->bits / 8, frames = wav->data.size / size / wav->channels;
    kn_error error = kn_samples_reserve(allocator, frames, wav->channels, wav->rate, samples);
    int16_t *out = samples->block.bytes;
    for (size_t i = 0; error.status == KN_OK && i < frames * wav->channels; i++)
        out[i] = read(wav->data.bytes + i * size, size);
    return error;
}

kn_error kn_decode_wav(const kn_allocator *allocator, const unsigned char *bytes, size_t size,
                       kn_samples *samples) {
    kn_chunk file = { bytes, size }, format = find_chunk(file, "fmt ");
    kn_wav wav = { .encoding = number_at(format, 0, 2),
                   .channels = number_at(format, CHANNELS, 2),
                   .rate = number_at(format, RATE, 4),
                   .block_size = number_at(format, BLOCK_SIZE, 2),
                   .bits = number_at(format, BITS, 2),
                   .data = find_chunk(file, "data"),
                   .stated_frames = number_at(find_chunk(file, "fact"), 0, 4) };
    if (format.size < PLAIN_SIZE) return kn_wav_error("its format is missing or cut short");
    if (!wav.data.bytes) return kn_wav_error("its data is missing");
    if (wav.channels == 0) return kn_wav_error("it has no channels");
    if (format.size > EXTENSION)
        wav.extension = (kn_chunk){ format.bytes + EXTENSION, format.size - EXTENSION };
    if (wav.encoding == KN_WAV_EXTENSIBLE) wav.encoding = number_at(format, TRUE_ENCODING, 2);
    bool is_adpcm = wav.encoding == KN_WAV_MS_ADPCM || wav.encoding == KN_WAV_IMA_ADPCM;
    return (is_adpcm ? kn_decode_adpcm : decode_samples)(allocator, &wav, samples);
}
