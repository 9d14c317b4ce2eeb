#include "collision/mover/saved.h"

#include "collision/mover/mover.h"

#include <string.h>

#define UNSETTLED_FIELD(name, member, type, length)                                                          \
    KN_SAVED_FIELD(name, kn_saved_unsettled, member, type, length)

static const kn_field unsettled_fields[] = {
    UNSETTLED_FIELD("entity", entity, ENTITY, 0),
    UNSETTLED_FIELD("is_new", is_new, BOOL, 0),
    UNSETTLED_FIELD("needs_overlap_check", needs_overlap_check, BOOL, 0),
    UNSETTLED_FIELD("has_walked_in_crowd", has_walked_in_crowd, BOOL, 0),
    UNSETTLED_FIELD("is_shallow", is_shallow, BOOL, 0),
    UNSETTLED_FIELD("has_previous", has_previous, BOOL, 0),
    UNSETTLED_FIELD("has_previous_parent", has_previous_parent, BOOL, 0),
    UNSETTLED_FIELD("frame", frame, DOUBLE, 12),
    UNSETTLED_FIELD("inner_point", inner_point, DOUBLE, 3),
    UNSETTLED_FIELD("extent", extent, DOUBLE, 3),
    UNSETTLED_FIELD("bounds", bounds, DOUBLE, 6),
    UNSETTLED_FIELD("feet", feet, DOUBLE, 0),
    UNSETTLED_FIELD("parent", parent, VEC3, 4),
};

const kn_struct_type kn_unsettled_fields = { KN_STRUCT(kn_saved_unsettled, unsettled_fields),
                                             .is_verbatim = true };

// Each pair is of the same size.
#define COPY(to, from) memcpy(&(to), &(from), sizeof(to))

static bool is_within_range(const kn_body_pose *pose) {
    return kn_is_in_range(pose->inner_point) && kn_is_in_range(kn_dbox_reach(pose->bounds));
}

// A body that has come from beyond the range of coordinates is saved as one that has just been placed.
static bool is_saved_as_new(const kn_mover_system *system, const kn_kinematic *body) {
    const kn_change *change = kn_change_of(system, body);
    return body->is_new || (change && !is_within_range(&change->from));
}

bool kn_prepare_to_save_movers(kn_world *world) {
    return !world->collision->movers.owners.count || kn_sync_kinematics(world);
}

bool kn_movers_have_previous(const kn_world *world) {
    const kn_store *movers = &world->collision->movers, *kinematics = &kn_system_of(world)->kinematics;
    bool has_movers = false, has_previous = false;
    for (uint32_t i = 0; i < movers->owners.count; i++) {
        if (!kn_is_saved_at(world, kn_slot_in(movers->owners.items[i]))) continue;
        has_movers = true;
        has_previous |= ((const kn_mover *)movers->data.items)[i].has_last_pose;
    }
    for (uint32_t i = 0; has_movers && i < kinematics->owners.count; i++) {
        if (kn_is_saved_at(world, kn_slot_in(kinematics->owners.items[i])))
            has_previous |=
                !is_saved_as_new(kn_system_of(world), (const kn_kinematic *)kinematics->data.items + i);
    }
    return has_previous;
}

bool kn_save_unsettled(kn_world *world, kn_entity entity, kn_saved_unsettled *saved) {
    const kn_mover_system *system = kn_system_of(world);
    const kn_kinematic *body = kn_store_find(&system->kinematics, kn_slot_in(entity));
    const kn_mover *mover = kn_store_find(&world->collision->movers, kn_slot_in(entity));
    *saved = (kn_saved_unsettled){ .entity = entity };
    if (!body && mover && mover->has_last_pose) {
        saved->has_previous = true;
        saved->feet = mover->last_feet;
        saved->parent = mover->parent_matrix;
        COPY(saved->inner_point, mover->last_inner_point);
    }
    if (!body) return saved->has_previous;

    const kn_change *change = kn_change_of(system, body);
    saved->is_new = is_saved_as_new(system, body), saved->needs_overlap_check = body->needs_overlap_check;
    saved->has_walked_in_crowd = body->has_walked_in_crowd, saved->is_shallow = body->is_shallow;
    if (!change || !is_within_range(&change->from))
        return saved->is_new || body->needs_overlap_check || body->has_walked_in_crowd;
    saved->has_previous = true, saved->has_previous_parent = change->has_parent_from;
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
    if ((!body && !mover) || !is_within_range(&from)) return KN_ERROR_FORMAT;
    if (!body) {
        if (!kn_slot_set_reserve(&system->active, &world->allocator, slot)) return KN_ERROR_MEMORY;
        kn_slot_set_add(&system->active, slot);
        mover->has_last_pose = saved->has_previous;
        mover->parent_matrix = saved->parent;
        mover->last_inner_point = from.inner_point, mover->last_feet = from.feet;
        return KN_OK;
    }
    body->is_new = saved->is_new, body->needs_overlap_check = saved->needs_overlap_check;
    body->has_walked_in_crowd = saved->has_walked_in_crowd, body->is_shallow = saved->is_shallow;
    if (!saved->has_previous || saved->is_new) return KN_OK;
    kn_change *change = kn_begin_change(world, slot);
    if (!change) return KN_ERROR_MEMORY;
    change->from = from;
    change->parent_from = saved->parent, change->has_parent_from = mover && saved->has_previous_parent;
    kn_set_tracked(world, slot, true);
    return KN_OK;
}
