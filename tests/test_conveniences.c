// Calls that save a game a few lines.
#include "event_log.h"

#include <math.h>

TEST(towards_stops_on_its_goal) {
    assert_near(kn_towards(1, -9, 4), -3, 0);
    assert_near(kn_towards(1, 0.1f, 4), 0.1f, 0);
    assert_near(kn_angle_towards(3, -3, 0.1f), 3.1, 1e-6);
    assert_near(kn_angle_towards(3, -3, 0.3f), -3, 0);
    assert_near2(kn_vec2_towards((kn_vec2){ 1, 1 }, (kn_vec2){ 7, 9 }, 5), 4, 5, 1e-6);
    assert_near3(kn_vec3_towards(kn_vec3_zero, (kn_vec3){ 1, 2, 2 }, 3), 1, 2, 2, 0);
    assert_near3(kn_vec3_clamp((kn_vec3){ -5, 0.5f, 5 }, kn_vec3_zero, kn_vec3_one), 0, 0.5f, 1, 0);
    assert_near2(kn_vec2_polar(3, KN_PI / 2), 0, 3, 0);
}

WORLD_TEST(a_spawn_is_an_enabled_clone_in_its_place) {
    kn_entity prototype =
        kn_entity_create(world, &(kn_entity_def){ .position = { 1, 2, 3 }, .disabled = true });
    make_named(world, "glow", prototype);
    kn_entity spawned = kn_entity_spawn2(world, prototype, kn_entity_null, (kn_vec2){ 10, 20 });
    assert_true(kn_entity_is_active(world, kn_entity_find_child(world, spawned, "glow")));
    assert_near3(kn_entity_position3(world, spawned), 10, 20, 3, 0);
    assert_refused(world, kn_entity_spawn3(world, prototype, spawned, (kn_vec3){ NAN, 0, 0 }).bits,
                   KN_ERROR_ARGUMENT);
    assert_int_equal(kn_world_entity_count(world), 4);
}

WORLD_TEST(a_text_shows_a_number) {
    kn_entity label = kn_entity_create(world, NULL);
    kn_text_add(world, label, NULL);
    assert_ok(kn_text_set_number(world, label, "100% ", INT64_MIN));
    assert_string_equal(kn_text_get(world, label).text, "100% -9223372036854775808");
    assert_ok(kn_text_set_number(world, label, NULL, 7));
    assert_string_equal(kn_text_get(world, label).text, "7");
}

WORLD_TEST(a_model_lends_its_mesh_to_a_collider) {
    kn_entity crate = kn_entity_create(world, NULL), rock = kn_entity_create(world, NULL);
    assert_status(kn_model_add_collider(world, crate, NULL), KN_ERROR_MISSING);
    kn_model_add(world, crate, NULL);
    kn_model_add(world, rock, &(kn_model_def){ .mesh = kn_mesh_sphere(world) });
    assert_ok(kn_model_add_collider(world, crate, &(kn_collider_def){ .solid = true }));
    assert_ok(kn_model_add_collider(world, rock, &(kn_collider_def){ .shape = KN_SHAPE_HULL }));
    assert_int_equal(kn_collider_get(world, crate).triangle_count, 12);
    assert_int_equal(kn_collider_get(world, rock).shape, KN_SHAPE_HULL);
    kn_entity_set_position3(world, rock, (kn_vec3){ 0.7f, 0, 0 });
    assert_int_equal(kn_query_entity(world, crate, NULL, 0), 1);
    kn_entity_set_size3(world, crate, kn_vec3_one);
    assert_status(kn_model_add_collider(world, crate, NULL), KN_ERROR_ARGUMENT);
}

static void note_floor_velocity(kn_world *world, const kn_event *event, void *velocity) {
    *(kn_vec2 *)velocity = kn_mover_report2(world, event->self).floor_velocity;
}

WORLD_TEST(a_mover_knows_how_fast_a_tweened_floor_carries_it) {
    kn_entity lift = make_block(world, "lift", 0, &(kn_collider_def){ .solid = true });
    kn_entity rider = make_rect(world, 0, -8, 4, 4);
    kn_vec2 velocity = { 0, 0 };
    kn_mover_add(world, rider, NULL);
    kn_entity_set_velocity2(world, rider, (kn_vec2){ 0, 100 });
    kn_entity_on(world, rider, KN_EVENT_UPDATE, note_floor_velocity, &velocity);
    kn_entity_tween(world, lift, &(kn_tween_move){ KN_TWEEN_X, KN_TWEEN_BY, { 15 }, .duration = 0.5f });
    for (int step = 1; step <= 40; step++) {
        kn_world_step(world, STEP);
        if (step % 20 == 0) assert_near2(velocity, step == 20 ? 30 : 0, 0, 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(towards_stops_on_its_goal),
        WORLD_TEST_ENTRY(a_spawn_is_an_enabled_clone_in_its_place),
        WORLD_TEST_ENTRY(a_text_shows_a_number),
        WORLD_TEST_ENTRY(a_model_lends_its_mesh_to_a_collider),
        WORLD_TEST_ENTRY(a_mover_knows_how_fast_a_tweened_floor_carries_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
