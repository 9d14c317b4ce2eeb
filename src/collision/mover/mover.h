// Movers, and the kinematic bodies of the solids around them.
//
// The invariant: only placing a mover takes it from one side of a solid to the other. A mover's own moves are
// casts, so they preserve that. Any other change, to a mover or a solid, is first synced (kinematic.c), which
// records the body's previous pose, and later resolved (resolve.c), which simulates the change from that
// pose.
#ifndef KN_COLLISION_MOVER_MOVER_H
#define KN_COLLISION_MOVER_MOVER_H

#include "collision/mover/path.h"
#include "collision/narrow/closed_forms.h"
#include "collision/state.h"
#include "math/bounds.h"

#include <kaname/mover.h>

#define KN_DEFAULT_MAX_SLOPE 46.0f // Degrees: a tile's 45 must be a floor whatever the rounding.
#define KN_DEFAULT_SKIN 0.01f

enum {
    KN_MAX_NEIGHBORS = 24,
    KN_MAX_CRUSHERS = 4
};

/// The state of a mover that has no room, which keeps it on its own side of each solid.
typedef struct kn_crush {
    /// The mover collides as its shape shrunk by this fraction: the largest copy that fits.
    double shrinkage;
    kn_dvec lift; ///< The offset from the shrunk shape to the full one, which keeps their feet level.
    kn_entity crushers[KN_MAX_CRUSHERS]; ///< The solids that the mover could not yield to.
    kn_dvec normals[KN_MAX_CRUSHERS];    ///< The direction in which each was pushing.
} kn_crush;

/// The plane of the floor that a mover is dropping through, attached to that floor. `floor` is null when
/// there is no drop.
typedef struct kn_drop {
    kn_entity floor;
    kn_dvec on_floor, normal;
} kn_drop;

/// The pose of a solid or a mover, in enough detail to simulate a change from it.
typedef struct kn_body_pose {
    kn_dpose frame;
    kn_dvec inner_point; ///< A point inside the shape.
    /// For a lone box or sphere, the half size that scales the frame to it; otherwise ones.
    kn_dvec extent;
    kn_dbox bounds;
    double feet; ///< How far a mover extends below its inner point.
} kn_body_pose;

/// The members that an unobstructed move reads come first.
typedef struct kn_mover {
    _Alignas(KN_ALIGNMENT) kn_mover_def def;
    bool has_crush;          ///< `crush` is not empty.
    bool has_plain_parent;   ///< The parent's basis is the identity.
    uint16_t neighbor_count; ///< Above KN_MAX_NEIGHBORS if the list overflowed.
    kn_move_report3 report;
    uint32_t neighbors[KN_MAX_NEIGHBORS]; ///< Unused entries are 0.
    kn_dvec up;                           ///< Zero for a top-down mover.
    double min_floor_cosine;
    float slack; ///< The margin of the fat bounds, in halves of the shortest side.

    kn_dvec jumped_this_step; ///< The sum of the upward moves made in the air.
    kn_dvec carried_this_step;
    double lifted_this_step; ///< Lift from one-way floors that the mover was not standing on.
    kn_drop drop;
    kn_entity parent;
    kn_affine3 parent_matrix;
    kn_crush crush;

    /// The inner point and feet of the last pose, while the mover has no shape, as between two colliders.
    /// They are valid until a step ends with the parent's matrix different from `parent_matrix`.
    bool has_last_pose;
    kn_dvec last_inner_point;
    double last_feet;
} kn_mover;

/// A kinematic body: a mover, or a collider that may block one. Only worlds with movers have them. Every
/// member that affects a result is a function of the entity's current transform and collider.
typedef struct kn_kinematic {
    kn_rounded_box box; ///< The shape if `is_box`, and otherwise its bounds.
    uint32_t change;    ///< The index in `changes`, plus one; or 0.
    bool is_3d : 1, is_box : 1;
    bool is_tiles : 1; ///< A grid that is neither rotated nor flipped.
    bool is_mover : 1, is_soft : 1, may_block : 1;
    bool is_one_way : 1;          ///< Valid if `is_box`.
    bool is_filtered : 1;         ///< The collider has an owner, or masks that exclude something.
    bool is_new : 1;              ///< Added, enabled or placed, so there is no previous pose.
    bool needs_overlap_check : 1; ///< Check for overlaps at the next resolve, even with no change.
    bool may_have_riders : 1;     ///< A mover may be standing on this body.
    bool has_walked_in_crowd : 1; ///< In this step.
    bool is_shallow : 1; ///< That walk stayed within the allowed overlap, so no crowd push is needed.
    bool is_clear : 1;   ///< A mover that is known to overlap no part of any solid, other movers aside.

    kn_dvec center_offset; ///< From the origin to the centre of `box`.
    kn_vec3 origin;
    float size;       ///< The longest side of the bounds.
    float skin;       ///< At least the body's tolerance; for a solid, exactly that.
    float skin_range; ///< While no coordinate of the origin exceeds this, the skin is the configured one.
    kn_vec3 fat_center, fat_half;

    float farthest_above; ///< The parent's kn_farthest.
    uint32_t layer;
    double tiles_per_unit[2];
    kn_dvec inner_offset;
    double feet;
    kn_vec3 axes[3], extent;
    uint64_t shape_hash; ///< 0 for a lone box or sphere, whose every change can be simulated.
} kn_kinematic;

/// When a mover cannot yield to everything that pushes it, the lowest priority is let through.
typedef enum kn_push_priority {
    KN_PRIORITY_CARRIED, ///< A mover that is only carried, and so pushes no other.
    KN_PRIORITY_PUSHED,
    KN_PRIORITY_DRIVEN, ///< A moving solid, or a mover that is blocked by one.
    KN_PRIORITY_FIXED
} kn_push_priority;

/// The result of resolving one mover.
typedef struct kn_outcome {
    kn_dvec offset, carried;
    double lifted;
    kn_crush crush;
    bool is_crushed;
    bool has_new_floor;
    uint32_t floor; ///< A slot, or 0.
    kn_dvec floor_normal;
    kn_push_priority priority;
    /// The direction in which the mover could not be pushed, if that set its priority.
    kn_dvec blocked_normal;
    uint32_t pusher; ///< The slot of the last solid to push the mover, or 0.
} kn_outcome;

/// A change that has been synced, and not yet resolved.
typedef struct kn_change {
    uint32_t slot; ///< 0 if the body has been removed since.
    kn_body_pose from;
    kn_affine3 parent_from;
    bool has_parent_from; ///< The body is a mover, and still has the same parent.
    /// The change is a mover's own move, which affects only riders and non-solid movers.
    bool has_walked;

    // Used only during a resolve.
    bool moves, is_queued, is_solved;
    uint32_t solve_count;
    uint32_t solved_at; ///< The latest position in the queue.
    kn_screw_path path;
    kn_outcome outcome;
} kn_change;

/// A convex part in world space.
typedef struct kn_piece {
    kn_rounded_box box; ///< The part if `is_box`, and otherwise its bounds.
    bool is_box;
    kn_convex convex; ///< Valid unless `is_box`.
} kn_piece;

typedef enum kn_obstacle_role {
    KN_OBSTACLE_HARD,
    KN_OBSTACLE_PENETRATING, ///< The mover overlaps the obstacle already.
    KN_OBSTACLE_YIELDING     ///< Another mover, which will yield when it is solved.
} kn_obstacle_role;

typedef struct kn_obstacle {
    uint32_t slot;
    kn_part part;
    kn_obstacle_role role;
    bool is_one_way, is_mover, moves;
    /// The obstacle is a round mover, and its plane is at the skin, as of `measured_at`.
    bool is_touching;
    int32_t tile_count; ///< Above 1 for a row of merged plain tiles, of which `part` is the first.
    /// The cached separating plane, valid if `measured_shape` is the move's `shape`: the distance at any
    /// offset is at least `gap` plus the offset along `normal`.
    uint32_t measured_shape;
    kn_dvec normal;
    double gap;
    kn_dvec motion; ///< If `moves`: the obstacle's displacement during the mover's cast.
    kn_piece piece;
} kn_obstacle;

typedef struct kn_penetration {
    uint32_t slot;
    kn_part part;
    kn_separation separation;
} kn_penetration;

typedef struct kn_crowd_push {
    uint32_t slot;
    bool is_free; ///< No solid is within reach.
    kn_vec3 motion;
} kn_crowd_push;

/// Handles, with twice the capacity, for sorting.
typedef KN_ARRAY(uint64_t) kn_key_array;

typedef struct kn_mover_system {
    kn_store kinematics;
    /// By slot. An envelope bounds its body over the whole of any change; a mover's also reaches its floor.
    KN_TABLE(kn_envelope) envelopes;
    kn_broad_phase broad; ///< Of the fat bounds.
    uint32_t renewed_count, steps_since_batch;
    bool is_batch_due; ///< At the end of the coming step.
    bool is_resolved;  ///< No change was left pending at this step's detection.

    kn_slot_set pending; ///< Bodies that are new, have a change, or need an overlap check.
    KN_ARRAY(kn_change) changes;
    kn_slot_set active;  ///< Movers that need processing at the end of the step.
    kn_slot_set crowded; ///< Includes at least one of any two soft movers that overlap.

    // Scratch space.
    kn_index_array found;
    kn_key_array candidates, order, push_order;
    KN_ARRAY(kn_piece) pieces;
    KN_ARRAY(kn_obstacle) obstacles;
    KN_ARRAY(kn_penetration) penetrations;
    KN_ARRAY(kn_crowd_push) crowd_pushes;
    kn_index_array queues[2]; ///< Solid movers, then the others.
} kn_mover_system;

static inline kn_mover_system *kn_system_of(const kn_world *world) {
    return world->collision->mover_system;
}

static inline kn_mover *kn_mover_at(const kn_world *world, uint32_t slot) {
    const kn_store *store = &world->collision->movers;
    return (kn_mover *)store->data.items + (store->places.items[slot] - 1);
}

static inline kn_kinematic *kn_kinematic_at(const kn_mover_system *system, uint32_t slot) {
    const kn_store *store = &system->kinematics;
    return (kn_kinematic *)store->data.items + (store->places.items[slot] - 1);
}

/// Null if the body has no change.
static inline kn_change *kn_change_of(const kn_mover_system *system, const kn_kinematic *body) {
    return body->change ? &system->changes.items[body->change - 1] : NULL;
}

static inline bool kn_is_pending(const kn_kinematic *body) {
    return body->change || body->is_new || body->needs_overlap_check;
}

static inline kn_dbox kn_bounds_of_kinematic(const kn_kinematic *body) {
    return kn_rounded_box_bounds(&body->box, body->is_3d);
}

static inline double kn_tolerance_of(const kn_kinematic *body) {
    double farthest = kn_dmax(kn_dlargest(kn_dabs(kn_widen(body->origin))), body->farthest_above);
    return kn_dmax(kn_dlargest(kn_dbox_reach(kn_bounds_of_kinematic(body))), farthest) * KN_OVERLAP_TOLERANCE;
}

static inline kn_dvec kn_inner_point_of(const kn_kinematic *body) {
    return kn_dadd(kn_widen(body->origin), body->inner_offset);
}

/// An envelope's margin, in skins, so that a mover's envelope touches the floor that it stands on.
#define KN_ENVELOPE_MARGIN 4.0f

/// Identifies the layer and dimension: a neighbour list may hold a slot that another space has since reused.
static inline float kn_space_number(const kn_kinematic *body) {
    return body->is_3d ? -1 - (float)body->layer : (float)body->layer;
}

/// The envelope of the body over a region of offsets.
static inline kn_envelope kn_envelope_of(const kn_kinematic *body, const kn_rounded_box *region) {
    return (kn_envelope){ kn_narrow(kn_dadd(body->box.center, region->center)),
                          (float)(body->box.radius + region->radius),
                          kn_narrow(kn_dadd(body->box.half, region->half)), kn_space_number(body) };
}

static inline kn_envelope kn_envelope_of_box(const kn_kinematic *body, kn_dbox box, float margin) {
    return (kn_envelope){ kn_narrow(box.center), margin, kn_narrow(box.half), kn_space_number(body) };
}

static inline kn_dbox kn_bounds_of_envelope(const kn_envelope *envelope) {
    return kn_dbox_grown((kn_dbox){ kn_widen(envelope->center), kn_widen(envelope->half) }, envelope->radius);
}

static inline bool kn_is_within_fat(const kn_kinematic *body, const kn_envelope *envelope) {
    kn_vec3 between = kn_abs3(kn_sub3(envelope->center, body->fat_center));
    kn_vec3 clearance = kn_sub3(kn_sub3(body->fat_half, envelope->half), between);
    return kn_min(kn_min(clearance.x, clearance.y), clearance.z) >= envelope->radius;
}

static inline bool kn_passes_mover_filters(const kn_world *world, uint32_t a, const kn_kinematic *a_body,
                                           uint32_t b, const kn_kinematic *b_body) {
    return !(a_body->is_filtered || b_body->is_filtered) || kn_passes_masks_and_owners(world, a, b);
}

static inline void kn_leave_floor(kn_mover *mover) {
    mover->report.on_floor = false;
    mover->report.floor = kn_entity_null;
    mover->report.floor_normal = kn_vec3_zero;
}

// mover.c

/// Reports an entity that is dead or is not a mover.
kn_status kn_require_mover(kn_world *world, const char *call, kn_entity entity);

/// Clears the mover's contacts and history.
void kn_reset_mover(kn_mover *mover);

/// A `floor` of 0 leaves the floor.
void kn_stand_on(kn_world *world, kn_mover *mover, uint32_t floor, kn_dvec normal);

/// Whether a drop is in progress, and the point is not yet clearly below the drop's floor.
bool kn_is_in_drop(kn_world *world, const kn_drop *drop, bool is_3d, kn_dvec point, double skin);

// kinematic.c

void kn_kinematics_register(kn_world *world);

/// Updates the kinematic bodies from their entities, and lists the changes. Moves nothing. False if memory
/// runs out.
bool kn_sync_kinematics(kn_world *world);

kn_body_pose kn_body_pose_of(const kn_kinematic *body);

/// Returns the body's change, starting one from the current pose if there is none. Null if memory runs out.
kn_change *kn_begin_change(kn_world *world, uint32_t slot);

void kn_request_overlap_check(kn_mover_system *system, uint32_t slot);

/// Sets the body's envelope, extended to contain `more` unless that is null.
void kn_bound_kinematic(kn_world *world, uint32_t slot, const kn_dbox *more);

/// Moves a mover's entity by an offset in world space.
void kn_shift_mover(kn_world *world, uint32_t slot, kn_vec3 offset);

/// A faster kn_shift_mover, for a move within the region for which the neighbours were just found.
static inline void kn_shift_within_reach(kn_world *world, uint32_t slot, kn_kinematic *body,
                                         const kn_mover *mover, kn_vec3 offset) {
    kn_vec3 far = kn_add3(kn_abs3(body->origin), kn_abs3(offset));
    if (!mover->has_plain_parent || body->is_3d || !(kn_max(far.x, far.y) < body->skin_range)) {
        kn_shift_mover(world, slot, offset);
        return;
    }
    kn_vec3 origin = kn_advance_tracked(world, slot, offset);
    if (isnan(origin.x)) origin = kn_add3(body->origin, offset);
    kn_envelope *envelope = &kn_system_of(world)->envelopes.items[slot];
    body->origin.x = origin.x, body->origin.y = origin.y;
    envelope->center.x = (float)(body->box.center.x = origin.x + body->center_offset.x);
    envelope->center.y = (float)(body->box.center.y = origin.y + body->center_offset.y);
}

// neighbors.c

/// Renews the body's fat bounds if they no longer contain its envelope. False if memory runs out.
bool kn_update_fat_bounds(kn_world *world, uint32_t slot, kn_dvec heading);

// The next four functions list in `candidates`, in order of id, the bodies that a body may touch. They return
// false if memory runs out.

/// Lists the bodies whose envelopes the swept box touches.
bool kn_find_neighbors_along(kn_world *world, uint32_t slot, kn_dbox box, kn_dvec motion);

/// Lists the bodies whose envelopes touch `reach`.
bool kn_search_for_neighbors(kn_world *world, uint32_t slot, const kn_envelope *reach);

/// Lists the mover's neighbours whose bits are set.
bool kn_pick_neighbors(kn_world *world, const kn_mover *mover, uint32_t bits);

/// kn_search_for_neighbors for a mover, which can usually use its neighbour list instead.
static inline bool kn_find_neighbors(kn_world *world, uint32_t slot, const kn_kinematic *body,
                                     const kn_mover *mover, const kn_envelope *reach) {
    kn_mover_system *system = kn_system_of(world);
    if (mover->neighbor_count > KN_MAX_NEIGHBORS || !kn_is_within_fat(body, reach))
        return kn_search_for_neighbors(world, slot, reach);
    uint32_t bits = system->broad.context.kernels->touch_envelopes(system->envelopes.items, mover->neighbors,
                                                                   mover->neighbor_count, reach);
    system->candidates.count = 0;
    return !bits || kn_pick_neighbors(world, mover, bits);
}

/// Call once a step. When a batch is due, renews the fat bounds and neighbour lists of all moving bodies.
bool kn_renew_neighbors(kn_world *world);

// resolve.c

/// Simulates every pending change, and moves the movers accordingly. False if memory runs out; the changes
/// then stay pending.
bool kn_resolve_changes(kn_world *world);

// crowd.c

/// Pushes overlapping soft movers apart. False if memory runs out.
bool kn_spread_crowd(kn_world *world, float dt);

#endif
