// All that the public calls show of a motley world, as text that is the same for worlds that differ only in
// their handles.
#ifndef KN_TEST_TRANSCRIPT_H
#define KN_TEST_TRANSCRIPT_H

#include "test.h"

#include <stdio.h>

typedef struct transcript {
    kn_world *world;
    FILE *out;
    char *text;
    size_t size;
} transcript;

/// It hears the world's events from now on, so it must stay where it is.
void transcript_begin(transcript *it, kn_world *world);

/// Notes every entity, with its assets, and the draw list.
void transcript_note_world(transcript *it);

/// Ends both, and fails the test at the first line in which they differ.
void assert_same_transcripts(transcript *a, transcript *b, uint64_t seed);

#endif
