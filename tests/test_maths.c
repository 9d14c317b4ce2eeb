// Angles, vectors and matrices, against libm in double precision and against cglm.
#include "poses.h"

#include <cglm/cglm.h>
#include <float.h>
#include <math.h>

#define ROUNDS 2000
#define PI 3.14159265358979323846

// Our types are laid out as cglm's arrays are.
#define FLOATS(value) ((float *)&(value))

static double spacing_at(double value) {
    float magnitude = fabsf((float)value);
    return nextafterf(magnitude, INFINITY) - magnitude;
}

static kn_affine3 random_affine(test_random *random) {
    kn_affine3 m;
    // A nearly flat matrix would measure the rounding of cglm's inverse.
    do {
        m.x = random_vec3(random, -2, 2);
        m.y = random_vec3(random, -2, 2);
        m.z = random_vec3(random, -2, 2);
    } while (fabsf(kn_affine3_determinant(m)) < 1 || fabsf(m.x.x * m.y.y - m.x.y * m.y.x) < 1);
    m.origin = random_vec3(random, -100, 100);
    return m;
}

typedef struct their_matrix {
    mat4 m;
} their_matrix;

static their_matrix theirs(kn_affine3 m) {
    return (their_matrix){ { { m.x.x, m.x.y, m.x.z, 0 },
                             { m.y.x, m.y.y, m.y.z, 0 },
                             { m.z.x, m.z.y, m.z.z, 0 },
                             { m.origin.x, m.origin.y, m.origin.z, 1 } } };
}

static kn_affine3 ours(mat4 m) {
    return (kn_affine3){ { m[0][0], m[0][1], m[0][2] },
                         { m[1][0], m[1][1], m[1][2] },
                         { m[2][0], m[2][1], m[2][2] },
                         { m[3][0], m[3][1], m[3][2] } };
}

TEST(constants_are_what_their_names_say) {
    assert_near(KN_PI, (float)PI, 0);
    assert_near2(kn_vec2_zero, 0, 0, 0);
    assert_near2(kn_vec2_one, 1, 1, 0);
    assert_near3(kn_vec3_zero, 0, 0, 0, 0);
    assert_near3(kn_vec3_one, 1, 1, 1, 0);
    assert_memory_equal(&kn_vec4_zero, GLM_VEC4_ZERO, sizeof(vec4));
    assert_memory_equal(&kn_vec4_one, GLM_VEC4_ONE, sizeof(vec4));
    assert_memory_equal(&kn_vec4_origin, GLM_VEC4_BLACK, sizeof(vec4));
    assert_memory_equal(&kn_quat_identity, GLM_QUAT_IDENTITY, sizeof(versor));
    assert_same_matrix3(kn_affine3_identity, ours(GLM_MAT4_IDENTITY), 0);
    assert_same_matrix3(kn_affine2_to_affine3(kn_affine2_identity), kn_affine3_identity, 0);
    assert_same_matrix3(kn_transform_to_affine3(kn_transform_identity), kn_affine3_identity, 0);
}

TEST(degrees_and_radians_are_correctly_rounded) {
    test_random random = { 1 };
    for (int i = 0; i < ROUNDS; i++) {
        float value = random_between(&random, -1000, 1000);
        assert_near(kn_radians(value), (float)(value * PI / 180), 0);
        assert_near(kn_degrees(value), (float)(value * 180.0 / PI), 0);
    }
}

TEST(sine_and_cosine_are_within_a_float_spacing) {
    test_random random = { 2 };
    const float ranges[] = { 1e-20f, 1e-3f, 1, 7, 1000, 1e5f };
    for (int i = 0; i < 50 * ROUNDS; i++) {
        float range = ranges[i % COUNT_OF(ranges)], angle = random_between(&random, -range, range);
        double quarter_turn = round(angle / (PI / 2)) * (PI / 2);
        if ((float)quarter_turn == angle) continue;
        double precise = angle;
        assert_near(kn_sin(angle), sin(precise), spacing_at(sin(precise)));
        assert_near(kn_cos(angle), cos(precise), spacing_at(cos(precise)));
    }
}

TEST(quarter_turns_are_exact) {
    const float sines[] = { 0, 1, 0, -1 };
    for (int quarters = -1000; quarters <= 1000; quarters++) {
        float angle = kn_radians(90 * (float)quarters);
        float sine = sines[(quarters + 1000) % 4], cosine = sines[(quarters + 1001) % 4];
        assert_near(kn_sin(angle), sine, 0);
        assert_near(kn_cos(angle), cosine, 0);
        assert_near2(kn_vec2_rotate((kn_vec2){ 3, 0 }, angle), 3 * cosine, 3 * sine, 0);
    }
    // Only the nearest float is snapped.
    assert_true(kn_cos(nextafterf(KN_PI / 2, 0)) > 0);
    assert_true(kn_cos(nextafterf(KN_PI / 2, 2)) < 0);
}

TEST(huge_angles_stay_on_the_circle_and_infinite_ones_give_nan) {
    const float angles[] = { 9.9e8f, -1e9f, 4e9f, 1e20f, -FLT_MAX };
    for (int i = 0; i < COUNT_OF(angles); i++)
        assert_near(hypotf(kn_sin(angles[i]), kn_cos(angles[i])), 1, FLT_EPSILON);
    assert_true(isnan(kn_sin(INFINITY)));
    assert_true(isnan(kn_cos(NAN)));
}

TEST(atan2_is_within_a_float_spacing) {
    test_random random = { 3 };
    const float stretches[] = { 1, 1e-4f, 1e4f, 1e-30f, 1e30f };
    for (int i = 0; i < 20 * ROUNDS; i++) {
        kn_vec2 v = random_vec2(&random, -10, 10);
        v.y *= stretches[i % COUNT_OF(stretches)];
        double y = v.y, x = v.x;
        assert_near(kn_atan2(v.y, v.x), atan2(y, x), spacing_at(atan2(y, x)));
    }
    assert_near(kn_atan2(0, 0), 0, 0);
    assert_near(kn_atan2(0, 5), 0, 0);
    assert_near(kn_atan2(5, 0), KN_PI / 2, 0);
    assert_near(kn_atan2(0, -5), KN_PI, 0);
    assert_near(kn_atan2(-5, 0), -KN_PI / 2, 0);
}

TEST(plane_vectors_agree_with_cglm) {
    test_random random = { 4 };
    for (int i = 0; i < ROUNDS; i++) {
        kn_vec2 a = random_vec2(&random, -10, 10), b = random_vec2(&random, -10, 10), wanted;
        float t = random_between(&random, 0, 1);
        glm_vec2_add(FLOATS(a), FLOATS(b), FLOATS(wanted));
        assert_close2(kn_vec2_add(a, b), wanted, 0);
        glm_vec2_sub(FLOATS(a), FLOATS(b), FLOATS(wanted));
        assert_close2(kn_vec2_sub(a, b), wanted, 0);
        glm_vec2_mul(FLOATS(a), FLOATS(b), FLOATS(wanted));
        assert_close2(kn_vec2_mul(a, b), wanted, 0);
        glm_vec2_scale(FLOATS(a), t, FLOATS(wanted));
        assert_close2(kn_vec2_scale(a, t), wanted, 0);
        glm_vec2_lerp(FLOATS(a), FLOATS(b), t, FLOATS(wanted));
        assert_close2(kn_vec2_lerp(a, b, t), wanted, 4e-6);
        glm_vec2_normalize_to(FLOATS(a), FLOATS(wanted));
        assert_close2(kn_vec2_normalize(a), wanted, 3e-7);
        glm_vec2_rotate(FLOATS(a), b.x, FLOATS(wanted));
        assert_close2(kn_vec2_rotate(a, b.x), wanted, 4e-6);
        assert_near(kn_vec2_dot(a, b), glm_vec2_dot(FLOATS(a), FLOATS(b)), 0);
        assert_near(kn_vec2_cross(a, b), glm_vec2_cross(FLOATS(a), FLOATS(b)), 0);
        assert_near(kn_vec2_length(a), glm_vec2_norm(FLOATS(a)), 2e-6);
        assert_near(kn_vec2_distance(a, b), glm_vec2_distance(FLOATS(a), FLOATS(b)), 4e-6);
    }
}

TEST(space_vectors_agree_with_cglm) {
    test_random random = { 5 };
    for (int i = 0; i < ROUNDS; i++) {
        kn_vec3 a = random_vec3(&random, -10, 10), b = random_vec3(&random, -10, 10), wanted;
        float t = random_between(&random, 0, 1);
        glm_vec3_add(FLOATS(a), FLOATS(b), FLOATS(wanted));
        assert_close3(kn_vec3_add(a, b), wanted, 0);
        glm_vec3_sub(FLOATS(a), FLOATS(b), FLOATS(wanted));
        assert_close3(kn_vec3_sub(a, b), wanted, 0);
        glm_vec3_mul(FLOATS(a), FLOATS(b), FLOATS(wanted));
        assert_close3(kn_vec3_mul(a, b), wanted, 0);
        glm_vec3_scale(FLOATS(a), t, FLOATS(wanted));
        assert_close3(kn_vec3_scale(a, t), wanted, 0);
        glm_vec3_lerp(FLOATS(a), FLOATS(b), t, FLOATS(wanted));
        assert_close3(kn_vec3_lerp(a, b, t), wanted, 4e-6);
        glm_vec3_normalize_to(FLOATS(a), FLOATS(wanted));
        assert_close3(kn_vec3_normalize(a), wanted, 3e-7);
        glm_vec3_cross(FLOATS(a), FLOATS(b), FLOATS(wanted));
        assert_close3(kn_vec3_cross(a, b), wanted, 2e-5);
        assert_near(kn_vec3_dot(a, b), glm_vec3_dot(FLOATS(a), FLOATS(b)), 0);
        assert_near(kn_vec3_length(a), glm_vec3_norm(FLOATS(a)), 2e-6);
        assert_near(kn_vec3_distance(a, b), glm_vec3_distance(FLOATS(a), FLOATS(b)), 4e-6);
    }
}

TEST(lerp_is_exact_at_both_ends_and_goes_on_beyond_them) {
    kn_vec3 from = { 1e8f, 0.1f, -3 }, to = { 0.3f, 1e-9f, 5 };
    assert_close3(kn_vec3_lerp(from, to, 0), from, 0);
    assert_close3(kn_vec3_lerp(from, to, 1), to, 0);
    assert_near2(kn_vec2_lerp((kn_vec2){ 1, 2 }, (kn_vec2){ 3, 6 }, 2), 5, 10, 0);
    assert_near2(kn_vec2_lerp((kn_vec2){ 1, 2 }, (kn_vec2){ 3, 6 }, -1), -1, -2, 0);
}

TEST(lengths_neither_overflow_nor_vanish) {
    assert_near(kn_vec2_length((kn_vec2){ 3e30f, 4e30f }), 5e30, 1e24);
    assert_near(kn_vec3_length((kn_vec3){ 0, 3e-30f, 4e-30f }), 5e-30, 1e-36);
    assert_near2(kn_vec2_normalize((kn_vec2){ 3e-30f, 4e-30f }), 0.6f, 0.8f, 1e-7);
    assert_near2(kn_vec2_normalize(kn_vec2_zero), 0, 0, 0);
    assert_near3(kn_vec3_normalize(kn_vec3_zero), 0, 0, 0, 0);
}

TEST(space_matrices_agree_with_cglm) {
    test_random random = { 6 };
    for (int i = 0; i < ROUNDS; i++) {
        kn_affine3 a = random_affine(&random), b = random_affine(&random), inverse;
        their_matrix their_a = theirs(a), their_b = theirs(b), result;
        kn_vec3 v = random_vec3(&random, -10, 10), wanted;
        glm_mat4_mul(their_a.m, their_b.m, result.m);
        assert_same_matrix3(kn_affine3_mul(a, b), ours(result.m), 1e-6);
        glm_mat4_mulv3(their_a.m, FLOATS(v), 1, FLOATS(wanted));
        assert_close3(kn_affine3_point(a, v), wanted, 4e-5);
        glm_mat4_mulv3(their_a.m, FLOATS(v), 0, FLOATS(wanted));
        assert_close3(kn_affine3_vector(a, v), wanted, 1e-5);
        assert_near(kn_affine3_determinant(a), glm_mat4_det(their_a.m), 4e-6);
        glm_mat4_inv(their_a.m, result.m);
        assert_true(kn_affine3_invert(a, &inverse));
        assert_same_matrix3(inverse, ours(result.m), 2e-6);
    }
}

TEST(plane_matrices_agree_with_cglm) {
    test_random random = { 7 };
    for (int i = 0; i < ROUNDS; i++) {
        kn_affine2 a = kn_affine3_to_affine2(random_affine(&random));
        kn_affine2 b = kn_affine3_to_affine2(random_affine(&random)), inverse;
        their_matrix their_a = theirs(kn_affine2_to_affine3(a)), their_b = theirs(kn_affine2_to_affine3(b));
        their_matrix result;
        kn_vec2 v = random_vec2(&random, -10, 10);
        kn_vec3 wanted;
        glm_mat4_mul(their_a.m, their_b.m, result.m);
        assert_same_matrix3(kn_affine2_to_affine3(kn_affine2_mul(a, b)), ours(result.m), 1e-6);
        glm_mat4_mulv3(their_a.m, (vec3){ v.x, v.y, 0 }, 1, FLOATS(wanted));
        assert_near2(kn_affine2_point(a, v), wanted.x, wanted.y, 4e-5);
        glm_mat4_mulv3(their_a.m, (vec3){ v.x, v.y, 0 }, 0, FLOATS(wanted));
        assert_near2(kn_affine2_vector(a, v), wanted.x, wanted.y, 1e-5);
        assert_near(kn_affine2_determinant(a), glm_mat4_det(their_a.m), 1e-6);
        glm_mat4_inv(their_a.m, result.m);
        assert_true(kn_affine2_invert(a, &inverse));
        assert_same_matrix3(kn_affine2_to_affine3(inverse), ours(result.m), 2e-6);
    }
}

TEST(a_flat_matrix_has_no_inverse_and_nothing_is_written) {
    const kn_affine2 cases[] = {
        { .origin = { 1, 2 } },
        { .x = { 1, 2 }, .y = { 2, 4 } },
        { .x = { 0.1f, 0.3f }, .y = { 0.7f, 2.1f } }, // Flat but for rounding.
        { .x = { 1e-40f, 0 }, .y = { 0, 1 } },        // The inverse would overflow.
        { .x = { NAN, 0 }, .y = { 0, 1 } },
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        kn_affine2 plane = kn_affine2_identity;
        kn_affine3 space = kn_affine3_identity;
        assert_false(kn_affine2_invert(cases[i], &plane));
        assert_false(kn_affine3_invert(kn_affine2_to_affine3(cases[i]), &space));
        assert_same_matrix2(plane, kn_affine2_identity, 0);
        assert_same_matrix3(space, kn_affine3_identity, 0);
    }
    assert_false(kn_affine2_invert(kn_affine2_identity, NULL));
    assert_false(kn_affine3_invert(kn_affine3_identity, NULL));
}

TEST(a_tiny_matrix_is_not_flat) {
    kn_affine3 tiny = { .x.x = 1e-20f, .y.y = 1e-20f, .z.z = 1e-20f }, inverse;
    assert_true(kn_affine3_invert(tiny, &inverse));
    assert_same_matrix3(kn_affine3_mul(inverse, tiny), kn_affine3_identity, 2e-7);
}

TEST(a_long_thin_matrix_is_not_flat_however_it_is_turned) {
    test_random random = { 10 };
    for (int i = 0; i < ROUNDS; i++) {
        kn_transform outer = { .rotation = random_rotation(&random), .scale = { 1e5f, 1, 1 } };
        kn_transform inner = { .rotation = random_rotation(&random), .scale = kn_vec3_one };
        kn_affine3 m = kn_affine3_mul(kn_transform_to_affine3(outer), kn_transform_to_affine3(inner)),
                   inverse;
        assert_true(kn_affine3_invert(m, &inverse));
        assert_same_matrix3(kn_affine3_mul(inverse, m), kn_affine3_identity, 1e5 * FLT_EPSILON);
    }
}

TEST(conversions_between_matrices_keep_the_columns) {
    kn_affine3 m = { { 1, 2, 3 }, { 4, 5, 6 }, { 7, 8, 9 }, { 10, 11, 12 } };
    kn_affine2 xy = { { 1, 2 }, { 4, 5 }, { 10, 11 } };
    kn_affine3 lifted = { { 1, 2, 0 }, { 4, 5, 0 }, { 0, 0, 1 }, { 10, 11, 0 } };
    assert_same_matrix2(kn_affine3_to_affine2(m), xy, 0);
    assert_same_matrix3(kn_affine2_to_affine3(xy), lifted, 0);

    kn_mat4 whole = kn_affine3_to_mat4(m);
    their_matrix wanted = theirs(m);
    assert_memory_equal(whole.m, wanted.m, sizeof whole);

    whole.m[3] = wanted.m[0][3] = 13;
    whole.m[15] = wanted.m[3][3] = 14;
    assert_same_matrix3(kn_mat4_to_affine3(whole), m, 0);
    vec4 product;
    glm_mat4_mulv(wanted.m, (vec4){ 2, 3, 5, 7 }, product);
    kn_vec4 got = kn_mat4_apply(whole, (kn_vec4){ 2, 3, 5, 7 });
    assert_memory_equal(&got, product, sizeof got);
}

TEST(a_transform_scales_then_rotates_then_moves_and_comes_back_from_its_matrix) {
    test_random random = { 8 };
    for (int i = 0; i < ROUNDS; i++) {
        kn_transform t = { .position = random_vec3(&random, -100, 100) };
        t.rotation = random_rotation(&random);
        t.scale = random_scale(&random);
        mat4 wanted;
        glm_translate_make(wanted, FLOATS(t.position));
        glm_quat_rotate(wanted, (versor){ t.rotation.x, t.rotation.y, t.rotation.z, t.rotation.w }, wanted);
        glm_scale(wanted, FLOATS(t.scale));
        kn_affine3 m = kn_transform_to_affine3(t);
        assert_same_matrix3(m, ours(wanted), 2e-6);

        kn_transform back = kn_affine3_to_transform(m);
        float mirrored_x = copysignf(t.scale.x, t.scale.x * t.scale.y * t.scale.z);
        assert_near3(back.scale, mirrored_x, fabsf(t.scale.y), fabsf(t.scale.z), 1e-6);
        assert_same_matrix3(kn_transform_to_affine3(back), m, 1e-6);
    }
}

TEST(a_transform_loses_shear_and_survives_a_scale_of_zero) {
    kn_affine3 sheared = { .x = { 2, 0, 0 }, .y = { 5, 3, 0 }, .z = { 6, 7, 4 } };
    assert_near3(kn_affine3_to_transform(sheared).scale, 2, 3, 4, 0);
    assert_same_rotation(kn_affine3_to_transform(sheared).rotation, kn_quat_identity, 0);

    test_random random = { 9 };
    for (int zeros = 0; zeros < ROUNDS; zeros++) {
        kn_transform t = { .rotation = random_rotation(&random) };
        t.scale = (kn_vec3){ zeros & 1 ? 0 : 2, zeros & 2 ? 0 : 3, zeros & 4 ? 0 : 4 };
        kn_affine3 m = kn_transform_to_affine3(t);
        assert_same_matrix3(kn_transform_to_affine3(kn_affine3_to_transform(m)), m, 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constants_are_what_their_names_say),
        cmocka_unit_test(degrees_and_radians_are_correctly_rounded),
        cmocka_unit_test(sine_and_cosine_are_within_a_float_spacing),
        cmocka_unit_test(quarter_turns_are_exact),
        cmocka_unit_test(huge_angles_stay_on_the_circle_and_infinite_ones_give_nan),
        cmocka_unit_test(atan2_is_within_a_float_spacing),
        cmocka_unit_test(plane_vectors_agree_with_cglm),
        cmocka_unit_test(space_vectors_agree_with_cglm),
        cmocka_unit_test(lerp_is_exact_at_both_ends_and_goes_on_beyond_them),
        cmocka_unit_test(lengths_neither_overflow_nor_vanish),
        cmocka_unit_test(space_matrices_agree_with_cglm),
        cmocka_unit_test(plane_matrices_agree_with_cglm),
        cmocka_unit_test(a_flat_matrix_has_no_inverse_and_nothing_is_written),
        cmocka_unit_test(a_tiny_matrix_is_not_flat),
        cmocka_unit_test(a_long_thin_matrix_is_not_flat_however_it_is_turned),
        cmocka_unit_test(conversions_between_matrices_keep_the_columns),
        cmocka_unit_test(a_transform_scales_then_rotates_then_moves_and_comes_back_from_its_matrix),
        cmocka_unit_test(a_transform_loses_shear_and_survives_a_scale_of_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
