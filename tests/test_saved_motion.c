// Games that are saved with tweens, particles and random numbers in mid-flight.
#include "busy.h"
#include "saving.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SEEDS = 30,
    ENTITIES = 12
};

typedef struct dial {
    double precise;
    kn_tween latest;
    int32_t whole;
    kn_vec3 triple;
    kn_quat turn;
    kn_color color;
} dial;

static const kn_field dial_fields[] = {
    KN_FIELD(dial, precise, KN_FIELD_DOUBLE), KN_FIELD(dial, whole, KN_FIELD_INT32),
    KN_FIELD(dial, triple, KN_FIELD_VEC3),    KN_FIELD(dial, turn, KN_FIELD_QUAT),
    KN_FIELD(dial, color, KN_FIELD_COLOR),    KN_FIELD(dial, latest, KN_FIELD_TWEEN)
};

static const char *const tags[] = { "foe", "a \"b\"", "敵" };

static kn_component register_dial(kn_world *world) {
    return kn_component_register(world, &(kn_component_def){ "dial", sizeof(dial), dial_fields,
                                                             .field_count = COUNT_OF(dial_fields) });
}

static kn_world *open_world(test_world *fixture) {
    register_dial(test_world_open(fixture, KN_SIMD_BEST));
    return fixture->world;
}

static dial *dial_of(kn_world *world, kn_entity entity) {
    return kn_component_get(world, entity, kn_component_find(world, "dial"));
}

// The game draws from the world's own generator, so a load that lost its place would soon show.

static bool often(kn_world *world) {
    return kn_random_chance(world, 0.4f);
}

static void draw_floats(kn_world *world, float *numbers, int count, float most) {
    for (int i = 0; i < count; i++)
        numbers[i] = kn_random_float(world, 0, most);
}

static kn_tween_move any_move(kn_world *world) {
    static const kn_vec2 flat[] = { { 0, 0 }, { 9, 1 }, { 3, 7 } };
    static const kn_vec3 deep[] = { { 0, 0, 0 }, { 9, 1, 0 }, { 3, 7, 0 } };
    kn_tween_move move = { .what = (kn_tweened)kn_random_int(world, 0, KN_TWEEN_PATH) };
    if (kn_random_chance(world, 0.2f)) move.what = often(world) ? KN_TWEEN_PATH : KN_TWEEN_FIELD;
    move.mode =
        (kn_tween_mode)kn_random_int(world, 0, move.what == KN_TWEEN_PATH ? KN_TWEEN_BY : KN_TWEEN_FROM);
    move.duration = kn_random_float(world, 0.01f, 0.2f);
    move.easing = (kn_easing)kn_random_int(world, 0, KN_EASE_IN_OUT_BOUNCE);
    if (often(world)) move.delay = 0.05f;
    if (often(world)) move.event = kn_event_register(world, "ping");
    move.with_previous = often(world);
    const kn_field *field = &dial_fields[kn_random_int(world, 0, COUNT_OF(dial_fields) - 2)];
    if (move.what == KN_TWEEN_FIELD)
        move.component = kn_component_find(world, "dial"), move.field = field->name;
    if (move.what == KN_TWEEN_PATH) {
        move.smooth = often(world);
        move.turns = often(world);
        move.point_count = 3;
        move.points2 = often(world) ? flat : NULL;
        move.points3 = move.points2 ? NULL : deep;
    } else if (move.what == KN_TWEEN_TINT || (move.field && field->type == KN_FIELD_COLOR)) {
        move.color = kn_rgba((uint32_t)kn_random_bits(world));
    } else if (move.what != KN_TWEEN_WAIT) {
        draw_floats(world, move.value, 4, 1.5f);
    }
    return move;
}

static void start_any_tween(kn_world *world, kn_entity entity) {
    kn_tween_move moves[4];
    kn_tween_def def = { .moves = moves, .move_count = kn_random_int(world, 1, COUNT_OF(moves)) };
    for (int i = 0; i < def.move_count; i++)
        moves[i] = any_move(world);
    def.repeats = kn_random_int(world, KN_FOREVER, 2);
    def.yoyo = often(world);
    def.destroys = kn_random_chance(world, 0.05f);
    if (often(world)) def.event = kn_event_register(world, "ping");
    kn_tween tween = kn_tween_start(world, entity, &def);
    assert_true(tween.bits);
    dial_of(world, entity)->latest = tween;
}

static void add_any_emitter(kn_world *world, kn_entity entity) {
    kn_emitter_def def = { .rate = kn_random_float(world, 0, 90), .burst = 3, .color = { kn_color_white } };
    if (often(world)) def.mesh = kn_mesh_box(world);
    draw_floats(world, def.life, 2, 0.3f);
    draw_floats(world, def.speed, 2, 50);
    draw_floats(world, def.spin, 2, 5);
    draw_floats(world, def.size, 1, 5);
    draw_floats(world, def.gravity, 3, 50);
    draw_floats(world, &def.spread, 1, 2);
    draw_floats(world, &def.drag, 1, 2);
    def.direction[0] = often(world) ? -0.0f : 1;
    def.local = often(world);
    assert_ok(kn_emitter_add(world, entity, &def));
}

static void meddle(kn_world *world) {
    int id = kn_random_int(world, 0, ENTITIES + 4);
    kn_entity entity = kn_world_find_id(world, id);
    if (!entity.bits) {
        entity = kn_entity_create(world, &(kn_entity_def){ .parent = kn_world_find_id(world, id / 3) });
        kn_component_add(world, entity, kn_component_find(world, "dial"), NULL);
    }
    switch (kn_random_int(world, 0, 11)) {
    case 0: assert_ok(kn_entity_set_paused(world, entity, often(world))); break;
    case 1: assert_ok(kn_entity_set_time_scale(world, entity, kn_random_float(world, 0, 3))); break;
    case 2:
    case 3:
        assert_ok(kn_entity_add_tag(world, entity, tags[kn_random_int(world, 0, COUNT_OF(tags) - 1)]));
        break;
    case 4: assert_ok(kn_tween_cancel(world, dial_of(world, entity)->latest)); break;
    case 5: assert_true(kn_timer_every(world, entity, 0.07f, 0).bits); break;
    case 6:
        if (!kn_emitter_exists(world, entity)) add_any_emitter(world, entity);
        break;
    default: start_any_tween(world, entity);
    }
}

static void note_event(kn_world *world, const kn_event *event, void *context) {
    const kn_tween_event *payload = event->payload;
    fprintf(context, "%s %d %d %d\n", kn_event_name(world, event->type),
            (int)kn_entity_id(world, event->self), (int)payload->move,
            payload->tween.bits == dial_of(world, event->self)->latest.bits);
}

static void note_state(kn_world *world, FILE *out) {
    for (int i = 0; i < COUNT_OF(tags); i++)
        fprintf(out, "%s %d\n", tags[i], (int)kn_world_tagged_count(world, tags[i]));
    kn_draw_list list;
    assert_ok(kn_world_draw(world, &(kn_view){ .area = { 0, 0, 400, 300 } }, &list));
    for (int32_t i = 0; i < list.batch2_count; i++) {
        for (int32_t v = 0; v < list.batches2[i].vertex_count; v++)
            fprintf(out, "%a\n", (double)list.batches2[i].vertices[v].position.x);
    }
}

// Returns all that was heard and seen, to be freed.
static char *play(kn_world *world, int steps) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    const kn_listener listeners[] = { kn_world_on(world, kn_event_register(world, "ping"), note_event, out),
                                      kn_world_on(world, KN_EVENT_TIMER, note_event, out),
                                      kn_world_on(world, KN_EVENT_TWEEN_END, note_event, out) };
    for (int step = 0; step < steps; step++) {
        assert_ok(kn_world_step(world, STEP));
        for (int i = 0; i < 3; i++)
            meddle(world);
        note_state(world, out);
    }
    for (int i = 0; i < COUNT_OF(listeners); i++)
        kn_listener_off(world, listeners[i]);
    fclose(out);
    return text;
}

static kn_world *open_played(test_world *fixture, uint64_t seed) {
    kn_random_seed(open_world(fixture), seed);
    free(play(fixture->world, 30));
    return fixture->world;
}

static void assert_alike(kn_world *copy, kn_world *original) {
    for (syntax through = AS_JSON; through <= AS_KNB; through++) {
        kn_saved_scene saved = save_as(original, through, NULL);
        assert_saves_as(copy, through, saved);
        kn_saved_scene_release(&saved);
    }
}

TEST(a_game_goes_on_with_the_same_bits_in_place_of_another) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        test_world first, second;
        carry_over(open_played(&first, seed), open_played(&second, seed + 99), seed % 2 ? AS_KNB : AS_JSON);
        assert_alike(second.world, first.world);
        char *original = play(first.world, 20), *loaded = play(second.world, 20);
        assert_true(strlen(original) > 100);
        size_t same = 0;
        while (original[same] && original[same] == loaded[same])
            same++;
        assert_string_equal(loaded + same, original + same);
        assert_alike(second.world, first.world);
        assert_int_equal(first.errors + second.errors, 0);
        free(original);
        free(loaded);
        test_world_close(&first);
        test_world_close(&second);
    }
}

WORLD_TEST(the_busy_game_comes_back_the_same) {
    busy_game game;
    busy_begin(world, &game);
    for (uint64_t step = 1; step <= 200; step++) {
        busy_step(world, &game, step);
        if (step % 25) continue;
        test_world other;
        busy_game others;
        busy_begin(test_world_open(&other, KN_SIMD_BEST), &others);
        carry_over(world, other.world, step % 2 ? AS_KNB : AS_JSON);
        assert_alike(other.world, world);
        test_world_close(&other);
    }
}

WORLD_TEST(a_load_that_runs_out_of_memory_leaves_the_old_game) {
    test_world played;
    kn_saved_scene saved = save_as(open_played(&played, 1), AS_KNB, NULL);
    register_dial(world);
    kn_entity old = kn_entity_create(world, NULL);
    kn_tween timer = kn_timer_after(world, old, 1, 0);
    for (long allowed = 1;; allowed++) {
        fixture->failing_from = fixture->allocations + allowed;
        kn_status status = kn_knb_load(world, saved.bytes, saved.size, NULL, NULL);
        if (status == KN_OK) break;
        assert_status(status, KN_ERROR_MEMORY);
        assert_true(kn_tween_is_running(world, timer) && kn_world_entity_count(world) == 1 &&
                    !kn_random_state(world));
    }
    fixture->failing_from = 0;
    assert_saves_as(world, AS_KNB, saved);
    kn_saved_scene_release(&saved);
    test_world_close(&played);
}

WORLD_TEST(a_kept_handle_leads_to_its_own_copy_even_through_a_program_that_lacks_the_type) {
    kn_entity original = kn_entity_create(world, NULL), copy;
    kn_tween first = kn_timer_after(world, original, 1, 0), kept = kn_timer_after(world, original, 3, 0);
    kn_component_add(world, original, register_dial(world), &(dial){ .latest = kept });
    test_world other;
    carry_over(world, test_world_open(&other, KN_SIMD_BEST), AS_JSON);
    assert_ok(kn_world_step(other.world, 2));
    kn_saved_scene saved = save_as(other.world, AS_KNB, NULL);

    assert_done(world,
                kn_knb_instantiate(world, saved.bytes, saved.size, NULL, &(kn_load_def){ .root = &copy }));
    assert_true(kn_tween_is_running(world, dial_of(world, copy)->latest));
    assert_ok(kn_world_step(world, 1));
    assert_false(kn_tween_is_running(world, dial_of(world, copy)->latest));
    assert_true(kn_tween_is_running(world, kept));
    for (int i = 0; i < 4; i++) {
        load_as(world, AS_KNB, saved);
        assert_false(kn_tween_is_running(world, first) || kn_tween_is_running(world, kept));
    }
    kn_saved_scene_release(&saved);
    test_world_close(&other);
}

WORLD_TEST(a_clone_keeps_the_handle_of_its_own_tween_or_of_one_outside) {
    kn_component type = register_dial(world);
    kn_entity root = kn_entity_create(world, NULL), child = make_named(world, NULL, root);
    kn_tween outside = kn_timer_after(world, kn_entity_create(world, NULL), 1, 0),
             inside = kn_timer_after(world, child, 1, 0);
    kn_component_add(world, root, type, &(dial){ .latest = inside });
    kn_component_add(world, child, type, &(dial){ .latest = outside });
    kn_entity copy = kn_entity_clone(world, root, kn_entity_null);
    assert_int_equal(dial_of(world, kn_entity_first_child(world, copy))->latest.bits, outside.bits);
    assert_ok(kn_tween_cancel(world, inside));
    assert_true(kn_tween_is_running(world, dial_of(world, copy)->latest));
}

WORLD_TEST(a_load_sets_the_generator_and_instantiating_does_not) {
    static const uint64_t seeds[] = { 0, 5, UINT64_MAX };
    for (int i = 0; i < COUNT_OF(seeds); i++) {
        kn_random_seed(world, seeds[i]);
        kn_saved_scene saved = save_as(world, AS_JSON, NULL);
        kn_random_seed(world, 77);
        assert_done(world, kn_scene_instantiate(world, saved.bytes, saved.size, NULL, NULL));
        assert_int_equal(kn_random_state(world), 77);
        load_as(world, AS_JSON, saved);
        assert_int_equal(kn_random_state(world), seeds[i]);
        kn_saved_scene_release(&saved);
    }
}

WORLD_TEST(particles_that_have_flown_out_of_range_can_still_be_loaded) {
    kn_entity entity = kn_entity_create(world, NULL);
    assert_ok(kn_emitter_add(
        world, entity, &(kn_emitter_def){ .burst = 2, .life = { 1e15f }, .gravity = { 1e15f, -1e15f } }));
    for (int step = 0; step < 3; step++)
        assert_ok(kn_world_step(world, 1e14f));
    carry_over(world, world, AS_JSON);
    assert_int_equal(kn_emitter_particle_count(world, kn_world_find_id(world, 0)), 2);
}

static void listen_to_pointers(kn_world *world, event_log *log) {
    for (kn_event_type type = KN_EVENT_POINTER_OVER; type <= KN_EVENT_POINTER_CLICK; type++)
        kn_entity_on(world, kn_world_find_name(world, "button"), type, log_event, log);
}

WORLD_TEST(a_press_from_before_a_load_clicks_nothing_after_it) {
    const kn_view view = { .area = { 0, 0, 400, 300 } };
    kn_entity_create(world, &(kn_entity_def){ .name = "button", .size = { 20, 20 } });
    event_log log = { "" };
    listen_to_pointers(world, &log);
    assert_ok(kn_pointer_send(world, &view, (kn_pointer){ .position = { 5, 5 }, .is_down = true }));
    assert_log(&log, "pointer_over button, pointer_down button");
    for (int i = 0; i < 2; i++) // The second has the slot of the first button.
        carry_over(world, world, AS_KNB);
    listen_to_pointers(world, &log);
    assert_ok(kn_pointer_send(world, &view, (kn_pointer){ .position = { 6, 5 }, .is_down = true }));
    assert_ok(kn_pointer_send(world, &view, (kn_pointer){ .position = { 6, 5 } }));
    assert_log(&log, "pointer_over button");
}

// tests/test_schema.py judges what this writes.
static int print_worlds(void) {
    for (uint64_t seed = 1; seed <= 12; seed++) {
        test_world fixture;
        print_scene(open_played(&fixture, seed));
        test_world_close(&fixture);
    }
    return 0;
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "print") == 0) return print_worlds();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_goes_on_with_the_same_bits_in_place_of_another),
        WORLD_TEST_ENTRY(the_busy_game_comes_back_the_same),
        WORLD_TEST_ENTRY(a_load_that_runs_out_of_memory_leaves_the_old_game),
        WORLD_TEST_ENTRY(a_kept_handle_leads_to_its_own_copy_even_through_a_program_that_lacks_the_type),
        WORLD_TEST_ENTRY(a_clone_keeps_the_handle_of_its_own_tween_or_of_one_outside),
        WORLD_TEST_ENTRY(a_load_sets_the_generator_and_instantiating_does_not),
        WORLD_TEST_ENTRY(particles_that_have_flown_out_of_range_can_still_be_loaded),
        WORLD_TEST_ENTRY(a_press_from_before_a_load_clicks_nothing_after_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
