// Tile maps.
#include "draw/assets/tile_set.h"
#include "draw/parts/drawer.h"
#include "draw/parts/tile_cells.h"
#include "world/attributes.h"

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

// The definition with the size of a cell filled in.
static kn_tile_map_def lattice_of(const tile_map *it) {
    kn_tile_map_def lattice = it->def;
    lattice.tile_size[0] = it->cell.x;
    lattice.tile_size[1] = it->cell.y;
    return lattice;
}

static kn_status check_tile(kn_world *world, const char *call, const kn_tile_map_def *def, int32_t column,
                            int32_t row, uint32_t tile) {
    const kn_tile_set *set = set_of(world, def);
    uint32_t number = tile & ~kn_tile_flags_of(def);
    if (number & KN_TILE_TURN_120) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "the tile at column %d, row %d has KN_TILE_TURN_120, which needs a hexagonal map",
                       (int)column, (int)row);
    }
    if (number <= set->count) return KN_OK;
    if (kn_tile_set_allows_misfit(world, def->tile_set))
        return kn_tile_set_prepare_placeholder(world, call, def->tile_set);
    return kn_fail(world, KN_ERROR_ARGUMENT, call,
                   "the tile at column %d, row %d is number %lu, and the set has only %lu", (int)column,
                   (int)row, (unsigned long)number, (unsigned long)set->count);
}

// Or null.
static const char *fault_in_layout(const tile_map *it) {
    const kn_tile_map_def lattice = lattice_of(it), *def = &lattice;
    if ((def->staggers_columns || def->staggers_even) && !kn_is_staggered(def))
        return "only a staggered or a hexagonal map staggers; set its layout";
    if ((def->from_right || def->from_bottom) && !kn_is_in_line(def))
        return "only an orthogonal or an oblique map is drawn from the right or from the bottom";
    if (def->side_length != 0 && def->layout != KN_LAYOUT_HEXAGONAL)
        return "only a hexagonal map has a side length; set its layout";
    if ((def->skew[0] != 0 || def->skew[1] != 0) && def->layout != KN_LAYOUT_OBLIQUE)
        return "only an oblique map has a skew; set its layout";
    if (kn_oblique_area(def) == 0) return "the skew flattens the cells into a line; change it";
    return NULL;
}

static kn_status check_map(kn_world *world, const char *call, const tile_map *it) {
    const kn_tile_map_def *def = &it->def;
    if (!(it->cell.x > 0 && it->cell.y > 0))
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "the map, or its tile set, needs a tile size above 0");
    if (def->columns < 1 || def->rows < 1)
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "the map needs at least one column and one row");
    if ((int64_t)def->columns * def->rows > KN_MAX_TILES)
        return kn_fail(world, KN_ERROR_LIMIT, call, "the map has over %d tiles; split it", KN_MAX_TILES);
    return fault_in_layout(it) ? kn_fail(world, KN_ERROR_ARGUMENT, call, "%s", fault_in_layout(it)) : KN_OK;
}

static kn_status check_tiles(kn_world *world, const char *call, const kn_tile_map_def *def) {
    const kn_tile_set *set = set_of(world, def);
    kn_status status = KN_OK;
    for (int32_t i = 0; def->tiles && i < def->columns * def->rows && status == KN_OK; i++) {
        if ((def->tiles[i] & ~KN_TILE_FLIPS) > set->count)
            status = check_tile(world, call, def, i % def->columns, i / def->columns, def->tiles[i]);
    }
    return status;
}

static bool has_same_tiles(const kn_tile_map_def *a, const kn_tile_map_def *b) {
    return a->tiles == b->tiles && a->columns == b->columns && a->rows == b->rows &&
           a->tile_set.bits == b->tile_set.bits && a->layout == b->layout;
}

static kn_status make_map(kn_world *world, const char *call, uint32_t slot, void *record,
                          const void *source) {
    (void)slot;
    tile_map *made = record;
    kn_tile_map_def *def = &made->def;
    if (!def->tile_set.bits)
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "the map needs a tile set; make one with kn_tile_set_create");
    const int32_t *usual = set_of(world, def)->def.tile_size;
    made->cell = (kn_vec2){ def->tile_size[0] > 0 ? def->tile_size[0] : (float)usual[0],
                            def->tile_size[1] > 0 ? def->tile_size[1] : (float)usual[1] };
    kn_status status = check_map(world, call, made);
    if (status == KN_OK && source && has_same_tiles(def, source)) {
        made->tiles = ((const tile_map *)source)->tiles;
        kn_blob_count(world, made->tiles, 1);
        return KN_OK;
    }
    if (status == KN_OK) status = check_tiles(world, call, def);
    if (status != KN_OK) return status;

    made->tiles = kn_blob_create(world, bytes_of(def));
    if (!made->tiles) return kn_fail_memory(world, call);
    kn_copy_or_clear(made->tiles, def->tiles, bytes_of(def));
    def->tiles = made->tiles;
    return KN_OK;
}

static void count_map(kn_world *world, const void *record, int change) {
    kn_blob_count(world, ((const tile_map *)record)->tiles, change);
}

static kn_bounds2 measure_map(const kn_world *world, const kn_placement2 *placement, const void *record) {
    (void)world, (void)placement;
    kn_tile_map_def lattice = lattice_of(record);
    kn_vec2 corner = kn_lattice_corner(&lattice);
    return (kn_bounds2){ corner, kn_add2(corner, kn_lattice_size(&lattice)) };
}

static kn_vec2 size_of_map(const tile_map *it) {
    kn_tile_map_def lattice = lattice_of(it);
    return kn_lattice_size(&lattice);
}

static void apply_map(kn_world *world, uint32_t slot, const void *record, bool is_new) {
    (void)is_new;
    kn_suggest_size(world, slot, size_of_map(record));
}

static void draw_map(kn_draw_builder *builder, const kn_drawable *drawable, const void *record) {
    kn_tile_map_def lattice = lattice_of(record);
    kn_draw_cells(builder, drawable, &lattice);
}

// Moves the animated tiles on.
static kn_status step_maps(kn_world *world, const char *call, float dt) {
    (void)call;
    const kn_store *store = &world->components[KN_COMPONENT_TILE_MAP];
    for (uint32_t i = 0; i < store->owners.count; i++) {
        uint32_t slot = kn_slot_in(store->owners.items[i]);
        if (kn_is_running_at(world, slot))
            ((tile_map *)kn_store_at(store, slot))->def.time += kn_dt_at(world, slot, dt);
    }
    return KN_OK;
}

static const char *const layout_words[] = { "orthogonal", "isometric", "staggered",
                                            "hexagonal",  "oblique",   NULL };

static const kn_field map_fields[] = {
    KN_MEMBER(kn_tile_map_def, tile_set, ASSET, .flags = KN_FIELD_REQUIRED, .asset_kind = KN_ASSET_TILE_SET),
    KN_MEMBER(kn_tile_map_def, tile_size, VEC2, KN_LENGTHS),
    KN_MEMBER(kn_tile_map_def, layout, ENUM, .choices = layout_words),
    KN_MEMBER(kn_tile_map_def, staggers_columns, BOOL),
    KN_MEMBER(kn_tile_map_def, staggers_even, BOOL),
    KN_MEMBER(kn_tile_map_def, side_length, FLOAT, KN_LENGTHS),
    KN_MEMBER(kn_tile_map_def, skew, VEC2, KN_COORDINATES),
    KN_MEMBER(kn_tile_map_def, from_right, BOOL),
    KN_MEMBER(kn_tile_map_def, from_bottom, BOOL),
    KN_MEMBER(kn_tile_map_def, blend, ENUM, .choices = kn_blend_words),
    KN_MEMBER(kn_tile_map_def, time, DOUBLE),
    KN_TILES_FIELD(kn_tile_map_def),
};

const kn_component_type kn_tile_map_type = {
    .layout = { KN_COMPONENT(tile_map, kn_tile_map_def, map_fields), KN_EXTRAS(kn_sharing_extras) },
    .noun = "tile map",
    .record_size = sizeof(tile_map),
    .make = make_map,
    .count_references = count_map,
    .apply = apply_map,
    .step = step_maps,
    .load_phase = KN_LOAD_BEFORE_POSE,
    .is_shareable = true,
    KN_DRAWN(.draw2 = draw_map, .measure2 = measure_map),
};

KN_DEFINE_CALLS(tile_map, KN_COMPONENT_TILE_MAP, tile_map)

// Null outside the map.
static uint32_t *tile_in(const tile_map *it, int32_t column, int32_t row) {
    if (!it || column < 0 || row < 0 || column >= it->def.columns || row >= it->def.rows) return NULL;
    return &it->tiles[(ptrdiff_t)row * it->def.columns + column];
}

uint32_t kn_tile_map_tile(kn_world *world, kn_entity entity, int32_t column, int32_t row) {
    const uint32_t *tile = tile_in(kn_record_of(world, entity, KN_COMPONENT_TILE_MAP), column, row);
    return tile ? *tile : 0;
}

static const kn_tile_data *data_in(kn_world *world, kn_entity entity, int32_t column, int32_t row) {
    static const kn_attribute no_attributes[1];
    static const kn_tile_data blank = { .class_name = "", .attributes = no_attributes };
    const tile_map *it = kn_record_of(world, entity, KN_COMPONENT_TILE_MAP);
    const uint32_t *tile = tile_in(it, column, row);
    const kn_tile_data *data =
        tile ? kn_find_tile_data(set_of(world, &it->def), (int32_t)(*tile & ~kn_tile_flags_of(&it->def)) - 1)
             : NULL;
    return data ? data : &blank;
}

const char *kn_tile_map_class(kn_world *world, kn_entity entity, int32_t column, int32_t row) {
    return data_in(world, entity, column, row)->class_name;
}

kn_attribute kn_tile_map_attribute(kn_world *world, kn_entity entity, int32_t column, int32_t row,
                                   const char *name) {
    const kn_tile_data *data = data_in(world, entity, column, row);
    return kn_find_attribute(data->attributes, data->attribute_count, name);
}

const kn_attribute *kn_tile_map_attributes(kn_world *world, kn_entity entity, int32_t column, int32_t row,
                                           int32_t *count) {
    const kn_tile_data *data = data_in(world, entity, column, row);
    if (count) *count = data->attribute_count;
    return data->attributes;
}

kn_status kn_set_map_tile(kn_world *world, const char *call, kn_entity entity, int32_t column, int32_t row,
                          uint32_t tile) {
    kn_status status = kn_require_built_in(world, call, entity, KN_COMPONENT_TILE_MAP);
    tile_map *it = kn_record_of(world, entity, KN_COMPONENT_TILE_MAP);
    if (status != KN_OK || !it) return status;
    const uint32_t *stored = tile_in(it, column, row);
    if (!stored) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "column %d, row %d is outside the map of %d by %d",
                       (int)column, (int)row, (int)it->def.columns, (int)it->def.rows);
    }
    status = check_tile(world, call, &it->def, column, row, tile);
    if (status != KN_OK || *stored == tile) return status;
    uint32_t *own = kn_blob_own(world, it->tiles);
    if (!own) return kn_fail_memory(world, call);
    it->def.tiles = it->tiles = own;
    *tile_in(it, column, row) = tile;
    return KN_OK;
}

kn_status kn_tile_map_set_tile(kn_world *world, kn_entity entity, int32_t column, int32_t row,
                               uint32_t tile) {
    return kn_set_map_tile(world, __func__, entity, column, row, tile);
}

kn_vec2 kn_tile_map_size(kn_world *world, kn_entity entity) {
    const tile_map *it = kn_record_of(world, entity, KN_COMPONENT_TILE_MAP);
    return it ? size_of_map(it) : kn_vec2_zero;
}

kn_vec2 kn_tile_map_cell_center(kn_world *world, kn_entity entity, int32_t column, int32_t row) {
    const tile_map *it = kn_record_of(world, entity, KN_COMPONENT_TILE_MAP);
    if (!it) return kn_vec2_zero;
    kn_tile_map_def lattice = lattice_of(it);
    kn_vec2 diagonal = { it->cell.x - lattice.skew[0], it->cell.y + lattice.skew[1] };
    return kn_add2(kn_cell_corner(&lattice, column, row), kn_scale2(diagonal, 0.5f));
}

// With room to step either way by one.
static int32_t index_at(double place) {
    return (int32_t)fmin(fmax(floor(place), -INT32_MAX), INT32_MAX - 1);
}

// A lane is a row that may be moved, or such a column. `across` is in cells, and so is the result.
static double within_lane(const kn_tile_map_def *map, int32_t lane, double across) {
    return across - (kn_is_shifted(map, lane, lane) ? 0.5 : 0);
}

// A lane begins at a zigzag line. That goes into the lane's strip; or into the strip before, if the hexagon's
// side is longer than the cell.
static void find_staggered(const kn_tile_map_def *map, kn_vec2 point, int32_t *lane, int32_t *place) {
    bool is_column = map->staggers_columns;
    double along = is_column ? point.x : point.y,
           across = (double)(is_column ? point.y : point.x) / map->tile_size[is_column],
           tip = ((double)map->tile_size[!is_column] - map->side_length) / 2, pitch = tip + map->side_length;
    *lane = index_at(along / pitch) + (tip < 0);
    double within = within_lane(map, *lane, across);
    if (along - *lane * pitch < tip * fabs(2 * (within - floor(within)) - 1)) --*lane;
    *place = index_at(within_lane(map, *lane, across));
}

bool kn_tile_map_cell_at(kn_world *world, kn_entity entity, kn_vec2 point, int32_t *column, int32_t *row) {
    const tile_map *it = kn_record_of(world, entity, KN_COMPONENT_TILE_MAP);
    int32_t cell[2] = { -1, -1 };
    if (it && kn_finite2(point)) {
        kn_tile_map_def map = lattice_of(it);
        double x = (double)point.x / it->cell.x, y = (double)point.y / it->cell.y,
               from_top_corner = x - map.rows / 2.0;
        bool is_isometric = map.layout == KN_LAYOUT_ISOMETRIC;
        cell[0] = index_at(is_isometric ? y + from_top_corner : x);
        cell[1] = index_at(is_isometric ? y - from_top_corner : y);
        for (int axis = 0; axis < 2 && map.layout == KN_LAYOUT_OBLIQUE; axis++)
            cell[axis] = index_at(kn_oblique_place(&map, point.x, point.y, axis));
        if (kn_is_staggered(&map))
            find_staggered(&map, point, &cell[!map.staggers_columns], &cell[map.staggers_columns]);
    }
    if (column) *column = cell[0];
    if (row) *row = cell[1];
    return tile_in(it, cell[0], cell[1]) != NULL;
}
