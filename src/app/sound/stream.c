#include "app/sound/stream.h"

kn_source kn_sound_stream_advance(kn_sound_stream *stream, int64_t first, int64_t end) {
    kn_sound_reader *reader = &stream->reader;
    const kn_sound_file *file = reader->file;
    if (first > stream->end) { // The voice has gone on unheard.
        int64_t frame = stream->loops ? first % file->frames : first;
        kn_sound_reader_seek(reader, frame);
        stream->first = stream->end = first;
        stream->lap_start = first - frame;
    }
    while (stream->end < end && !stream->is_broken) {
        int64_t at = stream->end % KN_SPAN_FRAMES, room = KN_SPAN_FRAMES - at;
        int32_t count = kn_sound_reader_read(reader, stream->ring + at * file->channels,
                                             (int32_t)(end - stream->end < room ? end - stream->end : room));
        stream->end += count;
        if (count > 0) continue;
        if (!stream->loops) break;
        // Laps of a few frames would keep the device's thread opening decoders.
        stream->is_broken = stream->end - stream->lap_start < KN_SPAN_FRAMES;
        if (stream->is_broken) reader->has_failed = true;
        stream->lap_start = stream->end;
        kn_sound_reader_seek(reader, 0);
    }
    if (stream->first < stream->end - KN_SPAN_FRAMES) stream->first = stream->end - KN_SPAN_FRAMES;
    return (kn_source){ stream->ring, KN_SPAN_FRAMES, file->channels, stream->first, stream->end };
}
