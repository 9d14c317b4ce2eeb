// Keeps, in a caller's array, the entities with the lowest ids among those offered. So what a caller gets
// does not depend on the order in which they were found, and no memory is needed.
#ifndef KN_COLLISION_ID_HEAP_H
#define KN_COLLISION_ID_HEAP_H

#include <kaname/base.h>

typedef struct kn_id_heap {
    kn_entity *heap; ///< The highest id first, until it is finished.
    int32_t capacity;
    int32_t pushed_count;
} kn_id_heap;

kn_id_heap kn_id_heap_begin(kn_entity *entities, int32_t capacity);
void kn_id_heap_push(kn_id_heap *list, kn_entity entity);

/// Puts them in order of id, and returns how many were offered.
int32_t kn_id_heap_finish(kn_id_heap *list);

#endif
