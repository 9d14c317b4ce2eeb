#include "file/path.h"

#include "file/system.h"

#include <stdlib.h>
#include <string.h>

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

// Of "/", or of a drive such as "C:/".
static size_t root_length(const char *path) {
    if (is_separator(path[0])) return 1;
    return path[0] && path[1] == ':' && is_separator(path[2]) ? 3 : 0;
}

bool kn_path_is_absolute(const char *path) {
    return root_length(path) > 0;
}

size_t kn_folder_length(const char *path) {
    if (strcmp(path, "/dev/stdin") == 0 || strncmp(path, "/dev/fd/", 8) == 0) return 0;
    size_t length = strlen(path);
    while (length && !is_separator(path[length - 1]))
        length--;
    return length;
}

void kn_simplify_path(char *path) {
    size_t root = root_length(path), end = root, undoable = 0;
    if (root) path[root - 1] = '/';
    for (const char *part = path + root; *part;) {
        size_t length = strcspn(part, "/\\");
        const char *next = part + length + (part[length] != 0);
        bool is_up = length == 2 && part[0] == '.' && part[1] == '.';
        if (is_up && undoable) {
            undoable--;
            while (end > root && path[--end] != '/')
                continue;
        } else if (length && !(length == 1 && part[0] == '.') && !(is_up && root)) {
            if (end > root) path[end++] = '/';
            memmove(path + end, part, length);
            end += length;
            undoable += !is_up;
        }
        part = next;
    }
    if (!end) path[end++] = '.';
    path[end] = 0;
}

static int hex_digit(char c) {
    if (c >= '0' && c <= '9') return c - '0';
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

bool kn_decode_percents(const char *path, char *decoded) {
    bool has_any = false;
    while (*path) {
        int high = *path == '%' ? hex_digit(path[1]) : -1, low = high >= 0 ? hex_digit(path[2]) : -1;
        bool is_code = low >= 0 && high + low > 0;
        *decoded++ = (char)(is_code ? high * 16 + low : *path);
        path += is_code ? 3 : 1;
        has_any |= is_code;
    }
    *decoded = 0;
    return has_any;
}

bool kn_path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    for (; dot && *extension; dot++, extension++) {
        if ((*dot >= 'A' && *dot <= 'Z' ? *dot - 'A' + 'a' : *dot) != *extension) return false;
    }
    return dot && !*dot;
}

static const char *after_part(const char *path) {
    path += strcspn(path, "/");
    return path + (*path != 0);
}

bool kn_relate_path(const char *path, const char *folder, char *related) {
    size_t root = root_length(folder);
    if (root_length(path) != root || strncmp(path, folder, root) != 0) return false;
    path += root;
    folder += strcmp(folder, ".") == 0 ? 1 : root;
    for (; *folder; path = after_part(path), folder = after_part(folder)) {
        size_t length = strcspn(folder, "/");
        if (strcspn(path, "/") != length || strncmp(path, folder, length) != 0) break;
    }
    for (; *folder; folder = after_part(folder), related += 3) {
        if (strcspn(folder, "/") == 2 && strncmp(folder, "..", 2) == 0) return false;
        memcpy(related, "../", sizeof "../");
    }
    memcpy(related, *path ? path : ".", *path ? strlen(path) + 1 : sizeof ".");
    return true;
}

bool kn_path_is_within(const char *path, const char *folder) {
    size_t length = strcmp(folder, ".") == 0 ? 0 : strlen(folder);
    if (strncmp(path, folder, length) != 0 || kn_path_is_absolute(path) != kn_path_is_absolute(folder))
        return false;
    const char *rest = path + length;
    if (length && folder[length - 1] != '/' && *rest && *rest++ != '/') return false;
    return strcmp(rest, "..") != 0 && strncmp(rest, "../", 3) != 0;
}

#if KN_HAS_POSIX

// From malloc.
static char *nearest_real_path(const char *path) {
    size_t length = strlen(path);
    char *start = malloc(length + 2), *real = NULL;
    if (start) memcpy(start, path, length + 1);
    for (; start && length && !(real = realpath(start, NULL)); start[length] = 0) {
        do
            length--;
        while (length && start[length - 1] != '/');
    }
    if (start && !real) real = realpath(".", NULL);
    free(start);
    return real;
}

bool kn_file_is_within(const char *path, const char *folder) {
    char *real_path = nearest_real_path(path), *real_folder = realpath(folder, NULL);
    bool is_within = real_path && real_folder && kn_path_is_within(real_path, real_folder);
    free(real_path);
    free(real_folder);
    return is_within;
}

char *kn_real_path(const char *path) {
    return realpath(path, NULL);
}

bool kn_path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool kn_is_special_file(const char *path) {
    struct stat found;
    return stat(path, &found) == 0 && !S_ISREG(found.st_mode) && !S_ISDIR(found.st_mode);
}

#else

bool kn_file_is_within(const char *path, const char *folder) {
    return kn_path_is_within(path, folder);
}

char *kn_real_path(const char *path) {
    (void)path;
    return NULL;
}

bool kn_path_exists(const char *path) {
    FILE *stream = kn_open_to_read(path);
    if (stream) fclose(stream);
    return stream != NULL;
}

bool kn_is_special_file(const char *path) {
    (void)path;
    return false;
}

#endif
