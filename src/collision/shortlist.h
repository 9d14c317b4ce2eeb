// Keeps, in a caller's array, the entities with the lowest ids among those offered. So what a caller gets
// does not depend on the order in which they were found, and no memory is needed.
#ifndef KN_COLLISION_SHORTLIST_H
#define KN_COLLISION_SHORTLIST_H

#include <kaname/base.h>

typedef struct kn_shortlist {
    kn_entity *heap; ///< The highest id first, until it is finished.
    int32_t capacity;
    int32_t offered;
} kn_shortlist;

kn_shortlist kn_shortlist_begin(kn_entity *entities, int32_t capacity);
void kn_shortlist_offer(kn_shortlist *list, kn_entity entity);

/// Puts them in order of id, and returns how many were offered.
int32_t kn_shortlist_finish(kn_shortlist *list);

#endif
