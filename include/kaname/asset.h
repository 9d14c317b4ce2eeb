// Assets: images, fonts, meshes, materials, tile sets and clips, shared by the entities of a world.
//
// Making an asset gives you one reference to it, and whatever uses it holds another. It is freed with its
// last reference, or with the world, so a program that keeps its assets to the end need not release them.
// Any call given an asset of the wrong kind gives KN_ERROR_ARGUMENT.
#ifndef KN_ASSET_H
#define KN_ASSET_H

#include "base.h"

/// Names an asset of one world. Zero is null. The handle of a freed asset stays stale.
typedef struct kn_asset {
    uint64_t bits;
} kn_asset;

static const kn_asset kn_asset_null = { 0 };

typedef enum kn_asset_kind {
    KN_ASSET_NONE = 0,
    KN_ASSET_IMAGE = 1,
    KN_ASSET_FONT = 2,
    KN_ASSET_MESH = 3,
    KN_ASSET_MATERIAL = 4,
    KN_ASSET_TILE_SET = 5,
    KN_ASSET_CLIP = 6
} kn_asset_kind;

/// KN_ASSET_NONE if stale.
KN_API kn_asset_kind kn_asset_kind_of(kn_world *world, kn_asset asset);

/// Names are UTF-8 of up to KN_MAX_NAME_LENGTH bytes, and unique within a kind: making an asset with one that
/// is taken gives KN_ERROR_EXISTS. An asset made with no name gets "Asset_<number>". It lasts as long
/// as the asset; "" if stale.
KN_API const char *kn_asset_name(kn_world *world, kn_asset asset);

/// The path of the file that an image or a font was read from, which a saved scene refers to; "" if there is
/// none. It is copied, and lasts until it is set again; null removes it.
KN_API const char *kn_asset_source(kn_world *world, kn_asset asset);
KN_API kn_status kn_asset_set_source(kn_world *world, kn_asset asset, const char *path);

/// The asset of that kind and name, or null. It adds no reference.
KN_API kn_asset kn_asset_find(kn_world *world, kn_asset_kind kind, const char *name);

/// Walks all assets: null gives the first, and the last gives null. The order is unspecified. The walk goes
/// on from a `current` that has been freed.
KN_API kn_asset kn_asset_next(kn_world *world, kn_asset current);

/// Gives you one more reference.
KN_API kn_status kn_asset_retain(kn_world *world, kn_asset asset);

/// Gives up one of your references; the null asset is ignored. KN_ERROR_ARGUMENT if you hold none, so it can
/// never take an asset from under an entity.
KN_API kn_status kn_asset_release(kn_world *world, kn_asset asset);

/// A value for the renderer's own object, such as a texture. 0 at first, and if stale.
KN_API uint64_t kn_asset_user(kn_world *world, kn_asset asset);
KN_API kn_status kn_asset_set_user(kn_world *world, kn_asset asset, uint64_t user);

/// Counts from 1, and rises when the content changes, as a font's images do when they gain a glyph. A
/// renderer that has uploaded another revision must upload again. 0 if stale.
KN_API uint32_t kn_asset_revision(kn_world *world, kn_asset asset);

/// Frees the renderer's object of an asset that is about to go. It must not change the world.
typedef void kn_asset_hook(kn_asset_kind kind, uint64_t user, void *context);

/// Sets the one hook that hears of each freed asset whose user value is not 0. Null removes it.
KN_API kn_status kn_world_set_asset_hook(kn_world *world, kn_asset_hook *hook, void *context);

#endif
