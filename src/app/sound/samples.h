// A loaded sound: decoded whole if it is short, or else kept as its file, for each voice to stream.
#ifndef KN_APP_SOUND_SAMPLES_H
#define KN_APP_SOUND_SAMPLES_H

#include "app/sound/resampler.h"
#include "app/sound/sound_file.h"

typedef struct kn_samples {
    kn_block decoded;   ///< Of int16_t, with the channels in turn. Empty if the sound streams.
    kn_sound_file file; ///< Closed unless it streams; its `damage` stays.
    int64_t frames;
    int32_t channels, rate;
} kn_samples;

/// `samples` starts zeroed, and is to be released even after an error.
kn_error kn_samples_load(const kn_allocator *allocator, const unsigned char *bytes, size_t size,
                         kn_samples *samples);
void kn_samples_release(const kn_allocator *allocator, kn_samples *samples);

/// For samples that are decoded. A loop's ends are each other's neighbours, so its seam is as smooth as any
/// other place.
kn_source kn_samples_source(const kn_samples *samples, bool loops);

#endif
