// Placing a world shape, and finding its bounds.
#include "collision/shape/world_shape.h"

double kn_round_scale(const kn_basis *basis, bool is_3d) {
    const kn_dvec *column = basis->column;
    double square = kn_ddot(column[0], column[0]);
    double error = fabs(kn_ddot(column[1], column[1]) - square) + 2 * fabs(kn_ddot(column[0], column[1]));
    if (is_3d) {
        error = kn_dmax(error, fabs(kn_ddot(column[2], column[2]) - square));
        error =
            kn_dmax(error, 2 * (fabs(kn_ddot(column[0], column[2])) + fabs(kn_ddot(column[1], column[2]))));
    }
    // A rotation in floats is slightly off, but by less than the tolerance.
    return error <= square * KN_OVERLAP_TOLERANCE ? sqrt(square) : 0;
}

bool kn_plain_shape_in(const kn_shape *shape, const kn_frame *frame, kn_dbox *core, double *radius) {
    bool is_3d = kn_kind_is_3d(shape->kind);
    kn_vec3 size = frame->size, center = kn_add3(frame->middle, kn_from_array(shape->offset));
    for (int axis = 0; axis < 3; axis++) {
        if (shape->size[axis] > 0) *kn_on_axis(&size, axis) = shape->size[axis];
    }
    float shortest = kn_min(kn_min(size.x, size.y), is_3d ? size.z : FLT_MAX);
    if (kn_kind_is_boxlike(shape->kind)) {
        *core = (kn_dbox){ kn_widen(center), kn_dscale(kn_widen(size), 0.5) };
        *radius = 0;
        return shortest > 0;
    }
    *core = (kn_dbox){ kn_widen(center), kn_dzero };
    *radius = shape->radius > 0 ? shape->radius : shortest / 2;
    return *radius > 0;
}

kn_dbox kn_bounds_in(const kn_frame *frame, kn_dbox core, double radius) {
    kn_dbox bounds = { kn_dadd(frame->origin, kn_basis_apply(&frame->basis, core.center)),
                       kn_basis_extents(&frame->basis, core.half) };
    for (int axis = 0; radius > 0 && axis < 3; axis++) {
        bounds.half = kn_dstep(bounds.half, kn_daxes[axis],
                               radius * kn_dlength(kn_basis_project(&frame->basis, kn_daxes[axis])));
    }
    return bounds;
}

bool kn_bounds_of_list(const kn_geometry *geometry, const kn_tile_kind *list, const kn_frame *frame,
                       kn_dbox *bounds) {
    bool has_any = false;
    for (const kn_shape *shape = list->shapes; shape < list->shapes + list->shape_count; shape++) {
        kn_dbox core;
        double radius = shape->radius;
        if (!geometry || kn_kind_is_plain(shape->kind)) {
            if (!kn_plain_shape_in(shape, frame, &core, &radius)) continue;
        } else {
            const kn_shape_parts *tree = &geometry->shape_parts.items[shape - geometry->shapes.items];
            core = kn_dbox_moved(kn_dbox_of(geometry->bounds.items[tree->level_start[tree->height]]),
                                 kn_widen(kn_from_array(shape->offset)));
        }
        *bounds = has_any ? kn_dbox_merged(*bounds, kn_bounds_in(frame, core, radius))
                          : kn_bounds_in(frame, core, radius);
        has_any = true;
    }
    return has_any;
}

kn_shape kn_lone_shape(const kn_collider *collider) {
    return (kn_shape){ .kind = collider->kind,
                       .size = { collider->size[0], collider->size[1], collider->size[2] },
                       .radius = collider->radius };
}

bool kn_world_shape_init(kn_world_shape *world_shape, const kn_collider *collider,
                         const kn_placement3 *placement, kn_farthest farthest) {
    *world_shape = (kn_world_shape){ .collider = collider,
                                     .placement = *placement,
                                     .farthest = collider->is_3d ? farthest.in_space : farthest.in_plane };
    world_shape->min_tolerance = world_shape->farthest * KN_OVERLAP_TOLERANCE;
    kn_frame *frame = &world_shape->frame;
    *frame = (kn_frame){ kn_basis_of(&placement->world), kn_widen(placement->world.origin), placement->size,
                         placement->middle, 0 };
    if (!collider->is_3d) {
        frame->basis.column[0].z = frame->basis.column[1].z = frame->origin.z = 0;
        frame->basis.column[2] = kn_daxes[2];
    }
    if (kn_basis_is_singular(&frame->basis)) return false;
    if (!collider->is_3d) frame->basis.column[2] = kn_dzero;
    frame->origin =
        kn_dadd(frame->origin, kn_basis_apply(&frame->basis, kn_widen(kn_from_array(collider->offset))));
    frame->round_scale = kn_round_scale(&frame->basis, collider->is_3d);

    kn_shape lone = kn_lone_shape(collider);
    if (collider->grid) {
        world_shape->bounds = kn_bounds_in(frame, kn_grid_box(collider->grid), 0);
    } else if (!kn_bounds_of_list(collider->geometry,
                                  collider->geometry ? collider->geometry->lists.items
                                                     : &(kn_tile_kind){ &lone, 1 },
                                  frame, &world_shape->bounds)) {
        return false;
    }
    return kn_is_in_range(kn_dbox_reach(world_shape->bounds));
}

kn_world_shape kn_point_shape(kn_vec3 point, bool is_3d) {
    static const kn_collider in_2d = { .is_3d = false }, in_3d = { .is_3d = true };
    return (kn_world_shape){ .collider = is_3d ? &in_3d : &in_2d,
                             .bounds.center = kn_widen(point),
                             .is_point = true };
}
