// The camera components.
#include "draw/parts/feature.h"
#include "world/tree.h"

#define SMALLEST_ZOOM 1e-15f

// A target that has died since it was set passes, so that a definition can be read, changed and set.
static kn_status check_target(kn_world *world, const char *call, uint32_t slot, kn_entity target,
                              kn_entity old) {
    if (!target.bits || target.bits == old.bits) return KN_OK;
    if (!kn_entity_is_alive(world, target))
        return kn_fail(world, KN_ERROR_STALE, call, "the target was destroyed; pass a living one, or null");
    if (!kn_tree_is_within(world, kn_slot_in(target), slot)) return KN_OK;
    return kn_fail(world, KN_ERROR_CYCLE, call,
                   "the target is the camera or lies below it; give the camera an entity of its own");
}

static const char *fault_in2(const kn_camera2_def *def) {
    kn_bounds2 bounds = def->bounds;
    if (!kn_are_lengths(&def->zoom, 1) || def->zoom < SMALLEST_ZOOM)
        return "the zoom must be from 1e-15 to 1e15";
    if (!kn_are_lengths(def->size, 2) || (def->size[0] == 0) != (def->size[1] == 0))
        return "the size must be above 0 on both axes, or be zero";
    if ((unsigned)def->fit > KN_FIT_EXPAND) return "no such fit; use a KN_FIT_ constant";
    if (!kn_finite2(bounds.min) || !kn_finite2(bounds.max) || bounds.min.x > bounds.max.x ||
        bounds.min.y > bounds.max.y)
        return "the bounds must be finite, with their min before their max";
    if (!kn_are_coordinates(def->offset, 2)) return "the offset must be from -1e15 to 1e15";
    if (!kn_are_lengths(def->dead_zone, 2) || !kn_are_lengths(&def->smoothing, 1))
        return "the dead zone and the smoothing must be from 0 to 1e15";
    return NULL;
}

static kn_status make2(kn_world *world, const char *call, uint32_t slot, const void *def, void *record) {
    kn_camera2_def *camera = record;
    *camera = *(const kn_camera2_def *)def;
    if (camera->zoom == 0) camera->zoom = 1;
    const char *fault = fault_in2(camera);
    if (fault) return kn_fail(world, KN_ERROR_ARGUMENT, call, "%s", fault);
    kn_status status = check_target(world, call, slot, camera->target,
                                    kn_camera2_get(world, kn_entity_at(world, slot)).target);
    if (status != KN_OK || !camera->snap || !kn_entity_is_alive(world, camera->target)) return status;
    // Snapping needs the target between steps, even if only its children are drawn.
    return kn_ensure_history(world, kn_slot_in(camera->target), false) ? KN_OK : kn_fail_memory(world, call);
}

static void apply2(kn_world *world, uint32_t slot, const void *record, bool is_new) {
    (void)record;
    if (is_new) kn_camera2_follow(world, slot, 0, true);
}

static const char *fault_in3(const kn_camera3_def *def) {
    if (!(def->fov >= 0 && def->fov < KN_PI))
        return "the field of view must be below half a turn; in C it is in radians";
    if (!kn_are_lengths((const float[]){ def->height, def->near_distance, def->far_distance, def->smoothing },
                        4))
        return "the height, the distances and the smoothing must be from 0 to 1e15";
    float closest =
        def->near_distance == 0 && def->height == 0 ? KN_DEFAULT_NEAR_DISTANCE : def->near_distance;
    if (def->far_distance > 0 && def->far_distance <= closest)
        return "the far distance must be beyond the near one";
    return kn_are_coordinates(def->offset, 3) ? NULL : "the offset must be from -1e15 to 1e15";
}

static kn_status make3(kn_world *world, const char *call, uint32_t slot, const void *def, void *record) {
    kn_camera3_def *camera = record;
    *camera = *(const kn_camera3_def *)def;
    const char *fault = fault_in3(camera);
    if (fault) return kn_fail(world, KN_ERROR_ARGUMENT, call, "%s", fault);
    if (camera->target.bits && !kn_reserve_depth(world)) return kn_fail_memory(world, call);
    return check_target(world, call, slot, camera->target,
                        kn_camera3_get(world, kn_entity_at(world, slot)).target);
}

static void apply3(kn_world *world, uint32_t slot, const void *record, bool is_new) {
    (void)record;
    if (is_new) kn_camera3_follow(world, slot, 0, true);
}

const kn_feature_type kn_camera2_type = { .noun = "2D camera",
                                          .prefix = "kn_camera2",
                                          .record_size = sizeof(kn_camera2_def),
                                          .make = make2,
                                          .apply = apply2,
                                          .entity_field = &(const kn_field)KN_FIELD(kn_camera2_def, target,
                                                                                    KN_FIELD_ENTITY) };

const kn_feature_type kn_camera3_type = { .noun = "3D camera",
                                          .prefix = "kn_camera3",
                                          .record_size = sizeof(kn_camera3_def),
                                          .make = make3,
                                          .apply = apply3,
                                          .entity_field = &(const kn_field)KN_FIELD(kn_camera3_def, target,
                                                                                    KN_FIELD_ENTITY) };

KN_DEFINE_FEATURE(camera2, KN_FEATURE_CAMERA2, kn_camera2_def)
KN_DEFINE_FEATURE(camera3, KN_FEATURE_CAMERA3, kn_camera3_def)

static kn_entity first_active(const kn_world *world, kn_feature feature) {
    kn_entity first = kn_entity_null;
    for (uint32_t i = 0; world && i < kn_records_of(world, feature)->owners.count; i++) {
        kn_entity owner = kn_records_of(world, feature)->owners.items[i];
        if (kn_is_active_at(world, kn_slot_in(owner)) && (!first.bits || owner.bits < first.bits))
            first = owner;
    }
    return first;
}

kn_entity kn_world_camera2(kn_world *world) {
    return first_active(world, KN_FEATURE_CAMERA2);
}

kn_entity kn_world_camera3(kn_world *world) {
    return first_active(world, KN_FEATURE_CAMERA3);
}
