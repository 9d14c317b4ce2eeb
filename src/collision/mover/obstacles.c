// What is in a mover's way.
#include "collision/mover/mover.h"
#include "world/tree.h"

// Less upright than this, an edge is no foothold, however low it is.
#define LEAST_LEDGE_COSINE 0.05

typedef struct obstacle_search {
    const kn_move *move;
    const kn_figure *figure;
    kn_search *search;
} obstacle_search;

static bool minds_mover(const kn_move *move, uint32_t slot, kn_figure *figure) {
    const kn_mover *other = kn_store_at(&move->world->collision->movers, slot);
    // Its own rider gets carried, and so is never in its way.
    if (other->report.floor.bits == kn_entity_at(move->world, move->slot).bits) return false;
    if (move->yields_to_pusher_only && kn_entity_at(move->world, slot).bits != move->mover->pusher.bits)
        return false;
    if (other->report.floor.bits == move->mover->report.floor.bits &&
        kn_slot_of(move->world, other->report.floor)) {
        // A fellow rider counts as carried already, so that it does not matter which goes first.
        kn_dvec carry = kn_carry_due(move, slot);
        figure->frame.origin = kn_dadd(figure->frame.origin, carry);
        figure->bounds = kn_dbox_moved(figure->bounds, carry);
    }
    return true;
}

static void visit_obstacle(uint32_t slot, void *context) {
    const obstacle_search *it = context;
    kn_world *world = it->move->world;
    if (!kn_collider_at(world, slot)->may_block || slot == it->move->ignored ||
        !kn_passes_filters(world, it->move->slot, slot))
        return;
    // What it carries moves with it.
    kn_figure obstacle;
    if (kn_tree_is_within(world, slot, it->move->slot) || !kn_figure_of(world, slot, &obstacle)) return;
    if (kn_store_has(&world->collision->movers, slot) && !minds_mover(it->move, slot, &obstacle)) return;
    it->search->slot = slot;
    kn_search_figures(it->figure, &obstacle, it->search);
}

static void search_with(const kn_move *move, const kn_figure *figure, kn_search *search) {
    kn_dbox box = kn_dbox_grown(kn_dbox_moved(figure->bounds, search->offset), search->margin);
    obstacle_search it = { move, figure, search };
    kn_leaf_search leaves = { { box, search->motion, &search->limit }, false, visit_obstacle, &it };
    kn_broad_probe(&move->world->collision->broad, kn_space_of(move->world, move->slot),
                   &move->figure.collider->filter.masks, &leaves);
}

void kn_search_obstacles(const kn_move *move, kn_search *search) {
    search_with(move, &move->figure, search);
}

static void search_solids(const void *context, kn_search *search) {
    search->solid_only = true;
    kn_search_obstacles(context, search);
}

kn_surroundings kn_solids_around(const kn_move *move) {
    return (kn_surroundings){ search_solids, move };
}

typedef struct mover_cast {
    const kn_move *move;
    double stopping_gap;
    kn_block *block;
} mover_cast;

static void keep_first_block(kn_search *search, const kn_convex *a, const kn_convex *b) {
    const mover_cast *it = search->context;
    const kn_move *move = it->move;
    bool is_one_way = b->solidity == KN_ONE_WAY;
    if (b->solidity == KN_NOT_SOLID) return;

    kn_approach approach = { .fraction = 0 };
    if (!kn_approach_to(a, search->offset, search->motion, b, it->stopping_gap, search->limit, &approach))
        return;
    const kn_separation *met = &approach.separation;
    if (-kn_ddot(search->motion, met->normal) <= 1e-9 * kn_dlength(search->motion)) return;
    if (is_one_way && (!kn_one_way_holds(move, met) || kn_is_in_drop(move, met->point))) return;

    const kn_meeting *best = &it->block->meeting;
    if (best->slot && approach.fraction >= best->fraction) {
        // Of two that are met at once, the lower id, so that the order of the search has no say.
        bool is_older =
            kn_entity_at(move->world, search->slot).bits < kn_entity_at(move->world, best->slot).bits;
        if (met->distance > best->separation.distance ||
            (met->distance == best->separation.distance && !is_older))
            return;
    }
    search->limit = approach.fraction;
    *it->block = (kn_block){ .meeting = kn_meeting_of(search, a, b, approach.fraction, *met),
                             .is_one_way = is_one_way };
}

static bool cast_figure(const kn_move *move, const kn_figure *figure, kn_dvec offset, kn_dvec motion,
                        double stopping_gap, kn_block *block) {
    *block = (kn_block){ .meeting.slot = 0 };
    mover_cast it = { move, stopping_gap, block };
    kn_search search = { offset, motion, move->skin, 1, .visit = keep_first_block, .context = &it };
    search_with(move, figure, &search);
    return block->meeting.slot != 0;
}

typedef struct lowest_point {
    kn_dvec down;
    double reach;
} lowest_point;

static void keep_lowest(const kn_convex *part, void *context) {
    lowest_point *it = context;
    it->reach = kn_dmax(it->reach, kn_convex_reach(part, it->down));
}

kn_dvec kn_feet_along(const kn_move *move, kn_dvec up) {
    const double limit = 0;
    lowest_point feet = { kn_dnegate(up), -INFINITY };
    kn_figure_visit(&move->figure, &(kn_probe){ move->figure.bounds, kn_dzero, &limit }, keep_lowest, &feet);
    kn_dvec center = move->figure.bounds.center;
    return kn_dadd(move->offset, kn_dstep(center, feet.down, feet.reach - kn_ddot(center, feet.down)));
}

double kn_height_above_feet(const kn_move *move, kn_dvec point) {
    return kn_ddot(kn_dsub(point, kn_feet_along(move, move->up)), move->up);
}

// A round foot meets the edge of a step at a steep angle. It is still a floor, if the top beyond the edge is
// one.
static bool is_low_ledge(const kn_move *move, const kn_separation *met) {
    double rise = kn_ddot(met->normal, move->up), step_height = move->mover->def.step_height;
    if (step_height == 0 || rise < LEAST_LEDGE_COSINE ||
        kn_height_above_feet(move, met->point) > step_height + 2 * move->skin)
        return false;

    kn_dvec inward = kn_dnormalize(kn_dsub(kn_dscale(move->up, rise), met->normal));
    kn_dvec above = kn_dstep(kn_dstep(met->point, inward, 2 * move->skin), move->up, 8 * move->skin);
    kn_figure point = kn_point_figure(kn_vec3_zero, move->figure.collider->is_3d);
    kn_block top;
    return cast_figure(move, &point, above, kn_dscale(move->up, -16 * move->skin), move->skin / 8, &top) &&
           top.meeting.fraction > 0 &&
           kn_ddot(top.meeting.separation.normal, move->up) >= move->least_floor_cosine;
}

bool kn_cast_mover(const kn_move *move, kn_dvec motion, kn_block *block) {
    if (!cast_figure(move, &move->figure, move->offset, motion, move->stopping_gap, block)) return false;
    const kn_separation *met = &block->meeting.separation;
    block->free_fraction =
        kn_dmax(block->meeting.fraction + (move->skin - met->distance) / kn_ddot(motion, met->normal), 0);

    double rise = kn_ddot(met->normal, move->up);
    block->surface = rise <= -move->least_floor_cosine ? KN_SURFACE_CEILING : KN_SURFACE_WALL;
    if (rise >= move->least_floor_cosine || is_low_ledge(move, met)) block->surface = KN_SURFACE_FLOOR;
    return true;
}
