// Classes and attributes. Those of an entity, or of a tile, are one sheet.
#include "world/attributes.h"

#include "base/utf8.h"
#include "world/blob.h"
#include "world/tree.h"

#include <math.h>
#include <string.h>

typedef kn_attribute_sheet sheet;

typedef struct sheet_ref {
    sheet *sheet;
} sheet_ref;

typedef struct attribute_ref {
    const kn_attribute *attribute;
} attribute_ref;

static const sheet blank_sheet = { "", 0 };

static const sheet *sheet_of(const kn_world *world, kn_entity entity) {
    uint32_t slot = kn_slot_of(world, entity);
    const sheet_ref *found = slot ? kn_store_find(&world->attributes, slot) : NULL;
    return found ? found->sheet : &blank_sheet;
}

static bool has_text(const kn_attribute *attribute) {
    return (attribute->type == KN_ATTRIBUTE_TEXT || attribute->type == KN_ATTRIBUTE_FILE) && attribute->text;
}

// With only the fields of its type.
static kn_attribute copy_of(const kn_attribute *given, unsigned char **texts) {
    kn_attribute copy = { .name = kn_append_text(texts, given->name), .type = given->type };
    copy.text = has_text(given) ? kn_append_text(texts, given->text) : "";
    if (given->type == KN_ATTRIBUTE_BOOL) copy.flag = given->flag;
    if (given->type == KN_ATTRIBUTE_INT) copy.whole = given->whole, copy.number = (double)given->whole;
    if (given->type == KN_ATTRIBUTE_FLOAT) copy.number = given->number;
    if (given->type == KN_ATTRIBUTE_COLOR) copy.color = given->color;
    if (given->type == KN_ATTRIBUTE_ENTITY) copy.entity = given->entity;
    return copy;
}

static kn_status pack_sheet(kn_world *world, const char *call, const char *class_name,
                            const attribute_ref *sorted, int32_t count, sheet **packed) {
    size_t text_size = strlen(class_name) + 1;
    for (int32_t i = 0; i < count; i++)
        text_size += strlen(sorted[i].attribute->name) +
                     (has_text(sorted[i].attribute) ? strlen(sorted[i].attribute->text) : 0) + 2;
    if (count > KN_MAX_ATTRIBUTES || text_size > KN_MAX_ATTRIBUTE_BYTES) {
        return kn_fail(world, KN_ERROR_LIMIT, call,
                       "an entity or a tile holds at most %d attributes, with %d bytes of text",
                       KN_MAX_ATTRIBUTES, KN_MAX_ATTRIBUTE_BYTES);
    }
    sheet *made = *packed =
        kn_blob_create(world, sizeof *made + (size_t)count * sizeof(kn_attribute) + text_size);
    if (!made) return kn_fail_memory(world, call);
    unsigned char *texts = (unsigned char *)(made->attributes + count);
    made->class_name = kn_append_text(&texts, class_name);
    made->count = count;
    for (int32_t i = 0; i < count; i++)
        made->attributes[i] = copy_of(sorted[i].attribute, &texts);
    return KN_OK;
}

// Returns the new count.
static int32_t merge_one(attribute_ref *sorted, int32_t count, const kn_attribute *added) {
    int32_t low = 0;
    for (int32_t high = count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        if (strcmp(sorted[middle].attribute->name, added->name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    int32_t replaced = low < count && strcmp(sorted[low].attribute->name, added->name) == 0,
            kept = added->type != KN_ATTRIBUTE_NONE;
    memmove(sorted + low + kept, sorted + low + replaced, (size_t)(count - low - replaced) * sizeof *sorted);
    if (kept) sorted[low].attribute = added;
    return count + kept - replaced;
}

static kn_status extend_sheet(kn_world *world, const char *call, const sheet *old, const char *class_name,
                              const kn_attribute *added, int32_t added_count, sheet **made) {
    attribute_ref *sorted = kn_blob_create(world, (size_t)(old->count + added_count) * sizeof *sorted);
    if (!sorted) return kn_fail_memory(world, call);
    int32_t count = old->count;
    for (int32_t i = 0; i < count; i++)
        sorted[i].attribute = &old->attributes[i];
    for (int32_t i = 0; i < added_count; i++)
        count = merge_one(sorted, count, &added[i]);
    kn_status status = pack_sheet(world, call, class_name, sorted, count, made);
    kn_blob_count(world, sorted, -1);
    return status;
}

static kn_status rewrite(kn_world *world, const char *call, kn_entity entity, const char *class_name,
                         const kn_attribute *added, int32_t added_count) {
    if (!kn_store_reserve(world, &world->attributes, kn_slot_in(entity))) return kn_fail_memory(world, call);
    sheet *made = NULL;
    kn_status status =
        extend_sheet(world, call, sheet_of(world, entity), class_name, added, added_count, &made);
    if (status != KN_OK) return status;
    sheet_ref *ref = kn_store_ensure(world, &world->attributes, kn_slot_in(entity));
    kn_blob_count(world, ref->sheet, -1);
    ref->sheet = made;
    return KN_OK;
}

static kn_status check_attribute(kn_world *world, const char *call, const kn_attribute *attribute) {
    if (!kn_utf8_is_name(attribute->name))
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "each attribute needs a name in UTF-8");
    const char *fault = NULL;
    if ((unsigned)attribute->type > KN_ATTRIBUTE_ENTITY)
        fault = "has no such type; use a KN_ATTRIBUTE_ constant";
    if (attribute->type == KN_ATTRIBUTE_FLOAT && !isfinite(attribute->number)) fault = "is NaN or infinite";
    if (has_text(attribute) && attribute->text[kn_utf8_valid_length(attribute->text)])
        fault = "is not UTF-8; convert it first";
    return fault ? kn_fail(world, KN_ERROR_ARGUMENT, call, "the attribute \"%s\" %s", attribute->name, fault)
                 : KN_OK;
}

static kn_status check_attributes(kn_world *world, const char *call, const kn_attribute *attributes,
                                  int32_t count) {
    if (count < 0 || (count && !attributes))
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "pass an array and a count that is not negative");
    if (count > 4 * KN_MAX_ATTRIBUTES)
        return kn_fail(world, KN_ERROR_LIMIT, call, "an entity or a tile holds at most %d attributes",
                       KN_MAX_ATTRIBUTES);
    kn_status status = KN_OK;
    for (int32_t i = 0; i < count && status == KN_OK; i++)
        status = check_attribute(world, call, &attributes[i]);
    return status;
}

kn_status kn_make_attribute_sheet(kn_world *world, const char *call, const char *class_name,
                                  const kn_attribute *attributes, int32_t count, kn_attribute_sheet **made) {
    if (!class_name) class_name = "";
    kn_status status = kn_check_name(world, call, class_name);
    if (status == KN_OK) status = check_attributes(world, call, attributes, count);
    return status == KN_OK ? extend_sheet(world, call, &blank_sheet, class_name, attributes, count, made)
                           : status;
}

kn_attribute kn_find_attribute(const kn_attribute *attributes, int32_t count, const char *name) {
    for (int32_t i = 0; name && i < count; i++) {
        if (strcmp(attributes[i].name, name) == 0) return attributes[i];
    }
    return (kn_attribute){ .name = "", .text = "" };
}

kn_status kn_entity_set_attributes(kn_world *world, kn_entity entity, const kn_attribute *attributes,
                                   int32_t count) {
    kn_status status = kn_require_alive(world, __func__, entity);
    if (status != KN_OK || !count) return status;
    status = check_attributes(world, __func__, attributes, count);
    return status == KN_OK
               ? rewrite(world, __func__, entity, kn_entity_class(world, entity), attributes, count)
               : status;
}

const kn_attribute *kn_entity_attributes(kn_world *world, kn_entity entity, int32_t *count) {
    const sheet *found = sheet_of(world, entity);
    if (count) *count = found->count;
    return found->attributes;
}

kn_attribute kn_entity_attribute(kn_world *world, kn_entity entity, const char *name) {
    const sheet *found = sheet_of(world, entity);
    return kn_find_attribute(found->attributes, found->count, name);
}

const char *kn_entity_class(kn_world *world, kn_entity entity) {
    return sheet_of(world, entity)->class_name;
}

kn_status kn_entity_set_class(kn_world *world, kn_entity entity, const char *class_name) {
    if (!class_name) class_name = "";
    kn_status status = kn_require_alive(world, __func__, entity);
    if (status == KN_OK) status = kn_check_name(world, __func__, class_name);
    if (status != KN_OK || strcmp(class_name, kn_entity_class(world, entity)) == 0) return status;
    return rewrite(world, __func__, entity, class_name, NULL, 0);
}

kn_entity kn_entity_find_class(kn_world *world, kn_entity root, kn_entity current, const char *class_name) {
    if (!class_name) return kn_entity_null;
    do
        current = kn_entity_walk(world, root, current);
    while (current.bits &&
           !(kn_entity_is_alive(world, current) && strcmp(kn_entity_class(world, current), class_name) == 0));
    return current;
}

static void count_sheet(kn_world *world, const void *item, int change) {
    kn_blob_count(world, ((const sheet_ref *)item)->sheet, change);
}

bool kn_share_attributes(kn_world *world, kn_entity from, kn_entity to) {
    kn_store *store = &world->attributes;
    if (!kn_store_has(store, kn_slot_in(from))) return true;
    if (kn_store_has(store, kn_slot_in(to))) kn_store_remove(world, store, kn_slot_in(to));
    return kn_store_clone(world, store, kn_slot_in(from), kn_slot_in(to)) != NULL;
}

// The sheet is shared unless it refers to something that was copied too.
static bool clone_sheet(kn_world *world, kn_store *store, uint32_t from, uint32_t to) {
    if (!kn_store_clone(world, store, from, to)) return false;
    const sheet *source = sheet_of(world, kn_entity_at(world, from));
    for (int32_t i = 0; i < source->count; i++) {
        kn_entity copy = kn_copy_of(world, source->attributes[i].entity);
        if (copy.bits == source->attributes[i].entity.bits) continue;
        if (sheet_of(world, kn_entity_at(world, to)) == source &&
            rewrite(world, "kn_entity_clone", kn_entity_at(world, to), source->class_name, NULL, 0) != KN_OK)
            return false;
        ((sheet_ref *)kn_store_at(store, to))->sheet->attributes[i].entity = copy;
    }
    return true;
}

void kn_attributes_init(kn_world *world) {
    world->attributes =
        (kn_store){ .item_size = sizeof(sheet_ref), .count_references = count_sheet, .clone = clone_sheet };
    kn_store_register(world, &world->attributes);
}
