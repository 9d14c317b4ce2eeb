// Attributes: a class name and named values, on any entity. They hold level data, such as Tiled's custom
// properties. State that changes each step belongs in a component.
#ifndef KN_ATTRIBUTE_H
#define KN_ATTRIBUTE_H

#include "image.h"

// Limits for one entity. Exceeding either gives KN_ERROR_LIMIT.
#define KN_MAX_ATTRIBUTES 4096
#define KN_MAX_ATTRIBUTE_BYTES 16777216

/// The types of attribute, each with the field of kn_attribute that holds its value.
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

/// A named value. Strings are UTF-8. In an attribute that is read back, the fields of other types are zero,
/// and the strings are never null, and are valid until the entity's attributes or class are next set.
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

/// The entity's class name, valid until its attributes or class are next set; "" if it has none, or is stale.
/// The setter copies the name, and null removes it. KN_ERROR_LIMIT past KN_MAX_NAME_LENGTH.
KN_API const char *kn_entity_class(kn_world *world, kn_entity entity);
KN_API kn_status kn_entity_set_class(kn_world *world, kn_entity entity, const char *class_name);

/// The next living entity of this class below `root` and after `current`, in the order of kn_entity_walk;
/// null at the end. Start with `root` as `current`.
KN_API kn_entity kn_entity_find_class(kn_world *world, kn_entity root, kn_entity current,
                                      const char *class_name);

/// The entity's attribute with this name; its type is KN_ATTRIBUTE_NONE if there is none.
KN_API kn_attribute kn_entity_attribute(kn_world *world, kn_entity entity, const char *name);

/// Returns all the entity's attributes, sorted by the bytes of their names, and writes their count, which is
/// 0 if stale. The world owns the array, which is valid until the attributes or class are next set.
KN_API const kn_attribute *kn_entity_attributes(kn_world *world, kn_entity entity, int32_t *count);

/// Copies attributes to the entity, in order. Each replaces any attribute of its name, and the type
/// KN_ATTRIBUTE_NONE removes it. Fields of other types are ignored, a null text means "", and a referenced
/// entity need not be alive.
KN_API kn_status kn_entity_set_attributes(kn_world *world, kn_entity entity, const kn_attribute *attributes,
                                          int32_t count);

#endif
