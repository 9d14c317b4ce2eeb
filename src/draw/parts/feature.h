// What the components that concern drawing have in common: how they are added, replaced and drawn.
#ifndef KN_DRAW_PARTS_FEATURE_H
#define KN_DRAW_PARTS_FEATURE_H

#include "draw/state.h"
#include "world/blob.h"

typedef struct kn_feature_type {
    const char *noun;   ///< Such as "tile map".
    const char *prefix; ///< Of its functions.
    size_t record_size;

    /// Checks `def`, and fills a zeroed record, taking its own copies and references; or reports why not, and
    /// takes none. `def` may point into the entity's present record.
    kn_status (*make)(kn_world *world, const char *call, uint32_t slot, const void *def, void *record);
    /// Optional, as in a store.
    void (*count_references)(kn_world *world, const void *record, int change);
    const kn_field *entity_field;
    bool (*clone)(kn_world *world, kn_store *store, uint32_t from, uint32_t to);
    /// Optional: what follows for the entity, once nothing can fail.
    void (*apply)(kn_world *world, uint32_t slot, const void *record, bool is_new);

    // For a feature that draws in 2D.
    void (*draw)(kn_draw_builder *builder, const kn_pen *pen, const void *record);
    /// Optional: its local bounds, if they are not the entity's box.
    kn_bounds2 (*measure)(const kn_world *world, const kn_placement2 *placement, const void *record);
} kn_feature_type;

extern const kn_feature_type kn_graphic_type, kn_tile_map_type, kn_sprite_type, kn_text_type, kn_emitter_type,
    kn_custom_type, kn_model_type, kn_hud_type, kn_camera2_type, kn_camera3_type;

static const kn_feature_type *const kn_feature_types[KN_FEATURE_COUNT] = {
    [KN_FEATURE_GRAPHIC] = &kn_graphic_type, [KN_FEATURE_TILE_MAP] = &kn_tile_map_type,
    [KN_FEATURE_SPRITE] = &kn_sprite_type,   [KN_FEATURE_TEXT] = &kn_text_type,
    [KN_FEATURE_CUSTOM] = &kn_custom_type,   [KN_FEATURE_MODEL] = &kn_model_type,
    [KN_FEATURE_HUD] = &kn_hud_type,         [KN_FEATURE_CAMERA2] = &kn_camera2_type,
    [KN_FEATURE_CAMERA3] = &kn_camera3_type, [KN_FEATURE_EMITTER] = &kn_emitter_type,
};

enum {
    KN_LARGEST_FEATURE_RECORD = 256
};

void kn_features_register(kn_world *world);

kn_status kn_feature_add(kn_world *world, const char *call, kn_entity entity, kn_feature feature,
                         const void *def);
kn_status kn_feature_set(kn_world *world, const char *call, kn_entity entity, kn_feature feature,
                         const void *def);
kn_status kn_feature_remove(kn_world *world, const char *call, kn_entity entity, kn_feature feature);

/// Reports an entity that is dead or lacks the feature.
kn_status kn_require_feature(kn_world *world, const char *call, kn_entity entity, kn_feature feature);

/// Defines the five public calls of a feature whose record begins with its definition.
#define KN_DEFINE_FEATURE(name, feature, record_type)                                                        \
    _Static_assert(sizeof(record_type) <= KN_LARGEST_FEATURE_RECORD, "the record is made on the stack");     \
    static const kn_##name##_def zeroed_##name;                                                              \
    kn_status kn_##name##_add(kn_world *world, kn_entity entity, const kn_##name##_def *def) {               \
        return kn_feature_add(world, __func__, entity, feature, def ? def : &zeroed_##name);                 \
    }                                                                                                        \
    kn_status kn_##name##_set(kn_world *world, kn_entity entity, const kn_##name##_def *def) {               \
        return kn_feature_set(world, __func__, entity, feature, def ? def : &zeroed_##name);                 \
    }                                                                                                        \
    kn_##name##_def kn_##name##_get(kn_world *world, kn_entity entity) {                                     \
        const kn_##name##_def *def = kn_feature_of(world, entity, feature);                                  \
        return def ? *def : zeroed_##name;                                                                   \
    }                                                                                                        \
    bool kn_##name##_exists(kn_world *world, kn_entity entity) {                                             \
        return kn_feature_of(world, entity, feature) != NULL;                                                \
    }                                                                                                        \
    kn_status kn_##name##_remove(kn_world *world, kn_entity entity) {                                        \
        return kn_feature_remove(world, __func__, entity, feature);                                          \
    }

/// Whether each of `count` numbers is within KN_MAX_COORDINATE of 0; and, for lengths, not negative.
bool kn_are_coordinates(const float *numbers, int count);
bool kn_are_lengths(const float *numbers, int count);

/// Reports a blend mode that does not exist.
kn_status kn_check_blend(kn_world *world, const char *call, kn_blend blend);

/// Gives an entity that has no size this one.
void kn_suggest_size(kn_world *world, uint32_t slot, kn_vec2 size);

/// Whether a custom item belongs among the meshes.
bool kn_custom_is_3d(const kn_world *world, uint32_t slot);

/// Moves a camera after its target, if it has one: by its smoothing over `dt`, or all the way if it `jumps`.
void kn_camera2_follow(kn_world *world, uint32_t slot, float dt, bool jumps);
void kn_camera3_follow(kn_world *world, uint32_t slot, float dt, bool jumps);

/// The mesh of an entity's model, and the matrix that takes it to the world.
typedef struct kn_placed_model {
    kn_asset mesh;
    kn_asset material;
    kn_affine3 matrix;
} kn_placed_model;

kn_placed_model kn_place_model(kn_world *world, uint32_t slot, float lag);

#endif
