// Reading scene files of every format, and writing JSON. These functions are in the library kaname-io;
// scene.h has their options.
#ifndef KN_IO_H
#define KN_IO_H

#include "media.h"
#include "scene.h"

/// Adds the entities of a file, and their assets, to the world; a null `def` means the defaults. The format
/// is told by the content: a JSON scene, a .knb, a Tiled map, an Aseprite or TexturePacker atlas, or a glTF
/// model.
KN_API kn_status kn_scene_instantiate_file(kn_world *world, const char *path, const kn_load_def *def);

/// The same from memory. `name` stands for the file in messages and for relative paths, and may be null.
KN_API kn_status kn_scene_instantiate(kn_world *world, const void *bytes, size_t size, const char *name,
                                      const kn_load_def *def);

/// kn_knb_load_file and kn_knb_load, for any format.
KN_API kn_status kn_scene_load_file(kn_world *world, const char *path, const kn_load_def *def);
KN_API kn_status kn_scene_load(kn_world *world, const void *bytes, size_t size, const char *name,
                               const kn_load_def *def);

/// kn_knb_save_file, but a path that ends in ".json" gets JSON; and one that ends in neither that nor ".knb",
/// in either case, KN_ERROR_ARGUMENT. JSON gives KN_ERROR_LIMIT for entities nested over 1,000 deep.
KN_API kn_status kn_scene_save_file(kn_world *world, const char *path, const kn_save_def *def);

/// kn_knb_save, but as JSON in UTF-8, with no zero at its end.
KN_API kn_status kn_scene_save_json(kn_world *world, kn_saved_scene *saved, const char *name,
                                    const kn_save_def *def);

#endif
