// Reading a scene document into a world.
#ifndef KN_DOCUMENT_READ_READER_H
#define KN_DOCUMENT_READ_READER_H

#include "document/asset_sharing.h"
#include "document/document.h"
#include "document/words.h"
#include "serial/reader.h"
#include "serial/totals.h"
#include "value/get.h"
#include "value/lookup.h"
#include "value/suggest.h"

/// A file that an entity includes.
typedef struct kn_include {
    const char *path;
    kn_entity parent;
    const char *place;                 ///< In the file that names it.
    const struct kn_include *includer; ///< That file. Null for the first.
    struct kn_include *next;           ///< To be read.
} kn_include;

// assets.c

void kn_read_assets(kn_reader *reader);

/// The reader's `find_asset`.
kn_asset kn_read_asset(kn_reader *reader, const kn_value *object, const char *key, kn_asset_kind kind,
                       float font_size);

// paths.c

void kn_read_paths(kn_reader *reader, const kn_value *assets);
bool kn_has_program_path(const kn_reader *reader, const char *written);

/// The path by which the program knows a file that the scene names. It may not be in its simplest form.
const char *kn_resolve_path(kn_reader *reader, const char *written);

// tags.c

/// Checks the current entity's tags, and queues them for kn_add_tags.
void kn_queue_tags(kn_reader *reader);
void kn_add_tags(const kn_reading *reading);

// scene.c and includes.c

void kn_read_scene(kn_reading *reading, const kn_include *file, const kn_value *root);

/// Queues the file that the current entity includes, if it does.
void kn_queue_include(kn_reader *reader);

/// Reads a file of any format, and then all that it includes.
void kn_read_with_includes(kn_reading *reading, kn_bytes bytes);

// The parts of an entity

/// Makes the current entity, and notes which components it has.
void kn_read_new_entity(kn_reader *reader, kn_entity parent);
/// An attribute for each member of the object, in the load's arena.
const kn_attribute *kn_read_attribute_list(kn_reader *reader, const kn_value *object);

void kn_read_attributes(kn_reader *reader);
void kn_read_components(kn_reader *reader);

#endif
