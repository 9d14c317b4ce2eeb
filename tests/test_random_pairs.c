// Every pair of shape kinds, under random matrices, against the union-of-pieces oracle.
#include "specimens.h"

#include <math.h>

/// How far a measured length may be out, in overlap tolerances.
#define SLACK 4

typedef struct pair_case {
    specimen a, b;
    int number;
    double depth, tolerance; ///< The oracle's.
    triple normal;
    int failures;
    int verdicts[VERDICT_EITHER + 1], near_verdicts[VERDICT_EITHER + 1];
} pair_case;

/// Goes on after a failure, since the pattern of failures tells more than the first.
static void expect_within(pair_case *pair, const char *what, double error, double limit) {
    if (error <= limit) return;
    pair->failures++;
    print_error("%s and %s, case %d: %s is out by %g (depth %g, tolerance %g)\n",
                specimen_names[pair->a.kind], specimen_names[pair->b.kind], pair->number, what, error,
                pair->depth, pair->tolerance);
}

static void expect_equal(pair_case *pair, const char *what, int got, int wanted) {
    expect_within(pair, what, got != wanted, 0);
}

static void measure(pair_case *pair) {
    pair->depth = solid_depth(&pair->a.placed, &pair->b.placed, -INFINITY, &pair->normal);
    pair->tolerance = fmax(specimen_tolerance(&pair->a), specimen_tolerance(&pair->b));
}

static int query_with_shape(kn_world *world, const specimen *shape) {
    kn_query_filter others = { .owner = shape->entity };
    if (shape->local.is_3d) return kn_query_shape3(world, shape->shapes, shape->matrix, &others, NULL, 0);
    return kn_query_shape2(world, shape->shapes, flat_matrix(shape->matrix), &others, NULL, 0);
}

/// Within the band the oracle has no say, but the calls must still agree with each other.
static void check_overlap(kn_world *world, pair_case *pair) {
    kn_entity a = pair->a.entity, b = pair->b.entity;
    verdict wanted = verdict_for_shapes(pair->depth, pair->tolerance);
    pair->verdicts[wanted]++;
    if (fabs(pair->depth) < 100 * pair->tolerance) pair->near_verdicts[wanted]++;

    bool overlap = kn_entities_overlap(world, a, b);
    if (wanted != VERDICT_EITHER) expect_equal(pair, "overlap", overlap, wanted == VERDICT_YES);
    expect_equal(pair, "swapped overlap", kn_entities_overlap(world, b, a), overlap);
    expect_equal(pair, "query of a", kn_query_entity(world, a, NULL, 0), overlap);
    expect_equal(pair, "query of b", kn_query_entity(world, b, NULL, 0), overlap);
    if (!pair->a.def.shapes && !pair->a.def.grid)
        expect_equal(pair, "shape query", query_with_shape(world, &pair->a), overlap);
    assert_ok(kn_world_step(world, STEP));
    expect_equal(pair, "count of hits", kn_world_pairs(world, KN_EVENT_HIT).count, overlap);
}

static kn_contact3 contact_of(kn_world *world, const specimen *a, const specimen *b) {
    kn_contact3 contact;
    if (a->local.is_3d) {
        assert_ok(kn_entities_contact3(world, a->entity, b->entity, &contact));
        return contact;
    }
    kn_contact2 flat;
    assert_ok(kn_entities_contact2(world, a->entity, b->entity, &flat));
    return (kn_contact3){ test_vec3_of(flat.normal), flat.depth, test_vec3_of(flat.point), flat.part,
                          flat.other_part };
}

static void check_point(pair_case *pair, const specimen *side, kn_part part, triple point, double reach) {
    solid named = side->placed;
    solid_keep_part(&named, part);
    expect_within(pair, "point", -solid_depth_of_point(&named, point, -INFINITY) - reach,
                  SLACK * pair->tolerance);
}

static void check_contact(kn_world *world, pair_case *pair) {
    const solid *a = &pair->a.placed, *b = &pair->b.placed;
    kn_contact3 contact = contact_of(world, &pair->a, &pair->b);
    triple normal = triple_of(contact.normal), point = triple_of(contact.point), none = { 0, 0, 0 };
    double limit = SLACK * pair->tolerance;
    expect_within(pair, "length of the normal", fabs(triple_length(normal) - 1), 1e-6);

    bool is_convex = a->count == 1 && b->count == 1;
    if (is_convex || pair->depth < 0)
        expect_within(pair, "depth", fabs(contact.depth - pair->depth), limit);
    else
        expect_within(pair, "least depth", pair->depth - contact.depth, limit);
    if (is_convex)
        expect_within(pair, "normal", piece_overlap_along(a->pieces, b->pieces, normal) - pair->depth, limit);

    solid moved = *a;
    solid_move(&moved, 0, triple_add_scaled(none, normal, contact.depth));
    expect_within(pair, "touch after the move", fabs(solid_depth(&moved, b, -1, NULL)), limit);

    // Half the depth from the point, on either side, is the part that is named. But the way out of several
    // overlaps need not be that of the deepest, so there only the distance is known.
    double reach = is_convex || contact.depth < 0 ? 0 : contact.depth / 2, half = contact.depth / 2 - reach;
    check_point(pair, &pair->a, contact.part, triple_add_scaled(point, normal, -half), reach);
    check_point(pair, &pair->b, contact.other_part, triple_add_scaled(point, normal, half), reach);

    kn_contact3 swapped = contact_of(world, &pair->b, &pair->a);
    expect_within(pair, "swapped depth", fabsf(swapped.depth - contact.depth), 0);
    expect_within(pair, "swapped normal",
                  triple_length(triple_add_scaled(normal, triple_of(swapped.normal), 1)), 0);
}

/// Moves `a` until the nearest pieces are a few tolerances into each other, or short of it.
static void bring_close(kn_world *world, pair_case *pair, sampler *from) {
    double wanted = pair->tolerance * pow(10, random_between(&from->random, 0, 2));
    if (random_chance(&from->random, 50)) wanted = -wanted;
    kn_affine3 matrix = pair->a.matrix;
    matrix.origin =
        triple_rounded(triple_add_scaled(triple_of(matrix.origin), pair->normal, pair->depth - wanted));
    specimen_place(&pair->a, world, matrix);
}

static void run_case(kn_world *world, pair_case *pair, specimen_kind first, specimen_kind second) {
    sampler from =
        sampler_for_case((uint64_t)first * SPECIMEN_KINDS + second, pair->number, first >= SPECIMEN_BOX);
    bool is_concentric = pair->number % 5 == 4, is_twin = pair->number % 10 == 9;
    sampler start = from;
    specimen_make(&pair->a, first, &from);
    specimen_make(&pair->b, second, is_twin ? &start : &from);
    kn_affine3 matrix = sample_matrix(&from, 4), other = is_twin ? matrix : sample_matrix(&from, 4);
    if (is_concentric) other.origin = matrix.origin;
    specimen_spawn(&pair->a, world, matrix);
    specimen_spawn(&pair->b, world, other);
    for (int round = 0; round < 2; round++) {
        if (round > 0) bring_close(world, pair, &from);
        measure(pair);
        check_overlap(world, pair);
        check_contact(world, pair);
    }
    kn_entity_destroy(world, pair->a.entity);
    kn_entity_destroy(world, pair->b.entity);
}

static void check_kinds(kn_world *world, int low, int high, int cases) {
    int failures = 0, judged = 0, unjudged = 0;
    for (int first = low; first <= high; first++)
        for (int second = low; second <= high; second++) {
            pair_case pair = { 0 };
            for (; pair.number < cases; pair.number++)
                run_case(world, &pair, (specimen_kind)first, (specimen_kind)second);
            assert_true(pair.near_verdicts[VERDICT_YES] > 0 && pair.near_verdicts[VERDICT_NO] > 0);
            assert_true(pair.verdicts[VERDICT_YES] > pair.near_verdicts[VERDICT_YES]);
            assert_true(pair.verdicts[VERDICT_NO] > pair.near_verdicts[VERDICT_NO]);
            failures += pair.failures;
            judged += pair.verdicts[VERDICT_YES] + pair.verdicts[VERDICT_NO];
            unjudged += pair.verdicts[VERDICT_EITHER];
        }
    assert_int_equal(failures, 0);
    assert_true(unjudged * 10 < judged);
}

WORLD_TEST(every_pair_of_2d_kinds_agrees_with_the_oracle) {
    check_kinds(world, SPECIMEN_RECT, SPECIMEN_GRID, case_count(60));
}

WORLD_TEST(every_pair_of_3d_kinds_agrees_with_the_oracle) {
    check_kinds(world, SPECIMEN_BOX, SPECIMEN_LIST3, case_count(30));
}

WORLD_TEST(a_line_inside_a_concave_polygon_overlaps_it_wherever_it_is_split) {
    const kn_vec2 corners[] = { { 0, 0 }, { 8, 0 }, { 8, 4 }, { 4, 4 }, { 4, 8 }, { 0, 8 } };
    const int diagonals[][2] = { { 3, 0 }, { 3, 1 }, { 3, 5 }, { 0, 2 }, { 0, 4 } };
    kn_collider_def def = { .shape = KN_SHAPE_POLYGON, .points2 = corners, .point_count = COUNT_OF(corners) };
    assert_ok(kn_collider_add(world, kn_entity_create(world, NULL), &def));
    for (int i = 0; i < COUNT_OF(diagonals); i++) {
        const kn_vec2 ends[] = { corners[diagonals[i][0]], corners[diagonals[i][1]] };
        kn_shape line = { .kind = KN_SHAPE_POLYLINE, .points2 = ends, .point_count = 2 };
        assert_int_equal(kn_query_shape2(world, &line, kn_affine2_identity, NULL, NULL, 0), 1);
    }
    for (int i = 0; i + 1 < COUNT_OF(corners); i++) {
        kn_shape side = { .kind = KN_SHAPE_POLYLINE, .points2 = &corners[i], .point_count = 2 };
        assert_int_equal(kn_query_shape2(world, &side, kn_affine2_identity, NULL, NULL, 0), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(every_pair_of_2d_kinds_agrees_with_the_oracle),
        WORLD_TEST_ENTRY(every_pair_of_3d_kinds_agrees_with_the_oracle),
        WORLD_TEST_ENTRY(a_line_inside_a_concave_polygon_overlaps_it_wherever_it_is_split),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
