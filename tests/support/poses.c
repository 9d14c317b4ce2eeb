#include "poses.h"

#include <math.h>

// The model moves points, stage by stage, where the library multiplies matrices.

typedef struct point {
    double at[3];
} point;

static point widen(kn_vec3 v) {
    return (point){ { v.x, v.y, v.z } };
}

// Turns one axis towards the next, about the third.
static void turn(point *p, int about, double radians) {
    double *a = &p->at[(about + 1) % 3], *b = &p->at[(about + 2) % 3];
    double turned_a = *a * cos(radians) - *b * sin(radians);
    *b = *a * sin(radians) + *b * cos(radians);
    *a = turned_a;
}

enum {
    STAGE_FLIP = 0 // The other stages go by the numbers of their pivots.
};

static point stage_about_origin(kn_world *world, kn_entity entity, int stage, point p) {
    if (stage == KN_PIVOT_SKEW) {
        point skew = widen(test_vec3_of(kn_entity_skew(world, entity)));
        point by_z = widen(test_vec3_of(kn_entity_depth_skew(world, entity)));
        double x = p.at[0], y = p.at[1], z = p.at[2];
        return (point){ { x + y * tan(skew.at[0]) + z * tan(by_z.at[0]),
                          y + x * tan(skew.at[1]) + z * tan(by_z.at[1]), z } };
    }
    point scale = widen(kn_entity_scale3(world, entity)), euler = widen(kn_entity_euler(world, entity));
    for (int axis = 0; axis < 3; axis++) {
        if (stage == STAGE_FLIP && kn_entity_is_flipped(world, entity, (kn_axis)axis)) p.at[axis] *= -1;
        if (stage == KN_PIVOT_SCALE) p.at[axis] *= scale.at[axis];
        if (stage == KN_PIVOT_ROTATION) turn(&p, axis, euler.at[axis]);
    }
    return p;
}

static point shifted(point p, point by, double times) {
    for (int axis = 0; axis < 3; axis++)
        p.at[axis] += by.at[axis] * times;
    return p;
}

static point to_parent(kn_world *world, kn_entity entity, point local) {
    // The pivot of each stage, and then the point itself.
    point points[5] = { [4] = local };
    point size = widen(kn_entity_size3(world, entity)), anchor = widen(kn_entity_anchor3(world, entity));
    for (int axis = 0; axis < 3; axis++)
        points[STAGE_FLIP].at[axis] = (0.5 - anchor.at[axis]) * size.at[axis];
    for (int stage = KN_PIVOT_SCALE; stage <= KN_PIVOT_ROTATION; stage++)
        points[stage] = widen(kn_entity_pivot3(world, entity, (kn_pivot)stage));

    for (int stage = STAGE_FLIP; stage <= KN_PIVOT_ROTATION; stage++) {
        for (int i = kn_entity_has_fixed_pivots(world, entity) ? 4 : stage + 1; i <= 4; i++) {
            point arm = shifted(points[i], points[stage], -1);
            points[i] = shifted(stage_about_origin(world, entity, stage, arm), points[stage], 1);
        }
    }
    return shifted(points[4], widen(kn_entity_position3(world, entity)), 1);
}

static kn_affine3 matrix_up_to(kn_world *world, kn_entity entity, kn_entity ancestor) {
    point points[4] = { { { 1, 0, 0 } }, { { 0, 1, 0 } }, { { 0, 0, 1 } }, { { 0, 0, 0 } } };
    for (; entity.bits != ancestor.bits; entity = kn_entity_parent(world, entity)) {
        for (int i = 0; i < 4; i++)
            points[i] = to_parent(world, entity, points[i]);
    }
    kn_vec3 columns[4];
    for (int i = 0; i < 4; i++) {
        point column = i < 3 ? shifted(points[i], points[3], -1) : points[3];
        columns[i] = (kn_vec3){ (float)column.at[0], (float)column.at[1], (float)column.at[2] };
    }
    return (kn_affine3){ columns[0], columns[1], columns[2], columns[3] };
}

kn_affine3 model_matrix(kn_world *world, kn_entity entity) {
    return matrix_up_to(world, entity, kn_entity_parent(world, entity));
}

kn_affine3 model_world_matrix(kn_world *world, kn_entity entity) {
    return matrix_up_to(world, entity, kn_entity_null);
}

// Random poses

kn_quat random_rotation(test_random *random) {
    kn_vec3 axis = random_vec3(random, -1, 1);
    return kn_quat_from_axis_angle(axis, random_between(random, -2 * KN_PI, 2 * KN_PI));
}

kn_vec3 random_scale(test_random *random) {
    kn_vec3 scale = random_vec3(random, 0.5f, 2);
    if (random_chance(random, 30)) scale.x *= -1;
    if (random_chance(random, 30)) scale.y *= -1;
    if (random_chance(random, 30)) scale.z *= -1;
    return scale;
}

static kn_status change_in_2d(kn_world *world, kn_entity entity, test_random *random) {
    kn_pivot pivot = (kn_pivot)random_below(random, 4);
    kn_axis axis = (kn_axis)random_below(random, 2);
    kn_vec3 scale = random_scale(random);
    switch (random_below(random, 13)) {
    case 0: return kn_entity_set_position2(world, entity, random_vec2(random, -100, 100));
    case 1: return kn_entity_translate2(world, entity, random_vec2(random, -10, 10));
    case 2: return kn_entity_set_angle(world, entity, random_between(random, -7, 7));
    case 3: return kn_entity_set_scale2(world, entity, (kn_vec2){ scale.x, scale.y });
    case 4: return kn_entity_set_skew(world, entity, random_vec2(random, -0.5f, 0.5f));
    case 5: return kn_entity_set_flipped(world, entity, axis, random_chance(random, 60));
    case 6: return kn_entity_set_size2(world, entity, random_vec2(random, 0, 50));
    case 7: return kn_entity_set_anchor2(world, entity, random_vec2(random, -0.5f, 1.5f));
    case 8: return kn_entity_set_pivot2(world, entity, pivot, random_vec2(random, -30, 30));
    case 9: return kn_entity_set_pivot_keep_pose2(world, entity, pivot, random_vec2(random, -30, 30));
    case 10: return kn_entity_set_pivot_fraction2(world, entity, pivot, random_vec2(random, 0, 1));
    case 11: return kn_entity_clear_pivot(world, entity, pivot);
    default: return kn_entity_set_fixed_pivots(world, entity, random_chance(random, 60));
    }
}

static kn_status change_in_3d(kn_world *world, kn_entity entity, test_random *random) {
    kn_pivot pivot = (kn_pivot)random_below(random, 4);
    switch (random_below(random, 12)) {
    case 0: return kn_entity_set_position3(world, entity, random_vec3(random, -100, 100));
    case 1: return kn_entity_translate3(world, entity, random_vec3(random, -10, 10));
    case 2: return kn_entity_set_euler(world, entity, random_vec3(random, -7, 7));
    case 3: return kn_entity_set_rotation(world, entity, random_rotation(random));
    case 4: return kn_entity_set_scale3(world, entity, random_scale(random));
    case 5: return kn_entity_set_depth_skew(world, entity, random_vec2(random, -0.5f, 0.5f));
    case 6: return kn_entity_set_flipped(world, entity, KN_AXIS_Z, random_chance(random, 60));
    case 7: return kn_entity_set_size3(world, entity, random_vec3(random, 0, 50));
    case 8: return kn_entity_set_anchor3(world, entity, random_vec3(random, -0.5f, 1.5f));
    case 9: return kn_entity_set_pivot3(world, entity, pivot, random_vec3(random, -30, 30));
    case 10: return kn_entity_set_pivot_keep_pose3(world, entity, pivot, random_vec3(random, -30, 30));
    default: return kn_entity_set_pivot_fraction3(world, entity, pivot, random_vec3(random, 0, 1));
    }
}

void change_at_random(kn_world *world, kn_entity entity, test_random *random, bool is_3d) {
    bool leaves_the_plane = is_3d && random_chance(random, 50);
    assert_ok(leaves_the_plane ? change_in_3d(world, entity, random) : change_in_2d(world, entity, random));
}

kn_entity make_random_pose(kn_world *world, kn_entity parent, test_random *random, bool is_3d) {
    kn_entity entity = make_point(world, parent, 0, 0);
    // From none to many, since an entity with few features takes other paths than one with all.
    for (uint32_t changes = random_below(random, 40); changes > 0; changes--)
        change_at_random(world, entity, random, is_3d);
    return entity;
}

kn_entity make_random_chain(kn_world *world, uint32_t length, test_random *random, bool is_3d) {
    kn_entity last = kn_entity_null;
    for (uint32_t i = 0; i < length; i++)
        last = make_random_pose(world, last, random, is_3d);
    return last;
}

kn_entity make_square(kn_world *world, float x, float y) {
    kn_entity square = make_point(world, kn_entity_null, x, y);
    assert_ok(kn_entity_set_size2(world, square, (kn_vec2){ 32, 32 }));
    return square;
}

kn_entity make_point(kn_world *world, kn_entity parent, float x, float y) {
    kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .parent = parent, .position = { x, y } });
    assert_true(entity.bits);
    return entity;
}

// Checks

static float *append(float *next, kn_vec3 v) {
    *next++ = v.x;
    *next++ = v.y;
    *next++ = v.z;
    return next;
}

pose_values read_pose(kn_world *world, kn_entity entity) {
    pose_values values = { 0 };
    float *next = values.numbers;
    for (int axis = 0; axis < 3; axis++) {
        for (int property = 0; property <= KN_PROPERTY_ROTATION_PIVOT; property++)
            *next++ = kn_entity_axis(world, entity, (kn_property)property, (kn_axis)axis);
        *next++ = kn_entity_is_flipped(world, entity, (kn_axis)axis);
    }
    const kn_affine3 matrices[] = { kn_entity_matrix3(world, entity),
                                    kn_entity_world_matrix3(world, entity) };
    for (const kn_affine3 *m = matrices; m < matrices + 2; m++)
        next = append(append(append(append(next, m->x), m->y), m->z), m->origin);

    kn_quat rotation = kn_entity_rotation(world, entity);
    next = append(next, (kn_vec3){ rotation.x, rotation.y, rotation.z });
    *next++ = rotation.w;
    next = append(next, test_vec3_of(kn_entity_depth_skew(world, entity)));
    next = append(next, kn_entity_world_center3(world, entity));
    next = append(next, kn_entity_velocity3(world, entity));
    *next++ = kn_entity_spin(world, entity);
    *next = kn_entity_has_fixed_pivots(world, entity);
    return values;
}

void test_check_pose(kn_world *world, kn_entity entity, pose_values wanted, const char *file, int line) {
    pose_values got = read_pose(world, entity);
    for (int i = 0; i < COUNT_OF(got.numbers); i++)
        test_check_near(got.numbers[i], wanted.numbers[i], 0, "a value of the pose", file, line);
}

void test_check_rotation(kn_quat got, kn_quat wanted, double tolerance, const char *what, const char *file,
                         int line) {
    float sign = got.x * wanted.x + got.y * wanted.y + got.z * wanted.z + got.w * wanted.w < 0 ? -1.0f : 1.0f;
    test_check_near3((kn_vec3){ got.x * sign, got.y * sign, got.z * sign },
                     (kn_vec3){ wanted.x, wanted.y, wanted.z }, tolerance, what, file, line);
    test_check_near(got.w * sign, wanted.w, tolerance, what, file, line);
}

void test_check_matrix(kn_affine3 got, kn_affine3 wanted, double tolerance, const char *what,
                       const char *file, int line) {
    float longest =
        fmaxf(kn_vec3_length(wanted.x), fmaxf(kn_vec3_length(wanted.y), kn_vec3_length(wanted.z)));
    float scene = fmaxf(kn_vec3_length(wanted.origin), 100 * fmaxf(longest, 1));
    test_check_near3(got.x, wanted.x, tolerance * longest, what, file, line);
    test_check_near3(got.y, wanted.y, tolerance * longest, what, file, line);
    test_check_near3(got.z, wanted.z, tolerance * longest, what, file, line);
    test_check_near3(got.origin, wanted.origin, tolerance * scene, what, file, line);
}
