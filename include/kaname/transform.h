// Transforms. Every entity has one, in 3D; the calls that end in 2 read and write its x and y, and leave z
// unchanged.
//
// A local point reaches the parent's space in five stages: flip; scale, skew and
// rotate, each about its pivot; and translate by the position. Local values read back as they were set. World
// values are always up to date. On a stale handle, getters give a new entity's values.
#ifndef KN_TRANSFORM_H
#define KN_TRANSFORM_H

#include "maths.h"

// Local values

/// The local position, in the parent's space.
KN_API kn_vec2 kn_entity_position2(kn_world *world, kn_entity entity);
KN_API kn_vec3 kn_entity_position3(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_position2(kn_world *world, kn_entity entity, kn_vec2 position);
KN_API kn_status kn_entity_set_position3(kn_world *world, kn_entity entity, kn_vec3 position);

/// Adds `offset`, which is in the parent's space, to the position.
KN_API kn_status kn_entity_translate2(kn_world *world, kn_entity entity, kn_vec2 offset);
KN_API kn_status kn_entity_translate3(kn_world *world, kn_entity entity, kn_vec3 offset);

/// Sets the local position as a discontinuous jump. Nothing in the subtree is swept or interpolated along the
/// way, its movers leave their floors, and movers that ride on it stay behind. Teleporting to the current
/// position has only those effects.
KN_API kn_status kn_entity_teleport2(kn_world *world, kn_entity entity, kn_vec2 position);
KN_API kn_status kn_entity_teleport3(kn_world *world, kn_entity entity, kn_vec3 position);

/// The local angle about z, in radians: the third Euler angle. It is not wrapped.
KN_API float kn_entity_angle(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_angle(kn_world *world, kn_entity entity, float radians);

/// The local rotation as Euler angles, in radians: Rz * Ry * Rx.
KN_API kn_vec3 kn_entity_euler(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_euler(kn_world *world, kn_entity entity, kn_vec3 radians);

/// The local rotation as a quaternion. The setter normalises it, and gives KN_ERROR_ARGUMENT for zero.
KN_API kn_quat kn_entity_rotation(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_rotation(kn_world *world, kn_entity entity, kn_quat rotation);

/// The local scale; 1 by default. A negative scale mirrors. A scale of 0 makes the matrix singular, so the
/// collider stops colliding.
KN_API kn_vec2 kn_entity_scale2(kn_world *world, kn_entity entity);
KN_API kn_vec3 kn_entity_scale3(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_scale2(kn_world *world, kn_entity entity, kn_vec2 scale);
KN_API kn_status kn_entity_set_scale3(kn_world *world, kn_entity entity, kn_vec3 scale);

/// The local skew, as in CSS: x' = x + y * tan(radians.x), y' = y + x * tan(radians.y). A right angle gives
/// KN_ERROR_ARGUMENT.
KN_API kn_vec2 kn_entity_skew(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_skew(kn_world *world, kn_entity entity, kn_vec2 radians);

/// The skew by depth: adds z * tan(radians.x) to x', and z * tan(radians.y) to y'. A right angle gives
/// KN_ERROR_ARGUMENT.
KN_API kn_vec2 kn_entity_depth_skew(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_depth_skew(kn_world *world, kn_entity entity, kn_vec2 radians);

/// The local position, rotation and scale together. The setter leaves skew, flips and pivots unchanged.
KN_API kn_transform kn_entity_transform(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_transform(kn_world *world, kn_entity entity, kn_transform transform);

typedef enum kn_axis {
    KN_AXIS_X = 0,
    KN_AXIS_Y = 1,
    KN_AXIS_Z = 2
} kn_axis;

/// A flip mirrors the entity along one axis, with its children and its collider: within its box, or about
/// KN_PIVOT_FLIP if that is set.
KN_API bool kn_entity_is_flipped(kn_world *world, kn_entity entity, kn_axis axis);
KN_API kn_status kn_entity_set_flipped(kn_world *world, kn_entity entity, kn_axis axis, bool flipped);

// The box. An entity's box spans -anchor * size to (1 - anchor) * size, in its local space.

/// The size of the box, in local units. Resizing does not scale the children. A negative size gives
/// KN_ERROR_ARGUMENT.
KN_API kn_vec2 kn_entity_size2(kn_world *world, kn_entity entity);
KN_API kn_vec3 kn_entity_size3(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_size2(kn_world *world, kn_entity entity, kn_vec2 size);
KN_API kn_status kn_entity_set_size3(kn_world *world, kn_entity entity, kn_vec3 size);

/// The anchor: where the local origin lies, as a fraction of the box. 0 is the top left, and 0.5 the centre.
KN_API kn_vec2 kn_entity_anchor2(kn_world *world, kn_entity entity);
KN_API kn_vec3 kn_entity_anchor3(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_anchor2(kn_world *world, kn_entity entity, kn_vec2 anchor);
KN_API kn_status kn_entity_set_anchor3(kn_world *world, kn_entity entity, kn_vec3 anchor);

/// The display size: size times scale. The setter changes only the scale, and leaves it on an axis of size 0.
KN_API kn_vec2 kn_entity_display_size2(kn_world *world, kn_entity entity);
KN_API kn_vec3 kn_entity_display_size3(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_display_size2(kn_world *world, kn_entity entity, kn_vec2 size);
KN_API kn_status kn_entity_set_display_size3(kn_world *world, kn_entity entity, kn_vec3 size);

// Pivots. A pivot is a point of the untransformed box, and is transformed by the stages before its own: a
// scaled sprite rotates about its visible corner.

typedef enum kn_pivot {
    KN_PIVOT_MAIN = 0, ///< For each stage with no pivot of its own. By default, the centre of the box.
    KN_PIVOT_SCALE = 1,
    KN_PIVOT_SKEW = 2,
    KN_PIVOT_ROTATION = 3,
    KN_PIVOT_FLIP = 4 ///< By default the centre of the box, whatever the main pivot is.
} kn_pivot;

/// The pivot in effect, in local units: the stage's own, or else the main pivot.
KN_API kn_vec2 kn_entity_pivot2(kn_world *world, kn_entity entity, kn_pivot pivot);
KN_API kn_vec3 kn_entity_pivot3(kn_world *world, kn_entity entity, kn_pivot pivot);

/// Sets a pivot, in local units. The position stays, so a rotated, scaled or skewed entity may shift.
KN_API kn_status kn_entity_set_pivot2(kn_world *world, kn_entity entity, kn_pivot pivot, kn_vec2 point);
KN_API kn_status kn_entity_set_pivot3(kn_world *world, kn_entity entity, kn_pivot pivot, kn_vec3 point);

/// Sets a pivot, in local units, and adjusts the position so that the entity's matrix stays the same.
KN_API kn_status kn_entity_set_pivot_keep_pose2(kn_world *world, kn_entity entity, kn_pivot pivot,
                                                kn_vec2 point);
KN_API kn_status kn_entity_set_pivot_keep_pose3(kn_world *world, kn_entity entity, kn_pivot pivot,
                                                kn_vec3 point);

/// Sets a pivot as a fraction of the box, from 0 at the top left to 1, so that it follows the size.
KN_API kn_status kn_entity_set_pivot_fraction2(kn_world *world, kn_entity entity, kn_pivot pivot,
                                               kn_vec2 fraction);
KN_API kn_status kn_entity_set_pivot_fraction3(kn_world *world, kn_entity entity, kn_pivot pivot,
                                               kn_vec3 fraction);

/// Resets a stage's pivot to the main pivot, or the main or the flip pivot to the centre of the box.
KN_API kn_status kn_entity_clear_pivot(kn_world *world, kn_entity entity, kn_pivot pivot);

/// Fixed pivots are not transformed by the earlier stages, like AndEngine's centres. False by default.
KN_API bool kn_entity_has_fixed_pivots(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_fixed_pivots(kn_world *world, kn_entity entity, bool fixed);

// World values

/// The local position, transformed by the parent's world matrix; the entity's own rotation does not move it.
/// The setters give KN_ERROR_SINGULAR if that matrix is not invertible.
KN_API kn_vec2 kn_entity_world_position2(kn_world *world, kn_entity entity);
KN_API kn_vec3 kn_entity_world_position3(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_world_position2(kn_world *world, kn_entity entity, kn_vec2 position);
KN_API kn_status kn_entity_set_world_position3(kn_world *world, kn_entity entity, kn_vec3 position);

/// The centre of the entity's box, in world space.
KN_API kn_vec2 kn_entity_world_center2(kn_world *world, kn_entity entity);
KN_API kn_vec3 kn_entity_world_center3(kn_world *world, kn_entity entity);

/// The rotation in world space, without shear or the entity's own flips; for a root, the local rotation.
/// Under a parent that rotates or scales, angles are wrapped to between -pi and pi. Where a singular parent
/// matrix leaves the rotation undetermined, the getters use the local one, and the setters give
/// KN_ERROR_SINGULAR.
KN_API float kn_entity_world_angle(kn_world *world, kn_entity entity);
KN_API kn_vec3 kn_entity_world_euler(kn_world *world, kn_entity entity);
KN_API kn_quat kn_entity_world_rotation(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_world_angle(kn_world *world, kn_entity entity, float radians);
KN_API kn_status kn_entity_set_world_euler(kn_world *world, kn_entity entity, kn_vec3 radians);
KN_API kn_status kn_entity_set_world_rotation(kn_world *world, kn_entity entity, kn_quat rotation);

/// Sets the angle, from -pi to pi, so that the entity's +X points from its rotation pivot to `point`, in
/// world space. The axis is that of the world matrix, with every flip, mirror and skew. Looking at the pivot
/// itself changes nothing. KN_ERROR_SINGULAR if the parent's world matrix is not invertible.
KN_API kn_status kn_entity_look_at2(kn_world *world, kn_entity entity, kn_vec2 point);

/// Sets the rotation so that the entity's -Z, along which a 3D camera looks, points from its rotation pivot
/// to `point`, and its +Y leans towards `up`. Both are in world space. Looking at the pivot itself changes
/// nothing. KN_ERROR_SINGULAR if the parent's world matrix is not invertible.
KN_API kn_status kn_entity_look_at3(kn_world *world, kn_entity entity, kn_vec3 point, kn_vec3 up);

/// The scale in world space, without shear or the entity's own flips. An ancestor's mirror appears as a
/// negative x scale. The setters give KN_ERROR_SINGULAR if the parent's world matrix is not invertible.
KN_API kn_vec2 kn_entity_world_scale2(kn_world *world, kn_entity entity);
KN_API kn_vec3 kn_entity_world_scale3(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_world_scale2(kn_world *world, kn_entity entity, kn_vec2 scale);
KN_API kn_status kn_entity_set_world_scale3(kn_world *world, kn_entity entity, kn_vec3 scale);

/// The world position, rotation and scale together. The setter gives KN_ERROR_SINGULAR if the parent's world
/// matrix is not invertible.
KN_API kn_transform kn_entity_world_transform(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_world_transform(kn_world *world, kn_entity entity, kn_transform transform);

// Single axes

typedef enum kn_property {
    KN_PROPERTY_POSITION = 0,
    KN_PROPERTY_EULER = 1,
    KN_PROPERTY_SCALE = 2,
    KN_PROPERTY_SKEW = 3, ///< Has no z.
    KN_PROPERTY_SIZE = 4,
    KN_PROPERTY_ANCHOR = 5,
    KN_PROPERTY_DISPLAY_SIZE = 6,
    KN_PROPERTY_WORLD_POSITION = 7,
    KN_PROPERTY_WORLD_EULER = 8,
    KN_PROPERTY_WORLD_SCALE = 9,
    KN_PROPERTY_PIVOT = 10, ///< The main pivot. All four pivots are in local units.
    KN_PROPERTY_SCALE_PIVOT = 11,
    KN_PROPERTY_SKEW_PIVOT = 12,
    KN_PROPERTY_ROTATION_PIVOT = 13
} kn_property;

/// One axis of a property, with the units and failures of that property's own calls. For a property or axis
/// that does not exist, the getter gives 0 and the setter KN_ERROR_ARGUMENT.
KN_API float kn_entity_axis(kn_world *world, kn_entity entity, kn_property property, kn_axis axis);
KN_API kn_status kn_entity_set_axis(kn_world *world, kn_entity entity, kn_property property, kn_axis axis,
                                    float value);

// Matrices

/// The local matrix: from the entity's space to its parent's.
KN_API kn_affine2 kn_entity_matrix2(kn_world *world, kn_entity entity);
KN_API kn_affine3 kn_entity_matrix3(kn_world *world, kn_entity entity);

/// The world matrix: from the entity's space to world space.
KN_API kn_affine2 kn_entity_world_matrix2(kn_world *world, kn_entity entity);
KN_API kn_affine3 kn_entity_world_matrix3(kn_world *world, kn_entity entity);

/// Recomputes every outdated world matrix in one pass. This is optional, since reading a matrix updates it,
/// but is faster before reading very many.
KN_API void kn_world_update_matrices(kn_world *world);

/// Decomposes `matrix` into position, rotation, scale and skew, so that it becomes the entity's local or
/// world matrix, mirror and shear included. The pivots stay, the flips are cleared, the y skew becomes 0, and
/// a mirror becomes a negative x scale. The 2D setters keep the z of the origin and the length of the z axis,
/// and remove any rotation about x and y.
///
/// A zero column is a scale of 0. Any other singular matrix gives KN_ERROR_SINGULAR, as does a singular
/// parent for the world setters.
KN_API kn_status kn_entity_set_matrix2(kn_world *world, kn_entity entity, kn_affine2 matrix);
KN_API kn_status kn_entity_set_matrix3(kn_world *world, kn_entity entity, kn_affine3 matrix);
KN_API kn_status kn_entity_set_world_matrix2(kn_world *world, kn_entity entity, kn_affine2 matrix);
KN_API kn_status kn_entity_set_world_matrix3(kn_world *world, kn_entity entity, kn_affine3 matrix);

/// Reparents as kn_entity_set_parent does, but changes the local values so that the world matrix stays.
/// Between parents that differ only by a translation, only the position changes. Otherwise the flips stay,
/// the rotation keeps its representation and its whole turns, and a mirror between the parents negates the x
/// scale; so a round trip restores the local values. The entity's tweens keep their course in world space.
///
/// KN_ERROR_CYCLE if `parent` is in the entity's subtree; KN_ERROR_SINGULAR if the world matrix of `parent`
/// is not invertible.
KN_API kn_status kn_entity_set_parent_keep_pose(kn_world *world, kn_entity entity, kn_entity parent);

// Converting points. In these calls the null entity stands for world space, and the 2D calls use the XY part
// of each world matrix.

/// Converts a point from the entity's space to world space. A stale entity returns the point unchanged.
KN_API kn_vec2 kn_entity_to_world2(kn_world *world, kn_entity entity, kn_vec2 local);
KN_API kn_vec3 kn_entity_to_world3(kn_world *world, kn_entity entity, kn_vec3 local);

/// Converts a point from world space to the entity's space, and writes it to `local`. KN_ERROR_SINGULAR if
/// the entity's world matrix is not invertible.
KN_API kn_status kn_entity_to_local2(kn_world *world, kn_entity entity, kn_vec2 point, kn_vec2 *local);
KN_API kn_status kn_entity_to_local3(kn_world *world, kn_entity entity, kn_vec3 point, kn_vec3 *local);

/// Converts a point from the space of `from` to that of `to`, and writes it to `mapped`. KN_ERROR_SINGULAR if
/// the world matrix of `to` is not invertible.
KN_API kn_status kn_entity_map_point2(kn_world *world, kn_entity from, kn_entity to, kn_vec2 point,
                                      kn_vec2 *mapped);
KN_API kn_status kn_entity_map_point3(kn_world *world, kn_entity from, kn_entity to, kn_vec3 point,
                                      kn_vec3 *mapped);

/// The world AABB of the boxes in the subtree, disabled and hidden entities included. Entities with no size
/// are ignored, unless none has a size; then they count as points. Zero if stale.
KN_API kn_bounds2 kn_entity_bounds2(kn_world *world, kn_entity entity);
KN_API kn_bounds3 kn_entity_bounds3(kn_world *world, kn_entity entity);

// Bulk setters

/// Give local value i to entity i, faster than one call for each. If any handle or value is invalid, nothing
/// is set. KN_ERROR_LIMIT for a count above KN_MAX_ENTITIES.
KN_API kn_status kn_entities_set_positions2(kn_world *world, const kn_entity *entities,
                                            const kn_vec2 *positions, int32_t count);
KN_API kn_status kn_entities_set_positions3(kn_world *world, const kn_entity *entities,
                                            const kn_vec3 *positions, int32_t count);
KN_API kn_status kn_entities_set_angles(kn_world *world, const kn_entity *entities, const float *radians,
                                        int32_t count);
KN_API kn_status kn_entities_set_rotations(kn_world *world, const kn_entity *entities,
                                           const kn_quat *rotations, int32_t count);
KN_API kn_status kn_entities_set_scales2(kn_world *world, const kn_entity *entities, const kn_vec2 *scales,
                                         int32_t count);
KN_API kn_status kn_entities_set_scales3(kn_world *world, const kn_entity *entities, const kn_vec3 *scales,
                                         int32_t count);

#endif
