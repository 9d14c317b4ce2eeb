// Runners: boxes that run and jump through each other on a grid of tiles, and turn at walls. Y is down.
#ifndef KN_BENCH_CROWD_RUNNERS_H
#define KN_BENCH_CROWD_RUNNERS_H

#include "crowd.h"
#include "support.h"

#define TILE_SIDE 16.0f
#define RUNNER_WIDTH 12.0f
#define RUNNER_HEIGHT 24.0f
#define RUNNER_GRAVITY 900.0f
#define RUNNER_JUMP_SPEED 320.0f
#define RUNNER_FALL_SPEED 360.0f

/// A slope is the lower half of its tile, and rises or falls towards +X.
typedef enum tile {
    TILE_EMPTY,
    TILE_FULL,
    TILE_RISING,
    TILE_FALLING
} tile;

/// Full outside the grid.
tile tile_at(const crowd *movers, int column, int row);

/// What a move met.
typedef struct footing {
    bool on_floor, on_ceiling;
    float wall_normal_x; ///< 0 for no wall.
} footing;

static inline void runner_fall(character *it) {
    it->velocity.y += RUNNER_GRAVITY * STEP_SECONDS;
    if (it->velocity.y > RUNNER_FALL_SPEED) it->velocity.y = RUNNER_FALL_SPEED;
}

static inline void runner_react(character *it, footing met) {
    bool stands = met.on_floor && it->velocity.y > 0;
    if (it->velocity.y > 0 ? met.on_floor : met.on_ceiling) it->velocity.y = 0;
    if (met.wall_normal_x * it->velocity.x < 0) it->velocity.x = -it->velocity.x;
    if (!stands) return;
    it->landings = it->jumps;
    if (it->wait-- > 0) return;
    it->velocity.y = -RUNNER_JUMP_SPEED;
    it->wait = 30 + uniform_below(&it->seed, 90);
    it->jumps++;
}

#endif
