#include "play.h"

#include <math.h>

static void pause_for_breath(play *it) {
    if (it->interrupt) it->interrupt(it);
}

kn_vec3 heart_of(const play *it, const actor *who) {
    kn_entity entity = entity_of(it, who->id);
    kn_collider_def def = kn_collider_get(it->world, entity);
    kn_vec3 local = { def.offset[0], def.offset[1], def.offset[2] },
            middle = kn_entity_world_center3(it->world, entity);
    kn_vec3 heart = kn_entity_to_world3(it->world, entity, local);
    // Plain shapes lie about the middle of the entity's box.
    if (!def.point_count)
        heart = kn_vec3_add(heart, kn_vec3_sub(middle, kn_entity_to_world3(it->world, entity, kn_vec3_zero)));
    return kn_vec3_sub(heart, it->room.center);
}

// Actors

static void give_hitbox(play *it, kn_entity entity, bool is_solid, bool is_off_center) {
    kn_vec3 points[6], offset = random_place(&it->room, &it->random, is_off_center ? 12 : 0);
    kn_collider_def def =
        random_shape(it->room.is_3d, &it->random, random_between(&it->random, 5, 12), points);
    def.offset[0] = offset.x, def.offset[1] = offset.y, def.offset[2] = offset.z;
    def.solid = is_solid, def.groups = MOVERS;
    if (!def.point_count && random_chance(&it->random, 30))
        def.size[0] = def.size[1] = def.size[2] = def.radius = 0;
    assert_ok(
        (kn_collider_exists(it->world, entity) ? kn_collider_set : kn_collider_add)(it->world, entity, &def));
}

// It is put somewhere with nothing in the way but other movers, and often right on top of one.
static void spawn(play *it) {
    actor *who = &it->actors[it->actor_count];
    kn_vec3 place = random_place(&it->room, &it->random, HALF_SIDE - 8);
    if (it->actor_count && random_chance(&it->random, 50)) place = heart_of(it, who - 1);
    kn_vec3 at = kn_vec3_add(place, it->room.center);
    kn_query_filter filter = { .only = WALLS | PROPS };
    bool is_taken = it->room.is_3d ? kn_query_nearest3(it->world, at, 2, &filter, NULL)
                                   : kn_query_nearest2(it->world, (kn_vec2){ at.x, at.y }, 2, &filter, NULL);
    if (is_taken) return;

    kn_entity entity =
        kn_entity_create(it->world, &(kn_entity_def){ .position = { at.x, at.y, at.z },
                                                      .size = { 10, 14, it->room.is_3d ? 10 : 0 },
                                                      .anchor = { 0.5f, 0.5f, it->room.is_3d ? 0.5f : 0 } });
    give_hitbox(it, entity, random_chance(&it->random, 70), false);
    bool steps = random_chance(&it->random, 50), is_soft = random_chance(&it->random, 25);
    assert_ok(
        kn_mover_add(it->world, entity,
                     &(kn_mover_def){ .top_down = it->is_top_down,
                                      .step_height = steps ? 4 : 0,
                                      .snap_distance = steps ? 4 : 0,
                                      .crowd_weight = is_soft ? random_between(&it->random, 1, 5) : 0 }));
    assert_ok(it->room.is_3d ? kn_mover_move3(it->world, entity, kn_vec3_zero)
                             : kn_mover_move2(it->world, entity, kn_vec2_zero));
    *who = (actor){ .id = kn_entity_id(it->world, entity), .side = copysignf(1, place.x) };
    it->actor_count++;
}

static void turn(play *it, kn_entity entity, float most) {
    kn_vec3 euler = kn_vec3_add(kn_entity_euler(it->world, entity), random_vec3(&it->random, -most, most));
    if (random_chance(&it->random, 40)) euler = (kn_vec3){ 0, euler.y, 0 };
    assert_ok(kn_entity_set_euler(it->world, entity, it->room.is_3d ? euler : (kn_vec3){ 0, 0, euler.z }));
}

static void flip(play *it, kn_entity entity) {
    kn_axis axis = (kn_axis)random_below(&it->random, 2);
    assert_ok(kn_entity_set_flipped(it->world, entity, axis, !kn_entity_is_flipped(it->world, entity, axis)));
}

static void rescale(play *it, kn_entity entity, float most) {
    kn_vec3 scale = random_vec3(&it->random, 0.5f, most);
    if (random_chance(&it->random, 60)) scale.y = scale.z = scale.x;
    assert_ok(
        kn_entity_set_scale3(it->world, entity, it->room.is_3d ? scale : (kn_vec3){ scale.x, scale.y, 1 }));
}

static void change_actor(play *it, const actor *who) {
    kn_world *world = it->world;
    kn_entity entity = entity_of(it, who->id);
    kn_vec3 vector = random_place(&it->room, &it->random, 20);
    bool is_solid = kn_collider_get(world, entity).solid, is_child = kn_entity_parent(world, entity).bits;
    switch (random_below(&it->random, 12)) {
    case 0: flip(it, entity); break;
    case 1: turn(it, entity, 3); break;
    case 2: turn(it, entity, 0.1f); break;
    case 3: rescale(it, entity, random_chance(&it->random, 10) ? 12 : 2); break;
    case 4: assert_ok(kn_entity_set_pivot3(world, entity, KN_PIVOT_MAIN, vector)); break;
    case 5: assert_ok(kn_entity_set_pivot_keep_pose3(world, entity, KN_PIVOT_MAIN, vector)); break;
    case 6:
        assert_ok(kn_entity_set_size2(world, entity, (kn_vec2){ 3 + fabsf(vector.x), 3 + fabsf(vector.y) }));
        break;
    case 7: assert_ok(kn_entity_set_anchor2(world, entity, (kn_vec2){ vector.x / 10, vector.y / 10 })); break;
    case 8: give_hitbox(it, entity, is_solid, true); break;
    case 9:
        assert_ok(kn_collider_remove(world, entity));
        pause_for_breath(it);
        give_hitbox(it, entity_of(it, who->id), is_solid, true);
        break;
    case 10:
        assert_ok(kn_entity_set_parent_keep_pose(world, entity,
                                                 is_child ? kn_entity_null : entity_of(it, it->carrier)));
        break;
    default: assert_ok(kn_mover_drop_through(world, entity));
    }
}

static void walk(play *it, actor *who) {
    kn_entity entity = entity_of(it, who->id);
    kn_vec3 motion = who->heading;
    if (!it->is_top_down) {
        who->fall = fminf(who->fall + 0.25f, 10);
        motion.y = it->room.is_3d ? -who->fall : who->fall;
    }
    assert_ok(it->room.is_3d ? kn_mover_move3(it->world, entity, motion)
                             : kn_mover_move2(it->world, entity, (kn_vec2){ motion.x, motion.y }));
    kn_move_report3 report = kn_mover_report3(it->world, entity);
    if (who->fall > 0 ? report.on_floor : report.on_ceiling) who->fall = 0;
}

static void steer(play *it, actor *who) {
    static const float strides[] = { 0, 0.01f, 1, 1, 3, 3, 20, 500 };
    if (random_chance(&it->random, 3)) {
        float stride = strides[random_below(&it->random, COUNT_OF(strides))];
        who->heading = random_place(&it->room, &it->random, stride);
    }
    if (random_chance(&it->random, 2)) who->fall = -6;
    if (random_chance(&it->random, 1)) {
        kn_vec3 velocity = random_place(&it->room, &it->random, random_chance(&it->random, 30) ? 200 : 0);
        assert_ok(kn_entity_set_velocity3(it->world, entity_of(it, who->id), velocity));
    }
}

// Solids

static void change_prop(play *it, kn_entity prop) {
    static const float speeds[] = { 0, 30, 120, 120, 600, 20000 };
    kn_world *world = it->world;
    float speed = speeds[random_below(&it->random, COUNT_OF(speeds))];
    switch (random_below(&it->random, 10)) {
    case 0: flip(it, prop); break;
    case 1: turn(it, prop, 2); break;
    case 2: rescale(it, prop, 2); break;
    case 3: assert_ok(kn_entity_set_enabled(world, prop, !kn_entity_is_enabled(world, prop))); break;
    case 4:
        assert_ok(kn_entity_teleport3(world, prop, random_place(&it->room, &it->random, HALF_SIDE)));
        break;
    case 5:
        assert_ok(kn_entity_set_position3(world, prop, random_place(&it->room, &it->random, 3 * HALF_SIDE)));
        break;
    case 6:
        assert_ok(kn_entity_set_spin(world, prop, random_chance(&it->random, 50) ? speed / 100 : 0));
        break;
    default: assert_ok(kn_entity_set_velocity3(world, prop, random_place(&it->room, &it->random, speed)));
    }
}

// They go through the walls, and then come back.
static void turn_back(const play *it, kn_entity prop) {
    kn_vec3 at = kn_entity_position3(it->world, prop), velocity = kn_entity_velocity3(it->world, prop);
    if (kn_vec3_length(at) > 1.5f * HALF_SIDE && kn_vec3_dot(at, velocity) > 0)
        assert_ok(kn_entity_set_velocity3(it->world, prop, kn_vec3_scale(velocity, -1)));
}

static void change_carrier(play *it) {
    kn_entity carrier = entity_of(it, it->carrier);
    switch (random_below(&it->random, 5)) {
    case 0: flip(it, carrier); break;
    case 1: turn(it, carrier, 1); break;
    case 2:
        assert_ok(kn_entity_translate3(it->world, carrier, random_place(&it->room, &it->random, 3)));
        break;
    default:
        assert_ok(kn_entity_set_position3(
            it->world, carrier, kn_vec3_add(it->room.center, random_place(&it->room, &it->random, 200))));
    }
}

static void dig_or_build(play *it) {
    int32_t column = 1 + (int32_t)random_below(&it->random, 12),
            row = 9 + (int32_t)random_below(&it->random, 4);
    assert_ok(kn_collider_set_tile(it->world, entity_of(it, it->room.grid), column, row,
                                   random_below(&it->random, 4)));
}

// Frames

play begin_play(kn_world *world, uint32_t seed) {
    play it = {
        .world = world, .random = { seed }, .is_top_down = seed % 3 == 0, .interruptions = { ~(uint64_t)seed }
    };
    assert_ok(kn_world_reset(world));
    it.room = make_room(world, seed, &it.random);
    it.carrier = kn_entity_id(
        world,
        kn_entity_create(world, &(kn_entity_def){ .position = { it.room.center.x, it.room.center.y } }));
    return it;
}

void play_frame(play *it) {
    if (it->actor_count < MOST_ACTORS && random_chance(&it->random, 25)) spawn(it);
    if (it->room.grid >= 0 && random_chance(&it->random, 5)) dig_or_build(it);
    if (random_chance(&it->random, 3)) change_carrier(it);
    for (int i = 0; i < PROP_COUNT; i++) {
        if (random_chance(&it->random, 3)) change_prop(it, entity_of(it, it->room.props[i]));
        turn_back(it, entity_of(it, it->room.props[i]));
    }
    for (actor *who = it->actors; who < it->actors + it->actor_count; who++) {
        pause_for_breath(it);
        steer(it, who);
        while (random_chance(&it->random, 4))
            change_actor(it, who);
        pause_for_breath(it);
        if (random_chance(&it->random, 90)) walk(it, who);
    }
    pause_for_breath(it);
    assert_ok(kn_world_step(it->world, STEP));
}

void walk_frame(play *it) {
    for (actor *who = it->actors; who < it->actors + it->actor_count; who++)
        walk(it, who);
    assert_ok(kn_world_step(it->world, STEP));
}
