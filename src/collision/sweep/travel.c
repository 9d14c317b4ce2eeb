#include "collision/state.h"
#include "collision/sweep/path.h"

#include <string.h>

// The current ancestors of the latest swept collider, which the next one usually shares.
typedef struct ancestors_cache {
    uint32_t parent;
    bool is_3d;
    kn_ancestors ancestors;
} ancestors_cache;

static inline const kn_ancestors *ancestors_now(kn_world *world, uint32_t slot, bool is_3d,
                                                ancestors_cache *cache) {
    uint32_t parent = kn_node_at(world, slot)->parent;
    if (parent != cache->parent || is_3d != cache->is_3d) {
        cache->parent = parent, cache->is_3d = is_3d;
        kn_find_ancestors(world, slot, is_3d, &cache->ancestors);
    }
    return &cache->ancestors;
}

static kn_dbox bounds_now(const kn_world *world, uint32_t slot, bool is_3d) {
    return kn_bounds_of_proxy(is_3d ? 3 : 2, kn_broad_proxy(&world->collision->broad, slot));
}

// The greatest distance that `change` moves a point of the box, apart from `offset`.
static double max_deviation(kn_dpose change, kn_dbox box, kn_dvec offset, bool is_3d) {
    kn_dvec center = kn_dsub(kn_dsub(kn_dpose_apply(&change, box.center), box.center), offset);
    for (int axis = 0; axis < 2 + is_3d; axis++)
        change.basis.column[axis] = kn_dsub(change.basis.column[axis], kn_daxes[axis]);
    return kn_dlength(kn_dadd(kn_dabs(center), kn_basis_extents(&change.basis, box.half)));
}

static void measure_path(const kn_sweep_path *path, kn_dbox box, kn_travel *travel) {
    kn_dpose inverse_now = kn_invert_pose(&path->nodes[0].now, path->is_3d),
             start = kn_sweep_path_at(path, 0, path->link_count, 0);
    kn_dvec translation =
        kn_dsub(box.center, kn_dpose_apply(&start, kn_dpose_apply(&inverse_now, box.center)));
    double slack = 0;
    int count = 1 + kn_slices_for(kn_sweep_path_curvature(path, path->link_count));
    for (uint32_t depth = 1; depth <= path->link_count; depth++) {
        // The excess covers the path between samples. In world space it also covers the arc on which an
        // ancestor carries an unswept target, whose own bounds include only the chord.
        double excess = depth == path->link_count ? 2.25 : 1.25;
        for (int i = 0; i < count; i++) {
            double fraction = (double)i / count;
            kn_dpose pose = kn_sweep_path_at(path, 0, depth, fraction);
            slack = kn_dmax(slack, excess * max_deviation(kn_mul_poses(&pose, &inverse_now), box,
                                                          kn_dscale(translation, fraction - 1), path->is_3d));
        }
    }
    travel->translation = kn_narrow(translation);
    travel->slack = (float)slack;
    travel->is_curved = true;
}

static double square_change_of(const kn_basis *change, bool is_3d) {
    double sum = 0;
    for (int axis = 0; axis < 2 + is_3d; axis++) {
        kn_dvec moved = kn_dsub(change->column[axis], kn_daxes[axis]);
        sum += kn_ddot(moved, moved);
    }
    return sum;
}

// Whether the axes are perpendicular, and each has the squared length `square`.
static inline bool is_round_with(const kn_affine3 *m, bool is_3d, float square) {
    kn_vec3 x = m->x, y = m->y;
    if (!is_3d) x.z = y.z = 0;
    float fault = fabsf(kn_dot3(x, x) - square) + fabsf(kn_dot3(y, y) - square) + fabsf(kn_dot3(x, y));
    if (is_3d)
        fault += fabsf(kn_dot3(m->z, m->z) - square) + fabsf(kn_dot3(x, m->z)) + fabsf(kn_dot3(y, m->z));
    return fault <= 4 * KN_OVERLAP_TOLERANCE * square;
}

// Spinning about its centre does not change a ball, though it does move the ball's children.
static inline bool is_spinning_ball(const kn_world *world, uint32_t slot, const kn_affine3 *then,
                                    const kn_affine3 *now) {
    const kn_collider *collider = kn_collider_at(world, slot);
    float square = kn_dot3(now->x, now->x);
    return kn_is_centered(collider) && !kn_kind_is_boxlike(collider->kind) &&
           !(collider->swept && kn_node_at(world, slot)->first_child) &&
           is_round_with(then, collider->is_3d, square) && is_round_with(now, collider->is_3d, square);
}

static inline bool may_have_flipped(const kn_affine3 *then, const kn_affine3 *now) {
    return kn_dot3(then->x, now->x) <= 0 || kn_dot3(then->y, now->y) <= 0 || kn_dot3(then->z, now->z) < 0;
}

// For a collider that has rotated, scaled or flipped about its own pivot. No path is needed: relative to the
// pivot, no point is ever much farther from its current position than it was at the start.
static void measure_turn(kn_world *world, uint32_t slot, const kn_affine3 *previous,
                         const kn_affine3 *present, const kn_pose_tables *poses, kn_travel *travel) {
    bool is_3d = travel->is_3d;
    kn_vec3 pivot = kn_rotation_center_of(world, slot),
            middle = kn_with_z(poses->placements[slot].middle, is_3d ? poses->depths[slot].middle : 0);
    if (!is_3d) pivot.z = 0;
    kn_dpose then = kn_dpose_of(previous, is_3d), now = kn_dpose_of(present, is_3d);
    kn_dvec pivot_now = kn_dpose_apply(&now, kn_widen(pivot)),
            translation = kn_dsub(pivot_now, kn_dpose_apply(&then, kn_widen(pivot)));
    travel->translation = kn_narrow(translation);
    bool is_about_middle = kn_equal3(pivot, middle);
    // An unswept collider's ancestors are not recorded, and one of them may have rotated or flipped.
    bool may_be_carried = !travel->is_swept && kn_node_at(world, slot)->parent;
    if (is_about_middle && !(may_be_carried && may_have_flipped(previous, present)) &&
        is_spinning_ball(world, slot, previous, present))
        return;

    kn_dpose inverse_now = kn_invert_pose(&now, is_3d), change = kn_mul_poses(&then, &inverse_now);
    kn_dbox box = bounds_now(world, slot, is_3d);
    double reach = kn_dlength(kn_dadd(kn_dabs(kn_dsub(box.center, pivot_now)), box.half));
    if (!is_about_middle) // A flip is about the middle.
        reach = kn_dmax(reach, kn_dlength(kn_dsub(kn_dpose_apply(&now, kn_widen(middle)), pivot_now)));
    if (may_be_carried) reach += kn_dlength(translation) / 2;
    travel->slack = (float)(1.25 * sqrt(square_change_of(&change.basis, is_3d)) * reach);
    travel->is_curved = true;
}

// False unless every ancestor has only translated.
static bool measure_ancestors(const kn_ancestors *then, const kn_ancestors *now, kn_travel *travel) {
    if (then->count != now->count) return false;
    for (uint32_t i = 0; i < now->count; i++) {
        if (then->entities[i].bits != now->entities[i].bits ||
            !kn_have_same_axes(&then->poses[i], &now->poses[i], travel->is_3d))
            return false;
        kn_dvec translation = kn_dsub(kn_widen(now->poses[i].origin), kn_widen(then->poses[i].origin));
        travel->slack = kn_max(travel->slack, (float)kn_dlength(translation));
    }
    return true;
}

static void measure_carried(kn_world *world, uint32_t slot, const kn_sweep_start *start, kn_travel *travel) {
    kn_sweep_path path;
    travel->slack = 0;
    if (kn_sweep_path_from_start(world, slot, start, travel->is_3d, &path))
        measure_path(&path, bounds_now(world, slot, travel->is_3d), travel);
}

KN_ALWAYS_INLINE void measure(kn_world *world, uint32_t slot, bool is_3d, const kn_pose_tables *poses,
                              ancestors_cache *cache, kn_travel *travel) {
    const kn_sweep_start *start = NULL;
    const kn_affine3 *previous;
    if (travel->is_swept) {
        start = kn_store_at(&world->collision->sweep_starts, slot);
        previous = start->phase <= KN_SWEEP_FRESH ? &start->previous : NULL;
    } else {
        previous = kn_previous_pose_of(world, slot);
    }
    travel->is_fresh = !previous || (start && start->phase == KN_SWEEP_FRESH);
    if (!previous) return;

    const kn_affine3 now = kn_cached_pose(poses, slot, is_3d);
    bool is_turned = !kn_have_same_axes(previous, &now, is_3d);
    if (start) {
        const kn_ancestors *ancestors = ancestors_now(world, slot, is_3d, cache);
        travel->is_carried = !kn_is_same_ancestors(&start->ancestors, ancestors, is_3d);
        if (travel->is_carried && (is_turned || !measure_ancestors(&start->ancestors, ancestors, travel))) {
            measure_carried(world, slot, start, travel);
            return;
        }
    }
    if (is_turned) {
        kn_affine3 present = kn_cached_pose(poses, slot, is_3d); // A copy, so that `now` stays in registers.
        measure_turn(world, slot, previous, &present, poses, travel);
    } else {
        travel->translation = kn_sub3(now.origin, previous->origin);
        if (!is_3d) travel->translation.z = 0;
    }
}

// A proxy's axes add up in its bounds, so the translation is added to the first axis. The tolerance acts as
// the margin.
static inline void stretch(float *proxy, uint32_t dims, const kn_travel *travel, float length) {
    const float translation[] = { travel->translation.x, travel->translation.y, travel->translation.z };
    for (uint32_t axis = 0; axis < dims; axis++) {
        proxy[axis] -= translation[axis] / 2;
        proxy[dims + axis] = fabsf(proxy[dims + axis]) + fabsf(translation[axis]) / 2;
    }
    float *tolerance = &proxy[kn_radius_index(dims) + 1];
    *tolerance = 2 * *tolerance + travel->slack + length * KN_OVERLAP_TOLERANCE;
}

static inline void copy_proxy_of(bool is_3d, float *to, const float *from) {
    is_3d ? memcpy(to, from, sizeof(kn_proxy3)) : memcpy(to, from, sizeof(kn_proxy2));
}

bool kn_stretch_proxies(kn_world *world) {
    kn_collision *collision = world->collision;
    const kn_index_array *moved = &collision->moved.slots;
    if (!kn_tracks_moves(collision) && !moved->count) return true;
    if (!kn_reserve_previous_poses(world) ||
        !KN_RESERVE(&world->allocator, collision->travels, collision->local_proxies.capacity) ||
        !KN_RESERVE(&world->allocator, collision->unstretched_proxies, moved->count * kn_proxy_width(3)))
        return false;

    ancestors_cache cache = { 0 };
    const kn_pose_tables poses = kn_pose_tables_of(world);
    float *saved = collision->unstretched_proxies.items;
    for (uint32_t i = 0; i < moved->count; i++) {
        uint32_t slot = moved->items[i];
        kn_travel *travel = &collision->travels.items[slot];
        const kn_proxy_entry *entry = &collision->broad.entries.items[slot];
        bool is_swept = kn_store_has(&collision->sweep_starts, slot);
        if (!entry->bucket) {
            // The collider is removed or degenerate; if degenerate, its next sweep must still start here.
            bool is_active = kn_store_has(&collision->colliders, slot) && kn_is_active_at(world, slot);
            *travel = (kn_travel){ .is_active = is_active,
                                   .is_swept = is_swept,
                                   .is_3d = is_active && kn_collider_at(world, slot)->is_3d,
                                   .is_carried = true };
            continue;
        }
        kn_bucket *bucket = &collision->broad.buckets.items[entry->bucket];
        bool is_3d = bucket->space.is_3d;
        *travel =
            (kn_travel){ .is_active = true, .is_swept = is_swept, .is_3d = is_3d, .is_carried = is_swept };
        if (!collision->sweep_starts.owners.count) continue;
        is_3d ? measure(world, slot, true, &poses, &cache, travel)
              : measure(world, slot, false, &poses, &cache, travel);

        float length = fabsf(travel->translation.x) + fabsf(travel->translation.y) +
                       fabsf(travel->translation.z) + travel->slack;
        if (length == 0) continue;
        if (!(length <= KN_MAX_COORDINATE)) {
            // The collider comes from out of range, and counts as stationary.
            travel->translation = kn_vec3_zero, travel->slack = 0, travel->is_curved = false;
            continue;
        }
        float *proxy = kn_bvh_proxy(&bucket->tiers[entry->tier], entry->leaf);
        copy_proxy_of(is_3d, saved, proxy);
        saved += kn_proxy_width(is_3d ? 3 : 2);
        is_3d ? stretch(proxy, 3, travel, length) : stretch(proxy, 2, travel, length);
        travel->is_stretched = bucket->is_outdated = true;
    }
    return true;
}

void kn_restore_proxies(kn_world *world) {
    kn_collision *collision = world->collision;
    const float *saved = collision->unstretched_proxies.items;
    for (uint32_t i = 0; i < collision->moved.slots.count; i++) {
        uint32_t slot = collision->moved.slots.items[i];
        const kn_travel *travel = &collision->travels.items[slot];
        if (!travel->is_stretched) continue;
        copy_proxy_of(travel->is_3d, kn_broad_proxy(&collision->broad, slot), saved);
        saved += kn_proxy_width(travel->is_3d ? 3 : 2);
    }
}
