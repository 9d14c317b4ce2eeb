#include "world/world.h"

#include <kaname/tag.h>

static kn_symbol *find_tag(const kn_world *world, const char *name) {
    return world && name ? kn_symbols_find(&world->tags, name) : NULL;
}

kn_store *kn_store_of_tag(const kn_world *world, const kn_symbol *tag) {
    kn_user_type *type = tag ? kn_user_type_of(world, tag->tag_type) : NULL;
    return type ? &type->store : NULL;
}

static bool is_in_use(const kn_world *world, const kn_symbol *tag) {
    const kn_store *store = kn_store_of_tag(world, tag);
    return store && store->owners.count;
}

// Below the limit nothing is recycled, so a tag that comes and goes in every frame allocates only once.
static kn_symbol *find_recyclable(const kn_world *world) {
    for (uint32_t i = 0; world->tags.count >= KN_MAX_TAGS && i < world->tags.count; i++) {
        const kn_store *store = kn_store_of_tag(world, world->tags.items[i].symbol);
        if (!store->owners.count && !store->snapshot_count) return world->tags.items[i].symbol;
    }
    return NULL;
}

// A recycled store, or else a new one. Null if memory runs out.
static kn_component take_store(kn_world *world) {
    kn_symbol *old = find_recyclable(world);
    if (!old) return kn_add_user_type(world, &(kn_component_def){ .name = "" });
    kn_component type = old->tag_type;
    kn_symbols_remove(&world->tags, old);
    old->tag_type.bits = 0;
    kn_symbol_free_if_unused(world, old);
    return type;
}

static kn_symbol *create_tag(kn_world *world, const char *name) {
    kn_symbol *tag =
        KN_RESERVE(&world->allocator, world->tags, world->tags.count + 1) ? kn_intern(world, name) : NULL;
    if (!tag) return NULL;
    tag->tag_type = take_store(world);
    if (!tag->tag_type.bits) {
        kn_symbol_free_if_unused(world, tag);
        return NULL;
    }
    kn_symbols_insert(&world->tags, tag);
    return tag;
}

bool kn_tag_add(kn_world *world, uint32_t slot, const char *name) {
    const kn_symbol *tag = find_tag(world, name);
    if (!tag) tag = create_tag(world, name);
    return tag && kn_store_ensure(world, kn_store_of_tag(world, tag), slot);
}

static kn_status check_new_tag(kn_world *world, const char *call, const char *name) {
    if (!name || !name[0]) return kn_fail(world, KN_ERROR_ARGUMENT, call, "the tag is empty; give it a name");
    kn_status status = kn_check_name(world, call, name);
    if (status != KN_OK || world->tags.count < KN_MAX_TAGS) return status;
    uint32_t used = 0;
    for (uint32_t i = 0; i < world->tags.count; i++)
        used += is_in_use(world, world->tags.items[i].symbol);
    return used < KN_MAX_TAGS ? KN_OK : kn_fail(world, KN_ERROR_LIMIT, call, KN_TOO_MANY_TAGS, KN_MAX_TAGS);
}

kn_status kn_entity_add_tag(kn_world *world, kn_entity entity, const char *tag) {
    kn_status status = kn_require_alive(world, __func__, entity);
    if (status == KN_OK && !is_in_use(world, find_tag(world, tag)))
        status = check_new_tag(world, __func__, tag);
    if (status != KN_OK) return status;
    return kn_tag_add(world, kn_slot_in(entity), tag) ? KN_OK : kn_fail_memory(world, __func__);
}

kn_status kn_entity_remove_tag(kn_world *world, kn_entity entity, const char *tag) {
    kn_status status = kn_require_alive(world, __func__, entity);
    if (status == KN_OK && kn_entity_has_tag(world, entity, tag))
        kn_store_remove(world, kn_store_of_tag(world, find_tag(world, tag)), kn_slot_in(entity));
    return status;
}

bool kn_entity_has_tag(kn_world *world, kn_entity entity, const char *tag) {
    const kn_store *store = kn_store_of_tag(world, find_tag(world, tag));
    return store && kn_store_has(store, kn_slot_of(world, entity));
}

kn_symbol *kn_next_tag(const kn_world *world, uint32_t slot, uint32_t *cursor) {
    while (*cursor < world->tags.count) {
        kn_symbol *tag = world->tags.items[(*cursor)++].symbol;
        if (kn_store_has(kn_store_of_tag(world, tag), slot)) return tag;
    }
    return NULL;
}

const char *kn_entity_tag(kn_world *world, kn_entity entity, int32_t index) {
    uint32_t slot = kn_slot_of(world, entity), cursor = 0;
    for (kn_symbol *tag; slot && index >= 0 && (tag = kn_next_tag(world, slot, &cursor)) != NULL; index--) {
        if (index) continue;
        tag->is_pinned = true;
        return tag->text;
    }
    return NULL;
}

kn_component_iter kn_tag_each(kn_world *world, kn_symbol *tag) {
    // An unused tag visits nothing, whether or not its store has been recycled yet.
    if (!is_in_use(world, tag)) return (kn_component_iter){ 0 };
    kn_component_iter iter = kn_component_each(world, &tag->tag_type, 1);
    tag->is_pinned = true;
    iter.tag = tag;
    return iter;
}

kn_component_iter kn_world_tagged(kn_world *world, const char *tag) {
    return kn_tag_each(world, find_tag(world, tag));
}

int32_t kn_world_tagged_count(kn_world *world, const char *tag) {
    const kn_store *store = kn_store_of_tag(world, find_tag(world, tag));
    int32_t count = 0;
    for (uint32_t i = 0; store && i < store->owners.count; i++)
        count += kn_is_active_at(world, kn_slot_in(store->owners.items[i]));
    return count;
}
