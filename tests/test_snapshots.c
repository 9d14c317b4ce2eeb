// Snapshots and rollback.
#include "busy.h"
#include "drawn.h"

enum {
    STEPS = 240,
    RING = 8
};

static void check_rollbacks(uint64_t seed) {
    test_world plain_fixture, fixture;
    busy_game plain_game, game;
    kn_world *plain = test_world_open(&plain_fixture, KN_SIMD_BEST),
             *world = test_world_open(&fixture, KN_SIMD_BEST);
    busy_begin(plain, &plain_game);
    busy_begin(world, &game);
    uint64_t wanted[STEPS];
    for (uint64_t step = 0; step < STEPS; step++)
        wanted[step] = busy_step(plain, &plain_game, seed + step);

    kn_snapshot ring[RING], first = kn_snapshot_take(world);
    for (int i = 0; i < RING; i++)
        ring[i] = kn_snapshot_take(world);
    test_random random = { seed };
    int rollbacks = 0;
    for (uint32_t step = 0, reached = 0; step < STEPS; step++) {
        assert_ok(kn_snapshot_retake(world, ring[step % RING]));
        if (step > reached && random_chance(&random, 12)) {
            // A future that turns out wrong, and at times a long one or the end of everything.
            for (uint32_t left = random_below(&random, rollbacks % 7 ? 4 : 40); left; left--)
                busy_step(world, &game, seed * 7 + left);
            if (random_chance(&random, 20)) assert_ok(kn_world_reset(world));
            reached = step;
            step -= random_below(&random, step < RING ? step : RING);
            assert_ok(kn_snapshot_restore(world, ring[step % RING]));
            rollbacks++;
        }
        assert_int_equal(busy_step(world, &game, seed + step), wanted[step]);
    }
    assert_true(rollbacks > 10);

    assert_ok(kn_snapshot_restore(world, first));
    for (uint64_t step = 0; step < 60; step++)
        assert_int_equal(busy_step(world, &game, seed + step), wanted[step]);
    test_world_close(&plain_fixture);
    test_world_close(&fixture);
}

TEST(a_world_rolled_back_at_random_has_the_bits_of_one_that_never_was) {
    for (uint64_t seed = 1000; seed <= 3000; seed += 1000)
        check_rollbacks(seed);
}

WORLD_TEST(handles_and_listeners_come_back_and_none_is_called) {
    int heard = 0;
    kn_entity plate = make_rect(world, 0, 0, 32, 32), ball = make_circle(world, 0, 0, 4);
    kn_entity_on(world, plate, KN_EVENT_EXIT, count_event, &heard);
    kn_world_on(world, KN_EVENT_DESTROY, count_event, &heard);
    assert_ok(kn_world_step(world, STEP));
    kn_snapshot before = kn_snapshot_take(world);
    assert_ok(kn_world_reset(world));
    kn_entity stranger = make_circle(world, 0, 0, 9);

    assert_ok(kn_snapshot_restore(world, before));
    assert_int_equal(heard, 0);
    assert_false(kn_entity_is_alive(world, stranger));
    assert_int_equal(kn_world_pairs(world, KN_EVENT_ENTER).count, 1);
    assert_ok(kn_world_step(world, STEP));
    assert_int_equal(kn_world_pairs(world, KN_EVENT_ENTER).count, 0);
    kn_entity_destroy(world, ball);
    assert_ok(kn_world_step(world, STEP));
    assert_int_equal(heard, 2);
}

WORLD_TEST(a_snapshot_keeps_its_assets_alive_and_later_types_are_emptied) {
    kn_asset image = make_blank(world, 8, 8, false);
    kn_entity hero = make_sprite(world, kn_entity_null, 0, 0, &(kn_sprite_def){ .image = image });
    kn_asset_release(world, image);
    kn_snapshot before = kn_snapshot_take(world);
    kn_component mark = kn_component_register(world, &(kn_component_def){ .name = "mark" });
    kn_event_type ping = kn_event_register(world, "ping");
    int pings = 0;
    kn_component_add(world, hero, mark, NULL);
    kn_world_on(world, ping, count_event, &pings);
    kn_sprite_remove(world, hero);

    assert_ok(kn_snapshot_restore(world, before));
    assert_same_entity(draw(world).batches2->image, image);
    assert_null(kn_component_get(world, hero, mark));
    assert_ok(kn_world_emit(world, ping, NULL));
    assert_int_equal(pings, 0);
    kn_entity_destroy(world, hero);
    assert_int_equal(kn_asset_kind_of(world, image), KN_ASSET_IMAGE);
    kn_snapshot_destroy(world, before);
    assert_int_equal(kn_asset_kind_of(world, image), KN_ASSET_NONE);
    assert_status(kn_snapshot_restore(world, before), KN_ERROR_STALE);
    assert_int_equal(kn_snapshot_size(world, before), 0);
}

static void copy_purse(void *item, kn_entity owner, void *context) {
    assert_string_equal(kn_entity_name(context, owner), "Entity_0");
    int **coins = item, *own = test_malloc(sizeof *own);
    *own = **coins;
    *coins = own;
}

static void free_purse(void *item, kn_entity owner, void *context) {
    (void)owner, (void)context;
    test_free(*(int **)item);
}

WORLD_TEST(what_a_component_owns_goes_through_its_hooks) {
    kn_component_def def = { "purse", sizeof(int *), .release = free_purse, .context = world,
                             .copy = copy_purse };
    kn_component purse = kn_component_register(world, &def);
    kn_entity hero = kn_entity_create(world, NULL);
    int *coins = test_calloc(1, sizeof *coins);
    kn_component_add(world, hero, purse, &coins);
    kn_snapshot poor = kn_snapshot_take(world);
    for (int round = 0; round < 2; round++) {
        **(int **)kn_component_get(world, hero, purse) = 99;
        assert_ok(kn_snapshot_restore(world, poor));
        assert_int_equal(**(int **)kn_component_get(world, hero, purse), 0);
    }

    def.name = "bag";
    def.copy = NULL;
    kn_component_add(world, hero, kn_component_register(world, &def), &(int *){ test_malloc(1) });
    assert_status(kn_snapshot_retake(world, poor), KN_ERROR_MISSING);
    assert_ok(kn_snapshot_restore(world, poor));
    kn_snapshot_destroy(world, poor);
    kn_entity_destroy(world, hero);
}

static void try_in_handler(kn_world *world, const kn_event *event, void *snapshot) {
    (void)event;
    assert_refused(world, kn_snapshot_take(world).bits, KN_ERROR_BUSY);
    assert_status(kn_snapshot_restore(world, *(kn_snapshot *)snapshot), KN_ERROR_BUSY);
}

WORLD_TEST(a_handler_is_told_that_the_world_is_busy) {
    kn_snapshot snapshot = kn_snapshot_take(world);
    kn_world_on(world, KN_EVENT_UPDATE, try_in_handler, &snapshot);
    assert_ok(kn_world_step(world, STEP));
    assert_int_equal(fixture->errors, 2);
}

WORLD_TEST(restoring_needs_no_memory_and_a_failed_retake_keeps_the_old) {
    busy_game game;
    busy_begin(world, &game);
    busy_step(world, &game, 1);
    kn_snapshot early = kn_snapshot_take(world);
    uint64_t wanted = busy_step(world, &game, 2);
    for (uint64_t step = 3; step < 80; step++)
        busy_step(world, &game, step);
    kn_snapshot late = kn_snapshot_take(world);
    assert_ok(kn_snapshot_retake(world, late));
    long allocations = fixture->allocations;
    assert_ok(kn_snapshot_retake(world, late));
    assert_int_equal(fixture->allocations, allocations);
    kn_snapshot_take(world); // Uses up the spare memory.

    fixture->failing_from = fixture->allocations + 1;
    assert_status(kn_snapshot_retake(world, early), KN_ERROR_MEMORY);
    assert_refused(world, kn_snapshot_take(world).bits, KN_ERROR_MEMORY);
    assert_ok(kn_snapshot_restore(world, early));
    fixture->failing_from = 0;
    assert_int_equal(busy_step(world, &game, 2), wanted);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_rolled_back_at_random_has_the_bits_of_one_that_never_was),
        WORLD_TEST_ENTRY(handles_and_listeners_come_back_and_none_is_called),
        WORLD_TEST_ENTRY(a_snapshot_keeps_its_assets_alive_and_later_types_are_emptied),
        WORLD_TEST_ENTRY(what_a_component_owns_goes_through_its_hooks),
        WORLD_TEST_ENTRY(a_handler_is_told_that_the_world_is_busy),
        WORLD_TEST_ENTRY(restoring_needs_no_memory_and_a_failed_retake_keeps_the_old),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
