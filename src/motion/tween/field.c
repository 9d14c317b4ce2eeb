// Reading and writing a tweened field, of a user's component or of a built-in one.
#include "motion/tween/tween.h"

// The user's instance, or a copy in `buffer` of the built-in component's definition. Null if the entity has
// none.
static unsigned char *instance_of(kn_world *world, kn_entity entity, const kn_cue *cue,
                                  kn_record_buffer *buffer) {
    kn_component_id id = kn_built_in_id(world, cue->component);
    if (id == KN_COMPONENT_COUNT) return kn_component_get(world, entity, cue->component);
    if (!kn_built_in_type(world, id)->is_inline && !kn_has_built_in(world, kn_slot_in(entity), id))
        return NULL;
    kn_get_built_in(world, kn_slot_in(entity), id, buffer->bytes);
    return buffer->bytes;
}

bool kn_read_tweened_field(kn_world *world, kn_entity entity, const kn_cue *cue, kn_tween_value *value) {
    const kn_field *field = cue->field;
    kn_record_buffer buffer;
    unsigned char *item = field ? instance_of(world, entity, cue, &buffer) : NULL;
    *value = (kn_tween_value){ { 0 } };
    if (!item) return false;
    const kn_component_type *type =
        item == buffer.bytes ? kn_built_in_type(world, kn_built_in_id(world, cue->component)) : NULL;
    if (type && type->resolve) type->resolve(world, kn_slot_in(entity), item);
    kn_element element = { 0 };
    memcpy(&element, item + field->offset, kn_field_size(field));
    switch (field->type) {
    case KN_FIELD_DOUBLE: value->at[0] = element.real; break;
    case KN_FIELD_INT32: value->at[0] = element.int32; break;
    case KN_FIELD_COLOR: *value = kn_value_of_color(element.color); break;
    default:
        *value = (kn_tween_value){ { element.floats[0], element.floats[1], element.floats[2],
                                     element.floats[3] } };
    }
    if (value->at[0] == 0 && field->fallback != 0) value->at[0] = field->fallback;
    return isfinite(value->at[0] + value->at[1] + value->at[2] + value->at[3]);
}

// An easing may overshoot.
static double within_range(const kn_field *field, double number, double largest) {
    if (kn_has_range(field))
        number = fmin(fmax(number, field->min),
                      field->flags & KN_FIELD_BELOW_MAX ? field->max * (1 - FLT_EPSILON) : field->max);
    return fmin(fmax(number, -largest), largest);
}

void kn_write_tweened_field(kn_world *world, kn_entity entity, const kn_cue *cue,
                            const kn_tween_value *value) {
    const kn_field *field = cue->field;
    kn_record_buffer buffer;
    unsigned char *item = instance_of(world, entity, cue, &buffer);
    kn_element element = { 0 };
    memcpy(&element, item + field->offset, kn_field_size(field));
    switch (field->type) {
    case KN_FIELD_DOUBLE: element.real = within_range(field, value->at[0], INFINITY); break;
    case KN_FIELD_INT32:
        element.int32 =
            (int32_t)fmin(floor(within_range(field, value->at[0], -(double)INT32_MIN) + 0.5), INT32_MAX);
        break;
    case KN_FIELD_COLOR: element.color = kn_value_to_color(value); break;
    default:
        for (int i = 0; i < 4; i++) {
            float number = (float)within_range(field, value->at[i], FLT_MAX);
            bool is_literal =
                field->flags & (KN_FIELD_AUTOMATIC | KN_FIELD_NONZERO) && element.floats[i] != 0;
            element.floats[i] = is_literal ? kn_literal(number) : number;
        }
    }
    memcpy(item + field->offset, &element, kn_field_size(field));
    if (item != buffer.bytes) return;

    // A value that the component refuses, such as a region beyond its image, leaves the field as it was.
    world->errors.mute_count++;
    kn_put_built_in(world, "kn_world_step", kn_slot_in(entity), kn_built_in_id(world, cue->component), item,
                    kn_slot_in(entity));
    world->errors.mute_count--;
}
