// Cameras following their targets.
#include "draw/parts/drawer.h"
#include "math/basis.h"
#include "world/tree.h"

static bool can_follow(kn_world *world, uint32_t slot, kn_entity target) {
    if (!kn_entity_is_alive(world, target) || kn_tree_is_within(world, kn_slot_in(target), slot))
        return false;
    kn_affine3 above = kn_placement_of(world, kn_node_at(world, slot)->parent).world;
    kn_basis basis = kn_basis_of(&above);
    return !kn_basis_is_singular(&basis);
}

// Approximates exp(-dt / smoothing) with basic arithmetic, for determinism.
static float part_left_behind(float smoothing, float dt) {
    if (smoothing == 0) return 0;
    float x = dt / smoothing;
    return 1 / (1 + x * (1 + x * (1.0f / 2 + x * (1.0f / 6))));
}

static float followed(float now, float goal, float slack, float left_behind) {
    float nearest = kn_clamp(now, goal - slack, goal + slack);
    return nearest + (now - nearest) * left_behind;
}

void kn_camera2_follow(kn_world *world, uint32_t slot, float dt, bool jumps) {
    const kn_camera2_def *def = kn_record_at(world, slot, KN_COMPONENT_CAMERA2);
    if (!can_follow(world, slot, def->target)) return;
    kn_entity self = kn_entity_at(world, slot);
    kn_vec2 now = kn_entity_world_center2(world, self),
            goal = kn_add2(kn_entity_world_center2(world, def->target), kn_from_array2(def->offset));
    if (jumps) {
        kn_forget_history(world, slot);
    } else {
        float left = part_left_behind(def->smoothing, dt);
        goal = (kn_vec2){ followed(now.x, goal.x, def->dead_zone[0], left),
                          followed(now.y, goal.y, def->dead_zone[1], left) };
    }
    kn_vec2 position = kn_add2(goal, kn_sub2(kn_entity_world_position2(world, self), now));
    // A position that the local values cannot represent leaves the camera where it is, and is not reported.
    world->errors.mute_count++;
    if (kn_finite2(position)) kn_entity_set_world_position2(world, self, position);
    world->errors.mute_count--;
}

void kn_camera3_follow(kn_world *world, uint32_t slot, float dt, bool jumps) {
    const kn_camera3_def *def = kn_record_at(world, slot, KN_COMPONENT_CAMERA3);
    if (!can_follow(world, slot, def->target)) return;
    kn_entity self = kn_entity_at(world, slot);
    kn_vec3 target = kn_entity_world_center3(world, def->target);
    kn_vec3 position =
        kn_vec3_lerp(kn_add3(target, kn_from_array(def->offset)), kn_entity_world_position3(world, self),
                     jumps ? 0 : part_left_behind(def->smoothing, dt));
    if (!kn_finite3(position)) return;
    if (jumps) kn_forget_history(world, slot);
    world->errors.mute_count++;
    kn_entity_set_world_position3(world, self, position);
    kn_entity_look_at3(world, self, target, (kn_vec3){ 0, 1, 0 });
    world->errors.mute_count--;
}

// `teleported` is the root of a subtree whose cameras alone are to move, or 0.
static void follow_all(kn_world *world, bool is_3d, uint32_t teleported, float dt) {
    const kn_store *store = &world->components[is_3d ? KN_COMPONENT_CAMERA3 : KN_COMPONENT_CAMERA2];
    for (uint32_t i = 0; i < store->owners.count; i++) {
        kn_entity self = store->owners.items[i];
        kn_entity target = is_3d ? kn_camera3_get(world, self).target : kn_camera2_get(world, self).target;
        if (teleported ? kn_tree_is_within(world, kn_slot_of(world, target), teleported)
                       : kn_is_running_at(world, kn_slot_in(self)))
            (is_3d ? kn_camera3_follow : kn_camera2_follow)(
                world, kn_slot_in(self), kn_dt_at(world, kn_slot_in(self), dt), teleported != 0);
    }
}

kn_status kn_cameras2_step(kn_world *world, const char *call, float dt) {
    (void)call;
    follow_all(world, false, 0, dt);
    return KN_OK;
}

kn_status kn_cameras3_step(kn_world *world, const char *call, float dt) {
    (void)call;
    follow_all(world, true, 0, dt);
    return KN_OK;
}

void kn_cameras_teleported(kn_world *world, uint32_t root) {
    follow_all(world, false, root, 0);
    follow_all(world, true, root, 0);
}
