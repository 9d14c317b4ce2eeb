// Linear and angular velocity. Each step applies them to entities that are active and not paused, before the
// update listeners. Getters give 0 if stale.
#ifndef KN_MOTION_H
#define KN_MOTION_H

#include "maths.h"

/// The linear velocity, in units a second, in the parent's space. A mover's is applied by move-and-slide.
KN_API kn_vec2 kn_entity_velocity2(kn_world *world, kn_entity entity);
KN_API kn_vec3 kn_entity_velocity3(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_velocity2(kn_world *world, kn_entity entity, kn_vec2 velocity);
KN_API kn_status kn_entity_set_velocity3(kn_world *world, kn_entity entity, kn_vec3 velocity);

/// The angular velocity, in radians a second, about the parent's z. Past 64 turns the angle is wrapped, since
/// an ever larger float would make the spin uneven and finally stop it.
KN_API float kn_entity_spin(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_spin(kn_world *world, kn_entity entity, float radians_per_second);

#endif
