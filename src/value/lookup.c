#include "value/lookup.h"

#include <string.h>

static kn_entry *probe(const kn_lookup *lookup, uint64_t number, const char *text) {
    uint64_t hash = kn_hash_text(text) ^ number;
    for (size_t index = (size_t)((hash ^ hash >> 29) * 0x9E3779B97F4A7C15U >> 32);; index++) {
        kn_entry *entry = &lookup->entries[index & (lookup->capacity - 1)];
        if (!entry->text || (entry->number == number && strcmp(entry->text, text) == 0)) return entry;
    }
}

kn_entry kn_lookup_find(const kn_lookup *lookup, uint64_t number, const char *text) {
    return lookup->count ? *probe(lookup, number, text) : (kn_entry){ 0 };
}

static void grow(kn_load *load, kn_lookup *lookup) {
    kn_lookup grown = { .capacity = lookup->capacity ? 2 * lookup->capacity : 8, .count = lookup->count };
    grown.entries = kn_load_allocate(load, grown.capacity, sizeof(kn_entry));
    if (!grown.entries) return;
    for (size_t i = 0; i < lookup->capacity; i++) {
        kn_entry entry = lookup->entries[i];
        if (entry.text) *probe(&grown, entry.number, entry.text) = entry;
    }
    *lookup = grown;
}

kn_entry *kn_lookup_insert(kn_load *load, kn_lookup *lookup, uint64_t number, const char *text) {
    if (4 * lookup->count >= 3 * lookup->capacity) grow(load, lookup);
    if (!kn_load_is_ok(load)) return NULL;
    kn_entry *entry = probe(lookup, number, text);
    lookup->count += !entry->text;
    entry->number = number;
    entry->text = text;
    return entry;
}
