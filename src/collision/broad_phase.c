// Sorting colliders into buckets, and searching the buckets that may meet.
#include "collision/broad_phase.h"

// Every two buckets of a layer cost a search, so past this many, further filters go to the common one.
enum {
    MAX_FILTER_BUCKETS = 8
};

void kn_broad_init(kn_broad_phase *broad, const kn_allocator *allocator, const kn_kernels *kernels) {
    *broad =
        (kn_broad_phase){ .context = { .allocator = allocator, .kernels = kernels }, .buckets.count = 1 };
}

void kn_broad_release(kn_broad_phase *broad) {
    const kn_allocator *allocator = broad->context.allocator;
    for (uint32_t i = 1; i < broad->buckets.count; i++) {
        for (int tier = 0; tier < KN_TIER_COUNT; tier++)
            kn_bvh_release(&broad->buckets.items[i].tiers[tier], allocator);
        KN_RELEASE(allocator, broad->buckets.items[i].inverse_girths);
    }
    KN_RELEASE(allocator, broad->context.bounds);
    KN_RELEASE(allocator, broad->context.sort_space);
    KN_RELEASE(allocator, broad->context.batches);
    KN_RELEASE(allocator, broad->proxies);
    KN_RELEASE(allocator, broad->buckets);
    KN_RELEASE(allocator, broad->settling);
    kn_map_release(&broad->first_bucket_by_layer, allocator);
}

bool kn_broad_reserve_slot(kn_broad_phase *broad, uint32_t slot) {
    const kn_allocator *allocator = broad->context.allocator;
    if (!KN_RESERVE(allocator, broad->proxies, slot + 1) ||
        !KN_RESERVE(allocator, broad->context.bounds, slot + 1))
        return false;
    broad->context.bounds.items[0] = kn_no_bounds;
    return true;
}

// The world's layer is slot 0, which cannot be a key.
static uint64_t layer_key(uint32_t layer) {
    return (uint64_t)layer + 1;
}

static uint32_t first_bucket(const kn_broad_phase *broad, uint32_t layer) {
    return kn_map_get(&broad->first_bucket_by_layer, layer_key(layer));
}

static bool is_same_filter(kn_group_filter a, kn_group_filter b) {
    return a.groups == b.groups && a.ignores == b.ignores && a.only == b.only;
}

// Returns 0 if the layer has no such bucket yet, and leaves in `kind` the kind to make.
static uint32_t find_bucket(const kn_broad_phase *broad, uint32_t layer, kn_bucket_kind *kind,
                            kn_group_filter filter) {
    uint32_t common = 0, filter_count = 0;
    for (uint32_t index = first_bucket(broad, layer); index; index = broad->buckets.items[index].next) {
        const kn_bucket *bucket = &broad->buckets.items[index];
        if (bucket->kind == *kind && (*kind != KN_BUCKET_FILTER || is_same_filter(bucket->filter, filter)))
            return index;
        if (bucket->kind == KN_BUCKET_COMMON) common = index;
        filter_count += bucket->kind == KN_BUCKET_FILTER;
    }
    if (*kind != KN_BUCKET_FILTER || filter_count < MAX_FILTER_BUCKETS) return 0;
    *kind = KN_BUCKET_COMMON;
    return common;
}

// An unused bucket keeps its arrays, so one that empties and fills again allocates nothing.
static uint32_t open_bucket(kn_broad_phase *broad, uint32_t layer, kn_bucket_kind kind,
                            kn_group_filter filter) {
    const kn_allocator *allocator = broad->context.allocator;
    if (!broad->first_unused_bucket) {
        if (!KN_RESERVE(allocator, broad->buckets, broad->buckets.count + 1)) return 0;
        broad->first_unused_bucket = broad->buckets.count++;
    }
    uint32_t index = broad->first_unused_bucket;
    kn_bucket *bucket = &broad->buckets.items[index];
    if (!kn_bvh_reserve(&bucket->tiers[KN_TIER_MOVING], &broad->context, 1)) return 0;
    if (!kn_map_reserve(&broad->first_bucket_by_layer, allocator, broad->first_bucket_by_layer.count + 1))
        return 0;

    broad->first_unused_bucket = bucket->next;
    bucket->next = first_bucket(broad, layer);
    bucket->layer = layer;
    bucket->kind = kind;
    bucket->filter = filter;
    kn_map_put(&broad->first_bucket_by_layer, layer_key(layer), index);
    return index;
}

static void close_bucket(kn_broad_phase *broad, uint32_t index) {
    kn_bucket *buckets = broad->buckets.items, *closed = &buckets[index];
    uint32_t before = first_bucket(broad, closed->layer);
    if (before != index) {
        while (buckets[before].next != index)
            before = buckets[before].next;
        buckets[before].next = closed->next;
    } else if (closed->next) {
        kn_map_put(&broad->first_bucket_by_layer, layer_key(closed->layer), closed->next);
    } else {
        kn_map_remove(&broad->first_bucket_by_layer, layer_key(closed->layer));
    }
    closed->next = broad->first_unused_bucket;
    broad->first_unused_bucket = index;
}

static uint32_t bucket_for(kn_broad_phase *broad, uint32_t layer, const kn_collider_def *collider) {
    kn_group_filter filter = kn_group_filter_of(collider);
    kn_bucket_kind kind = kn_groups_meet(filter, filter) ? KN_BUCKET_COMMON : KN_BUCKET_FILTER;
    if (collider->is_static) kind = KN_BUCKET_STATIC;
    uint32_t index = find_bucket(broad, layer, &kind, filter);
    return index ? index : open_bucket(broad, layer, kind, filter);
}

bool kn_broad_wake(kn_broad_phase *broad, uint32_t slot, uint32_t layer, const kn_collider_def *collider) {
    kn_proxy *proxy = &broad->proxies.items[slot];
    uint32_t index = proxy->bucket ? proxy->bucket : bucket_for(broad, layer, collider);
    if (!index) return false;
    kn_bucket *bucket = &broad->buckets.items[index];
    kn_bvh *moving = &bucket->tiers[KN_TIER_MOVING];
    if (!kn_bvh_reserve(moving, &broad->context, moving->slots.count + 1)) return false;

    if (proxy->bucket) {
        kn_bvh_remove(&bucket->tiers[proxy->tier], proxy->leaf);
    } else {
        bucket->member_count++;
    }
    *proxy = (kn_proxy){ .bucket = index, .tier = KN_TIER_MOVING, .leaf = kn_bvh_add(moving, slot) };
    return true;
}

void kn_broad_remove(kn_broad_phase *broad, uint32_t slot) {
    kn_proxy *proxy = &broad->proxies.items[slot];
    if (!proxy->bucket) return;
    kn_bucket *bucket = &broad->buckets.items[proxy->bucket];
    kn_bvh_remove(&bucket->tiers[proxy->tier], proxy->leaf);
    if (--bucket->member_count == 0) close_bucket(broad, proxy->bucket);
    proxy->bucket = 0;
}

static bool may_meet(const kn_bucket *a, const kn_bucket *b) {
    if (a->kind != b->kind || a->kind == KN_BUCKET_COMMON) return true;
    return a->kind == KN_BUCKET_FILTER && kn_groups_meet(a->filter, b->filter);
}

// The moving colliders of `own` against `other`, which may be the same bucket.
static bool search_bucket(const kn_broad_phase *broad, const kn_bucket *own, const kn_bucket *other,
                          kn_batch_sink sink) {
    const kn_bvh *moving = &own->tiers[KN_TIER_MOVING];
    if (own == other && !kn_bvh_pairs_within(moving, &broad->context, sink)) return false;
    // Two moving BVHs are searched once, by the earlier bucket.
    uint32_t tier = own < other ? KN_TIER_MOVING : KN_TIER_MOVING + 1;
    uint32_t left = other->member_count - (own < other ? 0 : other->tiers[KN_TIER_MOVING].live_count);
    for (; left; left -= other->tiers[tier++].live_count) {
        if (!kn_bvh_pairs_between(moving, &other->tiers[tier], &broad->context, sink)) return false;
    }
    return true;
}

bool kn_broad_find_pairs(const kn_broad_phase *broad, kn_batch_sink sink) {
    const kn_bucket *buckets = broad->buckets.items;
    for (uint32_t own = 1; own < broad->buckets.count; own++) {
        if (!buckets[own].tiers[KN_TIER_MOVING].live_count) continue;
        for (uint32_t other = first_bucket(broad, buckets[own].layer); other; other = buckets[other].next) {
            if (may_meet(&buckets[own], &buckets[other]) &&
                !search_bucket(broad, &buckets[own], &buckets[other], sink))
                return false;
        }
    }
    return true;
}
