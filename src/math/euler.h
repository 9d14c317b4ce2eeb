// From a rotation to Euler angles. A rotation has two sets of them, (x, y, z) and (x + pi, pi - y, z + pi),
// and each angle may have any whole turns; these functions choose by another set of angles.
#ifndef KN_MATH_EULER_H
#define KN_MATH_EULER_H

#include "math/basis.h"

/// The angles that are nearest to `other`, for following a rotation as it changes.
kn_vec3 kn_euler_near(const kn_basis *rotation, kn_vec3 other);

/// The angles of the same set as `other`, with the same whole turns. A chain of these calls that returns to a
/// rotation returns to its angles, which kn_euler_near does not guarantee.
kn_vec3 kn_euler_like(const kn_basis *rotation, kn_vec3 other);

#endif
