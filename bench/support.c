#include "support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

double thread_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

double clock_cost_ms(void) {
    enum {
        READINGS = 101
    };
    double costs[READINGS];
    for (int i = 0; i < READINGS; i++) {
        double start = thread_ms();
        costs[i] = thread_ms() - start;
    }
    return median_of(costs, READINGS);
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median_of(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, by_value);
    return values[count / 2];
}

static uint64_t next_bits(uint64_t *seed) {
    return *seed = *seed * 6364136223846793005U + 1442695040888963407U;
}

float uniform(uint64_t *seed, float low, float high) {
    return low + (high - low) * (float)(next_bits(seed) >> 40) / (float)(1 << 24);
}

kn_vec2 uniform2(uint64_t *seed, float low, float high) {
    float x = uniform(seed, low, high);
    return (kn_vec2){ x, uniform(seed, low, high) };
}

kn_vec3 uniform3(uint64_t *seed, float low, float high) {
    kn_vec2 xy = uniform2(seed, low, high);
    return (kn_vec3){ xy.x, xy.y, uniform(seed, low, high) };
}

int uniform_below(uint64_t *seed, int limit) {
    return (int)((next_bits(seed) >> 32) * (uint64_t)limit >> 32);
}

kn_vec2 gaussian2(uint64_t *seed, float sigma) {
    float distance = sigma * sqrtf(-2 * logf(1 - uniform(seed, 0, 1)));
    return kn_vec2_polar(distance, uniform(seed, -KN_PI, KN_PI));
}

kn_vec3 random_direction3(uint64_t *seed) {
    float z = uniform(seed, -1, 1);
    kn_vec2 xy = kn_vec2_polar(sqrtf(1 - z * z), uniform(seed, -KN_PI, KN_PI));
    return (kn_vec3){ xy.x, xy.y, z };
}

kn_quat random_rotation(uint64_t *seed, float most) {
    kn_vec3 axis = random_direction3(seed);
    return kn_quat_from_axis_angle(axis, uniform(seed, -most, most));
}

void *allocate_array(int count, size_t item_size) {
    void *items = calloc(count > 0 ? (size_t)count : 1, item_size);
    if (items) return items;
    fputs("out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

void give_up(kn_status status, const char *message, void *context) {
    (void)status, (void)context;
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}
