#include "base/utf8.h"
#include "world/blob.h"
#include "world/world.h"

#include <stdio.h>
#include <string.h>

#define DEFAULT_PREFIX "Entity_"

enum {
    DEFAULT_NAME_SIZE = 32
};

_Static_assert(KN_LARGEST_POOLED_BLOCK / 2 > KN_MAX_NAME_LENGTH, "the longest name must fit");

// An entity has a record once it is given a name, or its default name is asked for.
typedef struct name_record {
    char *text; // A blob.
    bool is_default;
    uint64_t hash;
    uint32_t next, previous; // The slots of other names with this hash.
} name_record;

static name_record *name_at(const kn_names *names, uint32_t slot) {
    return kn_store_at(&names->store, slot);
}

static void release_name(void *item, kn_entity owner, void *context) {
    (void)owner;
    kn_world *world = context;
    kn_names *names = &world->names;
    const name_record *released = item;
    if (released->next) name_at(names, released->next)->previous = released->previous;
    if (released->previous) {
        name_at(names, released->previous)->next = released->next;
    } else if (released->next) {
        kn_map_put(&names->first_by_hash, released->hash, released->next);
    } else {
        kn_map_remove(&names->first_by_hash, released->hash);
    }
}

static void count_name(kn_world *world, const void *item, int change) {
    kn_blob_count(world, ((const name_record *)item)->text, change);
}

static bool reserve(kn_world *world, uint32_t slot, const char *text) {
    kn_names *names = &world->names;
    return kn_blob_reserve(world, strlen(text) + 1) && kn_store_reserve(world, &names->store, slot) &&
           kn_map_reserve(&names->first_by_hash, &world->allocator, names->first_by_hash.count + 1);
}

static bool clone_name(kn_world *world, kn_store *store, uint32_t from, uint32_t to) {
    name_record original = *(const name_record *)kn_store_at(store, from);
    if (original.is_default) return true;
    if (!reserve(world, to, original.text)) return false;
    kn_name_set(world, to, original.text);
    return true;
}

void kn_names_init(kn_world *world) {
    kn_names *names = &world->names;
    names->store = (kn_store){ .item_size = sizeof(name_record),
                               .release = release_name,
                               .context = world,
                               .count_references = count_name,
                               .clone = clone_name };
    kn_store_register(world, &names->store);
}

void kn_names_release(kn_world *world) {
    kn_map_release(&world->names.first_by_hash, &world->allocator);
}

kn_status kn_check_name(kn_world *world, const char *call, const char *text) {
    size_t length = kn_utf8_valid_length(text);
    if (text[length]) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "the name is not UTF-8 at byte %u; convert it first",
                       (unsigned)length);
    }
    if (length <= KN_MAX_NAME_LENGTH) return KN_OK;
    return kn_fail(world, KN_ERROR_LIMIT, call, "the name is over %d bytes; shorten it", KN_MAX_NAME_LENGTH);
}

kn_status kn_name_reserve(kn_world *world, const char *call, uint32_t slot, const char *text) {
    if (!text || !text[0]) return KN_OK;
    kn_status status = kn_check_name(world, call, text);
    return status != KN_OK || reserve(world, slot, text) ? status : kn_fail_memory(world, call);
}

void kn_name_set(kn_world *world, uint32_t slot, const char *text) {
    kn_names *names = &world->names;
    // Copied before the old name goes, since `text` may be part of it.
    size_t size = text ? strlen(text) + 1 : 0;
    char *copy = size > 1 ? memcpy(kn_blob_create(world, size), text, size) : NULL;
    if (kn_store_has(&names->store, slot)) kn_store_remove(world, &names->store, slot);
    if (!copy) return;

    name_record *added = kn_store_ensure(world, &names->store, slot);
    added->text = copy;
    added->hash = kn_hash_text(copy);
    added->next = kn_map_get(&names->first_by_hash, added->hash);
    if (added->next) name_at(names, added->next)->previous = slot;
    kn_map_put(&names->first_by_hash, added->hash, slot);
}

kn_status kn_entity_set_name(kn_world *world, kn_entity entity, const char *name) {
    kn_status status = kn_require_alive(world, __func__, entity);
    if (status == KN_OK) status = kn_name_reserve(world, __func__, kn_slot_in(entity), name);
    if (status == KN_OK) kn_name_set(world, kn_slot_in(entity), name);
    return status;
}

static const char *default_name(const kn_world *world, uint32_t slot, char buffer[DEFAULT_NAME_SIZE]) {
    snprintf(buffer, DEFAULT_NAME_SIZE, DEFAULT_PREFIX "%lld",
             (long long)kn_id_of(world, kn_entity_at(world, slot)));
    return buffer;
}

const char *kn_entity_name(kn_world *world, kn_entity entity) {
    uint32_t slot = kn_slot_of(world, entity);
    if (!slot) return "";
    if (!kn_store_has(&world->names.store, slot)) {
        char buffer[DEFAULT_NAME_SIZE];
        if (!reserve(world, slot, default_name(world, slot, buffer))) return "";
        kn_name_set(world, slot, buffer);
        name_at(&world->names, slot)->is_default = true;
    }
    return name_at(&world->names, slot)->text;
}

const char *kn_given_name(const kn_world *world, uint32_t slot) {
    const name_record *record = kn_store_find(&world->names.store, slot);
    return record && !record->is_default ? record->text : "";
}

bool kn_has_name(const kn_world *world, uint32_t slot, const char *text) {
    return text[0] && strcmp(kn_given_name(world, slot), text) == 0;
}

uint32_t kn_next_named(const kn_world *world, const char *text, uint32_t slot) {
    const kn_names *names = &world->names;
    slot = slot ? name_at(names, slot)->next : kn_map_get(&names->first_by_hash, kn_hash_text(text));
    while (slot && !kn_has_name(world, slot, text))
        slot = name_at(names, slot)->next;
    return slot;
}

static bool is_named(kn_world *world, kn_entity entity, const char *text, size_t length) {
    if (!kn_entity_is_alive(world, entity)) return false;
    char buffer[DEFAULT_NAME_SIZE];
    const name_record *record = kn_store_find(&world->names.store, kn_slot_in(entity));
    const char *own = record ? record->text : default_name(world, kn_slot_in(entity), buffer);
    return strncmp(own, text, length) == 0 && !own[length];
}

// The id that a default name would be made from, or -1.
static int64_t id_in(const char *text) {
    size_t prefix = strlen(DEFAULT_PREFIX);
    if (strncmp(text, DEFAULT_PREFIX, prefix) != 0) return -1;
    bool is_negative = text[prefix] == '-';
    int64_t id = 0;
    for (text += prefix + is_negative; *text >= '0' && *text <= '9' && id < (int64_t)KN_SERIAL_LIMIT; text++)
        id = id * 10 + (*text - '0');
    return is_negative ? -id : id;
}

kn_entity kn_world_find_name(kn_world *world, const char *name) {
    if (!world || !name) return kn_entity_null;
    size_t length = strlen(name);
    kn_entity oldest = kn_world_find_id(world, id_in(name));
    if (!is_named(world, oldest, name, length)) oldest = kn_entity_null;

    for (uint32_t slot = 0; (slot = kn_next_named(world, name, slot)) != 0;) {
        kn_entity entity = kn_entity_at(world, slot);
        if ((!oldest.bits || entity.bits < oldest.bits) && kn_is_alive(world, entity)) oldest = entity;
    }
    return oldest;
}

static kn_entity find_child(kn_world *world, kn_entity parent, const char *text, size_t length) {
    kn_entity child = kn_entity_first_child(world, parent);
    while (child.bits && !is_named(world, child, text, length))
        child = kn_entity_next_sibling(world, child);
    return child;
}

kn_entity kn_entity_find_child(kn_world *world, kn_entity parent, const char *name) {
    return name ? find_child(world, parent, name, strlen(name)) : kn_entity_null;
}

kn_entity kn_entity_find_path(kn_world *world, kn_entity from, const char *path) {
    if (!path) return kn_entity_null;
    for (;;) {
        size_t length = strcspn(path, "/");
        from = find_child(world, from, path, length);
        if (!from.bits || !path[length]) return from;
        path += length + 1;
    }
}
