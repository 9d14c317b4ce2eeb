// Quaternions and Euler angles, against cglm and against Spinel's answers.
#include "poses.h"

#include <cglm/cglm.h>
#include <jansson.h>
#include <math.h>

#define ROUNDS 2000

// cglm wants its quaternions aligned.
#define THEIRS(q) ((versor){ (q).x, (q).y, (q).z, (q).w })

static kn_quat ours(const versor q) {
    return (kn_quat){ q[0], q[1], q[2], q[3] };
}

TEST(quaternions_agree_with_cglm) {
    test_random random = { 1 };
    for (int i = 0; i < ROUNDS; i++) {
        kn_quat a = random_rotation(&random), b = random_rotation(&random);
        kn_vec3 v = random_vec3(&random, -10, 10);
        float angle = random_between(&random, -7, 7);
        versor wanted;
        glm_quat(wanted, angle, v.x, v.y, v.z);
        assert_same_rotation(kn_quat_from_axis_angle(v, angle), ours(wanted), 4e-7);
        glm_quat_mul(THEIRS(a), THEIRS(b), wanted);
        assert_same_rotation(kn_quat_mul(a, b), ours(wanted), 4e-7);
        glm_quat_inv(THEIRS(a), wanted);
        assert_same_rotation(kn_quat_inverse(a), ours(wanted), 4e-7);

        kn_quat long_one = { v.x, v.y, v.z, angle };
        glm_quat_normalize_to(THEIRS(long_one), wanted);
        assert_same_rotation(kn_quat_normalize(long_one), ours(wanted), 4e-7);

        vec3 turned;
        glm_quat_rotatev(THEIRS(a), (vec3){ v.x, v.y, v.z }, turned);
        assert_near3(kn_vec3_rotate(v, a), turned[0], turned[1], turned[2], 1e-5);
    }
}

TEST(zeros_give_the_identity) {
    assert_same_rotation(kn_quat_from_axis_angle(kn_vec3_zero, 1), kn_quat_identity, 0);
    assert_same_rotation(kn_quat_normalize((kn_quat){ 0, 0, 0, 0 }), kn_quat_identity, 0);
    assert_same_rotation(kn_quat_from_euler(kn_vec3_zero), kn_quat_identity, 0);
    assert_near3(kn_quat_to_euler(kn_quat_identity), 0, 0, 0, 0);
}

TEST(quarter_turns_are_right_handed_and_exact) {
    const kn_vec3 axes[] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };
    for (int i = 0; i < 3; i++) {
        kn_quat turn = kn_quat_from_axis_angle(axes[i], KN_PI / 2);
        assert_close3(kn_vec3_rotate(axes[(i + 1) % 3], turn), axes[(i + 2) % 3], 0);
    }
}

TEST(slerp_agrees_with_cglm) {
    test_random random = { 2 };
    for (int i = 0; i < ROUNDS; i++) {
        kn_quat from = random_rotation(&random), to = random_rotation(&random);
        float fraction = random_between(&random, 0, 1);
        versor wanted;
        glm_quat_slerp(THEIRS(from), THEIRS(to), fraction, wanted);
        glm_quat_normalize(wanted); // Between close rotations, cglm's result is off length 1.
        assert_same_rotation(kn_quat_slerp(from, to, fraction), ours(wanted), 2e-6);
        assert_same_rotation(kn_quat_slerp(from, to, 0), from, 0);
        assert_same_rotation(kn_quat_slerp(from, to, 1), to, 1e-6);
        assert_same_rotation(kn_quat_slerp(from, from, fraction), from, 2e-7);
    }
}

TEST(slerp_goes_the_short_way_at_an_even_rate) {
    kn_vec3 z = { 0, 0, 1 };
    kn_quat from = kn_quat_from_axis_angle(z, kn_radians(20)),
            to = kn_quat_from_axis_angle(z, kn_radians(340));
    for (int step = 0; step <= 8; step++) {
        kn_vec3 euler = kn_quat_to_euler(kn_quat_slerp(from, to, (float)step / 8));
        assert_near3(euler, 0, 0, kn_radians(20 - 5 * (float)step), 5e-7);
    }
}

TEST(euler_angles_turn_about_x_then_y_then_z) {
    test_random random = { 3 };
    for (int i = 0; i < ROUNDS; i++) {
        kn_vec3 euler = random_vec3(&random, -7, 7);
        mat4 matrix;
        versor wanted;
        glm_euler_zyx((vec3){ euler.x, euler.y, euler.z }, matrix);
        glm_mat4_quat(matrix, wanted);
        assert_same_rotation(kn_quat_from_euler(euler), ours(wanted), 1e-6);
    }
}

static void check_round_trip(kn_quat q) {
    kn_vec3 euler = kn_quat_to_euler(q);
    assert_true(fabsf(euler.x) <= KN_PI && fabsf(euler.y) <= KN_PI / 2 && fabsf(euler.z) <= KN_PI);
    assert_same_rotation(kn_quat_from_euler(euler), q, 5e-7);
}

TEST(euler_angles_come_back_within_their_ranges) {
    test_random random = { 4 };
    for (int i = 0; i < ROUNDS; i++) {
        check_round_trip(random_rotation(&random));
        kn_vec3 euler = kn_vec3_mul(random_vec3(&random, -1, 1), (kn_vec3){ 3, 1.4f, 3 });
        assert_close3(kn_quat_to_euler(kn_quat_from_euler(euler)), euler, 2e-6);
    }
}

TEST(euler_angles_keep_the_orientation_at_and_near_the_poles) {
    test_random random = { 5 };
    const float gaps[] = { 0, 1e-7f, 1e-6f, 1e-5f, 1e-4f, 1e-3f, 1e-2f };
    for (int i = 0; i < 10 * ROUNDS; i++) {
        float gap = gaps[i % COUNT_OF(gaps)];
        kn_vec3 euler = random_vec3(&random, -7, 7);
        euler.y = copysignf(KN_PI / 2 - gap, euler.y);
        kn_quat q = kn_quat_from_euler(euler);
        check_round_trip(q);
        if (gap == 0) assert_near(kn_quat_to_euler(q).x, 0, 0);
    }
}

static json_t *load_cases_or_skip(void) {
    json_error_t error;
    json_t *cases = json_load_file(KN_SOURCE_DIR "/../shared/conformance/euler.json", 0, &error);
    if (cases) return cases;
    if (json_error_code(&error) != json_error_cannot_open_file) fail_msg("%s", error.text);
    print_message("Spinel's cases are kept outside the project: %s\n", error.text);
    skip();
    return NULL;
}

TEST(euler_angles_agree_with_spinel) {
    json_t *cases = load_cases_or_skip();
    assert_true(json_array_size(cases) > 0);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const char *name = NULL;
        double e[3], q[4];
        assert_int_equal(json_unpack(json_array_get(cases, i), "{s:s, s:[FFF], s:[FFFF]}", "name", &name,
                                     "euler", &e[0], &e[1], &e[2], "quaternion", &q[0], &q[1], &q[2], &q[3]),
                         0);
        kn_quat wanted = { (float)q[0], (float)q[1], (float)q[2], (float)q[3] };
        kn_quat got = kn_quat_from_euler((kn_vec3){ (float)e[0], (float)e[1], (float)e[2] });
        // The file has six digits.
        test_check_rotation(got, wanted, 1e-6, name, __FILE__, __LINE__);
        test_check_rotation(kn_quat_from_euler(kn_quat_to_euler(wanted)), wanted, 1e-6, name, __FILE__,
                            __LINE__);
    }
    json_decref(cases);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quaternions_agree_with_cglm),
        cmocka_unit_test(zeros_give_the_identity),
        cmocka_unit_test(quarter_turns_are_right_handed_and_exact),
        cmocka_unit_test(slerp_agrees_with_cglm),
        cmocka_unit_test(slerp_goes_the_short_way_at_an_even_rate),
        cmocka_unit_test(euler_angles_turn_about_x_then_y_then_z),
        cmocka_unit_test(euler_angles_come_back_within_their_ranges),
        cmocka_unit_test(euler_angles_keep_the_orientation_at_and_near_the_poles),
        cmocka_unit_test(euler_angles_agree_with_spinel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
