// A bounded max-heap, in a caller's array, that keeps the entities with the lowest ids. So a query's results
// do not depend on the order in which they were found, and need no allocation.
#ifndef KN_COLLISION_ID_HEAP_H
#define KN_COLLISION_ID_HEAP_H

#include <kaname/base.h>

typedef struct kn_id_heap {
    kn_entity *heap; ///< The highest id is first, until kn_id_heap_finish.
    int32_t capacity;
    int32_t pushed_count;
} kn_id_heap;

kn_id_heap kn_id_heap_begin(kn_entity *entities, int32_t capacity);
void kn_id_heap_push(kn_id_heap *list, kn_entity entity);

/// Sorts the array by id, and returns how many entities were pushed.
int32_t kn_id_heap_finish(kn_id_heap *list);

#endif
