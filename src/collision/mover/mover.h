// The mover.
//
// It keeps a gap, the skin, from every solid. A cast stops it only at a solid that it would come within half
// the skin of, and then backs off to the whole. So as it slides along a floor it never comes within reach of
// the next tile's corner, and the first thing that it meets is always the true surface: that is all that
// keeps it from catching on seams, between tiles, triangles or separate colliders alike.
#ifndef KN_COLLISION_MOVER_MOVER_H
#define KN_COLLISION_MOVER_MOVER_H

#include "collision/state.h"

#include <kaname/mover.h>

enum {
    KN_MAX_SLIDES = 8
};

/// Across the floor a rider goes with the point under its centre, or a box would creep over a turntable. Up
/// and down it goes with the point that it touches, or a box would lose a seesaw.
enum {
    KN_UNDER_CENTER,
    KN_AT_CONTACT
};

/// Two points of the floor, in the floor's space and in that of the mover's parent. Where those have come
/// apart, the floor has moved under the mover; if they share a moving ancestor, they have not.
typedef struct kn_foothold {
    kn_entity parent;
    kn_dvec on_floor[2], in_parent[2];
} kn_foothold;

/// The plane of the floor that it is dropping through, which moves with that floor. Null when it is not
/// dropping.
typedef struct kn_drop {
    kn_entity floor;
    kn_dvec on_floor, normal;
} kn_drop;

typedef struct kn_mover {
    kn_mover_def def;
    kn_move_report3 report;
    kn_foothold foothold;
    kn_drop drop;
    kn_dvec moved_this_step;
    kn_dvec carried_this_step;
    kn_entity pusher; ///< What first pushed it in this step.
} kn_mover;

/// A move in the making. The entity stays where it is until the end; only `offset` changes.
typedef struct kn_move {
    kn_world *world;
    uint32_t slot;
    kn_mover *mover;
    kn_figure figure;
    kn_dvec offset;

    kn_dvec up; ///< Zero if it is top-down.
    double least_floor_cosine;
    double skin;
    double stopping_gap; ///< Half the skin, or less where it is squeezed.
    uint32_t ignored;    ///< The floor that is carrying it, or the solid that is pushing it.
    /// While it is being pushed, other movers are not in its way: it pushes them in their turn.
    bool yields_to_pusher_only;
} kn_move;

typedef enum kn_surface {
    KN_SURFACE_FLOOR,
    KN_SURFACE_WALL,
    KN_SURFACE_CEILING
} kn_surface;

typedef struct kn_block {
    kn_meeting meeting;
    double free_fraction; ///< Of the motion, that keeps the skin.
    kn_surface surface;
    bool is_one_way;
} kn_block;

typedef struct kn_blocks {
    kn_block list[KN_MAX_SLIDES];
    int count;
} kn_blocks;

static inline bool kn_has_met(const kn_blocks *blocks, kn_surface surface) {
    for (int i = 0; i < blocks->count; i++) {
        if (blocks->list[i].surface == surface) return true;
    }
    return false;
}

/// A one-way shape holds only what meets it as a floor, from above.
static inline bool kn_one_way_holds(const kn_move *move, const kn_separation *met) {
    return kn_ddot(met->normal, move->up) >= move->least_floor_cosine && met->distance >= -move->skin;
}

/// Reports an entity that is dead or is not a mover.
kn_status kn_require_mover(kn_world *world, const char *call, kn_entity entity);

// obstacles.c

/// Visits the parts of the colliders that may block the mover.
void kn_search_obstacles(const kn_move *move, kn_search *search);
kn_surroundings kn_solids_around(const kn_move *move);

/// What first blocks the motion, from the present offset.
bool kn_cast_mover(const kn_move *move, kn_dvec motion, kn_block *block);

/// The point of the mover that is farthest against `up`, or one level with it.
kn_dvec kn_feet_along(const kn_move *move, kn_dvec up);

/// How far a point is above the lowest point of the mover.
double kn_height_above_feet(const kn_move *move, kn_dvec point);

// slide.c

/// Goes as far as it can in a straight line, and returns the fraction.
double kn_push(kn_move *move, kn_dvec motion);
kn_blocks kn_slide(kn_move *move, kn_dvec motion);

/// Slides, or takes a step up if that gets it further.
kn_blocks kn_walk(kn_move *move, kn_dvec motion, bool was_on_floor);

/// Settles on the floor, if there is one within `reach` of its skin.
bool kn_land(kn_move *move, double reach, kn_block *floor);

// pushed.c

/// Sets `stopping_gap` for where the mover is.
void kn_measure_room(kn_move *move);

/// Slides as though the collider in `slot` were not there.
void kn_slide_clear_of(kn_move *move, uint32_t slot, kn_dvec motion);

/// Sets `is_crushed`, and `stopping_gap`.
void kn_get_pushed_out(kn_move *move);

// ride.c

void kn_leave_floor(kn_mover *mover);

/// Null leaves the floor.
void kn_take_foothold(kn_move *move, const kn_block *floor);

/// How far its floor has gone since it last carried the mover in `slot`, which must be on one.
kn_dvec kn_carry_due(const kn_move *move, uint32_t slot);
void kn_ride(kn_move *move);

/// Puts it on top of a one-way platform that has risen past its feet.
void kn_get_picked_up(kn_move *move);

/// Whether it is dropping, and the point is not yet clearly below the floor that it has left.
bool kn_is_in_drop(const kn_move *move, kn_dvec point);

/// The space of an entity, or of the world for slot 0, as a 2D or 3D mover sees it.
typedef struct kn_space_map {
    kn_basis basis, inverse;
    kn_dvec origin;
} kn_space_map;

kn_space_map kn_space_map_of(const kn_move *move, uint32_t slot);

#endif
