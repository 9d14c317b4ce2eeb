// A steady frame allocates nothing, and any allocation may fail without harm.
#include "event_log.h"

#include <stdio.h>
#include <string.h>

// A steady frame

enum {
    BULLET = 1,
    ENEMY = 2,
    PERIOD = 120
};

typedef struct shooter {
    kn_component damage;
    kn_event_type fired;
    kn_entity enemies[100], bullets[60];
    int events;
} shooter;

static void fire(kn_world *world, shooter *game, int frame) {
    kn_entity *bullet = &game->bullets[frame % COUNT_OF(game->bullets)];
    kn_entity_destroy(world, *bullet);
    kn_entity_def def = { .name = frame % 2 ? "bullet" : NULL,
                          .position = { 0, (float)(frame % 60) * 2 },
                          .size = { 2, 2 } };
    *bullet = kn_entity_create(world, &def);
    assert_ok(kn_collider_add(world, *bullet, &(kn_collider_def){ .groups = BULLET, .ignores = BULLET }));
    assert_ok(kn_entity_set_velocity2(world, *bullet, (kn_vec2){ 240, 0 }));
    assert_ok(kn_entity_set_pivot2(world, *bullet, KN_PIVOT_MAIN, (kn_vec2){ 0, 1 }));
    assert_non_null(kn_component_add(world, *bullet, game->damage, NULL));
    kn_entity_once(world, *bullet, KN_EVENT_EXIT, destroy_self, NULL);
    kn_entity_on(world, *bullet, KN_EVENT_UPDATE, count_event, &game->events);
    assert_ok(kn_entity_emit(world, *bullet, game->fired, NULL));

    assert_true(kn_world_find_name(world, kn_entity_name(world, *bullet)).bits);
    assert_same_entity(kn_world_find_id(world, kn_entity_id(world, *bullet)), *bullet);
}

// Half of the enemies stop for half of the time, so that colliders come to rest and wake again.
static void march(kn_world *world, const shooter *game, int frame) {
    for (int i = 0; i < COUNT_OF(game->enemies); i++) {
        if (i % 2 && frame % PERIOD >= PERIOD / 2) continue;
        kn_vec2 position = { (float)(50 + (i * 37 + frame) % PERIOD), (float)(i * 53 % 120) };
        assert_ok(kn_entity_set_position2(world, game->enemies[i], position));
    }
}

static int play(kn_world *world, shooter *game, int frames) {
    int polled = 0;
    for (int frame = 0; frame < frames; frame++) {
        fire(world, game, frame);
        march(world, game, frame);
        assert_ok(kn_world_step(world, STEP));
        for (kn_pair_iter it = kn_world_hits(world, BULLET, ENEMY); kn_pair_next(&it);)
            polled++;
    }
    return polled;
}

WORLD_TEST(a_steady_frame_allocates_nothing) {
    shooter game = { .fired = kn_event_register(world, "fired") };
    game.damage = kn_component_register(world, &(kn_component_def){ .name = "damage", .size = sizeof(int) });
    for (int i = 0; i < COUNT_OF(game.enemies); i++)
        game.enemies[i] = make_block(world, "enemy", 0, &(kn_collider_def){ .groups = ENEMY });
    for (kn_event_type type = KN_EVENT_UPDATE; type <= game.fired; type++)
        kn_world_on(world, type, count_event, &game.events);

    play(world, &game, 3 * PERIOD);
    long allocations = fixture->allocations;
    assert_true(play(world, &game, 10 * PERIOD) > 1000);
    assert_int_equal(fixture->allocations, allocations);
    assert_int_equal(fixture->errors, 0);
}

// Failing allocations

static void refuse_all_memory(test_world *fixture) {
    fixture->failing_from = fixture->allocations + 1;
}

TEST(a_world_that_cannot_be_made_leaks_nothing) {
    test_world fixture;
    test_world_open(&fixture, KN_SIMD_BEST);
    test_world_close(&fixture);
    for (long failing = fixture.allocations; failing > 0; failing--) {
        fixture = (test_world){ .failing_from = failing };
        kn_world_def def = test_world_def(&fixture);
        assert_null(kn_world_create(&def));
        assert_int_equal(fixture.errors, 1);
        assert_int_equal(fixture.live_bytes, 0);
    }
}

WORLD_TEST(looking_up_destroying_and_resetting_need_no_memory) {
    int destroyed = 0;
    kn_entity root = kn_entity_create(world, NULL);
    for (int i = 0; i < 50; i++)
        assert_ok(kn_entity_set_parent(world, make_circle(world, 0, 0, 1), root));
    kn_world_on(world, KN_EVENT_DESTROY, count_event, &destroyed);
    assert_ok(kn_world_step(world, STEP));

    refuse_all_memory(fixture);
    assert_same_entity(kn_world_find_id(world, 50), kn_entity_last_child(world, root));
    assert_same_entity(kn_world_find_name(world, "Entity_0"), root);
    assert_string_equal(kn_entity_name(world, root), "");
    kn_entity_destroy(world, root);
    assert_int_equal(destroyed, 51);
    assert_ok(kn_world_reset(world));
    assert_int_equal(fixture->errors, 0);
}

WORLD_TEST(hits_that_cannot_be_gathered_can_be_asked_for_again) {
    make_block(world, "a", 0, NULL);
    make_block(world, "b", 5, NULL);
    assert_ok(kn_world_step(world, STEP));
    refuse_all_memory(fixture);
    assert_refused(world, kn_world_pairs(world, KN_EVENT_HIT).count, KN_ERROR_MEMORY);
    fixture->failing_from = 0;
    assert_int_equal(kn_world_pairs(world, KN_EVENT_HIT).count, 1);
}

// A script is run once for each allocation that it makes, with that one failing. The call that fails is
// made again, and from there on the scene must be the one that it would have been.

enum {
    ACTORS = 24,
    ROUNDS = 12
};

typedef struct script {
    test_world fixture;
    kn_component type;
    kn_event_type ping;
    kn_entity actors[ACTORS];
    int pings;
    int enters[ACTORS][ACTORS], exits[ACTORS][ACTORS]; // By the user values of self and other.
} script;

typedef kn_status action(kn_world *world, script *s, int actor);

static kn_status status_of(kn_world *world, bool has_worked) {
    return has_worked ? KN_OK : kn_world_last_status(world);
}

static void tally(kn_world *world, const kn_event *event, void *context) {
    script *s = context;
    uint64_t self = kn_entity_user(world, event->self), other = event->other_user;
    if (event->type == KN_EVENT_ENTER) s->enters[self][other]++;
    if (event->type == KN_EVENT_EXIT) s->exits[self][other]++;
    assert_int_equal(s->enters[self][other] - s->exits[self][other], event->type != KN_EVENT_EXIT);
}

static kn_status register_type(kn_world *world, script *s, int actor) {
    s->type = kn_component_register(world, &(kn_component_def){ .name = "number", .size = sizeof actor });
    return status_of(world, s->type.bits);
}

static kn_status register_event(kn_world *world, script *s, int actor) {
    (void)actor;
    s->ping = kn_event_register(world, "ping");
    return status_of(world, s->ping);
}

static kn_status listen_to_world(kn_world *world, script *s, int type) {
    return status_of(world, kn_world_on(world, type, tally, s).bits);
}

// Actor 0 is a layer for every fourth one. The third dimension comes in late, to tables that are in use.
static kn_status create(kn_world *world, script *s, int actor) {
    kn_entity_def def = { .name = actor % 2 ? "actor" : NULL,
                          .parent = actor % 4 == 3 ? s->actors[0] : kn_entity_null,
                          .user = (uint64_t)actor,
                          .position = { 0, 0, actor == 10 ? 1.0f : 0 },
                          .size = { 10, 10 },
                          .collision_layer = actor == 0 };
    s->actors[actor] = kn_entity_create(world, &def);
    return status_of(world, s->actors[actor].bits);
}

static kn_status rename_actor(kn_world *world, script *s, int actor) {
    char name[ACTORS * 20] = { 0 };
    memset(name, 'n', (size_t)actor * 20);
    return kn_entity_set_name(world, s->actors[actor], name);
}

static kn_status add_component(kn_world *world, script *s, int actor) {
    return status_of(world, kn_component_add(world, s->actors[actor], s->type, &actor));
}

static kn_status set_pivot(kn_world *world, script *s, int actor) {
    assert_ok(kn_entity_set_angle(world, s->actors[actor], 0.1f * (float)actor));
    return kn_entity_set_pivot_keep_pose2(world, s->actors[actor], KN_PIVOT_ROTATION, (kn_vec2){ 1, 2 });
}

static kn_status set_velocity(kn_world *world, script *s, int actor) {
    return kn_entity_set_velocity3(world, s->actors[actor], (kn_vec3){ 0, 0, actor > 12 ? 1.0f : 0 });
}

static kn_status add_collider(kn_world *world, script *s, int actor) {
    kn_collider_def def = { .shape = actor % 2 ? KN_SHAPE_CIRCLE : KN_SHAPE_RECT,
                            .groups = KN_GROUP(actor % 3),
                            .ignores = actor % 3 == 0,
                            .is_static = actor % 5 == 0 };
    return kn_collider_add(world, s->actors[actor], &def);
}

static kn_status listen_to_actor(kn_world *world, script *s, int actor) {
    return status_of(world, kn_entity_on(world, s->actors[actor], s->ping, count_event, &s->pings).bits);
}

static void mix(uint64_t *hash, const char *text) {
    for (; *text; text++)
        *hash = (*hash ^ (unsigned char)*text) * 0x100000001B3U;
}

static void mix_vector(uint64_t *hash, kn_vec3 v) {
    char text[80];
    snprintf(text, sizeof text, "%a %a %a", v.x, v.y, v.z);
    mix(hash, text);
}

// Everything that the actions change, read in ways that allocate nothing.
static uint64_t fingerprint(kn_world *world, script *s) {
    uint64_t hash = (uint64_t)kn_world_entity_count(world);
    s->pings = 0;
    for (kn_entity e = kn_entity_walk(world, kn_entity_null, kn_entity_null); e.bits;
         e = kn_entity_walk(world, kn_entity_null, e)) {
        assert_ok(kn_entity_emit(world, e, s->ping, NULL));
        const int *number = kn_component_get(world, e, s->type);
        char facts[80];
        snprintf(facts, sizeof facts, "%d %d %d %d", (int)kn_entity_id(world, e), number ? *number : -1,
                 s->pings, kn_collider_exists(world, e));
        mix(&hash, facts);
        mix_vector(&hash, kn_entity_position3(world, e));
        mix_vector(&hash, kn_entity_velocity3(world, e));
        mix_vector(&hash, kn_entity_pivot3(world, e, KN_PIVOT_ROTATION));
        if (kn_entity_user(world, e) % 2) mix(&hash, kn_entity_name(world, e));
    }
    return hash;
}

static bool recovers_from(script *s, kn_status status) {
    if (status == KN_OK) return false;
    assert_status(status, KN_ERROR_MEMORY);
    assert_int_equal(s->fixture.errors, 1);
    s->fixture.failing_from = 0;
    return true;
}

static void act(script *s, action *call, int actor) {
    kn_world *world = s->fixture.world;
    uint64_t before = s->fixture.failing_from ? fingerprint(world, s) : 0;
    if (!recovers_from(s, call(world, s, actor))) return;
    assert_int_equal(fingerprint(world, s), before);
    assert_ok(call(world, s, actor));
}

// The crowd gets denser, so that later steps have to allocate too. The odd actors stop, and come to rest.
static void play_round(script *s, int round, test_random *random) {
    kn_world *world = s->fixture.world;
    for (int actor = 1; actor < ACTORS - 1; actor++) {
        kn_vec2 position = random_vec2(random, 0, 120 / (float)(round + 1));
        if (actor % 2 == 0 || round < 3)
            assert_ok(kn_entity_set_position2(world, s->actors[actor], position));
    }
    if (round == 5) kn_entity_destroy(world, s->actors[ACTORS - 1]);
    if (round == 7 || round == 8) assert_ok(kn_entity_set_enabled(world, s->actors[0], round == 8));
    if (round == 10) assert_ok(kn_entity_set_collision_layer(world, s->actors[0], false));
    if (recovers_from(s, kn_world_step(world, 0))) assert_ok(kn_world_step(world, 0));
}

static void run_script(script *s, long failing) {
    *s = (script){ .pings = 0 };
    kn_world *world = test_world_open(&s->fixture, KN_SIMD_BEST);
    assert_false(kn_world_find_id(world, 0).bits); // From now on the index of ids has to grow as well.
    s->fixture.allocations = 0;
    s->fixture.failing_from = failing;

    act(s, register_type, 0);
    act(s, register_event, 0);
    for (kn_event_type type = KN_EVENT_EXIT; type <= KN_EVENT_HIT; type++)
        act(s, listen_to_world, type);
    action *const actions[] = { create,       rename_actor, add_component,  set_pivot,
                                set_velocity, add_collider, listen_to_actor };
    for (int actor = 0; actor < ACTORS; actor++) {
        for (int i = 0; i < COUNT_OF(actions); i++)
            act(s, actions[i], actor);
    }
    test_random random = { 5 };
    for (int round = 0; round < ROUNDS; round++)
        play_round(s, round, &random);
}

TEST(any_allocation_may_fail_and_the_scene_goes_on_the_same) {
    script clean, troubled;
    run_script(&clean, 0);
    assert_true(kn_world_pairs(clean.fixture.world, KN_EVENT_ENTER).count > 0);
    assert_true(kn_world_pairs(clean.fixture.world, KN_EVENT_EXIT).count > 0);
    for (long failing = 1; failing <= clean.fixture.allocations; failing++) {
        run_script(&troubled, failing);
        assert_int_equal(troubled.fixture.errors, 1);
        assert_int_equal(fingerprint(troubled.fixture.world, &troubled),
                         fingerprint(clean.fixture.world, &clean));
        assert_memory_equal(troubled.enters, clean.enters, sizeof clean.enters);
        assert_memory_equal(troubled.exits, clean.exits, sizeof clean.exits);
        test_world_close(&troubled.fixture);
    }
    test_world_close(&clean.fixture);
}

// Here the scene changes between the failure and the next step, so what is delivered may differ from a clean
// run; but enters and exits must still alternate, which `tally` checks, and end on the true overlaps.
static bool survives_failed_steps(long failing) {
    script s = { .pings = 0 };
    kn_world *world = test_world_open(&s.fixture, KN_SIMD_BEST);
    for (kn_event_type type = KN_EVENT_EXIT; type <= KN_EVENT_HIT; type++)
        assert_ok(listen_to_world(world, &s, type));
    for (int actor = 0; actor < ACTORS; actor++) {
        s.actors[actor] = make_block(world, NULL, 6 * (float)actor, NULL);
        assert_ok(kn_entity_set_user(world, s.actors[actor], (uint64_t)actor));
    }

    s.fixture.failing_from = s.fixture.allocations + failing;
    const float gaps[] = { 6, 3, 20, 1, 0.25f, 4 };
    for (int i = 0; i < COUNT_OF(gaps); i++) {
        for (int actor = 0; actor < ACTORS; actor++)
            move_to(world, s.actors[actor], gaps[i] * (float)actor);
        if (i == COUNT_OF(gaps) - 1) s.fixture.failing_from = 0;
        kn_status status = kn_world_step(world, STEP);
        assert_true(status == KN_OK || (status == KN_ERROR_MEMORY && s.fixture.failing_from));
    }
    for (int a = 0; a < ACTORS; a++) {
        for (int b = 0; b < ACTORS; b++)
            assert_int_equal(s.enters[a][b] - s.exits[a][b], a != b && a - b <= 2 && b - a <= 2);
    }
    test_world_close(&s.fixture);
    return s.fixture.errors > 0;
}

TEST(steps_that_keep_failing_lose_and_repeat_no_event) {
    long failing = 1;
    while (survives_failed_steps(failing))
        failing++;
    assert_true(failing > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_steady_frame_allocates_nothing),
        cmocka_unit_test(a_world_that_cannot_be_made_leaks_nothing),
        WORLD_TEST_ENTRY(looking_up_destroying_and_resetting_need_no_memory),
        WORLD_TEST_ENTRY(hits_that_cannot_be_gathered_can_be_asked_for_again),
        cmocka_unit_test(any_allocation_may_fail_and_the_scene_goes_on_the_same),
        cmocka_unit_test(steps_that_keep_failing_lose_and_repeat_no_event),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
