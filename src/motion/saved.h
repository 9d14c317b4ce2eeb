// What a saved scene needs of animators, beyond their definitions.
#ifndef KN_MOTION_SAVED_H
#define KN_MOTION_SAVED_H

#include "world/world.h"

#include <kaname/clip.h>

kn_store *kn_animator_store(kn_world *world);

/// kn_animator_add, but sprites and poses stay as they are until the next step.
kn_status kn_animator_add_unshown(kn_world *world, kn_entity entity, const kn_animator_def *def);

/// For each playback of the entity's animator, whether its present frame has had its event. They may be
/// changed only just after it is added.
bool *kn_frames_told(kn_world *world, kn_entity entity);

#endif
