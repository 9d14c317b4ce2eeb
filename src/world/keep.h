// Copying a module's state to and from a snapshot. The module lists its state once, and that list measures,
// saves and restores it.
//
// A world's arrays never shrink, so what was saved from one always fits back into it.
#ifndef KN_WORLD_KEEP_H
#define KN_WORLD_KEEP_H

#include "base/map.h"

typedef enum kn_keep_mode {
    KN_KEEP_MEASURE,
    KN_KEEP_SAVE,
    KN_KEEP_RESTORE
} kn_keep_mode;

typedef struct kn_keeper {
    kn_world *world;
    kn_keep_mode mode;
    unsigned char *bytes;
    size_t used;
} kn_keeper;

void kn_keep_bytes(kn_keeper *keeper, void *at, size_t size);

/// Saves `size` bytes, and restores as many as were saved. With `clears`, the rest of `size` is then zeroed.
void kn_keep_span(kn_keeper *keeper, void *items, size_t size, bool clears);
void kn_keep_map(kn_keeper *keeper, kn_map *map);

#define KN_KEEP(keeper, value) kn_keep_bytes(keeper, &(value), sizeof(value))

#define KN_KEEP_TABLE(keeper, table)                                                                         \
    kn_keep_span(keeper, (table).items, (size_t)(table).capacity * sizeof((table).items[0]), true)

/// An array may count an unused first item that it has no room for yet.
#define KN_KEEP_ARRAY(keeper, array)                                                                         \
    (KN_KEEP(keeper, (array).count),                                                                         \
     kn_keep_span(keeper, (array).items, (array).items ? (array).count * sizeof((array).items[0]) : 0,       \
                  false))

/// The stores go first.
void kn_keep_stores(kn_keeper *keeper);

/// Takes, or gives up, a snapshot's references for the instances that it has saved.
void kn_count_kept_stores(kn_world *world, unsigned char *bytes, int change);

/// Once the world is whole again, the restored instances take their references.
void kn_stores_restored(kn_world *world);

/// Entities, names and listeners.
void kn_keep_world(kn_keeper *keeper);

#endif
