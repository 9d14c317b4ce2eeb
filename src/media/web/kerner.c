// Kerning as HarfBuzz has it for two glyphs: the lookups of GPOS's feature "kern", or else the table "kern".
#include "media/face.h"

#include <stdlib.h>

enum {
    // Types of lookup
    SINGLE = 1,
    PAIR = 2,
    CONTEXT = 7,
    CHAINED_CONTEXT = 8,
    EXTENSION = 9,

    // Fields of a value record
    X_PLACEMENT = 1,
    X_ADVANCE = 4,

    MARK_CLASS = 3,
    MAX_NESTING = 8,
    MAX_STEPS = 1 << 14 ///< For one pair, so that a damaged table cannot take for ever.
};

#define NOT_COVERED SIZE_MAX

struct kn_kerner {
    kn_span gpos, glyph_classes, kern;
    kn_span features[KN_SCRIPT_COUNT];
};

typedef struct pair {
    const kn_kerner *kerner;
    size_t glyphs[2];
    int kerning;
    int steps, nesting;
} pair;

// The table at the 16-bit offset that is stored at `at`. An offset of 0 means none.
static kn_span follow(kn_span table, size_t at) {
    size_t offset = kn_u16(table, at);
    return offset ? kn_span_from(table, offset) : (kn_span){ 0 };
}

// The record of a list of ranges that holds the glyph: its first, its last and a value.
static kn_span find_range(kn_span table, size_t glyph) {
    size_t count = kn_u16(table, 2), index = kn_lower_bound(kn_span_from(table, 6), count, 6, 2, glyph);
    kn_span range = kn_span_from(table, 4 + 6 * index);
    return index < count && kn_u16(range, 0) <= glyph ? range : (kn_span){ 0 };
}

// The index of the record that begins with the glyph, in a sorted list that follows its count.
static size_t find_record(kn_span list, size_t stride, size_t glyph) {
    size_t count = kn_u16(list, 0), index = kn_lower_bound(kn_span_from(list, 2), count, stride, 2, glyph);
    return index < count && kn_u16(list, 2 + stride * index) == glyph ? index : NOT_COVERED;
}

static size_t coverage_index(kn_span coverage, size_t glyph) {
    if (kn_u16(coverage, 0) == 1) return find_record(kn_span_from(coverage, 2), 2, glyph);
    kn_span range = find_range(coverage, glyph);
    return range.size ? kn_u16(range, 4) + glyph - kn_u16(range, 0) : NOT_COVERED;
}

static size_t class_of(kn_span classes, size_t glyph) {
    if (kn_u16(classes, 0) == 2) return kn_u16(find_range(classes, glyph), 4);
    size_t index = glyph - kn_u16(classes, 2);
    return index < kn_u16(classes, 4) ? kn_u16(classes, 6 + 2 * index) : 0;
}

// GPOS

static size_t size_of_value(size_t format) {
    size_t size = 0;
    for (; format; format &= format - 1)
        size += 2;
    return size;
}

static int field_of(kn_span value, size_t format, size_t field) {
    return format & field ? kn_s16(value, size_of_value(format & (field - 1))) : 0;
}

static void apply_value(pair *it, size_t at, kn_span value, size_t format) {
    int placement = field_of(value, format, X_PLACEMENT);
    it->kerning += at ? placement : field_of(value, format, X_ADVANCE) - placement;
}

// Each `apply` below acts at glyph 0 or 1, and returns how many glyphs it has consumed: 0 if it does not
// match.

static size_t apply_single(pair *it, size_t at, kn_span table) {
    size_t index = coverage_index(follow(table, 2), it->glyphs[at]), format = kn_u16(table, 4);
    if (index == NOT_COVERED) return 0;
    size_t offset = kn_u16(table, 0) == 1 ? 6 : 8 + index * size_of_value(format);
    apply_value(it, at, kn_span_from(table, offset), format);
    return 1;
}

static size_t apply_pair(pair *it, size_t at, kn_span table) {
    size_t index = at ? NOT_COVERED : coverage_index(follow(table, 2), it->glyphs[0]);
    if (index == NOT_COVERED) return 0;
    size_t first = kn_u16(table, 4), second = kn_u16(table, 6);
    size_t size = size_of_value(first) + size_of_value(second);
    kn_span values;
    if (kn_u16(table, 0) == 1) {
        kn_span set = follow(table, 10 + 2 * index);
        index = find_record(set, 2 + size, it->glyphs[1]);
        if (index == NOT_COVERED) return 0;
        values = kn_span_from(set, 4 + index * (2 + size));
    } else {
        size_t row = class_of(follow(table, 8), it->glyphs[0]),
               column = class_of(follow(table, 10), it->glyphs[1]);
        if (row >= kn_u16(table, 12) || column >= kn_u16(table, 14)) return 0;
        values = kn_span_from(table, 16 + (row * kn_u16(table, 14) + column) * size);
    }
    apply_value(it, 0, values, first);
    apply_value(it, 1, kn_span_from(values, size_of_value(first)), second);
    return second ? 2 : 1;
}

enum {
    BACKTRACK,
    INPUT,
    LOOKAHEAD
};

// A contextual subtable. Its rules name glyphs in format 1, classes in format 2 and coverages in format 3.
typedef struct context {
    kn_span table;
    size_t format;
    bool is_chained;
} context;

static kn_span classes_of(context in, size_t sequence) {
    return follow(in.table, in.is_chained ? 4 + 2 * sequence : 4);
}

static bool matches(context in, size_t sequence, size_t wanted, size_t glyph) {
    if (in.format == 3) return coverage_index(kn_span_from(in.table, wanted), glyph) != NOT_COVERED;
    return wanted == (in.format == 2 ? class_of(classes_of(in, sequence), glyph) : glyph);
}

static size_t apply_lookup(pair *it, size_t at, size_t index);

// Each record of a rule applies a lookup at one of the `length` glyphs that the rule has matched.
// NOLINTNEXTLINE(misc-no-recursion): to MAX_NESTING
static void apply_records(pair *it, size_t at, size_t length, kn_span records, size_t count) {
    it->nesting++;
    for (size_t i = 0; i < count && it->nesting < MAX_NESTING && it->steps++ < MAX_STEPS; i++) {
        size_t place = kn_u16(records, 4 * i);
        if (place < length) apply_lookup(it, at + place, kn_u16(records, 4 * i + 2));
    }
    it->nesting--;
}

// NOLINTNEXTLINE(misc-no-recursion)
static size_t apply_rule(pair *it, size_t at, context in, kn_span rule) {
    size_t cursor = 0, length = 0, next = at;
    for (size_t sequence = BACKTRACK; sequence <= LOOKAHEAD; sequence++) {
        if (!in.is_chained && sequence != INPUT) continue;
        size_t count = kn_u16(rule, cursor), first = sequence == BACKTRACK ? 0 : next;
        cursor += in.is_chained ? 2 : 4;
        if (count > (sequence == BACKTRACK ? at : 2 - next)) return 0;
        // Except in format 3, the first glyph of the input has selected the rule.
        for (size_t i = sequence == INPUT && in.format != 3; i < count; i++, cursor += 2) {
            if (!matches(in, sequence, kn_u16(rule, cursor), it->glyphs[first + i])) return 0;
        }
        if (sequence == INPUT) length = count, next += count;
    }
    size_t count = kn_u16(rule, in.is_chained ? cursor : 2);
    apply_records(it, at, length, kn_span_from(rule, in.is_chained ? cursor + 2 : cursor), count);
    return length;
}

// NOLINTNEXTLINE(misc-no-recursion)
static size_t apply_context(pair *it, size_t at, context in) {
    if (in.format == 3) return apply_rule(it, at, in, kn_span_from(in.table, 2));
    size_t index = coverage_index(follow(in.table, 2), it->glyphs[at]), count_at = 4, consumed = 0;
    if (index == NOT_COVERED) return 0;
    if (in.format == 2) {
        index = class_of(classes_of(in, INPUT), it->glyphs[at]);
        count_at = in.is_chained ? 10 : 6;
    }
    if (index >= kn_u16(in.table, count_at)) return 0;
    kn_span rules = follow(in.table, count_at + 2 + 2 * index);
    for (size_t i = 0; i < kn_u16(rules, 0) && !consumed && it->steps++ < MAX_STEPS; i++)
        consumed = apply_rule(it, at, in, follow(rules, 2 + 2 * i));
    return consumed;
}

// NOLINTNEXTLINE(misc-no-recursion)
static size_t apply_subtable(pair *it, size_t at, size_t type, kn_span table) {
    if (type == EXTENSION) {
        type = kn_u16(table, 2);
        table = kn_span_from(table, kn_u32(table, 4));
    }
    if (type == SINGLE) return apply_single(it, at, table);
    if (type == PAIR) return apply_pair(it, at, table);
    if (type != CONTEXT && type != CHAINED_CONTEXT) return 0;
    return apply_context(it, at, (context){ table, kn_u16(table, 0), type == CHAINED_CONTEXT });
}

// A lookup's flags may hide base glyphs, which are class 1, or ligatures, which are class 2.
static bool ignores(const pair *it, kn_span lookup, size_t at) {
    size_t class = class_of(it->kerner->glyph_classes, it->glyphs[at]);
    return (class == 1 || class == 2) && (kn_u16(lookup, 2) >> class & 1);
}

// NOLINTNEXTLINE(misc-no-recursion)
static size_t apply_lookup(pair *it, size_t at, size_t index) {
    kn_span lookups = follow(it->kerner->gpos, 8), lookup = follow(lookups, 2 + 2 * index);
    if (index >= kn_u16(lookups, 0) || ignores(it, lookup, 0) || ignores(it, lookup, 1)) return 0;
    size_t consumed = 0;
    for (size_t i = 0; i < kn_u16(lookup, 4) && !consumed && it->steps++ < MAX_STEPS; i++)
        consumed = apply_subtable(it, at, kn_u16(lookup, 0), follow(lookup, 6 + 2 * i));
    return consumed;
}

static void apply_feature(pair *it, kn_span feature) {
    for (size_t i = 0; i < kn_u16(feature, 2) && it->steps++ < MAX_STEPS; i++) {
        size_t index = kn_u16(feature, 4 + 2 * i), first = 0;
        while (kn_u16(feature, 4 + 2 * first) != index && it->steps++ < MAX_STEPS)
            first++;
        if (first == i && apply_lookup(it, 0, index) < 2)
            apply_lookup(it, 1, index); // Each lookup acts once.
    }
}

// In a list of tags and offsets, whose count is at `count_at`.
static kn_span find_tagged(kn_span table, size_t count_at, const char *tag) {
    for (size_t i = 0, at = count_at + 2; i < kn_u16(table, count_at); i++, at += 6) {
        if (kn_has_text(table, at, tag)) return follow(table, at + 4);
    }
    return (kn_span){ 0 };
}

static kn_span find_feature(kn_span gpos, kn_script wanted) {
    const char *const tags[] = { kn_script_tag(wanted), "DFLT", "dflt", "latn" };
    kn_span script = { 0 }, features = follow(gpos, 6);
    for (size_t i = 0; i < KN_COUNT_OF(tags) && !script.size; i++)
        script = find_tagged(follow(gpos, 4), 0, tags[i]);
    kn_span language = find_tagged(script, 2, "dflt");
    if (!language.size) language = follow(script, 0);
    for (size_t i = 0; i < kn_u16(language, 4); i++) {
        size_t at = 2 + 6 * kn_u16(language, 6 + 2 * i);
        if (kn_has_text(features, at, "kern")) return follow(features, at + 4);
    }
    return (kn_span){ 0 };
}

// The table "kern"

// In format 0: sorted pairs, after their count.
static int look_up_pair(const pair *it, kn_span body) {
    size_t key = it->glyphs[0] << 16 | it->glyphs[1], count = kn_u16(body, 0);
    kn_span pairs = kn_span_from(body, 8);
    size_t index = kn_lower_bound(pairs, count, 6, 4, key);
    return index < count && kn_u32(pairs, 6 * index) == key ? kn_s16(pairs, 6 * index + 4) : 0;
}

// In format 2: each glyph has an offset, and their sum is that of the value.
static int look_up_classes(const pair *it, kn_span subtable, kn_span body) {
    size_t offset = 0;
    for (size_t side = 0; side < 2; side++) {
        kn_span classes = kn_span_from(subtable, kn_u16(body, 2 + 2 * side));
        size_t index = it->glyphs[side] - kn_u16(classes, 0);
        if (index < kn_u16(classes, 2)) offset += kn_u16(classes, 4 + 2 * index);
    }
    return offset >= kn_u16(body, 6) ? kn_s16(subtable, offset) : 0;
}

// Apple's version has wider counts, and other flags.
static void apply_kern_table(pair *it, kn_span table) {
    bool is_apple = kn_u16(table, 0) == 1;
    size_t count = is_apple ? kn_u32(table, 4) : kn_u16(table, 2);
    kn_span subtable = kn_span_from(table, is_apple ? 8 : 4);
    for (size_t i = 0; i < count && subtable.size && it->steps++ < MAX_STEPS; i++) {
        size_t format = kn_u8(subtable, is_apple ? 5 : 4);
        bool is_along_line = is_apple ? !(kn_u8(subtable, 4) & 0xE0) : (kn_u8(subtable, 5) & 5) == 1;
        kn_span body = kn_span_from(subtable, is_apple ? 8 : 6);
        if (is_along_line && format == 0) it->kerning += look_up_pair(it, body);
        if (is_along_line && format == 2) it->kerning += look_up_classes(it, subtable, body);
        subtable = kn_span_from(subtable, is_apple ? kn_u32(subtable, 0) : kn_u16(subtable, 2));
    }
}

kn_kerner *kn_kerner_open(const kn_sfnt *font) {
    kn_kerner *it = malloc(sizeof *it);
    if (!it) return NULL;
    it->gpos = kn_sfnt_table(font, "GPOS");
    it->glyph_classes = follow(kn_sfnt_table(font, "GDEF"), 4);
    it->kern = kn_sfnt_table(font, "kern");
    for (kn_script script = 0; script < KN_SCRIPT_COUNT; script++)
        it->features[script] = find_feature(it->gpos, script);
    return it;
}

void kn_kerner_close(kn_kerner *kerner) {
    free(kerner);
}

int kn_kerner_adjust(kn_kerner *kerner, kn_script script, uint32_t left, uint32_t right) {
    if (class_of(kerner->glyph_classes, left) == MARK_CLASS ||
        class_of(kerner->glyph_classes, right) == MARK_CLASS)
        return 0;
    pair it = { kerner, .glyphs = { left, right } };
    if (kerner->features[script].size) {
        apply_feature(&it, kerner->features[script]);
    } else {
        apply_kern_table(&it, kerner->kern);
    }
    return it.kerning;
}
