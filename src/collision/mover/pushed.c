// Getting a mover out of the solids that have run into it, or that it was put in.
#include "collision/mover/mover.h"

enum {
    MAX_NUDGES = 4
};

// A way out that is longer than this many times the overlap is a jump across the room, not a push.
#define LONGEST_PUSH 3.0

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

void kn_slide_clear_of(kn_move *move, uint32_t slot, kn_dvec motion) {
    move->ignored = slot;
    kn_measure_room(move);
    kn_slide(move, motion);
    move->ignored = 0;
}

// Opens the gap to the whole skin, one solid at a time. Where there is no room for that, the best try stands.
static double make_room(kn_move *move, double room, kn_meeting *nearest) {
    kn_move tried = *move;
    kn_meeting next = *nearest;
    double next_room = room;
    for (int i = 0; i < MAX_NUDGES && next_room >= -move->skin && next_room < 0.75 * move->skin; i++) {
        tried.offset = kn_dstep(tried.offset, next.separation.normal, move->skin - next_room);
        next_room = room_at(&tried, &next);
        if (next_room > room) room = next_room, move->offset = tried.offset, *nearest = next;
    }
    return room;
}

// In a straight line, and through whatever it is in: for one that was put in the ground, or has a clear way.
static double step_out(kn_move *move, double room, kn_meeting *nearest) {
    kn_separation way;
    if (!kn_find_way_out(kn_solids_around(move), move->offset, move->up, -LONGEST_PUSH * room, &way))
        return room;
    move->offset = kn_dstep(move->offset, way.normal, -way.distance);
    return room_at(move, nearest);
}

// Sliding, as its own moves do: for one that is pushed up a slope or along a wall.
static double give_way(kn_move *move, double room, kn_meeting *nearest) {
    kn_move tried = *move;
    kn_meeting next;
    kn_slide_clear_of(&tried, nearest->slot, kn_dscale(nearest->separation.normal, move->skin - room));
    double next_room = room_at(&tried, &next);
    if (next_room <= room) return room;
    move->offset = tried.offset;
    *nearest = next;
    return next_room;
}

void kn_get_pushed_out(kn_move *move) {
    kn_mover *mover = move->mover;
    kn_meeting nearest = { .slot = 0 };
    move->yields_to_pusher_only = mover->pusher.bits != 0;
    double room = room_at(move, &nearest), tolerance = kn_figure_tolerance(&move->figure, move->offset);
    if (room < -move->skin && !mover->pusher.bits) {
        mover->pusher = kn_entity_at(move->world, nearest.slot);
        move->yields_to_pusher_only = true;
    }

    // Once crushed it goes deeper with each step, and a straight way out would at last lead through the
    // floor.
    if (room < -move->skin && !mover->report.is_crushed) room = step_out(move, room, &nearest);
    room = make_room(move, room, &nearest);
    for (int i = 0; i < MAX_NUDGES && room < -tolerance / 2; i++) {
        double before = room;
        room = give_way(move, room, &nearest);
        if (room == before) break;
    }
    mover->report.is_crushed = room < -kn_dmax(tolerance, move->skin);
    move->yields_to_pusher_only = false;
    set_stopping_gap(move, room);
}
