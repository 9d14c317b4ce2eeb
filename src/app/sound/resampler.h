// Band-limited resampling, at any ratio. It keeps nothing of a voice, so the ratio may change at any frame.
#ifndef KN_APP_SOUND_RESAMPLER_H
#define KN_APP_SOUND_RESAMPLER_H

#include "app/support.h"

#define KN_ONE_FRAME ((uint64_t)1 << 32) ///< Of a stride: the source's frames to each frame of the output.
#define KN_BLOCK_FRAMES 512              ///< The most that one call makes.
#define KN_SPAN_FRAMES 32768             ///< The most that one call reads.

/// Decoded frames, in a ring: frame n is at n modulo `length`.
typedef struct kn_source {
    const int16_t *samples;
    int32_t length, channels;
    int64_t first, end; ///< There is silence outside these frames.
} kn_source;

typedef struct kn_position {
    int64_t frame;
    uint32_t fraction;
} kn_position;

static inline kn_position kn_position_after(kn_position position, uint64_t distance) {
    distance += position.fraction;
    return (kn_position){ position.frame + (int64_t)(distance >> 32), (uint32_t)distance };
}

/// The work of one call.
typedef struct kn_resampling {
    kn_position position;
    uint64_t stride;
    int32_t frames;     ///< That it makes.
    int32_t octaves;    ///< How often it first halves the source's rate.
    int32_t band;       ///< Which filter interpolates; -1 if the source is only copied.
    int64_t first, end; ///< The frames of the source that it reads.
} kn_resampling;

/// The filters, and room to work in.
typedef struct kn_resampler kn_resampler;

/// Null if there is no memory.
kn_resampler *kn_resampler_create(const kn_allocator *allocator);
void kn_resampler_destroy(const kn_allocator *allocator, kn_resampler *resampler);

/// Plans to make at least one of `frames`. The stride is 256 frames at most.
kn_resampling kn_plan_resampling(kn_position position, uint64_t stride, int64_t frames);

/// Writes each of the source's channels to a row of `out`, with full scale at 1.
void kn_resample(kn_resampler *resampler, const kn_resampling *plan, const kn_source *source,
                 float out[2][KN_BLOCK_FRAMES]);

#endif
