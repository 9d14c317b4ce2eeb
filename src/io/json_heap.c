// jansson has one pair of allocation hooks for the whole process. Ours are in place only while some thread is
// parsing, and pass every other thread's calls on, so the program's own use of jansson sees no change.
#include "io/json_heap.h"

#include <stdatomic.h>
#include <stddef.h>
#include <stdlib.h>

enum {
    FIRST_CHUNK_BYTES = 4096,
    MOST_CHUNK_BYTES = 1 << 20,
    LARGEST_SMALL_BLOCK = 256
};

// Each block follows a word that says whether it has a chunk to itself, and so can be freed early.
typedef struct kn_json_chunk {
    struct kn_json_chunk *next, **link;
    uint64_t words[];
} chunk;

static _Thread_local kn_json_heap *current_heap;

static atomic_flag hooks_lock = ATOMIC_FLAG_INIT;
static size_t parser_count;
static json_malloc_t other_malloc;
static json_free_t other_free;

static uint64_t *add_chunk(kn_json_heap *heap, size_t size) {
    chunk *added = malloc(sizeof *added + size);
    if (!added) longjmp(heap->way_out, 1);
    *added = (chunk){ heap->chunks, &heap->chunks };
    if (added->next) added->next->link = &added->next;
    heap->chunks = added;
    return added->words;
}

static void *allocate(size_t size) {
    kn_json_heap *heap = current_heap;
    if (!heap) return other_malloc(size);
    size_t word_count = 1 + (size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    bool is_large = size > LARGEST_SMALL_BLOCK;
    if (!is_large && heap->word_count < word_count) {
        if (heap->chunk_size < MOST_CHUNK_BYTES)
            heap->chunk_size = heap->chunk_size ? 2 * heap->chunk_size : FIRST_CHUNK_BYTES;
        heap->words = add_chunk(heap, heap->chunk_size);
        heap->word_count = heap->chunk_size / sizeof(uint64_t);
    }
    uint64_t *words = is_large ? add_chunk(heap, word_count * sizeof *words) : heap->words;
    if (!is_large) heap->words += word_count, heap->word_count -= word_count;
    words[0] = is_large;
    return words + 1;
}

static void release(void *block) {
    if (!current_heap) {
        other_free(block);
    } else if (((uint64_t *)block)[-1]) {
        chunk *own = (chunk *)(void *)((char *)block - sizeof(uint64_t) - offsetof(chunk, words));
        *own->link = own->next;
        if (own->next) own->next->link = own->link;
        free(own);
    }
}

static void use_heap(kn_json_heap *heap) {
    current_heap = heap;
    while (atomic_flag_test_and_set_explicit(&hooks_lock, memory_order_acquire))
        continue;
    if (heap && !parser_count++) {
        json_get_alloc_funcs(&other_malloc, &other_free);
        json_set_alloc_funcs(allocate, release);
    }
    if (!heap && !--parser_count) json_set_alloc_funcs(other_malloc, other_free);
    atomic_flag_clear_explicit(&hooks_lock, memory_order_release);
}

json_t *kn_json_heap_parse(kn_json_heap *heap, const char *text, size_t size, size_t flags,
                           json_error_t *error) {
    json_t *volatile root = NULL;
    if (!heap->words) {
        heap->words = heap->first_words;
        heap->word_count = sizeof heap->first_words / sizeof(uint64_t);
    }
    use_heap(heap);
    if (setjmp(heap->way_out)) {
        heap->is_exhausted = true;
    } else {
        root = json_loadb(text, size, flags, error);
    }
    use_heap(NULL);
    return root;
}

void kn_json_heap_clear(kn_json_heap *heap) {
    for (chunk *next; heap->chunks; heap->chunks = next) {
        next = heap->chunks->next;
        free(heap->chunks);
    }
    heap->words = NULL;
}
