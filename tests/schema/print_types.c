// Prints the tables that describe a scene file, as JSON, for tools/write_schema.py.
//
// "structs" lists each struct once, the whole file's first, and the rest refer to one by its index.
#include "document/scene_type.h"
#include "world/built_in.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define TYPE_NAME(name) [KN_FIELD_##name] = #name
#define FLAG(name)                                                                                           \
    { #name, KN_FIELD_##name }
#define TYPE_ADDRESS(name, NAME) &kn_##name##_type,

static const char *const type_names[] = {
    TYPE_NAME(BOOL),  TYPE_NAME(INT32),  TYPE_NAME(UINT32), TYPE_NAME(INT64), TYPE_NAME(UINT64),
    TYPE_NAME(FLOAT), TYPE_NAME(DOUBLE), TYPE_NAME(VEC2),   TYPE_NAME(VEC3),  TYPE_NAME(VEC4),
    TYPE_NAME(QUAT),  TYPE_NAME(ENTITY), TYPE_NAME(TEXT),   TYPE_NAME(COLOR), TYPE_NAME(ASSET),
    TYPE_NAME(TWEEN), TYPE_NAME(ENUM),   TYPE_NAME(STRING), TYPE_NAME(STRUCT)
};

static const struct {
    const char *name;
    uint32_t bit;
} flags[] = { FLAG(IN_DEGREES), FLAG(AS_BITS),   FLAG(TRANSIENT), FLAG(REQUIRED),
              FLAG(NONZERO),    FLAG(BELOW_MAX), FLAG(UNIFORM),   FLAG(TRIMMED),
              FLAG(CUSTOM),     FLAG(OPTIONAL),  FLAG(LIST),      FLAG(GRID) };

static const kn_component_type *const components[] = { KN_COMPONENT_LIST(TYPE_ADDRESS) };

static const kn_struct_type *structs[256];
static int struct_count;

// A struct that is new joins the end of the list.
static int index_of(const kn_struct_type *type) {
    for (int i = 0; i < struct_count; i++) {
        if (structs[i] == type) return i;
    }
    if (struct_count == KN_COUNT_OF(structs)) {
        fputs("There are more structs than print_types.c has room for.\n", stderr);
        exit(EXIT_FAILURE);
    }
    structs[struct_count] = type;
    return struct_count++;
}

static const char *truth(bool value) {
    return value ? "true" : "false";
}

static void print_reference(const char *key, const kn_struct_type *type) {
    if (type) printf(", \"%s\": %d", key, index_of(type));
}

// One number, or one for each axis.
static void print_element(const kn_field *field, kn_element element) {
    switch (field->type) {
    case KN_FIELD_BOOL: printf("%d", element.byte); break;
    case KN_FIELD_ENUM:
    case KN_FIELD_INT32: printf("%" PRId32, element.int32); break;
    case KN_FIELD_UINT32: printf("%" PRIu32, element.uint32); break;
    case KN_FIELD_INT64: printf("%" PRId64, element.int64); break;
    case KN_FIELD_UINT64: printf("%" PRIu64, element.uint64); break;
    case KN_FIELD_DOUBLE: printf("%.17g", element.real); break;
    case KN_FIELD_COLOR:
        printf("%d, %d, %d, %d", element.color.r, element.color.g, element.color.b, element.color.a);
        break;
    default:
        for (size_t i = 0; i < kn_float_count(field); i++)
            printf("%s%.9g", i ? ", " : "", (double)element.floats[i]);
    }
}

// A null `defaults` stands for zeros.
static void print_default(const kn_field *field, const unsigned char *defaults) {
    if (field->flags & (KN_FIELD_INDIRECT | KN_FIELD_CUSTOM) || field->element) return;
    fputs(", \"default\": [", stdout);
    for (size_t i = 0; i < kn_element_count(field); i++) {
        fputs(i ? ", [" : "[", stdout);
        print_element(field,
                      defaults ? kn_element_at(field, defaults + field->offset, i) : (kn_element){ 0 });
        putchar(']');
    }
    putchar(']');
}

static void print_field(const kn_field *field, const void *defaults) {
    printf("{\"key\": \"%s\", \"type\": \"%s\", \"length\": %" PRIu32 ", \"flags\": [", kn_key_of(field),
           type_names[field->type], field->length);
    for (size_t i = 0, printed = 0; i < KN_COUNT_OF(flags); i++) {
        if (field->flags & flags[i].bit) printf("%s\"%s\"", printed++ ? ", " : "", flags[i].name);
    }
    printf("], \"min\": %.17g, \"max\": %.17g, \"fallback\": %.17g, \"choices\": [", field->min, field->max,
           field->fallback);
    for (size_t i = 0; field->choices && field->choices[i]; i++)
        printf("%s\"%s\"", i ? ", " : "", field->choices[i]);
    putchar(']');
    print_reference("element", kn_element_type(field));
    print_default(field, defaults);
    putchar('}');
}

static void print_struct(const kn_struct_type *type) {
    printf("{\"is_verbatim\": %s, \"is_lenient\": %s", truth(type->is_verbatim), truth(type->is_lenient));
    print_reference("also", type->also);
    fputs(", \"fields\": [", stdout);
    for (int32_t i = 0; i < kn_file_field_count(type); i++) {
        fputs(i ? ",\n    " : "\n    ", stdout);
        print_field(kn_file_field(type, i), i < type->def.field_count ? type->def.defaults : NULL);
    }
    fputs("]}", stdout);
}

int main(void) {
    index_of(&kn_scene_type);
    printf("{\"entity\": %d,\n\"components\": [", index_of(&kn_entity_keys_type));
    for (size_t i = 0; i < KN_COUNT_OF(components); i++) {
        const kn_component_type *type = components[i];
        printf("%s\n  {\"key\": \"%s\", \"struct\": %d, \"is_inline\": %s, \"is_ordered\": %s}", i ? "," : "",
               kn_key_of_type(type), index_of(&type->layout), truth(type->is_inline),
               truth(type->is_ordered));
    }
    fputs("],\n\"structs\": [", stdout);
    for (int i = 0; i < struct_count; i++) {
        fputs(i ? ",\n  " : "\n  ", stdout);
        print_struct(structs[i]);
    }
    puts("]}");
    return EXIT_SUCCESS;
}
