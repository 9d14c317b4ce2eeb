// Collide and slide, stepping up, and snapping to the floor.
#include "collision/mover/move.h"

// Two faces whose normals are nearer to opposite than this cosine make a wedge.
#define WEDGE_COSINE (-0.9)

double kn_move_straight(kn_move *move, kn_dvec motion) {
    kn_mover_hit hit;
    double fraction = kn_cast(move, motion, &hit) ? hit.free_fraction : 1;
    move->offset = kn_dstep(move->offset, motion, fraction);
    return fraction;
}

// On a floor the walk keeps its horizontal speed, and the fall is dropped, so nothing creeps down a slope.
KN_ALWAYS_INLINE kn_dvec along_floor(const kn_move *move, kn_dvec rest, kn_dvec normal) {
    kn_dvec walk = kn_dwithout(rest, move->up);
    double cosine = kn_ddot(normal, move->up), rise = -kn_ddot(walk, normal) / cosine;
    kn_dvec along = kn_dstep(walk, move->up, rise);
    // The edge of a step can be nearly vertical.
    double step_height = move->mover->def.step_height;
    return cosine < move->mover->min_floor_cosine && fabs(rise) > step_height
               ? kn_dscale(along, step_height / fabs(rise))
               : along;
}

// `rounding` is a length that is too small to count, here and below.
static bool climbs(const kn_move *move, kn_dvec deflected, kn_dvec rest, double rounding) {
    return kn_ddot(deflected, move->up) > kn_dmax(kn_ddot(rest, move->up), 0) + rounding;
}

static kn_dvec deflect(const kn_move *move, kn_dvec rest, const kn_mover_hit *hit, double rounding) {
    kn_dvec normal = hit->separation.normal;
    if (hit->surface == KN_SURFACE_FLOOR) return along_floor(move, rest, normal);
    kn_dvec along = kn_dwithout(rest, normal);
    if (!climbs(move, along, rest, rounding)) return along;

    // A slope that is too steep stops a walk as an upright wall does, and only lets a fall slide.
    along = kn_dwithout(rest, kn_dnormalize(kn_dwithout(normal, move->up)));
    return kn_ddot(along, normal) < 0 ? kn_dwithout(along, normal) : along;
}

static bool runs_into_any(kn_dvec motion, const kn_mover_hit *hits, int count, double rounding) {
    for (int i = 0; i < count; i++) {
        if (kn_ddot(motion, hits[i].separation.normal) < -rounding) return true;
    }
    return false;
}

// The edge of a step is not walkable beside a steep slope, which the mover would land on and slide back down.
static bool is_walkable(const kn_move *move, const kn_mover_hit *hit, const kn_mover_hit *beside) {
    double least = move->mover->min_floor_cosine;
    return hit->surface == KN_SURFACE_FLOOR &&
           (kn_ddot(hit->separation.normal, move->up) >= least || beside->surface == KN_SURFACE_FLOOR ||
            kn_ddot(beside->separation.normal, move->up) < 0.01);
}

static kn_dvec along_crease(const kn_move *move, kn_dvec rest, const kn_mover_hit *a, const kn_mover_hit *b,
                            double rounding) {
    kn_dvec crease = kn_dnormalize(kn_dcross(a->separation.normal, b->separation.normal));
    bool is_on_floor = is_walkable(move, a, b) || is_walkable(move, b, a);
    kn_dvec along = kn_dscale(crease, kn_ddot(is_on_floor ? kn_dwithout(rest, move->up) : rest, crease));
    return is_on_floor || !climbs(move, along, rest, rounding) ? along : kn_dzero;
}

// `touching` are the surfaces hit at this position, the newest last. Each deflection starts from the
// remainder of the requested motion, so every slide makes progress along it, and a corner stops the mover
// dead.
static kn_dvec slide_among(const kn_move *move, kn_dvec rest, const kn_mover_hit *touching, int count,
                           double rounding) {
    if (!runs_into_any(rest, touching, count, rounding)) return rest;
    for (int i = count - 1; i >= 0; i--) {
        if (!runs_into_any(rest, &touching[i], 1, 0)) continue;
        kn_dvec along = deflect(move, rest, &touching[i], rounding);
        if (!runs_into_any(along, touching, count, rounding)) return along;
    }
    kn_dvec best = kn_dzero;
    for (int i = 1; move->is_3d && i < count; i++) {
        for (int j = 0; j < i; j++) {
            kn_dvec along = along_crease(move, rest, &touching[i], &touching[j], rounding);
            if (kn_ddot(along, along) > kn_ddot(best, best) &&
                !runs_into_any(along, touching, count, rounding))
                best = along;
        }
    }
    return best;
}

// Whether the newest surface makes a wedge with another. Only the skin may be keeping the mover out of the
// wedge.
static bool makes_wedge(const kn_move *move, const kn_mover_hit *touching, int count) {
    const kn_mover_hit *newest = &touching[count - 1];
    for (const kn_mover_hit *other = touching; other < newest; other++) {
        if (other->slot && newest->slot &&
            kn_ddot(other->separation.normal, newest->separation.normal) < WEDGE_COSINE &&
            !(kn_kinematic_at(move->system, other->slot)->is_mover &&
              kn_kinematic_at(move->system, newest->slot)->is_mover))
            return true;
    }
    return false;
}

// `hits` holds the surfaces that the mover is already known to touch.
static void slide_on(kn_move *move, kn_dvec motion, kn_dvec along, kn_mover_hits *hits) {
    double rounding = 1e-10 * kn_dlargest(kn_dabs(motion));
    int first_touching = 0;
    bool has_retried = false;
    while (hits->count < KN_MAX_SLIDES && kn_ddot(along, along) > 100 * rounding * rounding) {
        kn_mover_hit *hit = &hits->list[hits->count];
        if (!kn_cast_and_squeeze(move, along, hit)) {
            move->offset = kn_dadd(move->offset, along);
            return;
        }
        kn_dvec advance = kn_dscale(along, hit->free_fraction);
        move->offset = kn_dadd(move->offset, advance);
        double spot = kn_dmax(move->kept_gap, move->tolerance);
        if (kn_ddot(advance, advance) > spot * spot) first_touching = hits->count;
        hits->count++;
        if (move->kept_gap > 0 && !move->system->penetrations.count &&
            makes_wedge(move, &hits->list[first_touching], hits->count - first_touching)) {
            move->kept_gap = 0, move->stopping_gap = -move->tolerance / 2;
            move->is_clear = false;
            first_touching = hits->count;
        }
        motion = kn_dscale(motion, 1 - hit->free_fraction);
        along =
            slide_among(move, motion, &hits->list[first_touching], hits->count - first_touching, rounding);
        // The wall may be the mouth of a tunnel, which the mover fits only by going along the floor.
        if (!has_retried && kn_dis_zero(along) && hit->surface == KN_SURFACE_FLOOR &&
            hits->count - first_touching == 2 && hit[-1].surface == KN_SURFACE_WALL) {
            has_retried = true;
            along = along_floor(move, motion, hit->separation.normal);
            if (kn_ddot(along, along) > 100 * rounding * rounding) hit[-1] = *hit, hits->count--;
        }
    }
}

void kn_slide(kn_move *move, kn_dvec motion, kn_mover_hits *hits) {
    hits->count = 0;
    slide_on(move, motion, motion, hits);
}

// A mover wedged between steep faces can fall no further, and must be able to jump out.
static bool is_wedged(kn_move *move, kn_mover_hit *floor) {
    kn_dvec start = move->offset;
    kn_mover_hits hits;
    kn_slide(move, kn_dscale(move->up, -32 * move->skin), &hits);
    double fallen = kn_ddot(kn_dsub(start, move->offset), move->up);
    move->offset = start;
    // Prefer a floor that is not a mover: a mover can walk into its own riders.
    for (int i = 0; i < hits.count && kn_kinematic_at(move->system, floor->slot)->is_mover; i++) {
        if (hits.list[i].slot) floor->slot = hits.list[i].slot;
    }
    return hits.count > 1 && fallen < 2 * move->skin;
}

bool kn_snap_to_floor(kn_move *move, double reach, kn_mover_hit *floor) {
    kn_dvec down = kn_dscale(move->up, -(reach + 2 * move->skin));
    move->kept_gap = move->skin;
    if (kn_dis_zero(down) || !kn_cast(move, down, floor)) return false;
    if (floor->surface != KN_SURFACE_FLOOR) {
        floor->separation.normal = move->up;
        return is_wedged(move, floor);
    }
    move->offset = kn_dstep(move->offset, down, floor->free_fraction);

    // Nothing else pushes the mover out of a one-way floor, which it would otherwise sink through by
    // rounding.
    const kn_separation *separation = &floor->separation;
    if (floor->is_one_way && floor->fraction == 0)
        kn_move_straight(move, kn_dscale(move->up, (move->skin - separation->distance) /
                                                       kn_ddot(separation->normal, move->up)));
    return true;
}

// Casts up, across and down. False if that does not end on a floor within the step height.
static bool step_up(kn_move *move, kn_dvec walk, kn_mover_hits *hits) {
    kn_dvec feet = kn_feet_along(move, move->up);
    double step_height = move->mover->def.step_height, lift = step_height + move->skin;
    lift *= kn_move_straight(move, kn_dscale(move->up, lift));
    kn_slide(move, walk, hits);
    kn_mover_hit floor;
    return kn_snap_to_floor(move, lift, &floor) &&
           kn_ddot(kn_dsub(floor.separation.point, feet), move->up) <= step_height + 2 * move->skin;
}

static bool has_hit_ledge(const kn_mover_hits *hits) {
    for (int i = 0; i < hits->count; i++) {
        if (hits->list[i].surface == KN_SURFACE_WALL && hits->list[i].slot && !hits->list[i].is_too_high)
            return true;
    }
    return false;
}

void kn_walk(kn_move *move, kn_dvec motion, kn_mover_hits *hits) {
    kn_dvec start = move->offset;
    // A pure fall is always cast, since it may be into a shaft that the mover only just fits.
    hits->count = move->start_floor && kn_ddot(motion, move->floor_separation.normal) < 0 &&
                  !kn_dis_zero(kn_dwithout(motion, move->up));
    if (hits->count) kn_hit_start_floor(move, hits->list);
    kn_dvec along = hits->count ? along_floor(move, motion, move->floor_separation.normal) : motion;
    // Moving along a convex floor cannot bring the mover nearer to it.
    if (hits->count && move->system->obstacles.count == 1 && !move->crowd &&
        !move->system->penetrations.count &&
        kn_region_holds(&move->region, kn_dadd(start, along), 2 * move->skin)) {
        move->offset = kn_dadd(start, along);
        return;
    }
    slide_on(move, motion, along, hits);
    if (move->mover->def.step_height == 0 || !has_hit_ledge(hits) || kn_ddot(motion, move->up) > 0 ||
        !(move->mover->report.on_floor || kn_has_hit_surface(hits, KN_SURFACE_FLOOR)))
        return;

    kn_dvec slid = move->offset, walk = kn_dwithout(motion, move->up);
    kn_mover_hits stepped;
    move->offset = start;
    move->kept_gap = move->skin;
    if (step_up(move, walk, &stepped) &&
        kn_ddot(kn_dsub(move->offset, slid), walk) > 0.01 * kn_ddot(walk, walk)) {
        *hits = stepped;
    } else {
        move->offset = slid;
    }
}
