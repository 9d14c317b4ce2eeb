// Depenetration: getting a mover out of a solid that has crushed it or appeared on top of it, out of the
// ground that it was placed in, or out of another mover.
#include "collision/mover/move.h"

enum {
    MAX_CROSSINGS = 32,
    MAX_DIRECTIONS = 16,
    MAX_APPROACH_STEPS = 16,
    MAX_SLIDES_OUT = 16
};

// An exit longer than this many times the overlap is a jump across the room, not a push.
#define LONGEST_WAY 3.0

// Null if the solid is not one of the mover's crushers.
static const kn_dvec *crushing_normal(const kn_move *move, uint32_t slot) {
    for (int i = 0; move->crush && i < KN_MAX_CRUSHERS; i++) {
        if (move->crush->crushers[i].bits == kn_entity_at(move->world, slot).bits)
            return &move->crush->normals[i];
    }
    return NULL;
}

static bool contains_inner_point(const kn_move *move, const kn_obstacle *obstacle) {
    kn_piece point;
    point.box = (kn_rounded_box){ kn_moved_inner_point(move), kn_dzero, 0 }, point.is_box = true;
    double distance = kn_separate_pieces(&point, kn_dzero, &obstacle->piece, move->is_3d).distance;
    return distance < -move->tolerance || (move->body->is_new && distance <= move->tolerance);
}

double kn_find_penetrations(kn_move *move, bool counts_yielding) {
    kn_mover_system *system = move->system;
    if (system->penetrations.count) kn_invalidate_obstacles(move); // The obstacles' roles are stale.
    system->penetrations.count = 0;
    kn_ensure_obstacles(move, kn_dzero, move->skin);
    double depth = 0;
    for (uint32_t i = 0; i < system->obstacles.count; i++) {
        kn_obstacle *obstacle = &system->obstacles.items[i];
        const kn_piece *piece = NULL;
        const kn_dvec *normal = crushing_normal(move, obstacle->slot);
        if ((obstacle->role == KN_OBSTACLE_YIELDING && !counts_yielding && !normal) ||
            kn_measure(move, move->offset, obstacle, 0, &piece).distance >= -move->tolerance)
            continue;
        if (!normal &&
            (obstacle->is_one_way || (!obstacle->is_mover && !contains_inner_point(move, obstacle))))
            continue;
        if (!KN_RESERVE(&move->world->allocator, system->penetrations, system->penetrations.count + 1)) {
            move->is_out_of_memory = true;
            break;
        }
        kn_separation separation = kn_separate_pieces(piece, move->offset, &obstacle->piece, move->is_3d);
        if (normal) separation.normal = *normal;
        KN_PUSH(system->penetrations, ((kn_penetration){ obstacle->slot, obstacle->part, separation }));
        obstacle->role = KN_OBSTACLE_PENETRATING;
        depth = kn_dmax(depth, -separation.distance);
    }
    return depth;
}

// Casts back, by Newton's method, from where even the projections on the direction are disjoint.
static double length_out_of(const kn_move *move, const kn_piece *piece, const kn_obstacle *obstacle,
                            kn_dvec direction) {
    double length = kn_piece_reach(&obstacle->piece, direction) +
                    kn_piece_reach(piece, kn_dnegate(direction)) - kn_ddot(move->offset, direction) +
                    move->skin;
    for (int step = 0; step < MAX_APPROACH_STEPS; step++) {
        kn_separation separation = kn_separate_pieces(piece, kn_dstep(move->offset, direction, length),
                                                      &obstacle->piece, move->is_3d);
        double left = separation.distance - move->skin, opening = kn_ddot(separation.normal, direction);
        if (left <= move->skin / 16 || opening <= 0) break;
        length = kn_dmax(length - left / opening, 0);
    }
    return length;
}

typedef enum crossing_rule {
    CROSSES_PENETRATING,
    CROSSES_YIELDING, ///< As well as penetrating obstacles.
    CROSSES_ALL
} crossing_rule;

// The distance to the far side of every obstacle that the mover overlaps and may cross.
static double length_of_crossing(kn_move *move, kn_dvec direction, crossing_rule crossing) {
    kn_ensure_obstacles(move, kn_dzero, move->skin);
    double length = 0;
    for (uint32_t i = 0; i < move->system->obstacles.count; i++) {
        kn_obstacle *obstacle = &move->system->obstacles.items[i];
        const kn_piece *piece = NULL;
        bool may_cross = obstacle->role == KN_OBSTACLE_PENETRATING ||
                         (obstacle->role == KN_OBSTACLE_YIELDING && crossing != CROSSES_PENETRATING) ||
                         (crossing == CROSSES_ALL && !obstacle->is_one_way);
        if (may_cross && kn_measure(move, move->offset, obstacle, 0, &piece).distance < -move->tolerance)
            length = kn_dmax(length, length_out_of(move, piece, obstacle, direction));
    }
    return length;
}

typedef struct exit_route {
    kn_dvec direction;
    double length; ///< How far the mover itself must go.
    double cost;   ///< `length`, plus the length of the row of movers that it pushes.
} exit_route;

// Keeps the direction if it is the best so far.
static void try_direction(kn_move *move, kn_dvec direction, double longest, bool crosses_solids,
                          exit_route *best) {
    kn_dvec start = move->offset;
    exit_route way = { direction, 0, 0 };
    for (int i = 0; i < MAX_CROSSINGS && way.cost < best->cost; i++) {
        double length = length_of_crossing(move, direction, crosses_solids ? CROSSES_ALL : CROSSES_YIELDING);
        if (length == 0) break;
        way.cost += length;
        if (!i || crosses_solids) way.length = way.cost;
        kn_dvec leg = kn_dscale(direction, length);
        if (way.length > longest ||
            (!crosses_solids && !kn_is_free(move, kn_dstep(leg, direction, -move->skin))))
            way.cost = INFINITY;
        move->offset = kn_dadd(move->offset, leg);
    }
    move->offset = start;
    if (way.length > 0 && way.cost < best->cost) *best = way;
}

// The shortest way out of one part may lead into its neighbour, as at a seam, and in a corner only a sum of
// normals clears. Returns the number of directions.
static int list_directions(const kn_move *move, kn_dvec directions[MAX_DIRECTIONS]) {
    int count = 0;
    kn_dvec sum = kn_dzero;
    if (!kn_dis_zero(move->up)) directions[count++] = move->up;
    for (uint32_t i = 0; i < move->system->penetrations.count; i++) {
        const kn_separation *separation = &move->system->penetrations.items[i].separation;
        sum = kn_dstep(sum, separation->normal, -separation->distance);
        if (count < MAX_DIRECTIONS / 2) directions[count++] = separation->normal;
    }
    if (!kn_dis_zero(sum)) directions[count++] = kn_dnormalize(sum);
    for (int axis = 0; axis < 2 + move->is_3d; axis++)
        directions[count++] = kn_daxes[axis], directions[count++] = kn_dnegate(kn_daxes[axis]);

    int kept = 0;
    for (int i = 0; i < count; i++) {
        int like = 0;
        while (like < kept && kn_ddot(directions[like], directions[i]) < 0.999)
            like++;
        if (like == kept) directions[kept++] = directions[i];
    }
    return kept;
}

static void push_out(kn_move *move, kn_dvec motion) {
    kn_ensure_obstacles(move, motion, move->skin);
    kn_measure_clearance(move);
    kn_move_straight(move, motion);
}

// A crushed mover goes deeper with each step, and the shortest exit would at last be the far side. So it
// leaves in the direction of the push: sliding if that frees it, and otherwise straight, so that it cannot
// walk back.
static void leave_crushers(kn_move *move, kn_dvec way) {
    kn_dvec start = move->offset, up = move->up,
            motion = kn_dscale(way, length_of_crossing(move, way, CROSSES_PENETRATING));
    kn_mover_hits hits;
    kn_ensure_obstacles(move, motion, move->skin);
    kn_measure_clearance(move);
    move->up = kn_dzero;
    for (int i = 0; i < MAX_SLIDES_OUT && !kn_dis_zero(motion); i++) {
        kn_dvec before = move->offset;
        kn_slide(move, motion, &hits);
        if (kn_ddot(kn_dsub(move->offset, before), motion) < kn_ddot(motion, motion) / 16) break;
        motion = kn_dscale(way, length_of_crossing(move, way, CROSSES_PENETRATING));
    }
    move->up = up;
    if (kn_dis_zero(motion)) return;
    move->offset = start;
    push_out(move, kn_dscale(way, length_of_crossing(move, way, CROSSES_PENETRATING)));
}

void kn_depenetrate(kn_move *move) {
    kn_dvec crush_direction = kn_dzero;
    bool is_crushed = false, is_in_ground = false;
    double depth = 0;
    for (uint32_t i = 0; i < move->system->penetrations.count; i++) {
        const kn_penetration *penetration = &move->system->penetrations.items[i];
        const kn_separation *separation = &penetration->separation;
        bool is_mover = kn_kinematic_at(move->system, penetration->slot)->is_mover;
        // Two solid movers that are crushed together separate in whichever direction their row has room.
        if (crushing_normal(move, penetration->slot) && !(is_mover && move->body->may_block))
            is_crushed = true, crush_direction = kn_dadd(crush_direction, separation->normal);
        is_in_ground |= !is_mover;
        depth = kn_dmax(depth, -separation->distance);
    }
    if (is_crushed) {
        if (kn_dlength(crush_direction) >= 0.5) leave_crushers(move, kn_dnormalize(crush_direction));
        return;
    }

    kn_dvec directions[MAX_DIRECTIONS];
    int count = list_directions(move, directions);
    double longest = LONGEST_WAY * (depth + move->skin);
    exit_route best = { kn_dzero, 0, INFINITY };
    for (int i = 0; i < count; i++)
        try_direction(move, directions[i], longest, false, &best);
    if (best.length > 0) {
        push_out(move, kn_dscale(best.direction, best.length));
    } else if (is_in_ground && move->body->is_new) {
        // A new mover is not yet on either side of a solid, so it may cross one.
        for (int i = 0; i < count; i++)
            try_direction(move, directions[i], longest, true, &best);
        move->offset = kn_dstep(move->offset, best.direction, best.length);
    }
}
