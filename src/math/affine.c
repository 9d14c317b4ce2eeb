#include "math/basis.h"
#include "math/inline.h"

kn_affine2 kn_affine2_mul(kn_affine2 a, kn_affine2 b) {
    return kn_compose2(&a, &b);
}

kn_vec2 kn_affine2_point(kn_affine2 m, kn_vec2 point) {
    return kn_map_point2(&m, point);
}

kn_vec2 kn_affine2_vector(kn_affine2 m, kn_vec2 vector) {
    return kn_map_vector2(&m, vector);
}

float kn_affine2_determinant(kn_affine2 m) {
    return kn_affine3_determinant(kn_affine2_to_affine3(m));
}

bool kn_affine2_invert(kn_affine2 m, kn_affine2 *inverse) {
    kn_affine3 whole;
    if (!inverse || !kn_affine3_invert(kn_affine2_to_affine3(m), &whole)) return false;
    *inverse = kn_affine3_to_affine2(whole);
    return true;
}

kn_affine3 kn_affine2_to_affine3(kn_affine2 m) {
    return (kn_affine3){ kn_with_z(m.x, 0), kn_with_z(m.y, 0), { 0, 0, 1 }, kn_with_z(m.origin, 0) };
}

kn_affine3 kn_affine3_mul(kn_affine3 a, kn_affine3 b) {
    return kn_compose3(&a, &b);
}

kn_vec3 kn_affine3_point(kn_affine3 m, kn_vec3 point) {
    return kn_map_point3(&m, point);
}

kn_vec3 kn_affine3_vector(kn_affine3 m, kn_vec3 vector) {
    return kn_map_vector3(&m, vector);
}

float kn_affine3_determinant(kn_affine3 m) {
    kn_basis basis = kn_basis_of(&m);
    return (float)kn_basis_determinant(&basis);
}

bool kn_affine3_invert(kn_affine3 m, kn_affine3 *inverse) {
    kn_basis basis = kn_basis_of(&m), inverse_basis;
    if (!inverse || !kn_basis_invert(&basis, &inverse_basis)) return false;
    kn_dvec origin = kn_basis_apply(&inverse_basis, kn_dscale(kn_widen(m.origin), -1));
    kn_affine3 result = kn_basis_to_affine(&inverse_basis, kn_narrow(origin));
    if (!kn_finite_affine3(&result)) return false;
    *inverse = result;
    return true;
}

kn_affine2 kn_affine3_to_affine2(kn_affine3 m) {
    return (kn_affine2){ kn_xy(m.x), kn_xy(m.y), kn_xy(m.origin) };
}

kn_mat4 kn_affine3_to_mat4(kn_affine3 m) {
    const kn_vec3 columns[] = { m.x, m.y, m.z, m.origin };
    kn_mat4 result = { .m[15] = 1 };
    for (size_t i = 0; i < 4; i++) {
        result.m[4 * i] = columns[i].x;
        result.m[4 * i + 1] = columns[i].y;
        result.m[4 * i + 2] = columns[i].z;
    }
    return result;
}

kn_affine3 kn_mat4_to_affine3(kn_mat4 m) {
    return (kn_affine3){ kn_from_array(m.m), kn_from_array(m.m + 4), kn_from_array(m.m + 8),
                         kn_from_array(m.m + 12) };
}

kn_vec4 kn_mat4_apply(kn_mat4 m, kn_vec4 v) {
    float row[4];
    for (int i = 0; i < 4; i++)
        row[i] = m.m[i] * v.x + m.m[4 + i] * v.y + m.m[8 + i] * v.z + m.m[12 + i] * v.w;
    return (kn_vec4){ row[0], row[1], row[2], row[3] };
}

kn_affine3 kn_transform_to_affine3(kn_transform transform) {
    kn_basis basis = kn_basis_from_quat(transform.rotation);
    for (int i = 0; i < 3; i++)
        basis.column[i] = kn_dscale(basis.column[i], *kn_on_axis(&transform.scale, i));
    return kn_basis_to_affine(&basis, transform.position);
}

kn_transform kn_affine3_to_transform(kn_affine3 m) {
    kn_basis basis = kn_basis_of(&m);
    kn_basis_parts parts = kn_basis_decompose(&basis, &kn_basis_identity);
    return (kn_transform){ m.origin, kn_basis_to_quat(&parts.rotation), kn_narrow(parts.scale) };
}
