// Delivering the bumps that movers have queued.
#include "base/sort.h"
#include "collision/state.h"

static kn_entity side_of(const kn_bump *bump, int side) {
    return (bump->impact.mover.bits < bump->solid.bits) == (side == 0) ? bump->impact.mover : bump->solid;
}

static void describe_bump(const kn_world *world, const kn_bump *bump, kn_pair *record) {
    record->a = side_of(bump, 0), record->b = side_of(bump, 1);
    uint32_t a = kn_slot_in(record->a), b = kn_slot_in(record->b);
    record->a_id = kn_id_of(world, record->a), record->b_id = kn_id_of(world, record->b);
    record->a_user = kn_user_at(world, a), record->b_user = kn_user_at(world, b);
    record->a_groups = kn_collider_at(world, a)->filter.masks.groups;
    record->b_groups = kn_collider_at(world, b)->filter.masks.groups;
    record->reason = KN_EXIT_NONE;
    record->impact = bump->impact;
}

// Several moves in one step may hit the same face, which is one bump. The bumps of one pair are adjacent.
static bool repeats(const kn_pair_records *records, const kn_pair *record) {
    const kn_impact *now = &record->impact;
    for (uint32_t i = records->count; i > 0 && records->items[i - 1].a.bits == record->a.bits &&
                                      records->items[i - 1].b.bits == record->b.bits;
         i--) {
        const kn_impact *then = &records->items[i - 1].impact;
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
    kn_pair_records *records = &collision->delivered.bumps;
    kn_index_array *order = &collision->entering; // Free for reuse: the enters have been delivered.
    uint32_t count = collision->bumps.count;
    if (!count) return true;
    if (!KN_RESERVE(&world->allocator, *records, count) || !KN_RESERVE(&world->allocator, *order, count) ||
        !kn_pairs_reserve_sort(&collision->pairs, &world->allocator, count))
        return false;

    sort_bumps(collision, order);
    for (uint32_t i = 0; i < count; i++) {
        const kn_bump *bump = &collision->bumps.items[order->items[i]];
        if (!kn_still_collides(world, bump->solid) || !kn_still_collides(world, bump->impact.mover)) continue;
        describe_bump(world, bump, &records->items[records->count]);
        if (repeats(records, &records->items[records->count])) continue;
        records->count++;
        kn_dispatch_last_record(world, KN_EVENT_BUMP, records, dt);
    }
    // Bumps added by the handlers' own moves wait for the next step.
    collision->bumps.count -= count;
    for (uint32_t i = 0; i < collision->bumps.count; i++)
        collision->bumps.items[i] = collision->bumps.items[count + i];
    return true;
}
