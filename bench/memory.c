// The most memory that the largest swarm of the table holds at one time.
#include "engine_kaname.h"
#include "support.h"
#include "workloads.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    FRAMES = 120,
    PEER_FRAMES = 20, // Which can only understate its peak.
    LIMIT_MEGABYTES = 60
};

typedef struct usage {
    size_t bytes, peak;
} usage;

static void *allocate_counted(size_t size, size_t alignment, void *context) {
    usage *used = context;
    used->bytes += size;
    if (used->bytes > used->peak) used->peak = used->bytes;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void release_counted(void *block, size_t size, size_t alignment, void *context) {
    (void)alignment;
    ((usage *)context)->bytes -= size;
    free(block);
}

static size_t measure_kaname(const workload *load) {
    usage used = { 0, 0 };
    swarm shapes = load->make_swarm(load->count);
    kaname_swarm *state =
        kaname_swarm_create(&shapes, &(kn_allocator){ allocate_counted, release_counted, &used });
    for (int frame = 0; frame < FRAMES; frame++) {
        swarm_advance(&shapes);
        kaname_swarm_run_frame(state, &shapes);
    }
    kaname_swarm_destroy(state);
    swarm_destroy(&shapes);
    return used.peak;
}

// 0 where the C library does not tell.
static size_t heap_bytes(void) {
#ifdef __GLIBC__
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    return 0;
#endif
}

// Chipmunk takes no allocator, but keeps its buffers, so what it holds at the end is its peak.
static size_t measure_peer(const workload *load, const peer *rival) {
    scene input = { .shapes = load->make_swarm(load->count) };
    size_t before = heap_bytes();
    void *state = rival->driver->create(&input, &rival->settings);
    for (int frame = 0; frame < PEER_FRAMES; frame++) {
        swarm_advance(&input.shapes);
        rival->driver->run_frame(state, &input);
    }
    size_t held = heap_bytes() - before;
    rival->driver->destroy(state);
    swarm_destroy(&input.shapes);
    return held;
}

void bench_memory(const char *name, const options *chosen) {
    const workload *load = find_workload("swarm-100k");
    const peer *rival = &load->peers[0];
    double ours = (double)measure_kaname(load) / 1e6;
    double theirs = is_peer_chosen(chosen, rival->driver->name) ? (double)measure_peer(load, rival) / 1e6 : 0;
    if (chosen->as_json) {
        printf("{\"workload\": \"%s\", \"peer\": \"%s\", \"peer_mb\": %.2f, \"kaname_mb\": %.2f, "
               "\"limit_mb\": %d}\n",
               name, theirs > 0 ? rival->driver->name : "none", theirs, ours, LIMIT_MEGABYTES);
        return;
    }
    printf("%-13s kaname %.1f MB, limit %d: %s", name, ours, LIMIT_MEGABYTES,
           verdict(ours < (double)LIMIT_MEGABYTES));
    if (theirs > 0) printf("  %s %.1f MB", rival->driver->name, theirs);
    putchar('\n');
}
