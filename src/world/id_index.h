// Finding an entity by id. A world that never asks keeps no index.
#ifndef KN_WORLD_ID_INDEX_H
#define KN_WORLD_ID_INDEX_H

#include "world/world.h"

/// Makes room for one more entity.
bool kn_id_index_reserve(kn_world *world);

/// Forgets the handles whose serials are to be given out again.
void kn_id_index_rewind(kn_world *world);

#endif
