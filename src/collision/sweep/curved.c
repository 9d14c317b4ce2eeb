// Conservative advancement. Two parts cannot touch while a plane separates them, and the gap across that
// plane is at least the interpolation of its values at two times, less the path's deviation from its chord.
// That bound is of second order, so a near miss takes few steps.
#include "collision/sweep/curved.h"

#include "collision/narrow/closed_forms.h"

enum {
    // Per slice. Only parts that stay in contact while they rotate take more than a few.
    MAX_ADVANCES = 1024
};

// The curve at the ends and the thirds of an interval.
typedef struct samples {
    kn_dpose at[4];
} samples;

typedef struct curved_cast {
    const kn_curve *curve;
    const kn_world_shape *target;
    double from, to; // The slice.
    samples slice;
    double margin;
    const kn_convex *part;

    bool is_found;
    kn_convex hit[2];
    kn_approach approach;
} curved_cast;

static kn_dpose curve_at(const kn_curve *curve, double fraction) {
    return curve->at(curve->context, fraction);
}

// `taken->at[0]` must be set already.
static void take_samples(const kn_curve *curve, double from, double to, samples *taken) {
    taken->at[1] = curve_at(curve, from + (to - from) / 3);
    taken->at[2] = curve_at(curve, to - (to - from) / 3);
    taken->at[3] = curve_at(curve, to);
}

// Bounds how far any point of the box deviates from its chord along a direction, as a multiple of u(1 - u).
// The cubic through the samples deviates by u(1 - u)(even + odd(1 - 2u)); a quarter more covers higher terms.
static double deviation_along(const samples *taken, kn_dbox box, kn_dvec direction) {
    static const double even[] = { -2.25, 2.25, 2.25, -2.25 }, odd[] = { -2.25, 6.75, -6.75, 2.25 };
    kn_dvec even_axes = kn_dzero, odd_axes = kn_dzero;
    double even_center = 0, odd_center = 0;
    for (int i = 0; i < 4; i++) {
        kn_dvec axes = kn_basis_project(&taken->at[i].basis, direction);
        double center = kn_ddot(kn_dpose_apply(&taken->at[i], box.center), direction);
        even_axes = kn_dstep(even_axes, axes, even[i]), odd_axes = kn_dstep(odd_axes, axes, odd[i]);
        even_center += center * even[i], odd_center += center * odd[i];
    }
    return 1.25 * (fabs(even_center) + fabs(odd_center) +
                   kn_ddot(kn_dadd(kn_dabs(even_axes), kn_dabs(odd_axes)), box.half));
}

// A probe that covers the box all through the interval.
static kn_probe probe_over(const samples *taken, kn_dbox box, double margin) {
    static const double whole = 1;
    kn_dbox first = kn_dbox_mapped(&taken->at[0], box), last = kn_dbox_mapped(&taken->at[3], box);
    kn_dvec half = { kn_dmax(first.half.x, last.half.x) + deviation_along(taken, box, kn_daxes[0]) / 4,
                     kn_dmax(first.half.y, last.half.y) + deviation_along(taken, box, kn_daxes[1]) / 4,
                     kn_dmax(first.half.z, last.half.z) + deviation_along(taken, box, kn_daxes[2]) / 4 };
    return (kn_probe){ kn_dbox_grown((kn_dbox){ first.center, half }, margin),
                       kn_dsub(last.center, first.center), &whole };
}

static kn_convex part_under(const kn_convex *part, const kn_dpose *pose) {
    kn_convex moved = *part;
    kn_dpose placed = kn_mul_poses(pose, &(kn_dpose){ part->basis, part->origin });
    moved.basis = placed.basis;
    moved.origin = placed.origin;
    moved.bounds = kn_dbox_mapped(pose, part->bounds);
    if (part->radius == 0) return moved;
    moved.radius *= kn_round_scale(&pose->basis, part->is_3d);
    if (moved.radius == 0) moved.stretched_radius = part->radius / kn_dlength(part->basis.column[0]);
    return moved;
}

// A radius that stays round and constant does not deviate, so a wheel may spin against a floor at no cost.
static kn_dbox deviating_box_of(const kn_convex *part, const samples *taken) {
    for (int i = 0; i < 4 && part->radius > 0; i++) {
        if (fabs(kn_round_scale(&taken->at[i].basis, part->is_3d) - 1) > KN_OVERLAP_TOLERANCE)
            return part->bounds;
    }
    kn_dbox core = kn_dbox_grown(part->bounds, -part->radius);
    core.half = (kn_dvec){ kn_dmax(core.half.x, 0), kn_dmax(core.half.y, 0), kn_dmax(core.half.z, 0) };
    return core;
}

// Most swept shapes are round, and have a closed form at any rotation.
static kn_separation separate_parts(const kn_convex *a, const kn_convex *b) {
    kn_rounded_box box;
    return a->radius > 0 && kn_rounded_box_of(a, &box) ? kn_separate_box_from(&box, kn_dzero, b)
                                                       : kn_separate(a, kn_dzero, b, -INFINITY, INFINITY);
}

static double gap_across(const kn_convex *a, const kn_dpose *pose, const kn_convex *b, kn_dvec normal) {
    kn_convex moved = part_under(a, pose);
    return -kn_convex_reach(&moved, kn_dnegate(normal)) - kn_convex_reach(b, normal);
}

// The first root u of room + change u - deviation u(1 - u); at most 1.
static double safe_part_of(double room, double change, double deviation) {
    double slope = change - deviation, discriminant = slope * slope - 4 * deviation * room;
    return slope >= 0 || discriminant < 0 ? 1 : kn_dmin(2 * room / (sqrt(discriminant) - slope), 1);
}

// Advances until the parts overlap. Each step may go half a tolerance deeper, so that none is very short.
static bool advance(const curved_cast *it, const kn_convex *a, const kn_convex *b, double limit,
                    kn_approach *approach) {
    samples taken = it->slice;
    kn_dbox deviating = deviating_box_of(a, &taken);
    double fraction = it->from, end = it->to;
    kn_separation last = { .distance = INFINITY };
    for (int step = 0; step < MAX_ADVANCES && fraction <= limit; step++) {
        kn_convex moved = part_under(a, &taken.at[0]);
        kn_separation now = separate_parts(&moved, b);
        double tolerance = kn_pair_tolerance(&moved, kn_dzero, b);
        // Parallel thin parts never overlap; a crossing shows only as a flip of the normal.
        bool has_crossed = now.distance < 2 * tolerance && kn_ddot(now.normal, last.normal) < -0.99 &&
                           last.distance > tolerance;
        if (has_crossed) now = (kn_separation){ -now.distance, last.normal, now.point };
        if (has_crossed || now.distance < -tolerance) {
            *approach = (kn_approach){ fraction, now };
            return true;
        }
        if (fraction >= it->to) break;
        if (now.distance > tolerance) last = now;

        if (step) take_samples(it->curve, fraction, end, &taken);
        double safe = safe_part_of(now.distance + 1.5 * tolerance,
                                   gap_across(a, &taken.at[3], b, now.normal) - now.distance,
                                   deviation_along(&taken, deviating, now.normal)),
               span = end - fraction;
        fraction = safe < 1 ? fraction + safe * span : end;
        taken.at[0] = safe < 1 ? curve_at(it->curve, fraction) : taken.at[3];
        end = kn_dmin(fraction + span * kn_dmax(2 * safe, 0.25), it->to);
    }
    return false;
}

static void cast_at_part(const kn_convex *part, void *context) {
    curved_cast *it = context;
    kn_approach approach;
    if (!advance(it, it->part, part, it->is_found ? it->approach.fraction : 1, &approach)) return;
    if (it->is_found && approach.fraction == it->approach.fraction &&
        approach.separation.distance >= it->approach.separation.distance)
        return;
    it->is_found = true;
    it->hit[0] = *it->part, it->hit[1] = *part;
    it->approach = approach;
}

static void cast_part(const kn_convex *part, void *context) {
    curved_cast *it = context;
    kn_probe probe = probe_over(&it->slice, part->bounds, it->margin);
    it->part = part;
    kn_world_shape_visit(it->target, &probe, cast_at_part, it);
}

// If the shape has several parts, the target's inverse motion selects those to test.
static void cast_slice(curved_cast *it, const kn_world_shape *world_shape) {
    kn_probe probe = { world_shape->bounds, kn_dzero, &(double){ 0 } };
    samples inverses;
    if (world_shape->collider->geometry) {
        for (int i = 0; i < 4; i++)
            inverses.at[i] = kn_invert_pose(&it->slice.at[i], world_shape->collider->is_3d);
        probe = probe_over(&inverses, it->target->bounds, it->margin);
    }
    kn_world_shape_visit(world_shape, &probe, cast_part, it);
}

// One step of Newton's method, back from the overlap to the touch.
static void back_out(curved_cast *it) {
    kn_approach *approach = &it->approach;
    const kn_convex *a = &it->hit[0], *b = &it->hit[1];
    double nudge = kn_dmin(approach->fraction, 1e-7), depth = -approach->separation.distance;
    kn_dpose here = curve_at(it->curve, approach->fraction),
             before = curve_at(it->curve, approach->fraction - nudge);
    kn_dvec normal = approach->separation.normal;
    double opening = gap_across(a, &before, b, normal) - gap_across(a, &here, b, normal);
    if (!(opening > 0)) return;

    double fraction = kn_dmax(approach->fraction - nudge * depth / opening, 0);
    before = curve_at(it->curve, fraction);
    kn_convex moved = part_under(a, &before);
    kn_separation touch = separate_parts(&moved, b);
    if (fabs(touch.distance) < depth)
        *approach = (kn_approach){ fraction, { touch.distance, normal, touch.point } };
}

bool kn_shape_pair_cast_along(const kn_shape_pair *pair, const kn_curve *curve, kn_shape_hit *shape_hit) {
    curved_cast it = { curve, pair->b,
                       .margin = 2 * kn_dmax(kn_world_shape_tolerance(pair->a, kn_dzero),
                                             kn_world_shape_tolerance(pair->b, kn_dzero)) };
    it.slice.at[3] = curve_at(curve, 0);
    for (int slice = 1, count = kn_slices_for(curve->curvature); slice <= count && !it.is_found; slice++) {
        it.from = it.to;
        it.to = (double)slice / count;
        it.slice.at[0] = it.slice.at[3];
        take_samples(curve, it.from, it.to, &it.slice);
        cast_slice(&it, pair->a);
    }
    if (!it.is_found) return false;
    back_out(&it);
    *shape_hit =
        (kn_shape_hit){ it.approach.fraction, it.approach.separation, it.hit[0].part, it.hit[1].part, 0 };
    return true;
}
