// Rays, shape casts and the nearest collider.
#include "scenery.h"

#include <math.h>

static const kn_vec2 square[] = { { -5, -5 }, { 5, -5 }, { 5, 5 }, { -5, 5 } };
static const kn_collider_def squares[] = { { .size = { 10, 10 } }, { KN_SHAPE_POLYGON, POINTS2(square) } };

typedef struct cast_case {
    kn_vec2 from, motion;
    float fraction; ///< Negative for a miss.
    kn_vec2 normal; ///< Zero where several would do.
} cast_case;

// Against a square that covers x 10 to 20 and y -10 to 0.
static void check_casts(kn_world *world, const kn_shape *shape, const cast_case *rows, int count) {
    for (int i = 0; i < 2 * count; i++) {
        const cast_case *row = &rows[i / 2];
        kn_entity target = place2(world, "", 15, -5, squares[i % 2]);
        kn_hit2 hit;
        memset(&hit, 1, sizeof hit);
        bool is_hit =
            shape ? kn_cast_shape2(world, shape, pose2(row->from.x, row->from.y), row->motion, NULL, &hit)
                  : kn_cast_ray2(world, row->from, row->motion, NULL, &hit);
        assert_near(is_hit ? hit.fraction : -1, row->fraction, 1e-5);
        assert_same_entity(hit.entity, is_hit ? target : kn_entity_null);
        assert_near(hit.distance, is_hit ? row->fraction * hypotf(row->motion.x, row->motion.y) : 0, 1e-3);
        assert_near(hypotf(hit.normal.x, hit.normal.y), is_hit, 1e-6);
        if (row->normal.x != 0 || row->normal.y != 0)
            assert_near2(hit.normal, row->normal.x, row->normal.y, 1e-6);
        if (is_hit) {
            assert_near(hit.point.x, 15, 5.0001);
            assert_near(hit.point.y, -5, 5.0001);
        }
        kn_entity_destroy(world, target);
    }
}

WORLD_TEST(a_ray_hits_any_boundary_that_it_reaches) {
    static const cast_case rows[] = {
        { { 0, -5 }, { 40, 0 }, 0.25f, { -1, 0 } }, { { 15, 30 }, { 0, -40 }, 0.75f, { 0, 1 } },
        { { 0, -5 }, { 10, 0 }, 1, { -1, 0 } },     { { 0, -5 }, { 9.99f, 0 }, -1, { 0, 0 } },
        { { 0, -5 }, { -40, 0 }, -1, { 0, 0 } },    { { 0, 0 }, { 40, 0 }, 0.25f, { 0, 0 } },
        { { 0, -10 }, { 40, 0 }, 0.25f, { 0, 0 } }, { { 0, 0.01f }, { 40, 0 }, -1, { 0, 0 } },
        { { 0, 0 }, { 20, -20 }, 0.5f, { 0, 0 } },  { { 10, -5 }, { -40, 0 }, -1, { 0, 0 } },
        { { 10, -5 }, { 40, 0 }, 0, { -1, 0 } },    { { 12, -5 }, { 40, 0 }, 0, { 0, 0 } },
        { { 15, -5 }, { 0, 0 }, 0, { 0, 0 } },      { { 0, -5 }, { 0, 0 }, -1, { 0, 0 } },
    };
    check_casts(world, NULL, rows, COUNT_OF(rows));
}

WORLD_TEST(a_shape_hits_only_what_it_would_come_to_overlap) {
    static const cast_case rows[] = {
        { { 0, -5 }, { 36, 0 }, 0.25f, { -1, 0 } }, { { 0, -5 }, { 9, 0 }, -1, { 0, 0 } },
        { { 0, -11 }, { 40, 0 }, -1, { 0, 0 } },    { { 15, -11 }, { 3, 0 }, -1, { 0, 0 } },
        { { 15, -11 }, { 3, -1 }, -1, { 0, 0 } },   { { 15, -11 }, { 3, 1 }, 0, { 0, -1 } },
        { { 15, -11 }, { 0, 0 }, -1, { 0, 0 } },    { { 15, -10.5f }, { 0, -40 }, 0, { 0, -1 } },
        { { 15, -5 }, { 0, 0 }, 0, { 0, 0 } },
    };
    const kn_shape shapes[] = { { .size = { 2, 2 } }, { KN_SHAPE_CIRCLE, .radius = 1 } };
    for (int i = 0; i < COUNT_OF(shapes); i++)
        check_casts(world, &shapes[i], rows, COUNT_OF(rows));
}

WORLD_TEST(hits_come_by_distance_and_then_by_id_once_for_each_collider) {
    static const kn_vec2 zigzag[] = { { 9, -5 }, { 9, 5 }, { 0, 5 }, { 0, -5 } };
    make_block(world, "far", 85, NULL);
    make_block(world, "first", 25, &(kn_collider_def){ .is_static = true });
    place2(world, "fence", 50, 0, (kn_collider_def){ KN_SHAPE_POLYLINE, POINTS2(zigzag) });
    make_block(world, "twin", 25, NULL);
    kn_hit2 hits[4] = { { .fraction = 0 } }, first;
    const kn_vec2 motion = { 100, 0 };
    assert_int_equal(kn_cast_ray_all2(world, kn_vec2_zero, motion, NULL, hits, 3), 4);
    assert_same_entity(hits[3].entity, kn_entity_null);
    assert_int_equal(kn_cast_ray_all2(world, kn_vec2_zero, motion, NULL, hits, 4), 4);
    event_log log = { "" };
    for (int i = 0; i < 4; i++)
        log_note(&log, "%s %.3f %d", kn_entity_name(world, hits[i].entity), (double)hits[i].distance,
                 hits[i].part.element);
    assert_log(&log, "first 20.000 0, twin 20.000 0, fence 50.000 2, far 80.000 0");
    assert_true(kn_cast_ray2(world, kn_vec2_zero, motion, NULL, &first));
    assert_same_entity(first.entity, hits[0].entity);
    assert_true(kn_cast_ray2(world, kn_vec2_zero, motion, NULL, NULL));
}

WORLD_TEST(a_mesh_has_two_sides_and_no_inside) {
    static const kn_vec3 points[] = { { 0, 0, 0 }, { 10, 0, 0 }, { 0, 10, 0 }, { 0, 0, 10 } };
    static const uint32_t faces[] = { 1, 2, 3, 0, 0, 1, 0, 1, 2, 0, 1, 3, 0, 2, 3 };
    place2(world, "", 0, 0,
           (kn_collider_def){ KN_SHAPE_MESH, POINTS3(points), .triangles = faces, .triangle_count = 5 });
    assert_int_equal(kn_query_point3(world, (kn_vec3){ 2, 2, 2 }, NULL, NULL, 0), 0);
    const kn_shape ball = { KN_SHAPE_SPHERE, .radius = 1 };
    for (int i = 0; i < 2; i++) {
        float side = i ? 1 : -1;
        kn_vec3 from = { 2.5f, 2.5f, 2 * side }, motion = { 0, 0, -4 * side };
        kn_hit3 hits[3];
        assert_true(kn_cast_ray3(world, from, motion, NULL, &hits[0]));
        assert_true(kn_cast_shape3(world, &ball, pose3(from.x, from.y, from.z), motion, NULL, &hits[1]));
        assert_true(kn_query_nearest3(world, (kn_vec3){ 2.5f, 2.5f, side / 2 }, 8, NULL, &hits[2]));
        for (int j = 0; j < 3; j++) {
            assert_near(hits[j].distance, 2.0 / (1 << j), 1e-5);
            assert_near3(hits[j].point, 2.5f, 2.5f, 0, 1e-5);
            assert_near3(hits[j].normal, 0, 0, side, 1e-6);
            assert_part(hits[j].part, 0, 2, 0, 0);
        }
    }
}

WORLD_TEST(the_nearest_goes_by_the_shape_and_not_by_its_bounds) {
    kn_entity disc = make_circle(world, 30, 40, 40), block = make_rect(world, -14, 0, 10, 10);
    const struct {
        kn_vec2 from;
        float reach;
        kn_entity entity;
        float distance, fraction;
        kn_vec2 point;
    } rows[] = {
        { { 0, 0 }, 18, block, 9, 0.5f, { -9, 0 } },
        { { 0, 0 }, 9, block, 9, 1, { -9, 0 } },
        { { 0, 0 }, 8.99f, kn_entity_null, 0, 0, { 0, 0 } },
        { { 3, 4 }, INFINITY, disc, 5, 0, { 6, 8 } },
        { { -1e6f, 0 }, INFINITY, block, 999981, 0, { -19, 0 } },
        { { 31, 42 }, 0, disc, 0, 0, { 31, 42 } },
    };
    for (int i = 0; i < COUNT_OF(rows); i++) {
        kn_hit2 hit;
        assert_int_equal(kn_query_nearest2(world, rows[i].from, rows[i].reach, NULL, &hit),
                         rows[i].entity.bits != 0);
        assert_same_entity(hit.entity, rows[i].entity);
        assert_near(hit.distance, rows[i].distance, 1e-5);
        assert_near(hit.fraction, rows[i].fraction, 0);
        assert_near2(hit.point, rows[i].point.x, rows[i].point.y, 1e-5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_ray_hits_any_boundary_that_it_reaches),
        WORLD_TEST_ENTRY(a_shape_hits_only_what_it_would_come_to_overlap),
        WORLD_TEST_ENTRY(hits_come_by_distance_and_then_by_id_once_for_each_collider),
        WORLD_TEST_ENTRY(a_mesh_has_two_sides_and_no_inside),
        WORLD_TEST_ENTRY(the_nearest_goes_by_the_shape_and_not_by_its_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
