// Components: your own structs, kept in dense arrays, each instance with the entity that owns it.
//
// A pointer to a component lasts until an instance of the same type is added or removed, on any entity.
// Freeing an entity removes its components, so do not keep one across a destroy or a step: keep the handle.
// A type that is null or not of this world gives KN_ERROR_ARGUMENT.
#ifndef KN_COMPONENT_H
#define KN_COMPONENT_H

#include "base.h"

#define KN_MAX_COMPONENT_SIZE 1048576 ///< In bytes.
#define KN_MAX_ITER_TYPES 8

/// Names a component type of one world. Zero is null.
typedef struct kn_component {
    uint32_t bits;
} kn_component;

typedef enum kn_field_type {
    KN_FIELD_BOOL = 1,
    KN_FIELD_INT32 = 2,
    KN_FIELD_UINT32 = 3,
    KN_FIELD_INT64 = 4,
    KN_FIELD_UINT64 = 5,
    KN_FIELD_FLOAT = 6,
    KN_FIELD_DOUBLE = 7,
    KN_FIELD_VEC2 = 8,
    KN_FIELD_VEC3 = 9,
    KN_FIELD_VEC4 = 10,
    KN_FIELD_QUAT = 11,
    KN_FIELD_ENTITY = 12,
    KN_FIELD_TEXT = 13, ///< A char array of `length` bytes that holds zero-terminated UTF-8.
    KN_FIELD_COLOR = 14,
    KN_FIELD_ASSET = 15, ///< It holds no reference: keep one yourself.
    KN_FIELD_TWEEN = 16  ///< A kn_tween. Clones and files remap it, as they do an entity.
} kn_field_type;

/// Describes one member of a component, for code that handles components without knowing their structs.
typedef struct kn_field {
    const char *name;
    kn_field_type type;
    uint32_t offset;
    uint32_t length; ///< The number of elements if the member is an array; 0 if it is not.
} kn_field;

/// An entry of a field table: KN_FIELD(health, points, KN_FIELD_INT32).
#define KN_FIELD(component, member, type)                                                                    \
    { #member, type, offsetof(component, member), 0 }

/// The same for a member that is an array, or text.
#define KN_FIELD_ARRAY(component, member, type, length)                                                      \
    { #member, type, offsetof(component, member), length }

/// Frees what an instance owns, just before it is removed. The hook may read the world, set transforms and
/// remove listeners; calls that change anything else are refused with KN_ERROR_BUSY. When an entity is freed,
/// its components of types that were registered later are gone already.
typedef void kn_release_hook(void *item, kn_entity owner, void *context);

/// Makes `item`, a copy of an instance's bytes, own what it points to: by copying that, or by counting a
/// reference. It may only read the world. A snapshot's copies are released too, so then the release hook must
/// do nothing but free, and its `owner` may be stale.
typedef void kn_copy_hook(void *item, kn_entity owner, void *context);

typedef struct kn_component_def {
    const char *name;       ///< Unique in the world, and the same from run to run.
    size_t size;            ///< sizeof the struct; 0 for a mere mark. Alignments up to 64 are kept.
    const kn_field *fields; ///< Optional: what is saved, and the references that a clone remaps. Fields
                            ///< must lie within the struct and not overlap.
    int32_t field_count;
    kn_release_hook *release; ///< Optional.
    void *context;
    kn_copy_hook *copy; ///< With a release hook, clones and snapshots need it.
} kn_component_def;

/// Registers a type for the life of the world, copying the name and the table. Returns null on failure:
/// KN_ERROR_EXISTS if the name is taken, KN_ERROR_LIMIT above KN_MAX_COMPONENT_SIZE or KN_MAX_NAME_LENGTH.
KN_API kn_component kn_component_register(kn_world *world, const kn_component_def *def);

/// The type registered under `name`, or null.
KN_API kn_component kn_component_find(kn_world *world, const char *name);

/// The world's copy of the type's definition, which lasts as long as the world; null for an unknown type.
KN_API const kn_component_def *kn_component_describe(kn_world *world, kn_component type);

/// Gives `entity` an instance, copied from `initial` or zeroed if that is null. Returns it, or null on
/// failure: KN_ERROR_EXISTS if the entity has one.
KN_API void *kn_component_add(kn_world *world, kn_entity entity, kn_component type, const void *initial);

/// The entity's instance; null if it has none, or either handle is stale.
KN_API void *kn_component_get(kn_world *world, kn_entity entity, kn_component type);

/// Removes the entity's instance, and moves the last of the array into its place. KN_ERROR_MISSING if it
/// has none.
KN_API kn_status kn_component_remove(kn_world *world, kn_entity entity, kn_component type);

/// Every instance of a type: `items` is an array of your struct, and `owners[i]` owns element i.
typedef struct kn_component_array {
    void *items;
    const kn_entity *owners;
    int32_t count;
} kn_component_array;

/// The fastest way through a type. It includes disabled owners, and destroyed ones that are still
/// readable, and lasts as long as a pointer to a component does. Empty for an unknown type.
KN_API kn_component_array kn_component_all(kn_world *world, kn_component type);

/// Visits the active entities that have all of several types, in order of id.
typedef struct kn_component_iter {
    kn_entity entity;
    void *items[KN_MAX_ITER_TYPES]; ///< The entity's instances, in the order of the types.
    bool include_disabled;          ///< Set it before the first kn_component_next to visit those too.

    // The rest is private.
    kn_world *world;
    kn_component types[KN_MAX_ITER_TYPES];
    int32_t type_count, walked;
    uint32_t main_hint, tail_hint;
    uint64_t visited, newest;
    const void *tag;
} kn_component_iter;

/// Starts a visit of 1 to KN_MAX_ITER_TYPES types; wrong arguments are reported, and visit nothing. The
/// loop may change the world freely: no entity is visited twice, and those created meanwhile not at all.
KN_API kn_component_iter kn_component_each(kn_world *world, const kn_component *types, int32_t type_count);

/// Moves to the next entity; false when there is none.
KN_API bool kn_component_next(kn_component_iter *iter);

#endif
