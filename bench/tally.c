#include "tally.h"

#include "support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KANAME_DEPTH 0.005  // Rounding alone: kaname's movers keep out of solids.
#define WORK_TOLERANCE 0.15 // Engines part ways at the first contact, so only their totals compare.
#define LEAST_LANDED 0.6    // The other jumps are still in the air when the round ends.

static int by_x(const void *a, const void *b) {
    float first = ((const kn_vec3 *)a)->x, second = ((const kn_vec3 *)b)->x;
    return (first > second) - (first < second);
}

static void add_overlaps(tally *it, const crowd *movers, const kn_vec3 *positions) {
    kn_vec3 *sorted = allocate_array(movers->count, sizeof *sorted), *end = sorted + movers->count;
    memcpy(sorted, positions, (size_t)movers->count * sizeof *sorted);
    qsort(sorted, (size_t)movers->count, sizeof *sorted, by_x);
    float reach = 2 * movers->radius;
    for (const kn_vec3 *a = sorted; a < end; a++) {
        for (const kn_vec3 *b = a + 1; b < end && b->x - a->x < reach; b++) {
            float depth = fabsf(b->y - a->y) < reach ? reach - kn_vec3_distance(*a, *b) : 0;
            if (depth <= 0) continue;
            it->pairs++;
            it->depth_sum += depth;
        }
    }
    free(sorted);
}

void tally_frame(tally *it, const crowd *movers, const kn_vec3 *before, const kn_vec3 *after) {
    bool is_top_down = !movers->characters;
    for (int i = 0; i < movers->count; i++) {
        kn_vec3 move = kn_vec3_sub(after[i], before[i]);
        it->across += (double)hypotf(move.x, is_top_down ? move.y : move.z) / movers->count;
        if (!is_top_down) it->vertical += (double)fabsf(move.y) / movers->count;
        it->deepest = fmax(it->deepest, movers->depth_at(movers, after[i]));
    }
    if (movers->radius > 0) add_overlaps(it, movers, after);
    it->frames++;
}

void tally_finish(tally *it, const crowd *movers) {
    it->peer_depth = movers->peer_depth;
    it->is_soft = movers->is_soft;
    it->is_solid = movers->radius > 0 && !movers->is_soft;
    it->must_jump = movers->characters && movers->tiles;
    for (int i = 0; it->must_jump && i < movers->count; i++) {
        it->jumps += movers->characters[i].jumps;
        it->landings += movers->characters[i].landings;
    }
}

double tally_overlap(const tally *it) {
    return it->pairs > 0 ? it->depth_sum / it->pairs : 0;
}

static bool is_within(const tally *it, const char *what, double value, double least, double most) {
    if (value >= least && value <= most) return true;
    fprintf(stderr, "%s: for %s, %s is %g, but should be from %g to %g\n", it->workload_name, it->engine_name,
            what, value, least, most);
    return false;
}

bool tally_is_sound(const tally *it) {
    double depth = strcmp(it->engine_name, "kaname") == 0 ? KANAME_DEPTH : it->peer_depth;
    bool is_sound =
        is_within(it, "the greatest depth in a solid (inf if out of the level)", it->deepest, 0, depth);
    if (it->is_solid) is_sound &= is_within(it, "the mean overlap", tally_overlap(it), 0, depth);
    if (it->must_jump)
        is_sound &= is_within(it, "the share of jumps that landed",
                              it->jumps ? (double)it->landings / (double)it->jumps : 0, LEAST_LANDED, 1);
    return is_sound;
}

static bool is_near(const tally *it, const char *what, double ours, double theirs) {
    return is_within(it, what, ours, theirs * (1 - WORK_TOLERANCE), theirs * (1 + WORK_TOLERANCE));
}

bool tallies_agree(const tally *ours, const tally *theirs) {
    bool agree = is_near(ours, "the distance over the ground", ours->across, theirs->across);
    agree &= is_near(ours, "the distance up and down", ours->vertical, theirs->vertical);
    agree &= is_near(ours, "the number of jumps", (double)ours->jumps, (double)theirs->jumps);
    if (ours->is_soft)
        agree &= is_within(ours, "the mean overlap", tally_overlap(ours), 0, tally_overlap(theirs));
    return agree;
}

void tally_print_plain(const tally *it) {
    printf("%13s %s covered %.1f", "", it->engine_name, it->across);
    if (it->vertical > 0) printf(", and %.2f up and down", it->vertical);
    printf("  deepest in a solid %.3f", it->deepest);
    if (it->is_solid || it->is_soft)
        printf("  mean overlap %.3f, of %.0f pairs a frame", tally_overlap(it), it->pairs / it->frames);
    if (it->must_jump) printf("  %ld jumps, %ld landed", it->jumps, it->landings);
    putchar('\n');
}

void tally_print_json(const tally *it, const char *side) {
    printf(", \"%s_distance\": %.3f", side, it->across);
    if (it->is_solid || it->is_soft) printf(", \"%s_overlap\": %.4f", side, tally_overlap(it));
    if (it->must_jump) printf(", \"%s_jumps\": %ld", side, it->jumps);
}
