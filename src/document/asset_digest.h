// 64-bit digests of assets' content, by which a load tells whether the world already has what a file defines.
// They are compared only within one process, and never stored in a file.
#ifndef KN_DOCUMENT_ASSET_DIGEST_H
#define KN_DOCUMENT_ASSET_DIGEST_H

#include "world/fields.h"

/// Adds bytes to a digest. The result is never 0.
uint64_t kn_digest_bytes(uint64_t digest, const void *bytes, size_t size);

typedef struct kn_hasher {
    kn_world *world;
    bool is_deep; ///< As for kn_asset_deep_digest.
    uint64_t digest;
} kn_hasher;

/// `items` may be null.
void kn_digest_array(kn_hasher *hasher, const void *items, size_t count, size_t item_size);

/// Adds each described field, and not the padding between them.
void kn_digest_struct(kn_hasher *hasher, const kn_struct_type *type, const void *item);

/// The digest of all of an asset but its name. An asset that it refers to counts by its handle. The result is
/// cached.
uint64_t kn_asset_digest(kn_world *world, kn_asset asset);

/// Like kn_asset_digest, but an unnamed asset that it refers to counts by the content that it was loaded
/// with, since each instantiation makes those anew.
uint64_t kn_asset_deep_digest(kn_world *world, kn_asset asset);

#endif
