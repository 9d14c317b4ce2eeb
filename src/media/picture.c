// Decoding an image file.
#include "media/decode.h"
#include "media/stb.h"

#include <stdlib.h>
#include <string.h>

enum {
    /// A picture this small is decoded whatever the size of its file: a GIF's frame need not fill it.
    TRUSTED_PIXELS = 2048 * 2048
};

typedef struct format {
    const char *name, *signature;
    int64_t most_pixels_per_byte; ///< Under the best compression that it allows.
} format;

static const format formats[] = {
    { "PNG", "\x89PNG", 1032L * 8 },
    { "JPEG", "\xFF\xD8", 1024 },
    { "GIF", "GIF8", 4096 },
    { "BMP", "BM", 8 },
    { "TGA", "", 64 },
};

static const format *format_of(const unsigned char *bytes, size_t size) {
    const format *each = formats;
    while (size < strlen(each->signature) || memcmp(bytes, each->signature, strlen(each->signature)) != 0)
        each++;
    return each;
}

static kn_error truncated(const format *kind) {
    return kn_make_error(KN_ERROR_FORMAT, "the %s image is cut short; save or copy it again", kind->name);
}

static kn_error check_size(const unsigned char *bytes, size_t size, const format *kind) {
    int x = 0, y = 0;
    bool has_header = kn_stb.image_info(bytes, (int)size, &x, &y, NULL);
    if (!has_header && !kind->signature[0])
        return kn_make_error(KN_ERROR_FORMAT,
                             "this is not a PNG, JPEG, BMP, TGA or GIF image; save it as PNG");

    long long width = x, height = llabs(y); // A BMP that starts at the top has a negative height.
    if (!has_header && size >= 24 && memcmp(bytes + 12, "IHDR", 4) == 0) { // stb does not measure a huge PNG.
        width = kn_big_endian(bytes + 16, 4);
        height = kn_big_endian(bytes + 20, 4);
    }
    if (width > KN_MAX_IMAGE_SIDE || height > KN_MAX_IMAGE_SIDE) {
        return kn_make_error(KN_ERROR_LIMIT,
                             "the image is %lld by %lld, and the limit is %d a side; split it", width, height,
                             KN_MAX_IMAGE_SIDE);
    }
    if (!has_header || width < 1 || height < 1) {
        return kn_make_error(KN_ERROR_FORMAT,
                             "the %s header is damaged, or of a rare kind; save the image again", kind->name);
    }
    bool fits =
        width * height <= TRUSTED_PIXELS || width * height <= kind->most_pixels_per_byte * (int64_t)size;
    return fits ? kn_no_error : truncated(kind);
}

// Given bytes in memory, stb would read zeros past their end and say nothing.
typedef struct source {
    const unsigned char *bytes;
    size_t left;
    const char *read_ahead; ///< stb's own buffer, for which it asks more than it needs.
    bool has_run_out;
} source;

static void skip_bytes(void *context, int count) {
    source *from = context;
    size_t skipped = (size_t)count < from->left ? (size_t)count : from->left;
    from->bytes += skipped;
    from->left -= skipped;
}

static int read_bytes(void *context, char *out, int wanted) {
    source *from = context;
    if (!from->read_ahead) from->read_ahead = out;
    int count = (size_t)wanted < from->left ? wanted : (int)from->left;
    from->has_run_out |= out == from->read_ahead ? count == 0 : count < wanted;
    memcpy(out, from->bytes, (size_t)count);
    skip_bytes(from, count);
    return count;
}

static int is_at_end(void *context) {
    return ((const source *)context)->left == 0;
}

kn_error kn_decode_picture(const unsigned char *bytes, size_t size, kn_picture *picture) {
    static const stbi_io_callbacks callbacks = { read_bytes, skip_bytes, is_at_end };
    if (size == 0) return kn_make_error(KN_ERROR_FORMAT, "the file is empty");
    if (size > KN_MAX_FILE_BYTES) return kn_too_large;
    const format *kind = format_of(bytes, size);
    kn_error error = check_size(bytes, size, kind);
    if (error.status != KN_OK) return error;

    source from = { .bytes = bytes, .left = size };
    int width, height, channels;
    void *pixels = kn_stb.load_image(&callbacks, &from, &width, &height, &channels, sizeof(kn_color));
    if (pixels && !from.has_run_out) {
        *picture = (kn_picture){ width, height, pixels };
        return kn_no_error;
    }
    free(pixels);
    if (from.has_run_out) return truncated(kind);
    const char *reason = kn_stb.failure_reason();
    if (reason && strcmp(reason, "outofmem") == 0) return kn_out_of_memory;
    return kn_make_error(KN_ERROR_FORMAT, "the %s image is damaged, or of a rare kind (%s); save it again",
                         kind->name, reason ? reason : "no reason given");
}
