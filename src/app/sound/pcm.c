// WAV's encodings in which each sample stands alone: integers, floats, and G.711's two laws.
#include "app/sound/wav.h"

#include <stdlib.h>
#include <string.h>

typedef int16_t sample_reader(const kn_wav_format *wav, const unsigned char *sample);

static int16_t from_unsigned(const kn_wav_format *wav, const unsigned char *sample) {
    (void)wav;
    return (int16_t)((*sample - 128) * 256);
}

static int16_t from_signed(const kn_wav_format *wav, const unsigned char *sample) {
    if (wav->is_big_endian) return (int16_t)(sample[0] << 8 | sample[1]);
    return (int16_t)kn_little_endian(sample + wav->sample_size - (wav->is_padded_above ? 3 : 2), 2);
}

static int16_t from_float(const kn_wav_format *wav, const unsigned char *sample) {
    uint64_t bits = kn_wav_number(wav, (kn_chunk){ sample, wav->sample_size }, 0, wav->sample_size);
    float single;
    double value;
    memcpy(&single, &(uint32_t){ (uint32_t)bits }, sizeof single);
    memcpy(&value, &bits, sizeof value);
    return kn_quantize_sample(wav->bits == 32 ? single : value);
}

// G.711's two laws are tiny floats: a sign, three bits of exponent and four of fraction, some inverted.

static int16_t from_a_law(const kn_wav_format *wav, const unsigned char *sample) {
    (void)wav;
    int code = *sample ^ 0x55, exponent = code >> 4 & 7, fraction = (code & 15) * 16 + 8;
    int level = exponent ? (256 + fraction) << (exponent - 1) : fraction;
    return (int16_t)(code & 128 ? level : -level);
}

static int16_t from_mu_law(const kn_wav_format *wav, const unsigned char *sample) {
    (void)wav;
    int code = *sample ^ 0xFF, level = (((code & 15) * 8 + 132) << (code >> 4 & 7)) - 132;
    return (int16_t)(code & 128 ? -level : level);
}

static sample_reader *reader_for(const kn_wav_format *wav) {
    switch (wav->encoding) {
    case KN_WAV_PCM:
        if (wav->bits == 0 || wav->bits > 64) return NULL;
        return wav->bits <= 8 ? from_unsigned : from_signed;
    case KN_WAV_FLOAT: return wav->bits == 32 || wav->bits == 64 ? from_float : NULL;
    case KN_WAV_A_LAW: return wav->bits == 8 ? from_a_law : NULL;
    case KN_WAV_MU_LAW: return wav->bits == 8 ? from_mu_law : NULL;
    default: return NULL;
    }
}

typedef struct decoder {
    const kn_sound_track *track;
    const unsigned char *next;
} decoder;

static void *open_decoder(const kn_sound_track *track, int64_t frame) {
    decoder *it = malloc(sizeof *it);
    if (it) *it = (decoder){ track, track->data.bytes + frame * track->channels * track->wav.sample_size };
    return it;
}

static int32_t read_frames(void *context, int16_t *out, int32_t frames) {
    decoder *it = context;
    const kn_wav_format *wav = &it->track->wav;
    sample_reader *read = reader_for(wav);
    size_t count = (size_t)frames * (size_t)it->track->channels;
    for (size_t i = 0; i < count; i++)
        out[i] = read(wav, it->next + i * wav->sample_size);
    it->next += count * wav->sample_size;
    return frames;
}

/// The format pads a sample of 24 bits with a zero below it, but ALSA's arecord extends its sign above it.
static kn_error find_padding(kn_sound_track *track) {
    bool is_below = true, is_above = !track->wav.is_big_endian;
    for (size_t at = 0; at + 4 <= track->data.size; at += 4) {
        const unsigned char *sample = track->data.bytes + at;
        is_below = is_below && sample[track->wav.is_big_endian ? 3 : 0] == 0;
        is_above = is_above && (sample[3] == 0 || sample[3] == 0xFF);
    }
    track->wav.is_padded_above = !is_below;
    return is_below || is_above ? kn_no_error : kn_wav_error("its samples have more bits than it says");
}

static const unsigned char *find_run(const kn_sound_track *track, unsigned char least, unsigned char most) {
    size_t run = 0, longest = track->rate * track->channels < 16384 ? 1024 : 4096;
    for (size_t at = 0; at < track->data.size; at++) {
        run = track->data.bytes[at] >= least && track->data.bytes[at] <= most ? run + 1 : 0;
        if (run == longest) return track->data.bytes + at + 1 - run;
    }
    return NULL;
}

/// In the encodings of one byte, zero is far from silence. Only a slow square wave stays there for so long,
/// and that stays at the other extreme too.
static const unsigned char *find_hole(const kn_sound_track *track) {
    const unsigned char *zeros = find_run(track, 0, 0);
    return zeros && track->wav.encoding == KN_WAV_PCM && find_run(track, 240, 255) ? NULL : zeros;
}

kn_error kn_prepare_pcm(kn_sound_file *file, kn_sound_track *track) {
    static const kn_codec codec = { open_decoder, read_frames, free };
    const kn_wav_format *wav = &track->wav;
    if (!reader_for(wav))
        return kn_make_error(
            KN_ERROR_FORMAT,
            "cannot read a WAV file of encoding %lu with %lu bits; export it again as 16-bit PCM",
            (unsigned long)wav->encoding, (unsigned long)wav->bits);
    track->codec = &codec;
    track->frames = (int64_t)(track->data.size / wav->sample_size / (size_t)track->channels);
    const unsigned char *hole = wav->sample_size == 1 ? find_hole(track) : NULL;
    if (hole) file->damage = kn_wav_hole(file, hole);
    return wav->sample_size == 4 && wav->bits <= 24 ? find_padding(track) : kn_no_error;
}
