// Scenes in files: how they are read, and the binary scene, .knb, which the core reads and writes by itself.
//
// A file that fails to load leaves the world as it was, with a message that names the file, the place and the
// cause: KN_ERROR_FILE, KN_ERROR_FORMAT or KN_ERROR_LIMIT.
#ifndef KN_SCENE_H
#define KN_SCENE_H

#include "world.h"

// Past any of these, a load gives KN_ERROR_LIMIT.
#define KN_MAX_FILE_BYTES 268435456
#define KN_MAX_FILES 65536 ///< That one load reads.

/// Hears of something odd that does not stop the load, such as an unknown key.
typedef void kn_warning_hook(const char *message, void *context);

/// Hears of a file that is about to be read, and may turn out not to be there.
typedef void kn_file_hook(const char *path, void *context);

/// Gives a file's bytes, which need last only until its next call; or returns false if there is no such file.
/// The path has '/' between its parts, and no "." or ".." but at its start.
typedef bool kn_file_reader(const char *path, const void **bytes, size_t *size, void *context);

/// Paths in a file are relative to that file.
typedef struct kn_load_def {
    kn_entity parent; ///< The file's roots become its last children. Null makes them roots of the world.
    kn_entity *root;  ///< Optional: is given the first of them, or null.

    kn_warning_hook *on_warning;
    /// Hears once of each image or font file that could not be loaded and has a stand-in, at the end of a
    /// load that otherwise succeeds. Null leaves that to the world's error hook.
    kn_error_hook *on_missing;
    kn_file_hook *on_file;     ///< For the scene and for each file that it uses, so that they can be watched.
    kn_file_reader *read_file; ///< In place of the disk, for an archive or for files in memory.
    void *context;             ///< For all four.

    /// Optional: a folder that every file that the scene refers to must lie within, through any symbolic
    /// links. One that does not fails the load with KN_ERROR_FILE.
    const char *confine_to;
} kn_load_def;

#endif
