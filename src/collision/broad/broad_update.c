// Updating the broad phase: putting idle colliders to rest, and refitting, sorting or patching the moving
// BVHs.
#include "collision/broad/broad_phase.h"

enum {
    // Long enough that a collider that moves every other step stays in the moving tier.
    STEPS_BEFORE_REST = 4,
    SMALLEST_TIER_SIZE = 64,
    SORTS_BEFORE_RETRY = 15,
    PATCH_COST = 8,    // The cost of a patch, in refits of one leaf.
    SORT_COST = 4,     // The cost of sorting one leaf, in scans of one tail leaf.
    MANY_TO_FEW = 4,   // A bucket that outnumbers its partners by this ratio is not worth sorting.
    MIN_FILTERED = 256 // A grid filter does not pay for fewer leaves.
};

// The mean growth in area or volume of the lowest nodes at which a sort is cheaper than searching them.
#define MAX_NODE_GROWTH 1.5f

static void rebuild(kn_broad_phase *broad, kn_bucket *bucket, uint32_t tier) {
    kn_bvh *bvh = &bucket->tiers[tier];
    kn_bvh_sort(bvh, &broad->context);
    kn_bvh_fit(bvh, &broad->context);
    for (uint32_t leaf = 0; leaf < bvh->slots.count; leaf++) {
        kn_proxy_entry *entry = &broad->entries.items[bvh->slots.items[leaf]];
        entry->tier = tier;
        entry->leaf = leaf;
    }
}

static bool list_newly_resting(kn_broad_phase *broad, const kn_bucket *bucket) {
    const kn_bvh *moving = &bucket->tiers[KN_TIER_MOVING];
    uint32_t steps_before_rest = bucket->kind == KN_BUCKET_STATIC ? 1 : STEPS_BEFORE_REST;
    broad->newly_resting.count = 0;
    if (bucket->moved_count >= moving->live_count) return true;
    if (!KN_RESERVE(broad->context.allocator, broad->newly_resting, moving->live_count)) return false;
    for (uint32_t leaf = 0; leaf < moving->slots.count; leaf++) {
        uint32_t slot = moving->slots.items[leaf];
        if (slot && broad->detection - broad->entries.items[slot].moved_at >= steps_before_rest)
            KN_PUSH(broad->newly_resting, slot);
    }
    return true;
}

static bool move_to_resting(kn_broad_phase *broad, kn_bucket *bucket) {
    if (!list_newly_resting(broad, bucket)) return false;
    if (!broad->newly_resting.count) return true;

    uint32_t tier = KN_TIER_MOVING + 1, count = broad->newly_resting.count + bucket->tiers[tier].live_count;
    for (uint32_t room = SMALLEST_TIER_SIZE; count > room; room *= 8)
        count += bucket->tiers[++tier].live_count;
    kn_bvh *target = &bucket->tiers[tier];
    if (!kn_bvh_reserve(target, &broad->context, count + target->slots.count - target->live_count))
        return false;

    for (kn_bvh *lower = &bucket->tiers[KN_TIER_MOVING + 1]; lower < target; lower++) {
        for (uint32_t leaf = 0; leaf < lower->slots.count; leaf++) {
            if (lower->slots.items[leaf]) kn_bvh_add_copy(target, lower, leaf);
        }
        kn_bvh_clear(lower);
    }
    kn_bvh *moving = &bucket->tiers[KN_TIER_MOVING];
    for (uint32_t i = 0; i < broad->newly_resting.count; i++) {
        uint32_t leaf = broad->entries.items[broad->newly_resting.items[i]].leaf;
        kn_bvh_add_copy(target, moving, leaf);
        kn_broad_drop_leaf(broad, moving, leaf);
    }
    rebuild(broad, bucket, tier);
    return true;
}

// The sum of the side lengths of one of the lowest nodes; 0 if the node is empty.
static float half_perimeter(const kn_bvh *bvh, uint32_t index) {
    float total = 0;
    const kn_slab *node = kn_bvh_node(bvh, 1, index / 8);
    for (uint32_t axis = 0; axis < bvh->dims; axis++)
        total += node[axis].max[index % 8] - node[axis].min[index % 8];
    return kn_max(total, 0);
}

// Each node is compared with its own size at the last sort, so a huge or distant collider cannot hide the
// rest.
static bool is_degraded(const kn_bucket *bucket) {
    const kn_bvh *moving = &bucket->tiers[KN_TIER_MOVING];
    uint32_t node_count = kn_groups_of_eight(moving->slots.count);
    float total = 0;
    for (uint32_t i = 0; i < node_count; i++) {
        float growth = half_perimeter(moving, i) * bucket->inverse_half_perimeters.items[i];
        total += growth * growth * (moving->dims == 3 ? growth : 1);
    }
    return total > MAX_NODE_GROWTH * (float)node_count;
}

// A refit keeps the order of the leaves, which stays good for as long as they move little.
static bool try_refit(kn_broad_phase *broad, kn_bucket *bucket) {
    kn_bvh *moving = &bucket->tiers[KN_TIER_MOVING];
    bool has_newcomers = moving->fitted_count < moving->slots.count;
    if (has_newcomers || moving->live_count < moving->slots.count / 2) return false;
    if (!bucket->is_outdated && !bucket->patched) return true;
    if (bucket->sorts_due) {
        bucket->sorts_due--;
        return false;
    }
    kn_bvh_fit(moving, &broad->context);
    if (!is_degraded(bucket)) {
        bucket->refits++;
        return true;
    }
    if (!bucket->refits) bucket->sorts_due = SORTS_BEFORE_RETRY;
    return false;
}

static void forget_patches(kn_bucket *bucket) {
    bucket->is_outdated = false;
    bucket->patched = bucket->tail_scanned = 0;
}

static bool update_moving(kn_broad_phase *broad, kn_bucket *bucket) {
    kn_bvh *moving = &bucket->tiers[KN_TIER_MOVING];
    uint32_t node_count = kn_groups_of_eight(moving->live_count);
    if (!KN_RESERVE(broad->context.allocator, bucket->inverse_half_perimeters, node_count)) return false;
    bool is_good = !moving->live_count || try_refit(broad, bucket);
    forget_patches(bucket);
    if (is_good) return true;

    rebuild(broad, bucket, KN_TIER_MOVING);
    for (uint32_t i = 0; i < node_count; i++)
        bucket->inverse_half_perimeters.items[i] = 1 / kn_max(half_perimeter(moving, i), FLT_MIN);
    bucket->refits = 0;
    return true;
}

static bool meets_only_a_few(const kn_broad_phase *broad, const kn_bucket *bucket) {
    if (bucket->tiers[KN_TIER_MOVING].live_count < MIN_FILTERED || kn_buckets_meet(bucket, bucket))
        return false;
    uint32_t met_count = 0;
    for (uint32_t index = kn_first_bucket(broad, bucket->space); index;
         index = broad->buckets.items[index].next) {
        if (kn_buckets_meet(bucket, &broad->buckets.items[index]))
            met_count += broad->buckets.items[index].member_count;
    }
    return met_count * MANY_TO_FEW <= bucket->tiers[KN_TIER_MOVING].live_count;
}

static bool leave_unsorted(kn_broad_phase *broad, kn_bucket *bucket) {
    if (!KN_RESERVE(broad->context.allocator, broad->context.grid_filter, 3)) return false;
    kn_bvh_fit_leaves(&bucket->tiers[KN_TIER_MOVING], &broad->context);
    forget_patches(bucket);
    return true;
}

bool kn_broad_update(kn_broad_phase *broad) {
    broad->moving_count = 0;
    for (uint32_t i = 1; i < broad->buckets.count; i++) {
        kn_bucket *bucket = &broad->buckets.items[i];
        if (!bucket->tiers[KN_TIER_MOVING].live_count) continue;
        if (!move_to_resting(broad, bucket)) return false;
        if (!(meets_only_a_few(broad, bucket) ? leave_unsorted : update_moving)(broad, bucket)) return false;
        bucket->moved_count = 0;
        broad->moving_count += bucket->tiers[KN_TIER_MOVING].live_count;
    }
    return true;
}

static bool patch(kn_broad_phase *broad, kn_bucket *bucket, kn_proxy_entry *entry) {
    kn_bvh *moving = &bucket->tiers[KN_TIER_MOVING];
    if (entry->leaf >= moving->fitted_count) return true;
    // Once the patches have cost as much as a refit, refit instead, which also tightens the nodes.
    if (++bucket->patched > moving->live_count / PATCH_COST) return false;
    if (kn_bvh_stretch(moving, &broad->context, entry->leaf)) return true;
    if (!kn_bvh_reserve(moving, &broad->context, moving->slots.count + 1)) return false;
    uint32_t left_behind = entry->leaf;
    entry->leaf = kn_bvh_add_copy(moving, moving, left_behind);
    kn_bvh_remove(moving, left_behind);
    return true;
}

void kn_broad_patch(kn_broad_phase *broad, uint32_t slot) {
    kn_proxy_entry *entry = &broad->entries.items[slot];
    kn_bucket *bucket = &broad->buckets.items[entry->bucket];
    if (!bucket->is_outdated) bucket->is_outdated = !patch(broad, bucket, entry);
}

void kn_broad_move(kn_broad_phase *broad, uint32_t slot, kn_dbox bounds, bool is_for_query) {
    kn_proxy_entry *entry = &broad->entries.items[slot];
    kn_bucket *bucket = &broad->buckets.items[entry->bucket];
    kn_put_bounds(kn_broad_proxy(broad, slot), bucket->space.is_3d, bounds, 0);
    bucket->moved_count += entry->moved_at != broad->detection;
    entry->moved_at = broad->detection;
    bucket->is_outdated |= !is_for_query;
    kn_broad_patch(broad, slot);
}

bool kn_broad_prepare(kn_broad_phase *broad, kn_space space, const kn_group_filter *masks) {
    for (uint32_t index = kn_first_bucket(broad, space); index; index = broad->buckets.items[index].next) {
        kn_bucket *bucket = &broad->buckets.items[index];
        const kn_bvh *moving = &bucket->tiers[KN_TIER_MOVING];
        if (!kn_probe_enters(bucket, masks)) continue;
        // The tail is sorted in once scanning it has cost as much as a sort.
        uint32_t tail = moving->slots.count - moving->fitted_count;
        bool is_tail_costly = tail && bucket->tail_scanned + tail > SORT_COST * moving->live_count;
        if (((bucket->is_outdated && moving->fitted_count) || is_tail_costly) &&
            !update_moving(broad, bucket))
            return false;
    }
    return true;
}
