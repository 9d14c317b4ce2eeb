// Plays storm. On a grid round the ship it works out where the bullets will be, and takes the cheapest way
// through them. It keeps a wide berth, so its win also shows that the lanes are wide enough for a person.
#include "bot.h"

#include <math.h>

#define BULLETS KN_GROUP(3)
#define CELL 16.0f // How far the ship flies in a move.
#define BERTH 20.0f

enum {
    MOVE_STEPS = 3,
    MOVES = 24,
    REACH = 11,
    SIDE = 2 * REACH + 1,
    MOST_BULLETS = 16384,
    WAYS = 5
};

static const struct {
    int x, y;
    kn_key key;
} ways[WAYS] = { { 0, 0, KN_KEY_NONE },
                 { -1, 0, KN_KEY_LEFT },
                 { 1, 0, KN_KEY_RIGHT },
                 { 0, -1, KN_KEY_UP },
                 { 0, 1, KN_KEY_DOWN } };

// The cost of being in each cell after each move.
typedef struct plan {
    kn_vec2 corner;
    float costs[MOVES][SIDE][SIDE];
} plan;

// Below the drums first; then below the middle, where the blades come round and the eye is.
static kn_vec2 choose_goal(kn_world *world) {
    kn_entity drum = kn_world_find_name(world, "drum");
    return (kn_vec2){ drum.bits ? kn_entity_world_center2(world, drum).x : 640, 560 };
}

static void weigh_bullet(plan *it, int move, kn_vec2 at) {
    int left = (int)floorf(at.x / CELL) - 1, top = (int)floorf(at.y / CELL) - 1;
    for (int y = top < 0 ? 0 : top; y < top + 4 && y < SIDE; y++) {
        for (int x = left < 0 ? 0 : left; x < left + 4 && x < SIDE; x++) {
            float across = at.x - (float)x * CELL, down = at.y - (float)y * CELL;
            float intrusion = BERTH * BERTH - across * across - down * down;
            it->costs[move][y][x] += intrusion > 0 ? intrusion * intrusion / 8 : 0;
        }
    }
}

static void weigh_bullets(kn_world *world, plan *it) {
    kn_entity found[MOST_BULLETS];
    kn_bounds2 grid = { it->corner,
                        kn_vec2_add(it->corner, (kn_vec2){ (float)SIDE * CELL, (float)SIDE * CELL }) };
    int32_t count = kn_query_bounds2(world, grid, &(kn_query_filter){ .only = BULLETS }, found, MOST_BULLETS);
    for (int32_t i = 0; i < count && i < MOST_BULLETS; i++) {
        kn_vec2 at = kn_vec2_sub(kn_entity_position2(world, found[i]), it->corner);
        kn_vec2 stride = kn_vec2_scale(kn_entity_velocity2(world, found[i]), (float)MOVE_STEPS / 60.0f);
        for (int move = 0; move < MOVES; move++) {
            at = kn_vec2_add(at, stride);
            weigh_bullet(it, move, at);
        }
    }
}

// Moving costs a little, so that it does not fidget.
static float cost_of_way(const plan *it, int move, int x, int y, int way) {
    x += ways[way].x;
    y += ways[way].y;
    return x < 0 || y < 0 || x >= SIDE || y >= SIDE ? INFINITY : it->costs[move][y][x] + (way ? 10.0f : 0.0f);
}

static int best_way(const plan *it, int move, int x, int y) {
    int best = 0;
    for (int way = 1; way < WAYS; way++) {
        if (cost_of_way(it, move, x, y, way) < cost_of_way(it, move, x, y, best)) best = way;
    }
    return best;
}

static kn_key choose_key(kn_world *world, kn_vec2 ship) {
    plan it = { .corner = { ship.x - (float)REACH * CELL, ship.y - (float)REACH * CELL } };
    kn_vec2 goal = choose_goal(world);
    weigh_bullets(world, &it);
    for (int move = MOVES - 1; move >= 0; move--) {
        for (int cell = 0; cell < SIDE * SIDE; cell++) {
            int x = cell % SIDE, y = cell / SIDE;
            kn_vec2 at = { it.corner.x + (float)x * CELL, it.corner.y + (float)y * CELL };
            float *cost = &it.costs[move][y][x];
            *cost += at.y < 450 || at.y > 690 ? 1e5f : fabsf(at.x - goal.x) + fabsf(at.y - goal.y) / 4;
            if (move < MOVES - 1) *cost += cost_of_way(&it, move + 1, x, y, best_way(&it, move + 1, x, y));
        }
    }
    return ways[best_way(&it, 0, REACH, REACH)].key;
}

void bot_think(bot *it) {
    kn_entity ship = kn_world_find_name(it->world, "ship");
    if (!ship.bits || it->step % MOVE_STEPS != 0) return;
    kn_vec2 at = kn_entity_position2(it->world, ship);
    kn_key into_the_boss = at.y > 230 ? KN_KEY_UP : KN_KEY_NONE;
    kn_key key = it->is_to_win ? choose_key(it->world, at) : into_the_boss;
    bot_hold(it, KN_KEY_SPACE, it->is_to_win);
    for (int way = 1; way < WAYS; way++)
        bot_hold(it, ways[way].key, ways[way].key == key);
}
