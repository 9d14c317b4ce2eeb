// The public API as data. describe.py writes the tables from the headers, so they cannot fall behind.
#ifndef KN_TEST_API_H
#define KN_TEST_API_H

#include <kaname/kaname.h>

#define API_RESULT_BYTES 256

typedef void api_callback(void);

typedef enum api_kind {
    API_OPAQUE, ///< void, and what the headers only name, such as kn_world.
    API_BOOL,
    API_SIGNED,
    API_UNSIGNED,
    API_REAL,
    API_ENUM,
    API_HANDLE,
    API_TEXT,
    API_CALLBACK,
    API_INPUT,  ///< A pointer to const.
    API_OUTPUT, ///< Any other pointer.
    API_ARRAY,
    API_STRUCT
} api_kind;

typedef struct api_member {
    const char *name;
    const struct api_type *type;
    size_t offset;
} api_member;

typedef struct api_type {
    const char *name;
    api_kind kind;
    size_t size;
    const struct api_type *target; ///< Of a pointer or an array.
    const api_member *members;     ///< The public ones.
    int count;                     ///< Of members, or of an array's elements.
    int first, last;               ///< Of an enum.
} api_type;

typedef struct api_function {
    const char *name, *header;
    const api_type *arguments; ///< A struct with a member for each parameter.
    const api_type *result;
    void (*call)(void *arguments, void *result);
} api_function;

extern const api_function api_functions[];
extern const int api_function_count;

#endif
