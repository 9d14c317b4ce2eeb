// The collider component.
#include "collision/state.h"
#include "world/blob.h"

#include <string.h>

static void deactivate_collider(kn_world *world, uint32_t slot) {
    kn_collision *collision = world->collision;
    kn_exit_reason reason =
        kn_node_at(world, slot)->flags & KN_NODE_DYING ? KN_EXIT_DESTROYED : KN_EXIT_DISABLED;
    kn_broad_remove(&collision->broad, slot);
    collision->delivered.has_removals = true;
    kn_pairs_end_all_of(&collision->pairs, world, slot, reason);
    kn_watch(world, slot, false);
    kn_movers_refresh(world, slot);
    if (reason == KN_EXIT_DISABLED) kn_suspend_sweep_start(world, slot);
}

// Called after a change to the collider, or to its entity's layer or activity. An active collider keeps its
// pairs, and the next detection puts it in the right bucket.
static void refresh_collider(kn_world *world, uint32_t slot) {
    kn_collision *collision = world->collision;
    if (!kn_is_active_at(world, slot)) {
        deactivate_collider(world, slot);
        return;
    }
    kn_broad_remove(&collision->broad, slot);
    if (collision->pairs.first_edges.items[slot]) kn_slot_set_add(&collision->recheck, slot);
    kn_watch(world, slot, true);
    kn_movers_refresh(world, slot);
    kn_resume_sweep_start(world, slot);
}

static void release_collider(void *item, kn_entity owner, void *context) {
    (void)item;
    kn_world *world = context;
    deactivate_collider(world, kn_slot_in(owner));
    kn_remove_kinematic(world, kn_slot_in(owner));
    kn_forget_sweep_start(world, kn_slot_in(owner));
}

static void count_collider(kn_world *world, const void *item, int change) {
    kn_collider_count(world, &world->collision->geometries, item, change);
}

static bool reserve_slot(kn_world *world, uint32_t slot, const kn_collider *collider) {
    const kn_allocator *allocator = &world->allocator;
    kn_collision *collision = world->collision;
    return KN_RESERVE(allocator, collision->local_proxies, slot + 1) &&
           (!collider->is_3d || kn_reserve_depth(world)) &&
           KN_RESERVE(allocator, collision->pairs.first_edges, slot + 1) &&
           kn_slot_set_reserve(&collision->recheck, allocator, slot) &&
           KN_RESERVE(allocator, collision->broad.entries, slot + 1) &&
           kn_store_reserve(world, &collision->colliders, slot) &&
           kn_slot_set_reserve(&collision->moved, allocator, slot) &&
           (!collider->swept || (kn_slot_set_reserve(&collision->waiting, allocator, slot) &&
                                 kn_store_reserve(world, &collision->sweep_starts, slot)));
}

static void set_local_proxy(kn_world *world, uint32_t slot, const kn_collider *collider) {
    world->collision->local_proxies.items[slot] = kn_local_proxy_of(collider);
    if (collider->is_3d) kn_give_depth(world, slot);
}

static bool clone_collider(kn_world *world, kn_store *store, uint32_t from, uint32_t to) {
    kn_collider original = *kn_collider_at(world, from);
    if (!reserve_slot(world, to, &original)) return false;
    kn_store_clone(world, store, from, to);
    set_local_proxy(world, to, &original);
    if (original.swept) kn_add_sweep_start(world, to, true);
    refresh_collider(world, to);
    return true;
}

void kn_colliders_register(kn_world *world) {
    static const kn_field owner = KN_FIELD(kn_collider, filter.owner, KN_FIELD_ENTITY);
    kn_collision *collision = world->collision;
    collision->sweep_starts = (kn_store){ .item_size = sizeof(kn_sweep_start), .is_not_cloned = true };
    collision->colliders = (kn_store){ .item_size = sizeof(kn_collider),
                                       .release = release_collider,
                                       .owner_changed = refresh_collider,
                                       .context = world,
                                       .count_references = count_collider,
                                       .fields = &owner,
                                       .field_count = 1,
                                       .clone = clone_collider };
    kn_store_register(world, &collision->sweep_starts);
    kn_store_register(world, &collision->colliders);
}

// Stores a collider whose slot is reserved, and tells the pairs, the sweeps, the broad phase and the movers.
static void install(kn_world *world, uint32_t slot, const kn_collider *made) {
    kn_collision *collision = world->collision;
    kn_collider *collider = kn_store_ensure(world, &collision->colliders, slot);
    if (made->swept != collider->swept || made->is_3d != collider->is_3d) {
        kn_forget_sweep_start(world, slot);
        if (made->swept) kn_add_sweep_start(world, slot, false);
    }
    *collider = *made;
    collision->has_shown |= made->show;
    for (uint32_t edge = collision->pairs.first_edges.items[slot]; edge;
         edge = kn_next_edge(&collision->pairs, edge)) {
        kn_pair_at(&collision->pairs, edge / 2)->groups[edge % 2] = made->filter.masks.groups;
    }
    set_local_proxy(world, slot, made);
    refresh_collider(world, slot);
}

kn_status kn_put_collider(kn_world *world, const char *call, uint32_t slot, const void *def,
                          uint32_t source) {
    static const kn_collider_def defaults;
    kn_collision *collision = world->collision;
    kn_collider made;
    kn_status status = kn_collider_make(world, &collision->geometries, call, def ? def : &defaults,
                                        kn_store_find(&collision->colliders, source), &made);
    if (status != KN_OK) return status;
    if (!reserve_slot(world, slot, &made)) {
        count_collider(world, &made, -1);
        return kn_fail_memory(world, call);
    }
    // The old collider is released only now, since `def` may point into it.
    count_collider(world, kn_store_ensure(world, &collision->colliders, slot), -1);
    install(world, slot, &made);
    return KN_OK;
}

static kn_status require_collider(kn_world *world, const char *call, kn_entity entity) {
    kn_status status = kn_require_alive(world, call, entity);
    if (status != KN_OK || kn_collider_exists(world, entity)) return status;
    return kn_fail(world, KN_ERROR_MISSING, call,
                   "the entity has no collider; give it one with kn_collider_add");
}

kn_status kn_add_collider(kn_world *world, const char *call, kn_entity entity, const kn_collider_def *def) {
    kn_status status = kn_require_alive(world, call, entity);
    if (status != KN_OK) return status;
    if (kn_collider_exists(world, entity)) {
        return kn_fail(
            world, KN_ERROR_EXISTS, call,
            "the entity has a collider already; change it with kn_collider_set, which takes several shapes");
    }
    return kn_put_collider(world, call, kn_slot_in(entity), def, 0);
}

kn_status kn_collider_add(kn_world *world, kn_entity entity, const kn_collider_def *def) {
    return kn_add_collider(world, __func__, entity, def);
}

kn_status kn_collider_set(kn_world *world, kn_entity entity, const kn_collider_def *def) {
    kn_status status = require_collider(world, __func__, entity);
    return status == KN_OK ? kn_put_collider(world, __func__, kn_slot_in(entity), def, kn_slot_in(entity))
                           : status;
}

kn_collider_def kn_collider_get(kn_world *world, kn_entity entity) {
    if (!kn_collider_exists(world, entity)) return (kn_collider_def){ .shape = KN_SHAPE_RECT };
    return kn_collider_to_def(kn_collider_at(world, kn_slot_in(entity)));
}

bool kn_collider_exists(kn_world *world, kn_entity entity) {
    return world && kn_store_has(&world->collision->colliders, kn_slot_of(world, entity));
}

kn_status kn_collider_remove(kn_world *world, kn_entity entity) {
    kn_status status = require_collider(world, __func__, entity);
    if (status == KN_OK) kn_store_remove(world, &world->collision->colliders, kn_slot_in(entity));
    return status;
}

bool kn_collider_is_shown(const kn_world *world, uint32_t slot) {
    return world->collision->has_shown && kn_store_has(&world->collision->colliders, slot) &&
           kn_collider_at(world, slot)->show;
}

bool kn_collider_may_block(const kn_world *world, uint32_t slot) {
    return kn_store_has(&world->collision->colliders, slot) && kn_collider_at(world, slot)->may_block;
}

kn_status kn_collider_set_show(kn_world *world, kn_entity entity, bool show) {
    kn_status status = require_collider(world, __func__, entity);
    if (status != KN_OK) return status;
    kn_collider *collider = kn_store_at(&world->collision->colliders, kn_slot_in(entity));
    collider->show = show;
    world->collision->has_shown |= show;
    return KN_OK;
}

// Sets one field of the stored collider, which keeps its geometry and its grid.
static kn_status set_field(kn_world *world, const char *call, kn_entity entity, size_t offset,
                           const void *value, size_t size) {
    kn_status status = require_collider(world, call, entity);
    if (status != KN_OK) return status;
    uint32_t slot = kn_slot_in(entity);
    kn_collider changed = *kn_collider_at(world, slot);
    if (memcmp((char *)&changed + offset, value, size) == 0) return KN_OK;
    memcpy((char *)&changed + offset, value, size);
    changed.may_block = kn_has_blocking_shape(&changed);
    if (!reserve_slot(world, slot, &changed)) return kn_fail_memory(world, call);
    install(world, slot, &changed);
    return KN_OK;
}

#define SET_FIELD(field, value)                                                                              \
    set_field(world, __func__, entity, offsetof(kn_collider, field), &(value), sizeof(value))

kn_status kn_collider_set_solid(kn_world *world, kn_entity entity, bool solid) {
    return SET_FIELD(solid, solid);
}

kn_status kn_collider_set_one_way(kn_world *world, kn_entity entity, bool one_way) {
    return SET_FIELD(one_way, one_way);
}

kn_status kn_collider_set_swept(kn_world *world, kn_entity entity, bool swept) {
    return SET_FIELD(swept, swept);
}

kn_status kn_collider_set_static(kn_world *world, kn_entity entity, bool is_static) {
    return SET_FIELD(filter.is_static, is_static);
}

kn_status kn_collider_set_groups(kn_world *world, kn_entity entity, uint64_t groups) {
    return SET_FIELD(filter.masks.groups, groups);
}

kn_status kn_collider_set_ignores(kn_world *world, kn_entity entity, uint64_t groups) {
    return SET_FIELD(filter.masks.ignores, groups);
}

kn_status kn_collider_set_only(kn_world *world, kn_entity entity, uint64_t groups) {
    return SET_FIELD(filter.masks.only, groups);
}

kn_status kn_collider_set_owner(kn_world *world, kn_entity entity, kn_entity owner) {
    return SET_FIELD(filter.owner, owner);
}

kn_status kn_collider_set_offset2(kn_world *world, kn_entity entity, kn_vec2 offset) {
    if (!kn_finite2(offset)) return kn_fail_not_finite(world, __func__, "offset");
    return SET_FIELD(offset, offset);
}

kn_status kn_collider_set_offset3(kn_world *world, kn_entity entity, kn_vec3 offset) {
    if (!kn_finite3(offset)) return kn_fail_not_finite(world, __func__, "offset");
    return SET_FIELD(offset, offset);
}

// Null outside the grid.
static uint32_t *tile_at(kn_grid *grid, int32_t column, int32_t row) {
    if (!grid || column < 0 || row < 0 || column >= grid->def.columns || row >= grid->def.rows) return NULL;
    return &grid->tiles[(size_t)row * (size_t)grid->def.columns + (size_t)column];
}

uint32_t kn_collider_tile(kn_world *world, kn_entity entity, int32_t column, int32_t row) {
    const uint32_t *tile = kn_collider_exists(world, entity)
                               ? tile_at(kn_collider_at(world, kn_slot_in(entity))->grid, column, row)
                               : NULL;
    return tile ? *tile : 0;
}

kn_status kn_set_grid_tile(kn_world *world, const char *call, kn_entity entity, int32_t column, int32_t row,
                           uint32_t tile) {
    kn_status status = require_collider(world, call, entity);
    if (status != KN_OK) return status;
    uint32_t slot = kn_slot_in(entity);
    kn_grid *grid = kn_collider_at(world, slot)->grid;
    if (!grid)
        return kn_fail(world, KN_ERROR_MISSING, call, "the collider is not a grid; give its definition one");
    const uint32_t *stored = tile_at(grid, column, row);
    if (!stored) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "column %d, row %d is outside the grid of %d by %d",
                       (int)column, (int)row, (int)grid->def.columns, (int)grid->def.rows);
    }
    status = kn_check_tile(world, call, &grid->def, column, row, tile);
    if (status != KN_OK || *stored == tile) return status;
    grid = kn_blob_own(world, grid);
    if (!grid) return kn_fail_memory(world, call);
    grid->def.tiles = grid->tiles;
    kn_collider *collider = kn_store_at(&world->collision->colliders, slot);
    collider->grid = grid;
    uint32_t *cell = tile_at(grid, column, row);
    bool was_empty = !grid->filled_count;
    grid->filled_count += (tile != 0) - (*cell != 0);
    *cell = tile;
    if (was_empty || !grid->filled_count) {
        collider->may_block = kn_has_blocking_shape(collider);
        refresh_collider(world, slot);
        return KN_OK;
    }
    if (!kn_is_active_at(world, slot)) return KN_OK;
    kn_wake_near_tile(world, slot, column, row);
    kn_movers_tile_changed(world, slot, column, row);
    return KN_OK;
}

kn_status kn_collider_set_tile(kn_world *world, kn_entity entity, int32_t column, int32_t row,
                               uint32_t tile) {
    return kn_set_grid_tile(world, __func__, entity, column, row, tile);
}
