// Scenes in files: how they are read, and the binary scene, .knb, which the core reads and writes by itself.
//
// A file that fails to load leaves the world as it was, with a message that names the file, the place and the
// cause: KN_ERROR_FILE, KN_ERROR_FORMAT or KN_ERROR_LIMIT.
#ifndef KN_SCENE_H
#define KN_SCENE_H

#include "image.h"
#include "world.h"

// Past any of these, a load gives KN_ERROR_LIMIT.
#define KN_MAX_FILE_BYTES 268435456
#define KN_MAX_FILES 65536 ///< That one load reads; and as many includes.
#define KN_MAX_INCLUDE_DEPTH 32
#define KN_MAX_REPEATED_BYTES 536870912 ///< Of memory, for the second and later includes of files.
#define KN_MAX_SCENE_PIXELS 536870912   ///< In the images that the scenes of one load declare.
#define KN_MAX_SCENE_TILE_KINDS 4194304 ///< Likewise, in their tile sets.
#define KN_MAX_SCENE_FONTS 256
#define KN_MAX_SCENE_EVENTS 1024        ///< Different names, in their tweens and timers.
#define KN_MAX_SCENE_PARTICLES 67108864 ///< That their emitters could have alive at once.

#define KN_DEFAULT_FONT_SIZE 16 ///< Of a font from a file.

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

    kn_warning_hook *on_warning; ///< Null prints warnings to standard error.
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

/// Adds the entities of a .knb, and their assets, to the world, with fresh ids in the order of the file. A
/// null `def` means the defaults. It works in a handler too. An image or font that is not embedded, and that
/// the world lacks, gets a stand-in: only kaname-io decodes those files.
KN_API kn_status kn_knb_instantiate_file(kn_world *world, const char *path, const kn_load_def *def);

/// The same from memory. `name` stands for the file in messages and for relative paths, and may be null.
KN_API kn_status kn_knb_instantiate(kn_world *world, const void *bytes, size_t size, const char *name,
                                    const kn_load_def *def);

/// Replaces all the world's entities with the file's, to go on with a saved game: ids, overlaps and waiting
/// exits are as they were. Every listener is removed, and none is called. Old handles are stale; registered
/// types, and the assets that you hold, stay. It takes no `parent`. KN_ERROR_BUSY in a handler.
KN_API kn_status kn_knb_load_file(kn_world *world, const char *path, const kn_load_def *def);
KN_API kn_status kn_knb_load(kn_world *world, const void *bytes, size_t size, const char *name,
                             const kn_load_def *def);

typedef struct kn_save_def {
    /// Only this entity and what is below it, as a prefab: with no ids or overlaps, and with null for
    /// references that leave it. Null means the whole world.
    kn_entity root;
    /// Holds the images and fonts that came from files, in place of their paths. Other assets are always
    /// held.
    bool embed_assets;
    kn_warning_hook *on_warning; ///< Hears of what the file cannot hold. Null prints to standard error.
    void *context;               ///< For `on_warning`.
} kn_save_def;

/// Writes the entities, and the assets that they use; a null `def` means the defaults. A failure leaves the
/// old file whole. KN_ERROR_BUSY in a handler, KN_ERROR_FILE, or KN_ERROR_LIMIT past KN_MAX_FILE_BYTES or a
/// KN_MAX_SCENE_ limit.
KN_API kn_status kn_knb_save_file(kn_world *world, const char *path, const kn_save_def *def);

/// A file in memory, from the world's allocator. It may outlive the world.
typedef struct kn_saved_scene {
    void *bytes;
    size_t size;

    // The rest is private.
    size_t capacity;
    kn_allocator allocator;
} kn_saved_scene;

/// The same to memory; a failure zeroes `saved`. Paths are written as from a file `name`, which may be null.
KN_API kn_status kn_knb_save(kn_world *world, kn_saved_scene *saved, const char *name,
                             const kn_save_def *def);

/// Frees and zeroes it. One that is null or zeroed is ignored.
KN_API void kn_saved_scene_release(kn_saved_scene *saved);

#endif
