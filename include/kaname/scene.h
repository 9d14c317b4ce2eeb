// Scene files: the options for loading and saving, and the binary format, .knb, which the core reads and
// writes by itself.
//
// A file that fails to load leaves the world as it was, with a message that names the file, the place and the
// cause: KN_ERROR_FILE, KN_ERROR_FORMAT or KN_ERROR_LIMIT.
#ifndef KN_SCENE_H
#define KN_SCENE_H

#include "image.h"
#include "world.h"

// Past any of these, a load gives KN_ERROR_LIMIT.
#define KN_MAX_FILE_BYTES 268435456
#define KN_MAX_FILES 65536 ///< Files that one load reads; also its includes.
#define KN_MAX_INCLUDE_DEPTH 32
#define KN_MAX_REPEATED_BYTES 536870912 ///< Memory for the second and later includes of files.
#define KN_MAX_SCENE_PIXELS 536870912   ///< Pixels in the images that one load's scenes declare.
#define KN_MAX_SCENE_TILE_KINDS 4194304 ///< Kinds of tile in one load's tile sets.
#define KN_MAX_SCENE_FONTS 256
#define KN_MAX_SCENE_EVENTS 1024        ///< Different event names in one load's tweens and timers.
#define KN_MAX_SCENE_PARTICLES 67108864 ///< The total capacity of one load's emitters.

#define KN_DEFAULT_FONT_SIZE 16 ///< The size of a font that a scene loads with none given.

/// Receives a warning that does not stop a load or a save, such as an unknown key. `message` lasts for the
/// call. The hook must not change the world.
typedef void kn_warning_hook(const char *message, void *context);

/// Receives the path of a file that a load is about to read. The file may not exist.
typedef void kn_file_hook(const char *path, void *context);

/// Supplies a file's bytes, which must last until the reader's next call; returns false if there is no such
/// file. The path has '/' between its parts, and no "." or ".." but at its start.
typedef bool kn_file_reader(const char *path, const void **bytes, size_t *size, void *context);

/// The options of a load. Paths in a file are relative to that file.
typedef struct kn_load_def {
    kn_entity parent; ///< The file's roots become its last children. Null makes them roots of the world.
    kn_entity *root;  ///< Optional: receives the file's first root, or null.

    kn_warning_hook *on_warning; ///< Null prints warnings to standard error.
    /// Is called once for each image or font file that could not be loaded and has a placeholder, at the end
    /// of a load that otherwise succeeds. Null leaves that to the world's error hook.
    kn_error_hook *on_missing;
    kn_file_hook *on_file;     ///< Is called for the scene and each file that it uses, as for watching.
    kn_file_reader *read_file; ///< Replaces the disk, for an archive or for files in memory.
    void *context;             ///< For the four hooks.

    /// Optional: a folder that every file that the scene refers to must lie within, through any symbolic
    /// links. A file outside it fails the load with KN_ERROR_FILE. Without it a scene may refer to any file
    /// that is evidently an image, a font, a scene or a model's buffer.
    const char *confine_to;

    /// Optional: the path of the .tiled-project that has the classes of Tiled maps. Null looks for one in a
    /// map's folder and those above it, unless `read_file` is set; "" means none.
    const char *tiled_project;
} kn_load_def;

/// Adds the entities of a .knb, and their assets, to the world, with fresh ids in the order of the file. A
/// null `def` means the defaults. It works in a handler too. An image or font that is not embedded, and that
/// the world lacks, gets a placeholder: only kaname-io decodes those files.
KN_API kn_status kn_knb_instantiate_file(kn_world *world, const char *path, const kn_load_def *def);

/// Adds the entities of a .knb in memory, and their assets, to the world, with fresh ids. A null `def` means
/// the defaults. `name` stands for the file in messages and for relative paths, and may be null.
KN_API kn_status kn_knb_instantiate(kn_world *world, const void *bytes, size_t size, const char *name,
                                    const kn_load_def *def);

/// Resumes a saved game: replaces the world's entities, except the transient ones, with those of a .knb, with
/// the ids, overlaps and pending exits that were saved, and then calls the load hook. The replaced entities'
/// handles become stale. Their listeners and the world's are removed without being called, except those of
/// kn_world_listen. Registered types stay, as do the assets that you hold references to. `def` may be null,
/// and takes no `parent`.
///
/// In a handler the load is queued until the outermost step, pointer call or emit ends: the arguments are
/// copied, `root` is not filled in, and a later failure goes to the error hook.
KN_API kn_status kn_knb_load_file(kn_world *world, const char *path, const kn_load_def *def);

/// kn_knb_load_file for a .knb in memory. `name` stands for the file in messages and for relative paths, and
/// may be null.
KN_API kn_status kn_knb_load(kn_world *world, const void *bytes, size_t size, const char *name,
                             const kn_load_def *def);

/// The options of a save.
typedef struct kn_save_def {
    /// Saves only this entity's subtree, as a prefab: with no ids or overlaps, and with null for
    /// references that leave the subtree. Null means the whole world.
    kn_entity root;
    /// Embeds the images and fonts that came from files, in place of their paths. Other assets are always
    /// embedded.
    bool embed_assets;
    kn_warning_hook *on_warning; ///< Is told what the file leaves out. Null prints to standard error.
    void *context;               ///< For `on_warning`.
    /// Writes a level, and not a saved game: the file does not record the program's own paths, and a load
    /// of it does not override the assets that a program supplies. A prefab is always written so.
    bool as_level;
} kn_save_def;

/// Writes the entities, and the assets that they use, to a .knb; a null `def` means the defaults. A failure
/// leaves the old file intact: KN_ERROR_FILE, or KN_ERROR_LIMIT past KN_MAX_FILE_BYTES or a KN_MAX_SCENE_
/// limit. Within a step, or behind a queued load, the save is queued, and a failure goes to the error hook.
KN_API kn_status kn_knb_save_file(kn_world *world, const char *path, const kn_save_def *def);

/// A file in memory, from the world's allocator. It may outlive the world.
typedef struct kn_saved_scene {
    void *bytes;
    size_t size;

    // The rest is private.
    size_t capacity;
    kn_allocator allocator;
} kn_saved_scene;

/// Writes the entities, and the assets that they use, to a .knb in memory; free it with
/// kn_saved_scene_release. Paths are written relative to a file `name`, which may be null, as may `def`. A
/// failure zeroes `saved`: KN_ERROR_BUSY within a step, or KN_ERROR_LIMIT past KN_MAX_FILE_BYTES or a
/// KN_MAX_SCENE_ limit.
KN_API kn_status kn_knb_save(kn_world *world, kn_saved_scene *saved, const char *name,
                             const kn_save_def *def);

/// Frees a saved scene's bytes and zeroes the struct. A null or zeroed one is ignored.
KN_API void kn_saved_scene_release(kn_saved_scene *saved);

#endif
