// What the reader of WAV files shares with the codecs of their encodings.
#ifndef KN_APP_SOUND_WAV_H
#define KN_APP_SOUND_WAV_H

#include "app/sound/sound_file.h"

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

/// A number in the file's byte order; 0 if the chunk is too short to have it.
static inline uint64_t kn_wav_number(const kn_wav_format *wav, kn_chunk chunk, size_t at, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; at + size <= chunk.size && i < size; i++)
        value = value << 8 | chunk.bytes[at + (wav->is_big_endian ? i : size - 1 - i)];
    return value;
}

kn_error kn_wav_error(const char *cause);

/// The damage of a file that has zeros where its encoding cannot.
kn_error kn_wav_hole(const kn_sound_file *file, const unsigned char *place);

/// Each checks the track's format and data, and sets its codec and frames, and any `damage` of the file.
kn_error kn_prepare_adpcm(kn_sound_file *file, kn_sound_track *track, uint64_t stated_frames);
kn_error kn_prepare_pcm(kn_sound_file *file, kn_sound_track *track);

#endif
