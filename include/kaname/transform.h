// Where entities are. Every entity has one transform, in 3D; the calls that end in 2 are a view of it, and
// leave the third dimension as it is.
//
// A local point goes to the parent's space in five stages: flip about the middle of the box, scale, skew
// and rotate, each about its pivot, and move by the position. Local values read back as they were set.
// World values are fresh whenever they are read. On a stale handle, getters give a new entity's values.
#ifndef KN_TRANSFORM_H
#define KN_TRANSFORM_H

#include "maths.h"

// Local values

KN_API kn_vec2 kn_entity_position2(kn_world *world, kn_entity entity);
KN_API kn_vec3 kn_entity_position3(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_position2(kn_world *world, kn_entity entity, kn_vec2 position);
KN_API kn_status kn_entity_set_position3(kn_world *world, kn_entity entity, kn_vec3 position);

/// Adds `offset`, which is in the parent's space, to the position.
KN_API kn_status kn_entity_translate2(kn_world *world, kn_entity entity, kn_vec2 offset);
KN_API kn_status kn_entity_translate3(kn_world *world, kn_entity entity, kn_vec3 offset);

/// Sets the position as a jump, not a move: nothing in the subtree sweeps or is drawn along the way there,
/// its movers leave their floors, and its riders stay behind. Teleporting to the present position does only
/// that.
KN_API kn_status kn_entity_teleport2(kn_world *world, kn_entity entity, kn_vec2 position);
KN_API kn_status kn_entity_teleport3(kn_world *world, kn_entity entity, kn_vec3 position);

/// The angle about z, in radians: the third Euler angle.
KN_API float kn_entity_angle(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_angle(kn_world *world, kn_entity entity, float radians);

KN_API kn_vec3 kn_entity_euler(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_euler(kn_world *world, kn_entity entity, kn_vec3 radians);

/// The setter normalises a quaternion whose length is not 1, and refuses a zero one.
KN_API kn_quat kn_entity_rotation(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_rotation(kn_world *world, kn_entity entity, kn_quat rotation);

/// Negative mirrors; 0 flattens, and takes the collider out of play.
KN_API kn_vec2 kn_entity_scale2(kn_world *world, kn_entity entity);
KN_API kn_vec3 kn_entity_scale3(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_scale2(kn_world *world, kn_entity entity, kn_vec2 scale);
KN_API kn_status kn_entity_set_scale3(kn_world *world, kn_entity entity, kn_vec3 scale);

/// As in CSS: x' = x + y * tan(radians.x), y' = y + x * tan(radians.y). A quarter turn is refused.
KN_API kn_vec2 kn_entity_skew(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_skew(kn_world *world, kn_entity entity, kn_vec2 radians);

/// The rest of a 3D skew: adds z * tan(radians.x) to x', and z * tan(radians.y) to y'.
KN_API kn_vec2 kn_entity_depth_skew(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_depth_skew(kn_world *world, kn_entity entity, kn_vec2 radians);

/// Position, rotation and scale at once. Skew, flip and pivots stay as they are.
KN_API kn_transform kn_entity_transform(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_transform(kn_world *world, kn_entity entity, kn_transform transform);

typedef enum kn_axis {
    KN_AXIS_X = 0,
    KN_AXIS_Y = 1,
    KN_AXIS_Z = 2
} kn_axis;

/// Mirrors the entity within its box, children and colliders included.
KN_API bool kn_entity_is_flipped(kn_world *world, kn_entity entity, kn_axis axis);
KN_API kn_status kn_entity_set_flipped(kn_world *world, kn_entity entity, kn_axis axis, bool flipped);

// The box spans -anchor * size to (1 - anchor) * size. Resizing it does not scale the children.

/// A negative size is refused.
KN_API kn_vec2 kn_entity_size2(kn_world *world, kn_entity entity);
KN_API kn_vec3 kn_entity_size3(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_size2(kn_world *world, kn_entity entity, kn_vec2 size);
KN_API kn_status kn_entity_set_size3(kn_world *world, kn_entity entity, kn_vec3 size);

KN_API kn_vec2 kn_entity_anchor2(kn_world *world, kn_entity entity);
KN_API kn_vec3 kn_entity_anchor3(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_anchor2(kn_world *world, kn_entity entity, kn_vec2 anchor);
KN_API kn_status kn_entity_set_anchor3(kn_world *world, kn_entity entity, kn_vec3 anchor);

/// Size times scale. The setter sets the scale, once; an axis of size 0 keeps the scale that it has.
KN_API kn_vec2 kn_entity_display_size2(kn_world *world, kn_entity entity);
KN_API kn_vec3 kn_entity_display_size3(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_display_size2(kn_world *world, kn_entity entity, kn_vec2 size);
KN_API kn_status kn_entity_set_display_size3(kn_world *world, kn_entity entity, kn_vec3 size);

// Pivots. A pivot names a point of the untransformed picture, and is carried through the stages before
// its own: a scaled sprite turns about the corner that you see.

typedef enum kn_pivot {
    KN_PIVOT_MAIN = 0, ///< Serves each stage that has no pivot of its own. At first the middle of the box.
    KN_PIVOT_SCALE = 1,
    KN_PIVOT_SKEW = 2,
    KN_PIVOT_ROTATION = 3
} kn_pivot;

/// The point in effect, in local units.
KN_API kn_vec2 kn_entity_pivot2(kn_world *world, kn_entity entity, kn_pivot pivot);
KN_API kn_vec3 kn_entity_pivot3(kn_world *world, kn_entity entity, kn_pivot pivot);

/// Sets it in local units. An entity that is only translated stays where it is; any other may move.
KN_API kn_status kn_entity_set_pivot2(kn_world *world, kn_entity entity, kn_pivot pivot, kn_vec2 point);
KN_API kn_status kn_entity_set_pivot3(kn_world *world, kn_entity entity, kn_pivot pivot, kn_vec3 point);

/// The same, and changes the position so that nothing moves.
KN_API kn_status kn_entity_set_pivot_keep_pose2(kn_world *world, kn_entity entity, kn_pivot pivot,
                                                kn_vec2 point);
KN_API kn_status kn_entity_set_pivot_keep_pose3(kn_world *world, kn_entity entity, kn_pivot pivot,
                                                kn_vec3 point);

/// Sets it as a fraction of the box, from 0 at the top left to 1, so that it follows the size.
KN_API kn_status kn_entity_set_pivot_fraction2(kn_world *world, kn_entity entity, kn_pivot pivot,
                                               kn_vec2 fraction);
KN_API kn_status kn_entity_set_pivot_fraction3(kn_world *world, kn_entity entity, kn_pivot pivot,
                                               kn_vec3 fraction);

/// Gives a stage back to the main pivot, or puts the main pivot back in the middle of the box.
KN_API kn_status kn_entity_clear_pivot(kn_world *world, kn_entity entity, kn_pivot pivot);

/// Fixed pivots are not carried through the earlier stages, which is how AndEngine's centres behave.
KN_API bool kn_entity_has_fixed_pivots(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_fixed_pivots(kn_world *world, kn_entity entity, bool fixed);

// World values. Their setters give KN_ERROR_SINGULAR under a flat parent.

/// The position under the parent's world matrix. It stands still while the entity spins.
KN_API kn_vec2 kn_entity_world_position2(kn_world *world, kn_entity entity);
KN_API kn_vec3 kn_entity_world_position3(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_world_position2(kn_world *world, kn_entity entity, kn_vec2 position);
KN_API kn_status kn_entity_set_world_position3(kn_world *world, kn_entity entity, kn_vec3 position);

/// Where the middle of the box is.
KN_API kn_vec2 kn_entity_world_center2(kn_world *world, kn_entity entity);
KN_API kn_vec3 kn_entity_world_center3(kn_world *world, kn_entity entity);

/// World rotation and scale leave out shear and the entity's own flip, and show an ancestor's mirror as a
/// negative x scale. For a root they are the local values, as is what a flat parent leaves open of the
/// rotation.
/// Under a parent that turns or scales, angles come back within half a turn either way.
KN_API float kn_entity_world_angle(kn_world *world, kn_entity entity);
KN_API kn_vec3 kn_entity_world_euler(kn_world *world, kn_entity entity);
KN_API kn_quat kn_entity_world_rotation(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_world_angle(kn_world *world, kn_entity entity, float radians);
KN_API kn_status kn_entity_set_world_euler(kn_world *world, kn_entity entity, kn_vec3 radians);
KN_API kn_status kn_entity_set_world_rotation(kn_world *world, kn_entity entity, kn_quat rotation);

/// Sets the angle, within half a turn either way, so that the entity's +X points from its rotation pivot to
/// `point`, which is in the world. The axis is that of the world matrix, with every flip, mirror and skew.
/// Looking at the pivot changes nothing.
KN_API kn_status kn_entity_look_at2(kn_world *world, kn_entity entity, kn_vec2 point);

/// The same for its -Z, along which a 3D camera looks. It sets the whole rotation, with +Y on the side of
/// `up`, in the plane of that and the line of sight.
KN_API kn_status kn_entity_look_at3(kn_world *world, kn_entity entity, kn_vec3 point, kn_vec3 up);

KN_API kn_vec2 kn_entity_world_scale2(kn_world *world, kn_entity entity);
KN_API kn_vec3 kn_entity_world_scale3(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_world_scale2(kn_world *world, kn_entity entity, kn_vec2 scale);
KN_API kn_status kn_entity_set_world_scale3(kn_world *world, kn_entity entity, kn_vec3 scale);

KN_API kn_transform kn_entity_world_transform(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_world_transform(kn_world *world, kn_entity entity, kn_transform transform);

// One axis of any of the above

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
    KN_PROPERTY_PIVOT = 10, ///< The pivots are in local units.
    KN_PROPERTY_SCALE_PIVOT = 11,
    KN_PROPERTY_SKEW_PIVOT = 12,
    KN_PROPERTY_ROTATION_PIVOT = 13
} kn_property;

/// The getter gives 0 for a property or axis that does not exist.
KN_API float kn_entity_axis(kn_world *world, kn_entity entity, kn_property property, kn_axis axis);
KN_API kn_status kn_entity_set_axis(kn_world *world, kn_entity entity, kn_property property, kn_axis axis,
                                    float value);

// Matrices

/// From the entity's space to its parent's.
KN_API kn_affine2 kn_entity_matrix2(kn_world *world, kn_entity entity);
KN_API kn_affine3 kn_entity_matrix3(kn_world *world, kn_entity entity);

/// From the entity's space to the world.
KN_API kn_affine2 kn_entity_world_matrix2(kn_world *world, kn_entity entity);
KN_API kn_affine3 kn_entity_world_matrix3(kn_world *world, kn_entity entity);

/// A world matrix is worked out when it is first read after a change, so this call is never needed. It does
/// that work now for all that have changed, in one pass, which is faster; use it before reading a great many.
KN_API void kn_world_update_matrices(kn_world *world);

/// Sets position, rotation, scale and skew so that the entity has this matrix, mirror and shear included.
/// The pivots stay, the flip is cleared, the y skew becomes 0, and a mirror goes into the x scale. A zero
/// column is a scale of 0; any other flat matrix gives KN_ERROR_SINGULAR. The 2D setters keep the z of the
/// origin and the length of the z axis, and remove any tilt.
KN_API kn_status kn_entity_set_matrix2(kn_world *world, kn_entity entity, kn_affine2 matrix);
KN_API kn_status kn_entity_set_matrix3(kn_world *world, kn_entity entity, kn_affine3 matrix);
KN_API kn_status kn_entity_set_world_matrix2(kn_world *world, kn_entity entity, kn_affine2 matrix);
KN_API kn_status kn_entity_set_world_matrix3(kn_world *world, kn_entity entity, kn_affine3 matrix);

/// kn_entity_set_parent, with local values changed so that the world matrix stays. Between parents that
/// differ only in where they are, only the position changes. Otherwise the flips stay, the rotation keeps its
/// form and its whole turns, and a mirror between the parents negates the x scale; so a round trip gives back
/// the values that it began with. The entity's tweens keep their course in the world.
KN_API kn_status kn_entity_set_parent_keep_pose(kn_world *world, kn_entity entity, kn_entity parent);

// Points between spaces. The null entity stands for the world.

/// A stale entity leaves the point as it is.
KN_API kn_vec2 kn_entity_to_world2(kn_world *world, kn_entity entity, kn_vec2 local);
KN_API kn_vec3 kn_entity_to_world3(kn_world *world, kn_entity entity, kn_vec3 local);

/// KN_ERROR_SINGULAR if the entity is flat. The 2D calls use the XY part of the world matrix.
KN_API kn_status kn_entity_to_local2(kn_world *world, kn_entity entity, kn_vec2 point, kn_vec2 *local);
KN_API kn_status kn_entity_to_local3(kn_world *world, kn_entity entity, kn_vec3 point, kn_vec3 *local);

/// Takes a point of the space of `from` into that of `to`. KN_ERROR_SINGULAR if `to` is flat.
KN_API kn_status kn_entity_map_point2(kn_world *world, kn_entity from, kn_entity to, kn_vec2 point,
                                      kn_vec2 *mapped);
KN_API kn_status kn_entity_map_point3(kn_world *world, kn_entity from, kn_entity to, kn_vec3 point,
                                      kn_vec3 *mapped);

/// The world bounds of the boxes in the subtree, disabled and hidden ones too. Entities with no size count
/// only if none has one, and then as points. All zero if stale.
KN_API kn_bounds2 kn_entity_bounds2(kn_world *world, kn_entity entity);
KN_API kn_bounds3 kn_entity_bounds3(kn_world *world, kn_entity entity);

// Bulk setters give value i to entity i, faster than a call for each. If one is wrong, none is set.
// KN_ERROR_LIMIT for a count above KN_MAX_ENTITIES.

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
