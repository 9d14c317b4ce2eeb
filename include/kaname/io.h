// Reading scene files of every format, and writing JSON. These functions are in the library kaname-io;
// scene.h has their options. A failed load leaves the world as it was, and gives KN_ERROR_FILE,
// KN_ERROR_FORMAT or KN_ERROR_LIMIT.
#ifndef KN_IO_H
#define KN_IO_H

#include "media.h"
#include "scene.h"

/// Adds the entities of a file, and their assets, to the world, with fresh ids; a null `def` means the
/// defaults. It works in a handler too. The format is detected from the content: a JSON scene, a .knb, a
/// Tiled map or world, an Aseprite or TexturePacker atlas, or a glTF model.
KN_API kn_status kn_scene_instantiate_file(kn_world *world, const char *path, const kn_load_def *def);

/// Adds the entities of a file in memory, and their assets, to the world, with fresh ids. A null `def` means
/// the defaults. `name` stands for the file in messages and for relative paths, and may be null.
KN_API kn_status kn_scene_instantiate(kn_world *world, const void *bytes, size_t size, const char *name,
                                      const kn_load_def *def);

/// Resumes a saved game, or changes level: replaces the world's entities, except the transient ones, with
/// those of a file of any format, with the ids, overlaps and pending exits that were saved, and then calls
/// the load hook. The replaced entities' handles become stale. Their listeners and the world's are removed
/// without being called, except those of kn_world_listen. Registered types stay, as do the assets that you
/// hold references to. `def` may be null, and takes no `parent`.
///
/// In a handler the load is queued until the outermost step, pointer call or emit ends: the arguments are
/// copied, `root` is not filled in, and a later failure goes to the error hook.
KN_API kn_status kn_scene_load_file(kn_world *world, const char *path, const kn_load_def *def);

/// kn_scene_load_file for a file in memory. `name` stands for the file in messages and for relative paths,
/// and may be null.
KN_API kn_status kn_scene_load(kn_world *world, const void *bytes, size_t size, const char *name,
                               const kn_load_def *def);

/// Writes the entities, and the assets that they use, to a file; a null `def` means the defaults. The path
/// must end in ".json" or ".knb", in upper or lower case, which selects the format. A failure leaves the old
/// file intact: KN_ERROR_FILE, or KN_ERROR_LIMIT past KN_MAX_FILE_BYTES or a KN_MAX_SCENE_ limit, or for JSON
/// with entities nested over 1,000 deep. Within a step, or behind a queued load, the save is queued, and a
/// failure goes to the error hook.
KN_API kn_status kn_scene_save_file(kn_world *world, const char *path, const kn_save_def *def);

/// Writes the entities, and the assets that they use, to JSON in memory: UTF-8 with no terminating zero. Free
/// it with kn_saved_scene_release. Paths are written relative to a file `name`, which may be null, as may
/// `def`. A failure zeroes `saved`: KN_ERROR_BUSY within a step, or KN_ERROR_LIMIT past a limit of
/// kn_scene_save_file.
KN_API kn_status kn_scene_save_json(kn_world *world, kn_saved_scene *saved, const char *name,
                                    const kn_save_def *def);

#endif
