// The keys of a grid of tiles.
#include "document/read/reader.h"

static const char *const known_keys[] = { "tile_size", "kinds", "tiles", NULL };

static void read_kinds(kn_reader *reader, const kn_value *object, kn_tile_grid *grid) {
    const kn_value *list = kn_doc_list(reader, object, "kinds", "a list of shapes, such as [{}]");
    size_t count = kn_length_of(list);
    if (!count)
        kn_doc_fail(reader, KN_ERROR_FORMAT, "\"kinds\" is empty; [{}] gives one that fills its tile");
    kn_tile_kind *kinds = kn_load_allocate(reader->load, count, sizeof *kinds);
    reader->is_in_grid = true;
    for (size_t i = 0; i < count && kn_doc_is_ok(reader); i++)
        kinds[i] = kn_doc_read_shapes(reader, kn_doc_item("kinds", i).text, kn_item_of(list, i));
    reader->is_in_grid = false;
    grid->kinds = kinds;
    grid->kind_count = (int32_t)count;
}

static uint32_t read_tile(kn_reader *reader, kn_doc_table table, size_t index, uint32_t kind_count) {
    uint32_t tile = 0;
    if (!kn_doc_to_uint32(kn_doc_cell(table, index), &tile)) {
        kn_doc_expected(reader, kn_doc_cell_key(table, index).text,
                        "a whole number from 0 to 4294967295, in plain digits", kn_doc_cell(table, index));
    } else if ((tile & ~KN_TILE_FLIPS) > kind_count) {
        kn_doc_fail(reader, KN_ERROR_FORMAT, "\"%s\" is of kind %lu, and \"kinds\" has only %lu",
                    kn_doc_cell_key(table, index).text, (unsigned long)(tile & ~KN_TILE_FLIPS),
                    (unsigned long)kind_count);
    }
    return tile;
}

static const uint32_t *read_cells(kn_reader *reader, kn_doc_table table, uint32_t kind_count) {
    if (table.cells) return table.cells;
    uint32_t *tiles = kn_load_allocate(reader->load, table.rows * table.columns, sizeof *tiles);
    for (size_t i = 0; i < table.rows * table.columns && kn_doc_is_ok(reader); i++)
        tiles[i] = read_tile(reader, table, i, kind_count);
    return tiles;
}

const uint32_t *kn_doc_read_tiles(kn_reader *reader, const kn_value *object, uint32_t kind_count,
                                  int32_t *columns, int32_t *rows) {
    static const kn_doc_table_words words = { "a list of rows, such as [[1, 0], [1, 1]]",
                                              "a row of tiles, such as [1, 0, 1]", "0", KN_VALUE_INDICES };
    kn_doc_table table = kn_doc_read_table(reader, object, "tiles", &words);
    *columns = (int32_t)table.columns;
    *rows = (int32_t)table.rows;
    return read_cells(reader, table, kind_count);
}

const kn_tile_rule *kn_doc_read_tile_rules(kn_reader *reader, const kn_value *object, int32_t *count) {
    static const kn_doc_table_words words = { "a list of rules, such as [[7, 1, 0]]",
                                              "a rule of three tiles, such as [7, 1, 0]", "0",
                                              KN_VALUE_INDICES };
    if (!kn_doc_get(reader, object, "tile_rules")) return NULL;
    kn_doc_table table = kn_doc_read_table(reader, object, "tile_rules", &words);
    if (table.columns != 3)
        kn_doc_fail(reader, KN_ERROR_FORMAT, "each of \"tile_rules\" must be %s", words.row);
    *count = (int32_t)table.rows;
    return (const kn_tile_rule *)read_cells(reader, table, UINT32_MAX);
}

kn_tile_grid kn_doc_read_grid(kn_reader *reader, const kn_value *object) {
    kn_doc_warn_of_unknown_keys(reader, object, known_keys);
    for (const char *const *key = known_keys; *key; key++) {
        if (!kn_doc_get(reader, object, *key))
            kn_doc_fail(reader, KN_ERROR_FORMAT, "the \"grid\" needs \"%s\"", *key);
    }
    float size[3] = { 0 };
    if (kn_doc_numbers(reader, object, "tile_size", 2, 3, size) && !(size[0] > 0 && size[1] > 0))
        kn_doc_fail(reader, KN_ERROR_FORMAT, "the grid's \"tile_size\" must be above 0");
    kn_tile_grid grid = { .tile_size = { size[0], size[1] } };
    read_kinds(reader, object, &grid);
    grid.tiles = kn_doc_read_tiles(reader, object, (uint32_t)grid.kind_count, &grid.columns, &grid.rows);
    return grid;
}
