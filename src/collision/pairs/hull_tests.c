#include "collision/pairs/hull_tests.h"

#include "collision/state.h"

enum {
    MAX_JOBS = 256,
    MAX_TILES_TRIED =
        16 // Per collider. For more tiles the exact test is faster, since it stops at the first overlap.
};

static const kn_hull square = { { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } },
                                .reach = { 1, 1 },
                                .inradius = 1 },
                     disc = { .reach = { 1, 1 }, .radii = { 1, 1 }, .inradius = 1 };

static kn_hull_list hulls_of(const kn_world *world, const kn_bvh *bvh, uint32_t leaf) {
    const kn_proxy2 *proxy = (const kn_proxy2 *)kn_bvh_proxy(bvh, leaf);
    if (proxy->radius != KN_PROXY_HULLS)
        return (kn_hull_list){ proxy, proxy->radius == KN_PROXY_ELLIPSE ? &disc : &square,
                               proxy->radius != KN_PROXY_BOUND };
    const kn_hull_set *hull_set = &kn_collider_at(world, bvh->slots.items[leaf])->geometry->hull_set;
    return (kn_hull_list){ proxy, hull_set->hulls.items, hull_set->hulls.count };
}

// A collider's hulls are three dependent loads away, so each level is prefetched for the whole batch.
static void prefetch_hulls(const kn_world *world, const kn_bvh *bvh, const uint32_t *leaves,
                           const kn_selection *unsure) {
    uint32_t slots[KN_BATCH_SIZE], count = 0;
    for (uint32_t i = 0; i < unsure->count; i++) {
        uint32_t leaf = leaves[unsure->indices[i]];
        slots[count] = bvh->slots.items[leaf];
        count += ((const kn_proxy2 *)kn_bvh_proxy(bvh, leaf))->radius == KN_PROXY_HULLS;
    }
    for (uint32_t i = 0; i < count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): it loses track of which are set.
        KN_PREFETCH(&kn_collider_at(world, slots[i])->geometry);
    }
    for (uint32_t i = 0; i < count; i++)
        KN_PREFETCH(kn_collider_at(world, slots[i])->geometry);
    for (uint32_t i = 0; i < count; i++) {
        const kn_hull *first = kn_collider_at(world, slots[i])->geometry->hull_set.hulls.items;
        KN_PREFETCH(first->corners);
        KN_PREFETCH(&first->inner);
    }
}

// The job queue

// Each job is a pair of colliders whose hulls are still being tested against each other.
typedef struct hull_queue {
    const kn_kernels *kernels;
    uint8_t *results;
    uint32_t job_count, tile_count;
    kn_hull_pair hull_pairs[MAX_JOBS];
    uint64_t untried[MAX_JOBS]; // Bits as from near_hulls. The lowest is the pair in `hull_pairs`.
    uint32_t indices[MAX_JOBS]; // Into `results`.
    kn_proxy2 tiles[MAX_JOBS];  // Storage for the tile proxies that jobs point to.
} hull_queue;

static inline void add_result(hull_queue *it, uint32_t index, uint32_t result) {
    it->results[index] = (uint8_t)(result > it->results[index] ? result : it->results[index]);
}

static inline void push_job(hull_queue *it, uint32_t index, kn_hull_pair firsts, uint64_t untried) {
    uint32_t bit = kn_lowest_set_bit(untried), place = it->job_count++;
    firsts.hulls[0] += bit / 8, firsts.hulls[1] += bit % 8;
    it->hull_pairs[place] = firsts;
    it->untried[place] = untried;
    it->indices[place] = index;
}

// Tests one pair of hulls from each job, since the first overlap finishes a job.
static void run_round(hull_queue *it) {
    uint32_t outcomes[MAX_JOBS], count = it->job_count;
    it->kernels->test_hulls(it->hull_pairs, count, outcomes);
    it->job_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        add_result(it, it->indices[i], outcomes[i]);
        uint64_t rest = it->untried[i] & (it->untried[i] - 1);
        if (!rest || it->results[it->indices[i]] == KN_OVERLAPPING) continue;
        kn_hull_pair firsts = it->hull_pairs[i];
        uint32_t tried = kn_lowest_set_bit(it->untried[i]);
        firsts.hulls[0] -= tried / 8, firsts.hulls[1] -= tried % 8;
        push_job(it, it->indices[i], firsts, rest);
    }
}

static void flush_queue(hull_queue *it) {
    while (it->job_count)
        run_round(it);
    it->tile_count = 0;
}

static inline void add_job(hull_queue *it, uint32_t index, const kn_hull_list *a, const kn_hull_list *b) {
    uint64_t untried = a->count * b->count == 1 ? 1 : it->kernels->near_hulls(a, b);
    if (untried)
        push_job(it, index, (kn_hull_pair){ { a->proxy, b->proxy }, { a->hulls, b->hulls } }, untried);
    while (it->job_count == MAX_JOBS)
        run_round(it);
}

// Tiles

// Gives a proxy the axes of a tile. False if they are out of the batched tests' range.
static bool take_tile_axes(const kn_collider *collider, const kn_affine2 *matrix, kn_proxy2 *proxy) {
    kn_vec2 size = collider->grid->def.tile_size;
    proxy->u = kn_scale2(matrix->x, size.x / 2), proxy->v = kn_scale2(matrix->y, size.y / 2);
    float uu = kn_dot2(proxy->u, proxy->u), vv = kn_dot2(proxy->v, proxy->v),
          uv = kn_dot2(proxy->u, proxy->v);
    return kn_min(uu, vv) > KN_MIN_PROXY_LENGTH * KN_MIN_PROXY_LENGTH &&
           uv * uv < uu * vv * KN_MAX_SQUARED_COSINE2 &&
           proxy->tolerance < KN_MAX_PROXY_LENGTH * KN_OVERLAP_TOLERANCE;
}

static kn_vec2 center_of_tile(const kn_collider *collider, const kn_affine2 *matrix, int32_t column,
                              int32_t row) {
    kn_vec2 size = collider->grid->def.tile_size;
    double x = (column + 0.5) * size.x + collider->offset[0], y = (row + 0.5) * size.y + collider->offset[1];
    return (kn_vec2){ (float)(x * matrix->x.x + y * matrix->y.x + matrix->origin.x),
                      (float)(x * matrix->x.y + y * matrix->y.y + matrix->origin.y) };
}

// Most tiles are full squares; any other kind is left to the exact test.
static void add_tile_jobs(hull_queue *it, uint32_t index, const kn_collider *collider,
                          const kn_affine2 *matrix, float tolerance, const kn_hull_list *other,
                          kn_dbox bounds) {
    const kn_tile_grid *grid = &collider->grid->def;
    kn_tile_range range = kn_tiles_near(collider, matrix, bounds);
    kn_proxy2 proxy = { .tolerance = tolerance };
    int32_t tiles_left = other->count && take_tile_axes(collider, matrix, &proxy) ? MAX_TILES_TRIED : 0;
    if (it->tile_count + MAX_TILES_TRIED > MAX_JOBS) flush_queue(it);

    for (int32_t row = range.rows.first; row < range.rows.first + range.rows.count; row++) {
        const uint32_t *tiles = grid->tiles + (size_t)row * (size_t)grid->columns;
        for (int32_t column = range.columns.first; column < range.columns.first + range.columns.count;
             column++) {
            uint32_t kind = tiles[column] & ~KN_TILE_FLIPS;
            if (!kind || !grid->kinds[kind - 1].shape_count) continue;
            if (!tiles_left-- || !kn_fills_tile(&grid->kinds[kind - 1], grid->tile_size)) {
                add_result(it, index, KN_UNSURE);
                return;
            }
            proxy.center = center_of_tile(collider, matrix, column, row);
            it->tiles[it->tile_count] = proxy;
            add_job(it, index, &(kn_hull_list){ &it->tiles[it->tile_count++], &square, 1 }, other);
        }
    }
}

void kn_test_by_hulls(kn_world *world, const kn_leaf_pairs *pairs, const kn_selection *unsure,
                      uint8_t *results) {
    prefetch_hulls(world, pairs->first, pairs->batch->first, unsure);
    prefetch_hulls(world, pairs->second, pairs->batch->second, unsure);
    hull_queue it;
    it.kernels = world->collision->broad.context.kernels;
    it.results = results;
    it.job_count = it.tile_count = 0;
    kn_tile_transform tile_transform = { .slot = 0 };
    for (uint32_t i = 0; i < unsure->count; i++) {
        const uint32_t leaves[] = { pairs->batch->first[unsure->indices[i]],
                                    pairs->batch->second[unsure->indices[i]] };
        const kn_hull_list sides[] = { hulls_of(world, pairs->first, leaves[0]),
                                       hulls_of(world, pairs->second, leaves[1]) };
        results[i] = KN_APART;
        if (sides[0].count && sides[1].count) {
            add_job(&it, i, &sides[0], &sides[1]);
            continue;
        }
        const uint32_t slots[] = { pairs->first->slots.items[leaves[0]],
                                   pairs->second->slots.items[leaves[1]] };
        int side = sides[0].count || !kn_cache_tile_transform(world, slots[0], &tile_transform);
        if (side && (sides[1].count || !kn_cache_tile_transform(world, slots[1], &tile_transform))) {
            results[i] = KN_UNSURE;
            continue;
        }
        const kn_proxy2 *grid = sides[side].proxy, *other = sides[!side].proxy;
        kn_dbox bounds = kn_dbox_grown(kn_bounds_of_proxy(2, (const float *)other),
                                       KN_MARGIN_TOLERANCES * kn_max(grid->tolerance, other->tolerance));
        if (kn_may_have_tiles(&tile_transform, bounds)) {
            add_tile_jobs(&it, i, kn_collider_at(world, slots[side]),
                          &kn_placement2_of(world, slots[side])->world, grid->tolerance, &sides[!side],
                          bounds);
        }
    }
    flush_queue(&it);
}
