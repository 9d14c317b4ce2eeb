// A hash map from 64-bit keys to 32-bit values. Zero is not a key, and is the value of an absent one.
#ifndef KN_BASE_MAP_H
#define KN_BASE_MAP_H

#include "base/memory.h"

typedef struct kn_map_entry {
    uint64_t key;
    uint32_t value;
} kn_map_entry;

typedef struct kn_map {
    kn_map_entry *entries;
    uint32_t capacity; ///< Zero or a power of two.
    uint32_t count;
} kn_map;

/// FNV-1a, made nonzero so that it can be a key.
static inline uint64_t kn_hash_text(const char *text) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001B3U;
    return hash | 1;
}

static inline uint32_t kn_map_home(const kn_map *map, uint64_t key) {
    uint64_t mixed = (key ^ key >> 29) * 0x9E3779B97F4A7C15U;
    return (uint32_t)(mixed >> 32) & (map->capacity - 1);
}

/// The entry that holds `key`, or the empty one where it would go.
static inline kn_map_entry *kn_map_probe(const kn_map *map, uint64_t key) {
    uint32_t index = kn_map_home(map, key);
    while (map->entries[index].key != key && map->entries[index].key != 0) {
        index = (index + 1) & (map->capacity - 1);
    }
    return &map->entries[index];
}

static inline uint32_t kn_map_get(const kn_map *map, uint64_t key) {
    return map->count ? kn_map_probe(map, key)->value : 0;
}

/// Reserves room for `wanted` keys in all. Changes nothing on failure.
bool kn_map_reserve(kn_map *map, const kn_allocator *allocator, size_t wanted);

/// Adds or replaces. The room must have been reserved.
void kn_map_put(kn_map *map, uint64_t key, uint32_t value);
void kn_map_remove(kn_map *map, uint64_t key);
void kn_map_release(kn_map *map, const kn_allocator *allocator);

#endif
