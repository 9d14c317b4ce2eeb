// WAV's two kinds of ADPCM, IMA's and Microsoft's. Each block begins with the state of each channel, and goes
// on with four bits a sample: a correction to a prediction, in steps whose size adapts.
#include "app/sound/wav.h"

#include <stdlib.h>
#include <string.h>

#define IMA_STEP_COUNT 89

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
static void decode_ima(strand it) {
    static const int16_t steps[IMA_STEP_COUNT] = {
        7,    8,     9,     10,    11,    12,    13,    14,    16,    17,    19,    21,    23,    25,   28,
        31,   34,    37,    41,    45,    50,    55,    60,    66,    73,    80,    88,    97,    107,  118,
        130,  143,   157,   173,   190,   209,   230,   253,   279,   307,   337,   371,   408,   449,  494,
        544,  598,   658,   724,   796,   876,   963,   1060,  1166,  1282,  1411,  1552,  1707,  1878, 2066,
        2272, 2499,  2749,  3024,  3327,  3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845, 8630,
        9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767
    };
    const unsigned char *state = it.block + 4 * it.channel;
    int32_t level = signed_at(state), index = state[2];
    it.out[0] = (int16_t)level;
    for (size_t i = 0; i + 1 < it.frames; i++) {
        int code = state[4 * it.channels * (1 + i / 8) + i % 8 / 2] >> i % 2 * 4 & 15, size = code & 7;
        int32_t step = steps[index];
        int32_t change =
            step / 8 + (size & 1) * (step / 4) + (size >> 1 & 1) * (step / 2) + (size >> 2) * step;
        level = clamp(code & 8 ? level - change : level + change, INT16_MIN, INT16_MAX);
        index = clamp(size < 4 ? index - 1 : index + 2 * (size - 3), 0, IMA_STEP_COUNT - 1);
        it.out[(i + 1) * it.channels] = (int16_t)level;
    }
}

/// After two counts, the format's extension has the pairs of weights that a block chooses from.
static size_t place_of_weights(const unsigned char *block, size_t channel) {
    return 4 + 4 * (size_t)block[channel];
}

/// The channels take turns of half a byte, high halves first.
static void decode_ms(strand it, const kn_wav_format *wav) {
    static const int16_t growth[] = { 230, 230, 230, 230, 307, 409, 512, 614, 768 }; // In 256ths.
    size_t choice = place_of_weights(it.block, it.channel);
    int64_t weights[] = { (int16_t)kn_wav_number(wav, wav->extension, choice, 2),
                          (int16_t)kn_wav_number(wav, wav->extension, choice + 2, 2) };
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
}

/// Of a block of this many bytes; 0 if it is cut short of its state. The format may state fewer than fit.
static size_t frames_in(const kn_sound_track *track, size_t size) {
    size_t channels = (size_t)track->channels;
    bool is_ima = track->wav.encoding == KN_WAV_IMA_ADPCM;
    if (size < (is_ima ? 4 : 7) * channels) return 0;
    size_t room = is_ima ? size / (4 * channels) * 8 - 7 : 2 * size / channels - 12;
    size_t stated = (size_t)kn_wav_number(&track->wav, track->wav.extension, 0, 2);
    return stated >= 2 && stated < room ? stated : room;
}

typedef struct decoder {
    const kn_sound_track *track;
    size_t next_block;   ///< Its place in the data.
    size_t used, frames; ///< Of `samples`.
    int16_t samples[];   ///< One block, decoded.
} decoder;

static void decode_block(decoder *it) {
    const kn_sound_track *track = it->track;
    size_t size = kn_at_most((uint32_t)(track->data.size - it->next_block), track->wav.block_size);
    it->used = 0;
    it->frames = frames_in(track, size);
    for (size_t channel = 0; channel < (size_t)track->channels; channel++) {
        strand each = { track->data.bytes + it->next_block, channel, (size_t)track->channels, it->frames,
                        it->samples + channel };
        if (track->wav.encoding == KN_WAV_IMA_ADPCM)
            decode_ima(each);
        else
            decode_ms(each, &track->wav);
    }
    it->next_block += size;
}

static void *open_decoder(const kn_sound_track *track, int64_t frame) {
    size_t full = frames_in(track, track->wav.block_size);
    decoder *it = full ? malloc(sizeof *it + full * (size_t)track->channels * sizeof(int16_t)) : NULL;
    if (!it) return NULL;
    it->track = track;
    it->next_block = (size_t)frame / full * track->wav.block_size;
    decode_block(it);
    it->used = (size_t)frame % full;
    return it;
}

static int32_t read_frames(void *context, int16_t *out, int32_t frames) {
    decoder *it = context;
    if (it->used == it->frames) decode_block(it);
    size_t count = kn_at_most((uint32_t)frames, (uint32_t)(it->frames - it->used));
    size_t channels = (size_t)it->track->channels;
    memcpy(out, it->samples + it->used * channels, count * channels * sizeof *out);
    it->used += count;
    return (int32_t)count;
}

static bool has_valid_state(const kn_sound_track *track, const unsigned char *block) {
    for (size_t channel = 0; channel < (size_t)track->channels; channel++) {
        bool is_valid = track->wav.encoding == KN_WAV_IMA_ADPCM
                            ? block[4 * channel + 2] < IMA_STEP_COUNT
                            : place_of_weights(block, channel) + 4 <= track->wav.extension.size;
        if (!is_valid) return false;
    }
    return true;
}

kn_error kn_prepare_adpcm(kn_sound_file *file, kn_sound_track *track, uint64_t stated_frames) {
    static const kn_codec codec = { open_decoder, read_frames, free };
    const kn_wav_format *wav = &track->wav;
    size_t full = frames_in(track, wav->block_size), frames = 0;
    if (wav->bits != 4 || full == 0) return kn_wav_error("its ADPCM is not in blocks of 4-bit samples");
    if (wav->is_big_endian) return kn_wav_error("its ADPCM is big-endian");
    for (size_t at = 0; at < track->data.size; at += wav->block_size) {
        const unsigned char *block = track->data.bytes + at;
        size_t count = frames_in(track, kn_at_most((uint32_t)(track->data.size - at), wav->block_size));
        if (count == 0) break;
        if (!has_valid_state(track, block)) return kn_wav_error("a block of its ADPCM is damaged");
        // Microsoft's step is never under 16. In IMA's, a block of zeros is plain silence.
        bool is_hole = wav->encoding == KN_WAV_MS_ADPCM && signed_at(block + track->channels) == 0;
        if (is_hole && file->damage.status == KN_OK) file->damage = kn_wav_hole(file, block);
        frames += count;
    }
    // The last block is padded, which would put a gap in a loop.
    bool is_padded = stated_frames > 0 && stated_frames < frames && frames - stated_frames < full;
    track->frames = (int64_t)(is_padded ? stated_frames : frames);
    track->codec = &codec;
    return kn_no_error;
}
