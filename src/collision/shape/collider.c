// From a collider's definition to its stored form, and back.
#include "collision/shape/world_shape.h"
#include "world/blob.h"

#include <string.h>

kn_status kn_check_tile(kn_world *world, const char *call, const kn_tile_grid *grid, int32_t column,
                        int32_t row, uint32_t tile) {
    if ((tile & ~KN_TILE_FLIPS) <= (uint32_t)grid->kind_count) return KN_OK;
    return kn_fail(world, KN_ERROR_ARGUMENT, call,
                   "the tile in column %d, row %d is %lu, and the kinds go from 1 to %d", (int)column,
                   (int)row, (unsigned long)(tile & ~KN_TILE_FLIPS), (int)grid->kind_count);
}

static size_t tile_count(const kn_tile_grid *grid) {
    return (size_t)grid->columns * (size_t)grid->rows;
}

static kn_status check_rules(kn_world *world, const char *call, const kn_collider_def *def) {
    const kn_tile_rule *rules = def->tile_rules;
    if (!rules && !def->tile_rule_count) return KN_OK;
    if (!rules || def->tile_rule_count < 1 || !def->grid)
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "tile rules need a list, its count and a grid");
    if (def->tile_rule_count > KN_MAX_TILES)
        return kn_fail(world, KN_ERROR_LIMIT, call, "there are over %d tile rules", KN_MAX_TILES);
    uint32_t kind_count = (uint32_t)def->grid->kind_count;
    for (int32_t i = 0; i < def->tile_rule_count; i++) {
        if (rules[i].tile <= (i ? rules[i - 1].tile : 0)) {
            return kn_fail(world, KN_ERROR_ARGUMENT, call,
                           "tile rule %d is for tile %lu; the tiles must rise from 1, with no repeats",
                           (int)i, (unsigned long)rules[i].tile);
        }
        if ((rules[i].grid_tile & ~KN_TILE_FLIPS) > kind_count ||
            (rules[i].shifted_grid_tile & ~KN_TILE_FLIPS) > kind_count) {
            return kn_fail(world, KN_ERROR_ARGUMENT, call, "tile rule %d gives a kind beyond the grid's %lu",
                           (int)i, (unsigned long)kind_count);
        }
    }
    return KN_OK;
}

static kn_status check_grid(kn_world *world, const char *call, const kn_tile_grid *grid) {
    if (grid->columns < 1 || grid->rows < 1 || grid->kind_count < 1 || !grid->kinds) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "a grid needs at least one column, one row and one kind of tile");
    }
    if (!kn_finite2(grid->tile_size) || grid->tile_size.x <= 0 || grid->tile_size.y <= 0) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "the tile size must be finite and above 0");
    }
    if (grid->columns > KN_MAX_TILES / grid->rows || grid->kind_count > KN_MAX_TILE_KINDS) {
        return kn_fail(world, KN_ERROR_LIMIT, call, "the grid has over %d tiles or %d kinds; use several",
                       KN_MAX_TILES, KN_MAX_TILE_KINDS);
    }
    kn_status status = KN_OK;
    for (int32_t row = 0; grid->tiles && row < grid->rows && status == KN_OK; row++) {
        const uint32_t *tiles = grid->tiles + (size_t)row * (size_t)grid->columns;
        for (int32_t column = 0; column < grid->columns && status == KN_OK; column++)
            status = kn_check_tile(world, call, grid, column, row, tiles[column]);
    }
    return status;
}

static kn_status make_grid(kn_world *world, kn_geometries *geometries, const char *call,
                           const kn_collider_def *given, kn_collider *collider) {
    const kn_tile_grid *def = given->grid;
    kn_status status = check_grid(world, call, def);
    if (status == KN_OK)
        status =
            kn_geometry_acquire(world, geometries, call,
                                (kn_shape_lists){ def->kinds, def->kind_count, true }, &collider->geometry);
    if (status != KN_OK) return status;
    size_t tiles_size = tile_count(def) * sizeof(uint32_t),
           rules_size = (size_t)given->tile_rule_count * sizeof(kn_tile_rule);
    kn_grid *grid = collider->grid = kn_blob_create(world, sizeof *grid + tiles_size + rules_size);
    if (!grid) {
        kn_collider_count(world, geometries, collider, -1);
        return kn_fail_memory(world, call);
    }
    kn_copy_or_clear(grid->tiles, def->tiles, tiles_size);
    kn_copy_or_clear(grid->tiles + tile_count(def), given->tile_rules, rules_size);
    grid->rule_count = given->tile_rule_count;
    grid->filled_count = 0;
    for (size_t i = 0; i < tile_count(def); i++)
        grid->filled_count += grid->tiles[i] != 0;
    grid->def = *def;
    grid->def.kinds = collider->geometry->lists.items;
    grid->def.tiles = grid->tiles;
    grid->overhang = kn_tile_overhang(collider->geometry, def->tile_size);
    return KN_OK;
}

static kn_status make_shapes(kn_world *world, kn_geometries *geometries, const char *call,
                             const kn_collider_def *def, kn_collider *collider) {
    kn_shape lone = kn_shape_of_def(def);
    kn_tile_kind list =
        collider->is_list ? (kn_tile_kind){ def->shapes, def->shape_count } : (kn_tile_kind){ &lone, 1 };
    bool has_lone = lone.kind || lone.radius != 0 || !kn_equal3(kn_from_array(lone.size), kn_vec3_zero) ||
                    lone.points2 || lone.points3 || lone.point_count || lone.triangles || lone.triangle_count;
    if (has_lone + collider->is_list + (def->grid != NULL) > 1) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "a collider is one shape, or a list of shapes, or a grid; give only one of those");
    }
    if (def->grid) return make_grid(world, geometries, call, def, collider);
    if (!list.shape_count)
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "the list of shapes is empty; give its count");
    if (!collider->is_list && kn_kind_is_plain(lone.kind))
        return kn_check_shape_fields(world, call, "", &lone);
    return kn_geometry_acquire(world, geometries, call, (kn_shape_lists){ &list, 1, false },
                               &collider->geometry);
}

// Whether `def` points to the collider's own geometry, as one from kn_collider_get does.
static bool has_geometry_of(const kn_collider_def *def, const kn_collider *collider) {
    if (!collider || !collider->geometry) return false;
    kn_collider_def own = kn_collider_to_def(collider);
    return def->grid == own.grid && def->tile_rules == own.tile_rules &&
           def->tile_rule_count == own.tile_rule_count && def->shapes == own.shapes &&
           def->shape_count == own.shape_count && def->shape == own.shape && def->radius == own.radius &&
           def->points2 == own.points2 && def->points3 == own.points3 &&
           def->point_count == own.point_count && def->triangles == own.triangles &&
           def->triangle_count == own.triangle_count &&
           kn_equal3(kn_from_array(def->size), kn_from_array(own.size));
}

kn_status kn_collider_make(kn_world *world, kn_geometries *geometries, const char *call,
                           const kn_collider_def *def, const kn_collider *source, kn_collider *collider) {
    *collider = (kn_collider){
        .kind = (uint8_t)def->shape,
        .radius = def->radius,
        .is_list = def->shapes || def->shape_count,
        .solid = def->solid,
        .one_way = def->one_way,
        .swept = def->swept,
        .show = def->show,
        .filter = { { def->groups, def->ignores, def->only }, def->owner, def->is_static },
    };
    memcpy(collider->size, def->size, sizeof def->size);
    memcpy(collider->offset, def->offset, sizeof def->offset);
    if (!kn_finite3(kn_from_array(def->offset))) return kn_fail_not_finite(world, call, "offset");
    if (has_geometry_of(def, source)) {
        collider->geometry = source->geometry, collider->grid = source->grid;
        kn_collider_count(world, geometries, collider, 1);
    } else {
        kn_status status = check_rules(world, call, def);
        if (status == KN_OK) status = make_shapes(world, geometries, call, def, collider);
        if (status != KN_OK) return status;
    }

    const kn_geometry *geometry = collider->geometry;
    collider->is_3d = geometry ? geometry->is_3d : kn_kind_is_3d(def->shape);
    collider->is_batched = !geometry && !collider->is_3d;
    collider->may_block = kn_has_blocking_shape(collider);
    return KN_OK;
}

void kn_collider_count(kn_world *world, kn_geometries *geometries, const kn_collider *collider, int change) {
    kn_blob_count(world, collider->grid, change);
    if (change < 0) kn_geometry_drop(geometries, &world->allocator, collider->geometry);
    if (change > 0 && collider->geometry) collider->geometry->references++;
}

kn_collider_def kn_collider_to_def(const kn_collider *collider) {
    kn_collider_def def = { .shape = collider->kind, .radius = collider->radius };
    if (collider->grid) {
        def.grid = &collider->grid->def;
        def.tile_rule_count = collider->grid->rule_count;
        if (def.tile_rule_count)
            def.tile_rules = (const kn_tile_rule *)(collider->grid->tiles + tile_count(def.grid));
    } else if (collider->is_list) {
        def.shapes = collider->geometry->shapes.items;
        def.shape_count = (int32_t)collider->geometry->shapes.count;
    } else if (collider->geometry) {
        def = kn_def_of_shape(collider->geometry->shapes.items);
    }
    memcpy(def.size, collider->size, sizeof def.size);
    memcpy(def.offset, collider->offset, sizeof def.offset);
    def.solid = collider->solid;
    def.one_way = collider->one_way;
    def.groups = collider->filter.masks.groups;
    def.ignores = collider->filter.masks.ignores;
    def.only = collider->filter.masks.only;
    def.owner = collider->filter.owner;
    def.is_static = collider->filter.is_static;
    def.swept = collider->swept;
    def.show = collider->show;
    return def;
}
