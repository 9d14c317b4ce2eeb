#include "app/sound/reader.h"

#include <math.h>
#include <string.h>

#define BATCH_SAMPLES 4096
#define LENGTH_SLACK 4096 // Muxers misstate a Vorbis stream's length by up to a packet.
#define HALF_POWER 0.70710678f

static const kn_sound_track *current_track(const kn_sound_reader *reader) {
    return (const kn_sound_track *)reader->file->tracks.bytes + reader->track;
}

/// The gain of a channel on one side, as in ITU-R BS.775. Channels with no layout are all in the centre.
static float gain_of(const kn_sound_track *track, int32_t channel, int side) {
    if (track->channels == 1 || !track->layout[0]) return 1;
    if ((size_t)channel >= strlen(track->layout)) return 0;
    char speaker = track->layout[channel];
    if (speaker == "LR"[side]) return 1;
    if (speaker == "lr"[side] || speaker == 'C') return HALF_POWER;
    return speaker == 'c' ? 0.5f : 0;
}

/// The gains are scaled so that the sum cannot clip.
static void mix_to_stereo(const kn_sound_track *track, const int16_t *in, int16_t *out, int32_t frames) {
    float gains[2][KN_MAX_CHANNELS], sums[2] = { 0 };
    for (int side = 0; side < 2; side++) {
        for (int32_t channel = 0; channel < track->channels; channel++)
            sums[side] += gains[side][channel] = gain_of(track, channel, side);
    }
    float scale = 1 / fmaxf(fmaxf(sums[0], sums[1]), 1);
    for (int32_t i = 0; i < frames; i++, in += track->channels) {
        for (int side = 0; side < 2; side++) {
            float sum = 0;
            for (int32_t channel = 0; channel < track->channels; channel++)
                sum += gains[side][channel] * (float)in[channel];
            *out++ = (int16_t)lrintf(sum * scale);
        }
    }
}

/// Returns 0 at the track's end.
static int32_t read_track(kn_sound_reader *reader, int16_t *out, int32_t frames) {
    const kn_sound_track *track = current_track(reader);
    int64_t left = track->frames - reader->frame;
    if (left == 0) return 0;
    if (frames > left) frames = (int32_t)left;
    if (frames > BATCH_SAMPLES / track->channels) frames = BATCH_SAMPLES / track->channels;
    if (!reader->decoder) reader->decoder = track->codec->open(track, reader->frame);

    int16_t batch[BATCH_SAMPLES];
    bool is_mixed = track->channels != reader->file->channels;
    int32_t count = reader->decoder ? track->codec->read(reader->decoder, is_mixed ? batch : out, frames) : 0;
    if (is_mixed) mix_to_stereo(track, batch, out, count);
    if (count == 0 && (left > LENGTH_SLACK || reader->frame == 0)) reader->has_failed = true;
    reader->frame += count;
    return count;
}

int32_t kn_sound_reader_read(kn_sound_reader *reader, int16_t *out, int32_t frames) {
    int32_t done = 0;
    while (done < frames && reader->track < reader->file->track_count) {
        int32_t count = read_track(reader, out + (ptrdiff_t)done * reader->file->channels, frames - done);
        done += count;
        if (count > 0) continue;
        kn_sound_reader_close(reader);
        reader->track++;
        reader->frame = 0;
    }
    return done;
}

void kn_sound_reader_seek(kn_sound_reader *reader, int64_t frame) {
    kn_sound_reader_close(reader);
    reader->track = 0;
    for (; reader->track < reader->file->track_count && frame >= current_track(reader)->frames;
         reader->track++)
        frame -= current_track(reader)->frames;
    reader->frame = frame;
}

void kn_sound_reader_close(kn_sound_reader *reader) {
    if (reader->decoder) current_track(reader)->codec->close(reader->decoder);
    reader->decoder = NULL;
}
