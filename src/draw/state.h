// The state of the drawing module.
#ifndef KN_DRAW_STATE_H
#define KN_DRAW_STATE_H

#include "draw/drawing.h"
#include "draw/list/builder.h"
#include "world/built_in.h"

/// An entity has a look once it has a drawn component, or any of these is set.
typedef struct kn_look {
    float opacity;
    kn_color tint;
    int32_t z_index;
    kn_vec2 parallax;
    bool sorts_by_y;
    uint32_t drawn2, drawn3; ///< Its components that are drawn in 2D and in 3D: a bit for each id.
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

typedef struct kn_drawing {
    kn_asset built_in[KN_BUILT_IN_COUNT];
    kn_draw_builder list;
    kn_draw_builder probe; ///< For picking and measuring, which must not spoil the list.
    KN_ARRAY(kn_letter) letters;
} kn_drawing;

static const kn_look kn_default_look = { .opacity = 1, .tint = { 255, 255, 255, 255 }, .parallax = { 1, 1 } };

/// Takes slot 0, and with it a null world.
static inline const kn_look *kn_look_at(const kn_world *world, uint32_t slot) {
    const kn_look *look = kn_record_at(world, slot, KN_COMPONENT_LOOK);
    return look ? look : &kn_default_look;
}

/// Null if memory runs out.
kn_look *kn_look_ensure(kn_world *world, uint32_t slot);

#endif
