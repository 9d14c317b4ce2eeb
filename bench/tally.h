// What a crowd did in a round, worked out from its positions, and whether that was the job.
#ifndef KN_BENCH_TALLY_H
#define KN_BENCH_TALLY_H

#include "crowd.h"

typedef struct tally {
    const char *workload_name, *engine_name;
    int frames;
    double across,
        vertical;   ///< The distance that the mean character covered over the ground, and up and down.
    double deepest; ///< That any was inside the level's solids.
    double pairs, depth_sum; ///< Of characters that overlap each other, summed over the frames.
    long jumps, landings;

    // From the crowd.
    float peer_depth;
    bool is_solid, is_soft, must_jump;
} tally;

void tally_frame(tally *it, const crowd *movers, const kn_vec3 *before, const kn_vec3 *after);
void tally_finish(tally *it, const crowd *movers);

/// The mean depth of a pair of characters that overlap, over all such pairs in all frames.
double tally_overlap(const tally *it);

// Where one of these is false, it says why.
bool tally_is_sound(const tally *it);
bool tallies_agree(const tally *ours, const tally *theirs);

void tally_print_plain(const tally *it);

/// Fields to go inside an object, whose names start with `side`.
void tally_print_json(const tally *it, const char *side);

#endif
