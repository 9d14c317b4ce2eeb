// One load of a scene, whatever its format: its messages, its working memory, the files that it reads, and
// the rollback if it fails. A save uses one too, for its messages and its arena.
//
// The first failure sticks, and later calls do nothing, so that a reader need not check each one.
#ifndef KN_FILE_LOAD_H
#define KN_FILE_LOAD_H

#include "base/map.h"
#include "file/file.h"
#include "world/errors.h"
#include "world/transaction.h"

#include <kaname/asset.h>

typedef struct kn_bytes {
    const unsigned char *items;
    size_t count;
} kn_bytes;

typedef struct kn_load {
    kn_world *world;
    const kn_allocator *allocator; ///< The world's, since kn_world is opaque here.
    kn_load_def def;               ///< Its `on_warning` is never null.
    const char *path; ///< Of the file being read: it begins each message, and paths are relative to it.
    bool is_nameless; ///< The first file came with no name, so its assets are shared with no other load.
    /// For a format whose writers never give null for a number. There it is a NaN that a script has written.
    bool refuses_null_numbers;
    char place[512]; ///< Where in the file, such as `layer "ground"`; or "".
    /// Optional: sets `place` just before a message needs it, for a reader that moves too often to keep it.
    void (*locate)(const void *locator);
    const void *locator;

    kn_status status;
    char message[KN_MESSAGE_BYTES];

    kn_transaction transaction;
    bool has_begun;
    uint32_t file_count;
    struct kn_load_block *blocks, *scratch_blocks;
    uint64_t arena_bytes;
    struct kn_missing_file *first_missing, *last_missing;
    KN_ARRAY(kn_asset) held;
    struct kn_asset_sharing *sharing; ///< See document/asset_sharing.h. Null in a save.
} kn_load;

/// False if the load has failed already; call kn_load_end all the same. A null `def` or `path` is a default.
bool kn_load_begin(kn_load *load, kn_world *world, const char *path, const kn_load_def *def);

/// Commits or rolls back the load, frees its arena, and reports the failure or the missing files.
kn_status kn_load_end(kn_load *load);

static inline bool kn_load_is_ok(const kn_load *load) {
    return load->status == KN_OK;
}

// Messages are "path: place: cause", on one line, with control characters escaped.

KN_LOADER_API KN_PRINTF(2) void kn_load_at(kn_load *load, const char *format, ...);
KN_LOADER_API KN_PRINTF(3) void kn_load_fail(kn_load *load, kn_status status, const char *format, ...);
KN_LOADER_API KN_PRINTF(2) void kn_load_warn(kn_load *load, const char *format, ...);

/// Warns of a fault, if there is one, in a file that is used all the same. An embedded file's `path` is "".
KN_LOADER_API void kn_load_warn_of_damage(kn_load *load, const char *path, kn_error damage);

/// Records a file that gets a placeholder. It is reported if the load succeeds.
KN_LOADER_API KN_PRINTF(3) void kn_load_report_missing(kn_load *load, kn_status status, const char *format,
                                                       ...);

/// Passes on the world's own message if a call has failed, after `key` if that is not null. A refused value
/// is the file's fault, so it becomes KN_ERROR_FORMAT. Returns whether the load is still OK.
KN_LOADER_API bool kn_load_check(kn_load *load, const char *key, kn_status status);

/// The user's text between quotes, with control characters escaped and a long one cut short.
typedef struct kn_quoted {
    char text[160];
} kn_quoted;

KN_LOADER_API kn_quoted kn_quote(const char *text);

/// Zeroed memory from the load's arena, which lasts until the load ends. Null if the load has failed, or
/// fails now.
KN_LOADER_API void *kn_load_allocate(kn_load *load, size_t count, size_t item_size);

/// Like kn_load_allocate, but from a second arena that can be freed early, and that `arena_bytes` leaves out.
/// It holds the parsed tree of an imported file, which a scene may include thousands of times.
KN_LOADER_API void *kn_load_allocate_scratch(kn_load *load, size_t count, size_t item_size);
KN_LOADER_API void kn_load_clear_scratch(kn_load *load);

/// KN_RESERVE with the world's allocator, which fails the load if it must. The array's owner frees it.
#define KN_LOAD_RESERVE(load, array, wanted)                                                                 \
    (KN_RESERVE((load)->allocator, array, wanted) ||                                                         \
     (kn_load_fail(load, KN_ERROR_MEMORY, "out of memory"), false))

/// A formatted string in the arena; "" if the load has failed.
KN_LOADER_API KN_PRINTF(2) const char *kn_load_text(kn_load *load, const char *format, ...);

/// A path, or a text with one in it, as a name: itself, or if it is not UTF-8 a copy in the arena with %XX
/// for its bytes.
KN_LOADER_API const char *kn_load_name(kn_load *load, const char *text);

/// Takes over the reference to a new asset until the load ends, or fails the load if the asset is null.
KN_LOADER_API kn_asset kn_load_adopt(kn_load *load, kn_asset asset);

// load_files.c

/// Resolves a path that the current file gives, which may have backslashes. The result is simplified, and is
/// in the arena.
KN_LOADER_API const char *kn_load_resolve(kn_load *load, const char *written);

/// The inverse of kn_load_resolve: a path relative to the current file, in the arena.
const char *kn_load_relate(kn_load *load, const char *path);

/// A copy of a path in its simplest form, in the arena.
KN_LOADER_API const char *kn_load_simplify(kn_load *load, const char *path);

/// Whether two paths lead to one place from the current folder, judged by their text.
bool kn_load_is_same_path(kn_load *load, const char *first, const char *second);

/// Whether `confine_to` lets the load read a simplified path.
KN_LOADER_API bool kn_load_is_allowed(kn_load *load, const char *path);

/// Whether such a path is allowed and has something at it. It never fails the load, but for memory.
KN_LOADER_API bool kn_load_can_read(kn_load *load, const char *path);

/// Reads the file that the load was begun with, which may be a pipe and is not confined. The bytes are in the
/// arena.
kn_bytes kn_load_read_first(kn_load *load);

/// Reads another file, by its whole path; if that is not there, the path with its %20 and the like decoded,
/// which then takes its place. A file that cannot be read is the caller's to judge, but one that is forbidden
/// fails the load.
KN_LOADER_API kn_error kn_load_read(kn_load *load, const char **path, kn_bytes *bytes);

/// kn_load_read for a required file: failing to read it fails the load. Messages call it `noun`.
KN_LOADER_API kn_bytes kn_load_need(kn_load *load, const char *noun, const char **path);

/// kn_load_need for a model's buffer. Raw bytes have no signature, so any file of the player's would do for
/// them; unless the program has set `confine_to`, this takes only a file that is evidently meant as one.
KN_LOADER_API kn_bytes kn_load_need_raw(kn_load *load, const char **path, size_t declared_size);

/// False if the first bytes show that it is of no format that a load reads.
KN_LOADER_API bool kn_may_be_scene(const unsigned char *bytes, size_t size);

// load_folder.c

typedef struct kn_file_names {
    const char **items;
    size_t count;
} kn_file_names;

/// Lists the names in a folder that have one of `extensions`, which end with a null, sorted by their bytes
/// and in the arena. A folder that is forbidden or cannot be listed, as with a `read_file` hook, is the
/// caller's to judge.
KN_LOADER_API kn_error kn_load_list(kn_load *load, const char *folder, const char *const *extensions,
                                    kn_file_names *names);

#endif
