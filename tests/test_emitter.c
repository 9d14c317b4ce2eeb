// Particles.
#include "drawn.h"

#include <math.h>

#define EMITTER(...) make_emitter(world, &(kn_emitter_def){ __VA_ARGS__ })

static kn_entity make_emitter(kn_world *world, const kn_emitter_def *def) {
    kn_entity entity = kn_entity_create(world, &(kn_entity_def){ .position = { 200, 100 } });
    assert_ok(kn_emitter_add(world, entity, def));
    return entity;
}

static void run(kn_world *world, int steps) {
    while (steps--)
        assert_ok(kn_world_step(world, STEP));
}

WORLD_TEST(the_rate_and_the_life_set_the_count) {
    kn_entity thin = EMITTER(.rate = 6, .life = { 100 }), full = EMITTER(.rate = 6000, .capacity = 50);
    kn_entity steady = EMITTER(.rate = 600, .life = { 0.5f });
    run(world, 120);
    assert_int_equal(kn_emitter_particle_count(world, thin), 12);
    assert_int_equal(kn_emitter_particle_count(world, full), 50);
    assert_near(kn_emitter_particle_count(world, steady), 300, 1);
    long allocations = fixture->allocations;
    run(world, 60);
    assert_int_equal(fixture->allocations, allocations);
}

WORLD_TEST(a_particle_flies_shrinks_and_fades_in_the_list) {
    EMITTER(.burst = 1, .speed = { 100 }, .direction = { 0, 5 }, .size = { 20, 0 },
            .color = { { 200, 0, 0, 255 }, { 0, 100, 0, 55 } });
    run(world, 31);
    const kn_vertex *quad = quad_at(draw(world), 0);
    assert_bounds(bounds_of_quad(quad), 195, 145, 205, 155);
    assert_color(quad->color, 0x6432009B);
}

WORLD_TEST(they_stay_in_the_world_unless_they_are_local) {
    for (int is_local = 0; is_local < 2; is_local++) {
        kn_entity entity = EMITTER(.burst = 5, .size = { 10, 10 }, .local = is_local);
        run(world, 1);
        move_to(world, entity, 50);
        assert_near(bounds_of_list(draw(world)).min.x, is_local ? 45 : 195, 1e-3);
        kn_entity_destroy(world, entity);
    }
}

WORLD_TEST(an_explosion_waits_while_paused_and_then_clears_itself_away) {
    kn_entity entity = EMITTER(.burst = 30, .life = { 0.1f, 0.2f }, .speed = { 10, 90 }, .destroys = true);
    run(world, 1);
    assert_int_equal(draw(world).batch2_count, 1);
    kn_entity_set_paused(world, entity, true);
    run(world, 60);
    assert_ok(kn_emitter_burst(world, entity, 5));
    assert_int_equal(kn_emitter_particle_count(world, entity), 35);
    kn_entity_set_paused(world, entity, false);
    run(world, 13);
    assert_false(kn_entity_is_alive(world, entity));
    assert_int_equal(kn_random_state(world), 0);
}

WORLD_TEST(particles_with_a_mesh_are_drawn_in_3d) {
    kn_camera3_add(world, kn_entity_create(world, &(kn_entity_def){ .position = { 200, 100, 50 } }), NULL);
    EMITTER(.mesh = kn_mesh_box(world), .burst = 7, .speed = { 1, 2 },
            .color = { kn_color_white, kn_color_white });
    run(world, 10);
    kn_draw_list list = draw(world);
    assert_int_equal(list.batch2_count, 0);
    assert_int_equal(list.batch3_count, 1);
    assert_int_equal(list.batches3[0].instance_count, 7);
}

WORLD_TEST(bad_emitters_are_refused) {
    kn_entity entity = kn_entity_create(world, NULL);
    const kn_emitter_def bad[] = {
        { .rate = -1 },  { .speed = { NAN } }, { .life = { -1 } },
        { .burst = -1 }, { .image = { 77 } },  { .capacity = KN_MAX_PARTICLES + 1 }
    };
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_int_not_equal(kn_emitter_add(world, entity, &bad[i]), KN_OK);
    assert_false(kn_emitter_exists(world, entity));
    assert_status(kn_emitter_burst(world, entity, 1), KN_ERROR_MISSING);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST_ENTRY(the_rate_and_the_life_set_the_count),
        WORLD_TEST_ENTRY(a_particle_flies_shrinks_and_fades_in_the_list),
        WORLD_TEST_ENTRY(they_stay_in_the_world_unless_they_are_local),
        WORLD_TEST_ENTRY(an_explosion_waits_while_paused_and_then_clears_itself_away),
        WORLD_TEST_ENTRY(particles_with_a_mesh_are_drawn_in_3d),
        WORLD_TEST_ENTRY(bad_emitters_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
