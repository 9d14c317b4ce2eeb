// What there is to run, and how the command line asks for it.
#ifndef KN_BENCH_WORKLOADS_H
#define KN_BENCH_WORKLOADS_H

#include "engine.h"

enum {
    MAX_PEERS = 2,
    MAX_ROUNDS = 99
};

typedef struct options {
    bool as_json;
    bool only_checks; ///< One short round, to see that the engines agree.
    const char *peer; ///< The only one to run, or "none"; null for all.
    int rounds;       ///< 0 for each workload's own.
} options;

typedef struct peer {
    const engine *driver;
    tuning settings;
    int frames, rounds; ///< Fewer, for one that is slow; 0 for the workload's.
} peer;

typedef struct workload {
    const char *name;
    swarm_maker *make_swarm; ///< Null for a forest or a crowd.
    int count;
    forest_change change;
    crowd_maker *make_crowd;
    const engine *driver; ///< kaname's, if it is not the usual one.
    int rounds;
    int warm_up, frames;     ///< 0 for the usual.
    bool is_only_a_baseline; ///< Not run unless it is named.

    // Beside another of kaname's workloads, it should take at most `limit` times as long.
    bool has_baseline_events; ///< Then the run fails unless the counts, or the tallies, agree.
    bool is_per_pair;         ///< The times are divided by the number of pairs.
    const char *baseline;
    double limit;

    // Beside peers, kaname should be `target` times faster than the fastest.
    peer peers[MAX_PEERS];
    double target;

    /// In place of all the above, for one that has a method of its own.
    void (*run_alone)(const char *name, const options *chosen);
} workload;

/// Ends with a null name.
extern const workload workloads[];

/// Null if there is none.
const workload *find_workload(const char *name);

bool is_peer_chosen(const options *chosen, const char *name);
const char *verdict(bool is_met);

/// Runs and prints it. False if the engines disagree.
bool run_contest(const workload *load, const options *chosen);

void bench_memory(const char *name, const options *chosen);
void bench_rays(const char *name, const options *chosen);
void bench_moves_and_queries(const char *name, const options *chosen);
void bench_sprites(const char *name, const options *chosen);
void bench_tile_maps(const char *name, const options *chosen);
void bench_snapshots(const char *name, const options *chosen);
void bench_files(const char *name, const options *chosen);

#endif
