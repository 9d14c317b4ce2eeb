// What the world does to a mover: carrying it, picking it up, and pushing it out.
#include "collision/mover/mover.h"

enum {
    MAX_NUDGES = 4
};

// A way out that is longer than this many times the overlap is a jump across the room, not a push.
#define LONGEST_PUSH 3.0

kn_space_map kn_space_map_of(const kn_move *move, uint32_t slot) {
    kn_affine3 m = kn_placement_of(move->world, slot).world;
    if (!move->figure.collider->is_3d) m = kn_affine2_to_affine3(kn_affine3_to_affine2(m));
    kn_space_map map = { .basis = kn_basis_of(&m), .origin = kn_widen(m.origin) };
    kn_basis_invert(&map.basis, &map.inverse);
    return map;
}

static kn_dvec to_local(const kn_move *move, kn_entity space, kn_dvec point) {
    kn_space_map map = kn_space_map_of(move, kn_slot_in(space));
    return kn_basis_apply(&map.inverse, kn_dsub(point, map.origin));
}

static kn_dvec to_world(const kn_move *move, kn_entity space, kn_dvec point) {
    kn_space_map map = kn_space_map_of(move, kn_slot_in(space));
    return kn_dadd(map.origin, kn_basis_apply(&map.basis, point));
}

static kn_entity parent_of(const kn_move *move) {
    return kn_entity_at(move->world, kn_node_at(move->world, move->slot)->parent);
}

static void anchor_at(kn_move *move, kn_dvec point) {
    kn_mover *mover = move->mover;
    mover->foothold = (kn_foothold){ parent_of(move), to_local(move, mover->report.floor, point),
                                     to_local(move, parent_of(move), point) };
}

void kn_take_foothold(kn_move *move, const kn_block *floor) {
    kn_mover_report3 *report = &move->mover->report;
    report->on_floor = floor != NULL;
    report->floor = floor ? kn_entity_at(move->world, floor->meeting.slot) : kn_entity_null;
    report->floor_normal = floor ? kn_narrow(floor->meeting.separation.normal) : kn_vec3_zero;
    if (floor) anchor_at(move, floor->meeting.separation.point);
}

// The distance to the nearest solid, or the skin if that is less.
static double room_at(const kn_move *move, kn_meeting *nearest) {
    return kn_nearest_within(kn_solids_around(move), move->offset, move->skin, nearest)
               ? nearest->separation.distance
               : move->skin;
}

static void set_stopping_gap(kn_move *move, double room) {
    // Where it is squeezed, a cast must not count the walls that it is already against.
    double tolerance = kn_figure_tolerance(&move->figure, move->offset);
    move->stopping_gap = kn_dmax(kn_dmin(move->skin / 2, room - tolerance / 4), -tolerance / 2);
}

void kn_measure_room(kn_move *move) {
    kn_meeting nearest;
    set_stopping_gap(move, room_at(move, &nearest));
}

static void ride(kn_move *move) {
    kn_mover *mover = move->mover;
    if (!mover->report.on_floor) return;
    if (!kn_still_collides(move->world, mover->report.floor)) {
        kn_take_foothold(move, NULL);
        return;
    }
    kn_dvec now = to_world(move, mover->report.floor, mover->foothold.on_floor);
    if (mover->foothold.parent.bits == parent_of(move).bits) {
        kn_dvec carried = kn_dsub(now, to_world(move, mover->foothold.parent, mover->foothold.in_parent));
        // Less than this is rounding, or else will add up until it is more.
        if (!(kn_dlength(carried) > kn_figure_tolerance(&move->figure, kn_dzero) / 4 &&
              kn_dlength(carried) < KN_MAX_COORDINATE))
            return;
        move->ignored = kn_slot_in(mover->report.floor);
        kn_measure_room(move);
        kn_slide(move, carried);
        move->ignored = 0;
    }
    anchor_at(move, now);
}

typedef struct pick_up {
    const kn_move *move;
    double lift;
} pick_up;

// Plays this step again as the platform sees it. If the mover came down on it from above, it belongs on top.
static void check_one_way(kn_search *search, const kn_convex *a, const kn_convex *b) {
    pick_up *it = search->context;
    const kn_move *move = it->move;
    kn_figure platform;
    if (b->solidity != KN_ONE_WAY || !kn_figure_of(move->world, search->slot, &platform)) return;
    kn_dvec risen = kn_displacement_of(move->world, search->slot, &platform);
    if (kn_dis_zero(risen)) return;

    kn_dvec motion = kn_dsub(kn_dadd(move->mover->moved_this_step, move->offset), risen);
    kn_approach approach = { .fraction = 0 };
    if (!kn_approach_to(a, kn_dsub(move->offset, motion), motion, b, move->skin / 2, 1, &approach)) return;
    const kn_separation *met = &approach.separation;
    double cosine = kn_ddot(met->normal, move->up),
           sunk = -kn_ddot(motion, met->normal) * (1 - approach.fraction);
    if (cosine < move->least_floor_cosine || met->distance < -move->skin || sunk <= 0) return;
    it->lift = kn_dmax(it->lift, (sunk + move->skin - met->distance) / cosine);
}

static void get_picked_up(kn_move *move) {
    if (!move->world->collision->trailing.slots.count || move->mover->drop_left > 0) return;
    pick_up it = { move, 0 };
    kn_search_obstacles(move, &(kn_search){ .offset = move->offset, .visit = check_one_way, .context = &it });
    if (it.lift == 0) return;
    kn_measure_room(move);
    kn_push(move, kn_dscale(move->up, it.lift));
}

// Opens the gap to the whole skin, one solid at a time. Where there is no room for that, the best try stands.
static double make_room(kn_move *move, double room, kn_meeting nearest) {
    kn_dvec best_offset = move->offset;
    double best_room = room;
    for (int i = 0; i < MAX_NUDGES && room < 0.75 * move->skin; i++) {
        move->offset = kn_dstep(move->offset, nearest.separation.normal, move->skin - room);
        room = room_at(move, &nearest);
        if (room > best_room) best_room = room, best_offset = move->offset;
    }
    move->offset = best_offset;
    return best_room;
}

static void get_pushed_out(kn_move *move) {
    kn_meeting nearest = { .slot = 0 };
    double room = room_at(move, &nearest), tolerance = kn_figure_tolerance(&move->figure, move->offset);
    kn_separation way;
    if (room < -move->skin &&
        kn_find_way_out(kn_solids_around(move), move->offset, move->up, -LONGEST_PUSH * room, &way)) {
        move->offset = kn_dstep(move->offset, way.normal, -way.distance);
        room = room_at(move, &nearest);
    }
    if (room >= -move->skin) room = make_room(move, room, nearest);
    move->mover->report.is_crushed = room < -kn_dmax(tolerance, move->skin);
    set_stopping_gap(move, room);
}

void kn_yield(kn_move *move, bool may_be_picked_up) {
    ride(move);
    if (may_be_picked_up) get_picked_up(move);
    get_pushed_out(move);
}
