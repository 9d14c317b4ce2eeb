#include "digest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const part_names[PART_COUNT] = { "numbers", "transforms", "tweens",  "events",
                                             "queries", "movers",     "picture", "saves" };

static int count_missing(int32_t count, const char *what, int which) {
    if (count > 0) return 0;
    fprintf(stderr, which < 0 ? "The simulation had no %s.\n" : "The simulation had no %s %d.\n", what,
            which);
    return 1;
}

bool is_busy(const counts *seen) {
    int missing = 0;
#define CHECK(name) missing += count_missing(seen->name, #name, -1);
#define CHECK_BOTH(name) CHECK(in2.name) CHECK(in3.name)
    EACH_FEAT(CHECK)
    EACH_FEAT_OF_A_SPACE(CHECK_BOTH)
    for (int shape = 0; shape <= KN_SHAPE_MESH; shape++)
        missing += count_missing(seen->enters_by_shape[shape], "enters of the shape kind", shape);
    for (int easing = 0; easing <= KN_EASE_IN_OUT_BOUNCE; easing++)
        missing += count_missing(seen->tweens_by_easing[easing], "tweens with the easing", easing);
    return missing == 0;
}

void mix(uint64_t *hash, uint64_t value) {
    uint64_t product = (*hash + value + 1) * 0x9E3779B97F4A7C15U;
    *hash = product ^ product >> 29;
}

void mix_floats(uint64_t *hash, const void *floats, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t bits;
        memcpy(&bits, (const char *)floats + at, sizeof bits);
        if ((bits & 0x7FFFFFFFU) > 0x7F800000U) {
            fputs("The simulation made a NaN.\n", stderr);
            exit(EXIT_FAILURE);
        }
        mix(hash, bits);
    }
}

void mix_part(uint64_t *hash, kn_part met) {
    mix(hash, (uint64_t)met.shape);
    mix(hash, (uint64_t)met.element);
    mix(hash, (uint64_t)met.column);
    mix(hash, (uint64_t)met.row);
}

void mix_color(uint64_t *hash, kn_color color) {
    mix(hash, (uint64_t)color.r << 24 | (uint64_t)color.g << 16 | (uint64_t)color.b << 8 | color.a);
}
