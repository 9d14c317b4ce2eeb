// Lists of vectors, triangles and objects, and tables.
#include "io/json_reader.h"

#include <stdio.h>
#include <string.h>

const void *kn_json_vectors(kn_json_reader *reader, const json_t *object, const char *key, size_t dimensions,
                            int32_t *count) {
    const json_t *list = kn_json_list(reader, object, key, "a list of vectors, such as [[0, 0], [8, 0]]");
    if (!list) return NULL;
    float *numbers = kn_json_borrow(reader, json_array_size(list), dimensions * sizeof *numbers);
    for (size_t i = 0; i < json_array_size(list) && reader->status == KN_OK; i++) {
        float v[3] = { 0 };
        kn_json_numbers_in(reader, kn_json_item(key, i).text, json_array_get(list, i), 2, 3, v);
        memcpy(numbers + i * dimensions, v, dimensions * sizeof *numbers);
    }
    *count = (int32_t)json_array_size(list);
    return numbers;
}

const uint32_t *kn_json_triangles(kn_json_reader *reader, const json_t *object, const char *points_key,
                                  int32_t *count) {
    const json_t *list = kn_json_list(reader, object, "triangles", "a list such as [[0, 1, 2], [0, 2, 3]]");
    if (!list) return NULL;
    char wanted[96];
    snprintf(wanted, sizeof wanted, "made of indices into \"%s\", which count from 0", points_key);
    uint32_t *indices = kn_json_borrow(reader, json_array_size(list), 3 * sizeof *indices);
    for (size_t i = 0; i < json_array_size(list) && reader->status == KN_OK; i++) {
        const json_t *triangle = json_array_get(list, i);
        if (json_array_size(triangle) != 3)
            kn_json_expected(reader, kn_json_item("triangles", i).text, "a list of 3 indices", triangle);
        for (size_t corner = 0; corner < 3; corner++) {
            const json_t *index = json_array_get(triangle, corner);
            if (index && !kn_json_to_uint32(index, &indices[3 * i + corner]))
                kn_json_expected(reader, kn_json_item("triangles", i).text, wanted, index);
        }
    }
    *count = (int32_t)json_array_size(list);
    return indices;
}

const void *kn_json_objects(kn_json_reader *reader, const json_t *object, const char *key,
                            const kn_json_item_type *type, int32_t *count) {
    const json_t *list = kn_json_list(reader, object, key, "a list of objects");
    if (!list) return NULL;
    char *items = kn_json_borrow(reader, json_array_size(list), type->size);
    const char *owner = reader->part;
    for (size_t i = 0; i < json_array_size(list) && reader->status == KN_OK; i++) {
        json_t *item = json_array_get(list, i);
        if (!json_is_object(item)) kn_json_expected(reader, kn_json_item(key, i).text, "an object", item);
        char place[sizeof(kn_quoted) + sizeof(kn_json_key) + 32];
        snprintf(place, sizeof place, "%s: %s", owner, kn_json_item(key, i).text);
        reader->part = place;
        kn_json_warn_of_unknown_keys(reader, item, type->known_keys);
        type->read(reader, item, items + i * type->size);
        reader->part = owner;
    }
    *count = (int32_t)json_array_size(list);
    return items;
}

// The rows are measured before any is read, so that no more is allocated than the file holds.
kn_json_table kn_json_read_table(kn_json_reader *reader, const json_t *object, const char *key,
                                 const kn_json_table_words *words) {
    kn_json_table table = { key, kn_json_list(reader, object, key, words->table), 0, 0 };
    table.rows = json_array_size(table.list);
    table.columns = json_array_size(json_array_get(table.list, 0));
    if (!table.rows) {
        kn_json_fail(reader, KN_ERROR_FORMAT, "\"%s\" is %s; give it at least one row", key,
                     table.list ? "empty" : "missing");
    }
    for (size_t i = 0; i < table.rows && reader->status == KN_OK; i++) {
        const json_t *row = json_array_get(table.list, i);
        if (!json_is_array(row) || !table.columns) {
            kn_json_expected(reader, kn_json_item(key, i).text, words->row, row);
        } else if (json_array_size(row) != table.columns) {
            kn_json_fail(reader, KN_ERROR_FORMAT,
                         "the row \"%s[%zu]\" is %zu long, and the first is %zu; fill the gaps with %s", key,
                         i, json_array_size(row), table.columns, words->blank);
        }
    }
    return table;
}

const json_t *kn_json_cell(kn_json_table table, size_t index) {
    return json_array_get(json_array_get(table.list, index / table.columns), index % table.columns);
}

kn_json_key kn_json_cell_key(kn_json_table table, size_t index) {
    return kn_json_item(kn_json_item(table.key, index / table.columns).text, index % table.columns);
}
