// The transient entities that survive a load: finding them a place in the loaded tree.
#ifndef KN_SCENE_SURVIVORS_H
#define KN_SCENE_SURVIVORS_H

#include "world/transaction.h"

/// Makes sure that kn_move_survivors cannot fail. False if memory runs out.
bool kn_reserve_for_survivors(kn_world *world);

/// Takes the transient subtrees from under the entities that the transaction is about to replace.
void kn_move_survivors(kn_world *world, const kn_transaction *transaction);

#endif
