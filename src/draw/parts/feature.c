#include "draw/parts/feature.h"

#include <kaname/emitter.h>
#include <kaname/shape.h>

#include <string.h>

static void release_feature(void *item, kn_entity owner, void *context) {
    (void)item;
    const kn_feature_store *store = context;
    kn_look_ensure(store->world, kn_slot_in(owner))->features &= (uint16_t) ~(1U << store->feature);
}

void kn_features_register(kn_world *world) {
    for (kn_feature feature = 0; feature < KN_FEATURE_COUNT; feature++) {
        kn_feature_store *store = &world->drawing->features[feature];
        const kn_feature_type *type = kn_feature_types[feature];
        kn_store records = { .item_size = type->record_size,
                             .release = release_feature,
                             .context = store,
                             .count_references = type->count_references,
                             .fields = type->entity_field,
                             .field_count = type->entity_field != NULL,
                             .clone = type->clone };
        *store = (kn_feature_store){ records, world, feature };
        kn_store_register(world, &store->records);
    }
}

static bool reserve(kn_world *world, uint32_t slot, kn_feature feature, const void *record) {
    bool is_3d = feature == KN_FEATURE_MODEL || feature == KN_FEATURE_CAMERA3 ||
                 (feature == KN_FEATURE_EMITTER && ((const kn_emitter_def *)record)->mesh.bits) ||
                 (feature == KN_FEATURE_CUSTOM && ((const kn_custom_def *)record)->is_3d);
    return kn_look_ensure(world, slot) && kn_store_reserve(world, kn_records_of(world, feature), slot) &&
           (feature == KN_FEATURE_HUD || kn_ensure_history(world, slot, is_3d));
}

static kn_status put(kn_world *world, const char *call, uint32_t slot, kn_feature feature, const void *def) {
    const kn_feature_type *type = kn_feature_types[feature];
    _Alignas(max_align_t) unsigned char made[KN_LARGEST_FEATURE_RECORD] = { 0 };
    kn_status status = type->make(world, call, slot, def, made);
    if (status != KN_OK) return status;
    if (!reserve(world, slot, feature, made)) {
        if (type->count_references) type->count_references(world, made, -1);
        return kn_fail_memory(world, call);
    }

    kn_store *store = kn_records_of(world, feature);
    bool is_new = !kn_store_has(store, slot);
    if (!is_new && type->count_references) type->count_references(world, kn_store_at(store, slot), -1);
    void *record = memcpy(kn_store_ensure(world, store, slot), made, type->record_size);
    kn_look_ensure(world, slot)->features |= (uint16_t)(1U << feature);
    if (type->apply) type->apply(world, slot, record, is_new);
    return KN_OK;
}

kn_status kn_feature_add(kn_world *world, const char *call, kn_entity entity, kn_feature feature,
                         const void *def) {
    kn_status status = kn_require_alive(world, call, entity);
    if (status != KN_OK) return status;
    if (!kn_feature_of(world, entity, feature)) return put(world, call, kn_slot_in(entity), feature, def);
    return kn_fail(world, KN_ERROR_EXISTS, call,
                   "the entity has its %s already; change it with %s_set, or put another on a child",
                   kn_feature_types[feature]->noun, kn_feature_types[feature]->prefix);
}

kn_status kn_require_feature(kn_world *world, const char *call, kn_entity entity, kn_feature feature) {
    kn_status status = kn_require_alive(world, call, entity);
    if (status != KN_OK || kn_feature_of(world, entity, feature)) return status;
    return kn_fail(world, KN_ERROR_MISSING, call, "the entity has no %s; give it one with %s_add",
                   kn_feature_types[feature]->noun, kn_feature_types[feature]->prefix);
}

kn_status kn_feature_set(kn_world *world, const char *call, kn_entity entity, kn_feature feature,
                         const void *def) {
    kn_status status = kn_require_feature(world, call, entity, feature);
    return status == KN_OK ? put(world, call, kn_slot_in(entity), feature, def) : status;
}

kn_status kn_feature_remove(kn_world *world, const char *call, kn_entity entity, kn_feature feature) {
    kn_status status = kn_require_feature(world, call, entity, feature);
    if (status == KN_OK) kn_store_remove(world, kn_records_of(world, feature), kn_slot_in(entity));
    return status;
}

static bool are_from(const float *numbers, int count, float lowest) {
    for (int i = 0; i < count; i++) {
        if (!(numbers[i] >= lowest && numbers[i] <= KN_MAX_COORDINATE)) return false;
    }
    return true;
}

bool kn_are_coordinates(const float *numbers, int count) {
    return are_from(numbers, count, -KN_MAX_COORDINATE);
}

bool kn_are_lengths(const float *numbers, int count) {
    return are_from(numbers, count, 0);
}

kn_status kn_check_blend(kn_world *world, const char *call, kn_blend blend) {
    if ((unsigned)blend <= KN_BLEND_MULTIPLY) return KN_OK;
    return kn_fail(world, KN_ERROR_ARGUMENT, call, "no such blend mode; use a KN_BLEND_ constant");
}

void kn_suggest_size(kn_world *world, uint32_t slot, kn_vec2 size) {
    kn_vec2 current = kn_entity_size2(world, kn_entity_at(world, slot));
    if (current.x == 0 && current.y == 0) kn_put_size2(world, slot, size);
}
