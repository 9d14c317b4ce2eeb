// Worlds on separate threads share nothing. scripts/check-threads runs this under ThreadSanitizer.
#include "busy.h"
#include "motley.h"
#include "saving.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    THREADS = 4,
    STEPS = 60
};

typedef struct job {
    uint64_t hash;
    pthread_barrier_t *start;
} job;

static void mix_saved(kn_world *world, syntax through, uint64_t *hash) {
    kn_saved_scene saved = save_as(world, through, NULL);
    load_as(world, through, saved);
    for (size_t i = 0; i < saved.size; i++)
        *hash = *hash * 31 + ((const unsigned char *)saved.bytes)[i];
    kn_saved_scene_release(&saved);
}

// Every thread does the same, so that whatever they did share they would be sure to meet in.
static void *play(void *context) {
    job *it = context;
    if (it->start) pthread_barrier_wait(it->start);
    kn_world *world = kn_world_create(NULL);
    busy_game game;
    busy_begin(world, &game);
    for (uint64_t step = 0; step < STEPS; step++)
        it->hash = it->hash * 31 + busy_step(world, &game, step);
    assert_ok(kn_snapshot_restore(world, kn_snapshot_take(world)));
    assert_ok(kn_world_destroy(world));

    world = kn_world_create(NULL);
    motley_play(world, 3, 40);
    const char *const files[] = { KN_SOURCE_DIR "/examples/games/cave/assets/cave.tmx",
                                  KN_SOURCE_DIR "/examples/games/cave/assets/sprites.json",
                                  KN_SOURCE_DIR "/examples/games/isle/assets/fox.glb" };
    mix_saved(world, AS_JSON, &it->hash);
    for (int i = 0; i < COUNT_OF(files); i++)
        assert_done(world, kn_scene_instantiate_file(world, files[i], NULL));
    mix_saved(world, AS_KNB, &it->hash);
    assert_false(kn_image_load(world, "no picture", 10, NULL).bits);
    assert_ok(kn_world_destroy(world));
    return NULL;
}

// The threads go first, so that nothing has been set up for them.
TEST(worlds_on_several_threads_do_what_one_does_alone) {
    pthread_barrier_t start;
    assert_int_equal(pthread_barrier_init(&start, NULL, THREADS), 0);
    pthread_t threads[THREADS];
    job jobs[THREADS], alone = { 0, NULL };
    for (int i = 0; i < THREADS; i++) {
        jobs[i] = (job){ 0, &start };
        assert_int_equal(pthread_create(&threads[i], NULL, play, &jobs[i]), 0);
    }
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    pthread_barrier_destroy(&start);

    play(&alone);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(jobs[i].hash, alone.hash);
}

int main(void) {
    setenv("CMOCKA_TEST_ABORT", "1", 1); // Its usual jump out of a failed test cannot leave a thread.
    const struct CMUnitTest tests[] = { cmocka_unit_test(worlds_on_several_threads_do_what_one_does_alone) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
