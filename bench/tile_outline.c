#include "tile_outline.h"

#include "crowd_runners.h"

/// Whether the outline runs for one tile, in the test's own direction, from the top left corner of this one.
typedef bool edge_test(const crowd *movers, int column, int row);

static bool runs_right(const crowd *movers, int column, int row) {
    return (tile_at(movers, column, row - 1) != TILE_EMPTY) != (tile_at(movers, column, row) == TILE_FULL);
}

static bool runs_down(const crowd *movers, int column, int row) {
    tile left = tile_at(movers, column - 1, row), right = tile_at(movers, column, row);
    return (left == TILE_FULL || left == TILE_RISING) != (right == TILE_FULL || right == TILE_FALLING);
}

static bool rises(const crowd *movers, int column, int row) {
    return tile_at(movers, column, row - 1) == TILE_RISING;
}

static bool falls(const crowd *movers, int column, int row) {
    return tile_at(movers, column, row) == TILE_FALLING;
}

static kn_vec2 corner_of(int column, int row) {
    return (kn_vec2){ (float)column * TILE_SIDE, (float)row * TILE_SIDE };
}

void outline_tiles(const crowd *movers, segment_taker *take, void *context) {
    static const struct {
        edge_test *has_edge;
        int x, y;
    } ways[] = { { runs_right, 1, 0 }, { runs_down, 0, 1 }, { rises, 1, -1 }, { falls, 1, 1 } };
    for (int cell = 0; cell < movers->columns * movers->rows; cell++) {
        int column = cell % movers->columns, row = cell / movers->columns;
        for (int i = 0; i < 4; i++) {
            int x = ways[i].x, y = ways[i].y, length = 0;
            if (ways[i].has_edge(movers, column - x, row - y)) continue; // Part of an earlier segment.
            while (ways[i].has_edge(movers, column + length * x, row + length * y))
                length++;
            if (length)
                take(context, corner_of(column, row), corner_of(column + length * x, row + length * y));
        }
    }
}
