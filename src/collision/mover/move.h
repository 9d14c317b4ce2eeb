// A move in the making, whether a mover's own or one that a change forces on it. The entity stays where it is
// until the end; only `offset` changes.
//
// A mover keeps a gap, the skin, from every solid. A cast stops it only at a solid that it would come within
// half the skin of, and then backs off to the whole. So as it slides along a floor it never comes within
// reach of the next tile's corner, and the first thing that it meets is always the true surface: that is all
// that keeps it from catching on seams. It gives up the skin where that alone would keep it out of an
// opening.
#ifndef KN_COLLISION_MOVER_MOVE_H
#define KN_COLLISION_MOVER_MOVE_H

#include "collision/mover/mover.h"

enum {
    KN_MAX_SLIDES = 12,
    KN_MAX_PLANES = 8,
    KN_MAX_LET_THROUGH = 8,
    KN_MAX_SOLVES = 8 ///< Of one mover in one resolve. After so many it no longer gives way to others.
};

/// A motion is allowed if it goes at least `least` along `normal`.
typedef struct kn_plane {
    kn_dvec normal;
    double least;
} kn_plane;

typedef struct kn_planes {
    int count;
    kn_plane list[KN_MAX_PLANES + 1]; ///< The last is spare.
} kn_planes;

/// The part of a change's time that obstacles are seen in. They are where they are at `now`, and each cast
/// lasts for `share` of the time from then to `end`.
typedef struct kn_substep {
    double now, end, share;
    bool ignores_mirrored; ///< The mover's parent has been mirrored, and these presumably with it.
    bool pushes_movers;    ///< Those that have not been solved yet will give way.
    uint32_t let_through[KN_MAX_LET_THROUGH]; ///< Slots.
    uint32_t let_through_count;
} kn_substep;

typedef struct kn_move {
    kn_world *world;
    kn_mover_system *system;
    uint32_t slot;
    kn_mover *mover;
    const kn_kinematic *body;
    const kn_crush *crush;  ///< Null if it has room.
    kn_substep *substep;    ///< Null in a mover's own move.
    const kn_planes *crowd; ///< The offsets that the soft crowd allows, or null.
    kn_dvec offset;

    // Its shape, at no offset.
    const kn_piece *pieces;
    uint32_t piece_count;
    uint32_t shape; ///< Tells this shape from earlier ones; 0 if separating planes are not to be kept for it.
    double scale;   ///< About its seed.
    kn_dbox bounds;

    kn_dvec up;
    double tolerance, skin;
    double kept_gap;     ///< The skin, or 0 in a tight spot.
    double stopping_gap; ///< Half the skin, or less where it has less room.

    kn_rounded_box region; ///< Of offsets. The obstacles are all that the mover can touch within it.
    /// The solid that it began against, if that is a floor; otherwise null. It lasts as the obstacles do.
    kn_obstacle *start_floor;
    kn_dvec measured_at;            ///< The offset at which it measured its room.
    kn_separation floor_separation; ///< From that, without its point.
    bool is_3d;
    bool is_clear; ///< It has kept a gap from every solid all along.
    bool is_near_change;
    bool is_near_trigger;  ///< Or a one-way floor, or anything else of a solid's that it may pass into.
    bool has_followers;    ///< Movers that it would carry or push are near.
    bool is_out_of_memory; ///< So the move is void.
} kn_move;

typedef enum kn_surface {
    KN_SURFACE_FLOOR,
    KN_SURFACE_WALL,
    KN_SURFACE_CEILING
} kn_surface;

typedef struct kn_mover_hit {
    kn_separation separation;
    double fraction;      ///< Of the motion, at which it comes to the stopping gap.
    double free_fraction; ///< At which it comes to the kept gap.
    uint32_t slot;        ///< 0 for the soft crowd.
    kn_part part;
    kn_surface surface;
    bool is_one_way;
    bool is_too_high;      ///< A wall that is known to be too high to step up.
    kn_dvec travel;        ///< Of the obstacle, during the cast.
    const kn_piece *piece; ///< These two last until obstacles are gathered again.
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

/// After a change to what counts as an obstacle.
static inline void kn_invalidate_obstacles(kn_move *move) {
    move->region.radius = -1;
}

/// How far a piece reaches along a direction of length 1.
static inline double kn_piece_reach(const kn_piece *piece, kn_dvec direction) {
    if (!piece->is_box) return kn_convex_reach(&piece->convex, direction);
    return kn_ddot(piece->box.center, direction) + kn_ddot(piece->box.half, kn_dabs(direction)) +
           piece->box.radius;
}

// obstacles.c

/// The slot must be a mover with a kinematic body.
void kn_begin_move(kn_move *move, kn_world *world, uint32_t slot);
void kn_set_move_scale(kn_move *move, double scale);

/// Lists the obstacles in its region, from the candidates that have been found for that.
void kn_collect_obstacles(kn_move *move);

/// Lists those within `margin` of the mover on its way.
void kn_collect_obstacles_along(kn_move *move, kn_dvec motion, double margin);

static inline bool kn_region_holds(const kn_rounded_box *region, kn_dvec offset, double margin) {
    kn_dvec excess = kn_dupper(kn_dsub(kn_dabs(kn_dsub(offset, region->center)), region->half), kn_dzero);
    double clearance = region->radius - margin;
    return (clearance >= 0) & (kn_ddot(excess, excess) <= clearance * clearance);
}

/// Makes sure that those are listed.
static inline void kn_ensure_obstacles(kn_move *move, kn_dvec motion, double margin) {
    bool holds_start = kn_region_holds(&move->region, move->offset, margin),
         holds_end = kn_region_holds(&move->region, kn_dadd(move->offset, motion), margin);
    if (!(holds_start && holds_end)) kn_collect_obstacles_along(move, motion, margin);
}

// cast.c

kn_separation kn_separate_pieces(const kn_piece *piece, kn_dvec offset, const kn_piece *other, bool is_3d);

/// The separation, without its point, of the piece that is nearest to the obstacle. The distance is infinite
/// if none is within `margin`. `nearest` may be null.
kn_separation kn_measure(const kn_move *move, kn_dvec offset, kn_obstacle *obstacle, double margin,
                         const kn_piece **nearest);

/// The distance to the nearest solid, or the skin if that is less. Sets the gaps to suit.
double kn_measure_clearance(kn_move *move);

/// For one that has little of its skin left: moves it off by about that much, where there is room.
void kn_restore_skin(kn_move *move, double clearance);

/// What a cast into the floor underfoot would meet at once, if the mover has not moved since it measured its
/// room.
void kn_hit_start_floor(const kn_move *move, kn_mover_hit *floor);

/// Whether it is still against the same face of that floor.
bool kn_is_still_on_floor(kn_move *move, kn_mover_hit *floor);

/// What first blocks the motion.
bool kn_cast(kn_move *move, kn_dvec motion, kn_mover_hit *hit);

/// The same, but it minds the soft crowd too, and may shift the mover aside by its skin, into an opening that
/// it only just fits.
bool kn_cast_and_squeeze(kn_move *move, kn_dvec motion, kn_mover_hit *hit);

/// Whether it can go all the way, with no gap to spare.
bool kn_is_free(kn_move *move, kn_dvec motion);

/// The point of the mover that is farthest against `up`, or one level with it.
kn_dvec kn_feet_along(const kn_move *move, kn_dvec up);

// planes.c

/// The allowed motion that is nearest to `wanted`. False if there is none.
bool kn_solve_planes(const kn_plane *planes, int count, kn_dvec wanted, kn_dvec *motion);

// slide.c

/// Goes as far as it can in a straight line, and returns the fraction.
double kn_move_straight(kn_move *move, kn_dvec motion);
void kn_slide(kn_move *move, kn_dvec motion, kn_mover_hits *hits);

/// Slides from where it measured its room, or takes a step up if that gets it further.
void kn_walk(kn_move *move, kn_dvec motion, kn_mover_hits *hits);

/// Settles on the floor, if there is one within `reach` of its skin.
bool kn_snap_to_floor(kn_move *move, double reach, kn_mover_hit *floor);

// fit.c. A one-way floor counts if it is below `feet`, which is a depth under the seed.

/// Shrinks the mover until it is clear of the solids.
void kn_shrink_to_fit(kn_move *move, double feet);

/// Grows it towards `scale`, as far as the solids let it, by moving it away from them.
void kn_grow_to_fit(kn_move *move, double scale, double feet);

// escape.c

/// Finds what the mover is in and cannot shrink out of, and returns the greatest depth. A mover that it has
/// just been pushed into is none of that, since it will give way in its turn.
double kn_find_penetrations(kn_move *move, bool counts_yielding);

/// Moves it out of those, if there is a way.
void kn_depenetrate(kn_move *move);

// push.c

/// Plays all the changes around one mover, whose own is `change`, and fills in its outcome. Solid movers that
/// it found in its way, and that must be solved again, are left in `substep`.
void kn_simulate_changes(kn_move *move, const kn_change *change, kn_substep *substep, kn_outcome *outcome);

// move.c

/// Begins a move of about this length, once the changes that bear on it have been resolved. All changes must
/// have been noticed. False if memory runs out, or the mover is then out of play.
bool kn_begin_own_move(kn_move *move, kn_world *world, uint32_t slot, kn_dvec motion);

/// Moves the entity by the offset, and with it any followers. False if memory has run out.
bool kn_finish_move(kn_move *move);

// crowd.c

/// Finds how far the rest of the soft crowd lets the mover walk. The candidates are those of its move, and
/// are cleared if all are of the crowd.
void kn_find_crowd_planes(kn_world *world, uint32_t slot, kn_vec3 motion, kn_planes *planes);

#endif
