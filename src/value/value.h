// The tree of values that JSON and .knb are parsed into, and written from. It is in a load's arena.
#ifndef KN_VALUE_VALUE_H
#define KN_VALUE_VALUE_H

#include "file/load.h"

typedef enum kn_value_kind {
    KN_VALUE_OMITTED, ///< A member that is not written.
    KN_VALUE_NULL,
    KN_VALUE_BOOL,
    KN_VALUE_INT,
    KN_VALUE_FLOAT, ///< In `real`, but with only the digits of a float.
    KN_VALUE_DOUBLE,
    KN_VALUE_TEXT,
    KN_VALUE_BYTES,
    KN_VALUE_LIST,
    KN_VALUE_OBJECT,

    // Tables: lists of rows of `columns` cells, or with no columns plain lists, packed four bytes to a cell.
    KN_VALUE_FLOATS,
    KN_VALUE_INDICES,
    KN_VALUE_COLORS
} kn_value_kind;

typedef struct kn_value {
    const char *key; ///< Null unless it is a member of an object.
    kn_value_kind kind;
    uint32_t count; ///< Of items, members, bytes or rows.
    uint32_t columns;
    bool is_indexed; ///< An object's items are followed by pointers to them, sorted by key.
    union {
        int64_t whole; ///< A flag is 0 or 1.
        double real;
        const char *text; ///< UTF-8.
        const void *cells;
        struct kn_value *items;
    };
} kn_value;

// These accessors accept a null value.

static inline bool kn_is(const kn_value *value, kn_value_kind kind) {
    return value && value->kind == kind;
}

static inline bool kn_is_number(const kn_value *value) {
    return value && value->kind >= KN_VALUE_INT && value->kind <= KN_VALUE_DOUBLE;
}

static inline bool kn_is_bool(const kn_value *value, bool wanted) {
    return kn_is(value, KN_VALUE_BOOL) && value->whole == wanted;
}

static inline bool kn_has_items(const kn_value *value) {
    return kn_is(value, KN_VALUE_LIST) || kn_is(value, KN_VALUE_OBJECT);
}

/// The value as a double; 0 unless it is a number.
static inline double kn_number_of(const kn_value *value) {
    if (!kn_is_number(value)) return 0;
    return value->kind == KN_VALUE_INT ? (double)value->whole : value->real;
}

/// The value's text; null for any other kind.
static inline const char *kn_text_of(const kn_value *value) {
    return kn_is(value, KN_VALUE_TEXT) ? value->text : NULL;
}

/// The number of items; 0 unless the value is a list.
static inline size_t kn_length_of(const kn_value *list) {
    return kn_is(list, KN_VALUE_LIST) ? list->count : 0;
}

static inline const kn_value *kn_item_of(const kn_value *list, size_t index) {
    return index < kn_length_of(list) ? &list->items[index] : NULL;
}

/// The number of members; 0 unless the value is an object.
static inline size_t kn_member_count(const kn_value *object) {
    return kn_is(object, KN_VALUE_OBJECT) ? object->count : 0;
}

static inline size_t kn_cell_count(const kn_value *table) {
    return (size_t)table->count * (table->columns ? table->columns : 1);
}

/// The object's member with this key; null if there is none.
KN_LOADER_API const kn_value *kn_member(const kn_value *object, const char *key);

/// Makes kn_member a binary search, so that a file cannot make a reader quadratic with a great many keys. The
/// keys must be unique, and the items must be followed by room for a pointer to each.
KN_LOADER_API void kn_index_members(kn_value *object);

/// Builds a tree in the order in which it is written. It starts zeroed but for the load, and once that has
/// failed it does nothing.
typedef struct kn_builder {
    kn_load *load;
    KN_ARRAY(kn_value) pending; ///< Each open list or object, followed by its items so far.
    uint32_t first_item;        ///< Of the innermost.
} kn_builder;

/// What the value points to is not copied. A list or an object is opened, to be closed after its items.
void kn_builder_add(kn_builder *builder, kn_value value);

/// Like kn_builder_add, but a list or an object comes with its items.
void kn_builder_add_whole(kn_builder *builder, kn_value value);

/// Returns the items, which now stay where they are.
kn_value *kn_builder_close(kn_builder *builder);

/// Frees the builder, and gives the one value that was added outside any other; null if the load has failed.
const kn_value *kn_builder_finish(kn_builder *builder);

/// Goes through a tree with no recursion. It starts zeroed but for the load and the root.
typedef struct kn_value_walk {
    kn_load *load;
    const kn_value *root;

    const kn_value *value;
    bool is_leaving;                        ///< A list or an object comes twice: before its items, and after.
    KN_ARRAY(struct kn_value_level) levels; ///< The lists and objects that `value` is in.
} kn_value_walk;

struct kn_value_level {
    const kn_value *holder;
    uint32_t next;
};

/// Advances the walk. Returns false, and frees the walk, at the end or once the load has failed.
KN_LOADER_API bool kn_next_value(kn_value_walk *walk);

#endif
