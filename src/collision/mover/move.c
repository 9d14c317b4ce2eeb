// A mover's own move, from validation to the report.
#include "collision/mover/move.h"

#include "base/sort.h"

static inline void forget_walls(kn_move_report3 *report) {
    report->on_wall = report->on_ceiling = false;
    report->wall = report->ceiling = kn_entity_null;
    report->wall_normal = report->ceiling_normal = kn_vec3_zero;
}

static void report_hits(kn_move *move, const kn_mover_hits *hits) {
    kn_move_report3 *report = &move->mover->report;
    forget_walls(report);
    for (const kn_mover_hit *hit = hits->list; hit < hits->list + hits->count; hit++) {
        if (!hit->slot) continue;
        kn_entity solid = kn_entity_at(move->world, hit->slot);
        kn_vec3 normal = kn_narrow(hit->separation.normal);
        kn_impact impact = { kn_entity_at(move->world, move->slot), normal, kn_narrow(hit->separation.point),
                             0, hit->part };
        KN_PUSH(move->world->collision->bumps, ((kn_bump){ solid, impact }));
        if (hit->surface == KN_SURFACE_WALL)
            report->on_wall = true, report->wall = solid, report->wall_normal = normal;
        if (hit->surface == KN_SURFACE_CEILING)
            report->on_ceiling = true, report->ceiling = solid, report->ceiling_normal = normal;
    }
}

bool kn_finish_move(kn_move *move) {
    kn_world *world = move->world;
    kn_dvec offset = move->crush ? kn_dadd(move->offset, move->crush->lift) : move->offset;
    if (move->is_out_of_memory) return false;
    // Detection need not test what the casts have just cleared.
    kn_kinematic_at(move->system, move->slot)->is_clear = move->is_clear && !move->is_near_trigger;
    if (kn_dis_zero(offset)) return true;
    if (move->has_followers) {
        kn_change *change = kn_begin_change(world, move->slot);
        if (!change) return false;
        change->has_walked = true;
    }
    if (kn_region_holds(&move->region, move->offset, KN_ENVELOPE_MARGIN * move->skin) && !move->crush &&
        !move->has_followers) {
        kn_shift_within_reach(world, move->slot, kn_kinematic_at(move->system, move->slot), move->mover,
                              kn_narrow(offset));
    } else {
        kn_shift_mover(world, move->slot, kn_narrow(offset));
    }
    if (move->body->is_soft) kn_slot_set_add(&move->system->crowded, move->slot);
    if (move->crush || move->mover->report.is_crushed)
        kn_request_overlap_check(move->system, move->slot); // The mover may have room now.
    return true;
}

// A short move stays within its length plus this many skins of its start, or of the floor below its start.
#define REGION_MARGIN 10.0f

static inline kn_rounded_box region_of(const kn_mover *mover, const kn_kinematic *body, float length) {
    kn_rounded_box region = { kn_dzero, kn_dzero,
                              (length <= body->size ? length : 0) + REGION_MARGIN * body->skin };
    if (mover->report.on_floor) {
        region.center = kn_dscale(mover->up, -kn_min(mover->def.snap_distance, body->size) / 2);
        region.half = kn_dabs(region.center);
    }
    if (mover->has_crush) region.center = kn_dsub(region.center, mover->crush.lift);
    return region;
}

// The candidates must be those of the region.
static inline void begin_in(kn_move *move, kn_world *world, uint32_t slot, float length) {
    kn_begin_move(move, world, slot);
    move->kept_gap = move->skin = kn_dmax(move->skin, length * KN_OVERLAP_TOLERANCE);
    move->region = region_of(move->mover, move->body, length);
    kn_collect_obstacles(move);
}

static inline bool find_neighbors_in_region(kn_world *world, uint32_t slot, const kn_kinematic *body,
                                            const kn_mover *mover, float length) {
    kn_rounded_box region = region_of(mover, body, length);
    kn_envelope reach = kn_envelope_of(body, &region);
    return kn_find_neighbors(world, slot, body, mover, &reach);
}

static bool collect_nearby(kn_move *move, kn_world *world, uint32_t slot, float length) {
    const kn_kinematic *body = kn_store_find(&kn_system_of(world)->kinematics, slot);
    move->is_out_of_memory =
        body && !find_neighbors_in_region(world, slot, body, kn_mover_at(world, slot), length);
    if (!body || move->is_out_of_memory) return false;
    begin_in(move, world, slot, length);
    return !move->is_out_of_memory;
}

// Call after the obstacles have been collected.
static inline bool prepare_move(kn_move *move, float length) {
    kn_world *world = move->world;
    kn_mover_system *system = move->system;
    bool is_stuck = move->mover->has_crush || move->mover->report.is_crushed;
    double clearance = system->obstacles.count && !is_stuck ? kn_measure_clearance(move) : move->skin;
    if (clearance < -move->skin) kn_request_overlap_check(system, move->slot);
    bool goes_far = system->pending.slots.count && length > kn_size_of_mover(move);
    if (move->is_near_change || kn_is_pending(move->body) || goes_far) {
        move->is_out_of_memory = !kn_resolve_changes(world);
        if (move->is_out_of_memory || !collect_nearby(move, world, move->slot, length)) return false;
        is_stuck = true;
    }
    if (is_stuck) {
        kn_find_penetrations(move, false);
        clearance = kn_measure_clearance(move);
    }
    move->is_clear = clearance >= move->skin / 4 && !move->crush && !system->penetrations.count;
    if (clearance < move->skin / 4) kn_restore_skin(move, clearance);
    return !move->is_out_of_memory;
}

bool kn_begin_own_move(kn_move *move, kn_world *world, uint32_t slot, kn_dvec motion) {
    float length = (float)kn_dlength(motion);
    return collect_nearby(move, world, slot, length) && prepare_move(move, length);
}

// A blocked rider undoes part of the move. The move has been made, so running out of memory here is not its
// failure: the followers stay pending.
static void move_followers(kn_world *world, uint32_t slot) {
    kn_mover_system *system = kn_system_of(world);
    kn_vec3 before = kn_kinematic_at(system, slot)->origin, *moved = &kn_mover_at(world, slot)->report.moved;
    kn_resolve_changes(world);
    if (kn_store_has(&system->kinematics, slot))
        *moved = kn_add3(*moved, kn_sub3(kn_kinematic_at(system, slot)->origin, before));
}

static inline void note_moved(kn_mover_system *system, uint32_t slot, kn_mover *mover, kn_vec3 moved) {
    mover->report.moved = moved;
    bool has_jumped =
        !mover->def.top_down && !mover->report.on_floor && kn_ddot(kn_widen(moved), mover->up) > 0;
    if (has_jumped) mover->jumped_this_step = kn_dadd(mover->jumped_this_step, kn_widen(moved));
    if (has_jumped || system->is_batch_due) kn_slot_set_add(&system->active, slot);
}

// The general case, for a move that has begun and has obstacles or mover state to handle.
static kn_status move_among(kn_move *move, const char *call, kn_dvec motion, float length,
                            const kn_planes *crowd) {
    kn_world *world = move->world;
    kn_collision *collision = world->collision;
    uint32_t slot = move->slot;
    if (collision->bumps.count > KN_SORT_PAYLOAD_MASK - KN_MAX_SLIDES) {
        return kn_fail(world, KN_ERROR_LIMIT, call,
                       "16 million bumps are waiting; step the world to deliver them");
    }
    if (!KN_RESERVE(&world->allocator, collision->bumps, collision->bumps.count + KN_MAX_SLIDES))
        return kn_fail_memory(world, call);
    if (!prepare_move(move, length)) return move->is_out_of_memory ? kn_fail_memory(world, call) : KN_OK;

    // The lift that a rising floor gave in this step is subtracted from a jump that outruns the floor.
    kn_mover *mover = move->mover;
    double rise = kn_ddot(motion, move->up), lifted = rise > 0 ? kn_dmin(rise, mover->lifted_this_step) : 0;
    kn_dvec start = kn_dstep(move->offset, move->up, -lifted);
    motion = kn_dstep(motion, move->up, -lifted);
    kn_mover_hits hits;
    if (crowd->count) move->crowd = crowd;
    kn_walk(move, motion, &hits);

    // A slope throws a walker up past its crest, so the snap always reaches that much further.
    kn_mover_hit floor;
    bool has_floor = false, has_hit_floor = kn_has_hit_surface(&hits, KN_SURFACE_FLOOR);
    if (!kn_dis_zero(move->up) && (rise <= 0 || has_hit_floor)) {
        double thrown = kn_dmax(kn_ddot(kn_dsub(move->offset, start), move->up), 0);
        bool is_walking = rise <= 0 && (mover->report.on_floor || has_hit_floor);
        has_floor = kn_is_still_on_floor(move, &floor) ||
                    kn_snap_to_floor(move, is_walking ? mover->def.snap_distance + thrown : 0, &floor);
    }
    if (!kn_finish_move(move)) return kn_fail_memory(world, call);

    report_hits(move, &hits);
    kn_stand_on(world, mover, has_floor ? floor.slot : 0, has_floor ? floor.separation.normal : kn_dzero);
    note_moved(move->system, slot, mover, kn_narrow(kn_dsub(move->offset, start)));
    if (lifted > 0) mover->lifted_this_step -= lifted;
    if (has_floor || rise > 0) mover->drop.floor = kn_entity_null;
    if (move->has_followers) move_followers(world, slot);
    return KN_OK;
}

// Whether a move that hits nothing needs only to add to the position.
static inline bool is_unconstrained(const kn_mover *mover, const kn_kinematic *body, float length) {
    return !kn_is_pending(body) && !mover->has_crush && !mover->report.is_crushed &&
           !mover->report.on_floor && length <= body->size &&
           (mover->def.top_down || (mover->lifted_this_step == 0 && !mover->drop.floor.bits));
}

KN_ALWAYS_INLINE void move_freely(kn_world *world, uint32_t slot, kn_kinematic *body, kn_mover *mover,
                                  kn_vec3 motion) {
    body->is_clear = true;
    if (mover->report.on_wall || mover->report.on_ceiling) forget_walls(&mover->report);
    note_moved(kn_system_of(world), slot, mover, motion);
    if (!kn_equal3(motion, kn_vec3_zero)) kn_shift_within_reach(world, slot, body, mover, motion);
}

// The candidates must be those of the move's region.
KN_NEVER_INLINE kn_status move_among_candidates(kn_world *world, const char *call, uint32_t slot,
                                                kn_vec3 motion, float length) {
    kn_mover_system *system = kn_system_of(world);
    kn_kinematic *body = kn_kinematic_at(system, slot);
    kn_mover *mover = kn_mover_at(world, slot);
    kn_planes crowd;
    crowd.count = 0;
    if (body->is_soft) kn_find_crowd_planes(world, slot, motion, &crowd);
    bool is_free = is_unconstrained(mover, body, length), is_clear = true;
    if (!is_free || system->candidates.count) {
        kn_move move;
        begin_in(&move, world, slot, length);
        if (!is_free || system->obstacles.count || move.is_near_change || move.has_followers ||
            move.is_out_of_memory)
            return move_among(&move, call, kn_widen(motion), length, &crowd);
        is_clear = !move.is_near_trigger;
    }
    kn_dvec allowed;
    if (crowd.count)
        motion = kn_solve_planes(crowd.list, crowd.count, kn_widen(motion), &allowed) ? kn_narrow(allowed)
                                                                                      : kn_vec3_zero;
    move_freely(world, slot, body, mover, motion);
    body->is_clear = is_clear;
    return KN_OK;
}

// Call kn_sync_kinematics first. Most moves in most games hit nothing, so that is the fast path.
KN_ALWAYS_INLINE kn_status make_move(kn_world *world, const char *call, uint32_t slot, kn_kinematic *body,
                                     kn_vec3 motion, float length) {
    kn_mover_system *system = kn_system_of(world);
    kn_mover *mover = kn_mover_at(world, slot);
    if (!is_unconstrained(mover, body, length)) {
        return find_neighbors_in_region(world, slot, body, mover, length)
                   ? move_among_candidates(world, call, slot, motion, length)
                   : kn_fail_memory(world, call);
    }
    kn_envelope reach = system->envelopes.items[slot];
    reach.radius += length + (REGION_MARGIN - KN_ENVELOPE_MARGIN) * body->skin;
    if (!kn_find_neighbors(world, slot, body, mover, &reach)) return kn_fail_memory(world, call);
    if (system->candidates.count) return move_among_candidates(world, call, slot, motion, length);
    move_freely(world, slot, body, mover, motion);
    return KN_OK;
}

static inline float length_of(kn_vec3 motion) {
    return sqrtf(kn_dot3(motion, motion));
}

static kn_status move_by(kn_world *world, const char *call, kn_entity entity, bool is_3d, kn_vec3 motion) {
    uint32_t slot = kn_slot_in(entity);
    if (!kn_is_alive(world, entity) || world->is_locked || !kn_store_has(&world->collision->movers, slot))
        return kn_require_mover(world, call, entity);
    float length = length_of(motion);
    if (!(length <= KN_MAX_COORDINATE)) return kn_fail_not_finite(world, call, "motion");
    if (!kn_sync_kinematics(world)) return kn_fail_memory(world, call);
    kn_kinematic *body = kn_store_find(&kn_system_of(world)->kinematics, slot);
    if (body && body->is_3d == is_3d) return make_move(world, call, slot, body, motion, length);

    if (!kn_collider_exists(world, entity) || kn_collider_at(world, slot)->is_3d != is_3d) {
        return kn_fail(world, KN_ERROR_MISSING, call, "a mover's shape is its collider; give it a %s one",
                       is_3d ? "3D" : "2D");
    }
    kn_world_shape world_shape;
    if (kn_world_shape_of(world, slot, &world_shape)) return KN_OK;
    return kn_fail(world, KN_ERROR_SINGULAR, call,
                   "the collider is flat; give it a size, and a scale other than 0");
}

kn_status kn_mover_move2(kn_world *world, kn_entity entity, kn_vec2 motion) {
    return move_by(world, __func__, entity, false, kn_with_z(motion, 0));
}

kn_status kn_mover_move3(kn_world *world, kn_entity entity, kn_vec3 motion) {
    return move_by(world, __func__, entity, true, motion);
}

// For an offset that differs between parent and world space, or a mover that has no shape.
KN_NEVER_INLINE kn_status advance_mover_in_any_space(kn_world *world, const char *call, uint32_t slot,
                                                     kn_vec3 offset) {
    kn_kinematic *body = kn_store_find(&kn_system_of(world)->kinematics, slot);
    kn_mover *mover = kn_mover_at(world, slot);
    if (!body) {
        mover->has_last_pose = false;
        kn_advance(world, slot, offset, 0);
        return KN_OK;
    }
    bool is_3d = body->is_3d;
    kn_basis basis = kn_dpose_of(&mover->parent_matrix, is_3d).basis;
    kn_vec3 motion = kn_narrow(kn_basis_apply(&basis, kn_widen(offset)));
    float length = length_of(motion);
    if (!(length <= KN_MAX_COORDINATE)) return KN_OK;
    kn_status status = make_move(world, call, slot, body, motion, length);
    if (status == KN_OK && !is_3d) kn_advance(world, slot, (kn_vec3){ 0, 0, offset.z }, 0);
    return status;
}

kn_status kn_mover_advance(kn_world *world, const char *call, uint32_t slot, kn_vec3 offset) {
    if (!kn_sync_kinematics(world)) return kn_fail_memory(world, call);
    kn_mover_system *system = kn_system_of(world);
    float length = length_of(offset);
    if (!kn_store_has(&system->kinematics, slot) || !kn_mover_at(world, slot)->has_plain_parent ||
        offset.z != 0 || !(length <= KN_MAX_COORDINATE))
        return advance_mover_in_any_space(world, call, slot, offset);
    return make_move(world, call, slot, kn_kinematic_at(system, slot), offset, length);
}
