// The keys of a grid of tiles.
#include "io/json_reader.h"

static const char *const known_keys[] = { "tile_size", "kinds", "tiles", NULL };

static void read_kinds(kn_json_reader *reader, const json_t *object, kn_tile_grid *grid) {
    const json_t *list = kn_json_list(reader, object, "kinds", "a list of shapes, such as [{}]");
    size_t count = json_array_size(list);
    if (!count)
        kn_json_fail(reader, KN_ERROR_FORMAT, "\"kinds\" is empty; [{}] gives one that fills its tile");
    kn_tile_kind *kinds = kn_json_borrow(reader, count, sizeof *kinds);
    reader->is_in_grid = true;
    for (size_t i = 0; i < count && reader->status == KN_OK; i++)
        kinds[i] = kn_json_read_shapes(reader, kn_json_item("kinds", i).text, json_array_get(list, i));
    reader->is_in_grid = false;
    grid->kinds = kinds;
    grid->kind_count = (int32_t)count;
}

static void check_row(kn_json_reader *reader, const json_t *rows, size_t index) {
    const json_t *row = json_array_get(rows, index);
    size_t length = json_array_size(row), columns = json_array_size(json_array_get(rows, 0));
    if (!json_is_array(row) || !columns) {
        kn_json_expected(reader, kn_json_item("tiles", index).text, "a row of tiles, such as [1, 0, 1]", row);
    } else if (length != columns) {
        kn_json_fail(reader, KN_ERROR_FORMAT,
                     "the row \"tiles[%zu]\" is %zu long, and the first is %zu; fill the gaps with 0", index,
                     length, columns);
    }
}

static void read_row(kn_json_reader *reader, const json_t *rows, size_t index, uint32_t kind_count,
                     uint32_t *tiles) {
    const json_t *row = json_array_get(rows, index);
    for (size_t column = 0; column < json_array_size(row) && reader->status == KN_OK; column++) {
        const json_t *value = json_array_get(row, column);
        bool is_whole = kn_json_to_uint32(value, &tiles[column]);
        uint32_t kind = tiles[column] & ~KN_TILE_FLIPS;
        if (is_whole && kind <= kind_count) continue;
        kn_json_key key = kn_json_item(kn_json_item("tiles", index).text, column);
        if (is_whole) {
            kn_json_fail(reader, KN_ERROR_FORMAT, "\"%s\" is of kind %lu, and \"kinds\" has only %lu",
                         key.text, (unsigned long)kind, (unsigned long)kind_count);
        } else {
            kn_json_expected(reader, key.text, "a whole number from 0 to 4294967295, in plain digits", value);
        }
    }
}

static void read_tiles(kn_json_reader *reader, const json_t *object, kn_tile_grid *grid) {
    const json_t *list = kn_json_list(reader, object, "tiles", "a list of rows, such as [[1, 0], [1, 1]]");
    size_t rows = json_array_size(list), columns = json_array_size(json_array_get(list, 0));
    if (!rows) kn_json_fail(reader, KN_ERROR_FORMAT, "\"tiles\" is empty; give it at least one row");
    // The rows are measured first, so that no more is allocated than the file holds.
    for (size_t row = 0; row < rows && reader->status == KN_OK; row++)
        check_row(reader, list, row);
    uint32_t *tiles = kn_json_borrow(reader, rows * columns, sizeof *tiles);
    for (size_t row = 0; row < rows && reader->status == KN_OK; row++)
        read_row(reader, list, row, (uint32_t)grid->kind_count, tiles + row * columns);
    grid->tiles = tiles;
    grid->rows = (int32_t)rows;
    grid->columns = (int32_t)columns;
}

kn_tile_grid kn_json_read_grid(kn_json_reader *reader, json_t *object) {
    kn_json_warn_of_unknown_keys(reader, object, known_keys);
    for (const char *const *key = known_keys; *key; key++) {
        if (!kn_json_get(reader, object, *key))
            kn_json_fail(reader, KN_ERROR_FORMAT, "the \"grid\" needs \"%s\"", *key);
    }
    float size[3] = { 0 };
    if (kn_json_numbers(reader, object, "tile_size", 2, 3, size) && !(size[0] > 0 && size[1] > 0))
        kn_json_fail(reader, KN_ERROR_FORMAT, "the grid's \"tile_size\" must be above 0");
    kn_tile_grid grid = { .tile_size = { size[0], size[1] } };
    read_kinds(reader, object, &grid);
    read_tiles(reader, object, &grid);
    return grid;
}
