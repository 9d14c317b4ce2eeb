// The walk keeps its own stack, so the tree may be of any depth. Each sort is stable, so ties keep the order
// of the children from frame to frame.
#include "draw/list/walk.h"

#include "base/sort.h"
#include "draw/parts/feature.h"

#include <kaname/emitter.h>

typedef struct walk {
    kn_canvas *canvas;
    kn_draw_visitor *visitor;
    void *context;
} walk;

static void sort_siblings(kn_canvas *canvas, uint32_t begin, bool by_y, bool by_z) {
    kn_world *world = canvas->world;
    uint32_t *slots = canvas->siblings.items + begin, count = canvas->siblings.count - begin;
    uint64_t *keys = kn_canvas_sort_keys(canvas, count);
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

static void open_level(kn_canvas *canvas, uint32_t slot, const kn_inherited *inherited) {
    const kn_world *world = canvas->world;
    uint32_t begin = canvas->siblings.count, behind = 0;
    bool has_z = false;
    for (uint32_t child = kn_node_at(world, slot)->first_child; child;
         child = kn_node_at(world, child)->next) {
        if (!kn_is_active_at(world, child)) continue;
        if (!KN_CANVAS_ROOM(canvas, canvas->siblings, 1)) return;
        KN_PUSH(canvas->siblings, child);
        int32_t z_index = kn_look_at(world, child)->z_index;
        has_z |= z_index != 0;
        behind += z_index < 0;
    }
    bool by_y = kn_look_at(world, slot)->sorts_by_y;
    if (by_y || has_z) sort_siblings(canvas, begin, by_y, has_z);
    kn_walk_level level = { *inherited, slot, begin, begin, begin + behind };
    if (KN_CANVAS_ROOM(canvas, canvas->levels, 1)) KN_PUSH(canvas->levels, level);
}

static inline void enter(const walk *it, uint32_t slot, const kn_inherited *above) {
    kn_canvas *canvas = it->canvas;
    const kn_node *node = kn_node_at(canvas->world, slot);
    const kn_look *look = kn_look_at(canvas->world, slot);
    kn_inherited inherited = *above;
    inherited.opacity = node->flags & KN_NODE_HIDDEN ? 0 : above->opacity * look->opacity;
    if (inherited.opacity == 0 && !canvas->lens.view.debug) return;

    if (look->features & 1 << KN_FEATURE_HUD) {
        if (!above->is_hud) {
            kn_walk_level waiting = { .inherited = *above, .slot = slot };
            if (KN_CANVAS_ROOM(canvas, canvas->huds, 1)) KN_PUSH(canvas->huds, waiting);
            return;
        }
        const kn_hud_def *hud = kn_store_at(kn_records_of(canvas->world, KN_FEATURE_HUD), slot);
        inherited.mapping = kn_hud_mapping(&canvas->lens, kn_from_array2(hud->anchor));
    } else if ((look->parallax.x != 1 || look->parallax.y != 1) && !above->is_hud) {
        inherited.parallax = kn_vec2_mul(above->parallax, look->parallax);
        inherited.mapping = kn_world_mapping(&canvas->lens, inherited.parallax);
    }
    if (node->first_child) {
        open_level(canvas, slot, &inherited);
    } else {
        it->visitor(canvas, slot, look, &inherited, it->context);
    }
}

static void finish_levels(const walk *it) {
    kn_canvas *canvas = it->canvas;
    while (canvas->levels.count && canvas->status == KN_OK) {
        kn_walk_level *level = &canvas->levels.items[canvas->levels.count - 1];
        if (level->slot && level->next == level->in_front) {
            it->visitor(canvas, level->slot, kn_look_at(canvas->world, level->slot), &level->inherited,
                        it->context);
            level->slot = 0;
        }
        if (level->next < canvas->siblings.count) {
            enter(it, canvas->siblings.items[level->next++], &level->inherited);
        } else {
            canvas->siblings.count = level->begin;
            canvas->levels.count--;
        }
    }
}

void kn_walk_in_order(kn_canvas *canvas, kn_draw_visitor *visitor, void *context) {
    walk it = { canvas, visitor, context };
    canvas->levels.count = canvas->huds.count = canvas->siblings.count = 0;
    open_level(canvas, 0,
               &(kn_inherited){ kn_world_mapping(&canvas->lens, kn_vec2_one), kn_vec2_one, 1, false });
    finish_levels(&it);
    for (uint32_t i = 0; i < canvas->huds.count; i++) {
        kn_walk_level *hud = &canvas->huds.items[i];
        hud->inherited.is_hud = true;
        enter(&it, hud->slot, &hud->inherited);
        finish_levels(&it);
    }
}

uint32_t kn_features2(kn_world *world, uint32_t slot, const kn_look *look) {
    uint32_t features = look->features & ((1U << KN_FEATURE_MODEL) - 1);
    if (features & 1U << KN_FEATURE_CUSTOM && kn_custom_is_3d(world, slot))
        features &= ~(1U << KN_FEATURE_CUSTOM);
    if (features & 1U << KN_FEATURE_EMITTER && kn_emitter_get(world, kn_entity_at(world, slot)).mesh.bits)
        features &= ~(1U << KN_FEATURE_EMITTER);
    return features;
}
