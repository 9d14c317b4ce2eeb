// Reparenting that keeps the pose, and the course of the entity's tweens.
#include "transform/reparent.h"

#include "motion/motion.h"
#include "world/tree.h"

kn_status kn_entity_set_parent_keep_pose(kn_world *world, kn_entity entity, kn_entity parent) {
    kn_status status = kn_tree_check_move(world, __func__, entity, parent);
    if (status != KN_OK) return status;
    kn_reparenting change;
    return kn_reparent_keeping_pose(world, __func__, entity, parent, &change);
}
