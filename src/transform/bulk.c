// Setters for many entities at once. Everything is validated first, in tight loops, and then set.
#include "transform/pose.h"

enum {
    RUN_LENGTH = 32,
    ANGLES_AT_ONCE = 256
};

// Entities that were created together often have consecutive slots, and then a whole run is one comparison.
static bool is_current_run(const kn_entities *all, const kn_entity run[RUN_LENGTH]) {
    uint32_t first = kn_slot_in(run[0]);
    if (kn_slot_in(run[RUN_LENGTH - 1]) != first + RUN_LENGTH - 1 || first + RUN_LENGTH > all->slot_count)
        return false;
    const kn_entity *handles = all->handles.items + first;
    uint64_t differences = 0, nulls = 0;
    for (int i = 0; i < RUN_LENGTH; i++) {
        differences |= run[i].bits ^ handles[i].bits;
        nulls |= (run[i].bits - 1) & ~run[i].bits; // Only 0 sets the top bit.
    }
    return !differences && !(nulls >> 63);
}

// Counts the handles before the first stale one.
static int32_t count_current(const kn_world *world, const kn_entity *entities, int32_t count) {
    for (int32_t first = 0, end; first < count; first = end) {
        end = count - first < RUN_LENGTH ? count : first + RUN_LENGTH;
        if (end - first == RUN_LENGTH && is_current_run(&world->entities, entities + first)) continue;
        for (int32_t i = first; i < end; i++) {
            if (!kn_slot_of(world, entities[i])) return i;
        }
    }
    return count;
}

// Each value is `width` floats.
static kn_status check_bulk_setter(kn_world *world, const char *call, const kn_entity *entities,
                                   const void *values, size_t width, int32_t count) {
    if (!world || count < 0 || (count && (!entities || !values))) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "pass two arrays and a count that is not negative");
    }
    if (count > KN_MAX_ENTITIES) return kn_fail_entity_count(world, call, count);
    int32_t current = count_current(world, entities, count);
    if (current < count) {
        return kn_fail(world, KN_ERROR_STALE, call,
                       "element %d is null or was destroyed; take it out of the array", (int)current);
    }
    const kn_pose_kernels *kernels = world->transforms->kernels;
    if (!kernels->are_finite(values, width * (size_t)count)) {
        size_t first = 0;
        while (kernels->are_finite((const float *)values + first * width, width))
            first++;
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "element %d is NaN or infinite; look for a division by zero or an overflow",
                       (int)first);
    }
    return width < 3 || !count || kn_reserve_depth(world) ? KN_OK : kn_fail_memory(world, call);
}

// When a call touches much of the world, its loop only sets flags, and lists nothing.
static bool uses_flag_scan(kn_world *world, int32_t count) {
    if (kn_are_many(world, (uint32_t)count)) world->transforms->dirty.has_unlisted = true;
    return world->transforms->dirty.has_unlisted;
}

// The next two functions return how many they set, and leave the rest to the usual setter.

static int32_t flag_positions2(kn_transforms *transforms, const kn_entity *entities, const kn_vec2 *positions,
                               int32_t count) {
    uint32_t *flags = transforms->dirty.flags.items;
    kn_translation *translations = transforms->translations.items;
    for (int32_t i = 0; i < count; i++) {
        size_t slot = kn_slot_in(entities[i]);
        kn_prefetch_later(&translations[slot]);
        if (kn_replace_position(&translations[slot], &positions[i], sizeof *positions))
            flags[slot] |= KN_POSE_STALE | KN_POSE_CHANGED | KN_POSE_PLACED;
    }
    return count;
}

static int32_t flag_positions3(kn_transforms *transforms, const kn_entity *entities, const kn_vec3 *positions,
                               int32_t count) {
    uint32_t *flags = transforms->dirty.flags.items;
    kn_translation *translations = transforms->translations.items;
    for (int32_t i = 0; i < count; i++) {
        size_t slot = kn_slot_in(entities[i]);
        if (!(flags[slot] & KN_POSE_3D) && positions[i].z != 0) return i;
        if (kn_replace_position(&translations[slot], &positions[i], sizeof *positions))
            flags[slot] |= KN_POSE_STALE | KN_POSE_CHANGED | KN_POSE_PLACED;
    }
    return count;
}

kn_status kn_entities_set_positions2(kn_world *world, const kn_entity *entities, const kn_vec2 *positions,
                                     int32_t count) {
    kn_status status = check_bulk_setter(world, __func__, entities, positions, 2, count);
    if (status != KN_OK) return status;
    for (int32_t i = uses_flag_scan(world, count)
                         ? flag_positions2(world->transforms, entities, positions, count)
                         : 0;
         i < count; i++)
        kn_put_position2(world, kn_slot_in(entities[i]), positions[i]);
    return KN_OK;
}

kn_status kn_entities_set_positions3(kn_world *world, const kn_entity *entities, const kn_vec3 *positions,
                                     int32_t count) {
    kn_status status = check_bulk_setter(world, __func__, entities, positions, 3, count);
    if (status != KN_OK) return status;
    for (int32_t i = uses_flag_scan(world, count)
                         ? flag_positions3(world->transforms, entities, positions, count)
                         : 0;
         i < count; i++)
        kn_put_position3(world, kn_slot_in(entities[i]), positions[i]);
    return KN_OK;
}

static void put_angles(kn_world *world, const kn_entity *entities, const float *radians, int32_t count) {
    kn_transforms *transforms = world->transforms;
    kn_vec2 cos_sins[ANGLES_AT_ONCE];
    transforms->kernels->find_cos_sins(radians, (uint32_t)count, cos_sins);
    kn_authored *authored = transforms->authored.items;
    kn_rotation_scale *rotation_scales = transforms->rotation_scales.items;
    for (int32_t i = 0; i < count; i++) {
        uint32_t slot = kn_slot_in(entities[i]);
        if (transforms->dirty.flags.items[slot] & KN_POSE_TILTED || fabsf(radians[i]) >= KN_FAR_ANGLE) {
            kn_put_angle(world, slot, radians[i]);
        } else if (radians[i] != authored[slot].angle) {
            authored[slot].angle = radians[i];
            rotation_scales[slot].cos_sin = cos_sins[i];
            kn_mark_changed(&transforms->dirty, slot, KN_POSE_LOCAL_STALE);
        }
    }
}

kn_status kn_entities_set_angles(kn_world *world, const kn_entity *entities, const float *radians,
                                 int32_t count) {
    kn_status status = check_bulk_setter(world, __func__, entities, radians, 1, count);
    for (int32_t done = 0, some; status == KN_OK && done < count; done += some) {
        some = count - done < ANGLES_AT_ONCE ? count - done : ANGLES_AT_ONCE;
        put_angles(world, entities + done, radians + done, some);
    }
    return status;
}

kn_status kn_entities_set_rotations(kn_world *world, const kn_entity *entities, const kn_quat *rotations,
                                    int32_t count) {
    kn_status status = check_bulk_setter(world, __func__, entities, rotations, 4, count);
    for (int32_t i = 0; status == KN_OK && i < count; i++) {
        if (rotations[i].w == 0 && !kn_is_rotation(rotations[i]))
            status = kn_fail_not_rotation(world, __func__);
    }
    for (int32_t i = 0; status == KN_OK && i < count; i++) {
        uint32_t slot = kn_slot_in(entities[i]);
        if (kn_pose_flags(world, slot) & KN_POSE_QUATERNION && kn_is_ready_quat(rotations[i])) {
            world->transforms->depths.items[slot].tilt = rotations[i];
            kn_invalidate(world, slot);
        } else {
            kn_put_quat(world, slot, rotations[i]);
        }
    }
    return status;
}

kn_status kn_entities_set_scales2(kn_world *world, const kn_entity *entities, const kn_vec2 *scales,
                                  int32_t count) {
    kn_status status = check_bulk_setter(world, __func__, entities, scales, 2, count);
    for (int32_t i = 0; status == KN_OK && i < count; i++) {
        uint32_t slot = kn_slot_in(entities[i]);
        kn_put_scale(world, slot, kn_with_z(scales[i], kn_depth_of(world, slot)->scale));
    }
    return status;
}

kn_status kn_entities_set_scales3(kn_world *world, const kn_entity *entities, const kn_vec3 *scales,
                                  int32_t count) {
    kn_status status = check_bulk_setter(world, __func__, entities, scales, 3, count);
    for (int32_t i = 0; status == KN_OK && i < count; i++)
        kn_put_scale(world, kn_slot_in(entities[i]), scales[i]);
    return status;
}
