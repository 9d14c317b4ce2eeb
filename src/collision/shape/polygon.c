#include "collision/shape/polygon.h"

#include "math/inline.h"

#include <string.h>

// Twice the signed area of a triangle. Doubles hold products of floats exactly, so its sign can be trusted.
static double turn(kn_vec2 a, kn_vec2 b, kn_vec2 c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static bool is_same_point(kn_vec2 a, kn_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

// `index` may be up to twice the count, and wraps.
static kn_vec2 corner(const kn_outline *outline, int32_t index) {
    return outline->points[outline->corners[index < outline->count ? index : index - outline->count]];
}

void kn_outline_init(kn_outline *outline, const kn_vec2 *points, int32_t count) {
    outline->points = points;
    outline->count = 0;
    for (int32_t i = 0; i < count; i++) {
        if (!is_same_point(points[i], points[(i + 1) % count]))
            outline->corners[outline->count++] = (uint16_t)i;
    }
}

static bool spans_meet(float a, float b, float c, float d) {
    return kn_min(a, b) <= kn_max(c, d) && kn_min(c, d) <= kn_max(a, b);
}

static bool segments_meet(kn_vec2 a, kn_vec2 b, kn_vec2 c, kn_vec2 d) {
    return spans_meet(a.x, b.x, c.x, d.x) && spans_meet(a.y, b.y, c.y, d.y) &&
           turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) <= 0;
}

static bool doubles_back(kn_vec2 a, kn_vec2 b, kn_vec2 c) {
    return turn(a, b, c) == 0 &&
           ((double)b.x - a.x) * ((double)c.x - b.x) + ((double)b.y - a.y) * ((double)c.y - b.y) < 0;
}

bool kn_outline_crosses_itself(const kn_outline *outline, int32_t edges[2]) {
    for (int32_t first = 0; first < outline->count; first++) {
        kn_vec2 a = corner(outline, first), b = corner(outline, first + 1);
        edges[0] = outline->corners[first];
        edges[1] = outline->corners[(first + 1) % outline->count];
        if (doubles_back(a, b, corner(outline, first + 2))) return true;
        // The last edge is a neighbour of the first.
        for (int32_t second = first + 2; second < outline->count - (first == 0); second++) {
            edges[1] = outline->corners[second];
            if (segments_meet(a, b, corner(outline, second), corner(outline, second + 1))) return true;
        }
    }
    return false;
}

double kn_outline_area(const kn_outline *outline) {
    double area = 0;
    for (int32_t i = 2; i < outline->count; i++)
        area += turn(corner(outline, 0), corner(outline, i - 1), corner(outline, i));
    return area;
}

bool kn_outline_is_convex(const kn_outline *outline) {
    double winding = kn_outline_area(outline);
    for (int32_t i = 0; i < outline->count; i++) {
        if (turn(corner(outline, i), corner(outline, i + 1), corner(outline, i + 2)) * winding < 0)
            return false;
    }
    return true;
}

static bool holds_another_corner(const kn_outline *outline, int32_t first, double winding,
                                 const kn_vec2 ear[3]) {
    for (int32_t i = first + 3; i < first + outline->count; i++) {
        kn_vec2 point = corner(outline, i);
        if (turn(ear[2], ear[0], point) * winding >= 0 && turn(ear[0], ear[1], point) * winding >= 0 &&
            turn(ear[1], ear[2], point) * winding >= 0)
            return true;
    }
    return false;
}

bool kn_outline_cut_ear(kn_outline *outline, double winding, int32_t *cursor, kn_vec2 triangle[3]) {
    for (int32_t misses = 0; outline->count >= 3;) {
        int32_t first = *cursor % outline->count, tip = (first + 1) % outline->count;
        for (int32_t i = 0; i < 3; i++)
            triangle[i] = corner(outline, first + i);
        double area = turn(triangle[0], triangle[1], triangle[2]) * winding;
        // Continuing from the far end of an ear keeps the triangles from fanning out of one corner.
        *cursor = first + 1;

        // Every simple polygon has an ear. If rounding hides them all, a full pass without one forces a cut.
        bool is_blocked = area < 0 || (area > 0 && holds_another_corner(outline, first, winding, triangle));
        if (is_blocked && misses++ < outline->count) continue;
        outline->count--;
        memmove(&outline->corners[tip], &outline->corners[tip + 1],
                (size_t)(outline->count - tip) * sizeof outline->corners[0]);
        if (area > 0) return true;
        misses = 0;
    }
    return false;
}
