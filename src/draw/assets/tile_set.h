// The tile set asset.
#ifndef KN_DRAW_ASSETS_TILE_SET_H
#define KN_DRAW_ASSETS_TILE_SET_H

#include "draw/assets/image.h"

#include <kaname/tile_map.h>

/// A tile, checked and ready to draw.
typedef struct kn_tile_image {
    kn_subimage subimage; ///< With a null image if it draws nothing.
    kn_vec2 size;         ///< Zero for that of the cell.
    kn_vec2 offset, padding;
    uint32_t first_frame, frame_count; ///< Among the set's timed frames.
} kn_tile_image;

typedef struct kn_timed_frame {
    double end; ///< Seconds into the loop.
    uint32_t tile;
} kn_timed_frame;

/// One block, with the timed frames and the copies of any lists after the tiles. The class and attributes of
/// each item of `def.data` are in a blob.
typedef struct kn_tile_set {
    kn_tile_set_def def;
    bool is_stand_in;          ///< It has no tiles, and takes every number.
    kn_tile_image placeholder; ///< For a tile that it lacks. Filled in once any may be drawn.
    uint32_t count;
    kn_bounds2 offsets; ///< The range of the tiles' offsets, with their padding.
    float longest_side;
    kn_timed_frame *frames;
    kn_tile_image tiles[];
} kn_tile_set;

static inline const kn_tile_image *kn_tile_of(const kn_tile_set *set, uint32_t index) {
    return index < set->count ? &set->tiles[index] : &set->placeholder;
}

/// Whether a map may have tile numbers beyond the set's count. If so, call kn_tile_set_prepare_placeholder.
bool kn_tile_set_allows_misfit(kn_world *world, kn_asset tile_set);
kn_status kn_tile_set_prepare_placeholder(kn_world *world, const char *call, kn_asset tile_set);

/// The data of the tile with that index, or null.
const kn_tile_data *kn_find_tile_data(const kn_tile_set *set, int32_t tile);

/// The frame that an animated tile shows at a time.
const kn_tile_image *kn_tile_at_time(const kn_tile_set *set, const kn_tile_image *tile, double time);

#endif
