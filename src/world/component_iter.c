// Visiting the owners of users' components and tags in order of id, which unlike the order of slots or of a
// store is the same after a load.
//
// An iterator's position is the last handle that it visited. Its indices into the cache are only hints, so
// the loop may change the world, and the cache may be sorted again, between any two visits.
#include "world/component_iter.h"

#include "base/sort.h"
#include "world/world.h"

#include <string.h>

enum {
    TAIL_FACTOR = 64, ///< The tail's squared length may be this many times the count of owners.
    DEAD_ALLOWANCE = 16
};

// The cache

bool kn_id_order_reserve(kn_world *world, kn_id_order *order, uint32_t count) {
    // The spare half makes a full log, and so a restart, rare.
    return KN_RESERVE(&world->allocator, order->handles, (size_t)count + count / 2) &&
           KN_RESERVE(&world->allocator, world->stores.sort_space, count);
}

// Drops dead and repeated entries by logging the owners anew, unsorted.
static void restart(kn_store *store) {
    kn_id_order_clear(&store->by_id);
    for (uint32_t i = 0; i < store->owners.count; i++)
        KN_PUSH(store->by_id.handles, store->owners.items[i].bits);
}

void kn_id_order_add(kn_store *store, kn_entity owner) {
    kn_id_order *order = &store->by_id;
    uint32_t count = order->handles.count;
    if (count == order->handles.capacity) {
        restart(store);
        return;
    }
    KN_PUSH(order->handles, owner.bits);
    if (order->main_end == count && (!count || order->handles.items[count - 1] < owner.bits))
        order->main_end = order->tail_end = count + 1;
}

// The first index from `low` to `high` whose handle is above `bound`.
static uint32_t first_above(const uint64_t *handles, uint32_t low, uint32_t high, uint64_t bound) {
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (handles[middle] <= bound) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Inserting into the tail costs its length, and a whole sort costs the count of owners. A tail as long as the
// square root of that count balances the two.
static void sort_log(kn_world *world, kn_store *store) {
    kn_id_order *order = &store->by_id;
    uint64_t *handles = order->handles.items;
    uint64_t owners = store->owners.count, tail = order->handles.count - order->main_end;
    if (tail * tail > TAIL_FACTOR * owners || order->handles.count > 2 * owners + DEAD_ALLOWANCE) {
        restart(store);
        kn_sort(handles, world->stores.sort_space.items, order->handles.count);
        order->main_end = order->tail_end = order->handles.count;
    }
    for (; order->tail_end < order->handles.count; order->tail_end++) {
        uint64_t handle = handles[order->tail_end];
        uint32_t place = first_above(handles, order->main_end, order->tail_end, handle);
        memmove(handles + place + 1, handles + place, (order->tail_end - place) * sizeof *handles);
        handles[place] = handle;
    }
}

static inline bool is_owner(const kn_world *world, const kn_store *store, uint64_t handle) {
    uint32_t slot = kn_slot_in((kn_entity){ handle });
    return kn_store_has(store, slot) && kn_entity_at(world, slot).bits == handle;
}

// A loop that takes the first entity of a work list again and again must not cross its dead each time.
static void skip_leading_dead(const kn_world *world, kn_store *store) {
    kn_id_order *order = &store->by_id;
    while (order->main_begin < order->main_end &&
           !is_owner(world, store, order->handles.items[order->main_begin]))
        order->main_begin++;
}

// Iterators

kn_component_iter kn_component_each(kn_world *world, const kn_component *types, int32_t type_count) {
    if (!types || type_count < 1 || type_count > KN_MAX_ITER_TYPES) {
        kn_fail(world, KN_ERROR_ARGUMENT, __func__, "give from 1 to %d types", KN_MAX_ITER_TYPES);
        return (kn_component_iter){ 0 };
    }
    kn_component_iter iter = { .world = world, .type_count = type_count };
    for (int32_t i = 0; i < type_count; i++) {
        if (kn_require_user_type(world, __func__, types[i]) != KN_OK) return (kn_component_iter){ 0 };
        iter.types[i] = types[i];
    }
    iter.newest = world->entities.next_serial;
    return iter;
}

static inline kn_store *store_of(const kn_component_iter *iter, int32_t index) {
    return &iter->world->stores.user_types.items[iter->types[index].bits - 1].type->store;
}

// Makes `handle` the current entity, if it is fit to be visited.
KN_ALWAYS_INLINE bool try_visit(kn_component_iter *iter, uint64_t handle) {
    uint32_t slot = kn_slot_in((kn_entity){ handle });
    for (int32_t i = 0; i < iter->type_count; i++) {
        const kn_store *store = store_of(iter, i);
        if (!kn_store_has(store, slot)) return false;
        iter->items[i] = kn_store_at(store, slot);
    }
    uint32_t skipped_flags = iter->include_disabled ? KN_NODE_DYING : KN_NODE_INACTIVE;
    if (kn_entity_at(iter->world, slot).bits != handle ||
        kn_node_at(iter->world, slot)->flags & skipped_flags)
        return false;
    iter->entity.bits = iter->visited = handle;
    return true;
}

// Most visits take the entry after the last one, in a log that is all one run.
static inline bool try_hint(kn_component_iter *iter) {
    const kn_id_order *order = &store_of(iter, iter->walked)->by_id;
    const uint64_t *handles = order->handles.items;
    uint32_t at = iter->main_hint, end = order->main_end;
    if (!at || at > end || end != order->handles.count || handles[at - 1] != iter->visited) return false;
    for (; at < end && handles[at] >> KN_SLOT_BITS < iter->newest; at++) {
        if (handles[at] == iter->visited || !try_visit(iter, handles[at])) continue;
        iter->main_hint = at + 1;
        return true;
    }
    return false;
}

static uint32_t resume_at(const uint64_t *handles, uint32_t begin, uint32_t end, uint32_t hint,
                          uint64_t bound) {
    bool is_right = hint >= begin && hint <= end && (hint == begin || handles[hint - 1] <= bound) &&
                    (hint == end || handles[hint] > bound);
    return is_right ? hint : first_above(handles, begin, end, bound);
}

// Merges the main run and the tail of the smallest store.
KN_NEVER_INLINE bool search(kn_component_iter *iter) {
    for (int32_t i = 0; i < iter->type_count; i++) {
        if (store_of(iter, i)->owners.count < store_of(iter, iter->walked)->owners.count) iter->walked = i;
    }
    kn_store *store = store_of(iter, iter->walked);
    sort_log(iter->world, store);
    skip_leading_dead(iter->world, store);

    const uint64_t *handles = store->by_id.handles.items;
    uint64_t bound = iter->visited ? iter->visited | KN_SLOT_MASK : 0; // The log is sorted by serial alone.
    uint32_t main_end = store->by_id.main_end, tail_end = store->by_id.tail_end;
    uint32_t in_main = resume_at(handles, store->by_id.main_begin, main_end, iter->main_hint, bound);
    uint32_t in_tail = resume_at(handles, main_end, tail_end, iter->tail_hint, bound);
    while (in_main < main_end || in_tail < tail_end) {
        bool is_tail_next =
            in_tail < tail_end && (in_main == main_end || handles[in_tail] < handles[in_main]);
        uint64_t handle = is_tail_next ? handles[in_tail++] : handles[in_main++];
        if (handle >> KN_SLOT_BITS >= iter->newest) break;
        if (!try_visit(iter, handle)) continue;
        iter->main_hint = in_main, iter->tail_hint = in_tail;
        return true;
    }
    return false;
}

bool kn_component_next(kn_component_iter *iter) {
    if (!iter || !iter->world) return false;
    // The tag's store may have been recycled since the last visit.
    if (iter->tag) iter->types[0] = ((const kn_symbol *)iter->tag)->tag_type;
    if (iter->types[0].bits && (try_hint(iter) || search(iter))) return true;
    *iter = (kn_component_iter){ 0 };
    return false;
}
