// Gathering the sheets of an atlas, which may be several, in one file or in a file each.
#include "io/atlas/atlas.h"

typedef struct sheet {
    const char *path;
    json_t *json; ///< What has its "frames". It holds a reference.
} sheet;

typedef struct sheet_list {
    sheet *items;
    size_t count;
} sheet_list;

static size_t count_members(const json_t *value) {
    return json_array_size(value) + json_object_size(value);
}

static void read_related(kn_load *load, const json_t *names, sheet_list *sheets) {
    const char *own_path = load->path;
    json_t *seen = json_object();
    kn_import_note(load, seen, kn_import_whole_path(load), 0);
    for (size_t i = 0; i < json_array_size(names) && kn_load_is_ok(load); i++) {
        const char *path =
            kn_load_resolve(load, kn_json_as_text(load, "related_multi_packs", json_array_get(names, i)));
        if (json_object_get(seen, path)) continue;
        kn_import_note(load, seen, path, i);
        kn_bytes bytes = kn_load_need(load, "related sheet", &path);
        load->path = path;
        sheets->items[sheets->count++] = (sheet){ path, kn_parse_json(load, bytes) };
        load->path = own_path;
    }
    json_decref(seen);
}

static sheet_list gather(kn_load *load, json_t *root) {
    const json_t *textures = kn_has_key(root, "frames") ? NULL : kn_json_get_list(load, root, "textures");
    const json_t *related =
        kn_json_get_list(load, kn_json_get_object(load, root, "meta"), "related_multi_packs");
    size_t room = 1 + json_array_size(textures) + json_array_size(related);
    sheet_list sheets = { kn_load_allocate(load, room, sizeof(sheet)), 0 };
    if (!sheets.items) return sheets;
    if (!textures) sheets.items[sheets.count++] = (sheet){ load->path, json_incref(root) };
    for (size_t i = 0; i < json_array_size(textures); i++)
        sheets.items[sheets.count++] = (sheet){ load->path, json_incref(json_array_get(textures, i)) };
    read_related(load, related, &sheets);
    return sheets;
}

static void make_room(kn_atlas *atlas, sheet_list sheets, const json_t *root, const json_t *tags) {
    kn_load *load = atlas->load;
    size_t frames = 0, clips = 1 + json_array_size(tags) + count_members(json_object_get(root, "animations"));
    for (size_t i = 0; i < sheets.count; i++) {
        frames += count_members(json_object_get(sheets.items[i].json, "frames"));
        clips += count_members(json_object_get(sheets.items[i].json, "animations"));
    }
    if (frames > KN_MAX_CLIP_FRAMES || clips > (size_t)2 * KN_MAX_CLIP_FRAMES)
        kn_load_fail(load, KN_ERROR_LIMIT, "it has over %d frames or clips; split it", KN_MAX_CLIP_FRAMES);
    atlas->frames = kn_load_allocate(load, frames, sizeof *atlas->frames);
    atlas->playbacks = kn_load_allocate(load, clips, sizeof *atlas->playbacks);
}

static void read_sheets(kn_atlas *atlas, sheet_list sheets, const json_t *root) {
    kn_load *load = atlas->load;
    const char *own_path = load->path;
    const json_t *meta = kn_json_get_object(load, root, "meta"),
                 *tags = kn_json_get_list(load, meta, "frameTags");
    make_room(atlas, sheets, root, tags);
    for (size_t i = 0; i < sheets.count && kn_load_is_ok(load); i++) {
        load->path = sheets.items[i].path;
        kn_atlas_add_frames(atlas, sheets.items[i].json);
    }
    load->path = own_path;
    if (!atlas->frame_count) kn_load_fail(load, KN_ERROR_FORMAT, "the atlas has no frames");
    if (!kn_load_is_ok(load)) return;

    kn_atlas_apply_slices(atlas, kn_json_get_list(load, meta, "slices"));
    kn_atlas_add_sprite(atlas);
    kn_atlas_add_tags(atlas, tags);
    kn_atlas_add_animations(atlas, kn_json_get_object(load, root, "animations"));
    for (size_t i = 0; i < sheets.count; i++) {
        if (sheets.items[i].json != root)
            kn_atlas_add_animations(atlas, kn_json_get_object(load, sheets.items[i].json, "animations"));
    }
    kn_atlas_add_animator(atlas);
}

void kn_import_atlas(kn_load *load, json_t *root) {
    kn_entity_def def = { .name = kn_import_stem(load), .parent = load->def.parent };
    kn_atlas atlas = { .load = load, .entity = kn_import_entity(load, &def), .frame_indices = json_object() };
    sheet_list sheets = gather(load, root);
    read_sheets(&atlas, sheets, root);
    for (size_t i = 0; i < sheets.count; i++)
        json_decref(sheets.items[i].json);
    json_decref(atlas.frame_indices);
}
