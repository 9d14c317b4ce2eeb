#include "motion/tween/saved.h"

#include "math/basis.h"

#include <math.h>

kn_tweens kn_tweens_of(const kn_world *world, kn_entity entity) {
    const kn_tweens *tweens = kn_store_find(&world->motion->tweens, kn_slot_of(world, entity));
    return tweens ? *tweens : (kn_tweens){ 0 };
}

static const char *fault_in_move(const kn_cue *cue, const kn_move_progress *progress) {
    uint32_t lost = progress->lost_axes;
    if (lost & ~cue->axes || (cue->is_quaternion && lost && lost != cue->axes))
        return "a move has \"lost_axes\" that it cannot lose; remove them";
    for (int axis = 0; axis < 4; axis++) {
        double furthest = fmax(fabs(progress->from.at[axis]), fabs(progress->to.at[axis]));
        if (fmax(furthest, fabs(progress->written.at[axis])) > kn_furthest_end(cue))
            return "a move has a number that is too large for its property";
    }
    return NULL;
}

static const char *fault_in_space(const kn_tween_space *space) {
    kn_basis basis = kn_basis_of(&space->matrix);
    if (kn_basis_is_flat(&basis)) return "the \"matrix\" of its \"space\" must be invertible";
    kn_quat q = space->turn;
    bool is_zero = q.x == 0 && q.y == 0 && q.z == 0 && q.w == 0;
    return is_zero ? "the \"turn\" of its \"space\" is zero; no turn is [0, 0, 0, 1]" : NULL;
}

const char *kn_fault_in_run(const kn_run *run) {
    const kn_tween_def *def = &run->script->def;
    if (run->time < -4 * KN_TIME_SLACK || run->time > run->script->length)
        return "its \"time\" must be from 0 to the length of its moves";
    if (run->laps_done && run->laps_done > def->repeats)
        return "its \"laps_done\" is more than its \"repeats\"";
    if (run->is_returning && !def->yoyo) return "only a \"yoyo\" can be \"returning\"";
    const char *fault = run->space ? fault_in_space(run->space) : NULL;
    for (int32_t i = 0; i < def->move_count && !fault; i++)
        fault = fault_in_move(&run->script->cues[i], &run->progress[i]);
    return fault;
}
