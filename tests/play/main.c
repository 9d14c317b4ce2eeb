// Whatever is done in a closed room, no mover gets out of its half, is left inside a solid without being
// crushed, shakes at rest or sticks. KANAME_TEST_EFFORT multiplies the rooms, and KANAME_PLAY_SEED plays just
// one.
#include "play.h"
#include "saving.h"
#include "specimens.h"

#include <math.h>
#include <stdlib.h>

enum {
    ROOMS = 40,
    FRAMES = 400,
    FRAMES_TO_SETTLE = 150,
    FRAMES_AT_REST = 20
};

#define SKIN 0.01f

static uint32_t seed_now;
static int frame_now;

#define check(condition, who, format, ...)                                                                   \
    do {                                                                                                     \
        if (!(condition))                                                                                    \
            fail_msg("seed %u, frame %d, id %d: " format, seed_now, frame_now, (int)(who)->id, __VA_ARGS__); \
    } while (0)

static float depth_in(const play *it, kn_entity entity, kn_entity other) {
    kn_contact2 flat;
    kn_contact3 deep;
    assert_ok(it->room.is_3d ? kn_entities_contact3(it->world, entity, other, &deep)
                             : kn_entities_contact2(it->world, entity, other, &flat));
    return it->room.is_3d ? deep.depth : flat.depth;
}

static void check_actor(const play *it, const actor *who) {
    kn_vec3 heart = heart_of(it, who);
    check(heart.x * who->side > 0 && fabsf(heart.x) < HALF_SIDE && fabsf(heart.y) < HALF_SIDE &&
              fabsf(heart.z) < HALF_SIDE,
          who, "it is out, at %g, %g, %g", heart.x, heart.y, heart.z);

    kn_entity entity = entity_of(it, who->id), overlapping[8];
    if (kn_mover_report3(it->world, entity).is_crushed) return;
    int32_t count = kn_query_entity(it->world, entity, overlapping, COUNT_OF(overlapping));
    for (int32_t i = 0; i < count && i < COUNT_OF(overlapping); i++) {
        kn_collider_def def = kn_collider_get(it->world, overlapping[i]);
        if (!def.solid || def.groups == MOVERS) continue;
        float depth = depth_in(it, entity, overlapping[i]);
        check(depth <= 1.5f * SKIN, who, "it is %g deep in id %d", depth,
              (int)kn_entity_id(it->world, overlapping[i]));
    }
}

static void stop_everything(play *it) {
    for (int i = 0; i < PROP_COUNT; i++) {
        assert_ok(kn_entity_set_velocity3(it->world, entity_of(it, it->room.props[i]), kn_vec3_zero));
        assert_ok(kn_entity_set_spin(it->world, entity_of(it, it->room.props[i]), 0));
    }
    for (actor *who = it->actors; who < it->actors + it->actor_count; who++) {
        assert_ok(kn_entity_set_velocity3(it->world, entity_of(it, who->id), kn_vec3_zero));
        who->heading = random_place(&it->room, &it->random, random_chance(&it->random, 80) ? 4 : 0);
    }
}

// Each presses on one way. It may still be creeping along something, but it must not go to and fro.
static void check_rest(play *it) {
    stop_everything(it);
    for (int frame = 0; frame < FRAMES_TO_SETTLE; frame++)
        walk_frame(it);
    kn_vec3 last[MOST_ACTORS], last_move[MOST_ACTORS] = { { 0, 0, 0 } };
    int reversals[MOST_ACTORS] = { 0 };
    for (int frame = 0; frame <= FRAMES_AT_REST; frame++, walk_frame(it)) {
        for (int i = 0; i < it->actor_count; i++) {
            kn_vec3 heart = heart_of(it, &it->actors[i]),
                    move = frame ? kn_vec3_sub(heart, last[i]) : kn_vec3_zero;
            last[i] = heart;
            check_actor(it, &it->actors[i]);
            if (kn_vec3_length(move) < 2 * SKIN) continue;
            reversals[i] += kn_vec3_dot(kn_vec3_normalize(move), kn_vec3_normalize(last_move[i])) < -0.9f;
            last_move[i] = move;
            check(reversals[i] < 4, &it->actors[i], "it shakes by %g", kn_vec3_length(move));
        }
    }
}

// Once the room is empty, each can cross it alone.
static void check_freedom(play *it) {
    assert_ok(kn_entity_set_enabled(it->world, entity_of(it, it->room.furniture), false));
    for (actor *who = it->actors; who < it->actors + it->actor_count; who++) {
        kn_entity entity = entity_of(it, who->id);
        kn_collider_def def = kn_collider_get(it->world, entity);
        def.ignores = MOVERS;
        assert_ok(kn_collider_set(it->world, entity, &def));
        assert_ok(kn_entity_set_parent_keep_pose(it->world, entity, kn_entity_null));
        assert_ok(kn_entity_set_scale3(it->world, entity, kn_vec3_one));
    }
    for (int frame = 0; frame < 80; frame++, walk_frame(it)) {
        for (actor *who = it->actors; who < it->actors + it->actor_count; who++) {
            kn_vec3 way = kn_vec3_sub((kn_vec3){ who->side * HALF_SIDE / 2, 0, 0 }, heart_of(it, who));
            if (!it->is_top_down) way.y = 0;
            who->heading = kn_vec3_scale(way, fminf(1, 4 / kn_vec3_length(way)));
        }
    }
    for (actor *who = it->actors; who < it->actors + it->actor_count; who++) {
        kn_vec3 heart = heart_of(it, who);
        check(fabsf(heart.x - who->side * HALF_SIDE / 2) + fabsf(heart.z) < 1 &&
                  !kn_mover_report3(it->world, entity_of(it, who->id)).is_crushed,
              who, "it is stuck at %g, %g, %g", heart.x, heart.y, heart.z);
    }
}

static void for_each_seed(kn_world *world, int count, void (*run)(kn_world *world)) {
    const char *only = getenv("KANAME_PLAY_SEED");
    seed_now = only ? (uint32_t)strtoul(only, NULL, 10) : 0;
    for (int left = only ? 1 : case_count(count); left > 0; left--, seed_now++)
        run(world);
}

static void play_one_room(kn_world *world) {
    play it = begin_play(world, seed_now);
    for (frame_now = 0; frame_now < FRAMES; frame_now++) {
        play_frame(&it);
        for (const actor *who = it.actors; who < it.actors + it.actor_count; who++)
            check_actor(&it, who);
    }
    assert_true(it.actor_count > MOST_ACTORS / 2);
    check_rest(&it);
    check_freedom(&it);
}

WORLD_TEST(no_mover_gets_out_shakes_or_sticks) {
    for_each_seed(world, ROOMS, play_one_room);
}

// Saves and loads, rolls back, asks questions, and adds things far away.
static void meddle(play *it) {
    kn_world *world = it->world;
    uint32_t choice = random_below(&it->interruptions, 400);
    kn_vec3 place = kn_vec3_add(it->room.center, random_place(&it->room, &it->interruptions, HALF_SIDE));
    if (choice < 2) {
        carry_over(world, world, choice ? AS_KNB : AS_JSON);
    } else if (choice == 2) {
        kn_snapshot snapshot = kn_snapshot_take(world);
        assert_ok(kn_world_step(world, STEP));
        assert_ok(kn_snapshot_restore(world, snapshot));
        kn_snapshot_destroy(world, snapshot);
    } else if (choice == 3) {
        kn_entity far = kn_entity_create(
            world, &(kn_entity_def){ .position = { place.x - 3000, place.y, place.z }, .size = { 9, 9, 9 } });
        assert_ok(kn_collider_add(
            world, far,
            &(kn_collider_def){ .shape = it->room.is_3d ? KN_SHAPE_BOX : KN_SHAPE_RECT, .solid = true }));
        if (place.y > it->room.center.y) assert_ok(kn_mover_add(world, far, NULL));
        assert_ok(kn_entity_set_velocity2(world, far, (kn_vec2){ -place.x / 10, 9 }));
    } else if (choice < 40) {
        kn_query_point2(world, (kn_vec2){ place.x, place.y }, NULL, NULL, 0);
        kn_query_point3(world, place, NULL, NULL, 0);
    }
}

static void play_twice(kn_world *world) {
    test_world other;
    play plain = begin_play(world, seed_now),
         meddled = begin_play(test_world_open(&other, KN_SIMD_BEST), seed_now);
    meddled.interrupt = meddle;
    for (frame_now = 0; frame_now < FRAMES / 2; frame_now++) {
        play_frame(&plain);
        play_frame(&meddled);
        assert_int_equal(meddled.actor_count, plain.actor_count);
        for (int i = 0; i < plain.actor_count; i++) {
            kn_vec3 apart =
                kn_vec3_sub(heart_of(&plain, &plain.actors[i]), heart_of(&meddled, &meddled.actors[i]));
            check(kn_vec3_length(apart) == 0, &plain.actors[i], "the two are %g apart",
                  kn_vec3_length(apart));
        }
    }
    test_world_close(&other);
}

WORLD_TEST(saves_queries_and_things_far_away_change_no_bit) {
    for_each_seed(world, ROOMS / 2, play_twice);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(no_mover_gets_out_shakes_or_sticks),
        WORLD_TEST_ENTRY(saves_queries_and_things_far_away_change_no_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
