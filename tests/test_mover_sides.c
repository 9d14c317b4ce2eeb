// Only a teleport, or setting its position, takes a mover from one side of a solid to the other.
#include "bodies.h"
#include "saving.h"

#include <math.h>

#define WALL 20 // The near face of the thin wall.

static kn_entity make_thin_wall(kn_world *world, kn_shape_kind kind) {
    return make_slab(world, kind, WALL, -300, WALL + 0.25f, 300);
}

// It is 8 wide in the world, its hitbox lies 10 behind its position, and it has walked up to the thin wall.
static kn_entity make_lopsided_at_wall(kn_world *world, kn_shape_kind kind) {
    make_thin_wall(world, kind);
    kn_entity body = make_body(world, kind, (kn_vec3){ 0 }, 4, UPRIGHT);
    assert_ok(kn_entity_set_parent(world, body, kn_entity_create(world, NULL)));
    assert_ok(kn_entity_set_scale3(world, body, (kn_vec3){ 2, 2, 2 }));
    EDIT_COLLIDER(world, body, offset[0], -5);
    run_steps(world, 1);
    assert_true(walk(world, body, 50, 0).on_wall);
    run_steps(world, 1);
    assert_near3(middle_of(world, body), WALL - 4, 0, 0, SKIN_ALLOWANCE);
    return body;
}

static void flip(kn_world *world, kn_entity body) {
    assert_ok(kn_entity_set_flipped(world, body, KN_AXIS_X, true));
}

static void move_pivot(kn_world *world, kn_entity body) {
    assert_ok(kn_entity_set_pivot2(world, body, KN_PIVOT_MAIN, (kn_vec2){ -15, 0 }));
}

static void move_anchor(kn_world *world, kn_entity body) {
    assert_ok(kn_entity_set_anchor2(world, body, (kn_vec2){ -4, 0.5f }));
}

static void shrink(kn_world *world, kn_entity body) {
    assert_ok(kn_entity_set_scale3(world, body, (kn_vec3){ 0.25f, 0.25f, 0.25f }));
}

static void mirror_and_enlarge(kn_world *world, kn_entity body) {
    assert_ok(kn_entity_set_scale3(world, body, (kn_vec3){ -6, 6, 6 }));
}

static void resize(kn_world *world, kn_entity body) {
    assert_ok(kn_entity_set_size3(world, body, (kn_vec3){ 30, 30, 30 }));
}

static void move_hitbox(kn_world *world, kn_entity body) {
    EDIT_COLLIDER(world, body, offset[0], 9);
}

static void move_parent(kn_world *world, kn_entity body) {
    assert_ok(kn_entity_translate2(world, kn_entity_parent(world, body), (kn_vec2){ 100, 0 }));
}

static void change_parent(kn_world *world, kn_entity body) {
    assert_ok(
        kn_entity_set_parent(world, body, kn_entity_create(world, &(kn_entity_def){ .position = { 70 } })));
}

// Each would put some or all of the lopsided mover beyond the wall.
static const struct {
    void (*apply)(kn_world *world, kn_entity body);
    float half_width; // Afterwards.
} changes[] = { { flip, 4 },        { move_pivot, 4 },          { move_anchor, 4 },
                { shrink, 0.5f },   { mirror_and_enlarge, 12 }, { resize, 30 },
                { move_hitbox, 4 }, { move_parent, 4 },         { change_parent, 4 } };

static void assert_against_wall(kn_world *world, kn_entity body, float half_width) {
    assert_near3(middle_of(world, body), WALL - half_width, 0, 0, SKIN_ALLOWANCE);
    assert_true(middle_of(world, body).x + half_width <= WALL);
    assert_false(kn_mover_report3(world, body).is_crushed);
}

WORLD_TEST(a_change_of_shape_or_parent_leaves_it_against_the_near_side_of_a_thin_wall) {
    for (int c = 0; c < COUNT_OF(changes); c++) {
        for (int i = 0; i < 2 * COUNT_OF(plain_kinds); i++) {
            assert_ok(kn_world_reset(world));
            kn_entity body = make_lopsided_at_wall(world, plain_kinds[i / 2]);
            changes[c].apply(world, body);
            if (i % 2)
                walk(world, body, 1, 0);
            else
                run_steps(world, 1);
            assert_against_wall(world, body, changes[c].half_width);
            run_steps(world, 2);
            assert_against_wall(world, body, changes[c].half_width);
            assert_int_equal(kn_world_pairs(world, KN_EVENT_HIT).count, 0);
        }
    }
}

WORLD_TEST(one_that_is_saved_between_a_change_and_the_step_plays_on_with_the_same_bits) {
    test_world other;
    kn_world *loaded = test_world_open(&other, KN_SIMD_BEST);
    for (int i = 0; i < COUNT_OF(changes) * COUNT_OF(plain_kinds); i++) {
        int c = i / COUNT_OF(plain_kinds);
        assert_ok(kn_world_reset(world));
        kn_entity body = make_lopsided_at_wall(world, plain_kinds[i % COUNT_OF(plain_kinds)]);
        changes[c].apply(world, body);
        carry_over(world, loaded, AS_KNB);
        kn_entity twin = kn_world_find_id(loaded, kn_entity_id(world, body));
        for (int step = 0; step < 5; step++) {
            run_steps(world, 1);
            run_steps(loaded, 1);
            if (step == 0) assert_against_wall(loaded, twin, changes[c].half_width);
            walk(world, body, 0.7f, 1.3f);
            walk(loaded, twin, 0.7f, 1.3f);
            kn_vec3 at = kn_entity_position3(world, body), twin_at = kn_entity_position3(loaded, twin);
            assert_floats(&twin_at, at.x, at.y, at.z);
        }
    }
    test_world_close(&other);
}

WORLD_TEST(a_capsule_that_turns_beside_a_thin_wall_makes_just_enough_room) {
    static const int turn_counts[] = { 1, 3, 40 };
    for (int i = 0; i < 2 * COUNT_OF(turn_counts); i++) {
        kn_shape_kind kind = i % 2 ? KN_SHAPE_CAPSULE3 : KN_SHAPE_CAPSULE2;
        assert_ok(kn_world_reset(world));
        make_thin_wall(world, kind);
        kn_entity body = make_body(world, kind, (kn_vec3){ 0 }, 6, TOP_DOWN);
        walk(world, body, 50, 0);
        for (int turn = 1, count = turn_counts[i / 2]; turn <= count; turn++) {
            float angle = kn_radians(90 * (float)turn / (float)count);
            assert_ok(kn_entity_set_angle(world, body, angle));
            run_steps(world, 1);
            assert_against_wall(world, body, 3 + 6 * sinf(angle));
        }
    }
}

WORLD_TEST(a_long_box_that_turns_stays_on_a_thin_floor) {
    static const float degrees_a_step[] = { 5, 37, 90, -125 };
    for (int i = 0; i < 2 * COUNT_OF(degrees_a_step); i++) {
        kn_shape_kind kind = i % 2 ? KN_SHAPE_BOX : KN_SHAPE_RECT;
        assert_ok(kn_world_reset(world));
        make_slab(world, kind, -300, -0.25f, 300, 0);
        kn_entity plank = make_body(world, kind, (kn_vec3){ 0, 2, 0 }, 2, UPRIGHT);
        assert_ok(kn_entity_set_size2(world, plank, (kn_vec2){ 70, 2 }));
        walk(world, plank, 0, -50);
        for (int step = 1; step <= 40; step++) {
            float angle = kn_radians(degrees_a_step[i / 2] * (float)step);
            assert_ok(kn_entity_set_angle(world, plank, angle));
            run_steps(world, 1);
            assert_true(walk(world, plank, 0, -50).on_floor);
            assert_near3(middle_of(world, plank), 0, 35 * fabsf(sinf(angle)) + fabsf(cosf(angle)), 0,
                         SKIN_ALLOWANCE);
        }
    }
}

WORLD_TEST(a_thin_solid_of_any_speed_pushes_it_and_does_not_pass) {
    static const float strides[] = { 0.5f, 9, 130, 4000 };
    for (int s = 0; s < COUNT_OF(strides); s++) {
        for (int k = 0; k < COUNT_OF(plain_kinds); k++) {
            assert_ok(kn_world_reset(world));
            kn_entity wall = make_thin_wall(world, plain_kinds[k]),
                      body = make_body(world, plain_kinds[k], (kn_vec3){ WALL - 4.25f, 0, 0 }, 8, UPRIGHT);
            run_steps(world, 1);
            for (int step = 1; step <= 3; step++) {
                assert_ok(kn_entity_translate2(world, wall, (kn_vec2){ -strides[s], 0 }));
                run_steps(world, 1);
                assert_near3(middle_of(world, body), WALL - 4 - strides[s] * (float)step, 0, 0,
                             SKIN_ALLOWANCE);
            }
        }
    }
}

WORLD_TEST(squash_and_stretch_keep_it_on_top_of_a_one_way_floor) {
    static const float heights[] = { 0.5f, 1.75f, 1, 4, 0.25f, 1.0625f, 1 };
    for (int k = 0; k < COUNT_OF(plain_kinds); k++) {
        assert_ok(kn_world_reset(world));
        kn_entity floor = make_slab(world, plain_kinds[k], -100, -1, 100, 0),
                  body = make_body(world, plain_kinds[k], (kn_vec3){ 0, 6, 0 }, 10, UPRIGHT);
        EDIT_COLLIDER(world, floor, one_way, true);
        walk(world, body, 0, -30);
        for (int i = 0; i < COUNT_OF(heights); i++) {
            assert_ok(kn_entity_set_scale2(world, body, (kn_vec2){ 1 / heights[i], heights[i] }));
            run_steps(world, 1);
            assert_true(middle_of(world, body).y >= 5 * heights[i]);
            assert_same_entity(walk(world, body, 0, -30).floor, floor);
            assert_near3(middle_of(world, body), 0, 5 * heights[i], 0, SKIN_ALLOWANCE);
        }
    }
}

WORLD_TEST(a_rider_stays_where_it_is_on_a_floor_that_is_flipped) {
    for (int i = 0; i < 2 * COUNT_OF(plain_kinds); i++) {
        assert_ok(kn_world_reset(world));
        kn_entity floor = make_slab(world, plain_kinds[i / 2], -60, -3, 60, 0),
                  rider = make_body(world, plain_kinds[i / 2], (kn_vec3){ 35, 6, 0 }, 10, UPRIGHT);
        walk(world, rider, 0, -2);
        for (int step = 0; step < 4; step++) {
            assert_ok(kn_entity_set_flipped(world, floor, i % 2 ? KN_AXIS_Y : KN_AXIS_X, step % 2 == 0));
            run_steps(world, 1);
            assert_near3(middle_of(world, rider), 35, 5, 0, SKIN_ALLOWANCE);
            assert_same_entity(walk(world, rider, 0, -2).floor, floor);
        }
    }
}

// The press sinks into the mover, which can leave neither through the wall nor back through the press.
WORLD_TEST(one_that_is_crushed_stays_on_its_own_side_and_recovers) {
    static const float gaps[] = { 12, 9, 4, 1, 6, 11 };
    for (int k = 0; k < COUNT_OF(plain_kinds); k++) {
        assert_ok(kn_world_reset(world));
        make_thin_wall(world, plain_kinds[k]);
        kn_entity press = make_slab(world, plain_kinds[k], -0.5f, -300, 0, 300),
                  body = make_body(world, plain_kinds[k], (kn_vec3){ 8, 0, 0 }, 10, UPRIGHT);
        run_steps(world, 1);
        for (int i = 0; i < COUNT_OF(gaps); i++) {
            assert_ok(
                kn_entity_set_axis(world, press, KN_PROPERTY_POSITION, KN_AXIS_X, WALL - gaps[i] - 0.25f));
            run_steps(world, 2);
            assert_int_equal(kn_mover_report3(world, body).is_crushed, gaps[i] < 10);
            walk(world, body, i % 2 ? 40 : -40, 0);
            assert_near3(middle_of(world, body), WALL - fmaxf(5, i % 2 ? 0 : gaps[i] - 5), 0, 0,
                         SKIN_ALLOWANCE);
        }
        assert_against_wall(world, body, 5);
    }
}

WORLD_TEST(a_press_does_not_drive_it_through_a_one_way_floor) {
    for (int k = 0; k < COUNT_OF(plain_kinds); k++) {
        assert_ok(kn_world_reset(world));
        kn_entity floor = make_slab(world, plain_kinds[k], -50, -1, 50, 0),
                  press = make_slab(world, plain_kinds[k], -50, 20, 50, 30),
                  body = make_body(world, plain_kinds[k], (kn_vec3){ 0, 6, 0 }, 10, UPRIGHT);
        EDIT_COLLIDER(world, floor, one_way, true);
        walk(world, body, 0, -5);
        for (int way = -1; way <= 1; way += 2) {
            assert_ok(kn_entity_translate2(world, press, (kn_vec2){ 0, 14 * (float)way }));
            run_steps(world, 3);
            assert_near3(middle_of(world, body), 0, 5, 0, SKIN_ALLOWANCE);
            assert_int_equal(kn_mover_report3(world, body).is_crushed, way < 0);
        }
    }
}

WORLD_TEST(one_that_is_crushed_can_walk_out_along_the_gap) {
    for (int k = 0; k < COUNT_OF(plain_kinds); k++) {
        assert_ok(kn_world_reset(world));
        make_thin_wall(world, plain_kinds[k]);
        kn_entity press = make_slab(world, plain_kinds[k], -0.5f, -30, 0, 30),
                  body = make_body(world, plain_kinds[k], (kn_vec3){ 8, 0, 0 }, 10, UPRIGHT);
        run_steps(world, 1);
        assert_ok(kn_entity_translate2(world, press, (kn_vec2){ WALL - 7, 0 }));
        run_steps(world, 1);
        assert_true(kn_mover_report3(world, body).is_crushed);
        walk(world, body, 0, 60);
        run_steps(world, 1);
        assert_near3(middle_of(world, body), WALL - 5, 60, 0, SKIN_ALLOWANCE);
        assert_false(kn_mover_report3(world, body).is_crushed);
    }
}

WORLD_TEST(one_that_is_placed_on_a_floor_rides_it_without_a_move) {
    for (int k = 0; k < COUNT_OF(plain_kinds); k++) {
        assert_ok(kn_world_reset(world));
        kn_entity floor = make_slab(world, plain_kinds[k], -50, -1, 50, 0),
                  body = make_body(world, plain_kinds[k], (kn_vec3){ 0, 5, 0 }, 10, UPRIGHT);
        run_steps(world, 1);
        assert_same_entity(kn_mover_report3(world, body).floor, floor);
        assert_ok(kn_entity_translate2(world, floor, (kn_vec2){ 7, 0 }));
        run_steps(world, 1);
        assert_near3(middle_of(world, body), 7, 5, 0, SKIN_ALLOWANCE);
    }
}

WORLD_TEST(a_teleport_or_a_new_position_does_go_through) {
    for (int i = 0; i < 2 * COUNT_OF(plain_kinds); i++) {
        assert_ok(kn_world_reset(world));
        kn_entity body = make_lopsided_at_wall(world, plain_kinds[i / 2]);
        assert_ok((i % 2 ? kn_entity_teleport2 : kn_entity_set_position2)(world, body, (kn_vec2){ 55, 0 }));
        run_steps(world, 1);
        assert_near3(middle_of(world, body), 45, 0, 0, 0);
        walk(world, body, -50, 0);
        assert_near3(middle_of(world, body), WALL + 4.25f, 0, 0, SKIN_ALLOWANCE);
    }
}

WORLD_TEST(a_teleported_solid_pushes_nothing_on_the_way) {
    for (int k = 0; k < COUNT_OF(plain_kinds); k++) {
        assert_ok(kn_world_reset(world));
        kn_entity wall = make_thin_wall(world, plain_kinds[k]),
                  body = make_body(world, plain_kinds[k], (kn_vec3){ 0 }, 8, UPRIGHT);
        run_steps(world, 1);
        assert_ok(kn_entity_teleport2(world, wall, (kn_vec2){ -30, 0 }));
        run_steps(world, 1);
        assert_near3(middle_of(world, body), 0, 0, 0, 0);
        assert_same_entity(walk(world, body, -50, 0).wall, wall);
    }
}

WORLD_TEST(a_static_mover_is_blocked_by_a_static_wall) {
    for (int k = 0; k < COUNT_OF(plain_kinds); k++) {
        assert_ok(kn_world_reset(world));
        kn_entity wall = make_thin_wall(world, plain_kinds[k]),
                  body = make_body(world, plain_kinds[k], (kn_vec3){ 0 }, 8, UPRIGHT);
        EDIT_COLLIDER(world, wall, is_static, true);
        EDIT_COLLIDER(world, body, is_static, true);
        run_steps(world, 1);
        assert_same_entity(walk(world, body, 50, 0).wall, wall);
        assert_against_wall(world, body, 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_change_of_shape_or_parent_leaves_it_against_the_near_side_of_a_thin_wall),
        WORLD_TEST_ENTRY(one_that_is_saved_between_a_change_and_the_step_plays_on_with_the_same_bits),
        WORLD_TEST_ENTRY(a_capsule_that_turns_beside_a_thin_wall_makes_just_enough_room),
        WORLD_TEST_ENTRY(a_long_box_that_turns_stays_on_a_thin_floor),
        WORLD_TEST_ENTRY(a_thin_solid_of_any_speed_pushes_it_and_does_not_pass),
        WORLD_TEST_ENTRY(squash_and_stretch_keep_it_on_top_of_a_one_way_floor),
        WORLD_TEST_ENTRY(a_rider_stays_where_it_is_on_a_floor_that_is_flipped),
        WORLD_TEST_ENTRY(one_that_is_crushed_stays_on_its_own_side_and_recovers),
        WORLD_TEST_ENTRY(a_press_does_not_drive_it_through_a_one_way_floor),
        WORLD_TEST_ENTRY(one_that_is_crushed_can_walk_out_along_the_gap),
        WORLD_TEST_ENTRY(one_that_is_placed_on_a_floor_rides_it_without_a_move),
        WORLD_TEST_ENTRY(a_teleport_or_a_new_position_does_go_through),
        WORLD_TEST_ENTRY(a_teleported_solid_pushes_nothing_on_the_way),
        WORLD_TEST_ENTRY(a_static_mover_is_blocked_by_a_static_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
