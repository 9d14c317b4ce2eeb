// PNG images, from libpng.
#include "media/codec.h"

#include <png.h>

typedef struct decoder {
    const kn_image_file *file;
    size_t at;
    kn_error error;
} decoder;

static void fail(png_structp png, const char *reason) {
    decoder *it = png_get_error_ptr(png);
    if (it->error.status == KN_OK)
        it->error = strstr(reason, " memory") ? kn_out_of_memory : kn_damaged_image(it->file, reason);
    png_longjmp(png, 1);
}

// libpng drops an ancillary chunk that is damaged, and this one changes the pixels. It also only warns when
// zlib finds no memory.
static void warn(png_structp png, const char *reason) {
    if (strcmp(reason, "tRNS: CRC error") == 0 || strstr(reason, " memory")) fail(png, reason);
}

static void read_bytes(png_structp png, png_bytep out, size_t size) {
    decoder *it = png_get_io_ptr(png);
    if (!kn_span_holds(it->file->data, it->at, size)) {
        it->error = kn_truncated_image(it->file);
        png_longjmp(png, 1);
    }
    memcpy(out, it->file->data.bytes + it->at, size);
    it->at += size;
}

static void read_picture(decoder *it, png_structp png, png_infop info, kn_picture *picture) {
    if (setjmp(png_jmpbuf(png))) return;
    png_set_read_fn(png, it, read_bytes);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); // Skips text and colour profiles.
#ifdef PNG_IGNORE_ADLER32
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON); // The chunks' CRCs cover the same data.
#endif
    png_read_info(png, info);
    it->error = kn_allocate_picture(it->file, png_get_image_width(png, info), png_get_image_height(png, info),
                                    picture);
    if (it->error.status != KN_OK) return;

    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    int pass_count = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < pass_count; pass++) {
        for (ptrdiff_t y = 0; y < picture->height; y++)
            png_read_row(png, (png_bytep)&picture->pixels[y * picture->width], NULL);
    }
    png_read_end(png, NULL);
}

kn_error kn_decode_png(const kn_image_file *file, kn_picture *picture) {
    decoder it = { .file = file };
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &it, fail, warn);
    png_infop info = png_create_info_struct(png);
    if (info) {
        read_picture(&it, png, info, picture);
    } else {
        it.error = kn_out_of_memory;
    }
    png_destroy_read_struct(&png, &info, NULL);
    return it.error;
}
