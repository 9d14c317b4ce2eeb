// Measuring the mover against its obstacles, and casting it at them.
#include "collision/mover/move.h"

enum {
    MAX_APPROACH_STEPS = 40,
    MAX_SQUEEZES = 4,
    SKINS_AHEAD = 3 // A cast looks this far past its end; otherwise a slow move would sink into the skin.
};

// An edge whose normal is less upright than this is never walkable, however low it is.
#define MIN_LEDGE_COSINE 0.05

// Measuring

static kn_separation separate_unlike(const kn_piece *piece, kn_dvec offset, const kn_piece *other) {
    if (piece->is_box) return kn_separate_box_from(&piece->box, offset, &other->convex);
    if (!other->is_box) return kn_separate(&piece->convex, offset, &other->convex, -INFINITY, INFINITY);
    kn_separation reversed = kn_separate_box_from(&other->box, kn_dnegate(offset), &piece->convex);
    return (kn_separation){ reversed.distance, kn_dnegate(reversed.normal),
                            kn_dadd(kn_dstep(reversed.point, reversed.normal, reversed.distance), offset) };
}

// Between two boxes the point is left unset.
KN_ALWAYS_INLINE kn_separation separate(const kn_piece *piece, kn_dvec offset, const kn_piece *other,
                                        bool is_3d) {
    if (!piece->is_box || !other->is_box) return separate_unlike(piece, offset, other);
    // Between two sharp boxes a square skin will do, which saves a square root.
    return piece->box.radius + other->box.radius == 0
               ? kn_separate_along_axes(&piece->box, offset, &other->box, is_3d)
               : kn_separate_boxes(&piece->box, offset, &other->box, is_3d);
}

static inline void find_point(const kn_piece *piece, kn_dvec offset, const kn_piece *other,
                              kn_separation *separation) {
    if (piece->is_box && other->is_box)
        separation->point = kn_point_between_boxes(&piece->box, offset, &other->box, separation->normal);
}

kn_separation kn_separate_pieces(const kn_piece *piece, kn_dvec offset, const kn_piece *other, bool is_3d) {
    kn_separation separation = separate(piece, offset, other, is_3d);
    find_point(piece, offset, other, &separation);
    return separation;
}

KN_ALWAYS_INLINE kn_separation separate_and_note(const kn_move *move, const kn_piece *piece, kn_dvec offset,
                                                 kn_obstacle *obstacle) {
    kn_separation separation = separate(piece, offset, &obstacle->piece, move->is_3d);
    if (!move->shape) return separation;
    obstacle->measured_shape = move->shape;
    obstacle->is_touching = false;
    obstacle->normal = separation.normal;
    obstacle->gap = separation.distance - kn_ddot(separation.normal, offset);
    return separation;
}

// A bounds test, with the piece swept from `offset` along `motion`.
static inline bool may_come_within(const kn_piece *piece, kn_dvec offset, kn_dvec motion,
                                   const kn_piece *other, double margin) {
    kn_dvec between = kn_dsub(kn_dstep(kn_dadd(piece->box.center, offset), motion, 0.5), other->box.center);
    kn_dvec halves = kn_dstep(kn_dadd(piece->box.half, other->box.half), kn_dabs(motion), 0.5);
    return kn_dlargest(kn_dsub(kn_dabs(between), halves)) <= margin + piece->box.radius + other->box.radius;
}

KN_ALWAYS_INLINE kn_separation measure(const kn_move *move, kn_dvec offset, kn_obstacle *obstacle,
                                       double margin, const kn_piece **nearest) {
    kn_separation best = { INFINITY, kn_dzero, kn_dzero };
    for (const kn_piece *piece = move->pieces; piece < move->pieces + move->piece_count; piece++) {
        if (!(piece->is_box && obstacle->piece.is_box) &&
            !may_come_within(piece, offset, kn_dzero, &obstacle->piece, kn_dmax(margin, 0)))
            continue;
        kn_separation separation = separate_and_note(move, piece, offset, obstacle);
        if (separation.distance >= best.distance || separation.distance > margin) continue;
        best = separation;
        if (nearest) *nearest = piece;
    }
    return best;
}

kn_separation kn_measure(const kn_move *move, kn_dvec offset, kn_obstacle *obstacle, double margin,
                         const kn_piece **nearest) {
    return measure(move, offset, obstacle, margin, nearest);
}

static bool is_solid(const kn_obstacle *obstacle) {
    return obstacle->role == KN_OBSTACLE_HARD && !obstacle->is_one_way;
}

// Positions are rounded to floats, so a mover that has backed off to its skin is only about that far away.
static inline double resting_gap(const kn_move *move) {
    return move->skin + move->tolerance / 2;
}

// Round movers have no seams, so one at the skin is a true contact without further tests.
static inline bool is_round_mover(const kn_move *move, const kn_obstacle *obstacle) {
    return obstacle->is_mover && move->shape && move->pieces->is_box && obstacle->piece.is_box &&
           obstacle->piece.box.radius > 0;
}

double kn_measure_clearance(kn_move *move) {
    kn_separation nearest = { resting_gap(move), kn_dzero, kn_dzero };
    kn_obstacle *obstacles = move->system->obstacles.items, *against = NULL;
    for (uint32_t i = 0, count = move->system->obstacles.count; i < count; i++) {
        if (!is_solid(&obstacles[i])) continue;
        kn_separation separation = measure(move, move->offset, &obstacles[i], resting_gap(move), NULL);
        if (separation.distance < nearest.distance) nearest = separation, against = &obstacles[i];
        obstacles[i].is_touching = separation.distance < INFINITY && is_round_mover(move, &obstacles[i]);
    }
    // The closest point overall is on the true surface, never on an internal corner at a seam.
    bool is_floor = kn_ddot(nearest.normal, move->up) >= move->mover->min_floor_cosine;
    move->start_floor = is_floor && !move->substep && move->piece_count == 1 ? against : NULL;
    move->floor_separation = nearest;
    move->measured_at = move->offset;
    double clearance = kn_dmin(nearest.distance, move->skin);
    // In a tight spot, a cast must not count the walls that the mover already touches.
    move->stopping_gap =
        kn_dmax(kn_dmin(move->skin / 2, clearance - move->tolerance / 4), -move->tolerance / 2);
    move->kept_gap = move->skin;
    return clearance;
}

// Shifts the mover to `gap` from every solid. False if that needs a shift of more than a few skins.
static bool open_gap(kn_move *move, double gap) {
    kn_plane planes[KN_MAX_PLANES];
    kn_dvec shift = kn_dzero;
    for (int count = 0; count < KN_MAX_PLANES; count++) {
        kn_separation nearest = { gap - move->tolerance / 8, kn_dzero, kn_dzero };
        for (uint32_t i = 0; i < move->system->obstacles.count; i++) {
            kn_obstacle *obstacle = &move->system->obstacles.items[i];
            if (!is_solid(obstacle)) continue;
            kn_separation separation = kn_measure(move, kn_dadd(move->offset, shift), obstacle, gap, NULL);
            if (separation.distance < nearest.distance) nearest = separation;
        }
        if (kn_dis_zero(nearest.normal)) {
            move->offset = kn_dadd(move->offset, shift);
            return true;
        }
        planes[count] = (kn_plane){ nearest.normal, gap - nearest.distance + kn_ddot(nearest.normal, shift) };
        if (!kn_solve_planes(planes, count + 1, kn_dzero, &shift) || kn_dlength(shift) > 3 * move->skin)
            break;
    }
    return false;
}

void kn_restore_skin(kn_move *move, double clearance) {
    if (move->system->penetrations.count) return;
    if (open_gap(move, move->skin) || (clearance < 0 && open_gap(move, 0))) kn_measure_clearance(move);
}

// Casting

typedef struct cast {
    kn_dvec motion; ///< Relative to the obstacle.
    double limit;
    double min_closing; ///< A smaller closing speed is rounding error.
    bool has_not_moved; ///< The mover is still at `measured_at`.
} cast;

// `ahead` is how far past the end of the motion to look.
static inline cast cast_along(kn_dvec motion, double ahead) {
    double length = kn_dlargest(kn_dabs(motion));
    return (cast){ motion, 1 + ahead / kn_dmax(length, ahead * 1e-9 + DBL_MIN), 1e-9 * length, false };
}

// Newton's method. The distance is a convex function of the fraction, so no step overshoots, and shapes that
// have stopped closing never will again. The first step uses the obstacle's cached plane.
KN_ALWAYS_INLINE bool approach(const kn_move *move, const kn_piece *piece, kn_obstacle *obstacle,
                               const cast *it, double *fraction, kn_separation *separation) {
    // At a seam a corner must not be hit before the face beside it. Movers have no seams, and need less
    // precision.
    double precision = move->tolerance / (obstacle->is_mover ? 8 : 4096), at = 0;
    if (move->shape && obstacle->measured_shape == move->shape) {
        double left = obstacle->gap + kn_ddot(obstacle->normal, move->offset) - move->stopping_gap,
               closing = -kn_ddot(it->motion, obstacle->normal);
        if (closing <= it->min_closing ? left >= -precision : left > closing * it->limit) return false;
        if (obstacle->is_touching && it->has_not_moved) {
            *separation = (kn_separation){ left + move->stopping_gap, obstacle->normal, kn_dzero };
            *fraction = 0;
            return closing > it->min_closing;
        }
        if (left > 0) at = left / closing;
    } else if (!may_come_within(piece, move->offset, kn_dscale(it->motion, it->limit), &obstacle->piece,
                                move->skin)) {
        return false;
    }
    for (int step = 0; step < MAX_APPROACH_STEPS; step++) {
        *separation = separate_and_note(move, piece, kn_dstep(move->offset, it->motion, at), obstacle);
        double left = separation->distance - move->stopping_gap,
               closing = -kn_ddot(it->motion, separation->normal);
        if (closing <= it->min_closing) return false;
        if (left <= precision) break;
        if (left > closing * (it->limit - at)) return false;
        at += left / closing;
    }
    *fraction = at;
    return true;
}

// A one-way shape blocks only a mover that hits it as a floor, from above.
static bool one_way_holds(const kn_move *move, const kn_piece *piece, const kn_obstacle *obstacle,
                          kn_dvec travelled, kn_separation separation) {
    const kn_mover *mover = move->mover;
    if (kn_ddot(separation.normal, mover->up) < mover->min_floor_cosine || separation.distance < -move->skin)
        return false;
    if (mover->drop.floor.bits) {
        find_point(piece, kn_dadd(move->offset, travelled), &obstacle->piece, &separation);
        return !obstacle->moves &&
               !kn_is_in_drop(move->world, &mover->drop, move->is_3d, separation.point, move->skin);
    }
    // A mover that jumped through a rising floor in this step may yet outrun it.
    double first_gap =
        separation.distance - kn_ddot(kn_dadd(travelled, mover->jumped_this_step), separation.normal);
    return !obstacle->moves || mover->report.on_floor || first_gap >= -move->skin;
}

// An obstacle that the mover already penetrates stops it from going deeper.
static bool hit_penetration(const kn_move *move, kn_dvec motion, kn_mover_hit *hit) {
    for (uint32_t i = 0; i < move->system->penetrations.count; i++) {
        const kn_penetration *penetration = &move->system->penetrations.items[i];
        if (kn_ddot(motion, penetration->separation.normal) >= -1e-9 * kn_dlength(motion)) continue;
        *hit = (kn_mover_hit){ .separation = penetration->separation,
                               .slot = penetration->slot,
                               .part = penetration->part };
        return true;
    }
    return false;
}

// Fills in the rest of a hit that has its fraction, normal, piece and obstacle.
KN_ALWAYS_INLINE void describe_hit(const kn_move *move, kn_dvec motion, kn_mover_hit *hit) {
    const kn_obstacle *obstacle = hit->obstacle;
    hit->slot = obstacle->slot, hit->part = obstacle->part, hit->is_one_way = obstacle->is_one_way;
    hit->travel = obstacle->moves ? obstacle->motion : kn_dzero;
    find_point(hit->piece, kn_dstep(move->offset, kn_dsub(motion, hit->travel), hit->fraction),
               &obstacle->piece, &hit->separation);
    const kn_rounded_box *run = &obstacle->piece.box;
    double along = (hit->separation.point.x - run->center.x + run->half.x) * obstacle->tile_count;
    for (int32_t tile = 1; tile < obstacle->tile_count; tile++)
        hit->part.column += along >= 2 * tile * run->half.x;
}

// Casts against the listed obstacles. The caller sets the hit's `surface`.
static bool first_hit(kn_move *move, const cast *own, double ahead, kn_mover_hit *hit) {
    if (move->system->penetrations.count && !move->substep && hit_penetration(move, own->motion, hit))
        return true;
    double best_rank = INFINITY;
    hit->obstacle = NULL;
    kn_obstacle *obstacles = move->system->obstacles.items;
    for (uint32_t i = 0, count = move->system->obstacles.count; i < count; i++) {
        kn_obstacle *obstacle = &obstacles[i];
        if (obstacle->role != KN_OBSTACLE_HARD) continue;
        cast it = *own;
        if (obstacle->moves) {
            it = cast_along(kn_dsub(own->motion, obstacle->motion), ahead);
            it.min_closing += own->min_closing;
        }
        it.limit = kn_dmin(it.limit, kn_dmax(best_rank, 0));
        for (const kn_piece *piece = move->pieces; piece < move->pieces + move->piece_count; piece++) {
            double fraction;
            kn_separation separation;
            if (!approach(move, piece, obstacle, &it, &fraction, &separation)) continue;
            // The rank is one more step of Newton's method, which orders simultaneous hits.
            double inverse_closing = -1 / kn_ddot(it.motion, separation.normal),
                   rank = fraction + (separation.distance - move->stopping_gap) * inverse_closing,
                   free_fraction = kn_dmax(
                       fraction - kn_dmax(move->kept_gap - separation.distance, 0) * inverse_closing, 0);
            if (rank >= best_rank || free_fraction >= 1 ||
                (obstacle->is_one_way &&
                 !one_way_holds(move, piece, obstacle, kn_dscale(it.motion, fraction), separation)))
                continue;
            best_rank = rank;
            hit->separation = separation, hit->fraction = fraction, hit->free_fraction = free_fraction;
            hit->piece = piece, hit->obstacle = obstacle;
        }
    }
    if (!hit->obstacle) return false;
    describe_hit(move, own->motion, hit);
    return true;
}

void kn_hit_start_floor(const kn_move *move, kn_mover_hit *floor) {
    floor->separation = move->floor_separation;
    floor->fraction = floor->free_fraction = 0;
    floor->surface = KN_SURFACE_FLOOR;
    floor->piece = move->pieces, floor->obstacle = move->start_floor;
    describe_hit(move, kn_dzero, floor);
}

bool kn_is_still_on_floor(kn_move *move, kn_mover_hit *floor) {
    if (!move->start_floor) return false;
    floor->separation = separate(move->pieces, move->offset, &move->start_floor->piece, move->is_3d);
    floor->slot = move->start_floor->slot;
    return floor->separation.distance < resting_gap(move) &&
           kn_ddot(floor->separation.normal, move->floor_separation.normal) > 1 - 1e-12;
}

static inline bool find_hit(kn_move *move, kn_dvec motion, double ahead, kn_mover_hit *hit) {
    // `ahead` is measured along the longest axis, so the margin allows for a diagonal.
    kn_ensure_obstacles(move, motion, 1.75 * ahead + move->skin);
    cast own = cast_along(motion, ahead);
    own.has_not_moved = ahead > 0 && kn_dis_zero(kn_dsub(move->offset, move->measured_at));
    return first_hit(move, &own, ahead, hit);
}

bool kn_is_free(kn_move *move, kn_dvec motion) {
    double stopping_gap = move->stopping_gap, kept_gap = move->kept_gap;
    move->kept_gap = move->stopping_gap = -move->tolerance / 2;
    kn_mover_hit hit;
    bool is_blocked = find_hit(move, motion, 0, &hit);
    move->stopping_gap = stopping_gap, move->kept_gap = kept_gap;
    return !is_blocked;
}

kn_dvec kn_feet_along(const kn_move *move, kn_dvec up) {
    kn_dvec center = move->bounds.center;
    double reach = -INFINITY;
    for (uint32_t i = 0; i < move->piece_count; i++)
        reach = kn_dmax(reach, kn_piece_reach(&move->pieces[i], kn_dnegate(up)));
    return kn_dadd(move->offset, kn_dstep(center, up, move->piece_count ? -reach - kn_ddot(center, up) : 0));
}

// A round foot hits the edge of a step at a steep angle. That still counts as a floor if the top beyond the
// edge is one.
static bool is_low_ledge(kn_move *move, kn_dvec motion, const kn_mover_hit *hit) {
    const kn_separation *separation = &hit->separation;
    double rise = kn_ddot(separation->normal, move->up), step_height = move->mover->def.step_height;
    if (step_height == 0 || (move->substep && move->substep->share > 0) ||
        kn_ddot(kn_dsub(separation->point, kn_feet_along(move, move->up)), move->up) >
            step_height + 2 * move->skin)
        return false;

    kn_dvec inward = kn_dnormalize(kn_dsub(kn_dscale(move->up, rise), separation->normal));
    kn_piece point;
    point.box = (kn_rounded_box){
        kn_dstep(kn_dstep(separation->point, inward, 2 * move->skin), move->up, 8 * move->skin), kn_dzero, 0
    };
    point.is_box = true;
    kn_ensure_obstacles(move, kn_dscale(motion, hit->fraction), 12 * move->skin);
    kn_move probe = *move;
    probe.pieces = &point, probe.piece_count = 1, probe.shape = 0;
    probe.offset = kn_dzero;
    probe.kept_gap = probe.stopping_gap = move->skin / 8;
    kn_mover_hit top;
    cast down = cast_along(kn_dscale(move->up, -16 * move->skin), 0);
    return first_hit(&probe, &down, 0, &top) && top.fraction > 0 &&
           kn_ddot(top.separation.normal, move->up) >= move->mover->min_floor_cosine;
}

static inline void find_surface(kn_move *move, kn_dvec motion, kn_mover_hit *hit) {
    double rise = kn_ddot(hit->separation.normal, move->up), least = move->mover->min_floor_cosine;
    const kn_piece *wall = hit->obstacle ? &hit->obstacle->piece : NULL;
    double step_height = move->mover->def.step_height;
    hit->is_too_high = step_height > 0 && rise == 0 && wall && wall->is_box &&
                       kn_piece_reach(wall, move->up) - wall->box.radius -
                               kn_ddot(kn_moved_inner_point(move), move->up) +
                               move->body->feet * move->scale >
                           step_height + 4 * move->skin;
    hit->surface = rise <= -least ? KN_SURFACE_CEILING : KN_SURFACE_WALL;
    if (rise >= least || (rise >= MIN_LEDGE_COSINE && is_low_ledge(move, motion, hit)))
        hit->surface = KN_SURFACE_FLOOR;
}

bool kn_cast(kn_move *move, kn_dvec motion, kn_mover_hit *hit) {
    if (!find_hit(move, motion, (double)SKINS_AHEAD * move->skin, hit)) return false;
    find_surface(move, motion, hit);
    return true;
}

// Squeezing

static bool is_sharp(const kn_piece *piece) {
    return piece->is_box ? piece->box.radius == 0
                         : piece->convex.radius + piece->convex.stretched_radius == 0;
}

// Where two sharp corners collide head on, and would miss but for a skin or two, shifts the mover aside by
// that much. A round corner deflects the mover by itself.
static bool dodge_corner(kn_move *move, kn_dvec motion, const kn_mover_hit *hit) {
    if (!hit->obstacle || hit->is_one_way || hit->obstacle->moves || !is_sharp(hit->piece) ||
        !is_sharp(&hit->obstacle->piece))
        return false;
    kn_dvec way = kn_dnormalize(motion);
    if (kn_ddot(way, hit->separation.normal) > -0.2) return false;
    kn_dvec beyond = kn_dstep(kn_dstep(move->offset, motion, hit->fraction), way, 6 * move->skin);
    kn_separation side = separate(hit->piece, beyond, &hit->obstacle->piece, move->is_3d);
    if (side.distance < -2 * move->skin || fabs(kn_ddot(side.normal, way)) > 0.05) return false;
    kn_dvec shift = kn_dscale(side.normal, kn_dmax(-side.distance, 0));
    if (!kn_dis_zero(shift) && !kn_is_free(move, shift)) return false;
    move->offset = kn_dadd(move->offset, shift);
    move->stopping_gap = -move->tolerance / 2;
    move->is_clear = false;
    return true;
}

static inline bool cast_and_squeeze(kn_move *move, kn_dvec motion, kn_mover_hit *hit) {
    double ahead = (double)SKINS_AHEAD * move->skin, stopping_gap = move->stopping_gap;
    if (!find_hit(move, motion, ahead, hit)) return false;
    kn_dvec start = move->offset;
    kn_mover_hit next;
    for (int i = 0; i < MAX_SQUEEZES && dodge_corner(move, motion, i ? &next : hit); i++) {
        if (!find_hit(move, motion, ahead, &next)) return false;
        if ((next.fraction - hit->fraction) * kn_dlength(motion) <= ahead) continue;
        *hit = next;
        start = move->offset, stopping_gap = move->stopping_gap;
        break;
    }
    move->offset = start, move->stopping_gap = stopping_gap;
    find_surface(move, motion, hit);
    return true;
}

// The crowd takes part in the slide; otherwise a wall could deflect the mover deeper into it.
static bool hit_crowd(const kn_move *move, kn_dvec motion, bool is_blocked, kn_mover_hit *hit) {
    kn_dvec offset = move->crush ? kn_dadd(move->offset, move->crush->lift) : move->offset;
    double min_closing = cast_along(motion, 0).min_closing;
    for (const kn_plane *plane = move->crowd->list; plane < move->crowd->list + move->crowd->count; plane++) {
        double closing = -kn_ddot(motion, plane->normal),
               clearance = kn_dmax(kn_ddot(offset, plane->normal) - plane->least, 0);
        if (closing <= min_closing || clearance >= closing * (is_blocked ? hit->free_fraction : 1)) continue;
        *hit = (kn_mover_hit){ .separation.normal = plane->normal,
                               .free_fraction = clearance / closing,
                               .surface = KN_SURFACE_WALL };
        is_blocked = true;
    }
    return is_blocked;
}

bool kn_cast_and_squeeze(kn_move *move, kn_dvec motion, kn_mover_hit *hit) {
    bool is_blocked = cast_and_squeeze(move, motion, hit);
    return move->crowd ? hit_crowd(move, motion, is_blocked, hit) : is_blocked;
}
