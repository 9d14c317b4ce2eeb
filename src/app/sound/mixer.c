#include "app/sound/mixer.h"

#include <math.h>
#include <string.h>

#define RAMP_FRAMES (KN_MIX_RATE / 200)
#define RECOVERY (1 - 10.0f / KN_MIX_RATE) // What is left of an overload after a frame.

int kn_mixer_find(const kn_mixer *mixer, kn_voice voice) {
    for (int i = 0; voice.bits && i < KN_LANE_COUNT; i++) {
        if (mixer->lanes[i].voice == voice.bits) return i;
    }
    return -1;
}

static void end_ramp(kn_lane *lane) {
    memcpy(lane->gains, lane->aims, sizeof lane->gains);
    lane->ramp = 0;
    if (!lane->voice) *lane = (kn_lane){ 0 };
}

void kn_mixer_aim(const kn_mixer *mixer, kn_lane *lane) {
    // At pitch 0 a voice would hold one sample, which is a DC offset.
    bool is_audible = lane->voice && !lane->settings.is_paused && lane->settings.pitch > 0;
    float volume = is_audible ? lane->settings.volume * mixer->volume : 0;
    float left = volume * fminf(fmaxf(1 - lane->settings.pan, 0), 1),
          right = volume * fminf(fmaxf(1 + lane->settings.pan, 0), 1);
    if (left != lane->aims[0] || right != lane->aims[1]) lane->ramp = RAMP_FRAMES;
    lane->aims[0] = left;
    lane->aims[1] = right;
    // What has not been heard yet cannot click, and a fade would blunt its attack.
    bool has_begun = lane->position.frame > 0 || lane->position.fraction > 0;
    if (!has_begun || lane->ramp == 0) end_ramp(lane);
}

static bool make_room(kn_mixer *mixer) {
    int count = 0;
    kn_lane *oldest = NULL;
    for (kn_lane *lane = mixer->lanes; lane < mixer->lanes + KN_LANE_COUNT; lane++) {
        if (!lane->voice) continue;
        count++;
        if (!lane->settings.loops && (!oldest || lane->voice < oldest->voice)) oldest = lane;
    }
    if (count < KN_MAX_VOICES) return true;
    if (!oldest) return false;
    oldest->voice = 0;
    kn_mixer_aim(mixer, oldest);
    return true;
}

kn_voice kn_mixer_start(kn_mixer *mixer, const kn_samples *samples, kn_sound_stream *stream,
                        kn_voice_settings settings) {
    if (!make_room(mixer)) return (kn_voice){ 0 };
    // A free lane, or else the one that has most nearly faded.
    kn_lane *best = mixer->lanes;
    for (kn_lane *lane = mixer->lanes; lane < mixer->lanes + KN_LANE_COUNT; lane++) {
        if (!lane->voice && (best->voice || lane->ramp < best->ramp)) best = lane;
    }
    *best =
        (kn_lane){ .samples = samples, .stream = stream, .voice = ++mixer->last_voice, .settings = settings };
    kn_mixer_aim(mixer, best);
    return (kn_voice){ mixer->last_voice };
}

bool kn_mixer_plays(const kn_mixer *mixer, const kn_sound_stream *stream) {
    for (int i = 0; i < KN_LANE_COUNT; i++) {
        if (mixer->lanes[i].stream == stream) return true;
    }
    return false;
}

void kn_mixer_forget(kn_mixer *mixer, const kn_samples *samples) {
    for (int i = 0; i < KN_LANE_COUNT; i++) {
        if (mixer->lanes[i].samples == samples) mixer->lanes[i] = (kn_lane){ 0 };
    }
}

static bool is_moving(const kn_lane *lane) {
    return lane->samples && (!lane->settings.is_paused || lane->ramp > 0);
}

static void move_to(kn_lane *lane, kn_position position) {
    lane->position = position;
    bool is_over = !lane->settings.loops && position.frame >= lane->samples->frames;
    if (is_over || (lane->stream && lane->stream->is_broken)) *lane = (kn_lane){ 0 };
}

/// Plans no further than the sound's last frame, or the end of a ramp, after which the voice may be over.
static kn_resampling plan_block(const kn_lane *lane, int64_t frames) {
    uint64_t stride =
        (uint64_t)ceil((double)lane->settings.pitch * lane->samples->rate / KN_MIX_RATE * KN_ONE_FRAME);
    int64_t left = lane->samples->frames - lane->position.frame;
    if (!lane->settings.loops && stride > 0 && left < INT32_MAX) {
        uint64_t steps = ((uint64_t)left * KN_ONE_FRAME - lane->position.fraction + stride - 1) / stride;
        if ((uint64_t)frames > steps) frames = (int64_t)steps;
    }
    if (lane->ramp > 0 && frames > lane->ramp) frames = lane->ramp;
    return kn_plan_resampling(lane->position, stride, frames);
}

/// Returns how many of `frames` it has added.
static int32_t add_block(kn_resampler *resampler, kn_lane *lane, float *out, int32_t frames) {
    kn_resampling plan = plan_block(lane, frames);
    kn_source source = lane->stream ? kn_sound_stream_advance(lane->stream, plan.first, plan.end)
                                    : kn_samples_source(lane->samples, lane->settings.loops);
    float block[2][KN_BLOCK_FRAMES];
    kn_resample(resampler, &plan, &source, block);
    for (int side = 0; side < 2; side++) {
        const float *in = block[side % source.channels];
        float gain = lane->gains[side],
              slope = lane->ramp ? (lane->aims[side] - gain) / (float)lane->ramp : 0;
        for (int32_t i = 0; i < plan.frames; i++)
            out[2 * i + side] += in[i] * (gain + slope * (float)i);
        lane->gains[side] += slope * (float)plan.frames;
    }
    move_to(lane, kn_position_after(lane->position, plan.stride * (uint64_t)plan.frames));
    if (lane->ramp > 0) {
        lane->ramp -= plan.frames;
        if (lane->ramp == 0) end_ramp(lane);
    }
    return plan.frames;
}

/// A sum that is too loud is turned down at once and up again slowly, since clipping it would crackle.
static void limit(kn_mixer *mixer, float *out, int32_t frames) {
    for (int32_t i = 0; i < frames; i++, out += 2) {
        float peak = fmaxf(fmaxf(fabsf(out[0]), fabsf(out[1])), 1 + mixer->overload * RECOVERY);
        mixer->overload = peak < 1.001f ? 0 : peak - 1;
        out[0] /= peak;
        out[1] /= peak;
    }
}

void kn_mixer_mix(kn_mixer *mixer, float *out, int32_t frames) {
    memset(out, 0, (size_t)frames * 2 * sizeof *out);
    for (kn_lane *lane = mixer->lanes; lane < mixer->lanes + KN_LANE_COUNT; lane++) {
        for (int32_t done = 0; done < frames && is_moving(lane);)
            done += add_block(mixer->resampler, lane, out + 2 * (ptrdiff_t)done, frames - done);
    }
    limit(mixer, out, frames);
}

void kn_mixer_skip(kn_mixer *mixer, double seconds) {
    for (kn_lane *lane = mixer->lanes; lane < mixer->lanes + KN_LANE_COUNT; lane++) {
        end_ramp(lane);
        if (!is_moving(lane)) continue;
        double frames = seconds * lane->settings.pitch * lane->samples->rate,
               length = (double)lane->samples->frames;
        if (frames > length) frames = length + fmod(frames, length);
        kn_position position = kn_position_after(lane->position, (uint64_t)(fmod(frames, 1) * KN_ONE_FRAME));
        position.frame += (int64_t)frames;
        move_to(lane, position);
    }
}
