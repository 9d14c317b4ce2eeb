// From a rotation to Euler angles. A rotation has two sets of them, (x, y, z) and (x + pi, pi - y, z + pi),
// and each angle may have any whole turns; these functions choose by another set of angles.
#ifndef KN_MATH_EULER_H
#define KN_MATH_EULER_H

#include "math/basis.h"

/// The angles that are nearest to `other`, for following a rotation as it changes.
kn_vec3 kn_euler_near(const kn_basis *rotation, kn_vec3 other);

/// The angles of the same set as `other`, and with the same whole turns. Any chain of these that comes back
/// to a rotation comes back to its angles, which a chain of the nearest does not.
kn_vec3 kn_euler_like(const kn_basis *rotation, kn_vec3 other);

#endif
