// Atomic writes: a temporary file in the same folder is written, synced, and renamed over the target.
#include "file/file.h"
#include "file/path.h"
#include "file/system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TEMPORARY_NAME_BYTES = 48,
    TEMPORARY_TRIES = 1000
};

#if KN_HAS_POSIX
static void copy_permissions(const char *path, FILE *stream) {
    struct stat old;
    if (stat(path, &old) == 0) fchmod(fileno(stream), old.st_mode & 0777);
}
#else
static void copy_permissions(const char *path, FILE *stream) {
    (void)path, (void)stream;
}
#endif

// Like the other functions here, it returns 0 or an errno.
static int write_and_close(FILE *stream, const void *bytes, size_t size, bool syncs) {
    if (!stream) return errno;
    bool is_written =
        fwrite(bytes, 1, size, stream) == size && fflush(stream) == 0 && (!syncs || kn_sync_stream(stream));
    int error = is_written ? 0 : errno;
    return fclose(stream) == 0 || error ? error : errno;
}

static FILE *open_temporary(const char *path, char *temporary) {
    size_t folder_length = kn_folder_length(path);
    memcpy(temporary, path, folder_length);
    for (int attempt = 0;; attempt++) {
        snprintf(temporary + folder_length, TEMPORARY_NAME_BYTES, ".kaname-%ld-%d.tmp", kn_process_number(),
                 attempt);
        FILE *stream = kn_create_file(temporary);
        if (stream || errno != EEXIST || attempt == TEMPORARY_TRIES) return stream;
    }
}

static int replace(const char *path, const void *bytes, size_t size) {
    char *temporary = malloc(strlen(path) + TEMPORARY_NAME_BYTES);
    if (!temporary) return ENOMEM;
    FILE *stream = open_temporary(path, temporary);
    bool has_temporary = stream != NULL;
    if (has_temporary) copy_permissions(path, stream);
    int error = write_and_close(stream, bytes, size, true);
    if (!error && !kn_rename_file(temporary, path)) error = errno;
    if (error && has_temporary) kn_remove_file(temporary);
    free(temporary);
    return error;
}

#if KN_HAS_POSIX
// Such as /dev/stdout, which looks like an ordinary file when the output goes to one.
static bool names_a_descriptor(const char *path) {
    struct stat link;
    return (strncmp(path, "/dev/", 5) == 0 || strncmp(path, "/proc/", 6) == 0) && lstat(path, &link) == 0 &&
           S_ISLNK(link.st_mode);
}

static int write_whole(const char *path, const void *bytes, size_t size) {
    struct stat old;
    if (stat(path, &old) != 0) return replace(path, bytes, size);
    if (!S_ISREG(old.st_mode) || names_a_descriptor(path))
        return write_and_close(fopen(path, "ab"), bytes, size, false);
    if (access(path, W_OK) != 0) return errno;

    char *target = realpath(path, NULL); // A link stays a link.
    int error = target ? replace(target, bytes, size) : errno;
    free(target);
    return error;
}
#else
static int write_whole(const char *path, const void *bytes, size_t size) {
    return replace(path, bytes, size);
}
#endif

kn_error kn_write_file(const char *path, const void *bytes, size_t size) {
    int error = write_whole(path, bytes, size);
    if (error == ENOMEM) return kn_out_of_memory;
    return error ? kn_make_error(KN_ERROR_FILE, "cannot be written: %s", strerror(error)) : kn_no_error;
}
