// JPEG images, from libjpeg-turbo.
#include "media/codec.h"

#include <setjmp.h>
#include <stdio.h>

// jpeglib.h needs stdio.h before it, and jerror.h needs jpeglib.h.
#include <jpeglib.h>

#include <jerror.h>

typedef struct decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf way_out;
    const kn_image_file *file;
    kn_picture *picture;
    kn_error error;
} decoder;

static void give_up(decoder *it, kn_error error) {
    it->error = error;
    longjmp(it->way_out, 1);
}

static void fail(j_common_ptr jpeg) {
    decoder *it = jpeg->client_data;
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY) give_up(it, kn_out_of_memory);
    if (jpeg->err->msg_code == JWRN_JPEG_EOF) give_up(it, kn_truncated_image(it->file));
    char reason[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, reason);
    give_up(it, kn_damaged_image(it->file, reason));
}

// libjpeg only warns of corrupt data, and makes up the pixels.
static void warn(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    if (level >= 0 || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL)
        return;
    // A hole leaves data over, but so do some cameras.
    if (code != JWRN_EXTRANEOUS_DATA) fail(jpeg);
    decoder *it = jpeg->client_data;
    it->picture->damage = kn_stray_bytes(it->file);
}

static void count_scans(j_common_ptr jpeg) {
    decoder *it = jpeg->client_data;
    if (it->jpeg.input_scan_number > KN_MAX_JPEG_SCANS)
        give_up(it, kn_damaged_image(it->file, "too many scans"));
}

// Adobe's programs, which write most such files, store the inks inverted.
static void convert_from_cmyk(kn_color *row, int32_t width) {
    for (kn_color *ink = row; ink < row + width; ink++) {
        *ink = (kn_color){ (uint8_t)((ink->r * ink->a + 127) / 255), (uint8_t)((ink->g * ink->a + 127) / 255),
                           (uint8_t)((ink->b * ink->a + 127) / 255), 255 };
    }
}

static void read_picture(decoder *it) {
    if (setjmp(it->way_out)) return;
    j_decompress_ptr jpeg = &it->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &it->progress;
    jpeg_mem_src(jpeg, it->file->data.bytes, (unsigned long)it->file->data.size);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->arith_code) give_up(it, kn_damaged_image(it->file, "arithmetic coding")); // As in the browser.
    it->error = kn_allocate_picture(it->file, jpeg->image_width, jpeg->image_height, it->picture);
    if (it->error.status != KN_OK) return;

    jpeg->out_color_space = jpeg->num_components == 4 ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        kn_color *row = it->picture->pixels + (size_t)jpeg->output_scanline * jpeg->output_width;
        jpeg_read_scanlines(jpeg, &(JSAMPROW){ (JSAMPROW)row }, 1);
        if (jpeg->out_color_space == JCS_CMYK) convert_from_cmyk(row, it->picture->width);
    }
    jpeg_finish_decompress(jpeg);
}

kn_error kn_decode_jpeg(const kn_image_file *file, kn_picture *picture) {
    decoder it = { .progress = { .progress_monitor = count_scans }, .file = file, .picture = picture };
    it.jpeg.err = jpeg_std_error(&it.errors);
    it.jpeg.client_data = &it;
    it.errors.error_exit = fail;
    it.errors.emit_message = warn;
    read_picture(&it);
    jpeg_destroy_decompress(&it.jpeg);
    return it.error;
}
