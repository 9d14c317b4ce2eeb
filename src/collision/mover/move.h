// A move in progress, whether a mover's own or one that a change forces on it. The entity stays where it is
// until the end; only `offset` changes.
//
// A mover keeps a gap, the skin, from every solid. A cast stops only at a solid that the mover would come
// within half the skin of, and then backs off to the whole skin. So a mover that slides along a floor never
// reaches the next tile's corner, and its first hit is always on the true surface: that alone prevents ghost
// collisions at seams. The mover gives up its skin where only the skin would keep it out of an opening.
#ifndef KN_COLLISION_MOVER_MOVE_H
#define KN_COLLISION_MOVER_MOVE_H

#include "collision/mover/mover.h"

enum {
    KN_MAX_SLIDES = 12,
    KN_MAX_PLANES = 8,
    KN_MAX_LET_THROUGH = 8,
    KN_MAX_SOLVES = 8 ///< Per mover per resolve. After that many, the mover no longer yields to others.
};

/// A motion is allowed if its dot product with `normal` is at least `least`.
typedef struct kn_plane {
    kn_dvec normal;
    double least;
} kn_plane;

typedef struct kn_planes {
    int count;
    kn_plane list[KN_MAX_PLANES + 1]; ///< The last is spare.
} kn_planes;

/// A span of a change's time. Obstacles are placed at `now`, and each cast lasts for `share` of the time from
/// `now` to `end`.
typedef struct kn_substep {
    double now, end, share;
    /// The mover's parent was mirrored, so mirrored solids presumably went with it.
    bool ignores_mirrored;
    bool pushes_movers;                       ///< Movers that have not been solved yet will yield.
    uint32_t let_through[KN_MAX_LET_THROUGH]; ///< The slots of the solids to ignore.
    uint32_t let_through_count;
} kn_substep;

typedef struct kn_move {
    kn_world *world;
    kn_mover_system *system;
    uint32_t slot;
    kn_mover *mover;
    const kn_kinematic *body;
    const kn_crush *crush;  ///< Null if the mover has room.
    kn_substep *substep;    ///< Null in a mover's own move.
    const kn_planes *crowd; ///< The offsets that the soft crowd allows, or null.
    kn_dvec offset;

    // The mover's shape, at zero offset.
    const kn_piece *pieces;
    uint32_t piece_count;
    uint32_t shape; ///< Identifies this shape for cached separating planes; 0 disables the cache.
    double scale;   ///< About the inner point.
    kn_dbox bounds;

    kn_dvec up;
    double tolerance, skin;
    double kept_gap;     ///< The skin, or 0 in a tight spot.
    double stopping_gap; ///< Half the skin, or less where the clearance is less.

    /// A region of offsets. The obstacle list has all that the mover can touch within it.
    kn_rounded_box region;
    /// The floor that the move began against, or null. Valid until the obstacles are collected again.
    kn_obstacle *start_floor;
    kn_dvec measured_at;            ///< The offset at which the clearance was measured.
    kn_separation floor_separation; ///< From `start_floor`, without the point.
    bool is_3d;
    bool is_clear; ///< The mover has kept a gap from every solid throughout.
    bool is_near_change;
    /// Near a trigger, a one-way floor, or any other part that the mover may enter.
    bool is_near_trigger;
    bool has_followers;    ///< Movers that this one would carry or push are near.
    bool is_out_of_memory; ///< If set, the move is void.
} kn_move;

typedef enum kn_surface {
    KN_SURFACE_FLOOR,
    KN_SURFACE_WALL,
    KN_SURFACE_CEILING
} kn_surface;

typedef struct kn_mover_hit {
    kn_separation separation;
    double fraction;      ///< The fraction of the motion at the stopping gap.
    double free_fraction; ///< The fraction at the kept gap.
    uint32_t slot;        ///< 0 for the soft crowd.
    kn_part part;
    kn_surface surface;
    bool is_one_way;
    bool is_too_high;      ///< A wall that is known to be too high to step up.
    kn_dvec travel;        ///< The obstacle's displacement during the cast.
    const kn_piece *piece; ///< `piece` and `obstacle` are valid until the obstacles are collected again.
    kn_obstacle *obstacle;
} kn_mover_hit;

typedef struct kn_mover_hits {
    kn_mover_hit list[KN_MAX_SLIDES];
    int count;
} kn_mover_hits;

static inline bool kn_has_hit_surface(const kn_mover_hits *hits, kn_surface surface) {
    for (int i = 0; i < hits->count; i++) {
        if (hits->list[i].surface == surface) return true;
    }
    return false;
}

static inline double kn_size_of_mover(const kn_move *move) {
    return 2 * kn_dlargest(move->bounds.half);
}

static inline kn_dvec kn_moved_inner_point(const kn_move *move) {
    return kn_dadd(kn_inner_point_of(move->body), move->offset);
}

/// Call after a change to what counts as an obstacle.
static inline void kn_invalidate_obstacles(kn_move *move) {
    move->region.radius = -1;
}

/// A piece's greatest projection on a unit direction.
static inline double kn_piece_reach(const kn_piece *piece, kn_dvec direction) {
    if (!piece->is_box) return kn_convex_reach(&piece->convex, direction);
    return kn_ddot(piece->box.center, direction) + kn_ddot(piece->box.half, kn_dabs(direction)) +
           piece->box.radius;
}

// obstacles.c

/// The slot must be a mover with a kinematic body.
void kn_begin_move(kn_move *move, kn_world *world, uint32_t slot);
void kn_set_move_scale(kn_move *move, double scale);

/// Lists the obstacles in the move's region, from the candidates found for that region.
void kn_collect_obstacles(kn_move *move);

/// Lists the obstacles within `margin` of the mover along `motion`.
void kn_collect_obstacles_along(kn_move *move, kn_dvec motion, double margin);

static inline bool kn_region_holds(const kn_rounded_box *region, kn_dvec offset, double margin) {
    kn_dvec excess = kn_dupper(kn_dsub(kn_dabs(kn_dsub(offset, region->center)), region->half), kn_dzero);
    double clearance = region->radius - margin;
    return (clearance >= 0) & (kn_ddot(excess, excess) <= clearance * clearance);
}

/// Calls kn_collect_obstacles_along, unless the current list already covers the motion.
static inline void kn_ensure_obstacles(kn_move *move, kn_dvec motion, double margin) {
    bool holds_start = kn_region_holds(&move->region, move->offset, margin),
         holds_end = kn_region_holds(&move->region, kn_dadd(move->offset, motion), margin);
    if (!(holds_start && holds_end)) kn_collect_obstacles_along(move, motion, margin);
}

// cast.c

kn_separation kn_separate_pieces(const kn_piece *piece, kn_dvec offset, const kn_piece *other, bool is_3d);

/// The separation, without its point, of the mover's piece that is nearest to the obstacle. The distance is
/// infinite if none is within `margin`. `nearest` may be null.
kn_separation kn_measure(const kn_move *move, kn_dvec offset, kn_obstacle *obstacle, double margin,
                         const kn_piece **nearest);

/// Returns the distance to the nearest solid, capped at the skin, and sets the move's gaps to suit.
double kn_measure_clearance(kn_move *move);

/// Moves a mover that has lost most of its skin away from the solids by about a skin, where there is room.
void kn_restore_skin(kn_move *move, double clearance);

/// Gives the hit that a cast into `start_floor` would find, if the mover is still at `measured_at`.
void kn_hit_start_floor(const kn_move *move, kn_mover_hit *floor);

/// Whether the mover is still against the same face of `start_floor`.
bool kn_is_still_on_floor(kn_move *move, kn_mover_hit *floor);

/// Finds the first hit along the motion.
bool kn_cast(kn_move *move, kn_dvec motion, kn_mover_hit *hit);

/// Like kn_cast, but also stops at the soft crowd, and may shift the mover aside by its skin, into an opening
/// that it only just fits.
bool kn_cast_and_squeeze(kn_move *move, kn_dvec motion, kn_mover_hit *hit);

/// Whether the whole motion is unobstructed, with no gap required.
bool kn_is_free(kn_move *move, kn_dvec motion);

/// The mover's lowest point along `up`, or a point level with it.
kn_dvec kn_feet_along(const kn_move *move, kn_dvec up);

// planes.c

/// Finds the allowed motion that is closest to `wanted`. False if there is none.
bool kn_solve_planes(const kn_plane *planes, int count, kn_dvec wanted, kn_dvec *motion);

// slide.c

/// Moves in a straight line up to the first hit, and returns the fraction.
double kn_move_straight(kn_move *move, kn_dvec motion);
void kn_slide(kn_move *move, kn_dvec motion, kn_mover_hits *hits);

/// Slides from `measured_at`, or steps up if that gets further.
void kn_walk(kn_move *move, kn_dvec motion, kn_mover_hits *hits);

/// Moves down onto the floor, if one is within `reach` of the skin.
bool kn_snap_to_floor(kn_move *move, double reach, kn_mover_hit *floor);

// fit.c. A one-way floor counts if it is below `feet`, a depth under the inner point.

/// Shrinks the mover until it is clear of the solids.
void kn_shrink_to_fit(kn_move *move, double feet);

/// Grows the mover towards `scale`, as far as the solids allow, moving it away from them.
void kn_grow_to_fit(kn_move *move, double scale, double feet);

// depenetrate.c

/// Lists the overlaps that shrinking cannot clear, and returns the greatest depth. A mover that this one was
/// just pushed into is left out, since it will yield when it is solved.
double kn_find_penetrations(kn_move *move, bool counts_yielding);

/// Moves the mover out of the listed penetrations, if it can.
void kn_depenetrate(kn_move *move);

// push.c

/// Simulates all the changes around one mover, whose own is `change`, and fills in its outcome. Solid movers
/// that blocked it, and must be solved again, are left in `substep`.
void kn_simulate_changes(kn_move *move, const kn_change *change, kn_substep *substep, kn_outcome *outcome);

// move.c

/// Resolves the changes that affect a move of about this length, and begins it. Call kn_sync_kinematics
/// first. False if memory runs out, or the mover has lost its body.
bool kn_begin_own_move(kn_move *move, kn_world *world, uint32_t slot, kn_dvec motion);

/// Moves the entity by the offset, and queues a change for any followers. False if memory has run out.
bool kn_finish_move(kn_move *move);

// crowd.c

/// Finds the planes that limit the mover's walk into the soft crowd. Uses the move's candidates, and clears
/// them if all are soft.
void kn_find_crowd_planes(kn_world *world, uint32_t slot, kn_vec3 motion, kn_planes *planes);

#endif
