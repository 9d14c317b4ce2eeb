// Registering users' component types, with their field tables.
#include "base/utf8.h"
#include "world/fields.h"
#include "world/world.h"

#include <string.h>

// 0 for a type that does not exist.
static uint64_t field_size(const kn_field *field) {
    return (uint64_t)kn_element_size(field->type) * (field->length ? field->length : 1);
}

// What is wrong with a field, or null.
static const char *field_fault(const kn_component_def *def, int32_t index) {
    const kn_field *field = &def->fields[index];
    uint64_t end = field->offset + field_size(field);
    if (!kn_utf8_is_name(field->name)) return "needs a name in UTF-8";
    if (!field_size(field)) return "has no type; use a KN_FIELD_ constant";
    if (field->type == KN_FIELD_TEXT && !field->length)
        return "is text, and needs a length; use KN_FIELD_ARRAY";
    if (end > def->size) return "ends beyond the component; check its type and the component's size";
    for (const kn_field *earlier = def->fields; earlier < field; earlier++) {
        if (strcmp(earlier->name, field->name) == 0) return "has the name of an earlier one; rename it";
        if (earlier->offset < end && field->offset < earlier->offset + field_size(earlier)) {
            return "overlaps an earlier one; check their types";
        }
    }
    return NULL;
}

static kn_status check_def(kn_world *world, const char *call, const kn_component_def *def) {
    if (!def || !kn_utf8_is_name(def->name))
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "give the type a name in UTF-8");
    kn_status status = kn_check_name(world, call, def->name);
    if (status != KN_OK) return status;
    if (kn_component_find(world, def->name).bits) {
        return kn_fail(world, KN_ERROR_EXISTS, call,
                       "\"%s\" is registered already; get it with kn_component_find", def->name);
    }
    if (def->size > KN_MAX_COMPONENT_SIZE) {
        return kn_fail(world, KN_ERROR_LIMIT, call, "\"%s\" is over %d bytes; let it point to its bulk",
                       def->name, KN_MAX_COMPONENT_SIZE);
    }
    if (def->field_count < 0 || (size_t)def->field_count > def->size || (def->field_count && !def->fields)) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "\"%s\" has a field_count of %d, which does not fit its fields or its size", def->name,
                       (int)def->field_count);
    }
    for (int32_t i = 0; status == KN_OK && i < def->field_count; i++) {
        const char *fault = field_fault(def, i);
        if (fault)
            return kn_fail(world, KN_ERROR_ARGUMENT, call, "field %d of \"%s\" %s", (int)i, def->name, fault);
        status = kn_check_name(world, call, def->fields[i].name);
    }
    return status;
}

// A type is one block: the struct, then the field table, then all the names.
static size_t block_size(const kn_component_def *def) {
    size_t size = sizeof(kn_user_type) + strlen(def->name) + 1;
    for (int32_t i = 0; i < def->field_count; i++)
        size += sizeof(kn_field) + strlen(def->fields[i].name) + 1;
    return size;
}

static void copy_def(kn_user_type *type, const kn_component_def *def) {
    kn_field *fields = (kn_field *)(type + 1);
    unsigned char *names = (unsigned char *)(fields + def->field_count);
    type->def = *def;
    type->def.name = kn_append_text(&names, def->name);
    type->def.fields = fields;
    for (int32_t i = 0; i < def->field_count; i++) {
        fields[i] = def->fields[i];
        fields[i].name = kn_append_text(&names, def->fields[i].name);
    }
}

kn_component kn_add_user_type(kn_world *world, const kn_component_def *def) {
    kn_stores *stores = &world->stores;
    bool has_room = KN_RESERVE(&world->allocator, stores->user_types, stores->user_types.count + 1);
    kn_user_type *type = has_room ? kn_allocate(&world->allocator, block_size(def)) : NULL;
    if (!type) return (kn_component){ 0 };

    copy_def(type, def);
    // A mark takes a byte, so that getting one gives a pointer that is not null.
    type->store = (kn_store){ .item_size = def->size ? def->size : 1,
                              .user_def = &type->def,
                              .fields = type->def.fields,
                              .field_count = def->field_count };
    kn_store_register(world, &type->store);
    KN_PUSH(stores->user_types, (kn_user_type_ref){ type });
    return (kn_component){ stores->user_types.count };
}

kn_component kn_component_register(kn_world *world, const kn_component_def *def) {
    if (kn_require_world(world, __func__) != KN_OK || check_def(world, __func__, def) != KN_OK)
        return (kn_component){ 0 };
    kn_component type = kn_add_user_type(world, def);
    if (!type.bits) kn_fail_memory(world, __func__);
    return type;
}

kn_component kn_component_find(kn_world *world, const char *name) {
    for (uint32_t i = 0; world && name && name[0] && i < world->stores.user_types.count; i++) {
        if (strcmp(world->stores.user_types.items[i].type->def.name, name) == 0)
            return (kn_component){ i + 1 };
    }
    return (kn_component){ 0 };
}

const kn_component_def *kn_component_describe(kn_world *world, kn_component type) {
    const kn_user_type *found = kn_user_type_of(world, type);
    return found ? &found->def : NULL;
}

void kn_user_types_release(kn_world *world) {
    for (uint32_t i = 0; i < world->stores.user_types.count; i++) {
        kn_user_type *type = world->stores.user_types.items[i].type;
        kn_release(&world->allocator, type, block_size(&type->def));
    }
    KN_RELEASE(&world->allocator, world->stores.user_types);
}
