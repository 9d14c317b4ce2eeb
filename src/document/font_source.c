#include "document/font_source.h"

#include "draw/assets/font.h"
#include "value/format.h"

#include <kaname/scene.h>

#include <stdio.h>

kn_font_suffix kn_suffix_of_font(float size) {
    kn_value number = { .kind = KN_VALUE_FLOAT, .real = size == 0 ? KN_DEFAULT_FONT_SIZE : size };
    kn_font_suffix suffix;
    snprintf(suffix.text, sizeof suffix.text, "@%s", kn_format_number(&number).text);
    return suffix;
}

kn_status kn_font_set_source(kn_world *world, kn_asset font, const char *path, kn_font_cut cut) {
    kn_font *content = kn_asset_content(world, font, KN_ASSET_FONT);
    if (content) content->cut = cut;
    return kn_asset_set_source(world, font, path);
}
