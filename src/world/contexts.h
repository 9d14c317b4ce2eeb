// Entities' context pointers, in a store so that an entity without one pays nothing.
#ifndef KN_WORLD_CONTEXTS_H
#define KN_WORLD_CONTEXTS_H

#include <kaname/base.h>

void kn_contexts_init(kn_world *world);

#endif
