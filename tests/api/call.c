#include "call.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct block {
    block *next;
    size_t size;
    _Alignas(max_align_t) unsigned char bytes[];
};

void *block_add(block **blocks, const void *bytes, size_t size) {
    block *added = calloc(1, sizeof *added + size);
    if (!added) abort();
    added->next = *blocks;
    added->size = size;
    *blocks = added;
    return bytes ? memcpy(added->bytes, bytes, size) : added->bytes;
}

size_t block_size(const void *bytes) {
    return ((const block *)((const unsigned char *)bytes - offsetof(block, bytes)))->size;
}

void blocks_release(block **blocks) {
    for (block *next; *blocks; *blocks = next) {
        next = (*blocks)->next;
        free(*blocks);
    }
}

static void add_part(parts *list, part added) {
    if (list->count == MOST_PARTS) abort();
    list->items[list->count++] = added;
}

static void add_elements(parts *list, int parent, unsigned char *bytes, size_t size) {
    const part *array = &list->items[parent];
    for (size_t offset = 0; offset < size; offset += array->type->target->size)
        add_part(list, (part){ array->type->target, bytes + offset, array->name, parent });
}

void parts_list(parts *list, const api_type *type, void *value, block **blocks) {
    list->count = 0;
    add_part(list, (part){ type, value, "", -1 });
    for (int i = 0; i < list->count; i++) {
        const part *it = &list->items[i];
        api_kind kind = it->type->kind;
        for (int m = 0; kind == API_STRUCT && m < it->type->count; m++) {
            const api_member *member = &it->type->members[m];
            add_part(list, (part){ member->type, (unsigned char *)it->at + member->offset, member->name, i });
        }
        if (kind == API_ARRAY) add_elements(list, i, it->at, it->type->size);

        if (!blocks || (kind != API_INPUT && kind != API_OUTPUT)) continue;
        if (it->type->target->kind == API_OPAQUE || !part_pointer(it)) continue;
        size_t size = block_size(part_pointer(it));
        part_set_pointer(it, block_add(blocks, part_pointer(it), size));
        bool is_pixels = strcmp(it->name, "pixels") == 0; // They are many, and none can be wrong.
        if (kind == API_INPUT && !is_pixels) add_elements(list, i, part_pointer(it), size);
    }
}

part_path parts_path(const parts *list, int index) {
    part_path path = { "" };
    for (const part *it = &list->items[index]; it->parent >= 0; it = &list->items[it->parent]) {
        if (list->items[it->parent].type->kind != API_STRUCT) continue;
        part_path rest = path;
        snprintf(path.text, sizeof path.text, "%.31s%s%.95s", it->name, rest.text[0] ? "." : "", rest.text);
    }
    return path;
}

int64_t part_whole(const part *it) {
    if (it->type->size == 1) return *(uint8_t *)it->at;
    if (it->type->size == 8) return *(int64_t *)it->at;
    return it->type->kind == API_UNSIGNED ? (int64_t) * (uint32_t *)it->at : *(int32_t *)it->at;
}

void part_set_whole(const part *it, int64_t value) {
    if (it->type->size == 1) *(uint8_t *)it->at = (uint8_t)value;
    if (it->type->size == 4) *(uint32_t *)it->at = (uint32_t)value;
    if (it->type->size == 8) *(int64_t *)it->at = value;
}

double part_real(const part *it) {
    return it->type->size == sizeof(float) ? *(float *)it->at : *(double *)it->at;
}

void part_set_real(const part *it, double value) {
    if (it->type->size == sizeof(float)) *(float *)it->at = (float)value;
    if (it->type->size == sizeof(double)) *(double *)it->at = value;
}

void *part_pointer(const part *it) {
    void *value;
    memcpy(&value, it->at, sizeof value);
    return value;
}

void part_set_pointer(const part *it, const void *value) {
    memcpy(it->at, &value, sizeof value);
}

void call_prepare(call *it, const api_function *function, const void *arguments) {
    it->function = function;
    it->blocks = NULL;
    memset(it->result, 0, sizeof it->result);
    void *copy = block_add(&it->blocks, arguments, function->arguments->size);
    parts_list(&it->arguments, function->arguments, copy, &it->blocks);
}

const part *call_argument(const call *it, const char *name) {
    for (int i = 1; i <= it->function->arguments->count; i++) {
        if (strcmp(it->arguments.items[i].name, name) == 0) return &it->arguments.items[i];
    }
    return NULL;
}

void call_make(call *it) {
    it->function->call(it->arguments.items[0].at, it->result);
}

void call_release(call *it) {
    const part *saved = call_argument(it, "saved");
    if (saved) kn_saved_scene_release(part_pointer(saved));
    blocks_release(&it->blocks);
}

bool matches(const char *patterns, const char *name) {
    for (size_t length; *patterns; patterns += length + (patterns[length] == ' ')) {
        char pattern[64] = "";
        length = strcspn(patterns, " ");
        if (length >= sizeof pattern) abort();
        if (fnmatch(memcpy(pattern, patterns, length), name, 0) == 0) return true;
    }
    return false;
}
