// The closest point of an intersection of half-spaces, by Seidel's incremental method: when a plane excludes
// the best point so far, the new best lies on that plane.
#include "collision/mover/move.h"

// Below this sine, two planes are parallel.
#define MIN_SINE 1e-6

static bool allows(const kn_plane *plane, kn_dvec motion) {
    double along = kn_ddot(plane->normal, motion);
    return along >= plane->least - 1e-10 * (fabs(plane->least) + kn_dlargest(kn_dabs(motion)));
}

// Projects `point` onto the plane, perpendicular to the orthonormal `fixed` directions. Gives the direction
// that it moved in; false if there is none.
static bool project(const kn_plane *plane, const kn_dvec *fixed, int fixed_count, kn_dvec *point,
                    kn_dvec *direction) {
    *direction = plane->normal;
    for (int i = 0; i < fixed_count; i++)
        *direction = kn_dwithout(*direction, fixed[i]);
    double sine = kn_dlength(*direction);
    if (sine < MIN_SINE) return false;
    *direction = kn_dscale(*direction, 1 / sine);
    *point = kn_dstep(*point, *direction, (plane->least - kn_ddot(plane->normal, *point)) / sine);
    return true;
}

// `point` is the closest point on the planes that have been fixed, and stays on them.
// NOLINTNEXTLINE(misc-no-recursion): each level fixes one of three dimensions.
static bool solve_within(const kn_plane *planes, int count, kn_dvec fixed[3], int fixed_count,
                         kn_dvec *point) {
    kn_dvec start = *point;
    for (int i = 0; i < count; i++) {
        if (allows(&planes[i], *point)) continue;
        *point = start;
        if (fixed_count == 3 || !project(&planes[i], fixed, fixed_count, point, &fixed[fixed_count]) ||
            !solve_within(planes, i, fixed, fixed_count + 1, point))
            return false;
    }
    return true;
}

bool kn_solve_planes(const kn_plane *planes, int count, kn_dvec wanted, kn_dvec *motion) {
    kn_dvec fixed[3];
    *motion = wanted;
    return solve_within(planes, count, fixed, 0, motion);
}
