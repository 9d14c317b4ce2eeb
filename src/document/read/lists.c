// Lists of vectors, triangles and objects, and tables.
#include "document/read/reader.h"

#include <stdio.h>
#include <string.h>

const void *kn_doc_packed(const kn_value *value, kn_value_kind kind, size_t columns, int32_t *count) {
    if (!kn_is(value, kind) || value->columns != columns) return NULL;
    *count = (int32_t)value->count;
    return value->cells;
}

const void *kn_doc_vectors(kn_reader *reader, const kn_value *object, const char *key, size_t dimensions,
                           int32_t *count) {
    const void *packed = kn_doc_packed(kn_doc_get(reader, object, key), KN_VALUE_FLOATS,
                                       dimensions > 1 ? dimensions : 0, count);
    if (packed) return packed;
    const kn_value *list =
        kn_doc_list(reader, object, key,
                    dimensions > 1 ? "a list of vectors, such as [[0, 0], [8, 0]]" : "a list of numbers");
    if (!list) return NULL;
    float *numbers = kn_load_allocate(reader->load, list->count, dimensions * sizeof *numbers);
    if (dimensions == 1 && numbers) kn_doc_numbers_in(reader, key, list, 0, list->count, numbers);
    for (size_t i = 0; dimensions > 1 && i < list->count && kn_doc_is_ok(reader); i++) {
        float v[4] = { 0 };
        kn_doc_numbers_in(reader, kn_doc_item(key, i).text, &list->items[i], dimensions == 4 ? 4 : 2,
                          dimensions == 4 ? 4 : 3, v);
        memcpy(numbers + i * dimensions, v, dimensions * sizeof *numbers);
    }
    *count = (int32_t)kn_length_of(list);
    return numbers;
}

const uint32_t *kn_doc_triangles(kn_reader *reader, const kn_value *object, const char *points_key,
                                 int32_t *count) {
    const uint32_t *packed =
        kn_doc_packed(kn_doc_get(reader, object, "triangles"), KN_VALUE_INDICES, 3, count);
    if (packed) return packed;
    const kn_value *list = kn_doc_list(reader, object, "triangles", "a list such as [[0, 1, 2], [0, 2, 3]]");
    if (!list) return NULL;
    char wanted[96];
    snprintf(wanted, sizeof wanted, "made of indices into \"%s\", which count from 0", points_key);
    uint32_t *indices = kn_load_allocate(reader->load, kn_length_of(list), 3 * sizeof *indices);
    for (size_t i = 0; i < kn_length_of(list) && kn_doc_is_ok(reader); i++) {
        const kn_value *triangle = kn_item_of(list, i);
        if (kn_length_of(triangle) != 3)
            kn_doc_expected(reader, kn_doc_item("triangles", i).text, "a list of 3 indices", triangle);
        for (size_t corner = 0; corner < 3; corner++) {
            const kn_value *index = kn_item_of(triangle, corner);
            if (index && !kn_doc_to_uint32(index, &indices[3 * i + corner]))
                kn_doc_expected(reader, kn_doc_item("triangles", i).text, wanted, index);
        }
    }
    *count = (int32_t)kn_length_of(list);
    return indices;
}

const void *kn_doc_objects(kn_reader *reader, const kn_value *object, const char *key,
                           const kn_doc_item_type *type, int32_t *count) {
    const kn_value *list = kn_doc_list(reader, object, key, "a list of objects");
    if (!list) return NULL;
    char *items = kn_load_allocate(reader->load, kn_length_of(list), type->size);
    const char *owner = reader->part;
    for (size_t i = 0; i < kn_length_of(list) && kn_doc_is_ok(reader); i++) {
        const kn_value *item = kn_item_of(list, i);
        if (!kn_is(item, KN_VALUE_OBJECT))
            kn_doc_expected(reader, kn_doc_item(key, i).text, "an object", item);
        char place[sizeof(kn_quoted) + 2 * sizeof(kn_doc_key) + 32];
        snprintf(place, sizeof place, "%s: %s", owner, kn_doc_item(key, i).text);
        reader->part = place;
        kn_doc_warn_of_unknown_keys(reader, item, type->known_keys);
        type->read(reader, item, items + i * type->size);
        reader->part = owner;
    }
    *count = (int32_t)kn_length_of(list);
    return items;
}

// The rows are measured before any is read, so that no more is allocated than the file holds.
kn_doc_table kn_doc_read_table(kn_reader *reader, const kn_value *object, const char *key,
                               const kn_doc_table_words *words) {
    const kn_value *packed = kn_doc_get(reader, object, key);
    if (kn_is(packed, words->packed_kind) && packed->count && packed->columns)
        return (kn_doc_table){ key, NULL, packed->count, packed->columns, packed->cells };
    kn_doc_table table = { key, kn_doc_list(reader, object, key, words->table), 0, 0, NULL };
    table.rows = kn_length_of(table.list);
    table.columns = kn_length_of(kn_item_of(table.list, 0));
    if (!table.rows) {
        kn_doc_fail(reader, KN_ERROR_FORMAT, "\"%s\" is %s; give it at least one row", key,
                    table.list ? "empty" : "missing");
    }
    for (size_t i = 0; i < table.rows && kn_doc_is_ok(reader); i++) {
        const kn_value *row = kn_item_of(table.list, i);
        if (!kn_is(row, KN_VALUE_LIST) || !table.columns) {
            kn_doc_expected(reader, kn_doc_item(key, i).text, words->row, row);
        } else if (kn_length_of(row) != table.columns) {
            kn_doc_fail(reader, KN_ERROR_FORMAT,
                        "the row \"%s[%zu]\" is %zu long, and the first is %zu; fill the gaps with %s", key,
                        i, kn_length_of(row), table.columns, words->blank);
        }
    }
    return table;
}

const kn_value *kn_doc_cell(kn_doc_table table, size_t index) {
    return kn_item_of(kn_item_of(table.list, index / table.columns), index % table.columns);
}

kn_doc_key kn_doc_cell_key(kn_doc_table table, size_t index) {
    return kn_doc_item(kn_doc_item(table.key, index / table.columns).text, index % table.columns);
}
