#include "level.h"

#include <string.h>

enum {
    MAX_LEVEL_TILES = 1024
};

static const char legend[] = " #/\\-";
static const kn_vec2 rising[] = { { 0, 16 }, { 16, 0 }, { 16, 16 } },
                     falling[] = { { 0, 0 }, { 16, 16 }, { 0, 16 } };
static const kn_shape tile_shapes[] = {
    { .solid = true },
    { .kind = KN_SHAPE_POLYGON, .points2 = rising, .point_count = 3, .solid = true },
    { .kind = KN_SHAPE_POLYGON, .points2 = falling, .point_count = 3, .solid = true },
    { .one_way = true },
};

kn_entity make_level(kn_world *world, level_map map, level_build build) {
    kn_entity level = kn_entity_create(world, &(kn_entity_def){ .position = { map.corner.x, map.corner.y } });
    int columns = (int)strlen(map.rows[0]);
    uint32_t tiles[MAX_LEVEL_TILES];
    assert_true(columns * map.row_count <= MAX_LEVEL_TILES);
    for (int i = 0; i < columns * map.row_count; i++) {
        int column = i % columns, row = i / columns;
        tiles[i] = (uint32_t)(strchr(legend, map.rows[row][column]) - legend);
        if (!tiles[i] || build == AS_GRID) continue;
        kn_entity_def def = { .parent = level,
                              .position = { 16.0f * (float)column, 16.0f * (float)row },
                              .size = { 16, 16 } };
        assert_ok(kn_collider_add(
            world, kn_entity_create(world, &def),
            &(kn_collider_def){ .shapes = &tile_shapes[tiles[i] - 1], .shape_count = 1, .is_static = true }));
    }
    if (build == AS_ENTITIES) return level;

    kn_tile_kind kinds[COUNT_OF(tile_shapes)];
    for (int i = 0; i < COUNT_OF(kinds); i++)
        kinds[i] = (kn_tile_kind){ &tile_shapes[i], 1 };
    kn_tile_grid grid = { columns, map.row_count, { 16, 16 }, kinds, COUNT_OF(kinds), tiles };
    assert_ok(kn_collider_add(world, level, &(kn_collider_def){ .grid = &grid, .is_static = true }));
    return level;
}

kn_entity make_piece(kn_world *world, kn_vec3 position, kn_collider_def def) {
    kn_entity entity =
        kn_entity_create(world, &(kn_entity_def){ .position = { position.x, position.y, position.z } });
    assert_ok(kn_collider_add(world, entity, &def));
    return entity;
}

kn_entity make_solid(kn_world *world, float left, float top, float right, float bottom) {
    kn_entity entity = kn_entity_create(
        world, &(kn_entity_def){ .position = { left, top }, .size = { right - left, bottom - top } });
    assert_ok(kn_collider_add(world, entity, &(kn_collider_def){ .solid = true }));
    return entity;
}

kn_entity make_mover(kn_world *world, kn_shape_kind kind, kn_vec2 position, const kn_mover_def *def) {
    static const kn_vec2 spine[] = { { 0, -6 }, { 0, 0 } };
    static const kn_vec3 spine3[] = { { 0, 0, 0 }, { 0, 6, 0 } };
    kn_collider_def collider = { .shape = kind, .radius = 7 };
    if (kind == KN_SHAPE_RECT || kind == KN_SHAPE_BOX)
        collider = (kn_collider_def){ .shape = kind, .size = { 14, 14, 14 } };
    if (kind == KN_SHAPE_CAPSULE2) collider.points2 = spine, collider.point_count = 2;
    if (kind == KN_SHAPE_CAPSULE3) collider.points3 = spine3, collider.point_count = 2;
    kn_entity mover = make_piece(world, test_vec3_of(position), collider);
    assert_ok(kn_mover_add(world, mover, def));
    return mover;
}

kn_move_report2 move2(kn_world *world, kn_entity mover, float x, float y) {
    assert_ok(kn_mover_move2(world, mover, (kn_vec2){ x, y }));
    return kn_mover_report2(world, mover);
}

kn_move_report3 move3(kn_world *world, kn_entity mover, float x, float y, float z) {
    assert_ok(kn_mover_move3(world, mover, (kn_vec3){ x, y, z }));
    return kn_mover_report3(world, mover);
}
