// For POSIX, and for a system of which only C's own library is known.
#include "file/system.h"

#ifndef _WIN32

FILE *kn_open_to_read(const char *path) {
    return fopen(path, "rb");
}

FILE *kn_create_file(const char *path) {
    return fopen(path, "wbx");
}

bool kn_rename_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void kn_remove_file(const char *path) {
    remove(path);
}

#if KN_HAS_POSIX

bool kn_sync_stream(FILE *stream) {
    return fsync(fileno(stream)) == 0;
}

bool kn_visit_folder(const char *folder, kn_name_visitor *visit, void *context) {
    DIR *stream = opendir(folder);
    if (!stream) return false;
    const struct dirent *entry = readdir(stream);
    while (entry && visit(entry->d_name, context))
        entry = readdir(stream);
    closedir(stream);
    return true;
}

void kn_find_current_folder(char *folder, size_t size) {
    if (!getcwd(folder, size)) folder[0] = 0;
}

long kn_process_number(void) {
    return (long)getpid();
}

#else

bool kn_sync_stream(FILE *stream) {
    return stream != NULL;
}

bool kn_visit_folder(const char *folder, kn_name_visitor *visit, void *context) {
    (void)folder, (void)visit, (void)context;
    return false;
}

void kn_find_current_folder(char *folder, size_t size) {
    if (size) folder[0] = 0;
}

long kn_process_number(void) {
    return 0;
}

#endif
#endif
