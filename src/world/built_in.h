// The description of a built-in component type, and the calls that it drives.
//
// The field table gives the checks of a definition, the references that are counted and remapped, the form in
// files and the tweens. Every hook is optional, and is for what the table cannot say.
#ifndef KN_WORLD_BUILT_IN_H
#define KN_WORLD_BUILT_IN_H

#include "world/fields.h"
#include "world/world.h"

#define KN_BUILT_IN_PREFIX "kaname:"

/// Room for any definition, record or file struct.
typedef struct kn_record_buffer {
    _Alignas(max_align_t) unsigned char bytes[640];
} kn_record_buffer;

/// When a load adds the component. Every entity exists by the first.
typedef enum kn_load_phase {
    KN_LOAD_BEFORE_POSE = -2, ///< It gives the entity a size, which the file's own then overrides.
    KN_LOAD_POSE = -1,
    KN_LOAD_AFTER_POSE = 0,

    // Each of these waits until the phases before it are over for all entities.
    KN_LOAD_ANIMATORS, ///< They move other entities.
    KN_LOAD_CAMERAS,   ///< They jump to where their targets are.
    KN_LOAD_COLLISION, ///< A sweep must start from the final pose.
    KN_LOAD_TWEENS     ///< They begin from what the entity is, users' components included.
} kn_load_phase;

typedef enum kn_step_phase {
    KN_STEP_MOTION, ///< After the tweens, and before the update listeners.
    KN_STEP_TWEENS,
    KN_STEP_LATE ///< After the late update listeners.
} kn_step_phase;

typedef struct kn_component_type {
    kn_struct_type layout; ///< The definition. Its name is KN_BUILT_IN_PREFIX and the key in files.
    const char *noun;      ///< In messages, such as "tile map".

    // Storage: the world keeps a record, which begins with the definition.

    size_t record_size;
    /// Completes a record that holds a checked definition and zeros, taking its own copies of what that
    /// points to; or reports why not, and takes none. It may share the blobs of `source`, a record or null.
    kn_status (*make)(kn_world *world, const char *call, uint32_t slot, void *record, const void *source);
    /// As in a store, for what the table does not list: blobs, and assets in lists.
    void (*count_references)(kn_world *world, const void *record, int change);
    bool (*clone)(kn_world *world, kn_store *store, uint32_t from, uint32_t to);
    /// The last step that can fail, before a record is stored. False if memory runs out.
    bool (*attach)(kn_world *world, uint32_t slot, kn_component_id id, const void *record);
    void (*detach)(kn_world *world, uint32_t slot, kn_component_id id);
    /// What follows for the entity once its record is stored.
    void (*apply)(kn_world *world, uint32_t slot, const void *record, bool is_new);

    // Or a type that is stored in its own way has these. One with no store at all is on every entity.

    kn_store *(*store)(kn_world *world);
    void (*get)(kn_world *world, uint32_t slot, void *def);
    kn_status (*set)(kn_world *world, const char *call, uint32_t slot, const void *def, uint32_t source);

    // Stepping

    /// Replaces the zeros that select defaults with the values in effect, for a tween to start from.
    void (*resolve)(kn_world *world, uint32_t slot, void *def);
    kn_step_phase step_phase;
    kn_status (*step)(kn_world *world, const char *call, float dt);
    bool is_ordered; ///< The order of its store shows in what a step does, so a saved game keeps that.

    // Files

    kn_load_phase load_phase;
    bool is_inline; ///< Its keys are the entity's own, and an entity without them has its defaults.
    /// Entities whose definitions point to the same lists and strings give those only once in a file. `make`
    /// or `set` must then share its source's, and the extras must have KN_SHARES_KEY.
    bool is_shareable;
    /// Takes the file struct, and adds the component with kn_load_component. Returns the world's answer.
    kn_status (*load)(struct kn_reader *reader, const struct kn_value *object, void *item);
    /// Completes the file struct, which holds the definition.
    void (*save)(struct kn_writer *writer, void *item);

    const struct kn_drawer *drawer; ///< For a component that is drawn.
} kn_component_type;

#define KN_SHARES_KEY KN_CUSTOM_KEY("shares", ENTITY)

/// For a shareable type that has no other extras.
extern const kn_field kn_sharing_extras[1];

#define KN_COMPONENT_EXTERN(name, NAME) extern const kn_component_type kn_##name##_type;
KN_COMPONENT_LIST(KN_COMPONENT_EXTERN)

/// Begins a description: .layout = { KN_COMPONENT(sprite, kn_sprite_def, sprite_fields) }.
#define KN_COMPONENT(key, record, table) .def.name = KN_BUILT_IN_PREFIX #key, KN_STRUCT(record, table)

/// `types` has one for each id.
void kn_built_ins_register(kn_world *world, const kn_component_type *const *types);

static inline const kn_component_type *kn_built_in_type(const kn_world *world, kn_component_id id) {
    return world->components[id].type;
}

static inline const char *kn_key_of_type(const kn_component_type *type) {
    return type->layout.def.name + sizeof KN_BUILT_IN_PREFIX - 1;
}

/// The entity's record, for a type that the world stores; or null. It takes slot 0, and with it a null world.
static inline void *kn_record_at(const kn_world *world, uint32_t slot, kn_component_id id) {
    return slot ? kn_store_find(&world->components[id], slot) : NULL;
}

static inline void *kn_record_of(const kn_world *world, kn_entity entity, kn_component_id id) {
    return kn_record_at(world, kn_slot_of(world, entity), id);
}

/// Null for a type that every entity has.
kn_store *kn_built_in_store(kn_world *world, kn_component_id id);
bool kn_has_built_in(kn_world *world, uint32_t slot, kn_component_id id);

/// Gives the defaults if the entity has none.
void kn_get_built_in(kn_world *world, uint32_t slot, kn_component_id id, void *def);

/// Adds or replaces the component, or reports why not. A null `def` means the defaults. It may point into the
/// component of the slot `source`.
kn_status kn_put_built_in(kn_world *world, const char *call, uint32_t slot, kn_component_id id,
                          const void *def, uint32_t source);

/// Reports an entity that is dead or lacks the component.
kn_status kn_require_built_in(kn_world *world, const char *call, kn_entity entity, kn_component_id id);

kn_status kn_add_built_in(kn_world *world, const char *call, kn_entity entity, kn_component_id id,
                          const void *def);
kn_status kn_set_built_in(kn_world *world, const char *call, kn_entity entity, kn_component_id id,
                          const void *def);
kn_status kn_remove_built_in(kn_world *world, const char *call, kn_entity entity, kn_component_id id);

/// Steps each type of the phase. Returns the first failure.
kn_status kn_step_built_ins(kn_world *world, const char *call, kn_step_phase phase, float dt);

/// Defines the five public calls of a component.
#define KN_DEFINE_CALLS(name, id, record)                                                                    \
    _Static_assert(sizeof(record) <= sizeof(kn_record_buffer), "the record is made on the stack");           \
    kn_status kn_##name##_add(kn_world *world, kn_entity entity, const kn_##name##_def *def) {               \
        return kn_add_built_in(world, __func__, entity, id, def);                                            \
    }                                                                                                        \
    kn_status kn_##name##_set(kn_world *world, kn_entity entity, const kn_##name##_def *def) {               \
        return kn_set_built_in(world, __func__, entity, id, def);                                            \
    }                                                                                                        \
    kn_##name##_def kn_##name##_get(kn_world *world, kn_entity entity) {                                     \
        kn_##name##_def def;                                                                                 \
        const void *stored = kn_##name##_type.get ? NULL : kn_record_of(world, entity, id);                  \
        if (stored) return *(const kn_##name##_def *)stored;                                                 \
        memset(&def, 0, sizeof def);                                                                         \
        if (kn_##name##_exists(world, entity)) kn_get_built_in(world, kn_slot_in(entity), id, &def);         \
        return def;                                                                                          \
    }                                                                                                        \
    bool kn_##name##_exists(kn_world *world, kn_entity entity) {                                             \
        return kn_has_built_in(world, kn_slot_of(world, entity), id);                                        \
    }                                                                                                        \
    kn_status kn_##name##_remove(kn_world *world, kn_entity entity) {                                        \
        return kn_remove_built_in(world, __func__, entity, id);                                              \
    }

// Handles

enum {
    KN_FIRST_BUILT_IN_HANDLE = 1 << 30
};

static inline kn_component kn_built_in_handle(kn_component_id id) {
    return (kn_component){ KN_FIRST_BUILT_IN_HANDLE + (uint32_t)id };
}

/// KN_COMPONENT_COUNT unless the handle is of a built-in type that has fields, as all that programs see do.
static inline kn_component_id kn_built_in_id(const kn_world *world, kn_component type) {
    uint32_t id = type.bits - KN_FIRST_BUILT_IN_HANDLE;
    bool is_known = world && id < KN_COMPONENT_COUNT && world->components[id].type->layout.def.field_count;
    return is_known ? (kn_component_id)id : KN_COMPONENT_COUNT;
}

#endif
