// The world's random numbers.
#include "test.h"

WORLD_TEST(the_numbers_are_splitmix64s) {
    assert_int_equal(kn_random_bits(world), 0xE220A8397B1DCDAFU);
    assert_int_equal(kn_random_bits(world), 0x6E789E6AA1B965F4U);
}

WORLD_TEST(a_snapshot_and_a_state_keep_the_place) {
    kn_random_seed(world, 42);
    kn_random_bits(world);
    kn_snapshot snapshot = kn_snapshot_take(world);
    uint64_t state = kn_random_state(world), next = kn_random_bits(world);
    kn_snapshot_restore(world, snapshot);
    assert_int_equal(kn_random_bits(world), next);
    kn_random_seed(world, state);
    assert_int_equal(kn_random_bits(world), next);
}

#define DRAWS 60000

WORLD_TEST(each_kind_is_even_over_its_range) {
    int faces[6] = { 0 }, heads = 0, polar = 0;
    double sum = 0;
    for (int i = 0; i < DRAWS; i++) {
        int32_t face = kn_random_int(world, -2, 3);
        assert_in_range(face + 2, 0, 5);
        faces[face + 2]++;
        heads += kn_random_chance(world, 0.25f);
        float number = kn_random_float(world, 10, 20);
        assert_near(number, 15, 5);
        sum += number;
        assert_near(kn_vec2_length(kn_random_direction2(world)), 1, 1e-6);
        kn_vec3 way = kn_random_direction3(world);
        assert_near(kn_vec3_length(way), 1, 1e-6);
        polar += way.z > 0.5f;
    }
    for (int i = 0; i < 6; i++)
        assert_near(faces[i], DRAWS / 6.0, 400);
    assert_near(heads, DRAWS / 4.0, 450);
    assert_near(polar, DRAWS / 4.0, 450);
    assert_near(sum / DRAWS, 15, 0.05);
    assert_int_not_equal(kn_random_int(world, INT32_MIN, INT32_MAX),
                         kn_random_int(world, INT32_MIN, INT32_MAX));
    assert_int_equal(kn_random_int(NULL, 3, 9), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(the_numbers_are_splitmix64s),
        WORLD_TEST_ENTRY(a_snapshot_and_a_state_keep_the_place),
        WORLD_TEST_ENTRY(each_kind_is_even_over_its_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
