#include "draw/list/debug_draw.h"

#include "collision/shape/def.h"
#include "draw/list/path.h"
#include "math/basis.h"

// Where the size on the screen is unknown, a curve is tessellated for a radius of this many pixels.
#define USUAL_RADIUS 50.0f

bool kn_debug_pixel(const kn_debug_draw *debug, kn_vec3 point, kn_vec2 *pixel) {
    const kn_view_transform *view_transform = &debug->builder->view_transform;
    kn_vec3 seen = kn_map_point3(&view_transform->to_camera, point);
    *pixel = debug->is_3d ? kn_project(view_transform, seen) : kn_to_screen(debug->mapping, kn_xy(point));
    return !debug->is_3d || -seen.z >= view_transform->near_distance;
}

void kn_debug_on_screen(const kn_debug_draw *debug, kn_vec2 from, kn_vec2 to) {
    kn_draw_builder *builder = debug->builder;
    kn_bounds2 bounds = kn_merge_bounds2((kn_bounds2){ from, from }, (kn_bounds2){ to, to });
    if (!kn_finite2(from) || !kn_finite2(to) || bounds.max.x < builder->clip.min.x ||
        bounds.min.x > builder->clip.max.x || bounds.max.y < builder->clip.min.y ||
        bounds.min.y > builder->clip.max.y || !KN_DRAW_ROOM(builder, builder->debug_lines, 2))
        return;
    KN_PUSH(builder->debug_lines, ((kn_vertex){ .position = from, .color = debug->color }));
    KN_PUSH(builder->debug_lines, ((kn_vertex){ .position = to, .color = debug->color }));
}

// Clips the line to the near plane.
static void project_line(const kn_debug_draw *debug, kn_vec3 from, kn_vec3 to) {
    const kn_view_transform *view_transform = &debug->builder->view_transform;
    from = kn_map_point3(&view_transform->to_camera, from);
    to = kn_map_point3(&view_transform->to_camera, to);
    float from_beyond = -from.z - view_transform->near_distance,
          to_beyond = -to.z - view_transform->near_distance;
    if (from_beyond < 0 && to_beyond < 0) return;
    if (from_beyond < 0 || to_beyond < 0) {
        kn_vec3 crossing = kn_vec3_lerp(from, to, from_beyond / (from_beyond - to_beyond));
        *(from_beyond < 0 ? &from : &to) = kn_with_z(kn_xy(crossing), -view_transform->near_distance);
    }
    kn_debug_on_screen(debug, kn_project(view_transform, from), kn_project(view_transform, to));
}

void kn_debug_line(const kn_debug_draw *debug, kn_vec3 from, kn_vec3 to) {
    from = kn_map_point3(&debug->placement.world, from);
    to = kn_map_point3(&debug->placement.world, to);
    if (debug->measured) {
        *debug->measured = kn_merge_bounds3(
            *debug->measured, kn_merge_bounds3((kn_bounds3){ from, from }, (kn_bounds3){ to, to }));
    } else if (debug->is_3d) {
        project_line(debug, from, to);
    } else {
        kn_debug_on_screen(debug, kn_to_screen(debug->mapping, kn_xy(from)),
                           kn_to_screen(debug->mapping, kn_xy(to)));
    }
}

static kn_drawable drawable_of(const kn_debug_draw *debug) {
    const kn_placement3 *placement = &debug->placement;
    return (kn_drawable){ .placement = { .size = kn_xy(placement->size),
                                         .middle = kn_xy(placement->middle),
                                         .world = kn_affine3_to_affine2(placement->world) },
                          .mapping = debug->mapping };
}

static void draw_shape2(const kn_debug_draw *debug, const kn_shape *shape) {
    kn_drawable drawable = drawable_of(debug);
    float radius =
        shape->radius > 0 ? shape->radius : kn_min(drawable.placement.size.x, drawable.placement.size.y) / 2;
    float scale = debug->is_3d || debug->measured ? USUAL_RADIUS / radius : kn_pixels_to_a_unit(&drawable);
    kn_draw_builder *builder = debug->builder;
    kn_tessellate(builder, shape, kn_box_of(&drawable.placement), scale);
    uint32_t count = builder->path.count;
    for (uint32_t i = shape->kind == KN_SHAPE_POLYLINE; i < count; i++)
        kn_debug_line(debug, kn_with_z(builder->path.items[(i + count - 1) % count], 0),
                      kn_with_z(builder->path.items[i], 0));
}

// A copy of `debug` that draws in a nested space.
static kn_debug_draw within(const kn_debug_draw *debug, kn_affine3 frame) {
    kn_debug_draw inner = *debug;
    inner.placement.world = kn_compose3(&debug->placement.world, &frame);
    return inner;
}

// Draws a capsule or a sphere: two perpendicular outlines through the axis, and a ring round each end.
static void draw_round(const kn_debug_draw *debug, kn_vec3 from, kn_vec3 to, float radius) {
    kn_basis basis = kn_basis_facing(kn_widen(kn_sub3(to, from)), kn_daxes[1]);
    kn_affine3 axes = kn_basis_to_affine(&basis, from);
    const kn_vec2 ends[] = { { 0, 0 }, { kn_vec3_distance(from, to), 0 } };
    kn_shape outline = { .kind = KN_SHAPE_CAPSULE2, .radius = radius, .points2 = ends, .point_count = 2 };
    for (int side = 0; side < 2; side++) {
        kn_debug_draw along =
            within(debug, (kn_affine3){ .x = axes.z, .y = side ? axes.x : axes.y, .origin = from });
        draw_shape2(&along, &outline);
    }
    for (int end = 0; end <= !kn_equal3(from, to); end++) {
        kn_debug_draw across =
            within(debug, (kn_affine3){ .x = axes.x, .y = axes.y, .origin = end ? to : from });
        across.placement.middle = kn_vec3_zero;
        draw_shape2(&across, &(kn_shape){ .kind = KN_SHAPE_CIRCLE, .radius = radius });
    }
}

static void draw_box(const kn_debug_draw *debug, const float given[3]) {
    kn_vec3 size = debug->placement.size;
    for (int axis = 0; axis < 3; axis++) {
        if (given[axis] > 0) *kn_on_axis(&size, axis) = given[axis];
    }
    kn_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        kn_vec3 side = { i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f };
        corners[i] = kn_add3(debug->placement.middle, kn_mul3(side, size));
        for (int bit = 1; bit < 8; bit *= 2) {
            if (i & bit) kn_debug_line(debug, corners[i - bit], corners[i]);
        }
    }
}

void kn_debug_shape(const kn_debug_draw *debug, const kn_shape *shape) {
    if (!kn_kind_is_3d(shape->kind)) {
        draw_shape2(debug, shape);
        return;
    }
    kn_affine3 moved = kn_affine3_identity;
    moved.origin = kn_from_array(shape->offset);
    kn_debug_draw inner = within(debug, moved);
    kn_vec3 size = inner.placement.size, middle = inner.placement.middle;
    const kn_vec3 *points = shape->points3;
    if (shape->kind == KN_SHAPE_BOX) {
        draw_box(&inner, shape->size);
    } else if (shape->kind == KN_SHAPE_SPHERE) {
        float radius = shape->radius > 0 ? shape->radius : kn_min(kn_min(size.x, size.y), size.z) / 2;
        if (radius > 0) draw_round(&inner, middle, middle, radius);
    } else if (shape->kind == KN_SHAPE_CAPSULE3) {
        draw_round(&inner, points[0], points[1], shape->radius);
    } else if (shape->kind == KN_SHAPE_HULL) {
        kn_debug_hull(&inner, points, shape->point_count);
    }
    for (int32_t i = 0; i < 3 * shape->triangle_count; i++)
        kn_debug_line(&inner, points[shape->triangles[i]],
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

static void draw_tile(const kn_debug_draw *debug, const kn_tile_grid *grid, int32_t column, int32_t row) {
    uint32_t tile = grid->tiles[(ptrdiff_t)row * grid->columns + column];
    if (!(tile & ~KN_TILE_FLIPS)) return;
    kn_debug_draw inner =
        within(debug, kn_affine2_to_affine3(tile_matrix(grid->tile_size, column, row, tile)));
    inner.placement.size = kn_with_z(grid->tile_size, 0);
    inner.placement.middle = kn_scale3(inner.placement.size, 0.5f);
    const kn_tile_kind *kind = &grid->kinds[(tile & ~KN_TILE_FLIPS) - 1];
    for (int32_t i = 0; i < kind->shape_count; i++)
        draw_shape2(&inner, &kind->shapes[i]);
}

void kn_debug_grid(const kn_debug_draw *debug, const kn_tile_grid *grid) {
    kn_vec2 cell = grid->tile_size;
    if (debug->measured) {
        kn_vec3 opposite = { cell.x * (float)grid->columns, cell.y * (float)grid->rows, 0 };
        kn_debug_line(debug, kn_vec3_zero, opposite);
        kn_debug_line(debug, (kn_vec3){ .x = opposite.x }, (kn_vec3){ .y = opposite.y });
        return;
    }
    kn_drawable drawable = drawable_of(debug);
    kn_bounds2 visible;
    if (!kn_draw_visible_bounds(debug->builder, &drawable, &visible)) return;
    // With a margin of one cell, for shapes that overhang theirs.
    kn_span columns = kn_cells_between(visible.min.x - cell.x, visible.max.x + cell.x, cell.x, grid->columns),
            rows = kn_cells_between(visible.min.y - cell.y, visible.max.y + cell.y, cell.y, grid->rows);
    for (int32_t row = rows.begin; row < rows.end && debug->builder->status == KN_OK; row++) {
        for (int32_t column = columns.begin; column < columns.end; column++)
            draw_tile(debug, grid, column, row);
    }
}
