// Glyph outlines for the browser. stb_truetype only rasterizes them, since its own readers check no offset.
#ifndef KN_MEDIA_WEB_OUTLINE_H
#define KN_MEDIA_WEB_OUTLINE_H

#include "media/face.h"

typedef struct kn_outline {
    void *vertices; ///< stb_truetype's, from malloc.
    int count, capacity;
    kn_bounds2 bounds;
    int steps;
    kn_status status;
} kn_outline;

/// Empties it, and keeps its memory.
void kn_outline_clear(kn_outline *outline);

/// Counts a step of a reader's work. False once the outline has failed, as it does after too many.
bool kn_outline_step(kn_outline *outline);

void kn_outline_move(kn_outline *outline, kn_vec2 to);
void kn_outline_line(kn_outline *outline, kn_vec2 to);
void kn_outline_quadratic(kn_outline *outline, kn_vec2 control, kn_vec2 to);
void kn_outline_cubic(kn_outline *outline, kn_vec2 first, kn_vec2 second, kn_vec2 to);

void kn_outline_rasterize(const kn_outline *outline, float scale, kn_raster raster);

// glyf.c

typedef struct kn_glyf {
    kn_span outlines, offsets;
    bool has_long_offsets;
} kn_glyf;

void kn_read_glyf_outline(const kn_glyf *glyf, size_t glyph, kn_outline *outline);

// cff.c

typedef struct kn_cff {
    kn_span table, top_dict, charstrings, global_subroutines;
} kn_cff;

bool kn_cff_open(kn_span table, kn_cff *cff);
void kn_read_cff_outline(const kn_cff *cff, size_t glyph, kn_outline *outline);

/// An item of an INDEX; empty if there is none.
kn_span kn_cff_item(kn_span index, size_t number);

/// Reads the integer operand that DICTs and charstrings share, and returns its length: 0 if there is none.
size_t kn_cff_integer(kn_span data, size_t at, int *value);

// charstring.c

void kn_run_charstring(kn_span code, kn_span local_subroutines, kn_span global_subroutines,
                       kn_outline *outline);

#endif
