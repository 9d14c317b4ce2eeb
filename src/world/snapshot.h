// Copying a module's state to and from a snapshot. The module lists its state once, and that list measures,
// saves and restores it.
//
// A world's arrays never shrink, so what was saved from one always fits back into it.
#ifndef KN_WORLD_SNAPSHOT_H
#define KN_WORLD_SNAPSHOT_H

#include "base/map.h"

typedef enum kn_snapshot_mode {
    KN_SNAPSHOT_MEASURE,
    KN_SNAPSHOT_SAVE,
    KN_SNAPSHOT_RESTORE
} kn_snapshot_mode;

typedef struct kn_snapshot_stream {
    kn_world *world;
    kn_snapshot_mode mode;
    unsigned char *bytes;
    size_t used;
} kn_snapshot_stream;

void kn_snapshot_bytes(kn_snapshot_stream *stream, void *at, size_t size);

/// Saves `size` bytes, and restores as many as were saved. With `clears`, the rest of `size` is then zeroed.
void kn_snapshot_span(kn_snapshot_stream *stream, void *items, size_t size, bool clears);
void kn_snapshot_map(kn_snapshot_stream *stream, kn_map *map);

#define KN_SNAPSHOT(stream, value) kn_snapshot_bytes(stream, &(value), sizeof(value))

#define KN_SNAPSHOT_TABLE(stream, table)                                                                     \
    kn_snapshot_span(stream, (table).items, (size_t)(table).capacity * sizeof((table).items[0]), true)

/// An array may count an unused first item that it has no room for yet.
#define KN_SNAPSHOT_ARRAY(stream, array)                                                                     \
    (KN_SNAPSHOT(stream, (array).count),                                                                     \
     kn_snapshot_span(stream, (array).items, (array).items ? (array).count * sizeof((array).items[0]) : 0,   \
                      false))

/// The component stores, which must come first in the stream.
void kn_snapshot_stores(kn_snapshot_stream *stream);

/// Takes or releases a snapshot's references for the instances that it has saved.
void kn_count_snapshot_references(kn_world *world, unsigned char *bytes, int change);

/// Once the whole world is restored, the restored instances take their references.
void kn_stores_restored(kn_world *world);

/// Entities, names and listeners.
void kn_snapshot_world(kn_snapshot_stream *stream);

#endif
