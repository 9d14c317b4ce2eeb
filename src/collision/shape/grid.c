// Visiting the tiles of a grid that a probe passes over.
#include "collision/shape/world_shape.h"

static kn_frame frame_of_a_tile(kn_vec2 tile_size) {
    kn_basis flat = { { kn_daxes[0], kn_daxes[1], kn_dzero } };
    return (kn_frame){ .basis = flat,
                       .size = kn_with_z(tile_size, 0),
                       .middle = kn_with_z(kn_scale2(tile_size, 0.5f), 0) };
}

kn_dvec kn_tile_overhang(const kn_geometry *geometry, kn_vec2 tile_size) {
    kn_frame frame = frame_of_a_tile(tile_size);
    double most = 0;
    for (uint32_t kind = 0; kind < geometry->lists.count; kind++) {
        kn_dbox bounds;
        if (!kn_bounds_of_list(geometry, &geometry->lists.items[kind], &frame, &bounds)) continue;
        kn_dvec reach = kn_dadd(kn_dabs(kn_dsub(bounds.center, kn_widen(frame.middle))), bounds.half);
        // A flip can move an overhang to any side.
        most = kn_dmax(most, kn_dmax(reach.x / tile_size.x, reach.y / tile_size.y) - 0.5);
    }
    return (kn_dvec){ most * tile_size.x, most * tile_size.y, 0 };
}

kn_dbox kn_grid_box(const kn_grid *grid) {
    kn_dvec half = { grid->def.columns * 0.5 * grid->def.tile_size.x,
                     grid->def.rows * 0.5 * grid->def.tile_size.y, 0 };
    return (kn_dbox){ half, kn_dadd(half, grid->overhang) };
}

kn_dbox kn_bounds_of_tile(const kn_world_shape *world_shape, int32_t column, int32_t row) {
    const kn_grid *grid = world_shape->collider->grid;
    kn_dvec half = { grid->def.tile_size.x / 2.0, grid->def.tile_size.y / 2.0, 0 };
    kn_dbox tile = { { (2.0 * column + 1) * half.x, (2.0 * row + 1) * half.y, 0 },
                     kn_dadd(half, grid->overhang) };
    return kn_bounds_in(&world_shape->frame, tile, 0);
}

void kn_visit_tile(kn_part_visit *visit, const kn_frame *grid_frame, uint32_t tile) {
    const kn_tile_grid *grid = &visit->collider->grid->def;
    double width = grid->tile_size.x, height = grid->tile_size.y;
    kn_dvec corner = { visit->part.column * width, visit->part.row * height, 0 };
    kn_dvec across = grid_frame->basis.column[0], down = grid_frame->basis.column[1];
    if (tile & KN_TILE_FLIP_X) corner.x += width, across = kn_dnegate(across);
    if (tile & KN_TILE_FLIP_Y) corner.y += height, down = kn_dnegate(down);

    kn_frame frame = frame_of_a_tile(grid->tile_size);
    frame.origin = kn_dadd(grid_frame->origin, kn_basis_apply(&grid_frame->basis, corner));
    frame.basis.column[0] = across;
    frame.basis.column[1] = down;
    frame.round_scale = grid_frame->round_scale;
    if (tile & KN_TILE_FLIP_DIAGONAL) {
        // Scaled so that a tile that is not square still fills its cell.
        frame.basis.column[0] = kn_dscale(down, height / width);
        frame.basis.column[1] = kn_dscale(across, width / height);
        frame.round_scale = kn_round_scale(&frame.basis, false);
    }
    kn_visit_list(visit, &grid->kinds[(tile & ~KN_TILE_FLIPS) - 1], &frame);
}

// The rows, or the columns, that a probe covers between two fractions, in the order that it reaches them.
static kn_index_range range_covered(double center, double half, double motion, const double span[2],
                                    double size, int32_t count) {
    double from = center + motion * span[0], to = center + motion * span[1];
    double low = kn_dmax(ceil((kn_dmin(from, to) - half) / size) - 1, 0),
           high = kn_dmin(floor((kn_dmax(from, to) + half) / size), count - 1);
    if (!(low <= high)) return (kn_index_range){ 0, 0, 0 };
    return (kn_index_range){ (int32_t)(motion < 0 ? high : low), (int32_t)(high - low) + 1,
                             motion < 0 ? -1 : 1 };
}

static void visit_row(kn_part_visit *visit, const kn_frame *frame, const kn_probe *local, double span[2]) {
    const kn_tile_grid *grid = &visit->collider->grid->def;
    const uint32_t *tiles = grid->tiles + (size_t)visit->part.row * (size_t)grid->columns;
    kn_dvec half = { grid->tile_size.x / 2.0, grid->tile_size.y / 2.0, 0 };
    kn_index_range columns = range_covered(local->box.center.x, local->box.half.x, local->motion.x, span,
                                           grid->tile_size.x, grid->columns);
    for (int32_t i = 0; i < columns.count; i++) {
        int32_t column = visit->part.column = columns.first + i * columns.step;
        if (!(tiles[column] & ~KN_TILE_FLIPS)) continue;
        kn_dvec center = { (2 * column + 1) * half.x, (2 * visit->part.row + 1) * half.y, 0 };
        if (kn_probe_meets(local, (kn_dbox){ center, half }, span))
            kn_visit_tile(visit, frame, tiles[column]);
    }
}

void kn_visit_grid(kn_part_visit *visit, const kn_frame *frame) {
    const kn_grid *grid = visit->collider->grid;
    kn_probe local = kn_probe_in(frame, false, visit->probe);
    local.box.half = kn_dadd(local.box.half, grid->overhang);
    kn_dbox strip = kn_grid_box(grid);
    double span[2], height = grid->def.tile_size.y;
    if (!kn_probe_meets(&local, strip, span)) return;

    kn_index_range rows =
        range_covered(local.box.center.y, local.box.half.y, local.motion.y, span, height, grid->def.rows);
    strip.half.y = height / 2;
    for (int32_t i = 0; i < rows.count && *local.limit >= 0; i++) {
        visit->part.row = rows.first + i * rows.step;
        strip.center.y = (visit->part.row + 0.5) * height;
        if (kn_probe_meets(&local, strip, span)) visit_row(visit, frame, &local, span);
    }
}

kn_tile_range kn_tiles_near(const kn_collider *collider, const kn_affine2 *matrix, kn_dbox bounds) {
    const kn_tile_grid *grid = &collider->grid->def;
    kn_dvec x = kn_widen(kn_with_z(matrix->x, 0)), y = kn_widen(kn_with_z(matrix->y, 0));
    double unit = 1 / kn_dcross(x, y).z;
    kn_basis inverse = { { { y.y * unit, -x.y * unit, 0 }, { -y.x * unit, x.x * unit, 0 } } };
    kn_dvec center = kn_basis_apply(&inverse, kn_dsub(bounds.center, kn_widen(kn_with_z(matrix->origin, 0))));
    center = kn_dsub(center, kn_widen(kn_from_array(collider->offset)));
    kn_dvec half = kn_dadd(kn_basis_extents(&inverse, bounds.half), collider->grid->overhang);
    kn_dvec low = kn_dsub(center, half), high = kn_dadd(center, half);
    return (kn_tile_range){
        kn_tiles_between(low.x / grid->tile_size.x, high.x / grid->tile_size.x, grid->columns),
        kn_tiles_between(low.y / grid->tile_size.y, high.y / grid->tile_size.y, grid->rows)
    };
}
