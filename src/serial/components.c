// Reading and writing a built-in component through its description.
//
// Entities whose components share their data in memory, as clones do, share it in the file too: the first has
// the data, and the others have "shares", a reference to the first.
#include "serial/reader.h"
#include "serial/writer.h"

enum {
    STRUCT_BYTES = 128 ///< Stands for any struct's size, which differs between platforms, as files must not.
};

// What a definition points to.
typedef struct shared_data {
    const void *address; ///< Of its first list or string, which tells it from others. Null if it has none.
    size_t size;
} shared_data;

// Null for a field that points to nothing.
static const void *pointer_in(const kn_field *field, const void *item) {
    const void *values = kn_values_of(field, item).items;
    if (field->flags & KN_FIELD_INDIRECT) return values;
    return field->type == KN_FIELD_STRING ? kn_element_at(field, values, 0).string : NULL;
}

// It stops counting at `enough` bytes. NOLINTNEXTLINE(misc-no-recursion): the depth is that of the tables.
static shared_data data_of(const kn_component_def *def, const void *item, size_t enough) {
    shared_data data = { 0 };
    for (const kn_field *field = def->fields; field < def->fields + def->field_count; field++) {
        const unsigned char *pointer = pointer_in(field, item);
        if (!pointer) continue;
        kn_field_values values = kn_values_of(field, item);
        size_t count = (size_t)values.rows * (size_t)values.columns;
        if (!data.address) data.address = pointer;
        data.size += field->type == KN_FIELD_STRING
                         ? strlen((const char *)pointer)
                         : count * (field->element ? STRUCT_BYTES : kn_field_size(field));
        for (size_t i = 0; field->element && i < count && data.size < enough; i++)
            data.size += data_of(field->element, pointer + i * kn_field_size(field), enough).size;
    }
    return data;
}

// Makes the lists and strings of `item` those of `source`, or with a null source empties them.
static void point_at_data(const kn_component_def *def, void *item, const void *source) {
    for (const kn_field *field = def->fields; field < def->fields + def->field_count; field++) {
        if (!(field->flags & KN_FIELD_INDIRECT) && field->type != KN_FIELD_STRING) continue;
        kn_field_values values = source ? kn_values_of(field, source) : (kn_field_values){ 0 };
        if (source) values.items = pointer_in(field, source);
        kn_point_field_at(field, item, values);
    }
}

static void clear_extras(const kn_struct_type *layout, kn_record_buffer *item) {
    if (layout->file_size) memset(item->bytes + layout->def.size, 0, layout->file_size - layout->def.size);
}

// Reading

kn_status kn_load_component(kn_reader *reader, kn_component_id id, const void *def) {
    if (!kn_reader_is_ok(reader)) return reader->load->status;
    return kn_put_built_in(reader->world, __func__, kn_slot_in(kn_current_entity(reader)->made), id, def,
                           reader->source);
}

static void read_source(kn_reader *reader, const kn_value *object, kn_component_id id, void *item) {
    const kn_component_type *type = kn_built_in_type(reader->world, id);
    const kn_value *given = kn_get(reader->load, object, "shares");
    reader->source = given ? kn_slot_in(kn_read_entity(reader, "shares", given)) : 0;
    if (!reader->source) return;
    if (!kn_has_built_in(reader->world, reader->source, id))
        kn_load_fail(reader->load, KN_ERROR_FORMAT, "\"shares\" must name an earlier entity that has a %s",
                     type->noun);
    const kn_component_def *def = &type->layout.def;
    for (const kn_field *field = def->fields; field < def->fields + def->field_count; field++) {
        if (field->flags & KN_FIELD_INDIRECT || field->type == KN_FIELD_STRING)
            kn_exclude_keys(reader->load, object, "shares", kn_key_of(field));
    }
    kn_record_buffer source;
    kn_get_built_in(reader->world, reader->source, id, source.bytes);
    point_at_data(def, item, source.bytes);
}

void kn_count_copied(kn_reader *reader, size_t bytes) {
    reader->reading->copied_bytes += bytes;
    if (reader->reading->copied_bytes > KN_MAX_REPEATED_BYTES)
        kn_load_fail(reader->load, KN_ERROR_LIMIT,
                     "what cannot be shared comes to over %d MiB; split the scene",
                     KN_MAX_REPEATED_BYTES >> 20);
}

// Other keys may have ruled sharing out, and then a few bytes of a file have asked for a whole copy.
static void count_copy(kn_reader *reader, kn_component_id id, const void *wanted) {
    const kn_component_def *def = &kn_built_in_type(reader->world, id)->layout.def;
    kn_record_buffer made;
    kn_get_built_in(reader->world, kn_slot_in(kn_current_entity(reader)->made), id, made.bytes);
    if (data_of(def, made.bytes, 0).address != data_of(def, wanted, 0).address)
        kn_count_copied(reader, data_of(def, made.bytes, SIZE_MAX).size);
}

void kn_read_built_in(kn_reader *reader, kn_component_id id) {
    const kn_component_type *type = kn_built_in_type(reader->world, id);
    const kn_value *object = kn_current_entity(reader)->object;
    kn_scope scope = { kn_key_of_type(type), SIZE_MAX, NULL };
    if (!type->is_inline) {
        object = kn_get_object(reader->load, object, scope.key);
        if (!object) return;
        reader->scope = &scope;
    }
    kn_record_buffer item;
    kn_fill_defaults(&type->layout.def, item.bytes);
    clear_extras(&type->layout, &item);
    if (type->is_shareable) read_source(reader, object, id, item.bytes);
    (type->is_inline ? kn_read_inline_struct : kn_read_struct)(reader, object, &type->layout, item.bytes);
    if (kn_reader_is_ok(reader))
        kn_load_check(reader->load, NULL,
                      type->load ? type->load(reader, object, item.bytes)
                                 : kn_load_component(reader, id, item.bytes));
    if (reader->source && kn_reader_is_ok(reader)) count_copy(reader, id, item.bytes);
    reader->source = 0;
    reader->scope = NULL;
}

// Writing

bool kn_write_shared(kn_writer *writer, const char *key, const void *address, size_t size) {
    kn_entry *entry = size >= KN_LEAST_SHARED_BYTES
                          ? kn_lookup_insert(writer->load, &writer->shared, (uintptr_t)address, key)
                          : NULL;
    if (entry && !entry->index) entry->index = writer->current.bits;
    if (!entry || entry->index == writer->current.bits) return false;
    kn_emit(writer, key, kn_refer_to(writer, (kn_entity){ entry->index }));
    writer->has_shares = true;
    return true;
}

static void share_data(kn_writer *writer, const kn_component_type *type, void *item) {
    shared_data data = data_of(&type->layout.def, item, KN_LEAST_SHARED_BYTES);
    if (kn_write_shared(writer, "shares", data.address, data.size))
        point_at_data(&type->layout.def, item, NULL);
}

void kn_write_built_in(kn_writer *writer, kn_component_id id) {
    const kn_component_type *type = kn_built_in_type(writer->world, id);
    if (!kn_has_built_in(writer->world, kn_slot_in(writer->current), id)) return;
    kn_record_buffer item;
    kn_get_built_in(writer->world, kn_slot_in(writer->current), id, item.bytes);
    clear_extras(&type->layout, &item);
    if (!type->is_inline) kn_open_object(writer, kn_key_of_type(type));
    if (type->save) type->save(writer, item.bytes);
    if (type->is_shareable) share_data(writer, type, item.bytes);
    kn_write_struct(writer, &type->layout, item.bytes);
    if (!type->is_inline) kn_close(writer);
}
