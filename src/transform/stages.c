#include "transform/stages.h"

kn_shear kn_shear_from_tangents(double x, double y) {
    return (kn_shear){ { (float)kn_atan2_precise(x, 1), (float)kn_atan2_precise(y, 1) },
                       { (float)x, (float)y } };
}

const kn_pivots *kn_pivots_of(const kn_world *world, uint32_t slot) {
    static const kn_pivots none;
    return kn_pose_flags(world, slot) & KN_POSE_PIVOTS ? kn_store_at(&world->transforms->pivots, slot)
                                                       : &none;
}

bool kn_put_pivots(kn_world *world, uint32_t slot, const kn_pivots *pivots) {
    kn_pivots *stored = kn_store_ensure(world, &world->transforms->pivots, slot);
    if (!stored) return false;
    *stored = *pivots;
    kn_set_pose_flags(world, slot, KN_POSE_PIVOTS, true);
    kn_vec2 skew = pivots->skew.tangents;
    kn_set_pose_flags(world, slot, KN_POSE_SINGULAR_SKEW,
                      kn_is_singular2((kn_vec2){ 1, skew.y }, (kn_vec2){ skew.x, 1 }));
    kn_invalidate(world, slot);
    return true;
}

kn_pivot_value kn_pivot_in_effect(const kn_pivots *pivots, kn_pivot pivot) {
    if (pivots->pivot[pivot].is_set) return pivots->pivot[pivot];
    if (pivot != KN_PIVOT_FLIP && pivots->pivot[KN_PIVOT_MAIN].is_set) return pivots->pivot[KN_PIVOT_MAIN];
    return (kn_pivot_value){ .value = { 0.5f, 0.5f, 0.5f } };
}

kn_vec3 kn_pivot_point(const kn_pivots *pivots, kn_pivot pivot, kn_vec3 size, kn_vec3 anchor) {
    kn_pivot_value authored = kn_pivot_in_effect(pivots, pivot);
    kn_vec3 point = kn_mul3(kn_sub3(authored.value, anchor), size);
    for (int axis = 0; axis < 3; axis++) {
        if (authored.axes_in_units >> axis & 1)
            *kn_on_axis(&point, axis) = *kn_on_axis(&authored.value, axis);
    }
    return point;
}

kn_stages kn_stages_of(const kn_world *world, uint32_t slot) {
    uint32_t flags = kn_pose_flags(world, slot);
    return (kn_stages){
        .size = kn_size_of(world, slot),
        .anchor = kn_anchor_of(world, slot),
        .flip = kn_flip_signs(flags),
        .scale = kn_scale_of(world, slot),
        .rotation_matrix = kn_rotation_matrix_of(world, slot),
        .pivots = *kn_pivots_of(world, slot),
        .has_fixed_pivots = flags & KN_POSE_FIXED_PIVOTS,
    };
}

// Adds one stage: `linear` about `pivot`.
static void add_stage(kn_affine3 *m, const kn_affine3 *linear, kn_vec3 pivot) {
    // As a displacement, so that a stage that does nothing leaves the origin exactly where it was.
    kn_vec3 arm = kn_sub3(m->origin, pivot);
    kn_vec3 origin = kn_add3(m->origin, kn_sub3(kn_map_vector3(linear, arm), arm));
    *m = kn_compose3(linear, m);
    m->origin = origin;
}

static kn_affine3 diagonal(kn_vec3 v) {
    return (kn_affine3){ .x.x = v.x, .y.y = v.y, .z.z = v.z };
}

kn_affine3 kn_stages_matrix(const kn_stages *stages) {
    const kn_affine3 linear[] = {
        [KN_PIVOT_SCALE] = diagonal(stages->scale),
        [KN_PIVOT_SKEW] = kn_skew_matrix(&stages->pivots),
        [KN_PIVOT_ROTATION] = stages->rotation_matrix,
    };

    kn_affine3 m = kn_affine3_identity, flip = diagonal(stages->flip);
    add_stage(&m, &flip, kn_pivot_point(&stages->pivots, KN_PIVOT_FLIP, stages->size, stages->anchor));
    for (int stage = KN_PIVOT_SCALE; stage <= KN_PIVOT_ROTATION; stage++) {
        kn_vec3 pivot = kn_pivot_point(&stages->pivots, (kn_pivot)stage, stages->size, stages->anchor);
        add_stage(&m, &linear[stage], stages->has_fixed_pivots ? pivot : kn_map_point3(&m, pivot));
    }
    return m;
}

kn_affine3 kn_matrix_without_position(const kn_world *world, uint32_t slot) {
    uint32_t flags = kn_pose_flags(world, slot);
    if (flags & KN_POSE_PIVOTS) {
        kn_stages stages = kn_stages_of(world, slot);
        return kn_stages_matrix(&stages);
    }
    // With no skew and no pivots, every stage is about the middle of the box, and they fold into one.
    kn_vec3 scale = kn_mul3(kn_scale_of(world, slot), kn_flip_signs(flags)),
            middle = kn_middle_of(world, slot);
    kn_affine3 m = kn_rotation_matrix_of(world, slot);
    m.x = kn_scale3(m.x, scale.x);
    m.y = kn_scale3(m.y, scale.y);
    m.z = kn_scale3(m.z, scale.z);
    m.origin = kn_sub3(middle, kn_map_vector3(&m, middle));
    return m;
}

kn_affine3 kn_local_matrix_of(const kn_world *world, uint32_t slot) {
    kn_affine3 m = kn_matrix_without_position(world, slot);
    m.origin = kn_add3(m.origin, kn_position_of(world, slot));
    return m;
}

kn_vec3 kn_rotation_center_of(kn_world *world, uint32_t slot) {
    if (!(kn_pose_flags(world, slot) & KN_POSE_PIVOTS)) return kn_middle_of(world, slot);
    kn_stages stages = kn_stages_of(world, slot);
    kn_vec3 pivot = kn_pivot_point(&stages.pivots, KN_PIVOT_ROTATION, stages.size, stages.anchor);
    kn_affine3 inverse;
    bool is_elsewhere = stages.has_fixed_pivots && kn_affine3_invert(kn_stages_matrix(&stages), &inverse);
    return is_elsewhere ? kn_map_point3(&inverse, pivot) : pivot;
}
