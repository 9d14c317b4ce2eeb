// How an emitter's state is spelt.
#ifndef KN_DOCUMENT_PARTICLES_H
#define KN_DOCUMENT_PARTICLES_H

#include "draw/parts/emitter.h"

#include <math.h>

/// A particle is a row of a table, with no number beyond KN_MAX_COORDINATE.
enum {
    KN_PARTICLE_COLUMNS = 10
};

_Static_assert(sizeof(kn_particle) == KN_PARTICLE_COLUMNS * sizeof(float), "a particle is all floats");

static inline uint64_t kn_most_particles(const kn_emitter_def *def) {
    double life = fmaxf(fmaxf(def->life[0], def->life[1]), 1);
    return (uint64_t)fmin(def->burst + ceil(def->rate * life),
                          def->capacity ? def->capacity : KN_USUAL_CAPACITY);
}

#endif
