// Steady motion, applied to active entities at the start of each step. Getters give 0 if stale.
#ifndef KN_MOTION_H
#define KN_MOTION_H

#include "maths.h"

/// Units a second, in the parent's space.
KN_API kn_vec2 kn_entity_velocity2(kn_world *world, kn_entity entity);
KN_API kn_vec3 kn_entity_velocity3(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_velocity2(kn_world *world, kn_entity entity, kn_vec2 velocity);
KN_API kn_status kn_entity_set_velocity3(kn_world *world, kn_entity entity, kn_vec3 velocity);

/// Radians a second, about the parent's z. Past 64 turns the angle loses its whole turns, because a float
/// that kept growing would make the spin uneven and at last stop it.
KN_API float kn_entity_spin(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_spin(kn_world *world, kn_entity entity, float radians_per_second);

#endif
