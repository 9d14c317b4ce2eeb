// The collision module's part of a snapshot. The BVHs are copied rather than built again, which is both
// faster and exact.
#include "collision/mover/mover.h"

#include <string.h>

static void keep_bvh(kn_keeper *keeper, kn_bvh *bvh) {
    KN_KEEP(keeper, bvh->slots.count);
    KN_KEEP(keeper, bvh->live_count);
    KN_KEEP(keeper, bvh->fitted_count);
    KN_KEEP(keeper, bvh->dims);
    if (!bvh->slots.count) return;
    kn_keep_bytes(keeper, bvh->slots.items, bvh->slots.count * sizeof(uint32_t));
    kn_keep_bytes(keeper, bvh->bodies.items, bvh->slots.count * kn_body_width(bvh->dims) * sizeof(float));
    if (!bvh->fitted_count) return;
    KN_KEEP(keeper, bvh->height);
    KN_KEEP(keeper, bvh->level_start);
    kn_keep_bytes(keeper, bvh->slabs.items,
                  sizeof(kn_slab) * bvh->dims * (bvh->level_start[bvh->height] + 1));
}

static void keep_bucket(kn_keeper *keeper, kn_bucket *bucket) {
    kn_keep_bytes(keeper, bucket, offsetof(kn_bucket, inverse_girths));
    KN_KEEP_TABLE(keeper, bucket->inverse_girths);
    for (int tier = 0; tier < KN_TIER_COUNT; tier++)
        keep_bvh(keeper, &bucket->tiers[tier]);
}

// It keeps its arrays, for when it is opened again.
static void make_as_new(kn_bucket *bucket) {
    memset(bucket, 0, offsetof(kn_bucket, inverse_girths));
    for (int tier = 0; tier < KN_TIER_COUNT; tier++)
        kn_bvh_clear(&bucket->tiers[tier]);
}

static void keep_broad_phase(kn_keeper *keeper, kn_broad_phase *broad) {
    uint32_t present_count = broad->buckets.count;
    KN_KEEP(keeper, broad->buckets.count);
    for (uint32_t i = 1; i < broad->buckets.count; i++)
        keep_bucket(keeper, &broad->buckets.items[i]);
    for (uint32_t i = broad->buckets.count; i < present_count; i++)
        make_as_new(&broad->buckets.items[i]);
    KN_KEEP_TABLE(keeper, broad->proxies);
    kn_keep_map(keeper, &broad->first_bucket_by_space);
    KN_KEEP(keeper, broad->first_unused_bucket);
    KN_KEEP(keeper, broad->detection);
}

static void keep_pairs(kn_keeper *keeper, kn_pair_table *pairs) {
    KN_KEEP_ARRAY(keeper, pairs->states);
    KN_KEEP_TABLE(keeper, pairs->seen_at);
    KN_KEEP(keeper, pairs->stamp);
    kn_keep_map(keeper, &pairs->by_slots);
    KN_KEEP_TABLE(keeper, pairs->first_edges);
    KN_KEEP_ARRAY(keeper, pairs->ended);
    KN_KEEP_ARRAY(keeper, pairs->unused);
    KN_KEEP(keeper, pairs->used_count);
    KN_KEEP(keeper, pairs->last_hit);
}

static void keep_delivered(kn_keeper *keeper, kn_delivered *delivered) {
    KN_KEEP_ARRAY(keeper, delivered->exits);
    KN_KEEP_ARRAY(keeper, delivered->enters);
    KN_KEEP_ARRAY(keeper, delivered->bumps);
    KN_KEEP_ARRAY(keeper, delivered->hits);
    KN_KEEP(keeper, delivered->has_current_hits);
    KN_KEEP(keeper, delivered->has_casualties);
    KN_KEEP_ARRAY(keeper, delivered->passed);
}

static void keep_set(kn_keeper *keeper, kn_slot_set *set) {
    KN_KEEP_ARRAY(keeper, set->slots);
    KN_KEEP_TABLE(keeper, set->is_member);
}

static void keep_movers(kn_keeper *keeper, kn_mover_system *system) {
    KN_KEEP_TABLE(keeper, system->envelopes);
    keep_broad_phase(keeper, &system->broad);
    KN_KEEP_ARRAY(keeper, system->changes);
    keep_set(keeper, &system->unsettled);
    keep_set(keeper, &system->active);
    keep_set(keeper, &system->crowded);
}

void kn_keep_collision(kn_keeper *keeper) {
    kn_collision *collision = keeper->world->collision;
    KN_KEEP_TABLE(keeper, collision->forms);
    keep_broad_phase(keeper, &collision->broad);
    keep_pairs(keeper, &collision->pairs);
    keep_delivered(keeper, &collision->delivered);
    keep_set(keeper, &collision->doubtful);
    keep_set(keeper, &collision->trailing);
    keep_set(keeper, &collision->waiting);
    KN_KEEP_TABLE(keeper, collision->past_poses);
    KN_KEEP(keeper, collision->past_poses_last);
    KN_KEEP_ARRAY(keeper, collision->bumps);
    keep_movers(keeper, collision->mover_system);
}
