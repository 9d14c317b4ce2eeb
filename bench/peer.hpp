// What the peers that are written in C++ share.
#ifndef KN_BENCH_PEER_HPP
#define KN_BENCH_PEER_HPP

#include <kaname/maths.h>

extern "C" {
#include "engine.h"
}

/// The engine of a class that has a constructor and `run_frame`.
template <typename driver>
constexpr engine engine_of(const char *name, kn_affine3 (*world_matrix)(void *, int) = nullptr,
                           kn_vec3 (*position)(void *, int) = nullptr) {
    return { name,
             [](const scene *input, const tuning *settings) -> void * {
                 return new driver(*input, *settings);
             },
             [](void *state, const scene *input) { return static_cast<driver *>(state)->run_frame(*input); },
             [](void *state) { delete static_cast<driver *>(state); },
             world_matrix,
             position };
}

#endif
