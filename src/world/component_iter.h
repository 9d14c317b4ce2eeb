// The cache that lets kn_component_next visit a store's owners in order of id.
#ifndef KN_WORLD_COMPONENT_ITER_H
#define KN_WORLD_COMPONENT_ITER_H

#include "base/memory.h"

/// A log of the handles that were added to a store. Every owner is in it at least once. A removal leaves its
/// entry behind, and a visit skips it.
///
/// The log has three runs: the sorted main run, a short sorted tail of handles that came out of order, and
/// the handles that no visit has sorted yet.
typedef struct kn_id_order {
    KN_ARRAY(uint64_t) handles;
    uint32_t main_begin; ///< The entries before it are dead.
    uint32_t main_end;
    uint32_t tail_end;
} kn_id_order;

struct kn_store;

/// Makes room for a store of `count` owners, so that neither logging nor visiting needs memory.
bool kn_id_order_reserve(kn_world *world, kn_id_order *order, uint32_t count);

/// Logs the owner that was just added to the store.
void kn_id_order_add(struct kn_store *store, kn_entity owner);

static inline void kn_id_order_clear(kn_id_order *order) {
    order->handles.count = order->main_begin = order->main_end = order->tail_end = 0;
}

#endif
