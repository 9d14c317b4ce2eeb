// Running a scene for `--time`.
#include "cli.h"

bool advance(kn_world *world, double seconds) {
    // The allowance keeps a time such as 0.1 from ending in a step of almost nothing.
    long whole_steps = (long)(seconds * 60 + 1e-6);
    for (long step = 0; step < whole_steps; step++) {
        if (kn_world_step(world, 1.0f / 60) != KN_OK) return false;
    }
    double rest = seconds - (double)whole_steps / 60;
    return rest < 1e-8 || kn_world_step(world, (float)rest) == KN_OK;
}
