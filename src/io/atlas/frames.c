// Frames: where each lies in its sheet, what was trimmed from it, and its pivot and borders.
#include "io/atlas/atlas.h"

#include "file/path.h"

#include <math.h>
#include <string.h>

enum {
    DEFAULT_MILLISECONDS = 100
};

// An absent object, or an absent member of it, leaves the fallback.
static kn_rect read_rect(kn_load *load, const kn_value *object, const char *key, kn_rect rect) {
    const kn_value *found = kn_get_object(load, object, key);
    rect.x = kn_get_float(load, found, "x", rect.x);
    rect.y = kn_get_float(load, found, "y", rect.y);
    rect.width = kn_get_float(load, found, "w", rect.width);
    rect.height = kn_get_float(load, found, "h", rect.height);
    return rect;
}

// A region of no size would mean the whole sheet.
static void make_empty(kn_load *load, kn_clip_frame *frame, kn_rect *area) {
    kn_image_def def = {
        .name = "kaname-io:clear", .width = 1, .height = 1, .pixels = &(kn_color){ 0, 0, 0, 0 }
    };
    frame->image = kn_asset_find(load->world, KN_ASSET_IMAGE, def.name);
    if (!frame->image.bits) frame->image = kn_load_adopt(load, kn_image_create(load->world, &def));
    *area = (kn_rect){ 0, 0, 1, 1 };
}

// The file gives the size of a rotated frame as it is shown, and not as it lies.
static void read_cutting(kn_load *load, const kn_value *json, kn_clip_frame *frame) {
    kn_require_key(load, json, "frame");
    kn_require_key(load, kn_get_object(load, json, "frame"), "w");
    kn_require_key(load, kn_get_object(load, json, "frame"), "h");
    kn_rect area = read_rect(load, json, "frame", (kn_rect){ 0 });
    kn_rect kept = read_rect(load, json, "spriteSourceSize", (kn_rect){ 0, 0, area.width, area.height });
    kn_rect full = read_rect(load, json, "sourceSize", (kn_rect){ 0 });
    float padding = (area.width - kept.width) / 2; // Aseprite counts its inner padding in the frame alone.
    if (padding >= 1 && padding == (area.height - kept.height) / 2)
        area = (kn_rect){ area.x + padding, area.y + padding, kept.width, kept.height };
    if (area.width == 0 || area.height == 0) make_empty(load, frame, &area);

    frame->rotated = kn_get_bool(load, json, "rotated", false);
    frame->region = frame->rotated ? (kn_rect){ area.x, area.y, area.height, area.width } : area;
    frame->trim[0] = fmaxf(kept.x, 0);
    frame->trim[1] = fmaxf(kept.y, 0);
    // In a sheet that was scaled, rounding may leave the full size a pixel short.
    full.width = fmaxf(full.width, frame->trim[0] + area.width);
    full.height = fmaxf(full.height, frame->trim[1] + area.height);
    if (full.width == area.width && full.height == area.height) return;
    frame->full_size[0] = full.width;
    frame->full_size[1] = full.height;
}

static kn_vec2 size_of(const kn_clip_frame *frame) {
    if (frame->full_size[0] > 0) return (kn_vec2){ frame->full_size[0], frame->full_size[1] };
    kn_rect region = frame->region;
    return frame->rotated ? (kn_vec2){ region.height, region.width }
                          : (kn_vec2){ region.width, region.height };
}

static void set_middle(kn_clip_frame *frame, kn_rect middle) {
    kn_vec2 size = size_of(frame);
    frame->border[0] = middle.x;
    frame->border[1] = middle.y;
    frame->border[2] = size.x - middle.x - middle.width;
    frame->border[3] = size.y - middle.y - middle.height;
}

static void set_anchor(kn_clip_frame *frame, float x, float y) {
    frame->sets_anchor = true;
    frame->anchor[0] = x;
    frame->anchor[1] = y;
}

// Each engine's exporter has its own keys for the pivot and the borders.
static void read_pivot_and_border(kn_load *load, const kn_value *json, kn_clip_frame *frame) {
    const char *key = kn_get(load, json, "anchor") ? "anchor" : "pivot";
    kn_rect pivot = read_rect(load, json, key, (kn_rect){ 0 });
    if (kn_get(load, json, key)) set_anchor(frame, pivot.x, pivot.y);

    static const char *const sides[] = { "left", "top", "right", "bottom" };
    for (int i = 0; i < 4; i++)
        frame->border[i] = kn_get_float(load, kn_get_object(load, json, "borders"), sides[i], 0);
    if (kn_get(load, json, "scale9Borders"))
        set_middle(frame, read_rect(load, json, "scale9Borders", (kn_rect){ 0 }));
}

// A frame's name is its key in an object, and its "filename" in a list.
static void add_frame(kn_atlas *atlas, const kn_value *json, kn_asset image) {
    kn_load *load = atlas->load;
    size_t index = atlas->frame_count++;
    kn_load_at(load, "frame %zu", index);
    const char *name = json->key ? json->key : kn_get_text(load, json, "filename", NULL);
    if (!name) name = kn_load_text(load, "%zu", index);
    kn_load_at(load, "frame %s", kn_quote(name).text);
    bool is_first = !kn_lookup_find(&atlas->frame_indices, 0, name).text;
    kn_entry *entry = is_first ? kn_lookup_insert(load, &atlas->frame_indices, 0, name) : NULL;
    if (entry) entry->index = index;

    kn_clip_frame *frame = &atlas->frames[index];
    float milliseconds = kn_get_float(load, json, "duration", DEFAULT_MILLISECONDS);
    if (milliseconds < 0) kn_expected(load, "duration", "0 or more", kn_member(json, "duration"));
    atlas->is_listed |= !json->key;
    atlas->has_durations |= kn_get(load, json, "duration") != NULL;
    *frame = (kn_clip_frame){ .name = name, .duration = fmaxf(milliseconds, 1) / 1000, .image = image };
    read_cutting(load, json, frame);
    read_pivot_and_border(load, json, frame);
}

// Older Aseprite wrote the path that it was given, which may be absolute or from another folder. The sheet of
// that name beside the file is then the one that has moved with it.
static const char *find_sheet(kn_load *load, const char *written) {
    const char *name = written + kn_folder_length(written), *path = kn_load_resolve(load, written);
    if (name == written || !kn_load_can_read(load, kn_load_resolve(load, name))) return written;
    return kn_path_is_absolute(written) || !kn_load_can_read(load, path) ? name : written;
}

static kn_asset read_image(kn_load *load, const kn_value *sheet) {
    const kn_value *meta = kn_get(load, sheet, "meta") ? kn_get_object(load, sheet, "meta") : sheet;
    const kn_value *size = kn_get_object(load, meta, "size");
    kn_image_request request = { .path = kn_get_text(load, meta, "image", NULL) };
    request.path =
        request.path ? find_sheet(load, request.path) : kn_load_text(load, "%s.png", kn_import_stem(load));
    request.width = (int32_t)kn_get_int(load, size, "w", 0, INT32_MAX, 0);
    request.height = (int32_t)kn_get_int(load, size, "h", 0, INT32_MAX, 0);
    return kn_import_image(load, request);
}

void kn_atlas_add_frames(kn_atlas *atlas, const kn_value *sheet) {
    kn_load *load = atlas->load;
    const kn_value *frames = kn_member(sheet, "frames");
    if (kn_require_key(load, sheet, "frames") && !kn_has_items(frames))
        kn_expected(load, "frames", "a list or an object", frames);
    kn_asset image = read_image(load, sheet);
    for (size_t i = 0; kn_has_items(frames) && i < frames->count && kn_load_is_ok(load); i++)
        add_frame(atlas, &frames->items[i], image);
    load->place[0] = 0;
    if (kn_load_is_ok(load))
        kn_atlas_separate_polygons(load, frames, atlas->frames + atlas->frame_count - frames->count, image);
}

// A key's pivot and centre count from the corner of its bounds.
static void apply_key(kn_load *load, const kn_value *key, const char *property, kn_clip_frame *frame) {
    if (!kn_get(load, key, property)) return;
    kn_vec2 size = size_of(frame);
    kn_rect bounds = read_rect(load, key, "bounds", (kn_rect){ 0 }),
            part = read_rect(load, key, property, (kn_rect){ 0 });
    if (strcmp(property, "pivot") == 0) {
        set_anchor(frame, (bounds.x + part.x) / size.x, (bounds.y + part.y) / size.y);
    } else if (bounds.x == 0 && bounds.y == 0 && bounds.width == size.x && bounds.height == size.y) {
        set_middle(frame, part);
    }
}

// A key applies from its frame until the next key. Null before the first.
static const kn_value *key_at(kn_load *load, const kn_value *keys, size_t frame) {
    size_t low = 0;
    for (size_t high = kn_length_of(keys); low < high;) {
        size_t middle = low + (high - low) / 2;
        if ((size_t)kn_get_int(load, kn_item_of(keys, middle), "frame", 0, INT32_MAX, 0) <= frame) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? kn_item_of(keys, low - 1) : NULL;
}

// The first slice that has the property serves; or, if there is one for each sprite, the sprite's own.
static void apply_first_with(kn_atlas *atlas, const kn_value *slices, const char *property) {
    kn_load *load = atlas->load;
    size_t *found = kn_load_allocate(load, kn_length_of(slices), sizeof *found), count = 0;
    for (size_t i = 0; i < kn_length_of(slices) && kn_load_is_ok(load); i++) {
        kn_load_at(load, "slice %zu", i);
        if (kn_get(load, kn_item_of(kn_get_list(load, kn_item_of(slices, i), "keys"), 0), property))
            found[count++] = i;
    }
    for (const kn_atlas_run *run = atlas->runs; count && run < atlas->runs + atlas->run_count; run++) {
        size_t slice = found[count == atlas->sprite_count ? run->sprite : 0];
        kn_load_at(load, "slice %zu", slice);
        const kn_value *keys = kn_member(kn_item_of(slices, slice), "keys");
        for (size_t i = 0; i < run->count; i++)
            apply_key(load, key_at(load, keys, run->first_frame + i), property,
                      &atlas->frames[run->first + i]);
    }
    load->place[0] = 0;
}

void kn_atlas_apply_slices(kn_atlas *atlas, const kn_value *slices) {
    apply_first_with(atlas, slices, "pivot");
    apply_first_with(atlas, slices, "center");
}

static kn_sprite_def sprite_of(const kn_clip_frame *frame) {
    kn_sprite_def def = { .image = frame->image, .region = frame->region, .rotated = frame->rotated };
    memcpy(def.full_size, frame->full_size, sizeof def.full_size);
    memcpy(def.trim, frame->trim, sizeof def.trim);
    memcpy(def.border, frame->border, sizeof def.border);
    return def;
}

void kn_atlas_add_sprite(kn_atlas *atlas) {
    kn_load *load = atlas->load;
    kn_world *world = load->world;
    bool has_pivots = false;
    // Each frame is set on the sprite in turn, so that the error for an invalid one names it. The first frame
    // gives the size, and is set again last.
    for (size_t i = 0; i <= atlas->frame_count && kn_load_is_ok(load); i++) {
        const kn_clip_frame *frame = &atlas->frames[i < atlas->frame_count ? i : 0];
        kn_sprite_def def = sprite_of(frame);
        kn_load_at(load, "frame %s", kn_quote(frame->name).text);
        kn_load_check(load, NULL, (i ? kn_sprite_set : kn_sprite_add)(world, atlas->entity, &def));
        has_pivots |= frame->sets_anchor;
    }
    load->place[0] = 0;
    if (!has_pivots) return;

    // A frame with no pivot must not keep that of the one before.
    for (size_t i = 0; i < atlas->frame_count; i++)
        atlas->frames[i].sets_anchor = true;
    kn_vec2 anchor = { atlas->frames[0].anchor[0], atlas->frames[0].anchor[1] };
    kn_load_check(load, NULL, kn_entity_set_anchor2(world, atlas->entity, anchor));
    kn_load_check(load, NULL, kn_entity_set_pivot2(world, atlas->entity, KN_PIVOT_MAIN, kn_vec2_zero));
    kn_load_check(load, NULL, kn_entity_set_pivot2(world, atlas->entity, KN_PIVOT_FLIP, kn_vec2_zero));
}
