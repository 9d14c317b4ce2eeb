// The keys of how an entity looks, and of its HUD, sprite, graphic, text and custom item.
#include "document/read/drawing.h"

kn_color kn_doc_color_in(kn_reader *reader, const char *key, const kn_value *value) {
    kn_color color = { 0 };
    if (!kn_color_parse(kn_text_of(value), &color))
        kn_doc_expected(reader, key, "a colour such as \"#ff8000\" or \"#ff800080\"", value);
    return color;
}

bool kn_doc_color(kn_reader *reader, const kn_value *object, const char *key, kn_color *color) {
    const kn_value *value = kn_doc_get(reader, object, key);
    if (value) *color = kn_doc_color_in(reader, key, value);
    return value && kn_doc_is_ok(reader);
}

void kn_doc_rect(kn_reader *reader, const kn_value *object, const char *key, kn_rect *rect) {
    float v[4];
    if (kn_doc_numbers(reader, object, key, 4, 4, v)) *rect = (kn_rect){ v[0], v[1], v[2], v[3] };
}

kn_sprite_def kn_doc_read_picture(kn_reader *reader, const kn_value *object) {
    kn_sprite_def def = { .image = kn_doc_asset(reader, object, "image", KN_ASSET_IMAGE) };
    kn_doc_rect(reader, object, "region", &def.region);
    def.rotated = kn_doc_flag(reader, object, "rotated");
    kn_doc_pair(reader, object, "full_size", def.full_size);
    kn_doc_pair(reader, object, "trim", def.trim);
    kn_doc_numbers(reader, object, "border", 4, 4, def.border);
    return def;
}
