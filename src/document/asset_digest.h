// 64-bit digests of assets' content, by which a load tells whether the world already has what a file defines.
// They are compared only within one process, and never stored in a file.
#ifndef KN_DOCUMENT_ASSET_DIGEST_H
#define KN_DOCUMENT_ASSET_DIGEST_H

#include <kaname/asset.h>

/// Adds bytes to a digest. The result is never 0.
uint64_t kn_digest_bytes(uint64_t digest, const void *bytes, size_t size);

/// Of everything but the name. An asset that it refers to counts by its handle. The result is cached.
uint64_t kn_asset_digest(kn_world *world, kn_asset asset);

/// The same, but an unnamed asset that it refers to counts by the content that it was loaded with, since each
/// instantiation makes those anew.
uint64_t kn_asset_deep_digest(kn_world *world, kn_asset asset);

#endif
