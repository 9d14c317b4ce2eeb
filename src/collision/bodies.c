// Keeping each collider's body, and its place in the broad phase, up to date with its entity.
#include "collision/state.h"

enum {
    MOST_TILES_SEARCHED =
        256 // Between two steps. For more it is quicker to test all that is within the grid.
};

bool kn_figure_of(kn_world *world, uint32_t slot, kn_figure *figure) {
    kn_placement3 placement = kn_placement_of(world, slot);
    return kn_figure_init(figure, kn_collider_at(world, slot), &placement,
                          kn_placement2_of(world, slot)->farthest);
}

// It is what their figures would come to, without the making of them.
static kn_ruling test_as_bodies(kn_world *world, uint32_t a, uint32_t b) {
    const kn_collision *collision = world->collision;
    if (!kn_collider_at(world, a)->is_batched || !kn_collider_at(world, b)->is_batched) return KN_UNSURE;
    const kn_form forms[] = { collision->forms.items[a], collision->forms.items[b] };
    const kn_placement2 placements[] = { *kn_placement2_of(world, a), *kn_placement2_of(world, b) };
    return collision->broad.context.kernels->test_one_pair(
        &(kn_body_sources){ forms, { .placements = placements } });
}

bool kn_colliders_overlap(kn_world *world, uint32_t a, uint32_t b) {
    kn_ruling ruling = test_as_bodies(world, a, b);
    if (ruling != KN_UNSURE) return ruling == KN_OVERLAPPING;
    bool is_in_order = kn_entity_at(world, a).bits < kn_entity_at(world, b).bits;
    kn_figure first, second;
    return kn_figure_of(world, is_in_order ? a : b, &first) &&
           kn_figure_of(world, is_in_order ? b : a, &second) &&
           kn_figures_overlap(&(kn_figure_pair){ &first, &second, false });
}

// The bounds of the figure. One that is out of play leaves the broad phase.
static void make_figure_body(kn_world *world, uint32_t slot) {
    kn_collision *collision = world->collision;
    kn_figure figure;
    if (!kn_figure_of(world, slot, &figure)) {
        kn_broad_remove(&collision->broad, slot);
        kn_slot_set_add(&collision->doubtful, slot);
        return;
    }
    kn_put_bounds(kn_broad_body(&collision->broad, slot), figure.collider->is_3d, figure.bounds,
                  figure.least_tolerance);
}

static void note_trailing(kn_collision *collision, const uint32_t *slots, uint32_t count) {
    kn_slot_set trailing = collision->trailing;
    for (uint32_t i = 0; i < count; i++)
        kn_slot_set_add(&trailing, slots[i]);
    collision->trailing.slots.count = trailing.slots.count;
}

// The bodies to make, in 2D and in 3D. Their addresses last until a collider wakes or leaves.
typedef struct orders {
    uint32_t slots[2][KN_MOST_TAKEN];
    float *bodies[2][KN_MOST_TAKEN];
    uint32_t counts[2];
} orders;

// Takes those at the front that are moving in the first one's bucket, as most neighbours are. Returns how
// many.
static uint32_t order_run(kn_broad_phase *broad, orders *taken, const uint32_t *moved, uint32_t count,
                          bool is_for_query) {
    kn_proxy *proxies = broad->proxies.items;
    uint32_t index = proxies[moved[0]].bucket, detection = broad->detection, moved_before = 0;
    size_t i = 0;
    kn_bucket *bucket = &broad->buckets.items[index];
    bool is_3d = bucket->space.is_3d;
    float *leaves = bucket->tiers[KN_TIER_MOVING].bodies.items,
          **bodies = taken->bodies[is_3d] + taken->counts[is_3d];
    uint32_t *slots = taken->slots[is_3d] + taken->counts[is_3d];
    size_t width = kn_body_width(is_3d ? 3 : 2);
    for (; i < count; i++) {
        uint32_t slot = slots[i] = moved[i];
        kn_proxy *proxy = &proxies[slot];
        if (proxy->bucket != index || proxy->tier != KN_TIER_MOVING) break;
        bodies[i] = leaves + proxy->leaf * width;
        if (i < KN_BODIES_AHEAD) KN_PREFETCH(bodies[i]);
        kn_prefetch_later(proxy);
        moved_before += proxy->moved_at == detection;
        proxy->moved_at = detection;
    }
    taken->counts[is_3d] += (uint32_t)i;
    bucket->moved_count += (uint32_t)i - moved_before;
    bucket->is_outdated |= !is_for_query;
    return (uint32_t)i;
}

// Goes as far as the first that is not awake, and returns how many that is.
static uint32_t make_bodies(kn_world *world, const uint32_t *moved, uint32_t count, bool is_for_query) {
    kn_broad_phase *broad = &world->collision->broad;
    orders taken;
    taken.counts[0] = taken.counts[1] = 0;
    uint32_t done = 0;
    while (done < count && kn_broad_is_moving(broad, moved[done]))
        done += order_run(broad, &taken, moved + done, count - done, is_for_query);

    kn_body_sources sources = { world->collision->forms.items, kn_pose_tables_of(world) };
    uint32_t unmade[KN_MOST_TAKEN], unmade_count = 0;
    for (uint32_t is_3d = 0; is_3d < 2; is_3d++) {
        if (!taken.counts[is_3d]) continue;
        unmade_count +=
            broad->context.kernels->make_bodies(2 + is_3d, &sources, taken.slots[is_3d], taken.bodies[is_3d],
                                                taken.counts[is_3d], unmade + unmade_count);
    }
    if (kn_follows_moves(world->collision)) note_trailing(world->collision, moved, done);
    for (uint32_t i = 0; i < unmade_count; i++)
        make_figure_body(world, unmade[i]);
    for (uint32_t i = 0; is_for_query && i < done; i++) {
        if (kn_broad_has(broad, moved[i])) kn_broad_patch(broad, moved[i]);
    }
    return done;
}

// Returns how many of them it got through before memory ran out.
static uint32_t wake_all(kn_world *world, const uint32_t *moved, uint32_t count) {
    kn_broad_phase *broad = &world->collision->broad;
    for (uint32_t i = 0; i < count; i++) {
        if (!kn_broad_is_moving(broad, moved[i]) &&
            !kn_broad_wake(broad, moved[i], kn_space_of(world, moved[i]),
                           &kn_collider_at(world, moved[i])->filter))
            return i;
    }
    return count;
}

bool kn_update_bodies(kn_world *world, bool is_for_query) {
    const uint32_t *moved;
    for (uint32_t count; (count = kn_take_moved(world, &moved)) != 0;) {
        uint32_t done = make_bodies(world, moved, count, is_for_query);
        if (done < count)
            done +=
                make_bodies(world, moved + done, wake_all(world, moved + done, count - done), is_for_query);
        if (done == count) continue;
        kn_stop_taking_moved(world, moved + done, count - done);
        return false;
    }
    return true;
}

bool kn_prepare_query(kn_world *world, kn_space space, const kn_group_filter *masks) {
    return kn_update_bodies(world, true) && kn_broad_prepare(&world->collision->broad, space, masks);
}

static void wake_unless_static(uint32_t slot, void *world) {
    if (!kn_collider_at(world, slot)->filter.is_static) kn_watch(world, slot, true);
}

// Were a level to count as moved, all that rests anywhere in it would be tested.
void kn_wake_near_tile(kn_world *world, uint32_t slot, int32_t column, int32_t row) {
    static const kn_group_filter all;
    kn_collision *collision = world->collision;
    kn_figure figure;
    if (!kn_collider_at(world, slot)->filter.is_static ||
        ++collision->changed_tile_count > MOST_TILES_SEARCHED ||
        !kn_prepare_query(world, kn_space_of(world, slot), &all) || !kn_figure_of(world, slot, &figure)) {
        kn_watch(world, slot, true);
        return;
    }
    kn_dbox bounds = kn_dbox_grown(kn_bounds_of_tile(&figure, column, row),
                                   KN_DOUBT * kn_figure_tolerance(&figure, kn_dzero));
    kn_leaf_search search = { { bounds, kn_dzero, &(double){ 0 } },
                              .visit = wake_unless_static,
                              .context = world };
    kn_broad_probe(&collision->broad, kn_space_of(world, slot), &all, &search);
}
