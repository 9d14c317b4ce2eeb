// A whole move, from checking it to reporting it.
#include "base/sort.h"
#include "collision/mover/mover.h"

// A mover that is carried or pushed may carry or push another, down a row or a stack of up to this many.
enum {
    MAX_KNOCK_ONS = 8
};

#define DEFAULT_SKIN 0.01
#define DEFAULT_MAX_SLOPE 46.0f // Degrees: a tile's 45 must be a floor whatever the rounding.

static kn_dvec up_of(const kn_mover_def *def, bool is_3d) {
    kn_dvec up = { def->up[0], def->up[1], is_3d ? def->up[2] : 0 };
    if (def->top_down) return kn_dzero;
    return kn_dis_zero(up) ? (kn_dvec){ 0, is_3d ? 1 : -1, 0 } : kn_dnormalize(up);
}

// False if it has no collider in play.
static bool begin_move(kn_world *world, uint32_t slot, kn_move *move) {
    *move = (kn_move){ .world = world, .slot = slot, .mover = kn_store_at(&world->collision->movers, slot) };
    if (!kn_store_has(&world->collision->colliders, slot) || !kn_figure_of(world, slot, &move->figure))
        return false;
    const kn_mover_def *def = &move->mover->def;
    move->up = up_of(def, move->figure.collider->is_3d);
    // With a little over, so that a slope of just the limit is a floor.
    move->least_floor_cosine =
        kn_cos(def->max_slope > 0 ? def->max_slope : kn_radians(DEFAULT_MAX_SLOPE)) * (1 - 1e-5);
    return true;
}

// Finds the room for all that follows, so that a move is made whole or not at all.
static kn_status prepare_move(kn_move *move, const char *call, kn_dvec motion) {
    kn_world *world = move->world;
    kn_collision *collision = world->collision;
    double tolerance =
        kn_dmax(kn_figure_tolerance(&move->figure, kn_dzero), kn_figure_tolerance(&move->figure, motion));
    move->skin = kn_dmax(move->mover->def.skin > 0 ? move->mover->def.skin : DEFAULT_SKIN, tolerance);
    if (collision->bumps.count > KN_SORT_PAYLOAD_MASK - KN_MAX_SLIDES) {
        return kn_fail(world, KN_ERROR_LIMIT, call,
                       "16 million bumps are waiting; step the world to deliver them");
    }
    bool has_room =
        KN_RESERVE(&world->allocator, collision->bumps, collision->bumps.count + KN_MAX_SLIDES) &&
        (!move->figure.collider->is_3d || kn_reserve_depth(world)) &&
        kn_prepare_query(world, kn_space_of(world, move->slot), &move->figure.collider->filter.masks);
    return has_room ? KN_OK : kn_fail_memory(world, call);
}

static void finish_move(kn_move *move) {
    if (kn_dis_zero(move->offset)) return;
    kn_space_map parent = kn_space_map_of(move, kn_node_at(move->world, move->slot)->parent);
    kn_advance(move->world, move->slot, kn_narrow(kn_basis_apply(&parent.inverse, move->offset)), 0);
    move->mover->moved_this_step = kn_dadd(move->mover->moved_this_step, move->offset);
}

static void report_blocks(kn_move *move, const kn_blocks *blocks) {
    kn_move_report3 *report = &move->mover->report;
    for (const kn_block *block = blocks->list; block < blocks->list + blocks->count; block++) {
        kn_entity solid = kn_entity_at(move->world, block->meeting.slot);
        kn_vec3 normal = kn_narrow(block->meeting.separation.normal);
        kn_impact impact = { kn_entity_at(move->world, move->slot), normal,
                             kn_narrow(block->meeting.separation.point), 0, block->meeting.b_part };
        KN_PUSH(move->world->collision->bumps, ((kn_bump){ solid, impact }));
        if (block->surface == KN_SURFACE_WALL)
            report->on_wall = true, report->wall = solid, report->wall_normal = normal;
        if (block->surface == KN_SURFACE_CEILING)
            report->on_ceiling = true, report->ceiling = solid, report->ceiling_normal = normal;
    }
}

static kn_status make_move(kn_move *move, const char *call, kn_dvec motion) {
    kn_status status = prepare_move(move, call, motion);
    if (status != KN_OK) return status;
    kn_mover *mover = move->mover;
    bool is_jumping = kn_ddot(motion, move->up) > 0;
    kn_ride(move);
    // A jump may yet outrun a rising platform; if it does not, the step sees to it.
    if (!is_jumping) kn_get_picked_up(move);
    kn_get_pushed_out(move);

    kn_dvec start = move->offset;
    bool was_on_floor = mover->report.on_floor;
    kn_blocks blocks = kn_walk(move, motion, was_on_floor);
    mover->report = (kn_move_report3){ .floor_velocity = mover->report.floor_velocity,
                                       .is_crushed = mover->report.is_crushed,
                                       .floor = mover->report.floor };
    report_blocks(move, &blocks);
    bool has_met_floor = kn_has_met(&blocks, KN_SURFACE_FLOOR);

    // A slope throws a walker up past its crest, so that much is always taken back.
    double thrown = kn_dmax(kn_ddot(kn_dsub(move->offset, start), move->up), 0);
    double reach = !is_jumping && (was_on_floor || has_met_floor) ? mover->def.snap_distance + thrown : 0;
    kn_block floor;
    kn_take_foothold(move, (!is_jumping || has_met_floor) && kn_land(move, reach, &floor) ? &floor : NULL);

    mover->report.moved = kn_narrow(kn_dsub(move->offset, start));
    if (mover->report.on_floor || is_jumping) mover->drop.floor = kn_entity_null;
    finish_move(move);
    return KN_OK;
}

static kn_status move_by(kn_world *world, const char *call, kn_entity entity, bool is_3d, kn_vec3 motion) {
    kn_status status = kn_require_mover(world, call, entity);
    if (status != KN_OK) return status;
    if (!(kn_vec3_length(motion) <= KN_MAX_COORDINATE)) return kn_fail_not_finite(world, call, "motion");
    uint32_t slot = kn_slot_in(entity);
    if (!kn_collider_exists(world, entity) || kn_collider_at(world, slot)->is_3d != is_3d) {
        return kn_fail(world, KN_ERROR_MISSING, call, "a mover's shape is its collider; give it a %s one",
                       is_3d ? "3D" : "2D");
    }
    kn_move move;
    if (!begin_move(world, slot, &move))
        return kn_fail(world, KN_ERROR_SINGULAR, call,
                       "the collider is flat; give it a size, and a scale other than 0");
    return kn_is_active_at(world, slot) ? make_move(&move, call, kn_widen(motion)) : KN_OK;
}

kn_status kn_mover_move2(kn_world *world, kn_entity entity, kn_vec2 motion) {
    return move_by(world, __func__, entity, false, kn_with_z(motion, 0));
}

kn_status kn_mover_move3(kn_world *world, kn_entity entity, kn_vec3 motion) {
    return move_by(world, __func__, entity, true, motion);
}

kn_status kn_mover_advance(kn_world *world, const char *call, uint32_t slot, kn_vec3 offset) {
    kn_move move;
    if (!begin_move(world, slot, &move)) {
        kn_advance(world, slot, offset, 0);
        return KN_OK;
    }
    kn_space_map parent = kn_space_map_of(&move, kn_node_at(world, slot)->parent);
    kn_dvec motion = kn_basis_apply(&parent.basis, kn_widen(offset));
    if (!(kn_dlength(motion) <= KN_MAX_COORDINATE)) return KN_OK;
    if (move.figure.collider->is_3d) return make_move(&move, call, motion);
    kn_status status = make_move(&move, call, (kn_dvec){ motion.x, motion.y, 0 });
    kn_advance(world, slot, (kn_vec3){ 0, 0, offset.z }, 0);
    return status;
}

// Sets `has_knock_on` if it is solid and has moved, so that other movers may have to in their turn.
static kn_status yield_to_solids(kn_world *world, const char *call, uint32_t slot, bool *has_knock_on) {
    kn_move move;
    if (!begin_move(world, slot, &move) || !kn_is_active_at(world, slot)) {
        kn_leave_floor(move.mover);
        return KN_OK;
    }
    kn_status status = prepare_move(&move, call, kn_dzero);
    if (status != KN_OK) return status;
    kn_ride(&move);
    kn_get_picked_up(&move);
    kn_get_pushed_out(&move);
    // Judged here, when both have made their moves, since a lift that is going down may yet outrun it.
    kn_drop *drop = &move.mover->drop;
    if (drop->floor.bits && !kn_is_in_drop(&move, kn_feet_along(&move, drop->normal))) {
        drop->floor = kn_entity_null;
        move.mover->moved_this_step = kn_dzero;
    }
    if (kn_dis_zero(move.offset)) return KN_OK;

    kn_block floor;
    kn_take_foothold(&move, kn_land(&move, 0, &floor) ? &floor : NULL);
    finish_move(&move);
    *has_knock_on |= move.figure.collider->may_block;
    return KN_OK;
}

kn_status kn_movers_step(kn_world *world, const char *call, float dt) {
    const kn_store *movers = &world->collision->movers;
    kn_status status = KN_OK;
    bool has_knock_on = true;
    for (int round = 0; round < MAX_KNOCK_ONS && has_knock_on; round++) {
        has_knock_on = false;
        for (uint32_t i = 0; i < movers->owners.count && status == KN_OK; i++) {
            status = yield_to_solids(world, call, kn_slot_in(movers->owners.items[i]), &has_knock_on);
        }
    }
    for (uint32_t i = 0; i < movers->owners.count; i++) {
        kn_mover *mover = (kn_mover *)movers->data.items + i;
        float own_dt = kn_dt_at(world, kn_slot_in(movers->owners.items[i]), dt);
        bool has_speed = kn_dlength(mover->carried_this_step) < own_dt * KN_MAX_COORDINATE;
        mover->report.floor_velocity =
            has_speed ? kn_narrow(kn_dscale(mover->carried_this_step, 1.0 / own_dt)) : kn_vec3_zero;
        mover->moved_this_step = mover->carried_this_step = kn_dzero;
        mover->pusher = kn_entity_null;
    }
    return status;
}
