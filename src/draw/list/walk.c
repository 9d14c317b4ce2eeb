// The walk keeps its own stack, so the tree may be of any depth. Each sort is stable, so ties keep the order
// of the children from frame to frame.
#include "draw/list/walk.h"

#include "base/sort.h"
#include "draw/parts/drawer.h"

#include <kaname/emitter.h>

typedef struct walk {
    kn_draw_builder *builder;
    kn_draw_visitor *visitor;
    void *context;
} walk;

static void sort_siblings(kn_draw_builder *builder, uint32_t begin, bool by_y, bool by_z) {
    kn_world *world = builder->world;
    uint32_t *slots = builder->siblings.items + begin, count = builder->siblings.count - begin;
    uint64_t *keys = kn_draw_sort_keys(builder, count);
    if (keys && by_y) {
        for (uint32_t i = 0; i < count; i++)
            keys[i] = kn_sort_key_of_signed(kn_entity_position2(world, kn_entity_at(world, slots[i])).y);
        kn_sort_indices(slots, keys, count);
    }
    if (keys && by_z) {
        for (uint32_t i = 0; i < count; i++)
            keys[i] = (uint64_t)((int64_t)kn_look_at(world, slots[i])->z_index - INT32_MIN);
        kn_sort_indices(slots, keys, count);
    }
}

static void open_level(kn_draw_builder *builder, uint32_t slot, const kn_inherited *inherited) {
    const kn_world *world = builder->world;
    uint32_t begin = builder->siblings.count, behind = 0;
    bool has_z = false;
    for (uint32_t child = kn_node_at(world, slot)->first_child; child;
         child = kn_node_at(world, child)->next) {
        if (!kn_is_active_at(world, child)) continue;
        if (!KN_DRAW_ROOM(builder, builder->siblings, 1)) return;
        KN_PUSH(builder->siblings, child);
        int32_t z_index = kn_look_at(world, child)->z_index;
        has_z |= z_index != 0;
        behind += z_index < 0;
    }
    bool by_y = kn_look_at(world, slot)->sorts_by_y;
    if (by_y || has_z) sort_siblings(builder, begin, by_y, has_z);
    kn_walk_level level = { *inherited, slot, begin, begin, begin + behind };
    if (KN_DRAW_ROOM(builder, builder->levels, 1)) KN_PUSH(builder->levels, level);
}

static inline void enter(const walk *it, uint32_t slot, const kn_inherited *above) {
    kn_draw_builder *builder = it->builder;
    const kn_node *node = kn_node_at(builder->world, slot);
    const kn_look *look = kn_look_at(builder->world, slot);
    kn_inherited inherited = *above;
    inherited.opacity = node->flags & KN_NODE_HIDDEN ? 0 : above->opacity * look->opacity;
    if (inherited.opacity == 0 && !builder->view_transform.view.debug) return;

    const kn_hud_def *hud = kn_store_find(&builder->world->components[KN_COMPONENT_HUD], slot);
    if (hud) {
        if (!above->is_hud) {
            kn_walk_level waiting = { .inherited = *above, .slot = slot };
            if (KN_DRAW_ROOM(builder, builder->huds, 1)) KN_PUSH(builder->huds, waiting);
            return;
        }
        inherited.mapping = kn_hud_mapping(&builder->view_transform, kn_from_array2(hud->anchor));
    } else if ((look->parallax.x != 1 || look->parallax.y != 1) && !above->is_hud) {
        inherited.parallax = kn_vec2_mul(above->parallax, look->parallax);
        inherited.mapping = kn_world_mapping(&builder->view_transform, inherited.parallax);
    }
    if (node->first_child) {
        open_level(builder, slot, &inherited);
    } else {
        it->visitor(builder, slot, look, &inherited, it->context);
    }
}

static void finish_levels(const walk *it) {
    kn_draw_builder *builder = it->builder;
    while (builder->levels.count && builder->status == KN_OK) {
        kn_walk_level *level = &builder->levels.items[builder->levels.count - 1];
        if (level->slot && level->next == level->in_front) {
            it->visitor(builder, level->slot, kn_look_at(builder->world, level->slot), &level->inherited,
                        it->context);
            level->slot = 0;
        }
        if (level->next < builder->siblings.count) {
            enter(it, builder->siblings.items[level->next++], &level->inherited);
        } else {
            builder->siblings.count = level->begin;
            builder->levels.count--;
        }
    }
}

void kn_walk_in_order(kn_draw_builder *builder, kn_draw_visitor *visitor, void *context) {
    walk it = { builder, visitor, context };
    builder->levels.count = builder->huds.count = builder->siblings.count = 0;
    open_level(
        builder, 0,
        &(kn_inherited){ kn_world_mapping(&builder->view_transform, kn_vec2_one), kn_vec2_one, 1, false });
    finish_levels(&it);
    for (uint32_t i = 0; i < builder->huds.count; i++) {
        kn_walk_level *hud = &builder->huds.items[i];
        hud->inherited.is_hud = true;
        enter(&it, hud->slot, &hud->inherited);
        finish_levels(&it);
    }
}
