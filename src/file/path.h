// Paths, as text and on the disk.
#ifndef KN_FILE_PATH_H
#define KN_FILE_PATH_H

#include "base/compiler.h"

KN_LOADER_API bool kn_path_is_absolute(const char *path);

/// The length of the folder part of a file's path, with its last separator. 0 for a pipe, whose folder is the
/// current one.
KN_LOADER_API size_t kn_folder_length(const char *path);

/// Makes every separator one '/', and takes out each "." and each ".." that has something to undo. Nothing at
/// all becomes ".", so the path needs room for two bytes.
void kn_simplify_path(char *path);

/// Decodes %XX escapes, and returns whether there were any. `decoded` has as much room as `path`.
KN_LOADER_API bool kn_decode_percents(const char *path, char *decoded);

/// `extension` is in lower case, and the path may be in either.
KN_LOADER_API bool kn_path_has_extension(const char *path, const char *extension);

/// Writes `path` relative to `folder`, both simplified, or returns false if their texts do not allow that.
/// `related` has room for the path and three times the folder.
bool kn_relate_path(const char *path, const char *folder, char *related);

/// Whether a simplified path lies within a simplified folder, by their text.
bool kn_path_is_within(const char *path, const char *folder);

/// kn_path_is_within with symbolic links resolved, if the system has them. A file that is not there is judged
/// by its nearest folder that is.
KN_LOADER_API bool kn_file_is_within(const char *path, const char *folder);

/// The path with symbolic links resolved, from malloc. Null if there is no such file, or the system has no
/// links.
char *kn_real_path(const char *path);

bool kn_path_exists(const char *path);

/// Whether the path is a device or a pipe, which could be read for ever.
bool kn_is_special_file(const char *path);

#endif
