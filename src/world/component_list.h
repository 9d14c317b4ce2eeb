// The built-in component types. Each line names a kn_component_type, kn_<name>_type, that is defined beside
// the component's own code.
//
// This is the order in which an entity's components are drawn and saved; and within a phase, loaded and
// stepped.
#ifndef KN_WORLD_COMPONENT_LIST_H
#define KN_WORLD_COMPONENT_LIST_H

// clang-format off
#define KN_COMPONENT_LIST(X) \
    X(transform, TRANSFORM) \
    X(velocity, VELOCITY) \
    X(collider, COLLIDER) \
    X(mover, MOVER) \
    X(look, LOOK) \
    X(hud, HUD) \
    X(graphic, GRAPHIC) \
    X(tile_map, TILE_MAP) \
    X(sprite, SPRITE) \
    X(text, TEXT) \
    X(emitter, EMITTER) \
    X(custom, CUSTOM) \
    X(model, MODEL) \
    X(camera2, CAMERA2) \
    X(camera3, CAMERA3) \
    X(animator, ANIMATOR) \
    X(tweens, TWEENS)
// clang-format on

#define KN_COMPONENT_ID(name, NAME) KN_COMPONENT_##NAME,

typedef enum kn_component_id {
    KN_COMPONENT_LIST(KN_COMPONENT_ID) KN_COMPONENT_COUNT
} kn_component_id;

_Static_assert(KN_COMPONENT_COUNT <= 32, "a set of types is a uint32_t");

#endif
