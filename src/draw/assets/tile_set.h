#ifndef KN_DRAW_ASSETS_TILE_SET_H
#define KN_DRAW_ASSETS_TILE_SET_H

#include "draw/assets/image.h"

#include <kaname/tile_map.h>

typedef struct kn_cut_tile {
    kn_cutting cutting; ///< With a null image if it draws nothing.
    kn_vec2 size;       ///< Zero for that of the cell.
    kn_vec2 offset;
    uint32_t first_frame, frame_count; ///< Among the set's timed frames.
} kn_cut_tile;

typedef struct kn_timed_frame {
    double end; ///< Seconds into the loop.
    uint32_t tile;
} kn_timed_frame;

/// One block, with the timed frames and the copies of any lists after the cut tiles.
typedef struct kn_tile_set {
    kn_tile_set_def def;
    bool is_stand_in; ///< Its one tile serves for every number.
    uint32_t count;
    kn_bounds2 offsets; ///< The least and the most.
    float longest_side;
    kn_timed_frame *frames;
    kn_cut_tile tiles[];
} kn_tile_set;

/// What an animated tile shows.
const kn_cut_tile *kn_tile_at_time(const kn_tile_set *set, const kn_cut_tile *tile, double time);

#endif
