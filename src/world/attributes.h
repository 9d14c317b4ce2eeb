#ifndef KN_WORLD_ATTRIBUTES_H
#define KN_WORLD_ATTRIBUTES_H

#include <kaname/base.h>

void kn_attributes_init(kn_world *world);

#endif
