// The folders that a load lists, for a file that names others by a pattern or not at all.
#include "file/load.h"
#include "file/path.h"
#include "file/system.h"

#include <stdlib.h>
#include <string.h>

typedef struct folder_lister {
    kn_load *load;
    const char *const *extensions;
    KN_ARRAY(const char *) names;
} folder_lister;

// macOS leaves a "._" file of metadata beside each file in an archive.
static bool note_file_name(const char *name, void *context) {
    folder_lister *it = context;
    const char *const *extension = it->extensions;
    while (*extension && !kn_path_has_extension(name, *extension))
        extension++;
    if (*extension && strncmp(name, "._", 2) != 0 &&
        KN_LOAD_RESERVE(it->load, it->names, it->names.count + 1))
        KN_PUSH(it->names, kn_load_text(it->load, "%s", name));
    return kn_load_is_ok(it->load);
}

static int compare_file_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

kn_error kn_load_list(kn_load *load, const char *folder, const char *const *extensions,
                      kn_file_names *names) {
    *names = (kn_file_names){ 0 };
    if (load->def.read_file) return kn_make_error(KN_ERROR_FILE, "the program's read_file cannot list files");
    if (!kn_load_is_allowed(load, folder))
        return kn_make_error(KN_ERROR_FILE, "it is outside what the load may read");
    folder_lister it = { .load = load, .extensions = extensions };
    if (!kn_visit_folder(folder, note_file_name, &it))
        return kn_make_error(KN_ERROR_FILE, "it cannot be opened as a folder");
    names->items = kn_load_allocate(load, it.names.count, sizeof *names->items);
    if (names->items && it.names.count) {
        names->count = it.names.count;
        memcpy(names->items, it.names.items, names->count * sizeof *names->items);
        qsort(names->items, names->count, sizeof *names->items, compare_file_names);
    }
    KN_RELEASE(load->allocator, it.names);
    return kn_no_error;
}
