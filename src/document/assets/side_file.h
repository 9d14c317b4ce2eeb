// The files that images and fonts link to or embed.
#ifndef KN_DOCUMENT_ASSETS_SIDE_FILE_H
#define KN_DOCUMENT_ASSETS_SIDE_FILE_H

#include "document/read/reader.h"

/// A linked or embedded file. Each is read once in a load, and reported once.
typedef struct kn_side_file {
    const char *path; ///< Simplified; "" if it is embedded.
    kn_bytes bytes;
    kn_error error;
    kn_error damage; ///< A fault that leaves it usable.
    bool is_reported;
} kn_side_file;

/// The path that a definition links to, as written; or null.
const char *kn_linked_path(kn_asset_kind kind, const kn_value *value);

/// Null if the definition links to no file, or the load has failed.
kn_side_file *kn_open_linked_file(kn_reader *reader, kn_asset_kind kind, const kn_value *value);

/// The "data" of a definition.
kn_side_file kn_open_embedded_file(kn_reader *reader, const kn_value *holder);

/// A digest of the "data" and of the options to decode it with; 0 unless it is in base64.
uint64_t kn_digest_encoded(const kn_value *holder, const void *options, size_t size);

void kn_report_side_file(kn_reader *reader, kn_asset_kind kind, kn_side_file *file);

/// Records where a linked asset came from.
void kn_set_linked_source(kn_reader *reader, kn_asset asset, const kn_value *value, const kn_side_file *file);

/// Reads a member's bytes, which are base64 in JSON; none if the key is absent.
kn_bytes kn_read_bytes(kn_reader *reader, const kn_value *object, const char *key);

#endif
