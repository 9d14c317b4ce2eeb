// WAV files. SDL gives every kind as unsigned bytes, 16 or 32 bits, or floats; all little-endian.
#include "app/sdl/versions.h"
#include "app/sound/samples.h"

#include <math.h>
#include <string.h>

static int16_t to_16_bits(const Uint8 *sample, SDL_AudioFormat format) {
    int size = (int)SDL_AUDIO_BYTESIZE(format);
    if (size == 1) return (int16_t)((sample[0] - 128) * 256);
    uint32_t bits = 0;
    for (int i = 0; i < size; i++)
        bits = bits >> 8 | (uint32_t)sample[i] << 24;
    if (!SDL_AUDIO_ISFLOAT(format)) return (int16_t)(bits >> 16);
    float value;
    memcpy(&value, &bits, sizeof value);
    return (int16_t)(isnan(value) ? 0 : fminf(fmaxf(roundf(value * 32768), INT16_MIN), INT16_MAX));
}

kn_refusal kn_decode_wav(const kn_allocator *allocator, const unsigned char *bytes, size_t size,
                         kn_samples *samples) {
    SDL_AudioSpec spec;
    Uint8 *data = NULL;
    Uint32 data_size = 0;
    if (!kn_sdl_load_wav(bytes, size, &spec, &data, &data_size))
        return kn_refuse(KN_ERROR_FORMAT, "cannot read the WAV file (%.90s); export it again as 16-bit PCM",
                         SDL_GetError());
    size_t sample_size = SDL_AUDIO_BYTESIZE(spec.format), count = data_size / sample_size;
    kn_refusal refusal = kn_samples_reserve(allocator, count / (size_t)SDL_max(spec.channels, 1),
                                            spec.channels, spec.freq, samples);
    int16_t *out = samples->block.bytes;
    for (int32_t i = 0; refusal.status == KN_OK && i < samples->frames * samples->channels; i++)
        out[i] = to_16_bits(data + (size_t)i * sample_size, spec.format);
    SDL_free(data);
    return refusal;
}
