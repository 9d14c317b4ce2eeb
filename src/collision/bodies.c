// Keeping each collider's body, and its place in the broad phase, up to date with its entity.
#include "collision/state.h"

// Few enough to be still in cache when their bodies are made.
enum {
    MOVED_AT_ONCE = 128
};

bool kn_figure_of(kn_world *world, uint32_t slot, kn_figure *figure) {
    kn_placement3 placement = kn_placement_of(world, slot);
    return kn_figure_init(figure, kn_collider_at(world, slot), &placement);
}

bool kn_colliders_overlap(kn_world *world, uint32_t a, uint32_t b) {
    bool is_in_order = kn_entity_at(world, a).bits < kn_entity_at(world, b).bits;
    kn_figure first, second;
    return kn_figure_of(world, is_in_order ? a : b, &first) &&
           kn_figure_of(world, is_in_order ? b : a, &second) &&
           kn_figures_overlap(&(kn_figure_pair){ &first, &second, false });
}

// For all but a lone rectangle or circle with no trail.
static bool make_figure_body(kn_world *world, uint32_t slot, kn_body *body, kn_bounds2 *front) {
    kn_collision *collision = world->collision;
    kn_figure figure;
    if (kn_collider_at(world, slot)->has_trail) kn_slot_set_add(&collision->trailing, slot);
    if (!kn_figure_of(world, slot, &figure)) return false;

    kn_dbox box = figure.bounds;
    if (figure.collider->swept)
        box = kn_dbox_swept(box, kn_dnegate(kn_displacement_of(world, slot, &figure)));
    box = kn_dbox_grown(box, 3 * kn_dmax(kn_dbox_tolerance(box), figure.least_tolerance));
    kn_vec3 min = kn_narrow(kn_dsub(box.center, box.half)), max = kn_narrow(kn_dadd(box.center, box.half));
    *body = (kn_body){
        kn_xy(kn_narrow(box.center)), { (float)box.half.x, 0 }, { 0, (float)box.half.y }, KN_BODY_FIGURE, 0
    };
    *front = (kn_bounds2){ kn_xy(min), kn_xy(max) };
    if (figure.collider->is_3d)
        collision->broad.context.bounds[KN_VIEW_TOP].items[slot] =
            (kn_bounds2){ { min.x, min.z }, { max.x, max.z } };
    return true;
}

KN_ALWAYS_INLINE bool update_body(kn_world *world, const kn_moved *moved, bool is_for_query) {
    kn_collision *collision = world->collision;
    uint32_t slot = moved->slot;
    const kn_collider *collider = kn_collider_at(world, slot);
    kn_body *body = &collision->bodies.items[slot];
    kn_bounds2 bounds = { 0 };
    bool is_plain = collider->is_batched && !collider->has_trail;
    if (!(is_plain ? kn_make_body(collider, moved, body, &bounds)
                   : make_figure_body(world, slot, body, &bounds))) {
        kn_broad_remove(&collision->broad, slot);
        kn_slot_set_add(&collision->doubtful, slot);
        return true;
    }
    if (!kn_broad_is_moving(&collision->broad, slot) &&
        !kn_broad_wake(&collision->broad, slot, kn_space_of(world, slot), &collider->filter))
        return false;
    kn_broad_move(&collision->broad, slot, bounds);
    if (is_for_query) kn_broad_patch(&collision->broad, slot);
    return true;
}

bool kn_update_bodies(kn_world *world, bool is_for_query) {
    kn_moved moved[MOVED_AT_ONCE];
    for (uint32_t count; (count = kn_take_moved(world, moved, MOVED_AT_ONCE)) != 0;) {
        for (uint32_t i = 0; i < count; i++) {
            if (update_body(world, &moved[i], is_for_query)) continue;
            while (i < count)
                kn_watch(world, moved[i++].slot, true);
            return false;
        }
    }
    return true;
}

bool kn_prepare_query(kn_world *world, kn_space space) {
    return kn_update_bodies(world, true) && kn_broad_prepare(&world->collision->broad, space);
}
