// The built-in components whose order shows in what a step does, as that of a user's does in a loop over
// them.
#ifndef KN_DOCUMENT_ORDERS_H
#define KN_DOCUMENT_ORDERS_H

#include "collision/mover/saved.h"
#include "draw/state.h"
#include "motion/saved.h"
#include "motion/tween/saved.h"

static const char *const kn_ordered_keys[] = { "mover",  "animator", "camera2", "camera3",
                                               "tweens", "emitter",  NULL };

/// By its place among those keys.
static inline kn_store *kn_ordered_store(kn_world *world, size_t index) {
    kn_store *const stores[] = { kn_mover_store(world),
                                 kn_animator_store(world),
                                 kn_records_of(world, KN_FEATURE_CAMERA2),
                                 kn_records_of(world, KN_FEATURE_CAMERA3),
                                 &world->motion->tweens,
                                 kn_records_of(world, KN_FEATURE_EMITTER) };
    return stores[index];
}

#endif
