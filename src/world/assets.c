#include "world/world.h"

#include <stdio.h>
#include <string.h>

static const char *const kind_names[] = {
    [KN_ASSET_IMAGE] = "an image",      [KN_ASSET_FONT] = "a font",         [KN_ASSET_MESH] = "a mesh",
    [KN_ASSET_MATERIAL] = "a material", [KN_ASSET_TILE_SET] = "a tile set", [KN_ASSET_CLIP] = "a clip",
};

kn_asset_record *kn_asset_record_of(const kn_world *world, kn_asset asset) {
    uint32_t slot = kn_asset_slot_in(asset);
    if (!world || !slot || slot >= world->assets.records.count) return NULL;
    kn_asset_record *record = &world->assets.records.items[slot];
    return record->handle.bits == asset.bits ? record : NULL;
}

static char *name_in(const kn_asset_record *record) {
    return (char *)record->content + record->content_size;
}

static uint64_t hash_of(kn_asset_kind kind, const char *name) {
    return kn_hash_text(name) ^ (uint64_t)kind << 1;
}

static kn_asset find_from(const kn_assets *assets, uint32_t slot, kn_asset_kind kind, const char *name) {
    for (; slot; slot = assets->records.items[slot].older) {
        const kn_asset_record *record = &assets->records.items[slot];
        if (record->kind == kind && strcmp(name_in(record), name) == 0) return record->handle;
    }
    return kn_asset_null;
}

kn_asset kn_asset_find(kn_world *world, kn_asset_kind kind, const char *name) {
    if (!world || !name || kind < KN_ASSET_IMAGE || kind > KN_ASSET_CLIP) return kn_asset_null;
    return find_from(&world->assets, kn_map_get(&world->assets.newest_by_hash, hash_of(kind, name)), kind,
                     name);
}

kn_asset kn_asset_older_namesake(const kn_world *world, kn_asset asset) {
    const kn_asset_record *record = kn_asset_record_of(world, asset);
    return record ? find_from(&world->assets, record->older, record->kind, name_in(record)) : kn_asset_null;
}

// The map must have room for the name.
static void link_name(kn_assets *assets, kn_asset_record *record) {
    uint64_t hash = hash_of(record->kind, name_in(record));
    uint32_t slot = kn_asset_slot_in(record->handle);
    record->older = kn_map_get(&assets->newest_by_hash, hash);
    record->stamp = ++assets->latest_stamp;
    if (record->older) assets->records.items[record->older].newer = slot;
    kn_map_put(&assets->newest_by_hash, hash, slot);
}

void kn_asset_unlist(kn_world *world, kn_asset asset) {
    kn_assets *assets = &world->assets;
    kn_asset_record *record = kn_asset_record_of(world, asset);
    if (!record || !record->stamp) return;
    uint64_t hash = hash_of(record->kind, name_in(record));
    if (record->older) assets->records.items[record->older].newer = record->newer;
    if (record->newer) {
        assets->records.items[record->newer].older = record->older;
    } else if (record->older) {
        kn_map_put(&assets->newest_by_hash, hash, record->older);
    } else {
        kn_map_remove(&assets->newest_by_hash, hash);
    }
    record->newer = record->older = 0;
    record->stamp = 0;
}

void kn_asset_promote(kn_world *world, kn_asset asset) {
    kn_asset_record *record = kn_asset_record_of(world, asset);
    if (!record || !record->newer) return;
    kn_asset_unlist(world, asset);
    link_name(&world->assets, record);
}

static uint32_t next_slot(const kn_assets *assets) {
    if (assets->first_free) return assets->first_free;
    return assets->records.count ? assets->records.count : 1;
}

static kn_status check_plan(kn_world *world, const char *call, kn_asset_plan plan) {
    if (world->assets.is_freeing)
        return kn_fail(world, KN_ERROR_BUSY, call, "not allowed while an asset is being freed");
    if (next_slot(&world->assets) > KN_SLOT_MASK || world->assets.next_serial == KN_SERIAL_LIMIT)
        return kn_fail(world, KN_ERROR_LIMIT, call, "the world has too many assets; release some first");
    kn_status status = kn_check_name(world, call, plan.name);
    if (status != KN_OK || plan.is_built_in) return status;
    if (kn_is_built_in_name(plan.name))
        return kn_fail(world, KN_ERROR_EXISTS, call, "the name \"%s\" is kaname's own; choose another",
                       plan.name);
    // While the world is locked, the caller is one of the program's hooks, and not the load.
    bool may_repeat = world->assets.is_loading && !world->is_locked;
    if (may_repeat || !kn_asset_find(world, plan.kind, plan.name).bits) return KN_OK;
    return kn_fail(world, KN_ERROR_EXISTS, call,
                   "there is %s named \"%s\" already; get it with kn_asset_find, or choose another name",
                   kind_names[plan.kind], plan.name);
}

void *kn_asset_add(kn_world *world, const char *call, kn_asset_plan plan, kn_asset *made) {
    kn_assets *assets = &world->assets;
    char default_name[32];
    for (uint64_t number = assets->next_serial; !plan.name || !plan.name[0]; number++) {
        snprintf(default_name, sizeof default_name, "Asset_%llu", (unsigned long long)number);
        if (!kn_asset_find(world, plan.kind, default_name).bits) plan.name = default_name;
    }
    *made = kn_asset_null;
    if (check_plan(world, call, plan) != KN_OK) return NULL;

    uint32_t slot = next_slot(assets);
    size_t name_size = strlen(plan.name) + 1;
    bool has_room =
        KN_RESERVE(&world->allocator, assets->records, slot + 1) &&
        kn_map_reserve(&assets->newest_by_hash, &world->allocator, assets->newest_by_hash.count + 1);
    void *content = has_room ? kn_allocate(&world->allocator, plan.content_size + name_size) : NULL;
    if (!content) {
        kn_fail_memory(world, call);
        return NULL;
    }

    kn_asset_record *record = &assets->records.items[slot];
    if (assets->first_free) {
        assets->first_free = record->older;
    } else {
        assets->records.count = slot + 1;
    }
    *record = (kn_asset_record){ .handle = { assets->next_serial++ << KN_SLOT_BITS | slot },
                                 .kind = plan.kind,
                                 .revision = 1,
                                 .held = 1,
                                 .content = content,
                                 .content_size = plan.content_size,
                                 .release = plan.release,
                                 .origin = plan.is_built_in ? KN_ORIGIN_BUILT_IN : KN_ORIGIN_PROGRAM,
                                 .is_unnamed = plan.name == default_name };
    memcpy(name_in(record), plan.name, name_size);
    link_name(assets, record);
    *made = record->handle;
    return content;
}

static void free_asset(kn_world *world, kn_asset_record *record) {
    kn_assets *assets = &world->assets;
    kn_asset_record freed = *record;
    kn_asset_unlist(world, record->handle);
    *record = (kn_asset_record){ .older = assets->first_free };
    assets->first_free = kn_asset_slot_in(freed.handle);

    bool was_freeing = assets->is_freeing, was_locked = kn_lock_world(world);
    assets->is_freeing = true;
    if (assets->hook && freed.user) assets->hook(freed.kind, freed.user, assets->hook_context);
    if (freed.release) freed.release(world, freed.content);
    assets->is_freeing = was_freeing;
    kn_unlock_world(world, was_locked);
    kn_release_text(&world->allocator, freed.source);
    KN_RELEASE(&world->allocator, freed.digests.saved);
    kn_release(&world->allocator, freed.content, freed.content_size + strlen(name_in(&freed)) + 1);
}

void kn_assets_release(kn_world *world) {
    kn_assets *assets = &world->assets;
    for (uint32_t slot = 1; slot < assets->records.count; slot++) {
        if (assets->records.items[slot].handle.bits) free_asset(world, &assets->records.items[slot]);
    }
    KN_RELEASE(&world->allocator, assets->records);
    kn_map_release(&assets->newest_by_hash, &world->allocator);
}

void *kn_asset_content(const kn_world *world, kn_asset asset, kn_asset_kind kind) {
    const kn_asset_record *record = kn_asset_record_of(world, asset);
    return record && record->kind == kind ? record->content : NULL;
}

static kn_status fail_stale(kn_world *world, const char *call, kn_asset asset) {
    if (!world) return KN_ERROR_ARGUMENT;
    return kn_fail(world, KN_ERROR_STALE, call, "%s",
                   asset.bits
                       ? "the asset was freed, or is not of this world; hold a reference while you need it"
                       : "the asset is null; check whether making it failed");
}

kn_status kn_require_asset(kn_world *world, const char *call, kn_asset asset, kn_asset_kind kind) {
    const kn_asset_record *record = kn_asset_record_of(world, asset);
    if (!record) return fail_stale(world, call, asset);
    if (record->kind == kind) return KN_OK;
    return kn_fail(world, KN_ERROR_ARGUMENT, call, "\"%s\" is %s; give %s", name_in(record),
                   kind_names[record->kind], kind_names[kind]);
}

kn_status kn_allow_asset(kn_world *world, const char *call, kn_asset asset, kn_asset_kind kind) {
    return asset.bits ? kn_require_asset(world, call, asset, kind) : KN_OK;
}

void kn_asset_use(kn_world *world, kn_asset asset) {
    kn_asset_record *record = kn_asset_record_of(world, asset);
    if (record) record->uses++;
}

void kn_asset_drop(kn_world *world, kn_asset asset) {
    kn_asset_record *record = kn_asset_record_of(world, asset);
    if (record && !--record->uses && !record->held) free_asset(world, record);
}

kn_asset kn_asset_adopt(kn_world *world, kn_asset asset) {
    kn_asset_use(world, asset);
    kn_asset_release(world, asset);
    return asset;
}

kn_status kn_asset_retain(kn_world *world, kn_asset asset) {
    kn_asset_record *record = kn_asset_record_of(world, asset);
    if (!record) return fail_stale(world, __func__, asset);
    record->held++;
    return KN_OK;
}

kn_status kn_asset_release(kn_world *world, kn_asset asset) {
    if (!asset.bits) return KN_OK;
    kn_asset_record *record = kn_asset_record_of(world, asset);
    if (!record) return fail_stale(world, __func__, asset);
    if (!record->held) {
        return kn_fail(
            world, KN_ERROR_ARGUMENT, __func__,
            "you hold no reference to \"%s\"; release once for making it, and once for each retain",
            name_in(record));
    }
    if (!--record->held && !record->uses) free_asset(world, record);
    return KN_OK;
}

kn_asset_kind kn_asset_kind_of(kn_world *world, kn_asset asset) {
    const kn_asset_record *record = kn_asset_record_of(world, asset);
    return record ? record->kind : KN_ASSET_NONE;
}

const char *kn_asset_name(kn_world *world, kn_asset asset) {
    const kn_asset_record *record = kn_asset_record_of(world, asset);
    return record ? name_in(record) : "";
}

const char *kn_asset_source(kn_world *world, kn_asset asset) {
    const kn_asset_record *record = kn_asset_record_of(world, asset);
    return record && record->source ? record->source : "";
}

kn_status kn_asset_set_source(kn_world *world, kn_asset asset, const char *path) {
    kn_asset_record *record = kn_asset_record_of(world, asset);
    if (!record) return fail_stale(world, __func__, asset);
    char *copy = path && path[0] ? kn_copy_text(&world->allocator, path) : NULL;
    if (path && path[0] && !copy) return kn_fail_memory(world, __func__);
    kn_release_text(&world->allocator, record->source);
    record->source = copy;
    return KN_OK;
}

kn_asset kn_asset_next(kn_world *world, kn_asset current) {
    for (uint32_t slot = kn_asset_slot_in(current) + 1; world && slot < world->assets.records.count; slot++) {
        if (world->assets.records.items[slot].handle.bits) return world->assets.records.items[slot].handle;
    }
    return kn_asset_null;
}

uint64_t kn_asset_user(kn_world *world, kn_asset asset) {
    const kn_asset_record *record = kn_asset_record_of(world, asset);
    return record ? record->user : 0;
}

kn_status kn_asset_set_user(kn_world *world, kn_asset asset, uint64_t user) {
    kn_asset_record *record = kn_asset_record_of(world, asset);
    if (!record) return fail_stale(world, __func__, asset);
    record->user = user;
    return KN_OK;
}

uint32_t kn_asset_revision(kn_world *world, kn_asset asset) {
    const kn_asset_record *record = kn_asset_record_of(world, asset);
    return record ? record->revision : 0;
}

void kn_asset_revise(kn_world *world, kn_asset asset) {
    kn_asset_record *record = kn_asset_record_of(world, asset);
    if (!record) return;
    if (!++record->revision) record->revision = 1;
    record->is_modified = true;
}

static void take_content_of(kn_asset_record *record, const kn_asset_record *from) {
    record->content = from->content;
    record->content_size = from->content_size;
    record->digests.loaded = from->digests.loaded;
    record->digests.content_revision = 0;
}

void kn_asset_swap_contents(kn_world *world, kn_asset first, kn_asset second) {
    kn_asset_record old_first = *kn_asset_record_of(world, first);
    take_content_of(kn_asset_record_of(world, first), kn_asset_record_of(world, second));
    take_content_of(kn_asset_record_of(world, second), &old_first);
}

bool kn_asset_allow_misfit(kn_world *world, kn_asset asset) {
    kn_asset_record *record = kn_asset_record_of(world, asset);
    if (!record || !record->is_lenient) return false;
    record->misfit_count++;
    return true;
}

kn_status kn_world_set_asset_hook(kn_world *world, kn_asset_hook *hook, void *context) {
    if (!world) return KN_ERROR_ARGUMENT;
    world->assets.hook = hook;
    world->assets.hook_context = context;
    return KN_OK;
}

bool kn_asset_is_named_by_path(kn_world *world, kn_asset asset) {
    const kn_asset_record *record = kn_asset_record_of(world, asset);
    return record &&
           (record->has_path_as_name || kn_after_path(name_in(record), kn_asset_source(world, asset)));
}
