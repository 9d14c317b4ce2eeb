// How a solid, or a mover's parent, went from one pose to the next. Time runs from 0 to 1.
#ifndef KN_COLLISION_MOVER_PATH_H
#define KN_COLLISION_MOVER_PATH_H

#include "collision/shape/convex.h"
#include "math/screw.h"

typedef struct kn_screw_path {
    kn_dvec travel;
    /// 0 if it only travels. Otherwise it follows the screw, and is near enough straight in each of this many
    /// equal slices of time.
    uint32_t slice_count;
    double distortion; ///< How far it turns, in radians, or stretches, as a fraction.
    bool is_mirrored;  ///< Or has turned right round. No way leads there, so it does that at time 0.
    bool is_3d;
    kn_screw screw;
} kn_screw_path;

/// The bounds are of the shape in each pose.
void kn_screw_path_init(kn_screw_path *path, const kn_dpose poses[2], const kn_dbox bounds[2], bool is_3d);

/// The matrix that takes its points at one time to where they are at another.
kn_dpose kn_screw_path_map(const kn_screw_path *path, double from, double to);

/// How far the point of it that is at `point` goes between two times.
kn_dvec kn_screw_path_displacement(const kn_screw_path *path, kn_dvec point, double from, double to);

/// The bounds, over the whole path, of a box that is given at its end.
kn_dbox kn_screw_path_bounds(const kn_screw_path *path, kn_dbox box);

/// False if it is flat. In 2D the third column is ignored, and stays zero.
bool kn_invert_in(const kn_basis *basis, bool is_3d, kn_basis *inverse);

#endif
