// Noticing that a file has changed.
#include "picture/viewer.h"

#include <string.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

// A pipe cannot be read again, so it counts as never there.
static struct stat look_at(const char *path) {
    struct stat now;
    return stat(path, &now) == 0 && S_ISREG(now.st_mode) ? now : (struct stat){ 0 };
}

void watch_file(const char *path, void *list) {
    watched_file **first = list, *file = malloc(sizeof *file + strlen(path) + 1);
    if (!file) return;
    file->next = *first;
    file->seen = look_at(path);
    memcpy(file->path, path, strlen(path) + 1);
    *first = file;
}

bool has_any_changed(const watched_file *list) {
    for (; list; list = list->next) {
        struct stat now = look_at(list->path), seen = list->seen;
        if (now.st_mtim.tv_sec != seen.st_mtim.tv_sec || now.st_mtim.tv_nsec != seen.st_mtim.tv_nsec ||
            now.st_size != seen.st_size || now.st_ino != seen.st_ino || now.st_mode != seen.st_mode)
            return true;
    }
    return false;
}

void forget_files(watched_file **list) {
    while (*list) {
        watched_file *first = *list;
        *list = first->next;
        free(first);
    }
}
