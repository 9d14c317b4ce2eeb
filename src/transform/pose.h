// The storage of transforms, private to the transform module.
//
// Each table holds what one kind of work touches, since with many entities the time goes on cache misses. The
// third dimension is in tables that are allocated only once something needs them, and skew and pivots are a
// component that few entities have. Slot 0 holds the identity: it is the parent of the roots, and what
// getters read for a stale handle.
#ifndef KN_TRANSFORM_POSE_H
#define KN_TRANSFORM_POSE_H

#include "math/basis.h"
#include "math/inline.h"
#include "math/trig.h"
#include "transform/kernels.h"

#include <string.h>

enum {
    // What the entity has.
    KN_POSE_3D = 1 << 0,         ///< Has a kn_depth.
    KN_POSE_TILTED = 1 << 1,     ///< The rotation is in the kn_depth, not in `cos_sin`.
    KN_POSE_QUATERNION = 1 << 2, ///< That rotation is a quaternion.
    KN_POSE_PIVOTS = 1 << 3,     ///< Has a kn_pivots.
    KN_POSE_FIXED_PIVOTS = 1 << 4,
    KN_POSE_FLIP_X = 1 << 5,
    KN_POSE_FLIP_Y = 1 << 6,
    KN_POSE_FLIP_Z = 1 << 7,
    KN_POSE_FLIPS = KN_POSE_FLIP_X | KN_POSE_FLIP_Y | KN_POSE_FLIP_Z,
    KN_POSE_OFF_CENTER = 1 << 8, ///< The middle of the box is not at the origin.
    KN_POSE_ZERO_SCALE = 1 << 9,
    KN_POSE_SINGULAR_SKEW = 1 << 10,
    KN_POSE_SINGULAR = KN_POSE_ZERO_SCALE | KN_POSE_SINGULAR_SKEW,

    // What is out of date.
    KN_POSE_STALE = 1 << 11,           ///< The world matrix.
    KN_POSE_LOCAL_STALE = 1 << 12,     ///< The kn_local3.
    KN_POSE_PLACEMENT_STALE = 1 << 13, ///< The placement's 2D copy of a 3D world matrix.

    // Valid while the world matrix is fresh.
    KN_POSE_WORLD_3D = 1 << 14,       ///< The entity or an ancestor is 3D, so the placement is only a copy.
    KN_POSE_HAS_WORLD3 = 1 << 15,     ///< The matrix is in `worlds3`, for that reason or for a 3D child.
    KN_POSE_WORLD_SINGULAR = 1 << 16, ///< The entity or an ancestor is singular.

    KN_POSE_WATCHED = 1 << 17,
    /// In the `moved` list. The flag outlives the entity, so that no slot is listed twice.
    KN_POSE_LISTED = 1 << 18,

    KN_POSE_HAS_HISTORY = 1 << 19,
    KN_POSE_CHANGED = 1 << 20,       ///< Since the history's latest pose.
    KN_POSE_INTERPOLATES = 1 << 21,  ///< The history's latest pose differs from its previous one.
    KN_POSE_HISTORY_RESET = 1 << 22, ///< The history is invalid, and restarts with the next step.

    // Like KN_POSE_WATCHED and KN_POSE_LISTED, for the `tracked_moved` list.
    KN_POSE_TRACKED = 1 << 23,
    KN_POSE_TRACKED_LISTED = 1 << 24,
    KN_POSE_PLACED = 1 << 25 ///< The position has been set since the entity was last popped from that list.
};

typedef struct kn_translation {
    kn_vec3 position;
    uint32_t parent; ///< A copy of the node's, so that a refresh need not read the nodes.
} kn_translation;

typedef struct kn_rotation_scale {
    kn_vec2 cos_sin; ///< Of the 2D angle.
    kn_vec2 scale;
} kn_rotation_scale;

/// A local matrix without the position, cached since most changes are to the position alone. Column i is
/// followed by coordinate i of the origin.
typedef struct kn_local3 {
    float column[3][4];
} kn_local3;

/// Values that are stored only so that getters return them as they were set.
typedef struct kn_authored {
    float angle;
    kn_vec2 anchor;
} kn_authored;

/// The dirty flags and lists that setters write. The lists have room for every slot, so a setter never
/// allocates.
typedef struct kn_dirty_state {
    KN_TABLE(uint32_t) flags;
    kn_index_array changed;       ///< Stale, but not yet propagated to their descendants or to `moved`.
    kn_index_array moved;         ///< Watched entities that have changed since they were last taken.
    kn_index_array tracked_moved; ///< Likewise, for tracked entities.
    bool has_unlisted; ///< So many entities have changed that a scan of the flags replaces `changed`.
} kn_dirty_state;

typedef struct kn_transforms {
    kn_dirty_state dirty;
    KN_TABLE(kn_translation) translations;
    KN_TABLE(kn_rotation_scale) rotation_scales;
    KN_TABLE(kn_placement2) placements;
    KN_TABLE(kn_authored) authored;
    KN_TABLE(kn_depth) depths;
    KN_TABLE(kn_local3) locals3;
    KN_TABLE(kn_matrix3) worlds3;
    KN_TABLE(uint32_t) ancestors;
    uint32_t room;        ///< The slots that every table has, including the 3D tables if they exist.
    uint32_t first_moved; ///< The cursor of kn_take_moved.
    const kn_pose_kernels *kernels;
    kn_store pivots;
    kn_store histories[2]; ///< In 2D and in 3D.
    bool has_tracked;      ///< Some entity is, or once was, tracked.
    bool has_been_drawn;   ///< Since the latest step.

    /// A dying entity has left its parent's children, so changes above it no longer mark it stale.
    bool dying_may_be_stale;
} kn_transforms;

static const kn_rotation_scale kn_default_rotation_scale = { .cos_sin = { 1, 0 }, .scale = { 1, 1 } };
static const kn_placement2 kn_default_placement = { .world = { .x = { 1, 0 }, .y = { 0, 1 } } };
static const kn_depth kn_default_depth = { .scale = 1 };

void kn_histories_register(kn_world *world);

// Getters. These accept slot 0, and with it a null world.

static inline uint32_t kn_pose_flags(const kn_world *world, uint32_t slot) {
    return slot ? world->transforms->dirty.flags.items[slot] : 0;
}

static inline const kn_rotation_scale *kn_rotation_scale_of(const kn_world *world, uint32_t slot) {
    return slot ? &world->transforms->rotation_scales.items[slot] : &kn_default_rotation_scale;
}

/// The placement's matrix may be stale.
static inline const kn_placement2 *kn_stored_placement(const kn_world *world, uint32_t slot) {
    return slot ? &world->transforms->placements.items[slot] : &kn_default_placement;
}

static inline const kn_depth *kn_depth_of(const kn_world *world, uint32_t slot) {
    return kn_pose_flags(world, slot) & KN_POSE_3D ? &world->transforms->depths.items[slot]
                                                   : &kn_default_depth;
}

static inline uint32_t kn_parent_of(const kn_world *world, uint32_t slot) {
    return slot ? world->transforms->translations.items[slot].parent : 0;
}

static inline kn_vec3 kn_position_of(const kn_world *world, uint32_t slot) {
    return slot ? world->transforms->translations.items[slot].position : kn_vec3_zero;
}

static inline kn_vec3 kn_scale_of(const kn_world *world, uint32_t slot) {
    return kn_with_z(kn_rotation_scale_of(world, slot)->scale, kn_depth_of(world, slot)->scale);
}

static inline kn_vec3 kn_size_of(const kn_world *world, uint32_t slot) {
    return kn_with_z(kn_stored_placement(world, slot)->size, kn_depth_of(world, slot)->size);
}

static inline kn_vec3 kn_anchor_of(const kn_world *world, uint32_t slot) {
    return slot ? kn_with_z(world->transforms->authored.items[slot].anchor, kn_depth_of(world, slot)->anchor)
                : kn_vec3_zero;
}

static inline kn_vec3 kn_middle_of(const kn_world *world, uint32_t slot) {
    return kn_with_z(kn_stored_placement(world, slot)->middle, kn_depth_of(world, slot)->middle);
}

kn_vec3 kn_euler_of(const kn_world *world, uint32_t slot);

/// The rotation alone, as a matrix.
kn_affine3 kn_rotation_matrix_of(const kn_world *world, uint32_t slot);

/// The local matrix, without the position.
kn_affine3 kn_matrix_without_position(const kn_world *world, uint32_t slot);
kn_affine3 kn_local_matrix_of(const kn_world *world, uint32_t slot);
kn_affine3 kn_world_matrix_of(kn_world *world, uint32_t slot);

// Dirty flags. See stale.c.

static inline void kn_set_pose_flags(kn_world *world, uint32_t slot, uint32_t flags, bool is_set) {
    uint32_t *all = &world->transforms->dirty.flags.items[slot];
    *all = is_set ? *all | flags : *all & ~flags;
}

/// `more` holds further flags to set.
static inline void kn_mark_changed(kn_dirty_state *dirty, uint32_t slot, uint32_t more) {
    uint32_t flags = dirty->flags.items[slot];
    dirty->flags.items[slot] = flags | KN_POSE_STALE | KN_POSE_CHANGED | more;
    if (!(flags & KN_POSE_STALE)) KN_PUSH(dirty->changed, slot);
}

static inline void kn_list_if_watched(kn_dirty_state *dirty, uint32_t slot) {
    if ((dirty->flags.items[slot] & (KN_POSE_WATCHED | KN_POSE_LISTED)) != KN_POSE_WATCHED) return;
    dirty->flags.items[slot] |= KN_POSE_LISTED;
    KN_PUSH(dirty->moved, slot);
}

static inline void kn_list_if_tracked(kn_dirty_state *dirty, uint32_t slot) {
    if ((dirty->flags.items[slot] & (KN_POSE_TRACKED | KN_POSE_TRACKED_LISTED)) != KN_POSE_TRACKED) return;
    dirty->flags.items[slot] |= KN_POSE_TRACKED_LISTED;
    KN_PUSH(dirty->tracked_moved, slot);
}

/// Whether scanning every slot's flags is faster than following a list of this many.
static inline bool kn_are_many(const kn_world *world, uint32_t count) {
    return count > world->entities.slot_count / 3 + 16;
}

/// Whether a nonempty list of slots is nearly sequential. Affects only prefetching.
static inline bool kn_are_dense(const uint32_t *slots, uint32_t count) {
    return slots[count - 1] - slots[0] < 2 * count;
}

/// Call after any change to a local value.
static inline void kn_invalidate(kn_world *world, uint32_t slot) {
    kn_mark_changed(&world->transforms->dirty, slot, KN_POSE_LOCAL_STALE);
}

/// The flags of an entity whose world matrix has just been computed.
static inline uint32_t kn_as_fresh(uint32_t flags, bool is_3d) {
    flags &= ~(uint32_t)(KN_POSE_STALE | KN_POSE_WORLD_SINGULAR);
    uint32_t of_depth = KN_POSE_WORLD_3D | KN_POSE_HAS_WORLD3 | KN_POSE_PLACEMENT_STALE;
    return is_3d ? flags | of_depth : flags & ~of_depth;
}

void kn_propagate_all_changes(kn_world *world);

/// Call before reading KN_POSE_STALE, KN_POSE_CHANGED or the `moved` list.
static inline void kn_propagate_changes(kn_world *world) {
    if (world->transforms->dirty.changed.count || world->transforms->dirty.has_unlisted)
        kn_propagate_all_changes(world);
}

/// An iterator over the slots that have any of some flags, in order. Flags may change meanwhile.
typedef struct kn_flag_scan {
    uint32_t slots[KN_SCAN_ROOM];
    uint32_t count;
    uint32_t next_slot;
} kn_flag_scan;

/// Fills `scan` with the next slots, beginning at `next_slot`. False at the end.
bool kn_scan_flags(const kn_world *world, uint32_t wanted, bool is_set, kn_flag_scan *scan);

// Setters. The values have been validated, and depth reserved where they need it.

/// Returns the entity's kn_depth, creating it if needed.
static inline kn_depth *kn_ensure_depth(kn_world *world, uint32_t slot) {
    if (!(world->transforms->dirty.flags.items[slot] & KN_POSE_3D)) kn_give_depth(world, slot);
    return &world->transforms->depths.items[slot];
}

/// Takes a kn_vec2 or a kn_vec3. False if the position is unchanged: games set every position every frame,
/// and that should not keep a resting collider awake.
static inline bool kn_replace_position(kn_translation *translation, const void *position, size_t size) {
    if (memcmp(translation, position, size) == 0) return false;
    memcpy(translation, position, size);
    return true;
}

static inline void kn_put_position2(kn_world *world, uint32_t slot, kn_vec2 position) {
    kn_transforms *transforms = world->transforms;
    if (kn_replace_position(&transforms->translations.items[slot], &position, sizeof position))
        kn_mark_changed(&transforms->dirty, slot, KN_POSE_PLACED);
}

/// A quaternion that is unit to within rounding is stored as it is, so that it reads back as it was set.
static inline bool kn_is_unit_quat(kn_quat q) {
    return fabsf((q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w) - 1) < 8 * FLT_EPSILON;
}

/// Whether the quaternion is unit and not the identity, and so can be stored directly.
static inline bool kn_is_ready_quat(kn_quat q) {
    return kn_is_unit_quat(q) && q.w < 1;
}

void kn_put_position3(kn_world *world, uint32_t slot, kn_vec3 position);

/// Like kn_put_position3, for a change that does not count as placing the entity: by a velocity, or one that
/// keeps its pose.
void kn_adjust_position(kn_world *world, uint32_t slot, kn_vec3 position);
void kn_put_scale(kn_world *world, uint32_t slot, kn_vec3 scale);
void kn_put_box(kn_world *world, uint32_t slot, kn_vec3 size, kn_vec3 anchor);
void kn_put_angle(kn_world *world, uint32_t slot, float radians);
void kn_put_euler(kn_world *world, uint32_t slot, kn_vec3 radians);
void kn_put_quat(kn_world *world, uint32_t slot, kn_quat rotation);

/// Stores an angle if the rotation is about z alone, and otherwise a quaternion.
void kn_put_rotation(kn_world *world, uint32_t slot, const kn_basis *rotation);

/// Reports an invalid size or anchor.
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

// Validating setters that the public ones share. `call` names the public one in messages.
kn_status kn_set_scale(kn_world *world, const char *call, kn_entity entity, kn_vec3 scale);
kn_status kn_set_display_size(kn_world *world, const char *call, kn_entity entity, kn_vec3 wanted,
                              uint32_t axes);
kn_status kn_set_world_scale(kn_world *world, const char *call, kn_entity entity, kn_vec3 wanted,
                             uint32_t axes);
kn_status kn_set_euler(kn_world *world, const char *call, kn_entity entity, kn_vec3 radians);
kn_status kn_set_quat(kn_world *world, const char *call, kn_entity entity, kn_quat rotation);
kn_status kn_set_transform(kn_world *world, const char *call, kn_entity entity, kn_transform transform);

/// The inverse of a world matrix. kn_invert reports a singular one, naming the entity by its `role`.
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

/// Validates a setter's arguments: reports a stale handle or a value that is not finite, and reserves depth.
static inline kn_status kn_check_setter(kn_world *world, const char *call, kn_entity entity, const char *what,
                                        bool is_finite, bool needs_depth) {
    if (!kn_slot_of(world, entity)) return kn_fail_stale(world, call, entity);
    if (!is_finite) return kn_fail_not_finite(world, call, what);
    return !needs_depth || kn_reserve_depth(world) ? KN_OK : kn_fail_memory(world, call);
}

#endif
