// Which shapes a collider takes, what it gives back, and how its parts count as one.
#include "scenery.h"

#include <math.h>

static const kn_vec2 segment[] = { { -5, 0 }, { 5, 0 } }, dot[] = { { 1, 1 }, { 1, 1 }, { 1, 1 } },
                     line[] = { { 0, 0 }, { 1, 1 }, { 3, 3 } },
                     triangle[] = { { -5, -5 }, { 10, -5 }, { -5, 10 } },
                     bow_tie[] = { { 0, 0 }, { 10, 10 }, { 10, 0 }, { 0, 10 } },
                     pinched[] = { { 0, 0 }, { 10, 0 }, { 10, 10 }, { 5, 0 }, { 0, 10 } },
                     spike[] = { { 0, 0 }, { 10, 0 }, { 20, 0 }, { 10, 0 }, { 0, 10 } },
                     not_finite[] = { { 0, 0 }, { 1, 0 }, { NAN, 1 } };
static const kn_vec3 segment3[] = { { -5, 0, 0 }, { 5, 0, 0 } },
                     square3[] = { { -5, -5, 0 }, { 5, -5, 0 }, { 5, 5, 0 }, { -5, 5, 0 } },
                     pyramid[] = { { -5, -5, -5 }, { 20, -5, -5 }, { -5, 20, -5 }, { -5, -5, 20 } };
static const uint32_t faces[] = { 0, 1, 2, 0, 2, 3 }, past_the_end[] = { 0, 1, 2, 0, 2, 4 },
                      sliver[] = { 0, 1, 1 };
static const kn_shape
    mixed[] = { { .size = { 1, 1 } }, { .kind = KN_SHAPE_SPHERE, .radius = 1 } },
    second_is_bad[] = { { .size = { 1, 1 } }, { .kind = KN_SHAPE_POLYGON, POINTS2(bow_tie) } },
    two_shapes[] = { { .size = { 4, 4 }, .solid = true },
                     { .kind = KN_SHAPE_POLYGON, POINTS2(triangle), .offset = { 30, 0 }, .one_way = true } };

typedef struct refusal {
    const char *cause;
    kn_collider_def def;
} refusal;

static void check_refusals(kn_world *world, test_world *fixture, const refusal *rows, int count,
                           kn_status status) {
    kn_entity bare = make_named(world, "bare", kn_entity_null), ball = make_circle(world, 0, 0, 7);
    for (int i = 0; i < count; i++) {
        kn_status got = kn_collider_add(world, bare, &rows[i].def);
        assert_mentions(kn_world_last_error(world), rows[i].cause);
        assert_status(got, status);
        assert_false(kn_collider_exists(world, bare));
        assert_status(kn_collider_set(world, ball, &rows[i].def), status);
        assert_near(kn_collider_get(world, ball).radius, 7, 0);
        assert_int_equal(fixture->errors, 2 * i + 2);
    }
}

WORLD_TEST(a_wrong_shape_is_refused_with_its_cause) {
    static const refusal rows[] = {
        { "edges from point 0 and point 2", { KN_SHAPE_POLYGON, POINTS2(bow_tie) } },
        { "crosses or touches itself", { KN_SHAPE_POLYGON, POINTS2(pinched) } },
        { "crosses or touches itself", { KN_SHAPE_POLYGON, POINTS2(spike) } },
        { "all on one line", { KN_SHAPE_POLYGON, POINTS2(line) } },
        { "polygon is degenerate: its points are all at one place", { KN_SHAPE_POLYGON, POINTS2(dot) } },
        { "polyline is degenerate", { KN_SHAPE_POLYLINE, POINTS2(dot) } },
        { "all in one plane", { KN_SHAPE_HULL, POINTS3(square3) } },
        { "no triangle has any area",
          { KN_SHAPE_MESH, POINTS3(square3), .triangles = sliver, .triangle_count = 1 } },
        { "triangle 1 of the mesh uses point 4",
          { KN_SHAPE_MESH, POINTS3(square3), .triangles = past_the_end, .triangle_count = 2 } },
        { "at least one triangle", { KN_SHAPE_MESH, POINTS3(square3) } },
        { "point 2 of the polygon is NaN", { KN_SHAPE_POLYGON, POINTS2(not_finite) } },
        { "at least 3 points, and has 2", { KN_SHAPE_POLYGON, POINTS2(segment) } },
        { "and has -1", { KN_SHAPE_POLYLINE, .points2 = segment, .point_count = -1 } },
        { "needs 2 points, and has 3", { KN_SHAPE_CAPSULE2, .radius = 1, POINTS2(triangle) } },
        { "needs a radius", { KN_SHAPE_CAPSULE3, POINTS3(segment3) } },
        { "in points2", { KN_SHAPE_POLYGON, POINTS3(square3) } },
        { "in points3", { KN_SHAPE_CAPSULE3, .radius = 1, POINTS2(segment) } },
        { "rectangle has no points", { POINTS2(triangle) } },
        { "rectangle has no radius", { .radius = 1 } },
        { "circle has no size", { KN_SHAPE_CIRCLE, .size = { 1, 1 } } },
        { "hull has no triangles",
          { KN_SHAPE_HULL, POINTS3(pyramid), .triangles = faces, .triangle_count = 2 } },
        { "negative", { KN_SHAPE_BOX, .size = { 1, 1, -1 } } },
        { "NaN or infinite", { KN_SHAPE_SPHERE, .radius = INFINITY } },
        { "offset", { .offset = { NAN } } },
        { "no such shape", { .shape = (kn_shape_kind)10 } },
        { "2D and 3D shapes are mixed", { .shapes = mixed, .shape_count = 2 } },
        { "shape 1: the polygon crosses", { .shapes = second_is_bad, .shape_count = 2 } },
        { "is empty", { .shapes = two_shapes } },
        { "is null", { .shape_count = 2 } },
        { "count is negative", { .shapes = two_shapes, .shape_count = -1 } },
        { "only one of those", { KN_SHAPE_CIRCLE, .shapes = two_shapes, .shape_count = 2 } },
        { "only one of those", { .points2 = triangle, .shapes = two_shapes, .shape_count = 2 } },
        { "only one of those", { .triangle_count = 1, .shapes = two_shapes, .shape_count = 2 } },
    };
    check_refusals(world, fixture, rows, COUNT_OF(rows), KN_ERROR_ARGUMENT);
}

WORLD_TEST(a_count_past_a_limit_is_refused_before_its_array_is_read) {
    static const refusal rows[] = {
        { "the limit is 4096",
          { KN_SHAPE_POLYGON, .points2 = triangle, .point_count = KN_MAX_OUTLINE_POINTS + 1 } },
        { "the limit is 4096",
          { KN_SHAPE_HULL, .points3 = pyramid, .point_count = KN_MAX_OUTLINE_POINTS + 1 } },
        { "the limit is 4194304",
          { KN_SHAPE_POLYLINE, .points2 = line, .point_count = KN_MAX_SHAPE_ELEMENTS + 1 } },
        { "points or triangles",
          { KN_SHAPE_MESH, POINTS3(square3), .triangles = faces,
            .triangle_count = KN_MAX_SHAPE_ELEMENTS + 1 } },
        { "over 1024 shapes", { .shapes = two_shapes, .shape_count = KN_MAX_SHAPES + 1 } },
    };
    check_refusals(world, fixture, rows, COUNT_OF(rows), KN_ERROR_LIMIT);
}

WORLD_TEST(counts_at_the_limits_are_taken) {
    static kn_vec2 star[KN_MAX_OUTLINE_POINTS];
    for (int i = 0; i < COUNT_OF(star); i++) {
        float angle = 6.2831853f * (float)i / KN_MAX_OUTLINE_POINTS, radius = i % 2 ? 90 : 100;
        star[i] = (kn_vec2){ radius * cosf(angle), radius * sinf(angle) };
    }
    place2(world, "star", 0, 0, (kn_collider_def){ KN_SHAPE_POLYGON, POINTS2(star) });
    assert_int_equal(count_at(world, 99, 0), 1);
    assert_int_equal(count_at(world, 99, 0.15f), 0);

    static kn_shape beads[KN_MAX_SHAPES];
    for (int i = 0; i < COUNT_OF(beads); i++)
        beads[i] = (kn_shape){ KN_SHAPE_CIRCLE, .radius = 1, .offset = { 3 * (float)i } };
    place2(world, "beads", 0, 500, (kn_collider_def){ .shapes = beads, .shape_count = COUNT_OF(beads) });
    kn_hit2 hit;
    assert_true(kn_query_nearest2(world, (kn_vec2){ 4000, 500 }, INFINITY, NULL, &hit));
    assert_part(hit.part, KN_MAX_SHAPES - 1, 0, 0, 0);
}

WORLD_TEST(closing_repeated_and_collinear_points_are_taken) {
    static const struct {
        int count;
        kn_vec2 points[9];
    } ells[] = {
        { 7, { { 0, 0 }, { 8, 0 }, { 8, 4 }, { 4, 4 }, { 4, 8 }, { 0, 8 }, { 0, 0 } } },
        { 8, { { 0, 8 }, { 4, 8 }, { 4, 4 }, { 4, 4 }, { 8, 4 }, { 8, 0 }, { 0, 0 }, { 0, 0 } } },
        { 9, { { 4, 0 }, { 8, 0 }, { 8, 4 }, { 6, 4 }, { 4, 4 }, { 4, 8 }, { 0, 8 }, { 0, 4 }, { 0, 0 } } },
    };
    for (int i = 0; i < COUNT_OF(ells); i++) {
        kn_entity ell = place2(
            world, "ell", 0, 0,
            (kn_collider_def){ KN_SHAPE_POLYGON, .points2 = ells[i].points, .point_count = ells[i].count });
        assert_int_equal(kn_collider_get(world, ell).point_count, ells[i].count);
        for (int y = -1; y <= 9; y++) {
            for (int x = -1; x <= 9; x++)
                assert_int_equal(count_at(world, (float)x, (float)y),
                                 x >= 0 && y >= 0 && x <= 8 && y <= 8 && (x <= 4 || y <= 4));
        }
        kn_entity_destroy(world, ell);
    }
}

// Each of these holds the origin.
static const kn_collider_def every_kind[] = {
    { KN_SHAPE_RECT, .size = { 4, 6 }, .solid = true },
    { KN_SHAPE_CIRCLE, .radius = 3, .offset = { 1, 1 }, .one_way = true },
    { KN_SHAPE_CAPSULE2, .radius = 2, POINTS2(segment), .swept = true },
    { KN_SHAPE_POLYGON, POINTS2(triangle), .offset = { 1, 2 }, .solid = true, .show = true },
    { KN_SHAPE_POLYLINE, POINTS2(segment), .groups = 5, .ignores = 8, .only = 3 },
    { KN_SHAPE_BOX, .size = { 4, 6, 8 }, .is_static = true },
    { KN_SHAPE_SPHERE, .radius = 3, .offset = { 0, 0, 1 } },
    { KN_SHAPE_CAPSULE3, .radius = 2, POINTS3(segment3) },
    { KN_SHAPE_HULL, POINTS3(pyramid), .owner = { 12345 } },
    { KN_SHAPE_MESH, POINTS3(square3), .triangles = faces, .triangle_count = 2 },
    { .shapes = two_shapes, .shape_count = 2, .offset = { 1, 0 }, .one_way = true },
    { .shapes = two_shapes, .shape_count = 1 },
};

static void check_copy(const void *got, const void *given, int32_t count, size_t size) {
    if (!given) {
        assert_null(got);
        return;
    }
    assert_ptr_not_equal(got, given);
    assert_memory_equal(got, given, (size_t)count * size);
}

#define assert_same(field) assert_memory_equal(&got->field, &given->field, sizeof got->field)

// For the fields that a shape and a collider have in common.
#define assert_same_shape()                                                                                  \
    (assert_same(size), assert_same(radius), assert_same(offset), assert_same(point_count),                  \
     assert_same(triangle_count), assert_same(solid), assert_same(one_way),                                  \
     check_copy(got->points2, given->points2, given->point_count, sizeof(kn_vec2)),                          \
     check_copy(got->points3, given->points3, given->point_count, sizeof(kn_vec3)),                          \
     check_copy(got->triangles, given->triangles, given->triangle_count, 3 * sizeof(uint32_t)))

static void check_shape(const kn_shape *got, const kn_shape *given) {
    assert_same(kind), assert_same_shape();
}

static void check_def(const kn_collider_def *got, const kn_collider_def *given) {
    assert_same(shape), assert_same_shape(), assert_same(shape_count);
    assert_same(groups), assert_same(ignores), assert_same(only), assert_same(owner);
    assert_same(is_static), assert_same(swept), assert_same(show);
    assert_null(got->grid);
    for (int32_t i = 0; i < given->shape_count; i++)
        check_shape(&got->shapes[i], &given->shapes[i]);
}

// Pushes whatever the world holds only in case it is wanted again out of its memory.
static void use_other_shapes(kn_world *world) {
    for (int i = 1; i <= 40; i++) {
        kn_shape capsule = { KN_SHAPE_CAPSULE2, .radius = 100 + (float)i, POINTS2(segment) };
        kn_query_shape2(world, &capsule, pose2(0, 0), NULL, NULL, 0);
    }
}

WORLD_TEST(every_kind_reads_back_as_given_and_can_be_set_from_that) {
    kn_entity entity = make_circle(world, 0, 0, 1);
    for (const kn_collider_def *def = every_kind; def < every_kind + COUNT_OF(every_kind); def++) {
        assert_ok(kn_collider_set(world, entity, def));
        for (int round = 0; round < 3; round++) {
            kn_collider_def got = kn_collider_get(world, entity);
            use_other_shapes(world);
            check_def(&got, def);
            assert_int_equal(count_at(world, 0, 0), def->shape < KN_SHAPE_BOX);
            assert_int_equal(kn_query_point3(world, kn_vec3_zero, NULL, NULL, 0), def->shape >= KN_SHAPE_BOX);
            assert_ok(kn_collider_set(world, entity, &got));
        }
    }
    assert_int_equal(fixture->errors, 0);
}

WORLD_TEST(a_new_shape_can_be_made_of_the_old_ones_points) {
    kn_vec2 points[] = { { 0, 0 }, { 10, 0 }, { 0, 10 } };
    kn_entity entity = place2(world, "", 0, 0, (kn_collider_def){ KN_SHAPE_POLYGON, POINTS2(points) });
    memset(points, 0, sizeof points);
    use_other_shapes(world);
    assert_int_equal(count_at(world, 2, 2), 1);
    kn_collider_def def = kn_collider_get(world, entity);
    def.shape = KN_SHAPE_POLYLINE;
    assert_ok(kn_collider_set(world, entity, &def));
    assert_int_equal(count_at(world, 2, 2), 0);
    assert_int_equal(count_at(world, 5, 5), 1);
    assert_int_equal(count_at(world, 0, 5), 0);
}

WORLD_TEST(equal_shapes_share_their_memory_until_the_last_is_gone) {
    kn_vec2 points[] = { { -5, -5 }, { 10, -5 }, { -5, 10 } };
    kn_entity first = place2(world, "", 0, 0, every_kind[3]);
    kn_entity second = place2(world, "", 100, 0, (kn_collider_def){ KN_SHAPE_POLYGON, POINTS2(points) });
    points[1].x = 11;
    kn_entity third = place2(world, "", 200, 0, (kn_collider_def){ KN_SHAPE_POLYGON, POINTS2(points) });
    assert_ptr_equal(kn_collider_get(world, first).points2, kn_collider_get(world, second).points2);
    assert_ptr_not_equal(kn_collider_get(world, first).points2, kn_collider_get(world, third).points2);
    assert_false(kn_collider_get(world, second).solid);

    kn_entity_destroy(world, first);
    use_other_shapes(world);
    assert_memory_equal(kn_collider_get(world, second).points2, triangle, sizeof triangle);
}

WORLD_TEST(several_parts_give_one_event_a_pair) {
    static const kn_vec2 cup[] = { { -9, -2 }, { -3, -2 }, { -3, 20 }, { 3, 20 },
                                   { 3, -2 },  { 9, -2 },  { 9, 30 },  { -9, 30 } };
    static const kn_shape posts[] = { { .size = { 6, 4 }, .offset = { -6 } },
                                      { KN_SHAPE_CIRCLE, .radius = 3, .offset = { 6 } } };
    const kn_collider_def defs[] = { { KN_SHAPE_POLYGON, POINTS2(cup) },
                                     { .shapes = posts, .shape_count = 2 } };
    for (int i = 0; i < COUNT_OF(defs); i++) {
        assert_ok(kn_world_reset(world));
        event_log log = { "" };
        place2(world, "parts", 0, 0, defs[i]);
        kn_entity block = make_block(world, "block", -10, NULL);
        log_crossings(world, block, &log);
        kn_entity_on(world, block, KN_EVENT_HIT, log_event, &log);
        assert_step_logs(world, &log, "enter block parts, hit block parts");
        for (int x = 0; x <= 10; x += 10) {
            move_to(world, block, (float)x);
            assert_step_logs(world, &log, "hit block parts");
        }
        move_to(world, block, 0);
        assert_ok(kn_entity_set_size2(world, block, (kn_vec2){ 6, 6 }));
        assert_step_logs(world, &log, "exit block parts parted");
    }
}

WORLD_TEST(a_pair_outlasts_changes_of_shape_but_2d_never_meets_3d) {
    for (int is_3d = 0; is_3d < 2; is_3d++) {
        assert_ok(kn_world_reset(world));
        kn_collider_def ball = { is_3d ? KN_SHAPE_SPHERE : KN_SHAPE_CIRCLE, .radius = 1, .groups = 1 };
        kn_entity probe = place2(world, "probe", 0, 0, ball), other = place2(world, "other", 0, 0, ball);
        event_log log = { "" };
        log_crossings(world, probe, &log);
        assert_step_logs(world, &log, "enter probe other");
        bool met = true;
        for (int i = 0; i < COUNT_OF(every_kind); i++) {
            assert_ok(kn_collider_set(world, other, &every_kind[i]));
            bool meets = (every_kind[i].shape >= KN_SHAPE_BOX) == is_3d;
            assert_step_logs(world, &log,
                             meets == met ? ""
                             : meets      ? "enter probe other"
                                          : "exit probe other parted");
            assert_int_equal(kn_entities_overlap(world, probe, other), meets);
            assert_int_equal(kn_query_entity(world, probe, NULL, 0), meets);
            met = meets;
        }
    }
}

WORLD_TEST(sizes_left_at_zero_follow_the_box) {
    static const kn_shape shapes[] = { { .size = { 2, 0 } }, { KN_SHAPE_CIRCLE, .offset = { 100 } } };
    kn_entity entity = place2(world, "", 0, 0, (kn_collider_def){ .shapes = shapes, .shape_count = 2 });
    assert_int_equal(count_at(world, 0, 0), 0);
    assert_ok(kn_entity_set_size2(world, entity, (kn_vec2){ 20, 10 }));
    static const float probes[][3] = { { 9, 0, 1 },      { 11, 10, 1 }, { 8.9f, 5, 0 },
                                       { 10, 10.1f, 0 }, { 115, 5, 1 }, { 115.1f, 5, 0 } };
    for (int i = 0; i < COUNT_OF(probes); i++)
        assert_int_equal(count_at(world, probes[i][0], probes[i][1]), (int)probes[i][2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_wrong_shape_is_refused_with_its_cause),
        WORLD_TEST_ENTRY(a_count_past_a_limit_is_refused_before_its_array_is_read),
        WORLD_TEST_ENTRY(counts_at_the_limits_are_taken),
        WORLD_TEST_ENTRY(closing_repeated_and_collinear_points_are_taken),
        WORLD_TEST_ENTRY(every_kind_reads_back_as_given_and_can_be_set_from_that),
        WORLD_TEST_ENTRY(a_new_shape_can_be_made_of_the_old_ones_points),
        WORLD_TEST_ENTRY(equal_shapes_share_their_memory_until_the_last_is_gone),
        WORLD_TEST_ENTRY(several_parts_give_one_event_a_pair),
        WORLD_TEST_ENTRY(a_pair_outlasts_changes_of_shape_but_2d_never_meets_3d),
        WORLD_TEST_ENTRY(sizes_left_at_zero_follow_the_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
