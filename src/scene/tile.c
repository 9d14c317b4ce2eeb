// Editing a tile map and its collider's grid together.
#include "collision/collision.h"
#include "draw/drawing.h"
#include "draw/lattice.h"
#include "world/world.h"

static bool has_grid_like(kn_world *world, kn_entity entity, const kn_tile_map_def *map) {
    const kn_tile_grid *grid = kn_collider_get(world, entity).grid;
    return grid && grid->columns == map->columns && grid->rows == map->rows;
}

// The entity whose grid belongs to the map, or null. A child with a map of its own keeps its grid for that.
static kn_entity find_grid(kn_world *world, kn_entity entity, const kn_tile_map_def *map) {
    if (kn_collider_get(world, entity).grid) return entity;
    kn_entity child = kn_entity_first_child(world, entity);
    while (child.bits && (!has_grid_like(world, child, map) || kn_tile_map_exists(world, child)))
        child = kn_entity_next_sibling(world, child);
    return child;
}

kn_status kn_entity_set_tile(kn_world *world, kn_entity entity, int32_t column, int32_t row, uint32_t tile) {
    kn_tile_map_def map = kn_tile_map_get(world, entity);
    kn_entity holder = map.tiles ? find_grid(world, entity, &map) : kn_entity_null;
    if (holder.bits && !has_grid_like(world, holder, &map)) {
        return kn_fail(world, KN_ERROR_ARGUMENT, __func__,
                       "the collider's grid does not have the map's %d columns and %d rows; use "
                       "kn_tile_map_set_tile and kn_collider_set_tile",
                       (int)map.columns, (int)map.rows);
    }
    uint32_t old = kn_tile_map_tile(world, entity, column, row);
    kn_status status = kn_set_map_tile(world, __func__, entity, column, row, tile);
    if (status != KN_OK || !holder.bits) return status;

    kn_collider_def collider = kn_collider_get(world, holder);
    status = kn_set_grid_tile(world, __func__, holder, column, row,
                              kn_grid_tile_for(&collider, &map, column, row, tile));
    // The map has its own copy of its tiles by now, so putting the old one back cannot fail.
    if (status != KN_OK) kn_set_map_tile(world, __func__, entity, column, row, old);
    return status;
}
