// Visiting entities in the order in which they are drawn.
#ifndef KN_DRAW_LIST_WALK_H
#define KN_DRAW_LIST_WALK_H

#include "draw/state.h"

typedef void kn_draw_visitor(kn_draw_builder *builder, uint32_t slot, const kn_look *look,
                             const kn_inherited *inherited, void *context);

/// Visits the active entities from the back to the front, the HUDs last. Hidden ones, and those of opacity 0,
/// are left out unless the view has debug shapes.
void kn_walk_in_order(kn_draw_builder *builder, kn_draw_visitor *visitor, void *context);

/// False if the entity has nothing to draw, or is fully transparent.
static inline bool kn_drawable_init(kn_draw_builder *builder, uint32_t slot, const kn_look *look,
                                    const kn_inherited *inherited, kn_drawable *drawable) {
    if (!(look->drawn2 | look->drawn3)) return false;
    drawable->color = look->tint;
    if (inherited->opacity < 1)
        drawable->color.a = (uint8_t)((float)look->tint.a * inherited->opacity + 0.5f);
    drawable->mapping = &inherited->mapping;
    drawable->slot = slot;
    kn_find_drawn_placement2(builder->world, slot, builder->view_transform.view.lag, &drawable->placement);
    return drawable->color.a;
}

#endif
