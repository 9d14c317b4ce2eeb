// Assets: images, fonts, meshes, materials, tile sets and clips, shared by the entities of a world.
//
// Assets are reference-counted. Creating one gives the caller one reference, and each component or asset that
// uses it holds another. An asset is freed with its last reference, or with the world, so a program that
// keeps its assets to the end need not release them. A call that is given an asset of the wrong kind fails
// with KN_ERROR_ARGUMENT, and one given a freed asset with KN_ERROR_STALE.
//
// Loading a saved game gives an asset that the program holds its saved content, and raises its revision if
// that differs. For a mesh, a clip or a tile set, this invalidates every pointer into the asset, its name
// included.
#ifndef KN_ASSET_H
#define KN_ASSET_H

#include "base.h"

/// A handle to an asset of one world. Zero is null. The handle of a freed asset stays stale.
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

/// Returns the asset's kind, or KN_ASSET_NONE if the handle is null or stale.
KN_API kn_asset_kind kn_asset_kind_of(kn_world *world, kn_asset asset);

/// Returns the asset's name, which is valid for the asset's life; "" if the handle is stale. A name is UTF-8
/// of up to KN_MAX_NAME_LENGTH bytes, and an asset created without one gets "Asset_<number>". Creating an
/// asset with a name that its kind already has, or with a built-in asset's name, fails with KN_ERROR_EXISTS.
/// Only loading a scene can give two assets of a kind the same name.
KN_API const char *kn_asset_name(kn_world *world, kn_asset asset);

/// Returns the path of the file that an image or a font was read from, which a saved scene links to; "" if
/// the asset has none or is stale. The string is valid until the source is set again, or a scene is loaded.
KN_API const char *kn_asset_source(kn_world *world, kn_asset asset);

/// Sets the asset's source to a copy of `path`; null or "" removes it. No file is read.
KN_API kn_status kn_asset_set_source(kn_world *world, kn_asset asset, const char *path);

/// Returns the asset of that kind and name, or null. Of several, it returns the one that was most recently
/// created, or defined by a loaded scene. It adds no reference.
KN_API kn_asset kn_asset_find(kn_world *world, kn_asset_kind kind, const char *name);

/// Iterates over all assets, in no specified order: null gives the first, and the last gives null. `current`
/// may have been freed since it was returned.
KN_API kn_asset kn_asset_next(kn_world *world, kn_asset current);

/// Adds one reference of the caller's to the asset.
KN_API kn_status kn_asset_retain(kn_world *world, kn_asset asset);

/// Removes one of the caller's references, and frees the asset if nothing else uses it. The null asset is
/// ignored. KN_ERROR_ARGUMENT if the caller holds no reference, so a release can never free an asset that an
/// entity uses.
KN_API kn_status kn_asset_release(kn_world *world, kn_asset asset);

/// Returns the asset's user value, which is for the renderer's own object, such as a texture. It is 0 at
/// first, and for a stale handle. It is not saved.
KN_API uint64_t kn_asset_user(kn_world *world, kn_asset asset);

/// Sets the asset's user value. The asset hook gets a value other than 0 when the asset is freed.
KN_API kn_status kn_asset_set_user(kn_world *world, kn_asset asset, uint64_t user);

/// Returns the asset's revision, which starts at 1 and rises whenever its content changes: when pixels or a
/// colour are set, when a font's page gains a glyph, or when a load restores saved content. A renderer must
/// upload an asset again once its revision differs. 0 if the handle is stale.
KN_API uint32_t kn_asset_revision(kn_world *world, kn_asset asset);

/// Called as an asset is freed, to free the renderer's object for it. The hook must not change the world.
typedef void kn_asset_hook(kn_asset_kind kind, uint64_t user, void *context);

/// Sets the world's one asset hook, which is called for each freed asset whose user value is not 0. Null
/// removes the hook.
KN_API kn_status kn_world_set_asset_hook(kn_world *world, kn_asset_hook *hook, void *context);

#endif
