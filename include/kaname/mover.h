// The mover: a kinematic character controller, which solid shapes stop and which slides along them. Its
// collider gives its shape, and the collider's filters choose which solids block it. Only a teleport, or
// setting its position, takes a mover through a solid. Vectors are in world space.
#ifndef KN_MOVER_H
#define KN_MOVER_H

#include "maths.h"

typedef struct kn_mover_def {
    float up[3];         ///< Zero means (0, -1) in 2D and (0, 1, 0) in 3D.
    float max_slope;     ///< The steepest floor, in radians, below a quarter turn. 0 means 46 degrees.
    float snap_distance; ///< How far the mover snaps down to stay on a descending floor.
    float step_height;   ///< The highest ledge that the mover steps up.
    float skin;          ///< The gap kept from solids; at least the overlap tolerance. 0 means 0.01.
    bool top_down;       ///< Ignores `up`: every solid is a wall, and one-way shapes do not block.
    /// Above 0, the mover joins the soft crowd: two movers that both have a weight do not block each other,
    /// but are pushed apart, the lighter one further.
    float crowd_weight;
} kn_mover_def;

/// What a mover touched in its latest move. Normals point out of the solid, and are zero with no contact.
typedef struct kn_move_report2 {
    bool on_floor, on_wall, on_ceiling;
    bool is_crushed; ///< Solids leave the mover no room. It stays on its own side of them.
    kn_entity floor, wall, ceiling;
    kn_vec2 floor_normal, wall_normal, ceiling_normal;
    kn_vec2 moved;          ///< The displacement of the move itself, without carrying or pushing.
    kn_vec2 floor_velocity; ///< How fast the floor carried the mover in the latest step; add it to a jump.
} kn_move_report2;

/// The 3D form of kn_move_report2.
typedef struct kn_move_report3 {
    bool on_floor, on_wall, on_ceiling;
    bool is_crushed;
    kn_entity floor, wall, ceiling;
    kn_vec3 floor_normal, wall_normal, ceiling_normal;
    kn_vec3 moved;
    kn_vec3 floor_velocity;
} kn_move_report3;

/// Makes the entity a mover; a null `def` means the defaults. Its velocity is then applied by move-and-slide,
/// floors carry it and solids push it. KN_ERROR_EXISTS if it is a mover already.
KN_API kn_status kn_mover_add(kn_world *world, kn_entity entity, const kn_mover_def *def);

/// Replaces the mover's definition. KN_ERROR_MISSING if the entity is not a mover.
KN_API kn_status kn_mover_set(kn_world *world, kn_entity entity, const kn_mover_def *def);

/// Removes the mover, and leaves the collider. KN_ERROR_MISSING if the entity is not a mover.
KN_API kn_status kn_mover_remove(kn_world *world, kn_entity entity);

/// The mover's definition as it was given; zeroed if the entity is not a mover.
KN_API kn_mover_def kn_mover_get(kn_world *world, kn_entity entity);

/// Whether the entity is a mover. False if stale.
KN_API bool kn_mover_exists(kn_world *world, kn_entity entity);

/// Move-and-slide: displaces the mover by `motion` as far as solids allow, sliding along them. Only its
/// position changes. Each solid that blocks it gives a KN_EVENT_BUMP with the next collision events. A
/// disabled mover does not move. KN_ERROR_MISSING without a mover and a collider of that dimension;
/// KN_ERROR_SINGULAR if the collider is degenerate. It may first apply the pushes that earlier changes to
/// solids have left for the next step; those stand even if it then gives KN_ERROR_MEMORY, and does not make
/// its move.
KN_API kn_status kn_mover_move2(kn_world *world, kn_entity entity, kn_vec2 motion);
KN_API kn_status kn_mover_move3(kn_world *world, kn_entity entity, kn_vec3 motion);

/// The report of the latest move; zeroed if the entity is not a mover. A step that carries or pushes the
/// mover updates the report's floor.
KN_API kn_move_report2 kn_mover_report2(kn_world *world, kn_entity entity);
KN_API kn_move_report3 kn_mover_report3(kn_world *world, kn_entity entity);

/// Lets the mover's next downward moves pass through the one-way shape that it stands on. Does nothing in the
/// air. KN_ERROR_MISSING if the entity is not a mover.
KN_API kn_status kn_mover_drop_through(kn_world *world, kn_entity entity);

#endif
