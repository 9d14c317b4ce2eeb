// The mover component.
#include "collision/mover/mover.h"

#include "world/tree.h"

// The copy stands on nothing until it moves.
static bool clone_mover(kn_world *world, kn_store *store, uint32_t from, uint32_t to) {
    kn_mover *copy = kn_store_clone(world, store, from, to);
    if (copy) *copy = (kn_mover){ .def = copy->def };
    return copy != NULL;
}

void kn_movers_register(kn_world *world) {
    world->collision->movers = (kn_store){ .item_size = sizeof(kn_mover), .clone = clone_mover };
    kn_store_register(world, &world->collision->movers);
}

const kn_store *kn_movers_of(const kn_world *world) {
    return &world->collision->movers;
}

static kn_mover *mover_of(kn_world *world, kn_entity entity) {
    return world ? kn_store_find(&world->collision->movers, kn_slot_of(world, entity)) : NULL;
}

kn_status kn_require_mover(kn_world *world, const char *call, kn_entity entity) {
    kn_status status = kn_require_alive(world, call, entity);
    if (status != KN_OK || mover_of(world, entity)) return status;
    return kn_fail(world, KN_ERROR_MISSING, call, "the entity is not a mover; make it one with kn_mover_add");
}

static kn_status put_mover(kn_world *world, const char *call, kn_entity entity, const kn_mover_def *def) {
    static const kn_mover_def defaults;
    if (!def) def = &defaults;
    kn_vec3 lengths = { def->snap_distance, def->step_height, def->skin };
    if (!kn_finite3(kn_from_array(def->up))) return kn_fail_not_finite(world, call, "up direction");
    if (!(kn_vec3_length(lengths) <= KN_MAX_COORDINATE) || lengths.x < 0 || lengths.y < 0 || lengths.z < 0) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "the snap distance, step height and skin must be from 0 to 1e15");
    }
    if (!(def->max_slope >= 0 && def->max_slope < KN_PI / 2)) {
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "the slope limit must be from 0 to less than a quarter turn; in C it is in radians");
    }
    kn_mover *mover = kn_store_ensure(world, &world->collision->movers, kn_slot_in(entity));
    if (!mover) return kn_fail_memory(world, call);
    mover->def = *def;
    return KN_OK;
}

kn_status kn_mover_add(kn_world *world, kn_entity entity, const kn_mover_def *def) {
    kn_status status = kn_require_alive(world, __func__, entity);
    if (status != KN_OK) return status;
    if (mover_of(world, entity))
        return kn_fail(world, KN_ERROR_EXISTS, __func__,
                       "the entity is a mover already; change it with kn_mover_set");
    return put_mover(world, __func__, entity, def);
}

kn_status kn_mover_set(kn_world *world, kn_entity entity, const kn_mover_def *def) {
    kn_status status = kn_require_mover(world, __func__, entity);
    return status == KN_OK ? put_mover(world, __func__, entity, def) : status;
}

kn_status kn_mover_remove(kn_world *world, kn_entity entity) {
    kn_status status = kn_require_mover(world, __func__, entity);
    if (status == KN_OK) kn_store_remove(world, &world->collision->movers, kn_slot_in(entity));
    return status;
}

kn_mover_def kn_mover_get(kn_world *world, kn_entity entity) {
    const kn_mover *mover = mover_of(world, entity);
    return mover ? mover->def : (kn_mover_def){ .top_down = false };
}

bool kn_mover_exists(kn_world *world, kn_entity entity) {
    return mover_of(world, entity) != NULL;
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

kn_status kn_mover_drop_through(kn_world *world, kn_entity entity) {
    kn_status status = kn_require_mover(world, __func__, entity);
    if (status != KN_OK) return status;
    kn_mover *mover = mover_of(world, entity);
    if (mover->report.on_floor)
        mover->drop = (kn_drop){ mover->report.floor, mover->foothold.on_floor[KN_AT_CONTACT],
                                 kn_dnormalize(kn_widen(mover->report.floor_normal)) };
    return KN_OK;
}

void kn_movers_teleported(kn_world *world, uint32_t root, bool has_solids) {
    const kn_store *movers = &world->collision->movers;
    for (uint32_t slot = root; slot && movers->owners.count; slot = kn_tree_walk(world, root, slot)) {
        kn_mover *mover = kn_store_find(movers, slot);
        if (mover) *mover = (kn_mover){ .def = mover->def };
    }
    for (uint32_t i = 0; has_solids && i < movers->owners.count; i++) {
        kn_mover *rider = (kn_mover *)movers->data.items + i;
        if (kn_tree_is_within(world, kn_slot_of(world, rider->report.floor), root)) kn_leave_floor(rider);
    }
}
