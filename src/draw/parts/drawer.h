// What the components that are drawn have in common.
#ifndef KN_DRAW_PARTS_DRAWER_H
#define KN_DRAW_PARTS_DRAWER_H

#include "draw/state.h"
#include "world/blob.h"

/// How a component is drawn and measured. It needs the hooks of only the dimensions that it may be in.
typedef struct kn_drawer {
    /// For a component that has both kinds of hooks.
    bool (*is_3d)(const void *record);

    void (*draw2)(kn_draw_builder *builder, const kn_drawable *drawable, const void *record);
    /// Optional: the local bounds, if they are not the entity's box.
    kn_bounds2 (*measure2)(const kn_world *world, const kn_placement2 *placement, const void *record);

    void (*draw3)(kn_draw_builder *builder, uint32_t slot, kn_color color);
    /// Gives local bounds, and their matrix to the world. Without it, the component is not measured or
    /// picked.
    kn_bounds3 (*measure3)(kn_world *world, uint32_t slot, kn_affine3 *matrix);
} kn_drawer;

/// The members of a kn_component_type that make it drawn.
#define KN_DRAWN(...)                                                                                        \
    .attach = kn_attach_drawn, .detach = kn_detach_drawn, .drawer = &(const kn_drawer) {                     \
        __VA_ARGS__                                                                                          \
    }

bool kn_attach_drawn(kn_world *world, uint32_t slot, kn_component_id id, const void *record);
void kn_detach_drawn(kn_world *world, uint32_t slot, kn_component_id id);

/// The lowest of a look's set of drawn components, which is the next to be drawn.
static inline kn_component_id kn_first_drawn(uint32_t set) {
    return (kn_component_id)kn_lowest_set_bit(set);
}

static inline const kn_drawer *kn_drawer_of(const kn_world *world, kn_component_id id) {
    return kn_built_in_type(world, id)->drawer;
}

/// By kn_blend.
extern const char *const kn_blend_words[KN_BLEND_MULTIPLY + 2];

/// Whether each of `count` numbers is within KN_MAX_COORDINATE of 0; and, for lengths, not negative.
bool kn_are_coordinates(const float *numbers, int count);
bool kn_are_lengths(const float *numbers, int count);

/// Gives an entity that has no size this one.
void kn_suggest_size(kn_world *world, uint32_t slot, kn_vec2 size);

/// Moves a camera after its target, if it has one: by its smoothing over `dt`, or all the way if it `jumps`.
void kn_camera2_follow(kn_world *world, uint32_t slot, float dt, bool jumps);
void kn_camera3_follow(kn_world *world, uint32_t slot, float dt, bool jumps);
kn_status kn_cameras2_step(kn_world *world, const char *call, float dt);
kn_status kn_cameras3_step(kn_world *world, const char *call, float dt);

/// The mesh of an entity's model, and the matrix that takes it to the world.
typedef struct kn_placed_model {
    kn_asset mesh;
    kn_asset material;
    kn_affine3 matrix;
} kn_placed_model;

kn_placed_model kn_place_model(kn_world *world, uint32_t slot, float lag);

#endif
