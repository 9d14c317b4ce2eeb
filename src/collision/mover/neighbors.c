// Finding the kinematic bodies that are near each other.
//
// The bodies have fat bounds in a broad phase of their own, and each mover has a Verlet list of the bodies
// whose fat bounds overlap its own. So a move seldom searches. A body that leaves its fat bounds gets new
// ones, and adds itself to its new neighbours' lists; and every few steps all the moving bodies do so
// together, through the batched search. The lists only narrow the choice, which is made on the envelopes, so
// no result depends on them.
#include "base/sort.h"
#include "collision/mover/mover.h"

#include <string.h>

enum {
    STEPS_BETWEEN_BATCHES = 16,
    PREDICTED_STEPS = 18,
    SEARCHES_FOR_A_BATCH = 8, // A batch is due once one in this many moving bodies has searched alone.
    FEW_NEIGHBORS = 1,
    MANY_NEIGHBORS = 7
};

// The range of the margin round a mover, in halves of its shortest side.
#define MIN_SLACK 0.25f
#define MAX_SLACK 16.0f

// Solids never pair with each other, and nor do movers that neither block nor push.
static kn_pair_filter filter_of(const kn_kinematic *body) {
    if (!body->is_mover) return (kn_pair_filter){ .masks = { 1, 1, 0 } };
    return (kn_pair_filter){ .masks = body->may_block || body->is_soft ? (kn_group_filter){ 4, 0, 0 }
                                                                       : (kn_group_filter){ 2, 2, 0 } };
}

static kn_space space_of(const kn_kinematic *body) {
    return (kn_space){ body->layer, body->is_3d };
}

// Neighbour lists

static inline void add_neighbor(kn_mover *mover, uint32_t slot, bool may_have_it) {
    if (mover->neighbor_count > KN_MAX_NEIGHBORS) return;
    for (uint32_t i = 0; may_have_it && i < mover->neighbor_count; i++) {
        if (mover->neighbors[i] == slot) return;
    }
    if (mover->neighbor_count < KN_MAX_NEIGHBORS) mover->neighbors[mover->neighbor_count] = slot;
    mover->neighbor_count++;
}

// The margin grows while the list is short, so that a mover on open ground keeps its list for long.
static void clear_neighbors(kn_mover *mover) {
    float factor = mover->neighbor_count <= FEW_NEIGHBORS   ? 2
                   : mover->neighbor_count > MANY_NEIGHBORS ? 0.5f
                                                            : 1;
    mover->slack = kn_clamp(mover->slack * factor, MIN_SLACK, MAX_SLACK);
    mover->neighbor_count = 0;
    memset(mover->neighbors, 0, sizeof mover->neighbors);
}

static bool put_fat_bounds(kn_world *world, uint32_t slot, kn_dbox box, kn_dvec heading, bool is_for_query) {
    kn_mover_system *system = kn_system_of(world);
    kn_kinematic *body = kn_kinematic_at(system, slot);
    kn_pair_filter role = filter_of(body);
    if (!kn_broad_is_moving(&system->broad, slot) &&
        !kn_broad_wake(&system->broad, slot, space_of(body), &role))
        return false;

    kn_dvec half = kn_bounds_of_kinematic(body).half;
    double size = kn_dmax(kn_dmin(kn_dmin(half.x, half.y), body->is_3d ? half.z : INFINITY), body->size / 16),
           speed = kn_dlength(heading);
    double margin = body->is_mover ? kn_mover_at(world, slot)->slack * size : 0,
           predicted = 4 * size + margin;
    box = kn_dbox_swept(box, kn_dscale(heading, speed * (double)PREDICTED_STEPS > predicted
                                                    ? predicted / speed
                                                    : (double)PREDICTED_STEPS));
    box = kn_dbox_grown(box, margin + 2 * kn_dbox_tolerance(box));
    body->fat_center = kn_narrow(box.center), body->fat_half = kn_narrow(box.half);
    kn_broad_move(&system->broad, slot, box, is_for_query);
    return true;
}

// Single searches

typedef struct search {
    kn_world *world;
    uint32_t slot;
    bool is_renewal;
    bool is_out_of_memory;
} search;

static void take_found(uint32_t slot, void *context) {
    search *it = context;
    kn_world *world = it->world;
    kn_mover_system *system = kn_system_of(world);
    if (slot == it->slot) return;
    if (it->is_renewal) {
        if (kn_kinematic_at(system, slot)->is_mover && kn_store_has(&world->collision->movers, slot))
            add_neighbor(kn_mover_at(world, slot), it->slot, true);
        if (kn_kinematic_at(system, it->slot)->is_mover)
            add_neighbor(kn_mover_at(world, it->slot), slot, false);
    } else if (KN_RESERVE(&world->allocator, system->found, system->found.count + 8)) {
        KN_PUSH(system->found, slot);
    } else {
        it->is_out_of_memory = true;
    }
}

static bool run_search(search *it, kn_dbox box, kn_dvec motion) {
    kn_mover_system *system = kn_system_of(it->world);
    const kn_kinematic *body = kn_kinematic_at(system, it->slot);
    kn_pair_filter role = filter_of(body);
    system->found.count = system->candidates.count = 0;
    if (!kn_broad_prepare(&system->broad, space_of(body), &role.masks)) return false;
    kn_broad_probe(&system->broad, space_of(body), &role.masks,
                   &(kn_leaf_search){ { box, motion, &(double){ 1 } }, false, take_found, it });
    return !it->is_out_of_memory;
}

// The body is missing from its new neighbours' lists, so the next sync must search again.
static void invalidate_fat_bounds(kn_world *world, uint32_t slot) {
    kn_kinematic_at(kn_system_of(world), slot)->fat_half = kn_no_envelope.half;
    kn_set_tracked(world, slot, true);
}

static bool renew_fat_bounds(kn_world *world, uint32_t slot, kn_dbox needed, kn_dvec heading) {
    kn_mover_system *system = kn_system_of(world);
    const kn_kinematic *body = kn_kinematic_at(system, slot);
    if (body->is_mover) clear_neighbors(kn_mover_at(world, slot));
    system->renewed_count++;
    bool is_done = put_fat_bounds(world, slot, needed, heading, true) &&
                   run_search(&(search){ world, slot, true, false },
                              (kn_dbox){ kn_widen(body->fat_center), kn_widen(body->fat_half) }, kn_dzero);
    if (!is_done) invalidate_fat_bounds(world, slot);
    return is_done;
}

bool kn_update_fat_bounds(kn_world *world, uint32_t slot, kn_dvec heading) {
    const kn_mover_system *system = kn_system_of(world);
    const kn_envelope *envelope = &system->envelopes.items[slot];
    bool is_fat =
        kn_broad_has(&system->broad, slot) && kn_is_within_fat(kn_kinematic_at(system, slot), envelope);
    return is_fat || renew_fat_bounds(world, slot, kn_bounds_of_envelope(envelope), heading);
}

static void sort_candidates(kn_key_array *candidates) {
    if (candidates->count > 1)
        kn_sort(candidates->items, candidates->items + candidates->count, candidates->count);
}

bool kn_pick_neighbors(kn_world *world, const kn_mover *mover, uint32_t bits) {
    kn_mover_system *system = kn_system_of(world);
    if (!KN_RESERVE(&world->allocator, system->candidates, 2 * (size_t)KN_MAX_NEIGHBORS)) return false;
    uint64_t *sorted = system->candidates.items;
    uint32_t count = 0;
    for (; bits; bits &= bits - 1) {
        uint64_t handle = kn_entity_at(world, mover->neighbors[kn_lowest_set_bit(bits)]).bits;
        // A branchless insertion sort.
        for (uint32_t i = 0; i < count; i++) {
            uint64_t lower = handle < sorted[i] ? handle : sorted[i];
            handle ^= sorted[i] ^ lower;
            sorted[i] = lower;
        }
        sorted[count++] = handle;
    }
    system->candidates.count = count;
    return true;
}

bool kn_find_neighbors_along(kn_world *world, uint32_t slot, kn_dbox box, kn_dvec motion) {
    kn_mover_system *system = kn_system_of(world);
    const kn_index_array *found = &system->found;
    if (!run_search(&(search){ world, slot, false, false }, box, motion) ||
        !KN_RESERVE(&world->allocator, system->candidates, 2 * (size_t)found->count))
        return false;
    kn_probe probe = { box, motion, &(double){ 1 } };
    for (uint32_t i = 0; i < found->count; i++) {
        double span[2];
        if (kn_probe_meets(&probe, kn_bounds_of_envelope(&system->envelopes.items[found->items[i]]), span))
            KN_PUSH(system->candidates, kn_entity_at(world, found->items[i]).bits);
    }
    sort_candidates(&system->candidates);
    return true;
}

bool kn_search_for_neighbors(kn_world *world, uint32_t slot, const kn_envelope *reach) {
    kn_mover_system *system = kn_system_of(world);
    const kn_kinematic *body = kn_kinematic_at(system, slot);
    const kn_mover *mover = body->is_mover ? kn_mover_at(world, slot) : NULL;
    kn_dbox box = kn_bounds_of_envelope(reach);
    if (mover && (!kn_is_within_fat(body, reach) ||
                  (mover->neighbor_count > KN_MAX_NEIGHBORS && mover->slack > MIN_SLACK))) {
        kn_dbox needed = kn_dbox_merged(box, kn_bounds_of_envelope(&system->envelopes.items[slot]));
        if (!renew_fat_bounds(world, slot, needed, kn_widen(mover->report.moved))) return false;
    }
    bool has_list = mover && mover->neighbor_count <= KN_MAX_NEIGHBORS;
    const kn_kernels *kernels = system->broad.context.kernels;
    if (has_list)
        return kn_pick_neighbors(world, mover,
                                 kernels->touch_envelopes(system->envelopes.items, mover->neighbors,
                                                          mover->neighbor_count, reach));

    const kn_index_array *found = &system->found;
    if (!run_search(&(search){ world, slot, false, false }, box, kn_dzero) ||
        !KN_RESERVE(&world->allocator, system->candidates, 2 * (size_t)found->count))
        return false;
    for (uint32_t i = found->count; i % 8; i++)
        found->items[i] = 0;
    for (uint32_t first = 0; first < found->count; first += 8) {
        uint32_t bits = kernels->touch_envelopes(system->envelopes.items, found->items + first, 8, reach);
        for (; bits; bits &= bits - 1)
            KN_PUSH(system->candidates,
                    kn_entity_at(world, found->items[first + kn_lowest_set_bit(bits)]).bits);
    }
    sort_candidates(&system->candidates);
    return true;
}

// The batched search

static inline void link_to(kn_world *world, uint32_t slot, uint32_t neighbor) {
    // The moving bodies' lists have just been cleared, and each pair comes once, so they need no duplicate
    // check.
    if (kn_store_has(&world->collision->movers, slot))
        add_neighbor(kn_mover_at(world, slot), neighbor,
                     !kn_broad_is_moving(&kn_system_of(world)->broad, slot));
}

static bool link_pairs(const kn_candidates *batch, const kn_bvh *first, const kn_bvh *second, void *world) {
    for (uint32_t i = 0; i < batch->count; i++) {
        uint32_t a = first->slots.items[batch->first[i]], b = second->slots.items[batch->second[i]];
        link_to(world, a, b);
        link_to(world, b, a);
    }
    return true;
}

// Gives new fat bounds to the movers that would leave theirs before the next batch.
static bool renew_active_bounds(kn_world *world) {
    kn_mover_system *system = kn_system_of(world);
    for (uint32_t i = 0; i < system->active.slots.count; i++) {
        uint32_t slot = system->active.slots.items[i];
        const kn_kinematic *body = kn_store_find(&system->kinematics, slot);
        if (!body || !body->is_mover) continue;
        kn_dvec heading = kn_widen(kn_mover_at(world, slot)->report.moved);
        kn_dbox box =
            kn_dbox_grown(kn_bounds_of_envelope(&system->envelopes.items[slot]), kn_dlength(heading));
        kn_envelope predicted =
            kn_envelope_of_box(body, kn_dbox_swept(box, kn_dscale(heading, STEPS_BETWEEN_BATCHES)), 0);
        if (!kn_is_within_fat(body, &predicted) && !put_fat_bounds(world, slot, box, heading, false))
            return false;
    }
    return true;
}

static void for_each_moving_mover(kn_world *world, void (*visit)(kn_world *world, uint32_t slot)) {
    const kn_broad_phase *broad = &kn_system_of(world)->broad;
    for (uint32_t i = 1; i < broad->buckets.count; i++) {
        const kn_index_array *slots = &broad->buckets.items[i].tiers[KN_TIER_MOVING].slots;
        for (uint32_t leaf = 0; leaf < slots->count; leaf++) {
            if (kn_store_has(&world->collision->movers, slots->items[leaf])) visit(world, slots->items[leaf]);
        }
    }
}

static void begin_list(kn_world *world, uint32_t slot) {
    clear_neighbors(kn_mover_at(world, slot));
}

bool kn_renew_neighbors(kn_world *world) {
    kn_mover_system *system = kn_system_of(world);
    kn_broad_phase *broad = &system->broad;
    if (!system->is_batch_due) {
        system->is_batch_due =
            ++system->steps_since_batch >= STEPS_BETWEEN_BATCHES - 1 ||
            system->renewed_count > SEARCHES_FOR_A_BATCH + broad->moving_count / SEARCHES_FOR_A_BATCH;
        return true;
    }
    system->is_batch_due = false;
    system->steps_since_batch = system->renewed_count = 0;
    if (!renew_active_bounds(world) || !kn_broad_update(broad)) {
        for_each_moving_mover(world, invalidate_fat_bounds);
        return false;
    }
    for_each_moving_mover(world, begin_list);
    kn_broad_find_pairs(broad, (kn_batch_sink){ link_pairs, world });
    broad->detection++;
    return true;
}
