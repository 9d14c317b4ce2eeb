// Many movers at once: solid ones that block and push each other, and the soft crowd.
#include "bodies.h"
#include "saving.h"

#include <math.h>
#include <string.h>

#define ROOM 100 // From 0, along x and y.
#define WIDTH 8
#define HEAP 24

// Soft movers part to twice the skin.
#define PARTED (2 * SKIN_ALLOWANCE)

static kn_entity make_soft(kn_world *world, kn_shape_kind kind, float x, float y, float weight) {
    return make_body(world, kind, (kn_vec3){ x, y, 0 }, WIDTH,
                     (kn_mover_def){ .top_down = true, .crowd_weight = weight });
}

static void make_room(kn_world *world, kn_shape_kind kind) {
    for (int far = 0; far < 2; far++) {
        float at = far ? ROOM : -0.5f;
        make_slab(world, kind, at, -1, at + 0.5f, ROOM + 1);
        make_slab(world, kind, -1, at, ROOM + 1, at + 0.5f);
    }
}

// All overlap each other, about (`at`, `at`).
static void make_heap(kn_world *world, kn_shape_kind kind, float at, float weight, kn_entity *heap) {
    test_random random = { 417 };
    for (int i = 0; i < HEAP; i++) {
        kn_vec2 spot = random_vec2(&random, at - 2, at + 2);
        heap[i] = make_soft(world, kind, spot.x, spot.y, weight);
    }
}

static void assert_in_room(kn_world *world, kn_entity body, double margin) {
    assert_near(middle_of(world, body).x, ROOM / 2.0, ROOM / 2.0 - margin);
    assert_near(middle_of(world, body).y, ROOM / 2.0, ROOM / 2.0 - margin);
}

static void press_into_corner(kn_world *world, const kn_entity *heap) {
    for (int i = 0; i < HEAP; i++)
        walk(world, heap[i], -1.5f, -1);
    run_steps(world, 1);
}

WORLD_TEST(solid_movers_that_are_spawned_in_a_corner_all_stay_in_the_room) {
    for (int k = 0; k < COUNT_OF(plain_kinds); k++) {
        assert_ok(kn_world_reset(world));
        make_room(world, plain_kinds[k]);
        kn_entity heap[HEAP];
        make_heap(world, plain_kinds[k], 6.5f, 0, heap);
        for (int i = 0; i < HEAP; i++)
            EDIT_COLLIDER(world, heap[i], solid, true);
        for (int step = 0; step < 12; step++) {
            if (step < 4)
                run_steps(world, 1);
            else
                press_into_corner(world, heap);
            for (int i = 0; i < HEAP; i++)
                assert_in_room(world, heap[i], kn_mover_report3(world, heap[i]).is_crushed ? 0 : WIDTH / 2.0);
        }
    }
}

WORLD_TEST(a_solid_pushes_a_row_of_thirty_in_one_step_whichever_end_was_made_first) {
    for (int i = 0; i < 2 * COUNT_OF(plain_kinds); i++) {
        assert_ok(kn_world_reset(world));
        kn_entity row[30], ram = make_slab(world, plain_kinds[i / 2], -2, -20, 0, 20);
        for (int made = 0; made < COUNT_OF(row); made++) {
            int n = i % 2 ? made : COUNT_OF(row) - 1 - made;
            row[n] =
                make_body(world, plain_kinds[i / 2], (kn_vec3){ 5 + 9 * (float)n, 0, 0 }, WIDTH, TOP_DOWN);
            EDIT_COLLIDER(world, row[n], solid, true);
        }
        run_steps(world, 1);
        for (int step = 1; step <= 3; step++) {
            assert_ok(kn_entity_translate2(world, ram, (kn_vec2){ 45, 0 }));
            run_steps(world, 1);
            for (int n = 0; n < COUNT_OF(row); n++) {
                assert_near3(middle_of(world, row[n]), (float)(45 * step + 4 + WIDTH * n), 0, 0,
                             (n + 1) * SKIN_ALLOWANCE);
                assert_false(kn_mover_report3(world, row[n]).is_crushed);
            }
        }
    }
}

WORLD_TEST(a_row_that_is_rammed_into_a_wall_stays_before_the_ram_and_parts_again) {
    static const int step_counts[] = { 1, 7, 50 };
    for (int i = 0; i < COUNT_OF(step_counts); i++) {
        assert_ok(kn_world_reset(world));
        make_room(world, KN_SHAPE_RECT);
        make_slab(world, KN_SHAPE_RECT, 0, WIDTH + 1, ROOM, WIDTH + 2);
        kn_entity row[8], ram = make_slab(world, KN_SHAPE_RECT, 19, 0, 20, WIDTH + 1);
        for (int n = 0; n < COUNT_OF(row); n++) {
            kn_vec3 at = { 25 + 9 * (float)n, WIDTH / 2.0f + 0.5f, 0 };
            row[n] = make_body(world, KN_SHAPE_RECT, at, WIDTH, TOP_DOWN);
            EDIT_COLLIDER(world, row[n], solid, true);
        }
        run_steps(world, 1);
        for (int step = 0; step < step_counts[i]; step++) {
            assert_ok(kn_entity_translate2(world, ram, (kn_vec2){ 50 / (float)step_counts[i], 0 }));
            run_steps(world, 1);
        }
        assert_true(kn_mover_report2(world, row[0]).is_crushed);
        for (int n = 0; n < COUNT_OF(row); n++)
            assert_near(middle_of(world, row[n]).x, (70 + ROOM) / 2.0, (ROOM - 70 - WIDTH) / 2.0);

        assert_ok(kn_entity_translate2(world, ram, (kn_vec2){ -65, 0 }));
        run_steps(world, 20);
        for (int n = 0; n < COUNT_OF(row); n++) {
            assert_false(kn_mover_report2(world, row[n]).is_crushed);
            for (int other = 0; other < n; other++)
                assert_true(fabsf(middle_of(world, row[n]).x - middle_of(world, row[other]).x) >=
                            WIDTH - 1e-3f);
        }
    }
}

WORLD_TEST(two_soft_movers_part_in_inverse_proportion_to_their_weights) {
    static const float weights[] = { 1, 3, 0.25f, 19 };
    for (int w = 0; w < COUNT_OF(weights); w++) {
        for (int k = 0; k < COUNT_OF(plain_kinds); k++) {
            assert_ok(kn_world_reset(world));
            kn_entity left = make_soft(world, plain_kinds[k], 0, 0, 1),
                      right = make_soft(world, plain_kinds[k], WIDTH - 3, 0, weights[w]);
            run_steps(world, 60);
            float share = 3 / (1 + weights[w]);
            assert_near3(middle_of(world, left), -share * weights[w], 0, 0, PARTED);
            assert_near3(middle_of(world, right), WIDTH - 3 + share, 0, 0, PARTED);
        }
    }
}

WORLD_TEST(a_heap_spreads_until_none_overlap_and_then_rests) {
    for (int k = 0; k < COUNT_OF(plain_kinds); k++) {
        assert_ok(kn_world_reset(world));
        kn_entity heap[HEAP];
        kn_vec3 rest[HEAP];
        make_heap(world, plain_kinds[k], 0, 1, heap);
        run_steps(world, 400);
        assert_int_equal(kn_world_pairs(world, KN_EVENT_HIT).count, 0);
        for (int i = 0; i < HEAP; i++) {
            rest[i] = middle_of(world, heap[i]);
            // It spreads and does not scatter: five by five would hold it.
            assert_near3(rest[i], 0, 0, 0, 5 * WIDTH);
        }
        for (int step = 0; step < 10; step++) {
            run_steps(world, 1);
            for (int i = 0; i < HEAP; i++)
                assert_near3(middle_of(world, heap[i]), rest[i].x, rest[i].y, rest[i].z, 0);
        }
    }
}

WORLD_TEST(a_heap_on_one_spot_in_a_corner_spreads_out_from_the_walls) {
    static const kn_shape_kind kinds[] = { KN_SHAPE_RECT, KN_SHAPE_CIRCLE, KN_SHAPE_CAPSULE2 };
    for (int k = 0; k < COUNT_OF(kinds); k++) {
        assert_ok(kn_world_reset(world));
        make_room(world, kinds[k]);
        kn_entity heap[HEAP];
        for (int i = 0; i < HEAP; i++)
            heap[i] = make_soft(world, kinds[k], WIDTH / 2.0f + 1, 1.5f * WIDTH + 1, 1);
        run_steps(world, 1500);
        for (int i = 0; i < HEAP; i++) {
            kn_vec3 at = middle_of(world, heap[i]);
            for (int other = 0; other < i; other++)
                assert_true(kn_vec3_distance(at, middle_of(world, heap[other])) > WIDTH * 7 / 8.0f);
        }
    }
}

WORLD_TEST(walls_stay_exact_under_the_pressure_of_a_soft_crowd) {
    for (int k = 0; k < COUNT_OF(plain_kinds); k++) {
        assert_ok(kn_world_reset(world));
        make_room(world, plain_kinds[k]);
        kn_entity heap[HEAP];
        make_heap(world, plain_kinds[k], 7, 1, heap);
        assert_ok(kn_mover_set(world, heap[0], &(kn_mover_def){ .top_down = true, .crowd_weight = 500 }));
        for (int step = 0; step < 90; step++) {
            press_into_corner(world, heap);
            for (int i = 0; i < HEAP; i++) {
                assert_in_room(world, heap[i], WIDTH / 2.0);
                assert_false(kn_mover_report3(world, heap[i]).is_crushed);
            }
        }
    }
}

WORLD_TEST(a_heavy_one_shoves_light_ones_aside_and_keeps_its_pace) {
    for (int i = 0; i < 2; i++) {
        kn_shape_kind kind = i ? KN_SHAPE_SPHERE : KN_SHAPE_CIRCLE;
        assert_ok(kn_world_reset(world));
        kn_entity heavy = make_soft(world, kind, 0, 0, 200), light[4];
        for (int n = 0; n < COUNT_OF(light); n++)
            light[n] = make_soft(world, kind, 12 * (float)(n + 1), n % 2 ? 3 : -3, 1);
        for (int step = 0; step < 160; step++) {
            walk(world, heavy, 0.5f, 0);
            run_steps(world, 1);
        }
        assert_near3(middle_of(world, heavy), 80, 0, 0, 1);
        for (int n = 0; n < COUNT_OF(light); n++)
            assert_near(middle_of(world, light[n]).y, n % 2 ? WIDTH : -WIDTH, 1);
    }
}

WORLD_TEST(a_push_against_a_wall_gives_hits_in_the_crowd_and_no_bumps) {
    for (int k = 0; k < COUNT_OF(plain_kinds); k++) {
        assert_ok(kn_world_reset(world));
        make_slab(world, plain_kinds[k], -1, 0, 0, ROOM);
        kn_entity inner = make_soft(world, plain_kinds[k], 4.5f, 50, 1),
                  outer = make_soft(world, plain_kinds[k], 6, 50, 1);
        EDIT_COLLIDER(world, inner, solid, true);
        EDIT_COLLIDER(world, outer, solid, true);
        for (int step = 0; step < 60; step++) {
            run_steps(world, 1);
            if (step == 0) assert_int_equal(kn_world_pairs(world, KN_EVENT_HIT).count, 1);
            assert_int_equal(kn_world_pairs(world, KN_EVENT_BUMP).count, 0);
        }
        assert_near3(middle_of(world, inner), 4, 50, 0, SKIN_ALLOWANCE);
        assert_near3(middle_of(world, outer), 4 + WIDTH, 50, 0, SKIN_ALLOWANCE + PARTED);
    }
}

WORLD_TEST(filters_say_which_soft_movers_mind_each_other) {
    static const struct {
        uint64_t ignores, only;
        bool is_owned;
        float push;
    } filters[] = { { .ignores = KN_GROUP(2) },
                    { .only = KN_GROUP(5) },
                    { .is_owned = true },
                    { .ignores = KN_GROUP(5), .push = 2 },
                    { .only = KN_GROUP(2), .push = 2 } };
    for (int i = 0; i < COUNT_OF(filters); i++) {
        assert_ok(kn_world_reset(world));
        kn_entity left = make_soft(world, KN_SHAPE_CIRCLE, 0, 0, 1),
                  right = make_soft(world, KN_SHAPE_CIRCLE, 4, 0, 1);
        EDIT_COLLIDER(world, left, groups, KN_GROUP(2));
        EDIT_COLLIDER(world, right, ignores, filters[i].ignores);
        EDIT_COLLIDER(world, right, only, filters[i].only);
        if (filters[i].is_owned) EDIT_COLLIDER(world, right, owner, left);
        run_steps(world, 60);
        assert_near3(middle_of(world, left), -filters[i].push, 0, 0, PARTED);
        assert_near3(middle_of(world, right), 4 + filters[i].push, 0, 0, PARTED);
    }
}

WORLD_TEST(those_that_have_an_up_are_pushed_only_along_the_ground) {
    const kn_mover_def def = { .up = { 0, 1, 0 }, .crowd_weight = 1 };
    for (int k = 0; k < COUNT_OF(plain_kinds); k++) {
        assert_ok(kn_world_reset(world));
        // The shortest way apart would be mostly up and down.
        kn_entity low = make_body(world, plain_kinds[k], (kn_vec3){ -1, 0, 0 }, WIDTH, def),
                  high = make_body(world, plain_kinds[k], (kn_vec3){ 1, 5, 0 }, WIDTH, def);
        run_steps(world, 120);
        assert_near(middle_of(world, low).y, 0, 0);
        assert_near(middle_of(world, high).y, 5, 0);
        assert_near(middle_of(world, low).x, -middle_of(world, high).x, PARTED);
        assert_near(middle_of(world, high).x, k % 2 ? sqrtf(WIDTH * WIDTH - 5 * 5) / 2 : WIDTH / 2.0f,
                    PARTED);
    }
}

WORLD_TEST(a_crowd_weight_that_is_negative_or_not_finite_is_refused) {
    static const float weights[] = { -1, -1e-20f, NAN, INFINITY };
    kn_entity member = make_soft(world, KN_SHAPE_CIRCLE, 0, 0, 2), outsider = make_circle(world, 50, 0, 4);
    for (int i = 0; i < COUNT_OF(weights); i++) {
        kn_mover_def def = { .crowd_weight = weights[i] };
        assert_status(kn_mover_add(world, outsider, &def), KN_ERROR_ARGUMENT);
        assert_non_null(strstr(kn_world_last_error(world), "crowd_weight"));
        assert_false(kn_mover_exists(world, outsider));
        assert_status(kn_mover_set(world, member, &def), KN_ERROR_ARGUMENT);
        assert_non_null(strstr(kn_world_last_error(world), "crowd_weight"));
        assert_near(kn_mover_get(world, member).crowd_weight, 2, 0);
    }
    assert_int_equal(fixture->errors, 2 * COUNT_OF(weights));
}

WORLD_TEST(crowd_weights_survive_saving_and_still_part_their_movers) {
    for (syntax through = AS_JSON; through <= AS_KNB; through++) {
        assert_ok(kn_world_reset(world));
        int64_t light_id = kn_entity_id(world, make_soft(world, KN_SHAPE_CIRCLE, 0, 0, 0.1f)),
                heavy_id = kn_entity_id(world, make_soft(world, KN_SHAPE_CIRCLE, 4, 0, 0.3f));
        carry_over(world, world, through);
        kn_entity light = kn_world_find_id(world, light_id), heavy = kn_world_find_id(world, heavy_id);
        assert_near(kn_mover_get(world, light).crowd_weight, 0.1f, 0);
        assert_near(kn_mover_get(world, heavy).crowd_weight, 0.3f, 0);
        run_steps(world, 60);
        assert_near3(middle_of(world, light), -3, 0, 0, PARTED);
        assert_near3(middle_of(world, heavy), 5, 0, 0, PARTED);
    }
}

WORLD_TEST(a_soft_crowd_that_has_warmed_up_allocates_nothing) {
    make_room(world, KN_SHAPE_CIRCLE);
    kn_entity heap[HEAP];
    make_heap(world, KN_SHAPE_CIRCLE, 7, 1, heap);
    // Each lap starts from the same heap and drives it into the four corners, so later laps reach no new
    // peak.
    kn_vec3 starts[HEAP];
    for (int i = 0; i < HEAP; i++)
        starts[i] = middle_of(world, heap[i]);
    long warm = 0;
    for (int lap = 0; lap < 4; lap++) {
        if (lap == 2) warm = fixture->allocations;
        for (int i = 0; i < HEAP; i++)
            assert_ok(kn_entity_teleport3(world, heap[i], starts[i]));
        for (int step = 0; step < 160; step++) {
            int leg = step / 40;
            for (int i = 0; i < HEAP; i++)
                walk(world, heap[i], leg == 1 || leg == 2 ? 3 : -3, leg < 2 ? -3 : 3);
            run_steps(world, 1);
        }
    }
    assert_int_equal(fixture->allocations, warm);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(solid_movers_that_are_spawned_in_a_corner_all_stay_in_the_room),
        WORLD_TEST_ENTRY(a_solid_pushes_a_row_of_thirty_in_one_step_whichever_end_was_made_first),
        WORLD_TEST_ENTRY(a_row_that_is_rammed_into_a_wall_stays_before_the_ram_and_parts_again),
        WORLD_TEST_ENTRY(two_soft_movers_part_in_inverse_proportion_to_their_weights),
        WORLD_TEST_ENTRY(a_heap_spreads_until_none_overlap_and_then_rests),
        WORLD_TEST_ENTRY(a_heap_on_one_spot_in_a_corner_spreads_out_from_the_walls),
        WORLD_TEST_ENTRY(walls_stay_exact_under_the_pressure_of_a_soft_crowd),
        WORLD_TEST_ENTRY(a_heavy_one_shoves_light_ones_aside_and_keeps_its_pace),
        WORLD_TEST_ENTRY(a_push_against_a_wall_gives_hits_in_the_crowd_and_no_bumps),
        WORLD_TEST_ENTRY(filters_say_which_soft_movers_mind_each_other),
        WORLD_TEST_ENTRY(those_that_have_an_up_are_pushed_only_along_the_ground),
        WORLD_TEST_ENTRY(a_crowd_weight_that_is_negative_or_not_finite_is_refused),
        WORLD_TEST_ENTRY(crowd_weights_survive_saving_and_still_part_their_movers),
        WORLD_TEST_ENTRY(a_soft_crowd_that_has_warmed_up_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
