// Small Tiled maps from memory.
#ifndef KN_TEST_TILED_H
#define KN_TEST_TILED_H

#include "drawn.h"
#undef assert_refused // imports.h has its own, for files.
#include "imports.h"

/// Of a map with cells of 16 by 16.
#define SQUARE "tilewidth='16' tileheight='16' "

/// Opens a tileset of eight such tiles.
#define SHEET "<tileset firstgid='1' " SQUARE "><image source='sheet.png'/>"

#define assert_loads(it, ...) assert_imported(it, import_json(it, __VA_ARGS__))
#define assert_fails(it, status, words, ...) assert_refused(it, import_json(it, __VA_ARGS__), status, words)

static inline kn_entity named(kn_world *world, const char *name) {
    kn_entity entity = kn_world_find_name(world, name);
    assert_true(entity.bits);
    return entity;
}

/// The collider at a point, or null.
static inline kn_entity found_at(kn_world *world, float x, float y) {
    kn_entity entity = kn_entity_null;
    kn_query_point2(world, (kn_vec2){ x, y }, NULL, &entity, 1);
    return entity;
}

#endif
