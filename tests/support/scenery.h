// Short ways to set up a scene of colliders, and to say what a query should find in it.
#ifndef KN_TEST_SCENERY_H
#define KN_TEST_SCENERY_H

#include "event_log.h"

#include <string.h>

/// The fields of a shape or a collider that give it the points of an array.
#define POINTS2(array) .points2 = (array), .point_count = COUNT_OF(array)
#define POINTS3(array) .points3 = (array), .point_count = COUNT_OF(array)

/// A root with no box of its own.
static inline kn_entity place3(kn_world *world, const char *name, kn_vec3 at, kn_collider_def def) {
    kn_entity entity =
        kn_entity_create(world, &(kn_entity_def){ .name = name, .position = { at.x, at.y, at.z } });
    assert_ok(kn_collider_add(world, entity, &def));
    return entity;
}

static inline kn_entity place2(kn_world *world, const char *name, float x, float y, kn_collider_def def) {
    return place3(world, name, (kn_vec3){ x, y, 0 }, def);
}

static inline kn_affine2 pose2(float x, float y) {
    return (kn_affine2){ { 1, 0 }, { 0, 1 }, { x, y } };
}

static inline kn_affine3 pose3(float x, float y, float z) {
    return (kn_affine3){ { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { x, y, z } };
}

static inline int32_t count_at(kn_world *world, float x, float y) {
    return kn_query_point2(world, (kn_vec2){ x, y }, NULL, NULL, 0);
}

static inline event_log names_of(kn_world *world, const kn_entity *entities, int32_t count) {
    event_log log = { "" };
    for (int32_t i = 0; i < count; i++)
        log_note(&log, "%s", kn_entity_name(world, entities[i]));
    return log;
}

#define assert_names(world, entities, count, wanted)                                                         \
    do {                                                                                                     \
        event_log names = names_of(world, entities, count);                                                  \
        assert_string_equal(names.text, wanted);                                                             \
    } while (0)

/// Passes if `text` holds `words`, and otherwise prints both.
#define assert_mentions(text, words) assert_string_equal(strstr(text, words) ? (words) : (text), words)

#define assert_part(got, shape, element, column, row)                                                        \
    assert_memory_equal(&(got), (&(kn_part){ shape, element, column, row }), sizeof(kn_part))

#endif
