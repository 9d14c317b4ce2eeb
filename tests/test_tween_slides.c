// Tweens that take a mover by move-and-slide.
#include "level.h"
#include "saving.h"

static void run(kn_world *world, int steps) {
    for (int i = 0; i < steps; i++)
        assert_ok(kn_world_step(world, STEP));
}

static kn_entity make_hero(kn_world *world) {
    return make_mover(world, KN_SHAPE_RECT, kn_vec2_zero, &(kn_mover_def){ .top_down = true });
}

#define SLIDE(entity, ...)                                                                                   \
    kn_entity_tween(world, entity, &(kn_tween_move){ __VA_ARGS__, .duration = 1, .slides = true })

static const kn_vec2 path[] = { { 0, 0 }, { 60, 0 }, { 60, 30 } };

WORLD_TEST(a_wall_stops_a_move_only_if_it_slides) {
    make_solid(world, 27, -100, 30, 100);
    const kn_tween_move moves[] = {
        { KN_TWEEN_X, KN_TWEEN_TO, .value = { 60 } },
        { KN_TWEEN_X, KN_TWEEN_BY, .value = { 60 }, .duration = 0.5f, .easing = KN_EASE_OUT_QUAD },
        { KN_TWEEN_POSITION2, KN_TWEEN_TO, .value = { 60, 30 }, .duration = 0.5f },
        { KN_TWEEN_POSITION3, KN_TWEEN_BY, .value = { 60, 30, 5 }, .duration = 0.5f },
        { KN_TWEEN_PATH, .duration = 0.5f, .points2 = path, .point_count = COUNT_OF(path) },
    };
    for (int i = 0; i < COUNT_OF(moves); i++) {
        kn_entity hero = make_hero(world);
        kn_tween_move move = moves[i];
        move.slides = true;
        kn_tween tween = kn_entity_tween(world, hero, &move);
        run(world, 30);
        assert_false(kn_tween_is_running(world, tween));
        assert_near3(kn_entity_position3(world, hero), 20, move.what == KN_TWEEN_X ? 0 : 30, move.value[2],
                     SKIN_ALLOWANCE);
        kn_entity_destroy(world, hero);
    }
    kn_entity hero = make_hero(world);
    kn_entity_tween(world, hero, &(kn_tween_move){ KN_TWEEN_X, .value = { 60 }, .duration = 0.5f });
    run(world, 30);
    assert_near2(kn_entity_position2(world, hero), 60, 0, 0);
}

WORLD_TEST(a_wall_stops_it_in_3d) {
    make_piece(world, (kn_vec3){ 0, 0, 11 },
               (kn_collider_def){ .shape = KN_SHAPE_BOX, .size = { 50, 50, 2 }, .solid = true });
    kn_entity ball =
        make_piece(world, kn_vec3_zero, (kn_collider_def){ .shape = KN_SHAPE_SPHERE, .radius = 1 });
    assert_ok(kn_mover_add(world, ball, NULL));
    SLIDE(ball, KN_TWEEN_Z, KN_TWEEN_TO, { 40 });
    run(world, 60);
    assert_near3(kn_entity_position3(world, ball), 0, 0, 9, SKIN_ALLOWANCE);
}

WORLD_TEST(what_was_blocked_is_not_made_up_later) {
    kn_entity wall = make_solid(world, 17, -100, 30, 100), hero = make_hero(world);
    SLIDE(hero, KN_TWEEN_X, KN_TWEEN_TO, { 60 });
    run(world, 40);
    kn_entity_destroy(world, wall);
    run(world, 1);
    assert_near2(kn_entity_position2(world, hero), 11, 0, SKIN_ALLOWANCE);
    run(world, 30);
    assert_near2(kn_entity_position2(world, hero), 30, 0, SKIN_ALLOWANCE);
}

WORLD_TEST(it_adds_to_velocity_and_to_the_games_own_moves) {
    for (kn_tween_mode mode = KN_TWEEN_TO; mode <= KN_TWEEN_BY; mode++) {
        kn_entity hero = make_hero(world);
        assert_ok(kn_entity_set_velocity2(world, hero, (kn_vec2){ 10, 5 }));
        SLIDE(hero, KN_TWEEN_POSITION2, mode, { 60, 0 });
        run(world, 30);
        move2(world, hero, 3, 4);
        run(world, 30);
        assert_near2(kn_entity_position2(world, hero), 73, 9, 1e-3);
    }
}

WORLD_TEST(a_move_from_a_value_does_not_jump_through_a_wall_to_its_start) {
    make_solid(world, 27, -100, 30, 100);
    kn_entity hero = make_hero(world);
    SLIDE(hero, KN_TWEEN_X, KN_TWEEN_FROM, { 60 });
    for (int step = 0; step < 60; step++) {
        assert_true(kn_entity_position2(world, hero).x <= 20);
        run(world, 1);
    }
}

WORLD_TEST(with_nothing_in_the_way_it_follows_an_ordinary_tween) {
    test_random random = { 1 };
    kn_entity parent = kn_entity_create(world, &(kn_entity_def){ .position = { 9, 9 } });
    assert_ok(kn_entity_set_angle(world, parent, 1));
    assert_ok(kn_entity_set_scale2(world, parent, (kn_vec2){ 2, -1 }));
    for (int round = 0; round < 100; round++) {
        kn_tween_move moves[] = { { .what = KN_TWEEN_POSITION2 },
                                  { .what = KN_TWEEN_Y },
                                  { KN_TWEEN_PATH, .points2 = path, .point_count = COUNT_OF(path) } };
        bool yoyo = round % 2;
        for (int i = 0; i < COUNT_OF(moves); i++) {
            moves[i].mode = (kn_tween_mode)random_below(&random, moves[i].points2 ? 2 : 3);
            // The way back does not undo a jump between two moves.
            if (yoyo && i && (moves[i].points2 || moves[i].mode == KN_TWEEN_FROM))
                moves[i].mode = KN_TWEEN_BY;
            moves[i].duration = random_between(&random, 0.05f, 0.2f);
            moves[i].easing = (kn_easing)random_below(&random, KN_EASE_IN_OUT_BOUNCE + 1);
            if (!moves[i].points2) moves[i].value[0] = random_between(&random, -50, 50);
        }
        kn_tween_def def = { .moves = moves, .move_count = 1 + round % 3, .repeats = 2, .yoyo = yoyo };
        kn_entity plain = make_hero(world), hero = make_hero(world), ghost = kn_entity_create(world, NULL);
        kn_tween_start(world, plain, &def);
        for (int i = 0; i < COUNT_OF(moves); i++)
            moves[i].slides = true;
        kn_tween_start(world, hero, &def);
        kn_tween_start(world, ghost, &def);
        for (int step = 0; step < 80; step++) {
            run(world, 1);
            if (step == 10) assert_ok(kn_entity_set_parent_keep_pose(world, hero, parent));
            kn_vec2 wanted = kn_entity_position2(world, plain);
            assert_near2(kn_entity_world_position2(world, hero), wanted.x, wanted.y, 2e-3);
            assert_near2(kn_entity_position2(world, ghost), wanted.x, wanted.y, 0);
        }
        kn_entity_destroy(world, plain);
        kn_entity_destroy(world, hero);
        kn_entity_destroy(world, ghost);
    }
}

WORLD_TEST(only_a_move_of_the_position_can_slide) {
    kn_entity hero = make_hero(world);
    for (kn_tweened what = KN_TWEEN_WAIT; what < KN_TWEEN_FIELD; what++) {
        bool is_position = what >= KN_TWEEN_POSITION2 && what <= KN_TWEEN_Z;
        assert_int_equal(SLIDE(hero, .what = what).bits != 0, is_position);
        if (!is_position) assert_status(kn_world_last_status(world), KN_ERROR_ARGUMENT);
    }
}

WORLD_TEST(a_blocked_move_is_saved_in_mid_flight) {
    make_solid(world, 17, -100, 30, 20);
    SLIDE(make_hero(world), KN_TWEEN_POSITION2, KN_TWEEN_TO, { 60, 60 });
    run(world, 20);
    kn_saved_scene files[] = { save_as(world, AS_JSON, NULL), save_as(world, AS_KNB, NULL) };
    run(world, 20);
    kn_saved_scene later = save_as(world, AS_JSON, NULL);
    for (int i = 0; i < COUNT_OF(files); i++) {
        load_as(world, (syntax)i, files[i]);
        run(world, 20);
        assert_saves_as(world, AS_JSON, later);
        kn_saved_scene_release(&files[i]);
    }
    kn_saved_scene_release(&later);
}

WORLD_TEST(a_step_with_no_memory_for_the_slide_says_so_and_loses_no_distance) {
    make_solid(world, 100, -100, 110, 100);
    kn_entity hero = make_hero(world);
    SLIDE(hero, KN_TWEEN_X, KN_TWEEN_BY, { 60 });
    fixture->failing_from = fixture->allocations + 1;
    assert_status(kn_world_step(world, STEP), KN_ERROR_MEMORY);
    fixture->failing_from = 0;
    run(world, 59);
    assert_near2(kn_entity_position2(world, hero), 60, 0, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_wall_stops_a_move_only_if_it_slides),
        WORLD_TEST_ENTRY(a_wall_stops_it_in_3d),
        WORLD_TEST_ENTRY(what_was_blocked_is_not_made_up_later),
        WORLD_TEST_ENTRY(it_adds_to_velocity_and_to_the_games_own_moves),
        WORLD_TEST_ENTRY(a_move_from_a_value_does_not_jump_through_a_wall_to_its_start),
        WORLD_TEST_ENTRY(with_nothing_in_the_way_it_follows_an_ordinary_tween),
        WORLD_TEST_ENTRY(only_a_move_of_the_position_can_slide),
        WORLD_TEST_ENTRY(a_blocked_move_is_saved_in_mid_flight),
        WORLD_TEST_ENTRY(a_step_with_no_memory_for_the_slide_says_so_and_loses_no_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
