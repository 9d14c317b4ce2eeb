// Pause, time scale, and replacing a level.
#include "event_log.h"

#include <math.h>

static void add_dt(kn_world *world, const kn_event *event, void *sum) {
    (void)world;
    *(float *)sum += event->dt;
}

// In a second of its own time it moves by 1 along X by velocity, and along Y by a tween.
static kn_entity make_runner(kn_world *world, kn_entity parent, float *seconds) {
    kn_entity entity = make_named(world, "runner", parent);
    kn_entity_set_velocity2(world, entity, (kn_vec2){ 1, 0 });
    kn_entity_tween(world, entity, &(kn_tween_move){ KN_TWEEN_Y, .value = { 64 }, .duration = 64 });
    kn_entity_on(world, entity, KN_EVENT_UPDATE, add_dt, seconds);
    return entity;
}

#define assert_has_run(entity, seconds, wanted)                                                              \
    (assert_near2(kn_entity_position2(world, entity), wanted, wanted, 0), assert_near(seconds, wanted, 0))

WORLD_TEST(a_menu_moves_while_the_game_stands_still) {
    float in_game = 0, in_menu = 0;
    kn_entity game = kn_entity_create(world, &(kn_entity_def){ .paused = true });
    kn_entity hero = make_runner(world, game, &in_game), menu = make_runner(world, kn_entity_null, &in_menu);
    kn_world_step(world, 1);
    assert_has_run(hero, in_game, 0);
    assert_has_run(menu, in_menu, 1);
    assert_false(kn_entity_is_paused(world, hero));

    kn_entity_set_parent(world, menu, game);
    kn_entity_set_parent(world, hero, kn_entity_null);
    kn_world_step(world, 1);
    assert_has_run(hero, in_game, 1);
    assert_has_run(menu, in_menu, 1);
    kn_entity_set_paused(world, game, false);
    kn_world_step(world, 1);
    assert_has_run(menu, in_menu, 2);
}

WORLD_TEST(time_scales_multiply_down_the_tree) {
    float seconds = 0;
    kn_entity game = kn_entity_create(world, NULL), hero = make_runner(world, game, &seconds);
    kn_entity_set_time_scale(world, game, 0.5f);
    kn_entity_set_time_scale(world, hero, 4);
    kn_world_step(world, 1);
    assert_has_run(hero, seconds, 2);
    kn_entity_set_parent(world, hero, kn_entity_null);
    kn_world_step(world, 1);
    assert_has_run(hero, seconds, 6);
    assert_near(kn_entity_time_scale(world, kn_entity_clone(world, hero, game)), 4, 0);
    assert_status(kn_entity_set_time_scale(world, hero, -1), KN_ERROR_ARGUMENT);
    assert_status(kn_entity_set_time_scale(world, hero, NAN), KN_ERROR_ARGUMENT);

    kn_entity_set_time_scale(world, game, 3);
    kn_entity_destroy(world, game);
    assert_near(kn_entity_time_scale(world, kn_entity_create(world, NULL)), 1, 0);
}

WORLD_TEST(a_paused_pair_is_silent_and_none_begins) {
    event_log log = { 0 };
    kn_entity game = kn_entity_create(world, NULL), a = make_block(world, "a", 0, NULL);
    kn_entity b = make_block(world, "b", 5, NULL), c = make_block(world, "c", 100, NULL);
    for (const kn_entity *each = (kn_entity[]){ a, b, c, { 0 } }; each->bits; each++)
        kn_entity_set_parent(world, *each, game);
    log_crossings(world, a, &log);
    kn_entity_on(world, a, KN_EVENT_HIT, log_event, &log);
    assert_step_logs(world, &log, "enter a b, hit a b");

    kn_entity_set_paused(world, game, true);
    move_to(world, c, -8);
    for (int i = 0; i < 10; i++)
        assert_step_logs(world, &log, "");
    kn_entity visitor = make_block(world, "visitor", 0, NULL);
    assert_step_logs(world, &log, "enter a visitor, hit a visitor");
    kn_entity_destroy(world, visitor);
    assert_step_logs(world, &log, "exit a #4 destroyed");
    kn_entity_set_paused(world, game, false);
    assert_step_logs(world, &log, "enter a c, hit a b, hit a c");
}

WORLD_TEST(the_player_stays_when_the_level_is_replaced) {
    event_log log = { 0 };
    kn_entity old = make_named(world, "old", kn_entity_null), hud = make_named(world, "hud", kn_entity_null);
    kn_entity fresh = make_named(world, "fresh", kn_entity_null), actors = make_named(world, "actors", fresh);
    kn_entity player = make_block(world, "player", 7, NULL), lava = make_block(world, "lava", 0, NULL);
    kn_entity sword = make_named(world, "sword", player), pet = make_named(world, "pet", lava);
    kn_entity_set_parent(world, player, make_named(world, "actors", old));
    kn_entity_set_parent(world, lava, old);
    move_to(world, fresh, 1000);
    log_crossings(world, player, &log);
    assert_step_logs(world, &log, "enter player lava");

    assert_status(kn_entity_replace(world, old, lava, NULL, 0), KN_ERROR_CYCLE);
    assert_ok(kn_entity_replace(world, old, fresh, (kn_entity[]){ sword, player, pet, hud }, 4));
    assert_false(kn_entity_is_alive(world, lava));
    assert_same_entity(kn_entity_parent(world, player), actors);
    assert_same_entity(kn_entity_parent(world, sword), player);
    assert_same_entity(kn_entity_parent(world, pet), fresh);
    assert_same_entity(kn_entity_next_sibling(world, fresh), hud);
    assert_near2(kn_entity_world_center2(world, player), 7, 0, 0);
    assert_step_logs(world, &log, "exit player #5 destroyed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(a_menu_moves_while_the_game_stands_still),
        WORLD_TEST_ENTRY(time_scales_multiply_down_the_tree),
        WORLD_TEST_ENTRY(a_paused_pair_is_silent_and_none_begins),
        WORLD_TEST_ENTRY(the_player_stays_when_the_level_is_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
