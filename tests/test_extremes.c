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

WORLD_TEST(a_quaternion_that_normalises_to_none_saves_as_none) {
    kn_saved_scene plain, turned;
    kn_entity entity = kn_entity_create(world, NULL);
    assert_ok(kn_knb_save(world, &plain, NULL, NULL));
    assert_ok(kn_entity_set_rotation(world, entity, (kn_quat){ 0, 0, 0, 0.8f }));
    assert_ok(kn_knb_save(world, &turned, NULL, NULL));
    assert_int_equal(turned.size, plain.size);
    assert_memory_equal(turned.bytes, plain.bytes, plain.size);
    kn_saved_scene_release(&plain);
    kn_saved_scene_release(&turned);
}

WORLD_TEST(a_camera_that_cannot_reach_its_target_stays_in_silence) {
    kn_entity speck = make_speck(world, 0, 1e-30f, NULL), target = make_speck(world, 1e12f, 1, NULL);
    kn_entity camera = kn_entity_create(world, &(kn_entity_def){ .parent = speck });
    assert_ok(kn_camera2_add(world, camera, &(kn_camera2_def){ .target = target }));
    assert_ok(kn_camera3_add(world, camera, &(kn_camera3_def){ .target = target }));
    assert_ok(kn_world_step(world, STEP));
    assert_near3(kn_entity_position3(world, camera), 0, 0, 0, 0);
    assert_int_equal(fixture->errors, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(specks_that_overlap_are_hit_however_small),
        WORLD_TEST_ENTRY(the_distance_of_specks_with_no_width_left_is_found),
        WORLD_TEST_ENTRY(a_quaternion_that_normalises_to_none_saves_as_none),
        WORLD_TEST_ENTRY(a_camera_that_cannot_reach_its_target_stays_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
