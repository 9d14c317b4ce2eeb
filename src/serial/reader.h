// Reading described structs from a scene document, with messages that say where a wrong value is.
//
// The first failure sticks and later reads do nothing, so callers need not check each one.
#ifndef KN_SERIAL_READER_H
#define KN_SERIAL_READER_H

#include "serial/totals.h"
#include "value/get.h"
#include "value/lookup.h"
#include "world/built_in.h"

/// One entity of the file. They are listed in the order of creation.
typedef struct kn_listed_entity {
    const kn_value *object;
    const char *name;         ///< Null if it has none.
    size_t depth, root_place; ///< Stored so that a message costs the same at any depth.
    size_t parent;            ///< An index into the list, in which 0 stands for the file itself.
    size_t place;             ///< Among its siblings.
    int64_t id;               ///< The saved id, if the load keeps ids.
    uint32_t components;      ///< A bit for each built-in type whose keys it has.
    bool has_custom_keys;     ///< Of an inline type. Without any, its hook need not look for each.
    kn_entity made;
} kn_listed_entity;

/// What the documents of one load share.
typedef struct kn_reading {
    kn_load *load;
    const struct kn_decoders *decoders; ///< Null in the core alone.
    kn_lookup entity_keys;              ///< For each key that an entity may have, its component's bit.
    const char **entity_key_list;       ///< The same keys, listed when a warning first needs them.
    kn_lookup side_files;               ///< By the kind of asset and the path.
    kn_lookup readable_files;           ///< 1 for a path with nothing at it, and 2 for one with a file.
    kn_lookup definitions;   ///< Named assets, by their definitions' addresses, for repeated includes.
    kn_lookup unknown_types; ///< Of components: each gets one warning.
    kn_lookup events, tags;  ///< Those that are named; an event with its type.
    kn_totals totals;
    uint64_t made_bytes;   ///< About how much of the world's memory the tweens, tags and particles take.
    uint64_t copied_bytes; ///< Of data that a file said to share, and that had to be copied.
    struct kn_waiting_tags *first_tags, *last_tags;
    bool replaces;

    struct kn_include *last_include;
    uint32_t include_count;
    struct kn_game_state *state; ///< Not null while the file that replaces the world is being read.
} kn_reading;

/// One step of the path to the value that is being read, such as "shapes[1]".
typedef struct kn_scope {
    const char *key;
    size_t index; ///< SIZE_MAX unless it is an item of a list.
    const struct kn_scope *outer;
} kn_scope;

typedef struct kn_reader {
    kn_load *load;
    kn_world *world;
    kn_reading *reading;
    const struct kn_include *file;
    /// The asset that a member names, declared or read if need be; null if the member is absent. A font is to
    /// be sharp at `font_size`, if that is not 0.
    kn_asset (*find_asset)(struct kn_reader *reader, const kn_value *object, const char *key,
                           kn_asset_kind kind, float font_size);

    KN_ARRAY(kn_listed_entity) entities;
    kn_lookup by_name; ///< Indices into that list, or 0 where several entities have the name.
    kn_lookup by_id;
    kn_lookup assets;         ///< Their handles, by the kind and the name in this file.
    kn_lookup defined_assets; ///< The handles that its definitions have got.
    kn_lookup program_paths;  ///< Its "paths".
    kn_lookup tweens;         ///< Their handles, by their ids in this file.
    uint64_t tween_count;
    int64_t next_id;   ///< -1 unless the entities are to have the ids that they were saved with.
    int64_t lowest_id; ///< Of the file's entities, or 0 if none is negative.

    size_t current;        ///< The entity that is being read.
    uint32_t source;       ///< The slot whose data the component that is being read shares, or 0.
    const char *part;      ///< What messages are about, such as `image "hero"`; or null.
    const kn_scope *scope; ///< Where within that; or null.
} kn_reader;

static inline bool kn_reader_is_ok(const kn_reader *reader) {
    return kn_load_is_ok(reader->load);
}

static inline kn_listed_entity *kn_current_entity(const kn_reader *reader) {
    return &reader->entities.items[reader->current];
}

/// Warns of a likely mistake, unless the file is a saved game, in which the program has chosen each value.
#define KN_ADVISE(reader, ...) ((reader)->next_id < 0 ? kn_load_warn((reader)->load, __VA_ARGS__) : (void)0)

/// The load's `locate` hook, for a reader.
void kn_locate_reader(const void *locator);

/// Adds to one of the load's totals, and fails if that is then over its limit.
void kn_count_loaded(kn_reader *reader, kn_total kind, uint64_t more);

// read_struct.c. Lists and strings are in the load's arena.

/// Reads an object over `item`, which holds the defaults, and warns of unknown keys.
void kn_read_struct(kn_reader *reader, const kn_value *object, const kn_struct_type *type, void *item);

/// kn_read_struct for an object that has other keys too, so with no warnings of unknown keys.
void kn_read_inline_struct(kn_reader *reader, const kn_value *object, const kn_struct_type *type, void *item);

/// Reads one field, even a custom one, if the object has its key.
void kn_read_field(kn_reader *reader, const kn_value *object, const kn_field *field, void *item);

/// Fills `item` with the defaults, and reads `value` over them. Messages place it at `key`, or at
/// `key[index]`.
void kn_read_element(kn_reader *reader, const char *key, size_t index, const kn_value *value,
                     const kn_struct_type *type, void *item);

/// A vector in which an axis may be null. Returns a bit for each axis that is not.
unsigned kn_read_axes(kn_reader *reader, const kn_value *object, const char *key, float *numbers);

// read_references.c

void kn_index_entities(kn_reader *reader);

/// The entity of the file that a name or an id stands for; null if `value` is absent or null.
kn_entity kn_read_entity(kn_reader *reader, const char *key, const kn_value *value);

/// Like kn_read_entity, but also accepts an entity that was dead when the file was saved.
kn_entity kn_read_owner(kn_reader *reader, const char *key, const kn_value *value);

/// The tween of the file that has this "id".
kn_tween kn_read_tween(kn_reader *reader, const kn_value *id);

/// The type that "event" names, which is registered if it is new; 0 if the key is absent.
kn_event_type kn_read_event(kn_reader *reader, const kn_value *object);

// components.c

/// Gives the current entity a built-in component whose keys it has.
void kn_read_built_in(kn_reader *reader, kn_component_id id);

/// Counts memory that "shares" has asked for and that could not be shared, and fails past the limit.
void kn_count_copied(kn_reader *reader, size_t bytes);

/// For a type's `load` hook: puts the component on the current entity, unless the load has failed.
kn_status kn_load_component(kn_reader *reader, kn_component_id id, const void *def);

#endif
