// Reading scene files of every format. These functions are in the library kaname-io; scene.h has their
// options.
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

/// Reads "#rrggbb", "#rrggbbaa", "#rgb" or "#rgba". False, and `color` as it was, for anything else.
KN_API bool kn_color_parse(const char *text, kn_color *color);

#endif
