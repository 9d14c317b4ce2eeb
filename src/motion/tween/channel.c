// Reading and writing what a tween changes. An easing may overshoot, so a write keeps within what the
// property allows.
#include "draw/drawing.h"
#include "math/inline.h"
#include "motion/tween/tween.h"
#include "transform/transforms.h"

#include <kaname/camera.h>
#include <kaname/look.h>
#include <kaname/transform.h>

#include <string.h>

#define STEEPEST_SKEW 1.57f
#define LEAST_ZOOM 1e-6f

static kn_tween_value of_color(kn_color color) {
    return (kn_tween_value){ { color.r, color.g, color.b, color.a } };
}

static kn_color to_color(const kn_tween_value *value) {
    uint8_t channels[4];
    for (int i = 0; i < 4; i++)
        channels[i] = (uint8_t)(kn_clamp((float)value->at[i], 0, 255) + 0.5f);
    return (kn_color){ channels[0], channels[1], channels[2], channels[3] };
}

static unsigned char *field_in(kn_world *world, kn_entity entity, const kn_cue *cue) {
    unsigned char *item = kn_component_get(world, entity, cue->component);
    return item ? item + cue->field->offset : NULL;
}

static size_t float_count(const kn_cue *cue) {
    return kn_lowest_set_bit(cue->axes + 1);
}

// By memcpy, since a user's struct may be packed.
static kn_tween_value read_field(const unsigned char *at, const kn_cue *cue) {
    kn_tween_value value = { { 0 } };
    int32_t whole;
    kn_color color;
    float floats[4] = { 0 };
    switch (cue->field->type) {
    case KN_FIELD_DOUBLE: memcpy(value.at, at, sizeof(double)); return value;
    case KN_FIELD_INT32: memcpy(&whole, at, sizeof whole); return (kn_tween_value){ { whole } };
    case KN_FIELD_COLOR: memcpy(&color, at, sizeof color); return of_color(color);
    default: memcpy(floats, at, float_count(cue) * sizeof(float));
    }
    return (kn_tween_value){ { floats[0], floats[1], floats[2], floats[3] } };
}

static void write_field(unsigned char *at, const kn_cue *cue, const kn_tween_value *value,
                        const float floats[4]) {
    int32_t whole = (int32_t)fmin(fmax(floor(value->at[0] + 0.5), INT32_MIN), INT32_MAX);
    kn_color color = to_color(value);
    switch (cue->field->type) {
    case KN_FIELD_DOUBLE: memcpy(at, value->at, sizeof(double)); break;
    case KN_FIELD_INT32: memcpy(at, &whole, sizeof whole); break;
    case KN_FIELD_COLOR: memcpy(at, &color, sizeof color); break;
    default: memcpy(at, floats, float_count(cue) * sizeof(float));
    }
}

bool kn_channel_read(kn_world *world, kn_entity entity, const kn_cue *cue, kn_tween_value *value) {
    kn_quat turn = cue->channel == KN_CHANNEL_ROTATION ? kn_entity_rotation(world, entity) : kn_quat_identity;
    const unsigned char *field = cue->field ? field_in(world, entity, cue) : NULL;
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
    case KN_CHANNEL_TINT: *value = of_color(kn_entity_tint(world, entity)); return true;
    case KN_CHANNEL_OPACITY: *value = (kn_tween_value){ { kn_entity_opacity(world, entity) } }; return true;
    case KN_CHANNEL_ZOOM:
        *value = (kn_tween_value){ { kn_camera2_get(world, entity).zoom } };
        return value->at[0] > 0;
    default:
        *value = field ? read_field(field, cue) : (kn_tween_value){ { 0 } };
        return field && isfinite(value->at[0] + value->at[1] + value->at[2] + value->at[3]);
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
    case KN_CHANNEL_TINT: kn_entity_set_tint(world, entity, to_color(value)); break;
    case KN_CHANNEL_OPACITY: kn_entity_set_opacity(world, entity, v.x); break;
    case KN_CHANNEL_ZOOM: write_zoom(world, entity, v.x); break;
    default: write_field(field_in(world, entity, cue), cue, value, at);
    }
}
