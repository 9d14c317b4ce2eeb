// Interned strings: the names of tags, and the names that listeners select by.
#ifndef KN_WORLD_SYMBOLS_H
#define KN_WORLD_SYMBOLS_H

#include "base/memory.h"

#include <kaname/component.h>

typedef struct kn_symbol {
    kn_component tag_type; ///< Null while no store serves the tag of this name.
    bool is_pinned;        ///< Something outside points to it, so it lasts as long as the world.
    char text[];
} kn_symbol;

typedef struct kn_symbol_ref {
    kn_symbol *symbol;
} kn_symbol_ref;

typedef KN_ARRAY(kn_symbol_ref) kn_symbols; ///< In the byte order of their texts.

/// Null if the list has no symbol with this text.
kn_symbol *kn_symbols_find(const kn_symbols *symbols, const char *text);

/// The room must have been reserved.
void kn_symbols_insert(kn_symbols *symbols, kn_symbol *symbol);
void kn_symbols_remove(kn_symbols *symbols, const kn_symbol *symbol);

/// The world's symbol for `text`, made if it is new. Null if memory runs out.
kn_symbol *kn_intern(kn_world *world, const char *text);

/// Frees the symbol, unless it is pinned or has a store.
void kn_symbol_free_if_unused(kn_world *world, kn_symbol *symbol);

void kn_symbols_release(kn_world *world);

#endif
