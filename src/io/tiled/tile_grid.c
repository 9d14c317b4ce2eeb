// The collider of a tile layer: one grid in every layout, so that it has no seams, and a hit names its cell.
//
// A grid has only upright cells in line, which it flips about their middles. So a tile that Tiled places
// otherwise becomes a kind of its own, with its shapes already moved; and an isometric or oblique grid lies
// on a child entity that is skewed to the cells.
#include "io/tiled/tiled.h"

/// The kinds and the rules for every tile of the map's sets, used or not, so that a program can place any.
/// Layers with the same `solid` and `one_way` share them.
struct kn_tiled_palette {
    kn_tile_kind *kinds;
    kn_tile_rule *rules;
    int32_t kind_count, rule_count;
    bool has_shapes;
    size_t bytes; ///< That the world reads for each grid.
};

typedef struct grid_maker {
    kn_tiled *map;
    const kn_tiled_layer *layer;
    kn_vec2 cell, pitch;
    kn_affine2 to_grid; ///< From the box that a cell's picture stands in to its place in the grid.
    struct kn_tiled_palette *palette;
    uint32_t full_cells[KN_TILED_SOLIDITY_COUNT][2]; ///< The kinds for tiles with no shapes, and shifted.
} grid_maker;

static kn_tiled_rules rules_of(const grid_maker *it, const kn_tiled_tile *tile) {
    return kn_tiled_override(it->layer->rules, tile->details->properties.rules);
}

// Of a tile with no shapes.
static kn_tiled_solidity solidity_of(const grid_maker *it, const kn_tiled_tile *tile) {
    return kn_tiled_solidity_of(kn_tiled_override(rules_of(it, tile), kn_tiled_imposed_by(it->layer->rules)));
}

static bool collides(const grid_maker *it, const kn_tiled_tile *tile) {
    return tile && (tile->details->outline_count || kn_tiled_solidity_of(tile->details->properties.rules) ||
                    solidity_of(it, tile) > KN_TILED_OPEN);
}

static kn_tile_kind fill_cell(const grid_maker *it, kn_affine2 to_grid, kn_tiled_solidity solidity) {
    const kn_tile_map_def *lattice = &it->map->lattice;
    kn_shape *shape = kn_tiled_allocate(it->map, 1, sizeof *shape); // A zeroed shape fills the grid's cell.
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
    if (!tile->details->outline_count) return fill_cell(it, to_grid, solidity_of(it, tile));
    kn_affine2 to_cell = kn_tiled_place_tile(map, tile, flags, kn_tiled_size_in_layer(map, tile));
    to_cell.origin.y += it->cell.y;
    return kn_tiled_make_shapes(map, tile, kn_affine2_mul(to_grid, to_cell), kn_vec2_scale(it->pitch, 0.5f),
                                rules_of(it, tile), kn_tiled_imposed_by(it->layer->rules));
}

// Returns the kind's number.
static uint32_t add_kind(const grid_maker *it, kn_tile_kind kind) {
    struct kn_tiled_palette *palette = it->palette;
    palette->has_shapes |= kind.shape_count > 0;
    palette->bytes += sizeof kind;
    for (int32_t i = 0; i < kind.shape_count; i++)
        palette->bytes += sizeof(kn_shape) + (size_t)kind.shapes[i].point_count * sizeof(kn_vec2);
    palette->kinds[palette->kind_count++] = kind;
    return (uint32_t)palette->kind_count;
}

static bool grid_flips_alike(const grid_maker *it, const kn_tiled_tile *tile, uint32_t flags) {
    kn_vec2 size = kn_tiled_size_in_layer(it->map, tile), offset = tile->tileset->offset;
    return !flags || !tile->details->outline_count ||
           (it->map->lattice.layout == KN_LAYOUT_ORTHOGONAL && size.x == it->cell.x && size.y == it->cell.y &&
            offset.x == 0 && offset.y == 0 && (size.x == size.y || !(flags & KN_TILE_FLIP_DIAGONAL)));
}

static bool needs_rule(const grid_maker *it, uint32_t gid, uint32_t flags) {
    const kn_tiled_tile *tile = it->map->tiles[gid];
    if (!collides(it, tile)) return false;
    if (!flags) return true;
    if (flags & KN_TILE_TURN_120 && it->map->lattice.layout != KN_LAYOUT_HEXAGONAL) return false;
    return !grid_flips_alike(it, tile, flags);
}

static uint32_t kind_for(grid_maker *it, const kn_tiled_tile *tile, uint32_t flags, bool is_shifted) {
    if (is_shifted && !kn_is_staggered(&it->map->lattice)) return 0;
    if (tile->details->outline_count) return add_kind(it, make_kind(it, tile, flags, is_shifted));
    uint32_t *shared = &it->full_cells[solidity_of(it, tile)][is_shifted];
    if (!*shared) *shared = add_kind(it, make_kind(it, tile, 0, is_shifted));
    return *shared;
}

// Lists the tiles that need a rule, in ascending order, or with null only counts them.
static size_t list_rules(const grid_maker *it, kn_tile_rule *rules) {
    size_t count = 0;
    for (uint32_t flags = 0; flags < 16; flags++) {
        for (uint32_t gid = 1; gid < it->map->gid_limit; gid++) {
            if (!needs_rule(it, gid, flags << 28)) continue;
            if (rules) rules[count].tile = flags << 28 | gid;
            count++;
        }
    }
    return count;
}

// In a finite orthogonal map, gids up to the last that collides are their own kinds, so that
// kn_collider_set_tile takes gids too.
static uint32_t count_own_kinds(const grid_maker *it) {
    if (it->map->lattice.layout != KN_LAYOUT_ORTHOGONAL || it->map->is_infinite) return 0;
    uint32_t gid = it->map->gid_limit - 1;
    while (gid && !collides(it, it->map->tiles[gid]))
        gid--;
    return gid;
}

static void fill_palette(grid_maker *it) {
    kn_tiled *map = it->map;
    struct kn_tiled_palette *palette = it->palette;
    size_t rule_count = list_rules(it, NULL);
    if (!rule_count) return;
    uint32_t own_kinds = count_own_kinds(it);
    palette->rules = kn_tiled_allocate(map, rule_count, sizeof *palette->rules);
    palette->kinds = kn_tiled_allocate(map, own_kinds + 2 * rule_count, sizeof *palette->kinds);
    if (!kn_load_is_ok(map->load)) return;
    list_rules(it, palette->rules);

    for (uint32_t gid = 1; gid <= own_kinds && kn_load_is_ok(map->load); gid++)
        add_kind(it, collides(it, map->tiles[gid]) ? make_kind(it, map->tiles[gid], 0, false)
                                                   : (kn_tile_kind){ 0 });
    for (size_t i = 0; i < rule_count && kn_load_is_ok(map->load); i++) {
        kn_tile_rule *rule = &palette->rules[i];
        const kn_tiled_tile *tile = kn_tiled_tile_of(map, rule->tile);
        uint32_t flags = rule->tile & KN_TILED_FLAGS;
        rule->grid_tile = rule->tile <= own_kinds ? rule->tile : kind_for(it, tile, flags, false);
        rule->shifted_grid_tile = kind_for(it, tile, flags, true);
    }
    // A grid with only its own kinds needs no rules.
    if ((uint32_t)palette->kind_count > own_kinds) palette->rule_count = (int32_t)rule_count;
    palette->bytes += (size_t)palette->rule_count * sizeof *palette->rules;
}

// Null if the load fails.
static const struct kn_tiled_palette *palette_for(grid_maker *it) {
    struct kn_tiled_palette **shared = &it->map->palettes[it->layer->rules.solid][it->layer->rules.one_way];
    if (!*shared) {
        it->palette = *shared = kn_tiled_allocate(it->map, 1, sizeof **shared);
        if (it->palette) fill_palette(it);
    }
    return kn_load_is_ok(it->map->load) ? *shared : NULL;
}

void kn_tiled_add_grid(kn_tiled *map, const kn_tiled_layer *layer, kn_entity entity,
                       const kn_tile_map_def *tiles) {
    grid_maker it = { map,
                      layer,
                      { tiles->tile_size[0], tiles->tile_size[1] },
                      kn_lattice_pitch(tiles),
                      .to_grid = kn_affine2_identity };
    if (tiles->layout == KN_LAYOUT_ISOMETRIC) {
        kn_affine2_invert(kn_tiled_isometry(it.cell, 1), &it.to_grid);
        it.pitch = (kn_vec2){ it.cell.y, it.cell.y };
    } else if (tiles->layout == KN_LAYOUT_OBLIQUE) {
        kn_affine2 from_grid = kn_tiled_projection(tiles);
        from_grid.origin.x = -tiles->skew[0];
        kn_affine2_invert(from_grid, &it.to_grid);
    }
    const struct kn_tiled_palette *palette = palette_for(&it);
    if (!palette || !palette->has_shapes || !kn_tiled_charge(map, palette->bytes, 1)) return;

    kn_tile_grid grid = { tiles->columns, tiles->rows, it.pitch, palette->kinds, palette->kind_count, NULL };
    kn_collider_def def = { .grid = &grid,
                            .groups = layer->rules.groups,
                            .is_static = true,
                            .tile_rule_count = palette->rule_count,
                            .tile_rules = palette->rule_count ? palette->rules : NULL };
    size_t count = (size_t)tiles->columns * (size_t)tiles->rows;
    uint32_t *numbers = kn_tiled_allocate(map, count, sizeof *numbers);
    if (!numbers || !kn_tiled_charge(map, count, sizeof *numbers)) return;
    for (int32_t i = 0; (size_t)i < count; i++)
        numbers[i] = kn_grid_tile_for(&def, tiles, i % tiles->columns, i / tiles->columns, tiles->tiles[i]);
    grid.tiles = numbers;

    if (tiles->layout == KN_LAYOUT_ISOMETRIC || tiles->layout == KN_LAYOUT_OBLIQUE) {
        entity = kn_tiled_entity(map, entity, "shapes", kn_vec2_zero);
        kn_load_check(map->load, NULL, kn_entity_set_matrix2(map->world, entity, kn_tiled_projection(tiles)));
    }
    if (kn_load_is_ok(map->load)) kn_load_check(map->load, NULL, kn_collider_add(map->world, entity, &def));
}
