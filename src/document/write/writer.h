// Writing a world as a scene document.
#ifndef KN_DOCUMENT_WRITE_WRITER_H
#define KN_DOCUMENT_WRITE_WRITER_H

#include "document/document.h"
#include "document/words.h"
#include "serial/writer.h"

typedef struct kn_font_use {
    const char *text;
    const struct kn_font_use *next;
} kn_font_use;

typedef struct kn_saved_asset {
    kn_asset asset;
    const char *name; ///< In the file.
    const char *path; ///< From the file; null if it is embedded.
    bool needs_name;  ///< Its name in the file does not give its name in the world.
    bool overrides;
    const kn_font_use *uses;
    struct kn_saved_asset *next; ///< Of its kind, in the order of their first uses.
} kn_saved_asset;

typedef struct kn_saved_path {
    const char *written;  ///< From the file.
    const char *spelling; ///< As the program has it.
    struct kn_saved_path *next;
} kn_saved_path;

// Each of these leaves out what is zero, false, null or empty.

void kn_write_flag(kn_writer *writer, const char *key, bool flag);
void kn_write_whole(kn_writer *writer, const char *key, int64_t number);
void kn_write_float(kn_writer *writer, const char *key, float number);
void kn_write_double(kn_writer *writer, const char *key, double number);
void kn_write_angle(kn_writer *writer, const char *key, float radians);
void kn_write_choice(kn_writer *writer, const char *key, const char *const *words, unsigned choice);
void kn_write_floats(kn_writer *writer, const char *key, const float *numbers, size_t count);
void kn_write_pixel_size(kn_writer *writer, const char *key, int32_t width, int32_t height);
void kn_write_rect(kn_writer *writer, const char *key, kn_rect rect);

/// Three numbers, of which a z of 0 is left out.
void kn_write_vector(kn_writer *writer, const char *key, const float *numbers);

void kn_write_color(kn_writer *writer, const char *key, kn_color color, kn_color usual);

// asset_names.c

/// Has its definition written. Null for one that is null or stale, or stands for the null asset.
kn_saved_asset *kn_save_asset(kn_writer *writer, kn_asset asset);
void kn_write_asset(kn_writer *writer, const char *key, kn_asset asset);

/// A path as the file is to give it.
const char *kn_path_from_file(kn_writer *writer, const char *path);

/// After all that has paths.
void kn_write_paths(kn_writer *writer);

// The parts of an entity, and of the scene

void kn_write_attributes(kn_writer *writer, kn_entity entity);
void kn_list_types(kn_writer *writer);
void kn_write_components(kn_writer *writer, kn_entity entity);

void kn_write_clip(kn_writer *writer, const kn_saved_asset *saved);
void kn_write_font(kn_writer *writer, const kn_saved_asset *saved);

/// After all that uses them.
void kn_write_assets(kn_writer *writer);

/// Leaves it out if a load would come to the same without it.
void kn_write_state(kn_writer *writer);

/// Null if the load fails.
const kn_value *kn_write_scene(kn_load *load, kn_save_def def, kn_syntax syntax);

#endif
