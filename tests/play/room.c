#include "room.h"

#include <string.h>

enum {
    TILES = 2 * HALF_SIDE / 16 + 2
};

static kn_entity add(kn_world *world, kn_entity parent, kn_vec3 at, kn_collider_def def, uint64_t groups) {
    kn_entity entity =
        kn_entity_create(world, &(kn_entity_def){ .parent = parent, .position = { at.x, at.y, at.z } });
    def.solid = !def.one_way && !def.grid;
    def.groups = groups;
    assert_ok(kn_collider_add(world, entity, &def));
    return entity;
}

// With no thickness at all.
static void add_sheets(kn_world *world, kn_entity walls, bool is_3d) {
    static const uint32_t triangles[] = { 0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                          2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5 };
    for (int side = -1; side <= 1; side += 2) {
        float far = (float)side * HALF_SIDE;
        const kn_vec2 loop[] = {
            { 0, -HALF_SIDE }, { far, -HALF_SIDE }, { far, HALF_SIDE }, { 0, HALF_SIDE }, { 0, -HALF_SIDE }
        };
        kn_vec3 corners[8];
        for (int i = 0; i < 8; i++)
            corners[i] =
                (kn_vec3){ i & 1 ? far : 0, i & 2 ? HALF_SIDE : -HALF_SIDE, i & 4 ? HALF_SIDE : -HALF_SIDE };
        kn_collider_def flat = { .shape = KN_SHAPE_POLYLINE, .points2 = loop, .point_count = COUNT_OF(loop) },
                        deep = { .shape = KN_SHAPE_MESH,
                                 .points3 = corners,
                                 .point_count = 8,
                                 .triangles = triangles,
                                 .triangle_count = 12 };
        add(world, walls, kn_vec3_zero, is_3d ? deep : flat, WALLS);
    }
}

// Each face is several thin boxes, with seams between them.
static void add_panels(kn_world *world, kn_entity walls, bool is_3d) {
    static const float places[] = { -HALF_SIDE - 0.5f, HALF_SIDE + 0.5f, 0 };
    for (int axis = 0; axis < 2 + is_3d; axis++) {
        for (int i = 0; i < (axis ? 2 : 3) * 4; i++) {
            int across = (axis + 1) % (2 + is_3d), panel = i % 4;
            float at[3] = { 0 };
            kn_collider_def def = { .shape = is_3d ? KN_SHAPE_BOX : KN_SHAPE_RECT,
                                    .size = { 200, 200, is_3d ? 200 : 0 },
                                    .is_static = true };
            at[axis] = places[i / 4], def.size[axis] = 1;
            at[across] = 50 * (float)panel - 75, def.size[across] = 50;
            add(world, walls, (kn_vec3){ at[0], at[1], at[2] }, def, WALLS);
        }
    }
}

// Blocks, slopes and planks, on the lowest rows inside the walls.
static kn_entity add_tiles(kn_world *world, kn_entity parent, test_random *random) {
    static const kn_vec2 slope[] = { { 0, 16 }, { 16, 0 }, { 16, 16 } };
    static const kn_shape shapes[] = {
        { .solid = true },
        { .kind = KN_SHAPE_POLYGON, .points2 = slope, .point_count = 3, .solid = true },
        { .size = { 16, 2 }, .one_way = true }
    };
    static const kn_tile_kind kinds[] = { { &shapes[0], 1 }, { &shapes[1], 1 }, { &shapes[2], 1 } };
    uint32_t tiles[TILES * TILES] = { 0 };
    for (int i = (TILES - 4) * TILES; i < (TILES - 1) * TILES; i++) {
        if (!random_chance(random, i < (TILES - 2) * TILES ? 15 : 70)) continue;
        tiles[i] = 1 + random_below(random, 3);
        tiles[i] |= random_chance(random, 50) ? KN_TILE_FLIP_X : 0;
    }
    kn_tile_grid grid = { TILES, TILES, { 16, 16 }, kinds, COUNT_OF(kinds), tiles };
    return add(world, parent, (kn_vec3){ -HALF_SIDE - 16, -HALF_SIDE - 16, 0 },
               (kn_collider_def){ .grid = &grid, .is_static = true }, PROPS);
}

kn_vec3 random_place(const room *it, test_random *random, float reach) {
    kn_vec3 place = random_vec3(random, -reach, reach);
    return it->is_3d ? place : (kn_vec3){ place.x, place.y, 0 };
}

kn_collider_def random_shape(bool is_3d, test_random *random, float size, kn_vec3 points[6]) {
    static const kn_vec3 spike[] = { { -1, -1, -1 }, { 1, 0, 0 }, { 0, 1, -1 }, { 0, 0, 2 } };
    static const kn_vec2 kite[] = { { -1, 0 }, { 0, -1 }, { 1, 0.5f }, { 0, 0.5f } };
    uint32_t kind = random_below(random, 4);
    kn_vec3 sides = random_vec3(random, size, 2 * size);
    kn_collider_def def = { .shape = (kn_shape_kind)((is_3d ? KN_SHAPE_BOX : KN_SHAPE_RECT) + kind) };
    if (kind == 0) def.size[0] = sides.x, def.size[1] = sides.y, def.size[2] = is_3d ? sides.z : 0;
    if (kind == 1 || kind == 2) def.radius = sides.x / 3;
    if (kind < 2) return def;

    kn_vec2 flat[4];
    def.point_count = kind == 2 ? 2 : 4;
    for (int i = 0; i < def.point_count; i++) {
        points[i] =
            kind == 2 ? (kn_vec3){ 0, i ? size / 2 : -size / 2, 0 } : kn_vec3_scale(spike[i], size / 1.5f);
        flat[i] = kind == 2 ? (kn_vec2){ 0, points[i].y } : kn_vec2_scale(kite[i], size);
    }
    if (is_3d) {
        def.points3 = points;
    } else {
        def.points2 = memcpy(points, flat, (size_t)def.point_count * sizeof *flat);
    }
    return def;
}

room make_room(kn_world *world, uint32_t seed, test_random *random) {
    static const float shifts[] = { 0, 0, 300, 0, 5000 };
    room it = { .is_3d = seed % 2, .center = { shifts[seed % 5], -shifts[seed % 5], 0 }, .grid = -1 };
    kn_entity walls = kn_entity_create(world, &(kn_entity_def){ .position = { it.center.x, it.center.y } }),
              furniture = kn_entity_create(world, &(kn_entity_def){ .parent = walls });
    (seed / 2 % 2 ? add_panels : add_sheets)(world, walls, it.is_3d);
    it.furniture = kn_entity_id(world, furniture);
    if (!it.is_3d && seed / 4 % 2) it.grid = kn_entity_id(world, add_tiles(world, furniture, random));

    // Slopes and pillars that keep still, then lifts, planks and bars.
    for (int i = 0; i < 6 + PROP_COUNT; i++) {
        kn_vec3 points[6], place = random_place(&it, random, HALF_SIDE), euler = random_vec3(random, -1, 1);
        kn_collider_def def = random_shape(it.is_3d, random, 20, points);
        if (i >= 8)
            def = (kn_collider_def){ .shape = it.is_3d ? KN_SHAPE_BOX : KN_SHAPE_RECT,
                                     .size = { 70, 3, it.is_3d ? 150 : 0 },
                                     .one_way = i % 2 };
        if (it.is_3d && i < 6) place.y = -HALF_SIDE;
        kn_entity entity = add(world, furniture, place, def, PROPS);
        if (i < 6) kn_entity_set_euler(world, entity, it.is_3d ? euler : (kn_vec3){ 0, 0, euler.z });
        if (i >= 6) it.props[i - 6] = kn_entity_id(world, entity);
    }
    return it;
}
