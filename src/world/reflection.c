// The calls that treat built-in component types and users' types alike.
#include "world/built_in.h"

static bool is_built_in(const kn_world *world, kn_component type) {
    return kn_built_in_id(world, type) != KN_COMPONENT_COUNT;
}

const kn_component_def *kn_component_describe(kn_world *world, kn_component type) {
    if (is_built_in(world, type)) return &kn_built_in_type(world, kn_built_in_id(world, type))->layout.def;
    const kn_user_type *found = kn_user_type_of(world, type);
    return found ? &found->layout.def : NULL;
}

const kn_field *kn_component_field(kn_world *world, kn_component type, const char *name) {
    return kn_find_field(kn_component_describe(world, type), name);
}

size_t kn_field_element_size(const kn_field *field) {
    return field ? kn_element_size(field) : 0;
}

kn_component kn_component_next_type(kn_world *world, kn_component current) {
    if (!world || (current.bits && !kn_component_describe(world, current))) return (kn_component){ 0 };
    kn_component next = { current.bits ? current.bits + 1 : KN_FIRST_BUILT_IN_HANDLE };
    for (;; next.bits++) {
        if (next.bits == kn_built_in_handle(KN_COMPONENT_COUNT).bits) next.bits = 1;
        const kn_component_def *def = kn_component_describe(world, next);
        if (def && def->name[0]) return next; // A type with no name is a tag.
        if (!def && next.bits < KN_FIRST_BUILT_IN_HANDLE) return (kn_component){ 0 };
    }
}

kn_component kn_component_find(kn_world *world, const char *name) {
    // Users' types come first, since loads look up little else.
    for (uint32_t i = 0; world && name && name[0] && i < world->stores.user_types.count; i++) {
        if (strcmp(world->stores.user_types.items[i].type->layout.def.name, name) == 0)
            return (kn_component){ i + 1 };
    }
    for (kn_component_id id = 0; name && id < KN_COMPONENT_COUNT; id++) {
        const kn_component_def *def = kn_component_describe(world, kn_built_in_handle(id));
        if (def && strcmp(def->name, name) == 0) return kn_built_in_handle(id);
    }
    return (kn_component){ 0 };
}

// Whether an inline type has anything but its defaults.
static bool is_customized(kn_world *world, uint32_t slot, kn_component_id id) {
    const kn_component_def *def = &kn_built_in_type(world, id)->layout.def;
    kn_record_buffer value, defaults;
    kn_get_built_in(world, slot, id, value.bytes);
    kn_fill_defaults(def, defaults.bytes);
    for (const kn_field *field = def->fields; field < def->fields + def->field_count; field++) {
        if (memcmp(value.bytes + field->offset, defaults.bytes + field->offset, kn_field_size(field)) != 0)
            return true;
    }
    return false;
}

static bool is_listed(kn_world *world, kn_entity entity, kn_component type) {
    if (!is_built_in(world, type)) return kn_component_get(world, entity, type) != NULL;
    kn_component_id id = kn_built_in_id(world, type);
    bool is_optional_inline = kn_built_in_type(world, id)->is_inline && kn_built_in_store(world, id);
    return is_optional_inline ? is_customized(world, kn_slot_in(entity), id)
                              : kn_has_built_in(world, kn_slot_in(entity), id);
}

kn_component kn_entity_next_component(kn_world *world, kn_entity entity, kn_component current) {
    if (!kn_slot_of(world, entity)) return (kn_component){ 0 };
    do {
        current = kn_component_next_type(world, current);
    } while (current.bits && !is_listed(world, entity, current));
    return current;
}

static kn_status require_type(kn_world *world, const char *call, kn_component type) {
    return is_built_in(world, type) ? KN_OK : kn_require_user_type(world, call, type);
}

static kn_status require_value(kn_world *world, const char *call, kn_component type, const void *value,
                               size_t size) {
    kn_status status = require_type(world, call, type);
    const kn_component_def *def = kn_component_describe(world, type);
    if (status != KN_OK || (size == def->size && (value || !size))) return status;
    return kn_fail(world, KN_ERROR_ARGUMENT, call, "a \"%s\" is %lu bytes; pass a value of that size",
                   def->name, (unsigned long)def->size);
}

// An entity without an inline type's record still reads as having its defaults.
static kn_status require_instance(kn_world *world, const char *call, kn_entity entity, kn_component type) {
    bool is_inline =
        is_built_in(world, type) && kn_built_in_type(world, kn_built_in_id(world, type))->is_inline;
    if (is_inline || is_listed(world, entity, type)) return KN_OK;
    return kn_fail(world, KN_ERROR_MISSING, call,
                   "the entity has no \"%s\"; kn_entity_next_component lists its own",
                   kn_component_describe(world, type)->name);
}

kn_status kn_component_read(kn_world *world, kn_entity entity, kn_component type, void *value, size_t size) {
    if (!kn_slot_of(world, entity)) return kn_fail_stale(world, __func__, entity);
    kn_status status = require_value(world, __func__, type, value, size);
    if (status == KN_OK) status = require_instance(world, __func__, entity, type);
    if (status != KN_OK || !size) return status;
    kn_record_buffer def; // `value` may not be aligned.
    if (is_built_in(world, type))
        kn_get_built_in(world, kn_slot_in(entity), kn_built_in_id(world, type), def.bytes);
    memmove(value, is_built_in(world, type) ? def.bytes : kn_component_get(world, entity, type), size);
    return KN_OK;
}

static kn_status write_users(kn_world *world, const char *call, kn_entity entity, kn_user_type *type,
                             const unsigned char *value) {
    const kn_component_def *def = &type->layout.def;
    kn_status status = kn_check_fields(world, call, &type->layout, value);
    if (status != KN_OK) return status;
    const void *source = value;
    unsigned char *item = kn_ensure_instance(world, type, kn_slot_in(entity), &source);
    if (!item) return kn_fail_memory(world, call);
    if (def->size && !def->field_count) memmove(item, source, def->size);
    for (const kn_field *field = def->fields; field < def->fields + def->field_count; field++)
        memmove(item + field->offset, (const unsigned char *)source + field->offset, kn_field_size(field));
    return KN_OK;
}

kn_status kn_component_write(kn_world *world, kn_entity entity, kn_component type, const void *value,
                             size_t size) {
    kn_status status = kn_require_alive(world, __func__, entity);
    if (status == KN_OK) status = require_value(world, __func__, type, value, size);
    if (status != KN_OK) return status;
    uint32_t slot = kn_slot_in(entity);
    return is_built_in(world, type)
               ? kn_put_built_in(world, __func__, slot, kn_built_in_id(world, type), value, slot)
               : write_users(world, __func__, entity, kn_user_type_of(world, type), value);
}

kn_status kn_component_remove(kn_world *world, kn_entity entity, kn_component type) {
    kn_status status = kn_require_alive(world, __func__, entity);
    if (status == KN_OK) status = require_type(world, __func__, type);
    if (status == KN_OK) status = require_instance(world, __func__, entity, type);
    if (status != KN_OK) return status;
    kn_component_id id = kn_built_in_id(world, type);
    if (id != KN_COMPONENT_COUNT && kn_built_in_type(world, id)->is_inline)
        return kn_put_built_in(world, __func__, kn_slot_in(entity), id, NULL, 0);
    kn_store_remove(
        world, id != KN_COMPONENT_COUNT ? kn_built_in_store(world, id) : &kn_user_type_of(world, type)->store,
        kn_slot_in(entity));
    return KN_OK;
}
