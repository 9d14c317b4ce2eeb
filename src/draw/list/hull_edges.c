// The edges of a convex hull, for its wireframe. Collision stores only a hull's points, so each pair is
// tried: it is an edge if, seen along it, all the other points lie in a wedge of less than half a turn.
#include "draw/list/debug_draw.h"
#include "math/basis.h"
#include "math/trig.h"

enum {
    MAX_CORNERS = 96
};

// Faces that meet at less than this angle, in radians, count as one.
#define FLATNESS 1e-4

// For a hull with too many points, picks the support points of directions that spiral evenly over a sphere.
static int32_t choose_corners(const kn_vec3 *points, int32_t count, kn_dvec corners[MAX_CORNERS]) {
    int32_t chosen = 0;
    for (int32_t i = 0; i < count && i < MAX_CORNERS; i++) {
        kn_vec3 best = points[i];
        float height = (float)(2 * i + 1) / (float)MAX_CORNERS - 1;
        kn_vec3 way =
            kn_with_z(kn_scale2(kn_cos_sin(2.39996f * (float)i), sqrtf(1 - height * height)), height);
        for (int32_t j = 0; count > MAX_CORNERS && j < count; j++) {
            if (kn_dot3(points[j], way) > kn_dot3(best, way)) best = points[j];
        }
        int32_t twin = 0;
        while (twin < chosen && !kn_equal3(kn_narrow(corners[twin]), best))
            twin++;
        if (twin == chosen) corners[chosen++] = kn_widen(best);
    }
    return chosen;
}

static bool is_edge(const kn_dvec *corners, int32_t count, kn_dvec from, kn_dvec to) {
    kn_dvec along = kn_dnormalize(kn_dsub(to, from)), first = kn_dzero;
    double length = kn_dlength(kn_dsub(to, from)), lowest = 0, highest = 0;
    for (int32_t i = 0; i < count; i++) {
        kn_dvec offset = kn_dsub(corners[i], from), aside = kn_dwithout(offset, along);
        if (kn_dlength(aside) <= length * FLATNESS) {
            double reach = kn_ddot(offset, along) / length;
            if (reach < -FLATNESS || reach > 1 + FLATNESS) return false; // Part of a longer edge.
            continue;
        }
        if (kn_dis_zero(first)) first = aside;
        double angle = kn_atan2_precise(kn_ddot(kn_dcross(first, aside), along), kn_ddot(first, aside));
        lowest = kn_dmin(lowest, angle);
        highest = kn_dmax(highest, angle);
        if (highest - lowest > KN_PI_PRECISE - FLATNESS) return false;
    }
    return true;
}

void kn_debug_hull(const kn_debug_draw *debug, const kn_vec3 *points, int32_t count) {
    kn_dvec corners[MAX_CORNERS];
    count = choose_corners(points, count, corners);
    for (int32_t i = 0; i < count; i++) {
        for (int32_t j = 0; j < i; j++) {
            if (is_edge(corners, count, corners[i], corners[j]))
                kn_debug_line(debug, kn_narrow(corners[i]), kn_narrow(corners[j]));
        }
    }
}
