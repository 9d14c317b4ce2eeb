// The keys of images and fonts, and the files that they name.
#include "document/read/drawing.h"

#include <stdlib.h>

static const char *const image_keys[] = { "file", "pixels", "data", "size", "missing", "smooth", NULL };
static const char *const font_keys[] = { "file",   "size",   "density",     "pixelated", "missing",
                                         "glyphs", "ascent", "line_height", "kerning",   NULL };

static const kn_error no_decoder = {
    KN_ERROR_MISSING, "the core alone cannot decode it; embed it, or load the scene with kaname-io"
};

// Each is read once in a load, and complained of once.
typedef struct side_file {
    const char *path;
    kn_bytes bytes;
    kn_error error;
    bool has_complaint;
} side_file;

static bool has(const kn_value *object, const char *key) {
    const kn_value *value = kn_member(object, key);
    return value && value->kind != KN_VALUE_NULL && !kn_is_flag(value, false);
}

const char *kn_doc_file_of(kn_asset_kind kind, const kn_value *value) {
    if (kind != KN_ASSET_IMAGE && kind != KN_ASSET_FONT) return NULL;
    if (value->kind == KN_VALUE_TEXT) return value->text;
    bool has_content = kind == KN_ASSET_FONT
                           ? has(value, "glyphs")
                           : has(value, "pixels") || has(value, "data") || has(value, "size");
    if (has_content || has(value, "missing")) return NULL;
    return has(value, "file") ? kn_text_of(kn_member(value, "file")) : value->key;
}

// Null if there is none, or the reader has failed.
static side_file *open_file(kn_reader *reader, kn_asset_kind kind, const kn_value *value) {
    kn_load *load = reader->load;
    kn_doc_text(reader, value, "file");
    const char *written = kn_doc_file_of(kind, value);
    if (!written) return NULL;
    if (!written[0]) kn_doc_fail(reader, KN_ERROR_FORMAT, "its path is empty");
    kn_entry *entry = kn_enter(load, &reader->reading->side_files, kind, kn_load_resolve(load, written));
    if (!entry || entry->pointer) return entry ? (side_file *)entry->pointer : NULL;

    side_file *file = kn_load_allocate(load, 1, sizeof *file);
    if (!file) return NULL;
    entry->pointer = file;
    file->path = entry->text;
    kn_doc_locate(reader);
    file->error = reader->reading->decoders ? kn_load_read(load, &file->path, &file->bytes) : no_decoder;
    load->place[0] = 0;
    return kn_doc_is_ok(reader) ? file : NULL;
}

static void complain_if_refused(kn_reader *reader, kn_asset_kind kind, side_file *file) {
    if (file->error.status == KN_ERROR_MEMORY) kn_doc_fail(reader, KN_ERROR_MEMORY, "out of memory");
    if (file->error.status == KN_OK || file->has_complaint) return;
    file->has_complaint = true;
    const char *slash = strrchr(file->path, '/');
    bool may_be_a_name = file->path[0] && !strchr(slash ? slash : file->path, '.');
    kn_doc_locate(reader);
    kn_load_report_missing(reader->load, file->error.status, "cannot load the %s%s%s: %s%s",
                           kn_words_for(kind)->noun, file->path[0] ? " " : "",
                           kn_shorten_path(file->path).text, file->error.cause,
                           may_be_a_name ? "; if it is not a path, declare it in \"assets\"" : "");
    reader->load->place[0] = 0;
}

kn_bytes kn_doc_bytes(kn_reader *reader, const kn_value *object, const char *key) {
    const kn_value *value = kn_doc_get(reader, object, key);
    if (kn_is(value, KN_VALUE_BYTES)) return (kn_bytes){ value->cells, value->count };
    const char *text = kn_doc_text(reader, object, key);
    if (text && !reader->reading->decoders) kn_doc_expected(reader, key, "bytes", value);
    if (!text || !kn_doc_is_ok(reader)) return (kn_bytes){ 0 };
    const char *comma = strncmp(text, "data:", 5) == 0 ? strchr(text, ',') : NULL;
    kn_doc_locate(reader);
    kn_bytes bytes = reader->reading->decoders->base64(reader->load, comma ? comma + 1 : text);
    reader->load->place[0] = 0;
    return bytes;
}

// Images

static void read_pixels(kn_reader *reader, const kn_value *object, kn_image_def *def) {
    static const kn_doc_table_words words = { "a list of rows of colours", "a row of colours", "\"#0000\"",
                                              KN_VALUE_COLORS };
    kn_doc_table table = kn_doc_read_table(reader, object, "pixels", &words);
    kn_color *pixels =
        table.cells ? NULL : kn_load_allocate(reader->load, table.rows * table.columns, sizeof *pixels);
    for (size_t i = 0; pixels && i < table.rows * table.columns && kn_doc_is_ok(reader); i++)
        pixels[i] = kn_doc_color_in(reader, kn_doc_cell_key(table, i).text, kn_doc_cell(table, i));
    def->pixels = table.cells ? table.cells : pixels;
    def->width = (int32_t)table.columns;
    def->height = (int32_t)table.rows;
}

static kn_asset create_image(kn_reader *reader, const kn_image_def *def) {
    uint64_t pixel_count = def->pixels ? (uint64_t)def->width * (uint64_t)def->height : 0;
    kn_doc_count_up(reader, KN_TOTAL_PIXELS, pixel_count);
    return kn_doc_is_ok(reader) ? kn_doc_adopt(reader, kn_image_create(reader->world, def)) : kn_asset_null;
}

static kn_asset decode_image(kn_reader *reader, side_file *file, kn_image_def def) {
    if (file->error.status == KN_OK) file->error = reader->reading->decoders->image(file->bytes, &def);
    complain_if_refused(reader, KN_ASSET_IMAGE, file);
    def.missing = file->error.status != KN_OK;
    kn_asset image = create_image(reader, &def);
    free((void *)def.pixels);
    if (image.bits) kn_doc_check(reader, NULL, kn_asset_set_source(reader->world, image, file->path));
    return image;
}

kn_asset kn_doc_make_image(kn_reader *reader, const char *name, const kn_value *value) {
    static const char *const contents[] = { "file", "pixels", "data", "size" };
    kn_doc_warn_of_unknown_keys(reader, value, image_keys);
    for (size_t i = 0; i < KN_COUNT_OF(contents); i++) {
        for (size_t later = i + 1; later < KN_COUNT_OF(contents); later++)
            kn_doc_refuse_both(reader, value, contents[i], contents[later]);
    }
    int32_t size[2] = { 0 };
    kn_doc_pixel_size(reader, value, "size", size);
    kn_image_def def = { .name = name, .width = size[0], .height = size[1] };
    def.smooth = kn_doc_flag(reader, value, "smooth");
    def.missing = kn_doc_flag(reader, value, "missing");
    side_file *file = open_file(reader, KN_ASSET_IMAGE, value);
    if (file) return decode_image(reader, file, def);
    if (!def.missing && kn_doc_get(reader, value, "data")) {
        side_file within = { "", kn_doc_bytes(reader, value, "data"),
                             reader->reading->decoders ? kn_no_error : no_decoder, false };
        return decode_image(reader, &within, def);
    }
    if (!def.missing && kn_doc_get(reader, value, "pixels")) read_pixels(reader, value, &def);
    return create_image(reader, &def);
}

// Fonts

kn_asset kn_doc_make_font(kn_reader *reader, const char *name, const kn_value *value) {
    kn_doc_warn_of_unknown_keys(reader, value, font_keys);
    kn_doc_refuse_both(reader, value, "file", "glyphs");
    kn_doc_count_up(reader, KN_TOTAL_FONTS, 1);
    if (!kn_doc_flag(reader, value, "missing") && kn_doc_get(reader, value, "glyphs"))
        return kn_doc_make_baked_font(reader, name, value);
    kn_font_cut cut = { .pixelated = kn_doc_flag(reader, value, "pixelated") };
    kn_doc_positive(reader, value, "size", &cut.size);
    kn_doc_positive(reader, value, "density", &cut.density);

    kn_asset font = kn_asset_null;
    side_file *file = open_file(reader, KN_ASSET_FONT, value);
    if (file && file->error.status == KN_OK)
        file->error = reader->reading->decoders->font(reader->world, file->bytes, name, cut, &font);
    if (file) complain_if_refused(reader, KN_ASSET_FONT, file);
    if (!kn_doc_is_ok(reader)) return kn_asset_null;
    if (!file || file->error.status != KN_OK)
        font = kn_font_create(reader->world, &(kn_font_def){ .name = name });
    font = kn_doc_adopt(reader, font);
    if (font.bits && file)
        kn_doc_check(reader, NULL, kn_font_set_source(reader->world, font, file->path, cut));
    return font;
}
