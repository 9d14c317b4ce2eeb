// Visiting the convex parts of a world shape.
#include "collision/shape/world_shape.h"

static bool narrow_span(double offset, double reach, double motion, double span[2]) {
    if (motion == 0) return fabs(offset) <= reach;
    double middle = offset / motion, half = reach / fabs(motion);
    span[0] = kn_dmax(span[0], middle - half);
    span[1] = kn_dmin(span[1], middle + half);
    return true;
}

bool kn_probe_meets(const kn_probe *probe, kn_dbox box, double span[2]) {
    kn_dvec offset = kn_dsub(box.center, probe->box.center), reach = kn_dadd(box.half, probe->box.half);
    span[0] = 0;
    span[1] = *probe->limit;
    return narrow_span(offset.x, reach.x, probe->motion.x, span) &&
           narrow_span(offset.y, reach.y, probe->motion.y, span) &&
           narrow_span(offset.z, reach.z, probe->motion.z, span) && span[0] <= span[1];
}

kn_probe kn_probe_in(const kn_frame *frame, bool is_3d, const kn_probe *probe) {
    kn_basis basis = frame->basis, inverse = kn_basis_identity;
    if (!is_3d) basis.column[2] = kn_daxes[2];
    kn_basis_invert(&basis, &inverse);
    kn_dbox box = { kn_basis_apply(&inverse, kn_dsub(probe->box.center, frame->origin)),
                    kn_basis_extents(&inverse, probe->box.half) };
    return (kn_probe){ box, kn_basis_apply(&inverse, probe->motion), probe->limit };
}

static kn_convex begin_convex(const kn_part_visit *visit, const kn_shape *shape, const kn_frame *frame,
                              kn_dvec origin, double radius) {
    const kn_collider *collider = visit->collider;
    // Every field is named, since clearing the whole first costs more than the rest.
    return (kn_convex){
        .corners = NULL,
        .corner_count = 0,
        .half = kn_dzero,
        .bounds = { kn_dzero, kn_dzero },
        .stretched_radius = frame->round_scale > 0 ? 0 : radius,
        .radius = radius * frame->round_scale,
        .basis = frame->basis,
        .origin = kn_dadd(frame->origin, kn_basis_apply(&frame->basis, origin)),
        .is_3d = collider->is_3d,
        .min_tolerance = visit->min_tolerance,
        .solidity = kn_solidity_of(collider, shape),
        .part = visit->part,
    };
}

static void visit_plain(const kn_part_visit *visit, const kn_shape *shape, const kn_frame *frame) {
    kn_dbox core;
    double radius, span[2];
    if (!kn_plain_shape_in(shape, frame, &core, &radius)) return;
    kn_dbox bounds = kn_bounds_in(frame, core, radius);
    if (!kn_probe_meets(visit->probe, bounds, span)) return;
    kn_convex convex = begin_convex(visit, shape, frame, core.center, radius);
    convex.half = core.half;
    convex.bounds = bounds;
    visit->visitor(&convex, visit->context);
}

static void visit_part(const kn_part_visit *visit, const kn_shape *shape, const kn_frame *frame,
                       kn_convex_part part) {
    kn_convex convex =
        begin_convex(visit, shape, frame, kn_widen(kn_from_array(shape->offset)), shape->radius);
    convex.corners = visit->collider->geometry->corners.items + part.first_corner;
    convex.corner_count = part.corner_count;
    convex.part.element = part.element;
    kn_dvec min = kn_basis_apply(&convex.basis, kn_widen(convex.corners[0])), max = min;
    for (uint32_t i = 1; i < convex.corner_count; i++) {
        kn_dvec corner = kn_basis_apply(&convex.basis, kn_widen(convex.corners[i]));
        min = kn_dlower(min, corner), max = kn_dupper(max, corner);
    }
    convex.bounds = kn_dbox_between(kn_dadd(convex.origin, min), kn_dadd(convex.origin, max));
    if (shape->radius > 0) {
        kn_dbox round = kn_bounds_in(frame, (kn_dbox){ kn_dzero, kn_dzero }, shape->radius);
        convex.bounds.half = kn_dadd(convex.bounds.half, round.half);
    }
    double span[2];
    if (kn_probe_meets(visit->probe, convex.bounds, span)) visit->visitor(&convex, visit->context);
}

typedef struct tree_node {
    uint32_t level, index;
    double entry;
} tree_node;

// Pushes the children that the probe touches, nearest on top, so that a cast ends early.
static uint32_t push_children(const kn_geometry *geometry, const kn_shape_parts *tree, const kn_probe *local,
                              tree_node parent, tree_node *stack, uint32_t count) {
    uint32_t level = parent.level - 1, first = count,
             level_size = tree->level_start[parent.level] - tree->level_start[level];
    for (uint32_t index = parent.index * KN_PART_TREE_WIDTH;
         index < (parent.index + 1) * KN_PART_TREE_WIDTH && index < level_size; index++) {
        double span[2];
        if (!kn_probe_meets(local, kn_dbox_of(geometry->bounds.items[tree->level_start[level] + index]),
                            span))
            continue;
        uint32_t place = count++;
        for (; place > first && stack[place - 1].entry < span[0]; place--)
            stack[place] = stack[place - 1];
        stack[place] = (tree_node){ level, index, span[0] };
    }
    return count;
}

// A stationary probe needs no ordering, and floats are precise enough.
static uint32_t push_overlapping(const kn_geometry *geometry, const kn_shape_parts *tree,
                                 const kn_bounds3 *box, tree_node parent, tree_node *stack, uint32_t count) {
    uint32_t level = parent.level - 1,
             level_size = tree->level_start[parent.level] - tree->level_start[level];
    const kn_bounds3 *bounds = geometry->bounds.items + tree->level_start[level];
    for (uint32_t index = parent.index * KN_PART_TREE_WIDTH,
                  end = kn_at_most(index + KN_PART_TREE_WIDTH, level_size);
         index < end; index++) {
        kn_vec3 before = kn_sub3(box->min, bounds[index].max), after = kn_sub3(bounds[index].min, box->max);
        stack[count] = (tree_node){ level, index, 0 };
        count += kn_max(kn_max(kn_max(before.x, after.x), kn_max(before.y, after.y)),
                        kn_max(before.z, after.z)) <= 0;
    }
    return count;
}

static void visit_tree(const kn_part_visit *visit, const kn_shape *shape, const kn_frame *frame) {
    const kn_geometry *geometry = visit->collider->geometry;
    const kn_shape_parts *tree = &geometry->shape_parts.items[shape - geometry->shapes.items];
    const kn_convex_part *parts = geometry->parts.items + tree->first_part;
    if (!tree->height) {
        visit_part(visit, shape, frame, parts[0]);
        return;
    }
    kn_probe local = kn_probe_in(frame, visit->collider->is_3d, visit->probe);
    local.box.center = kn_dsub(local.box.center, kn_widen(kn_from_array(shape->offset)));
    if (!visit->collider->is_3d) local.box.center.z = 0;

    bool stays_put = kn_dis_zero(local.motion);
    kn_dbox grown = kn_dbox_grown(local.box, kn_dbox_tolerance(local.box));
    kn_bounds3 box = { kn_narrow(kn_dsub(grown.center, grown.half)),
                       kn_narrow(kn_dadd(grown.center, grown.half)) };
    tree_node stack[KN_PART_TREE_WIDTH * KN_PART_TREE_MAX_LEVELS];
    stack[0] = (tree_node){ tree->height, 0, 0 };
    for (uint32_t count = 1; count;) {
        tree_node node = stack[--count];
        if (node.entry > *local.limit) continue;
        if (node.level) {
            count = stays_put ? push_overlapping(geometry, tree, &box, node, stack, count)
                              : push_children(geometry, tree, &local, node, stack, count);
        } else {
            visit_part(visit, shape, frame, parts[node.index]);
        }
    }
}

void kn_visit_list(kn_part_visit *visit, const kn_tile_kind *list, const kn_frame *frame) {
    for (visit->part.shape = 0; visit->part.shape < list->shape_count; visit->part.shape++) {
        const kn_shape *shape = &list->shapes[visit->part.shape];
        (kn_kind_is_plain(shape->kind) ? visit_plain : visit_tree)(visit, shape, frame);
    }
}

void kn_world_shape_visit(const kn_world_shape *world_shape, const kn_probe *probe, kn_part_visitor *visitor,
                          void *context) {
    const kn_collider *collider = world_shape->collider;
    kn_part_visit visit = { collider, probe, visitor, context, world_shape->min_tolerance, { 0, 0, 0, 0 } };
    if (world_shape->is_point) {
        visitor(&(kn_convex){ .origin = world_shape->bounds.center,
                              .is_3d = collider->is_3d,
                              .bounds = world_shape->bounds },
                context);
    } else if (collider->grid) {
        kn_visit_grid(&visit, &world_shape->frame);
    } else if (collider->geometry) {
        kn_visit_list(&visit, collider->geometry->lists.items, &world_shape->frame);
    } else {
        kn_shape lone = kn_lone_shape(collider);
        visit_plain(&visit, &lone, &world_shape->frame);
    }
}
