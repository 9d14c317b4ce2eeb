// One call of the API, with a copy of its arguments that is laid out so that any part can be changed.
#ifndef KN_TEST_CALL_H
#define KN_TEST_CALL_H

#include "api.h"

enum {
    MOST_PARTS = 512
};

/// A list of blocks that know their sizes, and are freed together.
typedef struct block block;

/// Returns a copy of `bytes`, or zeros if that is null.
void *block_add(block **blocks, const void *bytes, size_t size);
size_t block_size(const void *bytes);
void blocks_release(block **blocks);

/// An argument, or anything within one or that one points to.
typedef struct part {
    const api_type *type;
    void *at;
    const char *name; ///< An element has its array's.
    int parent;
} part;

/// A value as parts, itself first, and each before its own.
typedef struct parts {
    part items[MOST_PARTS];
    int count;
} parts;

/// With `blocks`, what its pointers lead to must be blocks, and is replaced by copies; it goes on into
/// inputs.
void parts_list(parts *list, const api_type *type, void *value, block **blocks);

typedef struct part_path {
    char text[128];
} part_path;

/// Such as "def.shapes.offset", with no indices.
part_path parts_path(const parts *list, int index);

/// For integers, enums, handles and bools.
int64_t part_whole(const part *it);
void part_set_whole(const part *it, int64_t value);

double part_real(const part *it);
void part_set_real(const part *it, double value);
void *part_pointer(const part *it);
void part_set_pointer(const part *it, const void *value);

typedef struct call {
    const api_function *function;
    parts arguments;
    block *blocks;
    _Alignas(max_align_t) unsigned char result[API_RESULT_BYTES];
} call;

void call_prepare(call *it, const api_function *function, const void *arguments);

/// The part of the parameter of that name, or null.
const part *call_argument(const call *it, const char *name);

void call_make(call *it);

/// Frees the arguments, and any scene that was saved into one.
void call_release(call *it);

/// Whether any of the shell patterns, which have spaces between them, matches.
bool matches(const char *patterns, const char *name);

#endif
