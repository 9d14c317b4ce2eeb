// WAV's two kinds of ADPCM, IMA's and Microsoft's. Each block begins with the state of each channel, and goes
// on with four bits a sample: a correction to a prediction, in steps whose size adapts.
#include "app/sound/wav.h"

/// One channel of one block.
typedef struct strand {
    const unsigned char *block;
    size_t channel, channels, frames;
    int16_t *out; ///< Its samples are `channels` apart.
} strand;

static int32_t clamp(int64_t value, int32_t least, int32_t most) {
    if (value < least) return least;
    return value > most ? most : (int32_t)value;
}

static int32_t signed_at(const unsigned char *bytes) {
    return (int16_t)kn_little_endian(bytes, 2);
}

/// The channels take turns of four bytes, low halves first.
static bool decode_ima(strand it) {
    static const int16_t steps[] = {
        7,    8,     9,     10,    11,    12,    13,    14,    16,    17,    19,    21,    23,    25,   28,
        31,   34,    37,    41,    45,    50,    55,    60,    66,    73,    80,    88,    97,    107,  118,
        130,  143,   157,   173,   190,   209,   230,   253,   279,   307,   337,   371,   408,   449,  494,
        544,  598,   658,   724,   796,   876,   963,   1060,  1166,  1282,  1411,  1552,  1707,  1878, 2066,
        2272, 2499,  2749,  3024,  3327,  3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845, 8630,
        9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767
    };
    const int32_t last = (int32_t)KN_COUNT_OF(steps) - 1;
    const unsigned char *state = it.block + 4 * it.channel;
    int32_t level = signed_at(state), index = state[2];
    if (index > last) return false;
    it.out[0] = (int16_t)level;
    for (size_t i = 0; i + 1 < it.frames; i++) {
        int code = state[4 * it.channels * (1 + i / 8) + i % 8 / 2] >> i % 2 * 4 & 15, size = code & 7;
        int32_t step = steps[index];
        int32_t change =
            step / 8 + (size & 1) * (step / 4) + (size >> 1 & 1) * (step / 2) + (size >> 2) * step;
        level = clamp(code & 8 ? level - change : level + change, INT16_MIN, INT16_MAX);
        index = clamp(size < 4 ? index - 1 : index + 2 * (size - 3), 0, last);
        it.out[(i + 1) * it.channels] = (int16_t)level;
    }
    return true;
}

/// The channels take turns of half a byte, high halves first. After two counts, the format's extension has
/// the pairs of weights that a block chooses from.
static bool decode_ms(strand it, kn_chunk extension) {
    static const int16_t growth[] = { 230, 230, 230, 230, 307, 409, 512, 614, 768 }; // In 256ths.
    size_t choice = 4 + 4 * (size_t)it.block[it.channel];
    if (choice + 4 > extension.size) return false;
    int64_t weights[] = { signed_at(extension.bytes + choice), signed_at(extension.bytes + choice + 2) };
    const unsigned char *state = it.block + it.channels + 2 * it.channel, *codes = it.block + 7 * it.channels;
    int64_t step = signed_at(state);
    int32_t level = signed_at(state + 2 * it.channels), before = signed_at(state + 4 * it.channels);
    it.out[0] = (int16_t)before;
    it.out[it.channels] = (int16_t)level;
    for (size_t i = 2; i < it.frames; i++) {
        size_t place = (i - 2) * it.channels + it.channel;
        int code = ((codes[place / 2] >> (place % 2 ? 0 : 4) & 15) ^ 8) - 8;
        int64_t prediction = (level * weights[0] + before * weights[1]) / 256;
        before = level;
        level = clamp(prediction + code * step, INT16_MIN, INT16_MAX);
        step = clamp(step * growth[code < 0 ? -code : code] / 256, 16, UINT16_MAX);
        it.out[i * it.channels] = (int16_t)level;
    }
    return true;
}

/// Of a block of this many bytes; 0 if it is cut short of its state.
static size_t frames_in(const kn_wav *wav, size_t size) {
    size_t channels = wav->channels;
    if (wav->encoding == KN_WAV_IMA_ADPCM) return size < 4 * channels ? 0 : size / (4 * channels) * 8 - 7;
    return size < 7 * channels ? 0 : 2 * size / channels - 12;
}

kn_error kn_decode_adpcm(const kn_allocator *allocator, const kn_wav *wav, kn_samples *samples) {
    size_t full = frames_in(wav, wav->block_size);
    if (wav->bits != 4 || full == 0) return kn_wav_error("its ADPCM is not in blocks of 4-bit samples");
    size_t frames =
        wav->data.size / wav->block_size * full + frames_in(wav, wav->data.size % wav->block_size);
    kn_error error = kn_samples_reserve(allocator, frames, wav->channels, wav->rate, samples);
    if (error.status != KN_OK) return error;

    for (size_t done = 0; done < frames; done += full) {
        for (size_t channel = 0; channel < wav->channels; channel++) {
            strand it = { .block = wav->data.bytes + done / full * wav->block_size,
                          .channel = channel,
                          .channels = wav->channels,
                          .frames = frames - done < full ? frames - done : full,
                          .out = (int16_t *)samples->block.bytes + done * wav->channels + channel };
            if (!(wav->encoding == KN_WAV_IMA_ADPCM ? decode_ima(it) : decode_ms(it, wav->extension)))
                return kn_wav_error("a block of its ADPCM is damaged");
        }
    }
    // The last block is padded, which would put a gap in a loop.
    if (wav->stated_frames > 0 && wav->stated_frames < frames && frames - wav->stated_frames < full)
        samples->frames = (int32_t)wav->stated_frames;
    return error;
}
