// Reparenting that keeps the pose, for the module that also carries the entity's tweens across.
#ifndef KN_TRANSFORM_REPARENT_H
#define KN_TRANSFORM_REPARENT_H

#include "math/basis.h"

#include <kaname/transform.h>

/// How a reparenting changed the meaning of the local values.
typedef struct kn_reparenting {
    kn_basis basis;  ///< From the old parent's space to the new one's. It is singular if the old parent is.
    kn_vec3 stretch; ///< The new scale over the old, which holds for a scale of 0 too.
} kn_reparenting;

/// The move must have passed kn_tree_check_move. A failure changes nothing.
kn_status kn_reparent_keeping_pose(kn_world *world, const char *call, kn_entity entity, kn_entity parent,
                                   kn_reparenting *change);

#endif
