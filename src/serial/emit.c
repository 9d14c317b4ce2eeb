// Adding values to the document that is being written.
#include "math/trig.h"
#include "serial/writer.h"
#include "value/format.h"

#include <math.h>

void kn_emit(kn_writer *writer, const char *key, kn_value value) {
    value.key = key;
    kn_builder_add(&writer->builder, value);
}

void kn_open_object(kn_writer *writer, const char *key) {
    kn_emit(writer, key, (kn_value){ .kind = KN_VALUE_OBJECT });
}

void kn_open_list(kn_writer *writer, const char *key) {
    kn_emit(writer, key, (kn_value){ .kind = KN_VALUE_LIST });
}

void kn_close(kn_writer *writer) {
    kn_builder_close(&writer->builder);
}

kn_value *kn_items_so_far(kn_writer *writer, uint32_t *count) {
    const kn_builder *builder = &writer->builder;
    *count = kn_load_is_ok(writer->load) ? builder->pending.count - builder->first_item : 0;
    return *count ? builder->pending.items + builder->first_item : NULL;
}

void kn_close_if_filled(kn_writer *writer) {
    uint32_t count;
    kn_items_so_far(writer, &count);
    if (kn_builder_close(&writer->builder) && !count) writer->builder.pending.count--;
}

kn_value kn_color_value(kn_writer *writer, kn_color color) {
    return kn_text_value(kn_load_text(writer->load, "%s", kn_format_color(color).text));
}

kn_value kn_unsigned(kn_writer *writer, uint64_t number) {
    return number <= INT64_MAX
               ? kn_int_value((int64_t)number)
               : kn_text_value(kn_load_text(writer->load, "%llu", (unsigned long long)number));
}

// These powers of ten are exact, so each quotient is the double that its digits would be read as.
kn_value kn_angle(float radians) {
    if (radians == 0 && signbit(radians)) return kn_float_value(radians);
    double exact = radians * (180 / KN_PI_PRECISE), power = 1;
    for (int places = 0; places <= 22 && fabs(exact) < 1e15; places++) {
        double degrees = round(exact * power) / power;
        if (kn_to_float(degrees * (KN_PI_PRECISE / 180)) == radians)
            return places ? kn_double_value(degrees) : kn_int_value((int64_t)degrees);
        power *= 10;
    }
    return kn_double_value(exact);
}

void kn_emit_floats(kn_writer *writer, const char *key, const float *numbers, size_t count) {
    kn_open_list(writer, key);
    for (size_t i = 0; i < count; i++)
        kn_emit(writer, NULL, kn_float_value(numbers[i]));
    kn_close(writer);
}

void kn_write_text(kn_writer *writer, const char *key, const char *text) {
    if (text && text[0]) kn_emit(writer, key, kn_text_value(text));
}

void kn_write_table(kn_writer *writer, const char *key, kn_value_kind kind, const void *cells, int32_t rows,
                    int32_t columns) {
    if (cells && rows)
        kn_emit(writer, key,
                (kn_value){
                    .kind = kind, .count = (uint32_t)rows, .columns = (uint32_t)columns, .cells = cells });
}

void kn_count_saved(kn_writer *writer, kn_total kind, uint64_t more) {
    kn_count_total(writer->load, &writer->totals, kind, more);
}
