// The movers start in the cells of a lattice, and a tile is set if a pillar stands on its top left corner.
#include "crowd_horde.h"

#include "support.h"

#define LATTICE 32.0f
#define JITTER 7.0f

static kn_vec2 corner_of(const crowd *movers, int cell) {
    int column = cell % movers->columns, row = cell / movers->columns;
    float middle = (float)movers->columns / 2;
    return (kn_vec2){ ((float)column - middle) * LATTICE, ((float)row - middle) * LATTICE };
}

void horde_pillars(const crowd *movers, kn_vec2 pillars[PILLAR_COUNT]) {
    for (int cell = 0; cell < movers->columns * movers->rows; cell++) {
        if (movers->tiles[cell]) *pillars++ = corner_of(movers, cell);
    }
}

// Only the pillar on the nearest corner is within reach.
static float depth_at(const crowd *movers, kn_vec3 position) {
    float middle = (float)movers->columns / 2;
    if (!(fabsf(position.x) < middle * LATTICE && fabsf(position.y) < middle * LATTICE)) return INFINITY;
    int column = (int)roundf(position.x / LATTICE + middle), row = (int)roundf(position.y / LATTICE + middle);
    int cell = row * movers->columns + column;
    if (column == movers->columns || row == movers->rows || !movers->tiles[cell]) return 0;
    kn_vec2 pillar = corner_of(movers, cell);
    float x = fabsf(position.x - pillar.x) - PILLAR_SIDE / 2,
          y = fabsf(position.y - pillar.y) - PILLAR_SIDE / 2;
    return HORDE_RADIUS - (x > 0 && y > 0 ? hypotf(x, y) : fmaxf(x, y));
}

crowd crowd_horde(int count) {
    uint64_t seed = 1;
    int across = (int)ceilf(sqrtf((float)count));
    crowd movers = { .count = count,
                     .starts = allocate_array(count, sizeof(kn_vec3)),
                     .columns = across,
                     .rows = across,
                     .tiles = allocate_array(across * across, 1),
                     .depth_at = depth_at,
                     .peer_depth = HORDE_RADIUS / 2,
                     .radius = HORDE_RADIUS };
    for (int placed = 0; placed < PILLAR_COUNT;) {
        uint8_t *tile = &movers.tiles[uniform_below(&seed, across * across)];
        placed += !*tile;
        *tile = 1;
    }
    for (int i = 0; i < count; i++) {
        do {
            kn_vec2 at = kn_vec2_add(corner_of(&movers, i),
                                     uniform2(&seed, LATTICE / 2 - JITTER, LATTICE / 2 + JITTER));
            movers.starts[i] = (kn_vec3){ at.x, at.y, 0 };
        } while (depth_at(&movers, movers.starts[i]) > 0);
    }
    return movers;
}

crowd crowd_soft_horde(int count) {
    crowd movers = crowd_horde(count);
    movers.is_soft = true;
    return movers;
}
