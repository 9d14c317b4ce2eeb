// What every benchmark needs: the clock, seeded numbers and memory.
#ifndef KN_BENCH_SUPPORT_H
#define KN_BENCH_SUPPORT_H

#include <kaname/maths.h>

/// The processor time that this thread has used.
double thread_ms(void);

/// What passes between two readings of thread_ms with nothing between them.
double clock_cost_ms(void);

/// Sorts them.
double median_of(double *values, int count);

float uniform(uint64_t *seed, float low, float high);
kn_vec2 uniform2(uint64_t *seed, float low, float high);
kn_vec3 uniform3(uint64_t *seed, float low, float high);
int uniform_below(uint64_t *seed, int limit);
kn_vec2 gaussian2(uint64_t *seed, float sigma);
kn_vec3 random_direction3(uint64_t *seed);

/// Turns about a random axis, by up to `most` radians either way.
kn_quat random_rotation(uint64_t *seed, float most);

/// Zeroed. Exits if there is no memory.
void *allocate_array(int count, size_t item_size);

/// An error hook that exits, so that no time is reported for work that was refused.
void give_up(kn_status status, const char *message, void *context);

#endif
