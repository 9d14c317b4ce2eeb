// A mover does not catch where tiles, colliders or triangles meet, near the origin or far from it.
#include "level.h"

#include <math.h>

static const kn_shape_kind feet[] = { KN_SHAPE_RECT, KN_SHAPE_CIRCLE, KN_SHAPE_CAPSULE2 };

// Runs a scenario with each kind of mover, on a grid and on separate colliders, shifted by each distance.
static void run_everywhere(kn_world *world,
                           void (*scenario)(kn_world *, kn_shape_kind, level_build, float shift)) {
    static const float shifts[] = { 0, 5000, 100000, 1000000 };
    for (int i = 0; i < COUNT_OF(feet) * COUNT_OF(shifts) * 2; i++) {
        assert_ok(kn_world_reset(world));
        scenario(world, feet[i % 3], i / 3 % 2 ? AS_GRID : AS_ENTITIES, shifts[i / 6]);
    }
}

static double skin_at(float shift) {
    return fmax(SKIN_ALLOWANCE, 1.5 * shift * KN_OVERLAP_TOLERANCE);
}

static void check_bumps(kn_world *world, kn_vec2 normal) {
    assert_ok(kn_world_step(world, STEP));
    kn_pair_array bumps = kn_world_pairs(world, KN_EVENT_BUMP);
    assert_true(bumps.count > 0);
    for (int32_t i = 0; i < bumps.count; i++)
        assert_near3(bumps.items[i].impact.normal, normal.x, normal.y, 0, 1e-3);
    assert_int_equal(kn_world_pairs(world, KN_EVENT_HIT).count, 0);
}

static void walk_the_flat(kn_world *world, kn_shape_kind kind, level_build build, float shift) {
    static const char *const rows[] = { "####################" };
    make_level(world, (level_map){ rows, 1, { shift, shift + 160 } }, build);
    kn_entity mover = make_mover(world, kind, (kn_vec2){ shift + 24, shift + 153 }, NULL);
    for (int step = 0; step < 100; step++) {
        kn_move_report2 report = move2(world, mover, 2, 0.5f);
        assert_true(report.on_floor && !report.on_wall && !report.is_crushed);
        assert_near2(report.floor_normal, 0, -1, 1e-3);
        check_bumps(world, (kn_vec2){ 0, -1 });
    }
    assert_near(kn_entity_position2(world, mover).x, shift + 224, 1e-3);
    assert_near(kn_entity_position2(world, mover).y, shift + 153, skin_at(shift));
}

WORLD_TEST(a_floor_of_tiles_has_one_normal) {
    run_everywhere(world, walk_the_flat);
}

static void slide_down_the_wall(kn_world *world, kn_shape_kind kind, level_build build, float shift) {
    const char *rows[20];
    for (int i = 0; i < COUNT_OF(rows); i++)
        rows[i] = "#";
    make_level(world, (level_map){ rows, COUNT_OF(rows), { shift + 160, shift } }, build);
    kn_entity mover = make_mover(world, kind, (kn_vec2){ shift + 153, shift + 24 }, NULL);
    for (int step = 0; step < 100; step++) {
        kn_move_report2 report = move2(world, mover, 0.5f, 2);
        assert_true(report.on_wall && !report.on_floor);
        check_bumps(world, (kn_vec2){ -1, 0 });
    }
    assert_near(kn_entity_position2(world, mover).y, shift + 224, 1e-3);
}

WORLD_TEST(a_wall_of_tiles_stops_no_fall) {
    run_everywhere(world, slide_down_the_wall);
}

static void cross_the_hill(kn_world *world, kn_shape_kind kind, level_build build, float shift) {
    static const char *const rows[] = {
        "      /##\\      ", "     /####\\     ", "    /######\\    ",
        "   /########\\   ", "################",
    };
    make_level(world, (level_map){ rows, COUNT_OF(rows), { shift, shift } }, build);
    kn_entity mover =
        make_mover(world, kind, (kn_vec2){ shift + 24, shift + 57 }, &(kn_mover_def){ .snap_distance = 3 });
    for (int step = 0; step < 200; step++) {
        float pace = step < 100 ? 2 : -2;
        kn_move_report2 report = move2(world, mover, pace, 0.5f);
        assert_true(report.on_floor && !report.on_wall);
        assert_near(report.moved.x, pace, 1e-3);
        if (step == 51) assert_near(kn_entity_position2(world, mover).y, shift - 7, skin_at(shift));
    }
}

WORLD_TEST(slope_tiles_slow_no_walk) {
    run_everywhere(world, cross_the_hill);
}

WORLD_TEST(a_shaft_of_just_its_width_lets_it_fall) {
    static const char *const rows[] = { "# #", "# #", "# #", "# #", "# #", "###" };
    make_level(world, (level_map){ rows, COUNT_OF(rows), { 0, 0 } }, AS_GRID);
    kn_entity mover = make_piece(world, (kn_vec3){ 24, 8, 0 }, (kn_collider_def){ .size = { 16, 16 } });
    assert_ok(kn_mover_add(world, mover, NULL));
    for (int step = 0; step < 21; step++) {
        kn_move_report2 report = move2(world, mover, 1, 3);
        assert_near2(report.moved, 0, 3, 1e-3);
        assert_false(report.is_crushed);
    }
    assert_true(move2(world, mover, 0, 3).on_floor);
}

WORLD_TEST(a_polyline_and_a_concave_polygon_have_no_seams) {
    kn_vec2 points[23] = { [21] = { 320, 200 }, [22] = { 160, 170 } };
    for (int i = 0; i <= 20; i++)
        points[i] = (kn_vec2){ 16.0f * (float)i, 160 };
    const kn_collider_def grounds[] = {
        { .shape = KN_SHAPE_POLYLINE, .points2 = points, .point_count = 21, .solid = true },
        { .shape = KN_SHAPE_POLYGON, .points2 = points, .point_count = 23, .solid = true },
    };
    for (int i = 0; i < 2 * COUNT_OF(feet); i++) {
        assert_ok(kn_world_reset(world));
        make_piece(world, kn_vec3_zero, grounds[i % 2]);
        kn_entity mover = make_mover(world, feet[i / 2], (kn_vec2){ 24, 153 }, NULL);
        for (int step = 0; step < 100; step++)
            assert_near2(move2(world, mover, 2, 0.5f).floor_normal, 0, -1, 1e-3);
        assert_near2(kn_entity_position2(world, mover), 224, 153, SKIN_ALLOWANCE);
    }
}

enum {
    MESH_SIDE = 16,
    MESH_POINTS = (MESH_SIDE + 1) * (MESH_SIDE + 1)
};

static kn_entity make_plane_of_triangles(kn_world *world) {
    kn_vec3 points[MESH_POINTS];
    uint32_t triangles[MESH_SIDE * MESH_SIDE * 6], count = 0;
    for (uint32_t i = 0; i < MESH_POINTS; i++) {
        uint32_t column = i % (MESH_SIDE + 1), row = i / (MESH_SIDE + 1), below = i + MESH_SIDE + 1;
        points[i] = (kn_vec3){ 16.0f * (float)column - 32, 0, 16.0f * (float)row - 32 };
        const uint32_t corners[] = { i, i + 1, below, below, i + 1, below + 1 };
        for (int j = 0; j < 6 && column < MESH_SIDE && row < MESH_SIDE; j++)
            triangles[count++] = corners[j];
    }
    kn_collider_def mesh = { .shape = KN_SHAPE_MESH,
                             .points3 = points,
                             .point_count = MESH_POINTS,
                             .triangles = triangles,
                             .triangle_count = (int32_t)count / 3,
                             .solid = true };
    return make_piece(world, kn_vec3_zero, mesh);
}

WORLD_TEST(triangles_slow_no_walk_on_the_level_or_on_a_slope) {
    static const kn_shape_kind kinds[] = { KN_SHAPE_BOX, KN_SHAPE_SPHERE, KN_SHAPE_CAPSULE3 };
    static const kn_vec2 paces[] = { { 1, 0 }, { 1, 1 }, { 0.7f, 1.3f } };
    for (int i = 0; i < 18; i++) {
        assert_ok(kn_world_reset(world));
        kn_entity ground = make_plane_of_triangles(world),
                  mover = make_mover(world, kinds[i % 3], (kn_vec2){ 0, 20 }, NULL);
        if (i >= 9) kn_entity_set_euler(world, ground, (kn_vec3){ -0.2f, 0, 0.3f });
        kn_vec3 normal = kn_entity_world_matrix3(world, ground).y;
        assert_true(move3(world, mover, 0, -30, 0).on_floor);
        for (int step = 0; step < 100; step++) {
            kn_vec2 pace = paces[i / 3 % 3];
            kn_move_report3 report = move3(world, mover, pace.x, -0.5f, pace.y);
            assert_true(report.on_floor && !report.on_wall);
            assert_near3(report.floor_normal, normal.x, normal.y, normal.z, 1e-3);
            assert_near(report.moved.x, pace.x, 1e-3);
            assert_near(report.moved.z, pace.y, 1e-3);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_floor_of_tiles_has_one_normal),
        WORLD_TEST_ENTRY(a_wall_of_tiles_stops_no_fall),
        WORLD_TEST_ENTRY(slope_tiles_slow_no_walk),
        WORLD_TEST_ENTRY(a_shaft_of_just_its_width_lets_it_fall),
        WORLD_TEST_ENTRY(a_polyline_and_a_concave_polygon_have_no_seams),
        WORLD_TEST_ENTRY(triangles_slow_no_walk_on_the_level_or_on_a_slope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
