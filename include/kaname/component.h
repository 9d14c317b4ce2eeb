// Components: structs that entities own, each type described by a table of fields.
//
// Your own types are stored in dense arrays, which you read and write through pointers. A pointer to an
// instance is valid until an instance of the same type is added or removed, on any entity. Freeing an entity
// removes its components, and making one transient moves them, so across a destroy or a step keep the
// entity's handle, not the pointer.
//
// The built-in types, such as "kaname:sprite", have the same descriptions, so an inspector or a script
// binding can list, read and write both kinds alike. They give no pointers, since each change is checked.
//
// A type that is null or not of this world gives KN_ERROR_ARGUMENT.
#ifndef KN_COMPONENT_H
#define KN_COMPONENT_H

#include "asset.h"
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
    KN_FIELD_ASSET = 15,  ///< In your own type the field holds no reference: keep one yourself.
    KN_FIELD_TWEEN = 16,  ///< A kn_tween. Clones and files remap it, as they do an entity.
    KN_FIELD_ENUM = 17,   ///< An int that indexes `choices`. Files give the word.
    KN_FIELD_STRING = 18, ///< A `const char *` to UTF-8, or null. Only in built-in types.
    KN_FIELD_STRUCT = 19  ///< Described by `element`. Only in built-in types.
} kn_field_type;

/// The bits of a field's `flags`.
enum {
    KN_FIELD_IN_DEGREES = 1, ///< Floats that are radians in memory and degrees in files.
    KN_FIELD_AS_BITS = 2,    ///< A UINT64 that files give as a list of its set bits' numbers.
    KN_FIELD_TRANSIENT = 4,  ///< Not saved: a load gives it its default.

    // The rest are only in built-in types.
    KN_FIELD_REQUIRED = 8, ///< A file must have the key.
    KN_FIELD_NONZERO = 16, ///< As KN_FIELD_AUTOMATIC, but a file leaves the key out rather than give a zero.
    KN_FIELD_BELOW_MAX = 32,   ///< The range excludes `max`.
    KN_FIELD_UNIFORM = 64,     ///< In a file, one value may stand for every element or axis.
    KN_FIELD_TRIMMED = 128,    ///< A file may leave out the zeros that end the array.
    KN_FIELD_CUSTOM = 256,     ///< The type's hooks read and write the field.
    KN_FIELD_OPTIONAL = 512,   ///< The member points to the value, or is null.
    KN_FIELD_LIST = 1024,      ///< The member points to values, whose int32_t count is at `count_offset`.
    KN_FIELD_GRID = 2048,      ///< The member points to `count_offset` rows of `columns_offset` values.
    KN_FIELD_AUTOMATIC = 4096, ///< Zero selects a default, so a tween to zero stops just short.
    KN_FIELD_EXPLICIT = 8192   ///< A save writes the key even if it has its default.
};

/// Describes one member of a struct. All but the first three may be zero.
typedef struct kn_field { // NOLINT(clang-analyzer-optin.performance.Padding): new fields go last.
    const char *name;
    kn_field_type type;
    uint32_t offset;
    uint32_t length; ///< The number of elements if the value is an array; 0 if it is not.

    uint32_t flags;
    const char *key; ///< The field's name in files, if that is not `name`.
    /// The range of each number, unless both are 0. kn_component_write refuses a number outside it, a tween
    /// stops at it, and a load of your own type warns.
    double min, max;
    double fallback;            ///< The default that a zero selects; a tween from zero starts there.
    const char *const *choices; ///< The words of an enum, ending with a null.
    kn_asset_kind asset_kind;   ///< For KN_FIELD_ASSET in a built-in type: the kind.
    const struct kn_component_def *element; ///< For KN_FIELD_STRUCT: its size and its fields.
    uint32_t count_offset, columns_offset;  ///< For KN_FIELD_LIST and KN_FIELD_GRID.
} kn_field;

/// An entry of a field table: KN_FIELD(health, points, KN_FIELD_INT32).
#define KN_FIELD(component, member, type) KN_FIELD_ARRAY(component, member, type, 0)

/// An entry for a member that is an array, or text.
#define KN_FIELD_ARRAY(component, member, type, length)                                                      \
    { #member, type, offsetof(component, member), length, 0, NULL, 0, 0, 0, NULL, KN_ASSET_NONE, NULL, 0, 0 }

/// An entry with more of kn_field's members, in C: KN_FIELD_WITH(health, points, KN_FIELD_INT32, .max = 99).
#define KN_FIELD_WITH(component, member, ...)                                                                \
    { .name = #member, .offset = offsetof(component, member), .type = __VA_ARGS__ }

/// Frees what an instance owns, just before the instance is removed. The hook may read the world, set
/// transforms and remove listeners; other changes are refused with KN_ERROR_BUSY. When an entity is freed,
/// its components of types that were registered later are gone already.
typedef void kn_release_hook(void *item, kn_entity owner, void *context);

/// Makes `item`, a copy of an instance's bytes, own what it points to: by copying that, or by counting a
/// reference. The hook may only read the world. A snapshot's copies are released too, so a type with this
/// hook needs a release hook that does nothing but free, and whose `owner` may be stale.
typedef void kn_copy_hook(void *item, kn_entity owner, void *context);

typedef struct kn_component_def { // NOLINT(clang-analyzer-optin.performance.Padding): new fields go last.
    const char *name;             ///< Unique in the world, and the same from run to run.
    size_t size; ///< sizeof the struct; 0 for a marker with no data. Alignments up to 64 are kept.
    /// The members that are saved, tweened, and remapped by a clone. They must lie within the struct and not
    /// overlap. A save reports a type that has data but no fields, unless the type is `transient`.
    const kn_field *fields;
    int32_t field_count;
    kn_release_hook *release; ///< Optional.
    void *context;            ///< For both hooks.
    kn_copy_hook *copy;       ///< With a release hook, clones and snapshots need it.
    /// Optional, in place of zeros: an instance with the values that a new one starts with, and that a file's
    /// missing keys get.
    const void *defaults;
    bool transient; ///< Saves leave the type out, and report no error.
} kn_component_def;

// Types

/// Registers a type for the life of the world, copying all that `def` points to. Returns null on failure:
/// KN_ERROR_EXISTS if the name is taken or begins "kaname:", KN_ERROR_LIMIT above KN_MAX_COMPONENT_SIZE or
/// KN_MAX_NAME_LENGTH.
KN_API kn_component kn_component_register(kn_world *world, const kn_component_def *def);

/// The type with this name, or null. A built-in type's is "kaname:" and its key in files, such as
/// "kaname:emitter"; or "kaname:transform", "kaname:velocity" or "kaname:look".
KN_API kn_component kn_component_find(kn_world *world, const char *name);

/// Walks the world's types, the built-in ones first: null gives the first, and the last gives null.
KN_API kn_component kn_component_next_type(kn_world *world, kn_component current);

/// The type's description, which lasts as long as the world; null for an unknown type. A built-in type's
/// struct is its definition, such as kn_emitter_def, where it has one.
KN_API const kn_component_def *kn_component_describe(kn_world *world, kn_component type);

/// The field of a type that has this name or key; null if there is none.
KN_API const kn_field *kn_component_field(kn_world *world, kn_component type, const char *name);

/// The size in bytes of one element of a field: of a number, a vector, a struct or a text's char. 0 if
/// `field` is null or has no type.
KN_API size_t kn_field_element_size(const kn_field *field);

// Instances of any type

/// Walks the types that an entity has, in the order of kn_component_next_type. Null if the entity is stale.
KN_API kn_component kn_entity_next_component(kn_world *world, kn_entity entity, kn_component current);

/// Copies the entity's instance to `value`, which has room for `size` bytes. Its pointers are valid until the
/// instance changes. KN_ERROR_MISSING if the entity has none, KN_ERROR_ARGUMENT if `size` is not the type's.
KN_API kn_status kn_component_read(kn_world *world, kn_entity entity, kn_component type, void *value,
                                   size_t size);

/// Sets the entity's instance from `value`, of `size` bytes, and adds one if it has none. If a type of your
/// own has a field table, only those fields are copied. KN_ERROR_ARGUMENT for a field that is out of range,
/// or if `size` is not the type's.
KN_API kn_status kn_component_write(kn_world *world, kn_entity entity, kn_component type, const void *value,
                                    size_t size);

/// Removes the entity's instance, and moves the last of the array into its place; or resets a transform,
/// velocity or look to its defaults. KN_ERROR_MISSING if the entity has none.
KN_API kn_status kn_component_remove(kn_world *world, kn_entity entity, kn_component type);

// Instances of your own types

/// Gives `entity` an instance, copied from `initial`, or from the type's defaults if that is null. Returns
/// the instance, or null on failure: KN_ERROR_EXISTS if the entity has one.
KN_API void *kn_component_add(kn_world *world, kn_entity entity, kn_component type, const void *initial);

/// The entity's instance; null if it has none, if either handle is stale, or if the type is built in.
KN_API void *kn_component_get(kn_world *world, kn_entity entity, kn_component type);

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
