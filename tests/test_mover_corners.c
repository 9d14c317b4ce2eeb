// Tight places: corridors with no room to spare, corners of any angle, and stairs at a crawl.
#include "bodies.h"

#include <math.h>

WORLD_TEST(it_passes_through_a_corridor_of_exactly_its_own_width) {
    static const float paces[] = { 0.25f, 3, 60 };
    for (int p = 0; p < COUNT_OF(paces); p++) {
        for (int i = 0; i < 2 * COUNT_OF(plain_kinds); i++) {
            kn_shape_kind kind = plain_kinds[i / 2];
            assert_ok(kn_world_reset(world));
            for (int piece = 1; piece <= 3; piece++) {
                float left = 12 * (float)piece;
                make_slab(world, kind, left, 6, left + 12, 30);
                make_slab(world, kind, left, -30, left + 12, -6);
            }
            kn_entity body = make_body(world, kind, (kn_vec3){ 0 }, 12, i % 2 ? UPRIGHT : TOP_DOWN);
            for (int step = 1; paces[p] * (float)step <= 60; step++) {
                walk(world, body, paces[p], 0);
                run_steps(world, 1);
                assert_near3(middle_of(world, body), paces[p] * (float)step, 0, 0, SKIN_ALLOWANCE);
                assert_false(kn_mover_report3(world, body).is_crushed);
                assert_int_equal(kn_world_pairs(world, KN_EVENT_HIT).count, 0);
            }
        }
    }
}

WORLD_TEST(it_slides_along_such_a_corridor_when_pressed_to_either_side) {
    for (int k = 0; k < COUNT_OF(plain_kinds); k++) {
        assert_ok(kn_world_reset(world));
        make_slab(world, plain_kinds[k], -50, 6, 100, 30);
        make_slab(world, plain_kinds[k], -50, -30, 100, -6);
        kn_entity body = make_body(world, plain_kinds[k], (kn_vec3){ 0 }, 12, TOP_DOWN);
        for (int step = 1; step <= 20; step++) {
            walk(world, body, 2, step % 2 ? 1.5f : -1.5f);
            run_steps(world, 1);
            assert_near3(middle_of(world, body), 2 * (float)step, 0, 0, 1e-3);
        }
    }
}

WORLD_TEST(it_walks_into_a_tunnel_of_its_own_height_without_losing_a_step) {
    static const float pulls[] = { 0.05f, 0.3f, 5 }, paces[] = { 0.5f, 1.3f, 2 };
    for (int i = 0; i < COUNT_OF(pulls) * COUNT_OF(paces); i++) {
        float pull = pulls[i / COUNT_OF(paces)], pace = paces[i % COUNT_OF(paces)];
        assert_ok(kn_world_reset(world));
        make_slab(world, KN_SHAPE_RECT, 12, 6, 100, 30);
        make_slab(world, KN_SHAPE_RECT, -50, -30, 100, -6);
        kn_entity body = make_body(world, KN_SHAPE_RECT, (kn_vec3){ 0, 1, 0 }, 12, UPRIGHT);
        walk(world, body, 0, -5);
        for (int step = 1; step <= 30; step++) {
            assert_false(walk(world, body, pace, -pull).on_wall);
            run_steps(world, 1);
            assert_near3(middle_of(world, body), pace * (float)step, 0, 0, 2 * SKIN_ALLOWANCE);
        }
    }
}

WORLD_TEST(a_corridor_that_is_a_little_narrower_stops_it) {
    for (int k = 0; k < COUNT_OF(plain_kinds); k++) {
        assert_ok(kn_world_reset(world));
        make_slab(world, plain_kinds[k], 12, 5.9f, 48, 30);
        make_slab(world, plain_kinds[k], 12, -30, 48, -5.9f);
        kn_entity body = make_body(world, plain_kinds[k], (kn_vec3){ 0 }, 12, TOP_DOWN);
        for (int step = 0; step < 20; step++)
            walk(world, body, 3, 0);
        // A round one meets the edges at a slant, which magnifies the skin.
        if (k % 2)
            assert_near3(middle_of(world, body), 12 - sqrtf(6 * 6 - 5.9f * 5.9f), 0, 0, 6 * SKIN_ALLOWANCE);
        else
            assert_near3(middle_of(world, body), 6, 0, 0, SKIN_ALLOWANCE);
    }
}

enum {
    APEX = 30
};

// Two faces that meet at (APEX, 0), each `half_angle` from +Y.
static void make_corner(kn_world *world, kn_shape_kind kind, float half_angle) {
    for (int side = -1; side <= 1; side += 2) {
        kn_entity hinge = kn_entity_create(world, &(kn_entity_def){ .position = { APEX } });
        assert_ok(kn_entity_set_parent(world, make_slab(world, kind, -400, -10, 400, 0), hinge));
        assert_ok(kn_entity_set_angle(world, hinge, (float)side * (kn_radians(90) - half_angle)));
    }
}

// Presses a mover of width 10 into the corner, from beside its middle.
static void check_corner(kn_world *world, kn_shape_kind kind, float degrees, kn_mover_def def, float pace) {
    float half_angle = kn_radians(degrees / 2), sine = sinf(half_angle);
    bool is_round = kind == KN_SHAPE_CIRCLE || kind == KN_SHAPE_SPHERE;
    float rest = is_round ? 5 / sine : 5 + 5 / tanf(half_angle);
    assert_ok(kn_world_reset(world));
    make_corner(world, kind, half_angle);
    kn_entity body = make_body(world, kind, (kn_vec3){ (float)APEX + 0.5f, rest + 10, 0 }, 10, def);
    for (int step = 0; step < 120; step++) {
        walk(world, body, 0, -pace);
        run_steps(world, 1);
    }
    kn_vec3 at = middle_of(world, body);
    assert_near3(at, APEX, rest, 0, SKIN_ALLOWANCE / sine);
    for (int step = 0; step < 20; step++) {
        assert_int_equal(walk(world, body, 0, -pace).on_floor, !def.top_down);
        run_steps(world, 1);
        assert_near3(middle_of(world, body), at.x, at.y, at.z, 0);
    }
    walk(world, body, 0, 7);
    assert_near3(middle_of(world, body), at.x, at.y + 7, 0, 1e-3);
}

WORLD_TEST(it_comes_to_rest_in_a_corner_of_any_angle_and_can_leave) {
    static const float degrees[] = { 8, 35, 70, 90, 115, 150, 168 };
    for (int d = 0; d < COUNT_OF(degrees); d++) {
        for (int i = 0; i < 2 * COUNT_OF(plain_kinds); i++)
            check_corner(world, plain_kinds[i / 2], degrees[d], TOP_DOWN, i % 2 ? 25 : 1.5f);
    }
}

WORLD_TEST(one_that_falls_between_steep_faces_rests_as_on_a_floor) {
    static const float degrees[] = { 8, 35, 80 };
    for (int d = 0; d < COUNT_OF(degrees); d++) {
        for (int i = 0; i < 2 * COUNT_OF(plain_kinds); i++)
            check_corner(world, plain_kinds[i / 2], degrees[d], UPRIGHT, i % 2 ? 25 : 1.5f);
    }
}

// Three stairs, each 3 high and 9 deep, and a landing.
static void check_stairs(kn_world *world, kn_shape_kind kind, float half_height, float pace) {
    assert_ok(kn_world_reset(world));
    for (int stair = 0; stair <= 3; stair++)
        make_slab(world, kind, stair ? 9 * (float)stair - 4 : -50, -10, 100, 3 * (float)stair);
    kn_entity body =
        make_body(world, kind, (kn_vec3){ 0, half_height + 0.1f, 0 }, 8,
                  (kn_mover_def){ .up = { 0, 1, 0 }, .step_height = 3.5f, .snap_distance = 3.5f });
    // Its way is no longer than the run and the rise together.
    for (int steps_left = (int)((28 + 9) / pace); steps_left > 0 && middle_of(world, body).x < 28;
         steps_left--) {
        float before = middle_of(world, body).x;
        assert_true(walk(world, body, pace, -0.5f).on_floor);
        run_steps(world, 1);
        assert_near(middle_of(world, body).x - before, pace / 2, pace / 2 + SKIN_ALLOWANCE);
    }
    assert_near(middle_of(world, body).x, 28 + pace / 2, pace / 2 + SKIN_ALLOWANCE);
    assert_near(middle_of(world, body).y, 9 + half_height, SKIN_ALLOWANCE);
}

WORLD_TEST(it_climbs_stairs_however_slowly_it_walks) {
    static const float paces[] = { 1, 0.1f, 0.02f, 0.004f };
    for (int p = 0; p < COUNT_OF(paces); p++) {
        for (int k = 0; k < COUNT_OF(plain_kinds); k++)
            check_stairs(world, plain_kinds[k], 4, paces[p]);
        check_stairs(world, KN_SHAPE_CAPSULE2, 12, paces[p]);
        check_stairs(world, KN_SHAPE_CAPSULE3, 12, paces[p]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(it_passes_through_a_corridor_of_exactly_its_own_width),
        WORLD_TEST_ENTRY(it_slides_along_such_a_corridor_when_pressed_to_either_side),
        WORLD_TEST_ENTRY(it_walks_into_a_tunnel_of_its_own_height_without_losing_a_step),
        WORLD_TEST_ENTRY(a_corridor_that_is_a_little_narrower_stops_it),
        WORLD_TEST_ENTRY(it_comes_to_rest_in_a_corner_of_any_angle_and_can_leave),
        WORLD_TEST_ENTRY(one_that_falls_between_steep_faces_rests_as_on_a_floor),
        WORLD_TEST_ENTRY(it_climbs_stairs_however_slowly_it_walks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
