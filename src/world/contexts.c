#include "world/contexts.h"

#include "world/world.h"

void kn_contexts_init(kn_world *world) {
    world->contexts = (kn_store){ .item_size = sizeof(void *) };
    kn_store_register(world, &world->contexts);
}

void *kn_entity_context(kn_world *world, kn_entity entity) {
    void **item = world ? (void **)kn_store_find(&world->contexts, kn_slot_of(world, entity)) : NULL;
    return item ? *item : NULL;
}

kn_status kn_entity_set_context(kn_world *world, kn_entity entity, void *context) {
    uint32_t slot = kn_slot_of(world, entity);
    kn_status status = slot ? kn_require_world(world, __func__) : kn_fail_stale(world, __func__, entity);
    if (status != KN_OK) return status;
    if (!context) {
        if (kn_store_has(&world->contexts, slot)) kn_store_remove(world, &world->contexts, slot);
        return KN_OK;
    }
    void **item = (void **)kn_store_ensure(world, &world->contexts, slot);
    if (!item) return kn_fail_memory(world, __func__);
    *item = context;
    return KN_OK;
}
