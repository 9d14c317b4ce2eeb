// What a saved scene needs of a transform, and the public calls blur. The entity must be alive.
#ifndef KN_TRANSFORM_SAVED_H
#define KN_TRANSFORM_SAVED_H

#include <kaname/transform.h>

typedef struct kn_saved_pivot {
    float value[3];
    unsigned axes_in_units; ///< A bit for each; the others are fractions of the box.
} kn_saved_pivot;

/// False if that pivot is not set.
bool kn_save_pivot(const kn_world *world, kn_entity entity, kn_pivot which, kn_saved_pivot *pivot);
kn_status kn_restore_pivot(kn_world *world, kn_entity entity, kn_pivot which, kn_saved_pivot pivot);

typedef struct kn_saved_skew {
    float angles[2], tangents[2];
    bool has_tangents; ///< They came from a matrix, and the angles would not give them again.
    /// It is not zero; or it alone says that the entity has had a skew or a pivot, which changes how its
    /// matrix is rounded.
    bool is_kept;
} kn_saved_skew;

kn_saved_skew kn_save_skew(const kn_world *world, kn_entity entity, bool is_by_depth);
kn_status kn_restore_skew(kn_world *world, kn_entity entity, bool is_by_depth, kn_saved_skew skew);

/// Whether its rotation was given as one.
bool kn_has_quaternion(const kn_world *world, kn_entity entity);

#endif
