#include "base/utf8.h"
#include "world/world.h"

#include <stdio.h>
#include <string.h>

#define DEFAULT_PREFIX "Entity_"

enum {
    SMALLEST_BLOCK = KN_ALIGNMENT,
    DEFAULT_NAME_SIZE = 32
};

_Static_assert(SMALLEST_BLOCK << (KN_NAME_SIZE_CLASSES - 1) > KN_MAX_NAME_LENGTH,
               "the longest name must fit");

// An entity has one of these once it is given a name, or asked for its default one.
typedef struct name_record {
    char *text;
    uint64_t hash;
    uint32_t next, previous; // The slots of other names with this hash.
} name_record;

static uint32_t size_class_of(const char *text) {
    uint32_t size_class = 0;
    for (size_t length = strlen(text); length >= SMALLEST_BLOCK; length /= 2)
        size_class++;
    return size_class;
}

static void give_block(kn_names *names, uint32_t size_class, char *block) {
    memcpy(block, &names->spare[size_class], sizeof(char *));
    names->spare[size_class] = block;
}

static char *take_block(kn_names *names, uint32_t size_class) {
    char *block = names->spare[size_class];
    memcpy(&names->spare[size_class], block, sizeof(char *));
    return block;
}

// FNV-1a, kept from zero for the map's sake.
static uint64_t hash_of(const char *text) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001B3U;
    return hash | 1;
}

static name_record *name_at(const kn_names *names, uint32_t slot) {
    return kn_store_at(&names->store, slot);
}

static void release_name(void *item, kn_entity owner, void *context) {
    (void)owner;
    kn_names *names = context;
    const name_record *released = item;
    if (released->next) name_at(names, released->next)->previous = released->previous;
    if (released->previous) {
        name_at(names, released->previous)->next = released->next;
    } else if (released->next) {
        kn_map_put(&names->first_by_hash, released->hash, released->next);
    } else {
        kn_map_remove(&names->first_by_hash, released->hash);
    }
    give_block(names, size_class_of(released->text), released->text);
}

void kn_names_init(kn_world *world) {
    kn_names *names = &world->names;
    names->store = (kn_store){ .item_size = sizeof(name_record), .release = release_name, .context = names };
    kn_store_register(world, &names->store);
}

void kn_names_release(kn_world *world) {
    kn_names *names = &world->names;
    for (uint32_t size_class = 0; size_class < KN_NAME_SIZE_CLASSES; size_class++) {
        while (names->spare[size_class]) {
            kn_release(&world->allocator, take_block(names, size_class),
                       (size_t)SMALLEST_BLOCK << size_class);
        }
    }
    kn_map_release(&names->first_by_hash, &world->allocator);
}

static bool reserve(kn_world *world, uint32_t slot, const char *text) {
    kn_names *names = &world->names;
    uint32_t size_class = size_class_of(text);
    if (!names->spare[size_class]) {
        char *block = kn_allocate(&world->allocator, (size_t)SMALLEST_BLOCK << size_class);
        if (!block) return false;
        give_block(names, size_class, block);
    }
    return kn_store_reserve(world, &names->store, slot) &&
           kn_map_reserve(&names->first_by_hash, &world->allocator, names->first_by_hash.count + 1);
}

kn_status kn_name_reserve(kn_world *world, const char *call, uint32_t slot, const char *text) {
    if (!text || !text[0]) return KN_OK;
    size_t length = kn_utf8_valid_length(text);
    if (text[length]) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "the name is not UTF-8 at byte %u; convert it first",
                       (unsigned)length);
    }
    if (length > KN_MAX_NAME_LENGTH) {
        return kn_fail(world, KN_ERROR_LIMIT, call, "the name is over %d bytes; shorten it",
                       KN_MAX_NAME_LENGTH);
    }
    return reserve(world, slot, text) ? KN_OK : kn_fail_memory(world, call);
}

void kn_name_set(kn_world *world, uint32_t slot, const char *text) {
    kn_names *names = &world->names;
    // Copied before the old name goes, since `text` may be part of it.
    char *copy =
        text && text[0] ? memcpy(take_block(names, size_class_of(text)), text, strlen(text) + 1) : NULL;
    if (kn_store_has(&names->store, slot)) kn_store_remove(world, &names->store, slot);
    if (!copy) return;

    name_record *added = kn_store_ensure(world, &names->store, slot);
    added->text = copy;
    added->hash = hash_of(copy);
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
    }
    return name_at(&world->names, slot)->text;
}

static bool is_named(const kn_world *world, kn_entity entity, const char *text, size_t length) {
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
    int64_t id = 0;
    for (text += prefix; *text >= '0' && *text <= '9' && id < (int64_t)KN_SERIAL_LIMIT; text++)
        id = id * 10 + (*text - '0');
    return id;
}

kn_entity kn_world_find_name(kn_world *world, const char *name) {
    if (!world || !name) return kn_entity_null;
    size_t length = strlen(name);
    kn_entity oldest = kn_world_find_id(world, id_in(name));
    if (!is_named(world, oldest, name, length)) oldest = kn_entity_null;

    const kn_names *names = &world->names;
    for (uint32_t slot = kn_map_get(&names->first_by_hash, hash_of(name)); slot;
         slot = name_at(names, slot)->next) {
        kn_entity entity = kn_entity_at(world, slot);
        if ((!oldest.bits || entity.bits < oldest.bits) && is_named(world, entity, name, length))
            oldest = entity;
    }
    return oldest;
}

static kn_entity find_child(const kn_world *world, kn_entity parent, const char *text, size_t length) {
    kn_entity child = kn_entity_first_child(world, parent);
    while (child.bits && !is_named(world, child, text, length))
        child = kn_entity_next_sibling(world, child);
    return child;
}

kn_entity kn_entity_find_child(const kn_world *world, kn_entity parent, const char *name) {
    return name ? find_child(world, parent, name, strlen(name)) : kn_entity_null;
}

kn_entity kn_entity_find_path(const kn_world *world, kn_entity from, const char *path) {
    if (!path) return kn_entity_null;
    for (;;) {
        size_t length = strcspn(path, "/");
        from = find_child(world, from, path, length);
        if (!from.bits || !path[length]) return from;
        path += length + 1;
    }
}
