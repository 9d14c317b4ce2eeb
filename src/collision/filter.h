#ifndef KN_COLLISION_FILTER_H
#define KN_COLLISION_FILTER_H

#include <kaname/collider.h>

typedef struct kn_group_filter {
    uint64_t groups, ignores, only;
} kn_group_filter;

typedef struct kn_pair_filter {
    kn_group_filter masks;
    kn_entity owner;
    bool is_static;
} kn_pair_filter;

static inline bool kn_groups_meet(kn_group_filter a, kn_group_filter b) {
    if (a.ignores & b.groups || b.ignores & a.groups) return false;
    return (!a.only || a.only & b.groups) && (!b.only || b.only & a.groups);
}

/// A query with no groups ignores a collider's `only`; otherwise it could never find a bullet.
static inline bool kn_query_meets(kn_group_filter query, kn_group_filter collider) {
    if (!query.groups) collider.only = 0;
    return kn_groups_meet(query, collider);
}

static inline bool kn_are_related_by_owner(kn_entity a, kn_entity a_owner, kn_entity b, kn_entity b_owner) {
    if (a_owner.bits && (a_owner.bits == b.bits || a_owner.bits == b_owner.bits)) return true;
    return b_owner.bits && b_owner.bits == a.bits;
}

#endif
