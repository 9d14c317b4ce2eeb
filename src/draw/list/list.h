// The parts of a draw list that have files of their own.
#ifndef KN_DRAW_LIST_LIST_H
#define KN_DRAW_LIST_LIST_H

#include "draw/list/walk.h"
#include "draw/parts/drawer.h"

// meshes.c

void kn_add_item3(kn_draw_builder *builder, kn_batch3 batch, kn_instance instance, kn_bounds3 box);
void kn_collect_model(kn_draw_builder *builder, uint32_t slot, const kn_placed_model *model, kn_color color);
void kn_batch_items3(kn_draw_builder *builder);

// debug.c

/// Draws the entity's debug shapes into the builder's `debug_lines`.
void kn_draw_debug_shapes(kn_draw_builder *builder, uint32_t slot, const kn_inherited *inherited);
void kn_draw_contacts(kn_draw_builder *builder);

/// Extends `bounds` by the world bounds of the entity's 2D, or 3D, debug shapes.
void kn_measure_debug_shapes(kn_draw_builder *builder, uint32_t slot, uint32_t flags, bool is_3d,
                             kn_bounds3 *bounds);

/// Prepares a builder for a view. Reports an invalid view.
kn_status kn_draw_open(kn_draw_builder *builder, kn_world *world, const char *call, const kn_view *view);

/// Reports the builder's failure, if any.
kn_status kn_draw_close(kn_draw_builder *builder, const char *call);

#endif
