#include "collision/pairs/pieces.h"

#include "collision/state.h"

enum {
    MOST_OPEN = 256,
    MOST_TILES_TRIED =
        16 // For one collider. A larger one is better off with the figures, which stop at the first.
};

static const kn_hull square = { { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } },
                                .reach = { 1, 1 },
                                .inradius = 1 },
                     disc = { .reach = { 1, 1 }, .radii = { 1, 1 }, .inradius = 1 };

static kn_pieces pieces_of(const kn_world *world, const kn_bvh *bvh, uint32_t leaf) {
    const kn_proxy2 *proxy = (const kn_proxy2 *)kn_bvh_proxy(bvh, leaf);
    if (proxy->radius != KN_PROXY_HULLS)
        return (kn_pieces){ proxy, proxy->radius == KN_PROXY_ELLIPSE ? &disc : &square,
                            proxy->radius != KN_PROXY_BOUND };
    const kn_hull_set *hull_set = &kn_collider_at(world, bvh->slots.items[leaf])->geometry->hull_set;
    return (kn_pieces){ proxy, hull_set->hulls.items, hull_set->hulls.count };
}

// The way to a collider's hulls is three fetches long, which is quicker a step at a time for all of them.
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

// Cases

// Each case is two sets of hulls that are still being tried against each other.
typedef struct docket {
    const kn_kernels *kernels;
    uint8_t *results;
    uint32_t case_count, tile_count;
    kn_hull_pair trials[MOST_OPEN];
    uint64_t untried[MOST_OPEN]; // As near_hulls gives them. The lowest is the trial.
    uint32_t indices[MOST_OPEN]; // Of their rulings.
    kn_proxy2 tiles[MOST_OPEN];  // For cases to point to.
} docket;

static inline void add_result(docket *it, uint32_t index, uint32_t result) {
    it->results[index] = (uint8_t)(result > it->results[index] ? result : it->results[index]);
}

static inline void add_case(docket *it, uint32_t index, kn_hull_pair firsts, uint64_t untried) {
    uint32_t bit = kn_lowest_set_bit(untried), place = it->case_count++;
    firsts.hulls[0] += bit / 8, firsts.hulls[1] += bit % 8;
    it->trials[place] = firsts;
    it->untried[place] = untried;
    it->indices[place] = index;
}

// One pair of hulls from each case at a time, since the first that overlaps closes it.
static void try_each_once(docket *it) {
    uint32_t outcomes[MOST_OPEN], count = it->case_count;
    it->kernels->test_hulls(it->trials, count, outcomes);
    it->case_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        add_result(it, it->indices[i], outcomes[i]);
        uint64_t rest = it->untried[i] & (it->untried[i] - 1);
        if (!rest || it->results[it->indices[i]] == KN_OVERLAPPING) continue;
        kn_hull_pair firsts = it->trials[i];
        uint32_t tried = kn_lowest_set_bit(it->untried[i]);
        firsts.hulls[0] -= tried / 8, firsts.hulls[1] -= tried % 8;
        add_case(it, it->indices[i], firsts, rest);
    }
}

static void close_all(docket *it) {
    while (it->case_count)
        try_each_once(it);
    it->tile_count = 0;
}

static inline void open_case(docket *it, uint32_t index, const kn_pieces *a, const kn_pieces *b) {
    uint64_t untried = a->count * b->count == 1 ? 1 : it->kernels->near_hulls(a, b);
    if (untried)
        add_case(it, index, (kn_hull_pair){ { a->proxy, b->proxy }, { a->hulls, b->hulls } }, untried);
    while (it->case_count == MOST_OPEN)
        try_each_once(it);
}

// Tiles

// Gives a body the axes of a tile. False if they are beyond what the tests of bodies can take.
static bool take_tile_axes(const kn_collider *collider, const kn_affine2 *matrix, kn_proxy2 *proxy) {
    kn_vec2 size = collider->grid->def.tile_size;
    proxy->u = kn_scale2(matrix->x, size.x / 2), proxy->v = kn_scale2(matrix->y, size.y / 2);
    float uu = kn_dot2(proxy->u, proxy->u), vv = kn_dot2(proxy->v, proxy->v),
          uv = kn_dot2(proxy->u, proxy->v);
    return kn_min(uu, vv) > KN_LEAST_PROXY_LENGTH * KN_LEAST_PROXY_LENGTH &&
           uv * uv < uu * vv * KN_MOST_SQUARED_COSINE2 &&
           proxy->tolerance < KN_MOST_PROXY_LENGTH * KN_OVERLAP_TOLERANCE;
}

static kn_vec2 center_of_tile(const kn_collider *collider, const kn_affine2 *matrix, int32_t column,
                              int32_t row) {
    kn_vec2 size = collider->grid->def.tile_size;
    double x = (column + 0.5) * size.x + collider->offset[0], y = (row + 0.5) * size.y + collider->offset[1];
    return (kn_vec2){ (float)(x * matrix->x.x + y * matrix->y.x + matrix->origin.x),
                      (float)(x * matrix->x.y + y * matrix->y.y + matrix->origin.y) };
}

// Most tiles are plain squares.
static void open_tile_cases(docket *it, uint32_t index, const kn_collider *collider, const kn_affine2 *matrix,
                            float tolerance, const kn_pieces *other, kn_dbox bounds) {
    const kn_tile_grid *grid = &collider->grid->def;
    kn_tile_range range = kn_tiles_near(collider, matrix, bounds);
    kn_proxy2 proxy = { .tolerance = tolerance };
    int32_t trials_left = other->count && take_tile_axes(collider, matrix, &proxy) ? MOST_TILES_TRIED : 0;
    if (it->tile_count + MOST_TILES_TRIED > MOST_OPEN) close_all(it);

    for (int32_t row = range.rows.first; row < range.rows.first + range.rows.count; row++) {
        const uint32_t *tiles = grid->tiles + (size_t)row * (size_t)grid->columns;
        for (int32_t column = range.columns.first; column < range.columns.first + range.columns.count;
             column++) {
            uint32_t kind = tiles[column] & ~KN_TILE_FLIPS;
            if (!kind || !grid->kinds[kind - 1].shape_count) continue;
            if (!trials_left-- || !kn_fills_tile(&grid->kinds[kind - 1], grid->tile_size)) {
                add_result(it, index, KN_UNSURE);
                return;
            }
            proxy.center = center_of_tile(collider, matrix, column, row);
            it->tiles[it->tile_count] = proxy;
            open_case(it, index, &(kn_pieces){ &it->tiles[it->tile_count++], &square, 1 }, other);
        }
    }
}

void kn_judge_by_pieces(kn_world *world, const kn_leaf_pairs *pairs, const kn_selection *unsure,
                        uint8_t *results) {
    prefetch_hulls(world, pairs->first, pairs->batch->first, unsure);
    prefetch_hulls(world, pairs->second, pairs->batch->second, unsure);
    docket it;
    it.kernels = world->collision->broad.context.kernels;
    it.results = results;
    it.case_count = it.tile_count = 0;
    kn_tile_transform tile_transform = { .slot = 0 };
    for (uint32_t i = 0; i < unsure->count; i++) {
        const uint32_t leaves[] = { pairs->batch->first[unsure->indices[i]],
                                    pairs->batch->second[unsure->indices[i]] };
        const kn_pieces sides[] = { pieces_of(world, pairs->first, leaves[0]),
                                    pieces_of(world, pairs->second, leaves[1]) };
        results[i] = KN_APART;
        if (sides[0].count && sides[1].count) {
            open_case(&it, i, &sides[0], &sides[1]);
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
            open_tile_cases(&it, i, kn_collider_at(world, slots[side]),
                            &kn_placement2_of(world, slots[side])->world, grid->tolerance, &sides[!side],
                            bounds);
        }
    }
    close_all(&it);
}
