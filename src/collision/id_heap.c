#include "collision/id_heap.h"

kn_id_heap kn_id_heap_begin(kn_entity *entities, int32_t capacity) {
    return (kn_id_heap){ entities, entities && capacity > 0 ? capacity : 0, 0 };
}

static void replace_highest(kn_entity *heap, int32_t count, kn_entity entity) {
    int32_t place = 0;
    for (int32_t child = 1; child < count; child = 2 * place + 1) {
        if (child + 1 < count && heap[child + 1].bits > heap[child].bits) child++;
        if (heap[child].bits < entity.bits) break;
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = entity;
}

void kn_id_heap_push(kn_id_heap *list, kn_entity entity) {
    int32_t place = list->pushed_count++;
    if (place < list->capacity) {
        for (; place > 0 && list->heap[(place - 1) / 2].bits < entity.bits; place = (place - 1) / 2) {
            list->heap[place] = list->heap[(place - 1) / 2];
        }
        list->heap[place] = entity;
    } else if (list->capacity && entity.bits < list->heap[0].bits) {
        replace_highest(list->heap, list->capacity, entity);
    }
}

int32_t kn_id_heap_finish(kn_id_heap *list) {
    for (int32_t last = (list->pushed_count < list->capacity ? list->pushed_count : list->capacity) - 1;
         last > 0; last--) {
        kn_entity highest = list->heap[0];
        replace_highest(list->heap, last, list->heap[last]);
        list->heap[last] = highest;
    }
    return list->pushed_count;
}
