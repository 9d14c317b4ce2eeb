// Reading scene files. These functions are in the library kaname-io.
#ifndef KN_IO_H
#define KN_IO_H

#include "media.h"
#include "world.h"

#define KN_MAX_SCENE_BYTES KN_MAX_FILE_BYTES

/// Hears of something odd that does not stop the load, such as an unknown key.
typedef void kn_warning_hook(const char *message, void *context);

/// Hears of a file that is about to be read, and may turn out not to be there.
typedef void kn_file_hook(const char *path, void *context);

typedef struct kn_load_def {
    kn_entity parent; ///< The file's roots become its last children. Null makes them roots of the world.
    kn_warning_hook *on_warning;
    void *warning_context;

    /// Hears once of each image or font file that could not be loaded and has a stand-in, at the end of a
    /// load that otherwise succeeds. Null leaves that to the world's error hook.
    kn_error_hook *on_missing;
    kn_file_hook *on_file; ///< For the scene and for each file that it uses, so that they can be watched.
    void *file_context;    ///< For both of those.
} kn_load_def;

/// Adds the entities of a JSON scene, and their assets, to the world, in file order; a null `def` means the
/// defaults. A bad file leaves the world as it was, with a message that names the file, the line or entity,
/// and the cause: KN_ERROR_FILE, KN_ERROR_FORMAT, or KN_ERROR_LIMIT above KN_MAX_SCENE_BYTES.
KN_API kn_status kn_json_instantiate_file(kn_world *world, const char *path, const kn_load_def *def);

/// The same from memory. `name` stands for the file in messages and for relative paths, and may be null.
KN_API kn_status kn_json_instantiate(kn_world *world, const void *bytes, size_t size, const char *name,
                                     const kn_load_def *def);

/// Reads "#rrggbb", "#rrggbbaa", "#rgb" or "#rgba". False, and `color` as it was, for anything else.
KN_API bool kn_color_parse(const char *text, kn_color *color);

#endif
