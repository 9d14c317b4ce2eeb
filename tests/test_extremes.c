// Values that are allowed, but far from the usual. tests/fuzz/fuzz_api.c looks for more.
#include "test.h"

static const kn_vec2 dart[] = { { -8, -8 }, { 8, -8 }, { 1, 1 }, { -8, 8 } };

static kn_entity make_speck(kn_world *world, float x, float scale, const kn_collider_def *def) {
    kn_entity speck =
        kn_entity_create(world, &(kn_entity_def){ .position = { x, x }, .size = { 16, 16, 16 } });
    assert_ok(kn_entity_set_pivot3(world, speck, KN_PIVOT_MAIN, kn_vec3_zero));
    assert_ok(kn_entity_set_scale3(world, speck, (kn_vec3){ scale, scale, scale }));
    assert_ok(kn_collider_add(world, speck, def));
    return speck;
}

WORLD_TEST(specks_that_overlap_are_hit_however_small) {
    const kn_collider_def defs[] = { { .shape = KN_SHAPE_RECT },
                                     { .shape = KN_SHAPE_CIRCLE },
                                     { KN_SHAPE_POLYGON, .points2 = dart, .point_count = 4 },
                                     { .shape = KN_SHAPE_BOX },
                                     { .shape = KN_SHAPE_SPHERE } };
    const float scales[] = { 1e-7f, 1e-12f, 1e-20f, 1e-30f, 1e-44f };
    for (int i = 0; i < COUNT_OF(defs) * COUNT_OF(scales); i++) {
        assert_ok(kn_world_reset(world));
        kn_entity a = make_speck(world, 0, scales[i % COUNT_OF(scales)], &defs[i / COUNT_OF(scales)]);
        kn_entity b = make_speck(world, 0, scales[i % COUNT_OF(scales)], &defs[i / COUNT_OF(scales)]);
        assert_ok(kn_world_step(world, STEP));
        assert_true(kn_entities_overlap(world, a, b));
        assert_int_equal(kn_world_pairs(world, KN_EVENT_HIT).count, 1);
    }
}

WORLD_TEST(the_distance_of_specks_with_no_width_left_is_found) {
    const kn_shape shapes[] = { { .size = { 8, 8 } }, { KN_SHAPE_CIRCLE, .radius = 4, .offset = { 4, 4 } } };
    const kn_collider_def def = { .shape_count = 2, .shapes = shapes };
    kn_entity a = make_speck(world, 1, 1e-30f, &def), b = make_speck(world, 4, 1e-30f, &def);
    kn_contact2 contact;
    assert_ok(kn_entities_contact2(world, a, b, &contact));
    assert_near(contact.depth, -3 * 1.41421356, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(specks_that_overlap_are_hit_however_small),
        WORLD_TEST_ENTRY(the_distance_of_specks_with_no_width_left_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
