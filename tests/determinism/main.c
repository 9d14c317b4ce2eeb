// Plays the simulation on each SIMD path that there is, and compares it with recorded.h.
// With --record, it prints that file anew.
#include "recorded.h"
#include "simulation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned long long hash_of(const outcome *run) {
    uint64_t hash = 0;
    for (int i = 0; i < PART_COUNT; i++)
        mix(&hash, run->checkpoints[CHECKPOINT_COUNT - 1].of[i]);
    return hash;
}

static unsigned mark_of(const outcome *run, int checkpoint, int which) {
    return (unsigned)(run->checkpoints[checkpoint].of[which] >> 48);
}

static void print_record(const outcome *run) {
    puts("// Written by `test_determinism --record`.\n#include <stdint.h>\n");
    printf("#define RECORDED_HASH 0x%016llXU\n\n", hash_of(run));
    puts("/// To tell where a run went astray: a little of each part's hash, after steps 1, 2, 4 and so on.");
    printf("static const uint16_t recorded_marks[%d][%d] = {\n", CHECKPOINT_COUNT, PART_COUNT);
    for (int checkpoint = 0; checkpoint < CHECKPOINT_COUNT; checkpoint++) {
        for (int i = 0; i < PART_COUNT; i++)
            printf("%s0x%04X", i ? ", " : "    { ", mark_of(run, checkpoint, i));
        puts(" },");
    }
    puts("};");
}

static void print_first_difference(const outcome *run) {
    bool differs = false;
    for (int checkpoint = 0; checkpoint < CHECKPOINT_COUNT && !differs; checkpoint++) {
        for (int i = 0; i < PART_COUNT; i++) {
            if (mark_of(run, checkpoint, i) == recorded_marks[checkpoint][i]) continue;
            if (!differs) printf("  The first to differ, by step %d:", 1 << checkpoint);
            printf(" %s", part_names[i]);
            differs = true;
        }
    }
    printf("\n  The recorded hash is %016llX; see docs/determinism.md.\n", (unsigned long long)RECORDED_HASH);
}

int main(int count, char **arguments) {
    if (count == 2 && strcmp(arguments[1], "--record") == 0) {
        outcome run = simulate(KN_SIMD_SCALAR);
        if (!is_busy(&run.seen)) return EXIT_FAILURE;
        print_record(&run);
        return EXIT_SUCCESS;
    }
    if (count > 1) {
        fputs("usage: test_determinism [--record]\n", stderr);
        return EXIT_FAILURE;
    }

    static const char *const names[] = { "", "scalar", "SSE2", "AVX2", "NEON", "wasm" };
    bool passes = true;
    for (kn_simd simd = KN_SIMD_SCALAR; simd <= KN_SIMD_WASM; simd++) {
        if (!kn_simd_is_available(simd)) continue;
        outcome run = simulate(simd);
        printf("%-6s %016llX\n", names[simd], hash_of(&run));
        if (hash_of(&run) != RECORDED_HASH) print_first_difference(&run);
        passes = is_busy(&run.seen) && hash_of(&run) == RECORDED_HASH && passes;
    }
    return passes ? EXIT_SUCCESS : EXIT_FAILURE;
}
