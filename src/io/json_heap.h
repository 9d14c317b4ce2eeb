// Memory for jansson's parser, which on its own crashes or hangs if an allocation fails within a token.
#ifndef KN_IO_JSON_HEAP_H
#define KN_IO_JSON_HEAP_H

#include <jansson.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>

/// Owns every tree that is parsed into it, so none is given to json_decref. It starts zeroed.
typedef struct kn_json_heap {
    struct kn_json_chunk *chunks;
    uint64_t *words; ///< The room that is left for small blocks.
    size_t word_count, chunk_size;
    uint64_t first_words[64]; ///< Enough for one number, which then needs no malloc.
    bool is_exhausted;
    jmp_buf way_out;
} kn_json_heap;

/// json_loadb. If memory runs out it returns null, and sets `is_exhausted`.
json_t *kn_json_heap_parse(kn_json_heap *heap, const char *text, size_t size, size_t flags,
                           json_error_t *error);

/// Frees the trees, and leaves the heap ready for more.
void kn_json_heap_clear(kn_json_heap *heap);

#endif
