// What stands before a .knb's values, and vouches for them.
#include "document/knb/knb.h"

#include <string.h>

// As in zlib and PNG.
static uint32_t crc32_of(const unsigned char *bytes, size_t size) {
    uint32_t table[256];
    for (uint32_t i = 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++)
            table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xEDB88320U : 0);
    }
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++)
        crc = table[(crc ^ bytes[i]) & 0xFF] ^ crc >> 8;
    return ~crc;
}

static void put_field(unsigned char *field, uint32_t value) {
    for (int i = 0; i < 4; i++)
        field[i] = (unsigned char)(value >> 8 * i);
}

void kn_knb_encode(kn_output *output, const kn_value *root) {
    static const char header[KN_KNB_HEADER_BYTES] = KN_KNB_MAGIC;
    kn_output_add(output, header, sizeof header);
    kn_knb_encode_body(output, root);
    if (!kn_load_is_ok(output->load)) return;
    unsigned char *file = output->bytes.items;
    put_field(file + KN_KNB_VERSION_AT, KN_KNB_VERSION);
    put_field(file + KN_KNB_LENGTH_AT, output->bytes.count);
    put_field(file + KN_KNB_CHECKSUM_AT, crc32_of(file + sizeof header, output->bytes.count - sizeof header));
}

bool kn_is_knb(kn_bytes bytes) {
    return bytes.count && memcmp(bytes.items, KN_KNB_MAGIC, bytes.count < 4 ? bytes.count : 4) == 0;
}

static kn_error check_header(kn_bytes file) {
    if (!file.count) return kn_make_error(KN_ERROR_FORMAT, "the file is empty");

    if (!kn_is_knb(file))
        return kn_make_error(KN_ERROR_FORMAT, "this is not a .knb; convert it, or load it with kaname-io");
    if (file.count < KN_KNB_HEADER_BYTES)
        return kn_make_error(KN_ERROR_FORMAT, "the file is cut short, within its header; copy it again");
    if (memcmp(file.items, KN_KNB_MAGIC, KN_KNB_MAGIC_BYTES) != 0)
        return kn_make_error(KN_ERROR_FORMAT,
                             "the file is damaged, as if it was copied as text; copy it as binary");

    unsigned long version = (unsigned long)kn_little_endian(file.items + KN_KNB_VERSION_AT, 4),
                  length = (unsigned long)kn_little_endian(file.items + KN_KNB_LENGTH_AT, 4);
    if (version > KN_KNB_VERSION) {
        return kn_make_error(KN_ERROR_FORMAT,
                             "the .knb is of format %lu, and this kaname reads up to %d; upgrade it", version,
                             KN_KNB_VERSION);
    }
    if (length > file.count) {
        return kn_make_error(KN_ERROR_FORMAT,
                             "the file is cut short: it has %lu of its %lu bytes; copy it again",
                             (unsigned long)file.count, length);
    }
    if (!version || length < file.count)
        return kn_make_error(KN_ERROR_FORMAT,
                             "the file is damaged: its header does not fit it; copy it again");
    if (kn_little_endian(file.items + KN_KNB_CHECKSUM_AT, 4) !=
        crc32_of(file.items + KN_KNB_HEADER_BYTES, file.count - KN_KNB_HEADER_BYTES))
        return kn_make_error(KN_ERROR_FORMAT,
                             "the file is damaged: its checksum does not match; copy it again");
    return kn_no_error;
}

const kn_value *kn_knb_decode(kn_load *load, kn_bytes bytes) {
    kn_error error = check_header(bytes);
    if (error.status != KN_OK) kn_load_fail(load, error.status, "%s", error.cause);
    return kn_load_is_ok(load) ? kn_knb_decode_body(load, bytes, KN_KNB_HEADER_BYTES) : NULL;
}
