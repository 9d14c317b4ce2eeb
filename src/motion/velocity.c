#include "collision/collision.h"
#include "math/inline.h"
#include "motion/state.h"
#include "transform/transforms.h"

#include <kaname/motion.h>

// Only entities that move or spin have one.
typedef struct velocity_record {
    kn_vec3 linear;
    float spin;
} velocity_record;

static kn_status step_velocities(kn_world *world, const char *call, float dt) {
    const kn_store *store = &world->components[KN_COMPONENT_VELOCITY];
    const velocity_record *velocities = (const velocity_record *)store->data.items;
    const kn_store *movers = kn_movers_of(world);
    uint32_t movers_left = 0;
    for (uint32_t i = 0; i < store->owners.count; i++) {
        uint32_t slot = kn_slot_in(store->owners.items[i]);
        if (!kn_is_running_at(world, slot)) continue;
        bool is_mover = kn_store_has(movers, slot);
        movers_left += is_mover;
        if (is_mover && velocities[i].spin == 0) continue;
        float own_dt = kn_dt_at(world, slot, dt);
        kn_advance(world, slot, is_mover ? kn_vec3_zero : kn_scale3(velocities[i].linear, own_dt),
                   velocities[i].spin * own_dt);
    }

    // Movers go last, so that they meet the rest where it now is.
    kn_status status = kn_movers_resolve(world, call);
    for (uint32_t i = 0; movers_left && status == KN_OK; i++) {
        uint32_t slot = kn_slot_in(movers->owners.items[i]);
        const velocity_record *velocity = kn_store_find(store, slot);
        if (!velocity || !kn_is_running_at(world, slot)) continue;
        movers_left--;
        if (!kn_equal3(velocity->linear, kn_vec3_zero))
            status =
                kn_mover_advance(world, call, slot, kn_scale3(velocity->linear, kn_dt_at(world, slot, dt)));
    }
    return status;
}

static velocity_record velocity_of(kn_world *world, kn_entity entity) {
    uint32_t slot = kn_slot_of(world, entity);
    const velocity_record *found =
        slot ? kn_store_find(&world->components[KN_COMPONENT_VELOCITY], slot) : NULL;
    return found ? *found : (velocity_record){ kn_vec3_zero, 0 };
}

static kn_status set_velocity(kn_world *world, const char *call, kn_entity entity, kn_vec3 linear,
                              float spin) {
    uint32_t slot = kn_slot_of(world, entity);
    kn_status status = slot ? kn_require_world(world, call) : kn_fail_stale(world, call, entity);
    if (status != KN_OK) return status;
    if (!kn_finite3(linear) || !isfinite(spin)) return kn_fail_not_finite(world, call, "speed");

    kn_store *store = &world->components[KN_COMPONENT_VELOCITY];
    if (kn_equal3(linear, kn_vec3_zero) && spin == 0) {
        if (kn_store_has(store, slot)) kn_store_remove(world, store, slot);
        return KN_OK;
    }
    velocity_record *record =
        linear.z == 0 || kn_reserve_depth(world) ? kn_store_ensure(world, store, slot) : NULL;
    if (!record) return kn_fail_memory(world, call);
    *record = (velocity_record){ linear, spin };
    return KN_OK;
}

kn_vec2 kn_entity_velocity2(kn_world *world, kn_entity entity) {
    return kn_xy(velocity_of(world, entity).linear);
}

kn_vec3 kn_entity_velocity3(kn_world *world, kn_entity entity) {
    return velocity_of(world, entity).linear;
}

kn_status kn_entity_set_velocity2(kn_world *world, kn_entity entity, kn_vec2 velocity) {
    // A horde is steered in every frame, nearly always with nothing to report, add or remove.
    uint32_t slot = kn_slot_of(world, entity);
    float speed = fabsf(velocity.x) + fabsf(velocity.y);
    if (slot && speed > 0 && speed <= FLT_MAX && !world->is_locked &&
        kn_store_has(&world->components[KN_COMPONENT_VELOCITY], slot)) {
        velocity_record *record = kn_store_at(&world->components[KN_COMPONENT_VELOCITY], slot);
        record->linear.x = velocity.x, record->linear.y = velocity.y;
        return KN_OK;
    }
    velocity_record current = velocity_of(world, entity);
    return set_velocity(world, __func__, entity, kn_with_z(velocity, current.linear.z), current.spin);
}

kn_status kn_entity_set_velocity3(kn_world *world, kn_entity entity, kn_vec3 velocity) {
    return set_velocity(world, __func__, entity, velocity, velocity_of(world, entity).spin);
}

float kn_entity_spin(kn_world *world, kn_entity entity) {
    return velocity_of(world, entity).spin;
}

kn_status kn_entity_set_spin(kn_world *world, kn_entity entity, float radians_per_second) {
    return set_velocity(world, __func__, entity, velocity_of(world, entity).linear, radians_per_second);
}

static kn_status put_velocity(kn_world *world, const char *call, uint32_t slot, const void *def,
                              uint32_t source) {
    (void)source;
    const velocity_record *record = def;
    return set_velocity(world, call, kn_entity_at(world, slot), record->linear, record->spin);
}

static const kn_field velocity_fields[] = {
    KN_MEMBER(velocity_record, linear, VEC3, .key = "velocity"),
    KN_MEMBER(velocity_record, spin, FLOAT, .key = "spin_degrees", .flags = KN_FIELD_IN_DEGREES),
};

const kn_component_type kn_velocity_type = {
    .layout = { KN_COMPONENT(velocity, velocity_record, velocity_fields) },
    .record_size = sizeof(velocity_record),
    .set = put_velocity,
    .step = step_velocities,
    .is_inline = true,
};
