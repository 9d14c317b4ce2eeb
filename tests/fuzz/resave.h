// For the readers of kaname's own formats: whatever loads must save, and come back the same.
#ifndef KN_FUZZ_RESAVE_H
#define KN_FUZZ_RESAVE_H

#include "harness.h"

#include <string.h>

typedef struct fuzz_gun {
    kn_entity targets[2];
    kn_asset skin;
    uint64_t bits;
    kn_tween reload;
    kn_vec2 aim;
    char label[8];
} fuzz_gun;

static inline void fuzz_register(kn_world *world) {
    static const kn_field fields[] = { KN_FIELD_ARRAY(fuzz_gun, targets, KN_FIELD_ENTITY, 2),
                                       KN_FIELD(fuzz_gun, skin, KN_FIELD_ASSET),
                                       KN_FIELD(fuzz_gun, bits, KN_FIELD_UINT64),
                                       KN_FIELD(fuzz_gun, reload, KN_FIELD_TWEEN),
                                       KN_FIELD(fuzz_gun, aim, KN_FIELD_VEC2),
                                       KN_FIELD_ARRAY(fuzz_gun, label, KN_FIELD_TEXT, 8) };
    kn_component_register(world, &(kn_component_def){ "gun", sizeof(fuzz_gun), fields, .field_count = 6 });
}

// Through the core alone, which reads no file that the scene links to.
static inline void fuzz_resave(kn_world *world) {
    const kn_save_def def = { .embed_assets = true };
    kn_saved_scene first, second = { 0 };
    kn_status status = kn_knb_save(world, &first, NULL, &def);
    FUZZ_CHECK(status == KN_OK || status == KN_ERROR_MEMORY || status == KN_ERROR_LIMIT);
    if (status != KN_OK) return;
    kn_world *other = kn_world_create(NULL);
    fuzz_register(other);
    fuzz_check(kn_knb_load(other, first.bytes, first.size, NULL, NULL) == KN_OK, kn_world_last_error(other),
               __FILE__, __LINE__);
    FUZZ_CHECK(kn_world_entity_count(other) == kn_world_entity_count(world));
    FUZZ_CHECK(kn_knb_save(other, &second, NULL, &def) == KN_OK);
    FUZZ_CHECK(first.size == second.size && memcmp(first.bytes, second.bytes, first.size) == 0);
    kn_saved_scene_release(&first);
    kn_saved_scene_release(&second);
    kn_world_destroy(other);
}

/// Loads as a saved game is loaded.
static inline kn_status fuzz_load_and_resave(kn_world *world, const void *bytes, size_t size,
                                             const char *name, const kn_load_def *def) {
    fuzz_register(world);
    kn_status status = kn_scene_load(world, bytes, size, name, def);
    if (status == KN_OK) fuzz_resave(world);
    return status;
}

#endif
