// The upkeep of the broad phase: letting still colliders rest, and refitting, sorting or patching the moving.
#include "collision/broad/broad_phase.h"

enum {
    STEPS_BEFORE_REST = 4, // Long enough that what moves on every other step stays where it is.
    SMALLEST_TIER_SIZE = 64,
    SORTS_BEFORE_RETRY = 15,
    PATCH_COST = 8, // In refits of one leaf.
    SORT_COST = 4   // Of one leaf, in looks at a leaf of the tail.
};

// How much the lowest nodes may grow in area, on average, before a sort is cheaper than searching them.
#define MAX_SWELLING 1.4f

static void rebuild(kn_broad_phase *broad, kn_bucket *bucket, uint32_t tier) {
    kn_bvh *bvh = &bucket->tiers[tier];
    kn_bvh_sort(bvh, &broad->context);
    kn_bvh_fit(bvh, &broad->context);
    for (uint32_t leaf = 0; leaf < bvh->slots.count; leaf++) {
        kn_proxy *proxy = &broad->proxies.items[bvh->slots.items[leaf]];
        proxy->tier = tier;
        proxy->leaf = leaf;
    }
}

static bool list_settling(kn_broad_phase *broad, const kn_bucket *bucket) {
    const kn_bvh *moving = &bucket->tiers[KN_TIER_MOVING];
    uint32_t patience = bucket->kind == KN_BUCKET_STATIC ? 1 : STEPS_BEFORE_REST;
    broad->settling.count = 0;
    if (bucket->moved_count >= moving->live_count) return true;
    if (!KN_RESERVE(broad->context.allocator, broad->settling, moving->live_count)) return false;
    for (uint32_t leaf = 0; leaf < moving->slots.count; leaf++) {
        uint32_t slot = moving->slots.items[leaf];
        if (slot && broad->detection - broad->proxies.items[slot].moved_at >= patience)
            KN_PUSH(broad->settling, slot);
    }
    return true;
}

static bool settle(kn_broad_phase *broad, kn_bucket *bucket) {
    if (!list_settling(broad, bucket)) return false;
    if (!broad->settling.count) return true;

    uint32_t tier = KN_TIER_MOVING + 1, count = broad->settling.count + bucket->tiers[tier].live_count;
    for (uint32_t room = SMALLEST_TIER_SIZE; count > room; room *= 8)
        count += bucket->tiers[++tier].live_count;
    kn_bvh *target = &bucket->tiers[tier];
    if (!kn_bvh_reserve(target, &broad->context, count + target->slots.count - target->live_count))
        return false;

    for (kn_bvh *lower = &bucket->tiers[KN_TIER_MOVING + 1]; lower < target; lower++) {
        for (uint32_t leaf = 0; leaf < lower->slots.count; leaf++) {
            if (lower->slots.items[leaf]) kn_bvh_add(target, lower->slots.items[leaf]);
        }
        kn_bvh_clear(lower);
    }
    for (uint32_t i = 0; i < broad->settling.count; i++) {
        uint32_t slot = broad->settling.items[i];
        kn_bvh_remove(&bucket->tiers[KN_TIER_MOVING], broad->proxies.items[slot].leaf);
        kn_bvh_add(target, slot);
    }
    rebuild(broad, bucket, tier);
    return true;
}

// Half the perimeter of one of the lowest nodes; 0 if it is empty.
static float girth(const kn_bvh *bvh, uint32_t index) {
    float total = 0;
    for (int view = 0; view <= bvh->is_3d; view++) {
        const kn_bvh_node *node = &kn_bvh_level(bvh, view, 1)[index / 8];
        uint32_t lane = index % 8;
        total += (node->max_x[lane] - node->min_x[lane]) + (node->max_y[lane] - node->min_y[lane]);
    }
    return kn_max(total, 0);
}

// Each node is measured against itself, so that neither a huge collider nor a far one hides the rest.
static bool has_swollen(const kn_bucket *bucket) {
    const kn_bvh *moving = &bucket->tiers[KN_TIER_MOVING];
    uint32_t node_count = kn_groups_of_eight(moving->slots.count);
    float total = 0;
    for (uint32_t i = 0; i < node_count; i++) {
        float growth = girth(moving, i) * bucket->inverse_girths.items[i];
        total += growth * growth;
    }
    return total > MAX_SWELLING * (float)node_count;
}

// A refit keeps the order of the leaves, which stays good for as long as they move little.
static bool try_refit(kn_broad_phase *broad, kn_bucket *bucket) {
    kn_bvh *moving = &bucket->tiers[KN_TIER_MOVING];
    bool has_newcomers = moving->fitted_count < moving->slots.count;
    if (has_newcomers || moving->live_count < moving->slots.count / 2) return false;
    if (!bucket->unpatched && !bucket->patched) return true;
    if (bucket->sorts_due) {
        bucket->sorts_due--;
        return false;
    }
    kn_bvh_fit(moving, &broad->context);
    if (!has_swollen(bucket)) {
        bucket->refits++;
        return true;
    }
    if (!bucket->refits) bucket->sorts_due = SORTS_BEFORE_RETRY;
    return false;
}

static bool update_moving(kn_broad_phase *broad, kn_bucket *bucket) {
    kn_bvh *moving = &bucket->tiers[KN_TIER_MOVING];
    uint32_t node_count = kn_groups_of_eight(moving->live_count);
    if (!KN_RESERVE(broad->context.allocator, bucket->inverse_girths, node_count)) return false;
    bool is_good = !moving->live_count || try_refit(broad, bucket);
    bucket->unpatched = bucket->patched = bucket->tail_scanned = 0;
    if (is_good) return true;

    rebuild(broad, bucket, KN_TIER_MOVING);
    for (uint32_t i = 0; i < node_count; i++)
        bucket->inverse_girths.items[i] = 1 / kn_max(girth(moving, i), FLT_MIN);
    bucket->refits = 0;
    return true;
}

bool kn_broad_update(kn_broad_phase *broad) {
    broad->moving_count = 0;
    for (uint32_t i = 1; i < broad->buckets.count; i++) {
        kn_bucket *bucket = &broad->buckets.items[i];
        if (!bucket->tiers[KN_TIER_MOVING].live_count) continue;
        if (!settle(broad, bucket) || !update_moving(broad, bucket)) return false;
        bucket->moved_count = 0;
        broad->moving_count += bucket->tiers[KN_TIER_MOVING].live_count;
    }
    return true;
}

void kn_broad_patch(kn_broad_phase *broad, uint32_t slot) {
    kn_proxy *proxy = &broad->proxies.items[slot];
    kn_bucket *bucket = &broad->buckets.items[proxy->bucket];
    kn_bvh *moving = &bucket->tiers[KN_TIER_MOVING];
    if (bucket->unpatched > 1) return;
    if (proxy->leaf < moving->fitted_count) {
        // Once the patches have cost as much as a refit, it is time for one; which also tightens the nodes.
        if (++bucket->patched > moving->live_count / PATCH_COST) return;
        if (!kn_bvh_stretch(moving, &broad->context, proxy->leaf)) {
            if (!kn_bvh_reserve(moving, &broad->context, moving->slots.count + 1)) return;
            uint32_t left_behind = proxy->leaf;
            proxy->leaf = kn_bvh_add(moving, slot);
            kn_bvh_remove(moving, left_behind);
        }
    }
    bucket->unpatched = 0;
}

bool kn_broad_prepare(kn_broad_phase *broad, kn_space space) {
    for (uint32_t index = kn_first_bucket(broad, space); index; index = broad->buckets.items[index].next) {
        kn_bucket *bucket = &broad->buckets.items[index];
        const kn_bvh *moving = &bucket->tiers[KN_TIER_MOVING];
        // Likewise, the tail is sorted in once looking through it has cost as much as that does.
        uint32_t tail = moving->slots.count - moving->fitted_count;
        bool is_tail_dear = tail && bucket->tail_scanned + tail > SORT_COST * moving->live_count;
        if ((bucket->unpatched || is_tail_dear) && !update_moving(broad, bucket)) return false;
    }
    return true;
}
