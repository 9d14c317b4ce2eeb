// Creating and destroying a world, and its step.
#include "base/cpu.h"
#include "collision/collision.h"
#include "draw/drawing.h"
#include "motion/motion.h"
#include "scene/pointers.h"
#include "scene/snapshots.h"
#include "transform/transforms.h"
#include "world/attributes.h"
#include "world/built_in.h"
#include "world/contexts.h"
#include "world/unknown_components.h"

#include <math.h>

#define TYPE_ADDRESS(name, NAME) &kn_##name##_type,

static const kn_component_type *const built_in_types[] = { KN_COMPONENT_LIST(TYPE_ADDRESS) };

// Copes with a world that was only partly made.
static void release_world(kn_world *world) {
    kn_assets_release(world);
    kn_stores_release(world);
    kn_user_types_release(world);
    kn_symbols_release(world);
    kn_release(&world->allocator, world->pointers, sizeof *world->pointers);
    kn_motion_release(world);
    kn_drawing_release(world);
    kn_collision_release(world);
    kn_transforms_release(world);
    kn_listeners_release(world);
    kn_event_types_release(world);
    kn_names_release(world);
    kn_entities_release(world);
    KN_RELEASE(&world->allocator, world->cloning.originals);
    KN_RELEASE(&world->allocator, world->cloning.copies);
    kn_pool_release(&world->pool, &world->allocator);
    kn_allocator allocator = world->allocator;
    kn_release(&allocator, world, sizeof *world);
}

static kn_error_hook *error_hook_of(const kn_world_def *def) {
    return def->on_error ? def->on_error : kn_print_error;
}

static kn_world *refuse(const kn_world_def *def, kn_status status, const char *message) {
    error_hook_of(def)(status, message, def->error_context);
    return NULL;
}

kn_world *kn_world_create(const kn_world_def *def) {
    static const kn_world_def defaults;
    if (!def) def = &defaults;
    if (!def->allocator.allocate != !def->allocator.release) {
        return refuse(def, KN_ERROR_ARGUMENT,
                      "kn_world_create: the allocator has one function; give both, or neither");
    }
    if (!kn_simd_is_available(def->simd)) {
        return refuse(
            def, KN_ERROR_ARGUMENT,
            "kn_world_create: this machine lacks that instruction set; ask kn_simd_is_available first");
    }

    kn_simd simd = def->simd == KN_SIMD_BEST ? kn_simd_best() : def->simd;
    kn_allocator allocator = def->allocator.allocate ? def->allocator : kn_default_allocator();
    kn_world *world = kn_allocate(&allocator, sizeof *world);
    if (world) {
        world->allocator = allocator;
        world->errors.hook = error_hook_of(def);
        world->errors.context = def->error_context;
        kn_names_init(world);
        kn_contexts_init(world);
        kn_attributes_init(world);
        kn_unknown_components_init(world);
        world->pointers = kn_allocate(&allocator, sizeof *world->pointers);
        if (world->pointers && kn_entities_init(world) && kn_event_types_init(world) &&
            kn_listeners_init(world) && kn_transforms_init(world, simd) && kn_collision_init(world, simd) &&
            kn_drawing_init(world) && kn_motion_init(world)) {
            kn_built_ins_register(world, built_in_types);
            return world;
        }
        release_world(world);
    }
    return refuse(def, KN_ERROR_MEMORY, "kn_world_create: out of memory; free some and try again");
}

kn_status kn_world_destroy(kn_world *world) {
    if (!world) return KN_OK;
    kn_status status = kn_require_idle(world, __func__);
    if (status != KN_OK) return status;
    kn_snapshots_release(world);
    kn_stores_clear(world);
    release_world(world);
    return KN_OK;
}

kn_status kn_world_reset(kn_world *world) {
    kn_status status = kn_require_idle(world, __func__);
    if (status != KN_OK) return status;
    kn_stores_clear(world);
    kn_collision_reset(world);
    kn_listeners_reset(world);
    kn_entities_reset(world);
    return KN_OK;
}

kn_status kn_world_step(kn_world *world, float dt) {
    kn_status status = kn_require_idle(world, __func__);
    if (status != KN_OK) return status;
    if (!(dt >= 0) || isinf(dt)) {
        return kn_fail(world, KN_ERROR_ARGUMENT, __func__,
                       "dt is negative or not finite; pass the seconds since the last step");
    }

    world->is_stepping = true;
    kn_defer_begin(world);
    kn_histories_begin_step(world);
    kn_start_waiting_sweeps(world);
    kn_status moved = kn_movers_resolve(world, __func__);
    moved = kn_first_failure(moved, kn_step_built_ins(world, __func__, KN_STEP_TWEENS, dt));
    kn_start_waiting_sweeps(world); // Those that timers have fired.
    moved = kn_first_failure(moved, kn_step_built_ins(world, __func__, KN_STEP_MOTION, dt));
    moved = kn_first_failure(moved, kn_dispatch_update(world, __func__, KN_EVENT_UPDATE, dt));
    kn_status carried = kn_movers_step(world, __func__, dt);
    status = kn_collision_detect(world, __func__);
    if (status == KN_OK) status = kn_collision_deliver(world, __func__, dt);
    status = kn_first_failure(status, kn_first_failure(moved, carried));
    status = kn_first_failure(status, kn_dispatch_update(world, __func__, KN_EVENT_LATE_UPDATE, dt));
    status = kn_first_failure(status, kn_step_built_ins(world, __func__, KN_STEP_LATE, dt));
    kn_defer_end(world);
    kn_histories_end_step(world);
    world->is_stepping = false;
    kn_commands_run(world);
    return status;
}
