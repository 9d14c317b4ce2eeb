// Plays Sky Isle by a route, jumping what comes near; or, to lose, runs into an urchin and then off the edge.
#include "bot.h"

#include <math.h>

#define HAZARD KN_GROUP(1)
#define CHASE_STEPS 120

typedef struct stop {
    kn_vec2 place; ///< x and z.
    /// Optional: it stays at the stop before, until this entity is within `bounds`.
    const char *awaited;
    kn_bounds3 bounds;
} stop;

static const stop route[] = {
    { .place = { -3, 2 } },
    { .place = { 0, -1.5f } },
    { .place = { 5, 0 } },
    { .place = { 7.6f, 0 } },
    { { 13.2f, 0 }, "weight", { { 0, 0, 1.2f }, { 20, 9, 1.6f } } },
    { .place = { 18, 3 } },
    { .place = { 20.8f, -0.5f } },
    { .place = { 17.6f, -4.4f } },
    { .place = { 17.5f, -9.3f } },
    { .place = { 14.3f, -12.8f } },
    { .place = { 10.3f, -16 } },
    { .place = { 6, -15.3f } },
    { .place = { 6, -20.7f } },
    { .place = { -1.6f, -20.3f } },
    { { -4.25f, -20 }, "lift", { { -9, 0, -30 }, { 0, 2.1f, 0 } } },
    { { -10.3f, -20 }, "lift", { { -9, 5.9f, -30 }, { 0, 9, 0 } } },
};

static bool is_due(kn_world *world, const stop *next) {
    if (!next->awaited) return true;
    kn_vec3 at = kn_entity_world_position3(world, kn_world_find_name(world, next->awaited));
    kn_vec3 low = next->bounds.min, high = next->bounds.max;
    return at.y >= low.y && at.y <= high.y && at.z >= low.z && at.z <= high.z;
}

static bool should_jump(kn_world *world, kn_vec3 feet, kn_vec2 way) {
    kn_vec2 ahead = kn_vec2_scale(kn_vec2_normalize(way), 0.4f);
    kn_vec3 probe = { feet.x + ahead.x, feet.y + 0.5f, feet.z + ahead.y };
    return kn_query_nearest3(world, probe, 1.1f, &(kn_query_filter){ .only = HAZARD }, NULL) ||
           !kn_cast_ray3(world, probe, (kn_vec3){ 0, -1.5f, 0 }, &(kn_query_filter){ .solid_only = true },
                         NULL);
}

static kn_vec2 place_of(kn_world *world, const char *name) {
    kn_vec3 at = kn_entity_world_position3(world, kn_world_find_name(world, name));
    return (kn_vec2){ at.x, at.z };
}

// Takes the nearest of the eight ways that the arrows give.
static void run(bot *it, kn_vec2 way) {
    float slack = fmaxf(0.25f, 0.38f * kn_vec2_length(way));
    bot_hold(it, KN_KEY_LEFT, way.x < -slack);
    bot_hold(it, KN_KEY_RIGHT, way.x > slack);
    bot_hold(it, KN_KEY_UP, way.y < -slack);
    bot_hold(it, KN_KEY_DOWN, way.y > slack);
}

// Its falls alone would leave a life, so the recording loses only if both kinds of harm count.
static void blunder(bot *it) {
    kn_vec2 goal = it->step < CHASE_STEPS ? place_of(it->world, "home urchin") : (kn_vec2){ 0, 100 };
    run(it, kn_vec2_sub(goal, place_of(it->world, "hero")));
}

static void follow_route(bot *it) {
    static size_t next;
    kn_entity hero = kn_world_find_name(it->world, "hero");
    kn_vec3 feet = kn_entity_world_position3(it->world, hero);
    bool stands = kn_mover_report3(it->world, hero).on_floor;
    kn_vec2 way = kn_vec2_sub(route[next].place, place_of(it->world, "hero"));
    bool is_there = kn_vec2_length(way) < 0.45f;
    run(it, way);
    bot_hold(it, KN_KEY_SPACE,
             stands && !is_there && !it->held[KN_KEY_SPACE] && should_jump(it->world, feet, way));
    if (is_there && stands && next + 1 < sizeof route / sizeof *route && is_due(it->world, &route[next + 1]))
        next++;
}

void bot_think(bot *it) {
    if (it->is_to_win)
        follow_route(it);
    else
        blunder(it);
}
