// Random numbers, and the maths that needs no world.
#include "simulation.h"

static void mix_angles(uint64_t *hash, kn_world *world) {
    static const float reaches[] = { 1e-38f, 1, 1000, 1e20f };
    for (int32_t i = 0; i < COUNT_OF(reaches); i++) {
        kn_vec2 v = any_vec2(world, -reaches[i], reaches[i]);
        const float results[] = { kn_sin(v.x),     kn_cos(v.x),     kn_atan2(v.y, v.x),
                                  kn_radians(v.x), kn_degrees(v.y), kn_angle_towards(v.x, v.y, 0.25f) };
        mix_floats(hash, results, sizeof results);
        MIX_FLOATS(hash, kn_vec2, kn_vec2_normalize(kn_vec2_rotate(v, 1)));
    }
}

static void mix_matrices(uint64_t *hash, kn_world *world) {
    kn_transform pose = { .position = any_vec3(world, -100, 100) };
    pose.rotation = any_rotation(world);
    pose.scale = any_vec3(world, 0.5f, 2);
    kn_affine3 matrix = kn_transform_to_affine3(pose), inverse = kn_affine3_identity;
    mix(hash, kn_affine3_invert(matrix, &inverse));
    MIX_FLOATS(hash, kn_affine3, kn_affine3_mul(matrix, inverse));
    MIX_FLOATS(hash, kn_transform, kn_affine3_to_transform(inverse));
    MIX_FLOATS(hash, kn_vec3, kn_quat_to_euler(kn_quat_slerp(pose.rotation, any_rotation(world), 0.3f)));
    MIX_FLOATS(hash, kn_vec3, kn_vec3_rotate(kn_vec3_cross(pose.position, pose.scale), pose.rotation));
}

void watch_numbers(simulation *it) {
    kn_world *world = it->world;
    uint64_t *hash = &it->hashes.of[NUMBERS];
    mix(hash, kn_random_bits(world));
    mix(hash, (uint64_t)kn_random_int(world, INT32_MIN, INT32_MAX));
    MIX_FLOATS(hash, kn_vec2, kn_random_direction2(world));
    MIX_FLOATS(hash, kn_vec3, kn_random_direction3(world));
    for (kn_easing easing = KN_EASE_LINEAR; easing <= KN_EASE_IN_OUT_BOUNCE; easing++)
        MIX_FLOATS(hash, float, kn_ease(easing, kn_random_float(world, 0, 1)));
    mix_angles(hash, world);
    mix_matrices(hash, world);
}
