#ifndef KN_WORLD_ATTRIBUTES_H
#define KN_WORLD_ATTRIBUTES_H

#include <kaname/base.h>

void kn_attributes_init(kn_world *world);

/// Gives `to` the class and the attributes of `from`, with no copy. False if memory runs out.
bool kn_share_attributes(kn_world *world, kn_entity from, kn_entity to);

#endif
