// Resolving the paths in a scene.
//
// A path is written from the scene's file, which holds while the two move together. A saved game also lists
// under "paths" how the program had each, which holds when the game's folder or the save's moves alone.
#include "document/read/reader.h"
#include "file/path.h"

void kn_read_paths(kn_reader *reader, const kn_value *assets) {
    const kn_value *paths = kn_get_object(reader->load, assets, "paths");
    if (paths && reader->reading->state) reader->load->sharing->is_saved_game = true;
    for (size_t i = 0; i < kn_member_count(paths) && kn_reader_is_ok(reader); i++) {
        const kn_value *path = &paths->items[i];
        if (!kn_text_of(path) || !path->text[0]) kn_expected(reader->load, "paths", "made of paths", path);
        kn_entry *entry = kn_lookup_insert(reader->load, &reader->program_paths, 0, path->key);
        if (entry) entry->pointer = path->text;
    }
}

bool kn_has_program_path(const kn_reader *reader, const char *written) {
    return kn_lookup_find(&reader->program_paths, 0, written).pointer != NULL;
}

// Many names may be parts of one file, so each answer is kept.
static bool can_read(kn_reader *reader, const char *path) {
    kn_entry *entry = kn_lookup_insert(reader->load, &reader->reading->readable_files, 0, path);
    if (entry && !entry->index) entry->index = 1 + kn_load_can_read(reader->load, path);
    return entry && entry->index == 2;
}

// The path may go on as an asset's name does: "ship.glb#mesh 0", or "gothic.ttf@24".
static bool exists(kn_reader *reader, const char *path) {
    kn_asset image = kn_asset_find(reader->world, KN_ASSET_IMAGE, path);
    if (image.bits && !kn_image_get(reader->world, image).missing) return true;
    int length = (int)strcspn(path, "#@");
    if (path[length] && can_read(reader, kn_load_text(reader->load, "%.*s", length, path))) return true;
    return can_read(reader, path);
}

// Whether the way from the file to the art led into the program's current folder from outside, as it does
// from a user's data folder. Such a file belongs to whichever copy of the game loads it.
static bool was_outside_game(const char *written, const char *program_path) {
    while (strncmp(written, "../", 3) == 0 || strncmp(written, "./", 2) == 0)
        written = strchr(written, '/') + 1;
    size_t length = strlen(written), tail = strlen(program_path);
    return length > tail && written[length - tail - 1] == '/' &&
           strcmp(written + length - tail, program_path) == 0;
}

const char *kn_resolve_path(kn_reader *reader, const char *written) {
    kn_load *load = reader->load;
    const char *beside = kn_load_resolve(load, written),
               *spelling = kn_lookup_find(&reader->program_paths, 0, written).pointer;
    if (!spelling) return beside;
    if (!kn_is_path(spelling)) return spelling;
    const char *simple = kn_load_simplify(load, spelling);
    if (!kn_load_is_allowed(load, simple)) return beside;
    if (kn_load_is_same_path(load, simple, beside)) return spelling;
    if (was_outside_game(written, simple))
        return exists(reader, simple) || !exists(reader, beside) ? spelling : beside;
    return exists(reader, beside) || !exists(reader, simple) ? beside : spelling;
}
