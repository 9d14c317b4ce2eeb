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

// The repeat count, where 0 is for ever. Aseprite writes it as text.
static size_t read_repeats(kn_load *load, const kn_value *tag) {
    const kn_value *value = kn_member(tag, "repeat");
    if (kn_is(value, KN_VALUE_NULL)) return 0;
    if (!kn_is(value, KN_VALUE_TEXT)) return (size_t)kn_get_int(load, tag, "repeat", 0, MOST_REPEATS, 0);
    char *end;
    unsigned long repeats = strtoul(kn_text_of(value), &end, 10);
    if (!*end && repeats <= MOST_REPEATS) return repeats;
    kn_expected(load, "repeat", "a whole number from 0 to 65535", value);
    return 0;
}

typedef struct direction {
    bool is_reversed, bounces;
} direction;

static direction read_direction(kn_load *load, const kn_value *tag) {
    static const char *const names[] = { "forward", "reverse", "pingpong", "pingpong_reverse", NULL };
    int index = kn_get_choice(load, tag, "direction", names);
    return (direction){ .is_reversed = index & 1, .bounces = index & 2 };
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

void kn_atlas_add_tags(kn_atlas *atlas, const kn_value *tags, const kn_tag_range *ranges) {
    kn_load *load = atlas->load;
    for (size_t i = 0; i < kn_length_of(tags) && kn_load_is_ok(load); i++) {
        kn_tag_range range = ranges[i];
        kn_load_at(load, "tag %s", kn_quote(range.label).text);
        direction way = read_direction(load, kn_item_of(tags, i));
        size_t repeats = read_repeats(load, kn_item_of(tags, i));
        if (range.first <= range.last)
            add_clip(atlas, range.label, unroll(atlas, (size_t)range.first, (size_t)range.last, way, repeats),
                     repeats > 0);
    }
    load->place[0] = 0;
}

static void add_animation(kn_atlas *atlas, const char *label, const kn_value *names) {
    kn_load *load = atlas->load;
    kn_load_at(load, "animation %s", kn_quote(label).text);
    if (!kn_is(names, KN_VALUE_LIST))
        kn_load_fail(load, KN_ERROR_FORMAT, "it must be a list of frames' names");
    sequence it = begin_sequence(load, kn_length_of(names));
    for (size_t i = 0; i < kn_length_of(names) && kn_load_is_ok(load); i++) {
        const char *name = kn_as_text(load, "animations", kn_item_of(names, i));
        kn_entry frame = kn_lookup_find(&atlas->frame_indices, 0, name);
        if (!frame.text)
            kn_load_fail(load, KN_ERROR_FORMAT, "there is no frame named %s", kn_quote(name).text);
        append(atlas, &it, (size_t)frame.index);
    }
    add_clip(atlas, label, it, false);
    load->place[0] = 0;
}

void kn_atlas_add_animations(kn_atlas *atlas, const kn_value *animations) {
    for (size_t i = 0; i < kn_member_count(animations); i++)
        add_animation(atlas, animations->items[i].key, &animations->items[i]);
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
