// The camera components.
#include "draw/parts/drawer.h"
#include "serial/reader.h"
#include "serial/writer.h"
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
    if (def->zoom < SMALLEST_ZOOM) return "the zoom must be from 1e-15 to 1e15";
    if ((def->size[0] == 0) != (def->size[1] == 0))
        return "the size must be above 0 on both axes, or be zero";
    return bounds.min.x > bounds.max.x || bounds.min.y > bounds.max.y
               ? "the bounds must have their min before their max"
               : NULL;
}

static kn_status make2(kn_world *world, const char *call, uint32_t slot, void *record, const void *source) {
    kn_camera2_def *camera = record;
    if (camera->zoom == 0) camera->zoom = 1;
    const char *fault = fault_in2(camera);
    if (fault) return kn_fail(world, KN_ERROR_ARGUMENT, call, "%s", fault);
    kn_status status = check_target(world, call, slot, camera->target,
                                    source ? ((const kn_camera2_def *)source)->target : kn_entity_null);
    if (status == KN_OK && !kn_ensure_history(world, slot, false)) return kn_fail_memory(world, call);
    if (status != KN_OK || !camera->snap || !kn_entity_is_alive(world, camera->target)) return status;
    // Snapping needs the target between steps, even if only its children are drawn.
    return kn_ensure_history(world, kn_slot_in(camera->target), false) ? KN_OK : kn_fail_memory(world, call);
}

static void apply2(kn_world *world, uint32_t slot, const void *record, bool is_new) {
    (void)record;
    if (is_new) kn_camera2_follow(world, slot, 0, true);
}

static void resolve3(kn_world *world, uint32_t slot, void *def) {
    (void)world, (void)slot;
    kn_camera3_def *camera = def;
    camera->near_distance = kn_near_distance(camera);
    camera->far_distance = fminf(kn_far_distance(camera), KN_MAX_COORDINATE);
}

static kn_status make3(kn_world *world, const char *call, uint32_t slot, void *record, const void *source) {
    const kn_camera3_def *camera = record;
    if (camera->far_distance > 0 && camera->far_distance <= kn_near_distance(camera))
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "the far distance must be beyond the near one");
    kn_status status = check_target(world, call, slot, camera->target,
                                    source ? ((const kn_camera3_def *)source)->target : kn_entity_null);
    if (status != KN_OK) return status;
    return kn_ensure_history(world, slot, true) && (!camera->target.bits || kn_reserve_depth(world))
               ? KN_OK
               : kn_fail_memory(world, call);
}

static void apply3(kn_world *world, uint32_t slot, const void *record, bool is_new) {
    (void)record;
    if (is_new) kn_camera3_follow(world, slot, 0, true);
}

// Files

typedef struct saved_camera2 {
    kn_camera2_def def;
    bool in_place;
} saved_camera2;

typedef struct saved_camera3 {
    kn_camera3_def def;
    bool in_place;
} saved_camera3;

// Only a new camera jumps to its target, so one that is to stay in place is added first and set after.
static kn_status load_camera(kn_reader *reader, kn_component_id id, const void *def, bool in_place) {
    kn_status status = in_place ? kn_load_component(reader, id, NULL) : KN_OK;
    return status == KN_OK ? kn_load_component(reader, id, def) : status;
}

static kn_status load2(kn_reader *reader, const kn_value *object, void *item) {
    (void)object;
    return load_camera(reader, KN_COMPONENT_CAMERA2, item, ((const saved_camera2 *)item)->in_place);
}

static kn_status load3(kn_reader *reader, const kn_value *object, void *item) {
    (void)object;
    return load_camera(reader, KN_COMPONENT_CAMERA3, item, ((const saved_camera3 *)item)->in_place);
}

// A target that has been put below the camera is not followed, and could not be set again.
static void save_target(kn_writer *writer, kn_entity *target, bool *in_place) {
    if (kn_tree_is_within(writer->world, kn_slot_of(writer->world, *target), kn_slot_in(writer->current)))
        *target = kn_entity_null;
    *in_place = kn_saved_entity_of(writer, *target) != NULL;
}

static void save2(kn_writer *writer, void *item) {
    saved_camera2 *saved = item;
    save_target(writer, &saved->def.target, &saved->in_place);
}

static void save3(kn_writer *writer, void *item) {
    saved_camera3 *saved = item;
    save_target(writer, &saved->def.target, &saved->in_place);
}

static const char *const fit_words[] = { "letterbox", "whole", "expand", NULL };

static const kn_field camera2_fields[] = {
    KN_MEMBER(kn_camera2_def, zoom, FLOAT, KN_LENGTHS, .flags = KN_FIELD_NONZERO),
    KN_MEMBER(kn_camera2_def, size, VEC2, KN_LENGTHS),
    KN_MEMBER(kn_camera2_def, fit, ENUM, .choices = fit_words),
    KN_MEMBER(kn_camera2_def, snap, BOOL),
    KN_MEMBER(kn_camera2_def, bounds, VEC2, .length = 2),
    KN_MEMBER(kn_camera2_def, target, ENTITY),
    KN_MEMBER(kn_camera2_def, smoothing, FLOAT, KN_LENGTHS),
    KN_MEMBER(kn_camera2_def, offset, VEC2, KN_COORDINATES),
    KN_MEMBER(kn_camera2_def, dead_zone, VEC2, KN_LENGTHS),
};

static const kn_field camera2_extras[] = { KN_MEMBER(saved_camera2, in_place, BOOL) };

const kn_component_type kn_camera2_type = {
    .layout = { KN_COMPONENT(camera2, kn_camera2_def, camera2_fields),
                .def.defaults = &(const kn_camera2_def){ .zoom = 1 }, KN_EXTRAS(camera2_extras),
                .file_size = sizeof(saved_camera2) },
    .noun = "2D camera",
    .record_size = sizeof(kn_camera2_def),
    .make = make2,
    .apply = apply2,
    .step_phase = KN_STEP_LATE,
    .step = kn_cameras2_step,
    .is_ordered = true,
    .load_phase = KN_LOAD_CAMERAS,
    .load = load2,
    .save = save2,
};

static const kn_field camera3_fields[] = {
    KN_MEMBER(kn_camera3_def, fov, FLOAT, .key = "fov_degrees", .max = KN_PI, .fallback = KN_DEFAULT_FOV,
              .flags = KN_FIELD_IN_DEGREES | KN_FIELD_NONZERO | KN_FIELD_BELOW_MAX),
    KN_MEMBER(kn_camera3_def, height, FLOAT, KN_LENGTHS),
    KN_MEMBER(kn_camera3_def, near_distance, FLOAT, KN_LENGTHS, .flags = KN_FIELD_AUTOMATIC),
    KN_MEMBER(kn_camera3_def, far_distance, FLOAT, KN_LENGTHS, .flags = KN_FIELD_AUTOMATIC),
    KN_MEMBER(kn_camera3_def, target, ENTITY),
    KN_MEMBER(kn_camera3_def, smoothing, FLOAT, KN_LENGTHS),
    KN_MEMBER(kn_camera3_def, offset, VEC3, KN_COORDINATES),
};

static const kn_field camera3_extras[] = { KN_MEMBER(saved_camera3, in_place, BOOL) };

const kn_component_type kn_camera3_type = {
    .layout = { KN_COMPONENT(camera3, kn_camera3_def, camera3_fields), KN_EXTRAS(camera3_extras),
                .file_size = sizeof(saved_camera3) },
    .noun = "3D camera",
    .record_size = sizeof(kn_camera3_def),
    .make = make3,
    .resolve = resolve3,
    .apply = apply3,
    .step_phase = KN_STEP_LATE,
    .step = kn_cameras3_step,
    .is_ordered = true,
    .load_phase = KN_LOAD_CAMERAS,
    .load = load3,
    .save = save3,
};

// Calls

KN_DEFINE_CALLS(camera2, KN_COMPONENT_CAMERA2, kn_camera2_def)
KN_DEFINE_CALLS(camera3, KN_COMPONENT_CAMERA3, kn_camera3_def)

// Transient cameras come last, since a load makes their ids the lowest.
static bool comes_before(const kn_world *world, kn_entity a, kn_entity b) {
    bool is_transient = kn_is_transient_at(world, kn_slot_in(a));
    return is_transient == kn_is_transient_at(world, kn_slot_in(b)) ? a.bits < b.bits : !is_transient;
}

static kn_entity first_active(const kn_world *world, kn_component_id id) {
    kn_entity first = kn_entity_null;
    for (uint32_t i = 0; world && i < world->components[id].owners.count; i++) {
        kn_entity owner = world->components[id].owners.items[i];
        if (kn_is_active_at(world, kn_slot_in(owner)) && (!first.bits || comes_before(world, owner, first)))
            first = owner;
    }
    return first;
}

kn_entity kn_world_camera2(kn_world *world) {
    return first_active(world, KN_COMPONENT_CAMERA2);
}

kn_entity kn_world_camera3(kn_world *world) {
    return first_active(world, KN_COMPONENT_CAMERA3);
}
