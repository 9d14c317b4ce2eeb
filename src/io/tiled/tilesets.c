// Tilesets: their pictures, and what their tiles carry.
#include "io/tiled/tiled.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Tiled stays for good on a frame that has no duration.
static const float endless_seconds = 1e9f;

static int32_t get_pixels(kn_load *load, const json_t *object, const char *key, int32_t lowest,
                          int32_t fallback) {
    return (int32_t)kn_get_whole(load, object, key, lowest, KN_MAX_IMAGE_SIDE, fallback);
}

static kn_vec2 read_alignment(const kn_tiled *map, const json_t *json) {
    static const char *const words[] = { "unspecified", "topleft",     "top",   "topright",
                                         "left",        "center",      "right", "bottomleft",
                                         "bottom",      "bottomright", NULL };
    int place = kn_tiled_choice(map->load, json, "objectalignment", words) - 1;
    if (place < 0) return (kn_vec2){ map->lattice.layout == KN_LAYOUT_ISOMETRIC ? 0.5f : 0, 1 };
    int column = place % 3, row = place / 3;
    return (kn_vec2){ (float)column / 2, (float)row / 2 };
}

static void make_tiles(kn_tiled *map, kn_tiled_tileset *tileset, int64_t count) {
    if (count > KN_MAX_TILE_KINDS)
        kn_load_fail(map->load, KN_ERROR_LIMIT, "it has over %d tiles; split it", KN_MAX_TILE_KINDS);
    tileset->tiles = kn_tiled_allocate(map, (size_t)count, sizeof(kn_tiled_tile));
    for (; tileset->tiles && tileset->count < count; tileset->count++)
        tileset->tiles[tileset->count] =
            (kn_tiled_tile){ .tileset = tileset, .details = &tileset->no_details };
}

// As in Tiled, the image has the last word on the columns, since it may have grown since the file was saved.
static void cut_sheet(kn_tiled *map, const json_t *json, kn_tiled_tileset *tileset, kn_asset image,
                      kn_vec2 size) {
    kn_load *load = map->load;
    kn_json_require_key(load, json, "tilewidth");
    kn_json_require_key(load, json, "tileheight");
    int32_t width = get_pixels(load, json, "tilewidth", 1, 1),
            height = get_pixels(load, json, "tileheight", 1, 1),
            margin = get_pixels(load, json, "margin", 0, 0),
            spacing = get_pixels(load, json, "spacing", 0, 0);
    int32_t columns = ((int32_t)size.x - margin + spacing) / (width + spacing),
            rows = ((int32_t)size.y - margin + spacing) / (height + spacing);
    if (columns < 1 || rows < 1) {
        if (!kn_image_get(map->world, image).missing) {
            kn_load_fail(load, KN_ERROR_FORMAT, "its image of %d by %d holds no tile of %d by %d",
                         (int)size.x, (int)size.y, (int)width, (int)height);
        }
        columns = 1;
        rows = (int32_t)kn_get_whole(load, json, "tilecount", 0, INT32_MAX, 0);
    }
    make_tiles(map, tileset, (int64_t)columns * rows);
    for (int64_t id = 0; id < tileset->count; id++) {
        int64_t x = margin + id % columns * (width + spacing), y = margin + id / columns * (height + spacing);
        tileset->tiles[id].image = image;
        tileset->tiles[id].region = (kn_rect){ (float)x, (float)y, (float)width, (float)height };
    }
}

static void read_picture(kn_load *load, const json_t *json, const json_t *tileset, kn_tiled_tile *tile) {
    kn_vec2 whole = kn_vec2_zero;
    kn_asset image = kn_tiled_image(load, json, tileset, &whole);
    if (!image.bits) return;
    bool is_missing = kn_image_get(load->world, image).missing;
    if (whole.x == 0 || whole.y == 0) whole = kn_tiled_pair(load, tileset, "tilewidth", "tileheight", 1);
    float x = (float)get_pixels(load, json, "x", 0, 0), y = (float)get_pixels(load, json, "y", 0, 0),
          width = (float)get_pixels(load, json, "width", 0, 0),
          height = (float)get_pixels(load, json, "height", 0, 0);
    kn_rect region = { x, y, width > 0 ? width : whole.x, height > 0 ? height : whole.y };
    if (!is_missing)
        region = (kn_rect){ x, y, fminf(region.width, whole.x - x), fminf(region.height, whole.y - y) };
    if (region.width < 1 || region.height < 1)
        kn_load_fail(load, KN_ERROR_FORMAT, "it lies outside its image");
    tile->image = image;
    tile->region = region;
}

static void read_frames(kn_tiled *map, const json_t *list, const kn_tiled_tileset *tileset,
                        kn_tiled_details *details) {
    kn_load *load = map->load;
    details->frames = kn_tiled_allocate(map, json_array_size(list), sizeof(kn_tile_frame));
    for (size_t i = 0; i < json_array_size(list) && kn_load_is_ok(load); i++) {
        const json_t *frame = json_array_get(list, i);
        int32_t id = (int32_t)kn_get_whole(load, frame, "tileid", 0, INT32_MAX, 0);
        int64_t milliseconds = kn_get_whole(load, frame, "duration", 0, INT32_MAX, 0);
        if (kn_tiled_tile_in(tileset, id)) {
            details->frames[details->frame_count++] =
                (kn_tile_frame){ id, milliseconds ? (float)milliseconds / 1000 : endless_seconds };
        } else {
            kn_load_warn(load, "its animation leaves out tile %d, which the tileset lacks", (int)id);
        }
    }
}

// In a tileset with an isometric grid, shapes are drawn on one cell at the foot of the picture.
static kn_affine2 projection_of(kn_load *load, const json_t *tileset, const kn_tiled_tile *tile) {
    static const char *const orientations[] = { "orthogonal", "isometric", NULL };
    const json_t *grid = kn_json_get_object(load, tileset, "grid");
    if (!kn_tiled_choice(load, grid, "orientation", orientations)) return kn_affine2_identity;
    float width = (float)get_pixels(load, grid, "width", 1, 1),
          height = (float)get_pixels(load, grid, "height", 1, 1);
    kn_affine2 projection = kn_tiled_isometry((kn_vec2){ width, height }, 1);
    projection.origin.y = tile->region.height - height;
    return projection;
}

static void read_outlines(kn_tiled *map, const json_t *group, kn_affine2 projection,
                          kn_tiled_details *details) {
    kn_load *load = map->load;
    const json_t *objects = kn_json_get_list(load, group, "objects");
    details->outlines = kn_tiled_allocate(map, json_array_size(objects), sizeof(kn_tiled_outline));
    for (size_t i = 0; i < json_array_size(objects) && kn_load_is_ok(load); i++) {
        const json_t *object = json_array_get(objects, i);
        if (json_object_get(object, "template"))
            kn_load_fail(load, KN_ERROR_FORMAT,
                         "a collision shape from a template is not supported; detach it");
        kn_tiled_outline outline = { .solidity = kn_tiled_read_notes(map, object, true).rules.solidity };
        kn_tiled_read_outline(map, object, &outline);
        kn_vec2 position = kn_tiled_pair(load, object, "x", "y", 0);
        outline.matrix = kn_tiled_pose(projection, position, kn_json_get_float(load, object, "rotation", 0));
        if (outline.form != KN_TILED_POINT) details->outlines[details->outline_count++] = outline;
    }
}

static void read_details(kn_tiled *map, const json_t *json, const json_t *tileset, kn_tiled_tile *tile) {
    kn_tiled_details *details = kn_tiled_allocate(map, 1, sizeof *details);
    if (!details) return;
    tile->details = details;
    details->notes = kn_tiled_read_notes(map, json, true);
    read_frames(map, kn_json_get_list(map->load, json, "animation"), tile->tileset, details);
    const json_t *group = kn_json_get_object(map->load, json, "objectgroup");
    if (group) read_outlines(map, group, projection_of(map->load, tileset, tile), details);
}

// Before Tiled 1.2, JSON had the tiles in one object by id, and their properties in another.
static json_t *list_old_tiles(kn_load *load, const json_t *json) {
    json_t *by_id = json_object(), *list = json_array(), *each = NULL;
    const char *id = NULL;
    json_t *tiles = json_object_get(json, "tiles");
    if (!by_id || !list || (json_is_object(tiles) && json_object_update(by_id, tiles) != 0))
        kn_load_fail(load, KN_ERROR_MEMORY, "out of memory");
    json_object_foreach(json_object_get(json, "tileproperties"), id, each) {
        json_t *tile = json_object_get(by_id, id);
        if (!json_is_object(tile)) tile = kn_tiled_put(load, by_id, id, json_object());
        kn_tiled_put(load, tile, "properties", json_incref(each));
    }
    json_object_foreach(by_id, id, each) {
        if (!json_is_object(each)) continue;
        kn_tiled_put(load, each, "id", json_integer(strtoll(id, NULL, 10)));
        if (json_array_append(list, each) != 0) kn_load_fail(load, KN_ERROR_MEMORY, "out of memory");
    }
    json_decref(by_id);
    return list;
}

static int64_t id_of(kn_load *load, const json_t *tiles, size_t index) {
    return kn_get_whole(load, json_array_get(tiles, index), "id", 0, INT32_MAX, 0);
}

static void read_tiles(kn_tiled *map, const json_t *json, const json_t *tiles, kn_tiled_tileset *tileset) {
    kn_load *load = map->load;
    kn_vec2 size = kn_vec2_zero;
    kn_asset sheet = kn_tiled_image(load, json, json, &size);
    if (sheet.bits) {
        cut_sheet(map, json, tileset, sheet, size);
    } else {
        int64_t count = 0;
        for (size_t i = 0; i < json_array_size(tiles); i++)
            count = id_of(load, tiles, i) < count ? count : id_of(load, tiles, i) + 1;
        make_tiles(map, tileset, count);
    }
    // Every picture comes first, since an animation may show a later one.
    const char *place = kn_load_text(load, "%s", load->place);
    for (int pass = sheet.bits ? 1 : 0; pass < 2; pass++) {
        for (size_t i = 0; i < json_array_size(tiles) && kn_load_is_ok(load); i++) {
            int64_t id = id_of(load, tiles, i);
            if (id >= tileset->count) continue;
            kn_load_at(load, "%s, tile %lld", place, (long long)id);
            if (pass == 0) read_picture(load, json_array_get(tiles, i), json, &tileset->tiles[id]);
            if (pass == 1) read_details(map, json_array_get(tiles, i), json, &tileset->tiles[id]);
        }
    }
}

static void *read_tileset(kn_tiled *map, const json_t *json) {
    static const char *const render_sizes[] = { "tile", "grid", NULL };
    static const char *const fill_modes[] = { "stretch", "preserve-aspect-fit", NULL };
    kn_load *load = map->load;
    kn_load_at(load, "tileset %s", kn_quote(kn_json_get_text(load, json, "name", "")).text);
    kn_tiled_tileset *tileset = kn_tiled_allocate(map, 1, sizeof *tileset);
    if (!tileset) return NULL;
    tileset->offset = kn_tiled_pair(load, kn_json_get_object(load, json, "tileoffset"), "x", "y", 0);
    tileset->alignment = read_alignment(map, json);
    tileset->fills_cell = kn_tiled_choice(load, json, "tilerendersize", render_sizes);
    tileset->keeps_aspect = kn_tiled_choice(load, json, "fillmode", fill_modes);
    bool is_old = json_is_object(json_object_get(json, "tiles")) || json_object_get(json, "tileproperties");
    json_t *tiles = is_old ? list_old_tiles(load, json) : json_incref(kn_json_get_list(load, json, "tiles"));
    if (tiles && json_array_append_new(map->kept, tiles) != 0)
        kn_load_fail(load, KN_ERROR_MEMORY, "out of memory");
    if (kn_load_is_ok(load)) read_tiles(map, json, tiles, tileset);
    kn_load_at(load, "%s", "");
    return tileset;
}

kn_tiled_tileset *kn_tiled_use_tileset(kn_tiled *map, const json_t *entry) {
    const char *source = kn_json_get_text(map->load, entry, "source", "");
    kn_tiled_tileset *tileset =
        *source ? kn_tiled_use_file(map, "tileset", source, read_tileset) : read_tileset(map, entry);
    return kn_load_is_ok(map->load) ? tileset : NULL;
}

kn_tiled_tile *kn_tiled_tile_in(const kn_tiled_tileset *tileset, int64_t id) {
    return id >= 0 && id < tileset->count && tileset->tiles[id].image.bits ? &tileset->tiles[id] : NULL;
}

kn_affine2 kn_tiled_place_tile(const kn_tiled *map, const kn_tiled_tile *tile, uint32_t flags, kn_vec2 size) {
    kn_vec2 picture = { tile->region.width, tile->region.height },
            scale = { size.x / picture.x, size.y / picture.y };
    if (tile->tileset->keeps_aspect) scale.x = scale.y = fminf(scale.x, scale.y);
    bool is_hexagonal = map->lattice.layout == KN_LAYOUT_HEXAGONAL;
    kn_affine2 matrix = { .x = { scale.x, 0 }, .y = { 0, scale.y } };
    if (flags & KN_TILE_FLIP_DIAGONAL && !is_hexagonal) {
        matrix = (kn_affine2){ .x = { 0, scale.x }, .y = { scale.y, 0 } };
        size = (kn_vec2){ size.y, size.x };
    }
    kn_vec2 mirror = { flags & KN_TILE_FLIP_X ? -1 : 1, flags & KN_TILE_FLIP_Y ? -1 : 1 };
    float turn = is_hexagonal ? kn_hexagonal_turn(flags) : 0;
    matrix.x = kn_vec2_rotate(kn_vec2_mul(matrix.x, mirror), turn);
    matrix.y = kn_vec2_rotate(kn_vec2_mul(matrix.y, mirror), turn);
    kn_vec2 middle =
        kn_vec2_add((kn_vec2){ size.x / 2, -size.y / 2 }, kn_vec2_mul(tile->tileset->offset, scale));
    matrix.origin = kn_vec2_sub(middle, kn_affine2_vector(matrix, kn_vec2_scale(picture, 0.5f)));
    return matrix;
}

kn_vec2 kn_tiled_size_in_layer(const kn_tiled *map, const kn_tiled_tile *tile) {
    return tile->tileset->fills_cell ? (kn_vec2){ map->lattice.tile_size[0], map->lattice.tile_size[1] }
                                     : (kn_vec2){ tile->region.width, tile->region.height };
}
