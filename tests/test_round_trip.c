// Random worlds, saved and loaded in both formats.
#include "motley.h"
#include "saving.h"
#include "transcript.h"

#include <locale.h>
#include <stdlib.h>

enum {
    SEEDS = 40,
    ENTITIES = 40
};

static kn_world *open_other(test_world *fixture) {
    kn_world *world = test_world_open(fixture, KN_SIMD_BEST);
    motley_register(world);
    return world;
}

// Puts up to `count` roots under a new one.
static kn_entity gather(kn_world *world, int count) {
    kn_entity root = kn_entity_create(world, NULL);
    for (kn_entity first;
         count-- && (first = kn_entity_first_child(world, kn_entity_null)).bits != root.bits;)
        assert_ok(kn_entity_set_parent(world, first, root));
    return root;
}

static void go_on(transcript *it, kn_world *world, uint64_t seed) {
    test_random random = { seed };
    transcript_begin(it, world);
    transcript_note_world(it);
    for (int step = 0; step < 6; step++) {
        assert_ok(kn_world_step(world, STEP));
        motley_meddle(world, &random);
        motley_meddle(world, &random);
    }
    transcript_note_world(it);
}

static void check_seed(uint64_t seed, syntax through) {
    test_world first, second;
    motley_play(test_world_open(&first, KN_SIMD_BEST), seed, ENTITIES);
    kn_world *copy = open_other(&second);
    for (uint64_t i = 0; i < seed % 4; i++) // What the load is to replace.
        make_block(copy, "n\"1", 0, NULL);
    assert_ok(kn_world_step(copy, STEP));

    kn_saved_scene json = save_as(first.world, AS_JSON, NULL), knb = save_as(first.world, AS_KNB, NULL);
    load_as(copy, through, through == AS_KNB ? knb : json);
    assert_int_equal(second.errors, 0);
    assert_saves_as(copy, AS_JSON, json);
    assert_saves_as(copy, AS_KNB, knb);
    kn_saved_scene_release(&json);
    kn_saved_scene_release(&knb);

    transcript original, loaded;
    go_on(&original, first.world, seed);
    go_on(&loaded, copy, seed);
    assert_same_transcripts(&original, &loaded, seed);
    test_world_close(&first);
    test_world_close(&second);
}

TEST(a_loaded_world_is_the_same_and_goes_on_the_same) {
    const char *effort = getenv("KANAME_TEST_EFFORT");
    for (uint64_t seed = 1; seed <= SEEDS * (effort ? strtoull(effort, NULL, 10) : 1); seed++) {
        check_seed(seed, AS_JSON);
        check_seed(seed, AS_KNB);
    }
}

// Each world loads what the one before it saved, and only the first and the last know the types.
TEST(a_world_that_lacks_the_types_carries_their_components_over) {
    for (uint64_t seed = 1; seed <= 10; seed++) {
        test_world chain[4];
        motley_fill(open_other(&chain[0]), &(test_random){ seed }, ENTITIES);
        kn_entity root = gather(chain[0].world, ENTITIES);
        kn_saved_scene first = save_as(chain[0].world, AS_JSON, &(kn_save_def){ .root = root });
        load_as(test_world_open(&chain[1], KN_SIMD_BEST), AS_JSON, first);
        carry_over(chain[1].world, test_world_open(&chain[2], KN_SIMD_BEST), AS_KNB);
        carry_over(chain[2].world, open_other(&chain[3]), seed % 2 ? AS_KNB : AS_JSON);
        for (int i = 1; i < COUNT_OF(chain); i++) {
            kn_saved_scene again = save_as(chain[i].world, AS_JSON, &(kn_save_def){ .as_level = true });
            assert_same_file(again, first);
            kn_saved_scene_release(&again);
            test_world_close(&chain[i]);
        }
        kn_saved_scene_release(&first);
        test_world_close(&chain[0]);
    }
}

TEST(a_subtree_comes_back_as_a_prefab_wherever_it_is_put) {
    for (uint64_t seed = 1; seed <= 10; seed++) {
        test_world first, second;
        motley_play(test_world_open(&first, KN_SIMD_BEST), seed, ENTITIES);
        syntax through = seed % 2 ? AS_KNB : AS_JSON;
        kn_saved_scene saved =
            save_as(first.world, through, &(kn_save_def){ .root = gather(first.world, 12) });
        kn_world *world = open_other(&second);
        kn_entity copy, parent = make_block(world, "n\"1", 70, NULL);
        assert_done(world, kn_scene_instantiate(world, saved.bytes, saved.size, NULL,
                                                &(kn_load_def){ .parent = parent, .root = &copy }));
        assert_int_equal(kn_entity_id(world, copy), 1);
        kn_saved_scene again = save_as(world, through, &(kn_save_def){ .root = copy });
        assert_same_file(again, saved);
        kn_saved_scene_release(&saved);
        kn_saved_scene_release(&again);
        test_world_close(&first);
        test_world_close(&second);
    }
}

// tests/test_schema.py judges what this writes.
static int print_worlds(void) {
    for (uint64_t seed = 1; seed <= 12; seed++) {
        test_world fixture;
        motley_play(test_world_open(&fixture, KN_SIMD_BEST), seed, ENTITIES);
        print_scene(fixture.world);
        test_world_close(&fixture);
    }
    return 0;
}

// tests/test_convert.py gives it a locale with a decimal comma.
static int check_in_locale(void) {
    test_world fixture;
    motley_play(test_world_open(&fixture, KN_SIMD_BEST), 3, ENTITIES);
    kn_saved_scene json = save_as(fixture.world, AS_JSON, NULL);
    if (!setlocale(LC_ALL, "")) return 1;
    printf("%.1f\n", 1.5);
    assert_saves_as(fixture.world, AS_JSON, json);
    check_seed(3, AS_JSON);
    kn_saved_scene_release(&json);
    test_world_close(&fixture);
    return 0;
}

int main(int argc, char **argv) {
    if (argc > 1) return strcmp(argv[1], "print") == 0 ? print_worlds() : check_in_locale();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_world_is_the_same_and_goes_on_the_same),
        cmocka_unit_test(a_world_that_lacks_the_types_carries_their_components_over),
        cmocka_unit_test(a_subtree_comes_back_as_a_prefab_wherever_it_is_put),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
