#include "media/web/outline.h"

#include "media/stb.h"

#include <math.h>
#include <stdlib.h>

// Far beyond any real glyph. They bound the time that a damaged one can take.
enum {
    MAX_VERTICES = 1 << 14,
    MAX_STEPS = 1 << 18
};

void kn_outline_clear(kn_outline *outline) {
    *outline = (kn_outline){ outline->vertices, .capacity = outline->capacity };
}

bool kn_outline_step(kn_outline *outline) {
    if (++outline->steps > MAX_STEPS) outline->status = KN_ERROR_FORMAT;
    return outline->status == KN_OK;
}

static bool reserve_vertex(kn_outline *outline) {
    if (outline->count == MAX_VERTICES) outline->status = KN_ERROR_FORMAT;
    if (outline->status == KN_OK && outline->count == outline->capacity) {
        int capacity = outline->capacity ? 2 * outline->capacity : 64;
        void *vertices = realloc(outline->vertices, (size_t)capacity * sizeof(stbtt_vertex));
        if (vertices) outline->vertices = vertices, outline->capacity = capacity;
        if (!vertices) outline->status = KN_ERROR_MEMORY;
    }
    return outline->status == KN_OK;
}

// `points` are the end, and then two control points.
static void add_vertex(kn_outline *outline, unsigned char type, const kn_vec2 points[3]) {
    if (!outline->count && type != STBTT_vmove) outline->status = KN_ERROR_FORMAT;
    short x[3], y[3];
    for (int i = 0; i < 3; i++) {
        kn_vec2 point = { floorf(points[i].x), floorf(points[i].y) };
        if (!(fabsf(point.x) <= INT16_MAX && fabsf(point.y) <= INT16_MAX)) {
            outline->status = KN_ERROR_FORMAT;
            return;
        }
        x[i] = (short)point.x;
        y[i] = (short)point.y;
        kn_bounds2 old = outline->count || i ? outline->bounds : (kn_bounds2){ point, point };
        outline->bounds = (kn_bounds2){ { fminf(old.min.x, point.x), fminf(old.min.y, point.y) },
                                        { fmaxf(old.max.x, point.x), fmaxf(old.max.y, point.y) } };
    }
    if (reserve_vertex(outline))
        ((stbtt_vertex *)outline->vertices)[outline->count++] =
            (stbtt_vertex){ x[0], y[0], x[1], y[1], x[2], y[2], type, 0 };
}

void kn_outline_move(kn_outline *outline, kn_vec2 to) {
    add_vertex(outline, STBTT_vmove, (kn_vec2[]){ to, to, to });
}

void kn_outline_line(kn_outline *outline, kn_vec2 to) {
    add_vertex(outline, STBTT_vline, (kn_vec2[]){ to, to, to });
}

void kn_outline_quadratic(kn_outline *outline, kn_vec2 control, kn_vec2 to) {
    add_vertex(outline, STBTT_vcurve, (kn_vec2[]){ to, control, control });
}

void kn_outline_cubic(kn_outline *outline, kn_vec2 first, kn_vec2 second, kn_vec2 to) {
    add_vertex(outline, STBTT_vcubic, (kn_vec2[]){ to, first, second });
}

void kn_outline_rasterize(const kn_outline *outline, float scale, kn_raster raster) {
    const float flatness = 0.1f; // In pixels.
    stbtt__bitmap bitmap = { raster.width, raster.height, raster.stride, raster.coverage };
    kn_stb.rasterize(&bitmap, flatness, outline->vertices, outline->count, scale, scale, 0, 0, raster.left,
                     raster.top, true, NULL);
}
