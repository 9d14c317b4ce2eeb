// Tile maps.
#include "draw/assets/tile_set.h"
#include "draw/parts/feature.h"

typedef struct tile_map {
    kn_tile_map_def def;
    uint32_t *tiles; ///< A blob.
    kn_vec2 cell;
} tile_map;

static const kn_tile_set *set_of(const kn_world *world, const kn_tile_map_def *def) {
    return kn_asset_content(world, def->tile_set, KN_ASSET_TILE_SET);
}

static size_t bytes_of(const kn_tile_map_def *def) {
    return (size_t)def->columns * (size_t)def->rows * sizeof(uint32_t);
}

static kn_status check_tile(kn_world *world, const char *call, const kn_tile_set *set, int32_t column,
                            int32_t row, uint32_t tile) {
    uint32_t number = tile & ~KN_TILE_FLIPS;
    if (number <= set->count || set->is_stand_in) return KN_OK;
    return kn_fail(world, KN_ERROR_ARGUMENT, call,
                   "the tile at column %d, row %d is number %lu, and the set has only %lu", (int)column,
                   (int)row, (unsigned long)number, (unsigned long)set->count);
}

static kn_status check_map(kn_world *world, const char *call, const tile_map *it) {
    const kn_tile_map_def *def = &it->def;
    if (!kn_are_lengths(def->tile_size, 2) || !(it->cell.x > 0 && it->cell.y > 0))
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "the map, or its tile set, needs a tile size above 0");
    if (def->columns < 1 || def->rows < 1)
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "the map needs at least one column and one row");
    if ((int64_t)def->columns * def->rows > KN_MAX_TILES)
        return kn_fail(world, KN_ERROR_LIMIT, call, "the map has over %d tiles; split it", KN_MAX_TILES);
    const kn_tile_set *set = set_of(world, def);
    kn_status status = KN_OK;
    for (int32_t i = 0; def->tiles && i < def->columns * def->rows && status == KN_OK; i++) {
        if ((def->tiles[i] & ~KN_TILE_FLIPS) > set->count)
            status = check_tile(world, call, set, i % def->columns, i / def->columns, def->tiles[i]);
    }
    return status;
}

static kn_status make_map(kn_world *world, const char *call, uint32_t slot, const void *given, void *record) {
    (void)slot;
    const kn_tile_map_def *def = given;
    tile_map *made = record;
    if (!def->tile_set.bits)
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "the map needs a tile set; make one with kn_tile_set_create");
    kn_status status = kn_require_asset(world, call, def->tile_set, KN_ASSET_TILE_SET);
    if (status != KN_OK) return status;
    const int32_t *usual = set_of(world, def)->def.tile_size;
    made->def = *def;
    made->cell = (kn_vec2){ def->tile_size[0] > 0 ? def->tile_size[0] : (float)usual[0],
                            def->tile_size[1] > 0 ? def->tile_size[1] : (float)usual[1] };
    status = check_map(world, call, made);
    if (status != KN_OK) return status;

    made->def.tiles = made->tiles = kn_blob_create(world, bytes_of(def));
    if (!made->tiles) return kn_fail_memory(world, call);
    kn_copy_or_clear(made->tiles, def->tiles, bytes_of(def));
    kn_asset_use(world, def->tile_set);
    return KN_OK;
}

static void count_map(kn_world *world, const void *record, int change) {
    const tile_map *it = record;
    kn_blob_count(world, it->tiles, change);
    kn_asset_count(world, it->def.tile_set, change);
}

static kn_bounds2 measure_map(const kn_world *world, const kn_placement2 *placement, const void *record) {
    (void)world, (void)placement;
    const tile_map *it = record;
    return (kn_bounds2){ .max = { it->cell.x * (float)it->def.columns, it->cell.y * (float)it->def.rows } };
}

static void apply_map(kn_world *world, uint32_t slot, const void *record, bool is_new) {
    (void)is_new;
    kn_suggest_size(world, slot, measure_map(world, NULL, record).max);
}

static void draw_tile(kn_canvas *canvas, const kn_pen *pen, const tile_map *it, const kn_tile_set *set,
                      int32_t column, int32_t row) {
    uint32_t tile = it->tiles[(ptrdiff_t)row * it->def.columns + column], number = tile & ~KN_TILE_FLIPS;
    if (!number) return;
    const kn_cut_tile *cut = &set->tiles[set->is_stand_in ? 0 : number - 1];
    if (!cut->cutting.image.bits) return;
    kn_vec2 size = cut->size.x > 0 ? cut->size : it->cell;
    if (tile & KN_TILE_FLIP_DIAGONAL) size = (kn_vec2){ size.y, size.x };

    // From the cell's own corners, so that a tile that fills it shares them with its neighbours to the bit.
    kn_vec2 corner = { (float)column * it->cell.x, (float)row * it->cell.y },
            opposite = { (float)(column + 1) * it->cell.x, (float)(row + 1) * it->cell.y };
    corner.y -= size.y - it->cell.y;
    opposite.x += size.x - it->cell.x;
    kn_patch patch = {
        cut->cutting, { kn_add2(corner, cut->offset), kn_add2(opposite, cut->offset) }, tile, KN_BLEND_NORMAL
    };
    kn_draw_patch(canvas, pen, &patch, canvas->lens.snaps);
}

static void draw_map(kn_canvas *canvas, const kn_pen *pen, const void *record) {
    const tile_map *it = record;
    const kn_tile_set *set = set_of(canvas->world, &it->def);
    kn_bounds2 sight;
    if (!kn_canvas_sight(canvas, pen, &sight)) return;
    // A large tile reaches into sight from a cell to the left, or below.
    kn_vec2 overhang = { kn_max(set->longest_side - it->cell.x, 0),
                         kn_max(set->longest_side - it->cell.y, 0) };
    kn_vec2 low = kn_sub2(sight.min, set->offsets.max), high = kn_sub2(sight.max, set->offsets.min);
    kn_span columns = kn_cells_between(low.x - overhang.x, high.x, it->cell.x, it->def.columns),
            rows = kn_cells_between(low.y, high.y + overhang.y, it->cell.y, it->def.rows);
    for (int32_t row = rows.begin; row < rows.end && canvas->status == KN_OK; row++) {
        for (int32_t column = columns.begin; column < columns.end; column++)
            draw_tile(canvas, pen, it, set, column, row);
    }
}

const kn_feature_type kn_tile_map_type = { .noun = "tile map",
                                           .prefix = "kn_tile_map",
                                           .record_size = sizeof(tile_map),
                                           .make = make_map,
                                           .count_references = count_map,
                                           .apply = apply_map,
                                           .draw = draw_map,
                                           .measure = measure_map };

KN_DEFINE_FEATURE(tile_map, KN_FEATURE_TILE_MAP, tile_map)

// Null outside the map.
static uint32_t *tile_in(const tile_map *it, int32_t column, int32_t row) {
    if (!it || column < 0 || row < 0 || column >= it->def.columns || row >= it->def.rows) return NULL;
    return &it->tiles[(ptrdiff_t)row * it->def.columns + column];
}

uint32_t kn_tile_map_tile(const kn_world *world, kn_entity entity, int32_t column, int32_t row) {
    const uint32_t *tile = tile_in(kn_feature_of(world, entity, KN_FEATURE_TILE_MAP), column, row);
    return tile ? *tile : 0;
}

kn_status kn_tile_map_set_tile(kn_world *world, kn_entity entity, int32_t column, int32_t row,
                               uint32_t tile) {
    kn_status status = kn_require_feature(world, __func__, entity, KN_FEATURE_TILE_MAP);
    tile_map *it = kn_feature_of(world, entity, KN_FEATURE_TILE_MAP);
    if (status != KN_OK || !it) return status;
    const uint32_t *stored = tile_in(it, column, row);
    if (!stored) {
        return kn_fail(world, KN_ERROR_ARGUMENT, __func__, "column %d, row %d is outside the map of %d by %d",
                       (int)column, (int)row, (int)it->def.columns, (int)it->def.rows);
    }
    status = check_tile(world, __func__, set_of(world, &it->def), column, row, tile);
    if (status != KN_OK || *stored == tile) return status;
    uint32_t *own = kn_blob_own(world, it->tiles);
    if (!own) return kn_fail_memory(world, __func__);
    it->def.tiles = it->tiles = own;
    *tile_in(it, column, row) = tile;
    return KN_OK;
}

void kn_tile_maps_step(kn_world *world, float dt) {
    const kn_store *store = kn_records_of(world, KN_FEATURE_TILE_MAP);
    for (uint32_t i = 0; i < store->owners.count; i++) {
        uint32_t slot = kn_slot_in(store->owners.items[i]);
        if (kn_is_active_at(world, slot)) ((tile_map *)kn_store_at(store, slot))->def.time += dt;
    }
}
