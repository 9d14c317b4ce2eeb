// The level is a stack of closed storeys, each with flats, slopes and ledges, and platforms above them.
#include "crowd_runners.h"

#include <math.h>

enum {
    COLUMNS = 512,
    STOREYS = 16,
    STOREY_ROWS = 12,
    HIGHEST_GROUND = 5,
    PLATFORM_RISE = 3
};

tile tile_at(const crowd *movers, int column, int row) {
    if (column < 0 || column >= movers->columns || row < 0 || row >= movers->rows) return TILE_FULL;
    return (tile)movers->tiles[row * movers->columns + column];
}

// The least move along an axis of either shape that parts the box from the tile. `at` is from its middle.
static float depth_in_tile(tile kind, kn_vec2 at) {
    if (kind == TILE_EMPTY) return 0;
    float depth =
        fminf((TILE_SIDE + RUNNER_WIDTH) / 2 - fabsf(at.x), (TILE_SIDE + RUNNER_HEIGHT) / 2 - fabsf(at.y));
    if (kind == TILE_FULL) return depth;
    float below_slope = at.y + (kind == TILE_RISING ? at.x : -at.x) + (RUNNER_WIDTH + RUNNER_HEIGHT) / 2;
    return fminf(depth, below_slope / sqrtf(2));
}

static float depth_at(const crowd *movers, kn_vec3 position) {
    float x = position.x / TILE_SIDE, y = position.y / TILE_SIDE, deepest = 0;
    if (!(x > 0 && x < (float)movers->columns && y > 0 && y < (float)movers->rows)) return INFINITY;
    for (int row = (int)y - 1; row <= (int)y + 1; row++) {
        for (int column = (int)x - 1; column <= (int)x + 1; column++) {
            kn_vec2 at = { position.x - ((float)column + 0.5f) * TILE_SIDE,
                           position.y - ((float)row + 0.5f) * TILE_SIDE };
            deepest = fmaxf(deepest, depth_in_tile(tile_at(movers, column, row), at));
        }
    }
    return deepest;
}

// A height counts tiles from the bottom of the storey, whose last row is `base`.
static uint8_t *cell_at(uint8_t *base, int column, int height) {
    return base + (column - (height - 1) * COLUMNS);
}

static void build_column(uint8_t *base, int column, int height, tile top) {
    for (int i = 1; i <= height; i++)
        *cell_at(base, column, i) = (uint8_t)(i == height ? top : TILE_FULL);
}

static void build_storey(uint8_t *base, uint64_t *seed) {
    int column = 1, height = 2;
    while (column < COLUMNS - 1) {
        int length = 4 + uniform_below(seed, 9);
        bool has_platform = length >= 8 && uniform_below(seed, 2);
        for (int i = 0; i < length && column < COLUMNS - 1; i++, column++) {
            build_column(base, column, height, TILE_FULL);
            if (has_platform && i >= 2 && i < length - 2)
                *cell_at(base, column, height + PLATFORM_RISE) = TILE_FULL;
        }
        int next = 1 + uniform_below(seed, HIGHEST_GROUND);
        if (uniform_below(seed, 4) == 0) height = next; // A ledge in place of a slope.
        while (height < next && column < COLUMNS - 1)
            build_column(base, column++, ++height, TILE_RISING);
        while (height > next && column < COLUMNS - 1)
            build_column(base, column++, height--, TILE_FALLING);
    }
    build_column(base, 0, STOREY_ROWS, TILE_FULL);
    build_column(base, COLUMNS - 1, STOREY_ROWS, TILE_FULL);
}

crowd crowd_runners(int count) {
    uint64_t seed = 1;
    int rows = 1 + STOREYS * STOREY_ROWS;
    crowd movers = { .count = count,
                     .starts = allocate_array(count, sizeof(kn_vec3)),
                     .characters = allocate_array(count, sizeof(character)),
                     .columns = COLUMNS,
                     .rows = rows,
                     .tiles = allocate_array(COLUMNS * rows, 1),
                     .depth_at = depth_at,
                     .peer_depth = TILE_SIDE / 2 };
    for (int column = 0; column < COLUMNS; column++)
        movers.tiles[column] = TILE_FULL;
    for (size_t storey = 1; storey <= STOREYS; storey++)
        build_storey(&movers.tiles[storey * STOREY_ROWS * COLUMNS], &seed);
    for (int i = 0; i < count; i++) {
        do {
            kn_vec2 at = uniform2(&seed, 0, TILE_SIDE);
            movers.starts[i] = (kn_vec3){ at.x * (float)COLUMNS, at.y * (float)rows, 0 };
        } while (depth_at(&movers, movers.starts[i]) > 0);
        character *it = &movers.characters[i];
        it->velocity.x = uniform(&seed, 90, 150) * (i % 2 ? 1.0f : -1.0f);
        it->wait = uniform_below(&seed, 90);
        it->seed = seed;
    }
    return movers;
}
