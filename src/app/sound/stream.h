// One voice's decoder of a long sound, with the latest frames that it has decoded.
#ifndef KN_APP_SOUND_STREAM_H
#define KN_APP_SOUND_STREAM_H

#include "app/sound/reader.h"
#include "app/sound/resampler.h"

/// Zeroed but for `reader.file` and `loops`, it is at the start.
typedef struct kn_sound_stream {
    kn_sound_reader reader;
    bool loops;
    bool is_broken;     ///< Too little of it can be decoded to go on.
    int64_t first, end; ///< The frames that the ring holds, counted on through the laps of a loop.
    int64_t lap_start;  ///< Where the reader last went back to the start, or 0.
    int16_t ring[2 * KN_SPAN_FRAMES];
} kn_sound_stream;

/// Decodes until the ring holds the frames from `first` to `end`, which are KN_SPAN_FRAMES at most.
kn_source kn_sound_stream_advance(kn_sound_stream *stream, int64_t first, int64_t end);

#endif
