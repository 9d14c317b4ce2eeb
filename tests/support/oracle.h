// Slow, plain geometry in double precision, written apart from the library's, to check it against.
#ifndef KN_TEST_ORACLE_H
#define KN_TEST_ORACLE_H

#include <kaname/maths.h>

/// x' = a x + c y + e, y' = b x + d y + f.
typedef struct oracle_matrix {
    double a, b, c, d, e, f;
} oracle_matrix;

/// Scale, then rotate, then move.
oracle_matrix oracle_pose(kn_vec2 position, float angle, kn_vec2 scale);
oracle_matrix oracle_mul(oracle_matrix outer, oracle_matrix inner);
oracle_matrix oracle_from_affine(kn_affine2 m);

/// The square from -1 to 1, or the unit circle, under a matrix.
typedef struct oracle_shape {
    oracle_matrix matrix;
    bool is_round;
} oracle_shape;

oracle_shape oracle_shape_of(oracle_matrix world, bool is_round, float half_width, float half_height);

/// How far one must move to clear the other; negative if they are apart.
double oracle_depth(const oracle_shape *a, const oracle_shape *b);

/// Cheap, and false only if they are at least 1 apart.
bool oracle_are_near(const oracle_shape *a, const oracle_shape *b);

#endif
