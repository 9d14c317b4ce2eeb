#include "simulation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROLLBACK_PERIOD = 61,
    ROLLBACK_LENGTH = 3,
    SAVE_PERIOD = 120
};

kn_vec2 any_vec2(kn_world *world, float low, float high) {
    float x = kn_random_float(world, low, high);
    return (kn_vec2){ x, kn_random_float(world, low, high) };
}

kn_vec3 any_vec3(kn_world *world, float low, float high) {
    kn_vec2 xy = any_vec2(world, low, high);
    return (kn_vec3){ xy.x, xy.y, kn_random_float(world, low, high) };
}

kn_quat any_rotation(kn_world *world) {
    return kn_quat_from_euler(any_vec3(world, -KN_PI, KN_PI));
}

kn_entity any_child(kn_world *world, const char *parent_name) {
    kn_entity parent = kn_world_find_name(world, parent_name), child = kn_entity_first_child(world, parent);
    for (int32_t left = kn_random_int(world, 0, kn_entity_child_count(world, parent) - 1); left > 0; left--)
        child = kn_entity_next_sibling(world, child);
    return child;
}

void mix_entity(uint64_t *hash, kn_world *world, kn_entity entity) {
    mix(hash, (uint64_t)kn_entity_id(world, entity));
}

static void give_up(kn_status status, const char *message, void *context) {
    const simulation *it = context;
    fprintf(stderr, "Step %d: %s: %s\n", (int)it->step, kn_status_name(status), message);
    exit(EXIT_FAILURE);
}

static void advance(simulation *it) {
    it->step++;
    play_trees(it);
    play_tweens(it);
    play_crowd(it);
    play_movers(it);
    play_picture(it);
    kn_world_step(it->world, DT);
    watch_numbers(it);
    watch_trees(it);
    watch_tweens(it);
    watch_crowd(it);
    watch_queries(it);
    watch_movers(it);
    watch_picture(it);
}

static digest look_ahead(simulation *it, kn_snapshot snapshot) {
    simulation before = *it;
    for (int i = 0; i < ROLLBACK_LENGTH; i++)
        advance(it);
    digest future = it->hashes;
    kn_snapshot_restore(it->world, snapshot);
    *it = before;
    return future;
}

static void roll_back(simulation *it) {
    kn_snapshot snapshot = kn_snapshot_take(it->world);
    digest first = look_ahead(it, snapshot);
    digest second = look_ahead(it, snapshot);
    kn_snapshot_destroy(it->world, snapshot);
    if (memcmp(&first, &second, sizeof first) != 0) give_up(KN_OK, "a rollback went another way", it);
    for (int i = 0; i < PART_COUNT; i++)
        mix(&it->hashes.of[i], first.of[i]);
    it->seen.rollbacks++;
}

static void listen_anew(simulation *it) {
    listen_to_tweens(it);
    listen_to_crowd(it);
}

static void save_and_load(simulation *it) {
    kn_saved_scene saved;
    kn_knb_save(it->world, &saved, NULL, NULL);
    for (size_t i = 0; i < saved.size; i++)
        mix(&it->hashes.of[SAVES], ((const unsigned char *)saved.bytes)[i]);
    kn_knb_load(it->world, saved.bytes, saved.size, NULL, NULL);
    kn_saved_scene_release(&saved);
    listen_anew(it);
    it->seen.loads++;
}

outcome simulate(kn_simd simd) {
    simulation it = { 0 };
    it.world = kn_world_create(&(kn_world_def){ .simd = simd, .on_error = give_up, .error_context = &it });
    if (kn_world_simd(it.world) != simd) give_up(KN_OK, "the world took another SIMD path", &it);
    kn_random_seed(it.world, 1);
    build_trees(&it);
    build_tweens(&it);
    build_crowd(&it);
    build_movers(&it);
    build_picture(&it);
    listen_anew(&it);

    outcome result;
    for (int checkpoint = 0; checkpoint < CHECKPOINT_COUNT; checkpoint++) {
        while (it.step < 1 << checkpoint) {
            advance(&it);
            if (it.step % ROLLBACK_PERIOD == 0) roll_back(&it);
            if (it.step % SAVE_PERIOD == 2) save_and_load(&it);
        }
        result.checkpoints[checkpoint] = it.hashes;
    }
    result.seen = it.seen;
    kn_world_destroy(it.world);
    return result;
}
