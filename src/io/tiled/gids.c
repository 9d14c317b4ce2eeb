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

static kn_tile picture_of(const kn_tiled *map, const kn_tiled_tile *tile) {
    kn_affine2 matrix = kn_tiled_place_tile(map, tile, 0, kn_tiled_size_in_layer(map, tile));
    kn_vec2 foot = kn_affine2_point(matrix, (kn_vec2){ 0, tile->region.height });
    kn_tile picture = { tile->image, tile->region, .offset = { foot.x, foot.y } };
    if (matrix.x.x != 1 || matrix.y.y != 1) {
        picture.size[0] = tile->region.width * matrix.x.x;
        picture.size[1] = tile->region.height * matrix.y.y;
    }
    return picture;
}

// A frame whose gid has gone to the next tileset is left out.
static bool animate(kn_tiled *map, const range *within, uint32_t id, kn_tile_animation *animation) {
    const kn_tiled_details *details = within->tileset->tiles[id].details;
    if (!details->frame_count) return false;
    kn_tile_frame *frames = kn_tiled_allocate(map, (size_t)details->frame_count, sizeof *frames);
    int32_t count = 0, base = (int32_t)within->first - 1;
    for (int32_t i = 0; frames && i < details->frame_count; i++) {
        kn_tile_frame frame = details->frames[i];
        if ((uint32_t)frame.tile < within->count)
            frames[count++] = (kn_tile_frame){ base + frame.tile, frame.duration };
    }
    *animation = (kn_tile_animation){ base + (int32_t)id, count, frames };
    return count > 0;
}

static void make_tile_set(kn_tiled *map, const range *ranges, size_t range_count) {
    size_t count = map->gid_limit - 1, animation_count = 0;
    for (const range *each = ranges; each < ranges + range_count; each++) {
        for (uint32_t id = 0; id < each->count; id++)
            animation_count += each->tileset->tiles[id].details->frame_count > 0;
    }
    map->tiles = kn_tiled_allocate(map, map->gid_limit, sizeof(kn_tiled_tile *));
    kn_tile *pictures = kn_tiled_allocate(map, count, sizeof *pictures);
    kn_tile_animation *animations = kn_tiled_allocate(map, animation_count, sizeof *animations);
    kn_tile_set_def def = { .tiles = count ? pictures : NULL, .tile_count = (int32_t)count };
    for (const range *each = ranges; each < ranges + range_count && kn_load_is_ok(map->load); each++) {
        for (uint32_t id = 0; id < each->count; id++) {
            kn_tiled_tile *tile = map->tiles[each->first + id] = kn_tiled_tile_in(each->tileset, id);
            if (!tile) continue;
            pictures[each->first + id - 1] = picture_of(map, tile);
            def.animation_count += animate(map, each, id, animations + def.animation_count);
        }
    }
    if (def.animation_count) def.animations = animations;
    if (kn_load_is_ok(map->load))
        map->lattice.tile_set = kn_load_adopt(map->load, kn_tile_set_create(map->world, &def));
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
