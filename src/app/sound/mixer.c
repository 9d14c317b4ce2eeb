#include "app/sound/mixer.h"

#include <math.h>
#include <string.h>

#define RAMP_FRAMES (KN_MIX_RATE / 200)
#define ONE_FRAME 0x1p32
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
    if (lane->position == 0 || lane->ramp == 0) end_ramp(lane);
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

kn_voice kn_mixer_start(kn_mixer *mixer, const kn_samples *samples, kn_voice_settings settings) {
    if (!make_room(mixer)) return (kn_voice){ 0 };
    // A free lane, or else the one that has most nearly faded.
    kn_lane *best = mixer->lanes;
    for (kn_lane *lane = mixer->lanes; lane < mixer->lanes + KN_LANE_COUNT; lane++) {
        if (!lane->voice && (best->voice || lane->ramp < best->ramp)) best = lane;
    }
    *best = (kn_lane){ .samples = samples, .voice = ++mixer->last_voice, .settings = settings };
    kn_mixer_aim(mixer, best);
    return (kn_voice){ mixer->last_voice };
}

void kn_mixer_forget(kn_mixer *mixer, const kn_samples *samples) {
    for (int i = 0; i < KN_LANE_COUNT; i++) {
        if (mixer->lanes[i].samples == samples) mixer->lanes[i] = (kn_lane){ 0 };
    }
}

static bool is_moving(const kn_lane *lane) {
    return lane->samples && (!lane->settings.is_paused || lane->ramp > 0);
}

/// A loop's position stays within its second lap, which tells it from one that has yet to begin.
static void advance(kn_lane *lane, uint64_t distance) {
    uint64_t length = (uint64_t)lane->samples->frames << 32;
    lane->position += distance;
    if (lane->position < length) return;
    if (!lane->settings.loops)
        *lane = (kn_lane){ 0 };
    else if (lane->position >= 2 * length)
        lane->position = length + lane->position % length;
}

/// A loop's ends are each other's neighbours, so its seam is as smooth as any other place.
static float sample_at(const kn_lane *lane, int32_t frame, int channel) {
    const kn_samples *samples = lane->samples;
    if (frame < 0 || (frame >= samples->frames && !lane->settings.loops)) return 0;
    if (frame >= samples->frames) frame %= samples->frames;
    return (float)((const int16_t *)samples->block.bytes)[frame * samples->channels + channel] / 32768;
}

/// On the Catmull-Rom curve through the four nearest samples.
static float interpolate(const kn_lane *lane, int channel) {
    int32_t frame = (int32_t)(lane->position >> 32);
    float t = (float)((uint32_t)lane->position / ONE_FRAME);
    float a = sample_at(lane, frame - 1, channel), b = sample_at(lane, frame, channel);
    float c = sample_at(lane, frame + 1, channel), d = sample_at(lane, frame + 2, channel);
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

static void add_lane(kn_lane *lane, float *out, int32_t frames) {
    uint64_t stride =
        (uint64_t)ceil((double)lane->settings.pitch * lane->samples->rate / KN_MIX_RATE * ONE_FRAME);
    for (int32_t i = 0; i < frames && is_moving(lane); i++, out += 2) {
        float left = interpolate(lane, 0);
        out[0] += left * lane->gains[0];
        out[1] += (lane->samples->channels == 2 ? interpolate(lane, 1) : left) * lane->gains[1];
        advance(lane, stride);
        if (lane->ramp == 0) continue;
        for (int side = 0; side < 2; side++)
            lane->gains[side] += (lane->aims[side] - lane->gains[side]) / (float)lane->ramp;
        if (--lane->ramp == 0) end_ramp(lane);
    }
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
    for (int i = 0; i < KN_LANE_COUNT; i++) {
        if (mixer->lanes[i].samples) add_lane(&mixer->lanes[i], out, frames);
    }
    limit(mixer, out, frames);
}

void kn_mixer_skip(kn_mixer *mixer, double seconds) {
    for (kn_lane *lane = mixer->lanes; lane < mixer->lanes + KN_LANE_COUNT; lane++) {
        end_ramp(lane);
        if (!is_moving(lane)) continue;
        double frames = seconds * lane->settings.pitch * lane->samples->rate, length = lane->samples->frames;
        if (frames > length) frames = length + fmod(frames, length);
        advance(lane, (uint64_t)(frames * ONE_FRAME));
    }
}
