// What overlap queries and casts share: the thing that asks, and the colliders that it may find.
#ifndef KN_COLLISION_QUERY_QUERY_H
#define KN_COLLISION_QUERY_QUERY_H

#include "collision/state.h"

#include <kaname/query.h>

/// What a query is made with: a point, or if there is a shape, that under a pose.
typedef struct kn_query_input {
    const char *call;
    bool is_3d, is_shape;
    const kn_shape *shape;
    kn_affine3 pose;
} kn_query_input;

static inline kn_query_input kn_point_input(const char *call, bool is_3d, kn_vec3 point) {
    return (kn_query_input){ .call = call, .is_3d = is_3d, .pose.origin = point };
}

static inline kn_query_input kn_shape_input(const char *call, bool is_3d, const kn_shape *shape,
                                            kn_affine3 pose) {
    return (kn_query_input){ call, is_3d, true, shape, pose };
}

typedef struct kn_query {
    kn_world *world;
    kn_query_filter filter;
    kn_collider collider;
    kn_world_shape world_shape;
    kn_dvec motion;
    double limit; ///< A fraction of the motion or, if `is_radial`, a distance. The visitor may lower it.
    bool is_radial;
    void (*visit)(struct kn_query *query, uint32_t slot, const kn_shape_pair *pair);
    void *context;
} kn_query;

/// The caller has set `motion` and the fields after it. Visits each collider that passes the filter and whose
/// bounds are met. False, once reported, if the query is wrong or memory runs out.
bool kn_run_query(kn_world *world, kn_query *query, const kn_query_input *input,
                  const kn_query_filter *filter);

#endif
