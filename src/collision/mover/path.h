// The screw motion of a solid, or of a mover's parent, from one pose to the next. Time runs from 0 to 1.
#ifndef KN_COLLISION_MOVER_PATH_H
#define KN_COLLISION_MOVER_PATH_H

#include "collision/shape/convex.h"
#include "math/screw.h"

typedef struct kn_screw_path {
    kn_dvec travel;
    /// 0 for a pure translation. Otherwise the path follows `screw`, and is nearly linear in each of this
    /// many equal slices of time.
    uint32_t slice_count;
    double distortion; ///< The rotation, in radians, or the scaling, as a fraction.
    /// Mirrored or turned right round. No continuous path does that, so it happens at time 0.
    bool is_mirrored;
    bool is_3d;
    kn_screw screw;
} kn_screw_path;

/// `bounds` are the shape's in each pose.
void kn_screw_path_init(kn_screw_path *path, const kn_dpose poses[2], const kn_dbox bounds[2], bool is_3d);

/// The matrix that takes the body's points at one time to their positions at another.
kn_dpose kn_screw_path_map(const kn_screw_path *path, double from, double to);

/// The displacement between two times of the body's point that is at `point`.
kn_dvec kn_screw_path_displacement(const kn_screw_path *path, kn_dvec point, double from, double to);

/// The bounds over the whole path of a box that is given at the path's end.
kn_dbox kn_screw_path_bounds(const kn_screw_path *path, kn_dbox box);

/// False if the basis is singular. In 2D the third column is ignored, and stays zero.
bool kn_invert_in(const kn_basis *basis, bool is_3d, kn_basis *inverse);

#endif
