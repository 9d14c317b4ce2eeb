// A mover's own move, from checking it to reporting it.
#include "collision/mover/move.h"

#include "base/sort.h"

static void report_blocks(kn_move *move, const kn_blocks *blocks) {
    kn_move_report3 *report = &move->mover->report;
    report->on_wall = report->on_ceiling = false;
    report->wall = report->ceiling = kn_entity_null;
    report->wall_normal = report->ceiling_normal = kn_vec3_zero;
    for (const kn_block *block = blocks->list; block < blocks->list + blocks->count; block++) {
        kn_entity solid = kn_entity_at(move->world, block->slot);
        kn_vec3 normal = kn_narrow(block->separation.normal);
        kn_impact impact = { kn_entity_at(move->world, move->slot), normal, kn_narrow(block->separation.point), 0,
                             block->part };
        KN_PUSH(move->world->collision->bumps, ((kn_bump){ solid, impact }));
        if (block->surface == KN_SURFACE_WALL)
            report->on_wall = true, report->wall = solid, report->wall_normal = normal;
        if (block->surface == KN_SURFACE_CEILING)
            report->on_ceiling = true, report->ceiling = solid, report->ceiling_normal = normal;
    }
}

bool kn_finish_move(kn_move *move) {
    kn_world *world = move->world;
    kn_dvec offset = move->crush ? kn_dadd(move->offset, move->crush->lift) : move->offset;
    if (move->lacks_memory) return false;
    if (kn_dis_zero(offset)) return true;
    if (move->has_followers) {
        kn_change *change = kn_begin_change(world, move->slot);
        if (!change) return false;
        change->has_walked = true;
    }
    kn_shift_mover(world, move->slot, offset);
    if (move->is_in_crowd) kn_slot_set_add(&move->system->crowded, move->slot);
    return true;
}

// Gathers all that a short move can reach, and the floor below it.
static void look_around(kn_move *move, kn_dvec motion) {
    double length = kn_dlength(motion), size = kn_size_of_mover(move);
    move->kept_gap = move->skin = kn_dmax(move->skin, length * KN_OVERLAP_TOLERANCE);
    kn_dbox box = kn_dbox_grown(kn_dbox_moved(move->bounds, move->offset), (length <= size ? length : 0) + 10 * move->skin);
    if (move->mover->def.snap_distance > 0)
        box = kn_dbox_swept(box, kn_dscale(move->up, -kn_dmin(move->mover->def.snap_distance, size)));
    kn_gather_obstacles(move, box, kn_dzero);
}

bool kn_begin_own_move(kn_move *move, kn_world *world, uint32_t slot, kn_dvec motion) {
    kn_mover_system *system = kn_system_of(world);
    kn_begin_move(move, world, slot);
    look_around(move, motion);
    const kn_kinematic *body = move->body;
    bool is_stuck = move->mover->is_cramped || move->mover->report.is_crushed;
    double room = system->obstacles.count && !is_stuck ? kn_measure_room(move) : move->skin;
    if (room < -move->skin) kn_shake(system, slot);
    bool goes_far = system->unsettled.slots.count && kn_dlength(motion) > kn_size_of_mover(move);
    if (move->is_near_change || kn_is_unsettled(body) || goes_far) {
        move->lacks_memory = !kn_resolve_changes(world);
        if (move->lacks_memory || !kn_store_has(&system->kinematics, slot)) return false;
        kn_begin_move(move, world, slot);
        look_around(move, motion);
        is_stuck = true;
    }
    if (is_stuck) {
        kn_find_pressures(move, false);
        room = kn_measure_room(move);
    }
    kn_restore_skin(move, room);
    return !move->lacks_memory;
}

// A rider that cannot go along takes some of the move back. The move has been made, so followers that must wait for
// memory are no failure of it.
static void lead_followers(kn_world *world, uint32_t slot) {
    kn_mover_system *system = kn_system_of(world);
    kn_vec3 before = kn_kinematic_at(system, slot)->origin, *moved = &kn_mover_at(world, slot)->report.moved;
    kn_resolve_changes(world);
    if (kn_store_has(&system->kinematics, slot))
        *moved = kn_add3(*moved, kn_sub3(kn_kinematic_at(system, slot)->origin, before));
}

// The mover must have a kinematic body, and all changes have been noticed.
static kn_status make_move(kn_world *world, const char *call, uint32_t slot, kn_dvec motion) {
    kn_collision *collision = world->collision;
    if (collision->bumps.count > KN_SORT_PAYLOAD_MASK - KN_MAX_SLIDES) {
        return kn_fail(world, KN_ERROR_LIMIT, call, "16 million bumps are waiting; step the world to deliver them");
    }
    kn_move move;
    if (!KN_RESERVE(&world->allocator, collision->bumps, collision->bumps.count + KN_MAX_SLIDES))
        return kn_fail_memory(world, call);
    if (!kn_begin_own_move(&move, world, slot, motion)) return move.lacks_memory ? kn_fail_memory(world, call) : KN_OK;

    // A jump that outruns a rising floor owes it nothing for having been picked up first.
    kn_mover *mover = move.mover;
    double rise = kn_ddot(motion, move.up), lifted = rise > 0 ? kn_dmin(rise, mover->lifted_this_step) : 0;
    kn_dvec start = kn_dstep(move.offset, move.up, -lifted);
    motion = kn_dstep(motion, move.up, -lifted);
    if (move.body->is_soft) motion = kn_jostle(&move, motion);
    kn_blocks blocks;
    kn_walk(&move, motion, &blocks);

    // A slope throws a walker up past its crest, so that much is always taken back.
    kn_block floor;
    bool has_floor = false, has_met_floor = kn_has_met(&blocks, KN_SURFACE_FLOOR);
    if (!kn_dis_zero(move.up) && (rise <= 0 || has_met_floor)) {
        double thrown = kn_dmax(kn_ddot(kn_dsub(move.offset, start), move.up), 0);
        bool is_walking = rise <= 0 && (mover->report.on_floor || has_met_floor);
        has_floor = kn_land(&move, is_walking ? mover->def.snap_distance + thrown : 0, &floor);
    }
    if (!kn_finish_move(&move)) return kn_fail_memory(world, call);

    report_blocks(&move, &blocks);
    kn_stand_on(world, mover, has_floor ? floor.slot : 0, has_floor ? floor.separation.normal : kn_dzero);
    kn_dvec moved = kn_dsub(move.offset, start);
    mover->report.moved = kn_narrow(moved);
    if (!kn_dis_zero(move.up)) {
        mover->moved_this_step = kn_dadd(mover->moved_this_step, moved);
        mover->lifted_this_step -= lifted;
        if (has_floor || rise > 0) mover->drop.floor = kn_entity_null;
    }
    kn_slot_set_add(&move.system->active, slot);
    if (move.has_followers) lead_followers(world, slot);
    return KN_OK;
}

static kn_status move_by(kn_world *world, const char *call, kn_entity entity, bool is_3d, kn_vec3 motion) {
    kn_status status = kn_require_mover(world, call, entity);
    if (status != KN_OK) return status;
    kn_dvec wide = kn_widen(motion);
    if (!(kn_ddot(wide, wide) <= (double)KN_MAX_COORDINATE * KN_MAX_COORDINATE))
        return kn_fail_not_finite(world, call, "motion");
    uint32_t slot = kn_slot_in(entity);
    if (!kn_notice_changes(world)) return kn_fail_memory(world, call);
    const kn_kinematic *body = kn_store_find(&kn_system_of(world)->kinematics, slot);
    if (body && body->is_3d == is_3d) return make_move(world, call, slot, wide);

    if (!kn_collider_exists(world, entity) || kn_collider_at(world, slot)->is_3d != is_3d) {
        return kn_fail(world, KN_ERROR_MISSING, call, "a mover's shape is its collider; give it a %s one",
                       is_3d ? "3D" : "2D");
    }
    kn_figure figure;
    if (kn_figure_of(world, slot, &figure)) return KN_OK;
    return kn_fail(world, KN_ERROR_SINGULAR, call, "the collider is flat; give it a size, and a scale other than 0");
}

kn_status kn_mover_move2(kn_world *world, kn_entity entity, kn_vec2 motion) {
    return move_by(world, __func__, entity, false, kn_with_z(motion, 0));
}

kn_status kn_mover_move3(kn_world *world, kn_entity entity, kn_vec3 motion) {
    return move_by(world, __func__, entity, true, motion);
}

kn_status kn_mover_advance(kn_world *world, const char *call, uint32_t slot, kn_vec3 offset) {
    if (!kn_notice_changes(world)) return kn_fail_memory(world, call);
    const kn_kinematic *body = kn_store_find(&kn_system_of(world)->kinematics, slot);
    kn_mover *mover = kn_mover_at(world, slot);
    if (!body) {
        mover->has_last_stance = false;
        kn_advance(world, slot, offset, 0);
        return KN_OK;
    }
    bool is_3d = body->is_3d;
    kn_dvec motion = kn_widen(offset);
    if (!mover->has_plain_parent) {
        kn_basis basis = kn_dpose_of(&mover->parent_matrix, is_3d).basis;
        motion = kn_basis_apply(&basis, motion);
    }
    if (!is_3d) motion.z = 0;
    if (!(kn_ddot(motion, motion) <= (double)KN_MAX_COORDINATE * KN_MAX_COORDINATE)) return KN_OK;
    kn_status status = make_move(world, call, slot, motion);
    if (!is_3d && offset.z != 0) kn_advance(world, slot, (kn_vec3){ 0, 0, offset.z }, 0);
    return status;
}
