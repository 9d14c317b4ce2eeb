// Casting a figure that turns or stretches on its way.
#ifndef KN_COLLISION_SWEEP_CURVED_H
#define KN_COLLISION_SWEEP_CURVED_H

#include "collision/narrow/shape_pair.h"
#include "collision/sweep/path.h"

typedef struct kn_curve {
    /// The matrix that takes the figure to where it is at a fraction of the way.
    kn_dpose (*at)(const void *context, double fraction);
    const void *context;
    double curvature; ///< As kn_sweep_path_curvature gives it.
} kn_curve;

/// The first hit as the first figure goes along the curve. As for kn_shape_pair_cast, touching is no hit.
bool kn_shape_pair_cast_along(const kn_shape_pair *pair, const kn_curve *curve, kn_shape_hit *shape_hit);

#endif
