// The version, status codes and handles, which every other header needs.
//
// A call that can fail returns a kn_status or a null handle. When it fails it changes nothing, and reports
// the cause to the world's error hook, or to standard error if there is none. Any such call may give
// KN_ERROR_ARGUMENT (a null pointer, NaN, infinity), KN_ERROR_STALE or KN_ERROR_MEMORY, so comments name the
// other statuses. A count past its limit is refused before its array is read.
//
// Getters report no errors. Given a stale handle, a null world or any other invalid argument, a getter
// returns the value that its comment names, or else zero.
#ifndef KN_BASE_H
#define KN_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KN_VERSION_MAJOR 0
#define KN_VERSION_MINOR 1
#define KN_VERSION_PATCH 0

#ifdef __cplusplus
#define KN_LINKAGE extern "C"
#else
#define KN_LINKAGE extern
#endif

// A program that links the shared libraries may define KN_SHARED, as the CMake package does. KN_EXPORTING is
// for building them.
#if defined(_WIN32) && defined(KN_EXPORTING)
#define KN_API KN_LINKAGE __declspec(dllexport)
#elif defined(_WIN32) && defined(KN_SHARED)
#define KN_API KN_LINKAGE __declspec(dllimport)
#elif defined(__GNUC__) && (defined(KN_EXPORTING) || defined(KN_SHARED))
#define KN_API KN_LINKAGE __attribute__((visibility("default")))
#else
#define KN_API KN_LINKAGE
#endif

/// The result of a call that can fail.
typedef enum kn_status {
    KN_OK = 0,
    KN_ERROR_ARGUMENT = 1, ///< An argument is invalid: null, NaN, infinite or out of range.
    KN_ERROR_STALE = 2,    ///< The handle is null, or its object was destroyed.
    KN_ERROR_MEMORY = 3,   ///< An allocation failed.
    KN_ERROR_LIMIT = 4,    ///< A documented limit was exceeded.
    KN_ERROR_BUSY = 5,     ///< The call is not allowed inside this handler or hook.
    KN_ERROR_CYCLE = 6,    ///< An entity would become its own ancestor.
    KN_ERROR_SINGULAR = 7, ///< A matrix is not invertible, as under a scale of 0, or a shape is degenerate.
    KN_ERROR_MISSING = 8,  ///< The entity lacks a component that the call needs.
    KN_ERROR_EXISTS = 9,   ///< The component or name already exists.
    KN_ERROR_FILE = 10,    ///< A file could not be read or written.
    KN_ERROR_FORMAT = 11,  ///< A file was read, but its content is invalid.
    KN_ERROR_DEVICE = 12   ///< The display or the graphics driver is missing or inadequate.
} kn_status;

/// A world: the entities of a scene, with their components and assets. One thread at a time may use a world,
/// getters included; different worlds share nothing. No call takes a const world, since any call may update a
/// cache.
typedef struct kn_world kn_world;

/// A handle to an entity of one world. Zero is null. Compare handles by their `bits`, whose layout is
/// private. The handle of a destroyed entity stays stale, unless a snapshot restores the entity.
typedef struct kn_entity {
    uint64_t bits;
} kn_entity;

static const kn_entity kn_entity_null = { 0 };

/// The version of the linked library, as a static string "major.minor.patch".
KN_API const char *kn_version(void);

/// The name of a status as a static string, such as "KN_ERROR_CYCLE"; "unknown" for any other value.
KN_API const char *kn_status_name(kn_status status);

#endif
