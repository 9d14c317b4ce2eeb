#include "document/asset_sharing.h"

#include "document/asset_digest.h"
#include "document/baked_font.h"
#include "document/words.h"
#include "draw/assets/font.h"
#include "draw/assets/material.h"

#include <kaname/clip.h>
#include <kaname/tile_map.h>

enum {
    /// The namesakes that a definition is compared with. Without a limit, a file could take quadratic time.
    MAX_CANDIDATES = 256
};

// An asset that the load uses, and what is to happen to it if the load succeeds.
typedef struct kn_used_asset {
    kn_asset asset;
    kn_asset replacement; ///< Has the content that it is to get; or null.
    kn_asset swapped;     ///< Has the content that it had, for a failed load to give back; or null.
    bool reverts;         ///< An image is to get its original pixels back.
    bool is_defined, overrides, stays_lenient;
    uint32_t misfit_count; ///< Before the load.
    struct kn_used_asset *next;
} used_asset;

void kn_begin_sharing(kn_load *load, kn_asset_sharing *sharing, bool replaces, bool can_decode) {
    *sharing = (kn_asset_sharing){ .replaces = replaces,
                                   .can_decode = can_decode,
                                   .first_new_asset = load->world->assets.next_serial << KN_SLOT_BITS };
    load->sharing = sharing;
    load->world->assets.is_loading = true;
}

static used_asset *use_of(const kn_load *load, kn_asset asset) {
    return (used_asset *)kn_lookup_find(&load->sharing->uses, asset.bits, "").pointer;
}

// Art that the file does not hold may have changed since it was written, so misfits are not the file's fault.
static used_asset *begin_use(kn_load *load, kn_asset asset, bool is_lenient) {
    kn_asset_sharing *sharing = load->sharing;
    kn_asset_record *record = kn_asset_record_of(load->world, asset);
    kn_entry *entry = kn_lookup_insert(load, &sharing->uses, asset.bits, "");
    used_asset *use = entry ? (used_asset *)entry->pointer : NULL;
    if (entry && !use && (use = kn_load_allocate(load, 1, sizeof *use)) != NULL) {
        *use = (used_asset){ .asset = asset,
                             .stays_lenient = record->is_lenient,
                             .misfit_count = record->misfit_count };
        entry->pointer = use;
        *(sharing->last_use ? &sharing->last_use->next : &sharing->first_use) = use;
        sharing->last_use = use;
    }
    if (use) record->is_lenient |= is_lenient;
    return use;
}

kn_asset kn_use_supplied_asset(kn_load *load, kn_asset asset) {
    if (asset.bits) begin_use(load, asset, true);
    return asset;
}

static kn_asset choose(kn_load *load, const kn_asset_query *query, kn_asset asset, bool is_substitute) {
    bool is_lenient = query->key && (query->is_lenient || query->source || is_substitute);
    used_asset *use = begin_use(load, asset, is_lenient);
    if (!use) return kn_asset_null;
    use->is_defined = true;
    use->stays_lenient |= query->is_lenient && !is_substitute;
    use->overrides |= query->overrides;
    return asset;
}

// Candidates

typedef struct candidates {
    kn_load *load;
    const kn_asset_query *query;
    int count;
    kn_asset asset;
    kn_asset_record *record;
} candidates;

// Goes through the assets of the query's name, from the newest.
static bool next_candidate(candidates *it) {
    kn_world *world = it->load->world;
    while (it->count < MAX_CANDIDATES) {
        it->asset = it->count++ ? kn_asset_older_namesake(world, it->asset)
                                : kn_asset_find(world, it->query->kind, it->query->name);
        it->record = kn_asset_record_of(world, it->asset);
        if (!it->record) return false;
        if (!it->query->taken || !kn_lookup_find(it->query->taken, it->asset.bits, "").text) return true;
    }
    return false;
}

static bool overrides(const kn_load *load, const kn_asset_query *query) {
    return load->sharing->replaces && query->overrides;
}

static bool is_stand_in(kn_world *world, kn_asset asset) {
    const kn_font *font = kn_asset_content(world, asset, KN_ASSET_FONT);
    return font ? !font->def.provide : kn_image_get(world, asset).missing;
}

// An image whose pixels the renderer has, or a font with the program's provider: a file has at best a copy.
static bool is_opaque(kn_world *world, kn_asset asset) {
    const kn_font *font = kn_asset_content(world, asset, KN_ASSET_FONT);
    const kn_image *image = kn_image_of(world, asset);
    return !is_stand_in(world, asset) && (font ? !font->file : image && !image->def.pixels);
}

static bool has_source(kn_load *load, const kn_asset_record *record, const char *source) {
    return record->source && kn_load_is_same_path(load, record->source, source);
}

static bool has_options(kn_world *world, kn_asset asset, const kn_asset_query *query) {
    const kn_font *font = kn_asset_content(world, asset, KN_ASSET_FONT);
    if (!font) return kn_image_get(world, asset).smooth == query->smooth;
    return kn_font_size_or_default(font->options.size) == kn_font_size_or_default(query->font.size) &&
           font->options.density == query->font.density && font->options.pixelated == query->font.pixelated;
}

// Whether the candidate serves for a link, with no need to read the file.
static bool serves_link(const candidates *it) {
    const kn_asset_query *query = it->query;
    const kn_asset_sharing *sharing = it->load->sharing;
    kn_world *world = it->load->world;
    bool is_programs = it->record->origin == KN_ORIGIN_PROGRAM;
    if (!sharing->can_decode)
        return is_programs || !it->record->source || has_source(it->load, it->record, query->source);
    if (!it->record->source) return is_programs || (query->has_path_as_name && !sharing->replaces);
    if (sharing->replaces && (it->record->is_modified || is_stand_in(world, it->asset))) return false;
    return has_options(world, it->asset, query) && has_source(it->load, it->record, query->source);
}

// Whether an earlier load made the candidate from the same file, or from the same bytes.
static bool is_from_same_data(const candidates *it) {
    bool replaces = it->load->sharing->replaces;
    if (replaces && it->record->is_modified) return false;
    if (it->query->encoded) return it->record->digests.encoded == it->query->encoded;
    // Finding a mesh would skip its materials, which a replacing load may have to restore.
    return !it->query->key && it->record->origin == KN_ORIGIN_IMPORT &&
           (!replaces || it->query->kind == KN_ASSET_IMAGE);
}

// With no decoder, a linked image that has been painted on can still go back to the copy that it keeps.
static kn_asset choose_for_link(kn_load *load, const kn_asset_query *query, kn_asset asset) {
    const kn_image *image = kn_image_of(load->world, asset);
    bool reverts = load->sharing->replaces && image && image->original && !use_of(load, asset) &&
                   has_source(load, kn_asset_record_of(load->world, asset), query->source);
    if (!choose(load, query, asset, true).bits) return kn_asset_null;
    use_of(load, asset)->reverts |= reverts;
    return asset;
}

void kn_note_decoded_asset(kn_world *world, kn_asset asset) {
    kn_asset_record *record = kn_asset_record_of(world, asset);
    if (record) record->is_decoded = true;
}

// Whether the program's asset is an update of saved art, which was never changed or whose file has gone.
static bool is_newer_art(const candidates *it) {
    const char *source = it->query->source;
    if (it->record->is_modified) return false;
    if (!source) return it->query->is_pristine;
    return !has_source(it->load, it->record, source) &&
           !kn_load_can_read(it->load, kn_load_simplify(it->load, source));
}

kn_asset kn_find_shared_asset(kn_load *load, const kn_asset_query *query) {
    for (candidates it = { .load = load, .query = query }; next_candidate(&it);) {
        if (it.record->origin == KN_ORIGIN_PROGRAM &&
            (!overrides(load, query) || is_opaque(load->world, it.asset) || is_newer_art(&it)))
            return choose(load, query, it.asset, true);
    }
    for (candidates it = { .load = load, .query = query }; next_candidate(&it);) {
        if (query->source && serves_link(&it)) return choose_for_link(load, query, it.asset);
        if (is_from_same_data(&it)) return choose(load, query, it.asset, false);
    }
    return kn_asset_null;
}

// Comparing with the asset that was made

static bool may_stand_for(kn_load *load, const kn_asset_query *query, const kn_asset_record *record,
                          kn_asset made) {
    if (record->handle.bits == made.bits || record->origin == KN_ORIGIN_BUILT_IN) return false;
    const char *source = kn_asset_source(load->world, made);
    if (source[0]) return has_source(load, record, source) || (overrides(load, query) && record->held);
    return !record->source || !is_stand_in(load->world, made);
}

static bool is_equal(kn_load *load, const kn_asset_record *record, kn_asset made) {
    kn_world *world = load->world;
    const used_asset *use = use_of(load, record->handle);
    if (use && use->reverts) return false;
    // Equal pixels are not enough for a link, since the next save must link too.
    const char *source = kn_asset_source(world, made);
    bool must_relink = load->sharing->replaces && record->is_modified && !use;
    if (source[0] && (must_relink || !has_source(load, record, source))) return false;
    // The instances of a prefab go on sharing an asset that the program has changed.
    if (!load->sharing->replaces && record->digests.loaded == kn_asset_record_of(world, made)->digests.loaded)
        return true;
    return kn_asset_digest(world, use && use->replacement.bits ? use->replacement : record->handle) ==
           kn_asset_digest(world, made);
}

// An image keeps its size, since the program's buffers for kn_image_set_pixels are of that size.
static bool can_replace_content(kn_load *load, kn_asset asset, kn_asset made) {
    kn_image_def old = kn_image_get(load->world, asset), saved = kn_image_get(load->world, made);
    return !use_of(load, asset) && (kn_asset_kind_of(load->world, asset) == KN_ASSET_MATERIAL ||
                                    (old.pixels && saved.pixels && old.width == saved.width &&
                                     old.height == saved.height && old.missing == saved.missing));
}

// The first image of a clip or a tile set, if that is linked to a file.
static kn_asset linked_sheet_of(kn_world *world, kn_asset asset) {
    kn_clip_def clip = kn_clip_get(world, asset);
    kn_tile_set_def set = kn_tile_set_get(world, asset);
    kn_asset sheet = clip.frame_count ? clip.frames[0].image : set.image;
    for (int32_t i = 0; i < set.tile_count && !sheet.bits; i++)
        sheet = set.tiles[i].image;
    return kn_asset_source(world, sheet)[0] ? sheet : kn_asset_null;
}

// What the program or an atlas has made of a sheet fits the sheet as it is now, and a saved copy may not.
static bool is_for_newer_sheet(kn_world *world, const kn_asset_record *record, kn_asset made) {
    kn_asset sheet = linked_sheet_of(world, made);
    return record->origin != KN_ORIGIN_SCENE && sheet.bits &&
           sheet.bits == linked_sheet_of(world, record->handle).bits;
}

static kn_asset reuse(kn_load *load, const kn_asset_query *query, kn_asset asset, kn_asset made,
                      bool is_equal) {
    kn_asset_record *record = kn_asset_record_of(load->world, asset);
    if (is_equal && query->encoded && !record->is_modified) record->digests.encoded = query->encoded;
    kn_asset_unlist(load->world, made);
    if (load->held.items[load->held.count - 1].bits == made.bits)
        kn_asset_drop(load->world, load->held.items[--load->held.count]);
    return choose(load, query, asset, !is_equal);
}

static kn_asset replace_content(kn_load *load, const kn_asset_query *query, kn_asset asset, kn_asset made) {
    if (query->kind == KN_ASSET_IMAGE && !kn_image_keep_original(load->world, asset))
        kn_load_fail(load, KN_ERROR_MEMORY, "out of memory");
    kn_asset_unlist(load->world, made);
    if (!choose(load, query, asset, false).bits) return kn_asset_null;
    use_of(load, asset)->replacement = made;
    return asset;
}

// The load's entities are checked against these kinds as they are made, so the change cannot wait. A font is
// not among them, since texts in snapshots refer to its glyphs by index.
static bool can_swap_content(kn_load *load, kn_asset asset) {
    kn_asset_kind kind = kn_asset_kind_of(load->world, asset);
    return !use_of(load, asset) &&
           (kind == KN_ASSET_MESH || kind == KN_ASSET_TILE_SET || kind == KN_ASSET_CLIP);
}

static kn_asset swap_content(kn_load *load, const kn_asset_query *query, kn_asset asset, kn_asset made) {
    kn_asset_unlist(load->world, made);
    if (!choose(load, query, asset, false).bits) return kn_asset_null;
    kn_asset_swap_contents(load->world, asset, made);
    use_of(load, asset)->swapped = made;
    return asset;
}

// Whether the program has changed this very asset, and not another level's of the same name.
static bool was_changed(kn_load *load, const kn_asset_query *query, const kn_asset_record *record,
                        kn_asset made) {
    if (!record->is_modified || overrides(load, query)) return record->is_modified;
    const kn_asset_record *other = kn_asset_record_of(load->world, made);
    return other->source ? has_source(load, record, other->source)
                         : record->digests.loaded == other->digests.loaded;
}

static kn_asset share_named(kn_load *load, const kn_asset_query *query, kn_asset made) {
    kn_asset target = kn_asset_null;
    bool is_target_modified = false, hides_held = false;
    for (candidates it = { .load = load, .query = query }; next_candidate(&it);) {
        const kn_asset_record *record = it.record;
        if (!may_stand_for(load, query, record, made)) continue;
        if (is_equal(load, record, made)) return reuse(load, query, it.asset, made, true);
        if (query->key && is_for_newer_sheet(load->world, record, made))
            return reuse(load, query, it.asset, made, false);
        bool is_overridden = overrides(load, query) && (record->held || record->origin == KN_ORIGIN_PROGRAM);
        hides_held |= overrides(load, query) && record->held;
        if (is_overridden && record->held && can_swap_content(load, it.asset)) target = it.asset;
        if (!load->sharing->replaces || !can_replace_content(load, it.asset, made)) continue;
        // Of several namesakes, one that has been modified is likelier to be the one that was saved.
        bool was_painted = was_changed(load, query, record, made);
        if (was_painted || (is_overridden && !is_target_modified)) target = it.asset;
        is_target_modified |= was_painted;
    }
    if (target.bits)
        return (can_swap_content(load, target) ? swap_content : replace_content)(load, query, target, made);
    if (hides_held)
        kn_load_warn(
            load,
            "the saved %s %s cannot be put into the program's, which differs from it, so it is a new "
            "asset; get it with kn_asset_find",
            kn_words_for(query->kind)->noun, kn_quote(query->name).text);
    return choose(load, query, made, false);
}

// Unnamed assets are known by their name in a save and their content at that time.

static uint64_t saved_digest(kn_world *world, kn_asset asset, const char *key) {
    return kn_digest_bytes(kn_asset_digest(world, asset), key, strlen(key));
}

void kn_note_saved_asset(kn_load *load, kn_asset asset, const char *key) {
    uint64_t digest = saved_digest(load->world, asset, key);
    kn_asset_digests *digests = &kn_asset_record_of(load->world, asset)->digests;
    for (uint32_t i = 0; i < digests->saved.count; i++) {
        if (digests->saved.items[i] == digest) return;
    }
    if (KN_LOAD_RESERVE(load, digests->saved, digests->saved.count + 1)) KN_PUSH(digests->saved, digest);
}

static void list_unnamed(kn_load *load) {
    load->sharing->has_listed_unnamed = true;
    for (kn_asset asset = kn_asset_null; (asset = kn_asset_next(load->world, asset)).bits;) {
        const kn_asset_digests *digests = &kn_asset_record_of(load->world, asset)->digests;
        for (uint32_t i = 0; i < digests->saved.count; i++) {
            kn_entry *entry = kn_lookup_insert(load, &load->sharing->unnamed, digests->saved.items[i], "");
            if (entry && asset.bits > entry->index) entry->index = asset.bits;
        }
    }
}

static kn_asset share_unnamed(kn_load *load, const kn_asset_query *query, kn_asset made) {
    if (!load->sharing->replaces || !query->key) return choose(load, query, made, false);
    if (!load->sharing->has_listed_unnamed) list_unnamed(load);
    kn_asset known = {
        kn_lookup_find(&load->sharing->unnamed, saved_digest(load->world, made, query->key), "").index
    };
    const kn_asset_record *record = kn_asset_record_of(load->world, known);
    if (record && !use_of(load, known) && may_stand_for(load, query, record, made)) {
        if (is_equal(load, record, made)) return reuse(load, query, known, made, true);
        if (can_replace_content(load, known, made)) return replace_content(load, query, known, made);
    }
    kn_note_saved_asset(load, made, query->key);
    return choose(load, query, made, false);
}

kn_asset kn_share_asset(kn_load *load, const kn_asset_query *query, kn_asset made) {
    if (!made.bits || !kn_load_is_ok(load)) return kn_asset_null;
    kn_asset_record *record = kn_asset_record_of(load->world, made);
    if (!query->key) record->origin = KN_ORIGIN_IMPORT;
    record->has_path_as_name = query->has_path_as_name && query->name;
    record->is_modified = false;
    record->is_decoded = query->is_pristine;
    record->digests.encoded = query->encoded;
    record->digests.loaded = kn_asset_deep_digest(load->world, made);
    return query->name ? share_named(load, query, made) : share_unnamed(load, query, made);
}

// Finishing

static void revert_image(kn_world *world, kn_asset asset) {
    kn_image *image = kn_image_of(world, asset);
    memcpy(image->pixels, image->original, kn_image_bytes(&image->def));
    kn_image_forget_original(world, image);
    kn_asset_revise(world, asset);
    kn_asset_record_of(world, asset)->is_modified = false;
}

static void take_content(kn_world *world, kn_asset asset, kn_asset from) {
    kn_asset_record *record = kn_asset_record_of(world, asset), *giver = kn_asset_record_of(world, from);
    kn_image *image = kn_image_of(world, asset);
    kn_asset_revise(world, asset);
    if (!image) {
        kn_material_copy(world, asset, from);
        return;
    }
    memcpy(image->pixels, kn_image_of(world, from)->pixels, kn_image_bytes(&image->def));
    image->def.smooth = kn_image_of(world, from)->def.smooth;
    if (!giver->source) return;
    // It is a file's again. The giver frees the old path.
    char *old_source = record->source;
    record->source = giver->source;
    giver->source = old_source;
    record->is_modified = false;
    record->digests.encoded = 0;
    kn_image_forget_original(world, image);
}

static void finish_swap(kn_load *load, kn_asset_record *record, kn_asset swapped) {
    if (!kn_load_is_ok(load)) {
        kn_asset_swap_contents(load->world, record->handle, swapped);
        return;
    }
    kn_asset_revise(load->world, record->handle);
    record->is_modified = false;
    if (record->origin == KN_ORIGIN_IMPORT) record->origin = KN_ORIGIN_SCENE;
}

static void warn_if_incomplete(kn_load *load, kn_asset asset) {
    const kn_font *font = kn_asset_content(load->world, asset, KN_ASSET_FONT);
    if (!font || !kn_baked_font_of(font).is_incomplete) return;
    kn_load_warn(
        load,
        "the font %s had too many glyphs to bake them all, so some characters are drawn as empty boxes; %s",
        kn_quote(font->def.name).text,
        font->file ? "load the scene with kaname-io, which has them all"
                   : "make the font yourself before the load");
}

void kn_finish_sharing(kn_load *load) {
    kn_world *world = load->world;
    for (const used_asset *use = load->sharing->first_use; use; use = use->next) {
        kn_asset_record *record = kn_asset_record_of(world, use->asset);
        if (!record) continue; // A hook has released it.
        bool has_misfits = kn_load_is_ok(load) && record->misfit_count != use->misfit_count;
        record->is_lenient = use->stays_lenient || has_misfits;
        if (use->swapped.bits) finish_swap(load, record, use->swapped);
        if (!kn_load_is_ok(load)) continue;
        record->overrides |= use->overrides;
        if (use->is_defined) kn_asset_promote(world, use->asset);
        if (use->reverts) revert_image(world, use->asset);
        if (use->replacement.bits) take_content(world, use->asset, use->replacement);
        if (use->asset.bits >= load->sharing->first_new_asset) warn_if_incomplete(load, use->asset);
        if (has_misfits)
            kn_load_warn(load,
                         "the %s %s is too small for some regions, borders or tiles that the scene takes "
                         "from it; they are kept, but drawn as the placeholder or stretched",
                         kn_words_for(record->kind)->noun, kn_quote(kn_asset_name(world, use->asset)).text);
    }
    if (kn_load_is_ok(load) && load->sharing->replaces)
        world->assets.is_from_saved_game = load->sharing->is_saved_game;
    world->assets.is_loading = false;
    load->sharing = NULL;
}

bool kn_has_loaded_saved_game(const kn_world *world) {
    return world->assets.is_from_saved_game;
}
