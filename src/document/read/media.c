// The keys of images and fonts, and the files that they name.
#include "document/asset_digest.h"
#include "document/read/drawing.h"

#include <stdlib.h>

static const char *const image_keys[] = { "file", "pixels", "data", "size", "missing", "smooth", NULL };
static const char *const font_keys[] = { "file",    "size",       "density",     "pixelated", "missing",
                                         "glyphs",  "ascent",     "line_height", "kerning",   "data",
                                         "data_of", "incomplete", NULL };

static const kn_error no_decoder = {
    KN_ERROR_MISSING, "the core alone cannot decode it; embed it, or load the scene with kaname-io"
};

// A file that an image or a font links to or embeds. Each is read once in a load, and reported once.
typedef struct side_file {
    const char *path; ///< Simplified; "" if it is embedded.
    kn_bytes bytes;
    kn_error error;
    bool is_reported;
} side_file;

static bool has(const kn_value *object, const char *key) {
    const kn_value *value = kn_member(object, key);
    return value && value->kind != KN_VALUE_NULL && !kn_is_flag(value, false);
}

const char *kn_doc_file_of(kn_asset_kind kind, const kn_value *value) {
    if (kind != KN_ASSET_IMAGE && kind != KN_ASSET_FONT) return NULL;
    if (value->kind == KN_VALUE_TEXT) return value->text;
    bool has_content =
        has(value, "data") ||
        (kind == KN_ASSET_FONT ? has(value, "glyphs") || has(value, "data_of")
                               : has(value, "pixels") || (has(value, "size") && !has(value, "file")));
    if (has_content || has(value, "missing")) return NULL;
    return has(value, "file") ? kn_text_of(kn_member(value, "file")) : value->key;
}

static kn_font_options read_font_options(kn_reader *reader, const kn_value *value) {
    kn_font_options options = { .pixelated = kn_doc_flag(reader, value, "pixelated") };
    kn_doc_positive(reader, value, "size", &options.size);
    kn_doc_positive(reader, value, "density", &options.density);
    return options;
}

// The definition that holds a font's file. The sizes of one typeface share it.
static const kn_value *holder_of_data(kn_reader *reader, const kn_value *value) {
    const char *other = kn_doc_text(reader, value, "data_of");
    if (!other) return value;
    const kn_value *holder =
        kn_member(kn_member(kn_member(reader->entities.items[0].object, "assets"), "fonts"), other);
    if (!has(holder, "data"))
        kn_doc_fail(reader, KN_ERROR_FORMAT,
                    "its \"data_of\" must name a font of this file that has \"data\"");
    return holder;
}

void kn_doc_describe_media(kn_reader *reader, const kn_value *value, kn_asset_query *query) {
    bool is_font = query->kind == KN_ASSET_FONT;
    const char *written = kn_doc_file_of(query->kind, value);
    if (written) query->source = kn_doc_resolve(reader, written);
    if (is_font) query->font = read_font_options(reader, value);
    query->smooth = !is_font && kn_doc_flag(reader, value, "smooth");
    const kn_value *data = kn_doc_get(reader, is_font ? holder_of_data(reader, value) : value, "data");
    if (!kn_text_of(data) || has(value, "missing")) return;
    const float options[] = { query->font.size, query->font.density, query->font.pixelated, query->smooth };
    query->encoded =
        kn_digest_bytes(kn_digest_bytes(0, options, sizeof options), data->text, strlen(data->text));
}

// Null if the definition links to no file, or the reader has failed.
static side_file *open_file(kn_reader *reader, kn_asset_kind kind, const kn_value *value) {
    kn_load *load = reader->load;
    kn_doc_text(reader, value, "file");
    const char *written = kn_doc_file_of(kind, value);
    if (!written) return NULL;
    if (!written[0]) kn_doc_fail(reader, KN_ERROR_FORMAT, "its path is empty");
    kn_entry *entry = kn_enter(load, &reader->reading->side_files, kind,
                               kn_load_simplify(load, kn_doc_resolve(reader, written)));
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

static void report_if_unusable(kn_reader *reader, kn_asset_kind kind, side_file *file) {
    if (file->error.status == KN_ERROR_MEMORY) kn_doc_fail(reader, KN_ERROR_MEMORY, "out of memory");
    if (file->error.status == KN_OK || file->is_reported) return;
    file->is_reported = true;
    const char *slash = strrchr(file->path, '/');
    bool may_be_a_name = file->path[0] && !strchr(slash ? slash : file->path, '.');
    kn_doc_locate(reader);
    kn_load_report_missing(reader->load, file->error.status, "cannot load the %s%s%s: %s%s",
                           kn_words_for(kind)->noun, file->path[0] ? " " : "",
                           kn_shorten_path(file->path).text, file->error.cause,
                           may_be_a_name ? "; if it is not a path, declare it in \"assets\"" : "");
    reader->load->place[0] = 0;
}

// The source keeps the program's spelling of the path, unless only its decoded form could be read.
static void set_source(kn_reader *reader, kn_asset asset, const kn_value *value, const side_file *file) {
    const char *written = kn_doc_file_of(kn_asset_kind_of(reader->world, asset), value);
    if (!written) return;
    const char *spelling = kn_doc_resolve(reader, written);
    bool is_same = strcmp(kn_load_simplify(reader->load, spelling), file->path) == 0;
    kn_doc_check(reader, NULL, kn_asset_set_source(reader->world, asset, is_same ? spelling : file->path));
}

static side_file embedded_file(kn_reader *reader, const kn_value *holder) {
    return (side_file){ "", kn_doc_bytes(reader, holder, "data"),
                        reader->reading->decoders ? kn_no_error : no_decoder, false };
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

// A stand-in keeps the size that the definition gives.
static kn_asset decode_image(kn_reader *reader, const kn_value *value, side_file *file, kn_image_def def) {
    kn_image_def decoded = def;
    if (file->error.status == KN_OK) file->error = reader->reading->decoders->image(file->bytes, &decoded);
    report_if_unusable(reader, KN_ASSET_IMAGE, file);
    def.missing = true;
    kn_asset image = create_image(reader, file->error.status == KN_OK ? &decoded : &def);
    free((void *)decoded.pixels);
    set_source(reader, image, value, file);
    return image;
}

kn_asset kn_doc_make_image(kn_reader *reader, const char *name, const kn_value *value) {
    static const char *const rivals[][2] = { { "file", "pixels" },
                                             { "file", "data" },
                                             { "pixels", "data" },
                                             { "pixels", "size" },
                                             { "data", "size" } };
    kn_doc_warn_of_unknown_keys(reader, value, image_keys);
    for (size_t i = 0; i < KN_COUNT_OF(rivals); i++)
        kn_doc_refuse_both(reader, value, rivals[i][0], rivals[i][1]);
    int32_t size[2] = { 0 };
    kn_doc_pixel_size(reader, value, "size", size);
    kn_image_def def = { .name = name, .width = size[0], .height = size[1] };
    def.smooth = kn_doc_flag(reader, value, "smooth");
    def.missing = kn_doc_flag(reader, value, "missing");
    side_file *file = open_file(reader, KN_ASSET_IMAGE, value);
    if (file) return decode_image(reader, value, file, def);
    if (!def.missing && kn_doc_get(reader, value, "data")) {
        side_file embedded = embedded_file(reader, value);
        return decode_image(reader, value, &embedded, def);
    }
    if (kn_doc_get(reader, value, "pixels")) read_pixels(reader, value, &def);
    return create_image(reader, &def);
}

void kn_doc_check_image_size(kn_reader *reader, const kn_value *value, kn_asset image) {
    int32_t size[2];
    kn_image_def def = kn_image_get(reader->world, image);
    if (!kn_doc_pixel_size(reader, value, "size", size) || def.missing ||
        (size[0] == def.width && size[1] == def.height))
        return;
    kn_doc_warn(reader,
                "it was %ld by %ld pixels when the scene was saved and is now %ld by %ld, so its regions and "
                "tiles may show other pictures",
                (long)size[0], (long)size[1], (long)def.width, (long)def.height);
}

// Fonts

// The font's file is better than the glyphs that were baked from it, if it can be decoded.
kn_asset kn_doc_make_font(kn_reader *reader, const char *name, const kn_value *value) {
    static const char *const rivals[][2] = {
        { "file", "glyphs" }, { "file", "data" }, { "file", "data_of" }, { "data", "data_of" }
    };
    kn_doc_warn_of_unknown_keys(reader, value, font_keys);
    for (size_t i = 0; i < KN_COUNT_OF(rivals); i++)
        kn_doc_refuse_both(reader, value, rivals[i][0], rivals[i][1]);
    kn_doc_count_up(reader, KN_TOTAL_FONTS, 1);
    kn_font_options options = read_font_options(reader, value);
    bool is_missing = kn_doc_flag(reader, value, "missing");
    side_file embedded = embedded_file(reader, holder_of_data(reader, value));
    side_file *file =
        embedded.bytes.count && !is_missing ? &embedded : open_file(reader, KN_ASSET_FONT, value);

    kn_asset font = kn_asset_null;
    if (file && file->error.status == KN_OK && kn_doc_is_ok(reader))
        file->error = reader->reading->decoders->font(reader->world, file->bytes, name, options, &font);
    bool is_decoded = file && file->error.status == KN_OK;
    if (!is_decoded && !is_missing && kn_doc_get(reader, value, "glyphs"))
        return kn_doc_make_baked_font(reader, name, value, embedded.bytes, options);
    if (file) report_if_unusable(reader, KN_ASSET_FONT, file);
    if (!kn_doc_is_ok(reader)) return kn_asset_null;
    if (!is_decoded) {
        font = kn_font_create(reader->world, &(kn_font_def){ .name = name });
        if (file) kn_font_set_file(reader->world, font, NULL, 0, options);
    }
    font = kn_doc_adopt(reader, font);
    if (file) set_source(reader, font, value, file);
    return font;
}
