#include "collision/mover/saved.h"

#include "collision/mover/mover.h"

#include <string.h>

#define MOVER_FIELD(name, member, type, length) KN_SAVED_FIELD(name, kn_saved_mover, member, type, length)
#define UNSETTLED_FIELD(name, member, type, length)                                                          \
    KN_SAVED_FIELD(name, kn_saved_unsettled, member, type, length)

static const kn_field mover_fields[] = {
    MOVER_FIELD("on_floor", report.on_floor, BOOL, 0),
    MOVER_FIELD("on_wall", report.on_wall, BOOL, 0),
    MOVER_FIELD("on_ceiling", report.on_ceiling, BOOL, 0),
    MOVER_FIELD("is_crushed", report.is_crushed, BOOL, 0),
    MOVER_FIELD("floor", report.floor, ENTITY, 0),
    MOVER_FIELD("wall", report.wall, ENTITY, 0),
    MOVER_FIELD("ceiling", report.ceiling, ENTITY, 0),
    MOVER_FIELD("floor_normal", report.floor_normal, VEC3, 0),
    MOVER_FIELD("wall_normal", report.wall_normal, VEC3, 0),
    MOVER_FIELD("ceiling_normal", report.ceiling_normal, VEC3, 0),
    MOVER_FIELD("moved", report.moved, VEC3, 0),
    MOVER_FIELD("floor_velocity", report.floor_velocity, VEC3, 0),
    MOVER_FIELD("moved_this_step", moved_this_step, DOUBLE, 3),
    MOVER_FIELD("carried_this_step", carried_this_step, DOUBLE, 3),
    MOVER_FIELD("lifted_this_step", lifted_this_step, DOUBLE, 0),
    MOVER_FIELD("drop_floor", drop_floor, ENTITY, 0),
    MOVER_FIELD("drop_point", drop_point, DOUBLE, 3),
    MOVER_FIELD("drop_normal", drop_normal, DOUBLE, 3),
    MOVER_FIELD("shrinkage", shrinkage, DOUBLE, 0),
    MOVER_FIELD("lift", lift, DOUBLE, 3),
    MOVER_FIELD("crushers", crushers, ENTITY, 4),
    MOVER_FIELD("crushing_normals", crushing_normals, DOUBLE, 12),
    MOVER_FIELD("pusher", pusher, ENTITY, 0),
    MOVER_FIELD("foothold_parent", foothold_parent, ENTITY, 0),
    MOVER_FIELD("foothold_on_floor", foothold_on_floor, DOUBLE, 6),
    MOVER_FIELD("foothold_in_parent", foothold_in_parent, DOUBLE, 6),
};

static const kn_field unsettled_fields[] = {
    UNSETTLED_FIELD("entity", entity, ENTITY, 0),
    UNSETTLED_FIELD("is_new", is_new, BOOL, 0),
    UNSETTLED_FIELD("is_shaken", needs_overlap_check, BOOL, 0),
    UNSETTLED_FIELD("is_jostling", has_walked_in_crowd, BOOL, 0),
    UNSETTLED_FIELD("is_shallow", is_shallow, BOOL, 0),
    UNSETTLED_FIELD("has_past", has_past, BOOL, 0),
    UNSETTLED_FIELD("has_parent_past", has_parent_past, BOOL, 0),
    UNSETTLED_FIELD("frame", frame, DOUBLE, 12),
    UNSETTLED_FIELD("seed", inner_point, DOUBLE, 3),
    UNSETTLED_FIELD("extent", extent, DOUBLE, 3),
    UNSETTLED_FIELD("bounds", bounds, DOUBLE, 6),
    UNSETTLED_FIELD("feet", feet, DOUBLE, 0),
    UNSETTLED_FIELD("parent", parent, VEC3, 4),
};

const kn_field_list kn_mover_fields = { mover_fields, KN_COUNT_OF(mover_fields), false };
const kn_field_list kn_unsettled_fields = { unsettled_fields, KN_COUNT_OF(unsettled_fields), false };

// Each pair is of the same size.
#define COPY(to, from) memcpy(&(to), &(from), sizeof(to))

kn_store *kn_mover_store(kn_world *world) {
    return &world->collision->movers;
}

// One mover

kn_saved_mover kn_save_mover(kn_world *world, kn_entity entity) {
    const kn_mover *mover = kn_mover_at(world, kn_slot_in(entity));
    kn_saved_mover saved = { .report = mover->report,
                             .lifted_this_step = mover->lifted_this_step,
                             .drop_floor = mover->drop.floor,
                             .shrinkage = mover->crush.shrinkage };
    COPY(saved.moved_this_step, mover->jumped_this_step);
    COPY(saved.carried_this_step, mover->carried_this_step);
    if (mover->drop.floor.bits)
        COPY(saved.drop_point, mover->drop.on_floor), COPY(saved.drop_normal, mover->drop.normal);
    COPY(saved.lift, mover->crush.lift);
    COPY(saved.crushers, mover->crush.crushers);
    COPY(saved.crushing_normals, mover->crush.normals);
    return saved;
}

bool kn_restore_mover(kn_world *world, kn_entity entity, const kn_saved_mover *saved) {
    kn_crush crush = { .shrinkage = saved->shrinkage };
    COPY(crush.lift, saved->lift);
    COPY(crush.crushers, saved->crushers);
    COPY(crush.normals, saved->crushing_normals);
    bool is_possible = crush.shrinkage >= 0 && crush.shrinkage < 1 && kn_is_in_range(crush.lift) &&
                       saved->lifted_this_step >= 0;
    for (int i = 0; i < KN_MAX_CRUSHERS; i++)
        is_possible &= kn_dlength(crush.normals[i]) < 2;
    if (!is_possible) return false;

    kn_mover *mover = kn_mover_at(world, kn_slot_in(entity));
    mover->report = saved->report;
    mover->lifted_this_step = saved->lifted_this_step;
    mover->drop.floor = saved->drop_floor;
    COPY(mover->jumped_this_step, saved->moved_this_step);
    COPY(mover->carried_this_step, saved->carried_this_step);
    COPY(mover->drop.on_floor, saved->drop_point);
    COPY(mover->drop.normal, saved->drop_normal);
    mover->crush = crush;
    mover->has_crush = crush.shrinkage > 0 || !kn_dis_zero(crush.normals[0]);
    return true;
}

// Changes that wait

bool kn_prepare_to_save_movers(kn_world *world) {
    return !world->collision->movers.owners.count || kn_sync_kinematics(world);
}

bool kn_movers_have_past(const kn_world *world) {
    const kn_store *movers = &world->collision->movers, *kinematics = &kn_system_of(world)->kinematics;
    bool has_movers = false, has_past = false;
    for (uint32_t i = 0; i < movers->owners.count; i++) {
        if (!kn_is_saved_at(world, kn_slot_in(movers->owners.items[i]))) continue;
        has_movers = true;
        has_past |= ((const kn_mover *)movers->data.items)[i].has_last_pose;
    }
    for (uint32_t i = 0; has_movers && i < kinematics->owners.count; i++) {
        if (kn_is_saved_at(world, kn_slot_in(kinematics->owners.items[i])))
            has_past |= !((const kn_kinematic *)kinematics->data.items)[i].is_new;
    }
    return has_past;
}

bool kn_save_unsettled(kn_world *world, kn_entity entity, kn_saved_unsettled *saved) {
    const kn_mover_system *system = kn_system_of(world);
    const kn_kinematic *body = kn_store_find(&system->kinematics, kn_slot_in(entity));
    const kn_mover *mover = kn_store_find(&world->collision->movers, kn_slot_in(entity));
    *saved = (kn_saved_unsettled){ .entity = entity };
    if (!body && mover && mover->has_last_pose) {
        saved->has_past = true;
        saved->feet = mover->last_feet;
        saved->parent = mover->parent_matrix;
        COPY(saved->inner_point, mover->last_inner_point);
    }
    if (!body) return saved->has_past;

    const kn_change *change = kn_change_of(system, body);
    saved->is_new = body->is_new, saved->needs_overlap_check = body->needs_overlap_check;
    saved->has_walked_in_crowd = body->has_walked_in_crowd, saved->is_shallow = body->is_shallow;
    if (!change) return body->is_new || body->needs_overlap_check || body->has_walked_in_crowd;
    saved->has_past = true, saved->has_parent_past = change->has_parent_from;
    saved->feet = change->from.feet;
    if (change->has_parent_from) saved->parent = change->parent_from;
    COPY(saved->frame, change->from.frame);
    COPY(saved->inner_point, change->from.inner_point);
    COPY(saved->extent, change->from.extent);
    COPY(saved->bounds, change->from.bounds);
    return true;
}

bool kn_restore_settled(kn_world *world, kn_entity entity) {
    kn_mover_system *system = kn_system_of(world);
    uint32_t slot = kn_slot_in(entity);
    if (!kn_sync_kinematics(world)) return false;
    kn_kinematic *body = kn_store_find(&system->kinematics, slot);
    if (!body) return true;
    body->is_new = body->needs_overlap_check = false;
    if (!body->is_mover) return true;
    kn_kinematic *floor =
        kn_store_find(&system->kinematics, kn_slot_of(world, kn_mover_at(world, slot)->report.floor));
    if (floor) floor->may_have_riders = true;
    kn_slot_set_add(&system->active, slot);
    return true;
}

kn_status kn_restore_unsettled(kn_world *world, const kn_saved_unsettled *saved) {
    kn_mover_system *system = kn_system_of(world);
    uint32_t slot = kn_slot_of(world, saved->entity);
    kn_kinematic *body = kn_store_find(&system->kinematics, slot);
    kn_mover *mover = kn_store_find(&world->collision->movers, slot);
    kn_body_pose from = { .feet = saved->feet };
    COPY(from.frame, saved->frame);
    COPY(from.inner_point, saved->inner_point);
    COPY(from.extent, saved->extent);
    COPY(from.bounds, saved->bounds);
    if ((!body && !mover) || !kn_is_in_range(from.inner_point) || !kn_is_in_range(kn_dbox_reach(from.bounds)))
        return KN_ERROR_FORMAT;
    if (!body) {
        if (!kn_slot_set_reserve(&system->active, &world->allocator, slot)) return KN_ERROR_MEMORY;
        kn_slot_set_add(&system->active, slot);
        mover->has_last_pose = saved->has_past;
        mover->parent_matrix = saved->parent;
        mover->last_inner_point = from.inner_point, mover->last_feet = from.feet;
        return KN_OK;
    }
    body->is_new = saved->is_new, body->needs_overlap_check = saved->needs_overlap_check;
    body->has_walked_in_crowd = saved->has_walked_in_crowd, body->is_shallow = saved->is_shallow;
    if (!saved->has_past || saved->is_new) return KN_OK;
    kn_change *change = kn_begin_change(world, slot);
    if (!change) return KN_ERROR_MEMORY;
    change->from = from;
    change->parent_from = saved->parent, change->has_parent_from = mover && saved->has_parent_past;
    kn_set_tracked(world, slot, true);
    return KN_OK;
}

bool kn_restore_foothold(kn_world *world, kn_entity entity, const kn_saved_mover *saved) {
    uint32_t floor = kn_slot_of(world, saved->report.floor),
             parent = kn_node_at(world, kn_slot_in(entity))->parent;
    kn_dvec on_floor, in_parent;
    COPY(on_floor, saved->foothold_on_floor);
    COPY(in_parent, saved->foothold_in_parent);
    if (!floor || (kn_dis_zero(on_floor) && kn_dis_zero(in_parent))) return true;
    if (!kn_sync_kinematics(world)) return false;
    kn_kinematic *body = kn_store_find(&kn_system_of(world)->kinematics, floor);
    if (!body || body->is_mover || !body->is_new) return true;

    kn_affine3 matrices[] = { kn_placement_of(world, floor).world, kn_placement_of(world, parent).world };
    kn_dpose poses[] = { kn_dpose_of(&matrices[0], body->is_3d), kn_dpose_of(&matrices[1], body->is_3d) };
    kn_dvec back = kn_dsub(kn_dpose_apply(&poses[1], in_parent), kn_dpose_apply(&poses[0], on_floor));
    body->is_new = false;
    if (saved->foothold_parent.bits != kn_entity_at(world, parent).bits || !kn_is_in_range(back) ||
        kn_dlength(back) <= kn_tolerance_of(body))
        return true;
    kn_change *change = kn_begin_change(world, floor);
    if (!change) return false;
    change->from.frame.origin = kn_dadd(change->from.frame.origin, back);
    change->from.inner_point = kn_dadd(change->from.inner_point, back);
    change->from.bounds = kn_dbox_moved(change->from.bounds, back);
    kn_set_tracked(world, floor, true);
    return true;
}
