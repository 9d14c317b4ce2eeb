// Fitting a changed shape among the solids. The mover shrinks about its inner point until it is clear, and
// then grows back, moving as needed. The inner point never crosses a solid, so the old shape does not matter.
#include "collision/mover/move.h"

#define MIN_SCALE 1e-6

// A shift longer than this many times the growth is a jump along a corridor, not a push.
#define LONGEST_PUSH 10.0

static bool is_under_feet(const kn_move *move, const kn_obstacle *obstacle, kn_dvec feet) {
    if (kn_dis_zero(move->up) || move->mover->drop.floor.bits) return false;
    // A mover that is created with its feet in a floor is meant to stand on it.
    if (move->body->is_new && kn_kinematic_at(move->system, obstacle->slot)->is_new)
        feet = kn_dstep(feet, move->up, move->body->feet / 2);
    if (kn_ddot(feet, move->up) >= kn_piece_reach(&obstacle->piece, move->up) - move->skin) return true;
    kn_piece point;
    point.box = (kn_rounded_box){ feet, kn_dzero, 0 }, point.is_box = true;
    kn_separation separation = kn_separate_pieces(&point, kn_dzero, &obstacle->piece, move->is_3d);
    return separation.distance >= -move->skin &&
           kn_ddot(separation.normal, move->up) >= move->mover->min_floor_cosine;
}

// Null if the mover is clear at `shift`. Other movers are left to yield, or to depenetration.
static kn_obstacle *find_deepest(kn_move *move, kn_dvec shift, kn_dvec feet, const kn_piece **piece) {
    kn_ensure_obstacles(move, shift, move->skin);
    kn_obstacle *deepest = NULL;
    double depth = move->tolerance;
    for (uint32_t i = 0; i < move->system->obstacles.count; i++) {
        kn_obstacle *obstacle = &move->system->obstacles.items[i];
        if (obstacle->role != KN_OBSTACLE_HARD || obstacle->is_mover) continue;
        const kn_piece *nearest = NULL;
        double distance = kn_measure(move, kn_dadd(move->offset, shift), obstacle, 0, &nearest).distance;
        if (distance >= -depth || (obstacle->is_one_way && !is_under_feet(move, obstacle, feet))) continue;
        deepest = obstacle, depth = -distance, *piece = nearest;
    }
    return deepest;
}

void kn_shrink_to_fit(kn_move *move, double feet) {
    kn_dvec under = kn_dstep(kn_moved_inner_point(move), move->up, -feet);
    const kn_piece *piece;
    for (double factor = 0.9375; move->scale > MIN_SCALE && find_deepest(move, kn_dzero, under, &piece);) {
        kn_set_move_scale(move, kn_dmax(move->scale * factor, MIN_SCALE));
        factor = kn_dmax(factor * factor, 0.5);
    }
}

// The plane is computed while the mover is still clear, so it faces the mover's own side.
static kn_plane plane_against(kn_move *move, uint32_t piece_index, const kn_obstacle *obstacle,
                              double growth) {
    const kn_piece *piece = &move->pieces[piece_index];
    kn_separation separation = kn_separate_pieces(piece, move->offset, &obstacle->piece, move->is_3d);
    double reach = kn_piece_reach(piece, kn_dnegate(separation.normal)) +
                   kn_ddot(kn_inner_point_of(move->body), separation.normal);
    return (kn_plane){ separation.normal, reach * growth - separation.distance };
}

// The shift includes the skin if there is room for it.
static bool find_shift(const kn_move *move, const kn_plane *planes, int count, double longest,
                       kn_dvec *shift) {
    kn_plane padded[KN_MAX_PLANES];
    for (int i = 0; i < count; i++)
        padded[i] = (kn_plane){ planes[i].normal, planes[i].least + move->skin };
    if (kn_solve_planes(padded, count, kn_dzero, shift) && kn_dlength(*shift) <= longest) return true;
    for (int i = 0; i < count; i++)
        padded[i].least = planes[i].least - move->tolerance / 2;
    return kn_solve_planes(padded, count, kn_dzero, shift) && kn_dlength(*shift) <= longest;
}

// Finds where the larger shape would be clear, and casts the smaller one there. Changes nothing on failure.
static bool try_growing(kn_move *move, double scale, kn_dvec feet) {
    double small = move->scale, growth = scale / small - 1;
    double longest = LONGEST_PUSH * (kn_size_of_mover(move) * growth + move->skin);
    kn_plane planes[KN_MAX_PLANES];
    kn_dvec shift = kn_dzero;
    for (int count = 0; count < KN_MAX_PLANES; count++) {
        kn_set_move_scale(move, scale);
        const kn_piece *piece = move->pieces;
        const kn_obstacle *obstacle = find_deepest(move, shift, feet, &piece);
        if (!obstacle && !count) return true;
        uint32_t piece_index = (uint32_t)(piece - move->pieces);
        kn_set_move_scale(move, small);
        if (move->is_out_of_memory) return false;
        if (!obstacle) {
            if (!kn_is_free(move, shift)) return false;
            move->offset = kn_dadd(move->offset, shift);
            kn_set_move_scale(move, scale);
            return true;
        }
        planes[count] = plane_against(move, piece_index, obstacle, growth);
        if (!find_shift(move, planes, count + 1, longest, &shift)) return false;
    }
    return false;
}

void kn_grow_to_fit(kn_move *move, double scale, double feet) {
    enum {
        MAX_TRIES = 64
    };
    kn_dvec under = kn_dstep(kn_moved_inner_point(move), move->up, -feet);
    double step = scale - move->scale, size = 2 * kn_dlargest(kn_bounds_of_kinematic(move->body).half);
    for (int i = 0; i < MAX_TRIES && move->scale < scale; i++) {
        // Planes computed at a much smaller size are unreliable.
        step = kn_dmin(step, move->scale);
        if (try_growing(move, kn_dmin(move->scale + step, scale), under)) {
            step *= 2;
        } else {
            step = kn_dmin(step, scale - move->scale) / 4;
            if (step * size < move->skin / 8) return;
        }
    }
}
