#include "document/knb/knb.h"
#include "value/lookup.h"

#include <string.h>

typedef struct encoder {
    kn_output *output;
    kn_lookup texts; ///< Their numbers in the string table.
} encoder;

static void put_fixed(kn_output *output, uint64_t value, size_t size) {
    unsigned char bytes[8];
    for (size_t i = 0; i < size; i++)
        bytes[i] = (unsigned char)(value >> 8 * i);
    kn_output_add(output, bytes, size);
}

static void put_count(kn_output *output, uint64_t count) {
    for (; count >= 0x80; count >>= 7)
        put_fixed(output, count | 0x80, 1);
    put_fixed(output, count, 1);
}

static void put_text(encoder *it, const char *text) {
    size_t length = strlen(text);
    kn_entry *entry =
        length <= KN_KNB_LONGEST_SHARED_TEXT ? kn_lookup_insert(it->output->load, &it->texts, 0, text) : NULL;
    put_count(it->output, entry ? entry->index : 0);
    if (entry && entry->index) return;
    if (entry) entry->index = it->texts.count;
    kn_output_add(it->output, text, length + 1);
}

// A colour's bytes are in order already.
static void put_word(kn_output *output, const void *word, bool is_color) {
    uint32_t bits;
    memcpy(&bits, word, sizeof bits);
    if (is_color) {
        kn_output_add(output, word, sizeof bits);
    } else {
        put_fixed(output, bits, sizeof bits);
    }
}

static bool is_repeated(const kn_value *table, size_t index) {
    const unsigned char *cell = (const unsigned char *)table->cells + 4 * index;
    return index + 1 < kn_cell_count(table) && memcmp(cell, cell + 4, 4) == 0;
}

static void put_table(kn_output *output, const kn_value *table) {
    put_count(output, table->count);
    put_count(output, table->columns);
    for (size_t at = 0, total = kn_cell_count(table), length; at < total; at += length) {
        bool repeats = is_repeated(table, at);
        for (length = 1; length < KN_KNB_LONGEST_RUN && at + length < total; length++) {
            if (repeats ? !is_repeated(table, at + length - 1) : is_repeated(table, at + length)) break;
        }
        put_fixed(output, (repeats ? KN_KNB_REPEATS : 0) | (length - 1), 1);
        for (size_t i = at; i < at + (repeats ? 1 : length); i++)
            put_word(output, (const unsigned char *)table->cells + 4 * i, table->kind == KN_VALUE_COLORS);
    }
}

static void put_content(encoder *it, const kn_value *value) {
    uint64_t bits = (uint64_t)value->whole; // Or those of the double.
    switch (value->kind) {
    case KN_VALUE_INT: put_count(it->output, value->whole < 0 ? ~(bits << 1) : bits << 1); break;
    case KN_VALUE_FLOAT: put_word(it->output, &(float){ (float)value->real }, false); break;
    case KN_VALUE_DOUBLE: put_fixed(it->output, bits, sizeof bits); break;
    case KN_VALUE_TEXT: put_text(it, value->text); break;
    case KN_VALUE_BYTES:
        put_count(it->output, value->count);
        kn_output_add(it->output, value->cells, value->count);
        break;
    case KN_VALUE_FLOATS:
    case KN_VALUE_INDICES:
    case KN_VALUE_COLORS: put_table(it->output, value); break;
    default: break;
    }
}

static unsigned tag_of(const kn_value *value) {
    if (value->kind == KN_VALUE_BOOL) return value->whole ? KN_TAG_TRUE : KN_TAG_FALSE;
    return value->kind == KN_VALUE_NULL ? KN_TAG_NULL : (unsigned)value->kind + KN_TAG_OF_KIND;
}

void kn_knb_encode_body(kn_output *output, const kn_value *root) {
    encoder it = { .output = output };
    for (kn_value_walk walk = { .load = output->load, .root = root }; kn_next_value(&walk);) {
        put_fixed(output, walk.is_leaving ? KN_TAG_END : tag_of(walk.value), 1);
        if (walk.is_leaving) continue;
        if (walk.levels.count && walk.value->key) put_text(&it, walk.value->key);
        put_content(&it, walk.value);
    }
}
