#include "collision/narrow/proxy.h"

static kn_local_proxy make_local_proxy(kn_vec3 half, kn_vec3 offset, float tag, bool follows_middle) {
    return (kn_local_proxy){ kn_xy(half), kn_xy(offset), half.z, offset.z, tag, follows_middle };
}

kn_local_proxy kn_local_proxy_of(const kn_collider *collider) {
    kn_vec3 offset = kn_from_array(collider->offset);
    if (!collider->geometry) {
        if (kn_kind_is_boxlike(collider->kind))
            return make_local_proxy(kn_scale3(kn_from_array(collider->size), 0.5f), offset, 0, true);
        return make_local_proxy(kn_scale3(kn_vec3_one, collider->radius), offset, KN_PROXY_ELLIPSE, true);
    }
    // If a middle, an offset and a centre cancelled, their sum's rounding error would exceed its tolerance.
    const kn_hull_set *hull_set = &collider->geometry->hull_set;
    if (collider->grid || !hull_set->has_box ||
        (hull_set->follows_middle && !kn_equal3(offset, kn_vec3_zero)))
        return kn_no_local_proxy;
    return make_local_proxy(hull_set->half, kn_add3(offset, hull_set->center),
                            hull_set->hulls.count ? KN_PROXY_HULLS : KN_PROXY_BOUND,
                            hull_set->follows_middle);
}
