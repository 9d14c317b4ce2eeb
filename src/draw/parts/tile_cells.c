#include "draw/parts/tile_cells.h"

#include "draw/assets/tile_set.h"
#include "math/bounds.h"
#include "math/trig.h"

typedef struct painter {
    kn_draw_builder *builder;
    const kn_drawable *drawable;
    const kn_tile_map_def *map;
    const kn_tile_set *set;
    kn_vec2 cell, pitch;
    kn_bounds2 corners; ///< Where the corner of a cell lies if its tile may be in sight.
} painter;

// About its middle, after its flips.
static void draw_turned(const painter *it, kn_patch patch) {
    kn_vec2 heading = kn_cos_sin(kn_hexagonal_turn(patch.flips)),
            middle = kn_scale2(kn_add2(patch.place.min, patch.place.max), 0.5f);
    kn_affine2 turn = { heading, { -heading.y, heading.x }, middle };
    kn_drawable drawable = *it->drawable;
    drawable.placement.world = kn_compose2(&drawable.placement.world, &turn);
    patch.place = (kn_bounds2){ kn_sub2(patch.place.min, middle), kn_sub2(patch.place.max, middle) };
    patch.flips &= KN_TILE_FLIP_X | KN_TILE_FLIP_Y;
    kn_draw_patch(it->builder, &drawable, &patch, it->builder->view_transform.snaps);
}

// In line, both corners are those of cells, so that tiles that fill them meet to the bit.
static inline kn_bounds2 box_of_cell(const painter *it, int32_t column, int32_t row) {
    if (it->map->layout == KN_LAYOUT_ORTHOGONAL) {
        return (kn_bounds2){ { (float)column * it->cell.x, (float)row * it->cell.y },
                             { (float)(column + 1) * it->cell.x, (float)(row + 1) * it->cell.y } };
    }
    kn_vec2 corner = kn_cell_corner(it->map, column, row);
    return (kn_bounds2){ corner, kn_add2(corner, it->cell) };
}

static inline void draw_cell(const painter *it, int32_t column, int32_t row) {
    const kn_tile_map_def *map = it->map;
    uint32_t tile = map->tiles[(ptrdiff_t)row * map->columns + column],
             number = tile & ~(KN_TILE_FLIPS | KN_TILE_TURN_120);
    if (!number) return;
    const kn_tile_image *resolved = kn_tile_of(it->set, number - 1);
    if (resolved->frame_count) resolved = kn_tile_at_time(it->set, resolved, map->time);
    if (!resolved->subimage.image.bits) return;
    bool is_turned = map->layout == KN_LAYOUT_HEXAGONAL && tile & (KN_TILE_FLIP_DIAGONAL | KN_TILE_TURN_120);
    kn_vec2 size = resolved->size.x > 0 ? resolved->size : it->cell, padding = resolved->padding;
    if (tile & KN_TILE_FLIP_DIAGONAL && !is_turned) {
        size = (kn_vec2){ size.y, size.x };
        padding = (kn_vec2){ padding.y, padding.x };
    }
    kn_vec2 offset = { resolved->offset.x + padding.x, resolved->offset.y - padding.y };

    kn_bounds2 box = box_of_cell(it, column, row);
    box.min.y -= size.y - it->cell.y;
    box.max.x += size.x - it->cell.x;
    kn_patch patch = {
        resolved->subimage, { kn_add2(box.min, offset), kn_add2(box.max, offset) }, tile, map->blend
    };
    if (is_turned) {
        draw_turned(it, patch);
    } else {
        kn_draw_patch(it->builder, it->drawable, &patch, it->builder->view_transform.snaps);
    }
}

// The steps, of `count` from 0, that end between two coordinates.
static kn_span steps_between(double low, double high, float pitch, int32_t count) {
    return (kn_span){ (int32_t)fmin(fmax(floor(low / pitch), 0), count),
                      (int32_t)fmin(fmax(floor(high / pitch) + 1, 0), count) };
}

static void draw_in_line(const painter *it, kn_span columns, kn_span rows) {
    for (int32_t i = rows.begin; i < rows.end && it->builder->status == KN_OK; i++) {
        int32_t row = it->map->from_bottom ? rows.begin + rows.end - 1 - i : i;
        for (int32_t j = columns.begin; j < columns.end; j++)
            draw_cell(it, it->map->from_right ? columns.begin + columns.end - 1 - j : j, row);
    }
}

// The cells of a row that are moved down come after the others.
static void draw_staggered_columns(const painter *it, kn_span columns, kn_span rows) {
    for (int32_t row = rows.begin; row < rows.end && it->builder->status == KN_OK; row++) {
        for (int pass = 0; pass < 2; pass++) {
            int32_t column = columns.begin + (kn_is_shifted(it->map, columns.begin, row) != pass);
            for (; column < columns.end; column += 2)
                draw_cell(it, column, row);
        }
    }
}

// A line across the screen holds the cells whose column and row have one sum.
static void draw_isometric(const painter *it) {
    int32_t columns = it->map->columns, rows = it->map->rows, count = columns + rows - 1;
    kn_span places = steps_between(it->corners.min.x, it->corners.max.x, it->pitch.x, count),
            lines = steps_between(it->corners.min.y, it->corners.max.y, it->pitch.y, count);
    for (int32_t sum = lines.begin; sum < lines.end && it->builder->status == KN_OK; sum++) {
        // A cell's place in its line is 2 * column - sum + rows - 1.
        int32_t first = (places.begin + sum - rows + 1) / 2, last = (places.end + sum - rows) / 2;
        if (first < sum - rows + 1) first = sum - rows + 1;
        for (int32_t column = first > 0 ? first : 0; column <= last && column <= sum && column < columns;
             column++)
            draw_cell(it, column, sum - column);
    }
}

// The columns of an oblique map, or its rows, that have a cell whose tile may be in sight.
static kn_span oblique_span(const painter *it, int axis) {
    const kn_tile_map_def *map = it->map;
    kn_vec2 min = it->corners.min, max = it->corners.max;
    double left = (double)min.x - map->skew[0], right = (double)max.x - map->skew[0];
    // As a loop, this crashes GCC 12's vectoriser on Arm.
    double a = kn_oblique_place(map, left, min.y, axis), b = kn_oblique_place(map, right, min.y, axis),
           c = kn_oblique_place(map, left, max.y, axis), d = kn_oblique_place(map, right, max.y, axis);
    double low = fmin(fmin(a, b), fmin(c, d)), high = fmax(fmax(a, b), fmax(c, d));
    return steps_between(low, high, 1, axis ? it->map->rows : it->map->columns);
}

// How far from the corner of its cell any tile may reach.
static kn_bounds2 reach_of_tiles(const painter *it) {
    kn_vec2 size = { kn_max(it->set->longest_side, it->cell.x), kn_max(it->set->longest_side, it->cell.y) };
    if (it->set->placeholder.subimage.image.bits) size.x = size.y = kn_max(size.x, size.y);
    float turning = it->map->layout == KN_LAYOUT_HEXAGONAL ? kn_max(size.x, size.y) / 2 : 0;
    return (kn_bounds2){ kn_add2(it->set->offsets.min, (kn_vec2){ -turning, it->cell.y - size.y - turning }),
                         kn_add2(it->set->offsets.max, (kn_vec2){ size.x + turning, it->cell.y + turning }) };
}

void kn_draw_cells(kn_draw_builder *builder, const kn_drawable *drawable, const kn_tile_map_def *map) {
    kn_bounds2 visible;
    if (!kn_draw_visible_bounds(builder, drawable, &visible)) return;
    painter it = { builder,
                   drawable,
                   map,
                   kn_asset_content(builder->world, map->tile_set, KN_ASSET_TILE_SET),
                   .cell = kn_from_array2(map->tile_size),
                   .pitch = kn_lattice_pitch(map) };
    kn_bounds2 reach = reach_of_tiles(&it);
    if (kn_is_staggered(map)) reach.max = kn_add2(reach.max, kn_lattice_shift(map));
    it.corners = (kn_bounds2){ kn_sub2(visible.min, reach.max), kn_sub2(visible.max, reach.min) };
    if (map->layout == KN_LAYOUT_ISOMETRIC) {
        draw_isometric(&it);
        return;
    }
    if (map->layout == KN_LAYOUT_OBLIQUE) {
        draw_in_line(&it, oblique_span(&it, 0), oblique_span(&it, 1));
        return;
    }
    kn_span columns = steps_between(it.corners.min.x, it.corners.max.x, it.pitch.x, map->columns),
            rows = steps_between(it.corners.min.y, it.corners.max.y, it.pitch.y, map->rows);
    (map->staggers_columns ? draw_staggered_columns : draw_in_line)(&it, columns, rows);
}
