// The collider of a tile layer. It is one grid in every layout, so it has no seams, and a hit names its cell.
//
// A grid has only upright cells in line, which it flips about their middles. So a tile that Tiled places
// otherwise becomes a kind of its own, with its shapes already moved; and an isometric grid lies on a child
// entity that is skewed to the diamonds.
#include "io/tiled/tiled.h"

#include "io/grow.h"

/// The kinds, plus one, that a tile has become in one grid: by its flags, and whether its cell is shifted.
struct kn_tiled_variants {
    uint32_t grid;
    uint32_t numbers[16][2];
};

typedef struct grid_maker {
    kn_tiled *map;
    const kn_tiled_layer *layer;
    kn_vec2 cell, pitch;
    kn_affine2 to_grid; ///< From the box round a cell to its place in the grid.
    kn_tile_kind *kinds;
    size_t kind_count, capacity;
    uint32_t own_kinds; ///< Gids up to this are their own kinds, so that the program can set them as tiles.
} grid_maker;

static kn_tiled_solidity solidity_of(const grid_maker *it, const kn_tiled_tile *tile) {
    return kn_tiled_overrule(it->layer->rules, tile->details->notes.rules).solidity;
}

static bool collides(const grid_maker *it, const kn_tiled_tile *tile) {
    return tile && (tile->details->outline_count || tile->details->notes.rules.solidity ||
                    solidity_of(it, tile) > KN_TILED_OPEN);
}

static kn_tile_kind fill_cell(const grid_maker *it, kn_affine2 to_grid, kn_tiled_solidity solidity) {
    const kn_tile_map_def *lattice = &it->map->lattice;
    kn_shape *shape = kn_tiled_allocate(it->map, 1, sizeof *shape); // As it is, the grid's own cell.
    if (!shape) return (kn_tile_kind){ 0 };
    if (kn_is_staggered(lattice)) {
        float w = it->cell.x, h = it->cell.y, side = lattice->side_length;
        const kn_vec2 pointed[] = { { w / 2, 0 }, { w, (h - side) / 2 }, { w, (h + side) / 2 },
                                    { w / 2, h }, { 0, (h + side) / 2 }, { 0, (h - side) / 2 } },
                      flat[] = { { 0, h / 2 }, { (w - side) / 2, 0 }, { (w + side) / 2, 0 },
                                 { w, h / 2 }, { (w + side) / 2, h }, { (w - side) / 2, h } };
        kn_tiled_outline outline = { KN_TILED_POLYGON, .points = lattice->staggers_columns ? flat : pointed,
                                     .point_count = 6 };
        kn_tiled_make_shape(it->map, &outline, to_grid, kn_vec2_zero, shape);
    }
    kn_tiled_set_solidity(shape, solidity);
    return (kn_tile_kind){ shape, 1 };
}

static kn_tile_kind make_kind(const grid_maker *it, const kn_tiled_tile *tile, uint32_t flags,
                              bool is_shifted) {
    kn_tiled *map = it->map;
    kn_affine2 to_grid = it->to_grid;
    if (is_shifted) to_grid.origin = kn_lattice_shift(&map->lattice);
    kn_tiled_solidity imposed = it->layer->rules.solidity == KN_TILED_OPEN ? KN_TILED_OPEN : KN_TILED_UNSAID;
    if (!tile->details->outline_count)
        return fill_cell(it, to_grid, imposed ? imposed : solidity_of(it, tile));
    kn_affine2 to_cell = kn_tiled_place_tile(map, tile, flags, kn_tiled_size_in_layer(map, tile));
    to_cell.origin.y += it->cell.y;
    return kn_tiled_make_shapes(map, tile, kn_affine2_mul(to_grid, to_cell), kn_vec2_scale(it->pitch, 0.5f),
                                imposed, solidity_of(it, tile));
}

// Returns its number.
static uint32_t add_kind(grid_maker *it, kn_tile_kind kind) {
    if (!kn_tiled_spend(it->map, 2, sizeof kind)) return 0;
    kn_tile_kind *grown = kn_with_room(it->kinds, it->kind_count, &it->capacity, sizeof kind);
    if (!grown) {
        kn_load_fail(it->map->load, KN_ERROR_MEMORY, "out of memory");
        return 0;
    }
    it->kinds = grown;
    it->kinds[it->kind_count++] = kind;
    return (uint32_t)it->kind_count;
}

static void add_own_kinds(grid_maker *it) {
    kn_tiled *map = it->map;
    for (uint32_t gid = 1; gid < map->gid_limit; gid++) {
        if (collides(it, map->tiles[gid])) it->own_kinds = gid;
    }
    kn_tiled_spend(map, map->gid_limit, sizeof(uint32_t));
    for (uint32_t gid = 1; gid <= it->own_kinds && kn_load_is_ok(map->load); gid++)
        add_kind(it, collides(it, map->tiles[gid]) ? make_kind(it, map->tiles[gid], 0, false)
                                                   : (kn_tile_kind){ 0 });
}

static bool grid_flips_alike(const grid_maker *it, const kn_tiled_tile *tile, uint32_t flags) {
    kn_vec2 size = kn_tiled_size_in_layer(it->map, tile), offset = tile->tileset->offset;
    return !flags || !tile->details->outline_count ||
           (size.x == it->cell.x && size.y == it->cell.y && offset.x == 0 && offset.y == 0 &&
            (size.x == size.y || !(flags & KN_TILE_FLIP_DIAGONAL)));
}

static uint32_t number_for(grid_maker *it, uint32_t gid, bool is_shifted) {
    kn_tiled_tile *tile = kn_tiled_tile_of(it->map, gid);
    uint32_t flags = gid & KN_TILED_FLAGS;
    if (!collides(it, tile)) return 0;
    if (it->own_kinds && grid_flips_alike(it, tile, flags)) return gid;
    if (!tile->variants) tile->variants = kn_tiled_allocate(it->map, 1, sizeof *tile->variants);
    if (!tile->variants) return 0;
    if (tile->variants->grid != it->map->grid_count)
        *tile->variants = (struct kn_tiled_variants){ .grid = it->map->grid_count };
    uint32_t *number = &tile->variants->numbers[flags >> 28][is_shifted];
    if (!*number) *number = add_kind(it, make_kind(it, tile, flags, is_shifted));
    return *number;
}

// Returns the entity that is to have the collider.
static kn_entity skew_to_diamonds(grid_maker *it, kn_entity parent, int32_t rows) {
    kn_tiled *map = it->map;
    kn_entity entity = kn_tiled_entity(map, parent, "shapes", kn_vec2_zero);
    kn_load_check(map->load, NULL,
                  kn_entity_set_matrix2(map->world, entity, kn_tiled_isometry(it->cell, rows)));
    kn_affine2_invert(kn_tiled_isometry(it->cell, 1), &it->to_grid);
    it->pitch = (kn_vec2){ it->cell.y, it->cell.y };
    return entity;
}

void kn_tiled_add_grid(kn_tiled *map, const kn_tiled_layer *layer, kn_entity entity,
                       const kn_tile_map_def *tiles) {
    grid_maker it = { map,
                      layer,
                      { tiles->tile_size[0], tiles->tile_size[1] },
                      kn_lattice_pitch(tiles),
                      .to_grid = kn_affine2_identity };
    size_t count = (size_t)tiles->columns * (size_t)tiles->rows, first = 0;
    while (first < count && !collides(&it, kn_tiled_tile_of(map, tiles->tiles[first])))
        first++;
    if (first == count || !kn_tiled_spend(map, count, sizeof(uint32_t))) return;

    map->grid_count++;
    if (tiles->layout == KN_LAYOUT_ISOMETRIC) entity = skew_to_diamonds(&it, entity, tiles->rows);
    if (tiles->layout == KN_LAYOUT_ORTHOGONAL && !map->is_infinite) add_own_kinds(&it);
    uint32_t *numbers = kn_tiled_allocate(map, count, sizeof *numbers);
    for (int32_t i = (int32_t)first; (size_t)i < count && kn_load_is_ok(map->load); i++)
        numbers[i] =
            number_for(&it, tiles->tiles[i], kn_is_shifted(tiles, i % tiles->columns, i / tiles->columns));

    bool has_shapes = false;
    for (size_t i = 0; i < it.kind_count; i++)
        has_shapes = has_shapes || it.kinds[i].shape_count;
    kn_tile_grid grid = { tiles->columns, tiles->rows, it.pitch, it.kinds, (int32_t)it.kind_count, numbers };
    kn_collider_def def = { .grid = &grid, .groups = layer->rules.groups, .is_static = true };
    if (has_shapes && kn_load_is_ok(map->load))
        kn_load_check(map->load, NULL, kn_collider_add(map->world, entity, &def));
    free(it.kinds);
}
