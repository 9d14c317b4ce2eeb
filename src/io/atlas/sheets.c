// Gathering the sheets of an atlas, which may be several, in one file or in a file each.
#include "io/atlas/atlas.h"

typedef struct sheet {
    const char *path;
    const kn_value *json; ///< The object that has "frames".
} sheet;

typedef struct sheet_list {
    sheet *items;
    size_t count;
} sheet_list;

static size_t count_members(const kn_value *value) {
    return kn_length_of(value) + kn_member_count(value);
}

static void read_related(kn_load *load, const kn_value *names, sheet_list *sheets) {
    const char *own_path = load->path;
    kn_lookup seen = { 0 };
    kn_lookup_insert(load, &seen, 0, kn_import_whole_path(load));
    for (size_t i = 0; i < kn_length_of(names) && kn_load_is_ok(load); i++) {
        const char *path =
            kn_load_resolve(load, kn_as_text(load, "related_multi_packs", kn_item_of(names, i)));
        if (kn_lookup_find(&seen, 0, path).text) continue;
        kn_lookup_insert(load, &seen, 0, path);
        kn_bytes bytes = kn_load_need(load, "related sheet", &path);
        load->path = path;
        sheets->items[sheets->count++] = (sheet){ path, kn_parse_json(load, bytes) };
        load->path = own_path;
    }
}

static sheet_list gather(kn_load *load, const kn_value *root) {
    const kn_value *textures = kn_get(load, root, "frames") ? NULL : kn_get_list(load, root, "textures");
    const kn_value *related = kn_get_list(load, kn_get_object(load, root, "meta"), "related_multi_packs");
    size_t room = 1 + kn_length_of(textures) + kn_length_of(related);
    sheet_list sheets = { kn_load_allocate(load, room, sizeof(sheet)), 0 };
    if (!sheets.items) return sheets;
    if (!textures) sheets.items[sheets.count++] = (sheet){ load->path, root };
    for (size_t i = 0; i < kn_length_of(textures); i++)
        sheets.items[sheets.count++] = (sheet){ load->path, kn_item_of(textures, i) };
    read_related(load, related, &sheets);
    return sheets;
}

static void make_room(kn_atlas *atlas, sheet_list sheets, const kn_value *root, const kn_value *tags) {
    kn_load *load = atlas->load;
    size_t frames = 0, clips = 1 + kn_length_of(tags) + count_members(kn_member(root, "animations"));
    for (size_t i = 0; i < sheets.count; i++) {
        frames += count_members(kn_member(sheets.items[i].json, "frames"));
        clips += count_members(kn_member(sheets.items[i].json, "animations"));
    }
    if (frames > KN_MAX_CLIP_FRAMES || clips > (size_t)2 * KN_MAX_CLIP_FRAMES)
        kn_load_fail(load, KN_ERROR_LIMIT, "it has over %d frames or clips; split it", KN_MAX_CLIP_FRAMES);
    atlas->frames = kn_load_allocate(load, frames, sizeof *atlas->frames);
    atlas->playbacks = kn_load_allocate(load, clips, sizeof *atlas->playbacks);
}

static void read_sheets(kn_atlas *atlas, sheet_list sheets, const kn_value *root) {
    kn_load *load = atlas->load;
    const char *own_path = load->path;
    const kn_value *meta = kn_get_object(load, root, "meta"), *tags = kn_get_list(load, meta, "frameTags");
    make_room(atlas, sheets, root, tags);
    for (size_t i = 0; i < sheets.count && kn_load_is_ok(load); i++) {
        load->path = sheets.items[i].path;
        kn_atlas_add_frames(atlas, sheets.items[i].json);
    }
    load->path = own_path;
    if (!atlas->frame_count) kn_load_fail(load, KN_ERROR_FORMAT, "the atlas has no frames");
    if (!kn_load_is_ok(load)) return;

    const kn_tag_range *ranges = kn_atlas_place_tags(atlas, tags);
    kn_atlas_apply_slices(atlas, kn_get_list(load, meta, "slices"));
    kn_atlas_add_sprite(atlas);
    kn_atlas_add_tags(atlas, tags, ranges);
    kn_atlas_add_animations(atlas, kn_get_object(load, root, "animations"));
    for (size_t i = 0; i < sheets.count; i++) {
        if (sheets.items[i].json != root)
            kn_atlas_add_animations(atlas, kn_get_object(load, sheets.items[i].json, "animations"));
    }
    kn_atlas_add_animator(atlas);
}

void kn_import_atlas(kn_load *load, const kn_value *root) {
    kn_entity_def def = { .name = kn_import_stem(load), .parent = load->def.parent };
    kn_atlas atlas = { .load = load, .entity = kn_import_entity(load, &def) };
    read_sheets(&atlas, gather(load, root), root);
}
