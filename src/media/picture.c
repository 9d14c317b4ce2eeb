// Telling an image file's format, and what the decoders share.
#include "media/codec.h"
#include "media/stb.h"

#include <stdlib.h>

enum {
    /// A picture this small is decoded whatever the size of its file: a GIF's frame need not fill it.
    TRUSTED_PIXELS = 2048 * 2048
};

kn_error kn_truncated_image(const kn_image_file *file) {
    return kn_make_error(KN_ERROR_FORMAT, "the %s image is cut short; save or copy it again", file->format);
}

kn_error kn_damaged_image(const kn_image_file *file, const char *reason) {
    return kn_make_error(
        KN_ERROR_FORMAT,
        "the %s image is damaged, or of a rare kind (%.64s); copy it again, or save it as PNG", file->format,
        reason);
}

kn_error kn_stray_bytes(const kn_image_file *file) {
    return kn_make_error(KN_ERROR_FORMAT,
                         "the %s image has stray bytes, so its pixels may be wrong; save or copy it again",
                         file->format);
}

kn_error kn_check_picture_size(const kn_image_file *file, int64_t width, int64_t height) {
    if (width > KN_MAX_IMAGE_SIDE || height > KN_MAX_IMAGE_SIDE) {
        return kn_make_error(KN_ERROR_LIMIT,
                             "the image is %lld by %lld, and the limit is %d a side; split it",
                             (long long)width, (long long)height, KN_MAX_IMAGE_SIDE);
    }
    if (width < 1 || height < 1) return kn_damaged_image(file, "it has no pixels");
    bool fits = width * height <= TRUSTED_PIXELS ||
                width * height <= file->most_pixels_per_byte * (int64_t)file->data.size;
    return fits ? kn_no_error : kn_truncated_image(file);
}

kn_error kn_allocate_picture(const kn_image_file *file, int64_t width, int64_t height, kn_picture *picture) {
    kn_error error = kn_check_picture_size(file, width, height);
    if (error.status != KN_OK) return error;
    picture->width = (int32_t)width;
    picture->height = (int32_t)height;
    picture->pixels = calloc((size_t)(width * height), sizeof(kn_color));
    return picture->pixels ? kn_no_error : kn_out_of_memory;
}

// The libraries would call a huge PNG damaged, and not give its size.
static kn_error decode_png(const kn_image_file *file, kn_picture *picture) {
    kn_error error = kn_no_error;
    if (file->data.size >= 24 && kn_has_text(file->data, 12, "IHDR"))
        error =
            kn_check_picture_size(file, kn_big_endian(file->data, 16, 4), kn_big_endian(file->data, 20, 4));
    return error.status == KN_OK ? kn_decode_png(file, picture) : error;
}

// A TGA has no signature, so it is whatever else stb can measure.
static kn_error decode_tga(const kn_image_file *file, kn_picture *picture) {
    if (kn_u8(file->data, 1) <= 1 &&
        kn_stb.image_info(file->data.bytes, (int)file->data.size, NULL, NULL, NULL))
        return kn_decode_with_stb(file, picture);
    return kn_make_error(KN_ERROR_FORMAT, "this is not a PNG, JPEG, BMP, TGA or GIF image; save it as PNG");
}

static const struct format {
    const char *name, *signature;
    int64_t most_pixels_per_byte;
    kn_error (*decode)(const kn_image_file *file, kn_picture *picture);
} formats[] = {
    { "PNG", "\x89PNG", 1032L * 8, decode_png },
    { "JPEG", "\xFF\xD8", 1024, kn_decode_jpeg },
    { "GIF", "GIF8", 4096, kn_decode_gif },
    { "BMP", "BM", 128, kn_decode_bmp },
    { "TGA", "", 64, decode_tga },
};

kn_error kn_decode_picture(const unsigned char *bytes, size_t size, kn_picture *picture) {
    *picture = (kn_picture){ 0 };
    if (size == 0) return kn_make_error(KN_ERROR_FORMAT, "the file is empty");
    if (size > KN_MAX_FILE_BYTES) return kn_too_large;
    kn_span data = { bytes, size };
    const struct format *format = formats;
    while (!kn_has_text(data, 0, format->signature))
        format++;
    kn_error error =
        format->decode(&(kn_image_file){ data, format->name, format->most_pixels_per_byte }, picture);
    if (error.status != KN_OK) {
        free(picture->pixels);
        *picture = (kn_picture){ 0 };
    }
    return error;
}
