// Shared by overlap queries and casts: placing the query's shape, and visiting its candidates.
#ifndef KN_COLLISION_QUERY_QUERY_H
#define KN_COLLISION_QUERY_QUERY_H

#include "collision/state.h"

#include <kaname/query.h>

/// What a query tests with: a point, or a shape under a pose.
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

/// Visits each collider that passes the filter and whose bounds the query touches. The caller sets `motion`
/// and the fields after it. Reports and returns false if the query is invalid or memory runs out.
bool kn_run_query(kn_world *world, kn_query *query, const kn_query_input *input,
                  const kn_query_filter *filter);

#endif
