// Animations of nodes, as clips in an animator.
#include "io/gltf/gltf.h"

#include <math.h>
#include <string.h>

// Targets are numbered as they are met, which is the same in every load of a file, so its clips can be
// shared.
typedef struct target_list {
    kn_entity *entities;
    kn_gltf_node **nodes;
    int32_t count;
} target_list;

// The index of `word`, or -1.
static int find_word(const char *word, const char *const words[3]) {
    for (int i = 0; i < 3; i++) {
        if (strcmp(word, words[i]) == 0) return i;
    }
    return -1;
}

static void read_keys(kn_gltf *gltf, const kn_value *sampler, kn_track *track) {
    static const char *const modes[] = { [KN_INTERPOLATION_LINEAR] = "LINEAR",
                                         [KN_INTERPOLATION_STEP] = "STEP",
                                         [KN_INTERPOLATION_CUBIC] = "CUBICSPLINE",
                                         NULL };
    kn_load *load = gltf->load;
    int mode = kn_get_choice(load, sampler, "interpolation", modes);
    kn_require_key(load, sampler, "input");
    kn_require_key(load, sampler, "output");
    size_t width = track->kind == KN_TRACK_ROTATION ? 4 : 3;
    kn_gltf_numbers times = kn_gltf_read_numbers(gltf, sampler, "input", 1, 1);
    kn_gltf_numbers values = kn_gltf_read_numbers(gltf, sampler, "output", width, width);
    size_t needed = times.count * (mode == KN_INTERPOLATION_CUBIC ? 3 : 1);
    if (values.count != needed) {
        kn_load_fail(load, KN_ERROR_FORMAT, "its %zu times need %zu values, but it has %zu", times.count,
                     needed, values.count);
    }
    kn_gltf_charge(gltf, times.count + (uint64_t)values.count * width);
    track->interpolation = (kn_interpolation)mode;
    track->key_count = (int32_t)times.count;
    track->times = times.items;
    track->values = values.items;
}

static kn_gltf_item open_sampler(kn_gltf *gltf, const kn_value *channel, const kn_value *samplers) {
    kn_require_key(gltf->load, channel, "sampler");
    size_t index = (size_t)kn_get_int(gltf->load, channel, "sampler", 0, INT32_MAX, 0);
    return kn_gltf_open_in(gltf, samplers, "sampler", index);
}

// The time of the channel's last key.
static float end_of_channel(kn_gltf *gltf, const kn_value *channel, const kn_value *samplers) {
    kn_gltf_item sampler = open_sampler(gltf, channel, samplers);
    kn_gltf_numbers times = kn_gltf_read_numbers(gltf, sampler.json, "input", 1, 1);
    kn_gltf_close(gltf, sampler);
    return times.items ? times.items[times.count - 1] : 0;
}

// False for a channel that moves no node of the scene, such as one of morph weights.
static bool read_channel(kn_gltf *gltf, const kn_value *channel, const kn_value *samplers,
                         target_list *targets, kn_track *track) {
    static const char *const paths[] = {
        [KN_TRACK_POSITION] = "translation", [KN_TRACK_ROTATION] = "rotation", [KN_TRACK_SCALE] = "scale"
    };
    kn_load *load = gltf->load;
    kn_require_key(load, channel, "target");
    const kn_value *target = kn_get_object(load, channel, "target");
    int kind = find_word(kn_get_text(load, target, "path", ""), paths);
    kn_gltf_item item = kn_gltf_follow(gltf, target, "node", KN_GLTF_NODE);
    kn_gltf_close(gltf, item);
    kn_gltf_node *node = &gltf->nodes[item.index];
    if (kind < 0 || !item.json || !node->entity.bits) return false;

    if (!node->target) {
        targets->entities[targets->count] = node->entity;
        targets->nodes[targets->count] = node;
        node->target = ++targets->count;
    }
    *track = (kn_track){ .target = node->target - 1, .kind = (kn_track_kind)kind };
    kn_gltf_item sampler = open_sampler(gltf, channel, samplers);
    read_keys(gltf, sampler.json, track);
    kn_gltf_close(gltf, sampler);
    return true;
}

// False if a playing clip already drives a property that these tracks do.
static bool claim_targets(const target_list *targets, const kn_track *tracks, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (targets->nodes[tracks[i].target]->driven & 1U << tracks[i].kind) return false;
    }
    for (int32_t i = 0; i < count; i++)
        targets->nodes[tracks[i].target]->driven |= 1U << tracks[i].kind;
    return true;
}

// The playback's clip is null if the animation moves nothing.
static kn_playback read_animation(kn_gltf *gltf, kn_gltf_item animation, target_list *targets) {
    kn_load *load = gltf->load;
    const kn_value *channels = kn_get_list(load, animation.json, "channels");
    const kn_value *samplers = kn_get_list(load, animation.json, "samplers");
    kn_track *tracks = kn_load_allocate(load, kn_length_of(channels), sizeof *tracks);
    int32_t count = 0;
    float end = 0, end_of_tracks = 0;
    for (size_t i = 0; i < kn_length_of(channels) && kn_load_is_ok(load); i++) {
        kn_gltf_item channel = kn_gltf_open_in(gltf, channels, "channel", i);
        bool is_track = read_channel(gltf, channel.json, samplers, targets, &tracks[count]);
        float last = end_of_channel(gltf, channel.json, samplers);
        end = fmaxf(end, last);
        if (is_track) end_of_tracks = fmaxf(end_of_tracks, last);
        count += is_track;
        kn_gltf_close(gltf, channel);
    }
    const char *part = kn_load_text(load, "animation %zu", animation.index);
    const char *label = kn_get_text(load, animation.json, "name", "");
    if (!count || !kn_load_is_ok(load)) return (kn_playback){ 0 };
    bool is_playing = claim_targets(targets, tracks, count);

    // The channels that are left out still count in the animation's length. A track with no target holds it.
    static const float origin[3] = { 0 };
    int32_t no_target = (int32_t)kn_gltf_count(gltf, KN_GLTF_NODE);
    if (end > end_of_tracks)
        tracks[count++] = (kn_track){ .target = no_target, .key_count = 1, .times = &end, .values = origin };
    kn_clip_def def = { .label = *label ? label : part, .track_count = count, .tracks = tracks };
    return (kn_playback){ .clip = kn_import_clip(load, part, def), .playing = is_playing };
}

void kn_gltf_add_animator(kn_gltf *gltf, kn_entity root) {
    kn_load *load = gltf->load;
    size_t count = kn_gltf_count(gltf, KN_GLTF_ANIMATION),
           nodes = count ? kn_gltf_count(gltf, KN_GLTF_NODE) : 0;
    target_list targets = { .entities = kn_load_allocate(load, nodes, sizeof(kn_entity)),
                            .nodes = kn_load_allocate(load, nodes, sizeof(kn_gltf_node *)) };
    kn_playback *playbacks = kn_load_allocate(load, count, sizeof *playbacks);
    kn_animator_def def = { .playbacks = playbacks, .targets = targets.entities };
    for (size_t i = 0; i < count && kn_load_is_ok(load); i++) {
        kn_gltf_item animation = kn_gltf_open(gltf, KN_GLTF_ANIMATION, i);
        kn_playback playback = read_animation(gltf, animation, &targets);
        if (playback.clip.bits) playbacks[def.playback_count++] = playback;
        kn_gltf_close(gltf, animation);
    }
    def.target_count = targets.count;
    if (def.playback_count && kn_load_is_ok(load))
        kn_load_check(load, NULL, kn_animator_add(load->world, root, &def));
}
