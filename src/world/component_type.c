// Registering users' component types, with their field tables.
#include "base/utf8.h"
#include "world/built_in.h"

#include <math.h>
#include <string.h>

enum {
    USERS_FLAGS = KN_FIELD_IN_DEGREES | KN_FIELD_AS_BITS | KN_FIELD_TRANSIENT,
    MOST_CHOICES = 4096
};

static uint64_t end_of(const kn_field *field) {
    return field->offset + (uint64_t)kn_element_size(field) * kn_element_count(field);
}

static const char *fault_in_choices(const char *const *choices) {
    if (!choices || !choices[0]) return "is an enum, and needs `choices`";
    for (size_t i = 0; choices[i]; i++) {
        if (i == MOST_CHOICES) return "has too many `choices`; end them with a null";
        if (!kn_utf8_is_name(choices[i])) return "has a choice that is empty, or is not UTF-8";
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (strcmp(choices[earlier], choices[i]) == 0) return "has the same choice twice";
        }
    }
    return NULL;
}

static const char *fault_in_options(const kn_field *field) {
    if (field->type > KN_FIELD_ENUM || field->flags & ~(uint32_t)USERS_FLAGS || field->asset_kind ||
        field->element || field->count_offset || field->columns_offset)
        return "has a type, flag or member that is only for built-in types";
    if (field->flags & KN_FIELD_IN_DEGREES && !kn_float_count(field))
        return "is in degrees, and is not of floats";
    if (field->flags & KN_FIELD_AS_BITS && field->type != KN_FIELD_UINT64)
        return "is bits, and is not a UINT64";
    if (!(field->min <= field->max) || !isfinite(field->fallback))
        return "has a `min` above its `max`, or a number that is NaN";
    if (field->type == KN_FIELD_ENUM) return fault_in_choices(field->choices);
    return field->choices ? "has `choices`, and is not a KN_FIELD_ENUM" : NULL;
}

// What is wrong with a field, or null.
static const char *field_fault(const kn_component_def *def, int32_t index) {
    const kn_field *field = &def->fields[index];
    if (!kn_utf8_is_name(field->name) || !kn_utf8_is_name(kn_key_of(field))) return "needs a name in UTF-8";
    if (field->type < KN_FIELD_BOOL || field->type > KN_FIELD_STRUCT)
        return "has no type; use a KN_FIELD_ constant";
    const char *fault = fault_in_options(field);
    if (fault) return fault;
    if (field->type == KN_FIELD_TEXT && !field->length)
        return "is text, and needs a length; use KN_FIELD_ARRAY";
    if (end_of(field) > def->size)
        return "ends beyond the component; check its type and the component's size";
    kn_component_def before = { .fields = def->fields, .field_count = index };
    if (kn_find_field(&before, field->name) || kn_find_field(&before, field->key))
        return "has the name of an earlier one; rename it";
    for (const kn_field *earlier = def->fields; earlier < field; earlier++) {
        if (earlier->offset < end_of(field) && field->offset < end_of(earlier))
            return "overlaps an earlier one; check their types";
    }
    return NULL;
}

static kn_status check_def(kn_world *world, const char *call, const kn_component_def *def) {
    if (!def || !kn_utf8_is_name(def->name))
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "give the type a name in UTF-8");
    kn_status status = kn_check_name(world, call, def->name);
    if (status != KN_OK) return status;
    if (strncmp(def->name, KN_BUILT_IN_PREFIX, strlen(KN_BUILT_IN_PREFIX)) == 0)
        return kn_fail(world, KN_ERROR_EXISTS, call,
                       "names that begin \"%s\" are for built-in types; choose another", KN_BUILT_IN_PREFIX);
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
        if (status == KN_OK) status = kn_check_name(world, call, kn_key_of(&def->fields[i]));
    }
    return status;
}

// The null that ends them included.
static size_t choice_count(const kn_field *field) {
    size_t count = 0;
    while (field->choices && field->choices[count++]) {
    }
    return count;
}

static size_t text_size(const char *text) {
    return text ? strlen(text) + 1 : 0;
}

// A type is one block: the struct, the defaults, the field table, the lists of choices, and all the texts.
static size_t defaults_size(const kn_component_def *def) {
    return def->defaults ? (def->size + KN_ALIGNMENT - 1) / KN_ALIGNMENT * KN_ALIGNMENT : 0;
}

static size_t header_size(void) {
    return (sizeof(kn_user_type) + KN_ALIGNMENT - 1) / KN_ALIGNMENT * KN_ALIGNMENT;
}

static size_t block_size(const kn_component_def *def) {
    size_t size = header_size() + defaults_size(def) + text_size(def->name);
    for (int32_t i = 0; i < def->field_count; i++) {
        const kn_field *field = &def->fields[i];
        size += sizeof *field + text_size(field->name) + text_size(field->key);
        for (size_t choice = 0, count = choice_count(field); choice < count; choice++)
            size += sizeof(char *) + text_size(field->choices[choice]);
    }
    return size;
}

static const char *append_text(unsigned char **end, const char *text) {
    return text ? kn_append_text(end, text) : NULL;
}

static void copy_def(kn_user_type *type, const kn_component_def *def) {
    kn_component_def *copy = &type->layout.def;
    unsigned char *end = (unsigned char *)type + header_size();
    *copy = *def;
    copy->defaults = def->defaults && def->size ? memcpy(end, def->defaults, def->size) : NULL;
    end += defaults_size(def);
    kn_field *fields = (kn_field *)(void *)end;
    copy->fields = fields;
    kn_append(&end, def->fields, (size_t)def->field_count * sizeof *fields);
    for (int32_t i = 0; i < def->field_count; i++)
        fields[i].choices = kn_append(&end, fields[i].choices, choice_count(&fields[i]) * sizeof(char *));

    copy->name = append_text(&end, def->name);
    for (int32_t i = 0; i < def->field_count; i++) {
        fields[i].name = append_text(&end, fields[i].name);
        fields[i].key = append_text(&end, fields[i].key);
        for (const char **choice = (const char **)fields[i].choices; choice && *choice; choice++)
            *choice = append_text(&end, *choice);
    }
}

kn_component kn_add_user_type(kn_world *world, const kn_component_def *def) {
    kn_stores *stores = &world->stores;
    bool has_room = KN_RESERVE(&world->allocator, stores->user_types, stores->user_types.count + 1);
    kn_user_type *type = has_room ? kn_allocate(&world->allocator, block_size(def)) : NULL;
    if (!type) return (kn_component){ 0 };

    copy_def(type, def);
    type->layout.is_verbatim = type->layout.is_lenient = true;
    // A marker takes a byte, so that getting one gives a pointer that is not null.
    type->store = (kn_store){ .item_size = def->size ? def->size : 1,
                              .user_def = &type->layout.def,
                              .fields = type->layout.def.fields,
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

void kn_user_types_release(kn_world *world) {
    for (uint32_t i = 0; i < world->stores.user_types.count; i++) {
        kn_user_type *type = world->stores.user_types.items[i].type;
        kn_release(&world->allocator, type, block_size(&type->layout.def));
    }
    KN_RELEASE(&world->allocator, world->stores.user_types);
}
