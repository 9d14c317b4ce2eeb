#include "world/build.h"

#include "world/id_index.h"
#include "world/tree.h"

kn_status kn_build_begin(kn_world *world, const char *call, kn_build *build) {
    kn_status status = kn_require_world(world, call);
    if (status != KN_OK) return status;
    *build = (kn_build){ world->entities.next_serial, world->entities.made.count };
    world->entities.builds++;
    kn_hold(world);
    return KN_OK;
}

kn_entity kn_build_first(const kn_world *world, const kn_build *build) {
    const kn_index_array *made = &world->entities.made;
    return made->count > build->first_made ? kn_entity_at(world, made->items[build->first_made])
                                           : kn_entity_null;
}

static void undo(kn_world *world, const kn_build *build) {
    kn_entities *entities = &world->entities;
    uint32_t count = entities->made.count - build->first_made;
    entities->next_serial = build->first_serial;
    if (!count) return;
    const uint32_t *slots = entities->made.items + build->first_made;
    for (uint32_t i = 0; i < count; i++)
        kn_node_at(world, slots[i])->flags |= KN_NODE_DYING | KN_NODE_INACTIVE;
    for (uint32_t i = 0; i < count; i++) {
        if (!(kn_node_at(world, kn_node_at(world, slots[i])->parent)->flags & KN_NODE_DYING))
            kn_tree_unlink(world, slots[i]);
    }
    kn_entities_free(world, slots, count);
    entities->alive_count -= count;
    entities->made.count = build->first_made;
    kn_id_index_rewind(world);
}

void kn_build_end(kn_world *world, const kn_build *build, bool keeps) {
    if (!keeps) undo(world, build);
    if (!--world->entities.builds) world->entities.made.count = 0;
    kn_let_go(world);
}
