#include "app/sound/samples.h"

#define MAX_RATE 768000

kn_error kn_samples_reserve(const kn_allocator *allocator, uint64_t frames, int64_t channels, int64_t rate,
                            kn_samples *samples) {
    if (channels < 1 || channels > 2)
        return kn_make_error(KN_ERROR_FORMAT, "the sound has %lld channels; save it as mono or stereo",
                             (long long)channels);
    if (rate < 1 || rate > MAX_RATE)
        return kn_make_error(KN_ERROR_FORMAT, "the sound's rate is %lld Hz; save it at %d or less",
                             (long long)rate, MAX_RATE);
    if (frames > (uint64_t)(KN_MAX_SOUND_SAMPLES / channels))
        return kn_make_error(KN_ERROR_LIMIT,
                             "the sound is over the limit of %d samples; shorten it, or lower its rate",
                             KN_MAX_SOUND_SAMPLES);
    samples->frames = (int32_t)frames;
    samples->channels = (int32_t)channels;
    samples->rate = (int32_t)rate;
    size_t size = (size_t)frames * (size_t)channels * sizeof(int16_t);
    return kn_block_reserve(allocator, &samples->block, size) ? kn_no_error : kn_out_of_memory;
}
