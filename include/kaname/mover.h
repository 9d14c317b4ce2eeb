// The mover: an entity that is stopped by solid shapes, and slides along them. Its shape is its collider's,
// and its filters say which solids it minds. Only a teleport, or setting its position, takes it through a
// solid. Vectors are in world space.
#ifndef KN_MOVER_H
#define KN_MOVER_H

#include "maths.h"

typedef struct kn_mover_def {
    float up[3];         ///< Zero means (0, -1) in 2D and (0, 1, 0) in 3D.
    float max_slope;     ///< The steepest floor, in radians, below a quarter turn. 0 means 46 degrees.
    float snap_distance; ///< How far it is drawn down to stay on a floor that falls away.
    float step_height;   ///< The highest ledge that it walks up.
    float skin;          ///< The gap that it keeps from solids, at least the overlap tolerance. 0 means 0.01.
    bool top_down;       ///< There is no up: everything is a wall, and one-way shapes do not block.
    /// Above 0, it is part of the soft crowd: two movers that both have a weight do not block each other, but
    /// are pushed apart, the lighter one further.
    float crowd_weight;
} kn_mover_def;

/// What the latest move met. Normals point out of the solid, and are zero where there is none.
typedef struct kn_move_report2 {
    bool on_floor, on_wall, on_ceiling;
    bool is_crushed; ///< Solids leave it no room. It stays on its own side of them.
    kn_entity floor, wall, ceiling;
    kn_vec2 floor_normal, wall_normal, ceiling_normal;
    kn_vec2 moved;          ///< By the move itself, apart from any carrying or pushing.
    kn_vec2 floor_velocity; ///< At which the floor carried it in the latest step: add it to a jump.
} kn_move_report2;

typedef struct kn_move_report3 {
    bool on_floor, on_wall, on_ceiling;
    bool is_crushed;
    kn_entity floor, wall, ceiling;
    kn_vec3 floor_normal, wall_normal, ceiling_normal;
    kn_vec3 moved;
    kn_vec3 floor_velocity;
} kn_move_report3;

/// Makes the entity a mover; a null `def` means the defaults. From now on its velocity moves and slides too,
/// and each step lets floors carry it and solids push it. KN_ERROR_EXISTS if it is one.
KN_API kn_status kn_mover_add(kn_world *world, kn_entity entity, const kn_mover_def *def);

/// These give KN_ERROR_MISSING if the entity is not a mover.
KN_API kn_status kn_mover_set(kn_world *world, kn_entity entity, const kn_mover_def *def);
KN_API kn_status kn_mover_remove(kn_world *world, kn_entity entity);

/// The definition as it was given; zeroed if there is no mover.
KN_API kn_mover_def kn_mover_get(kn_world *world, kn_entity entity);

/// False if stale.
KN_API bool kn_mover_exists(kn_world *world, kn_entity entity);

/// Moves by `motion` as far as solids allow, sliding along them; only the position changes. Each solid that
/// blocks it is a KN_EVENT_BUMP in the next delivery. A disabled mover stays where it is. KN_ERROR_MISSING
/// without a mover and a collider of that dimension; KN_ERROR_SINGULAR if the collider is flat.
KN_API kn_status kn_mover_move2(kn_world *world, kn_entity entity, kn_vec2 motion);
KN_API kn_status kn_mover_move3(kn_world *world, kn_entity entity, kn_vec3 motion);

/// Zeroed if there is no mover. A step that carries or pushes the mover brings the floor up to date.
KN_API kn_move_report2 kn_mover_report2(kn_world *world, kn_entity entity);
KN_API kn_move_report3 kn_mover_report3(kn_world *world, kn_entity entity);

/// Lets it fall through the one-way shape that it stands on, as its next moves go down. In the air it does
/// nothing. KN_ERROR_MISSING if the entity is not a mover.
KN_API kn_status kn_mover_drop_through(kn_world *world, kn_entity entity);

#endif
