#include "world/symbols.h"

#include "world/world.h"

#include <string.h>

// Where the text is, or would go.
static uint32_t place_of(const kn_symbols *symbols, const char *text) {
    uint32_t low = 0;
    for (uint32_t high = symbols->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (strcmp(symbols->items[middle].symbol->text, text) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

kn_symbol *kn_symbols_find(const kn_symbols *symbols, const char *text) {
    uint32_t place = place_of(symbols, text);
    kn_symbol *symbol = place < symbols->count ? symbols->items[place].symbol : NULL;
    return symbol && strcmp(symbol->text, text) == 0 ? symbol : NULL;
}

void kn_symbols_insert(kn_symbols *symbols, kn_symbol *symbol) {
    uint32_t place = place_of(symbols, symbol->text);
    kn_symbol_ref *at = symbols->items + place;
    memmove(at + 1, at, (symbols->count++ - place) * sizeof *at);
    at->symbol = symbol;
}

void kn_symbols_remove(kn_symbols *symbols, const kn_symbol *symbol) {
    uint32_t place = place_of(symbols, symbol->text);
    kn_symbol_ref *at = symbols->items + place;
    memmove(at, at + 1, (--symbols->count - place) * sizeof *at);
}

static size_t size_for(const char *text) {
    return sizeof(kn_symbol) + strlen(text) + 1;
}

kn_symbol *kn_intern(kn_world *world, const char *text) {
    kn_symbol *symbol = kn_symbols_find(&world->symbols, text);
    if (symbol || !KN_RESERVE(&world->allocator, world->symbols, world->symbols.count + 1)) return symbol;
    symbol = kn_allocate(&world->allocator, size_for(text));
    if (!symbol) return NULL;
    memcpy(symbol->text, text, strlen(text) + 1);
    kn_symbols_insert(&world->symbols, symbol);
    return symbol;
}

void kn_symbol_free_if_unused(kn_world *world, kn_symbol *symbol) {
    if (symbol->is_pinned || symbol->tag_type.bits) return;
    kn_symbols_remove(&world->symbols, symbol);
    kn_release(&world->allocator, symbol, size_for(symbol->text));
}

void kn_symbols_release(kn_world *world) {
    for (uint32_t i = 0; i < world->symbols.count; i++) {
        kn_symbol *symbol = world->symbols.items[i].symbol;
        kn_release(&world->allocator, symbol, size_for(symbol->text));
    }
    KN_RELEASE(&world->allocator, world->symbols);
    KN_RELEASE(&world->allocator, world->tags);
}
