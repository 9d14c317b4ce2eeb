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

/// One point of the floor, in the floor's space and in that of the mover's parent. Where the two have come
/// apart, the floor has moved under the mover; if they share a moving ancestor, they have not.
typedef struct kn_foothold {
    kn_entity parent;
    kn_dvec on_floor, in_parent;
} kn_foothold;

typedef struct kn_mover {
    kn_mover_def def;
    kn_mover_report3 report;
    kn_foothold foothold;
    kn_dvec moved_this_step;
    double drop_left; ///< How many skins it has yet to descend before one-way shapes block it again.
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
    uint32_t ignored;    ///< The floor that is carrying it.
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

/// Reports an entity that is dead or is not a mover.
kn_status kn_require_mover(kn_world *world, const char *call, kn_entity entity);

// obstacles.c

/// Visits the parts of the colliders that may block the mover.
void kn_search_obstacles(const kn_move *move, kn_search *search);
kn_surroundings kn_solids_around(const kn_move *move);

/// What first blocks the motion, from the present offset.
bool kn_cast_mover(const kn_move *move, kn_dvec motion, kn_block *block);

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

/// What the world does to the mover before it moves by itself: its floor carries it, a rising one-way
/// platform picks it up, and solids push it out. Sets `is_crushed`.
void kn_yield(kn_move *move, bool may_be_picked_up);

void kn_take_foothold(kn_move *move, const kn_block *floor);

/// The space of an entity, or of the world for slot 0, as a 2D or 3D mover sees it.
typedef struct kn_space_map {
    kn_basis basis, inverse;
    kn_dvec origin;
} kn_space_map;

kn_space_map kn_space_map_of(const kn_move *move, uint32_t slot);

#endif
