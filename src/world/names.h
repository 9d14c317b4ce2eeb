// Entities' names, and finding entities by them.
#ifndef KN_WORLD_NAMES_H
#define KN_WORLD_NAMES_H

#include "base/map.h"
#include "world/store.h"

typedef struct kn_names {
    kn_store store;
    kn_map first_by_hash; ///< The slot that heads the chain of names with that hash.
} kn_names;

void kn_names_init(kn_world *world);
void kn_names_release(kn_world *world);

/// Reports a name, of an entity or an asset, that is too long or is not UTF-8.
kn_status kn_check_name(kn_world *world, const char *call, const char *text);

/// Makes sure that kn_name_set cannot fail, or reports why not. `text` may be null.
kn_status kn_name_reserve(kn_world *world, const char *call, uint32_t slot, const char *text);
void kn_name_set(kn_world *world, uint32_t slot, const char *text);

/// The name that the entity was given; "" if it has its default name.
const char *kn_given_name(const kn_world *world, uint32_t slot);

/// Whether the entity was given this name. A default name does not count.
bool kn_has_name(const kn_world *world, uint32_t slot, const char *text);

/// Walks the entities that were given this name, in no particular order. Start with a `slot` of 0; returns 0
/// at the end.
uint32_t kn_next_named(const kn_world *world, const char *text, uint32_t slot);

#endif
