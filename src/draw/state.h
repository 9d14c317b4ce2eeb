// The state of the drawing module. Only this module includes it.
#ifndef KN_DRAW_STATE_H
#define KN_DRAW_STATE_H

#include "draw/drawing.h"
#include "draw/list/builder.h"

/// The components that concern drawing. Those that draw in 2D come first, in the order in which they do.
typedef enum kn_feature {
    KN_FEATURE_GRAPHIC,
    KN_FEATURE_TILE_MAP,
    KN_FEATURE_SPRITE,
    KN_FEATURE_TEXT,
    KN_FEATURE_EMITTER,
    KN_FEATURE_CUSTOM,
    KN_FEATURE_MODEL,
    KN_FEATURE_HUD,
    KN_FEATURE_CAMERA2,
    KN_FEATURE_CAMERA3,
    KN_FEATURE_COUNT
} kn_feature;

enum {
    KN_FEATURES_DRAWN = (1 << KN_FEATURE_HUD) - 1
};

/// An entity has one once it has a feature, or any of these is set.
typedef struct kn_look {
    float opacity;
    kn_color tint;
    int32_t z_index;
    kn_vec2 parallax;
    uint16_t features; ///< A bit for each.
    bool sorts_by_y;
} kn_look;

/// The assets that the world makes when they are first needed, and then keeps.
typedef enum kn_built_in {
    KN_BUILT_IN_PLACEHOLDER,
    KN_BUILT_IN_DOT,
    KN_BUILT_IN_FONT,
    KN_BUILT_IN_BOX,
    KN_BUILT_IN_SPHERE,
    KN_BUILT_IN_CYLINDER,
    KN_BUILT_IN_COUNT
} kn_built_in;

/// A character of a text that is being laid out, in the units of its font.
typedef struct kn_letter {
    uint32_t code_point;
    uint32_t glyph;
    float x, advance;
    uint32_t line;
    float line_width;
} kn_letter;

/// The context of its own release hook.
typedef struct kn_feature_store {
    kn_store records;
    kn_world *world;
    kn_feature feature;
} kn_feature_store;

typedef struct kn_drawing {
    kn_store looks;
    kn_feature_store features[KN_FEATURE_COUNT];
    kn_asset built_in[KN_BUILT_IN_COUNT];
    kn_draw_builder list;
    kn_draw_builder probe; ///< For picking and measuring, which must not spoil the list.
    KN_ARRAY(kn_letter) letters;
} kn_drawing;

static const kn_look kn_default_look = { .opacity = 1, .tint = { 255, 255, 255, 255 }, .parallax = { 1, 1 } };

/// Takes slot 0, and with it a null world.
static inline const kn_look *kn_look_at(const kn_world *world, uint32_t slot) {
    const kn_look *look = slot ? kn_store_find(&world->drawing->looks, slot) : NULL;
    return look ? look : &kn_default_look;
}

/// Null if memory runs out.
kn_look *kn_look_ensure(kn_world *world, uint32_t slot);

static inline kn_store *kn_records_of(const kn_world *world, kn_feature feature) {
    return &world->drawing->features[feature].records;
}

/// The entity's record of a feature, or null.
static inline void *kn_feature_at(const kn_world *world, uint32_t slot, kn_feature feature) {
    return slot ? kn_store_find(kn_records_of(world, feature), slot) : NULL;
}

static inline void *kn_feature_of(const kn_world *world, kn_entity entity, kn_feature feature) {
    return kn_feature_at(world, kn_slot_of(world, entity), feature);
}

#endif
