// An input event as a line of text: see docs/app.md.
#ifndef KN_APP_RECORDING_LINE_H
#define KN_APP_RECORDING_LINE_H

#include "file/file.h"

#include <kaname/input.h>

#include <stdio.h>

typedef struct kn_timed_input {
    int64_t step; ///< The first step that sees the event, counted from 1.
    kn_input input;
} kn_timed_input;

/// The event must be valid.
void kn_write_line(FILE *stream, const kn_timed_input *event);

/// Parses one line, without its line break. A blank line or a comment gives step 0.
kn_error kn_read_line(const char *start, const char *end, kn_timed_input *event);

#endif
