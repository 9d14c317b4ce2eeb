// Tags: words that entities carry, any number each. A tag is a name of up to KN_MAX_NAME_LENGTH bytes of
// UTF-8.
#ifndef KN_TAG_H
#define KN_TAG_H

#include "component.h"

#define KN_MAX_TAGS 1024 ///< Different ones in the life of a world. Past it, a call gives KN_ERROR_LIMIT.

/// Adding a tag that is there, or removing one that is not, does nothing.
KN_API kn_status kn_entity_add_tag(kn_world *world, kn_entity entity, const char *tag);
KN_API kn_status kn_entity_remove_tag(kn_world *world, kn_entity entity, const char *tag);

/// False if stale.
KN_API bool kn_entity_has_tag(kn_world *world, kn_entity entity, const char *tag);

/// The entity's tags by index, in the byte order of their names; null past the last. They last as long as the
/// world.
KN_API const char *kn_entity_tag(kn_world *world, kn_entity entity, int32_t index);

/// Visits the active entities that have the tag, with kn_component_next.
KN_API kn_component_iter kn_world_tagged(kn_world *world, const char *tag);

/// How many that would visit.
KN_API int32_t kn_world_tagged_count(kn_world *world, const char *tag);

#endif
