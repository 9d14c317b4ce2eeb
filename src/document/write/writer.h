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

// asset_names.c

/// Queues the asset's definition to be written. Null for an asset that is null or stale, or stands for the
/// null asset.
kn_saved_asset *kn_save_asset(kn_writer *writer, kn_asset asset);

/// A path as the file is to give it.
const char *kn_path_from_file(kn_writer *writer, const char *path);

/// Writes "paths". Call it after everything that has a path.
void kn_write_paths(kn_writer *writer);

// The parts of an entity, and of the scene

void kn_write_attribute_list(kn_writer *writer, const kn_attribute *attributes, int32_t count);
void kn_write_attributes(kn_writer *writer, kn_entity entity);
void kn_list_types(kn_writer *writer);
void kn_write_components(kn_writer *writer, kn_entity entity);

/// Writes "assets". Call it after everything that uses an asset.
void kn_write_assets(kn_writer *writer);

/// Writes "state", unless a load would give the same world without it.
void kn_write_state(kn_writer *writer);

/// Builds the whole document; null on failure.
const kn_value *kn_write_scene(kn_load *load, kn_save_def def, kn_syntax syntax);

#endif
