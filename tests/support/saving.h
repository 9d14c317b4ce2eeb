// Short ways to save a world and to load it.
#ifndef KN_TEST_SAVING_H
#define KN_TEST_SAVING_H

#include "scenery.h"

#include <kaname/io.h>

#include <stdio.h>

typedef enum syntax {
    AS_JSON,
    AS_KNB
} syntax;

/// Unlike assert_ok, it shows the world's message.
#define assert_done(world, call) assert_string_equal((call) == KN_OK ? "" : kn_world_last_error(world), "")

static inline kn_saved_scene save_as(kn_world *world, syntax wanted, const kn_save_def *def) {
    kn_saved_scene saved;
    assert_done(world, (wanted == AS_KNB ? kn_knb_save : kn_scene_save_json)(world, &saved, NULL, def));
    return saved;
}

/// As JSON, with a zero after it.
static inline void print_scene(kn_world *world) {
    kn_saved_scene saved = save_as(world, AS_JSON, NULL);
    fwrite(saved.bytes, 1, saved.size, stdout);
    putchar(0);
    kn_saved_scene_release(&saved);
}

/// A .knb goes through the core alone.
static inline void load_as(kn_world *world, syntax given, kn_saved_scene saved) {
    assert_done(world,
                (given == AS_KNB ? kn_knb_load : kn_scene_load)(world, saved.bytes, saved.size, NULL, NULL));
}

/// Saves one world, and loads that into another, or into itself.
static inline void carry_over(kn_world *from, kn_world *to, syntax through) {
    kn_saved_scene saved = save_as(from, through, NULL);
    load_as(to, through, saved);
    kn_saved_scene_release(&saved);
}

static inline void assert_same_file(kn_saved_scene got, kn_saved_scene wanted) {
    const char *a = got.bytes, *b = wanted.bytes;
    size_t at = 0, size = got.size < wanted.size ? got.size : wanted.size;
    while (at < size && a[at] == b[at])
        at++;
    int shown = size - at < 200 ? (int)(size - at) : 200;
    if (shown || got.size != wanted.size)
        fail_msg("from byte %zu:\n%.*s\nand not:\n%.*s", at, shown, a + at, shown, b + at);
}

static inline void assert_saves_as(kn_world *world, syntax given, kn_saved_scene wanted) {
    kn_saved_scene saved = save_as(world, given, NULL);
    assert_same_file(saved, wanted);
    kn_saved_scene_release(&saved);
}

#endif
