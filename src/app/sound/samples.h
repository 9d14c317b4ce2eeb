// Sound files, decoded.
#ifndef KN_APP_SOUND_SAMPLES_H
#define KN_APP_SOUND_SAMPLES_H

#include "app/support.h"
#include "file/file.h"

#include <kaname/sound.h>

typedef struct kn_samples {
    kn_block block; ///< Of int16_t, with the channels in turn.
    int32_t frames, channels, rate;
} kn_samples;

static inline uint64_t kn_little_endian(const unsigned char *bytes, int count) {
    uint64_t value = 0;
    while (count--)
        value = value << 8 | bytes[count];
    return value;
}

/// For the decoders: checks what a file claims, and makes room for it.
kn_error kn_samples_reserve(const kn_allocator *allocator, uint64_t frames, int64_t channels, int64_t rate,
                            kn_samples *samples);

/// `samples` starts zeroed, and its block is to be released even after an error.
kn_error kn_decode_ogg(const kn_allocator *allocator, const unsigned char *bytes, size_t size,
                       kn_samples *samples);
kn_error kn_decode_wav(const kn_allocator *allocator, const unsigned char *bytes, size_t size,
                       kn_samples *samples);

#endif
