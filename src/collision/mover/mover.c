// The mover component.
#include "collision/mover/move.h"
#include "world/built_in.h"

// The clone has no floor until it moves.
static bool clone_mover(kn_world *world, kn_store *store, uint32_t from, uint32_t to) {
    kn_mover *copy = kn_store_ensure(world, store, to);
    if (!copy) return false;
    copy->def = kn_mover_at(world, from)->def;
    kn_movers_refresh(world, to);
    return true;
}

static void release_mover(void *item, kn_entity owner, void *context) {
    (void)item;
    kn_movers_refresh(context, kn_slot_in(owner));
}

void kn_movers_register(kn_world *world) {
    world->collision->movers = (kn_store){ .item_size = sizeof(kn_mover),
                                           .release = release_mover,
                                           .owner_changed = kn_movers_refresh,
                                           .context = world,
                                           .clone = clone_mover };
    kn_store_register(world, &world->collision->movers);
}

const kn_store *kn_movers_of(const kn_world *world) {
    return &world->collision->movers;
}

static kn_mover *mover_of(kn_world *world, kn_entity entity) {
    return world ? kn_store_find(&world->collision->movers, kn_slot_of(world, entity)) : NULL;
}

kn_status kn_require_mover(kn_world *world, const char *call, kn_entity entity) {
    return kn_require_built_in(world, call, entity, KN_COMPONENT_MOVER);
}

kn_move_report3 kn_mover_report3(kn_world *world, kn_entity entity) {
    const kn_mover *mover = mover_of(world, entity);
    return mover ? mover->report : (kn_move_report3){ .on_floor = false };
}

kn_move_report2 kn_mover_report2(kn_world *world, kn_entity entity) {
    kn_move_report3 whole = kn_mover_report3(world, entity);
    return (kn_move_report2){ whole.on_floor,
                              whole.on_wall,
                              whole.on_ceiling,
                              whole.is_crushed,
                              whole.floor,
                              whole.wall,
                              whole.ceiling,
                              kn_xy(whole.floor_normal),
                              kn_xy(whole.wall_normal),
                              kn_xy(whole.ceiling_normal),
                              kn_xy(whole.moved),
                              kn_xy(whole.floor_velocity) };
}

void kn_reset_mover(kn_mover *mover) {
    mover->report = (kn_move_report3){ .on_floor = false };
    mover->jumped_this_step = mover->carried_this_step = kn_dzero;
    mover->lifted_this_step = 0;
    mover->drop.floor = kn_entity_null;
    mover->crush = (kn_crush){ .shrinkage = 0 };
    mover->has_crush = mover->has_last_pose = false;
}

// Whether `mover` supports the mover in `slot`. Two movers that stood on each other would carry each other
// away.
static bool is_under(const kn_world *world, const kn_mover *mover, uint32_t slot) {
    enum {
        LONGEST_RING = 8
    };
    for (int i = 0; i < LONGEST_RING && kn_store_has(&world->collision->movers, slot); i++) {
        if (kn_mover_at(world, slot) == mover) return true;
        slot = kn_slot_of(world, kn_mover_at(world, slot)->report.floor);
    }
    return false;
}

void kn_stand_on(kn_world *world, kn_mover *mover, uint32_t floor, kn_dvec normal) {
    kn_kinematic *body = floor ? kn_store_find(&kn_system_of(world)->kinematics, floor) : NULL;
    if (!body || !body->may_block || (body->is_mover && is_under(world, mover, floor))) {
        kn_leave_floor(mover);
        return;
    }
    body->may_have_riders = true;
    mover->report.on_floor = true;
    mover->report.floor = kn_entity_at(world, floor);
    mover->report.floor_normal = kn_narrow(normal);
}

static kn_dpose pose_of(kn_world *world, kn_entity entity, bool is_3d) {
    kn_affine3 matrix = kn_placement_of(world, kn_slot_in(entity)).world;
    return kn_dpose_of(&matrix, is_3d);
}

bool kn_is_in_drop(kn_world *world, const kn_drop *drop, bool is_3d, kn_dvec point, double skin) {
    if (!kn_slot_of(world, drop->floor)) return false;
    kn_dpose floor = pose_of(world, drop->floor, is_3d);
    return kn_ddot(kn_dsub(point, kn_dpose_apply(&floor, drop->on_floor)), drop->normal) > -2 * skin;
}

kn_status kn_mover_drop_through(kn_world *world, kn_entity entity) {
    kn_status status = kn_require_mover(world, __func__, entity);
    if (status != KN_OK || !mover_of(world, entity)->report.on_floor) return status;
    if (!kn_resolve_changes(world)) return kn_fail_memory(world, __func__);
    kn_mover *mover = mover_of(world, entity);
    if (!mover->report.on_floor || !kn_store_has(&kn_system_of(world)->kinematics, kn_slot_in(entity)))
        return KN_OK;

    kn_move move;
    kn_begin_move(&move, world, kn_slot_in(entity));
    if (move.is_out_of_memory) return kn_fail_memory(world, __func__);
    kn_dvec normal = kn_dnormalize(kn_widen(mover->report.floor_normal)),
            point = kn_dstep(kn_feet_along(&move, normal), normal, -move.skin);
    kn_dpose floor = pose_of(world, mover->report.floor, move.is_3d);
    kn_basis inverse;
    kn_invert_in(&floor.basis, move.is_3d, &inverse);
    mover->drop =
        (kn_drop){ mover->report.floor, kn_basis_apply(&inverse, kn_dsub(point, floor.origin)), normal };
    kn_slot_set_add(&move.system->active, move.slot);
    return KN_OK;
}
