// For the tests of transforms: a model to compare with, random poses, and checks of whole values.
#ifndef KN_TEST_POSES_H
#define KN_TEST_POSES_H

#include "test.h"

/// The five stages in double precision, from local getters and libm alone: no cache is involved.
kn_affine3 model_matrix(kn_world *world, kn_entity entity);
kn_affine3 model_world_matrix(kn_world *world, kn_entity entity);

kn_quat random_rotation(test_random *random);

/// From 0.5 to 2 on each axis, with either sign.
kn_vec3 random_scale(test_random *random);

/// Calls one setter of a local value. In 2D, only those that keep the entity in the plane.
void change_at_random(kn_world *world, kn_entity entity, test_random *random, bool is_3d);

/// An entity with some of everything: box, flips, mirrors, skew and pivots.
kn_entity make_random_pose(kn_world *world, kn_entity parent, test_random *random, bool is_3d);

/// The last of `length` such entities, each the child of the one before; null if there are none.
kn_entity make_random_chain(kn_world *world, uint32_t length, test_random *random, bool is_3d);

/// A 32 by 32 root, with its top left at (x, y).
kn_entity make_square(kn_world *world, float x, float y);

/// A point at (x, y) of its parent.
kn_entity make_point(kn_world *world, kn_entity parent, float x, float y);

/// All that the getters tell of an entity's pose and motion.
typedef struct pose_values {
    float numbers[96];
} pose_values;

pose_values read_pose(kn_world *world, kn_entity entity);

#define assert_pose_is(world, entity, wanted) test_check_pose(world, entity, wanted, __FILE__, __LINE__)

#define assert_close2(got, wanted, tolerance)                                                                \
    test_check_near3(test_vec3_of(got), test_vec3_of(wanted), tolerance, #got, __FILE__, __LINE__)
#define assert_close3(got, wanted, tolerance)                                                                \
    test_check_near3(got, wanted, tolerance, #got, __FILE__, __LINE__)

/// Up to sign.
#define assert_same_rotation(got, wanted, tolerance)                                                         \
    test_check_rotation(got, wanted, tolerance, #got, __FILE__, __LINE__)

/// The tolerance is relative: to the longest axis, and for the origin to the scene, whose positions reach
/// 100.
#define assert_same_matrix3(got, wanted, tolerance)                                                          \
    test_check_matrix(got, wanted, tolerance, #got, __FILE__, __LINE__)
#define assert_same_matrix2(got, wanted, tolerance)                                                          \
    test_check_matrix(kn_affine2_to_affine3(got), kn_affine2_to_affine3(wanted), tolerance, #got, __FILE__,  \
                      __LINE__)

void test_check_pose(kn_world *world, kn_entity entity, pose_values wanted, const char *file, int line);
void test_check_rotation(kn_quat got, kn_quat wanted, double tolerance, const char *what, const char *file,
                         int line);
void test_check_matrix(kn_affine3 got, kn_affine3 wanted, double tolerance, const char *what,
                       const char *file, int line);

#endif
