// Attributes: a class, and named values, on any entity. They hold what a level's designer wrote, such as
// Tiled's custom properties. What the game changes each step belongs in a component.
#ifndef KN_ATTRIBUTE_H
#define KN_ATTRIBUTE_H

#include "image.h"

// Of one entity. Past either, a call gives KN_ERROR_LIMIT.
#define KN_MAX_ATTRIBUTES 4096
#define KN_MAX_ATTRIBUTE_BYTES 16777216

typedef enum kn_attribute_type {
    KN_ATTRIBUTE_NONE = 0,
    KN_ATTRIBUTE_BOOL = 1,  ///< `flag`
    KN_ATTRIBUTE_INT = 2,   ///< `whole`, which reads back in `number` too.
    KN_ATTRIBUTE_FLOAT = 3, ///< `number`
    KN_ATTRIBUTE_TEXT = 4,  ///< `text`
    KN_ATTRIBUTE_FILE = 5,  ///< `text`, which is a path.
    KN_ATTRIBUTE_COLOR = 6, ///< `color`
    KN_ATTRIBUTE_ENTITY = 7 ///< `entity`
} kn_attribute_type;

/// Names and texts are UTF-8, and are copied. Those that are read back last until the entity's attributes or
/// class are next set; they are never null, and the fields of other types are zero.
typedef struct kn_attribute {
    const char *name;
    kn_attribute_type type;
    bool flag;
    int64_t whole;
    double number;
    const char *text;
    kn_color color;
    kn_entity entity;
} kn_attribute;

/// "" if it has none, or is stale. It lasts as an attribute's text does. Setting null removes it, and
/// KN_MAX_NAME_LENGTH is its limit.
KN_API const char *kn_entity_class(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_class(kn_world *world, kn_entity entity, const char *class_name);

/// The next living entity of that class below `root`, in the order of kn_entity_walk; or null.
KN_API kn_entity kn_entity_find_class(kn_world *world, kn_entity root, kn_entity current,
                                      const char *class_name);

/// Of type KN_ATTRIBUTE_NONE if there is none by that name.
KN_API kn_attribute kn_entity_attribute(kn_world *world, kn_entity entity, const char *name);

/// Returns all of them, in the byte order of their names, and writes their count, which is 0 if stale.
KN_API const kn_attribute *kn_entity_attributes(kn_world *world, kn_entity entity, int32_t *count);

/// Adds these, each in place of any of its name, the earlier in the list included. KN_ATTRIBUTE_NONE removes.
/// Fields of other types are ignored, a null text is "", and an entity need not be alive.
KN_API kn_status kn_entity_set_attributes(kn_world *world, kn_entity entity, const kn_attribute *attributes,
                                          int32_t count);

#endif
