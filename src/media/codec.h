// The image decoders. PNG and JPEG come from libpng and libjpeg-turbo in desktop/, and from stb in web/.
#ifndef KN_MEDIA_CODEC_H
#define KN_MEDIA_CODEC_H

#include "media/decode.h"
#include "media/span.h"

typedef struct kn_image_file {
    kn_span data;
    const char *format;
    int64_t most_pixels_per_byte; ///< Under the best compression that the format allows.
} kn_image_file;

// Each is given a zeroed picture, whose pixels the caller frees even after an error.

/// The caller has checked the size in the header.
kn_error kn_decode_png(const kn_image_file *file, kn_picture *picture);
kn_error kn_decode_jpeg(const kn_image_file *file, kn_picture *picture);
kn_error kn_decode_gif(const kn_image_file *file, kn_picture *picture);
kn_error kn_decode_bmp(const kn_image_file *file, kn_picture *picture);
kn_error kn_decode_with_stb(const kn_image_file *file, kn_picture *picture);

/// Refuses a size that is past the limit, or that so few bytes cannot hold.
kn_error kn_check_picture_size(const kn_image_file *file, int64_t width, int64_t height);

/// Checks the size, and gives the picture transparent pixels.
kn_error kn_allocate_picture(const kn_image_file *file, int64_t width, int64_t height, kn_picture *picture);

kn_error kn_truncated_image(const kn_image_file *file);
kn_error kn_damaged_image(const kn_image_file *file, const char *reason);
kn_error kn_stray_bytes(const kn_image_file *file);

enum {
    /// Encoders write about ten. Each is a pass over the whole image, so a small file could take hours.
    KN_MAX_JPEG_SCANS = 100
};

#endif
