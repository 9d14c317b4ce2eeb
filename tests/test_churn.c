// A game that runs for hours holds no more memory than it did after minutes, though nothing in it repeats.
#include "event_log.h"

#include <stdio.h>

#if defined(__SANITIZE_ADDRESS__) || !defined(NDEBUG)
#define STEPS 20000 // These builds are many times slower, and look for other things.
#else
#define STEPS 1000000
#endif

enum {
    ACTORS = 12,
    KINDS = 11 // Coprime with that, so that each place has each kind in turn.
};

typedef struct game {
    kn_entity actors[ACTORS];
    kn_component health;
    kn_snapshot snapshot;
    test_random random;
    int enters, exits, ends;
} game;

static void dress_in_assets(kn_world *world, kn_entity actor, const char *name) {
    kn_asset image = kn_image_create(world, &(kn_image_def){ name, 1, 1, .pixels = &kn_color_white });
    kn_asset clip =
        kn_clip_create(world, &(kn_clip_def){ name, .frame_count = 1,
                                              .frames = &(kn_clip_frame){ name, 0.03f, .image = image } });
    assert_ok(kn_sprite_add(world, actor, &(kn_sprite_def){ .image = image }));
    assert_ok(kn_animator_add(world, actor,
                              &(kn_animator_def){ 1, .playbacks = &(kn_playback){ clip, .playing = true } }));
    assert_ok(kn_asset_release(world, image));
    assert_ok(kn_asset_release(world, clip));
}

// Names, shapes, filters and texts differ each time, so that no table of them can come to a rest by itself.
static void equip(kn_world *world, game *it, kn_entity actor, const char *name, int step) {
    const kn_vec2 wedge[] = { { 0, 0 }, { 5 + (float)step * 1e-5f, 0 }, { 0, 9 } };
    kn_collider_def collider = { .groups = (uint64_t)step + 1 };
    switch (step % KINDS) {
    case 0:
        collider = (kn_collider_def){ KN_SHAPE_POLYGON, .points2 = wedge, .point_count = 3, .solid = true };
        break;
    case 1: collider.ignores = collider.groups, collider.swept = true; break;
    case 2: assert_ok(kn_mover_add(world, actor, NULL)); break;
    case 3: assert_ok(kn_text_add(world, actor, &(kn_text_def){ .text = name })); break;
    case 4: dress_in_assets(world, actor, name); break;
    case 5: assert_ok(kn_emitter_add(world, actor, &(kn_emitter_def){ .burst = 2 })); break;
    case 6:
        assert_ok(kn_entity_set_attributes(world, actor,
                                           &(kn_attribute){ name, KN_ATTRIBUTE_TEXT, .text = name }, 1));
        break;
    case 7:
        assert_ok(kn_entity_set_collision_layer(world, actor, true));
        assert_ok(kn_collider_add(world, kn_entity_create(world, &(kn_entity_def){ .parent = actor }),
                                  &(kn_collider_def){ KN_SHAPE_SPHERE, .radius = 2 }));
        break;
    case 8: assert_non_null(kn_component_add(world, actor, it->health, NULL)); break;
    case 9:
        kn_query_shape2(world, &(kn_shape){ KN_SHAPE_POLYGON, .points2 = wedge, .point_count = 3 },
                        kn_affine2_identity, NULL, NULL, 0);
        break;
    default: kn_tween_on(world, kn_entity_destroy_after(world, actor, 0.1f), count_event, &it->ends);
    }
    assert_ok(kn_collider_add(world, actor, &collider));
}

static void play_step(kn_world *world, game *it, int step) {
    char name[32];
    snprintf(name, sizeof name, "actor %d", step);
    kn_entity *actor = &it->actors[step % ACTORS];
    kn_entity_destroy(world, *actor);
    kn_vec2 at = random_vec2(&it->random, 0, 60);
    *actor =
        kn_entity_create(world, &(kn_entity_def){ name, .position = { at.x, at.y }, .size = { 10, 10 } });
    equip(world, it, *actor, name, step);
    assert_ok(kn_entity_set_velocity2(world, *actor, random_vec2(&it->random, -99, 99)));
    assert_ok(kn_entity_add_tag(world, *actor, "actor"));
    kn_entity_on(world, *actor, KN_EVENT_ENTER, count_event, &it->enters);
    kn_listener_off(world, kn_world_on(world, KN_EVENT_HIT, count_event, &it->exits));
    kn_entity_tween(world, *actor, &(kn_tween_move){ KN_TWEEN_ANGLE, .value = { 3 }, .duration = 0.05f });
    assert_same_entity(kn_world_find_name(world, name), *actor);
    assert_same_entity(kn_world_find_id(world, kn_entity_id(world, *actor)), *actor);

    assert_ok(kn_world_step(world, STEP));
    it->exits += kn_world_pairs(world, KN_EVENT_EXIT).count;
    if (step % 50) return;
    kn_draw_list list;
    assert_ok(kn_world_draw(world, &(kn_view){ .area = { 0, 0, 80, 80 }, .lag = 0.5f }, &list));
    kn_snapshot_destroy(world, it->snapshot);
    it->snapshot = kn_snapshot_take(world);
}

// The most that it held between any two of the steps.
static long peak_over(test_world *fixture, game *it, int first, int end) {
    long peak = 0;
    for (int step = first; step < end; step++) {
        play_step(fixture->world, it, step);
        if (fixture->live_bytes > peak) peak = fixture->live_bytes;
    }
    return peak;
}

WORLD_TEST(memory_stays_level) {
    game it = { .health = kn_component_register(world, &(kn_component_def){ "health", .size = 4 }),
                .random = { 1 } };
    long early = peak_over(fixture, &it, 0, STEPS / 4), late = peak_over(fixture, &it, STEPS / 4, STEPS);
    print_message("%d steps: at most %ld bytes in the first quarter, and %ld in the rest\n", STEPS, early,
                  late);
    assert_int_equal(fixture->errors, 0);
    assert_true(it.enters > STEPS / 4 && it.exits > STEPS / 4 && it.ends > STEPS / KINDS - 2);
    // A rare pile-up may yet widen an array; a byte lost in each step would be many times this.
    assert_in_range(late, early - 4096, early + 4096);
}

int main(void) {
    const struct CMUnitTest tests[] = { WORLD_TEST_ENTRY(memory_stays_level) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
