// The collider component.
#include "collision/state.h"

void kn_doubt_pairs(kn_collision *collision, uint32_t slot) {
    if (collision->is_doubtful.items[slot] || !collision->pairs.first_edges.items[slot]) return;
    collision->is_doubtful.items[slot] = true;
    KN_PUSH(collision->doubtful, slot);
}

static void withdraw(kn_world *world, uint32_t slot) {
    kn_exit_reason reason =
        kn_node_at(world, slot)->flags & KN_NODE_DYING ? KN_EXIT_DESTROYED : KN_EXIT_DISABLED;
    kn_broad_remove(&world->collision->broad, slot);
    kn_pairs_end_all_of(&world->collision->pairs, world, slot, reason);
    kn_watch(world, slot, false);
}

// After a change to the collider, or to its entity's layer or activity. An active collider keeps its pairs,
// and the next detection puts it in the bucket that it now belongs in.
static void refile(kn_world *world, uint32_t slot) {
    if (!kn_is_active_at(world, slot)) {
        withdraw(world, slot);
        return;
    }
    kn_broad_remove(&world->collision->broad, slot);
    kn_doubt_pairs(world->collision, slot);
    kn_watch(world, slot, true);
}

static void release_collider(void *item, kn_entity owner, void *context) {
    (void)item;
    withdraw(context, kn_slot_in(owner));
}

void kn_colliders_register(kn_world *world) {
    kn_store *store = &world->collision->colliders;
    *store = (kn_store){ .item_size = sizeof(kn_collider_def),
                         .release = release_collider,
                         .owner_changed = refile,
                         .context = world };
    kn_store_register(world, store);
}

// What is wrong with a definition, or null.
static const char *fault_in(const kn_collider_def *def) {
    kn_vec3 size = kn_from_array(def->size);
    if ((unsigned)def->shape > KN_SHAPE_CIRCLE) return "no such shape; use a KN_SHAPE_ constant";
    if (!kn_finite3(size) || !isfinite(def->radius) || !kn_finite3(kn_from_array(def->offset))) {
        return "the size, radius or offset is NaN or infinite; look for a division by zero or an overflow";
    }
    if (size.x < 0 || size.y < 0 || size.z < 0 || def->radius < 0)
        return "the size or radius is negative; to mirror, flip the entity";
    if (def->shape == KN_SHAPE_RECT && def->radius != 0)
        return "a rectangle has no radius; set .shape = KN_SHAPE_CIRCLE";
    if (def->shape == KN_SHAPE_CIRCLE && !kn_equal3(size, kn_vec3_zero))
        return "a circle has no size; give a radius, and scale the entity for an ellipse";
    return NULL;
}

static bool reserve_slot(kn_world *world, uint32_t slot) {
    const kn_allocator *allocator = &world->allocator;
    kn_collision *collision = world->collision;
    return KN_RESERVE(allocator, collision->bodies, slot + 1) &&
           KN_RESERVE(allocator, collision->pairs.first_edges, slot + 1) &&
           KN_RESERVE(allocator, collision->doubtful, slot + 1) &&
           KN_RESERVE(allocator, collision->is_doubtful, slot + 1) &&
           kn_broad_reserve_slot(&collision->broad, slot);
}

static kn_status put_collider(kn_world *world, const char *call, uint32_t slot, const kn_collider_def *def) {
    static const kn_collider_def defaults;
    if (!def) def = &defaults;
    const char *fault = fault_in(def);
    if (fault) return kn_fail(world, KN_ERROR_ARGUMENT, call, "%s", fault);

    kn_collider_def *collider =
        reserve_slot(world, slot) ? kn_store_ensure(world, &world->collision->colliders, slot) : NULL;
    if (!collider) return kn_fail_memory(world, call);
    *collider = *def;
    const kn_pair_table *pairs = &world->collision->pairs;
    for (uint32_t edge = pairs->first_edges.items[slot]; edge; edge = kn_next_edge(pairs, edge)) {
        kn_pair_at(pairs, edge / 2)->groups[edge % 2] = def->groups;
    }
    refile(world, slot);
    return KN_OK;
}

static kn_status require_collider(kn_world *world, const char *call, kn_entity entity) {
    kn_status status = kn_require_alive(world, call, entity);
    if (status != KN_OK || kn_collider_exists(world, entity)) return status;
    return kn_fail(world, KN_ERROR_MISSING, call,
                   "the entity has no collider; give it one with kn_collider_add");
}

kn_status kn_collider_add(kn_world *world, kn_entity entity, const kn_collider_def *def) {
    kn_status status = kn_require_alive(world, __func__, entity);
    if (status != KN_OK) return status;
    if (kn_collider_exists(world, entity)) {
        return kn_fail(
            world, KN_ERROR_EXISTS, __func__,
            "the entity has a collider already; change it with kn_collider_set, or give a child another");
    }
    return put_collider(world, __func__, kn_slot_in(entity), def);
}

kn_status kn_collider_set(kn_world *world, kn_entity entity, const kn_collider_def *def) {
    kn_status status = require_collider(world, __func__, entity);
    return status == KN_OK ? put_collider(world, __func__, kn_slot_in(entity), def) : status;
}

kn_collider_def kn_collider_get(kn_world *world, kn_entity entity) {
    return kn_collider_exists(world, entity) ? *kn_collider_at(world, kn_slot_in(entity))
                                             : (kn_collider_def){ .shape = KN_SHAPE_RECT };
}

bool kn_collider_exists(kn_world *world, kn_entity entity) {
    return world && kn_store_has(&world->collision->colliders, kn_slot_of(world, entity));
}

kn_status kn_collider_remove(kn_world *world, kn_entity entity) {
    kn_status status = require_collider(world, __func__, entity);
    if (status == KN_OK) kn_store_remove(world, &world->collision->colliders, kn_slot_in(entity));
    return status;
}
