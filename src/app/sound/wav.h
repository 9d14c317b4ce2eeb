// What the decoders of WAV's encodings share.
#ifndef KN_APP_SOUND_WAV_H
#define KN_APP_SOUND_WAV_H

#include "app/sound/samples.h"

/// The numbers by which a file names its encoding.
enum {
    KN_WAV_PCM = 1,
    KN_WAV_MS_ADPCM = 2,
    KN_WAV_FLOAT = 3,
    KN_WAV_A_LAW = 6,
    KN_WAV_MU_LAW = 7,
    KN_WAV_IMA_ADPCM = 17,
    KN_WAV_EXTENSIBLE = 0xFFFE
};

typedef struct kn_chunk {
    const unsigned char *bytes;
    size_t size;
} kn_chunk;

typedef struct kn_wav {
    uint32_t encoding, channels, rate, block_size, bits;
    kn_chunk extension; ///< Of the format, past its own size.
    kn_chunk data;
    uint32_t stated_frames; ///< 0 if it does not say.
} kn_wav;

kn_error kn_wav_error(const char *cause);
kn_error kn_decode_adpcm(const kn_allocator *allocator, const kn_wav *wav, kn_samples *samples);

#endif
