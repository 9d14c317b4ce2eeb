// Tweens of an entity that is reparented with its pose kept. A twin that stays where it is shows the course.
#include "poses.h"
#include "saving.h"

#include <string.h>

#define ROUNDS 600

static void run(kn_world *world, int steps) {
    for (int i = 0; i < steps; i++)
        assert_ok(kn_world_step(world, STEP));
}

static void reparent(kn_world *world, kn_entity entity, kn_entity parent) {
    assert_ok(kn_entity_set_parent_keep_pose(world, entity, parent));
}

// Moved, turned, evenly scaled and perhaps mirrored.
static kn_entity make_similar(kn_world *world, test_random *random, bool is_3d) {
    kn_entity parent = kn_entity_create(world, NULL);
    kn_vec3 position = random_vec3(random, -50, 50), euler = random_vec3(random, -3, 3);
    float scale = random_between(random, 0.5f, 2);
    if (!is_3d) position.z = euler.x = euler.y = 0;
    assert_ok(kn_entity_set_position3(world, parent, position));
    assert_ok(kn_entity_set_euler(world, parent, euler));
    assert_ok(kn_entity_set_scale3(world, parent, (kn_vec3){ scale, scale, is_3d ? scale : 1 }));
    assert_ok(kn_entity_set_flipped(world, parent, KN_AXIS_Y, random_chance(random, 40)));
    return parent;
}

static const kn_vec2 path[] = { { 0, 0 }, { 20, 5 }, { 10, 30 } };

static kn_tween_move random_move(test_random *random, kn_tweened what) {
    kn_tween_move move = { .what = what, .mode = (kn_tween_mode)random_below(random, 3) };
    move.duration = random_between(random, 0.1f, 0.3f);
    kn_vec3 v = random_vec3(random, -1, 1);
    kn_quat q = random_rotation(random);
    if (what == KN_TWEEN_PATH) {
        move.mode = move.mode == KN_TWEEN_BY ? KN_TWEEN_BY : KN_TWEEN_TO;
        move.points2 = path;
        move.point_count = COUNT_OF(path);
        move.turns = random_chance(random, 50);
        return move;
    }
    v = kn_vec3_scale(v, what <= KN_TWEEN_Z       ? 40
                         : what <= KN_TWEEN_EULER ? 7
                         : what == KN_TWEEN_SKEW  ? 0.1f
                                                  : 2);
    if (what != KN_TWEEN_ROTATION) q = (kn_quat){ v.x, v.y, v.z, 0 };
    move.value[0] = q.x;
    move.value[1] = q.y;
    move.value[2] = q.z;
    move.value[3] = q.w;
    return move;
}

static const kn_tweened planar[] = { KN_TWEEN_POSITION2, KN_TWEEN_X,      KN_TWEEN_Y,   KN_TWEEN_PATH,
                                     KN_TWEEN_ANGLE,     KN_TWEEN_SCALE2, KN_TWEEN_SKEW };
static const kn_tweened spatial[] = { KN_TWEEN_POSITION3, KN_TWEEN_Z,     KN_TWEEN_X,      KN_TWEEN_PATH,
                                      KN_TWEEN_ANGLE,     KN_TWEEN_EULER, KN_TWEEN_SCALE3, KN_TWEEN_SKEW };
static const kn_tweened quaternions[] = { KN_TWEEN_ROTATION, KN_TWEEN_Y };

static void start_random_tween(kn_world *world, kn_entity entity, test_random *random,
                               const kn_tweened *kinds, int kind_count) {
    kn_tween_move moves[3];
    for (int i = 0; i < COUNT_OF(moves); i++)
        moves[i] = random_move(random, kinds[random_below(random, (uint32_t)kind_count)]);
    kn_tween_def def = { .moves = moves, .move_count = 1 + (int32_t)random_below(random, 3), .repeats = 2 };
    def.yoyo = random_chance(random, 40);
    assert_true(kn_tween_start(world, entity, &def).bits);
}

static kn_entity twin_of(kn_world *world, kn_entity entity) {
    kn_entity twin = kn_entity_clone(world, entity, kn_entity_parent(world, entity));
    assert_true(twin.bits);
    return twin;
}

WORLD_TEST(any_tween_keeps_its_course_between_parents_of_the_same_shape) {
    test_random random = { 1 };
    for (int round = 0; round < ROUNDS; round++) {
        bool is_3d = round % 3;
        kn_entity entity = make_square(world, 5, 6);
        assert_ok(kn_entity_set_parent(world, entity, make_similar(world, &random, is_3d)));
        assert_ok(kn_entity_set_flipped(world, entity, KN_AXIS_X, random_chance(&random, 30)));
        if (round % 3 == 0) start_random_tween(world, entity, &random, planar, COUNT_OF(planar));
        if (round % 3 == 1) start_random_tween(world, entity, &random, spatial, COUNT_OF(spatial));
        if (round % 3 == 2) start_random_tween(world, entity, &random, quaternions, COUNT_OF(quaternions));
        kn_entity twin = twin_of(world, entity);
        for (int step = 0; step < 100; step++) {
            if (random_chance(&random, 5)) reparent(world, entity, make_similar(world, &random, is_3d));
            run(world, 1);
            assert_same_matrix3(kn_entity_world_matrix3(world, entity), kn_entity_world_matrix3(world, twin),
                                1e-3);
            if (!is_3d) assert_near3(kn_entity_euler(world, entity), 0, 0, kn_entity_angle(world, entity), 0);
        }
        kn_entity_destroy(world, entity);
        kn_entity_destroy(world, twin);
    }
}

WORLD_TEST(no_tween_jumps_between_any_parents) {
    test_random random = { 2 };
    for (int round = 0; round < ROUNDS; round++) {
        bool is_3d = round % 3;
        kn_entity entity = make_random_chain(world, 2, &random, is_3d);
        if (round % 3 == 0) start_random_tween(world, entity, &random, planar, COUNT_OF(planar));
        if (round % 3 == 1) start_random_tween(world, entity, &random, spatial, COUNT_OF(spatial));
        if (round % 3 == 2) start_random_tween(world, entity, &random, quaternions, COUNT_OF(quaternions));
        for (int stop = 0; stop < 2; stop++) {
            run(world, 1 + (int)random_below(&random, 20));
            kn_affine3 pose = kn_entity_world_matrix3(world, entity);
            reparent(world, entity, make_random_pose(world, kn_entity_null, &random, is_3d));
            assert_ok(kn_world_step(world, 0));
            assert_same_matrix3(kn_entity_world_matrix3(world, entity), pose, 1e-4);
        }
        kn_entity_destroy(world, entity);
    }
}

WORLD_TEST(a_path_keeps_its_course_and_its_facing_under_any_parent) {
    test_random random = { 3 };
    for (int round = 0; round < 50; round++) {
        kn_entity entity = make_point(world, make_random_pose(world, kn_entity_null, &random, false), 0, 0);
        kn_entity_tween(world, entity,
                        &(kn_tween_move){ .what = KN_TWEEN_PATH,
                                          .duration = 0.5f,
                                          .turns = true,
                                          .points2 = path,
                                          .point_count = COUNT_OF(path) });
        kn_entity twin = twin_of(world, entity);
        run(world, 3);
        reparent(world, entity, make_random_pose(world, kn_entity_null, &random, false));
        for (int step = 0; step < 30; step++) {
            run(world, 1);
            kn_affine2 got = kn_entity_world_matrix2(world, entity),
                       wanted = kn_entity_world_matrix2(world, twin);
            assert_close2(got.origin, wanted.origin, 1e-3);
            assert_close2(kn_vec2_normalize(got.x), kn_vec2_normalize(wanted.x), 1e-4);
        }
    }
}

static kn_entity make_turned(kn_world *world, float radians) {
    kn_entity parent = make_point(world, kn_entity_null, 100, 50);
    assert_ok(kn_entity_set_angle(world, parent, radians));
    return parent;
}

static kn_tween glide(kn_world *world, kn_entity entity, kn_tweened what, kn_tween_mode mode, float value) {
    return kn_entity_tween(world, entity, &(kn_tween_move){ what, mode, { value }, .duration = 1 });
}

WORLD_TEST(a_repeated_turn_to_a_quaternion_starts_each_lap_where_it_did) {
    test_random random = { 5 };
    for (int round = 0; round < 20; round++) {
        kn_entity entity = make_point(world, kn_entity_null, 0, 0);
        kn_tween_move move = random_move(&random, KN_TWEEN_ROTATION);
        move.mode = KN_TWEEN_TO;
        move.duration = 10 * STEP;
        kn_tween_start(world, entity, &(kn_tween_def){ &move, 1, .repeats = 1 });
        run(world, 4);
        kn_quat first = kn_entity_rotation(world, entity);
        if (round % 2) reparent(world, entity, make_turned(world, 1));
        run(world, 10);
        assert_same_rotation(kn_entity_world_rotation(world, entity), first, 1e-5);
    }
}

WORLD_TEST(the_new_parent_carries_the_course) {
    kn_entity card = make_point(world, kn_entity_null, 0, 0), pile = make_turned(world, 1);
    glide(world, card, KN_TWEEN_X, KN_TWEEN_TO, 60);
    run(world, 30);
    reparent(world, card, pile);
    assert_ok(kn_entity_translate2(world, pile, (kn_vec2){ 0, 7 }));
    run(world, 30);
    assert_near2(kn_entity_world_position2(world, card), 60, 7, 1e-3);
}

WORLD_TEST(a_newer_tween_takes_the_axes_that_lie_along_its_own) {
    kn_entity card = make_point(world, kn_entity_null, 0, 0);
    kn_tween older = glide(world, card, KN_TWEEN_X, KN_TWEEN_TO, 60);
    reparent(world, card, make_turned(world, KN_PI / 2));
    glide(world, card, KN_TWEEN_X, KN_TWEEN_BY, 5);
    assert_true(kn_tween_is_running(world, older));
    glide(world, card, KN_TWEEN_Y, KN_TWEEN_BY, 5);
    assert_false(kn_tween_is_running(world, older));
}

WORLD_TEST(a_flash_that_is_begun_again_under_the_new_parent_comes_home) {
    kn_entity card = make_point(world, kn_entity_null, 3, 4), pile = make_turned(world, 1);
    assert_ok(kn_entity_set_scale2(world, pile, (kn_vec2){ 2, 2 }));
    for (int i = 0; i < 2; i++) {
        glide(world, card, KN_TWEEN_POSITION2, KN_TWEEN_FROM, 20);
        glide(world, card, KN_TWEEN_SCALE2, KN_TWEEN_FROM, 3);
        glide(world, card, KN_TWEEN_ANGLE, KN_TWEEN_FROM, 1);
        run(world, 20);
        reparent(world, card, pile);
    }
    run(world, 40);
    assert_same_matrix2(kn_entity_world_matrix2(world, card), ((kn_affine2){ { 1, 0 }, { 0, 1 }, { 3, 4 } }),
                        1e-5);
}

WORLD_TEST(a_flat_parent_leaves_a_tween_that_goes_on_from_where_it_is) {
    kn_entity pile = make_turned(world, 0), card = make_point(world, pile, 0, 0);
    assert_ok(kn_entity_set_scale2(world, pile, kn_vec2_zero));
    glide(world, card, KN_TWEEN_X, KN_TWEEN_TO, 60);
    run(world, 30);
    reparent(world, card, kn_entity_null);
    run(world, 1);
    assert_near2(kn_entity_position2(world, card), 101, 50, 1e-3);
}

WORLD_TEST(saves_and_snapshots_go_on_to_the_same_bits) {
    test_random random = { 4 };
    for (int i = 0; i < 40; i++) {
        kn_entity entity = make_random_chain(world, 2, &random, i % 2);
        start_random_tween(world, entity, &random, i % 2 ? spatial : planar, COUNT_OF(planar));
        run(world, 1);
        reparent(world, entity, make_random_pose(world, kn_entity_null, &random, i % 2));
    }
    kn_snapshot snapshot = kn_snapshot_take(world);
    kn_saved_scene files[] = { save_as(world, AS_JSON, NULL), save_as(world, AS_KNB, NULL) };
    run(world, 20);
    kn_saved_scene later = save_as(world, AS_JSON, NULL);
    assert_ok(kn_snapshot_restore(world, snapshot));
    assert_saves_as(world, AS_JSON, files[AS_JSON]);
    for (int i = 0; i < 3; i++) {
        if (i) load_as(world, (syntax)(i - 1), files[i - 1]);
        run(world, 20);
        assert_saves_as(world, AS_JSON, later);
    }
    kn_saved_scene_release(&files[0]);
    kn_saved_scene_release(&files[1]);
    kn_saved_scene_release(&later);
    kn_snapshot_destroy(world, snapshot);
}

WORLD_TEST(a_space_that_cannot_be_is_refused) {
    static const char *const keys[] = { "\"turn\"", "\"scale\"", "\"matrix\"" };
    static const char *const spaces[] = { "\"turn\": [0, 0, 0, 0]", "\"scale\": [1]",
                                          "\"matrix\": [1,0,0,0, 1,0,0,0, 0,0,1,0, 0,0,0,1]" };
    for (int i = 0; i < COUNT_OF(spaces); i++) {
        char text[256];
        int size = snprintf(text, sizeof text,
                            "{\"kaname\": 1, \"entities\": [{\"tweens\": "
                            "[{\"what\": \"x\", \"to\": 1, \"state\": {\"space\": {%s}}}]}]}",
                            spaces[i]);
        assert_status(kn_scene_load(world, text, (size_t)size, NULL, NULL), KN_ERROR_FORMAT);
        assert_non_null(strstr(kn_world_last_error(world), keys[i]));
    }
}

WORLD_TEST(with_no_memory_for_the_tweens_nothing_changes) {
    kn_entity card = make_point(world, kn_entity_null, 0, 0), pile = make_turned(world, 1);
    for (int i = 0; i < 500; i++) // More than the pool has room for.
        kn_entity_tween(world, card, &(kn_tween_move){ KN_TWEEN_X, .duration = 1, .delay = 1 });
    kn_saved_scene before = save_as(world, AS_JSON, NULL);
    fixture->failing_from = fixture->allocations + 1;
    assert_status(kn_entity_set_parent_keep_pose(world, card, pile), KN_ERROR_MEMORY);
    fixture->failing_from = 0;
    assert_saves_as(world, AS_JSON, before);
    kn_saved_scene_release(&before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(any_tween_keeps_its_course_between_parents_of_the_same_shape),
        WORLD_TEST_ENTRY(no_tween_jumps_between_any_parents),
        WORLD_TEST_ENTRY(a_path_keeps_its_course_and_its_facing_under_any_parent),
        WORLD_TEST_ENTRY(a_repeated_turn_to_a_quaternion_starts_each_lap_where_it_did),
        WORLD_TEST_ENTRY(the_new_parent_carries_the_course),
        WORLD_TEST_ENTRY(a_newer_tween_takes_the_axes_that_lie_along_its_own),
        WORLD_TEST_ENTRY(a_flash_that_is_begun_again_under_the_new_parent_comes_home),
        WORLD_TEST_ENTRY(a_flat_parent_leaves_a_tween_that_goes_on_from_where_it_is),
        WORLD_TEST_ENTRY(saves_and_snapshots_go_on_to_the_same_bits),
        WORLD_TEST_ENTRY(a_space_that_cannot_be_is_refused),
        WORLD_TEST_ENTRY(with_no_memory_for_the_tweens_nothing_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
