// How transforms are stored. Only this module includes it.
//
// A plain 2D entity is one cache line. The third dimension is in tables that a world has only once something
// needs them, and skew and pivots are a component that few entities have. Slot 0 holds the identity: it is
// the parent of the roots, and what getters read for a stale handle.
#ifndef KN_TRANSFORM_POSE_H
#define KN_TRANSFORM_POSE_H

#include "math/basis.h"
#include "math/inline.h"
#include "math/trig.h"
#include "transform/transforms.h"

typedef struct kn_pose {
    kn_vec2 position;
    kn_vec2 heading; ///< The cosine and sine of the angle.
    kn_vec2 scale;
    kn_placement2 placement;
} kn_pose;

/// Values that are kept only to be read back as they were set.
typedef struct kn_given {
    float angle;
    kn_vec2 anchor;
} kn_given;

typedef struct kn_depth {
    float position, scale, size, anchor; ///< The z of each.
    kn_quat tilt;                        ///< As given: a quaternion, or the Euler angles in x and y.
    kn_vec3 axes[3];                     ///< The rotation as a matrix.
} kn_depth;

enum {
    KN_POSE_STALE = 1 << 0, ///< The world matrix is out of date, and then so is every one below it.
    KN_POSE_WATCHED = 1 << 1,
    KN_POSE_LISTED = 1 << 2,     ///< Is in `moved`. It outlives the entity, so no slot is listed twice.
    KN_POSE_DEEP = 1 << 3,       ///< Has a kn_depth.
    KN_POSE_WORLD_DEEP = 1 << 4, ///< It or an ancestor has, so its world matrix is in `worlds3` too.
    KN_POSE_TILTED = 1 << 5,     ///< The rotation is in the kn_depth, not in the heading.
    KN_POSE_QUATERNION = 1 << 6, ///< The tilt was given as a quaternion.
    KN_POSE_PIVOTS = 1 << 7,     ///< Has a kn_pivots.
    KN_POSE_FIXED_PIVOTS = 1 << 8,
    KN_POSE_FLIP_X = 1 << 9,
    KN_POSE_FLIP_Y = 1 << 10,
    KN_POSE_FLIP_Z = 1 << 11,
    KN_POSE_FLIPS = KN_POSE_FLIP_X | KN_POSE_FLIP_Y | KN_POSE_FLIP_Z,
    KN_POSE_REMEMBERED = 1 << 12, ///< Has a history.
    KN_POSE_CHANGED = 1 << 13,    ///< Since the pose that its history settled on.
    KN_POSE_GLIDING = 1 << 14,    ///< That pose is not the previous one.
    KN_POSE_JUMPED = 1 << 15      ///< Its history is void, and begins again with the next step.
};

typedef struct kn_transforms {
    KN_TABLE(kn_pose) poses;
    KN_TABLE(uint16_t) flags;
    KN_TABLE(kn_given) given;
    KN_TABLE(kn_vec2) farthest_origins; ///< See kn_moved: in the plane, and along z.
    KN_TABLE(kn_depth) depths;
    KN_TABLE(kn_affine3) worlds3;
    kn_store pivots;
    kn_store histories[2]; ///< In 2D and in 3D.
    bool has_been_drawn;   ///< Since the latest step.

    // These have room for every slot, so that setting and reading never allocate.
    kn_index_array moved;
    KN_TABLE(uint32_t) ancestors;

    /// A dying entity has left its parent's children, so changes above it no longer mark it stale.
    bool dying_may_be_stale;
} kn_transforms;

static const kn_pose kn_default_pose = { .heading = { 1, 0 },
                                         .scale = { 1, 1 },
                                         .placement.world = { .x = { 1, 0 }, .y = { 0, 1 } } };
static const kn_depth kn_default_depth = { .scale = 1 };

void kn_histories_register(kn_world *world);

// Reading. These take slot 0, and with it a null world.

static inline uint32_t kn_pose_flags(const kn_world *world, uint32_t slot) {
    return slot ? world->transforms->flags.items[slot] : 0;
}

static inline const kn_pose *kn_pose_of(const kn_world *world, uint32_t slot) {
    return slot ? &world->transforms->poses.items[slot] : &kn_default_pose;
}

static inline const kn_depth *kn_depth_of(const kn_world *world, uint32_t slot) {
    return kn_pose_flags(world, slot) & KN_POSE_DEEP ? &world->transforms->depths.items[slot]
                                                     : &kn_default_depth;
}

static inline uint32_t kn_parent_of(const kn_world *world, uint32_t slot) {
    return slot ? kn_node_at(world, slot)->parent : 0;
}

static inline kn_vec3 kn_position_of(const kn_world *world, uint32_t slot) {
    return kn_with_z(kn_pose_of(world, slot)->position, kn_depth_of(world, slot)->position);
}

static inline kn_vec3 kn_scale_of(const kn_world *world, uint32_t slot) {
    return kn_with_z(kn_pose_of(world, slot)->scale, kn_depth_of(world, slot)->scale);
}

static inline kn_vec3 kn_size_of(const kn_world *world, uint32_t slot) {
    return kn_with_z(kn_pose_of(world, slot)->placement.size, kn_depth_of(world, slot)->size);
}

static inline kn_vec3 kn_anchor_of(const kn_world *world, uint32_t slot) {
    return slot ? kn_with_z(world->transforms->given.items[slot].anchor, kn_depth_of(world, slot)->anchor)
                : kn_vec3_zero;
}

static inline kn_vec3 kn_middle_of(const kn_world *world, uint32_t slot) {
    const kn_depth *depth = kn_depth_of(world, slot);
    return kn_with_z(kn_pose_of(world, slot)->placement.middle, (0.5f - depth->anchor) * depth->size);
}

kn_vec3 kn_euler_of(const kn_world *world, uint32_t slot);

/// The rotation alone, as a matrix.
kn_affine3 kn_turn_of(const kn_world *world, uint32_t slot);
kn_affine3 kn_local_matrix_of(const kn_world *world, uint32_t slot);
kn_affine3 kn_world_matrix_of(kn_world *world, uint32_t slot);

// Writing. Values have been checked, and depth reserved where they need it.

static inline void kn_set_pose_flags(kn_world *world, uint32_t slot, uint32_t flags, bool is_set) {
    uint16_t *all = &world->transforms->flags.items[slot];
    *all = (uint16_t)(is_set ? *all | flags : *all & ~flags);
}

static inline void kn_mark_stale(kn_transforms *transforms, uint32_t slot) {
    uint32_t flags = transforms->flags.items[slot] | KN_POSE_STALE | KN_POSE_CHANGED;
    if ((flags & (KN_POSE_WATCHED | KN_POSE_LISTED)) == KN_POSE_WATCHED) {
        flags |= KN_POSE_LISTED;
        KN_PUSH(transforms->moved, slot);
    }
    transforms->flags.items[slot] = (uint16_t)flags;
}

void kn_invalidate_descendants(kn_world *world, uint32_t root);

/// To be called after any change to a local value or to the parent.
static inline void kn_invalidate(kn_world *world, uint32_t slot) {
    if (world->transforms->flags.items[slot] & KN_POSE_STALE) return;
    kn_mark_stale(world->transforms, slot);
    world->transforms->dying_may_be_stale = world->entities.dying.count != 0;
    if (kn_node_at(world, slot)->first_child) kn_invalidate_descendants(world, slot);
}

/// The entity's kn_depth, which it has from now on.
kn_depth *kn_deepen(kn_world *world, uint32_t slot);

static inline void kn_put_position2(kn_world *world, uint32_t slot, kn_vec2 position) {
    kn_vec2 *current = &world->transforms->poses.items[slot].position;
    // Games set every position every frame; that should not keep a resting collider awake.
    if (current->x == position.x && current->y == position.y) return;
    *current = position;
    kn_invalidate(world, slot);
}

void kn_put_position3(kn_world *world, uint32_t slot, kn_vec3 position);
void kn_put_scale(kn_world *world, uint32_t slot, kn_vec3 scale);
void kn_put_box(kn_world *world, uint32_t slot, kn_vec3 size, kn_vec3 anchor);
void kn_put_angle(kn_world *world, uint32_t slot, float radians);
void kn_put_euler(kn_world *world, uint32_t slot, kn_vec3 radians);
void kn_put_quat(kn_world *world, uint32_t slot, kn_quat rotation);

/// Stays an angle if the rotation is about z alone.
void kn_put_turn(kn_world *world, uint32_t slot, const kn_basis *rotation);

/// Reports a size or an anchor that cannot be.
kn_status kn_check_box(kn_world *world, const char *call, kn_vec3 size, kn_vec3 anchor);

/// Finite and not zero.
bool kn_is_rotation(kn_quat q);
kn_status kn_fail_not_rotation(kn_world *world, const char *call);

static inline bool kn_quat_needs_depth(kn_quat q) {
    return q.x != 0 || q.y != 0 || q.z != 0 || q.w != 1;
}

static inline bool kn_is_axis(kn_axis axis) {
    return (unsigned)axis <= KN_AXIS_Z;
}

/// Sets of axes, a bit for each.
enum {
    KN_AXES_XY = 3,
    KN_AXES_XYZ = 7
};

// Whole setters that other setters end in. `call` names the public one in messages.
kn_status kn_set_scale(kn_world *world, const char *call, kn_entity entity, kn_vec3 scale);
kn_status kn_set_display_size(kn_world *world, const char *call, kn_entity entity, kn_vec3 wanted,
                              uint32_t axes);
kn_status kn_set_world_scale(kn_world *world, const char *call, kn_entity entity, kn_vec3 wanted,
                             uint32_t axes);
kn_status kn_set_euler(kn_world *world, const char *call, kn_entity entity, kn_vec3 radians);
kn_status kn_set_quat(kn_world *world, const char *call, kn_entity entity, kn_quat rotation);
kn_status kn_set_transform(kn_world *world, const char *call, kn_entity entity, kn_transform transform);

/// An entity's world matrix, undone. Reports a flat one; `role` says what the entity is to the caller.
typedef struct kn_inverse {
    kn_basis basis;
    kn_dvec world_origin;
} kn_inverse;

kn_status kn_invert(kn_world *world, const char *call, const char *role, const kn_affine3 *m,
                    kn_inverse *inverse);

/// Subtracting the origin first keeps the precision of points far from the world's.
static inline kn_vec3 kn_unmap_point(const kn_inverse *inverse, kn_dvec point) {
    return kn_narrow(kn_basis_apply(&inverse->basis, kn_dsub(point, inverse->world_origin)));
}

/// The door of a setter: reports a stale handle or a value that is not finite, and reserves depth.
static inline kn_status kn_admit(kn_world *world, const char *call, kn_entity entity, const char *what,
                                 bool is_finite, bool needs_depth) {
    if (!kn_slot_of(world, entity)) return kn_fail_stale(world, call, entity);
    if (!is_finite) return kn_fail_not_finite(world, call, what);
    return !needs_depth || kn_reserve_depth(world) ? KN_OK : kn_fail_memory(world, call);
}

#endif
