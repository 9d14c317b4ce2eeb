// How transforms are stored. Only this module includes it.
//
// Each table holds what one kind of work touches, since with many entities the time goes on fetching. The
// third dimension is in tables that a world has only once something needs them, and skew and pivots are a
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
    KN_POSE_DEEP = 1 << 0,       ///< A kn_depth.
    KN_POSE_TILTED = 1 << 1,     ///< Its rotation in the kn_depth, not in the heading.
    KN_POSE_QUATERNION = 1 << 2, ///< That as a quaternion.
    KN_POSE_PIVOTS = 1 << 3,     ///< A kn_pivots.
    KN_POSE_FIXED_PIVOTS = 1 << 4,
    KN_POSE_FLIP_X = 1 << 5,
    KN_POSE_FLIP_Y = 1 << 6,
    KN_POSE_FLIP_Z = 1 << 7,
    KN_POSE_FLIPS = KN_POSE_FLIP_X | KN_POSE_FLIP_Y | KN_POSE_FLIP_Z,
    KN_POSE_OFF_CENTER = 1 << 8, ///< The middle of its box away from its origin.
    KN_POSE_ZERO_SCALE = 1 << 9,
    KN_POSE_FLAT_SKEW = 1 << 10,
    KN_POSE_FLAT = KN_POSE_ZERO_SCALE | KN_POSE_FLAT_SKEW,

    // What is out of date.
    KN_POSE_STALE = 1 << 11,           ///< The world matrix.
    KN_POSE_LOCAL_STALE = 1 << 12,     ///< The kn_local3.
    KN_POSE_PLACEMENT_STALE = 1 << 13, ///< What the placement has of a world matrix that is in 3D.

    // Of a fresh world matrix.
    KN_POSE_WORLD_DEEP = 1 << 14, ///< The entity or an ancestor is deep, so it is not in the placement.
    KN_POSE_HAS_WORLD3 = 1 << 15, ///< It is in `worlds3`, for that reason or for a deep child's sake.
    KN_POSE_WORLD_FLAT = 1 << 16, ///< The entity or an ancestor is flat.

    KN_POSE_WATCHED = 1 << 17,
    KN_POSE_LISTED = 1 << 18, ///< Among the moved. It outlives the entity, so no slot is listed twice.

    KN_POSE_REMEMBERED = 1 << 19, ///< Has a history.
    KN_POSE_CHANGED = 1 << 20,    ///< Since the pose that its history settled on.
    KN_POSE_GLIDING = 1 << 21,    ///< That pose is not the previous one.
    KN_POSE_JUMPED = 1 << 22,     ///< Its history is void, and begins again with the next step.

    // Watching and listing again, for the list of the disturbed.
    KN_POSE_TRACKED = 1 << 23,
    KN_POSE_DISTURBED = 1 << 24,
    KN_POSE_PLACED = 1 << 25 ///< Its position has been set since it was last taken off that list.
};

typedef struct kn_spot {
    kn_vec3 position;
    uint32_t parent; ///< A copy of the node's, which spares a refresh that table.
} kn_spot;

typedef struct kn_turn {
    kn_vec2 heading; ///< The cosine and sine of the angle.
    kn_vec2 scale;
} kn_turn;

/// A local matrix less the position, kept since most changes are to that alone. Column i is followed by
/// coordinate i of the origin.
typedef struct kn_local3 {
    float column[3][4];
} kn_local3;

/// Values that are kept only to be read back as they were set.
typedef struct kn_given {
    float angle;
    kn_vec2 anchor;
} kn_given;

/// What a setter writes besides the value. The lists have room for every slot, so it never allocates.
typedef struct kn_marks {
    KN_TABLE(uint32_t) flags;
    kn_index_array changed;   ///< Stale, but not yet spread to their descendants or to the moved.
    kn_index_array moved;     ///< Watched, and changed since they were taken.
    kn_index_array disturbed; ///< The same for the tracked.
    bool has_unlisted;        ///< So many have changed that they are to be found by their flags instead.
} kn_marks;

typedef struct kn_transforms {
    kn_marks marks;
    KN_TABLE(kn_spot) spots;
    KN_TABLE(kn_turn) turns;
    KN_TABLE(kn_placement2) placements;
    KN_TABLE(kn_given) given;
    KN_TABLE(kn_depth) depths;
    KN_TABLE(kn_local3) locals3;
    KN_TABLE(kn_matrix3) worlds3;
    KN_TABLE(uint32_t) ancestors;
    uint32_t room;        ///< The slots that every table has, those for depth too if they are there at all.
    uint32_t first_moved; ///< While the moved are being taken.
    const kn_pose_kernels *kernels;
    kn_store pivots;
    kn_store histories[2]; ///< In 2D and in 3D.
    bool has_tracked;      ///< Or ever has had.
    bool has_been_drawn;   ///< Since the latest step.

    /// A dying entity has left its parent's children, so changes above it no longer mark it stale.
    bool dying_may_be_stale;
} kn_transforms;

static const kn_turn kn_default_turn = { .heading = { 1, 0 }, .scale = { 1, 1 } };
static const kn_placement2 kn_default_placement = { .world = { .x = { 1, 0 }, .y = { 0, 1 } } };
static const kn_depth kn_default_depth = { .scale = 1 };

void kn_histories_register(kn_world *world);

// Reading. These take slot 0, and with it a null world.

static inline uint32_t kn_pose_flags(const kn_world *world, uint32_t slot) {
    return slot ? world->transforms->marks.flags.items[slot] : 0;
}

static inline const kn_turn *kn_planar_turn_of(const kn_world *world, uint32_t slot) {
    return slot ? &world->transforms->turns.items[slot] : &kn_default_turn;
}

/// Its matrix may be stale.
static inline const kn_placement2 *kn_stored_placement(const kn_world *world, uint32_t slot) {
    return slot ? &world->transforms->placements.items[slot] : &kn_default_placement;
}

static inline const kn_depth *kn_depth_of(const kn_world *world, uint32_t slot) {
    return kn_pose_flags(world, slot) & KN_POSE_DEEP ? &world->transforms->depths.items[slot]
                                                     : &kn_default_depth;
}

static inline uint32_t kn_parent_of(const kn_world *world, uint32_t slot) {
    return slot ? world->transforms->spots.items[slot].parent : 0;
}

static inline kn_vec3 kn_position_of(const kn_world *world, uint32_t slot) {
    return slot ? world->transforms->spots.items[slot].position : kn_vec3_zero;
}

static inline kn_vec3 kn_scale_of(const kn_world *world, uint32_t slot) {
    return kn_with_z(kn_planar_turn_of(world, slot)->scale, kn_depth_of(world, slot)->scale);
}

static inline kn_vec3 kn_size_of(const kn_world *world, uint32_t slot) {
    return kn_with_z(kn_stored_placement(world, slot)->size, kn_depth_of(world, slot)->size);
}

static inline kn_vec3 kn_anchor_of(const kn_world *world, uint32_t slot) {
    return slot ? kn_with_z(world->transforms->given.items[slot].anchor, kn_depth_of(world, slot)->anchor)
                : kn_vec3_zero;
}

static inline kn_vec3 kn_middle_of(const kn_world *world, uint32_t slot) {
    return kn_with_z(kn_stored_placement(world, slot)->middle, kn_depth_of(world, slot)->middle);
}

kn_vec3 kn_euler_of(const kn_world *world, uint32_t slot);

/// The rotation alone, as a matrix.
kn_affine3 kn_turn_of(const kn_world *world, uint32_t slot);

/// The local matrix, less the position.
kn_affine3 kn_unplaced_matrix_of(const kn_world *world, uint32_t slot);
kn_affine3 kn_local_matrix_of(const kn_world *world, uint32_t slot);
kn_affine3 kn_world_matrix_of(kn_world *world, uint32_t slot);

// Marking. See stale.c.

static inline void kn_set_pose_flags(kn_world *world, uint32_t slot, uint32_t flags, bool is_set) {
    uint32_t *all = &world->transforms->marks.flags.items[slot];
    *all = is_set ? *all | flags : *all & ~flags;
}

/// `more` is any flags to set with that.
static inline void kn_mark_changed(kn_marks *marks, uint32_t slot, uint32_t more) {
    uint32_t flags = marks->flags.items[slot];
    marks->flags.items[slot] = flags | KN_POSE_STALE | KN_POSE_CHANGED | more;
    if (!(flags & KN_POSE_STALE)) KN_PUSH(marks->changed, slot);
}

static inline void kn_list_if_watched(kn_marks *marks, uint32_t slot) {
    if ((marks->flags.items[slot] & (KN_POSE_WATCHED | KN_POSE_LISTED)) != KN_POSE_WATCHED) return;
    marks->flags.items[slot] |= KN_POSE_LISTED;
    KN_PUSH(marks->moved, slot);
}

static inline void kn_list_if_tracked(kn_marks *marks, uint32_t slot) {
    if ((marks->flags.items[slot] & (KN_POSE_TRACKED | KN_POSE_DISTURBED)) != KN_POSE_TRACKED) return;
    marks->flags.items[slot] |= KN_POSE_DISTURBED;
    KN_PUSH(marks->disturbed, slot);
}

/// Whether it is quicker to look through every slot's flags than to follow a list of this many.
static inline bool kn_are_many(const kn_world *world, uint32_t count) {
    return count > world->entities.slot_count / 3 + 16;
}

/// Whether some slots, at least one, look like a pass through the tables. It only chooses how to fetch ahead.
static inline bool kn_are_dense(const uint32_t *slots, uint32_t count) {
    return slots[count - 1] - slots[0] < 2 * count;
}

/// To be called after any change to a local value.
static inline void kn_invalidate(kn_world *world, uint32_t slot) {
    kn_mark_changed(&world->transforms->marks, slot, KN_POSE_LOCAL_STALE);
}

/// The flags of an entity whose world matrix has just been made.
static inline uint32_t kn_as_fresh(uint32_t flags, bool is_deep) {
    flags &= ~(uint32_t)(KN_POSE_STALE | KN_POSE_WORLD_FLAT);
    uint32_t of_depth = KN_POSE_WORLD_DEEP | KN_POSE_HAS_WORLD3 | KN_POSE_PLACEMENT_STALE;
    return is_deep ? flags | of_depth : flags & ~of_depth;
}

void kn_spread_all_changes(kn_world *world);

/// Must come before KN_POSE_STALE, KN_POSE_CHANGED or the list of the moved is read.
static inline void kn_spread_changes(kn_world *world) {
    if (world->transforms->marks.changed.count || world->transforms->marks.has_unlisted)
        kn_spread_all_changes(world);
}

/// A walk over the slots that have any of some flags, in order. Flags may change as it goes.
typedef struct kn_flag_scan {
    uint32_t slots[KN_SCAN_ROOM];
    uint32_t count;
    uint32_t next_slot;
} kn_flag_scan;

/// Fills `scan` with the next slots, beginning at `next_slot`. False at the end.
bool kn_scan_flags(const kn_world *world, uint32_t wanted, bool is_set, kn_flag_scan *scan);

// Writing. Values have been checked, and depth reserved where they need it.

/// The entity's kn_depth, which it has from now on.
static inline kn_depth *kn_deepen(kn_world *world, uint32_t slot) {
    if (!(world->transforms->marks.flags.items[slot] & KN_POSE_DEEP)) kn_give_depth(world, slot);
    return &world->transforms->depths.items[slot];
}

/// Takes a kn_vec2 or a kn_vec3. False if it was there already: games set every position every frame, and
/// that should not keep a resting collider awake.
static inline bool kn_replace_position(kn_spot *spot, const void *position, size_t size) {
    if (memcmp(spot, position, size) == 0) return false;
    memcpy(spot, position, size);
    return true;
}

static inline void kn_put_position2(kn_world *world, uint32_t slot, kn_vec2 position) {
    kn_transforms *transforms = world->transforms;
    if (kn_replace_position(&transforms->spots.items[slot], &position, sizeof position))
        kn_mark_changed(&transforms->marks, slot, KN_POSE_PLACED);
}

/// One that is as near to length 1 as floats get is stored as it is, so that it reads back as it was set.
static inline bool kn_is_unit_quat(kn_quat q) {
    return fabsf((q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w) - 1) < 8 * FLT_EPSILON;
}

/// Whether it can be stored with nothing more done.
static inline bool kn_is_ready_quat(kn_quat q) {
    return kn_is_unit_quat(q) && q.w < 1;
}

void kn_put_position3(kn_world *world, uint32_t slot, kn_vec3 position);

/// The same for a change that does not count as placing the entity: a velocity's, or one that keeps its pose.
void kn_adjust_position(kn_world *world, uint32_t slot, kn_vec3 position);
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
