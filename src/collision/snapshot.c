// The collision module's part of a snapshot. The BVHs are copied rather than built again, which is both
// faster and exact.
#include "collision/mover/mover.h"

#include <string.h>

static void snapshot_bvh(kn_snapshot_stream *stream, kn_bvh *bvh) {
    KN_SNAPSHOT(stream, bvh->slots.count);
    KN_SNAPSHOT(stream, bvh->live_count);
    KN_SNAPSHOT(stream, bvh->fitted_count);
    KN_SNAPSHOT(stream, bvh->dims);
    if (!bvh->slots.count) return;
    kn_snapshot_bytes(stream, bvh->slots.items, bvh->slots.count * sizeof(uint32_t));
    kn_snapshot_bytes(stream, bvh->proxies.items,
                      bvh->slots.count * kn_proxy_width(bvh->dims) * sizeof(float));
    if (!bvh->fitted_count) return;
    KN_SNAPSHOT(stream, bvh->height);
    KN_SNAPSHOT(stream, bvh->level_start);
    kn_snapshot_bytes(stream, bvh->slabs.items,
                      sizeof(kn_slab) * bvh->dims * (bvh->level_start[bvh->height] + 1));
}

static void snapshot_bucket(kn_snapshot_stream *stream, kn_bucket *bucket) {
    kn_snapshot_bytes(stream, bucket, offsetof(kn_bucket, inverse_half_perimeters));
    KN_SNAPSHOT_TABLE(stream, bucket->inverse_half_perimeters);
    for (int tier = 0; tier < KN_TIER_COUNT; tier++)
        snapshot_bvh(stream, &bucket->tiers[tier]);
}

// The bucket keeps its arrays for reuse.
static void make_as_new(kn_bucket *bucket) {
    memset(bucket, 0, offsetof(kn_bucket, inverse_half_perimeters));
    for (int tier = 0; tier < KN_TIER_COUNT; tier++)
        kn_bvh_clear(&bucket->tiers[tier]);
}

static void snapshot_broad_phase(kn_snapshot_stream *stream, kn_broad_phase *broad) {
    uint32_t present_count = broad->buckets.count;
    KN_SNAPSHOT(stream, broad->buckets.count);
    for (uint32_t i = 1; i < broad->buckets.count; i++)
        snapshot_bucket(stream, &broad->buckets.items[i]);
    for (uint32_t i = broad->buckets.count; i < present_count; i++)
        make_as_new(&broad->buckets.items[i]);
    KN_SNAPSHOT_TABLE(stream, broad->entries);
    kn_snapshot_map(stream, &broad->first_bucket_by_space);
    KN_SNAPSHOT(stream, broad->first_unused_bucket);
    KN_SNAPSHOT(stream, broad->detection);
}

static void snapshot_pairs(kn_snapshot_stream *stream, kn_pair_table *pairs) {
    KN_SNAPSHOT_ARRAY(stream, pairs->states);
    KN_SNAPSHOT_TABLE(stream, pairs->seen_at);
    KN_SNAPSHOT(stream, pairs->stamp);
    kn_snapshot_map(stream, &pairs->by_slots);
    KN_SNAPSHOT_TABLE(stream, pairs->first_edges);
    KN_SNAPSHOT_ARRAY(stream, pairs->ended);
    KN_SNAPSHOT_ARRAY(stream, pairs->unused);
    KN_SNAPSHOT(stream, pairs->used_count);
    KN_SNAPSHOT(stream, pairs->last_hit);
}

static void snapshot_delivered(kn_snapshot_stream *stream, kn_delivered *delivered) {
    KN_SNAPSHOT_ARRAY(stream, delivered->exits);
    KN_SNAPSHOT_ARRAY(stream, delivered->enters);
    KN_SNAPSHOT_ARRAY(stream, delivered->bumps);
    KN_SNAPSHOT_ARRAY(stream, delivered->hits);
    KN_SNAPSHOT(stream, delivered->has_current_hits);
    KN_SNAPSHOT(stream, delivered->has_removals);
    KN_SNAPSHOT_ARRAY(stream, delivered->passed);
}

static void snapshot_set(kn_snapshot_stream *stream, kn_slot_set *set) {
    KN_SNAPSHOT_ARRAY(stream, set->slots);
    KN_SNAPSHOT_TABLE(stream, set->is_member);
}

static void snapshot_movers(kn_snapshot_stream *stream, kn_mover_system *system) {
    KN_SNAPSHOT_TABLE(stream, system->envelopes);
    snapshot_broad_phase(stream, &system->broad);
    KN_SNAPSHOT_ARRAY(stream, system->changes);
    snapshot_set(stream, &system->pending);
    snapshot_set(stream, &system->active);
    snapshot_set(stream, &system->crowded);
}

void kn_snapshot_collision(kn_snapshot_stream *stream) {
    kn_collision *collision = stream->world->collision;
    KN_SNAPSHOT_TABLE(stream, collision->local_proxies);
    snapshot_broad_phase(stream, &collision->broad);
    snapshot_pairs(stream, &collision->pairs);
    snapshot_delivered(stream, &collision->delivered);
    snapshot_set(stream, &collision->recheck);
    snapshot_set(stream, &collision->moved);
    snapshot_set(stream, &collision->waiting);
    KN_SNAPSHOT_TABLE(stream, collision->previous_poses);
    KN_SNAPSHOT(stream, collision->previous_poses_ttl);
    KN_SNAPSHOT_ARRAY(stream, collision->bumps);
    snapshot_movers(stream, collision->mover_system);
}
