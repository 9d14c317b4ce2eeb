// The outline of the runners' level in as few segments as will do, for a peer that has no tile grid.
#ifndef KN_BENCH_TILE_OUTLINE_H
#define KN_BENCH_TILE_OUTLINE_H

#include "crowd.h"

typedef void segment_taker(void *context, kn_vec2 from, kn_vec2 to);

void outline_tiles(const crowd *movers, segment_taker *take, void *context);

#endif
