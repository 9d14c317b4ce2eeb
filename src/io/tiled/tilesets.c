// Tilesets: their pictures, and what their tiles carry.
#include "io/tiled/tiled.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Tiled stays for good on a frame that has no duration.
static const float endless_seconds = 1e9f;

static int32_t get_pixels(kn_load *load, const kn_value *object, const char *key, int32_t lowest,
                          int32_t fallback) {
    return (int32_t)kn_get_int(load, object, key, lowest, KN_MAX_IMAGE_SIDE, fallback);
}

static void read_alignment(kn_load *load, const kn_value *json, kn_tiled_tileset *tileset) {
    static const char *const words[] = { "unspecified", "topleft",     "top",   "topright",
                                         "left",        "center",      "right", "bottomleft",
                                         "bottom",      "bottomright", NULL };
    int place = kn_get_feature(load, json, "objectalignment", words) - 1, column = place % 3, row = place / 3;
    tileset->has_alignment = place >= 0;
    tileset->alignment = (kn_vec2){ (float)column / 2, (float)row / 2 };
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
static void cut_sheet(kn_tiled *map, const kn_value *json, kn_tiled_tileset *tileset, kn_asset image,
                      kn_vec2 size) {
    kn_load *load = map->load;
    kn_require_key(load, json, "tilewidth");
    kn_require_key(load, json, "tileheight");
    int32_t width = get_pixels(load, json, "tilewidth", 1, 1),
            height = get_pixels(load, json, "tileheight", 1, 1),
            margin = get_pixels(load, json, "margin", 0, 0),
            spacing = get_pixels(load, json, "spacing", 0, 0);
    int32_t columns = ((int32_t)size.x - margin + spacing) / (width + spacing),
            rows = ((int32_t)size.y - margin + spacing) / (height + spacing);
    if (columns < 1 || rows < 1) {
        bool is_missing = kn_image_get(map->world, image).missing;
        if (!is_missing) {
            kn_load_warn(load, "its image of %d by %d holds no tile of %d by %d, so it is empty", (int)size.x,
                         (int)size.y, (int)width, (int)height);
        }
        columns = 1;
        rows = is_missing ? (int32_t)kn_get_int(load, json, "tilecount", 0, INT32_MAX, 0) : 0;
    }
    make_tiles(map, tileset, (int64_t)columns * rows);
    for (int64_t id = 0; id < tileset->count; id++) {
        int64_t x = margin + id % columns * (width + spacing), y = margin + id / columns * (height + spacing);
        tileset->tiles[id].image = image;
        tileset->tiles[id].region = (kn_rect){ (float)x, (float)y, (float)width, (float)height };
    }
}

static void read_picture(kn_load *load, const kn_value *json, const kn_value *tileset, kn_tiled_tile *tile) {
    kn_vec2 whole = kn_vec2_zero;
    kn_asset image = kn_tiled_image(load, json, tileset, &whole);
    if (!image.bits) return;
    bool is_missing = kn_image_get(load->world, image).missing;
    if (whole.x == 0 || whole.y == 0) whole = kn_get_pair(load, tileset, "tilewidth", "tileheight", 1);
    float x = (float)get_pixels(load, json, "x", 0, 0), y = (float)get_pixels(load, json, "y", 0, 0),
          width = (float)get_pixels(load, json, "width", 0, 0),
          height = (float)get_pixels(load, json, "height", 0, 0);
    kn_rect region = { x, y, width > 0 ? width : whole.x, height > 0 ? height : whole.y };
    if (!is_missing)
        region = (kn_rect){ x, y, fminf(region.width, whole.x - x), fminf(region.height, whole.y - y) };
    if (region.width < 1 || region.height < 1) {
        kn_load_warn(load, "it lies outside its image, so it is left out");
        return;
    }
    tile->image = image;
    tile->region = region;
}

static void read_frames(kn_tiled *map, const kn_value *list, const kn_tiled_tileset *tileset,
                        kn_tiled_details *details) {
    kn_load *load = map->load;
    details->frames = kn_tiled_allocate(map, kn_length_of(list), sizeof(kn_tile_frame));
    for (size_t i = 0; i < kn_length_of(list) && kn_load_is_ok(load); i++) {
        const kn_value *frame = kn_item_of(list, i);
        int32_t id = (int32_t)kn_get_int(load, frame, "tileid", 0, INT32_MAX, 0);
        int64_t milliseconds = kn_get_int(load, frame, "duration", 0, INT32_MAX, 0);
        if (kn_tiled_tile_in(tileset, id)) {
            details->frames[details->frame_count++] =
                (kn_tile_frame){ id, milliseconds ? (float)milliseconds / 1000 : endless_seconds };
        } else {
            kn_load_warn(load, "its animation leaves out tile %d, which the tileset lacks", (int)id);
        }
    }
}

// In a tileset with an isometric grid, shapes are drawn on one cell at the foot of the picture.
static kn_affine2 projection_of(kn_load *load, const kn_value *tileset, const kn_tiled_tile *tile) {
    static const char *const orientations[] = { "orthogonal", "isometric", NULL };
    const kn_value *grid = kn_get_object(load, tileset, "grid");
    if (!kn_get_feature(load, grid, "orientation", orientations)) return kn_affine2_identity;
    float width = (float)get_pixels(load, grid, "width", 1, 1),
          height = (float)get_pixels(load, grid, "height", 1, 1);
    kn_affine2 projection = kn_tiled_isometry((kn_vec2){ width, height }, 1);
    projection.origin.y = tile->region.height - height;
    return projection;
}

static void read_outlines(kn_tiled *map, const kn_value *group, kn_affine2 projection,
                          kn_tiled_details *details) {
    kn_load *load = map->load;
    const kn_value *objects = kn_get_list(load, group, "objects");
    details->outlines = kn_tiled_allocate(map, kn_length_of(objects), sizeof(kn_tiled_outline));
    for (size_t i = 0; i < kn_length_of(objects) && kn_load_is_ok(load); i++) {
        const kn_value *object = kn_item_of(objects, i);
        kn_tiled_object it = kn_tiled_read_shape_object(map, object);
        kn_tiled_outline outline = it.outline;
        outline.rules = kn_tiled_with_defaults(map, it.properties, KN_TILED_FOR_OBJECT).rules;
        outline.matrix = kn_tiled_pose(projection, kn_get_pair(load, object, "x", "y", 0), it.degrees);
        if (outline.kind != KN_TILED_POINT) details->outlines[details->outline_count++] = outline;
    }
}

static void read_details(kn_tiled *map, const kn_value *json, const kn_value *tileset, kn_tiled_tile *tile) {
    kn_tiled_details *details = kn_tiled_allocate(map, 1, sizeof *details);
    if (!details) return;
    tile->details = details;
    // Before Tiled 1.1, the group of a tile's shapes could have properties, which are now the tile's.
    const kn_value *group = kn_get_object(map->load, json, "objectgroup");
    kn_tiled_properties from_group = kn_tiled_read_properties(map, group, false);
    from_group.class_name = NULL;
    details->own = kn_tiled_inherit(map, from_group, kn_tiled_read_properties(map, json, true));
    details->properties = kn_tiled_with_defaults(map, details->own, KN_TILED_FOR_TILE);
    read_frames(map, kn_get_list(map->load, json, "animation"), tile->tileset, details);
    if (group) read_outlines(map, group, projection_of(map->load, tileset, tile), details);
}

// Appends a tile in today's form. The added members come first, and so hide any with the same key.
static void add_old_tile(kn_load *load, kn_value *list, const kn_value *tileset, const char *id) {
    const kn_value *tile = kn_member(kn_member(tileset, "tiles"), id),
                   *properties = kn_member(kn_member(tileset, "tileproperties"), id),
                   *types = kn_member(kn_member(tileset, "tilepropertytypes"), id);
    if (!properties && !kn_is(tile, KN_VALUE_OBJECT)) return;
    size_t own_count = tile ? kn_member_count(tile) : 0;
    kn_value *members = kn_load_allocate_scratch(load, 3 + own_count, sizeof *members);
    if (!members) return;
    uint32_t count = 0;
    members[count++] = (kn_value){ "id", KN_VALUE_INT, .whole = strtoll(id, NULL, 10) };
    if (properties) {
        members[count] = *properties;
        members[count++].key = "properties";
    }
    if (types) {
        members[count] = *types;
        members[count++].key = "propertytypes";
    }
    for (size_t i = 0; i < own_count; i++)
        members[count++] = tile->items[i];
    list->items[list->count++] = (kn_value){ .kind = KN_VALUE_OBJECT, .count = count, .items = members };
}

// Before Tiled 1.2, JSON had the tiles in one object by id, their properties in another, and the types of
// those in a third.
static kn_value list_old_tiles(kn_load *load, const kn_value *tileset) {
    const kn_value *tiles = kn_member(tileset, "tiles"), *properties = kn_member(tileset, "tileproperties");
    size_t room = kn_member_count(tiles) + kn_member_count(properties);
    kn_value list = { .kind = KN_VALUE_LIST, .items = kn_load_allocate_scratch(load, room, sizeof list) };
    for (size_t i = 0; i < kn_member_count(tiles); i++)
        add_old_tile(load, &list, tileset, tiles->items[i].key);
    for (size_t i = 0; i < kn_member_count(properties); i++) {
        const char *id = properties->items[i].key;
        if (!kn_member(tiles, id)) add_old_tile(load, &list, tileset, id);
    }
    return list;
}

static int64_t id_of(kn_load *load, const kn_value *tiles, size_t index) {
    return kn_get_int(load, kn_item_of(tiles, index), "id", 0, INT32_MAX, 0);
}

static void read_tiles(kn_tiled *map, const kn_value *json, const kn_value *tiles,
                       kn_tiled_tileset *tileset) {
    kn_load *load = map->load;
    kn_vec2 size = kn_vec2_zero;
    kn_asset sheet = kn_tiled_image(load, json, json, &size);
    if (sheet.bits) {
        cut_sheet(map, json, tileset, sheet, size);
    } else {
        int64_t count = 0;
        for (size_t i = 0; i < kn_length_of(tiles); i++)
            count = id_of(load, tiles, i) < count ? count : id_of(load, tiles, i) + 1;
        make_tiles(map, tileset, count);
    }
    // Every picture comes first, since an animation may show a later one.
    const char *place = kn_load_text(load, "%s", load->place);
    for (int pass = sheet.bits ? 1 : 0; pass < 2; pass++) {
        for (size_t i = 0; i < kn_length_of(tiles) && kn_load_is_ok(load); i++) {
            int64_t id = id_of(load, tiles, i);
            if (id >= tileset->count) continue;
            kn_load_at(load, "%s, tile %lld", place, (long long)id);
            if (pass == 0) read_picture(load, kn_item_of(tiles, i), json, &tileset->tiles[id]);
            if (pass == 1) read_details(map, kn_item_of(tiles, i), json, &tileset->tiles[id]);
        }
    }
}

static void *read_tileset(kn_tiled *map, const kn_value *json) {
    static const char *const render_sizes[] = { "tile", "grid", NULL };
    static const char *const fill_modes[] = { "stretch", "preserve-aspect-fit", NULL };
    kn_load *load = map->load;
    kn_load_at(load, "tileset %s", kn_quote(kn_get_text(load, json, "name", "")).text);
    kn_tiled_tileset *tileset = kn_tiled_allocate(map, 1, sizeof *tileset);
    if (!tileset) return NULL;
    tileset->offset = kn_get_pair(load, kn_get_object(load, json, "tileoffset"), "x", "y", 0);
    read_alignment(load, json, tileset);
    tileset->fills_cell = kn_get_feature(load, json, "tilerendersize", render_sizes);
    tileset->keeps_aspect = kn_get_feature(load, json, "fillmode", fill_modes);
    const kn_value *tiles = kn_member(json, "tiles"), *old_properties = kn_member(json, "tileproperties");
    kn_value old_tiles = list_old_tiles(load, json);
    tiles = kn_is(tiles, KN_VALUE_OBJECT) || old_properties ? &old_tiles : kn_get_list(load, json, "tiles");
    if (kn_load_is_ok(load)) read_tiles(map, json, tiles, tileset);
    kn_load_at(load, "%s", "");
    return tileset;
}

kn_tiled_tileset *kn_tiled_use_tileset(kn_tiled *map, const kn_value *entry) {
    const char *source = kn_get_text(map->load, entry, "source", "");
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
