// The ways in which a part of an argument can be wrong.
#ifndef KN_MISUSE_SPOIL_H
#define KN_MISUSE_SPOIL_H

#include "rig.h"

typedef enum fault {
    NO_POINTER = 1 << 0, ///< Or text, or callback.
    STALE = 1 << 1,      ///< A handle of what is gone, or one that was made up.
    WRONG_KIND = 1 << 2, ///< Of asset.
    NOT_A_NUMBER = 1 << 3,
    ABOVE_ALL = 1 << 4,
    BELOW_ALL = 1 << 5,
    NEGATIVE = 1 << 6, ///< An integer.
    ENORMOUS = 1 << 7, ///< The largest integer of its type.
    UNLISTED = 1 << 8, ///< An enum or an event type.
    NOT_UTF8 = 1 << 9,
    TOO_LONG = 1 << 10,
    NO_HANDLE = 1 << 11,

    NIL = NO_POINTER | NO_HANDLE,
    NOT_FINITE = NOT_A_NUMBER | ABOVE_ALL | BELOW_ALL,
    BAD_TEXT = NOT_UTF8 | TOO_LONG,
    ANY_FAULT = (1 << 12) - 1
} fault;

typedef struct spoiling {
    fault fault;
    const char *description;
} spoiling;

/// Spoils the part in the way of that number, and says how; with no fault past the last.
spoiling spoil(const rig *r, const part *it, int way);

#endif
