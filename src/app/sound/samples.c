#include "app/sound/samples.h"

#include "app/sound/reader.h"

/// A sound of more samples streams. This is 12 s of stereo at 44.1 kHz, which is more than an effect lasts.
#define MOST_DECODED (1 << 20)

static const kn_error too_long = {
    KN_ERROR_LIMIT, "the Ogg file's parts differ in rate, so it cannot stream, and it is over the "
                    "limit of 67108864 samples; export it at one rate"
};

_Static_assert(KN_MAX_SOUND_SAMPLES == 67108864, "the message gives the limit");

kn_source kn_samples_source(const kn_samples *samples, bool loops) {
    return (kn_source){ .samples = samples->decoded.bytes,
                        .length = (int32_t)samples->frames,
                        .channels = samples->channels,
                        .first = loops ? INT64_MIN : 0,
                        .end = loops ? INT64_MAX : samples->frames };
}

/// Makes room for `frames` after those that there are.
static kn_error reserve(const kn_allocator *allocator, kn_samples *samples, int64_t frames) {
    int64_t count = (samples->frames + frames) * samples->channels;
    if (count > KN_MAX_SOUND_SAMPLES) return too_long;
    return kn_block_reserve(allocator, &samples->decoded, (size_t)count * sizeof(int16_t)) ? kn_no_error
                                                                                           : kn_out_of_memory;
}

/// Decodes the file's first `frames` into `out`, which has none yet, and notes any damage in the file.
static kn_error decode(const kn_allocator *allocator, kn_sound_file *file, int64_t frames, kn_samples *out) {
    kn_error error = reserve(allocator, out, frames);
    if (error.status != KN_OK) return error;
    kn_sound_reader reader = { .file = file };
    out->frames = kn_sound_reader_read(&reader, out->decoded.bytes, (int32_t)frames);
    kn_sound_reader_close(&reader);
    if (reader.has_failed) file->damage = kn_undecodable;
    return out->frames > 0 ? kn_no_error : kn_undecodable;
}

static kn_error append_resampled(const kn_allocator *allocator, kn_resampler *resampler,
                                 const kn_samples *part, kn_samples *samples) {
    int64_t frames = part->frames * samples->rate / part->rate;
    uint64_t stride = (uint64_t)part->rate * KN_ONE_FRAME / (uint64_t)samples->rate;
    kn_source source = kn_samples_source(part, false);
    kn_error error = reserve(allocator, samples, frames);
    for (int64_t done = 0; error.status == KN_OK && done < frames;) {
        kn_position position = kn_position_after((kn_position){ 0 }, (uint64_t)done * stride);
        kn_resampling plan = kn_plan_resampling(position, stride, frames - done);
        float block[2][KN_BLOCK_FRAMES];
        kn_resample(resampler, &plan, &source, block);
        int16_t *out = (int16_t *)samples->decoded.bytes + samples->frames * samples->channels;
        for (int32_t i = 0; i < plan.frames; i++) {
            for (int32_t side = 0; side < samples->channels; side++)
                *out++ = kn_quantize_sample(block[side][i]);
        }
        samples->frames += plan.frames;
        done += plan.frames;
    }
    return error;
}

/// A voice has one rate, so the links of a chain that differ in theirs are all brought to the highest.
static kn_error decode_to_one_rate(const kn_allocator *allocator, kn_samples *samples) {
    kn_resampler *resampler = kn_resampler_create(allocator);
    kn_error error = resampler ? kn_no_error : kn_out_of_memory;
    for (int32_t i = 0; error.status == KN_OK && i < samples->file.track_count; i++) {
        kn_sound_track *track = (kn_sound_track *)samples->file.tracks.bytes + i;
        kn_sound_file link = { .tracks.bytes = track, .track_count = 1, .channels = samples->channels };
        kn_samples part = { .channels = samples->channels, .rate = (int32_t)track->rate };
        error = decode(allocator, &link, track->frames, &part);
        if (error.status == KN_OK) error = append_resampled(allocator, resampler, &part, samples);
        if (link.damage.status != KN_OK) samples->file.damage = link.damage;
        kn_samples_release(allocator, &part);
    }
    kn_resampler_destroy(allocator, resampler);
    return error;
}

kn_error kn_samples_load(const kn_allocator *allocator, const unsigned char *bytes, size_t size,
                         kn_samples *samples) {
    kn_sound_file *file = &samples->file;
    kn_error error = kn_sound_file_open(allocator, bytes, size, file);
    if (error.status != KN_OK) return error;
    samples->channels = file->channels;
    samples->rate = file->rate;
    if (file->has_one_rate && file->frames * file->channels > MOST_DECODED) {
        // One frame shows that the decoder takes the file.
        error = decode(allocator, file, 1, samples);
        kn_block_release(allocator, &samples->decoded);
        samples->frames = file->frames;
        return error;
    }
    error = file->has_one_rate ? decode(allocator, file, file->frames, samples)
                               : decode_to_one_rate(allocator, samples);
    kn_sound_file_close(allocator, file);
    return error;
}

void kn_samples_release(const kn_allocator *allocator, kn_samples *samples) {
    kn_block_release(allocator, &samples->decoded);
    kn_sound_file_close(allocator, &samples->file);
}
