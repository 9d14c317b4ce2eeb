#ifndef KN_SCENE_SNAPSHOTS_H
#define KN_SCENE_SNAPSHOTS_H

#include <kaname/base.h>

/// Frees the remaining snapshots. Call it while the stores can still release their references.
void kn_snapshots_release(kn_world *world);

#endif
