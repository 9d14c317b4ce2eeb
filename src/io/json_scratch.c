// Memory for the arrays of one component or asset, which the world copies.
#include "io/json_reader.h"

#include <stdlib.h>

struct kn_json_block {
    struct kn_json_block *next;
    double items[]; // For the alignment: no item holds anything wider.
};

void *kn_json_borrow(kn_json_reader *reader, size_t count, size_t item_size) {
    if (reader->status != KN_OK) return NULL;
    struct kn_json_block *block = NULL;
    if (count <= (SIZE_MAX - sizeof *block) / item_size) block = calloc(1, sizeof *block + count * item_size);
    if (!block) {
        kn_json_fail(reader, KN_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    block->next = reader->borrowed;
    reader->borrowed = block;
    return block->items;
}

void kn_json_free_borrowed(kn_json_reader *reader) {
    while (reader->borrowed) {
        struct kn_json_block *block = reader->borrowed;
        reader->borrowed = block->next;
        free(block);
    }
}
