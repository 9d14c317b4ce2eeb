// Tile layers. In an infinite map, a layer has a child for each patch of its chunks.
#include "io/tiled/tiled.h"

#include <stdlib.h>
#include <string.h>

// Chunks share a tile map if it has at most SPARSENESS times their cells, plus SPARE_CELLS.
enum {
    SPARSENESS = 8,
    SPARE_CELLS = 16384
};

/// Chunks that follow each other in drawing order.
typedef struct chunk_group {
    size_t begin, end;
    kn_tiled_patch bounds;
    int64_t cells;
} chunk_group;

static int32_t lower(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static int32_t higher(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static kn_tiled_patch unite(kn_tiled_patch a, kn_tiled_patch b) {
    if (!a.columns) a = b;
    int32_t column = lower(a.column, b.column), row = lower(a.row, b.row);
    return (kn_tiled_patch){ column, row, higher(a.column + a.columns, b.column + b.columns) - column,
                             higher(a.row + a.rows, b.row + b.rows) - row, NULL };
}

static int64_t cells_of(kn_tiled_patch patch) {
    return (int64_t)patch.columns * patch.rows;
}

// Empties the cells whose tiles are not there, as when a tileset has shrunk. Returns the bounds of the rest.
static kn_tiled_patch check_gids(kn_tiled *map, kn_tiled_patch patch, bool *has_warned) {
    uint32_t unused_flag = map->lattice.layout == KN_LAYOUT_HEXAGONAL ? 0 : KN_TILE_TURN_120,
             *gid = patch.gids;
    kn_tiled_patch filled = { 0 };
    for (int32_t row = patch.row; row < patch.row + patch.rows; row++) {
        for (int32_t column = patch.column; column < patch.column + patch.columns; column++, gid++) {
            if (kn_tiled_tile_of(map, *gid)) {
                *gid &= ~unused_flag;
                filled = unite(filled, (kn_tiled_patch){ column, row, 1, 1, NULL });
                continue;
            }
            if (*gid & ~KN_TILED_FLAGS && !*has_warned) {
                kn_load_warn(map->load,
                             "no tileset has the gid %lu, at column %d, row %d; such cells are left empty",
                             (unsigned long)(*gid & ~KN_TILED_FLAGS), (int)column, (int)row);
                *has_warned = true;
            }
            *gid = 0;
        }
    }
    return filled;
}

// The patch's gids are null if the load fails, or if it has no cells.
static kn_tiled_patch read_patch(kn_tiled *map, const kn_value *layer, const kn_value *container) {
    kn_load *load = map->load;
    kn_tiled_patch patch = { 0 };
    patch.column = (int32_t)kn_get_int(load, container, "x", -KN_TILED_MAX_PLACE, KN_TILED_MAX_PLACE, 0);
    patch.row = (int32_t)kn_get_int(load, container, "y", -KN_TILED_MAX_PLACE, KN_TILED_MAX_PLACE, 0);
    // The JSON of an infinite map may have one block of data, which begins at its bounds.
    patch.column +=
        (int32_t)kn_get_int(load, container, "startx", -KN_TILED_MAX_PLACE, KN_TILED_MAX_PLACE, 0);
    patch.row += (int32_t)kn_get_int(load, container, "starty", -KN_TILED_MAX_PLACE, KN_TILED_MAX_PLACE, 0);
    patch.columns =
        (int32_t)kn_get_int(load, container, "width", 0, KN_TILED_MAX_PLACE, map->lattice.columns);
    patch.rows = (int32_t)kn_get_int(load, container, "height", 0, KN_TILED_MAX_PLACE, map->lattice.rows);
    if (cells_of(patch) > KN_MAX_TILES)
        kn_load_fail(load, KN_ERROR_LIMIT, "it has over %d tiles; split it", KN_MAX_TILES);
    if (cells_of(patch) && kn_load_is_ok(load))
        patch.gids = kn_tiled_decode(map, layer, container, (size_t)cells_of(patch));
    return patch;
}

kn_vec2 kn_tiled_place_patch(const kn_tiled *map, kn_tiled_patch patch, kn_tile_map_def *tiles) {
    *tiles = map->lattice;
    tiles->columns = patch.columns;
    tiles->rows = patch.rows;
    tiles->tiles = patch.gids;
    tiles->staggers_even = kn_is_shifted(&map->lattice, patch.column, patch.row);
    return kn_vec2_sub(kn_cell_corner(&map->lattice, patch.column, patch.row), kn_cell_corner(tiles, 0, 0));
}

static void add_patch(kn_tiled *map, const kn_tiled_layer *layer, kn_tiled_patch patch, bool is_whole_layer) {
    kn_tile_map_def tiles;
    kn_vec2 position = kn_tiled_place_patch(map, patch, &tiles);
    tiles.blend = layer->blend;
    kn_entity entity = layer->entity;
    if (!is_whole_layer) {
        entity = kn_tiled_entity(map, layer->entity, "tiles", position);
        kn_tiled_set_attribute(map, entity,
                               (kn_attribute){ "tiled.column", KN_ATTRIBUTE_INT, .whole = patch.column });
        kn_tiled_set_attribute(map, entity,
                               (kn_attribute){ "tiled.row", KN_ATTRIBUTE_INT, .whole = patch.row });
        kn_load_check(map->load, NULL, kn_entity_set_tint(map->world, entity, layer->tint));
    }
    if (!kn_load_check(map->load, NULL, kn_tile_map_add(map->world, entity, &tiles))) return;
    kn_tiled_set_box(map, entity, kn_lattice_size(&tiles), kn_vec2_scale(kn_lattice_corner(&tiles), -1));
    kn_tiled_add_grid(map, layer, entity, &tiles);
}

// Row-major order.
static int compare_chunks(const void *a, const void *b) {
    const kn_tiled_patch *left = a, *right = b;
    if (left->row != right->row) return left->row < right->row ? -1 : 1;
    return (left->column > right->column) - (left->column < right->column);
}

static chunk_group join(chunk_group a, chunk_group b) {
    return (chunk_group){ a.begin, b.end, unite(a.bounds, b.bounds), a.cells + b.cells };
}

static bool is_dense(chunk_group it) {
    int64_t cells = cells_of(it.bounds);
    return cells <= SPARSENESS * it.cells + SPARE_CELLS && cells <= KN_MAX_TILES;
}

// The chunks from `begin` that adjoin in one row.
static chunk_group run_from(const kn_tiled_patch *chunks, size_t begin, size_t count) {
    chunk_group run = { begin, begin, { 0 }, 0 };
    do {
        run = join(run, (chunk_group){ run.end, run.end + 1, chunks[run.end], cells_of(chunks[run.end]) });
    } while (run.end < count && chunks[run.end].row == run.bounds.row &&
             chunks[run.end].rows == run.bounds.rows &&
             chunks[run.end].column <= run.bounds.column + run.bounds.columns);
    return run;
}

static void add_chunk_group(kn_tiled *map, const kn_tiled_layer *layer, const kn_tiled_patch *chunks,
                            chunk_group it) {
    kn_tiled_patch patch = it.bounds;
    if (cells_of(patch) > KN_MAX_TILES)
        kn_load_fail(map->load, KN_ERROR_LIMIT, "a row of its chunks is too long");
    patch.gids = kn_tiled_allocate(map, (size_t)cells_of(patch), sizeof(uint32_t));
    if (!patch.gids) return;
    for (const kn_tiled_patch *chunk = chunks + it.begin; chunk < chunks + it.end; chunk++) {
        uint32_t *to =
            patch.gids + (ptrdiff_t)(chunk->row - patch.row) * patch.columns + (chunk->column - patch.column);
        for (ptrdiff_t row = 0; row < chunk->rows; row++)
            memcpy(to + row * patch.columns, chunk->gids + row * chunk->columns,
                   (size_t)chunk->columns * sizeof *to);
    }
    kn_entity before = kn_entity_first_child(map->world, layer->entity);
    add_patch(map, layer, patch, false);
    if (map->lattice.from_bottom && before.bits && kn_load_is_ok(map->load))
        kn_entity_place_before(map->world, kn_entity_last_child(map->world, layer->entity), before);
}

// Sparse chunks are parted only between rows, or at a gap within one, so tiles that overlap keep their order.
static void add_chunks(kn_tiled *map, const kn_tiled_layer *layer, kn_tiled_patch *chunks, size_t count) {
    qsort(chunks, count, sizeof *chunks, compare_chunks);
    chunk_group all = run_from(chunks, 0, count), patch = all;
    while (all.end < count)
        all = join(all, run_from(chunks, all.end, count));
    if (is_dense(all)) patch = all;
    while (patch.end < count && kn_load_is_ok(map->load)) {
        chunk_group run = run_from(chunks, patch.end, count), joined = join(patch, run);
        if (!is_dense(joined)) add_chunk_group(map, layer, chunks, patch);
        patch = is_dense(joined) ? joined : run;
    }
    add_chunk_group(map, layer, chunks, patch);
}

// An empty layer of an infinite map has neither chunks nor data.
static bool has_data(const kn_value *layer) {
    const kn_value *data = kn_member(layer, "data");
    const char *text = kn_text_of(data);
    return text ? text[strspn(text, " \t\r\n")] != 0 : kn_length_of(data) > 0;
}

void kn_tiled_read_tiles(kn_tiled *map, const kn_tiled_layer *layer) {
    kn_load *load = map->load;
    const kn_value *list = kn_get_list(load, layer->json, "chunks");
    bool has_warned = false;
    if (!list && (!map->is_infinite || has_data(layer->json))) {
        kn_tiled_patch patch = read_patch(map, layer->json, layer->json);
        if (!patch.gids) return;
        kn_tiled_patch filled = check_gids(map, patch, &has_warned);
        if (filled.columns) map->extent = unite(map->extent, filled);
        bool is_moved = patch.column || patch.row ||
                        (map->lattice.layout == KN_LAYOUT_ISOMETRIC && patch.rows != map->lattice.rows);
        add_patch(map, layer, patch, !is_moved);
        return;
    }
    kn_tiled_patch *chunks = kn_tiled_allocate(map, kn_length_of(list), sizeof *chunks);
    size_t count = 0;
    for (size_t i = 0; i < kn_length_of(list) && kn_load_is_ok(load); i++) {
        kn_load_at(load, "%s, chunk %zu", layer->place, i + 1);
        kn_tiled_patch chunk = read_patch(map, layer->json, kn_item_of(list, i));
        kn_tiled_patch filled = chunk.gids ? check_gids(map, chunk, &has_warned) : (kn_tiled_patch){ 0 };
        if (!filled.columns) continue;
        map->extent = unite(map->extent, filled);
        chunks[count++] = chunk;
    }
    kn_load_at(load, "%s", layer->place);
    if (count && kn_load_is_ok(load)) add_chunks(map, layer, chunks, count);
}
