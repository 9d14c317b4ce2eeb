// Sliding along what blocks the way, stepping up, and landing.
#include "collision/mover/mover.h"

double kn_push(kn_move *move, kn_dvec motion) {
    kn_block block;
    double fraction = kn_cast_mover(move, motion, &block) ? block.free_fraction : 1;
    move->offset = kn_dstep(move->offset, motion, fraction);
    return fraction;
}

// On a floor the walk keeps its pace over the ground, and the fall is dropped, so nothing creeps down a
// slope.
static kn_dvec along_floor(const kn_move *move, kn_dvec rest, kn_dvec normal) {
    kn_dvec walk = kn_dwithout(rest, move->up);
    double cosine = kn_ddot(normal, move->up), rise = -kn_ddot(walk, normal) / cosine;
    kn_dvec along = kn_dstep(walk, move->up, rise);
    // The edge of a step can be all but sheer.
    double step_height = move->mover->def.step_height;
    return cosine < move->least_floor_cosine && fabs(rise) > step_height
               ? kn_dscale(along, step_height / fabs(rise))
               : along;
}

static bool climbs(const kn_move *move, kn_dvec deflected, kn_dvec rest) {
    return kn_ddot(deflected, move->up) > kn_dmax(kn_ddot(rest, move->up), 0) + 1e-9 * kn_dlength(rest);
}

static kn_dvec deflect(const kn_move *move, kn_dvec rest, const kn_block *block) {
    kn_dvec normal = block->meeting.separation.normal;
    if (block->surface == KN_SURFACE_FLOOR) return along_floor(move, rest, normal);
    kn_dvec along = kn_dwithout(rest, normal);
    if (!climbs(move, along, rest)) return along;

    // A slope that is too steep stops a walk as an upright wall does, and only lets a fall slide.
    along = kn_dwithout(rest, kn_dnormalize(kn_dwithout(normal, move->up)));
    return kn_ddot(along, normal) < 0 ? kn_dwithout(along, normal) : along;
}

static bool runs_into(kn_dvec motion, const kn_block *block) {
    return kn_ddot(motion, block->meeting.separation.normal) < -1e-9 * kn_dlength(motion);
}

// `touching` are the surfaces that it has met at this spot, the newest last. Two leave only their crease.
static kn_dvec slide_among(const kn_move *move, kn_dvec rest, const kn_block *touching, int count) {
    const kn_block *newest = &touching[count - 1], *other = touching;
    kn_dvec along = deflect(move, rest, newest);
    while (other < newest && !runs_into(along, other))
        other++;
    if (other == newest) return along;
    if (!move->figure.collider->is_3d) return kn_dzero;

    kn_dvec crease =
        kn_dnormalize(kn_dcross(newest->meeting.separation.normal, other->meeting.separation.normal));
    along = kn_dscale(
        crease, kn_ddot(newest->surface == KN_SURFACE_FLOOR ? kn_dwithout(rest, move->up) : rest, crease));
    if (newest->surface != KN_SURFACE_FLOOR && other->surface != KN_SURFACE_FLOOR &&
        climbs(move, along, rest))
        return kn_dzero;
    for (other = touching; other < newest; other++) {
        if (runs_into(along, other)) return kn_dzero;
    }
    return along;
}

kn_blocks kn_slide(kn_move *move, kn_dvec motion) {
    kn_blocks blocks = { .count = 0 };
    int first_touching = 0;
    for (kn_dvec rest = motion;
         blocks.count < KN_MAX_SLIDES && kn_dlength(rest) > 1e-9 * kn_dlength(motion);) {
        kn_block *block = &blocks.list[blocks.count];
        if (!kn_cast_mover(move, rest, block)) {
            move->offset = kn_dadd(move->offset, rest);
            break;
        }
        move->offset = kn_dstep(move->offset, rest, block->free_fraction);
        if (block->free_fraction * kn_dlength(rest) > move->skin) first_touching = blocks.count;
        blocks.count++;
        rest = slide_among(move, kn_dscale(rest, 1 - block->free_fraction), &blocks.list[first_touching],
                           blocks.count - first_touching);
        // A fall that a steep slope has turned sideways does not become a walk at the bottom.
        if (block->surface == KN_SURFACE_FLOOR && kn_ddot(rest, kn_dwithout(motion, move->up)) <= 0) break;
    }
    return blocks;
}

// Held between steep faces it can fall no further, and must be able to jump out.
static bool is_wedged(const kn_move *move) {
    kn_move tried = *move;
    return kn_slide(&tried, kn_dscale(move->up, -16 * move->skin)).count > 1 &&
           kn_ddot(kn_dsub(move->offset, tried.offset), move->up) < move->skin;
}

bool kn_land(kn_move *move, double reach, kn_block *floor) {
    kn_dvec down = kn_dscale(move->up, -(reach + 3 * move->skin));
    if (kn_dis_zero(down) || !kn_cast_mover(move, down, floor)) return false;
    if (floor->surface != KN_SURFACE_FLOOR) {
        floor->meeting.separation.normal = move->up;
        return is_wedged(move);
    }
    move->offset = kn_dstep(move->offset, down, floor->free_fraction);

    // Nothing else pushes it out of a one-way floor, which it would otherwise sink through by rounding.
    const kn_separation *met = &floor->meeting.separation;
    if (floor->is_one_way && floor->meeting.fraction == 0)
        kn_push(move, kn_dscale(move->up, (move->skin - met->distance) / kn_ddot(met->normal, move->up)));
    return true;
}

// Up, over and down. False if that does not end on a floor within the step height.
static bool step_up(kn_move *move, kn_dvec walk, kn_blocks *blocks) {
    kn_move before = *move;
    double step_height = move->mover->def.step_height, lift = step_height + move->skin;
    lift *= kn_push(move, kn_dscale(move->up, lift));
    *blocks = kn_slide(move, walk);
    kn_block floor;
    return kn_land(move, lift, &floor) &&
           kn_height_above_feet(&before, floor.meeting.separation.point) <= step_height + 2 * move->skin;
}

kn_blocks kn_walk(kn_move *move, kn_dvec motion, bool was_on_floor) {
    kn_move stepping = *move;
    kn_blocks blocks = kn_slide(move, motion), stepped;
    bool is_walking =
        kn_ddot(motion, move->up) <= 0 && (was_on_floor || kn_has_met(&blocks, KN_SURFACE_FLOOR));
    kn_dvec walk = kn_dwithout(motion, move->up);
    if (move->mover->def.step_height == 0 || !is_walking || !kn_has_met(&blocks, KN_SURFACE_WALL) ||
        !step_up(&stepping, walk, &stepped))
        return blocks;
    if (kn_ddot(kn_dsub(stepping.offset, move->offset), walk) <= 0.01 * kn_ddot(walk, walk)) return blocks;
    move->offset = stepping.offset;
    return stepped;
}
