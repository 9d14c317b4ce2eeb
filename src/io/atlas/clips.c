// Aseprite's tags and TexturePacker's animations, as clips.
#include "io/atlas/atlas.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_CLIP_BYTES = 64 << 20, ///< A short tag can stand for a great many frames.
    MOST_REPEATS = 65535
};

typedef struct sequence {
    kn_clip_frame *frames;
    size_t count;
} sequence;

static sequence begin_sequence(kn_load *load, uint64_t room) {
    if (room > KN_MAX_CLIP_FRAMES)
        kn_load_fail(load, KN_ERROR_LIMIT, "it plays over %d frames; shorten it", KN_MAX_CLIP_FRAMES);
    return (sequence){ kn_load_allocate(load, (size_t)room, sizeof(kn_clip_frame)), 0 };
}

static void append(kn_atlas *atlas, sequence *it, size_t index) {
    it->frames[it->count++] = atlas->frames[index];
    atlas->clip_bytes += sizeof(kn_clip_frame) + strlen(atlas->frames[index].name);
    if (atlas->clip_bytes > MOST_CLIP_BYTES)
        kn_load_fail(atlas->load, KN_ERROR_LIMIT, "the clips are over the limit of 64 MiB; split the atlas");
}

static void add_clip(kn_atlas *atlas, const char *label, sequence it, bool once) {
    kn_load *load = atlas->load;
    if (!it.count || !kn_load_is_ok(load)) return;
    kn_clip_def def = { .label = label, .once = once, .frame_count = (int32_t)it.count, .frames = it.frames };
    kn_asset clip = kn_import_clip(load, kn_load_text(load, "clip %zu", atlas->playback_count), def);
    atlas->playbacks[atlas->playback_count++] = (kn_playback){ .clip = clip };
}

// 0 is for ever. Aseprite writes it as text.
static size_t read_repeats(kn_load *load, const json_t *tag) {
    const json_t *value = json_object_get(tag, "repeat");
    if (!json_is_string(value)) return (size_t)kn_get_whole(load, tag, "repeat", 0, MOST_REPEATS, 0);
    char *end;
    unsigned long repeats = strtoul(json_string_value(value), &end, 10);
    if (!*end && repeats <= MOST_REPEATS) return repeats;
    kn_json_expected(load, "repeat", "a whole number from 0 to 65535", value);
    return 0;
}

typedef struct direction {
    const char *name;
    bool is_reversed, bounces;
} direction;

static direction read_direction(kn_load *load, const json_t *tag) {
    static const direction directions[] = { { "forward", false, false },
                                            { "reverse", true, false },
                                            { "pingpong", false, true },
                                            { "pingpong_reverse", true, true } };
    const char *name = kn_json_get_text(load, tag, "direction", "forward");
    for (size_t i = 0; i < sizeof directions / sizeof directions[0]; i++) {
        if (strcmp(name, directions[i].name) == 0) return directions[i];
    }
    kn_json_expected(load, "direction", "forward, reverse, pingpong or pingpong_reverse",
                     json_object_get(tag, "direction"));
    return directions[0];
}

// Ping-pong does not show a frame twice where it turns, and each way across counts as one repeat.
static sequence unroll(kn_atlas *atlas, size_t from, size_t to, direction way, size_t repeats) {
    size_t span = to - from + 1;
    bool bounces = way.bounces && span > 1;
    size_t lap = bounces ? 2 * span - 2 : span;
    uint64_t count = !repeats ? lap : bounces ? 1 + (uint64_t)repeats * (span - 1) : (uint64_t)repeats * span;
    sequence it = begin_sequence(atlas->load, count);
    for (size_t step = 0; it.count < count && kn_load_is_ok(atlas->load); step++) {
        if (step == lap) step = 0;
        size_t along = step < span ? step : lap - step;
        append(atlas, &it, way.is_reversed ? to - along : from + along);
    }
    return it;
}

static void add_tag(kn_atlas *atlas, const json_t *tag, const char *name) {
    kn_load *load = atlas->load;
    kn_json_require_key(load, tag, "from");
    kn_json_require_key(load, tag, "to");
    int64_t from = kn_get_whole(load, tag, "from", INT32_MIN, INT32_MAX, 0);
    int64_t to = kn_get_whole(load, tag, "to", from, INT32_MAX, from), last = (int64_t)atlas->frame_count - 1;
    direction way = read_direction(load, tag);
    size_t repeats = read_repeats(load, tag);
    if (from < 0 || to > last) { // Aseprite lists every tag, even when it exports only some frames.
        kn_load_warn(load, "it runs from frame %d to %d, but the sheet has only 0 to %d", (int)from, (int)to,
                     (int)last);
        from = from < 0 ? 0 : from;
        to = to > last ? last : to;
    }
    if (from <= to) add_clip(atlas, name, unroll(atlas, (size_t)from, (size_t)to, way, repeats), repeats > 0);
}

void kn_atlas_add_tags(kn_atlas *atlas, const json_t *tags) {
    kn_load *load = atlas->load;
    for (size_t i = 0; i < json_array_size(tags) && kn_load_is_ok(load); i++) {
        kn_load_at(load, "tag %zu", i);
        const char *name = kn_json_get_text(load, json_array_get(tags, i), "name", "");
        if (*name) kn_load_at(load, "tag %s", kn_quote(name).text);
        add_tag(atlas, json_array_get(tags, i), *name ? name : kn_load_text(load, "tag %zu", i));
    }
    load->place[0] = 0;
}

static void add_animation(kn_atlas *atlas, const char *label, const json_t *names) {
    kn_load *load = atlas->load;
    kn_load_at(load, "animation %s", kn_quote(label).text);
    if (!json_is_array(names)) kn_load_fail(load, KN_ERROR_FORMAT, "it must be a list of frames' names");
    sequence it = begin_sequence(load, json_array_size(names));
    for (size_t i = 0; i < json_array_size(names) && kn_load_is_ok(load); i++) {
        const char *name = kn_json_as_text(load, "animations", json_array_get(names, i));
        const json_t *index = json_object_get(atlas->frame_indices, name);
        if (!index) kn_load_fail(load, KN_ERROR_FORMAT, "there is no frame named %s", kn_quote(name).text);
        append(atlas, &it, (size_t)json_integer_value(index));
    }
    add_clip(atlas, label, it, false);
    load->place[0] = 0;
}

void kn_atlas_add_animations(kn_atlas *atlas, json_t *animations) {
    for (void *at = json_object_iter(animations); at; at = json_object_iter_next(animations, at))
        add_animation(atlas, json_object_iter_key(at), json_object_iter_value(at));
}

void kn_atlas_add_animator(kn_atlas *atlas) {
    kn_load *load = atlas->load;
    bool is_animated = atlas->playback_count || (atlas->has_durations && atlas->frame_count > 1);
    add_clip(atlas, "all", (sequence){ atlas->frames, atlas->frame_count }, false);
    if (!kn_load_is_ok(load)) return;
    atlas->playbacks[0].playing = is_animated;
    kn_animator_def def = { .playback_count = (int32_t)atlas->playback_count, .playbacks = atlas->playbacks };
    kn_load_check(load, NULL, kn_animator_add(load->world, atlas->entity, &def));
}
