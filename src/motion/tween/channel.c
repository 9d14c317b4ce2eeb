// Reading and writing what a tween changes. An easing may overshoot, so a write keeps within what the
// property allows.
#include "draw/drawing.h"
#include "math/inline.h"
#include "motion/tween/tween.h"
#include "transform/transforms.h"

#include <kaname/camera.h>
#include <kaname/look.h>
#include <kaname/transform.h>

#define STEEPEST_SKEW 1.57f
#define LEAST_ZOOM 1e-6f

bool kn_channel_read(kn_world *world, kn_entity entity, const kn_cue *cue, kn_tween_value *value) {
    kn_quat turn = cue->channel == KN_CHANNEL_ROTATION ? kn_entity_rotation(world, entity) : kn_quat_identity;
    switch (cue->channel) {
    case KN_CHANNEL_POSITION: *value = kn_value_of_vec3(kn_entity_position3(world, entity)); return true;
    case KN_CHANNEL_EULER: *value = kn_value_of_vec3(kn_entity_euler(world, entity)); return true;
    case KN_CHANNEL_ROTATION: *value = kn_value_of_quat(turn); return true;
    case KN_CHANNEL_SCALE: *value = kn_value_of_vec3(kn_entity_scale3(world, entity)); return true;
    case KN_CHANNEL_SKEW: *value = kn_value_of_vec3(kn_with_z(kn_entity_skew(world, entity), 0)); return true;
    case KN_CHANNEL_SIZE: *value = kn_value_of_vec3(kn_entity_size3(world, entity)); return true;
    case KN_CHANNEL_PIVOT:
        *value = kn_value_of_vec3(kn_entity_pivot3(world, entity, KN_PIVOT_MAIN));
        return true;
    case KN_CHANNEL_TINT: *value = kn_value_of_color(kn_entity_tint(world, entity)); return true;
    case KN_CHANNEL_OPACITY: *value = (kn_tween_value){ { kn_entity_opacity(world, entity) } }; return true;
    case KN_CHANNEL_ZOOM:
        *value = (kn_tween_value){ { kn_camera2_get(world, entity).zoom } };
        return value->at[0] > 0;
    default: return kn_read_tweened_field(world, entity, cue, value);
    }
}

bool kn_channel_reserve(kn_world *world, kn_entity entity, const kn_cue *cue) {
    bool moves_z = cue->axes >> KN_AXIS_Z & 1;
    switch (cue->channel) {
    case KN_CHANNEL_POSITION:
    case KN_CHANNEL_SCALE:
    case KN_CHANNEL_SIZE: return !moves_z || kn_reserve_depth(world);
    case KN_CHANNEL_EULER: return !(cue->axes & ~(1U << KN_AXIS_Z)) || kn_reserve_depth(world);
    case KN_CHANNEL_ROTATION: return kn_reserve_depth(world);
    case KN_CHANNEL_SKEW:
    case KN_CHANNEL_PIVOT:
        return kn_reserve_pivots(world, kn_slot_in(entity)) && (!moves_z || kn_reserve_depth(world));
    case KN_CHANNEL_TINT:
    case KN_CHANNEL_OPACITY: return kn_reserve_look(world, kn_slot_in(entity));
    default: return true;
    }
}

static void write_zoom(kn_world *world, kn_entity entity, float zoom) {
    kn_camera2_def def = kn_camera2_get(world, entity);
    def.zoom = kn_clamp(zoom, LEAST_ZOOM, KN_MAX_COORDINATE);
    kn_camera2_set(world, entity, &def);
}

void kn_channel_write(kn_world *world, kn_entity entity, const kn_cue *cue, const kn_tween_value *value) {
    float at[4];
    for (int i = 0; i < 4; i++)
        at[i] = (float)fmin(fmax(value->at[i], -FLT_MAX), FLT_MAX);
    kn_vec3 v = kn_from_array(at);
    switch (cue->channel) {
    case KN_CHANNEL_POSITION: kn_entity_set_position3(world, entity, v); break;
    case KN_CHANNEL_EULER: kn_entity_set_euler(world, entity, v); break;
    case KN_CHANNEL_ROTATION: kn_entity_set_rotation(world, entity, (kn_quat){ v.x, v.y, v.z, at[3] }); break;
    case KN_CHANNEL_SCALE: kn_entity_set_scale3(world, entity, v); break;
    case KN_CHANNEL_SKEW:
        kn_entity_set_skew(world, entity,
                           (kn_vec2){ kn_clamp(v.x, -STEEPEST_SKEW, STEEPEST_SKEW),
                                      kn_clamp(v.y, -STEEPEST_SKEW, STEEPEST_SKEW) });
        break;
    case KN_CHANNEL_SIZE:
        kn_entity_set_size3(world, entity, (kn_vec3){ kn_max(v.x, 0), kn_max(v.y, 0), kn_max(v.z, 0) });
        break;
    case KN_CHANNEL_PIVOT: kn_entity_set_pivot3(world, entity, KN_PIVOT_MAIN, v); break;
    case KN_CHANNEL_TINT: kn_entity_set_tint(world, entity, kn_value_to_color(value)); break;
    case KN_CHANNEL_OPACITY: kn_entity_set_opacity(world, entity, v.x); break;
    case KN_CHANNEL_ZOOM: write_zoom(world, entity, v.x); break;
    default: kn_write_tweened_field(world, entity, cue, value);
    }
}
