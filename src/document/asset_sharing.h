// Deciding which asset of the world a file's definition stands for.
//
// A name does not settle it, since two levels may each call their own picture "tiles". A load uses the asset
// that the program supplies under the name, or one of that name with the same content, and otherwise makes
// its own. A load that replaces the world also gives existing assets their saved content back. A load that
// fails leaves them as they were.
#ifndef KN_DOCUMENT_ASSET_SHARING_H
#define KN_DOCUMENT_ASSET_SHARING_H

#include "draw/assets/font_options.h"
#include "value/lookup.h"

/// What is known of a definition before its asset is made.
typedef struct kn_asset_query {
    kn_asset_kind kind;
    const char *name; ///< In the world. Null for an unnamed asset.
    const char *key;  ///< The name in the file. Null for an importer's.
    bool has_path_as_name;
    bool overrides, is_lenient, is_pristine; ///< As the definition's keys of those names say.

    const char *source; ///< The file that it links to, or null.
    bool smooth;        ///< For a linked image.
    kn_font_options font;
    uint64_t encoded; ///< A digest of the file that it embeds, and of the options; or 0.

    /// Optional: the handles that the file's other definitions have got, which this one must not.
    const kn_lookup *taken;
} kn_asset_query;

/// The state of one load.
typedef struct kn_asset_sharing {
    bool replaces, can_decode;
    bool is_saved_game;       ///< The file that replaces the world has "paths" or "overrides".
    uint64_t first_new_asset; ///< The handles from this one on are of assets that the load has made.
    kn_lookup uses;           ///< By handle.
    struct kn_used_asset *first_use, *last_use;
    kn_lookup unnamed; ///< The world's unnamed assets, by their saved digests.
    bool has_listed_unnamed;
} kn_asset_sharing;

/// Gives the load its state, which must last until kn_finish_sharing.
void kn_begin_sharing(kn_load *load, kn_asset_sharing *sharing, bool replaces, bool can_decode);

/// An asset that serves without the definition being read; or null, and then the caller makes one.
KN_LOADER_API kn_asset kn_find_shared_asset(kn_load *load, const kn_asset_query *query);

/// Takes the complete asset that the load has just made and adopted, and returns it or the existing asset
/// that serves in its place. Null if the load has failed.
KN_LOADER_API kn_asset kn_share_asset(kn_load *load, const kn_asset_query *query, kn_asset made);

/// Notes that an image or a font was decoded from a file. A null asset is ignored.
KN_LOADER_API void kn_note_decoded_asset(kn_world *world, kn_asset asset);

/// For an asset of the program's that serves for a definition of another name. Returns the asset.
kn_asset kn_use_supplied_asset(kn_load *load, kn_asset asset);

/// Applies the changes to existing assets unless the load has failed, and warns of regions and tile numbers
/// that no longer fit their assets.
void kn_finish_sharing(kn_load *load);

/// Whether the file that last replaced the world would lose something if it were saved `as_level`.
KN_LOADER_API bool kn_has_loaded_saved_game(const kn_world *world);

/// Notes that an unnamed asset is being saved under `key`, so that a load of that save into this world finds
/// it.
void kn_note_saved_asset(kn_load *load, kn_asset asset, const char *key);

#endif
