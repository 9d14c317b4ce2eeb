// A sound file, checked and measured but not decoded.
#ifndef KN_APP_SOUND_SOUND_FILE_H
#define KN_APP_SOUND_SOUND_FILE_H

#include "app/support.h"
#include "file/file.h"

#include <kaname/sound.h>
#include <math.h>

#define KN_MAX_SOUND_RATE 768000
#define KN_MAX_CHANNELS 255

typedef struct kn_chunk {
    const unsigned char *bytes;
    size_t size;
} kn_chunk;

/// How a WAV file's samples are stored.
typedef struct kn_wav_format {
    uint32_t encoding, bits, block_size;
    uint32_t sample_size; ///< In bytes, with any padding. Not for ADPCM.
    bool is_big_endian, is_padded_above;
    kn_chunk extension; ///< What the encoding adds to the format's chunk.
} kn_wav_format;

typedef struct kn_sound_track kn_sound_track;

/// A decoder's memory is from malloc, since the device's thread may open and close it.
typedef struct kn_codec {
    /// Returns a decoder that starts at `frame`, or null.
    void *(*open)(const kn_sound_track *track, int64_t frame);

    /// Decodes at most `frames`, which the track must have left, with all its channels in turn. Returns how
    /// many; 0 if there are no more.
    int32_t (*read)(void *decoder, int16_t *out, int32_t frames);

    void (*close)(void *decoder);
} kn_codec;

/// Encoded sound of one format: a WAV file's data, or one link of an Ogg chain.
struct kn_sound_track {
    const kn_codec *codec;
    kn_chunk data;
    int64_t frames, rate;
    int32_t channels;

    /// The speaker of each channel, for more than two: L, C and R at the front, l, c and r behind or beside,
    /// and - for none. Empty if the file does not say.
    char layout[20];

    kn_wav_format wav;
    int64_t preroll; ///< The frames that a Vorbis stream decodes to before its first.
};

typedef struct kn_sound_file {
    kn_block bytes;  ///< What the tracks point into.
    kn_block tracks; ///< Of kn_sound_track, in the order of playing.
    int32_t track_count;

    int64_t frames;   ///< The sum of the tracks'.
    int32_t channels; ///< 1 or 2, as the tracks are mixed down.
    int32_t rate;     ///< The highest of the tracks'.
    bool has_one_rate;
    kn_error damage; ///< What is wrong with a file that can still be played.
} kn_sound_file;

/// Copies `bytes`. `file` starts zeroed, and is to be closed even after an error.
kn_error kn_sound_file_open(const kn_allocator *allocator, const unsigned char *bytes, size_t size,
                            kn_sound_file *file);
void kn_sound_file_close(const kn_allocator *allocator, kn_sound_file *file);

// For the readers of the formats, which add the tracks that they find in the file's `bytes`.

kn_error kn_read_ogg(const kn_allocator *allocator, kn_sound_file *file);
kn_error kn_read_wav(const kn_allocator *allocator, kn_sound_file *file);
kn_error kn_sound_file_add_track(const kn_allocator *allocator, kn_sound_file *file,
                                 const kn_sound_track *track);

/// The error for a file in another format, or with another codec.
kn_error kn_unsupported_sound(const char *name);

/// Whether the chunk has `mark` at `at`.
bool kn_chunk_has(kn_chunk chunk, size_t at, const char *mark);

/// Full scale is 1. What is beyond is clipped, and NaN is silence.
static inline int16_t kn_quantize_sample(double value) {
    value *= 32768;
    if (value > INT16_MIN && value < INT16_MAX) return (int16_t)lrint(value);
    if (isnan(value)) return 0;
    return value > 0 ? INT16_MAX : INT16_MIN;
}

static inline uint64_t kn_little_endian(const unsigned char *bytes, int count) {
    uint64_t value = 0;
    while (count--)
        value = value << 8 | bytes[count];
    return value;
}

#endif
