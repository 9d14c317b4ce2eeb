// The grid filter: finds, in constant time for each of many unsorted leaves, which of a few elements are near
// it.
#include "collision/lanes.h"

#include <string.h>

// The first and last cells take everything outside the grid, so a lane with inverted bounds finds nothing.
KN_LANES void find_cells(const kn_grid_filter_axis *axis, const float coordinates[8], uint32_t cells[8]) {
    kn_f8 place = kn_f8_mul(kn_f8_sub(kn_f8_load(coordinates), kn_f8_splat(axis->start)),
                            kn_f8_splat(axis->cells_per_unit));
    place = kn_f8_min(at_least_zero(kn_f8_add(place, kn_f8_splat(1))), kn_f8_splat(KN_GRID_FILTER_CELLS - 1));
    kn_u8_store(cells, kn_f8_truncate(place));
}

KN_LANES void add_set(uint32_t to[8], const uint32_t from[8]) {
    kn_u8_store(to, kn_u8_or(kn_u8_load(to), kn_u8_load(from)));
}

KN_KERNEL void make_grid_filter(uint32_t dims, const kn_slab *root, const kn_slab *nodes, uint32_t count,
                                kn_grid_filter_axis *grid_filter) {
    memset(grid_filter, 0, dims * sizeof *grid_filter);
    for (size_t i = 0; i < dims; i++) {
        kn_grid_filter_axis *axis = &grid_filter[i];
        axis->start = root[i].min[0];
        axis->cells_per_unit =
            ((float)KN_GRID_FILTER_CELLS - 2.5f) / kn_max(root[i].max[0] - root[i].min[0], 1e-20f);
        for (size_t node = 0; node < count; node++) {
            const kn_slab *slab = &nodes[node * dims + i];
            uint32_t firsts[8], lasts[8];
            find_cells(axis, slab->min, firsts);
            find_cells(axis, slab->max, lasts);
            for (size_t lane = 0; lane < 8; lane++) {
                uint32_t bit = (uint32_t)(firsts[lane] <= lasts[lane]) << (node % 4 * 8 + lane);
                axis->starts_before[firsts[lane]][node / 4] |= bit;
                axis->ends_after[lasts[lane]][node / 4] |= bit;
            }
        }
        for (int cell = 1; cell < KN_GRID_FILTER_CELLS; cell++) {
            add_set(axis->starts_before[cell], axis->starts_before[cell - 1]);
            add_set(axis->ends_after[KN_GRID_FILTER_CELLS - 1 - cell],
                    axis->ends_after[KN_GRID_FILTER_CELLS - cell]);
        }
    }
}

// The leaves that are near any element, each with the set of those elements.
typedef struct filter_hits {
    uint32_t sets[8 * KN_MAX_FILTERED_NODES][8];
    uint32_t leaves[8 * KN_MAX_FILTERED_NODES];
    uint32_t words[8 * KN_MAX_FILTERED_NODES]; // A bit for each nonzero word of the set.
} filter_hits;

KN_LANES size_t filter_nodes(uint32_t dims, const kn_grid_filter_axis *grid_filter, const kn_slab *nodes,
                             uint32_t begin, uint32_t end, filter_hits *hits) {
    size_t count = 0;
    for (uint32_t node = begin; node < end; node++) {
        uint32_t firsts[3][8], lasts[3][8];
        for (size_t axis = 0; axis < dims; axis++) {
            find_cells(&grid_filter[axis], nodes[(size_t)node * dims + axis].min, firsts[axis]);
            find_cells(&grid_filter[axis], nodes[(size_t)node * dims + axis].max, lasts[axis]);
        }
        for (uint32_t lane = 0; lane < 8; lane++) {
            kn_u8 set = kn_u8_splat(UINT32_MAX);
            for (uint32_t axis = 0; axis < dims; axis++) {
                set = kn_u8_and(set, kn_u8_load(grid_filter[axis].starts_before[lasts[axis][lane]]));
                set = kn_u8_and(set, kn_u8_load(grid_filter[axis].ends_after[firsts[axis][lane]]));
            }
            uint32_t words = kn_nonzero_lanes(set);
            kn_u8_store(hits->sets[count], set);
            hits->leaves[count] = node * 8 + lane;
            hits->words[count] = words;
            count += words != 0;
        }
    }
    return count;
}

KN_KERNEL bool filter_leaves(uint32_t dims, const kn_grid_filter_axis *grid_filter, const kn_slab *nodes,
                             uint32_t begin, uint32_t end, kn_candidates *out) {
    filter_hits hits;
    size_t hit_count = dims == 2 ? filter_nodes(2, grid_filter, nodes, begin, end, &hits)
                                 : filter_nodes(3, grid_filter, nodes, begin, end, &hits);
    uint32_t count = 0;
    for (size_t i = 0; i < hit_count; i++) {
        if (count > KN_BATCH_SIZE - KN_GRID_FILTER_WIDTH) return false;
        for (uint32_t words = hits.words[i]; words;) {
            uint32_t word = kn_lowest_set_bit(words), *bits = &hits.sets[i][word];
            out->first[count] = word * 32 + kn_lowest_set_bit(*bits);
            out->second[count++] = hits.leaves[i];
            *bits &= *bits - 1;
            words ^= (uint32_t)(*bits == 0) << word;
        }
    }
    out->count = count;
    return true;
}
