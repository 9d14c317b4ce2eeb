// The mover's own pieces, and the obstacles around it.
#include "collision/mover/move.h"
#include "world/tree.h"

#include <string.h>

static void make_piece(kn_piece *piece, const kn_convex *part) {
    piece->is_box = kn_rounded_box_of(part, &piece->box);
    if (piece->is_box) return;
    piece->box = (kn_rounded_box){ part->bounds.center, part->bounds.half, 0 };
    piece->convex = *part;
}

// A round piece stays round, even under a non-uniform scale.
static void map_piece(kn_piece *piece, const kn_dpose *map, bool is_3d) {
    kn_convex part = piece->is_box ? kn_convex_of_box(&piece->box, is_3d) : piece->convex;
    double min_scale = INFINITY;
    for (int axis = 0; axis < 2 + is_3d; axis++)
        min_scale = kn_dmin(min_scale, kn_dlength(map->basis.column[axis]));
    part.basis = kn_basis_mul(&map->basis, &part.basis);
    part.origin = kn_dpose_apply(map, part.origin);
    part.radius *= min_scale;
    part.bounds = kn_dbox_mapped(map, part.bounds);
    make_piece(piece, &part);
}

static kn_dpose scaling_about(kn_dvec point, double scale) {
    return (kn_dpose){ { { { scale, 0, 0 }, { 0, scale, 0 }, { 0, 0, scale } } },
                       kn_dscale(point, 1 - scale) };
}

// The mover's pieces

typedef struct own_parts {
    kn_move *move;
    kn_dpose scaling;
} own_parts;

static void add_own_part(const kn_convex *part, void *context) {
    const own_parts *it = context;
    kn_mover_system *system = it->move->system;
    if (!KN_RESERVE(&it->move->world->allocator, system->pieces, system->pieces.count + 1)) {
        it->move->is_out_of_memory = true;
        return;
    }
    kn_piece *piece = &system->pieces.items[system->pieces.count++];
    make_piece(piece, part);
    if (it->move->scale != 1) map_piece(piece, &it->scaling, it->move->is_3d);
}

KN_NEVER_INLINE void list_own_parts(kn_move *move) {
    own_parts it = { move, scaling_about(kn_inner_point_of(move->body), move->scale) };
    move->bounds = kn_dbox_mapped(&it.scaling, kn_bounds_of_kinematic(move->body));
    kn_world_shape world_shape;
    if (!kn_world_shape_of(move->world, move->slot, &world_shape)) return;
    kn_probe everywhere = { kn_dbox_grown(world_shape.bounds, move->skin), kn_dzero, &(double){ 0 } };
    kn_world_shape_visit(&world_shape, &everywhere, add_own_part, &it);
}

KN_ALWAYS_INLINE void set_scale(kn_move *move, double scale) {
    kn_mover_system *system = move->system;
    const kn_rounded_box *box = &move->body->box;
    move->scale = scale;
    system->pieces.count = 0;
    if (move->body->is_box && KN_RESERVE(&move->world->allocator, system->pieces, 1)) {
        kn_piece *piece = &system->pieces.items[system->pieces.count++];
        piece->box = (kn_rounded_box){ box->center, kn_dscale(box->half, scale), box->radius * scale };
        piece->is_box = true;
        move->bounds = kn_rounded_box_bounds(&piece->box, move->is_3d);
    } else {
        list_own_parts(move);
    }
    move->pieces = system->pieces.items;
    move->piece_count = system->pieces.count;
    move->shape = move->piece_count == 1 ? move->shape + 1 : 0;
}

void kn_set_move_scale(kn_move *move, double scale) {
    set_scale(move, scale);
}

void kn_begin_move(kn_move *move, kn_world *world, uint32_t slot) {
    kn_mover *mover = kn_mover_at(world, slot);
    move->world = world;
    move->system = kn_system_of(world);
    move->slot = slot;
    move->mover = mover;
    move->body = kn_kinematic_at(move->system, slot);
    move->crush = mover->has_crush ? &mover->crush : NULL;
    move->substep = NULL;
    move->crowd = NULL;
    move->start_floor = NULL;
    move->measured_at = kn_dzero;
    move->offset = mover->has_crush ? kn_dnegate(mover->crush.lift) : kn_dzero;
    move->shape = 0;
    move->up = mover->up;
    move->tolerance = kn_tolerance_of(move->body);
    move->kept_gap = move->skin = move->body->skin;
    move->stopping_gap = move->skin / 2;
    move->region = (kn_rounded_box){ kn_dzero, kn_dzero, -1 };
    move->is_3d = move->body->is_3d;
    move->is_clear = move->is_near_change = move->is_near_trigger = move->has_followers =
        move->is_out_of_memory = false;
    move->system->obstacles.count = move->system->penetrations.count = 0;
    set_scale(move, mover->has_crush ? 1 - mover->crush.shrinkage : 1);
}

// The obstacles of one collider

typedef struct collector {
    kn_move *move;
    kn_probe probe; ///< Relative to the collider's current pose.
    uint32_t slot;
    const kn_kinematic *body;
    kn_obstacle_role role;
    bool joins_tiles;
} collector;

// Null if memory runs out. The caller fills in the piece.
static inline kn_obstacle *add_obstacle(const collector *it, kn_part part, bool is_one_way) {
    kn_mover_system *system = it->move->system;
    if (!KN_RESERVE(&it->move->world->allocator, system->obstacles, system->obstacles.count + 1)) {
        it->move->is_out_of_memory = true;
        return NULL;
    }
    kn_obstacle *obstacle = &system->obstacles.items[system->obstacles.count++];
    obstacle->slot = it->slot;
    obstacle->part = part;
    obstacle->role = it->role;
    obstacle->is_one_way = is_one_way;
    obstacle->tile_count = 1;
    it->move->is_near_trigger |= is_one_way;
    obstacle->is_mover = it->body->is_mover;
    obstacle->moves = obstacle->is_touching = false;
    obstacle->measured_shape = 0;
    return obstacle;
}

static void add_part(const kn_convex *part, void *context) {
    const collector *it = context;
    it->move->is_near_trigger |= part->solidity == KN_NOT_SOLID;
    if (part->solidity == KN_NOT_SOLID) return;
    kn_obstacle *obstacle = add_obstacle(it, part->part, part->solidity == KN_ONE_WAY);
    if (obstacle) make_piece(&obstacle->piece, part);
}

typedef struct tiling {
    const kn_collider *collider;
    kn_dvec corner, size; ///< The grid's corner, and a tile's size.
} tiling;

KN_NEVER_INLINE void add_shaped_tile(collector *it, const tiling *tiles, kn_part part, uint32_t tile) {
    kn_frame frame = { .basis = { { kn_widen(it->body->axes[0]), kn_widen(it->body->axes[1]), kn_dzero } },
                       .origin = tiles->corner };
    frame.round_scale = it->body->axes[0].x == it->body->axes[1].y ? it->body->axes[0].x : 0;
    kn_visit_tile(&(kn_part_visit){ tiles->collider, &it->probe, add_part, it, 0, part }, &frame, tile);
}

// The fast path for an axis-aligned grid. Most tiles are plain boxes, and a run in a row is merged into one.
static void add_tiles(collector *it) {
    const kn_collider *collider = kn_collider_at(it->move->world, it->slot);
    const kn_tile_grid *grid = &collider->grid->def;
    double x_scale = it->body->axes[0].x, y_scale = it->body->axes[1].y;
    kn_dvec size = { grid->tile_size.x * x_scale, grid->tile_size.y * y_scale, 0 };
    const tiling tiles = { collider,
                           { it->body->box.center.x - grid->columns * size.x / 2,
                             it->body->box.center.y - grid->rows * size.y / 2, 0 },
                           size };
    // The grid's bounds include the tiles' overhang.
    kn_dvec between = kn_dsub(it->probe.box.center, it->body->box.center),
            reach = kn_dadd(it->probe.box.half, it->body->box.half);
    const double *per_unit = it->body->tiles_per_unit;
    kn_index_range columns = kn_tiles_between((between.x - reach.x) * per_unit[0] + grid->columns,
                                              (between.x + reach.x) * per_unit[0], grid->columns),
                   rows = kn_tiles_between((between.y - reach.y) * per_unit[1] + grid->rows,
                                           (between.y + reach.y) * per_unit[1], grid->rows);
    for (int32_t row = rows.first; row < rows.first + rows.count; row++) {
        const uint32_t *in_row = grid->tiles + (size_t)row * (size_t)grid->columns;
        for (int32_t column = columns.first, end = column + columns.count, count; column < end;
             column += count) {
            uint32_t tile = in_row[column];
            count = 1;
            if (!(tile & ~KN_TILE_FLIPS)) continue;
            const kn_tile_kind *kind = &grid->kinds[(tile & ~KN_TILE_FLIPS) - 1];
            kn_part part = { .column = column, .row = row };
            kn_solidity solidity =
                kn_fills_tile(kind, grid->tile_size) ? kn_solidity_of(collider, kind->shapes) : KN_NOT_SOLID;
            if (solidity == KN_NOT_SOLID) {
                add_shaped_tile(it, &tiles, part, tile);
                continue;
            }
            // A penetration is identified by its part, so tiles are not merged in a change or crush.
            while (it->joins_tiles && column + count < end && in_row[column + count] == tile)
                count++;
            kn_obstacle *run = add_obstacle(it, part, solidity == KN_ONE_WAY);
            if (!run) return;
            run->tile_count = count;
            run->piece.is_box = true;
            run->piece.box = (kn_rounded_box){ { tiles.corner.x + (column + 0.5 * count) * size.x,
                                                 tiles.corner.y + (row + 0.5) * size.y, 0 },
                                               { 0.5 * count * size.x, 0.5 * size.y, 0 },
                                               0 };
        }
    }
}

KN_NEVER_INLINE void add_world_shape(collector *it) {
    kn_world_shape world_shape;
    if (kn_world_shape_of(it->move->world, it->slot, &world_shape))
        kn_world_shape_visit(&world_shape, &it->probe, add_part, it);
}

// A mover that has outgrown its room is an obstacle at the shrunk size at which it moves. Otherwise it could
// walk into another mover, and push that one away.
KN_NEVER_INLINE void shrink_obstacles(const collector *it, uint32_t first, const kn_crush *crush) {
    kn_dpose scaling = scaling_about(kn_inner_point_of(it->body), 1 - crush->shrinkage);
    scaling.origin = kn_dsub(scaling.origin, crush->lift);
    for (uint32_t i = first; i < it->move->system->obstacles.count; i++)
        map_piece(&it->move->system->obstacles.items[i].piece, &scaling, it->move->is_3d);
}

// Null unless the collider is a mover with crush state.
static inline const kn_crush *crush_of(const collector *it) {
    if (!it->body->is_mover) return NULL;
    const kn_change *change = it->move->substep ? kn_change_of(it->move->system, it->body) : NULL;
    if (change && change->is_solved && change->solve_count) return &change->outcome.crush;
    const kn_mover *mover = kn_mover_at(it->move->world, it->slot);
    return mover->has_crush ? &mover->crush : NULL;
}

static inline void add_parts(collector *it) {
    uint32_t first = it->move->system->obstacles.count;
    if (it->body->is_box) {
        kn_obstacle *obstacle = add_obstacle(it, (kn_part){ 0, 0, 0, 0 }, it->body->is_one_way);
        if (obstacle) obstacle->piece.box = it->body->box, obstacle->piece.is_box = true;
    } else if (it->body->is_tiles && kn_dis_zero(it->probe.motion)) {
        add_tiles(it);
    } else {
        add_world_shape(it);
    }
    const kn_crush *crush = crush_of(it);
    if (crush && crush->shrinkage > 0) shrink_obstacles(it, first, crush);
}

static void shift_piece(kn_piece *piece, kn_dvec shift) {
    piece->box.center = kn_dadd(piece->box.center, shift);
    if (piece->is_box) return;
    piece->convex.origin = kn_dadd(piece->convex.origin, shift);
    piece->convex.bounds = kn_dbox_moved(piece->convex.bounds, shift);
}

// `shift` is from where the collider's entity is to where its path ends.
static void add_parts_on_path(collector *it, const kn_screw_path *path, kn_dvec shift, kn_substep substep) {
    kn_move *move = it->move;
    double until = substep.now + (substep.end - substep.now) * substep.share;
    kn_dpose from_now = kn_screw_path_map(path, substep.now, 1),
             from_then = kn_screw_path_map(path, until, 1);
    kn_dbox start = kn_dbox_mapped(&from_now, it->probe.box),
            end = kn_dbox_mapped(&from_then, kn_dbox_moved(it->probe.box, it->probe.motion));
    it->probe.motion = kn_dsub(end.center, start.center);
    end.center = start.center;
    it->probe.box = kn_dbox_moved(kn_dbox_merged(start, end), kn_dnegate(shift));
    uint32_t first = move->system->obstacles.count;
    add_parts(it);

    kn_dpose back = kn_screw_path_map(path, 1, substep.now),
             ahead = kn_screw_path_map(path, substep.now, substep.end);
    for (uint32_t i = first; i < move->system->obstacles.count; i++) {
        kn_obstacle *obstacle = &move->system->obstacles.items[i];
        kn_dvec motion = ahead.origin;
        if (!path->slice_count) {
            shift_piece(&obstacle->piece, kn_dadd(shift, back.origin));
        } else if (substep.now < 1) {
            // Within a slice the obstacle moves linearly, with the velocity of its closest point.
            map_piece(&obstacle->piece, &back, move->is_3d);
            kn_dvec point =
                move->piece_count
                    ? kn_separate_pieces(move->pieces, move->offset, &obstacle->piece, move->is_3d).point
                    : kn_dzero;
            motion = kn_dsub(kn_dpose_apply(&ahead, point), point);
        }
        obstacle->motion = kn_dscale(motion, substep.share);
        obstacle->moves = !kn_dis_zero(obstacle->motion);
    }
}

// Choosing the obstacles

static inline bool passes_filters(kn_move *move, uint32_t slot, const kn_kinematic *body) {
    const kn_world *world = move->world;
    if (!(body->may_block || move->body->may_block) || (body->is_soft && move->body->is_soft) ||
        !kn_passes_mover_filters(world, move->slot, move->body, slot, body))
        return false;
    bool is_own = kn_node_at(world, move->slot)->first_child && kn_tree_is_within(world, slot, move->slot);
    move->is_near_trigger |= is_own;
    return !is_own;
}

static inline bool rides_on(const kn_move *move, uint32_t rider) {
    return (move->body->may_have_riders || move->substep) &&
           kn_mover_at(move->world, rider)->report.floor.bits == kn_entity_at(move->world, move->slot).bits;
}

static inline void collect_for_own_move(collector *it) {
    kn_move *move = it->move;
    const kn_kinematic *body = it->body;
    move->is_near_change |= kn_is_pending(body);
    if (body->is_mover && (!body->may_block || rides_on(move, it->slot))) {
        move->has_followers |= move->body->may_block;
        return;
    }
    add_parts(it);
}

// Takes a copy, since it changes the probe.
KN_NEVER_INLINE void collect_during_change(collector copy) {
    collector *it = &copy;
    const kn_move *move = it->move;
    const kn_kinematic *body = it->body;
    const kn_change *change = kn_change_of(move->system, body);
    kn_substep substep = *move->substep;
    if (!body->may_block) return;
    for (uint32_t i = 0; i < substep.let_through_count; i++) {
        if (substep.let_through[i] == it->slot) return;
    }
    bool is_waiting = body->is_mover && !(change && change->is_solved);
    if (is_waiting && rides_on(move, it->slot)) return;
    if (is_waiting && substep.pushes_movers) it->role = KN_OBSTACLE_YIELDING;
    // A walk that is simulated again must stop short of the blocked rider, and not be pushed by it.
    if (is_waiting ||
        (body->is_mover && kn_change_of(move->system, move->body)->has_walked && rides_on(move, it->slot)))
        substep.now = substep.end = 0;

    // A mover that has walked has already slid round the solid movers in its way.
    bool has_come_round = change && change->has_walked && !change->solve_count && move->body->may_block &&
                          move->mover->report.floor.bits != kn_entity_at(move->world, it->slot).bits;
    if (change && substep.ignores_mirrored && change->path.is_mirrored) return;
    if (change && change->moves && !has_come_round) {
        add_parts_on_path(it, &change->path, change->is_solved ? change->outcome.offset : kn_dzero, substep);
    } else {
        add_parts(it);
    }
}

static void mark_penetrating(kn_mover_system *system) {
    for (uint32_t i = 0; i < system->obstacles.count; i++) {
        kn_obstacle *obstacle = &system->obstacles.items[i];
        for (uint32_t j = 0; j < system->penetrations.count; j++) {
            const kn_penetration *penetration = &system->penetrations.items[j];
            if (penetration->slot == obstacle->slot &&
                memcmp(&penetration->part, &obstacle->part, sizeof(kn_part)) == 0)
                obstacle->role = KN_OBSTACLE_PENETRATING;
        }
    }
}

KN_ALWAYS_INLINE void collect(kn_move *move, kn_dbox box, kn_dvec motion) {
    static const double limit = 1;
    kn_mover_system *system = move->system;
    system->obstacles.count = 0;
    move->start_floor = NULL;
    collector it = {
        move, { box, motion, &limit }, 0,
        NULL, KN_OBSTACLE_HARD,        !move->substep && !move->crush && !move->mover->report.is_crushed
    };
    for (uint32_t i = 0; i < system->candidates.count; i++) {
        it.slot = (uint32_t)system->candidates.items[i] & KN_SLOT_MASK;
        it.body = kn_kinematic_at(system, it.slot);
        if (!passes_filters(move, it.slot, it.body)) continue;
        if (move->substep) {
            collect_during_change(it);
        } else {
            collect_for_own_move(&it);
        }
    }
    if (system->penetrations.count) mark_penetrating(system);
}

void kn_collect_obstacles(kn_move *move) {
    const kn_rounded_box *region = &move->region;
    kn_dbox box = kn_bounds_of_kinematic(move->body);
    collect(move,
            kn_dbox_grown((kn_dbox){ kn_dadd(box.center, region->center), kn_dadd(box.half, region->half) },
                          region->radius),
            kn_dzero);
}

void kn_collect_obstacles_along(kn_move *move, kn_dvec motion, double margin) {
    kn_dbox box = kn_bounds_of_kinematic(move->body);
    double length = kn_dlength(motion);
    bool is_found;
    if (length <= 2 * kn_dlargest(box.half)) {
        // A short way gets a region that its slides will stay in too.
        move->region = (kn_rounded_box){ move->offset, kn_dzero, length + margin + 4 * move->skin };
        kn_envelope reach = kn_envelope_of(move->body, &move->region);
        is_found = kn_find_neighbors(move->world, move->slot, move->body, move->mover, &reach);
        if (is_found) kn_collect_obstacles(move);
    } else {
        kn_invalidate_obstacles(move);
        box = kn_dbox_grown(kn_dbox_moved(box, move->offset), margin);
        is_found = kn_find_neighbors_along(move->world, move->slot, box, motion);
        if (is_found) collect(move, box, motion);
    }
    if (!is_found)
        move->is_out_of_memory = true, move->system->obstacles.count = move->system->candidates.count = 0;
}
