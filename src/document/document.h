// The scene document: reading one into a world, and writing one from a world.
#ifndef KN_DOCUMENT_DOCUMENT_H
#define KN_DOCUMENT_DOCUMENT_H

#include "document/font_source.h"
#include "value/output.h"
#include "value/value.h"

#include <kaname/image.h>

enum {
    KN_FIRST_DOCUMENT_VERSION = 1,
    /// Version 2 adds "shares", which a reader of version 1 would skip, losing data. Only a file that has
    /// that key says 2.
    KN_DOCUMENT_VERSION = 2
};

/// The decoders that kaname-io supplies to the reader. The core alone has none.
typedef struct kn_decoders {
    /// Gives the document of a file that is not a .knb; or imports it under `load->def.parent`, or fails, and
    /// gives null.
    const kn_value *(*read)(kn_load *load, kn_bytes bytes);
    /// Fills in the size and the pixels, which are from malloc. `damage` receives a fault that leaves the
    /// file usable.
    kn_error (*image)(kn_bytes bytes, kn_image_def *def, kn_error *damage);
    /// Refuses a bad file; or gives the font, or null if the world has refused it.
    kn_error (*font)(kn_world *world, kn_bytes bytes, const char *name, kn_font_options options,
                     kn_asset *font, kn_error *damage);
    kn_bytes (*base64)(kn_load *load, const char *text);
} kn_decoders;

typedef struct kn_load_request {
    const char *call;
    const kn_decoders *decoders; ///< Optional.
    bool replaces;               ///< The load replaces the world's entities and listeners.
    const char *path;
    const kn_bytes *bytes; ///< Null to read the path.
    const kn_load_def *def;
} kn_load_request;

KN_LOADER_API kn_status kn_document_load(kn_world *world, kn_load_request request);

typedef struct kn_syntax {
    void (*encode)(kn_output *output, const kn_value *root);
    /// Set for JSON: an image as a data URI in the arena, in place of a table of its pixels.
    const char *(*image_uri)(kn_load *load, const kn_image_def *image);
} kn_syntax;

typedef struct kn_save_request {
    const char *call;
    kn_syntax syntax;
    const char *path;
    bool is_to_memory;
    kn_saved_scene *saved; ///< Receives the bytes, if `is_to_memory`.
    const kn_save_def *def;
} kn_save_request;

KN_LOADER_API kn_status kn_document_save(kn_world *world, kn_save_request request);

#endif
