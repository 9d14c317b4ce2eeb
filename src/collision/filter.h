#ifndef KN_COLLISION_FILTER_H
#define KN_COLLISION_FILTER_H

#include <kaname/collider.h>

typedef struct kn_group_filter {
    uint64_t groups, ignores, only;
} kn_group_filter;

static inline kn_group_filter kn_group_filter_of(const kn_collider_def *collider) {
    return (kn_group_filter){ collider->groups, collider->ignores, collider->only };
}

static inline bool kn_groups_meet(kn_group_filter a, kn_group_filter b) {
    if (a.ignores & b.groups || b.ignores & a.groups) return false;
    return (!a.only || a.only & b.groups) && (!b.only || b.only & a.groups);
}

static inline bool kn_are_kin(kn_entity a, kn_entity a_owner, kn_entity b, kn_entity b_owner) {
    return a_owner.bits == b.bits || b_owner.bits == a.bits || (a_owner.bits && a_owner.bits == b_owner.bits);
}

#endif
