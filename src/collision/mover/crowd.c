// The soft crowd. A soft mover may walk a little way into another, and each step pushes the two apart. Since
// the walk is limited, pressure does not build up towards the middle of a horde, and one pass a step is
// enough. A walking mover is not pushed out of an overlap that it would only walk back into.
#include "base/sort.h"
#include "collision/mover/move.h"

// How far a mover may walk into another of equal weight, as a fraction of its size.
#define ALLOWED_OVERLAP 0.03
// The fraction of an overlap that is removed per second, and the limit per step. More would overshoot, as
// would even that much among many neighbours.
#define SPREAD_RATE 30.0
#define MAX_SPREAD 0.5
// A push of up to this fraction of the size needs no second search for solids.
#define SHORT_PUSH 0.03
// An overlap deeper than this fraction of the size comes from a pile-up, not from a walk.
#define DEEP_OVERLAP 0.125
#define GOLDEN_ANGLE 2.3999632f

typedef struct member {
    kn_world *world;
    uint32_t slot;
    const kn_kinematic *body;
    const kn_mover *mover;
    double size;
} member;

static inline member member_at(kn_world *world, uint32_t slot) {
    const kn_kinematic *body = kn_kinematic_at(kn_system_of(world), slot);
    return (member){ world, slot, body, kn_mover_at(world, slot), body->size };
}

// Each pair of coincident movers separates along its own direction, so that a pile spreads into a disc.
// `rank` is the other mover's index among the candidates, which are in order of id.
static kn_dvec coincident_direction(const member *own, uint32_t rank) {
    const kn_key_array *candidates = &kn_system_of(own->world)->candidates;
    uint32_t own_rank = 0;
    while (own_rank < candidates->count &&
           candidates->items[own_rank] < kn_entity_at(own->world, own->slot).bits)
        own_rank++;
    bool is_older = own_rank <= rank, is_3d = own->body->is_3d;
    kn_vec2 heading =
        kn_vec2_polar(is_older ? 1 : -1, GOLDEN_ANGLE * (float)((own_rank + rank + is_older) % 1024));
    return (kn_dvec){ heading.x, is_3d ? 0 : heading.y, is_3d ? heading.y : 0 };
}

// Movers with an up direction are pushed only along the ground.
KN_NEVER_INLINE kn_dvec level_direction(const member *own, const kn_kinematic *other, uint32_t rank,
                                        kn_dvec normal) {
    kn_dvec up = own->mover->up, between = kn_dwithout(kn_dsub(own->body->box.center, other->box.center), up);
    if (kn_dlength(between) <= own->body->skin / 16)
        return kn_dnormalize(kn_dwithout(coincident_direction(own, rank), up));
    normal = kn_dwithout(normal, up);
    // Where the cores of two shapes overlap, their normal may be the same for both.
    bool is_sure = !own->mover->def.top_down && kn_ddot(normal, normal) >= 0.01 &&
                   kn_ddot(normal, between) > own->body->skin / 16;
    return kn_dnormalize(is_sure ? normal : between);
}

// The normal is the direction in which `own` is pushed. A shape that is not a rounded box counts as its
// bounds.
KN_ALWAYS_INLINE kn_separation separate_members(const member *own, const kn_kinematic *other, uint32_t rank) {
    kn_separation separation = kn_separate_boxes(&own->body->box, kn_dzero, &other->box, other->is_3d);
    if (!own->mover->def.top_down || separation.distance < -DEEP_OVERLAP * own->size)
        separation.normal = level_direction(own, other, rank, separation.normal);
    return separation;
}

// How far the mover may walk into another.
static inline double allowed_overlap_of(const member *own, double other_weight) {
    return own->size * kn_dmin(ALLOWED_OVERLAP * own->mover->def.crowd_weight / other_weight, 0.5);
}

void kn_find_crowd_planes(kn_world *world, uint32_t slot, kn_vec3 motion, kn_planes *planes) {
    kn_mover_system *system = kn_system_of(world);
    const member own = member_at(world, slot);
    int count = 0;
    uint32_t soft_count = 0;
    bool is_shallow = true;
    for (uint32_t i = 0; i < system->candidates.count; i++) {
        uint32_t other_slot = (uint32_t)system->candidates.items[i] & KN_SLOT_MASK;
        const kn_kinematic *other = kn_kinematic_at(system, other_slot);
        soft_count += other->is_soft;
        if (!other->is_soft || !kn_passes_mover_filters(world, slot, own.body, other_slot, other)) continue;
        kn_separation separation = separate_members(&own, other, i);
        double allowed = allowed_overlap_of(&own, kn_mover_at(world, other_slot)->def.crowd_weight);
        is_shallow &= separation.distance >= -allowed - 4 * own.body->skin;
        kn_slot_set_add(&system->crowded, other_slot);
        planes->list[count] = (kn_plane){ separation.normal, -kn_dmax(separation.distance + allowed, 0) };
        count += count < KN_MAX_PLANES;
    }
    planes->count = count;
    if (!soft_count) return;
    kn_slot_set_add(&system->crowded, slot);
    kn_kinematic *body = kn_kinematic_at(system, slot);
    body->has_walked_in_crowd =
        kn_dlargest(kn_dabs(kn_dwithout(kn_widen(motion), own.mover->up))) > body->skin;
    body->is_shallow = body->has_walked_in_crowd && is_shallow;
    if (soft_count == system->candidates.count) system->candidates.count = 0;
}

// Computes a mover's push from its candidates, and adds those that it overlaps to `crowded`. False if it
// overlaps none.
static bool find_push(const member *own, float dt, kn_crowd_push *crowd_push) {
    kn_world *world = own->world;
    kn_mover_system *system = kn_system_of(world);
    double weight = own->mover->def.crowd_weight, stiffness = 0;
    kn_dvec motion = kn_dzero, sideways = kn_dzero;
    double all_squeeze = 0, max_squeeze = 0;
    bool overlaps = false, is_free = !own->mover->report.on_floor && !own->mover->has_crush;
    for (uint32_t i = 0; i < system->candidates.count; i++) {
        uint32_t slot = (uint32_t)system->candidates.items[i] & KN_SLOT_MASK;
        const kn_kinematic *other = kn_kinematic_at(system, slot);
        is_free &= other->is_soft;
        if (!other->is_soft || !kn_passes_mover_filters(world, own->slot, own->body, slot, other)) continue;
        kn_separation separation = separate_members(own, other, i);
        if (separation.distance >= 0) continue;
        overlaps = true;
        kn_slot_set_add(&system->crowded, slot);
        double other_weight = kn_mover_at(world, slot)->def.crowd_weight,
               part = other_weight / (weight + other_weight);
        double kept =
            own->body->has_walked_in_crowd ? allowed_overlap_of(own, other_weight) : -2 * own->body->skin;
        double push = kn_dmax(-separation.distance - kept, 0) * part;
        motion = kn_dstep(motion, separation.normal, push);
        stiffness += part;
        double squeeze = kn_dmax(push - DEEP_OVERLAP * own->size * part, 0);
        sideways =
            kn_dstep(sideways, kn_dcross(kn_daxes[own->body->is_3d ? 1 : 2], separation.normal), squeeze);
        all_squeeze += squeeze, max_squeeze = kn_dmax(max_squeeze, squeeze);
    }
    if (!overlaps) return false;
    // Without a sideways push, a row squeezed from both ends would never buckle. A lone pair separates
    // straight.
    if (all_squeeze > 0)
        motion = kn_dstep(motion, kn_dwithout(sideways, own->mover->up), (1 - max_squeeze / all_squeeze) / 2);
    double share = kn_is_running_at(world, own->slot) ? kn_dmin(SPREAD_RATE * kn_dt_at(world, own->slot, dt),
                                                                kn_dmin(MAX_SPREAD, 1 / stiffness))
                                                      : 0;
    // In a pile the pushes add up to far more than is needed.
    double length = kn_dlength(motion);
    *crowd_push = (kn_crowd_push){ own->slot, is_free && length * share <= SHORT_PUSH * own->size,
                                   kn_narrow(kn_dscale(motion, length > own->size ? share * own->size / length
                                                                                  : share)) };
    return true;
}

// A push is not the mover's own move, so it queues no bumps, and changes only the floor in the report.
static bool apply_push(kn_world *world, const kn_crowd_push *crowd_push) {
    if (kn_equal3(crowd_push->motion, kn_vec3_zero) ||
        !kn_store_has(&kn_system_of(world)->kinematics, crowd_push->slot))
        return true;
    if (crowd_push->is_free) {
        kn_kinematic_at(kn_system_of(world), crowd_push->slot)->is_clear = false;
        kn_shift_mover(world, crowd_push->slot, crowd_push->motion);
        return true;
    }
    kn_move move;
    kn_mover_hits hits;
    kn_mover_hit floor;
    if (!kn_sync_kinematics(world)) return false;
    if (!kn_store_has(&kn_system_of(world)->kinematics, crowd_push->slot)) return true;
    if (!kn_begin_own_move(&move, world, crowd_push->slot, kn_widen(crowd_push->motion)))
        return !move.is_out_of_memory;
    kn_slide(&move, kn_widen(crowd_push->motion), &hits);
    bool was_on_floor = move.mover->report.on_floor,
         has_floor = was_on_floor && kn_snap_to_floor(&move, 2 * kn_vec3_length(crowd_push->motion), &floor);
    if (!kn_finish_move(&move)) return false;
    if (was_on_floor)
        kn_stand_on(world, move.mover, has_floor ? floor.slot : 0,
                    has_floor ? floor.separation.normal : kn_dzero);
    return !move.has_followers || kn_resolve_changes(world);
}

// False if memory runs out.
static bool list_pushes(kn_world *world, float dt) {
    kn_mover_system *system = kn_system_of(world);
    system->crowd_pushes.count = 0;
    for (uint32_t i = 0; i < system->crowded.slots.count; i++) {
        const kn_kinematic *body = kn_store_find(&system->kinematics, system->crowded.slots.items[i]);
        if (!body || !body->is_soft || body->is_shallow) continue;
        const member own = member_at(world, system->crowded.slots.items[i]);
        kn_envelope reach = system->envelopes.items[own.slot];
        reach.radius += (float)(SHORT_PUSH * own.size);
        if (!KN_RESERVE(&world->allocator, system->crowd_pushes, system->crowd_pushes.count + 1) ||
            !kn_find_neighbors(world, own.slot, own.body, own.mover, &reach))
            return false;
        system->crowd_pushes.count +=
            find_push(&own, dt, &system->crowd_pushes.items[system->crowd_pushes.count]);
    }
    return KN_RESERVE(&world->allocator, system->push_order, 2 * (size_t)system->crowd_pushes.count);
}

// All the pushes are computed before any is applied, so that the order does not matter.
bool kn_spread_crowd(kn_world *world, float dt) {
    kn_mover_system *system = kn_system_of(world);
    if (!list_pushes(world, dt)) return false;

    // Movers that may still overlap stay in the set.
    kn_slot_set *crowded = &system->crowded;
    uint32_t kept = 0, count = system->crowd_pushes.count;
    for (uint32_t i = 0; i < crowded->slots.count; i++) {
        uint32_t slot = crowded->slots.items[kept] = crowded->slots.items[i];
        kn_kinematic *body = kn_store_find(&system->kinematics, slot);
        kept += crowded->is_member.items[slot] = body && body->is_shallow;
        if (body) body->has_walked_in_crowd = body->is_shallow = false;
    }
    crowded->slots.count = kept;
    uint64_t *order = system->push_order.items;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = system->crowd_pushes.items[i].slot;
        kn_slot_set_add(crowded, slot);
        order[i] = (kn_entity_at(world, slot).bits & ~(uint64_t)KN_SLOT_MASK) | i;
    }
    if (count) kn_sort(order, order + count, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!apply_push(world, &system->crowd_pushes.items[order[i] & KN_SORT_PAYLOAD_MASK])) return false;
    }
    return true;
}
