#include "value/value.h"

#include "world/world.h"

#include <stdlib.h>
#include <string.h>

static int compare_keys(const void *a, const void *b) {
    const kn_value *const *left = a, *const *right = b;
    return strcmp((*left)->key, (*right)->key);
}

void kn_index_members(kn_value *object) {
    const kn_value **index = (const kn_value **)(object->items + object->count);
    for (uint32_t i = 0; i < object->count; i++)
        index[i] = &object->items[i];
    qsort(index, object->count, sizeof(kn_value *), compare_keys);
    object->is_indexed = true;
}

const kn_value *kn_member(const kn_value *object, const char *key) {
    if (object && object->is_indexed) {
        const kn_value *wanted = &(kn_value){ .key = key };
        const kn_value *const *found =
            bsearch(&wanted, object->items + object->count, object->count, sizeof(kn_value *), compare_keys);
        return found ? *found : NULL;
    }
    for (size_t i = 0; i < kn_member_count(object); i++) {
        const kn_value *member = &object->items[i];
        if (member->key[0] == key[0] && strcmp(member->key, key) == 0) return member;
    }
    return NULL;
}

void kn_builder_add_whole(kn_builder *builder, kn_value value) {
    if (kn_load_is_ok(builder->load) &&
        KN_LOAD_RESERVE(builder->load, builder->pending, builder->pending.count + 1))
        KN_PUSH(builder->pending, value);
}

void kn_builder_add(kn_builder *builder, kn_value value) {
    if (kn_has_items(&value)) value.count = builder->first_item; // Kept here until it is closed.
    kn_builder_add_whole(builder, value);
    if (kn_has_items(&value)) builder->first_item = builder->pending.count;
}

kn_value *kn_builder_close(kn_builder *builder) {
    uint32_t count = builder->pending.count - builder->first_item;
    kn_value *items = kn_load_allocate(builder->load, count, sizeof *items);
    if (!items) return NULL;
    kn_value *closed = &builder->pending.items[builder->first_item - 1];
    memcpy(items, closed + 1, count * sizeof *items);
    builder->pending.count = builder->first_item;
    builder->first_item = closed->count;
    closed->count = count;
    return closed->items = items;
}

const kn_value *kn_builder_finish(kn_builder *builder) {
    kn_value *root = kn_load_allocate(builder->load, 1, sizeof *root);
    if (root) *root = builder->pending.items[0];
    KN_RELEASE(&builder->load->world->allocator, builder->pending);
    return root;
}

static bool advance(kn_value_walk *walk) {
    if (kn_has_items(walk->value) && !walk->is_leaving) {
        if (!KN_LOAD_RESERVE(walk->load, walk->levels, walk->levels.count + 1)) return false;
        KN_PUSH(walk->levels, ((struct kn_value_level){ walk->value, 0 }));
    }
    if (!walk->levels.count) return false;
    struct kn_value_level *level = &walk->levels.items[walk->levels.count - 1];
    const kn_value *holder = level->holder;
    while (level->next < holder->count && holder->items[level->next].kind == KN_VALUE_OMITTED)
        level->next++;
    walk->is_leaving = level->next == holder->count;
    walk->levels.count -= walk->is_leaving;
    walk->value = walk->is_leaving ? holder : &holder->items[level->next++];
    return true;
}

bool kn_next_value(kn_value_walk *walk) {
    if (kn_load_is_ok(walk->load) && !walk->value) return (walk->value = walk->root) != NULL;
    if (kn_load_is_ok(walk->load) && advance(walk)) return true;
    KN_RELEASE(&walk->load->world->allocator, walk->levels);
    return false;
}
