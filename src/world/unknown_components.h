// What an entity keeps from the file that it came from: its components of types that the world lacks, so that
// saving does not lose them, and the assets that its components' fields name, which nothing else holds.
#ifndef KN_WORLD_UNKNOWN_COMPONENTS_H
#define KN_WORLD_UNKNOWN_COMPONENTS_H

#include "world/world.h"

/// A reference in an unknown component: at most one of the three members is set.
typedef struct kn_reference {
    kn_entity entity;
    kn_asset asset;
    kn_tween tween;
} kn_reference;

typedef struct kn_unknown_components {
    const unsigned char *bytes; ///< The components, as a .knb value with no header.
    uint32_t size;
    const kn_reference *references;
    uint32_t reference_count;
} kn_unknown_components;

void kn_unknown_components_init(kn_world *world);

/// Copies `given` to an entity that has no unknown components. False if memory runs out.
bool kn_unknown_components_add(kn_world *world, kn_entity entity, kn_unknown_components given);

/// The entity's unknown components; zeroed if it has none.
kn_unknown_components kn_unknown_components_of(const kn_world *world, kn_entity entity);

#endif
