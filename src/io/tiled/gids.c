// One tile set for the whole map, since a layer may mix tilesets. The set's tile numbers are Tiled's gids.
#include "io/tiled/tiled.h"

#include <stdlib.h>

typedef struct range {
    uint32_t first, count;
    size_t index; ///< The tileset's position in the file.
    const kn_tiled_tileset *tileset;
} range;

static int compare_ranges(const void *a, const void *b) {
    const range *left = a, *right = b;
    if (left->first != right->first) return left->first < right->first ? -1 : 1;
    return left->index < right->index ? -1 : 1;
}

/// A tile set's definition, with its lists open to additions.
typedef struct set_maker {
    kn_tiled *map;
    kn_tile_set_def def;
    kn_tile *pictures;
    kn_tile_animation *animations;
    kn_tile_data *data;
} set_maker;

// A tile as it is drawn in a box of that size. One that keeps its aspect is padded to the box.
static kn_tile picture_of(const kn_tiled *map, const kn_tiled_tile *tile, kn_vec2 box) {
    kn_affine2 matrix = kn_tiled_place_tile(map, tile, 0, box);
    kn_vec2 scale = { matrix.x.x, matrix.y.y }, offset = kn_vec2_mul(tile->tileset->offset, scale);
    kn_tile picture = { tile->image, tile->region, .offset = { offset.x, offset.y } };
    if (box.x == tile->region.width && box.y == tile->region.height) return picture;
    picture.size[0] = tile->region.width * scale.x;
    picture.size[1] = tile->region.height * scale.y;
    if (tile->tileset->keeps_aspect) {
        picture.padding[0] = fmaxf(box.x - picture.size[0], 0) / 2;
        picture.padding[1] = fmaxf(box.y - picture.size[1], 0) / 2;
    }
    return picture;
}

// Tiled draws each frame at the size of the animated tile. A frame of another size, or whose gid has gone to
// the next tileset, becomes a tile of its own after the last gid.
static void animate(set_maker *it, const range *within, uint32_t id) {
    const kn_tiled_tile *tiles = within->tileset->tiles;
    const kn_tiled_details *details = tiles[id].details;
    kn_tile_frame *frames = kn_tiled_allocate(it->map, (size_t)details->frame_count, sizeof *frames);
    if (!frames) return;
    int32_t base = (int32_t)within->first - 1;
    kn_vec2 box = kn_tiled_size_in_layer(it->map, &tiles[id]);
    for (int32_t i = 0; i < details->frame_count; i++) {
        kn_tile_frame frame = details->frames[i];
        kn_vec2 own = kn_tiled_size_in_layer(it->map, &tiles[frame.tile]);
        frames[i] = (kn_tile_frame){ base + frame.tile, frame.duration };
        if ((uint32_t)frame.tile < within->count && own.x == box.x && own.y == box.y) continue;
        frames[i].tile = it->def.tile_count++;
        it->pictures[frames[i].tile] = picture_of(it->map, &tiles[frame.tile], box);
    }
    it->animations[it->def.animation_count++] =
        (kn_tile_animation){ base + (int32_t)id, details->frame_count, frames };
}

static void add_tile(set_maker *it, const range *within, uint32_t id) {
    kn_tiled *map = it->map;
    const kn_tiled_tile *tile = map->tiles[within->first + id] = kn_tiled_tile_in(within->tileset, id);
    if (!tile) return;
    int32_t index = (int32_t)(within->first + id - 1);
    it->pictures[index] = picture_of(map, tile, kn_tiled_size_in_layer(map, tile));
    if (tile->details->frame_count) animate(it, within, id);
    kn_tiled_properties properties = tile->details->properties;
    if (properties.class_name || properties.count)
        it->data[it->def.data_count++] = kn_tiled_tile_data(map, index, properties);
}

static void make_tile_set(kn_tiled *map, const range *ranges, size_t range_count) {
    size_t count = map->gid_limit - 1, detailed_count = 0, frame_count = 0;
    for (const range *each = ranges; each < ranges + range_count; each++) {
        for (uint32_t id = 0; id < each->count; id++) {
            const kn_tiled_details *details = each->tileset->tiles[id].details;
            detailed_count += details != &each->tileset->no_details;
            frame_count += (size_t)details->frame_count;
        }
    }
    map->tiles = kn_tiled_allocate(map, map->gid_limit, sizeof(kn_tiled_tile *));
    set_maker it = { .map = map, .def.tile_count = (int32_t)count };
    it.pictures = kn_tiled_allocate(map, count + frame_count, sizeof *it.pictures);
    it.animations = kn_tiled_allocate(map, detailed_count, sizeof *it.animations);
    it.data = kn_tiled_allocate(map, detailed_count, sizeof *it.data);
    for (const range *each = ranges; each < ranges + range_count && kn_load_is_ok(map->load); each++) {
        for (uint32_t id = 0; id < each->count; id++)
            add_tile(&it, each, id);
    }
    it.def.tiles = count ? it.pictures : NULL;
    it.def.animations = it.animations;
    it.def.data = it.data;
    if (kn_load_is_ok(map->load))
        map->lattice.tile_set = kn_load_adopt(map->load, kn_tile_set_create(map->world, &it.def));
}

void kn_tiled_number_tiles(kn_tiled *map, const kn_value *entries) {
    kn_load *load = map->load;
    size_t count = kn_length_of(entries);
    range *ranges = kn_tiled_allocate(map, count, sizeof *ranges);
    for (size_t i = 0; i < count && kn_load_is_ok(load); i++) {
        const kn_value *entry = kn_item_of(entries, i);
        ranges[i].index = i;
        ranges[i].first = (uint32_t)kn_get_int(load, entry, "firstgid", 1, ~KN_TILED_FLAGS, 1);
        ranges[i].tileset = kn_tiled_use_tileset(map, entry);
    }
    if (!kn_load_is_ok(load)) return;
    qsort(ranges, count, sizeof *ranges, compare_ranges);
    uint32_t limit = 1;
    for (range *each = ranges; each < ranges + count; each++) {
        uint32_t room = each + 1 < ranges + count ? each[1].first - each->first : UINT32_MAX;
        each->count = each->tileset->count < room ? each->tileset->count : room;
        if (each->count) limit = each->first + each->count;
    }
    if (limit - 1 > KN_MAX_TILE_KINDS) {
        kn_load_fail(load, KN_ERROR_LIMIT,
                     "the gids go up to %lu, and the limit is %d; number the tilesets lower",
                     (unsigned long)limit - 1, KN_MAX_TILE_KINDS);
        return;
    }
    map->gid_limit = limit;
    make_tile_set(map, ranges, count);
}
