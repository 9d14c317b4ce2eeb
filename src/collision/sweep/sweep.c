// The time of impact of one pair, by the cheapest method that applies: a closed form for two circles, a
// linear cast for other translations, and conservative advancement along both paths for the rest.
#include "collision/state.h"
#include "collision/sweep/curved.h"

// Here `mover` is the swept side; if both are swept, the lower id.
typedef struct ordered_sides {
    uint32_t mover, target;
    const float *mover_proxy, *target_proxy;
    const kn_travel *mover_travel, *target_travel;
    kn_dvec target_translation, motion; // `motion` is the mover's, relative to the target.
} ordered_sides;

static inline const kn_travel *travel_of(const kn_collision *collision, uint32_t slot) {
    static const kn_travel still;
    return collision->moved.is_member.items[slot] ? &collision->travels.items[slot] : &still;
}

KN_ALWAYS_INLINE ordered_sides order_sides(const kn_world *world, const kn_sweep_sides *sides) {
    const kn_collision *collision = world->collision;
    const uint32_t *slots = sides->slots;
    bool is_swept[] = { kn_store_has(&collision->sweep_starts, slots[0]),
                        kn_store_has(&collision->sweep_starts, slots[1]) };
    int first = is_swept[1] &&
                (!is_swept[0] || kn_entity_at(world, slots[1]).bits < kn_entity_at(world, slots[0]).bits);
    const kn_travel *own = travel_of(collision, slots[first]), *other = travel_of(collision, slots[!first]);
    // It is unknown whether the target moved before or after a fresh sweep began, and the result must not
    // depend on whether its previous pose happens to be recorded.
    static const kn_travel unknown = { .is_fresh = true };
    if (own->is_fresh && !is_swept[!first]) other = &unknown;
    kn_dvec target_translation = kn_widen(other->translation);
    return (ordered_sides){ slots[first],
                            slots[!first],
                            sides->proxies[first],
                            sides->proxies[!first],
                            own,
                            other,
                            target_translation,
                            kn_dsub(kn_widen(own->translation), target_translation) };
}

static inline bool are_circles(const kn_sweep_sides *sides) {
    return sides->dims == 2 && ((const kn_proxy2 *)sides->proxies[0])->radius > 0 &&
           ((const kn_proxy2 *)sides->proxies[1])->radius > 0;
}

static inline kn_dvec between_centers(const ordered_sides *it) {
    return (kn_dvec){ (double)it->mover_proxy[0] - it->target_proxy[0],
                      (double)it->mover_proxy[1] - it->target_proxy[1], 0 };
}

// The least squared distance between the centres during the step; they are now `between` apart.
static inline double nearest_square_of(kn_dvec between, kn_dvec motion) {
    double along = between.x * motion.x + between.y * motion.y,
           square = motion.x * motion.x + motion.y * motion.y;
    double back = along <= 0 ? 0 : along >= square ? 1 : along / square;
    double x = between.x - motion.x * back, y = between.y - motion.y * back;
    return x * x + y * y;
}

static inline double cross_of(kn_vec2 a, double x, double y) {
    return a.x * y - a.y * x;
}

// Whether the mover stays outside one of the target's two edges parallel to `side`. The bounds of a rotated
// box are far larger than the box, and a curved cast is costly.
static inline bool stays_beside(const ordered_sides *it, kn_vec2 side, double margin) {
    const kn_proxy2 *mover = (const kn_proxy2 *)it->mover_proxy,
                    *target = (const kn_proxy2 *)it->target_proxy;
    kn_dvec middle = kn_dstep(between_centers(it), it->motion, -0.5);
    double room =
        fabs(cross_of(side, middle.x, middle.y)) - fabs(cross_of(side, it->motion.x, it->motion.y)) / 2 -
        fabs(cross_of(side, mover->u.x, mover->u.y)) - fabs(cross_of(side, mover->v.x, mover->v.y)) -
        fabs(cross_of(target->u, target->v.x, target->v.y));
    margin += (double)kn_max(mover->radius, 0) + mover->tolerance + target->tolerance;
    return room > 0 && room * room > margin * margin * ((double)side.x * side.x + (double)side.y * side.y);
}

KN_ALWAYS_INLINE bool may_meet(kn_world *world, const kn_sweep_sides *sides, uint32_t dims,
                               kn_tile_transform *tile_transform) {
    ordered_sides it = order_sides(world, sides);
    size_t radius = kn_radius_index(dims);
    double margin =
        (double)it.mover_travel->slack + it.target_travel->slack +
        KN_MARGIN_TOLERANCES * (double)kn_max(it.mover_proxy[radius + 1], it.target_proxy[radius + 1]);
    if (dims == 2 && it.mover_proxy[radius] > 0 && it.target_proxy[radius] > 0) {
        double reach = margin + it.mover_proxy[radius] + it.target_proxy[radius];
        return nearest_square_of(between_centers(&it), it.motion) <= reach * reach;
    }
    kn_dbox box = kn_dbox_grown(kn_bounds_of_proxy(dims, it.mover_proxy), margin);
    if (dims == 2 && kn_cache_tile_transform(world, it.target, tile_transform))
        return kn_may_have_tiles(tile_transform, kn_dbox_swept(box, kn_dnegate(it.motion)));
    const kn_proxy2 *flat = (const kn_proxy2 *)it.target_proxy;
    if (dims == 2 && flat->radius <= 0 &&
        (stays_beside(&it, flat->u, margin) || stays_beside(&it, flat->v, margin)))
        return false;
    double span[2];
    return kn_probe_meets(&(kn_probe){ box, kn_dnegate(it.motion), &(double){ 1 } },
                          kn_bounds_of_proxy(dims, it.target_proxy), span);
}

bool kn_sweep_may_meet(kn_world *world, const kn_sweep_sides *sides, kn_tile_transform *tile_transform) {
    return sides->dims == 2 ? may_meet(world, sides, 2, tile_transform)
                            : may_meet(world, sides, 3, tile_transform);
}

// Linear sweeps

static bool sweep_circles(kn_world *world, const ordered_sides *it, kn_shape_hit *shape_hit, bool *overlaps) {
    const kn_proxy2 *mover = (const kn_proxy2 *)it->mover_proxy,
                    *target = (const kn_proxy2 *)it->target_proxy;
    double radii = (double)mover->radius + target->radius,
           tolerance = kn_max(mover->tolerance, target->tolerance), least = kn_dmax(radii - tolerance, 0);
    kn_dvec between = between_centers(it), start = kn_dsub(between, it->motion);
    double depth = radii - kn_dlength(between);
    *overlaps = fabs(depth) > KN_MARGIN_TOLERANCES * tolerance
                    ? depth > 0
                    : kn_colliders_overlap(world, it->mover, it->target);
    // An overlap at the very end of the step is left to the definition of overlap.
    bool is_past = kn_ddot(between, it->motion) > 0;
    if (!*overlaps &&
        !(is_past && kn_ddot(start, it->motion) < 0 &&
          nearest_square_of(between, it->motion) < least * least) &&
        (kn_dis_zero(it->motion) || kn_ddot(start, start) >= least * least))
        return false;

    // The first root, measured from the line's closest point, which stays precise over a long motion.
    double square = kn_ddot(it->motion, it->motion), fraction = 0;
    if (square > 0 && kn_ddot(start, start) > radii * radii) {
        double side = kn_dcross(start, it->motion).z;
        fraction =
            (-kn_ddot(start, it->motion) - sqrt(kn_dmax(radii * radii * square - side * side, 0))) / square;
        fraction = kn_dmin(kn_dmax(fraction, 0), 1);
    }
    kn_dvec normal = kn_dnormalize(kn_dstep(start, it->motion, fraction));
    if (kn_dis_zero(normal)) normal = kn_daxes[0];
    kn_dvec point = kn_dstep((kn_dvec){ target->center.x, target->center.y, 0 }, normal, target->radius);
    *shape_hit = (kn_shape_hit){ fraction,
                                 { 0, normal, kn_dstep(point, it->target_translation, fraction - 1) },
                                 .slot = 0 };
    return true;
}

// For shapes that overlap now, although no cast found a time of impact.
static bool hit_at_current_pose(const kn_shape_pair *pair, bool has_moved, kn_shape_hit *shape_hit) {
    if (!kn_shape_pair_nearest(pair, INFINITY, shape_hit)) return false;
    shape_hit->fraction = has_moved;
    return true;
}

static bool sweep_straight(const kn_shape_pair *pair, kn_dvec motion, bool overlaps,
                           kn_shape_hit *shape_hit) {
    bool has_moved = !kn_dis_zero(motion);
    return (has_moved && kn_shape_pair_cast(pair, kn_dnegate(motion), motion, 1, shape_hit)) ||
           (overlaps && hit_at_current_pose(pair, has_moved, shape_hit));
}

// Curved sweeps

// Two paths, up to their common ancestor. Motion above that moves both alike, and is left out.
typedef struct relative_path {
    kn_sweep_path paths[2];
    uint32_t depths[2]; // The index of the common ancestor in each path.
    kn_dpose inverse_first;
} relative_path;

// The matrix from the first shape's current pose to its pose at a fraction of the step, relative to the
// second.
static kn_dpose relative_change(const void *context, double fraction) {
    const relative_path *it = context;
    kn_dpose first = kn_sweep_path_at(&it->paths[0], 0, it->depths[0], fraction);
    first = kn_mul_poses(&first, &it->inverse_first);
    if (!it->depths[1]) return first;
    kn_dpose second = kn_sweep_path_at(&it->paths[1], 0, it->depths[1], fraction);
    second = kn_invert_pose(&second, it->paths[1].is_3d);
    second = kn_mul_poses(&it->paths[1].nodes[0].now, &second);
    return kn_mul_poses(&second, &first);
}

static bool is_within(const kn_world *world, uint32_t slot, uint32_t ancestor) {
    while (slot && slot != ancestor)
        slot = kn_node_at(world, slot)->parent;
    return slot == ancestor;
}

static bool share_a_root(const kn_world *world, uint32_t a, uint32_t b) {
    while (kn_node_at(world, a)->parent)
        a = kn_node_at(world, a)->parent;
    return is_within(world, b, a);
}

// `it->paths[0]` must be built already.
static void build_relative_path(kn_world *world, uint32_t other, bool is_fresh, relative_path *it) {
    const kn_sweep_path *first = &it->paths[0];
    kn_sweep_path *second = &it->paths[1];
    uint32_t depth = 0;
    while (!is_within(world, other, first->nodes[depth].slot))
        depth++;
    const kn_path_node *frame = &first->nodes[depth];
    it->depths[0] = depth;
    it->inverse_first = kn_invert_pose(&first->nodes[0].now, first->is_3d);

    const kn_sweep_start *start = kn_store_find(&world->collision->sweep_starts, other);
    const kn_affine3 *previous = start || is_fresh ? NULL : kn_previous_pose_of(world, other);
    if (start && kn_sweep_path_from_start(world, other, start, first->is_3d, second)) {
        for (it->depths[1] = 0; it->depths[1] <= second->link_count; it->depths[1]++) {
            if (second->nodes[it->depths[1]].slot == frame->slot) return;
        }
        previous = &start->previous;
    }
    // If the common ancestor is beyond KN_MAX_ANCESTORS, both must follow one screw to have no relative
    // motion.
    bool is_screw = first->is_cut_short && !frame->slot && share_a_root(world, first->nodes[0].slot, other);
    kn_sweep_path_within(world, other, previous, frame, is_screw, first->is_3d, second);
    it->depths[1] = second->link_count;
}

// Maps a hit from the second shape's current pose to world space at the time of impact.
static void to_world_at_impact(const relative_path *it, kn_shape_hit *shape_hit) {
    const kn_sweep_path *first = &it->paths[0], *second = &it->paths[1];
    kn_dpose frame = kn_sweep_path_at(first, it->depths[0], first->link_count, shape_hit->fraction),
             inverse_frame = kn_invert_pose(&first->nodes[it->depths[0]].now, first->is_3d),
             then = kn_sweep_path_at(second, 0, it->depths[1], shape_hit->fraction),
             inverse_now = kn_invert_pose(&second->nodes[0].now, first->is_3d);
    kn_dpose carry = kn_mul_poses(&frame, &inverse_frame), own = kn_mul_poses(&then, &inverse_now),
             change = kn_mul_poses(&carry, &own), inverse = kn_invert_pose(&change, first->is_3d);
    kn_separation *found = &shape_hit->separation;
    found->point = kn_dpose_apply(&change, found->point);
    found->normal = kn_dnormalize(kn_basis_project(&inverse.basis, found->normal));
}

static bool sweep_related(const relative_path *it, const kn_shape_pair *pair, bool overlaps,
                          kn_shape_hit *shape_hit) {
    double curvature = kn_sweep_path_curvature(&it->paths[0], it->depths[0]) +
                       kn_sweep_path_curvature(&it->paths[1], it->depths[1]);
    bool is_hit;
    if (curvature > 0) {
        is_hit = kn_shape_pair_cast_along(pair, &(kn_curve){ relative_change, it, curvature }, shape_hit) ||
                 (overlaps && hit_at_current_pose(pair, true, shape_hit));
    } else {
        kn_dpose start = relative_change(it, 0);
        kn_dvec center = pair->a->bounds.center;
        is_hit = sweep_straight(pair, kn_dsub(center, kn_dpose_apply(&start, center)), overlaps, shape_hit);
    }
    if (is_hit) to_world_at_impact(it, shape_hit);
    return is_hit;
}

static bool find_path(kn_world *world, uint32_t slot, bool is_3d, kn_sweep_path *path) {
    const kn_sweep_start *start = kn_store_find(&world->collision->sweep_starts, slot);
    return start && kn_sweep_path_from_start(world, slot, start, is_3d, path);
}

static bool sweep_paths(kn_world *world, const ordered_sides *sides, const kn_shape_pair *pair, bool overlaps,
                        kn_shape_hit *shape_hit) {
    relative_path it;
    bool is_3d = pair->a->collider->is_3d;
    if (find_path(world, sides->mover, is_3d, &it.paths[0])) {
        build_relative_path(world, sides->target, sides->mover_travel->is_fresh, &it);
        return sweep_related(&it, pair, overlaps, shape_hit);
    }
    // The mover's sweep has not started, so only the target's can hit it.
    if (!find_path(world, sides->target, is_3d, &it.paths[0]))
        return sweep_straight(pair, kn_dzero, overlaps, shape_hit);
    build_relative_path(world, sides->mover, true, &it);
    if (!sweep_related(&it, &(kn_shape_pair){ pair->b, pair->a, false }, overlaps, shape_hit)) return false;
    shape_hit->separation.normal = kn_dnegate(shape_hit->separation.normal);
    shape_hit->b_part = shape_hit->a_part;
    return true;
}

// Choosing the method

// A fresh side starts at a different time from the other, so a motion that they share would not cancel.
static bool needs_paths(const kn_world *world, const ordered_sides *it) {
    const kn_travel *own = it->mover_travel, *other = it->target_travel;
    if (own->is_curved || other->is_curved) return true;
    return (own->is_fresh || other->is_fresh) &&
           (own->is_carried || other->is_carried || kn_node_at(world, it->mover)->first_child);
}

// A mover has slid round the corners that a sweep would cut.
static bool is_blocked_mover(const kn_world *world, uint32_t slot, uint32_t other) {
    return kn_store_has(&world->collision->movers, slot) && kn_collider_at(world, other)->may_block;
}

static bool find_impact(kn_world *world, const kn_sweep_sides *sides, ordered_sides *it,
                        kn_shape_hit *shape_hit, bool *overlaps) {
    bool is_still =
        is_blocked_mover(world, it->mover, it->target) || is_blocked_mover(world, it->target, it->mover);
    bool is_straight = is_still || !needs_paths(world, it);
    if (is_still) it->motion = it->target_translation = kn_dzero;
    if (is_straight && are_circles(sides)) return sweep_circles(world, it, shape_hit, overlaps);

    kn_world_shape moving, target;
    if (!kn_world_shape_of(world, it->mover, &moving) || !kn_world_shape_of(world, it->target, &target))
        return false;
    kn_shape_pair pair = { &moving, &target, false };
    *overlaps = kn_colliders_overlap(world, it->mover, it->target);
    if (!is_straight) return sweep_paths(world, it, &pair, *overlaps, shape_hit);
    if (!sweep_straight(&pair, it->motion, *overlaps, shape_hit)) return false;
    shape_hit->separation.point =
        kn_dstep(shape_hit->separation.point, it->target_translation, shape_hit->fraction - 1);
    return true;
}

bool kn_sweep_pair(kn_world *world, const kn_sweep_sides *sides, kn_sweep *sweep) {
    ordered_sides it = order_sides(world, sides);
    kn_shape_hit shape_hit;
    bool overlaps;
    if (!find_impact(world, sides, &it, &shape_hit, &overlaps)) return false;
    *sweep =
        (kn_sweep){ { kn_entity_at(world, it.mover), kn_narrow(shape_hit.separation.normal),
                      kn_narrow(shape_hit.separation.point), (float)shape_hit.fraction, shape_hit.b_part },
                    .passes_through = !overlaps };
    return true;
}
