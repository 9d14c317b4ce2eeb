// Keeping world matrices fresh. A change marks its subtree stale, stopping where it is stale already; a read
// works down from the highest stale ancestor. So each matrix is computed at most once for each change.
#include "transform/stages.h"
#include "world/tree.h"

void kn_invalidate_descendants(kn_world *world, uint32_t root) {
    for (uint32_t slot = kn_node_at(world, root)->first_child; slot;) {
        if (kn_pose_flags(world, slot) & KN_POSE_STALE) {
            slot = kn_tree_skip(world, root, slot);
        } else {
            kn_mark_stale(world->transforms, slot);
            slot = kn_tree_walk(world, root, slot);
        }
    }
}

// With no skew and no pivots, every stage is about the middle of the box, and they fold into one.
KN_ALWAYS_INLINE kn_affine2 plain_matrix2(const kn_pose *pose, uint32_t flags) {
    kn_vec2 scale = pose->scale, heading = pose->heading, middle = pose->placement.middle;
    if (flags & KN_POSE_FLIP_X) scale.x = -scale.x;
    if (flags & KN_POSE_FLIP_Y) scale.y = -scale.y;
    kn_affine2 m = { .x = kn_scale2(heading, scale.x),
                     .y = kn_scale2((kn_vec2){ -heading.y, heading.x }, scale.y) };
    m.origin = kn_add2(pose->position, kn_sub2(middle, kn_map_vector2(&m, middle)));
    return m;
}

static kn_affine3 plain_matrix3(const kn_world *world, uint32_t slot) {
    kn_vec3 scale = kn_mul3(kn_scale_of(world, slot), kn_flip_signs(kn_pose_flags(world, slot)));
    kn_vec3 middle = kn_middle_of(world, slot);
    kn_affine3 m = kn_turn_of(world, slot);
    m.x = kn_scale3(m.x, scale.x);
    m.y = kn_scale3(m.y, scale.y);
    m.z = kn_scale3(m.z, scale.z);
    m.origin = kn_add3(kn_position_of(world, slot), kn_sub3(middle, kn_map_vector3(&m, middle)));
    return m;
}

kn_affine3 kn_local_matrix_of(const kn_world *world, uint32_t slot) {
    if (!(kn_pose_flags(world, slot) & KN_POSE_PIVOTS)) return plain_matrix3(world, slot);
    kn_stages stages = kn_stages_of(world, slot);
    kn_affine3 m = kn_stages_matrix(&stages);
    m.origin = kn_add3(m.origin, kn_position_of(world, slot));
    return m;
}

static kn_affine3 stored_world_matrix(const kn_world *world, uint32_t slot) {
    if (kn_pose_flags(world, slot) & KN_POSE_WORLD_DEEP) return world->transforms->worlds3.items[slot];
    return kn_affine2_to_affine3(kn_pose_of(world, slot)->placement.world);
}

static void compute_world3(kn_world *world, uint32_t slot, uint32_t parent) {
    kn_affine3 m = kn_local_matrix_of(world, slot);
    if (parent) {
        kn_affine3 above = stored_world_matrix(world, parent);
        kn_basis basis = kn_basis_of(&above);
        m = kn_compose3(&above, &m);
        if (kn_basis_is_flat(&basis)) m = kn_flatten(m);
    }
    world->transforms->worlds3.items[slot] = m;
    world->transforms->poses.items[slot].placement.world =
        (kn_affine2){ kn_xy(m.x), kn_xy(m.y), kn_xy(m.origin) };
}

// The parent must be fresh.
KN_ALWAYS_INLINE void compute_world(kn_world *world, uint32_t slot, uint32_t parent) {
    kn_transforms *transforms = world->transforms;
    kn_pose *poses = transforms->poses.items;
    uint32_t flags = transforms->flags.items[slot] & ~(uint32_t)(KN_POSE_STALE | KN_POSE_WORLD_DEEP);
    if (flags & KN_POSE_DEEP || transforms->flags.items[parent] & KN_POSE_WORLD_DEEP) {
        compute_world3(world, slot, parent);
        flags |= KN_POSE_WORLD_DEEP;
    } else {
        kn_affine2 m = flags & KN_POSE_PIVOTS ? kn_affine3_to_affine2(kn_local_matrix_of(world, slot))
                                              : plain_matrix2(&poses[slot], flags);
        if (parent) {
            const kn_affine2 *above = &poses[parent].placement.world;
            m = kn_compose2(above, &m);
            if (kn_is_flat2(above->x, above->y))
                m = kn_affine3_to_affine2(kn_flatten(kn_affine2_to_affine3(m)));
        }
        poses[slot].placement.world = m;
    }
    kn_vec2 origin = poses[slot].placement.world.origin;
    kn_vec2 *farthest = transforms->farthest_origins.items;
    farthest[slot].x = kn_max(kn_max(fabsf(origin.x), fabsf(origin.y)), farthest[parent].x);
    farthest[slot].y = flags & KN_POSE_WORLD_DEEP
                           ? kn_max(fabsf(transforms->worlds3.items[slot].origin.z), farthest[parent].y)
                           : 0;
    transforms->flags.items[slot] = (uint16_t)flags;
}

static inline bool is_stale(const kn_world *world, uint32_t slot) {
    if (kn_pose_flags(world, slot) & KN_POSE_STALE) return true;
    return slot && world->transforms->dying_may_be_stale && kn_node_at(world, slot)->flags & KN_NODE_DYING;
}

static void refresh(kn_world *world, uint32_t slot) {
    uint32_t *ancestors = world->transforms->ancestors.items, count = 0;
    for (; is_stale(world, slot); slot = kn_node_at(world, slot)->parent)
        ancestors[count++] = slot;
    for (uint32_t parent = slot; count; parent = ancestors[count])
        compute_world(world, ancestors[--count], parent);
}

kn_affine3 kn_world_matrix_of(kn_world *world, uint32_t slot) {
    if (is_stale(world, slot)) refresh(world, slot);
    return stored_world_matrix(world, slot);
}

kn_placement3 kn_placement_of(kn_world *world, uint32_t slot) {
    kn_affine3 m = kn_world_matrix_of(world, slot);
    kn_vec2 farthest = world->transforms->farthest_origins.items[slot];
    return (kn_placement3){ kn_size_of(world, slot), kn_middle_of(world, slot), m, farthest.x, farthest.y };
}

const kn_placement2 *kn_placement2_of(kn_world *world, uint32_t slot) {
    if (is_stale(world, slot)) {
        uint32_t parent = kn_node_at(world, slot)->parent;
        if (is_stale(world, parent)) refresh(world, parent);
        compute_world(world, slot, parent);
    }
    return &kn_pose_of(world, slot)->placement;
}

kn_affine2 kn_entity_world_matrix2(kn_world *world, kn_entity entity) {
    return kn_placement2_of(world, kn_slot_of(world, entity))->world;
}

kn_affine3 kn_entity_world_matrix3(kn_world *world, kn_entity entity) {
    return kn_world_matrix_of(world, kn_slot_of(world, entity));
}

void kn_watch(kn_world *world, uint32_t slot, bool is_watched) {
    kn_set_pose_flags(world, slot, KN_POSE_WATCHED, is_watched);
    if (is_watched && !(kn_pose_flags(world, slot) & KN_POSE_LISTED)) {
        kn_set_pose_flags(world, slot, KN_POSE_LISTED, true);
        KN_PUSH(world->transforms->moved, slot);
    }
}

uint32_t kn_take_moved(kn_world *world, kn_moved *moved, uint32_t capacity) {
    kn_transforms *transforms = world->transforms;
    uint16_t *flags = transforms->flags.items;
    uint32_t listed = transforms->moved.count, taken = 0;
    while (listed && taken < capacity) {
        uint32_t slot = transforms->moved.items[--listed];
        flags[slot] &= (uint16_t)~KN_POSE_LISTED;
        if (!(flags[slot] & KN_POSE_WATCHED)) continue;
        if (flags[slot] & KN_POSE_STALE) {
            uint32_t parent = kn_node_at(world, slot)->parent;
            if (flags[parent] & KN_POSE_STALE) refresh(world, parent);
            compute_world(world, slot, parent);
        }
        moved[taken++] = (kn_moved){ &transforms->poses.items[slot].placement, slot,
                                     transforms->farthest_origins.items[slot].x };
    }
    transforms->moved.count = listed;
    return taken;
}
