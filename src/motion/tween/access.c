// Reading and changing an entity's properties in the space of one of its runs.
#include "collision/collision.h"
#include "math/basis.h"
#include "motion/tween/space.h"
#include "transform/transforms.h"

bool kn_run_read(kn_world *world, kn_entity entity, const kn_run *run, const kn_cue *cue,
                 kn_tween_value *value) {
    if (!kn_channel_read(world, entity, cue, value)) return false;
    const kn_tween_space *space = kn_space_of(run);
    if (space) *value = kn_space_from_local(space, cue->channel, *value);
    return true;
}

bool kn_run_reserve(kn_world *world, kn_entity entity, const kn_run *run, const kn_cue *cue) {
    const kn_tween_space *space = kn_space_of(run);
    return kn_channel_reserve(world, entity, cue) &&
           (!space || !kn_space_has_depth(space) || kn_reserve_depth(world));
}

void kn_run_write(kn_world *world, kn_entity entity, kn_run *run, const kn_cue *cue, kn_tween_value value) {
    kn_tween_space *space = kn_space_of(run);
    kn_tween_value present;
    if (space && kn_channel_read(world, entity, cue, &present)) {
        if (cue->channel == KN_CHANNEL_EULER) space->euler = kn_value_to_vec3(&value);
        value = kn_space_to_local(space, cue->channel, value, &present);
    }
    kn_channel_write(world, entity, cue, &value);
}

kn_status kn_run_slide(kn_world *world, const char *call, kn_entity entity, const kn_run *run,
                       kn_tween_value change) {
    kn_vec3 offset = kn_value_to_vec3(&change);
    const kn_tween_space *space = kn_space_of(run);
    if (space) {
        kn_basis basis = kn_basis_of(&space->matrix);
        offset = kn_narrow(kn_basis_apply(&basis, kn_widen(offset)));
    }
    // A move of nothing would wake the mover, and replace its report.
    return kn_equal3(offset, kn_vec3_zero) ? KN_OK
                                           : kn_mover_advance(world, call, kn_slot_in(entity), offset);
}
