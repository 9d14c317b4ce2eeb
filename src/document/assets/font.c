// Fonts in scenes. An embedded font holds its file, if it has one, and baked glyphs, which the core can draw
// without a decoder. JSON is only ever read with a decoder, so there the file is enough.
#include "document/assets/asset_type.h"
#include "document/assets/bake.h"
#include "document/assets/side_file.h"

// Baked glyphs

static const kn_field glyph_fields[] = {
    KN_MEMBER(kn_font_entry, code_point, INT32, .flags = KN_FIELD_REQUIRED, .min = 1,
              .max = KN_LAST_CODE_POINT),
    KN_MEMBER_AS("advance", kn_font_entry, glyph.advance, FLOAT),
    KN_MEMBER_AS("place", kn_font_entry, glyph.place, VEC4),
    KN_IMAGE_FIELD(kn_font_entry, glyph.image),
    KN_MEMBER_AS("region", kn_font_entry, glyph.region, VEC4),
    KN_MEMBER_AS("width", kn_font_entry, glyph.width, INT32, KN_COUNTS),
};

static const kn_field coverage_key[] = { KN_CUSTOM_KEY("coverage", STRING) };

static void read_coverage(kn_reader *reader, const kn_value *object, void *item) {
    kn_glyph *glyph = &((kn_font_entry *)item)->glyph;
    // A glyph's region is checked only when a text first uses it, which may be after the load.
    if (!kn_region_fits(reader->world, glyph->image, glyph->region))
        kn_asset_allow_misfit(reader->world, glyph->image);
    kn_bytes coverage = kn_read_bytes(reader, object, "coverage");
    if (!coverage.count) {
        glyph->width = 0;
    } else if (glyph->width && coverage.count % (size_t)glyph->width == 0) {
        glyph->coverage = coverage.items;
        glyph->height = (int32_t)(coverage.count / (size_t)glyph->width);
    } else {
        kn_load_fail(reader->load, KN_ERROR_FORMAT, "its \"coverage\" must be whole rows of its \"width\"");
    }
}

static const kn_struct_type glyph_type = { KN_STRUCT(kn_font_entry, glyph_fields), KN_EXTRAS(coverage_key),
                                           .read = read_coverage };

static void write_bytes(kn_writer *writer, const char *key, const void *bytes, size_t size) {
    writer->baked_bytes += size;
    if (size)
        kn_emit(writer, key, (kn_value){ .kind = KN_VALUE_BYTES, .count = (uint32_t)size, .cells = bytes });
}

// Only what drawing it uses: an image, a bitmap or neither.
static void write_glyph(kn_writer *writer, kn_font_entry entry) {
    kn_glyph *glyph = &entry.glyph;
    size_t size = kn_coverage_bytes(glyph);
    if (!size) glyph->width = 0;
    if (!glyph->image.bits) glyph->region = (kn_rect){ 0 };
    if (!glyph->image.bits && !size) glyph->place = (kn_rect){ 0 };
    writer->baked_bytes += KN_GLYPH_OVERHEAD;
    kn_open_object(writer, NULL);
    kn_write_struct(writer, &glyph_type, &entry);
    write_bytes(writer, "coverage", glyph->coverage, size);
    kn_close(writer);
}

// Fonts

typedef struct font_keys {
    const char *file;
    kn_font_options options;
    bool missing;
    float ascent, line_height;
    kn_baked_font baked;
} font_keys;

#define POSITIVE .flags = KN_FIELD_NONZERO, .max = FLT_MAX

static const kn_field font_fields[] = {
    KN_MEMBER(font_keys, file, STRING),
    KN_MEMBER(font_keys, missing, BOOL),
    KN_MEMBER_AS("size", font_keys, options.size, FLOAT, POSITIVE),
    KN_MEMBER_AS("density", font_keys, options.density, FLOAT, POSITIVE),
    KN_MEMBER_AS("pixelated", font_keys, options.pixelated, BOOL),
    KN_MEMBER(font_keys, ascent, FLOAT),
    KN_MEMBER(font_keys, line_height, FLOAT, POSITIVE),
    KN_MEMBER_AS("incomplete", font_keys, baked.is_incomplete, BOOL),
};

// The lists are read only if there is no file to decode.
enum {
    GLYPHS,
    KERNING
};

static const kn_field font_extras[] = {
    [GLYPHS] =
        KN_MEMBER_AS("glyphs", font_keys, baked.glyphs, STRUCT, .flags = KN_FIELD_CUSTOM | KN_FIELD_LIST,
                     .count_offset = offsetof(font_keys, baked.glyph_count), .element = &glyph_type.def),
    [KERNING] =
        KN_MEMBER_AS("kerning", font_keys, baked.kerning, VEC3, .flags = KN_FIELD_CUSTOM | KN_FIELD_LIST,
                     .count_offset = offsetof(font_keys, baked.kerning_count)),
    KN_CUSTOM_KEY("data", STRING),
    KN_CUSTOM_KEY("data_of", STRING),
};

// The definition that holds a font's file. The sizes of one typeface share it.
static const kn_value *holder_of_data(kn_reader *reader, const kn_value *value) {
    const char *other = kn_get_text(reader->load, value, "data_of", NULL);
    if (!other) return value;
    const kn_value *holder =
        kn_member(kn_member(kn_member(reader->entities.items[0].object, "assets"), "fonts"), other);
    if (!kn_get(reader->load, holder, "data"))
        kn_load_fail(reader->load, KN_ERROR_FORMAT,
                     "its \"data_of\" must name a font of this file that has \"data\"");
    return holder;
}

void kn_describe_font(kn_reader *reader, const kn_value *value, kn_asset_query *query) {
    font_keys keys = { 0 };
    kn_read_inline_struct(reader, value, &kn_font_asset.layout, &keys);
    query->font = keys.options;
    const float options[] = { keys.options.size, keys.options.density, keys.options.pixelated };
    if (!keys.missing)
        query->encoded = kn_digest_encoded(holder_of_data(reader, value), options, sizeof options);
}

static kn_asset load_baked_font(kn_reader *reader, const char *name, const kn_value *value, font_keys keys,
                                kn_bytes file) {
    kn_read_field(reader, value, &font_extras[GLYPHS], &keys);
    kn_read_field(reader, value, &font_extras[KERNING], &keys);
    if (kn_reader_is_ok(reader) && !kn_baked_font_is_sorted(&keys.baked))
        kn_load_fail(reader->load, KN_ERROR_FORMAT,
                     "its \"glyphs\" and its \"kerning\" must each be in rising order of their code points");
    if (!kn_reader_is_ok(reader)) return kn_asset_null;
    keys.baked.file = file.count ? file.items : NULL;
    keys.baked.file_size = file.count;
    keys.baked.options = keys.options;
    kn_font_def def = { .name = name,
                        .size = keys.options.size,
                        .ascent = keys.ascent,
                        .line_height = keys.line_height,
                        .smooth = !keys.options.pixelated };
    return kn_adopt_asset(reader, kn_baked_font_create(reader->world, def, &keys.baked));
}

// The font's file is better than the glyphs that were baked from it, if it can be decoded.
static kn_asset load_font(kn_reader *reader, const char *name, const kn_value *value) {
    static const char *const rivals[][2] = {
        { "file", "glyphs" }, { "file", "data" }, { "file", "data_of" }, { "data", "data_of" }
    };
    for (size_t i = 0; i < KN_COUNT_OF(rivals); i++)
        kn_exclude_keys(reader->load, value, rivals[i][0], rivals[i][1]);
    font_keys keys = { 0 };
    kn_read_struct(reader, value, &kn_font_asset.layout, &keys);
    kn_count_loaded(reader, KN_TOTAL_FONTS, 1);
    kn_side_file embedded = kn_open_embedded_file(reader, holder_of_data(reader, value));
    kn_side_file *file =
        embedded.bytes.count && !keys.missing ? &embedded : kn_open_linked_file(reader, KN_ASSET_FONT, value);

    kn_asset font = kn_asset_null;
    if (file && file->error.status == KN_OK && kn_reader_is_ok(reader))
        file->error = reader->reading->decoders->font(reader->world, file->bytes, name, keys.options, &font,
                                                      &file->damage);
    bool is_decoded = file && file->error.status == KN_OK;
    if (!is_decoded && !keys.missing && kn_get(reader->load, value, "glyphs"))
        return load_baked_font(reader, name, value, keys, embedded.bytes);
    if (file) kn_report_side_file(reader, KN_ASSET_FONT, file);
    if (!kn_reader_is_ok(reader)) return kn_asset_null;
    if (!is_decoded) {
        font = kn_font_create(reader->world, &(kn_font_def){ .name = name });
        if (file) kn_font_set_file(reader->world, font, NULL, 0, keys.options);
    }
    font = kn_adopt_asset(reader, font);
    if (file) kn_set_linked_source(reader, font, value, file);
    return font;
}

static void write_file(kn_writer *writer, const kn_font *font, const char *name) {
    kn_entry *entry = kn_lookup_insert(writer->load, &writer->font_files,
                                       kn_digest_bytes(0, font->file, font->file_size), "");
    if (entry && entry->pointer) {
        kn_write_text(writer, "data_of", entry->pointer);
    } else if (entry) {
        entry->pointer = name;
        write_bytes(writer, "data", font->file, font->file_size);
    }
}

static font_keys keys_of(const kn_font *font) {
    return (font_keys){ .options = { font->def.size, font->options.density, !font->def.smooth } };
}

static void save_font(kn_writer *writer, const kn_saved_asset *saved) {
    kn_count_saved(writer, KN_TOTAL_FONTS, 1);
    kn_font *font = kn_asset_content(writer->world, saved->asset, KN_ASSET_FONT);
    font_keys keys = keys_of(font);
    // A stand-in has the built-in font's metrics, and keeps the options of the font that it stands for.
    if (saved->path && (font->file || !font->def.provide)) keys.options = font->options;
    keys.file = saved->path;
    if (!saved->path && !font->def.provide) keys = (font_keys){ .missing = true };
    bool is_embedded = !saved->path && !keys.missing,
         has_glyphs = is_embedded && !(font->file && writer->syntax->image_uri);
    if (has_glyphs) {
        keys.baked = font->is_baked ? kn_baked_font_of(font) : kn_bake_font(writer, font, saved->uses);
        keys.ascent = font->def.ascent;
        keys.line_height = font->def.line_height;
    }
    kn_write_struct(writer, &kn_font_asset.layout, &keys);
    if (is_embedded && font->file) write_file(writer, font, saved->name);
    if (!has_glyphs) return;
    kn_open_list(writer, "glyphs");
    for (int32_t i = 0; i < keys.baked.glyph_count; i++)
        write_glyph(writer, keys.baked.glyphs[i]);
    kn_close(writer);
    kn_write_field(writer, &font_extras[KERNING], &keys);
}

// A font with a file is that file at its options, whether or not the glyphs are baked. Nothing can be known
// of the program's own provider, so such a font equals only itself.
static void digest_font(kn_hasher *hasher, kn_asset asset) {
    const kn_font *font = kn_asset_content(hasher->world, asset, KN_ASSET_FONT);
    font_keys keys = keys_of(font);
    if (!font->def.provide) keys.options = font->options;
    keys.ascent = font->def.ascent;
    keys.line_height = font->def.line_height;
    kn_digest_struct(hasher, &kn_font_asset.layout, &keys);
    if (font->file) {
        kn_digest_array(hasher, font->file, font->file_size, 1);
    } else if (font->is_baked) {
        kn_baked_font baked = kn_baked_font_of(font);
        for (int32_t i = 0; i < baked.glyph_count; i++) {
            const kn_font_entry *entry = &baked.glyphs[i];
            kn_digest_struct(hasher, &glyph_type, entry);
            kn_digest_array(hasher, entry->glyph.coverage, kn_coverage_bytes(&entry->glyph), 1);
        }
        kn_digest_array(hasher, baked.kerning, (size_t)baked.kerning_count, sizeof *baked.kerning);
    } else if (font->def.provide) {
        kn_digest_array(hasher, &asset.bits, 1, sizeof asset.bits);
    }
}

const kn_asset_type kn_font_asset = {
    { KN_ASSET_LAYOUT(font_keys, font_fields), KN_EXTRAS(font_extras) }, load_font, save_font, digest_font
};
