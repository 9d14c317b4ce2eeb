// An entity's own keys, and finding which components the others belong to.
#include "document/read/reader.h"
#include "document/scene_type.h"

// What is known of a key, above the bit of its component.
#define IS_KNOWN ((uint64_t)1 << 32)
#define IS_CUSTOM ((uint64_t)1 << 33)

static void index_key(kn_reading *reading, const char *key, uint64_t meaning) {
    kn_entry *entry = kn_lookup_insert(reading->load, &reading->entity_keys, 0, key);
    if (entry) entry->index = meaning | IS_KNOWN;
}

static void index_keys(kn_reading *reading) {
    for (int32_t i = 0; i < kn_entity_keys_type.def.field_count; i++)
        index_key(reading, kn_key_of(&kn_entity_keys_type.def.fields[i]), 0);
    for (kn_component_id id = 0; id < KN_COMPONENT_COUNT; id++) {
        const kn_component_type *type = kn_built_in_type(reading->load->world, id);
        if (!type->is_inline) index_key(reading, kn_key_of_type(type), 1U << id);
        for (int32_t i = 0; type->is_inline && i < kn_file_field_count(&type->layout); i++) {
            const kn_field *field = kn_file_field(&type->layout, i);
            index_key(reading, kn_key_of(field), 1U << id | (field->flags & KN_FIELD_CUSTOM ? IS_CUSTOM : 0));
        }
    }
}

static void warn_of_unknown_keys(kn_reading *reading, const kn_value *object) {
    const kn_lookup *all = &reading->entity_keys;
    if (!reading->entity_key_list) {
        const char **list = reading->entity_key_list =
            kn_load_allocate(reading->load, all->count + 1, sizeof *list);
        for (size_t i = 0; list && i < all->capacity; i++) {
            if (all->entries[i].text) *list++ = all->entries[i].text;
        }
    }
    if (reading->entity_key_list) kn_warn_of_unknown_keys(reading->load, object, reading->entity_key_list);
}

static void find_components(kn_reading *reading, kn_listed_entity *listed) {
    if (!reading->entity_keys.count) index_keys(reading);
    uint64_t any = 0, all = IS_KNOWN;
    for (size_t i = 0; i < listed->object->count; i++) {
        uint64_t meaning = kn_lookup_find(&reading->entity_keys, 0, listed->object->items[i].key).index;
        any |= meaning, all &= meaning;
    }
    listed->components = (uint32_t)any;
    listed->has_custom_keys = any & IS_CUSTOM;
    if (!all) warn_of_unknown_keys(reading, listed->object);
}

void kn_read_new_entity(kn_reader *reader, kn_entity parent) {
    kn_listed_entity *listed = kn_current_entity(reader);
    kn_world *world = reader->world;
    find_components(reader->reading, listed);
    kn_entity_keys keys;
    kn_fill_defaults(&kn_entity_keys_type.def, &keys);
    kn_read_inline_struct(reader, listed->object, &kn_entity_keys_type, &keys);
    if (!kn_reader_is_ok(reader)) return;
    listed->made = kn_entity_create(world, &(kn_entity_def){ .parent = parent,
                                                             .user = (uint64_t)keys.user,
                                                             .disabled = keys.disabled,
                                                             .hidden = keys.hidden,
                                                             .collision_layer = keys.collision_layer,
                                                             .paused = keys.paused });
    if (!kn_load_check(reader->load, "entities", listed->made.bits ? KN_OK : kn_world_last_status(world)))
        return;
    if (keys.name) kn_load_check(reader->load, "name", kn_entity_set_name(world, listed->made, keys.name));
    if (keys.class_name)
        kn_load_check(reader->load, "class", kn_entity_set_class(world, listed->made, keys.class_name));
    if (keys.time_scale != 1) kn_entity_set_time_scale(world, listed->made, keys.time_scale);
    kn_queue_tags(reader);
}
