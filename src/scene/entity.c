// Creating an entity, which involves several modules.
#include "transform/transforms.h"

// All memory is reserved before anything is changed.
static kn_status reserve_entity(kn_world *world, const char *call, const kn_entity_def *def) {
    kn_status status = kn_require_parent(world, call, def->parent);
    if (status == KN_OK) status = kn_entities_reserve(world, call);
    if (status == KN_OK) status = kn_transform_reserve(world, call, kn_next_slot(&world->entities), def);
    if (status == KN_OK && def->name)
        status = kn_name_reserve(world, call, kn_next_slot(&world->entities), def->name);
    if (status == KN_OK && def->context &&
        !kn_store_reserve(world, &world->contexts, kn_next_slot(&world->entities)))
        status = kn_fail_memory(world, call);
    return status;
}

kn_entity kn_entity_create(kn_world *world, const kn_entity_def *def) {
    static const kn_entity_def defaults;
    if (!def) def = &defaults;
    if (reserve_entity(world, __func__, def) != KN_OK) return kn_entity_null;

    uint32_t flags = 0;
    if (def->disabled) flags |= KN_NODE_DISABLED;
    if (def->hidden) flags |= KN_NODE_HIDDEN;
    if (def->collision_layer) flags |= KN_NODE_LAYER;
    if (def->paused) flags |= KN_NODE_PAUSED;
    if (def->transient) flags |= KN_NODE_TRANSIENT;
    kn_entity entity = kn_entities_add(world, kn_slot_in(def->parent), flags, def->user);
    kn_transform_add(world, kn_slot_in(entity), def);
    if (def->name) kn_name_set(world, kn_slot_in(entity), def->name);
    if (def->context) kn_entity_set_context(world, entity, def->context);
    return entity;
}
