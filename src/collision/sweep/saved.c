// The sweep starts and previous poses of a saved game. A file lists those that loading would not recreate.
#include "collision/saved.h"

#include "collision/state.h"

#define FIELD(name, member, type, length) KN_SAVED_FIELD(name, kn_saved_sweep_start, member, type, length)

static const kn_field start_fields[] = {
    FIELD("entity", entity, ENTITY, 0),
    FIELD("phase", start.phase, INT32, 0),
    FIELD("previous", start.previous, VEC3, 4),
    FIELD("ancestors", start.ancestors.entities, ENTITY, KN_MAX_ANCESTORS),
    FIELD("previous_1", start.ancestors.poses[0], VEC3, 4),
    FIELD("previous_2", start.ancestors.poses[1], VEC3, 4),
    FIELD("previous_3", start.ancestors.poses[2], VEC3, 4),
    FIELD("previous_4", start.ancestors.poses[3], VEC3, 4),
};

// A pose may have overflowed.
const kn_struct_type kn_sweep_start_fields = { KN_STRUCT(kn_saved_sweep_start, start_fields),
                                               .is_verbatim = true, .is_lenient = true };

bool kn_has_steady_sweeps(const kn_world *world) {
    const kn_store *sweep_starts = &world->collision->sweep_starts;
    for (uint32_t i = 0; i < sweep_starts->owners.count; i++) {
        const kn_sweep_start *start = kn_store_at(sweep_starts, kn_slot_in(sweep_starts->owners.items[i]));
        if (start->phase == KN_SWEEP_STEADY) return true;
    }
    return false;
}

static bool save_swept(kn_world *world, uint32_t slot, const kn_sweep_start *start, kn_sweep_start *saved) {
    saved->phase = start->phase;
    if (start->phase == KN_SWEEP_DISABLED) {
        saved->previous.origin = start->previous.origin;
        return !kn_equal3(start->previous.origin, kn_entity_position3(world, kn_entity_at(world, slot)));
    }
    if (start->phase > KN_SWEEP_FRESH) return true;

    saved->previous = start->previous;
    for (uint32_t i = 0; i < start->ancestors.count; i++) {
        saved->ancestors.entities[i] = start->ancestors.entities[i];
        saved->ancestors.poses[i] = start->ancestors.poses[i];
    }
    bool is_3d = kn_collider_at(world, slot)->is_3d;
    kn_affine3 now = kn_collider_pose(world, slot, is_3d);
    kn_ancestors ancestors;
    kn_find_ancestors(world, slot, is_3d, &ancestors);
    return start->phase == KN_SWEEP_STEADY || !kn_is_same_pose(&start->previous, &now, is_3d) ||
           !kn_is_same_ancestors(&start->ancestors, &ancestors, is_3d);
}

static bool save_unswept(kn_world *world, uint32_t slot, bool has_steady_sweeps, kn_sweep_start *saved) {
    const kn_affine3 *previous = kn_previous_pose_of(world, slot);
    if (!previous) {
        saved->phase = KN_SWEEP_FRESH;
        return has_steady_sweeps;
    }
    bool is_3d = kn_collider_at(world, slot)->is_3d;
    kn_affine3 now = kn_collider_pose(world, slot, is_3d);
    saved->previous = *previous;
    return (kn_finite_affine3(previous) || kn_finite_affine3(&now)) &&
           !kn_is_same_pose(previous, &now, is_3d);
}

bool kn_save_sweep_start(kn_world *world, kn_entity entity, bool has_steady_sweeps,
                         kn_saved_sweep_start *saved) {
    if (!kn_collider_exists(world, entity)) return false;
    uint32_t slot = kn_slot_in(entity);
    const kn_sweep_start *start = kn_store_find(&world->collision->sweep_starts, slot);
    *saved = (kn_saved_sweep_start){ .entity = entity };
    if (start) return save_swept(world, slot, start, &saved->start);
    return kn_is_active_at(world, slot) && save_unswept(world, slot, has_steady_sweeps, &saved->start);
}

bool kn_sweep_start_fits(kn_world *world, const kn_saved_sweep_start *saved) {
    if (!kn_collider_exists(world, saved->entity)) return false;
    uint32_t slot = kn_slot_in(saved->entity);
    bool is_swept = kn_collider_at(world, slot)->swept;
    int32_t phase = saved->start.phase;
    if (!kn_is_active_at(world, slot))
        return is_swept && (phase == KN_SWEEP_DISABLED || phase == KN_SWEEP_PLACED);
    return phase == KN_SWEEP_STEADY || phase == KN_SWEEP_FRESH || (is_swept && phase == KN_SWEEP_WAITING);
}

// One that has been destroyed since has left only its matrix.
static bool has_ancestor(const kn_ancestors *ancestors, uint32_t index) {
    static const kn_affine3 blank;
    return ancestors->entities[index].bits || !kn_is_same_pose(&ancestors->poses[index], &blank, true);
}

void kn_restore_sweep_starts(kn_world *world, const kn_saved_sweep_start *all, uint32_t count) {
    kn_collision *collision = world->collision;
    if (count) kn_start_previous_poses(world);
    for (const kn_saved_sweep_start *saved = all; count--; saved++) {
        uint32_t slot = kn_slot_in(saved->entity);
        kn_sweep_start *start = kn_store_find(&collision->sweep_starts, slot);
        if (!start) {
            collision->previous_poses.items[slot] =
                (kn_previous_pose){ saved->start.previous, saved->start.phase == KN_SWEEP_STEADY };
            continue;
        }
        *start = saved->start;
        kn_ancestors *ancestors = &start->ancestors;
        ancestors->count = 0;
        while (ancestors->count < KN_MAX_ANCESTORS && has_ancestor(ancestors, ancestors->count))
            ancestors->count++;
        if (start->phase == KN_SWEEP_WAITING) kn_slot_set_add(&collision->waiting, slot);
    }
}
