// Snapshots: copies of a whole world in memory, for rollback and replays.
//
// A restored world goes on bit for bit as it did, with the same handles and listeners. Handles of entities
// and listeners that were made after the snapshot are to be dropped, since the same calls will give them out
// again. Assets are not copied, only kept alive; they, and the types of components and events, stay as they
// are.
#ifndef KN_SNAPSHOT_H
#define KN_SNAPSHOT_H

#include "base.h"

/// Names a snapshot of one world, which frees any that are left with itself. Zero is null.
typedef struct kn_snapshot {
    uint64_t bits;
} kn_snapshot;

/// Returns null on failure: KN_ERROR_BUSY inside a handler, and KN_ERROR_MISSING if an entity has a component
/// whose type has a release hook but no copy hook.
KN_API kn_snapshot kn_snapshot_take(kn_world *world);

/// Takes it again, reusing memory, so a ring of snapshots allocates nothing. A failure leaves it as it
/// was.
KN_API kn_status kn_snapshot_retake(kn_world *world, kn_snapshot snapshot);

/// Rewinds the world, calling no listener, and keeps the snapshot. It needs no memory. KN_ERROR_BUSY inside a
/// handler.
KN_API kn_status kn_snapshot_restore(kn_world *world, kn_snapshot snapshot);

/// Does nothing if it is stale.
KN_API void kn_snapshot_destroy(kn_world *world, kn_snapshot snapshot);

/// In bytes, less what it shares with the world; 0 if stale.
KN_API size_t kn_snapshot_size(kn_world *world, kn_snapshot snapshot);

#endif
