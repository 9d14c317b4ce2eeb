// Every query, among mixed colliders that have just been moved, against the union-of-pieces oracle.
#include "specimens.h"

#include <math.h>

#define COLLIDERS 32
#define ROUNDS 12
#define SLACK 4       ///< How far a measured length may be out, in overlap tolerances.
#define CLEAR (-0.05) ///< A depth at which the oracle need look no closer.

typedef struct scene {
    kn_world *world;
    sampler from;
    specimen colliders[COLLIDERS];
    specimen probe;
    float spread;
    int number, round, failures;
    const char *query;
    const kn_vec3 *ray_start; ///< While a ray that has some length is being checked.
    int verdicts[SPECIMEN_KINDS][VERDICT_EITHER + 1];
} scene;

/// Goes on after a failure, since the pattern of failures tells more than the first.
static void expect_within(scene *in, const specimen *target, const char *what, double error, double limit) {
    if (error <= limit) return;
    in->failures++;
    print_error("%s and %s, scene %d, round %d: %s is out by %g (limit %g)\n", in->query,
                specimen_names[target->kind], in->number, in->round, what, error, limit);
}

static double tolerance_for(const specimen *target, const solid *probe, const specimen *posed) {
    double tolerance = fmax(specimen_tolerance(target), KN_OVERLAP_TOLERANCE * solid_reach(probe));
    return posed ? fmax(tolerance, specimen_tolerance(posed)) : tolerance;
}

static const specimen *collider_of(const scene *in, kn_entity entity) {
    const specimen *found = in->colliders;
    while (found < &in->colliders[COLLIDERS - 1] && found->entity.bits != entity.bits)
        found++;
    assert_same_entity(found->entity, entity);
    return found;
}

/// A ray that starts on a boundary, and goes no deeper, is the business of test_ricochets.c.
static bool may_be_leaving(const scene *in, const specimen *target, double depth, double tolerance) {
    return in->ray_start && depth < 1.5 * tolerance &&
           solid_depth_of_point(&target->placed, triple_of(*in->ray_start), CLEAR) > -1.5 * tolerance;
}

/// `probe` is all that the query covers; `posed` is null for a point or a ray.
static void check_found(scene *in, const solid *probe, const specimen *posed, const kn_entity *found,
                        int count) {
    for (const specimen *each = in->colliders; each < in->colliders + COLLIDERS; each++) {
        double depth = solid_depth(probe, &each->placed, CLEAR, NULL);
        double tolerance = tolerance_for(each, probe, posed);
        verdict wanted = posed ? verdict_for_shapes(depth, tolerance) : verdict_for_point(depth, tolerance);
        if (may_be_leaving(in, each, depth, tolerance)) wanted = VERDICT_EITHER;
        in->verdicts[each->kind][wanted]++;
        int times = 0;
        for (int i = 0; i < count; i++)
            times += found[i].bits == each->entity.bits;
        if (times > 1 || (wanted != VERDICT_EITHER && times != (wanted == VERDICT_YES)))
            expect_within(in, each, times ? "a find" : "a miss", fabs(depth), -1);
    }
}

static void check_overlaps(scene *in, const solid *probe, const specimen *posed, const kn_entity *found,
                           int count) {
    check_found(in, probe, posed, found, count);
    for (int i = 1; i < count; i++)
        assert_true(kn_entity_id(in->world, found[i - 1]) < kn_entity_id(in->world, found[i]));
}

/// Anywhere, or else at a corner or the middle of a piece, where the answers are closest.
static kn_vec3 sample_point(scene *in) {
    test_random *random = &in->from.random;
    if (random_chance(random, 50)) return sample_place(&in->from, in->spread);
    const solid *target = &in->colliders[random_below(random, COLLIDERS)].placed;
    const piece *part = &target->pieces[random_below(random, (uint32_t)target->count)];
    triple corner = part->points[random_below(random, (uint32_t)part->point_count)];
    if (random_chance(random, 50)) return triple_rounded(corner);
    return triple_rounded(triple_add_scaled(corner, triple_of(sample_vector(&in->from, 1)), 1));
}

static void query_point(scene *in) {
    kn_vec3 point = sample_point(in);
    kn_entity found[COLLIDERS];
    int count = in->from.is_3d ? kn_query_point3(in->world, point, NULL, found, COLLIDERS)
                               : kn_query_point2(in->world, flat_vector(point), NULL, found, COLLIDERS);
    solid_of_point(&in->probe.placed, triple_of(point), in->from.is_3d);
    check_overlaps(in, &in->probe.placed, NULL, found, count);
}

static void query_box(scene *in) {
    kn_vec3 a = sample_point(in), b;
    do
        b = triple_rounded(triple_add_scaled(triple_of(a), triple_of(sample_vector(&in->from, 5)), 1));
    while (a.x == b.x || a.y == b.y || (in->from.is_3d && a.z == b.z));
    kn_entity found[COLLIDERS];
    kn_bounds2 flat = { flat_vector(a), flat_vector(b) };
    int count = in->from.is_3d ? kn_query_bounds3(in->world, (kn_bounds3){ a, b }, NULL, found, COLLIDERS)
                               : kn_query_bounds2(in->world, flat, NULL, found, COLLIDERS);
    solid *box = &in->probe.placed;
    solid_of_point(box, triple_of(a), in->from.is_3d);
    solid_sweep(box, (triple){ (double)b.x - a.x, 0, 0 });
    solid_sweep(box, (triple){ 0, (double)b.y - a.y, 0 });
    solid_sweep(box, (triple){ 0, 0, (double)b.z - a.z });
    in->probe.matrix.origin = a;
    check_overlaps(in, box, &in->probe, found, count);
}

static void sample_probe(scene *in) {
    specimen_make(&in->probe, sample_single_kind(&in->from), &in->from);
    specimen_place(&in->probe, in->world, sample_matrix(&in->from, in->spread));
    in->query = specimen_names[in->probe.kind];
}

static void query_shape(scene *in) {
    sample_probe(in);
    const specimen *probe = &in->probe;
    kn_entity found[COLLIDERS];
    int count =
        in->from.is_3d
            ? kn_query_shape3(in->world, probe->shapes, probe->matrix, NULL, found, COLLIDERS)
            : kn_query_shape2(in->world, probe->shapes, flat_matrix(probe->matrix), NULL, found, COLLIDERS);
    check_overlaps(in, &probe->placed, probe, found, count);
}

static kn_hit3 hit_in_space(kn_hit2 hit) {
    return (kn_hit3){
        hit.entity, test_vec3_of(hit.point), test_vec3_of(hit.normal), hit.fraction, hit.distance, hit.part
    };
}

/// The least overlap along the normal, of two pieces that touch.
static double overlap_where_touching(const solid *a, const solid *b, triple normal, double limit) {
    solid one = { .count = 1, .is_3d = a->is_3d }, other = one;
    double least = INFINITY;
    for (int i = 0; i < a->count; i++)
        for (int j = 0; j < b->count; j++) {
            double overlap = fabs(piece_overlap_along(&a->pieces[i], &b->pieces[j], normal));
            if (overlap >= least) continue;
            one.pieces[0] = a->pieces[i];
            other.pieces[0] = b->pieces[j];
            if (solid_depth(&one, &other, -limit, NULL) > -limit) least = overlap;
        }
    return least;
}

/// The probe overlaps nothing of the collider before the hit, and there touches the part that is named.
static void check_hit(scene *in, const specimen *posed, triple motion, const kn_hit3 *hit) {
    const specimen *target = collider_of(in, hit->entity);
    triple way = triple_add_scaled((triple){ 0, 0, 0 }, motion, hit->fraction);
    solid swept = in->probe.placed, moved = swept, named = target->placed;
    solid_sweep(&swept, way);
    solid_move(&moved, 0, way);
    solid_keep_part(&named, hit->part);
    double limit = SLACK * tolerance_for(target, &swept, posed);
    triple normal = triple_of(hit->normal), point = triple_of(hit->point);

    assert_true(hit->fraction >= 0 && hit->fraction <= 1);
    expect_within(in, target, "distance", fabs(hit->distance - triple_length(way)), limit);
    expect_within(in, target, "length of the normal", fabs(triple_length(normal) - 1), 1e-6);
    expect_within(in, target, "touch", -solid_depth(&moved, &named, -1, NULL), limit);
    expect_within(in, target, "point on the collider", -solid_depth_of_point(&named, point, -1), limit);
    if (hit->fraction == 0) return;
    expect_within(in, target, "the way there", solid_depth(&swept, &target->placed, 0, NULL), limit);
    expect_within(in, target, "point on the probe", -solid_depth_of_point(&moved, point, -1), limit);
    expect_within(in, target, "normal", overlap_where_touching(&moved, &named, normal, limit), limit);
    expect_within(in, target, "facing", triple_dot(normal, motion), limit);
}

static void check_cast(scene *in, const specimen *posed, kn_vec3 motion, const kn_hit3 *hits, int count,
                       const kn_hit3 *first) {
    kn_entity found[COLLIDERS] = { { 0 } };
    for (int i = 0; i < count; i++) {
        found[i] = hits[i].entity;
        check_hit(in, posed, triple_of(motion), &hits[i]);
        if (i == 0 || hits[i - 1].fraction < hits[i].fraction) continue;
        assert_true(hits[i - 1].fraction == hits[i].fraction);
        assert_true(kn_entity_id(in->world, found[i - 1]) < kn_entity_id(in->world, found[i]));
    }
    solid swept = in->probe.placed;
    solid_sweep(&swept, triple_of(motion));
    check_found(in, &swept, posed, found, count);
    assert_int_equal(first->entity.bits != 0, count > 0);
    if (count == 0) return;
    check_hit(in, posed, triple_of(motion), first);
    const specimen *target = collider_of(in, first->entity);
    expect_within(in, target, "the first entity", first->entity.bits != hits[0].entity.bits, 0);
    expect_within(in, target, "the first fraction", fabsf(first->fraction - hits[0].fraction), 0);
}

/// Often along an axis.
static kn_vec3 sample_motion(scene *in) {
    kn_vec3 motion = sample_vector(&in->from, in->spread);
    return random_chance(&in->from.random, 25) ? (kn_vec3){ motion.x, 0, 0 } : motion;
}

static void cast_ray(scene *in) {
    kn_vec3 from = sample_point(in), motion = sample_motion(in);
    if (random_chance(&in->from.random, 30))
        motion = triple_rounded(triple_add_scaled(triple_of(sample_point(in)), triple_of(from), -1));
    kn_hit3 hits[COLLIDERS] = { 0 }, first;
    int count = 0;
    if (in->from.is_3d) {
        kn_cast_ray3(in->world, from, motion, NULL, &first);
        count = kn_cast_ray_all3(in->world, from, motion, NULL, hits, COLLIDERS);
    } else {
        kn_hit2 flat[COLLIDERS];
        kn_cast_ray2(in->world, flat_vector(from), flat_vector(motion), NULL, flat);
        first = hit_in_space(flat[0]);
        count = kn_cast_ray_all2(in->world, flat_vector(from), flat_vector(motion), NULL, flat, COLLIDERS);
        for (int i = 0; i < count; i++)
            hits[i] = hit_in_space(flat[i]);
    }
    solid_of_point(&in->probe.placed, triple_of(from), in->from.is_3d);
    in->ray_start = triple_length(triple_of(motion)) > 0 ? &from : NULL;
    check_cast(in, NULL, motion, hits, count, &first);
    in->ray_start = NULL;
}

static void cast_shape(scene *in) {
    sample_probe(in);
    const kn_shape *shape = in->probe.shapes;
    kn_vec3 motion = sample_motion(in);
    kn_hit3 hits[COLLIDERS] = { 0 }, first;
    int count = 0;
    if (in->from.is_3d) {
        kn_cast_shape3(in->world, shape, in->probe.matrix, motion, NULL, &first);
        count = kn_cast_shape_all3(in->world, shape, in->probe.matrix, motion, NULL, hits, COLLIDERS);
    } else {
        kn_hit2 flat[COLLIDERS];
        kn_affine2 pose = flat_matrix(in->probe.matrix);
        kn_cast_shape2(in->world, shape, pose, flat_vector(motion), NULL, flat);
        first = hit_in_space(flat[0]);
        count = kn_cast_shape_all2(in->world, shape, pose, flat_vector(motion), NULL, flat, COLLIDERS);
        for (int i = 0; i < count; i++)
            hits[i] = hit_in_space(flat[i]);
    }
    check_cast(in, &in->probe, motion, hits, count, &first);
}

static void query_nearest(scene *in) {
    kn_vec3 point = sample_point(in);
    float range = random_chance(&in->from.random, 50) ? INFINITY : random_between(&in->from.random, 0.1f, 3);
    kn_hit3 hit = { 0 };
    kn_hit2 flat = { 0 };
    bool is_found = in->from.is_3d ? kn_query_nearest3(in->world, point, range, NULL, &hit)
                                   : kn_query_nearest2(in->world, flat_vector(point), range, NULL, &flat);
    if (!in->from.is_3d) hit = hit_in_space(flat);
    solid *probe = &in->probe.placed;
    solid_of_point(probe, triple_of(point), in->from.is_3d);
    double distance = is_found ? hit.distance : range;
    for (const specimen *each = in->colliders; each < in->colliders + COLLIDERS; each++) {
        double nearer = distance + fmin(0, solid_depth(probe, &each->placed, -distance, NULL));
        expect_within(in, each, "a nearer one", nearer, SLACK * tolerance_for(each, probe, NULL));
        in->verdicts[each->kind][each->entity.bits == hit.entity.bits ? VERDICT_YES : VERDICT_NO]++;
    }
    if (!is_found) return;
    const specimen *target = collider_of(in, hit.entity);
    double limit = SLACK * tolerance_for(target, probe, NULL);
    solid named = target->placed;
    solid_keep_part(&named, hit.part);
    assert_true(hit.distance >= 0 && hit.distance <= range);
    assert_near(hit.fraction, hit.distance / range, 1e-6);
    assert_near(triple_length(triple_of(hit.normal)), 1, 1e-6);
    triple back = triple_add_scaled(triple_of(hit.point), triple_of(hit.normal), distance);
    expect_within(in, target, "the way back", triple_length(triple_add_scaled(back, triple_of(point), -1)),
                  limit);
    expect_within(in, target, "point", -solid_depth_of_point(&named, triple_of(hit.point), -1), limit);
}

static void fill(scene *in, bool is_3d) {
    in->from = sampler_for_case(1000, in->number, is_3d);
    in->spread = is_3d ? 10 : 20;
    for (int i = 0; i < COLLIDERS; i++) {
        int kind = is_3d ? SPECIMEN_BOX + i % (SPECIMEN_KINDS - SPECIMEN_BOX) : i % SPECIMEN_BOX;
        specimen_make(&in->colliders[i], (specimen_kind)kind, &in->from);
        in->colliders[i].def.is_static = i % 5 == 0;
        specimen_spawn(&in->colliders[i], in->world, sample_matrix(&in->from, in->spread));
    }
    if (in->number % 2) assert_ok(kn_world_step(in->world, STEP));
}

static void run_scenes(kn_world *world, const char *name, void (*query)(scene *), int scenes2, int scenes3) {
    scene *in = test_calloc(1, sizeof *in);
    in->world = world;
    for (; in->number < case_count(scenes2 + scenes3); in->number++) {
        fill(in, in->number >= case_count(scenes2));
        for (in->round = 0; in->round < ROUNDS; in->round++) {
            for (int i = 0; i < 3; i++) {
                specimen *moved = &in->colliders[random_below(&in->from.random, COLLIDERS)];
                specimen_place(moved, world, sample_matrix(&in->from, in->spread));
            }
            in->query = name;
            query(in);
        }
        for (int i = 0; i < COLLIDERS; i++)
            kn_entity_destroy(world, in->colliders[i].entity);
    }
    assert_int_equal(in->failures, 0);
    for (int kind = 0; kind < SPECIMEN_KINDS; kind++) {
        const int *verdicts = in->verdicts[kind];
        assert_true(verdicts[VERDICT_YES] >= 10 && verdicts[VERDICT_NO] >= 10);
    }
    test_free(in);
}

WORLD_TEST(point_queries_agree_with_the_oracle) {
    run_scenes(world, "point", query_point, 60, 60);
}

WORLD_TEST(box_queries_agree_with_the_oracle) {
    run_scenes(world, "box", query_box, 36, 24);
}

WORLD_TEST(shape_queries_agree_with_the_oracle) {
    run_scenes(world, "shape", query_shape, 36, 24);
}

WORLD_TEST(rays_agree_with_the_oracle) {
    run_scenes(world, "ray", cast_ray, 48, 36);
}

WORLD_TEST(shape_casts_agree_with_the_oracle) {
    run_scenes(world, "shape cast", cast_shape, 24, 12);
}

WORLD_TEST(nearest_queries_agree_with_the_oracle) {
    run_scenes(world, "nearest", query_nearest, 36, 24);
}

// What only long runs of the above found

static void add_outline(kn_world *world, kn_shape_kind kind, const kn_vec2 *points, int count) {
    kn_collider_def def = { .shape = kind, .points2 = points, .point_count = count };
    assert_ok(kn_collider_add(world, kn_entity_create(world, NULL), &def));
}

WORLD_TEST(a_line_cast_at_a_parallel_line_hits_it) {
    const kn_vec2 ends[] = { { 0, 0 }, { 4, 0 } };
    add_outline(world, KN_SHAPE_POLYLINE, ends, 2);
    kn_shape line = { .kind = KN_SHAPE_POLYLINE, .points2 = ends, .point_count = 2, .offset = { 1, -2 } };
    kn_hit2 hit;
    assert_true(kn_cast_shape2(world, &line, kn_affine2_identity, (kn_vec2){ 0, 8 }, NULL, &hit));
    assert_near(hit.fraction, 0.25, 1e-6);
    line.offset[0] = 4;
    assert_false(kn_cast_shape2(world, &line, kn_affine2_identity, (kn_vec2){ 0, 8 }, NULL, &hit));
}

WORLD_TEST(a_box_cast_at_the_foot_of_a_ramp_gets_the_normal_of_the_slope) {
    add_outline(world, KN_SHAPE_POLYGON, (kn_vec2[]){ { 0, 0 }, { 4, 0 }, { 4, -3 } }, 3);
    kn_shape box = { .size = { 2, 2 }, .offset = { -3, -1 } };
    kn_hit2 hit;
    assert_true(kn_cast_shape2(world, &box, kn_affine2_identity, (kn_vec2){ 8, 0 }, NULL, &hit));
    assert_near(hit.fraction, 0.25, 1e-6);
    assert_near2(hit.normal, -0.6f, -0.8f, 1e-6);
}

WORLD_TEST(a_ray_just_beside_a_seam_gets_the_normal_of_the_side) {
    add_outline(world, KN_SHAPE_POLYLINE, (kn_vec2[]){ { -1000, 0 }, { 0, 0 }, { 1000, 0 } }, 3);
    for (int i = -8; i <= 8; i++) {
        kn_hit2 hit;
        assert_true(kn_cast_ray2(world, (kn_vec2){ (float)i * 1e-4f, -2 }, (kn_vec2){ 0, 8 }, NULL, &hit));
        assert_near2(hit.normal, 0, -1, 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(point_queries_agree_with_the_oracle),
        WORLD_TEST_ENTRY(box_queries_agree_with_the_oracle),
        WORLD_TEST_ENTRY(shape_queries_agree_with_the_oracle),
        WORLD_TEST_ENTRY(rays_agree_with_the_oracle),
        WORLD_TEST_ENTRY(shape_casts_agree_with_the_oracle),
        WORLD_TEST_ENTRY(nearest_queries_agree_with_the_oracle),
        WORLD_TEST_ENTRY(a_line_cast_at_a_parallel_line_hits_it),
        WORLD_TEST_ENTRY(a_box_cast_at_the_foot_of_a_ramp_gets_the_normal_of_the_slope),
        WORLD_TEST_ENTRY(a_ray_just_beside_a_seam_gets_the_normal_of_the_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
