// Movers, and what they know of the solids around them.
//
// The invariant: only placing a mover takes it from one side of a solid to the other. Its own moves are
// casts, so they keep that. Any other change, to a mover or a solid, is first noticed (kinematic.c), which
// notes the stance that the entity last had, and later resolved (resolve.c), which plays the change from that
// stance.
#ifndef KN_COLLISION_MOVER_MOVER_H
#define KN_COLLISION_MOVER_MOVER_H

#include "collision/mover/path.h"
#include "collision/narrow/closed_forms.h"
#include "collision/state.h"
#include "math/bounds.h"

#include <kaname/mover.h>

enum {
    KN_MAX_NEIGHBORS = 24,
    KN_MAX_CRUSHERS = 4
};

/// What a mover with no room remembers, so that it stays on its own side.
typedef struct kn_crush {
    double shrinkage; ///< It collides as its shape less this fraction, which is the most that fits.
    kn_dvec lift;     ///< From that smaller shape to the whole one, so that their feet are level.
    kn_entity crushers[KN_MAX_CRUSHERS]; ///< The solids that it could not give way to.
    kn_dvec normals[KN_MAX_CRUSHERS];    ///< The way that each was pushing.
} kn_crush;

/// The plane of the floor that it is dropping through, which moves with that floor. Null when it is not
/// dropping.
typedef struct kn_drop {
    kn_entity floor;
    kn_dvec on_floor, normal;
} kn_drop;

/// Where a solid or a mover is, in enough detail to play its change to somewhere else.
typedef struct kn_body_pose {
    kn_dpose frame;
    kn_dvec inner_point; ///< A point inside the shape.
    kn_dvec extent;      ///< What scales the frame to a shape that is one box or sphere; otherwise ones.
    kn_dbox bounds;
    double feet; ///< How far a mover reaches below its seed.
} kn_body_pose;

/// What a move that meets nothing touches comes first.
typedef struct kn_mover {
    _Alignas(KN_ALIGNMENT) kn_mover_def def;
    bool has_crush;          ///< `crush` is not empty.
    bool has_plain_parent;   ///< The parent's basis is the identity.
    uint16_t neighbor_count; ///< Over the limit if they did not fit.
    kn_move_report3 report;
    uint32_t neighbors[KN_MAX_NEIGHBORS]; ///< The rest are 0.
    kn_dvec up;                           ///< Zero if it is top-down.
    double min_floor_cosine;
    float slack; ///< The margin of its fat bounds, in halves of its shortest side.

    kn_dvec jumped_this_step; ///< Its moves that went up through the air.
    kn_dvec carried_this_step;
    double lifted_this_step; ///< By one-way floors that it was not standing on.
    kn_drop drop;
    kn_entity parent;
    kn_affine3 parent_matrix;
    kn_crush crush;

    /// While it has no shape, as between two colliders: the seed and feet of its last stance. They count
    /// until a step ends with its parent elsewhere than `parent_matrix`.
    bool has_last_pose;
    kn_dvec last_inner_point;
    double last_feet;
} kn_mover;

/// A kinematic body: a mover, or a collider that may block one. Only worlds with movers have them. All that
/// bears on a result is a function of the entity's present transform and collider.
typedef struct kn_kinematic {
    kn_rounded_box box; ///< The shape if `is_box`, and otherwise its bounds.
    uint32_t change;    ///< Its index among the changes, plus one; or 0.
    bool is_3d : 1, is_box : 1;
    bool is_tiles : 1; ///< A grid that is neither turned nor flipped.
    bool is_mover : 1, is_soft : 1, may_block : 1;
    bool is_one_way : 1;          ///< Of a box.
    bool is_filtered : 1;         ///< It has an owner, or masks that rule something out.
    bool is_new : 1;              ///< It was added, enabled or placed, and so has come from nowhere.
    bool needs_overlap_check : 1; ///< It is to be checked for overlaps, though it may not have changed.
    bool may_have_riders : 1;     ///< A mover may be standing on it.
    bool has_walked_in_crowd : 1; ///< It has walked in the soft crowd in this step.
    bool is_shallow : 1;          ///< And was no deeper in that than it may go, so it needs no shove.
    bool is_clear : 1; ///< A mover that is known to overlap no part of any solid that is not a mover.

    kn_dvec center_offset; ///< From the origin.
    kn_vec3 origin;
    float size;       ///< The longest side of its bounds.
    float skin;       ///< At least its tolerance, and for a solid just that.
    float skin_range; ///< While no coordinate of its origin is beyond this, its skin is the one that it was
                      ///< given.
    kn_vec3 fat_center, fat_half;

    float farthest_above; ///< Its parent's kn_farthest.
    uint32_t layer;
    double tiles_per_unit[2];
    kn_dvec inner_offset;
    double feet;
    kn_vec3 axes[3], extent;
    uint64_t shape_hash; ///< 0 for one box or sphere, whose every change can be played.
} kn_kinematic;

/// When a mover cannot give way to all that pushes it, the lowest of these is let through.
typedef enum kn_push_priority {
    KN_PRIORITY_CARRIED, ///< A mover that is only carried, and so pushes no other.
    KN_PRIORITY_PUSHED,
    KN_PRIORITY_DRIVEN, ///< A solid that moves, or a mover that is braced against one.
    KN_PRIORITY_FIXED
} kn_push_priority;

/// What resolving makes of a mover.
typedef struct kn_outcome {
    kn_dvec offset, carried;
    double lifted;
    kn_crush crush;
    bool is_crushed;
    bool has_new_floor;
    uint32_t floor; ///< A slot, or 0.
    kn_dvec floor_normal;
    kn_push_priority priority;
    kn_dvec blocked_normal; ///< The way that it could not be pushed, if its firmness comes from that.
    uint32_t pusher;        ///< The slot of the last solid to push it, or 0.
} kn_outcome;

/// A change that has been noticed, and not yet resolved.
typedef struct kn_change {
    uint32_t slot; ///< 0 if the entity has left play since.
    kn_body_pose from;
    kn_affine3 parent_from;
    bool has_parent_from; ///< It is a mover, and still has the same parent.
    bool has_walked;      ///< It is a mover's own move, which only riders and movers that are not solid feel.

    // While it is being resolved.
    bool moves, is_queued, is_solved;
    uint32_t solve_count;
    uint32_t solved_at; ///< Its last place in the queue.
    kn_screw_path path;
    kn_outcome outcome;
} kn_change;

/// A convex part in world space.
typedef struct kn_piece {
    kn_rounded_box box; ///< The part if `is_box`, and otherwise its bounds.
    bool is_box;
    kn_convex convex; ///< Unless it is a box.
} kn_piece;

typedef enum kn_obstacle_role {
    KN_OBSTACLE_HARD,
    KN_OBSTACLE_PENETRATING, ///< The mover is in it already.
    KN_OBSTACLE_YIELDING     ///< A mover that will give way in its turn.
} kn_obstacle_role;

typedef struct kn_obstacle {
    uint32_t slot;
    kn_part part;
    kn_obstacle_role role;
    bool is_one_way, is_mover, moves;
    bool is_touching;   ///< It is a round mover, and the plane below is at the skin, where the room was
                        ///< measured.
    int32_t tile_count; ///< Above 1 if it is a run of plain tiles in a row, of which `part` is the first.
    /// The latest separating plane, if it is of this shape of the mover: the distance at any offset is at
    /// least `gap` plus the offset along `normal`.
    uint32_t measured_shape;
    kn_dvec normal;
    double gap;
    kn_dvec motion; ///< If it moves: how far it goes while the mover makes its cast.
    kn_piece piece;
} kn_obstacle;

typedef struct kn_penetration {
    uint32_t slot;
    kn_part part;
    kn_separation separation;
} kn_penetration;

typedef struct kn_crowd_push {
    uint32_t slot;
    bool is_free; ///< No solid is within its reach.
    kn_vec3 motion;
} kn_crowd_push;

/// Handles, with as much room again for sorting them.
typedef KN_ARRAY(uint64_t) kn_key_array;

typedef struct kn_mover_system {
    kn_store kinematics;
    /// By slot: each holds a kinematic body over the whole of any change, and a mover's its floor's surface
    /// too.
    KN_TABLE(kn_envelope) envelopes;
    kn_broad_phase broad; ///< Of the fat bounds.
    uint32_t renewed_count, steps_since_batch;
    bool is_batch_due; ///< At the end of the coming step.
    bool is_resolved;  ///< No change was left waiting for this step's detection.

    kn_slot_set pending; ///< Those that are new or shaken, or have a change.
    KN_ARRAY(kn_change) changes;
    kn_slot_set active;  ///< Movers that the end of the step must see to.
    kn_slot_set crowded; ///< At least one of any two of the soft crowd that overlap.

    // Scratch space.
    kn_index_array found;
    kn_key_array candidates, order, push_order;
    KN_ARRAY(kn_piece) pieces;
    KN_ARRAY(kn_obstacle) obstacles;
    KN_ARRAY(kn_penetration) penetrations;
    KN_ARRAY(kn_crowd_push) crowd_pushes;
    kn_index_array queues[2]; ///< Of solid movers, and of the others.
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

/// Null if it has none.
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

/// An envelope has this margin, in skins, so that a mover's touches the floor that it stands on.
#define KN_ENVELOPE_MARGIN 4.0f

/// A list of neighbours may still have a slot that an entity in another space has taken since.
static inline float kn_space_number(const kn_kinematic *body) {
    return body->is_3d ? -1 - (float)body->layer : (float)body->layer;
}

/// Of the body, moved to anywhere in a region of offsets.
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

/// Forgets what it has met and where it has been.
void kn_reset_mover(kn_mover *mover);

/// 0 leaves the floor.
void kn_stand_on(kn_world *world, kn_mover *mover, uint32_t floor, kn_dvec normal);

/// Whether it is dropping, and the point is not yet clearly below the floor that it has left.
bool kn_is_in_drop(kn_world *world, const kn_drop *drop, bool is_3d, kn_dvec point, double skin);

// kinematic.c

void kn_kinematics_register(kn_world *world);

/// Brings the kinematic bodies up to date with their entities, and lists what has changed. It moves nothing.
/// False if memory runs out.
bool kn_sync_kinematics(kn_world *world);

kn_body_pose kn_body_pose_of(const kn_kinematic *body);

/// Its change, begun from its present stance if it has none. Null if memory runs out.
kn_change *kn_begin_change(kn_world *world, uint32_t slot);

void kn_request_overlap_check(kn_mover_system *system, uint32_t slot);

/// Sets its envelope, which is to take in `more` as well, unless that is null.
void kn_bound_kinematic(kn_world *world, uint32_t slot, const kn_dbox *more);

/// Moves a mover's entity by an offset in world space.
void kn_shift_mover(kn_world *world, uint32_t slot, kn_vec3 offset);

/// The same, where its neighbours have just been found for a reach that holds the move.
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

/// Makes sure that the fat bounds hold its envelope. False if memory runs out.
bool kn_update_fat_bounds(kn_world *world, uint32_t slot, kn_dvec heading);

// These list in `candidates`, in order of id, the bodies that this one may meet. False if memory runs out.

/// Those whose envelopes the box touches on its way.
bool kn_find_neighbors_along(kn_world *world, uint32_t slot, kn_dbox box, kn_dvec motion);

/// Those whose envelopes touch `reach`.
bool kn_search_for_neighbors(kn_world *world, uint32_t slot, const kn_envelope *reach);

/// Those of its neighbours that have their bits set.
bool kn_pick_neighbors(kn_world *world, const kn_mover *mover, uint32_t bits);

/// The same as a search, for a mover, which seldom needs one.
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

/// Once a step: renews the fat bounds and the neighbours of all that are moving, when that is due.
bool kn_renew_neighbors(kn_world *world);

// resolve.c

/// Plays all that has changed, and moves the movers to where that leaves them. False if memory runs out, and
/// then the changes wait.
bool kn_resolve_changes(kn_world *world);

// crowd.c

/// Pushes apart those of the soft crowd that overlap. False if memory runs out.
bool kn_spread_crowd(kn_world *world, float dt);

#endif
