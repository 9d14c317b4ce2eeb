// Tags. Each is a component type of size 0, with no name among the users' types.
#ifndef KN_WORLD_TAGS_H
#define KN_WORLD_TAGS_H

#include "base/memory.h"

#include <kaname/component.h>

typedef struct kn_tag {
    const char *name;
    kn_component type;
} kn_tag;

typedef KN_ARRAY(kn_tag) kn_tags; ///< In the order of their names.

void kn_tags_release(kn_world *world);

#endif
