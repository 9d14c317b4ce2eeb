// Shapes, grids, sweeps and queries when memory runs out, and when it need not be asked for.
#include "scenery.h"

#include <math.h>

static const kn_vec2 dart[] = { { -4, -4 }, { 4, 0 }, { -4, 4 }, { -2, 0 } },
                     segment[] = { { -2, 0 }, { 2, 0 } };
static const kn_vec3 pyramid[] = { { -2, -2, -2 }, { 6, -2, -2 }, { -2, 6, -2 }, { -2, -2, 6 } };
static const uint32_t faces[] = { 0, 1, 2, 1, 2, 3 }, tiles[] = { 1, 0, 1, 1 };
static const kn_shape shapes[] = { { KN_SHAPE_POLYGON, POINTS2(dart) }, { .solid = true } },
                      hull = { KN_SHAPE_HULL, POINTS3(pyramid) }, wire = { KN_SHAPE_POLYLINE, POINTS2(dart) };
static const kn_tile_kind kind = { shapes, 2 };
static const kn_tile_grid grid = { 2, 2, { 8, 8 }, &kind, 1, tiles };
static const kn_collider_def defs[] = {
    { KN_SHAPE_CAPSULE2, .radius = 1, POINTS2(segment), .swept = true },
    { .grid = &grid, .is_static = true },
    { KN_SHAPE_POLYGON, POINTS2(dart), .groups = 1, .ignores = 1 },
    { .shapes = shapes, .shape_count = 2, .one_way = true },
    { KN_SHAPE_SPHERE, .radius = 2, .swept = true },
    { KN_SHAPE_HULL, POINTS3(pyramid) },
    { KN_SHAPE_MESH, POINTS3(pyramid), .triangles = faces, .triangle_count = 2 },
};

enum {
    QUERY_KINDS = 17
};

static int32_t ask(kn_world *world, int which, kn_entity entity) {
    const kn_vec2 from = { -10, 1 }, by = { 200, 0 };
    const kn_vec3 from3 = { -10, 1, 0 }, by3 = { 200, 0, 0 };
    switch (which) {
    case 0: return kn_query_point2(world, (kn_vec2){ 21, 1 }, NULL, NULL, 0);
    case 1: return kn_query_point3(world, (kn_vec3){ 100, 0, 0 }, NULL, NULL, 0);
    case 2: return kn_query_bounds2(world, (kn_bounds2){ from, by }, NULL, NULL, 0);
    case 3: return kn_query_bounds3(world, (kn_bounds3){ from3, by3 }, NULL, NULL, 0);
    case 4: return kn_query_shape2(world, &shapes[0], pose2(20, 0), NULL, NULL, 0);
    case 5: return kn_query_shape3(world, &hull, pose3(100, 0, 0), NULL, NULL, 0);
    case 6: return kn_query_entity(world, entity, NULL, 0);
    case 7: return kn_cast_ray2(world, from, by, NULL, NULL);
    case 8: return kn_cast_ray3(world, from3, by3, NULL, NULL);
    case 9: return kn_cast_shape2(world, &wire, pose2(-10, 0), by, NULL, NULL);
    case 10: return kn_cast_shape3(world, &hull, pose3(-10, 0, 0), by3, NULL, NULL);
    case 11: return kn_cast_ray_all2(world, from, by, NULL, NULL, 0);
    case 12: return kn_cast_ray_all3(world, from3, by3, NULL, NULL, 0);
    case 13: return kn_cast_shape_all2(world, &wire, pose2(-10, 0), by, NULL, NULL, 0);
    case 14: return kn_cast_shape_all3(world, &hull, pose3(-10, 0, 0), by3, NULL, NULL, 0);
    case 15: return kn_query_nearest2(world, from, INFINITY, NULL, NULL);
    default: return kn_query_nearest3(world, from3, INFINITY, NULL, NULL);
    }
}

// Whether the call just made ran out of memory. If so, memory comes back, for the call to be made again.
static bool ran_out(test_world *fixture) {
    if (!fixture->errors) return false;
    assert_int_equal(fixture->errors, 1);
    assert_status(kn_world_last_status(fixture->world), KN_ERROR_MEMORY);
    fixture->errors = 0;
    fixture->failing_from = 0;
    return true;
}

static void note_pair(kn_world *world, const kn_event *event, void *context) {
    log_note(context, "%c%d-%d", event->type == KN_EVENT_ENTER ? '+' : '-',
             (int)kn_entity_id(world, event->self), (int)event->other_id);
}

static void ask_everything(test_world *fixture, int first_query, kn_entity entity, event_log *log) {
    for (int i = 0; i < QUERY_KINDS; i++) {
        int32_t count;
        while (count = ask(fixture->world, (first_query + i) % QUERY_KINDS, entity), ran_out(fixture))
            assert_int_equal(count, 0);
        log_note(log, "%d", count);
    }
}

static void move_the_swept(test_world *fixture, const kn_entity *entities, int round) {
    kn_world *world = fixture->world;
    while (kn_entity_set_position2(world, entities[0], (kn_vec2){ round % 3 ? 40 : 80, 0 }),
           ran_out(fixture)) {
    }
    while (kn_entity_teleport3(world, entities[4], (kn_vec3){ 80, 0, 0.5f }), ran_out(fixture)) {
    }
    while (kn_entity_translate2(world, entities[4], (kn_vec2){ round ? 1 : 60, 0 }), ran_out(fixture)) {
    }
}

// Returns how many allocations it asked for.
static long play(long failing, int first_query, event_log *log) {
    test_world fixture;
    kn_world *world = test_world_open(&fixture, KN_SIMD_BEST);
    kn_entity entities[COUNT_OF(defs)];
    for (int i = 0; i < COUNT_OF(defs); i++)
        entities[i] = kn_entity_create(world, &(kn_entity_def){ .position = { 20 * (float)i } });
    kn_world_on(world, KN_EVENT_ENTER, note_pair, log);
    kn_world_on(world, KN_EVENT_EXIT, note_pair, log);
    long before = fixture.allocations;
    fixture.failing_from = failing ? before + failing : 0;

    for (int i = 0; i < COUNT_OF(defs); i++) {
        while (kn_collider_add(world, entities[i], &defs[i]), ran_out(&fixture))
            assert_false(kn_collider_exists(world, entities[i]));
    }
    for (int round = 0; round < 8; round++) {
        move_the_swept(&fixture, entities, round);
        if (round == 2) {
            while (kn_collider_set(world, entities[2], &defs[1]), ran_out(&fixture))
                assert_int_equal(kn_collider_get(world, entities[2]).shape, KN_SHAPE_POLYGON);
        }
        if (round % 7 == 0) ask_everything(&fixture, first_query, entities[0], log);
        while (kn_world_step(world, STEP), ran_out(&fixture)) {
        }
    }
    test_world_close(&fixture);
    return fixture.allocations - before;
}

TEST(running_out_of_memory_anywhere_leaks_nothing_and_changes_nothing) {
    static const int first_queries[] = { 0, 6, 13 };
    for (int i = 0; i < COUNT_OF(first_queries); i++) {
        event_log wanted = { "" };
        long count = play(0, first_queries[i], &wanted);
        assert_mentions(wanted.text, "+0-1");
        assert_mentions(wanted.text, "-4-6");
        assert_true(count > 50);
        for (long failing = 1; failing <= count; failing++) {
            event_log got = { "" };
            play(failing, first_queries[i], &got);
            assert_log(&got, wanted.text);
        }
    }
}

WORLD_TEST(a_steady_frame_of_queries_and_swept_bullets_allocates_nothing) {
    kn_entity level = kn_entity_null, bullets[8] = { { 0 } };
    for (int i = COUNT_OF(defs) - 1; i > 0; i--)
        level = place2(world, NULL, 20 * (float)i, 0, defs[i]);
    long settled = 0;
    for (int frame = 0; frame < 200; frame++) {
        if (frame == 100) settled = fixture->allocations;
        kn_entity *bullet = &bullets[frame % COUNT_OF(bullets)];
        kn_entity_destroy(world, *bullet);
        *bullet = place2(world, NULL, 0, 1, defs[0]);
        for (int i = 0; i < COUNT_OF(bullets) && i <= frame; i++)
            assert_ok(kn_entity_translate2(world, bullets[i], (kn_vec2){ 32, 0 }));
        assert_ok(kn_collider_set_tile(world, level, 1, 0, (uint32_t)frame % 2));
        for (int i = 0; i < QUERY_KINDS; i++)
            ask(world, i, *bullet);
        assert_ok(kn_world_step(world, STEP));
        assert_true(kn_world_pairs(world, KN_EVENT_HIT).count > 0);
    }
    assert_int_equal(fixture->allocations, settled);
    assert_int_equal(fixture->errors, 0);
}

WORLD_TEST(a_query_shape_that_differs_in_every_frame_allocates_nothing) {
    make_circle(world, 0, 0, 1);
    long settled = 0;
    for (int frame = 0; frame < 300; frame++) {
        if (frame == 100) settled = fixture->allocations;
        kn_vec2 cone[] = { { 0, 0 }, { 50, -10 - (float)frame }, { 40, 0 }, { 50, 10 } };
        const kn_shape asked[] = { { KN_SHAPE_POLYGON, POINTS2(cone) },
                                   { KN_SHAPE_CAPSULE2, .radius = 1, .points2 = cone, .point_count = 2 },
                                   wire };
        for (int i = 0; i < COUNT_OF(asked); i++)
            assert_int_equal(kn_query_shape2(world, &asked[i], pose2(i == 2 ? -4 : 0, 0), NULL, NULL, 0), 1);
    }
    assert_int_equal(fixture->allocations, settled);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_out_of_memory_anywhere_leaks_nothing_and_changes_nothing),
        WORLD_TEST_ENTRY(a_steady_frame_of_queries_and_swept_bullets_allocates_nothing),
        WORLD_TEST_ENTRY(a_query_shape_that_differs_in_every_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
