// Snapshots: each is one block, which the modules fill in turn.
#include "collision/collision.h"
#include "motion/motion.h"
#include "scene/pointers.h"
#include "scene/snapshots.h"
#include "transform/transforms.h"

#include <kaname/snapshot.h>

typedef struct block {
    unsigned char *bytes;
    size_t capacity, size;
} block;

typedef struct snapshot_record {
    uint64_t handle;
    block saved;
} snapshot_record;

typedef struct kn_snapshots {
    KN_ARRAY(snapshot_record) records; ///< In the order of their handles.
    uint64_t latest_handle;
    /// A snapshot is saved here and then swapped in, so that no user's hook runs between measuring and
    /// saving.
    block spare;
} kn_snapshots;

static size_t snapshot_all(kn_world *world, kn_snapshot_mode mode, block saved) {
    kn_snapshot_stream stream = { world, mode, saved.bytes, 0 };
    kn_snapshot_stores(&stream);
    kn_snapshot_world(&stream);
    kn_snapshot_transforms(&stream);
    kn_snapshot_collision(&stream);
    kn_snapshot_motion(&stream);
    KN_SNAPSHOT(&stream, *world->pointers);
    return stream.used;
}

static snapshot_record *record_of(const kn_world *world, kn_snapshot snapshot) {
    if (!world || !world->snapshots) return NULL;
    snapshot_record *records = world->snapshots->records.items;
    for (uint32_t low = 0, high = world->snapshots->records.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (records[middle].handle == snapshot.bits) return &records[middle];
        if (records[middle].handle < snapshot.bits) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

static snapshot_record *require_record(kn_world *world, const char *call, kn_snapshot snapshot,
                                       kn_status *status) {
    *status = kn_require_idle(world, call);
    snapshot_record *record = *status == KN_OK ? record_of(world, snapshot) : NULL;
    if (*status == KN_OK && !record)
        *status = kn_fail(world, KN_ERROR_STALE, call,
                          "the snapshot is null or was destroyed; take one with kn_snapshot_take");
    return record;
}

static void release_block(kn_world *world, block saved) {
    kn_count_snapshot_references(world, saved.bytes, -1);
    kn_release(&world->allocator, saved.bytes, saved.capacity);
}

static kn_status fill(kn_world *world, const char *call, snapshot_record *record) {
    for (const kn_store *store = world->stores.oldest; store; store = store->newer) {
        kn_status status = store->owners.count ? kn_require_copyable(world, call, store) : KN_OK;
        if (status != KN_OK) return status;
    }
    block *spare = &world->snapshots->spare, old = record->saved;
    size_t size = snapshot_all(world, KN_SNAPSHOT_MEASURE, (block){ 0 });
    if (size > spare->capacity) {
        // With headroom, so that a size that wavers from step to step does not allocate again.
        block larger = { kn_allocate(&world->allocator, size + size / 8), size + size / 8, 0 };
        if (!larger.bytes) return kn_fail_memory(world, call);
        kn_release(&world->allocator, spare->bytes, spare->capacity);
        *spare = larger;
    }
    spare->size = snapshot_all(world, KN_SNAPSHOT_SAVE, *spare);
    record->saved = *spare;
    *spare = old;
    kn_count_snapshot_references(world, record->saved.bytes, 1);
    if (old.bytes) kn_count_snapshot_references(world, old.bytes, -1);
    return KN_OK;
}

kn_snapshot kn_snapshot_take(kn_world *world) {
    kn_snapshot none = { 0 };
    if (kn_require_idle(world, __func__) != KN_OK) return none;
    if (!world->snapshots) world->snapshots = kn_allocate(&world->allocator, sizeof *world->snapshots);
    kn_snapshots *all = world->snapshots;
    if (!all || !KN_RESERVE(&world->allocator, all->records, all->records.count + 1)) {
        kn_fail_memory(world, __func__);
        return none;
    }
    snapshot_record record = { .handle = all->latest_handle + 1 };
    if (fill(world, __func__, &record) != KN_OK) return none;
    KN_PUSH(all->records, record);
    return (kn_snapshot){ ++all->latest_handle };
}

kn_status kn_snapshot_retake(kn_world *world, kn_snapshot snapshot) {
    kn_status status;
    snapshot_record *record = require_record(world, __func__, snapshot, &status);
    return record ? fill(world, __func__, record) : status;
}

kn_status kn_snapshot_restore(kn_world *world, kn_snapshot snapshot) {
    kn_status status;
    const snapshot_record *record = require_record(world, __func__, snapshot, &status);
    if (!record) return status;
    snapshot_all(world, KN_SNAPSHOT_RESTORE, record->saved);
    kn_stores_restored(world);
    return KN_OK;
}

void kn_snapshot_destroy(kn_world *world, kn_snapshot snapshot) {
    snapshot_record *record = record_of(world, snapshot);
    if (!record || kn_require_world(world, __func__) != KN_OK) return;
    release_block(world, record->saved);
    const snapshot_record *end = world->snapshots->records.items + --world->snapshots->records.count;
    for (; record < end; record++)
        record[0] = record[1];
}

size_t kn_snapshot_size(kn_world *world, kn_snapshot snapshot) {
    const snapshot_record *record = record_of(world, snapshot);
    return record ? record->saved.size : 0;
}

void kn_snapshots_release(kn_world *world) {
    kn_snapshots *all = world->snapshots;
    if (!all) return;
    while (all->records.count)
        release_block(world, all->records.items[--all->records.count].saved);
    kn_release(&world->allocator, all->spare.bytes, all->spare.capacity);
    KN_RELEASE(&world->allocator, all->records);
    kn_release(&world->allocator, all, sizeof *all);
    world->snapshots = NULL;
}
