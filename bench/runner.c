#include "runner.h"

#include "support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WARM_UP_FRAMES = 20,
    TIMED_FRAMES = 100,
    CHECKED_FRAMES = 10
};

// Engines differ over shapes that all but touch, and in how they round.
#define COUNT_TOLERANCE 0.003
#define MATRIX_TOLERANCE 0.001f

static int first_given(int preferred, int otherwise) {
    return preferred ? preferred : otherwise;
}

runner runner_create(const workload *load, const peer *rival, const options *chosen) {
    peer who = rival ? *rival : (peer){ .driver = load->driver ? load->driver : &kaname_engine };
    runner it = { .load = load, .driver = who.driver, .settings = who.settings };
    it.work = (tally){ .workload_name = load->name, .engine_name = who.driver->name };
    if (chosen->only_checks) {
        // A crowd takes the whole round to gather, or to jump and land.
        it.warm_up = load->make_crowd ? load->warm_up : 0;
        it.frames = load->make_crowd ? load->frames : CHECKED_FRAMES;
        it.rounds = 1;
    } else {
        it.warm_up = first_given(load->warm_up, WARM_UP_FRAMES);
        it.frames = first_given(who.frames, first_given(load->frames, TIMED_FRAMES));
        it.rounds = first_given(chosen->rounds, first_given(who.rounds, load->rounds));
    }
    it.least_ms = allocate_array(it.frames, sizeof(double));
    it.events = allocate_array(it.frames, sizeof(event_counts));
    if (it.driver->world_matrix) it.matrices = allocate_array(load->count, sizeof(kn_affine3));
    return it;
}

void runner_destroy(runner *it) {
    free(it->least_ms);
    free(it->events);
    free(it->matrices);
}

static scene scene_create(const workload *load) {
    if (load->make_swarm) return (scene){ .shapes = load->make_swarm(load->count) };
    if (load->make_crowd) return (scene){ .movers = load->make_crowd(load->count) };
    return (scene){ .trees = forest_create(load->count, load->change) };
}

// `before` has the positions of the previous frame. Frees them, and returns those of this one.
static kn_vec3 *watch_crowd(runner *it, void *state, const crowd *movers, kn_vec3 *before, bool is_timed) {
    kn_vec3 *after = allocate_array(movers->count, sizeof *after);
    for (int i = 0; i < movers->count; i++)
        after[i] = it->driver->position(state, i);
    if (is_timed) tally_frame(&it->work, movers, before ? before : movers->starts, after);
    free(before);
    return after;
}

void runner_run_round(runner *it) {
    scene input = scene_create(it->load);
    void *state = it->driver->create(&input, &it->settings);
    double clock_ms = clock_cost_ms(), total_ms = 0, pairs = 0, total_pairs = 0;
    bool is_watched = it->load->make_crowd && !it->rounds_run;
    kn_vec3 *positions = NULL;
    for (int frame = -it->warm_up; frame < it->frames; frame++) {
        swarm_advance(&input.shapes);
        forest_advance(&input.trees);
        double start = thread_ms();
        event_counts events = it->driver->run_frame(state, &input);
        double ms = thread_ms() - start - clock_ms;
        pairs += (double)(events.enters - events.exits);
        if (is_watched) positions = watch_crowd(it, state, &input.movers, positions, frame >= 0);
        if (frame < 0) continue;
        total_ms += ms;
        total_pairs += pairs;
        it->least_ms[frame] = it->rounds_run ? fmin(it->least_ms[frame], ms) : ms;
        it->events[frame] = events;
    }
    if (is_watched) tally_finish(&it->work, &input.movers);
    free(positions);
    it->round_ms[it->rounds_run++] = total_ms / it->frames;
    it->pairs = total_pairs / it->frames;
    for (int node = 0; node < input.trees.count; node++)
        it->matrices[node] = it->driver->world_matrix(state, node);
    it->driver->destroy(state);
    swarm_destroy(&input.shapes);
    forest_destroy(&input.trees);
    crowd_destroy(&input.movers);
}

double runner_ms(runner *it) {
    return median_of(it->round_ms, it->rounds_run);
}

double runner_quiet_ms(const runner *it) {
    double total = 0;
    for (int frame = 0; frame < it->frames; frame++)
        total += it->least_ms[frame];
    return total / it->frames;
}

double runner_worst_frame(const runner *it) {
    double worst = 0;
    for (int frame = 0; frame < it->frames; frame++)
        worst = fmax(worst, it->least_ms[frame]);
    return worst / runner_quiet_ms(it);
}

event_counts runner_events(const runner *it, int frames) {
    event_counts total = { 0, 0 };
    for (int frame = 0; frame < frames && frame < it->frames; frame++) {
        total.enters += it->events[frame].enters;
        total.exits += it->events[frame].exits;
    }
    return total;
}

static bool counts_agree(long ours, long theirs) {
    return ours > 0 && fabs((double)(ours - theirs)) <= COUNT_TOLERANCE * (double)ours;
}

static bool events_agree(const runner *ours, const runner *theirs) {
    event_counts a = runner_events(ours, theirs->frames), b = runner_events(theirs, theirs->frames);
    if (counts_agree(a.enters, b.enters) && counts_agree(a.exits, b.exits)) return true;
    fprintf(stderr, "%s: kaname has %ld enters and %ld exits, but %s on %s has %ld and %ld\n",
            ours->load->name, a.enters, a.exits, theirs->driver->name, theirs->load->name, b.enters, b.exits);
    return false;
}

static bool matrices_agree(const runner *ours, const runner *theirs) {
    for (int node = 0; node < ours->load->count; node++) {
        kn_affine3 a = ours->matrices[node], b = theirs->matrices[node];
        float error = kn_vec3_distance(a.x, b.x) + kn_vec3_distance(a.y, b.y) + kn_vec3_distance(a.z, b.z) +
                      kn_vec3_distance(a.origin, b.origin);
        if (error <= MATRIX_TOLERANCE) continue;
        fprintf(stderr, "%s: kaname and %s differ by %g on the world matrix of node %d\n", ours->load->name,
                theirs->driver->name, error, node);
        return false;
    }
    return true;
}

bool runner_is_sound(const runner *it) {
    return !it->load->make_crowd || tally_is_sound(&it->work);
}

bool runners_agree(const runner *ours, const runner *theirs) {
    if (ours->load->make_crowd)
        return tally_is_sound(&theirs->work) && tallies_agree(&ours->work, &theirs->work);
    return ours->matrices ? matrices_agree(ours, theirs) : events_agree(ours, theirs);
}
