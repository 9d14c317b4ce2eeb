// Printing an entity's components from their descriptions. It names no component and uses only the public
// API, so it is also an example of how to write an inspector.
#include "picture/viewer.h"

#include <inttypes.h>
#include <string.h>

enum {
    LONGEST_TEXT = 60 ///< In bytes.
};

typedef struct inspector {
    FILE *out;
    kn_world *world;
} inspector;

// A member is copied to this, since a user's struct may be packed.
typedef union element {
    bool flag;
    int32_t int32;
    uint32_t uint32;
    int64_t int64;
    uint64_t uint64;
    double real;
    float floats[4];
    kn_color color;
    kn_entity entity;
    kn_asset asset;
    const char *string;
} element;

static int32_t count_at(const unsigned char *item, uint32_t offset) {
    int32_t count;
    memcpy(&count, item + offset, sizeof count);
    return count;
}

static const unsigned char *pointer_at(const unsigned char *member) {
    const unsigned char *target;
    memcpy(&target, member, sizeof target);
    return target;
}

// A null `defaults` stands for zeros.
static bool has_default(const kn_field *field, const unsigned char *item, const unsigned char *defaults) {
    const unsigned char *member = item + field->offset;
    if (field->flags & (KN_FIELD_LIST | KN_FIELD_GRID))
        return !pointer_at(member) || !count_at(item, field->count_offset);
    if (field->flags & KN_FIELD_OPTIONAL) return !pointer_at(member);
    if (field->type == KN_FIELD_STRING) return !pointer_at(member) || !*pointer_at(member);
    for (size_t i = 0; i < kn_field_element_size(field) * (field->length ? field->length : 1); i++) {
        if (member[i] != (defaults ? defaults[field->offset + i] : 0)) return false;
    }
    return true;
}

// Long text is cut between characters, so that it does not crowd out the other fields.
static void print_text(FILE *out, const char *text, size_t room) {
    size_t length = strnlen(text, room), shown = length < LONGEST_TEXT ? length : LONGEST_TEXT;
    while (shown && shown < length && (text[shown] & 0xC0) == 0x80)
        shown--;
    char copy[LONGEST_TEXT + 1] = "";
    memcpy(copy, text, shown);
    print_json_text(out, copy);
    if (shown < length) fputs("...", out);
}

// Adding 0 turns -0 into 0.
static void print_floats(FILE *out, const kn_field *field, const float *numbers) {
    size_t count = kn_field_element_size(field) / sizeof(float);
    if (count > 1) fputc('[', out);
    for (size_t i = 0; i < count; i++) {
        float number = field->flags & KN_FIELD_IN_DEGREES ? kn_degrees(numbers[i]) : numbers[i];
        fprintf(out, "%s%g", i ? ", " : "", (double)(number + 0.0f));
    }
    if (count > 1) fputc(']', out);
}

static void print_bits(FILE *out, uint64_t bits) {
    fputc('[', out);
    for (int bit = 0, printed = 0; bit < 64; bit++) {
        if (bits >> bit & 1) fprintf(out, "%s%d", printed++ ? ", " : "", bit);
    }
    fputc(']', out);
}

static void print_choice(FILE *out, const char *const *choices, int32_t index) {
    for (int32_t i = 0; choices[i]; i++) {
        if (i != index) continue;
        fputs(choices[i], out);
        return;
    }
    fprintf(out, "%" PRId32, index);
}

static void print_name(FILE *out, bool exists, const char *name) {
    if (exists) {
        print_json_text(out, name);
    } else {
        fputs("none", out);
    }
}

// Of any type but text and structs.
static void print_element(const inspector *it, const kn_field *field, const unsigned char *bytes) {
    FILE *out = it->out;
    element value = { 0 };
    memcpy(&value, bytes, kn_field_element_size(field));
    switch (field->type) {
    case KN_FIELD_BOOL: fputs(value.flag ? "true" : "false", out); break;
    case KN_FIELD_INT32: fprintf(out, "%" PRId32, value.int32); break;
    case KN_FIELD_UINT32: fprintf(out, "%" PRIu32, value.uint32); break;
    case KN_FIELD_INT64: fprintf(out, "%" PRId64, value.int64); break;
    case KN_FIELD_UINT64:
    case KN_FIELD_TWEEN:
        if (field->flags & KN_FIELD_AS_BITS) {
            print_bits(out, value.uint64);
        } else {
            fprintf(out, "%" PRIu64, value.uint64);
        }
        break;
    case KN_FIELD_DOUBLE: fprintf(out, "%g", value.real); break;
    case KN_FIELD_ENUM: print_choice(out, field->choices, value.int32); break;
    case KN_FIELD_STRING: print_text(out, value.string ? value.string : "", LONGEST_TEXT + 1); break;
    case KN_FIELD_COLOR:
        fprintf(out, "#%02x%02x%02x", value.color.r, value.color.g, value.color.b);
        if (value.color.a != 255) fprintf(out, "%02x", value.color.a);
        break;
    case KN_FIELD_ENTITY:
        print_name(out, kn_entity_is_alive(it->world, value.entity), kn_entity_name(it->world, value.entity));
        break;
    case KN_FIELD_ASSET:
        print_name(out, kn_asset_kind_of(it->world, value.asset), kn_asset_name(it->world, value.asset));
        break;
    default: print_floats(out, field, value.floats);
    }
}

// NOLINTBEGIN(misc-no-recursion): the depth is that of the descriptions.

static void print_fields(const inspector *it, const kn_component_def *def, const unsigned char *item,
                         const char *separator);

static void print_value(const inspector *it, const kn_field *field, const unsigned char *value) {
    if (field->type == KN_FIELD_TEXT) {
        print_text(it->out, (const char *)value, field->length);
    } else if (field->element) {
        fputc('{', it->out);
        print_fields(it, field->element, value, "");
        fputc('}', it->out);
    } else if (field->length) {
        for (uint32_t i = 0; i < field->length; i++) {
            fputs(i ? ", " : "[", it->out);
            print_element(it, field, value + i * kn_field_element_size(field));
        }
        fputc(']', it->out);
    } else {
        print_element(it, field, value);
    }
}

// `separator` goes before the first field.
static void print_fields(const inspector *it, const kn_component_def *def, const unsigned char *item,
                         const char *separator) {
    for (int32_t i = 0; i < def->field_count; i++) {
        const kn_field *field = &def->fields[i];
        if (has_default(field, item, def->defaults)) continue;
        fprintf(it->out, "%s%s ", separator, field->key ? field->key : field->name);
        separator = "  ";
        const unsigned char *member = item + field->offset;
        if (field->flags & KN_FIELD_GRID) {
            fprintf(it->out, "(%" PRId32 " by %" PRId32 ")", count_at(item, field->columns_offset),
                    count_at(item, field->count_offset));
        } else if (field->flags & KN_FIELD_LIST) {
            fprintf(it->out, "(%" PRId32 ")", count_at(item, field->count_offset));
        } else {
            print_value(it, field, field->flags & KN_FIELD_OPTIONAL ? pointer_at(member) : member);
        }
    }
}

// NOLINTEND(misc-no-recursion)

void print_components(FILE *out, kn_world *world, kn_entity entity) {
    static const char prefix[] = "kaname:";
    for (kn_component type = kn_entity_next_component(world, entity, (kn_component){ 0 }); type.bits;
         type = kn_entity_next_component(world, entity, type)) {
        const kn_component_def *def = kn_component_describe(world, type);
        fputc('\n', out);
        print_escaped(out,
                      def->name + (strncmp(def->name, prefix, strlen(prefix)) == 0 ? strlen(prefix) : 0));
        unsigned char *item = def->size ? malloc(def->size) : NULL;
        if (item && kn_component_read(world, entity, type, item, def->size) == KN_OK)
            print_fields(&(inspector){ out, world }, def, item, "  ");
        free(item);
    }
}
