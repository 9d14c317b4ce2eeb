// Running tweens. The moves of a lap are taken in order, each up to the present time, so one step may begin
// and end several, and each begins from just where the last one ended.
#include "math/inline.h"
#include "math/precise.h"
#include "motion/tween/space.h"

#include <kaname/mover.h>
#include <kaname/transform.h>

typedef struct runner {
    kn_world *world;
    kn_entity entity;
    kn_tweens *tweens;
    kn_run *run;
    const char *call;
    bool lacks_memory;
    kn_status slide_status; ///< The first failure of a mover, which has reported it.
} runner;

static void copy_axes(kn_tween_value *to, const kn_tween_value *from, uint32_t axes) {
    for (uint32_t axis = 0; axis < 4; axis++) {
        if (axes >> axis & 1) to->at[axis] = from->at[axis];
    }
}

// Taking over

static uint32_t shared_axes(const kn_cue *newer, const kn_cue *older) {
    if (newer->channel == older->channel)
        return newer->channel != KN_CHANNEL_FIELD || newer->field == older->field ? newer->axes & older->axes
                                                                                  : 0;
    bool both_turn = (newer->channel == KN_CHANNEL_EULER && older->channel == KN_CHANNEL_ROTATION) ||
                     (newer->channel == KN_CHANNEL_ROTATION && older->channel == KN_CHANNEL_EULER);
    return both_turn ? older->axes : 0;
}

// The same for a move of an older run, which may be in another space.
static uint32_t contested_axes(const runner *it, const kn_cue *cue, const kn_run *older,
                               const kn_cue *rival) {
    if (cue->channel != rival->channel || cue->field) return shared_axes(cue, rival);
    return rival->axes & kn_axes_in_space(kn_space_of(older), kn_space_of(it->run), cue->channel, cue->axes);
}

static void take_over(const runner *it, const kn_cue *cue) {
    for (kn_run *older = it->tweens->runs; older < it->run; older++) {
        uint32_t taken = 0, left = 0;
        for (int32_t i = 0; i < older->script->def.move_count; i++) {
            const kn_cue *rival = &older->script->cues[i];
            uint32_t shared = contested_axes(it, cue, older, rival);
            older->progress[i].lost_axes |= (uint8_t)shared;
            taken |= shared;
            left |= rival->axes & ~(uint32_t)older->progress[i].lost_axes;
        }
        older->is_over |= taken && !left && !older->script->def.destroys;
    }
}

static kn_tween_value converted(const runner *it, const kn_cue *cue, const kn_run *from, const kn_run *to,
                                kn_tween_value value) {
    kn_tween_value present;
    if (!kn_channel_read(it->world, it->entity, cue, &present)) return value;
    value = kn_space_to_local(kn_space_of(from), cue->channel, value, &present);
    return kn_space_from_local(kn_space_of(to), cue->channel, value);
}

// Where older moves from a value are taking the property, in place of where they have got to.
static void find_home(const runner *it, const kn_cue *cue, kn_tween_value *value) {
    for (const kn_run *older = it->tweens->runs; older < it->run; older++) {
        for (int32_t i = 0; !older->is_over && i < older->script->def.move_count; i++) {
            const kn_cue *rival = &older->script->cues[i];
            const kn_move_progress *progress = &older->progress[i];
            if (older->script->def.moves[i].mode != KN_TWEEN_FROM || rival->channel != cue->channel ||
                !progress->has_ends || progress->phase == KN_MOVE_DONE)
                continue;
            uint32_t axes = contested_axes(it, cue, older, rival) & ~(uint32_t)progress->lost_axes;
            if (!axes) continue;
            kn_tween_value home = converted(it, cue, it->run, older, *value);
            copy_axes(&home, &progress->to, axes);
            *value = converted(it, cue, older, it->run, home);
        }
    }
}

// Values

static kn_tween_value added(const kn_cue *cue, kn_tween_value base, const kn_tween_value *change) {
    if (cue->is_quaternion)
        return kn_value_of_quat(kn_quat_mul(kn_value_to_quat(change), kn_value_to_quat(&base)));
    for (int axis = 0; axis < 4; axis++)
        base.at[axis] += change->at[axis];
    return base;
}

static bool slides(const runner *it, int32_t index) {
    return it->run->script->def.moves[index].slides && kn_mover_exists(it->world, it->entity);
}

// Whether a move to a value, which has run before, has nowhere to go.
static bool has_arrived(const runner *it, int32_t index, const kn_tween_value *now) {
    const kn_cue *cue = &it->run->script->cues[index];
    if (kn_is_same_in_space(kn_space_of(it->run), cue, now, &cue->value)) return true;
    if (!slides(it, index)) return false;
    // A slide is a sum of rounded offsets, so it ends near its value and not on it.
    double left = 0, whole = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (!(cue->axes >> axis & 1)) continue;
        left += fabs(cue->value.at[axis] - now->at[axis]);
        whole += fabs(cue->value.at[axis] - it->run->progress[index].from.at[axis]);
    }
    return left <= whole / 1000;
}

static void find_ends(const runner *it, int32_t index, const kn_tween_value *now) {
    const kn_run *run = it->run;
    const kn_tween_move *move = &run->script->def.moves[index];
    const kn_cue *cue = &run->script->cues[index];
    kn_move_progress *progress = &run->progress[index];
    if (move->what == KN_TWEEN_PATH) {
        progress->from = progress->to = move->mode == KN_TWEEN_BY ? *now : (kn_tween_value){ { 0 } };
    } else if (move->mode == KN_TWEEN_BY) {
        progress->from = *now;
        progress->to = added(cue, *now, &cue->value);
    } else if (move->mode == KN_TWEEN_FROM) {
        progress->from = cue->value;
        if (!progress->has_ends) progress->to = *now;
    } else {
        if (!progress->has_ends || !has_arrived(it, index, now)) progress->from = *now;
        progress->to = cue->value;
    }
    progress->has_ends = true;
}

static void face(const runner *it, kn_vec3 way) {
    static const kn_cue angle = { .channel = KN_CHANNEL_EULER, .axes = 1U << KN_AXIS_Z };
    kn_tween_value euler;
    if (!kn_space_of(it->run)) {
        kn_entity_set_angle(it->world, it->entity, kn_atan2(way.y, way.x));
    } else if (kn_run_read(it->world, it->entity, it->run, &angle, &euler)) {
        euler.at[KN_AXIS_Z] = kn_atan2(way.y, way.x);
        kn_run_write(it->world, it->entity, it->run, &angle, euler);
    }
}

static kn_tween_value value_at(const runner *it, int32_t index, double fraction) {
    const kn_cue *cue = &it->run->script->cues[index];
    const kn_move_progress *progress = &it->run->progress[index];
    if (cue->is_quaternion)
        return kn_value_of_quat(kn_quat_slerp(kn_value_to_quat(&progress->from),
                                              kn_value_to_quat(&progress->to), (float)fraction));
    kn_tween_value value = progress->to;
    for (int axis = 0; fraction != 1 && axis < 4; axis++)
        value.at[axis] =
            progress->from.at[axis] + (progress->to.at[axis] - progress->from.at[axis]) * fraction;
    if (!cue->waypoint_count) return value;

    kn_vec3 way, point = kn_path_point(cue, fraction, &way);
    if (it->run->is_returning) way = kn_scale3(way, -1);
    if (it->run->script->def.moves[index].turns) face(it, way);
    return added(cue, value, &(kn_tween_value){ { point.x, point.y, point.z } });
}

static double eased(const kn_tween_move *move, double fraction) {
    return move->easing ? kn_ease(move->easing, (float)fraction) : fraction;
}

// `fraction` is of the move's time, forwards.
static void show(const runner *it, int32_t index, double fraction) {
    const kn_tween_move *move = &it->run->script->def.moves[index];
    const kn_cue *cue = &it->run->script->cues[index];
    kn_move_progress *progress = &it->run->progress[index];
    uint32_t axes = cue->axes & ~(uint32_t)progress->lost_axes;
    kn_tween_value now;
    if (!axes || !progress->has_ends || !kn_run_read(it->world, it->entity, it->run, cue, &now)) return;
    for (int axis = 0; move->mode == KN_TWEEN_BY && !cue->is_quaternion && axis < 4; axis++) {
        progress->from.at[axis] += now.at[axis] - progress->written.at[axis];
        progress->to.at[axis] += now.at[axis] - progress->written.at[axis];
    }
    kn_tween_value wanted = value_at(it, index, eased(move, fraction));
    copy_axes(&now, &wanted, axes);
    kn_run_write(it->world, it->entity, it->run, cue, now);
    kn_run_read(it->world, it->entity, it->run, cue, &progress->written);
}

// In place of show. The change counts from the move's own last value, not from where the mover is, so that a
// mover that was blocked does not lurch when it comes free.
static bool slide(runner *it, int32_t index, double fraction) {
    kn_move_progress *progress = &it->run->progress[index];
    uint32_t axes = it->run->script->cues[index].axes & ~(uint32_t)progress->lost_axes;
    if (!axes || !progress->has_ends) return true;
    kn_tween_value wanted = value_at(it, index, eased(&it->run->script->def.moves[index], fraction));
    kn_tween_value change = { { 0 } };
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (axes >> axis & 1) change.at[axis] = wanted.at[axis] - progress->written.at[axis];
    }
    kn_status status = kn_run_slide(it->world, it->call, it->entity, it->run, change);
    if (status == KN_OK) copy_axes(&progress->written, &wanted, axes);
    it->slide_status = kn_first_failure(it->slide_status, status);
    return status == KN_OK;
}

static void claim(const runner *it, int32_t index) {
    const kn_cue *cue = &it->run->script->cues[index];
    kn_tween_value now;
    if (!cue->axes || !kn_run_read(it->world, it->entity, it->run, cue, &now)) return;
    const kn_tween_move *move = &it->run->script->def.moves[index];
    it->run->progress[index].written = now;
    if (move->mode == KN_TWEEN_FROM) find_home(it, cue, &now);
    find_ends(it, index, &now);
    take_over(it, cue);
}

static bool is_first_on_its_axes(const kn_script *script, int32_t index) {
    for (int32_t earlier = 0; earlier < index; earlier++) {
        if (shared_axes(&script->cues[index], &script->cues[earlier])) return false;
    }
    return true;
}

void kn_begin_run(kn_world *world, uint32_t slot) {
    kn_tweens *tweens = kn_store_at(&world->components[KN_COMPONENT_TWEENS], slot);
    runner it = { .world = world,
                  .entity = kn_entity_at(world, slot),
                  .tweens = tweens,
                  .run = &tweens->runs[tweens->count - 1] };
    const kn_script *script = it.run->script;
    for (int32_t i = 0; i < script->def.move_count; i++) {
        bool is_from = script->def.moves[i].mode == KN_TWEEN_FROM;
        if ((script->cues[i].start > 0 && !is_from) || !is_first_on_its_axes(script, i)) continue;
        claim(&it, i);
        if (script->cues[i].start == 0) it.run->progress[i].phase = KN_MOVE_RUNNING;
        if (is_from && !slides(&it, i)) show(&it, i, 0); // A slide can fail, so it waits for a step.
    }
    kn_sweep_tweens(world, slot);
}

// Time

// An end counts only once it is noted. So when memory runs out these give false, and the next step tries
// again.

static bool note(const runner *it, kn_event_type type, int32_t move, bool destroys) {
    kn_tween tween = kn_handle_of_run(kn_slot_in(it->entity), it->run);
    return kn_queue_event(it->world, (kn_queued_event){ it->entity, kn_asset_null, tween, type, move,
                                                        destroys, it->run->handler, it->run->context });
}

static bool run_move(runner *it, int32_t index) {
    const kn_run *run = it->run;
    const kn_cue *cue = &run->script->cues[index];
    kn_move_progress *progress = &run->progress[index];
    double elapsed = run->time - (run->is_returning ? run->script->length - cue->end : cue->start),
           seconds = cue->end - cue->start;
    if (progress->phase == KN_MOVE_DONE || elapsed + KN_TIME_SLACK < 0) return true;
    if (!kn_run_reserve(it->world, it->entity, it->run, cue)) return false;
    if (progress->phase == KN_MOVE_WAITING && !run->is_returning) claim(it, index);

    bool ends = elapsed + KN_TIME_SLACK >= seconds;
    double fraction = ends ? 1 : kn_dmax(elapsed / seconds, 0);
    if (run->is_returning) fraction = 1 - fraction;
    if (!slides(it, index)) {
        show(it, index, fraction);
    } else if (!slide(it, index, fraction)) {
        progress->phase = KN_MOVE_RUNNING;
        return false;
    }
    bool is_done = ends && note(it, run->script->def.moves[index].event, index, false);
    progress->phase = is_done ? KN_MOVE_DONE : KN_MOVE_RUNNING;
    return is_done == ends;
}

// Turns round, begins the next lap, or ends.
static bool finish_way(const runner *it) {
    kn_run *run = it->run;
    const kn_tween_def *def = &run->script->def;
    bool turns_round = def->yoyo && !run->is_returning, counts = !turns_round && def->repeats != KN_FOREVER;
    bool is_last = counts && run->laps_done >= def->repeats;
    if (is_last && !note(it, def->event ? def->event : KN_EVENT_TWEEN_END, -1, def->destroys)) return false;

    run->time -= run->script->length; // Even a hair below 0, so that the laps do not creep.
    for (int32_t i = 0; i < def->move_count; i++)
        run->progress[i].phase = KN_MOVE_WAITING;
    run->is_returning = turns_round;
    run->laps_done += counts && !is_last;
    run->is_over |= is_last;
    return true;
}

static bool advance(runner *it, float dt) {
    kn_run *run = it->run;
    int32_t count = run->script->def.move_count;
    run->time += dt;
    for (int laps = 0; !run->is_over; laps += !run->is_returning) {
        if (laps == KN_MAX_LAPS_IN_A_STEP) {
            run->time = 0;
            break;
        }
        for (int32_t i = 0; i < count; i++) {
            if (!run_move(it, run->is_returning ? count - 1 - i : i)) return false;
        }
        if (run->time + KN_TIME_SLACK < run->script->length) break;
        if (!finish_way(it)) return false;
    }
    return true;
}

// False if its last tween has ended.
static bool step_entity(runner *it, float dt) {
    uint32_t slot = kn_slot_in(it->entity);
    const kn_store *store = &it->world->components[KN_COMPONENT_TWEENS];
    it->tweens = kn_store_at(store, slot);
    if (!kn_is_running_at(it->world, slot)) return true;
    if (!kn_own_tweens(it->world, it->tweens)) {
        it->lacks_memory = true;
        return true;
    }
    for (it->run = it->tweens->runs; it->run < it->tweens->runs + it->tweens->count; it->run++) {
        if (advance(it, kn_dt_at(it->world, slot, dt))) continue;
        it->run->time = fmin(it->run->time, it->run->script->length);
        it->lacks_memory = true;
    }
    kn_sweep_tweens(it->world, slot);
    return kn_store_has(store, slot);
}

kn_status kn_tweens_step(kn_world *world, const char *call, float dt) {
    const kn_store *store = &world->components[KN_COMPONENT_TWEENS];
    runner it = { .world = world, .call = call };
    // An entity that is left with no tween gives its place to the last, which has yet to run.
    for (uint32_t i = 0; i < store->owners.count; i += step_entity(&it, dt))
        it.entity = store->owners.items[i];
    kn_flush_event_queue(world, dt);
    if (it.slide_status != KN_OK) return it.slide_status;
    return it.lacks_memory ? kn_fail_memory(world, call) : KN_OK;
}
