#include "world/unknown_components.h"

#include "world/blob.h"

typedef struct record {
    kn_reference *references; ///< A blob, with the bytes after them.
    uint32_t reference_count, size;
} record;

static void count_record(kn_world *world, const void *item, int change) {
    const record *it = item;
    for (uint32_t i = 0; i < it->reference_count; i++)
        kn_asset_count(world, it->references[i].asset, change);
    kn_blob_count(world, it->references, change);
}

static bool clone_record(kn_world *world, kn_store *store, uint32_t from, uint32_t to) {
    record *copy = kn_store_clone(world, store, from, to);
    if (!copy || !copy->reference_count) return copy != NULL;
    kn_reference *own = kn_blob_own(world, copy->references);
    for (uint32_t i = 0; own && i < copy->reference_count; i++) {
        own[i].entity = kn_copy_of(world, own[i].entity);
        own[i].tween = world->cloning.copy_of_tween(world, own[i].tween);
    }
    if (own) copy->references = own;
    return own != NULL;
}

void kn_unknown_components_init(kn_world *world) {
    world->unknown_components =
        (kn_store){ .item_size = sizeof(record), .count_references = count_record, .clone = clone_record };
    kn_store_register(world, &world->unknown_components);
}

bool kn_unknown_components_add(kn_world *world, kn_entity entity, kn_unknown_components given) {
    size_t references_size = given.reference_count * sizeof(kn_reference);
    void *blob = kn_store_reserve(world, &world->unknown_components, kn_slot_in(entity))
                     ? kn_blob_create(world, references_size + given.size)
                     : NULL;
    if (!blob) return false;
    unsigned char *end = blob;
    kn_append(&end, given.references, references_size);
    kn_append(&end, given.bytes, given.size);
    for (uint32_t i = 0; i < given.reference_count; i++)
        kn_asset_use(world, given.references[i].asset);
    *(record *)kn_store_ensure(world, &world->unknown_components, kn_slot_in(entity)) =
        (record){ blob, given.reference_count, given.size };
    return true;
}

kn_unknown_components kn_unknown_components_of(const kn_world *world, kn_entity entity) {
    const record *it = kn_store_find(&world->unknown_components, kn_slot_of(world, entity));
    if (!it) return (kn_unknown_components){ 0 };
    return (kn_unknown_components){ (const unsigned char *)(it->references + it->reference_count), it->size,
                                    it->references, it->reference_count };
}
