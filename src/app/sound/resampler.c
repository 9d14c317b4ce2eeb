// A polyphase filter, a Kaiser-windowed sinc, interpolates between the source's frames. It stops at the lower
// of the two Nyquist frequencies, so it must widen with the stride. It does so in bands, up to a stride of 2;
// beyond that, half-band filters first take the source down by octaves, at a few taps for each frame.
#include "app/sound/resampler.h"

#include <math.h>
#include <string.h>

enum {
    LANES = 8, ///< Sums are kept apart in this many lanes, so that the compiler may vectorise them.
    TAPS = 64, ///< Of band 0, which is for strides up to 1. Each further band has LANES more.
    BANDS = TAPS / LANES + 1,
    PHASE_BITS = 7,
    PHASES = 1 << PHASE_BITS,

    // The pairs of taps of the half-band filters. Only the last octave is close to what will be heard.
    WIDE_PAIRS = 6,
    SHARP_PAIRS = 24
};

#define PI 3.14159265358979323846
#define BETA 8.0    // Of the Kaiser window, for a stop band of -80 dB.
#define CUTOFF 0.46 // Of band 0, in cycles a frame: half a transition band short of the Nyquist frequency.

struct kn_resampler {
    /// For each band, a row of taps for each phase from 0 to 1 inclusive. Made when it is first used.
    float taps[(PHASES + 1) * BANDS * (TAPS + TAPS / 2)];
    bool has_band[BANDS];
    float wide[WIDE_PAIRS], sharp[SHARP_PAIRS];

    float planes[2][KN_SPAN_FRAMES];
    float odd[KN_SPAN_FRAMES / 2];
};

static double bessel_i0(double x) {
    double sum = 1, term = 1;
    for (int k = 1; k < 20; k++) {
        term *= x * x / (4 * k * k);
        sum += term;
    }
    return sum;
}

/// A low-pass filter's response, to no scale, at `x` frames from its centre.
static float windowed_sinc(double x, double cutoff, double radius) {
    double angle = 2 * PI * cutoff * x, place = x / radius;
    return (float)((x == 0 ? 1 : sin(angle) / angle) * bessel_i0(BETA * sqrt(1 - place * place)));
}

static void normalize(float *taps, int count, double total) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += taps[i];
    for (int i = 0; i < count; i++)
        taps[i] = (float)(taps[i] * total / sum);
}

/// A half-band filter is 1/2 at its centre, and 0 at other even distances. These are the odd ones of one
/// side.
static void make_half_band(float *taps, int pairs) {
    for (int i = 0; i < pairs; i++)
        taps[i] = windowed_sinc(2 * i + 1, 0.25, 2 * pairs);
    normalize(taps, pairs, 0.25);
}

static int32_t taps_of(int32_t band) {
    return band < 0 ? 1 : TAPS + band * LANES;
}

/// How many of the frames that a band reads are before the position's own.
static int32_t taps_before(int32_t band) {
    return (taps_of(band) - 1) / 2;
}

static const float *rows_of(kn_resampler *resampler, int32_t band) {
    int32_t count = taps_of(band);
    float *rows = resampler->taps + (ptrdiff_t)(PHASES + 1) * band * (TAPS + count - LANES) / 2;
    for (int phase = 0; !resampler->has_band[band] && phase <= PHASES; phase++) {
        float *row = rows + (ptrdiff_t)phase * count;
        for (int i = 0; i < count; i++)
            row[i] = windowed_sinc(i - taps_before(band) - (double)phase / (double)PHASES,
                                   CUTOFF * (double)TAPS / count, count / 2.0);
        normalize(row, count, 1);
    }
    resampler->has_band[band] = true;
    return rows;
}

kn_resampler *kn_resampler_create(const kn_allocator *allocator) {
    kn_resampler *resampler = kn_app_allocate(allocator, sizeof *resampler);
    if (!resampler) return NULL;
    make_half_band(resampler->wide, WIDE_PAIRS);
    make_half_band(resampler->sharp, SHARP_PAIRS);
    return resampler;
}

void kn_resampler_destroy(const kn_allocator *allocator, kn_resampler *resampler) {
    kn_app_release(allocator, resampler, sizeof *resampler);
}

/// Of the filter that leaves this many octaves still to take.
static int32_t pairs_of(int32_t octaves_left) {
    return octaves_left == 0 ? SHARP_PAIRS : WIDE_PAIRS;
}

static void find_span(kn_resampling *plan) {
    uint64_t distance = plan->position.fraction + (uint64_t)(plan->frames - 1) * plan->stride;
    int64_t before = taps_before(plan->band);
    int64_t count = (int64_t)(distance >> (32 + plan->octaves)) + taps_of(plan->band);
    for (int32_t octave = 0; octave < plan->octaves; octave++) {
        before = 2 * (before + pairs_of(octave));
        count = 2 * (count + 2 * (int64_t)pairs_of(octave));
    }
    plan->first = plan->position.frame - before;
    plan->end = plan->first + count;
}

kn_resampling kn_plan_resampling(kn_position position, uint64_t stride, int64_t frames) {
    kn_resampling plan = { .position = position,
                           .stride = stride,
                           .frames = frames < KN_BLOCK_FRAMES ? (int32_t)frames : KN_BLOCK_FRAMES };
    while (stride > 2 * KN_ONE_FRAME << plan.octaves)
        plan.octaves++;
    while (stride * TAPS > (uint64_t)taps_of(plan.band) * KN_ONE_FRAME << plan.octaves)
        plan.band++;
    if (stride == KN_ONE_FRAME && position.fraction == 0) plan.band = -1;
    for (find_span(&plan); plan.end - plan.first > KN_SPAN_FRAMES; find_span(&plan))
        plan.frames /= 2;
    return plan;
}

static void convert(const int16_t *restrict in, int32_t channels, float *restrict left, float *restrict right,
                    ptrdiff_t frames) {
    for (ptrdiff_t i = 0; channels == 1 && i < frames; i++)
        left[i] = (float)in[i] / 32768;
    for (ptrdiff_t i = 0; channels == 2 && i < frames; i++) {
        left[i] = (float)in[2 * i] / 32768;
        right[i] = (float)in[2 * i + 1] / 32768;
    }
}

static void fetch(kn_resampler *resampler, const kn_resampling *plan, const kn_source *source) {
    int64_t frame = source->first > plan->first ? source->first : plan->first;
    int64_t end = source->end < plan->end ? source->end : plan->end;
    for (int32_t side = 0; (frame > plan->first || end < plan->end) && side < source->channels; side++)
        memset(resampler->planes[side], 0, (size_t)(plan->end - plan->first) * sizeof(float));
    for (int64_t at = (frame % source->length + source->length) % source->length; frame < end; at = 0) {
        int64_t run = end - frame < source->length - at ? end - frame : source->length - at;
        convert(source->samples + at * source->channels, source->channels,
                resampler->planes[0] + (frame - plan->first), resampler->planes[1] + (frame - plan->first),
                (ptrdiff_t)run);
        frame += run;
    }
}

/// Halves a plane's rate in place, and returns its new count: each end loses `pairs`.
static int32_t halve(float *restrict plane, float *restrict odd, int32_t count, const float *taps,
                     int32_t pairs) {
    for (ptrdiff_t i = 0; i < count / 2; i++)
        odd[i] = plane[2 * i + 1];
    count = count / 2 - 2 * pairs;
    for (ptrdiff_t i = 0; i < count; i++)
        plane[i] = plane[2 * (i + pairs)] / 2;
    for (ptrdiff_t pair = 0; pair < pairs; pair++) {
        for (ptrdiff_t i = 0; i < count; i++)
            plane[i] += taps[pair] * (odd[i + pairs - 1 - pair] + odd[i + pairs + pair]);
    }
    return count;
}

static float dot(const float *a, const float *b, int32_t count) {
    float sums[LANES] = { 0 };
    for (int32_t i = 0; i < count; i += LANES, a += LANES, b += LANES) {
        for (int lane = 0; lane < LANES; lane++)
            sums[lane] += a[lane] * b[lane];
    }
    return (sums[0] + sums[4] + (sums[2] + sums[6])) + (sums[1] + sums[5] + (sums[3] + sums[7]));
}

static void interpolate(kn_resampler *resampler, const kn_resampling *plan, int32_t channels,
                        float out[2][KN_BLOCK_FRAMES]) {
    const float *rows = rows_of(resampler, plan->band);
    int32_t count = taps_of(plan->band);
    float taps[2 * TAPS] = { 0 }; // Of one frame, blended from the rows of the two nearest phases.
    for (int32_t i = 0; i < plan->frames; i++) {
        uint64_t place = (plan->position.fraction + (uint64_t)i * plan->stride) >> plan->octaves;
        const float *row = rows + (ptrdiff_t)((uint32_t)place >> (32 - PHASE_BITS)) * count;
        float blend = (float)((uint32_t)place << PHASE_BITS) * 0x1p-32f;
        for (int32_t tap = 0; tap < count; tap++)
            taps[tap] = row[tap] + blend * (row[count + tap] - row[tap]);
        for (int32_t side = 0; side < channels; side++)
            out[side][i] = dot(taps, resampler->planes[side] + (place >> 32), count);
    }
}

void kn_resample(kn_resampler *resampler, const kn_resampling *plan, const kn_source *source,
                 float out[2][KN_BLOCK_FRAMES]) {
    fetch(resampler, plan, source);
    for (int32_t side = 0; side < source->channels; side++) {
        float *plane = resampler->planes[side];
        int32_t count = (int32_t)(plan->end - plan->first);
        for (int32_t left = plan->octaves - 1; left >= 0; left--)
            count = halve(plane, resampler->odd, count, left ? resampler->wide : resampler->sharp,
                          pairs_of(left));
        if (plan->band < 0) memcpy(out[side], plane, (size_t)plan->frames * sizeof *plane);
    }
    if (plan->band >= 0) interpolate(resampler, plan, source->channels, out);
}
