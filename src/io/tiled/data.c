// The gids of a tile layer, in each of their encodings. No more is allocated than the data could expand to.
#include "io/tiled/tiled.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

typedef enum compression {
    PLAIN,
    ZLIB,
    GZIP,
    ZSTD
} compression;

static const char *const compressions[] = { "none", "zlib", "gzip", "zstd", NULL };

// The most bytes that one compressed byte can expand to.
static const size_t best_ratios[] = { [PLAIN] = 1, [ZLIB] = 1032, [GZIP] = 1032, [ZSTD] = 32768 };

static void check_count(kn_load *load, size_t found, size_t count) {
    if (found != count)
        kn_load_fail(load, KN_ERROR_FORMAT, "the data has %zu tiles, but its width and height make %zu",
                     found, count);
}

// The gids count twice against the budget: for the reader's copy, and for the tile map's.
static uint32_t *make_room(kn_tiled *map, size_t count) {
    return kn_tiled_charge(map, count, sizeof(uint32_t)) ? kn_tiled_allocate(map, count, sizeof(uint32_t))
                                                         : NULL;
}

static uint32_t *read_list(kn_tiled *map, const kn_value *list, size_t count) {
    check_count(map->load, kn_length_of(list), count);
    uint32_t *gids = make_room(map, count);
    for (size_t i = 0; gids && i < count; i++) {
        const kn_value *item = kn_item_of(list, i);
        double gid = kn_is_number(item) ? kn_number_of(item) : -1;
        if (gid < 0 || gid > UINT32_MAX || gid != (uint32_t)gid) {
            kn_expected(map->load, "data", "whole numbers from 0 to 4294967295", item);
            break;
        }
        gids[i] = (uint32_t)gid;
    }
    return gids;
}

// Returns the number of gids, and writes them if `gids` is not null.
static size_t scan_csv(kn_load *load, const char *text, uint32_t *gids) {
    size_t count = 0;
    for (; *(text += strspn(text, ", \t\r\n")); count++) {
        const char *first = text;
        uint64_t gid = 0;
        for (; *text >= '0' && *text <= '9' && gid <= UINT32_MAX; text++)
            gid = gid * 10 + (uint64_t)(*text - '0');
        if (text == first || gid > UINT32_MAX) {
            kn_load_fail(load, KN_ERROR_FORMAT,
                         "tile %zu of the data is not a whole number from 0 to 4294967295", count + 1);
            break;
        }
        if (gids) gids[count] = (uint32_t)gid;
    }
    return count;
}

static uint32_t *read_csv(kn_tiled *map, const char *text, size_t count) {
    check_count(map->load, scan_csv(map->load, text, NULL), count);
    uint32_t *gids = make_room(map, count);
    if (gids) scan_csv(map->load, text, gids);
    return gids;
}

static void fail_to_expand(kn_load *load, compression method, bool is_too_long, bool lacks_memory) {
    if (lacks_memory) kn_load_fail(load, KN_ERROR_MEMORY, "out of memory");
    if (is_too_long)
        kn_load_fail(load, KN_ERROR_FORMAT, "the data has more tiles than its width and height make");
    kn_load_fail(load, KN_ERROR_FORMAT, "the %s data is damaged or cut short", compressions[method]);
}

// Returns the number of bytes written.
static size_t expand(kn_load *load, compression method, kn_bytes packed, unsigned char *bytes, size_t size) {
    if (method == ZSTD) {
        size_t written = ZSTD_decompress(bytes, size, packed.items, packed.count);
        ZSTD_ErrorCode error = ZSTD_getErrorCode(written);
        if (error)
            fail_to_expand(load, method, error == ZSTD_error_dstSize_tooSmall,
                           error == ZSTD_error_memory_allocation);
        return written;
    }
    z_stream stream = {
        .next_in = packed.items, .avail_in = (uInt)packed.count, .next_out = bytes, .avail_out = (uInt)size
    };
    int result = inflateInit2(&stream, MAX_WBITS + 32); // Accepts a zlib or a gzip header.
    if (result == Z_OK) result = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (result != Z_STREAM_END)
        fail_to_expand(load, method, result == Z_BUF_ERROR && stream.avail_in, result == Z_MEM_ERROR);
    return stream.total_out;
}

static uint32_t *read_base64(kn_tiled *map, const char *text, compression method, size_t count) {
    kn_load *load = map->load;
    kn_bytes packed = kn_import_base64(load, text);
    if (method == PLAIN) check_count(load, packed.count / 4, count);
    if (count / best_ratios[method] > packed.count / 4)
        kn_load_fail(load, KN_ERROR_FORMAT,
                     "the data is too short for the %zu tiles that its width and height make", count);
    uint32_t *gids = make_room(map, count);
    if (!gids) return NULL;
    const unsigned char *bytes = method == PLAIN ? packed.items : (unsigned char *)gids;
    if (method != PLAIN)
        check_count(load, expand(load, method, packed, (unsigned char *)gids, 4 * count) / 4, count);
    for (size_t i = 0; i < count; i++, bytes += 4)
        gids[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    return gids;
}

uint32_t *kn_tiled_decode(kn_tiled *map, const kn_value *layer, const kn_value *container, size_t count) {
    static const char *const encodings[] = { "csv", "base64", NULL };
    kn_load *load = map->load;
    bool is_base64 = kn_get_feature(load, layer, "encoding", encodings);
    compression method = (compression)kn_get_feature(load, layer, "compression", compressions);
    const kn_value *data = kn_member(container, "data");
    uint32_t *gids = NULL;
    if (kn_is(data, KN_VALUE_LIST)) {
        gids = read_list(map, data, count);
    } else {
        const char *text = kn_get_text(load, container, "data", "");
        gids = is_base64 ? read_base64(map, text, method, count) : read_csv(map, text, count);
    }
    return kn_load_is_ok(load) ? gids : NULL;
}
