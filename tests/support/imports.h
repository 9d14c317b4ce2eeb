// Loading other programs' files from memory. Their JSON is written with ' for ", to spare the backslashes.
#ifndef KN_TEST_IMPORTS_H
#define KN_TEST_IMPORTS_H

#include "test.h"

#include <kaname/io.h>

typedef struct side_file {
    const char *path;
    const void *bytes;
    size_t size; ///< 0 means that it is JSON.
} side_file;

/// Any other path that ends in "sheet.png" is a picture of 64 by 32 pixels.
typedef struct import {
    kn_world *world;
    const char *name;
    kn_entity parent;
    side_file files[3];
    const char *tiled_project;

    kn_entity root;
    char warnings[2048]; ///< A line for each, missing images included.
    char room[4096];
} import;

kn_status import_bytes(import *it, const void *bytes, size_t size);
__attribute__((format(printf, 2, 3))) kn_status import_json(import *it, const char *format, ...);

/// A glTF file with these members, whose first buffer is `files[0]`, and whose first view is all of that.
/// `more_views` is "", or begins with a comma.
kn_status import_gltf(import *it, const char *more_views, const char *members);

void check_imported(const import *it, kn_status status, const char *file, int line);
void check_refused(const import *it, kn_status got, kn_status wanted, const char *words, const char *file,
                   int line);

#define assert_imported(it, call) check_imported(it, call, __FILE__, __LINE__)

/// And that it left no entity behind.
#define assert_refused(it, call, status, words) check_refused(it, call, status, words, __FILE__, __LINE__)

#endif
