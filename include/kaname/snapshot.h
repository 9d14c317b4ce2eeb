// Snapshots: copies of a whole world in memory, for rollback and replays.
//
// A restored world continues bit for bit as it did, with the same handles and listeners. Discard the handles
// of entities and listeners that were created after the snapshot, since the same calls will return them
// again. Assets are not copied, only kept alive; they, and the types of components and events, stay as they
// are.
#ifndef KN_SNAPSHOT_H
#define KN_SNAPSHOT_H

#include "base.h"

/// A handle to a snapshot of one world. Destroying the world frees its snapshots. Zero is null.
typedef struct kn_snapshot {
    uint64_t bits;
} kn_snapshot;

/// Takes a snapshot of the world. Returns null on failure: KN_ERROR_BUSY inside a handler, and
/// KN_ERROR_MISSING if an entity has a component whose type has a release hook but no copy hook.
KN_API kn_snapshot kn_snapshot_take(kn_world *world);

/// Overwrites a snapshot with the world as it is now. It reuses memory, so a ring of snapshots allocates
/// nothing. A failure leaves the snapshot as it was: KN_ERROR_BUSY inside a handler, and KN_ERROR_MISSING if
/// an entity has a component whose type has a release hook but no copy hook.
KN_API kn_status kn_snapshot_retake(kn_world *world, kn_snapshot snapshot);

/// Rewinds the world to the snapshot, which stays valid. It calls no listener and allocates nothing.
/// KN_ERROR_BUSY inside a handler.
KN_API kn_status kn_snapshot_restore(kn_world *world, kn_snapshot snapshot);

/// Frees a snapshot; does nothing if the handle is stale.
KN_API void kn_snapshot_destroy(kn_world *world, kn_snapshot snapshot);

/// The snapshot's size in bytes, without the data that it shares with the world; 0 if the handle is stale.
KN_API size_t kn_snapshot_size(kn_world *world, kn_snapshot snapshot);

#endif
