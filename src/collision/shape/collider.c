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

static size_t grid_size(const kn_tile_grid *grid) {
    return sizeof(kn_grid) + tile_count(grid) * sizeof(uint32_t);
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
                           const kn_tile_grid *def, kn_collider *collider) {
    kn_status status = check_grid(world, call, def);
    if (status == KN_OK)
        status =
            kn_geometry_acquire(world, geometries, call,
                                (kn_shape_lists){ def->kinds, def->kind_count, true }, &collider->geometry);
    if (status != KN_OK) return status;
    kn_grid *grid = collider->grid = kn_blob_create(world, grid_size(def));
    if (!grid) {
        kn_collider_count(world, geometries, collider, -1);
        return kn_fail_memory(world, call);
    }
    kn_copy_or_clear(grid->tiles, def->tiles, tile_count(def) * sizeof(uint32_t));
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
    if (def->grid) return make_grid(world, geometries, call, def->grid, collider);
    if (!list.shape_count)
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "the list of shapes is empty; give its count");
    if (!collider->is_list && kn_kind_is_plain(lone.kind))
        return kn_check_shape_fields(world, call, "", &lone);
    return kn_geometry_acquire(world, geometries, call, (kn_shape_lists){ &list, 1, false },
                               &collider->geometry);
}

kn_status kn_collider_make(kn_world *world, kn_geometries *geometries, const char *call,
                           const kn_collider_def *def, kn_collider *collider) {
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
    kn_status status = make_shapes(world, geometries, call, def, collider);
    if (status != KN_OK) return status;

    const kn_geometry *geometry = collider->geometry;
    collider->is_3d = geometry ? geometry->is_3d : kn_kind_is_3d(def->shape);
    collider->is_batched = !geometry && !collider->is_3d;
    bool has_one_way = def->one_way || (geometry && geometry->has_one_way);
    collider->may_block = has_one_way || def->solid || (geometry && geometry->has_solid);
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
