#include "document/font_source.h"

#include "base/utf8.h"
#include "document/asset_sharing.h"
#include "draw/assets/font.h"
#include "value/format.h"

#include <kaname/scene.h>

#include <stdio.h>

kn_font_suffix kn_suffix_of_font(float size) {
    kn_value number = { .kind = KN_VALUE_FLOAT, .real = kn_font_size_or_default(size) };
    kn_font_suffix suffix;
    snprintf(suffix.text, sizeof suffix.text, "@%s", kn_format_number(&number).text);
    return suffix;
}

void kn_font_set_file(kn_world *world, kn_asset font, const unsigned char *file, size_t size,
                      kn_font_options options) {
    kn_font *content = kn_asset_content(world, font, KN_ASSET_FONT);
    if (!content) return;
    content->file = file;
    content->file_size = size;
    content->options = options;
    kn_note_decoded_asset(world, font);
}

void kn_font_report_error(kn_world *world, kn_asset font, kn_error error) {
    uint32_t mute_count = world->errors.mute_count;
    world->errors.mute_count = 0;
    kn_report_file_error(world, kn_asset_name(world, font), error);
    world->errors.mute_count = mute_count;
}

void kn_warn_of_missing_glyphs(kn_load *load, kn_entity entity) {
    kn_text_def def = kn_text_get(load->world, entity);
    if (!def.text) return;
    const kn_font *font =
        kn_asset_content(load->world, kn_font_or_default(load->world, __func__, def.font), KN_ASSET_FONT);
    uint32_t empty_box = kn_map_get(&font->by_code_point, KN_MISSING_CODE_POINT), code_point;
    for (size_t length; empty_box && (length = kn_utf8_decode(def.text, &code_point)) != 0;
         def.text += length) {
        if (kn_map_get(&font->by_code_point, code_point) != empty_box) continue;
        kn_load_warn(load,
                     "the font lacks \"%.*s\" (U+%04lX), which is drawn as a box; give the text a font that "
                     "has it, with kn_text_set",
                     (int)length, def.text, (unsigned long)code_point);
        return;
    }
}
