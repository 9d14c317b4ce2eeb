// BMP images. stb decodes those in true colour. Those with a palette are decoded here, since stb reads no
// run-length encoding, and gives uninitialised memory for an index beyond the palette.
#include "media/codec.h"

#include <stdlib.h>

enum {
    FILE_HEADER_BYTES = 14,
    OS2_HEADER_BYTES = 12,

    // Compressions
    PLAIN = 0,
    RUNS_OF_8_BITS = 1,
    RUNS_OF_4_BITS = 2,

    // What follows a count of zero. Anything higher is a number of literal pixels.
    END_OF_ROW = 0,
    END_OF_BITMAP = 1,
    SKIP = 2
};

typedef struct bitmap {
    const kn_image_file *file;
    kn_picture *picture;
    kn_span palette, data;
    size_t entry_size, bits;
    bool is_top_down;
} bitmap;

// Paints the part of a run that is within the picture, from indices that repeat after `period` pixels.
static void paint(const bitmap *it, size_t x, size_t y, size_t count, kn_span indices, size_t period) {
    size_t width = (size_t)it->picture->width, height = (size_t)it->picture->height;
    kn_color *row = it->picture->pixels + (it->is_top_down ? y : height - 1 - y) * width;
    for (size_t i = 0, bit = 0; i < count && x + i < width; i++, bit += it->bits) {
        if (bit == period * it->bits) bit = 0;
        size_t index = kn_u8(indices, bit / 8) >> (8 - it->bits - bit % 8) & ((1U << it->bits) - 1);
        size_t bgr = kn_big_endian(it->palette, index * it->entry_size, 3);
        row[x + i] = (kn_color){ (uint8_t)bgr, (uint8_t)(bgr >> 8), (uint8_t)(bgr >> 16), 255 };
    }
}

static kn_error read_rows(const bitmap *it) {
    size_t width = (size_t)it->picture->width, size = (width * it->bits + 7) / 8, stride = (size + 3) / 4 * 4;
    for (size_t y = 0; y < (size_t)it->picture->height; y++) {
        kn_span row = kn_span_part(it->data, y * stride, size);
        if (!row.size) return kn_truncated_image(it->file);
        paint(it, 0, y, width, row, width);
    }
    return kn_no_error;
}

// Pixels that are skipped stay transparent.
static kn_error read_runs(const bitmap *it) {
    size_t x = 0, y = 0, width = (size_t)it->picture->width, height = (size_t)it->picture->height;
    for (size_t at = 0; kn_span_holds(it->data, at, 2);) {
        size_t count = kn_u8(it->data, at), code = kn_u8(it->data, at + 1);
        at += 2;
        if (!count && code == END_OF_BITMAP) return kn_no_error;
        // A run may cover the padding of its row.
        if (y >= height || x > width + 8) return kn_damaged_image(it->file, "a run lies outside it");
        if (count) {
            paint(it, x, y, count, kn_span_from(it->data, at - 1), 8 / it->bits);
            x += count;
        } else if (code == END_OF_ROW) {
            x = 0;
            y++;
        } else if (code == SKIP) {
            x += kn_u8(it->data, at);
            y += kn_u8(it->data, at + 1);
            at += 2;
        } else {
            paint(it, x, y, code, kn_span_from(it->data, at), code);
            x += code;
            at += (code * it->bits + 15) / 16 * 2;
        }
    }
    return kn_truncated_image(it->file);
}

kn_error kn_decode_bmp(const kn_image_file *file, kn_picture *picture) {
    kn_span header = kn_span_from(file->data, FILE_HEADER_BYTES);
    size_t header_size = kn_little_endian(header, 0, 4), data_at = kn_little_endian(file->data, 10, 4);
    if (!kn_span_holds(header, 0, header_size) || data_at >= file->data.size) return kn_truncated_image(file);
    bool is_os2 = header_size == OS2_HEADER_BYTES;
    size_t side_size = is_os2 ? 2 : 4, bits = kn_little_endian(header, 6 + 2 * side_size, 2);
    if (bits > 8) return kn_decode_with_stb(file, picture);

    size_t compression = is_os2 ? PLAIN : kn_little_endian(header, 16, 4);
    bool is_known = compression == PLAIN ? bits && 8 % bits == 0
                                         : (compression == RUNS_OF_8_BITS && bits == 8) ||
                                               (compression == RUNS_OF_4_BITS && bits == 4);
    int64_t height = (int32_t)kn_little_endian(header, 4 + side_size, side_size);
    bitmap it = { .file = file,
                  .picture = picture,
                  .palette = kn_span_part(header, header_size, data_at - FILE_HEADER_BYTES - header_size),
                  .data = kn_span_from(file->data, data_at),
                  .entry_size = is_os2 ? 3 : 4,
                  .bits = bits,
                  .is_top_down = height < 0 };
    if (!is_known || !it.palette.size || header_size < OS2_HEADER_BYTES)
        return kn_damaged_image(file, "in its header");
    kn_error error =
        kn_allocate_picture(file, kn_little_endian(header, 4, side_size), llabs(height), picture);
    if (error.status != KN_OK) return error;
    return compression == PLAIN ? read_rows(&it) : read_runs(&it);
}
