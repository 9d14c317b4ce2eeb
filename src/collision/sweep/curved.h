// Casting a world shape that rotates or scales as it moves.
#ifndef KN_COLLISION_SWEEP_CURVED_H
#define KN_COLLISION_SWEEP_CURVED_H

#include "collision/narrow/shape_pair.h"
#include "collision/sweep/path.h"

typedef struct kn_curve {
    /// The matrix from the shape's current pose to its pose at a fraction of the curve.
    kn_dpose (*at)(const void *context, double fraction);
    const void *context;
    double curvature; ///< From kn_sweep_path_curvature.
} kn_curve;

/// Finds the first hit as the first shape follows the curve. As in kn_shape_pair_cast, touching is not a hit.
bool kn_shape_pair_cast_along(const kn_shape_pair *pair, const kn_curve *curve, kn_shape_hit *shape_hit);

#endif
