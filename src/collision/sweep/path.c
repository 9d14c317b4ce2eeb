#include "collision/sweep/path.h"

#include "math/trig.h"

// The relative change in a basis that the rounding of world matrices can account for.
#define ROUNDING (2 * (double)KN_OVERLAP_TOLERANCE)

// A larger rotation has no shortest arc. It is two flips, or an about-face.
#define MAX_ROTATION (KN_PI_PRECISE - 1e-5)

static kn_basis whole_basis(const kn_dpose *pose, bool is_3d) {
    kn_basis basis = pose->basis;
    if (!is_3d) basis.column[2] = kn_daxes[2];
    return basis;
}

kn_dpose kn_invert_pose(const kn_dpose *pose, bool is_3d) {
    kn_dpose inverse = { .basis = kn_basis_identity };
    if (is_3d) {
        kn_basis_invert(&pose->basis, &inverse.basis);
    } else {
        kn_dvec x = pose->basis.column[0], y = pose->basis.column[1];
        double unit = 1 / (x.x * y.y - x.y * y.x);
        inverse.basis =
            (kn_basis){ { { y.y * unit, -x.y * unit, 0 }, { -y.x * unit, x.x * unit, 0 }, { 0, 0, 0 } } };
    }
    inverse.origin = kn_dnegate(kn_basis_apply(&inverse.basis, pose->origin));
    return inverse;
}

static bool is_in_range(const kn_dpose *pose) {
    const kn_dvec *column = pose->basis.column;
    return kn_is_in_range(pose->origin) && kn_is_in_range(column[0]) && kn_is_in_range(column[1]) &&
           kn_is_in_range(column[2]);
}

static bool can_be_frame(const kn_path_node *node, bool is_3d) {
    kn_basis then = whole_basis(&node->then, is_3d), now = whole_basis(&node->now, is_3d);
    return !kn_basis_is_singular(&then) && !kn_basis_is_singular(&now);
}

kn_path_node kn_world_path_node(bool is_3d) {
    kn_dpose identity = kn_dpose_of(&kn_affine3_identity, is_3d);
    return (kn_path_node){ 0, identity, identity };
}

static bool make_node(kn_world *world, uint32_t slot, const kn_affine3 *previous, bool is_3d,
                      kn_path_node *node) {
    kn_affine3 now = kn_collider_pose(world, slot, is_3d);
    *node = (kn_path_node){ slot, kn_dpose_of(previous ? previous : &now, is_3d), kn_dpose_of(&now, is_3d) };
    return previous && is_in_range(&node->then) && is_in_range(&node->now);
}

// Links

static double change_between(const kn_basis *a, const kn_basis *b) {
    double most = 0;
    for (int i = 0; i < 3; i++) {
        double size = kn_dlargest(kn_dabs(b->column[i]));
        if (size > 0) most = kn_dmax(most, kn_dlargest(kn_dabs(kn_dsub(a->column[i], b->column[i]))) / size);
    }
    return most;
}

static void set_pivot(kn_path_link *link, const kn_dpose ends[2], kn_dvec pivot) {
    link->pivot = pivot;
    link->start = kn_dpose_apply(&ends[0], pivot);
    link->travel = kn_dsub(kn_dpose_apply(&ends[1], pivot), link->start);
}

// The link keeps its current basis throughout the step.
static void drop_turn(kn_path_link *link, const kn_dpose ends[2]) {
    kn_dpose unplaced = { ends[1].basis, kn_dzero };
    link->screw = (kn_screw){ unplaced, unplaced, .is_jump = true };
}

static kn_dvec point_in(kn_vec3 point, bool is_3d) {
    return (kn_dvec){ point.x, point.y, is_3d ? point.z : 0 };
}

typedef enum link_style {
    LINK_ABOUT_PIVOT,
    LINK_AIMED, // If the link translates, its rotation counts as aiming done before the move.
    LINK_SCREW
} link_style;

static void make_link(kn_world *world, kn_sweep_path *path, uint32_t index, link_style style) {
    const kn_path_node *node = &path->nodes[index], *frame = node + 1;
    kn_path_link *link = &path->links[index];
    kn_dpose ends[2] = { node->then, node->now };
    for (int end = 0; frame->slot && end < 2; end++) {
        kn_dpose inverse_now = kn_invert_pose(end ? &frame->now : &frame->then, path->is_3d);
        ends[end] = kn_mul_poses(&inverse_now, &ends[end]);
    }
    if (change_between(&ends[0].basis, &ends[1].basis) <= ROUNDING) {
        set_pivot(link, ends, kn_dzero);
        drop_turn(link, ends);
        return;
    }
    if (style == LINK_SCREW) {
        *link = (kn_path_link){ .screw = kn_screw_between(&ends[0], &ends[1], path->is_3d) };
    } else {
        link->screw = kn_screw_between(&(kn_dpose){ ends[0].basis, kn_dzero },
                                       &(kn_dpose){ ends[1].basis, kn_dzero }, path->is_3d);
    }
    bool is_flip = link->screw.is_jump || link->screw.angle > MAX_ROTATION;
    if (style == LINK_SCREW && !is_flip) return;

    set_pivot(link, ends, point_in(kn_rotation_center_of(world, node->slot), path->is_3d));
    if (is_flip && kn_node_at(world, node->slot)->parent != frame->slot) {
        // An ancestor in between may have mirrored the entity across itself, which is not a translation.
        set_pivot(link, (kn_dpose[]){ ends[1], ends[1] }, kn_dzero);
        drop_turn(link, ends);
    } else if (is_flip) {
        // A flip is about the middle of the box, and a negative scale about the pivot.
        kn_dvec pivot = link->pivot;
        double travel = kn_dlength(link->travel);
        set_pivot(link, ends, point_in(kn_placement_of(world, node->slot).middle, path->is_3d));
        if (kn_dlength(link->travel) > travel) set_pivot(link, ends, pivot);
        drop_turn(link, ends);
    } else if (style == LINK_AIMED) {
        double reach = kn_dlength(node->now.origin) + kn_dlength(frame->now.origin) +
                       kn_dlength(kn_basis_apply(&node->now.basis, link->pivot));
        if (kn_dlength(kn_basis_apply(&frame->now.basis, link->travel)) > 4 * ROUNDING * reach)
            drop_turn(link, ends);
    }
}

// Paths

bool kn_sweep_path_from_start(kn_world *world, uint32_t slot, const kn_sweep_start *start, bool is_3d,
                              kn_sweep_path *path) {
    if (start->phase > KN_SWEEP_FRESH || !make_node(world, slot, &start->previous, is_3d, &path->nodes[0]))
        return false;
    // The path ends early at an entity that was reparented, which then moves relative to the world.
    const kn_ancestors *ancestors = &start->ancestors;
    uint32_t count = 0;
    for (slot = kn_node_at(world, slot)->parent; slot && count < ancestors->count; count++) {
        if (kn_entity_at(world, slot).bits != ancestors->entities[count].bits ||
            !make_node(world, slot, &ancestors->poses[count], is_3d, &path->nodes[count + 1]) ||
            !can_be_frame(&path->nodes[count + 1], is_3d))
            break;
        slot = kn_node_at(world, slot)->parent;
    }
    path->nodes[count + 1] = kn_world_path_node(is_3d);
    path->link_count = count + 1;
    path->is_3d = is_3d;
    path->is_cut_short = slot && count == KN_MAX_ANCESTORS;
    for (uint32_t i = 0; i <= count; i++) {
        link_style style = i == 0 && start->phase == KN_SWEEP_FRESH ? LINK_AIMED : LINK_ABOUT_PIVOT;
        make_link(world, path, i, i == count && path->is_cut_short ? LINK_SCREW : style);
    }
    return true;
}

void kn_sweep_path_within(kn_world *world, uint32_t slot, const kn_affine3 *previous,
                          const kn_path_node *frame, bool is_screw, bool is_3d, kn_sweep_path *path) {
    path->is_3d = is_3d;
    path->is_cut_short = false;
    path->link_count = make_node(world, slot, previous, is_3d, &path->nodes[0]) && slot != frame->slot;
    if (!path->link_count) return;
    path->nodes[1] = *frame;
    make_link(world, path, 0, is_screw ? LINK_SCREW : LINK_ABOUT_PIVOT);
}

kn_dpose kn_sweep_path_at(const kn_sweep_path *path, uint32_t first, uint32_t last, double fraction) {
    kn_dpose pose = path->nodes[last].now;
    for (uint32_t i = last; i > first; i--) {
        const kn_path_link *link = &path->links[i - 1];
        kn_dpose local = kn_screw_at(&link->screw, fraction);
        local.origin = kn_dsub(kn_dadd(local.origin, kn_dstep(link->start, link->travel, fraction)),
                               kn_basis_apply(&local.basis, link->pivot));
        pose = path->nodes[i].slot || i < last ? kn_mul_poses(&pose, &local) : local;
    }
    return pose;
}

double kn_sweep_path_curvature(const kn_sweep_path *path, uint32_t count) {
    double curvature = 0;
    for (uint32_t i = 0; i < count; i++) {
        const kn_screw *screw = &path->links[i].screw;
        if (screw->is_jump) continue;
        kn_basis stretched = screw->from.basis;
        for (int axis = 0; axis < 3; axis++)
            stretched.column[axis] = kn_dadd(stretched.column[axis], screw->stretch.column[axis]);
        double stretch = kn_dmax(change_between(&screw->from.basis, &stretched),
                                 change_between(&stretched, &screw->from.basis));
        curvature += screw->angle + kn_dmin(stretch, 8);
    }
    return curvature;
}
