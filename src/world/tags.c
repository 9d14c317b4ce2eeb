#include "world/world.h"

#include <kaname/tag.h>

#include <string.h>

// Where the name is, or would go.
static uint32_t place_of(const kn_tags *tags, const char *name) {
    uint32_t low = 0;
    for (uint32_t high = tags->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (strcmp(tags->items[middle].name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Null if no entity has ever had it.
static kn_component type_of(const kn_world *world, const char *name) {
    if (!world || !name) return (kn_component){ 0 };
    uint32_t place = place_of(&world->tags, name);
    bool is_there = place < world->tags.count && strcmp(world->tags.items[place].name, name) == 0;
    return is_there ? world->tags.items[place].type : (kn_component){ 0 };
}

static kn_store *store_of(const kn_world *world, kn_component type) {
    kn_user_type *found = kn_user_type_of(world, type);
    return found ? &found->store : NULL;
}

static kn_status learn(kn_world *world, const char *call, const char *name) {
    kn_tags *tags = &world->tags;
    if (!name || !name[0]) return kn_fail(world, KN_ERROR_ARGUMENT, call, "the tag is empty; give it a name");
    kn_status status = kn_check_name(world, call, name);
    if (status != KN_OK) return status;
    if (tags->count == KN_MAX_TAGS)
        return kn_fail(world, KN_ERROR_LIMIT, call,
                       "a world knows at most %d tags; put what varies in an attribute", KN_MAX_TAGS);
    char *copy =
        KN_RESERVE(&world->allocator, *tags, tags->count + 1) ? kn_copy_text(&world->allocator, name) : NULL;
    kn_component type =
        copy ? kn_add_user_type(world, &(kn_component_def){ .name = "" }) : (kn_component){ 0 };
    if (!type.bits) {
        kn_release_text(&world->allocator, copy);
        return kn_fail_memory(world, call);
    }
    uint32_t place = place_of(tags, name);
    memmove(tags->items + place + 1, tags->items + place, (tags->count++ - place) * sizeof(kn_tag));
    tags->items[place] = (kn_tag){ copy, type };
    return KN_OK;
}

void kn_tags_release(kn_world *world) {
    for (uint32_t i = 0; i < world->tags.count; i++)
        kn_release_text(&world->allocator, world->tags.items[i].name);
    KN_RELEASE(&world->allocator, world->tags);
}

kn_status kn_entity_add_tag(kn_world *world, kn_entity entity, const char *tag) {
    kn_status status = kn_require_alive(world, __func__, entity);
    if (status == KN_OK && !type_of(world, tag).bits) status = learn(world, __func__, tag);
    if (status != KN_OK) return status;
    return kn_store_ensure(world, store_of(world, type_of(world, tag)), kn_slot_in(entity))
               ? KN_OK
               : kn_fail_memory(world, __func__);
}

kn_status kn_entity_remove_tag(kn_world *world, kn_entity entity, const char *tag) {
    kn_status status = kn_require_alive(world, __func__, entity);
    if (status == KN_OK && kn_entity_has_tag(world, entity, tag))
        kn_store_remove(world, store_of(world, type_of(world, tag)), kn_slot_in(entity));
    return status;
}

static bool has(const kn_world *world, kn_entity entity, kn_component type) {
    const kn_store *store = store_of(world, type);
    return store && kn_store_has(store, kn_slot_of(world, entity));
}

bool kn_entity_has_tag(kn_world *world, kn_entity entity, const char *tag) {
    return has(world, entity, type_of(world, tag));
}

const char *kn_entity_tag(kn_world *world, kn_entity entity, int32_t index) {
    for (uint32_t i = 0; world && index >= 0 && i < world->tags.count; i++) {
        if (has(world, entity, world->tags.items[i].type) && index-- == 0) return world->tags.items[i].name;
    }
    return NULL;
}

kn_component_iter kn_world_tagged(kn_world *world, const char *tag) {
    kn_component type = type_of(world, tag);
    return type.bits ? kn_component_each(world, &type, 1) : (kn_component_iter){ 0 };
}

int32_t kn_world_tagged_count(kn_world *world, const char *tag) {
    const kn_store *store = store_of(world, type_of(world, tag));
    int32_t count = 0;
    for (uint32_t i = 0; store && i < store->owners.count; i++)
        count += kn_is_active_at(world, kn_slot_in(store->owners.items[i]));
    return count;
}
