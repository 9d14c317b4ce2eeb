// Assets, whatever their kind: handles, names and references. Each kind keeps its content in one block.
#ifndef KN_WORLD_ASSETS_H
#define KN_WORLD_ASSETS_H

#include "base/map.h"
#include "world/entities.h"

#include <kaname/asset.h>

#include <string.h>

/// Lets go of what the content refers to.
typedef void kn_content_hook(kn_world *world, void *content);

typedef struct kn_asset_record {
    kn_asset handle; ///< Null in a free slot.
    kn_asset_kind kind;
    uint32_t revision;
    uint64_t held; ///< References of the user's.
    uint64_t uses; ///< References of components and of other assets.
    uint64_t user;
    char *source;
    void *content;
    size_t content_size; ///< The name follows.
    kn_content_hook *release;
    uint32_t next;         ///< With the same hash; for a free slot, the next free one.
    bool has_path_as_name; ///< Such as "art/ship.glb#mesh 0", though it may have no source.
} kn_asset_record;

typedef struct kn_assets {
    KN_ARRAY(kn_asset_record) records; ///< Slot 0 is not used.
    uint32_t first_free;
    uint64_t next_serial;
    kn_map first_by_hash;
    kn_asset_hook *hook;
    void *hook_context;
    bool is_freeing;
} kn_assets;

typedef struct kn_asset_plan {
    kn_asset_kind kind;
    const char *name; ///< Null or "" for a default.
    size_t content_size;
    kn_content_hook *release; ///< Optional.
} kn_asset_plan;

/// Makes an asset with one reference of the user's, and returns its zeroed content; or reports why not.
void *kn_asset_add(kn_world *world, const char *call, kn_asset_plan plan, kn_asset *made);

/// Null if it is stale or of another kind. The content stays where it is for the life of the asset.
void *kn_asset_content(const kn_world *world, kn_asset asset, kn_asset_kind kind);

/// Reports an asset that is stale or of another kind. The null asset passes only the second.
kn_status kn_require_asset(kn_world *world, const char *call, kn_asset asset, kn_asset_kind kind);
kn_status kn_allow_asset(kn_world *world, const char *call, kn_asset asset, kn_asset_kind kind);

/// These ignore a null or stale asset.
void kn_asset_use(kn_world *world, kn_asset asset);
void kn_asset_drop(kn_world *world, kn_asset asset);

static inline void kn_asset_count(kn_world *world, kn_asset asset, int change) {
    (change > 0 ? kn_asset_use : kn_asset_drop)(world, asset);
}

/// Turns the reference that making an asset gave into a use. Returns the asset.
kn_asset kn_asset_adopt(kn_world *world, kn_asset asset);

void kn_asset_revise(kn_world *world, kn_asset asset);
void kn_assets_release(kn_world *world);

static inline uint32_t kn_asset_slot_in(kn_asset asset) {
    return (uint32_t)asset.bits & KN_SLOT_MASK;
}

/// If an asset's name is made from `path`, what follows that, such as "@24", "#smooth" or ""; otherwise null.
static inline const char *kn_after_path(const char *name, const char *path) {
    size_t length = strlen(path);
    return length && strncmp(name, path, length) == 0 && strchr("@#", name[length]) ? name + length : NULL;
}

/// Whether its name begins with the whole path of the file that it came from.
bool kn_asset_is_named_by_path(kn_world *world, kn_asset asset);

#endif
