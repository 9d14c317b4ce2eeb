// Rays that start on a surface, as one cast from a hit point does.
#include "scenery.h"
#include "specimens.h"

#include <math.h>

static bool cast(kn_world *world, bool is_3d, kn_vec3 from, kn_vec3 motion, kn_hit3 *hit) {
    if (is_3d) return kn_cast_ray3(world, from, motion, NULL, hit);
    kn_hit2 flat;
    bool is_hit = kn_cast_ray2(world, flat_vector(from), flat_vector(motion), NULL, &flat);
    *hit = (kn_hit3){
        flat.entity, test_vec3_of(flat.point), test_vec3_of(flat.normal), flat.fraction, flat.distance,
        flat.part
    };
    return is_hit;
}

static kn_vec3 reflected(kn_vec3 motion, kn_vec3 normal) {
    return kn_vec3_sub(motion, kn_vec3_scale(normal, 2 * kn_vec3_dot(motion, normal)));
}

/// Whether a ray that has bounced meets the collider again, by the oracle, from a little way along it.
static bool comes_back(const specimen *target, kn_vec3 from, kn_vec3 motion, double tolerance) {
    triple way = triple_of(motion);
    solid ray;
    solid_of_point(&ray, triple_add_scaled(triple_of(from), way, 32 * tolerance / triple_length(way)),
                   target->placed.is_3d);
    solid_sweep(&ray, way);
    return solid_depth(&ray, &target->placed, -1, NULL) > -1.5 * tolerance;
}

WORLD_TEST(a_reflected_ray_leaves_every_kind_of_shape) {
    specimen *target = test_calloc(1, sizeof *target);
    for (int kind = 0; kind < SPECIMEN_KINDS; kind++) {
        int left = 0;
        for (int number = 0; number < case_count(24); number++) {
            sampler from = sampler_for_case(3000 + (uint64_t)kind, number, kind >= SPECIMEN_BOX);
            specimen_make(target, (specimen_kind)kind, &from);
            specimen_spawn(target, world, sample_matrix(&from, 1));
            double tolerance = specimen_tolerance(target);
            for (int i = 0; i < 16; i++) {
                kn_vec3 start = sample_place(&from, 16);
                kn_vec3 motion = kn_vec3_scale(kn_vec3_sub(sample_place(&from, 2), start), 2);
                kn_hit3 hit, again;
                if (!cast(world, from.is_3d, start, motion, &hit) || hit.fraction == 0) continue;
                kn_vec3 back = reflected(motion, hit.normal);
                if (comes_back(target, hit.point, back, tolerance)) continue;
                // Two pieces may meet in a crease just there, and the second then takes the ray at once.
                if (cast(world, from.is_3d, hit.point, back, &again)) {
                    assert_true(target->placed.count > 1 && kn_vec3_dot(again.normal, hit.normal) < 0.9999f);
                    assert_true(again.distance < 32 * tolerance);
                }
                left += !again.entity.bits;
            }
            kn_entity_destroy(world, target->entity);
        }
        assert_true(left > 20);
    }
    test_free(target);
}

/// Bounces a ray round a room that reaches `half` from `middle` along each axis.
static void bounce(kn_world *world, bool is_3d, kn_vec3 middle, float half, kn_vec3 motion) {
    kn_hit3 hit = { .point = middle };
    double travelled = 0;
    for (int i = 0; i < 60; i++) {
        assert_true(cast(world, is_3d, hit.point, motion, &hit));
        assert_true(kn_vec3_dot(hit.normal, motion) < 0);
        kn_vec3 at = kn_vec3_sub(hit.point, middle);
        assert_near(fmaxf(fabsf(at.x), fmaxf(fabsf(at.y), fabsf(at.z))), half, 0.001 + 2e-6 * middle.x);
        travelled += hit.distance;
        motion = reflected(motion, hit.normal);
    }
    assert_true(travelled > 30 * half);
}

static void bounce_many(kn_world *world, bool is_3d, kn_collider_def room) {
    test_random random = { 5 };
    for (int far = 0; far < 3; far++) {
        kn_vec3 middle = { (float[]){ 0, 700.3f, 30000.7f }[far], (float)far * -90.1f, 0 };
        kn_entity entity = place3(world, "room", middle, room);
        bounce(world, is_3d, middle, 32, (kn_vec3){ 200, 200, 0 }); // Into the very corners.
        for (int i = 0; i < case_count(20); i++) {
            kn_vec3 direction = random_vec3(&random, -1, 1);
            if (!is_3d) direction.z = 0;
            bounce(world, is_3d, middle, 32, kn_vec3_scale(kn_vec3_normalize(direction), 200));
        }
        kn_entity_destroy(world, entity);
    }
}

WORLD_TEST(a_ray_bounces_round_a_room_of_tiles) {
    uint32_t tiles[36];
    for (int i = 0; i < 36; i++)
        tiles[i] = i % 6 % 5 == 0 || i / 6 % 5 == 0;
    const kn_tile_kind full = { &(kn_shape){ .kind = KN_SHAPE_RECT }, 1 };
    kn_tile_grid grid = { 6, 6, { 16, 16 }, &full, 1, tiles };
    bounce_many(world, false, (kn_collider_def){ .grid = &grid, .offset = { -48, -48 } });
}

WORLD_TEST(a_ray_bounces_round_a_room_of_lines) {
    static const kn_vec2 walls[] = { { -32, -32 }, { 32, -32 }, { 32, 32 }, { -32, 32 }, { -32, -32 } };
    bounce_many(world, false, (kn_collider_def){ KN_SHAPE_POLYLINE, POINTS2(walls) });
}

WORLD_TEST(a_ray_bounces_round_a_room_of_triangles) {
    static const uint32_t faces[] = { 0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                      2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5 };
    kn_vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (kn_vec3){ i & 1 ? 32 : -32, i & 2 ? 32 : -32, i & 4 ? 32 : -32 };
    bounce_many(
        world, true,
        (kn_collider_def){ KN_SHAPE_MESH, POINTS3(corners), .triangles = faces, .triangle_count = 12 });
}

static void assert_hits_at_once(kn_world *world, kn_vec2 from, kn_vec2 motion) {
    kn_hit2 hit;
    assert_true(kn_cast_ray2(world, from, motion, NULL, &hit));
    assert_near(hit.fraction, 0, 0);
}

WORLD_TEST(a_ray_that_is_inside_goes_in_or_runs_along_hits_at_once) {
    const kn_shape halves[] = { { .size = { 10, 20 }, .offset = { -5 } },
                                { .size = { 10, 20 }, .offset = { 5 } } };
    place2(world, "block", 0, 0, (kn_collider_def){ .shapes = halves, .shape_count = 2 });
    assert_hits_at_once(world, (kn_vec2){ 9.999f, 0 }, (kn_vec2){ 50, 0 });
    assert_hits_at_once(world, (kn_vec2){ 10, 0 }, (kn_vec2){ -50, 1 });
    assert_hits_at_once(world, (kn_vec2){ 10, 0 }, (kn_vec2){ 0, 50 });
    assert_hits_at_once(world, (kn_vec2){ 10, 0 }, kn_vec2_zero);
    assert_hits_at_once(world, (kn_vec2){ 0, 0 }, (kn_vec2){ 50, 0 }); // On the seam.
    assert_hits_at_once(world, (kn_vec2){ 0, 9.999f }, (kn_vec2){ 0, 50 });
    assert_false(kn_cast_ray2(world, (kn_vec2){ 10, 0 }, (kn_vec2){ 0.01f, 50 }, NULL, &(kn_hit2){ 0 }));
    assert_int_equal(kn_cast_ray_all2(world, (kn_vec2){ 0, 10 }, (kn_vec2){ 50, 1 }, NULL, NULL, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_reflected_ray_leaves_every_kind_of_shape),
        WORLD_TEST_ENTRY(a_ray_bounces_round_a_room_of_tiles),
        WORLD_TEST_ENTRY(a_ray_bounces_round_a_room_of_lines),
        WORLD_TEST_ENTRY(a_ray_bounces_round_a_room_of_triangles),
        WORLD_TEST_ENTRY(a_ray_that_is_inside_goes_in_or_runs_along_hits_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
