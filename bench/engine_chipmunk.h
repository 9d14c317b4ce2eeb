// What the drivers of Chipmunk share.
#ifndef KN_BENCH_ENGINE_CHIPMUNK_H
#define KN_BENCH_ENGINE_CHIPMUNK_H

#include <kaname/maths.h>

#include <chipmunk/chipmunk.h>

/// A build with assertions greets on standard output, where our results go; this keeps it from that.
cpSpace *create_space_quietly(void);

static inline cpVect vector_of(kn_vec2 v) {
    return cpv(v.x, v.y);
}

#endif
