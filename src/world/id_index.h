// Finding an entity by id. The index is built by the first look-up.
#ifndef KN_WORLD_ID_INDEX_H
#define KN_WORLD_ID_INDEX_H

#include "world/world.h"

/// Makes room in the index for one more entity.
bool kn_id_index_reserve(kn_world *world);

/// After a rollback, removes the handles whose serials will be issued again.
void kn_id_index_rewind(kn_world *world);

#endif
