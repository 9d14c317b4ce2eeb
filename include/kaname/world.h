// Creating a world, stepping it, and handling its errors.
#ifndef KN_WORLD_H
#define KN_WORLD_H

#include "base.h"

/// A world's allocator. Give both functions, or neither for malloc and free.
typedef struct kn_allocator {
    /// Returns `size` bytes at a multiple of `alignment` (a power of two up to 64), or null.
    void *(*allocate)(size_t size, size_t alignment, void *context);
    /// Frees a block, which is never null. The size and alignment are those of its allocation.
    void (*release)(void *block, size_t size, size_t alignment, void *context);
    void *context;
} kn_allocator;

/// Is called for every call that fails. `message` is UTF-8, and lasts until the next failure. The hook must
/// not change the world.
typedef void kn_error_hook(kn_status status, const char *message, void *context);

/// The instruction sets that transforms and collision can run on. All give the same results, bit for bit.
typedef enum kn_simd {
    KN_SIMD_BEST = 0, ///< The fastest that this processor has.
    KN_SIMD_SCALAR = 1,
    KN_SIMD_SSE2 = 2,
    KN_SIMD_AVX2 = 3,
    KN_SIMD_NEON = 4, ///< On 64-bit Arm.
    KN_SIMD_WASM = 5  ///< In a build with -msimd128.
} kn_simd;

/// The settings of a new world.
typedef struct kn_world_def {
    kn_allocator allocator;
    kn_error_hook *on_error; ///< Null prints each error to standard error, as one line.
    void *error_context;     ///< For `on_error`.
    kn_simd simd;            ///< Must be available; see kn_simd_is_available.
} kn_world_def;

/// Whether this build and this processor can run `simd`.
KN_API bool kn_simd_is_available(kn_simd simd);

/// Creates an empty world; a null `def` means the defaults. If memory runs out or `def` is invalid, it
/// returns null, and reports to `def->on_error` or else to standard error.
KN_API kn_world *kn_world_create(const kn_world_def *def);

/// Frees the world. Components' release hooks run, but no listener does. A null world is ignored.
/// KN_ERROR_BUSY inside a handler.
KN_API kn_status kn_world_destroy(kn_world *world);

/// Removes every entity, transient or not, and every listener, calling no listener, and restarts ids at 0.
/// Old handles stay stale; registered component types and event types stay valid, and so do the assets that
/// you hold references to. KN_ERROR_BUSY inside a handler.
KN_API kn_status kn_world_reset(kn_world *world);

/// Advances the world by `dt` seconds, 0 or more. In order: timers, tweens, velocity, spin and clips; update
/// listeners; the carrying and pushing of movers; detection; exits, enters, hits, bumps and the exits of what
/// sweeps passed through; late update listeners; particles; cameras' following; the freeing of destroyed
/// entities; the saves and loads that handlers queued. KN_ERROR_BUSY inside a handler. After KN_ERROR_MEMORY
/// entities may have moved, and the next step delivers the collision events that this one could not.
KN_API kn_status kn_world_step(kn_world *world, float dt);

/// Runs after a load has replaced the world's entities: the place to look up handles again. It may do what an
/// event's handler may.
typedef void kn_load_hook(kn_world *world, void *context);

/// Sets the one hook that runs after each successful kn_scene_load or kn_knb_load, from a file or from
/// memory. Null removes it. Resets, snapshots and loads leave the hook as it is.
KN_API void kn_world_set_load_hook(kn_world *world, kn_load_hook *hook, void *context);

/// The instruction set in use; KN_SIMD_BEST only for a null world.
KN_API kn_simd kn_world_simd(kn_world *world);

/// The status of the latest failed call, or KN_OK if none has failed. Use it to learn why a call returned a
/// null handle.
KN_API kn_status kn_world_last_status(kn_world *world);

/// The message of the latest failed call, or "" if none has failed. The string lasts until the next failure.
KN_API const char *kn_world_last_error(kn_world *world);

/// Records an error and calls the error hook, for loaders and other code built on the core. Returns `status`.
/// A null `message` means the status's name.
KN_API kn_status kn_world_report_error(kn_world *world, kn_status status, const char *message);

#endif
