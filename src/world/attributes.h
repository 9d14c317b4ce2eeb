#ifndef KN_WORLD_ATTRIBUTES_H
#define KN_WORLD_ATTRIBUTES_H

#include <kaname/attribute.h>

/// A class and attributes as one blob: the attributes, sorted by name, and then all their texts.
typedef struct kn_attribute_sheet {
    const char *class_name;
    int32_t count;
    kn_attribute attributes[];
} kn_attribute_sheet;

/// Checks and copies a class and attributes, as the setters of an entity's do. A null class is "".
kn_status kn_make_attribute_sheet(kn_world *world, const char *call, const char *class_name,
                                  const kn_attribute *attributes, int32_t count, kn_attribute_sheet **made);

/// The type is KN_ATTRIBUTE_NONE if no attribute has the name.
kn_attribute kn_find_attribute(const kn_attribute *attributes, int32_t count, const char *name);

void kn_attributes_init(kn_world *world);

/// Gives `to` the class and the attributes of `from`, with no copy. False if memory runs out.
bool kn_share_attributes(kn_world *world, kn_entity from, kn_entity to);

#endif
