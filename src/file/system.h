// What the system has beyond C's own library. Without POSIX, paths are judged by their text alone.
#ifndef KN_FILE_SYSTEM_H
#define KN_FILE_SYSTEM_H

#include <stdbool.h>
#include <stdio.h>

#if (defined(__unix__) || defined(__APPLE__)) && !defined(KN_NO_POSIX)
#define KN_HAS_POSIX 1
#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>
#else
#define KN_HAS_POSIX 0
#endif

// Paths are UTF-8, on Windows too, and streams are binary. What fails sets errno.

FILE *kn_open_to_read(const char *path);

/// Creates a file for writing; EEXIST if it exists.
FILE *kn_create_file(const char *path);

/// Waits until what was flushed is on the disk.
bool kn_sync_stream(FILE *stream);

/// Renames a file, replacing any at `to`.
bool kn_rename_file(const char *from, const char *to);

void kn_remove_file(const char *path);

/// Returns whether to go on.
typedef bool kn_name_visitor(const char *name, void *context);

/// Visits the name of everything in a folder, in no order. False if the folder cannot be listed.
bool kn_visit_folder(const char *folder, kn_name_visitor *visit, void *context);

/// Writes the current folder's absolute path, or "" if the system cannot tell.
void kn_find_current_folder(char *folder, size_t size);

long kn_process_number(void);

#endif
