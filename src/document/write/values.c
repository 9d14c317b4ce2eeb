#include "document/write/writer.h"

void kn_write_flag(kn_writer *writer, const char *key, bool flag) {
    if (flag) kn_emit(writer, key, kn_flag(true));
}

void kn_write_whole(kn_writer *writer, const char *key, int64_t number) {
    if (number) kn_emit(writer, key, kn_whole(number));
}

void kn_write_float(kn_writer *writer, const char *key, float number) {
    if (number != 0) kn_emit(writer, key, kn_float(number));
}

void kn_write_double(kn_writer *writer, const char *key, double number) {
    if (number != 0) kn_emit(writer, key, kn_double(number));
}

void kn_write_angle(kn_writer *writer, const char *key, float radians) {
    if (radians != 0) kn_emit(writer, key, kn_angle(radians));
}

void kn_write_choice(kn_writer *writer, const char *key, const char *const *words, unsigned choice) {
    if (choice) kn_emit(writer, key, kn_words(words[choice]));
}

void kn_write_floats(kn_writer *writer, const char *key, const float *numbers, size_t count) {
    size_t zeros = 0;
    while (zeros < count && numbers[zeros] == 0)
        zeros++;
    if (zeros < count) kn_emit_floats(writer, key, numbers, count);
}

void kn_write_pixel_size(kn_writer *writer, const char *key, int32_t width, int32_t height) {
    if (!width && !height) return;
    kn_open_list(writer, key);
    kn_emit(writer, NULL, kn_whole(width));
    kn_emit(writer, NULL, kn_whole(height));
    kn_close(writer);
}

void kn_write_rect(kn_writer *writer, const char *key, kn_rect rect) {
    kn_write_floats(writer, key, (const float[]){ rect.x, rect.y, rect.width, rect.height }, 4);
}

void kn_write_vector(kn_writer *writer, const char *key, const float *numbers) {
    kn_write_floats(writer, key, numbers, numbers[2] == 0 ? 2 : 3);
}

void kn_write_color(kn_writer *writer, const char *key, kn_color color, kn_color usual) {
    if (memcmp(&color, &usual, sizeof color) != 0) kn_emit(writer, key, kn_color_value(writer, color));
}
