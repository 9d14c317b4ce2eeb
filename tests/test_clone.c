// Cloning a subtree.
#include "drawn.h"

#include <string.h>

typedef struct link {
    kn_entity ends[2];
    int *shared_count;
} link;

static void hold_link(void *item, kn_entity owner, void *context) {
    (void)owner, (void)context;
    ++*((link *)item)->shared_count;
}

static void drop_link(void *item, kn_entity owner, void *context) {
    (void)owner, (void)context;
    --*((link *)item)->shared_count;
}

static kn_component register_link(kn_world *world, kn_copy_hook *copy) {
    static const kn_field fields[] = { KN_FIELD_ARRAY(link, ends, KN_FIELD_ENTITY, 2) };
    return kn_component_register(
        world, &(kn_component_def){ "link", sizeof(link), fields, 1, .release = drop_link, .copy = copy });
}

// A knight with something of everything, and a sword.
static kn_entity make_knight(kn_world *world, kn_entity outsider) {
    static const kn_vec2 blade[] = { { 0, 0 }, { 20, 2 }, { 0, 4 } };
    kn_entity knight =
        kn_entity_create(world, &(kn_entity_def){ .name = "knight", .user = 7, .position = { 100, 100, 1 } });
    kn_entity sword = make_sprite(world, knight, 30, 10, NULL);
    kn_entity_name(world, sword);
    kn_entity_set_skew(world, knight, (kn_vec2){ 0.2f, 0 });
    kn_entity_set_flipped(world, knight, KN_AXIS_X, true);
    kn_entity_set_euler(world, sword, (kn_vec3){ 0.1f, 0, 7 });
    kn_entity_set_velocity2(world, knight, (kn_vec2){ 60, 0 });
    kn_entity_set_tint(world, sword, kn_rgb(0x123456));
    kn_text_add(world, knight, &(kn_text_def){ .text = "Sir" });
    kn_graphic_add(
        world, sword,
        &(kn_graphic_def){ KN_SHAPE_POLYGON, .points2 = blade, .point_count = 3, .fill = kn_color_white });
    kn_tile_map_add(
        world, knight,
        &(kn_tile_map_def){ kn_tile_set_create(world, NULL), 1, 1, { 4, 4 }, .tiles = (uint32_t[]){ 1 } });
    kn_collider_add(world, knight,
                    &(kn_collider_def){
                        .grid = &(kn_tile_grid){ 1,
                                                 1,
                                                 { 9, 9 },
                                                 &(kn_tile_kind){ &(kn_shape){ .kind = KN_SHAPE_RECT }, 1 },
                                                 1,
                                                 (uint32_t[]){ 1 } } });
    kn_collider_add(world, sword,
                    &(kn_collider_def){ KN_SHAPE_POLYGON, .points2 = blade, .point_count = 3, .owner = knight,
                                        .swept = true });
    kn_mover_add(world, knight, &(kn_mover_def){ .step_height = 3 });
    kn_animator_add(world, knight,
                    &(kn_animator_def){ .target_count = 2, .targets = (kn_entity[]){ sword, outsider } });
    kn_entity_set_class(world, knight, "hero");
    assert_ok(
        kn_entity_set_attributes(world, knight,
                                 (kn_attribute[]){ { "wields", KN_ATTRIBUTE_ENTITY, .entity = sword },
                                                   { "serves", KN_ATTRIBUTE_ENTITY, .entity = outsider } },
                                 2));
    return knight;
}

WORLD_TEST(a_clone_draws_and_moves_as_the_original_does_and_outlives_it) {
    kn_entity knight = make_knight(world, kn_entity_null),
              copy = kn_entity_clone(world, knight, kn_entity_null);
    assert_ok(kn_world_step(world, STEP));
    assert_memory_equal(
        kn_affine3_to_mat4(kn_entity_world_matrix3(world, kn_entity_first_child(world, knight))).m,
        kn_affine3_to_mat4(kn_entity_world_matrix3(world, kn_entity_first_child(world, copy))).m,
        sizeof(kn_mat4));
    kn_view view = { usual_view.area, .lag = 0.5f };
    kn_draw_list both = draw_view(world, view);
    int count = count_vertices(both, KN_BATCH_QUADS) / 2;
    kn_vertex last = quad_at(both, count / 4 - 1)[2];
    assert_true(kn_world_pairs(world, KN_EVENT_ENTER).count > 0);

    kn_entity_destroy(world, knight);
    kn_draw_list alone = draw_view(world, view);
    assert_int_equal(count_vertices(alone, KN_BATCH_QUADS), count);
    assert_memory_equal(&quad_at(alone, count / 4 - 1)[2], &last, sizeof last);
    assert_same_entity(kn_world_find_name(world, "knight"), copy);
    assert_string_equal(kn_entity_name(world, kn_entity_first_child(world, copy)), "Entity_3");
    assert_near(kn_entity_euler(world, kn_entity_first_child(world, copy)).z, 7, 0);
    assert_near(kn_mover_get(world, copy).step_height, 3, 0);
    assert_int_equal(kn_entity_user(world, copy), 7);
    assert_int_equal(fixture->errors, 0);
}

WORLD_TEST(references_within_lead_to_the_copies_and_the_rest_stay) {
    int links = 1;
    kn_component type = register_link(world, hold_link);
    kn_entity king = kn_entity_create(world, NULL), knight = make_knight(world, king),
              sword = kn_entity_first_child(world, knight);
    kn_component_add(world, sword, type, &(link){ { knight, king }, &links });
    kn_entity eye = kn_entity_create(world, &(kn_entity_def){ .parent = knight });
    kn_camera2_add(world, eye, &(kn_camera2_def){ .target = sword });

    kn_entity copy = kn_entity_clone(world, knight, king), new_sword = kn_entity_first_child(world, copy);
    assert_same_entity(kn_entity_parent(world, copy), king);
    assert_int_equal(links, 2);
    const link *copied = kn_component_get(world, new_sword, type);
    assert_same_entity(copied->ends[0], copy);
    assert_same_entity(copied->ends[1], king);
    assert_same_entity(kn_collider_get(world, new_sword).owner, copy);
    assert_same_entity(kn_camera2_get(world, kn_entity_last_child(world, copy)).target, new_sword);
    assert_same_entity(kn_animator_get(world, copy).targets[0], new_sword);
    assert_same_entity(kn_animator_get(world, copy).targets[1], king);
    assert_same_entity(kn_entity_attribute(world, copy, "wields").entity, new_sword);
    assert_same_entity(kn_entity_attribute(world, copy, "serves").entity, king);
    assert_same_entity(kn_entity_attribute(world, knight, "wields").entity, sword);
    assert_same_entity(kn_animator_get(world, knight).targets[0], sword);
    assert_ok(kn_world_reset(world));
    assert_int_equal(links, 0);
}

WORLD_TEST(changing_a_clones_tiles_leaves_the_originals) {
    kn_entity knight = make_knight(world, kn_entity_null),
              copy = kn_entity_clone(world, knight, kn_entity_null);
    assert_ok(kn_tile_map_set_tile(world, copy, 0, 0, 0));
    assert_ok(kn_collider_set_tile(world, copy, 0, 0, 0));
    assert_int_equal(kn_tile_map_tile(world, knight, 0, 0) + kn_collider_tile(world, knight, 0, 0), 2);
    assert_int_equal(kn_tile_map_get(world, copy).tiles[0] + kn_collider_get(world, copy).grid->tiles[0], 0);
}

static void clone_self(kn_world *world, const kn_event *event, void *context) {
    ++*(int *)context;
    assert_true(kn_entity_clone(world, event->self, kn_entity_last_child(world, event->self)).bits);
}

WORLD_TEST(a_handler_may_clone_into_the_subtree_itself_and_listeners_stay_behind) {
    int calls = 0;
    kn_entity_on(world, make_knight(world, kn_entity_null), KN_EVENT_UPDATE, clone_self, &calls);
    assert_ok(kn_world_step(world, STEP));
    assert_ok(kn_world_step(world, STEP));
    assert_int_equal(calls, 2);
    assert_int_equal(kn_world_entity_count(world), 8);
}

WORLD_TEST(what_cannot_be_copied_is_refused_and_leaves_no_trace) {
    int links = 1, destroyed = 0;
    kn_entity knight = make_knight(world, kn_entity_null);
    kn_component_add(world, knight, register_link(world, NULL), &(link){ .shared_count = &links });
    kn_world_on(world, KN_EVENT_DESTROY, count_event, &destroyed);
    assert_true(kn_world_find_id(world, 1).bits);
    assert_refused(world, kn_entity_clone(world, knight, kn_entity_null).bits, KN_ERROR_MISSING);
    assert_non_null(strstr(kn_world_last_error(world), "\"link\""));
    assert_int_equal(links + destroyed, 1);
    kn_entity next = kn_entity_create(world, NULL);
    assert_same_entity(kn_world_find_id(world, 2), next);
    assert_same_entity(kn_entity_next_sibling(world, knight), next);
    assert_refused(world, kn_entity_clone(world, kn_entity_null, kn_entity_null).bits, KN_ERROR_STALE);
    assert_ok(kn_world_reset(world));
}

TEST(a_clone_that_runs_out_of_memory_leaves_no_trace) {
    int failures = 0;
    for (long failing = 1;; failing++, failures++) {
        test_world fixture;
        kn_world *world = test_world_open(&fixture, KN_SIMD_BEST);
        kn_entity army = kn_entity_create(world, NULL);
        for (int i = 0; i < 6; i++)
            kn_entity_set_parent(world, make_knight(world, army), army);
        fixture.failing_from = fixture.allocations + failing;
        bool has_cloned = kn_entity_clone(world, army, army).bits;
        fixture.failing_from = 0;
        if (!has_cloned) assert_status(kn_world_last_status(world), KN_ERROR_MEMORY);
        assert_int_equal(kn_entity_id(world, kn_entity_create(world, NULL)), has_cloned ? 26 : 13);
        assert_int_equal(kn_entity_child_count(world, army), 6 + has_cloned);
        assert_ok(kn_world_step(world, STEP));
        draw(world);
        test_world_close(&fixture);
        if (has_cloned) break;
    }
    assert_true(failures > 20);
}

WORLD_TEST(cloning_and_destroying_steadily_allocates_nothing) {
    kn_entity knight = make_knight(world, kn_entity_null);
    long allocations = 0;
    for (int frame = 0; frame < 40; frame++) {
        if (frame == 20) allocations = fixture->allocations;
        kn_entity copy = kn_entity_clone(world, knight, kn_entity_null);
        assert_ok(kn_world_step(world, STEP));
        kn_entity_destroy(world, copy);
    }
    assert_int_equal(fixture->allocations, allocations);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_clone_draws_and_moves_as_the_original_does_and_outlives_it),
        WORLD_TEST_ENTRY(references_within_lead_to_the_copies_and_the_rest_stay),
        WORLD_TEST_ENTRY(changing_a_clones_tiles_leaves_the_originals),
        WORLD_TEST_ENTRY(a_handler_may_clone_into_the_subtree_itself_and_listeners_stay_behind),
        WORLD_TEST_ENTRY(what_cannot_be_copied_is_refused_and_leaves_no_trace),
        cmocka_unit_test(a_clone_that_runs_out_of_memory_leaves_no_trace),
        WORLD_TEST_ENTRY(cloning_and_destroying_steadily_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
