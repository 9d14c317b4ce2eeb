// Finding a glyph's charstring and subroutines in a CFF table.
#include "media/web/outline.h"

enum {
    ESCAPE = 12,
    LAST_OPERATOR = 21,
    SHORT_INTEGER = 28,
    LONG_INTEGER = 29,
    REAL = 30,

    // Keys of a DICT
    CHARSTRINGS = 17,
    PRIVATE = 18,
    SUBROUTINES = 19,
    FD_ARRAY = ESCAPE << 8 | 36,
    FD_SELECT = ESCAPE << 8 | 37
};

// Where an item begins in its INDEX; or, one past the last, where the INDEX ends.
static size_t item_offset(kn_span index, size_t number) {
    size_t count = kn_u16(index, 0), width = kn_u8(index, 2);
    return count && width <= 4 ? 2 + (count + 1) * width + kn_big_endian(index, 3 + number * width, width)
                               : 2;
}

kn_span kn_cff_item(kn_span index, size_t number) {
    if (number >= kn_u16(index, 0)) return (kn_span){ 0 };
    size_t start = item_offset(index, number);
    return kn_span_part(index, start, item_offset(index, number + 1) - start);
}

static kn_span after_index(kn_span index) {
    return kn_span_from(index, item_offset(index, kn_u16(index, 0)));
}

size_t kn_cff_integer(kn_span data, size_t at, int *value) {
    int first = (int)kn_u8(data, at), second = (int)kn_u8(data, at + 1);
    if (first == SHORT_INTEGER) {
        *value = kn_s16(data, at + 1);
        return 3;
    }
    if (first < 32 || first == 255) return 0;
    if (first < 247) {
        *value = first - 139;
        return 1;
    }
    *value = first < 251 ? (first - 247) * 256 + second + 108 : (251 - first) * 256 - second - 108;
    return 2;
}

// The last two operands of a key, as sizes or offsets. They are 0 if the key is absent.
typedef struct entry {
    size_t before_last, last;
} entry;

static entry find_entry(kn_span dict, size_t wanted) {
    entry found = { 0 };
    for (size_t at = 0; at < dict.size;) {
        size_t byte = kn_u8(dict, at);
        if (byte <= LAST_OPERATOR) {
            if ((byte == ESCAPE ? kn_u16(dict, at) : byte) == wanted) return found;
            at += byte == ESCAPE ? 2 : 1;
            continue;
        }
        int value = 0;
        size_t length = kn_cff_integer(dict, at, &value);
        if (byte == LONG_INTEGER) value = (int)kn_u32(dict, at + 1), length = 5;
        while (byte == REAL && at + length < dict.size && (kn_u8(dict, at + length++) & 15) != 15) {
        }
        at += length ? length : 1;
        found = (entry){ found.last, (size_t)value };
    }
    return (entry){ 0 };
}

static kn_span follow(kn_span base, kn_span dict, size_t key) {
    size_t offset = find_entry(dict, key).last;
    return offset ? kn_span_from(base, offset) : (kn_span){ 0 };
}

bool kn_cff_open(kn_span table, kn_cff *cff) {
    kn_span names = kn_span_from(table, kn_u8(table, 2)), top_dicts = after_index(names);
    kn_span top_dict = kn_cff_item(top_dicts, 0), strings = after_index(top_dicts);
    *cff = (kn_cff){ table, top_dict, follow(table, top_dict, CHARSTRINGS), after_index(strings) };
    return kn_u16(cff->charstrings, 0) != 0;
}

// A CID-keyed font has several, and selects one for each glyph.
static kn_span font_dict_of(const kn_cff *cff, size_t glyph) {
    kn_span select = follow(cff->table, cff->top_dict, FD_SELECT);
    if (!select.size) return cff->top_dict;
    size_t number = kn_u8(select, 1 + glyph);
    if (kn_u8(select, 0) == 3) {
        size_t next_range = kn_lower_bound(kn_span_from(select, 3), kn_u16(select, 1), 3, 2, glyph + 1);
        number = kn_u8(select, 2 + 3 * next_range);
    }
    return kn_cff_item(follow(cff->table, cff->top_dict, FD_ARRAY), number);
}

void kn_read_cff_outline(const kn_cff *cff, size_t glyph, kn_outline *outline) {
    entry place = find_entry(font_dict_of(cff, glyph), PRIVATE);
    kn_span from_private = kn_span_from(cff->table, place.last);
    kn_span subroutines = follow(from_private, kn_span_part(from_private, 0, place.before_last), SUBROUTINES);
    kn_run_charstring(kn_cff_item(cff->charstrings, glyph), subroutines, cff->global_subroutines, outline);
}
