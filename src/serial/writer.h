// Writing described structs to a scene document. What has its default is left out.
//
// As in reading, the first failure sticks, and later calls do nothing.
#ifndef KN_SERIAL_WRITER_H
#define KN_SERIAL_WRITER_H

#include "serial/totals.h"
#include "value/lookup.h"
#include "value/value.h"
#include "world/built_in.h"

typedef struct kn_saved_entity {
    kn_entity entity;
    const char *name; ///< Null if it has its default.
    int64_t id;       ///< In the file.
    bool needs_id;
    kn_value *id_member; ///< Omitted until the end, since a later entity may turn out to refer to it.
} kn_saved_entity;

/// Things of one kind that the file cannot hold. They get one warning, which names the first.
typedef struct kn_losses {
    kn_entity first, latest; ///< The entities that have them.
    uint32_t entity_count;
} kn_losses;

typedef struct kn_writer {
    kn_load *load;
    kn_world *world;
    kn_save_def def;
    const struct kn_syntax *syntax;
    /// Has the asset's definition written, and gives its name in the file. Null for an asset that is null or
    /// stale, or that stands for the null asset.
    const char *(*name_asset)(struct kn_writer *writer, kn_asset asset);
    kn_builder builder;

    kn_saved_entity *entities; ///< In the order of the file.
    uint32_t entity_count;
    kn_entity current;   ///< The entity that is being written.
    kn_lookup by_handle; ///< Indices into that list, plus one.
    kn_lookup name_counts;
    kn_lookup dead_owners;
    kn_lookup shared; ///< By the address of data that is shared: the first entity or tween to have it.
    bool has_shares;
    kn_lookup tweens; ///< Their ids in the file, by their handles.

    kn_user_type_ref *types; ///< Those that are saved, in the order of their names.
    uint32_t type_count;

    kn_lookup assets, asset_names;
    struct kn_saved_asset *first_asset[KN_ASSET_CLIP + 1], *last_asset[KN_ASSET_CLIP + 1];
    uint32_t unnamed_count, namesake_count;
    kn_lookup path_spellings; ///< By the written paths.
    struct kn_saved_path *first_path, *last_path;
    kn_lookup font_files; ///< The name of the font that holds each, by its digest.
    uint64_t baked_bytes; ///< In the fonts so far.

    kn_losses lost_handlers, lost_references;
    kn_entity first_outsider; ///< Where the first lost reference leads.

    kn_totals totals;
    kn_lookup events; ///< The registered types that tweens name.
} kn_writer;

// emit.c. A null `key` is for an item of a list.

void kn_emit(kn_writer *writer, const char *key, kn_value value);
void kn_open_object(kn_writer *writer, const char *key);
void kn_open_list(kn_writer *writer, const char *key);
void kn_close(kn_writer *writer);

/// Closes the open list or object, and removes it if it is empty.
void kn_close_if_filled(kn_writer *writer);

/// How many items the open list or object has so far, and where they are until the next is added.
kn_value *kn_items_so_far(kn_writer *writer, uint32_t *count);

static inline kn_value kn_int_value(int64_t number) {
    return (kn_value){ .kind = KN_VALUE_INT, .whole = number };
}

static inline kn_value kn_bool_value(bool flag) {
    return (kn_value){ .kind = KN_VALUE_BOOL, .whole = flag };
}

static inline kn_value kn_float_value(float number) {
    return (kn_value){ .kind = KN_VALUE_FLOAT, .real = number };
}

static inline kn_value kn_double_value(double number) {
    return (kn_value){ .kind = KN_VALUE_DOUBLE, .real = number };
}

static inline kn_value kn_text_value(const char *text) {
    return (kn_value){ .kind = KN_VALUE_TEXT, .text = text };
}

static const kn_value kn_null = { .kind = KN_VALUE_NULL };

kn_value kn_color_value(kn_writer *writer, kn_color color);

/// From 2^63 on, its digits are in quotes.
kn_value kn_unsigned(kn_writer *writer, uint64_t number);

/// In degrees, with the fewest digits that give the same radians.
kn_value kn_angle(float radians);

void kn_emit_floats(kn_writer *writer, const char *key, const float *numbers, size_t count);

/// Leaves out a text that is null or empty.
void kn_write_text(kn_writer *writer, const char *key, const char *text);

/// The cells are not copied. With no columns it is a plain list; with no rows it is left out.
void kn_write_table(kn_writer *writer, const char *key, kn_value_kind kind, const void *cells, int32_t rows,
                    int32_t columns);

/// Adds to one of the scene's totals, and fails if that is then over its limit.
void kn_count_saved(kn_writer *writer, kn_total kind, uint64_t more);

// write_struct.c. Lists and strings are not copied.

/// Writes the members of a struct into the open object.
void kn_write_struct(kn_writer *writer, const kn_struct_type *type, const void *item);

/// Writes a struct as an object of its own.
void kn_write_element(kn_writer *writer, const char *key, const kn_struct_type *type, const void *item);

/// Writes one field, even a custom one, unless it is zero.
void kn_write_field(kn_writer *writer, const kn_field *field, const void *item);

// write_references.c

/// Lists the entities that are to be saved.
void kn_list_entities(kn_writer *writer);

/// Counts the current entity among `losses`.
void kn_note_loss(const kn_writer *writer, kn_losses *losses);
void kn_warn_of_losses(const kn_writer *writer);

/// The entity's record; null if it is dead, or is not being saved.
kn_saved_entity *kn_saved_entity_of(const kn_writer *writer, kn_entity entity);

/// A reference to the entity: its name if that is unique, or else its id; or null.
kn_value kn_refer_to(kn_writer *writer, kn_entity entity);

/// Writes a reference, or for a dead or transient entity a number, so that colliders with that owner go on
/// sharing it.
void kn_write_owner(kn_writer *writer, const char *key, kn_entity owner);

/// The tween's id; or null, if it has ended or is not saved.
kn_value kn_refer_to_tween(kn_writer *writer, kn_tween tween);

/// Writes "event", unless the type is 0.
void kn_write_event(kn_writer *writer, kn_event_type type);

// components.c

enum {
    KN_LEAST_SHARED_BYTES = 256 ///< Less is written out each time, so that small files stay easy to edit.
};

/// Writes `key` as a reference to the earlier entity that has the data at `address`. False if there is none,
/// or the data is small.
bool kn_write_shared(kn_writer *writer, const char *key, const void *address, size_t size);

/// Writes the current entity's component into its open object, if it has one.
void kn_write_built_in(kn_writer *writer, kn_component_id id);

#endif
