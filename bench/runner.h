// One engine's rounds of one workload, and what they add up to.
#ifndef KN_BENCH_RUNNER_H
#define KN_BENCH_RUNNER_H

#include "tally.h"
#include "workloads.h"

typedef struct runner {
    const workload *load;
    const engine *driver;
    tuning settings;
    int warm_up, frames, rounds;

    int rounds_run;
    double round_ms[MAX_ROUNDS]; ///< The mean frame of each.
    double *least_ms;            ///< For each frame, over the rounds.
    event_counts *events;        ///< For each frame; every round has the same.
    double pairs;                ///< That overlap in the mean frame.
    kn_affine3 *matrices;        ///< Of a forest, after the last frame.
    tally work;                  ///< Of a crowd, in the first round; every round has the same.
} runner;

/// A null `rival` means kaname.
runner runner_create(const workload *load, const peer *rival, const options *chosen);
void runner_run_round(runner *it);
void runner_destroy(runner *it);

/// The mean frame of the median round.
double runner_ms(runner *it);

/// The mean frame with each at its quickest, since noise only ever adds time. It is steady enough to tune by.
double runner_quiet_ms(const runner *it);

/// The slowest frame over the mean one, likewise.
double runner_worst_frame(const runner *it);

event_counts runner_events(const runner *it, int frames);

/// Whether a crowd kept to the rules of its level. If not, it says so. True of any other workload.
bool runner_is_sound(const runner *it);

/// Whether both did the same job, over the frames that `theirs` ran. If not, it says so.
bool runners_agree(const runner *ours, const runner *theirs);

#endif
