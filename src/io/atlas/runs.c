// Matching Aseprite's tags to the frames of a sheet.
//
// Aseprite lists every tag of every sprite by that sprite's own frame numbers, even when it exports one tag,
// or several sprites. Only the frames' names say what was exported: "title (layer) #tag number.ase".
#include "io/atlas/atlas.h"

#include <stdlib.h>
#include <string.h>

// Runs

typedef struct frame_name {
    size_t stem_length; ///< Without the number and the extension.
    long number;        ///< 0 if there is none, as for a sprite of one frame.
} frame_name;

static frame_name parse_name(const char *name) {
    const char *dot = strrchr(name, '.'), *digits = dot;
    if (!dot) return (frame_name){ 0, -1 };
    while (digits > name && digits[-1] >= '0' && digits[-1] <= '9')
        digits--;
    bool has_number = digits < dot && digits > name && digits[-1] == ' ';
    return has_number ? (frame_name){ (size_t)(digits - 1 - name), strtol(digits, NULL, 10) }
                      : (frame_name){ (size_t)(dot - name), 0 };
}

static bool have_same_stem(const char *a, const char *b) {
    size_t length = parse_name(a).stem_length;
    return length == parse_name(b).stem_length && strncmp(a, b, length) == 0;
}

static int compare_frames(const void *a, const void *b) {
    const char *first = ((const kn_clip_frame *)a)->name, *second = ((const kn_clip_frame *)b)->name;
    long left = parse_name(first).number, right = parse_name(second).number;
    return left == right ? strcmp(first, second) : left < right ? -1 : 1;
}

// A tool that sorts an object's keys puts frame 10 before frame 2.
static void restore_order(kn_atlas *atlas) {
    for (size_t i = 0; i < atlas->frame_count; i++) {
        const char *name = atlas->frames[i].name;
        if (atlas->is_listed || parse_name(name).number < 0 || !have_same_stem(name, atlas->frames[0].name))
            return;
    }
    qsort(atlas->frames, atlas->frame_count, sizeof *atlas->frames, compare_frames);
    for (size_t i = 0; i < atlas->frame_count; i++) {
        kn_entry *entry = kn_lookup_insert(atlas->load, &atlas->frame_indices, 0, atlas->frames[i].name);
        if (entry) entry->index = i;
    }
}

static kn_atlas_run begin_run(kn_load *load, size_t first, const char *name, size_t stem_length) {
    char *title = kn_load_allocate(load, stem_length + 1, 1);
    if (!title) return (kn_atlas_run){ .first = first, .title = "" };
    char *tag = strstr(memcpy(title, name, stem_length), " #");
    if (tag) *tag = 0;
    char *layer = strstr(title, " (");
    if (layer && title[strlen(title) - 1] == ')') *layer = 0;
    return (kn_atlas_run){ .first = first, .title = title, .tag = tag ? tag + 2 : NULL };
}

// A run begins where the name changes and its number starts again. Names of another form make one run.
static void find_runs(kn_atlas *atlas) {
    atlas->runs = kn_load_allocate(atlas->load, atlas->frame_count, sizeof *atlas->runs);
    frame_name before = { 0 };
    for (size_t i = 0; atlas->runs && i < atlas->frame_count; i++) {
        const char *name = atlas->frames[i].name;
        frame_name parsed = parse_name(name);
        bool is_renamed = i && !have_same_stem(name, atlas->frames[i - 1].name);
        if (!i || (is_renamed && parsed.number >= 0 && parsed.number <= before.number)) {
            kn_atlas_run *run = &atlas->runs[atlas->run_count++];
            *run = begin_run(atlas->load, i, name, parsed.stem_length);
            atlas->sprite_count += !i || strcmp(run->title, run[-1].title) != 0;
            run->sprite = atlas->sprite_count - 1;
        } else if (is_renamed) {
            atlas->runs[atlas->run_count - 1].tag = NULL; // The numbers go on, so the export was not by tags.
        }
        atlas->runs[atlas->run_count - 1].count++;
        before = parsed;
    }
}

static void join_runs(kn_atlas *atlas) {
    atlas->runs[0] = (kn_atlas_run){ .count = atlas->frame_count, .title = atlas->runs[0].title };
    atlas->run_count = atlas->sprite_count = 1;
}

// Tags

typedef struct tag_list {
    kn_atlas *atlas;
    kn_tag_range *items;
    size_t count;
    kn_lookup labels;
} tag_list;

static void read_ranges(tag_list *tags, const kn_value *json) {
    kn_load *load = tags->atlas->load;
    for (size_t i = 0; i < tags->count && kn_load_is_ok(load); i++) {
        const kn_value *tag = kn_item_of(json, i);
        kn_load_at(load, "tag %zu", i);
        const char *name = kn_get_text(load, tag, "name", "");
        if (*name) kn_load_at(load, "tag %s", kn_quote(name).text);
        kn_require_key(load, tag, "from");
        kn_require_key(load, tag, "to");
        int64_t first = kn_get_int(load, tag, "from", INT32_MIN, INT32_MAX, 0);
        tags->items[i] = (kn_tag_range){ *name ? name : kn_load_text(load, "tag %zu", i), first,
                                         kn_get_int(load, tag, "to", first, INT32_MAX, first) };
    }
    load->place[0] = 0;
}

// A name that an earlier sprite's tag has taken is qualified by the title.
static void label_for(tag_list *tags, kn_tag_range *tag, const kn_atlas_run *run) {
    kn_load *load = tags->atlas->load;
    kn_entry *entry = kn_lookup_insert(load, &tags->labels, 0, tag->label);
    if (entry && !entry->index) entry->index = run->sprite + 1;
    if (entry && entry->index != run->sprite + 1)
        tag->label = kn_load_text(load, "%s/%s", run->title, tag->label);
}

static void place_in_run(tag_list *tags, kn_tag_range *tag, const kn_atlas_run *run) {
    int64_t last = (int64_t)run->count - 1;
    if (tag->first < 0 || tag->last > last) {
        kn_load *load = tags->atlas->load;
        kn_load_at(load, "tag %s", kn_quote(tag->label).text);
        kn_load_warn(load, "it runs from frame %d to %d, but the sheet has only 0 to %d", (int)tag->first,
                     (int)tag->last, (int)last);
        load->place[0] = 0;
    }
    tag->first = (int64_t)run->first + (tag->first < 0 ? 0 : tag->first);
    tag->last = (int64_t)run->first + (tag->last > last ? last : tag->last);
    label_for(tags, tag, run);
}

// For an export of single tags. False if no frame's name has one.
static bool place_by_name(tag_list *tags) {
    kn_atlas *atlas = tags->atlas;
    kn_lookup waiting = { 0 }; // The runs of each tag's name, linked through `next`.
    size_t *next = kn_load_allocate(atlas->load, atlas->run_count, sizeof *next);
    bool *is_placed = kn_load_allocate(atlas->load, tags->count, sizeof *is_placed);
    for (size_t i = atlas->run_count; i-- && kn_load_is_ok(atlas->load);) {
        kn_entry *entry =
            atlas->runs[i].tag ? kn_lookup_insert(atlas->load, &waiting, 0, atlas->runs[i].tag) : NULL;
        if (entry) next[i] = (size_t)entry->index, entry->index = i + 1;
    }
    bool has_any = false, is_whole_sprite = true;
    for (size_t i = 0; i < tags->count && waiting.count && kn_load_is_ok(atlas->load); i++) {
        kn_tag_range *tag = &tags->items[i];
        size_t index = (size_t)kn_lookup_find(&waiting, 0, tag->label).index;
        if (!index) continue;
        kn_atlas_run *run = &atlas->runs[index - 1];
        // The sprite's other runs of this tag are its other layers.
        for (; index && atlas->runs[index - 1].sprite == run->sprite; index = next[index - 1])
            atlas->runs[index - 1].first_frame = tag->first > 0 ? (size_t)tag->first : 0;
        kn_entry *entry = kn_lookup_insert(atlas->load, &waiting, 0, tag->label);
        if (entry) entry->index = index;
        is_whole_sprite &= tag->first == (int64_t)run->first;
        *tag = (kn_tag_range){ tag->label, (int64_t)run->first, (int64_t)(run->first + run->count) - 1 };
        label_for(tags, tag, run);
        has_any = is_placed[i] = true;
    }
    for (size_t i = 0; has_any && i < tags->count; i++) {
        kn_tag_range *tag = &tags->items[i];
        bool is_in_sheet = is_whole_sprite && tag->first >= 0 && tag->last < (int64_t)atlas->frame_count;
        if (!is_placed[i] && !is_in_sheet) tag->first = 0, tag->last = -1;
    }
    return has_any;
}

// Each sprite's tags are sorted by their first frames, and then from the longest.
static bool breaks_order(kn_tag_range before, kn_tag_range tag) {
    return tag.first < before.first || (tag.first == before.first && tag.last >= before.last);
}

// Whether the tags count through the whole sheet, and the titles are only a name format of the user's.
static bool span_the_sheet(const tag_list *tags) {
    const kn_atlas *atlas = tags->atlas;
    bool *is_edge = kn_load_allocate(atlas->load, atlas->frame_count + 1, sizeof *is_edge);
    if (!is_edge) return false;
    is_edge[0] = true;
    for (size_t i = 0; i < atlas->run_count; i++)
        is_edge[atlas->runs[i].first + atlas->runs[i].count] = true;
    for (size_t i = 0; i < tags->count; i++) {
        kn_tag_range tag = tags->items[i];
        if ((i && breaks_order(tags->items[i - 1], tag)) || tag.first < 0 ||
            tag.last >= (int64_t)atlas->frame_count || !is_edge[tag.first] || !is_edge[tag.last + 1])
            return false;
    }
    return tags->items[tags->count - 1].first > 0;
}

static const kn_atlas_run *next_sprite(const kn_atlas *atlas, const kn_atlas_run *run) {
    for (const kn_atlas_run *next = run; next < atlas->runs + atlas->run_count; next++) {
        if (next->sprite != run->sprite) return next;
    }
    return NULL;
}

// The file does not say whose a tag is. That is certain only if every sprite has tags.
static void place_by_sprite(tag_list *tags) {
    const kn_atlas *atlas = tags->atlas;
    const kn_atlas_run *run = atlas->runs, *next = next_sprite(atlas, run);
    size_t tagged_count = 1;
    kn_tag_range before = { 0 };
    for (size_t i = 0; i < tags->count; i++) {
        kn_tag_range tag = tags->items[i];
        bool must_move = i && breaks_order(before, tag), has_moved = false;
        for (; next && (must_move || tag.last >= (int64_t)run->count); must_move = false, has_moved = true)
            run = next, next = next_sprite(atlas, run);
        tagged_count += i && has_moved;
        place_in_run(tags, &tags->items[i], run);
        before = tag;
    }
    if (tagged_count < atlas->sprite_count)
        kn_load_warn(atlas->load,
                     "it has %zu sprites, and does not say which have the tags, so those may play the wrong "
                     "frames; export with --split-tags, or give every sprite a tag",
                     atlas->sprite_count);
}

const kn_tag_range *kn_atlas_place_tags(kn_atlas *atlas, const kn_value *json) {
    tag_list tags = { atlas,
                      kn_load_allocate(atlas->load, kn_length_of(json), sizeof(kn_tag_range)),
                      kn_length_of(json),
                      { 0 } };
    restore_order(atlas);
    find_runs(atlas);
    read_ranges(&tags, json);
    if (!tags.count || !kn_load_is_ok(atlas->load) || place_by_name(&tags)) return tags.items;
    if (span_the_sheet(&tags)) join_runs(atlas);
    place_by_sprite(&tags);
    return tags.items;
}
