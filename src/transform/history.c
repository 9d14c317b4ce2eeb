// The poses of the last two steps, for render interpolation. Only drawn entities have a history, and a step
// pays only for those that have moved.
#include "transform/pose.h"

enum {
    MAX_LEVELS_CLIMBED = 8 // Keeps the cost of a deep chain that flips linear in its length.
};

typedef struct history2 {
    kn_affine2 previous, latest;
} history2;

typedef struct history3 {
    kn_affine3 previous, latest;
} history3;

static void release_history(void *item, kn_entity owner, void *context) {
    (void)item;
    kn_set_pose_flags(context, kn_slot_in(owner), KN_POSE_HAS_HISTORY, false);
}

static bool clone_history(kn_world *world, kn_store *store, uint32_t from, uint32_t to) {
    (void)from;
    return kn_ensure_history(world, to, store == &world->transforms->histories[1]);
}

void kn_histories_register(kn_world *world) {
    for (int is_3d = 0; is_3d < 2; is_3d++) {
        kn_store *store = &world->transforms->histories[is_3d];
        *store = (kn_store){ .item_size = is_3d ? sizeof(history3) : sizeof(history2),
                             .release = release_history,
                             .context = world,
                             .clone = clone_history };
        kn_store_register(world, store);
    }
}

bool kn_ensure_history(kn_world *world, uint32_t slot, bool is_3d) {
    kn_store *store = &world->transforms->histories[is_3d];
    if (kn_store_has(store, slot)) return true;
    if (!kn_store_ensure(world, store, slot)) return false;
    kn_set_pose_flags(world, slot, KN_POSE_HAS_HISTORY | KN_POSE_HISTORY_RESET, true);
    return true;
}

void kn_forget_history(kn_world *world, uint32_t slot) {
    kn_set_pose_flags(world, slot, KN_POSE_HISTORY_RESET, true);
}

// Records the current pose as the latest. If `shifts`, the old latest pose becomes the previous one.
static void record_pose(kn_world *world, uint32_t slot, bool shifts) {
    if (!kn_is_active_at(world, slot)) {
        kn_forget_history(world, slot); // The entity may be enabled again anywhere.
        return;
    }
    kn_transforms *transforms = world->transforms;
    const kn_affine2 *now = &kn_placement2_of(world, slot)->world;
    uint32_t flags = kn_pose_flags(world, slot);
    bool was_reset = flags & KN_POSE_HISTORY_RESET;

    history2 *in_2d = kn_store_find(&transforms->histories[0], slot);
    if (in_2d) {
        if (shifts) in_2d->previous = in_2d->latest;
        in_2d->latest = *now;
        if (was_reset) in_2d->previous = *now;
    }
    history3 *in_3d = kn_store_find(&transforms->histories[1], slot);
    if (in_3d) {
        if (shifts) in_3d->previous = in_3d->latest;
        in_3d->latest = kn_world_matrix_of(world, slot);
        if (was_reset) in_3d->previous = in_3d->latest;
    }
    kn_set_pose_flags(world, slot, KN_POSE_CHANGED | KN_POSE_HISTORY_RESET | KN_POSE_INTERPOLATES, false);
    kn_set_pose_flags(world, slot, KN_POSE_INTERPOLATES, flags & KN_POSE_CHANGED && !was_reset);
}

// Visits the entities that have a history and any of `wanted`.
KN_ALWAYS_INLINE void for_each_with(kn_world *world, uint32_t wanted,
                                    void (*visit)(kn_world *world, uint32_t slot)) {
    const kn_transforms *transforms = world->transforms;
    if (!transforms->histories[0].owners.count && !transforms->histories[1].owners.count) return;
    kn_propagate_changes(world);
    kn_flag_scan scan;
    for (scan.next_slot = 1; kn_scan_flags(world, wanted, true, &scan);) {
        for (uint32_t i = 0; i < scan.count; i++) {
            if (kn_pose_flags(world, scan.slots[i]) & KN_POSE_HAS_HISTORY) visit(world, scan.slots[i]);
        }
    }
}

static void record_in_place(kn_world *world, uint32_t slot) {
    record_pose(world, slot, false);
}

static void record_and_shift(kn_world *world, uint32_t slot) {
    record_pose(world, slot, true);
}

void kn_histories_begin_step(kn_world *world) {
    world->transforms->has_been_drawn = false;
    for_each_with(world, KN_POSE_HISTORY_RESET, record_in_place);
}

void kn_histories_end_step(kn_world *world) {
    world->transforms->has_been_drawn = false;
    for_each_with(world, KN_POSE_CHANGED | KN_POSE_INTERPOLATES | KN_POSE_HISTORY_RESET, record_and_shift);
}

// A change between a step and its first frame belongs to that step. A later change is made per frame, as a
// cursor's is, and would only stutter if it were interpolated.
static void absorb_change(kn_world *world, uint32_t slot) {
    if (world->transforms->has_been_drawn) {
        kn_forget_history(world, slot);
    } else if (!(kn_pose_flags(world, slot) & KN_POSE_HISTORY_RESET)) {
        record_in_place(world, slot);
    }
}

void kn_histories_begin_draw(kn_world *world) {
    for_each_with(world, KN_POSE_CHANGED, absorb_change);
    world->transforms->has_been_drawn = true;
}

static inline const void *history_in_use(const kn_world *world, uint32_t slot, bool is_3d) {
    uint32_t flags = kn_pose_flags(world, slot);
    if (flags & KN_POSE_HISTORY_RESET) return NULL;
    bool interpolates =
        flags & KN_POSE_CHANGED ? !world->transforms->has_been_drawn : flags & KN_POSE_INTERPOLATES;
    return interpolates ? kn_store_find(&world->transforms->histories[is_3d], slot) : NULL;
}

// Interpolating matrices keeps a child fixed to its parent, but would squash an entity that has flipped or
// rotated far. The limit is about 37 degrees in a step, at which the entity shrinks by a twentieth.
static inline bool is_far_rotation(float dot, float from_square, float to_square) {
    return !(dot * fabsf(dot) >= 0.64f * from_square * to_square);
}

static inline bool rotates_far2(kn_vec2 from, kn_vec2 to) {
    return is_far_rotation(from.x * to.x + from.y * to.y, from.x * from.x + from.y * from.y,
                           to.x * to.x + to.y * to.y);
}

static bool rotates_far3(kn_vec3 from, kn_vec3 to) {
    return is_far_rotation(kn_dot3(from, to), kn_dot3(from, from), kn_dot3(to, to));
}

static inline kn_vec2 lagged2(kn_vec2 now, kn_vec2 then, float lag) {
    return kn_add2(now, kn_scale2(kn_sub2(then, now), lag));
}

// An entity's motion over the last step, according to its own history.
typedef struct step_motion {
    bool is_known, rotates_far;
    kn_vec3 offset_to_previous; // Of the middle of its box.
} step_motion;

static step_motion step_motion_of(kn_world *world, uint32_t slot, bool is_3d) {
    const void *history = history_in_use(world, slot, is_3d);
    if (!history) return (step_motion){ .is_known = false };
    kn_placement3 placement = kn_placement_of(world, slot);
    kn_affine3 now = is_3d ? placement.world : kn_affine2_to_affine3(kn_affine3_to_affine2(placement.world)),
               then = is_3d ? ((const history3 *)history)->previous
                            : kn_affine2_to_affine3(((const history2 *)history)->previous);
    return (step_motion){
        true, rotates_far3(then.x, now.x) || rotates_far3(then.y, now.y) || rotates_far3(then.z, now.z),
        kn_sub3(kn_map_point3(&then, placement.middle), kn_map_point3(&now, placement.middle))
    };
}

// An entity that cannot be interpolated is drawn with its current basis, and only translated: as the highest
// ancestor that rotated with it is, or, with no history, as its nearest ancestor with one is. So a sword
// stays in the hand that has just drawn it, or has just turned round.
static kn_vec3 offset_to_previous_of(kn_world *world, uint32_t slot, bool is_3d) {
    step_motion chosen = step_motion_of(world, slot, is_3d);
    for (int level = 0; level < MAX_LEVELS_CLIMBED && (!chosen.is_known || chosen.rotates_far); level++) {
        slot = kn_parent_of(world, slot);
        step_motion above = step_motion_of(world, slot, is_3d);
        if (!slot || (above.is_known && !above.rotates_far && chosen.is_known)) break;
        if (above.is_known) chosen = above;
    }
    return chosen.offset_to_previous;
}

static inline bool is_at_rest(const kn_world *world, uint32_t slot) {
    return (kn_pose_flags(world, slot) & (KN_POSE_HAS_HISTORY | KN_POSE_CHANGED | KN_POSE_INTERPOLATES |
                                          KN_POSE_HISTORY_RESET)) == KN_POSE_HAS_HISTORY;
}

void kn_find_drawn_placement2(kn_world *world, uint32_t slot, float lag, kn_placement2 *drawn) {
    const kn_placement2 *placement = kn_placement2_of(world, slot);
    *drawn = *placement;
    if (lag == 0 || is_at_rest(world, slot)) return;
    const history2 *history = history_in_use(world, slot, false);
    const kn_affine2 *now = &placement->world, *then = history ? &history->previous : NULL;
    if (!then || rotates_far2(then->x, now->x) || rotates_far2(then->y, now->y)) {
        drawn->world.origin =
            kn_add2(now->origin, kn_scale2(kn_xy(offset_to_previous_of(world, slot, false)), lag));
    } else {
        drawn->world = (kn_affine2){ lagged2(now->x, then->x, lag), lagged2(now->y, then->y, lag),
                                     lagged2(now->origin, then->origin, lag) };
    }
}

kn_placement3 kn_drawn_placement3(kn_world *world, uint32_t slot, float lag) {
    kn_placement3 placement = kn_placement_of(world, slot);
    if (lag == 0 || is_at_rest(world, slot)) return placement;
    const history3 *history = history_in_use(world, slot, true);
    const kn_affine3 now = placement.world, *then = history ? &history->previous : NULL;
    if (!then || rotates_far3(then->x, now.x) || rotates_far3(then->y, now.y) ||
        rotates_far3(then->z, now.z)) {
        placement.world.origin =
            kn_add3(now.origin, kn_scale3(offset_to_previous_of(world, slot, true), lag));
    } else {
        placement.world =
            (kn_affine3){ kn_vec3_lerp(now.x, then->x, lag), kn_vec3_lerp(now.y, then->y, lag),
                          kn_vec3_lerp(now.z, then->z, lag), kn_vec3_lerp(now.origin, then->origin, lag) };
    }
    return placement;
}
