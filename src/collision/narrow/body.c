#include "collision/narrow/body.h"

static kn_form form_of(kn_vec3 half, kn_vec3 offset, float mark, bool follows_middle) {
    return (kn_form){ kn_xy(half), kn_xy(offset), half.z, offset.z, mark, follows_middle };
}

kn_form kn_form_of(const kn_collider *collider) {
    kn_vec3 offset = kn_from_array(collider->offset);
    if (!collider->geometry) {
        if (kn_kind_is_boxlike(collider->kind))
            return form_of(kn_scale3(kn_from_array(collider->size), 0.5f), offset, 0, true);
        return form_of(kn_scale3(kn_vec3_one, collider->radius), offset, KN_BODY_ELLIPSE, true);
    }
    // Were a middle, an offset and a centre to cancel, their sum would be rounded more than its size lets on.
    const kn_sketch *sketch = &collider->geometry->sketch;
    if (collider->grid || !sketch->has_box || (sketch->follows_middle && !kn_equal3(offset, kn_vec3_zero)))
        return kn_no_form;
    return form_of(sketch->half, kn_add3(offset, sketch->center),
                   sketch->hulls.count ? KN_BODY_HULLS : KN_BODY_FIGURE, sketch->follows_middle);
}
