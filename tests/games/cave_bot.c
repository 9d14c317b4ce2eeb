// Plays the cave, and prints its feats for cave_feats.py. Places are in tiles: see the level in
// make_assets.py.
#include "bot.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    TILE = 16,
    COIN = KN_GROUP(2),
    ENEMY = KN_GROUP(4),
    SWORD = KN_GROUP(7)
};

typedef struct plan {
    int way; // -1 is left, and 1 right.
    bool jumps;
} plan;

static kn_vec2 place_of(kn_world *world, kn_entity entity) {
    return kn_vec2_scale(kn_entity_world_center2(world, entity), 1.0f / (float)TILE);
}

// The first collider of these groups between two corners, or null.
static kn_entity find(kn_world *world, uint64_t groups, kn_vec2 from, kn_vec2 to) {
    kn_entity found = kn_entity_null;
    kn_bounds2 box = { kn_vec2_scale(from, TILE), kn_vec2_scale(to, TILE) };
    kn_query_bounds2(world, box, &(kn_query_filter){ .only = groups }, &found, 1);
    return found;
}

// Up the planks, left along the ledge for its slime and coins, and back.
static plan climb_shaft(kn_world *world, float x, int floor_row) {
    bool has_errand = find(world, COIN, (kn_vec2){ 23, 5 }, (kn_vec2){ 24, 6 }).bits != 0;
    switch (floor_row) {
    case 12: return x > 35.5f ? (plan){ 0, true } : (plan){ 1, x > 23.7f && x < 25 };
    case 10: return (plan){ -1, true };
    case 8: return has_errand ? (plan){ -1, x < 31.8f } : (plan){ 1, true };
    default: return has_errand ? (plan){ -1, false } : (plan){ 1, x > 29.9f && x < 31 };
    }
}

static plan choose(kn_world *world, kn_vec2 at, kn_entity floor) {
    kn_entity first_lift = kn_entity_find_class(world, kn_entity_null, kn_entity_null, "lift");
    kn_vec2 ferry = place_of(world, first_lift);
    kn_vec2 hoist = place_of(world, kn_entity_find_class(world, kn_entity_null, first_lift, "lift"));
    if (at.x > 22 && at.x < 38) return climb_shaft(world, at.x, (int)ceilf(at.y));
    if (strcmp(kn_entity_class(world, floor), "lift") == 0) {
        // A jump straight up comes down on the ferry only if the hero keeps its speed.
        if (ferry.x > 58.5f && ferry.x < 59 && at.x < 70) return (plan){ 0, true };
        if (at.x < 70) return (plan){ at.x < ferry.x || ferry.x > 62.2f, false };
        return (plan){ at.x < hoist.x - 0.3f || hoist.y < 6.8f, hoist.y < 6.8f };
    }
    if (at.x > 51.3f && at.x < 53) return (plan){ ferry.x < 53.9f, false };
    if (at.x > 79 && at.x < 82) return (plan){ hoist.y > 11.2f, hoist.y > 11.2f && at.x > 80.5f };
    return (plan){ 1, at.x > 76 && at.x < 77.5f };
}

static void tell_feats(kn_world *world, kn_entity hero, const kn_move_report2 *met) {
    for (kn_pair_array met_now = kn_world_pairs(world, KN_EVENT_ENTER); met_now.count-- > 0; met_now.items++)
        if ((met_now.items->a_groups | met_now.items->b_groups) == (SWORD | ENEMY))
            puts(kn_entity_is_flipped(world, hero, KN_AXIS_X) ? "slays to the left" : "slays to the right");
    if (!met->on_floor) return;
    kn_vec2 at = kn_entity_world_center2(world, hero);
    if (strcmp(kn_entity_class(world, met->floor), "lift") == 0)
        puts("rides a lift");
    else if (fabsf(met->floor_normal.x) > 0.5f)
        puts(met->moved.y < 0 ? "climbs a slope" : "descends a slope");
    else if (!kn_cast_shape2(world, &(kn_shape){ .kind = KN_SHAPE_RECT, .size = { 24, 1 } },
                             (kn_affine2){ { 1, 0 }, { 0, 1 }, at }, (kn_vec2){ 0, TILE },
                             &(kn_query_filter){ .solid_only = true }, NULL))
        puts("stands on a one-way plank");
}

void bot_think(bot *it) {
    kn_world *world = it->world;
    kn_entity hero = kn_entity_find_class(world, kn_entity_null, kn_entity_null, "hero");
    kn_move_report2 met = kn_mover_report2(world, hero);
    if (!it->is_to_win) { // Running on blindly meets a slime, and then the spikes.
        bot_hold(it, KN_KEY_RIGHT, true);
        return;
    }

    kn_vec2 at = place_of(world, hero);
    float reach = kn_entity_is_flipped(world, hero, KN_AXIS_X) ? -2 : 2;
    kn_entity enemy = find(world, ENEMY, (kn_vec2){ at.x, at.y - 1 }, (kn_vec2){ at.x + reach, at.y + 1.5f });
    bot_hold(it, KN_KEY_X, enemy.bits && !it->held[KN_KEY_X]);
    tell_feats(world, hero, &met);
    if (!met.on_floor) {
        if (met.moved.y > 0) bot_hold(it, KN_KEY_SPACE, false);
        return;
    }
    plan next = choose(world, at, met.floor);
    bot_hold(it, KN_KEY_LEFT, next.way < 0);
    bot_hold(it, KN_KEY_RIGHT, next.way > 0);
    bot_hold(it, KN_KEY_SPACE, next.jumps);
}
