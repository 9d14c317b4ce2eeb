// The local values that keep an entity's pose in another parent's space.
#ifndef KN_TRANSFORM_KEEP_POSE_H
#define KN_TRANSFORM_KEEP_POSE_H

#include "transform/stages.h"

typedef struct kn_kept_pose {
    kn_stages stages;
    bool is_quaternion; ///< Selects `quaternion` or `euler`, to match the entity's representation.
    kn_quat quaternion;
    kn_vec3 euler;
    kn_vec3 stretch; ///< The new scale over the old.
} kn_kept_pose;

/// `change` maps the old parent's space to the new one's. False if no local values give the result, which is
/// then singular.
bool kn_find_kept_pose(const kn_world *world, uint32_t slot, const kn_basis *change, kn_kept_pose *kept);

#endif
