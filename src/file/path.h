// Paths, as text and on the disk.
#ifndef KN_FILE_PATH_H
#define KN_FILE_PATH_H

#include "base/compiler.h"

bool kn_path_is_absolute(const char *path);

/// Of the folder that a file's path begins with, its separator included. A pipe's is the current one, so 0.
KN_LOADER_API size_t kn_folder_length(const char *path);

/// Makes every separator one '/', and takes out each "." and each ".." that has something to undo. Nothing at
/// all becomes ".", so the path needs room for two bytes.
void kn_simplify_path(char *path);

/// False if there was nothing to decode. `decoded` has as much room as `path`.
bool kn_decode_percents(const char *path, char *decoded);

/// `extension` is in lower case, and the path may be in either.
KN_LOADER_API bool kn_path_has_extension(const char *path, const char *extension);

/// Writes the way from `folder` to `path`, both simplified, or returns false if their texts show none.
/// `related` has room for the path and three times the folder.
bool kn_relate_path(const char *path, const char *folder, char *related);

/// By the text of two simplified paths.
bool kn_path_is_within(const char *path, const char *folder);

/// By where they truly are, if the system can tell. A file that is not there is judged by its nearest folder
/// that is.
bool kn_file_is_within(const char *path, const char *folder);

bool kn_path_exists(const char *path);

/// Whether it is a device or a pipe, which could be read for ever.
bool kn_is_special_file(const char *path);

#endif
