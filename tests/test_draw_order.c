// What is drawn, and in which order.
#include "drawn.h"

#include <math.h>

// Each sprite's tint is its entity's id.
static kn_entity make_marked(kn_world *world, kn_entity parent, float y, int32_t z_index) {
    kn_entity entity = make_sprite(world, parent, 0, y, NULL);
    kn_entity_set_tint(world, entity, kn_rgb((uint32_t)kn_entity_id(world, entity)));
    kn_entity_set_z_index(world, entity, z_index);
    return entity;
}

static void assert_order(kn_world *world, const char *wanted) {
    kn_draw_list list = draw(world);
    char order[16] = "";
    for (int i = 0; i < count_vertices(list, KN_BATCH_QUADS) / 4 && i < 15; i++)
        order[i] = (char)('0' + quad_at(list, i)->color.b);
    assert_string_equal(order, wanted);
}

WORLD_TEST(a_negative_z_index_goes_behind_the_parent_with_its_subtree) {
    kn_entity parent = make_marked(world, kn_entity_null, 0, 0);
    make_marked(world, parent, 0, INT32_MAX);
    make_marked(world, make_marked(world, parent, 0, -1), 0, 99);
    make_marked(world, parent, 0, 0);
    make_marked(world, parent, 0, INT32_MIN);
    make_marked(world, kn_entity_null, 0, -1);
    assert_order(world, "6523041");
}

WORLD_TEST(sorting_by_y_comes_after_the_z_index) {
    kn_entity stage = make_marked(world, kn_entity_null, 20, 0);
    make_marked(world, stage, 30, 0);
    make_marked(world, stage, 0, 0);
    make_marked(world, stage, -5, 1);
    make_marked(world, stage, -10, 0);
    make_marked(world, stage, -0.0f, 0);
    assert_order(world, "012453");
    assert_ok(kn_entity_set_sorts_by_y(world, stage, true));
    assert_order(world, "042513");
}

WORLD_TEST(hiding_and_disabling_are_inherited) {
    kn_entity top = make_marked(world, kn_entity_null, 0, 0), middle = make_marked(world, top, 0, 0),
              leaf = make_marked(world, middle, 0, 0);
    kn_entity_set_hidden(world, middle, true);
    assert_order(world, "0");
    assert_false(kn_entity_is_visible(world, leaf) || kn_entity_is_hidden(world, leaf));
    kn_entity_set_hidden(world, middle, false);
    assert_true(kn_entity_is_visible(world, leaf));
    kn_entity_set_enabled(world, top, false);
    assert_order(world, "");
    assert_false(kn_entity_is_visible(world, leaf));
}

WORLD_TEST(a_hud_goes_over_everything) {
    kn_entity hud = make_marked(world, kn_entity_null, 0, -5);
    make_marked(world, hud, 0, -1);
    make_marked(world, kn_entity_null, 0, 1000);
    assert_ok(kn_hud_add(world, hud, NULL));
    assert_order(world, "210");
}

WORLD_TEST(a_custom_item_is_sorted_among_the_rest) {
    make_marked(world, kn_entity_null, 0, 0);
    kn_entity item = kn_entity_create(world, &(kn_entity_def){ .position = { 500, 20 } });
    assert_ok(kn_custom_add(world, item, NULL));
    kn_entity_set_opacity(world, item, 0.2f);
    make_marked(world, kn_entity_null, 0, 0);
    kn_draw_list list = draw_view(world, (kn_view){ usual_view.area, .pixel_ratio = 2 });
    assert_int_equal(list.batch2_count, 3);
    assert_int_equal(list.batches2[1].kind, KN_BATCH_CUSTOM);
    const kn_instance *instance = list.batches2[1].instances;
    assert_same_entity(instance->entity, item);
    assert_near3(instance->matrix.origin, 1000, 40, 0, 0);
    assert_int_equal(instance->color.a, 51);

    kn_entity_set_size2(world, item, kn_vec2_one);
    assert_int_equal(draw(world).batch2_count, 1);
}

WORLD_TEST(opacity_is_clamped_and_nan_is_refused) {
    kn_entity entity = kn_entity_create(world, NULL);
    assert_ok(kn_entity_set_opacity(world, entity, -0.25f));
    assert_near(kn_entity_opacity(world, entity), 0, 0);
    assert_ok(kn_entity_set_opacity(world, entity, 3));
    assert_status(kn_entity_set_opacity(world, entity, NAN), KN_ERROR_ARGUMENT);
    assert_status(kn_entity_set_parallax(world, entity, (kn_vec2){ INFINITY, 0 }), KN_ERROR_ARGUMENT);
    assert_near(kn_entity_opacity(world, entity), 1, 0);
}

static void draw_in_handler(kn_world *world, const kn_event *event, void *context) {
    (void)context;
    kn_entity_destroy(world, event->self);
    assert_order(world, "1");
}

WORLD_TEST(an_entity_destroyed_in_a_handler_is_not_drawn_there) {
    kn_entity_on(world, make_marked(world, kn_entity_null, 0, 0), KN_EVENT_UPDATE, draw_in_handler, NULL);
    make_marked(world, kn_entity_null, 0, 0);
    assert_ok(kn_world_step(world, STEP));
    assert_int_equal(kn_world_entity_count(world), 1);
}

// The place of an entity in the order, found the slow way: each ancestor's rank among its siblings.
static bool is_sibling_before(kn_world *world, kn_entity a, kn_entity b) {
    if (kn_entity_z_index(world, a) != kn_entity_z_index(world, b))
        return kn_entity_z_index(world, a) < kn_entity_z_index(world, b);
    float a_y = kn_entity_position2(world, a).y, b_y = kn_entity_position2(world, b).y;
    if (kn_entity_sorts_by_y(world, kn_entity_parent(world, a)) && a_y != b_y) return a_y < b_y;
    while (a.bits && a.bits != b.bits)
        a = kn_entity_next_sibling(world, a);
    return a.bits != 0;
}

static bool is_drawn_before(kn_world *world, kn_entity a, kn_entity b) {
    for (kn_entity up_a = a; up_a.bits; up_a = kn_entity_parent(world, up_a)) {
        if (kn_entity_parent(world, up_a).bits == b.bits) return kn_entity_z_index(world, up_a) < 0;
        for (kn_entity up_b = b; up_b.bits; up_b = kn_entity_parent(world, up_b)) {
            if (kn_entity_parent(world, up_b).bits == a.bits) return kn_entity_z_index(world, up_b) >= 0;
            if (kn_entity_parent(world, up_a).bits == kn_entity_parent(world, up_b).bits)
                return is_sibling_before(world, up_a, up_b);
        }
    }
    return false;
}

WORLD_TEST(random_trees_are_drawn_in_the_documented_order) {
    test_random random = { 27 };
    for (int round = 0; round < 40; round++) {
        assert_ok(kn_world_reset(world));
        int visible = 0;
        for (uint32_t i = 0; i < 250; i++) {
            kn_entity parent =
                kn_world_find_id(world, (int64_t)random_below(&random, round % 2 ? 4 : i + 1) - 1);
            float y = (float)random_below(&random, 5) - 2;
            kn_entity entity = make_marked(world, parent, y, (int32_t)random_below(&random, 4) - 1);
            kn_entity_set_sorts_by_y(world, entity, random_chance(&random, 50));
            kn_entity_set_hidden(world, entity, random_chance(&random, 3));
            visible += kn_entity_is_visible(world, entity);
        }
        kn_draw_list list = draw(world);
        assert_int_equal(count_vertices(list, KN_BATCH_QUADS), 4 * visible);
        for (int i = 1; i < visible; i++) {
            assert_true(is_drawn_before(world, kn_world_find_id(world, quad_at(list, i - 1)->color.b),
                                        kn_world_find_id(world, quad_at(list, i)->color.b)));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_negative_z_index_goes_behind_the_parent_with_its_subtree),
        WORLD_TEST_ENTRY(sorting_by_y_comes_after_the_z_index),
        WORLD_TEST_ENTRY(hiding_and_disabling_are_inherited),
        WORLD_TEST_ENTRY(a_hud_goes_over_everything),
        WORLD_TEST_ENTRY(a_custom_item_is_sorted_among_the_rest),
        WORLD_TEST_ENTRY(opacity_is_clamped_and_nan_is_refused),
        WORLD_TEST_ENTRY(an_entity_destroyed_in_a_handler_is_not_drawn_there),
        WORLD_TEST_ENTRY(random_trees_are_drawn_in_the_documented_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
