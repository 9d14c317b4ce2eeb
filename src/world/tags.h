// Tags. Each is a symbol with a store of its own: a component type of size 0, with no name among the users'
// types.
#ifndef KN_WORLD_TAGS_H
#define KN_WORLD_TAGS_H

#include "world/store.h"
#include "world/symbols.h"

/// Null if `tag` is null, or has no store.
kn_store *kn_store_of_tag(const kn_world *world, const kn_symbol *tag);

/// The first of the entity's tags from `*cursor` on, which starts at 0; null past the last.
kn_symbol *kn_next_tag(const kn_world *world, uint32_t slot, uint32_t *cursor);

/// kn_entity_add_tag for a valid name, with no check of KN_MAX_TAGS. False if memory runs out.
bool kn_tag_add(kn_world *world, uint32_t slot, const char *name);

/// kn_world_tagged, for a symbol. It pins the symbol.
kn_component_iter kn_tag_each(kn_world *world, kn_symbol *tag);

#define KN_TOO_MANY_TAGS                                                                                     \
    "at most %d different tags can be in use at one time; put what varies in an attribute"

#endif
