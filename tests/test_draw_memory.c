// Drawing allocates nothing in a steady frame, and survives any allocation failing.
#include "drawn.h"

#include <stdio.h>

static const kn_vec2 triangle[] = { { 0, 0 }, { 20, 0 }, { 0, 20 } };
static const kn_view debug_view = { .area = { 0, 0, 400, 300 }, .lag = 0.5f, .debug = KN_DEBUG_ALL };

// One of everything. It goes on after a failure, as a careless game would.
static kn_entity spawn(kn_world *world, kn_asset set, int frame) {
    char words[16];
    snprintf(words, sizeof words, "%d", frame % 50);
    kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .position = { (float)(frame % 10), 0 } });
    kn_sprite_add(world, entity, NULL);
    kn_graphic_add(
        world, entity,
        &(kn_graphic_def){ KN_SHAPE_POLYGON, .points2 = triangle, .point_count = 3, .fill = kn_color_black });
    kn_text_add(world, entity, &(kn_text_def){ .text = words });
    kn_tile_map_add(world, entity, &(kn_tile_map_def){ set, 1, 1, { 4, 4 }, .tiles = (uint32_t[]){ 1 } });
    kn_model_add(world, entity, NULL);
    kn_custom_add(world, entity, NULL);
    kn_collider_add(world, entity, NULL);
    kn_entity_set_z_index(world, entity, frame % 5 - 2);
    kn_entity_set_velocity2(world, entity, (kn_vec2){ 60, 0 });
    if (frame % 10 == 0) kn_hud_add(world, entity, NULL);
    return entity;
}

static kn_status play(kn_world *world, kn_asset set, kn_entity *spawned, int frames, kn_draw_list *list) {
    kn_status status = KN_OK;
    for (int frame = 0; frame < frames; frame++) {
        kn_entity_destroy(world, spawned[frame % 10]);
        spawned[frame % 10] = spawn(world, set, frame);
        kn_world_step(world, STEP);
        kn_view_pick(world, &debug_view, (kn_vec2){ 12, 3 });
        status = kn_world_draw(world, &debug_view, list);
    }
    return status;
}

static kn_asset set_the_stage(kn_world *world) {
    kn_camera3_add(world, kn_entity_create(world, &(kn_entity_def){ .position = { 0, 0, 100 } }), NULL);
    return kn_tile_set_create(world, NULL);
}

WORLD_TEST(a_steady_frame_allocates_nothing) {
    kn_asset set = set_the_stage(world);
    kn_entity spawned[10] = { { 0 } };
    kn_draw_list list;
    play(world, set, spawned, 100, &list);
    long allocations = fixture->allocations;
    assert_ok(play(world, set, spawned, 300, &list));
    assert_int_equal(fixture->allocations, allocations);
    assert_int_equal(fixture->errors, 0);
    assert_true(list.batch2_count > 20 && list.batch3_count == 1);
}

TEST(after_any_allocation_fails_the_world_draws_as_though_none_had) {
    int wanted_vertices = 0;
    for (long failing = 0, total = 1; failing <= total; failing++) {
        test_world fixture;
        kn_world *world = test_world_open(&fixture, KN_SIMD_BEST);
        long before = fixture.allocations;
        fixture.failing_from = failing ? before + failing : 0;
        kn_entity spawned[10] = { { 0 } };
        kn_draw_list list;
        if (play(world, set_the_stage(world), spawned, 3, &list) != KN_OK) {
            assert_status(kn_world_last_status(world), KN_ERROR_MEMORY);
            assert_int_equal(list.batch2_count + list.batch3_count, 0);
        }
        assert_int_equal(fixture.errors > 0, failing > 0);
        if (!failing) total = fixture.allocations - before;

        fixture.failing_from = 0;
        draw_view(world, debug_view);
        assert_ok(kn_world_reset(world));
        assert_ok(play(world, set_the_stage(world), spawned, 3, &list));
        int vertices = count_vertices(list, KN_BATCH_QUADS) + count_vertices(list, KN_BATCH_LINES);
        if (!failing) wanted_vertices = vertices;
        assert_int_equal(vertices, wanted_vertices);
        test_world_close(&fixture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_steady_frame_allocates_nothing),
        cmocka_unit_test(after_any_allocation_fails_the_world_draws_as_though_none_had),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
