// What every other header needs: the version, statuses and handles.
//
// A call that can fail returns a kn_status or a null handle, changes nothing when it fails, and tells the
// world's error hook why. Any such call may give KN_ERROR_ARGUMENT (a null pointer, NaN, infinity),
// KN_ERROR_STALE or KN_ERROR_MEMORY; comments name only the other statuses. Getters never report: on a
// stale handle, a null world or any other wrong argument they return the neutral value that their comment
// gives, or else zero. A count that is past its limit is refused before its array is read.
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

typedef enum kn_status {
    KN_OK = 0,
    KN_ERROR_ARGUMENT = 1, ///< A value makes no sense: null, NaN, infinite, out of range.
    KN_ERROR_STALE = 2,    ///< The handle is null, or what it named was destroyed.
    KN_ERROR_MEMORY = 3,   ///< The allocator said no.
    KN_ERROR_LIMIT = 4,    ///< A documented limit was reached.
    KN_ERROR_BUSY = 5,     ///< The call is not allowed inside this handler or hook.
    KN_ERROR_CYCLE = 6,    ///< An entity would become its own ancestor.
    KN_ERROR_SINGULAR = 7, ///< A matrix that had to be undone is flat, as under a scale of 0.
    KN_ERROR_MISSING = 8,  ///< The entity lacks the component that the call is about.
    KN_ERROR_EXISTS = 9,   ///< The component or name is there already.
    KN_ERROR_FILE = 10,    ///< A file could not be read or written.
    KN_ERROR_FORMAT = 11,  ///< A file was read, but its content is wrong.
    KN_ERROR_DEVICE = 12   ///< The display or the graphics driver cannot do it.
} kn_status;

/// A scene and all that belongs to it. One thread at a time may use a world, getters included; different
/// worlds share nothing. No call takes it as const, since any may bring a cache up to date.
typedef struct kn_world kn_world;

/// Names an entity of one world. Zero is null; compare handles by their `bits`, whose layout is private.
/// The handle of a destroyed entity stays stale for the life of the world.
typedef struct kn_entity {
    uint64_t bits;
} kn_entity;

static const kn_entity kn_entity_null = { 0 };

/// The version of the library that is linked, as "major.minor.patch".
KN_API const char *kn_version(void);

/// The name of the constant, such as "KN_ERROR_CYCLE"; "unknown" for a value that is not a status.
KN_API const char *kn_status_name(kn_status status);

#endif
