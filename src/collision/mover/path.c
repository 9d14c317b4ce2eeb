#include "collision/mover/path.h"

enum {
    MAX_SLICES = 64
};

// The most distortion in one slice. A mover's shape is refitted after each, by about this fraction of its
// size.
#define SLICE_DISTORTION 0.05
#define HALF_TURN 3.13

bool kn_invert_in(const kn_basis *basis, bool is_3d, kn_basis *inverse) {
    kn_basis whole = *basis;
    if (!is_3d) whole.column[2] = kn_daxes[2];
    *inverse = kn_basis_identity;
    bool is_invertible = kn_basis_invert(&whole, inverse);
    if (!is_3d) inverse->column[2] = kn_dzero;
    return is_invertible;
}

// The linear part of the matrix from one pose to another.
static kn_basis basis_between(const kn_dpose *from, const kn_dpose *to, bool is_3d) {
    kn_basis inverse;
    kn_invert_in(&from->basis, is_3d, &inverse);
    return kn_basis_mul(&to->basis, &inverse);
}

// A flip swaps a room's two walls, which must not sweep across the room. So travel across the mirror plane
// counts only if it is short, as when a raft turns round on its way.
static kn_dvec travel_of_mirrored(const kn_basis *mirror, const kn_dbox bounds[2]) {
    kn_dvec travel = kn_dsub(bounds[1].center, bounds[0].center);
    kn_dvec across = kn_dscale(kn_dsub(travel, kn_basis_apply(mirror, travel)), 0.5),
            along = kn_dsub(travel, across);
    if (kn_dlargest(kn_dstep(kn_dabs(across), bounds[1].half, -0.25)) <= 0) return travel;
    return kn_ddot(along, along) <= kn_ddot(travel, travel) ? along : kn_dzero;
}

void kn_screw_path_init(kn_screw_path *path, const kn_dpose poses[2], const kn_dbox bounds[2], bool is_3d) {
    path->travel = kn_dsub(poses[1].origin, poses[0].origin);
    path->slice_count = 0;
    path->distortion = 0;
    path->is_mirrored = false;
    path->is_3d = is_3d;
    bool only_travels = true;
    for (int axis = 0; axis < 3; axis++)
        only_travels &= kn_dis_zero(kn_dsub(poses[1].basis.column[axis], poses[0].basis.column[axis]));
    if (only_travels) return;

    kn_basis change = basis_between(&poses[0], &poses[1], is_3d);
    path->screw = kn_screw_between(&poses[0], &poses[1], is_3d);
    path->is_mirrored = path->screw.is_jump || path->screw.angle > HALF_TURN;
    if (path->is_mirrored) {
        path->travel = travel_of_mirrored(&change, bounds);
        return;
    }
    for (int axis = 0; axis < 2 + is_3d; axis++)
        path->distortion =
            kn_dmax(path->distortion, kn_dlength(kn_dsub(change.column[axis], kn_daxes[axis])));
    path->slice_count = 1 + (uint32_t)kn_dmin(path->distortion / SLICE_DISTORTION, MAX_SLICES - 1);
}

kn_dpose kn_screw_path_map(const kn_screw_path *path, double from, double to) {
    if (!path->slice_count || from == to)
        return (kn_dpose){ kn_basis_identity, kn_dscale(path->travel, to - from) };
    kn_dpose start = kn_screw_at(&path->screw, from), end = kn_screw_at(&path->screw, to);
    kn_basis basis = basis_between(&start, &end, path->is_3d);
    return (kn_dpose){ basis, kn_dsub(end.origin, kn_basis_apply(&basis, start.origin)) };
}

kn_dvec kn_screw_path_displacement(const kn_screw_path *path, kn_dvec point, double from, double to) {
    if (!path->slice_count) return kn_dscale(path->travel, to - from);
    kn_dpose map = kn_screw_path_map(path, from, to);
    return kn_dsub(kn_dpose_apply(&map, point), point);
}

kn_dbox kn_screw_path_bounds(const kn_screw_path *path, kn_dbox box) {
    if (!path->slice_count) return kn_dbox_swept(box, kn_dnegate(path->travel));
    kn_dbox all = box;
    for (uint32_t slice = 0; slice < path->slice_count; slice++) {
        kn_dpose map = kn_screw_path_map(path, 1, (double)slice / path->slice_count);
        all = kn_dbox_merged(all, kn_dbox_mapped(&map, box));
    }
    return all;
}
