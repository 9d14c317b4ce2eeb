// Delivering the bumps that movers have queued.
#include "base/sort.h"
#include "collision/state.h"

static kn_entity side_of(const kn_bump *bump, int side) {
    return (bump->impact.mover.bits < bump->solid.bits) == (side == 0) ? bump->impact.mover : bump->solid;
}

static kn_pair describe_bump(const kn_world *world, const kn_bump *bump) {
    kn_pair_state sides = { .entity = { side_of(bump, 0), side_of(bump, 1) } };
    for (int side = 0; side < 2; side++)
        sides.groups[side] = kn_collider_at(world, kn_slot_in(sides.entity[side]))->filter.masks.groups;
    kn_pair record;
    kn_describe_pair(world, &sides, &record);
    record.impact = bump->impact;
    return record;
}

// Several moves in one step may meet the same face, which is one bump. Bumps of one pair are together.
static bool repeats(const kn_pair_records *told, const kn_pair *record) {
    const kn_impact *now = &record->impact;
    for (uint32_t i = told->count;
         i > 0 && told->items[i - 1].a.bits == record->a.bits && told->items[i - 1].b.bits == record->b.bits;
         i--) {
        const kn_impact *then = &told->items[i - 1].impact;
        bool is_same_part = then->part.shape == now->part.shape && then->part.element == now->part.element &&
                            then->part.column == now->part.column && then->part.row == now->part.row;
        if (is_same_part && then->mover.bits == now->mover.bits &&
            kn_vec3_dot(then->normal, now->normal) > 0.99f)
            return true;
    }
    return false;
}

static void sort_bumps(kn_collision *collision, kn_index_array *order) {
    uint64_t *items = collision->pairs.sort_space.items;
    order->count = collision->bumps.count;
    for (uint32_t i = 0; i < order->count; i++)
        order->items[i] = i;
    for (int side = 1; side >= 0; side--) {
        for (uint32_t i = 0; i < order->count; i++)
            items[i] = side_of(&collision->bumps.items[order->items[i]], side).bits >> KN_SLOT_BITS;
        kn_sort_indices(order->items, items, order->count);
    }
}

bool kn_deliver_bumps(kn_world *world, float dt) {
    kn_collision *collision = world->collision;
    kn_pair_records *told = &collision->delivered.bumps;
    kn_index_array *order = &collision->entering; // The enters are over.
    uint32_t count = collision->bumps.count;
    if (!count) return true;
    if (!KN_RESERVE(&world->allocator, *told, count) || !KN_RESERVE(&world->allocator, *order, count) ||
        !kn_pairs_reserve_sort(&collision->pairs, &world->allocator, count))
        return false;

    sort_bumps(collision, order);
    for (uint32_t i = 0; i < count; i++) {
        const kn_bump *bump = &collision->bumps.items[order->items[i]];
        if (!kn_still_collides(world, bump->solid) || !kn_still_collides(world, bump->impact.mover)) continue;
        kn_pair record = describe_bump(world, bump);
        if (repeats(told, &record)) continue;
        KN_PUSH(*told, record);
        kn_tell_latest(world, KN_EVENT_BUMP, told, dt);
    }
    // What the handlers' own moves have added waits for the next step.
    collision->bumps.count -= count;
    for (uint32_t i = 0; i < collision->bumps.count; i++)
        collision->bumps.items[i] = collision->bumps.items[count + i];
    return true;
}
