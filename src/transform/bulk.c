// Setters for many entities at once. Everything is checked first, in tight loops, and then set.
#include "transform/pose.h"

static bool all_finite(const float *values, size_t count) {
    // No early exit, so that the loop vectorises.
    int not_finite = 0;
    for (size_t i = 0; i < count; i++)
        not_finite |= !(fabsf(values[i]) <= FLT_MAX);
    return !not_finite;
}

// Each value is `width` floats.
static kn_status admit_all(kn_world *world, const char *call, const kn_entity *entities, const void *values,
                           size_t width, int32_t count) {
    if (!world || count < 0 || (count && (!entities || !values))) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "pass two arrays and a count that is not negative");
    }
    for (int32_t i = 0; i < count; i++) {
        if (kn_slot_of(world, entities[i])) continue;
        return kn_fail(world, KN_ERROR_STALE, call,
                       "element %d is null or was destroyed; take it out of the array", (int)i);
    }
    if (!all_finite(values, width * (size_t)count)) {
        size_t first = 0;
        while (all_finite((const float *)values + first * width, width))
            first++;
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "element %d is NaN or infinite; look for a division by zero or an overflow",
                       (int)first);
    }
    return width < 3 || !count || kn_reserve_depth(world) ? KN_OK : kn_fail_memory(world, call);
}

kn_status kn_entities_set_positions2(kn_world *world, const kn_entity *entities, const kn_vec2 *positions,
                                     int32_t count) {
    kn_status status = admit_all(world, __func__, entities, positions, 2, count);
    for (int32_t i = 0; status == KN_OK && i < count; i++)
        kn_put_position2(world, kn_slot_in(entities[i]), positions[i]);
    return status;
}

kn_status kn_entities_set_positions3(kn_world *world, const kn_entity *entities, const kn_vec3 *positions,
                                     int32_t count) {
    kn_status status = admit_all(world, __func__, entities, positions, 3, count);
    for (int32_t i = 0; status == KN_OK && i < count; i++)
        kn_put_position3(world, kn_slot_in(entities[i]), positions[i]);
    return status;
}

kn_status kn_entities_set_angles(kn_world *world, const kn_entity *entities, const float *radians,
                                 int32_t count) {
    kn_status status = admit_all(world, __func__, entities, radians, 1, count);
    for (int32_t i = 0; status == KN_OK && i < count; i++)
        kn_put_angle(world, kn_slot_in(entities[i]), radians[i]);
    return status;
}

kn_status kn_entities_set_rotations(kn_world *world, const kn_entity *entities, const kn_quat *rotations,
                                    int32_t count) {
    kn_status status = admit_all(world, __func__, entities, rotations, 4, count);
    for (int32_t i = 0; status == KN_OK && i < count; i++) {
        if (!kn_is_rotation(rotations[i])) status = kn_fail_not_rotation(world, __func__);
    }
    for (int32_t i = 0; status == KN_OK && i < count; i++)
        kn_put_quat(world, kn_slot_in(entities[i]), rotations[i]);
    return status;
}

kn_status kn_entities_set_scales2(kn_world *world, const kn_entity *entities, const kn_vec2 *scales,
                                  int32_t count) {
    kn_status status = admit_all(world, __func__, entities, scales, 2, count);
    for (int32_t i = 0; status == KN_OK && i < count; i++) {
        uint32_t slot = kn_slot_in(entities[i]);
        kn_put_scale(world, slot, kn_with_z(scales[i], kn_depth_of(world, slot)->scale));
    }
    return status;
}

kn_status kn_entities_set_scales3(kn_world *world, const kn_entity *entities, const kn_vec3 *scales,
                                  int32_t count) {
    kn_status status = admit_all(world, __func__, entities, scales, 3, count);
    for (int32_t i = 0; status == KN_OK && i < count; i++)
        kn_put_scale(world, kn_slot_in(entities[i]), scales[i]);
    return status;
}
