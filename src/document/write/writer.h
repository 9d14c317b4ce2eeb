// Writing a world as a tree of values. What has its default is left out.
//
// As in reading, the first failure sticks, and later calls do nothing.
#ifndef KN_DOCUMENT_WRITE_WRITER_H
#define KN_DOCUMENT_WRITE_WRITER_H

#include "document/document.h"
#include "document/totals.h"
#include "document/words.h"
#include "value/lookup.h"
#include "world/fields.h"
#include "world/store.h"

typedef struct kn_saved_entity {
    kn_entity entity;
    const char *name; ///< Null if it has its default.
    int64_t id;       ///< In the file.
    bool needs_id;
    kn_value *id_member; ///< Omitted until the end, since a later entity may turn out to refer to it.
} kn_saved_entity;

typedef struct kn_font_use {
    const char *text;
    const struct kn_font_use *next;
} kn_font_use;

typedef struct kn_saved_asset {
    kn_asset asset;
    const char *name; ///< In the file.
    const char *path; ///< From the file; null if it is embedded.
    const kn_font_use *uses;
    struct kn_saved_asset *next; ///< Of its kind, in the order of their first uses.
} kn_saved_asset;

typedef struct kn_writer {
    kn_load *load;
    kn_world *world;
    kn_save_def def;
    kn_syntax syntax;
    kn_builder builder;

    kn_saved_entity *entities; ///< In the order of the file.
    uint32_t entity_count;
    kn_lookup by_handle; ///< Indices into that list, plus one.
    kn_lookup name_counts;
    kn_lookup dead_owners;
    kn_lookup tweens; ///< Their ids in the file, by their handles.

    kn_user_type_ref *types; ///< Those that are saved, in the order of their names.
    uint32_t type_count;

    kn_lookup assets, asset_names;
    kn_saved_asset *first_asset[KN_ASSET_CLIP + 1], *last_asset[KN_ASSET_CLIP + 1];
    uint32_t unnamed_count;

    kn_totals totals;
    kn_lookup events; ///< The registered types that tweens name.
} kn_writer;

// values.c. A null `key` is for an item of a list.

void kn_emit(kn_writer *writer, const char *key, kn_value value);
void kn_open_object(kn_writer *writer, const char *key);
void kn_open_list(kn_writer *writer, const char *key);
void kn_close(kn_writer *writer);

/// Takes it away again if nothing was put in it.
void kn_close_if_filled(kn_writer *writer);

/// How many items the open list or object has so far, and where they are until the next is added.
kn_value *kn_items_so_far(kn_writer *writer, uint32_t *count);

static inline kn_value kn_whole(int64_t number) {
    return (kn_value){ .kind = KN_VALUE_WHOLE, .whole = number };
}

static inline kn_value kn_flag(bool flag) {
    return (kn_value){ .kind = KN_VALUE_FLAG, .whole = flag };
}

static inline kn_value kn_float(float number) {
    return (kn_value){ .kind = KN_VALUE_FLOAT, .real = number };
}

static inline kn_value kn_double(double number) {
    return (kn_value){ .kind = KN_VALUE_DOUBLE, .real = number };
}

static inline kn_value kn_words(const char *text) {
    return (kn_value){ .kind = KN_VALUE_TEXT, .text = text };
}

static const kn_value kn_null = { .kind = KN_VALUE_NULL };

kn_value kn_color_value(kn_writer *writer, kn_color color);

/// From 2^63 on, its digits are in quotes.
kn_value kn_unsigned(kn_writer *writer, uint64_t number);

/// In degrees, with the fewest digits that give the same radians.
kn_value kn_angle(float radians);

void kn_emit_floats(kn_writer *writer, const char *key, const float *numbers, size_t count);

// Each of these leaves out what is zero, false, null or empty.

void kn_write_flag(kn_writer *writer, const char *key, bool flag);
void kn_write_whole(kn_writer *writer, const char *key, int64_t number);
void kn_write_float(kn_writer *writer, const char *key, float number);
void kn_write_double(kn_writer *writer, const char *key, double number);
void kn_write_angle(kn_writer *writer, const char *key, float radians);
void kn_write_text(kn_writer *writer, const char *key, const char *text);
void kn_write_choice(kn_writer *writer, const char *key, const char *const *words, unsigned choice);
void kn_write_floats(kn_writer *writer, const char *key, const float *numbers, size_t count);
void kn_write_pixel_size(kn_writer *writer, const char *key, int32_t width, int32_t height);
void kn_write_rect(kn_writer *writer, const char *key, kn_rect rect);

/// Three numbers, of which a z of 0 is left out.
void kn_write_vector(kn_writer *writer, const char *key, const float *numbers);

/// The cells are not copied. With no columns it is a plain list.
void kn_write_table(kn_writer *writer, const char *key, kn_value_kind kind, const void *cells, int32_t rows,
                    int32_t columns);

void kn_write_color(kn_writer *writer, const char *key, kn_color color, kn_color usual);

// references.c

/// Lists the entities that are to be saved.
void kn_list_entities(kn_writer *writer);

/// Null if it is dead, or is not among them.
kn_saved_entity *kn_saved_entity_of(const kn_writer *writer, kn_entity entity);

/// Its name if no other has that, or else its id; or null.
kn_value kn_refer_to(kn_writer *writer, kn_entity entity);
void kn_write_reference(kn_writer *writer, const char *key, kn_entity entity);

/// The same, but colliders whose one owner is dead go on sharing it.
void kn_write_owner(kn_writer *writer, const char *key, kn_entity owner);

/// Has its definition written. Null for one that is null or stale, or stands for the null asset.
kn_saved_asset *kn_save_asset(kn_writer *writer, kn_asset asset);
void kn_write_asset(kn_writer *writer, const char *key, kn_asset asset);

/// A path as the file is to give it.
const char *kn_path_from_file(kn_writer *writer, const char *path);

// The parts of an entity, and of the scene

void kn_write_transform(kn_writer *writer, kn_entity entity);
void kn_write_collider(kn_writer *writer, kn_entity entity);
void kn_write_mover(kn_writer *writer, kn_entity entity);
void kn_write_drawing(kn_writer *writer, kn_entity entity);
void kn_write_animator(kn_writer *writer, kn_entity entity);
void kn_write_attributes(kn_writer *writer, kn_entity entity);
void kn_list_types(kn_writer *writer);
void kn_write_components(kn_writer *writer, kn_entity entity);

void kn_list_tweens(kn_writer *writer);
void kn_write_tweens(kn_writer *writer, kn_entity entity);

/// Its id; or null, if it has ended or is not saved.
kn_value kn_refer_to_tween(const kn_writer *writer, kn_tween tween);

/// Into the open object.
void kn_write_emitter(kn_writer *writer, kn_entity entity);

/// The keys that a sprite shares with a clip's frame.
void kn_write_picture(kn_writer *writer, const kn_sprite_def *def);

/// Into the open object.
void kn_write_fields(kn_writer *writer, kn_field_list list, const void *item);

/// Adds to one of the scene's totals, and fails if that is then over its limit.
void kn_count_saved(kn_writer *writer, kn_total kind, uint64_t more);

void kn_write_clip(kn_writer *writer, const kn_saved_asset *saved);
void kn_write_font(kn_writer *writer, const kn_saved_asset *saved);

/// After all that uses them.
void kn_write_assets(kn_writer *writer);

/// Leaves it out if a load would come to the same without it.
void kn_write_state(kn_writer *writer);

/// Null if the load fails.
const kn_value *kn_write_scene(kn_load *load, kn_save_def def, kn_syntax syntax);

#endif
