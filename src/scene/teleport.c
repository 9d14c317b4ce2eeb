// Teleporting: a move with no sweep, carrying of riders, camera smoothing or interpolation.
#include "collision/collision.h"
#include "draw/drawing.h"
#include "math/inline.h"
#include "transform/transforms.h"
#include "world/tree.h"

#include <kaname/collider.h>

static kn_status teleport(kn_world *world, const char *call, kn_entity entity, kn_vec3 position) {
    uint32_t root = kn_slot_of(world, entity);
    if (!root) return kn_fail_stale(world, call, entity);
    if (!kn_finite3(position)) return kn_fail_not_finite(world, call, "position");
    kn_status status = kn_entity_set_position3(world, entity, position);
    if (status != KN_OK) return status;

    for (uint32_t slot = root; slot; slot = kn_tree_walk(world, root, slot))
        kn_forget_history(world, slot);
    kn_colliders_teleported(world, root);
    kn_cameras_teleported(world, root);
    return KN_OK;
}

kn_status kn_entity_teleport2(kn_world *world, kn_entity entity, kn_vec2 position) {
    return teleport(world, __func__, entity, kn_with_z(position, kn_entity_position3(world, entity).z));
}

kn_status kn_entity_teleport3(kn_world *world, kn_entity entity, kn_vec3 position) {
    return teleport(world, __func__, entity, position);
}
