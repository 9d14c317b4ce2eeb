#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void *allocate_array(int count, size_t item_size) {
    void *items = calloc((size_t)count, item_size);
    if (items) return items;
    fputs("out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

float uniform(uint64_t *seed, float low, float high) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (float)(*seed >> 40) / (float)(1 << 24);
}

kn_vec2 uniform2(uint64_t *seed, float low, float high) {
    float x = uniform(seed, low, high);
    return (kn_vec2){ x, uniform(seed, low, high) };
}

swarm swarm_create(int count) {
    swarm shapes = { .count = count, .box_count = count / 2, .side = 32 * sqrtf((float)count) };
    shapes.halves = allocate_array(count, sizeof(kn_vec2));
    shapes.positions = allocate_array(count, sizeof(kn_vec2));
    shapes.velocities = allocate_array(count, sizeof(kn_vec2));
    shapes.angles = allocate_array(count, sizeof(float));
    shapes.spins = allocate_array(count, sizeof(float));

    uint64_t seed = 1;
    for (int i = 0; i < count; i++) {
        shapes.halves[i] = uniform2(&seed, 4, 8);
        shapes.positions[i] = uniform2(&seed, 0, shapes.side);
        kn_vec2 speed = { uniform(&seed, 0.5f, 2), 0 };
        shapes.velocities[i] = kn_vec2_rotate(speed, uniform(&seed, -KN_PI, KN_PI));
        if (i >= shapes.box_count) continue;
        shapes.angles[i] = uniform(&seed, -KN_PI, KN_PI);
        shapes.spins[i] = uniform(&seed, -0.05f, 0.05f);
    }
    return shapes;
}

static void bounce(float *position, float *velocity, float side) {
    if (*position + *velocity < 0 || *position + *velocity > side) *velocity = -*velocity;
    *position += *velocity;
}

void swarm_advance(swarm *shapes) {
    for (int i = 0; i < shapes->count; i++) {
        bounce(&shapes->positions[i].x, &shapes->velocities[i].x, shapes->side);
        bounce(&shapes->positions[i].y, &shapes->velocities[i].y, shapes->side);
        shapes->angles[i] += shapes->spins[i];
    }
}

void swarm_destroy(swarm *shapes) {
    free(shapes->halves);
    free(shapes->positions);
    free(shapes->velocities);
    free(shapes->angles);
    free(shapes->spins);
}
