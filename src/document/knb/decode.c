// The checksum has matched, so a fault that is found here was written by another program, or on purpose.
#include "base/utf8.h"
#include "document/knb/knb.h"
#include "world/world.h"

#include <string.h>

typedef struct decoder {
    kn_load *load;
    kn_bytes bytes;
    size_t at;
    KN_ARRAY(const char *) texts;
} decoder;

static void refuse(const decoder *it, const char *cause) {
    kn_load_fail(it->load, KN_ERROR_FORMAT, "byte %zu: the .knb is malformed: %s", it->at, cause);
}

static size_t bytes_left(const decoder *it) {
    return it->bytes.count - it->at;
}

// Null if the load has failed.
static const unsigned char *take(decoder *it, uint64_t size) {
    if (size > bytes_left(it)) refuse(it, "a value runs past its end");
    if (!kn_load_is_ok(it->load)) return NULL;
    it->at += (size_t)size;
    return it->bytes.items + it->at - size;
}

static uint64_t take_fixed(decoder *it, int size) {
    const unsigned char *bytes = take(it, (uint64_t)size);
    return bytes ? kn_little_endian(bytes, size) : 0;
}

static uint64_t take_count(decoder *it) {
    uint64_t count = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint64_t byte = take_fixed(it, 1);
        count |= (byte & 0x7F) << shift;
        if (byte < 0x80) return count;
    }
    refuse(it, "a number is too long");
    return 0;
}

static const char *take_text(decoder *it) {
    uint64_t number = take_count(it);
    if (number > it->texts.count) refuse(it, "a text is not in the string table");
    if (!kn_load_is_ok(it->load)) return "";
    if (number) return it->texts.items[number - 1];

    const char *text = (const char *)it->bytes.items + it->at, *end = memchr(text, 0, bytes_left(it));
    size_t length = end ? (size_t)(end - text) : bytes_left(it);
    if (!take(it, length + 1)) return "";
    if (kn_utf8_valid_length(text) != length) refuse(it, "a text is not UTF-8");
    if (length <= KN_KNB_LONGEST_SHARED_TEXT && KN_LOAD_RESERVE(it->load, it->texts, it->texts.count + 1))
        KN_PUSH(it->texts, text);
    return text;
}

static void read_word(void *word, const unsigned char *bytes, bool is_color) {
    uint32_t bits = (uint32_t)kn_little_endian(bytes, 4);
    memcpy(word, is_color ? (const void *)bytes : &bits, sizeof bits);
}

static void take_table(decoder *it, kn_value *table) {
    uint64_t rows = take_count(it), columns = take_count(it);
    uint64_t total = rows * (columns ? columns : 1);
    if (rows > INT32_MAX || columns > INT32_MAX || total > (uint64_t)bytes_left(it) / 5 * KN_KNB_LONGEST_RUN)
        refuse(it, "a table has more cells than the file could hold");
    if (total > KN_MAX_FILE_BYTES)
        kn_load_fail(it->load, KN_ERROR_LIMIT, "a table has over %d cells", KN_MAX_FILE_BYTES);
    unsigned char *cells = kn_load_allocate(it->load, (size_t)total, 4);
    table->count = (uint32_t)rows;
    table->columns = (uint32_t)columns;
    table->cells = cells;
    for (size_t at = 0; cells && at < total;) {
        size_t run = (size_t)take_fixed(it, 1), length = run % KN_KNB_REPEATS + 1,
               stride = run & KN_KNB_REPEATS ? 0 : 4;
        if (length > total - at) refuse(it, "a run is longer than its table");
        const unsigned char *words = take(it, 4 + stride * (length - 1));
        if (!words) return;
        for (size_t i = 0; i < length; i++)
            read_word(cells + 4 * at++, words + stride * i, table->kind == KN_VALUE_COLORS);
    }
}

static kn_value take_value(decoder *it, unsigned tag) {
    kn_value value = { .kind = (kn_value_kind)(tag - KN_TAG_OF_KIND) };
    uint64_t bits;
    float single;
    switch (tag) {
    case KN_TAG_NULL: return (kn_value){ .kind = KN_VALUE_NULL };
    case KN_TAG_FALSE:
    case KN_TAG_TRUE: return (kn_value){ .kind = KN_VALUE_BOOL, .whole = tag == KN_TAG_TRUE };
    case KN_TAG_WHOLE:
        bits = take_count(it);
        value.whole = bits & 1 ? -(int64_t)(bits >> 1) - 1 : (int64_t)(bits >> 1);
        break;
    case KN_TAG_FLOAT:
        memcpy(&single, &(uint32_t){ (uint32_t)take_fixed(it, 4) }, sizeof single);
        value.real = single;
        break;
    case KN_TAG_DOUBLE: memcpy(&value.real, &(uint64_t){ take_fixed(it, 8) }, sizeof value.real); break;
    case KN_TAG_TEXT: value.text = take_text(it); break;
    case KN_TAG_BYTES:
        bits = take_count(it);
        value.count = (uint32_t)bits;
        value.cells = take(it, bits);
        break;
    case KN_TAG_LIST:
    case KN_TAG_OBJECT: break;
    case KN_TAG_FLOATS:
    case KN_TAG_INDICES:
    case KN_TAG_COLORS: take_table(it, &value); break;
    default: refuse(it, "no value begins like this");
    }
    return value;
}

const kn_value *kn_knb_decode_body(kn_load *load, kn_bytes bytes, size_t start) {
    decoder it = { .load = load, .bytes = bytes, .at = start };
    kn_builder builder = { .load = load };
    do {
        unsigned tag = (unsigned)take_fixed(&it, 1);
        const kn_value *holder = builder.first_item ? &builder.pending.items[builder.first_item - 1] : NULL;
        if (holder && tag == KN_TAG_END) {
            kn_builder_close(&builder);
        } else {
            const char *key = kn_is(holder, KN_VALUE_OBJECT) ? take_text(&it) : NULL;
            kn_value value = take_value(&it, tag);
            value.key = key;
            kn_builder_add(&builder, value);
        }
    } while (builder.first_item && kn_load_is_ok(load));
    if (bytes_left(&it)) refuse(&it, "there is more after the scene");
    KN_RELEASE(&load->world->allocator, it.texts);
    return kn_builder_finish(&builder);
}
