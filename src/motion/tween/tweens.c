// The tweens of an entity: starting, finding and cancelling them.
#include "motion/tween/saved.h"
#include "world/blob.h"

#include <string.h>

static void count_run(kn_world *world, const kn_run *run, int change) {
    kn_blob_count(world, run->script, change);
    kn_blob_count(world, run->progress, change);
    kn_blob_count(world, run->space, change);
}

static void count_tweens(kn_world *world, const void *item, int change) {
    const kn_tweens *tweens = item;
    for (uint32_t i = 0; i < tweens->count; i++)
        count_run(world, &tweens->runs[i], change);
    kn_blob_count(world, tweens->runs, change);
}

static bool own_runs(kn_world *world, kn_tweens *tweens) {
    kn_run *runs = kn_blob_own(world, tweens->runs);
    if (runs) tweens->runs = runs;
    return runs != NULL;
}

bool kn_own_tweens(kn_world *world, kn_tweens *tweens) {
    if (!own_runs(world, tweens)) return false;
    for (uint32_t i = 0; i < tweens->count; i++) {
        kn_move_progress *progress = kn_blob_own(world, tweens->runs[i].progress);
        if (!progress) return false;
        tweens->runs[i].progress = progress;
        if (!tweens->runs[i].space) continue;
        kn_tween_space *space = kn_blob_own(world, tweens->runs[i].space);
        if (!space) return false;
        tweens->runs[i].space = space;
    }
    return true;
}

static bool clone_tweens(kn_world *world, kn_store *store, uint32_t from, uint32_t to) {
    kn_tweens *copy = kn_store_clone(world, store, from, to);
    if (!copy || !own_runs(world, copy)) return false;
    for (uint32_t i = 0; i < copy->count; i++) {
        copy->runs[i].serial = ++world->motion->latest_tween;
        copy->runs[i].handler = NULL;
    }
    return true;
}

// The index of its run, or -1.
static int32_t find_run(kn_world *world, kn_tween tween) {
    uint32_t slot = (uint32_t)tween.bits & KN_SLOT_MASK;
    const kn_tweens *tweens = world ? kn_store_find(&world->components[KN_COMPONENT_TWEENS], slot) : NULL;
    for (uint32_t i = 0; tweens && kn_entity_is_alive(world, kn_entity_at(world, slot)) && i < tweens->count;
         i++) {
        if (kn_handle_of_run(slot, &tweens->runs[i]).bits == tween.bits) return (int32_t)i;
    }
    return -1;
}

const kn_script *kn_script_of(kn_world *world, kn_tween tween) {
    int32_t index = find_run(world, tween);
    const kn_tweens *tweens = kn_record_at(world, (uint32_t)tween.bits & KN_SLOT_MASK, KN_COMPONENT_TWEENS);
    return index < 0 ? NULL : tweens->runs[index].script;
}

// Users' components are cloned after the tweens.
kn_tween kn_copy_of_tween(kn_world *world, kn_tween tween) {
    int32_t index = find_run(world, tween);
    if (index < 0) return tween;
    uint32_t slot = kn_slot_in(kn_copy_of(world, kn_entity_at(world, (uint32_t)tween.bits & KN_SLOT_MASK)));
    const kn_tweens *tweens = kn_store_find(&world->components[KN_COMPONENT_TWEENS], slot);
    return tweens ? kn_handle_of_run(slot, &tweens->runs[index]) : (kn_tween){ 0 };
}

const kn_component_type kn_tweens_type = {
    .layout = { .def.name = KN_BUILT_IN_PREFIX "tweens", KN_EXTRAS(kn_tweens_extras) },
    .record_size = sizeof(kn_tweens),
    .count_references = count_tweens,
    .clone = clone_tweens,
    .step_phase = KN_STEP_TWEENS,
    .step = kn_tweens_step,
    .is_ordered = true,
    .load_phase = KN_LOAD_TWEENS,
    .is_inline = true,
    .load = kn_load_tweens,
    .save = kn_save_tweens,
};

void kn_sweep_tweens(kn_world *world, uint32_t slot) {
    kn_tweens *tweens = kn_store_at(&world->components[KN_COMPONENT_TWEENS], slot);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < tweens->count; i++) {
        if (tweens->runs[i].is_over) {
            count_run(world, &tweens->runs[i], -1);
        } else {
            tweens->runs[kept++] = tweens->runs[i];
        }
    }
    tweens->count = kept;
    if (!kept) kn_store_remove(world, &world->components[KN_COMPONENT_TWEENS], slot);
}

// Null if memory runs out, and then the entity's tweens are as they were.
static kn_tweens *with_room_for_a_run(kn_world *world, uint32_t slot) {
    kn_store *store = &world->components[KN_COMPONENT_TWEENS];
    kn_tweens *old = kn_store_find(store, slot), grown = old ? *old : (kn_tweens){ 0 };
    if (old && !kn_own_tweens(world, old)) return NULL;
    if (old && old->count < old->room) return old;
    grown.room = 2 * grown.room + 1;
    grown.runs =
        kn_store_reserve(world, store, slot) ? kn_blob_create(world, grown.room * sizeof(kn_run)) : NULL;
    if (!grown.runs) return NULL;
    if (old) {
        memcpy(grown.runs, old->runs, old->count * sizeof(kn_run));
        kn_blob_count(world, old->runs, -1);
    }
    return memcpy(kn_store_ensure(world, store, slot), &grown, sizeof grown);
}

kn_run *kn_add_run(kn_world *world, const char *call, kn_entity entity, const kn_tween_def *def,
                   const kn_script *shared) {
    if (kn_require_alive(world, call, entity) != KN_OK) return NULL;
    const kn_tweens *present = kn_store_find(&world->components[KN_COMPONENT_TWEENS], kn_slot_in(entity));
    if (present && present->count == KN_MAX_TWEENS) {
        kn_fail(world, KN_ERROR_LIMIT, call, "the entity has %d tweens and timers; cancel some first",
                KN_MAX_TWEENS);
        return NULL;
    }
    kn_blob_count(world, shared, 1);
    kn_run run = { .script = shared ? shared : kn_script_make(world, call, def) };
    if (!run.script) return NULL;
    def = &run.script->def;
    size_t progress_size = (size_t)def->move_count * sizeof *run.progress;
    run.progress = kn_blob_create(world, progress_size);
    bool has_room = run.progress != NULL;
    for (int32_t i = 0; has_room && i < def->move_count; i++) // Some may show their start at once.
        has_room = kn_channel_reserve(world, entity, &run.script->cues[i]);
    kn_tweens *tweens = has_room ? with_room_for_a_run(world, kn_slot_in(entity)) : NULL;
    if (!tweens) {
        count_run(world, &run, -1);
        kn_fail_memory(world, call);
        return NULL;
    }
    memset(run.progress, 0, progress_size);
    run.serial = ++world->motion->latest_tween;
    tweens->runs[tweens->count] = run;
    return &tweens->runs[tweens->count++];
}

static kn_tween start(kn_world *world, const char *call, kn_entity entity, const kn_tween_def *def) {
    const kn_run *run = kn_add_run(world, call, entity, def, NULL);
    if (!run) return (kn_tween){ 0 };
    kn_tween tween = kn_handle_of_run(kn_slot_in(entity), run);
    kn_begin_run(world, kn_slot_in(entity));
    return tween;
}

kn_tween kn_tween_start(kn_world *world, kn_entity entity, const kn_tween_def *def) {
    return start(world, __func__, entity, def);
}

kn_tween kn_entity_tween(kn_world *world, kn_entity entity, const kn_tween_move *move) {
    return start(world, __func__, entity, &(kn_tween_def){ .moves = move, .move_count = 1 });
}

kn_tween kn_timer_after(kn_world *world, kn_entity entity, float seconds, kn_event_type event) {
    return start(
        world, __func__, entity,
        &(kn_tween_def){ KN_MOVES({ .duration = seconds }), .event = event ? event : KN_EVENT_TIMER });
}

kn_tween kn_timer_every(kn_world *world, kn_entity entity, float seconds, kn_event_type event) {
    kn_tween_move wait = { .duration = seconds, .event = event ? event : KN_EVENT_TIMER };
    return start(world, __func__, entity,
                 &(kn_tween_def){ .moves = &wait, .move_count = 1, .repeats = KN_FOREVER });
}

kn_tween kn_entity_destroy_after(kn_world *world, kn_entity entity, float seconds) {
    return start(world, __func__, entity,
                 &(kn_tween_def){ KN_MOVES({ .duration = seconds }), .destroys = true });
}

bool kn_tween_is_running(kn_world *world, kn_tween tween) {
    return find_run(world, tween) >= 0;
}

kn_tween kn_tween_on(kn_world *world, kn_tween tween, kn_handler *handler, void *context) {
    if (kn_require_world(world, __func__) != KN_OK) return (kn_tween){ 0 };
    int32_t index = find_run(world, tween);
    if (index < 0) {
        kn_fail(world, KN_ERROR_STALE, __func__, "the tween is null or has ended; pass one that is running");
        return (kn_tween){ 0 };
    }
    kn_tweens *tweens =
        kn_store_at(&world->components[KN_COMPONENT_TWEENS], (uint32_t)tween.bits & KN_SLOT_MASK);
    if (!own_runs(world, tweens)) {
        kn_fail_memory(world, __func__);
        return (kn_tween){ 0 };
    }
    tweens->runs[index].handler = handler;
    tweens->runs[index].context = context;
    return tween;
}

kn_status kn_tween_cancel(kn_world *world, kn_tween tween) {
    kn_status status = kn_require_world(world, __func__);
    int32_t index = find_run(world, tween);
    if (status != KN_OK || index < 0) return status;
    uint32_t slot = (uint32_t)tween.bits & KN_SLOT_MASK;
    kn_tweens *tweens = kn_store_at(&world->components[KN_COMPONENT_TWEENS], slot);
    if (!own_runs(world, tweens)) return kn_fail_memory(world, __func__);
    tweens->runs[index].is_over = true;
    kn_sweep_tweens(world, slot);
    return KN_OK;
}

kn_status kn_entity_cancel_tweens(kn_world *world, kn_entity entity) {
    kn_status status = kn_require_alive(world, __func__, entity);
    if (status == KN_OK && kn_store_has(&world->components[KN_COMPONENT_TWEENS], kn_slot_in(entity)))
        kn_store_remove(world, &world->components[KN_COMPONENT_TWEENS], kn_slot_in(entity));
    return status;
}
