// Times kaname beside a peer on the same frames. docs/performance.md has the method.
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    WARM_UP_FRAMES = 20,
    TIMED_FRAMES = 100
};

// Engines differ over shapes that all but touch.
#define ALLOWED_DISAGREEMENT 0.003

typedef struct workload {
    const char *name;
    int count;
    int rounds;                                        // Odd, for a median.
    void (*run_alone)(const char *name, bool as_json); // For a workload that is not a swarm.
} workload;

enum {
    MAX_ROUNDS = 9
};

static const workload workloads[] = {
    { "swarm-1k", 1000, 9, NULL },
    { "swarm-10k", 10000, 5, NULL },
    { "swarm-100k", 100000, 1, NULL },
    { .name = "rays", .run_alone = bench_rays },
    { .name = "move-query", .run_alone = bench_moves_and_queries },
    { .name = "sprites", .run_alone = bench_sprites },
    { .name = "tile-map", .run_alone = bench_tile_maps },
    { .name = "snapshot", .run_alone = bench_snapshots },
    { .name = "load", .run_alone = bench_files },
    { .name = NULL },
};

typedef struct result {
    double ms;
    event_counts events;
} result;

double thread_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static result run_round(const engine *measured, const workload *load) {
    swarm shapes = swarm_create(load->count);
    void *state = measured->create(&shapes);
    result total = { 0, { 0, 0 } };
    for (int frame = -WARM_UP_FRAMES; frame < TIMED_FRAMES; frame++) {
        swarm_advance(&shapes);
        double start = thread_ms();
        event_counts events = measured->run_frame(state, &shapes);
        if (frame < 0) continue;
        total.ms += (thread_ms() - start) / TIMED_FRAMES;
        total.events.enters += events.enters;
        total.events.exits += events.exits;
    }
    measured->destroy(state);
    swarm_destroy(&shapes);
    return total;
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median_of(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, by_value);
    return values[count / 2];
}

static bool agree(long ours, long theirs) {
    return ours > 0 && fabs((double)(ours - theirs)) <= ALLOWED_DISAGREEMENT * (double)ours;
}

static bool compare(const workload *load, const engine *peer, bool as_json) {
    // In turns, so that a slow spell of the machine falls on both.
    // Every round has the same events.
    double our_times[MAX_ROUNDS], their_times[MAX_ROUNDS];
    result ours = { 0, { 0, 0 } }, theirs = ours;
    for (int round = 0; round < load->rounds; round++) {
        ours = run_round(&kaname_engine, load);
        theirs = run_round(peer, load);
        our_times[round] = ours.ms;
        their_times[round] = theirs.ms;
    }
    ours.ms = median_of(our_times, load->rounds);
    theirs.ms = median_of(their_times, load->rounds);

    if (as_json) {
        printf("{\"workload\": \"%s\", \"peer\": \"%s\", \"peer_ms\": %.4f, \"kaname_ms\": %.4f, ",
               load->name, peer->name, theirs.ms, ours.ms);
        printf("\"peer_enters\": %ld, \"kaname_enters\": %ld, \"peer_exits\": %ld, \"kaname_exits\": %ld}\n",
               theirs.events.enters, ours.events.enters, theirs.events.exits, ours.events.exits);
    } else {
        printf("%-11s %s %8.3f ms  kaname %6.3f ms  %4.1f times faster  enters %ld / %ld  exits %ld / %ld\n",
               load->name, peer->name, theirs.ms, ours.ms, theirs.ms / ours.ms, theirs.events.enters,
               ours.events.enters, theirs.events.exits, ours.events.exits);
    }
    fflush(stdout);
    if (agree(ours.events.enters, theirs.events.enters) && agree(ours.events.exits, theirs.events.exits))
        return true;
    fprintf(stderr, "%s: the event counts of kaname and %s differ, so the times do not compare\n", load->name,
            peer->name);
    return false;
}

static int refuse(const char *word) {
    fprintf(
        stderr,
        "There is no workload or option \"%s\".\nUsage: bench/run [--json] [WORKLOAD...]\nWorkloads:", word);
    for (const workload *load = workloads; load->name; load++)
        fprintf(stderr, " %s", load->name);
    fputc('\n', stderr);
    return 2;
}

int main(int argc, char **argv) {
    bool as_json = false, succeeded = true;
    unsigned chosen = 0;
    for (int i = 1; i < argc; i++) {
        const workload *load = workloads;
        while (load->name && strcmp(load->name, argv[i]) != 0)
            load++;
        if (load->name) {
            chosen |= 1U << (load - workloads);
        } else if (strcmp(argv[i], "--json") == 0) {
            as_json = true;
        } else {
            return refuse(argv[i]);
        }
    }
    for (const workload *load = workloads; load->name; load++) {
        if (chosen && !(chosen >> (load - workloads) & 1)) continue;
        if (load->run_alone) {
            load->run_alone(load->name, as_json);
        } else {
            succeeded &= compare(load, &chipmunk_engine, as_json);
        }
    }
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
