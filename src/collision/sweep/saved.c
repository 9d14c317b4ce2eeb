// The trails and past poses of a saved game. A file lists those that differ from what loading it would give.
#include "collision/saved.h"

#include "collision/state.h"

#define FIELD(name, member, type, length) KN_SAVED_FIELD(name, kn_saved_trail, member, type, length)

static const kn_field trail_fields[] = {
    FIELD("entity", entity, ENTITY, 0),
    FIELD("phase", trail.phase, INT32, 0),
    FIELD("previous", trail.previous, VEC3, 4),
    FIELD("ancestors", trail.lineage.entities, ENTITY, KN_MOST_ANCESTORS),
    FIELD("previous_1", trail.lineage.poses[0], VEC3, 4),
    FIELD("previous_2", trail.lineage.poses[1], VEC3, 4),
    FIELD("previous_3", trail.lineage.poses[2], VEC3, 4),
    FIELD("previous_4", trail.lineage.poses[3], VEC3, 4),
};

const kn_field_list kn_trail_fields = { trail_fields, KN_COUNT_OF(trail_fields), true };

bool kn_has_steady_sweeps(const kn_world *world) {
    const kn_store *trails = &world->collision->trails;
    for (uint32_t i = 0; i < trails->owners.count; i++) {
        const kn_trail *trail = kn_store_at(trails, kn_slot_in(trails->owners.items[i]));
        if (trail->phase == KN_TRAIL_STEADY) return true;
    }
    return false;
}

static bool save_swept(kn_world *world, uint32_t slot, const kn_trail *trail, kn_trail *saved) {
    saved->phase = trail->phase;
    if (trail->phase == KN_TRAIL_PARKED) {
        saved->previous.origin = trail->previous.origin;
        return !kn_equal3(trail->previous.origin, kn_entity_position3(world, kn_entity_at(world, slot)));
    }
    if (trail->phase > KN_TRAIL_FRESH) return true;

    saved->previous = trail->previous;
    for (uint32_t i = 0; i < trail->lineage.count; i++) {
        saved->lineage.entities[i] = trail->lineage.entities[i];
        saved->lineage.poses[i] = trail->lineage.poses[i];
    }
    bool is_3d = kn_collider_at(world, slot)->is_3d;
    kn_affine3 now = kn_collider_pose(world, slot, is_3d);
    kn_lineage lineage;
    kn_find_lineage(world, slot, is_3d, &lineage);
    return trail->phase == KN_TRAIL_STEADY || !kn_is_same_pose(&trail->previous, &now, is_3d) ||
           !kn_is_same_lineage(&trail->lineage, &lineage, is_3d);
}

static bool save_unswept(kn_world *world, uint32_t slot, bool has_steady_sweeps, kn_trail *saved) {
    const kn_affine3 *previous = kn_past_pose_of(world, slot);
    if (!previous) {
        saved->phase = KN_TRAIL_FRESH;
        return has_steady_sweeps;
    }
    bool is_3d = kn_collider_at(world, slot)->is_3d;
    kn_affine3 now = kn_collider_pose(world, slot, is_3d);
    saved->previous = *previous;
    return !kn_is_same_pose(previous, &now, is_3d);
}

bool kn_save_trail(kn_world *world, kn_entity entity, bool has_steady_sweeps, kn_saved_trail *saved) {
    if (!kn_collider_exists(world, entity)) return false;
    uint32_t slot = kn_slot_in(entity);
    const kn_trail *trail = kn_store_find(&world->collision->trails, slot);
    *saved = (kn_saved_trail){ .entity = entity };
    if (trail) return save_swept(world, slot, trail, &saved->trail);
    return kn_is_active_at(world, slot) && save_unswept(world, slot, has_steady_sweeps, &saved->trail);
}

bool kn_trail_fits(kn_world *world, const kn_saved_trail *saved) {
    if (!kn_collider_exists(world, saved->entity)) return false;
    uint32_t slot = kn_slot_in(saved->entity);
    bool is_swept = kn_collider_at(world, slot)->swept;
    int32_t phase = saved->trail.phase;
    if (!kn_is_active_at(world, slot))
        return is_swept && (phase == KN_TRAIL_PARKED || phase == KN_TRAIL_PLACED);
    return phase == KN_TRAIL_STEADY || phase == KN_TRAIL_FRESH || (is_swept && phase == KN_TRAIL_WAITING);
}

// One that has been destroyed since has left only its matrix.
static bool has_ancestor(const kn_lineage *lineage, uint32_t index) {
    static const kn_affine3 blank;
    return lineage->entities[index].bits || !kn_is_same_pose(&lineage->poses[index], &blank, true);
}

void kn_restore_trails(kn_world *world, const kn_saved_trail *all, uint32_t count) {
    kn_collision *collision = world->collision;
    if (count) kn_start_past_poses(world);
    for (const kn_saved_trail *saved = all; count--; saved++) {
        uint32_t slot = kn_slot_in(saved->entity);
        kn_trail *trail = kn_store_find(&collision->trails, slot);
        if (!trail) {
            collision->past_poses.items[slot] =
                (kn_past_pose){ saved->trail.previous, saved->trail.phase == KN_TRAIL_STEADY };
            continue;
        }
        *trail = saved->trail;
        kn_lineage *lineage = &trail->lineage;
        lineage->count = 0;
        while (lineage->count < KN_MOST_ANCESTORS && has_ancestor(lineage, lineage->count))
            lineage->count++;
        if (trail->phase == KN_TRAIL_WAITING) kn_slot_set_add(&collision->waiting, slot);
    }
}
