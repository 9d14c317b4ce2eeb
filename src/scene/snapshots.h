#ifndef KN_SCENE_SNAPSHOTS_H
#define KN_SCENE_SNAPSHOTS_H

#include <kaname/base.h>

/// Frees those that are left, while the stores can still let go of what they hold.
void kn_snapshots_release(kn_world *world);

#endif
