// The keys of images and fonts.
#include "io/json_drawing.h"

#include <string.h>

static const char *const image_keys[] = { "file", "pixels", "size", "missing", "smooth", NULL };
static const char *const font_keys[] = { "file", "size", "density", "pixelated", "missing", NULL };

static const char *read_path(kn_json_reader *reader, const char *name, const json_t *value) {
    const char *path = json_is_string(value) ? json_string_value(value) : kn_json_text(reader, value, "file");
    if (path && !path[0]) kn_json_fail(reader, KN_ERROR_FORMAT, "its path is empty");
    return path ? path : name;
}

// Null if the reader has failed, or if the file is to have a stand-in.
static const kn_side_file *load(kn_json_reader *reader, kn_asset_kind kind, const char *path) {
    if (reader->status != KN_OK) return NULL;
    kn_side_file *file = kn_side_file_get(&reader->side_files, &reader->def, reader->file_name, kind, path);
    if (!file) kn_json_fail(reader, KN_ERROR_MEMORY, "out of memory");
    if (!file || file->refusal.status == KN_OK) return file;
    if (!file->complaint[0]) {
        kn_json_compose(reader, file->complaint, "cannot load the %s %s: %s%s",
                        kind == KN_ASSET_IMAGE ? "image" : "font", file->path.text, file->refusal.cause,
                        strchr(path, '.') ? "" : "; if it is not a path, declare it in \"assets\"");
    }
    return NULL;
}

static void read_pixels(kn_json_reader *reader, const json_t *object, kn_image_def *def) {
    static const kn_json_table_words words = { "a list of rows of colours", "a row of colours", "\"#0000\"" };
    kn_json_table table = kn_json_read_table(reader, object, "pixels", &words);
    kn_color *pixels = kn_json_borrow(reader, table.rows * table.columns, sizeof *pixels);
    for (size_t i = 0; i < table.rows * table.columns && reader->status == KN_OK; i++)
        pixels[i] = kn_json_color_in(reader, kn_json_cell_key(table, i).text, kn_json_cell(table, i));
    def->pixels = pixels;
    def->width = (int32_t)table.columns;
    def->height = (int32_t)table.rows;
}

static void read_file(kn_json_reader *reader, const json_t *value, kn_image_def *def) {
    const kn_side_file *file = load(reader, KN_ASSET_IMAGE, read_path(reader, def->name, value));
    def->is_missing = !file;
    if (!file) return;
    def->width = file->picture.width;
    def->height = file->picture.height;
    def->pixels = file->picture.pixels;
}

kn_asset kn_json_make_image(kn_json_reader *reader, const char *name, json_t *value) {
    kn_json_warn_of_unknown_keys(reader, value, image_keys);
    kn_json_refuse_both(reader, value, "file", "pixels");
    kn_json_refuse_both(reader, value, "file", "size");
    kn_json_refuse_both(reader, value, "pixels", "size");
    int32_t size[2] = { 0 };
    bool has_size = kn_json_pixel_size(reader, value, "size", size);
    kn_image_def def = { .name = name, .width = size[0], .height = size[1] };
    def.smooth = kn_json_flag(reader, value, "smooth");
    def.is_missing = kn_json_flag(reader, value, "missing");
    if (!def.is_missing && kn_json_get(reader, value, "pixels")) {
        read_pixels(reader, value, &def);
    } else if (!def.is_missing && !has_size) {
        read_file(reader, value, &def);
    }
    if (reader->is_rehearsal) def.pixels = NULL;
    return reader->status == KN_OK ? kn_json_hold(reader, kn_image_create(reader->world, &def))
                                   : kn_asset_null;
}

static kn_asset make_font(kn_json_reader *reader, const kn_side_file *file, kn_font_load_def def) {
    if (reader->status != KN_OK) return kn_asset_null;
    return kn_json_hold(reader, file ? kn_typeface_make_font(file->typeface, reader->world, &def)
                                     : kn_font_create(reader->world, &(kn_font_def){ .name = def.name }));
}

kn_asset kn_json_make_font(kn_json_reader *reader, const char *name, json_t *value) {
    kn_json_warn_of_unknown_keys(reader, value, font_keys);
    kn_font_load_def def = { .name = name, .pixelated = kn_json_flag(reader, value, "pixelated") };
    kn_json_positive(reader, value, "size", &def.size);
    kn_json_positive(reader, value, "density", &def.density);
    if (kn_json_flag(reader, value, "missing")) return make_font(reader, NULL, def);
    return make_font(reader, load(reader, KN_ASSET_FONT, read_path(reader, name, value)), def);
}

// A path makes a font for each size that it is used at, so that each is sharp.
kn_asset kn_json_font(kn_json_reader *reader, const json_t *object, const char *key, float size) {
    const char *path = kn_json_asset_name(reader, object, key);
    if (!path) return kn_asset_null;
    kn_font_name sized = kn_name_font(path, size);
    kn_asset font = kn_json_find_asset(reader, KN_ASSET_FONT, path);
    if (!font.bits) font = kn_json_find_asset(reader, KN_ASSET_FONT, sized.text);
    if (font.bits) return font;
    const kn_side_file *file = load(reader, KN_ASSET_FONT, path);
    return make_font(reader, file, (kn_font_load_def){ .name = file ? sized.text : path, .size = size });
}
