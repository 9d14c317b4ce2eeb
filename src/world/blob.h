// Blobs: reference-counted blocks for what a component owns, such as a text or a map's tiles. Clones and
// snapshots share them, and one that is shared is copied before it is changed.
#ifndef KN_WORLD_BLOB_H
#define KN_WORLD_BLOB_H

#include <kaname/base.h>

/// A new blob, not zeroed, with one reference; null if memory runs out.
void *kn_blob_create(kn_world *world, size_t size);

/// Makes sure that the next kn_blob_create of a small `size` cannot fail.
bool kn_blob_reserve(kn_world *world, size_t size);

/// Takes a reference for a `change` of 1, and releases one for -1. Null is ignored.
void kn_blob_count(kn_world *world, const void *blob, int change);

/// The blob, or if it is shared a copy that takes over the caller's reference. Null if memory runs out.
void *kn_blob_own(kn_world *world, void *blob);

#endif
