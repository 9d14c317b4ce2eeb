#include "draw/list/sketch.h"

#include "collision/shape/def.h"
#include "draw/list/path.h"
#include "math/basis.h"

// Where the size on the screen is not known, a curve is as fine as for a radius of this many pixels.
#define USUAL_RADIUS 50.0f

bool kn_sketch_pixel(const kn_sketch *sketch, kn_vec3 point, kn_vec2 *pixel) {
    const kn_lens *lens = &sketch->canvas->lens;
    kn_vec3 seen = kn_map_point3(&lens->to_camera, point);
    *pixel = sketch->is_3d ? kn_project(lens, seen) : kn_to_screen(sketch->mapping, kn_xy(point));
    return !sketch->is_3d || -seen.z >= lens->near_distance;
}

void kn_sketch_on_screen(const kn_sketch *sketch, kn_vec2 from, kn_vec2 to) {
    kn_canvas *canvas = sketch->canvas;
    kn_bounds2 bounds = kn_merge_bounds2((kn_bounds2){ from, from }, (kn_bounds2){ to, to });
    if (!kn_finite2(from) || !kn_finite2(to) || bounds.max.x < canvas->clip.min.x ||
        bounds.min.x > canvas->clip.max.x || bounds.max.y < canvas->clip.min.y ||
        bounds.min.y > canvas->clip.max.y || !KN_CANVAS_ROOM(canvas, canvas->debug_lines, 2))
        return;
    KN_PUSH(canvas->debug_lines, ((kn_vertex){ .position = from, .color = sketch->color }));
    KN_PUSH(canvas->debug_lines, ((kn_vertex){ .position = to, .color = sketch->color }));
}

// Only what is beyond the near plane.
static void project_line(const kn_sketch *sketch, kn_vec3 from, kn_vec3 to) {
    const kn_lens *lens = &sketch->canvas->lens;
    from = kn_map_point3(&lens->to_camera, from);
    to = kn_map_point3(&lens->to_camera, to);
    float from_beyond = -from.z - lens->near_distance, to_beyond = -to.z - lens->near_distance;
    if (from_beyond < 0 && to_beyond < 0) return;
    if (from_beyond < 0 || to_beyond < 0) {
        kn_vec3 crossing = kn_vec3_lerp(from, to, from_beyond / (from_beyond - to_beyond));
        *(from_beyond < 0 ? &from : &to) = kn_with_z(kn_xy(crossing), -lens->near_distance);
    }
    kn_sketch_on_screen(sketch, kn_project(lens, from), kn_project(lens, to));
}

void kn_sketch_line(const kn_sketch *sketch, kn_vec3 from, kn_vec3 to) {
    from = kn_map_point3(&sketch->placement.world, from);
    to = kn_map_point3(&sketch->placement.world, to);
    if (sketch->measured) {
        *sketch->measured = kn_merge_bounds3(
            *sketch->measured, kn_merge_bounds3((kn_bounds3){ from, from }, (kn_bounds3){ to, to }));
    } else if (sketch->is_3d) {
        project_line(sketch, from, to);
    } else {
        kn_sketch_on_screen(sketch, kn_to_screen(sketch->mapping, kn_xy(from)),
                            kn_to_screen(sketch->mapping, kn_xy(to)));
    }
}

static kn_pen pen_of(const kn_sketch *sketch) {
    const kn_placement3 *placement = &sketch->placement;
    return (kn_pen){ .placement = { .size = kn_xy(placement->size),
                                    .middle = kn_xy(placement->middle),
                                    .world = kn_affine3_to_affine2(placement->world) },
                     .mapping = sketch->mapping };
}

static void sketch_flat(const kn_sketch *sketch, const kn_shape *shape) {
    kn_pen pen = pen_of(sketch);
    float radius = shape->radius > 0 ? shape->radius : kn_min(pen.placement.size.x, pen.placement.size.y) / 2;
    float scale = sketch->is_3d || sketch->measured ? USUAL_RADIUS / radius : kn_pixels_to_a_unit(&pen);
    kn_canvas *canvas = sketch->canvas;
    kn_trace(canvas, shape, kn_box_of(&pen.placement), scale);
    uint32_t count = canvas->path.count;
    for (uint32_t i = shape->kind == KN_SHAPE_POLYLINE; i < count; i++)
        kn_sketch_line(sketch, kn_with_z(canvas->path.items[(i + count - 1) % count], 0),
                       kn_with_z(canvas->path.items[i], 0));
}

// A sketch in another space within this one's.
static kn_sketch within(const kn_sketch *sketch, kn_affine3 frame) {
    kn_sketch inner = *sketch;
    inner.placement.world = kn_compose3(&sketch->placement.world, &frame);
    return inner;
}

// Two outlines at right angles through the axis, and a ring round each end.
static void sketch_round(const kn_sketch *sketch, kn_vec3 from, kn_vec3 to, float radius) {
    kn_basis basis = kn_basis_facing(kn_widen(kn_sub3(to, from)), kn_daxes[1]);
    kn_affine3 axes = kn_basis_to_affine(&basis, from);
    const kn_vec2 ends[] = { { 0, 0 }, { kn_vec3_distance(from, to), 0 } };
    kn_shape outline = { .kind = KN_SHAPE_CAPSULE2, .radius = radius, .points2 = ends, .point_count = 2 };
    for (int side = 0; side < 2; side++) {
        kn_sketch along =
            within(sketch, (kn_affine3){ .x = axes.z, .y = side ? axes.x : axes.y, .origin = from });
        sketch_flat(&along, &outline);
    }
    for (int end = 0; end <= !kn_equal3(from, to); end++) {
        kn_sketch across =
            within(sketch, (kn_affine3){ .x = axes.x, .y = axes.y, .origin = end ? to : from });
        across.placement.middle = kn_vec3_zero;
        sketch_flat(&across, &(kn_shape){ .kind = KN_SHAPE_CIRCLE, .radius = radius });
    }
}

static void sketch_box(const kn_sketch *sketch, const float given[3]) {
    kn_vec3 size = sketch->placement.size;
    for (int axis = 0; axis < 3; axis++) {
        if (given[axis] > 0) *kn_on_axis(&size, axis) = given[axis];
    }
    kn_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        kn_vec3 side = { i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f };
        corners[i] = kn_add3(sketch->placement.middle, kn_mul3(side, size));
        for (int bit = 1; bit < 8; bit *= 2) {
            if (i & bit) kn_sketch_line(sketch, corners[i - bit], corners[i]);
        }
    }
}

void kn_sketch_shape(const kn_sketch *sketch, const kn_shape *shape) {
    if (!kn_kind_is_3d(shape->kind)) {
        sketch_flat(sketch, shape);
        return;
    }
    kn_affine3 moved = kn_affine3_identity;
    moved.origin = kn_from_array(shape->offset);
    kn_sketch inner = within(sketch, moved);
    kn_vec3 size = inner.placement.size, middle = inner.placement.middle;
    const kn_vec3 *points = shape->points3;
    if (shape->kind == KN_SHAPE_BOX) {
        sketch_box(&inner, shape->size);
    } else if (shape->kind == KN_SHAPE_SPHERE) {
        float radius = shape->radius > 0 ? shape->radius : kn_min(kn_min(size.x, size.y), size.z) / 2;
        if (radius > 0) sketch_round(&inner, middle, middle, radius);
    } else if (shape->kind == KN_SHAPE_CAPSULE3) {
        sketch_round(&inner, points[0], points[1], shape->radius);
    } else if (shape->kind == KN_SHAPE_HULL) {
        kn_sketch_hull(&inner, points, shape->point_count);
    }
    for (int32_t i = 0; i < 3 * shape->triangle_count; i++)
        kn_sketch_line(&inner, points[shape->triangles[i]],
                       points[shape->triangles[i % 3 == 2 ? i - 2 : i + 1]]);
}

// From a tile's own space to the grid's.
static kn_affine2 tile_matrix(kn_vec2 size, int32_t column, int32_t row, uint32_t tile) {
    kn_affine2 m = { { 1, 0 }, { 0, 1 }, { (float)column * size.x, (float)row * size.y } };
    if (tile & KN_TILE_FLIP_X) m.origin.x += size.x, m.x.x = -1;
    if (tile & KN_TILE_FLIP_Y) m.origin.y += size.y, m.y.y = -1;
    if (!(tile & KN_TILE_FLIP_DIAGONAL)) return m;
    return (kn_affine2){ kn_scale2(m.y, size.y / size.x), kn_scale2(m.x, size.x / size.y), m.origin };
}

static void sketch_tile(const kn_sketch *sketch, const kn_tile_grid *grid, int32_t column, int32_t row) {
    uint32_t tile = grid->tiles[(ptrdiff_t)row * grid->columns + column];
    if (!(tile & ~KN_TILE_FLIPS)) return;
    kn_sketch inner = within(sketch, kn_affine2_to_affine3(tile_matrix(grid->tile_size, column, row, tile)));
    inner.placement.size = kn_with_z(grid->tile_size, 0);
    inner.placement.middle = kn_scale3(inner.placement.size, 0.5f);
    const kn_tile_kind *kind = &grid->kinds[(tile & ~KN_TILE_FLIPS) - 1];
    for (int32_t i = 0; i < kind->shape_count; i++)
        sketch_flat(&inner, &kind->shapes[i]);
}

void kn_sketch_grid(const kn_sketch *sketch, const kn_tile_grid *grid) {
    kn_vec2 cell = grid->tile_size;
    if (sketch->measured) {
        kn_vec3 opposite = { cell.x * (float)grid->columns, cell.y * (float)grid->rows, 0 };
        kn_sketch_line(sketch, kn_vec3_zero, opposite);
        kn_sketch_line(sketch, (kn_vec3){ .x = opposite.x }, (kn_vec3){ .y = opposite.y });
        return;
    }
    kn_pen pen = pen_of(sketch);
    kn_bounds2 sight;
    if (!kn_canvas_sight(sketch->canvas, &pen, &sight)) return;
    // With a cell to spare, for shapes that reach out of theirs.
    kn_span columns = kn_cells_between(sight.min.x - cell.x, sight.max.x + cell.x, cell.x, grid->columns),
            rows = kn_cells_between(sight.min.y - cell.y, sight.max.y + cell.y, cell.y, grid->rows);
    for (int32_t row = rows.begin; row < rows.end && sketch->canvas->status == KN_OK; row++) {
        for (int32_t column = columns.begin; column < columns.end; column++)
            sketch_tile(sketch, grid, column, row);
    }
}
