// The bounds of what a subtree draws.
#include "collision/collision.h"
#include "draw/assets/mesh.h"
#include "draw/list/list.h"
#include "draw/parts/drawer.h"
#include "world/tree.h"

static void add_box(kn_bounds3 *bounds, const kn_affine3 *matrix, kn_bounds3 box) {
    kn_bounds3 placed = kn_map_bounds3(matrix, box);
    if (kn_finite3(placed.min) && kn_finite3(placed.max)) *bounds = kn_merge_bounds3(*bounds, placed);
}

static void measure2(kn_world *world, uint32_t slot, kn_bounds3 *bounds) {
    const kn_placement2 *placement = kn_placement2_of(world, slot);
    kn_affine3 matrix = kn_affine2_to_affine3(placement->world);
    for (uint32_t left = kn_look_at(world, slot)->drawn2; left; left &= left - 1) {
        const kn_drawer *drawer = kn_drawer_of(world, kn_first_drawn(left));
        kn_bounds2 box = drawer->measure2 ? drawer->measure2(world, placement,
                                                             kn_record_at(world, slot, kn_first_drawn(left)))
                                          : kn_box_of(placement);
        add_box(bounds, &matrix, (kn_bounds3){ kn_with_z(box.min, 0), kn_with_z(box.max, 0) });
    }
}

static void measure3(kn_world *world, uint32_t slot, kn_bounds3 *bounds) {
    for (uint32_t left = kn_look_at(world, slot)->drawn3; left; left &= left - 1) {
        const kn_drawer *drawer = kn_drawer_of(world, kn_first_drawn(left));
        if (!drawer->measure3) continue;
        kn_affine3 matrix;
        kn_bounds3 box = drawer->measure3(world, slot, &matrix);
        add_box(bounds, &matrix, box);
    }
}

static void measure_tree(kn_draw_builder *builder, uint32_t root, uint32_t debug, bool is_3d,
                         kn_bounds3 *bounds) {
    kn_world *world = builder->world;
    uint32_t hidden_until = 0; // The slot that follows the hidden subtree being walked.
    bool is_hidden = root && !kn_entity_is_visible(world, kn_entity_at(world, root));
    for (uint32_t slot = root ? root : kn_node_at(world, 0)->first_child; slot;) {
        const kn_look *look = kn_look_at(world, slot);
        if (slot == hidden_until) is_hidden = false;
        if (!kn_is_active_at(world, slot) || (!is_3d && kn_record_at(world, slot, KN_COMPONENT_HUD))) {
            slot = kn_tree_skip(world, root, slot);
            continue;
        }
        if (!is_hidden && (kn_node_at(world, slot)->flags & KN_NODE_HIDDEN || look->opacity == 0)) {
            is_hidden = true;
            hidden_until = kn_tree_skip(world, root, slot);
        }
        if (!is_hidden) (is_3d ? measure3 : measure2)(world, slot, bounds);
        uint32_t shown = !is_hidden && kn_collider_is_shown(world, slot) ? KN_DEBUG_COLLIDERS : 0;
        kn_measure_debug_shapes(builder, slot, debug | shown, is_3d, bounds);
        slot = kn_tree_walk(world, root, slot);
    }
}

static bool measure(kn_world *world, const char *call, kn_entity root, uint32_t debug, bool is_3d,
                    kn_bounds3 *bounds) {
    *bounds = kn_no_bounds3;
    if (world && (!root.bits || kn_entity_is_alive(world, root))) {
        kn_draw_builder *builder = &world->drawing->probe;
        kn_draw_begin(builder, world);
        measure_tree(builder, kn_slot_in(root), debug, is_3d, bounds);
        if (kn_draw_close(builder, call) == KN_OK && kn_finite3(bounds->min) && kn_finite3(bounds->max))
            return true;
    }
    *bounds = (kn_bounds3){ kn_vec3_zero, kn_vec3_zero };
    return false;
}

bool kn_entity_drawn_bounds2(kn_world *world, kn_entity root, uint32_t debug, kn_bounds2 *bounds) {
    kn_bounds3 whole;
    bool has_any = measure(world, __func__, root, debug, false, &whole);
    if (bounds) *bounds = (kn_bounds2){ kn_xy(whole.min), kn_xy(whole.max) };
    return has_any;
}

bool kn_entity_drawn_bounds3(kn_world *world, kn_entity root, uint32_t debug, kn_bounds3 *bounds) {
    kn_bounds3 unwanted;
    return measure(world, __func__, root, debug, true, bounds ? bounds : &unwanted);
}
