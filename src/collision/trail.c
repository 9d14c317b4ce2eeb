// Previous poses: sweeping from them, and teleporting, which forgets them.
#include "collision/state.h"
#include "world/tree.h"

// Of a point in the entity's own space.
static inline kn_dvec displacement_at(const kn_affine3 *now, const kn_affine3 *then, kn_dvec point,
                                      bool is_3d) {
    if (!is_3d) point.z = 0;
    kn_basis basis_now = kn_basis_of(now), basis_then = kn_basis_of(then);
    kn_dvec by_turning = kn_dsub(kn_basis_apply(&basis_now, point), kn_basis_apply(&basis_then, point));
    kn_dvec displacement = kn_dadd(kn_dsub(kn_widen(now->origin), kn_widen(then->origin)), by_turning);
    if (!is_3d) displacement.z = 0;
    return displacement;
}

static inline kn_dvec unless_absurd(kn_dvec displacement) {
    return kn_ddot(displacement, displacement) <= (double)KN_MAX_COORDINATE * KN_MAX_COORDINATE ? displacement
                                                                                                : kn_dzero;
}

kn_dvec kn_displacement_of_middle(const kn_world *world, uint32_t slot, const kn_placement3 *placement,
                                  bool is_3d) {
    const kn_trail *trail = kn_store_find(&world->collision->trails, slot);
    if (!trail || !trail->is_laid) return kn_dzero;
    return unless_absurd(
        displacement_at(&placement->world, &trail->previous, kn_widen(placement->middle), is_3d));
}

kn_dvec kn_displacement_of(const kn_world *world, uint32_t slot, const kn_figure *figure) {
    bool is_3d = figure->collider->is_3d;
    if (kn_is_centered(figure->collider))
        return kn_displacement_of_middle(world, slot, &figure->placement, is_3d);
    const kn_trail *trail = kn_store_find(&world->collision->trails, slot);
    if (!trail || !trail->is_laid) return kn_dzero;

    // Of the shape's centre, which stays put when it spins about it, as the entity's origin may not.
    kn_dbox local = kn_probe_in(&figure->frame, is_3d, &(kn_probe){ .box = figure->bounds }).box;
    kn_dvec center = kn_dadd(local.center, kn_widen(kn_from_array(figure->collider->offset)));
    kn_dvec displacement = displacement_at(&figure->placement.world, &trail->previous, center, is_3d);

    // A lopsided shape spins in place about the middle of the box, which is not the centre of its bounds.
    kn_dvec middle = kn_widen(figure->placement.middle), apart = kn_dabs(kn_dsub(middle, center));
    if (!is_3d) apart.z = 0;
    if (apart.x <= local.half.x && apart.y <= local.half.y && apart.z <= local.half.z) {
        kn_dvec other = displacement_at(&figure->placement.world, &trail->previous, middle, is_3d);
        if (kn_ddot(other, other) < kn_ddot(displacement, displacement)) displacement = other;
    }
    return unless_absurd(displacement);
}

kn_dvec kn_displacement_near(const kn_world *world, uint32_t slot, const kn_figure *figure, kn_dvec point) {
    const kn_trail *trail = kn_store_find(&world->collision->trails, slot);
    if (!trail || !trail->is_laid) return kn_dzero;
    kn_dvec local =
        kn_probe_in(&figure->frame, figure->collider->is_3d, &(kn_probe){ .box.center = point }).box.center;
    kn_dvec displacement = displacement_at(&figure->placement.world, &trail->previous,
                                           kn_dadd(local, kn_widen(kn_from_array(figure->collider->offset))),
                                           figure->collider->is_3d);
    return unless_absurd(displacement);
}

void kn_lay_trail(kn_world *world, uint32_t slot) {
    kn_trail *trail = kn_store_find(&world->collision->trails, slot);
    if (!trail || !kn_is_active_at(world, slot)) return;
    kn_affine3 now = kn_placement_of(world, slot).world;
    const kn_affine3 *then = &trail->previous;
    // Its bounds take in the way that it came, and must shrink again.
    bool has_moved = !kn_equal3(now.origin, then->origin) || !kn_equal3(now.x, then->x) ||
                     !kn_equal3(now.y, then->y) || !kn_equal3(now.z, then->z);
    if (has_moved) kn_watch(world, slot, true);
    *trail = (kn_trail){ now, true };
}

void kn_lay_moved_trails(kn_world *world) {
    for (uint32_t slot; (slot = kn_slot_set_take(&world->collision->trailing)) != 0;)
        kn_lay_trail(world, slot);
}

bool kn_sweep_pair(kn_world *world, uint32_t a, uint32_t b, kn_sweep *sweep) {
    bool a_leads =
        kn_collider_at(world, a)->swept &&
        (!kn_collider_at(world, b)->swept || kn_entity_at(world, a).bits < kn_entity_at(world, b).bits);
    uint32_t mover = a_leads ? a : b, target = a_leads ? b : a;
    kn_figure moving, met;
    if (!kn_figure_of(world, mover, &moving) || !kn_figure_of(world, target, &met)) return false;

    // As the target sees it. One that is not swept counts as having been where it is all along.
    kn_dvec target_motion = met.collider->swept ? kn_displacement_of(world, target, &met) : kn_dzero;
    kn_dvec motion = kn_dsub(kn_displacement_of(world, mover, &moving), target_motion);
    // A mover went round the corners that a straight sweep would cut.
    const kn_store *movers = &world->collision->movers;
    if ((kn_store_has(movers, mover) && met.collider->may_block) ||
        (kn_store_has(movers, target) && moving.collider->may_block))
        motion = kn_dzero;
    kn_figure_pair pair = { &moving, &met, false };
    kn_meeting meeting;
    sweep->passes_through = !kn_colliders_overlap(world, a, b);
    if (kn_dis_zero(motion) || !kn_figures_cast(&pair, kn_dnegate(motion), motion, 1, &meeting)) {
        if (sweep->passes_through || !kn_figures_nearest(&pair, INFINITY, &meeting)) return false;
        meeting.fraction = kn_dis_zero(motion) ? 0 : 1;
    }
    kn_dvec point = kn_dstep(meeting.separation.point, target_motion, meeting.fraction - 1);
    sweep->impact = (kn_impact){ kn_entity_at(world, mover), kn_narrow(meeting.separation.normal),
                                 kn_narrow(point), (float)meeting.fraction, meeting.b_part };
    return true;
}

void kn_colliders_teleported(kn_world *world, uint32_t root) {
    for (uint32_t slot = root; slot; slot = kn_tree_walk(world, root, slot))
        kn_lay_trail(world, slot);
    kn_movers_teleported(world, root);
}
