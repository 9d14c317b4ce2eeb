// Decoding a sound file from any frame, track after track, to mono or stereo.
#ifndef KN_APP_SOUND_READER_H
#define KN_APP_SOUND_READER_H

#include "app/sound/sound_file.h"

/// Zeroed but for `file`, it is at the first frame.
typedef struct kn_sound_reader {
    const kn_sound_file *file;
    int32_t track;
    int64_t frame;   ///< Within the track.
    void *decoder;   ///< Null until the track is read.
    bool has_failed; ///< A track gave much less than its length.
} kn_sound_reader;

static const kn_error kn_undecodable = {
    KN_ERROR_FORMAT, "the sound is damaged: part of it cannot be decoded; export it again"
};

/// Writes frames of the file's `channels`. Returns how many, which is fewer only at the end.
int32_t kn_sound_reader_read(kn_sound_reader *reader, int16_t *out, int32_t frames);

void kn_sound_reader_seek(kn_sound_reader *reader, int64_t frame);
void kn_sound_reader_close(kn_sound_reader *reader);

#endif
