// JPEG images, from stb. It overruns its arrays on a Huffman table that is too long, and takes any number of
// scans, so the segments are walked first.
#include "media/codec.h"

enum {
    HUFFMAN_TABLES = 0xC4,
    FIRST_RESTART = 0xD0,
    START_OF_IMAGE = 0xD8,
    END_OF_IMAGE = 0xD9,
    START_OF_SCAN = 0xDA,
    CODE_LENGTHS = 16,
    MAX_CODES = 256
};

static bool are_whole_huffman_tables(kn_span tables) {
    size_t at = 0;
    while (at < tables.size) {
        size_t code_count = 0;
        for (size_t length = 1; length <= CODE_LENGTHS; length++)
            code_count += kn_u8(tables, at + length);
        if (code_count > MAX_CODES) return false;
        at += 1 + CODE_LENGTHS + code_count;
    }
    return at == tables.size;
}

// A marker with a segment, or the end. The rest is a scan's data, or padding.
static bool is_marker(kn_span data, size_t at) {
    size_t code = kn_u8(data, at + 1);
    return data.bytes[at] == 0xFF && code != 0 && code != 0xFF &&
           (code < FIRST_RESTART || code > START_OF_IMAGE);
}

kn_error kn_decode_jpeg(const kn_image_file *file, kn_picture *picture) {
    kn_span data = file->data;
    int scan_count = 0;
    for (size_t at = 0; at < data.size; at++) {
        if (!is_marker(data, at)) continue;
        size_t code = kn_u8(data, at + 1), length = kn_u16(data, at + 2);
        if (code == END_OF_IMAGE) return kn_decode_with_stb(file, picture);
        if (!kn_span_holds(data, at + 2, length)) break;
        if (code == HUFFMAN_TABLES && !are_whole_huffman_tables(kn_span_part(data, at + 4, length - 2)))
            return kn_damaged_image(file, "a bad Huffman table");
        scan_count += code == START_OF_SCAN;
        if (scan_count > KN_MAX_JPEG_SCANS) return kn_damaged_image(file, "too many scans");
        at += 1 + length;
    }
    return kn_truncated_image(file);
}
