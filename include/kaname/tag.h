// Tags: strings that mark entities. An entity may have any number. A tag is up to KN_MAX_NAME_LENGTH bytes of
// UTF-8, and is not empty.
#ifndef KN_TAG_H
#define KN_TAG_H

#include "component.h"

#define KN_MAX_TAGS 1024 ///< Different tags that the entities of one world have at one time.

/// Gives the entity a tag; does nothing if it has the tag already. The text is copied. KN_ERROR_LIMIT if the
/// tag is too long, or would put more than KN_MAX_TAGS in use.
KN_API kn_status kn_entity_add_tag(kn_world *world, kn_entity entity, const char *tag);

/// Removes a tag from the entity; does nothing if it lacks the tag.
KN_API kn_status kn_entity_remove_tag(kn_world *world, kn_entity entity, const char *tag);

/// Whether the entity has the tag; false if the handle is stale.
KN_API bool kn_entity_has_tag(kn_world *world, kn_entity entity, const char *tag);

/// The entity's tag at `index`, counting in byte order; null past the last. The string lasts as long as the
/// world.
KN_API const char *kn_entity_tag(kn_world *world, kn_entity entity, int32_t index);

/// Starts an iterator, for kn_component_next, over the active entities that have the tag, in order of id. The
/// loop may change the world freely: no entity is visited twice, and those created meanwhile not at all.
KN_API kn_component_iter kn_world_tagged(kn_world *world, const char *tag);

/// The number of active entities that have the tag.
KN_API int32_t kn_world_tagged_count(kn_world *world, const char *tag);

#endif
