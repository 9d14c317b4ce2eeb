// The poses of the last two steps, for drawing between them. Only entities that are drawn have any, and a
// step pays only for those that have moved.
#include "transform/pose.h"

enum {
    MOST_LEVELS_CLIMBED = 8 // So that a deep chain that flips costs no more than its length.
};

typedef struct history2 {
    kn_affine2 previous, settled;
} history2;

typedef struct history3 {
    kn_affine3 previous, settled;
} history3;

static void release_history(void *item, kn_entity owner, void *context) {
    (void)item;
    kn_set_pose_flags(context, kn_slot_in(owner), KN_POSE_REMEMBERED, false);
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
    kn_set_pose_flags(world, slot, KN_POSE_REMEMBERED | KN_POSE_JUMPED, true);
    return true;
}

void kn_forget_history(kn_world *world, uint32_t slot) {
    kn_set_pose_flags(world, slot, KN_POSE_JUMPED, true);
}

// Makes the present pose the settled one. If `shifts`, the one that was settled becomes the previous.
static void settle(kn_world *world, uint32_t slot, bool shifts) {
    if (!kn_is_active_at(world, slot)) {
        kn_forget_history(world, slot); // It may come back anywhere.
        return;
    }
    kn_transforms *transforms = world->transforms;
    const kn_affine2 *now = &kn_placement2_of(world, slot)->world;
    uint32_t flags = kn_pose_flags(world, slot);
    bool has_jumped = flags & KN_POSE_JUMPED;

    history2 *flat = kn_store_find(&transforms->histories[0], slot);
    if (flat) {
        if (shifts) flat->previous = flat->settled;
        flat->settled = *now;
        if (has_jumped) flat->previous = *now;
    }
    history3 *deep = kn_store_find(&transforms->histories[1], slot);
    if (deep) {
        if (shifts) deep->previous = deep->settled;
        deep->settled = kn_world_matrix_of(world, slot);
        if (has_jumped) deep->previous = deep->settled;
    }
    kn_set_pose_flags(world, slot, KN_POSE_CHANGED | KN_POSE_JUMPED | KN_POSE_GLIDING, false);
    kn_set_pose_flags(world, slot, KN_POSE_GLIDING, flags & KN_POSE_CHANGED && !has_jumped);
}

// Visits the entities that have a history and any of `wanted`.
KN_ALWAYS_INLINE void for_each_with(kn_world *world, uint32_t wanted,
                                    void (*visit)(kn_world *world, uint32_t slot)) {
    const kn_transforms *transforms = world->transforms;
    if (!transforms->histories[0].owners.count && !transforms->histories[1].owners.count) return;
    kn_spread_changes(world);
    kn_flag_scan scan;
    for (scan.next_slot = 1; kn_scan_flags(world, wanted, true, &scan);) {
        for (uint32_t i = 0; i < scan.count; i++) {
            if (kn_pose_flags(world, scan.slots[i]) & KN_POSE_REMEMBERED) visit(world, scan.slots[i]);
        }
    }
}

static void settle_in_place(kn_world *world, uint32_t slot) {
    settle(world, slot, false);
}

static void settle_and_shift(kn_world *world, uint32_t slot) {
    settle(world, slot, true);
}

void kn_histories_begin_step(kn_world *world) {
    world->transforms->has_been_drawn = false;
    for_each_with(world, KN_POSE_JUMPED, settle_in_place);
}

void kn_histories_end_step(kn_world *world) {
    world->transforms->has_been_drawn = false;
    for_each_with(world, KN_POSE_CHANGED | KN_POSE_GLIDING | KN_POSE_JUMPED, settle_and_shift);
}

// A change between a step and its first picture belongs to that step. A later one follows the frames, as a
// cursor does, and would only stutter if it were interpolated.
static void take_in_change(kn_world *world, uint32_t slot) {
    if (world->transforms->has_been_drawn) {
        kn_forget_history(world, slot);
    } else if (!(kn_pose_flags(world, slot) & KN_POSE_JUMPED)) {
        settle_in_place(world, slot);
    }
}

void kn_histories_begin_draw(kn_world *world) {
    for_each_with(world, KN_POSE_CHANGED, take_in_change);
    world->transforms->has_been_drawn = true;
}

static inline const void *history_in_use(const kn_world *world, uint32_t slot, bool is_3d) {
    uint32_t flags = kn_pose_flags(world, slot);
    if (flags & KN_POSE_JUMPED) return NULL;
    bool glides = flags & KN_POSE_CHANGED ? !world->transforms->has_been_drawn : flags & KN_POSE_GLIDING;
    return glides ? kn_store_find(&world->transforms->histories[is_3d], slot) : NULL;
}

// Blending matrices keeps a child fixed to its parent, but would squash what has flipped or turned far. The
// limit is about 37 degrees in a step, at which it shrinks by a twentieth.
static inline bool is_far_swing(float dot, float from_square, float to_square) {
    return !(dot * fabsf(dot) >= 0.64f * from_square * to_square);
}

static inline bool swings_far2(kn_vec2 from, kn_vec2 to) {
    return is_far_swing(from.x * to.x + from.y * to.y, from.x * from.x + from.y * from.y,
                        to.x * to.x + to.y * to.y);
}

static bool swings_far3(kn_vec3 from, kn_vec3 to) {
    return is_far_swing(kn_dot3(from, to), kn_dot3(from, from), kn_dot3(to, to));
}

static inline kn_vec2 lagged2(kn_vec2 now, kn_vec2 then, float lag) {
    return kn_add2(now, kn_scale2(kn_sub2(then, now), lag));
}

// Where an entity was a step ago, as far as its own history tells.
typedef struct glide {
    bool is_known, swings;
    kn_vec3 way_back; // Of the middle of its box.
} glide;

static glide glide_of(kn_world *world, uint32_t slot, bool is_3d) {
    const void *history = history_in_use(world, slot, is_3d);
    if (!history) return (glide){ .is_known = false };
    kn_placement3 placement = kn_placement_of(world, slot);
    kn_affine3 now = is_3d ? placement.world : kn_affine2_to_affine3(kn_affine3_to_affine2(placement.world)),
               then = is_3d ? ((const history3 *)history)->previous
                            : kn_affine2_to_affine3(((const history2 *)history)->previous);
    return (glide){ true,
                    swings_far3(then.x, now.x) || swings_far3(then.y, now.y) || swings_far3(then.z, now.z),
                    kn_sub3(kn_map_point3(&then, placement.middle), kn_map_point3(&now, placement.middle)) };
}

// What cannot be blended is drawn in its present shape, and only moved back: as the highest entity that swung
// with it is, or if it has no history as its nearest ancestor with one is. So a sword stays in the hand that
// has just drawn it, or has just turned round.
static kn_vec3 way_back_of(kn_world *world, uint32_t slot, bool is_3d) {
    glide chosen = glide_of(world, slot, is_3d);
    for (int level = 0; level < MOST_LEVELS_CLIMBED && (!chosen.is_known || chosen.swings); level++) {
        slot = kn_parent_of(world, slot);
        glide above = glide_of(world, slot, is_3d);
        if (!slot || (above.is_known && !above.swings && chosen.is_known)) break;
        if (above.is_known) chosen = above;
    }
    return chosen.way_back;
}

static inline bool is_at_rest(const kn_world *world, uint32_t slot) {
    return (kn_pose_flags(world, slot) &
            (KN_POSE_REMEMBERED | KN_POSE_CHANGED | KN_POSE_GLIDING | KN_POSE_JUMPED)) == KN_POSE_REMEMBERED;
}

void kn_find_drawn_placement2(kn_world *world, uint32_t slot, float lag, kn_placement2 *drawn) {
    const kn_placement2 *placement = kn_placement2_of(world, slot);
    *drawn = *placement;
    if (lag == 0 || is_at_rest(world, slot)) return;
    const history2 *history = history_in_use(world, slot, false);
    const kn_affine2 *now = &placement->world, *then = history ? &history->previous : NULL;
    if (!then || swings_far2(then->x, now->x) || swings_far2(then->y, now->y)) {
        drawn->world.origin = kn_add2(now->origin, kn_scale2(kn_xy(way_back_of(world, slot, false)), lag));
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
    if (!then || swings_far3(then->x, now.x) || swings_far3(then->y, now.y) || swings_far3(then->z, now.z)) {
        placement.world.origin = kn_add3(now.origin, kn_scale3(way_back_of(world, slot, true), lag));
    } else {
        placement.world =
            (kn_affine3){ kn_vec3_lerp(now.x, then->x, lag), kn_vec3_lerp(now.y, then->y, lag),
                          kn_vec3_lerp(now.z, then->z, lag), kn_vec3_lerp(now.origin, then->origin, lag) };
    }
    return placement;
}
