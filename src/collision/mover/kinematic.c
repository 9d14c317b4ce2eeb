// Syncing the kinematic bodies with their entities, and recording the changes.
#include "collision/mover/mover.h"
#include "world/tree.h"

#include <string.h>

// Placing

void kn_bound_kinematic(kn_world *world, uint32_t slot, const kn_dbox *more) {
    kn_mover_system *system = kn_system_of(world);
    const kn_kinematic *body = kn_kinematic_at(system, slot);
    float margin = KN_ENVELOPE_MARGIN * body->skin;
    system->envelopes.items[slot] =
        more ? kn_envelope_of_box(body, kn_dbox_merged(kn_bounds_of_kinematic(body), *more), margin)
             : kn_envelope_of(body, &(kn_rounded_box){ .radius = margin });
}

// False if the body is then out of range.
static inline bool put_origin(kn_kinematic *body, kn_vec3 origin, float skin) {
    if (!body->is_3d) origin.z = 0;
    body->origin = origin;
    body->box.center = kn_dadd(kn_widen(origin), body->center_offset);
    body->skin = kn_max(skin, (float)kn_tolerance_of(body));
    return kn_is_in_range(kn_dbox_reach(kn_bounds_of_kinematic(body)));
}

static inline float skin_of(const kn_mover *mover) {
    return mover->def.skin > 0 ? mover->def.skin : KN_DEFAULT_SKIN;
}

static kn_vec3 in_parent_space(const kn_mover *mover, bool is_3d, kn_vec3 offset) {
    kn_basis basis = kn_dpose_of(&mover->parent_matrix, is_3d).basis, inverse;
    kn_invert_in(&basis, is_3d, &inverse);
    return kn_narrow(kn_basis_apply(&inverse, kn_widen(offset)));
}

void kn_shift_mover(kn_world *world, uint32_t slot, kn_vec3 offset) {
    kn_mover_system *system = kn_system_of(world);
    kn_kinematic *body = kn_kinematic_at(system, slot);
    const kn_mover *mover = kn_mover_at(world, slot);
    kn_vec3 origin = kn_advance_tracked(
        world, slot, mover->has_plain_parent ? offset : in_parent_space(mover, body->is_3d, offset));
    // NaN means that the entity has a change that is not yet synced, as when its parent has just moved.
    if (isnan(origin.x)) origin = kn_add3(body->origin, offset);
    bool is_in_range = put_origin(body, origin, skin_of(mover));
    kn_bound_kinematic(world, slot, NULL);
    // Renewing the fat bounds may allocate, so it is left to the next sync.
    if (!is_in_range || !kn_is_within_fat(body, &system->envelopes.items[slot]))
        kn_set_tracked(world, slot, true);
}

kn_body_pose kn_body_pose_of(const kn_kinematic *body) {
    kn_basis basis = { { kn_widen(body->axes[0]), kn_widen(body->axes[1]), kn_widen(body->axes[2]) } };
    return (kn_body_pose){ { basis, kn_widen(body->origin) },
                           kn_inner_point_of(body),
                           kn_widen(body->extent),
                           kn_bounds_of_kinematic(body),
                           body->feet };
}

// Describing a body. The world shape is placed with its origin at zero, so that a translation changes nothing
// here.

typedef struct part_summary {
    kn_dvec down;
    double limit, lowest;
    uint32_t part_count;
    kn_convex first;
} part_summary;

static void summarize_part(const kn_convex *part, void *context) {
    part_summary *it = context;
    if (!it->part_count++) it->first = *part;
    it->lowest = kn_dmax(it->lowest, kn_convex_reach(part, it->down));
    if (it->part_count > 1 && kn_dis_zero(it->down)) it->limit = -1;
}

static kn_dvec point_inside(const kn_convex *part) {
    kn_dvec sum = kn_dzero;
    for (uint32_t i = 0; i < part->corner_count; i++)
        sum = kn_dstep(sum, kn_widen(part->corners[i]), 1.0 / part->corner_count);
    return kn_dadd(part->origin, kn_basis_apply(&part->basis, sum));
}

static void describe_parts(kn_kinematic *body, const kn_world_shape *world_shape, kn_dvec up) {
    part_summary it = { .down = kn_dnegate(up), .lowest = -INFINITY };
    kn_dbox everywhere = kn_dbox_grown(world_shape->bounds, kn_dlargest(world_shape->bounds.half));
    kn_world_shape_visit(world_shape, &(kn_probe){ everywhere, kn_dzero, &it.limit }, summarize_part, &it);
    if (!it.part_count) return;
    body->inner_offset = point_inside(&it.first);
    body->feet = kn_dis_zero(up) ? 0 : it.lowest + kn_ddot(body->inner_offset, up);
    if (it.part_count > 1) return;

    kn_rounded_box box;
    body->is_box = kn_rounded_box_of(&it.first, &box);
    body->is_one_way = it.first.solidity == KN_ONE_WAY;
    if (body->is_box) body->box = box, body->inner_offset = box.center;
    body->is_box &= !body->may_block || it.first.solidity != KN_NOT_SOLID;
    if (it.first.corner_count) return;
    double radius =
        it.first.radius > 0 ? it.first.radius / world_shape->frame.round_scale : it.first.stretched_radius;
    body->extent = kn_narrow(kn_dadd(it.first.half, (kn_dvec){ radius, radius, radius }));
    body->shape_hash = 0;
}

static void describe_grid(kn_kinematic *body, const kn_grid *grid) {
    body->is_tiles =
        body->axes[0].x > 0 && body->axes[0].y == 0 && body->axes[1].x == 0 && body->axes[1].y > 0;
    body->tiles_per_unit[0] = 1 / ((double)grid->def.tile_size.x * body->axes[0].x);
    body->tiles_per_unit[1] = 1 / ((double)grid->def.tile_size.y * body->axes[1].y);
    body->shape_hash += (uint64_t)grid->def.columns << 32 | (uint32_t)grid->def.rows;
}

// Fills in the body, except its history flags and fat bounds. False if the collider is degenerate.
static bool describe(kn_world *world, uint32_t slot, const kn_mover *mover, kn_kinematic *body) {
    const kn_collider *collider = kn_collider_at(world, slot);
    kn_placement3 placement = kn_placement_of(world, slot);
    kn_vec3 origin = placement.world.origin;
    placement.world.origin = kn_vec3_zero;
    kn_world_shape world_shape;
    if (!kn_world_shape_init(&world_shape, collider, &placement, (kn_farthest){ 0, 0 })) return false;

    const kn_node *node = kn_node_at(world, slot);
    const kn_pair_filter *filter = &collider->filter;
    kn_farthest above = kn_placement2_of(world, node->parent)->farthest;
    const kn_dvec *axes = world_shape.frame.basis.column;
    *body = (kn_kinematic){ .box = { world_shape.bounds.center, world_shape.bounds.half, 0 },
                            .is_3d = collider->is_3d,
                            .is_mover = mover != NULL,
                            .is_soft = mover && mover->def.crowd_weight > 0,
                            .may_block = collider->may_block,
                            .is_filtered = filter->masks.ignores || filter->masks.only || filter->owner.bits,
                            .farthest_above = collider->is_3d ? above.in_space : above.in_plane,
                            .layer = node->layer,
                            .inner_offset = world_shape.bounds.center,
                            .axes = { kn_narrow(axes[0]), kn_narrow(axes[1]), kn_narrow(axes[2]) },
                            .extent = kn_vec3_one,
                            .shape_hash = collider->geometry ? collider->geometry->hash : 0 };
    if (collider->grid) describe_grid(body, collider->grid);
    // A solid grid is skipped: its first tile changes as the level is dug, and may be slow to find.
    if (mover || !collider->grid) describe_parts(body, &world_shape, mover ? mover->up : kn_dzero);
    body->center_offset = body->box.center;
    body->size = (float)(2 * kn_dlargest(kn_bounds_of_kinematic(body).half));
    double farthest = mover ? kn_dmin(skin_of(mover) / KN_OVERLAP_TOLERANCE, KN_MAX_COORDINATE) * 0.99 : 0;
    body->skin_range = body->farthest_above < farthest
                           ? (float)(farthest - kn_dlargest(kn_dbox_reach(kn_bounds_of_kinematic(body))))
                           : 0;
    return kn_finite3(origin) && put_origin(body, origin, mover ? skin_of(mover) : 0);
}

static void derive_settings(kn_mover *mover, bool is_3d) {
    const kn_mover_def *def = &mover->def;
    kn_dvec up = { def->up[0], def->up[1], is_3d ? def->up[2] : 0 };
    mover->up = def->top_down     ? kn_dzero
                : kn_dis_zero(up) ? (kn_dvec){ 0, is_3d ? 1 : -1, 0 }
                                  : kn_dnormalize(up);
    // With a small allowance, so that a slope exactly at the limit is a floor.
    mover->min_floor_cosine =
        kn_cos(def->max_slope > 0 ? def->max_slope : kn_radians(KN_DEFAULT_MAX_SLOPE)) * (1 - 1e-5);
}

static void note_parent(kn_world *world, uint32_t slot, kn_mover *mover) {
    uint32_t parent = kn_node_at(world, slot)->parent;
    kn_affine3 now = kn_placement_of(world, parent).world, identity = kn_affine3_identity;
    mover->parent = kn_entity_at(world, parent);
    mover->parent_matrix = now;
    mover->has_plain_parent =
        kn_equal3(now.x, identity.x) && kn_equal3(now.y, identity.y) && kn_equal3(now.z, identity.z);
}

// Changes

kn_change *kn_begin_change(kn_world *world, uint32_t slot) {
    kn_mover_system *system = kn_system_of(world);
    kn_kinematic *body = kn_kinematic_at(system, slot);
    if (body->change) return kn_change_of(system, body);
    if (!KN_RESERVE(&world->allocator, system->changes, system->changes.count + 1)) return NULL;
    kn_change *change = &system->changes.items[system->changes.count++];
    memset(change, 0, offsetof(kn_change, path.screw));
    change->slot = slot;
    change->from = kn_body_pose_of(body);
    if (body->is_mover && kn_store_has(&world->collision->movers, slot))
        change->parent_from = kn_mover_at(world, slot)->parent_matrix, change->has_parent_from = true;
    body->change = system->changes.count;
    kn_slot_set_add(&system->pending, slot);
    return change;
}

void kn_request_overlap_check(kn_mover_system *system, uint32_t slot) {
    kn_kinematic_at(system, slot)->needs_overlap_check = true;
    kn_slot_set_add(&system->pending, slot);
}

static void forget_change(kn_mover_system *system, kn_kinematic *body) {
    if (body->change) kn_change_of(system, body)->slot = 0;
    body->change = 0;
}

static void make_new(kn_mover_system *system, uint32_t slot, kn_kinematic *body) {
    forget_change(system, body);
    body->is_new = true;
    kn_slot_set_add(&system->pending, slot);
}

// The riders leave the floor at once, or get an overlap check, and so leave unless the floor is back by then.
static void drop_riders(kn_world *world, kn_entity floor, kn_kinematic *body, bool is_at_once) {
    const kn_store *movers = &world->collision->movers;
    for (uint32_t i = 0; body->may_have_riders && i < movers->owners.count; i++) {
        kn_mover *rider = (kn_mover *)movers->data.items + i;
        uint32_t slot = kn_slot_in(movers->owners.items[i]);
        if (rider->report.floor.bits != floor.bits) continue;
        if (is_at_once || !kn_store_has(&kn_system_of(world)->kinematics, slot)) {
            kn_leave_floor(rider);
        } else {
            kn_request_overlap_check(kn_system_of(world), slot);
        }
    }
    body->may_have_riders = false;
}

static void release_kinematic(void *item, kn_entity owner, void *context) {
    kn_world *world = context;
    kn_mover_system *system = kn_system_of(world);
    drop_riders(world, owner, item, !kn_is_active_at(world, kn_slot_in(owner)));
    forget_change(system, item);
    kn_broad_remove(&system->broad, kn_slot_in(owner));
    system->envelopes.items[kn_slot_in(owner)] = kn_no_envelope;
}

void kn_kinematics_register(kn_world *world) {
    kn_store *store = &kn_system_of(world)->kinematics;
    *store = (kn_store){ .item_size = sizeof(kn_kinematic),
                         .release = release_kinematic,
                         .context = world,
                         .is_not_cloned = true };
    kn_store_register(world, store);
}

// Syncing

static bool is_near(kn_dvec a, kn_dvec b, double tolerance) {
    return kn_dlargest(kn_dabs(kn_dsub(a, b))) <= tolerance;
}

static bool has_changed(const kn_kinematic *then, const kn_kinematic *now) {
    // A capsule that rotates about its own axis, or a box that is flipped, has not changed.
    double tolerance = kn_tolerance_of(now);
    if (now->is_mover && now->is_box && then->is_box && kn_equal3(then->origin, now->origin) &&
        is_near(then->box.center, now->box.center, tolerance / 8) &&
        is_near(kn_bounds_of_kinematic(then).half, kn_bounds_of_kinematic(now).half, tolerance / 2) &&
        fabs(then->box.radius - now->box.radius) <= tolerance / 2)
        return false;
    for (int axis = 0; axis < 3; axis++) {
        if (!kn_equal3(then->axes[axis], now->axes[axis])) return true;
    }
    return !kn_equal3(then->origin, now->origin) || !kn_equal3(then->extent, now->extent) ||
           !is_near(then->inner_offset, now->inner_offset, 0) || !is_near(then->box.half, now->box.half, 0) ||
           then->shape_hash != now->shape_hash;
}

static bool reserve_slot(kn_world *world, uint32_t slot) {
    const kn_allocator *allocator = &world->allocator;
    kn_mover_system *system = kn_system_of(world);
    if (!KN_RESERVE(allocator, system->envelopes, slot + 1)) return false;
    system->envelopes.items[0] = kn_no_envelope;
    return KN_RESERVE(allocator, system->broad.entries, slot + 1) &&
           kn_slot_set_reserve(&system->pending, allocator, slot) &&
           kn_slot_set_reserve(&system->active, allocator, slot) &&
           kn_slot_set_reserve(&system->crowded, allocator, slot) &&
           kn_store_reserve(world, &system->kinematics, slot);
}

// A mover that loses its shape keeps its last pose, so that its next shape is resolved from there.
void kn_remove_kinematic(kn_world *world, uint32_t slot) {
    kn_mover_system *system = kn_system_of(world);
    const kn_kinematic *body = kn_store_find(&system->kinematics, slot);
    kn_mover *mover = kn_store_find(&world->collision->movers, slot);
    if (!body) return;
    if (mover) {
        const kn_change *change = kn_change_of(system, body);
        kn_body_pose last = change ? change->from : kn_body_pose_of(body);
        mover->has_last_pose = !body->is_new && body->is_mover && kn_is_in_range(last.inner_point);
        mover->last_inner_point = last.inner_point, mover->last_feet = last.feet;
        if (change) mover->parent_matrix = change->parent_from;
        kn_slot_set_add(&system->active, slot);
    }
    kn_store_remove(world, &system->kinematics, slot);
}

static bool add_kinematic(kn_world *world, uint32_t slot, kn_mover *mover, const kn_kinematic *now,
                          bool was_placed) {
    kn_mover_system *system = kn_system_of(world);
    if (!reserve_slot(world, slot) ||
        (mover && mover->has_last_pose &&
         !KN_RESERVE(&world->allocator, system->changes, system->changes.count + 1)))
        return false;
    kn_kinematic *body = kn_store_ensure(world, &system->kinematics, slot);
    *body = *now;
    if (mover) note_parent(world, slot, mover);
    if (mover && mover->has_last_pose && !was_placed) {
        kn_body_pose *from = &kn_begin_change(world, slot)->from;
        from->bounds = kn_dbox_moved(from->bounds, kn_dsub(mover->last_inner_point, from->inner_point));
        from->inner_point = mover->last_inner_point, from->feet = mover->last_feet;
        body->needs_overlap_check = true;
    } else {
        make_new(system, slot, body);
    }
    if (mover) mover->has_last_pose = false;
    return true;
}

static bool update(kn_world *world, uint32_t slot, kn_mover *mover, kn_kinematic *now, bool was_placed) {
    kn_mover_system *system = kn_system_of(world);
    kn_kinematic *body = kn_kinematic_at(system, slot);
    // Only a mover can be fitted from one shape to another; a solid with a new shape is a new body.
    bool is_another = body->is_3d != now->is_3d || body->is_mover != now->is_mover ||
                      (mover ? was_placed : body->shape_hash != now->shape_hash);
    // Nor is there a path back from beyond the range of coordinates.
    bool was_lost = !body->change && !kn_is_in_range(kn_dbox_reach(kn_bounds_of_kinematic(body)));
    if (is_another || was_lost) make_new(system, slot, body);
    if (!body->is_new && has_changed(body, now) && !kn_begin_change(world, slot)) return false;
    if (mover) {
        kn_entity parent = mover->parent;
        note_parent(world, slot, mover);
        if (body->change && parent.bits != mover->parent.bits)
            kn_change_of(system, body)->has_parent_from = false;
    }
    now->change = body->change;
    now->is_new = body->is_new, now->needs_overlap_check = body->needs_overlap_check,
    now->may_have_riders = body->may_have_riders;
    now->has_walked_in_crowd = body->has_walked_in_crowd, now->is_shallow = body->is_shallow;
    now->fat_center = body->fat_center, now->fat_half = body->fat_half;
    *body = *now;
    return true;
}

static bool sync_body(kn_world *world, uint32_t slot, bool was_placed) {
    kn_mover_system *system = kn_system_of(world);
    kn_mover *mover = kn_store_find(&world->collision->movers, slot);
    const kn_collider *collider = kn_store_find(&world->collision->colliders, slot);
    bool takes_part = collider && (mover || collider->may_block);
    if (mover && collider) derive_settings(mover, collider->is_3d);
    kn_kinematic now;
    if (!takes_part || !describe(world, slot, mover, &now)) {
        kn_remove_kinematic(world, slot);
        if (mover && was_placed) mover->has_last_pose = false;
        if (!takes_part && !mover) kn_set_tracked(world, slot, false);
        return true;
    }
    if (!(kn_store_has(&system->kinematics, slot) ? update(world, slot, mover, &now, was_placed)
                                                  : add_kinematic(world, slot, mover, &now, was_placed)))
        return false;

    const kn_kinematic *body = kn_kinematic_at(system, slot);
    const kn_change *change = kn_change_of(system, body);
    if (body->is_soft) kn_slot_set_add(&system->crowded, slot);
    kn_bound_kinematic(world, slot, change ? &change->from.bounds : NULL);
    return kn_update_fat_bounds(
        world, slot, change ? kn_dsub(kn_inner_point_of(body), change->from.inner_point) : kn_dzero);
}

KN_NEVER_INLINE bool sync_all(kn_world *world) {
    bool was_placed;
    for (uint32_t slot; (slot = kn_peek_tracked(world, &was_placed)) != 0; kn_pop_tracked(world)) {
        if (!sync_body(world, slot, was_placed)) return false;
    }
    return true;
}

bool kn_sync_kinematics(kn_world *world) {
    return !kn_may_have_tracked_moves(world) || sync_all(world);
}

// Notifications from the rest of the module

void kn_movers_refresh(kn_world *world, uint32_t slot) {
    kn_mover_system *system = kn_system_of(world);
    kn_mover *mover = kn_store_find(&world->collision->movers, slot);
    kn_kinematic *body = kn_store_find(&system->kinematics, slot);
    if (!body && !mover && !kn_collider_may_block(world, slot)) return;
    bool is_active = kn_is_active_at(world, slot);
    kn_set_tracked(world, slot, is_active);
    if (!is_active) {
        if (body) kn_store_remove(world, &system->kinematics, slot);
        if (mover) kn_leave_floor(mover), mover->has_last_pose = false;
    } else if (body) {
        // The body's filter may have changed; reinserting it finds its new neighbours.
        kn_broad_remove(&system->broad, slot);
        kn_request_overlap_check(system, slot);
    }
}

void kn_movers_teleported(kn_world *world, uint32_t root) {
    kn_mover_system *system = kn_system_of(world);
    for (uint32_t slot = root; slot; slot = kn_tree_walk(world, root, slot)) {
        kn_mover *mover = kn_store_find(&world->collision->movers, slot);
        kn_kinematic *body = kn_store_find(&system->kinematics, slot);
        if (mover) kn_reset_mover(mover);
        if (!body) continue;
        drop_riders(world, kn_entity_at(world, slot), body, true);
        make_new(system, slot, body);
    }
}

void kn_movers_tile_changed(kn_world *world, uint32_t slot, int32_t column, int32_t row) {
    kn_mover_system *system = kn_system_of(world);
    if (!world->collision->movers.owners.count || !kn_store_has(&system->kinematics, slot)) return;
    kn_world_shape world_shape;
    // If the search cannot be made, every mover within the grid gets an overlap check.
    if (!kn_sync_kinematics(world) || !kn_store_has(&system->kinematics, slot) ||
        kn_mover_exists(world, kn_entity_at(world, slot)) || !kn_world_shape_of(world, slot, &world_shape) ||
        !kn_find_neighbors_along(world, slot, kn_bounds_of_tile(&world_shape, column, row), kn_dzero)) {
        kn_movers_refresh(world, slot);
        return;
    }
    for (uint32_t i = 0; i < system->candidates.count; i++)
        kn_request_overlap_check(system, (uint32_t)system->candidates.items[i] & KN_SLOT_MASK);
}
