// Sorting colliders into buckets, and searching the buckets that may meet.
#include "collision/broad/broad_phase.h"

// Each two buckets of a layer cost a search, so past this count, new filters go to the common bucket.
enum {
    MAX_FILTER_BUCKETS = 16
};

void kn_broad_init(kn_broad_phase *broad, const kn_allocator *allocator, const kn_kernels *kernels) {
    *broad =
        (kn_broad_phase){ .context = { .allocator = allocator, .kernels = kernels }, .buckets.count = 1 };
}

void kn_broad_release(kn_broad_phase *broad) {
    const kn_allocator *allocator = broad->context.allocator;
    // After a snapshot is restored, buckets beyond the count may still own arrays.
    for (uint32_t i = 1; i < broad->buckets.capacity; i++) {
        for (int tier = 0; tier < KN_TIER_COUNT; tier++)
            kn_bvh_release(&broad->buckets.items[i].tiers[tier], allocator);
        KN_RELEASE(allocator, broad->buckets.items[i].inverse_half_perimeters);
    }
    KN_RELEASE(allocator, broad->context.order);
    KN_RELEASE(allocator, broad->context.sort_space);
    KN_RELEASE(allocator, broad->context.batches);
    KN_RELEASE(allocator, broad->context.grid_filter);
    KN_RELEASE(allocator, broad->entries);
    KN_RELEASE(allocator, broad->buckets);
    KN_RELEASE(allocator, broad->newly_resting);
    kn_map_release(&broad->first_bucket_by_space, allocator);
}

// Never zero, which is not a valid map key.
static uint64_t space_key(kn_space space) {
    return (uint64_t)space.layer * 2 + 1 + space.is_3d;
}

uint32_t kn_first_bucket(const kn_broad_phase *broad, kn_space space) {
    return kn_map_get(&broad->first_bucket_by_space, space_key(space));
}

static bool is_same_filter(kn_group_filter a, kn_group_filter b) {
    return a.groups == b.groups && a.ignores == b.ignores && a.only == b.only;
}

// Returns 0 if the space has no such bucket yet, and leaves in `kind` the kind to make.
static uint32_t find_bucket(const kn_broad_phase *broad, kn_space space, kn_bucket_kind *kind,
                            kn_group_filter filter) {
    uint32_t common = 0, filter_count = 0;
    for (uint32_t index = kn_first_bucket(broad, space); index; index = broad->buckets.items[index].next) {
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
static uint32_t open_bucket(kn_broad_phase *broad, kn_space space, kn_bucket_kind kind,
                            kn_group_filter filter) {
    const kn_allocator *allocator = broad->context.allocator;
    if (!broad->first_unused_bucket) {
        if (!KN_RESERVE(allocator, broad->buckets, broad->buckets.count + 1)) return 0;
        broad->first_unused_bucket = broad->buckets.count++;
    }
    uint32_t index = broad->first_unused_bucket;
    kn_bucket *bucket = &broad->buckets.items[index];
    for (int tier = 0; tier < KN_TIER_COUNT; tier++)
        bucket->tiers[tier].dims = space.is_3d ? 3 : 2;
    if (!kn_bvh_reserve(&bucket->tiers[KN_TIER_MOVING], &broad->context, 1)) return 0;
    if (!kn_map_reserve(&broad->first_bucket_by_space, allocator, broad->first_bucket_by_space.count + 1))
        return 0;

    broad->first_unused_bucket = bucket->next;
    bucket->next = kn_first_bucket(broad, space);
    bucket->space = space;
    bucket->kind = kind;
    bucket->filter = filter;
    kn_map_put(&broad->first_bucket_by_space, space_key(space), index);
    return index;
}

static void close_bucket(kn_broad_phase *broad, uint32_t index) {
    kn_bucket *buckets = broad->buckets.items, *closed = &buckets[index];
    uint32_t before = kn_first_bucket(broad, closed->space);
    if (before != index) {
        while (buckets[before].next != index)
            before = buckets[before].next;
        buckets[before].next = closed->next;
    } else if (closed->next) {
        kn_map_put(&broad->first_bucket_by_space, space_key(closed->space), closed->next);
    } else {
        kn_map_remove(&broad->first_bucket_by_space, space_key(closed->space));
    }
    closed->next = broad->first_unused_bucket;
    broad->first_unused_bucket = index;
}

static uint32_t bucket_for(kn_broad_phase *broad, kn_space space, const kn_pair_filter *filter) {
    kn_bucket_kind kind = kn_groups_meet(filter->masks, filter->masks) ? KN_BUCKET_COMMON : KN_BUCKET_FILTER;
    if (filter->is_static) kind = KN_BUCKET_STATIC;
    uint32_t index = find_bucket(broad, space, &kind, filter->masks);
    return index ? index : open_bucket(broad, space, kind, filter->masks);
}

void kn_broad_drop_leaf(kn_broad_phase *broad, kn_bvh *bvh, uint32_t leaf) {
    uint32_t successor = kn_bvh_remove(bvh, leaf);
    if (successor) broad->entries.items[successor].leaf = leaf;
}

bool kn_broad_wake(kn_broad_phase *broad, uint32_t slot, kn_space space, const kn_pair_filter *filter) {
    kn_proxy_entry *entry = &broad->entries.items[slot];
    uint32_t index = entry->bucket ? entry->bucket : bucket_for(broad, space, filter);
    if (!index) return false;
    kn_bucket *bucket = &broad->buckets.items[index];
    kn_bvh *moving = &bucket->tiers[KN_TIER_MOVING];
    if (!kn_bvh_reserve(moving, &broad->context, moving->slots.count + 1)) return false;

    if (entry->bucket) {
        kn_broad_drop_leaf(broad, &bucket->tiers[entry->tier], entry->leaf);
    } else {
        bucket->member_count++;
    }
    *entry = (kn_proxy_entry){ .bucket = index,
                               .tier = KN_TIER_MOVING,
                               .leaf = kn_bvh_add(moving, slot),
                               .moved_at = broad->detection - 1 };
    return true;
}

void kn_broad_remove(kn_broad_phase *broad, uint32_t slot) {
    kn_proxy_entry *entry = &broad->entries.items[slot];
    if (!entry->bucket) return;
    kn_bucket *bucket = &broad->buckets.items[entry->bucket];
    kn_broad_drop_leaf(broad, &bucket->tiers[entry->tier], entry->leaf);
    if (--bucket->member_count == 0) close_bucket(broad, entry->bucket);
    entry->bucket = 0;
}

// Searches the moving colliders of `own` against `other`, which may be the same bucket.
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
        for (uint32_t other = kn_first_bucket(broad, buckets[own].space); other;
             other = buckets[other].next) {
            if (kn_buckets_meet(&buckets[own], &buckets[other]) &&
                !search_bucket(broad, &buckets[own], &buckets[other], sink))
                return false;
        }
    }
    return true;
}

void kn_broad_probe(kn_broad_phase *broad, kn_space space, const kn_group_filter *masks,
                    const kn_leaf_search *search) {
    for (uint32_t index = kn_first_bucket(broad, space); index; index = broad->buckets.items[index].next) {
        kn_bucket *bucket = &broad->buckets.items[index];
        if (!kn_probe_enters(bucket, masks)) continue;
        bucket->tail_scanned +=
            bucket->tiers[KN_TIER_MOVING].slots.count - bucket->tiers[KN_TIER_MOVING].fitted_count;
        for (uint32_t tier = 0, left = bucket->member_count; left; left -= bucket->tiers[tier++].live_count) {
            kn_bvh_probe(&bucket->tiers[tier], &broad->context, search);
        }
    }
}
