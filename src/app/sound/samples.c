#include "app/sound/samples.h"

#include <string.h>

#define MAX_RATE 768000

kn_refusal kn_samples_reserve(const kn_allocator *allocator, uint64_t frames, int64_t channels, int64_t rate,
                              kn_samples *samples) {
    if (channels < 1 || channels > 2)
        return kn_refuse(KN_ERROR_FORMAT, "the sound has %lld channels; save it as mono or stereo",
                         (long long)channels);
    if (rate < 1 || rate > MAX_RATE)
        return kn_refuse(KN_ERROR_FORMAT, "the sound's rate is %lld Hz; save it at %d or less",
                         (long long)rate, MAX_RATE);
    if (frames > (uint64_t)(KN_MAX_SOUND_SAMPLES / channels))
        return kn_refuse(KN_ERROR_LIMIT,
                         "the sound is over the limit of %d samples; shorten it, or lower its rate",
                         KN_MAX_SOUND_SAMPLES);
    samples->frames = (int32_t)frames;
    samples->channels = (int32_t)channels;
    samples->rate = (int32_t)rate;
    size_t size = (size_t)frames * (size_t)channels * sizeof(int16_t);
    return kn_block_reserve(allocator, &samples->block, size) ? kn_accepted : kn_out_of_memory;
}

kn_refusal kn_decode_sound(const kn_allocator *allocator, const unsigned char *bytes, size_t size,
                           kn_samples *samples) {
    if (size > KN_MAX_FILE_BYTES) return kn_too_large;
    bool is_ogg = size >= 4 && memcmp(bytes, "OggS", 4) == 0;
    bool is_wav = size >= 12 && memcmp(bytes, "RIFF", 4) == 0 && memcmp(bytes + 8, "WAVE", 4) == 0;
    if (!is_ogg && !is_wav)
        return kn_refuse(KN_ERROR_FORMAT, "this is not a WAV or Ogg Vorbis file; convert it to one of them");
    kn_refusal refusal = (is_ogg ? kn_decode_ogg : kn_decode_wav)(allocator, bytes, size, samples);
    if (refusal.status != KN_OK || samples->frames > 0) return refusal;
    return kn_refuse(KN_ERROR_FORMAT, "the sound has no samples; export it again");
}
