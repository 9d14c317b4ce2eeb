// How an emitter's state is spelt.
#ifndef KN_DOCUMENT_PARTICLES_H
#define KN_DOCUMENT_PARTICLES_H

#include "draw/parts/emitter.h"

/// A particle is a row of a table, with no number beyond KN_MAX_COORDINATE.
enum {
    KN_PARTICLE_COLUMNS = 10
};

_Static_assert(sizeof(kn_particle) == KN_PARTICLE_COLUMNS * sizeof(float), "a particle is all floats");

#endif
