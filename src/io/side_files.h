// The images and fonts that a scene file refers to, whatever its format. Each is read once in a load.
#ifndef KN_IO_SIDE_FILES_H
#define KN_IO_SIDE_FILES_H

#include "file/load.h"
#include "media/decode.h"

#include <kaname/io.h>

#include <jansson.h>

typedef struct kn_side_file {
    kn_short_path path;
    kn_refusal refusal;
    kn_picture picture;
    kn_typeface *typeface;
    /// For the reader to fill in after a refusal, with the place that needed the file.
    char complaint[KN_MESSAGE_BYTES];
} kn_side_file;

/// It starts zeroed.
typedef struct kn_side_files {
    kn_side_file *items;
    size_t count, capacity;
    json_t *indices; ///< By kind and path.
} kn_side_files;

/// The image or font at `path`, which is relative to `scene_path`. It lasts until the next call. Null if
/// memory runs out.
kn_side_file *kn_side_file_get(kn_side_files *files, const kn_load_def *def, const char *scene_path,
                               kn_asset_kind kind, const char *path);

/// Passes on the complaints.
void kn_side_files_report(const kn_side_files *files, kn_load *load);
void kn_side_files_free(kn_side_files *files);

#endif
