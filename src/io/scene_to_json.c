// Printing a document as JSON for people to read. What is short and shallow goes on one line.
#include "io/scene_json.h"
#include "value/format.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    DEEPEST = 2040,     ///< The parser stops at 2048.
    MOST_ON_A_LINE = 20 ///< Values of about five characters each.
};

const char *kn_base64_of(kn_load *load, const char *prefix, kn_bytes bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t length = strlen(prefix);
    char *text = kn_load_allocate(load, length + (bytes.count + 2) / 3 * 4 + 1, 1);
    if (!text) return "";
    memcpy(text, prefix, length + 1);
    for (size_t at = 0; at < bytes.count; at += 3) {
        uint32_t bits = 0;
        for (size_t i = at; i < at + 3; i++)
            bits = bits << 8 | (i < bytes.count ? bytes.items[i] : 0);
        for (size_t i = 0; i < 4; i++)
            text[length++] = (char)(at + i <= bytes.count ? digits[bits >> (18 - 6 * i) & 63] : '=');
    }
    return text;
}

static void put(kn_output *output, const char *text) {
    kn_output_add(output, text, strlen(text));
}

// DEL and the C1 controls are escaped too, so that a terminal does not obey them.
static void put_quoted(kn_output *output, const char *text) {
    put(output, "\"");
    const char *plain = text;
    for (; *text; text++) {
        unsigned char c = (unsigned char)*text, next = (unsigned char)text[1];
        bool is_high_control = c == 0xC2 && next >= 0x80 && next < 0xA0;
        if (c >= 0x20 && c != '"' && c != '\\' && c != 0x7F && !is_high_control) continue;
        kn_output_add(output, plain, (size_t)(text - plain));
        char escape[8];
        snprintf(escape, sizeof escape, c == '"' || c == '\\' ? "\\%c" : "\\u%04x",
                 is_high_control ? next : c);
        put(output, c == '\n' ? "\\n" : escape);
        text += is_high_control;
        plain = text + 1;
    }
    put(output, plain);
    put(output, "\"");
}

static void put_number(kn_output *output, kn_value number) {
    (isfinite(kn_number_of(&number)) ? put : put_quoted)(output, kn_format_number(&number).text);
}

// Before an item, or with a `depth` of one less before the end.
static void put_gap(kn_output *output, bool is_first, bool is_spread, size_t depth) {
    if (!is_first) put(output, is_spread ? "," : ", ");
    if (is_spread) put(output, "\n");
    for (size_t i = 0; is_spread && i < depth; i++)
        put(output, "  ");
}

static void put_cells(kn_output *output, const kn_value *table, size_t first, size_t count) {
    put(output, "[");
    for (size_t i = first; i < first + count; i++) {
        put_gap(output, i == first, false, 0);
        if (table->kind == KN_VALUE_COLORS) {
            put_quoted(output, kn_format_color(((const kn_color *)table->cells)[i]).text);
        } else if (table->kind == KN_VALUE_FLOATS) {
            put_number(output,
                       (kn_value){ .kind = KN_VALUE_FLOAT, .real = ((const float *)table->cells)[i] });
        } else {
            put_number(output,
                       (kn_value){ .kind = KN_VALUE_INT, .whole = ((const uint32_t *)table->cells)[i] });
        }
    }
    put(output, "]");
}

static bool is_table(const kn_value *value) {
    return value->kind >= KN_VALUE_FLOATS;
}

static void put_table(kn_output *output, const kn_value *table, size_t depth) {
    if (!table->columns) {
        put_cells(output, table, 0, table->count);
        return;
    }
    bool is_spread = kn_cell_count(table) > MOST_ON_A_LINE;
    put(output, "[");
    for (size_t row = 0; row < table->count; row++) {
        put_gap(output, !row, is_spread, depth + 1);
        put_cells(output, table, row * table->columns, table->columns);
    }
    put_gap(output, true, is_spread, depth);
    put(output, "]");
}

static void put_plain(kn_output *output, const kn_value *value, size_t depth) {
    if (kn_is_number(value)) {
        put_number(output, *value);
    } else if (is_table(value)) {
        put_table(output, value, depth);
    } else if (value->kind == KN_VALUE_BYTES) {
        put_quoted(output, kn_base64_of(output->load, "", (kn_bytes){ value->cells, value->count }));
    } else if (value->kind == KN_VALUE_TEXT) {
        put_quoted(output, value->text);
    } else if (value->kind == KN_VALUE_BOOL) {
        put(output, value->whole ? "true" : "false");
    } else {
        put(output, "null");
    }
}

// Roughly the value's share of a line, out of MOST_ON_A_LINE. A list or an object takes a whole one.
static size_t flat_weight(const kn_value *value) {
    size_t weight = value->key ? 1 + strlen(value->key) / 5 : 0;
    if (kn_has_items(value)) return weight + MOST_ON_A_LINE;
    if (is_table(value)) return weight + kn_cell_count(value);
    if (value->kind == KN_VALUE_BYTES) return weight + value->count / 4;
    return value->kind == KN_VALUE_OMITTED
               ? 0
               : weight + 1 + (value->kind == KN_VALUE_TEXT ? strlen(value->text) / 5 : 0);
}

// The width with the value's items counted. An object in a list, such as an entity, has lines of its own.
static size_t weight_of(const kn_value *value) {
    if (!kn_has_items(value)) return flat_weight(value);
    if (value->kind == KN_VALUE_OBJECT && !value->key && value->count) return MOST_ON_A_LINE + 1;
    size_t weight = flat_weight(value) - MOST_ON_A_LINE;
    for (size_t i = 0; i < value->count; i++)
        weight += flat_weight(&value->items[i]);
    return weight;
}

static bool is_spread(const kn_value *container) {
    size_t weight = 0;
    bool has_only_numbers = container->kind == KN_VALUE_LIST;
    for (size_t i = 0; i < container->count; i++) {
        weight += weight_of(&container->items[i]);
        has_only_numbers &= kn_is_number(&container->items[i]);
    }
    return weight > MOST_ON_A_LINE && !has_only_numbers;
}

typedef struct printer {
    kn_output *output;
    bool spreads[DEEPEST]; ///< By depth: whether the list or object there has a line for each item.
    bool is_first;
} printer;

static void put_item(printer *it, const kn_value *value, size_t depth) {
    if (depth) put_gap(it->output, it->is_first, it->spreads[depth - 1], depth);
    if (value->key) {
        put_quoted(it->output, value->key);
        put(it->output, ": ");
    }
    it->is_first = kn_has_items(value);
    if (!kn_has_items(value)) {
        put_plain(it->output, value, depth);
    } else if (depth < DEEPEST) {
        it->spreads[depth] = !depth || (is_spread(value) && it->spreads[depth - 1]);
        put(it->output, value->kind == KN_VALUE_LIST ? "[" : "{");
    } else {
        kn_load_fail(it->output->load, KN_ERROR_LIMIT,
                     "entities are nested over 1,000 deep, which JSON cannot hold; save a .knb");
    }
}

void kn_print_json(kn_output *output, const kn_value *root) {
    printer it = { .output = output };
    for (kn_value_walk walk = { .load = output->load, .root = root }; kn_next_value(&walk);) {
        if (!walk.is_leaving) {
            put_item(&it, walk.value, walk.levels.count);
            continue;
        }
        put_gap(output, true, it.spreads[walk.levels.count], walk.levels.count);
        put(output, walk.value->kind == KN_VALUE_LIST ? "]" : "}");
        it.is_first = false;
    }
    put(output, "\n");
}
