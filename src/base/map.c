#include "base/map.h"

bool kn_map_reserve(kn_map *map, const kn_allocator *allocator, size_t wanted) {
    if (wanted <= map->capacity / 2) return true;
    if (wanted > UINT32_MAX / 8 || wanted > SIZE_MAX / 8 / sizeof(kn_map_entry)) return false;

    kn_map grown = { .capacity = 16 };
    while (grown.capacity < wanted * 3)
        grown.capacity *= 2;
    grown.entries = kn_allocate(allocator, grown.capacity * sizeof(kn_map_entry));
    if (!grown.entries) return false;

    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].key) kn_map_put(&grown, map->entries[i].key, map->entries[i].value);
    }
    kn_map_release(map, allocator);
    *map = grown;
    return true;
}

void kn_map_put(kn_map *map, uint64_t key, uint32_t value) {
    kn_map_entry *entry = kn_map_probe(map, key);
    map->count += entry->key == 0;
    *entry = (kn_map_entry){ key, value };
}

void kn_map_remove(kn_map *map, uint64_t key) {
    if (!map->count) return;
    uint32_t hole = (uint32_t)(kn_map_probe(map, key) - map->entries);
    if (!map->entries[hole].key) return;

    // Backward-shift deletion, so that no tombstones pile up.
    uint32_t mask = map->capacity - 1;
    for (uint32_t next = (hole + 1) & mask; map->entries[next].key; next = (next + 1) & mask) {
        uint32_t from_home = (next - kn_map_home(map, map->entries[next].key)) & mask;
        if (from_home >= ((next - hole) & mask)) {
            map->entries[hole] = map->entries[next];
            hole = next;
        }
    }
    map->entries[hole] = (kn_map_entry){ 0, 0 };
    map->count--;
}

void kn_map_release(kn_map *map, const kn_allocator *allocator) {
    kn_release(allocator, map->entries, map->capacity * sizeof(kn_map_entry));
    *map = (kn_map){ 0 };
}
