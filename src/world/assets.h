// The asset table: handles, names and reference counts for every kind. Each asset keeps its content in one
// block.
#ifndef KN_WORLD_ASSETS_H
#define KN_WORLD_ASSETS_H

#include "base/map.h"
#include "world/entities.h"

#include <kaname/asset.h>

#include <string.h>

/// Releases what an asset's content refers to.
typedef void kn_content_hook(kn_world *world, void *content);

typedef enum kn_asset_origin {
    KN_ORIGIN_PROGRAM,  ///< A public call made it, so it stands in for a scene's asset of the same name.
    KN_ORIGIN_BUILT_IN, ///< The world made it for itself, as it does a font's pages.
    KN_ORIGIN_SCENE,
    KN_ORIGIN_IMPORT ///< A Tiled, atlas or glTF file.
} kn_asset_origin;

/// What lets a load recognise an asset that it need not make again. See document/asset_sharing.h.
typedef struct kn_asset_digests {
    uint64_t content; ///< A cache, which is valid at `content_revision`.
    uint32_t content_revision;
    uint64_t loaded;          ///< Of the content that a load gave it; 0 if none did.
    uint64_t encoded;         ///< Of the embedded file that it was decoded from; 0 if it was not.
    KN_ARRAY(uint64_t) saved; ///< For an unnamed asset: of each state in which it was saved or loaded.
} kn_asset_digests;

typedef struct kn_asset_record {
    kn_asset handle; ///< Null in a free slot.
    kn_asset_kind kind;
    uint32_t revision;
    uint64_t held; ///< The program's references.
    uint64_t uses; ///< References from components and from other assets.
    uint64_t user;
    char *source;
    void *content;
    size_t content_size; ///< The name follows the content.
    kn_content_hook *release;

    // The list of assets whose kind and name have one hash, newest first. Free slots are linked by `older`.
    uint32_t newer, older;
    uint64_t stamp; ///< When it went to the front of that list; 0 if it has been taken off.

    kn_asset_origin origin;
    kn_asset_digests digests;
    uint32_t misfit_count; ///< How often kn_asset_allow_misfit has returned true.
    bool is_lenient;       ///< Regions and tile numbers that do not fit it are drawn as the placeholder.
    bool is_unnamed;       ///< Its name is a default one.
    bool has_path_as_name; ///< Such as "art/ship.glb#mesh 0", though it may have no source.
    bool is_decoded;       ///< From an image or font file, so it is art and not the game's state.
    bool is_modified;      ///< Its content is not what it was made with.
    bool overrides;        ///< It was loaded from a definition with "overrides", which a save keeps.
} kn_asset_record;

typedef struct kn_assets {
    KN_ARRAY(kn_asset_record) records; ///< Slot 0 is not used.
    uint32_t first_free;
    uint64_t next_serial;
    uint64_t latest_stamp;
    kn_map newest_by_hash;
    kn_asset_hook *hook;
    void *hook_context;
    bool is_freeing;
    bool is_from_saved_game; ///< The file that last replaced the world had "paths" or "overrides".
    bool is_loading;         ///< The assets that a load makes may repeat a name.
} kn_assets;

typedef struct kn_asset_plan {
    kn_asset_kind kind;
    const char *name; ///< Null or "" for a default.
    size_t content_size;
    kn_content_hook *release; ///< Optional.
    bool is_built_in;
} kn_asset_plan;

/// Makes an asset with one reference for the program, and returns its zeroed content. On failure it reports
/// the error and returns null.
void *kn_asset_add(kn_world *world, const char *call, kn_asset_plan plan, kn_asset *made);

/// Null if the asset is stale. The pointer is valid until the next asset is made.
kn_asset_record *kn_asset_record_of(const kn_world *world, kn_asset asset);

/// The next older asset of the same kind and name, or null. kn_asset_find gives the newest.
kn_asset kn_asset_older_namesake(const kn_world *world, kn_asset asset);

/// Makes the asset the one that its name finds.
void kn_asset_promote(kn_world *world, kn_asset asset);

/// Stops the asset's name from finding it, for the rest of its life.
void kn_asset_unlist(kn_world *world, kn_asset asset);

/// Exchanges the contents of two assets of one kind and name. It leaves their revisions alone.
void kn_asset_swap_contents(kn_world *world, kn_asset first, kn_asset second);

/// A misfit is a region or a tile number that is out of the asset's range. True if it is to be drawn as the
/// placeholder, because it was saved before the art changed; false if it is an error.
bool kn_asset_allow_misfit(kn_world *world, kn_asset asset);

/// Null if the asset is stale or of another kind. The content moves only when a load swaps it.
void *kn_asset_content(const kn_world *world, kn_asset asset, kn_asset_kind kind);

/// Reports an asset that is stale or of another kind. kn_allow_asset also accepts the null asset.
kn_status kn_require_asset(kn_world *world, const char *call, kn_asset asset, kn_asset_kind kind);
kn_status kn_allow_asset(kn_world *world, const char *call, kn_asset asset, kn_asset_kind kind);

/// Add and remove a reference from a component or another asset. Both ignore a null or stale asset.
void kn_asset_use(kn_world *world, kn_asset asset);
void kn_asset_drop(kn_world *world, kn_asset asset);

static inline void kn_asset_count(kn_world *world, kn_asset asset, int change) {
    (change > 0 ? kn_asset_use : kn_asset_drop)(world, asset);
}

/// Turns the reference that making an asset gave into a use. Returns the asset.
kn_asset kn_asset_adopt(kn_world *world, kn_asset asset);

/// Raises the revision, after a change to the content.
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

static inline bool kn_is_built_in_name(const char *name) {
    static const char *const names[] = { "box", "sphere", "cylinder", "font", "placeholder", "dot", NULL };
    for (const char *const *each = names; *each && strncmp(name, "kaname:", 7) == 0; each++) {
        if (strcmp(name + 7, *each) == 0) return true;
    }
    return false;
}

/// Whether the asset's name begins with the whole path of the file that it came from.
bool kn_asset_is_named_by_path(kn_world *world, kn_asset asset);

#endif
