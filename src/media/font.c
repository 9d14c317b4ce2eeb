// Loading fonts.
#include "media/decode.h"

#include <kaname/entity.h>
#include <kaname/world.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(kn_font_name) > KN_MAX_NAME_LENGTH + 1, "a name that is cut must be refused");

kn_font_name kn_name_font(const char *path, float size) {
    char digits[32];
    snprintf(digits, sizeof digits, "%g", (double)(size == 0 ? KN_DEFAULT_FONT_SIZE : size));
    char *comma = strchr(digits, ','); // The name must not depend on the locale.
    if (comma) *comma = '.';
    kn_font_name name;
    snprintf(name.text, sizeof name.text, "%.4096s@%.30s", path, digits);
    return name;
}

// Messages call the bytes `source`.
static kn_asset make_font(kn_world *world, const char *source, const void *bytes, size_t size,
                          const kn_font_load_def *def) {
    kn_typeface *typeface;
    if (kn_report_refusal(world, source, kn_typeface_open(bytes, size, &typeface)) != KN_OK)
        return kn_asset_null;
    kn_asset font = kn_typeface_make_font(typeface, world, def);
    kn_typeface_release(typeface);
    return font;
}

kn_asset kn_font_load(kn_world *world, const void *bytes, size_t size, const kn_font_load_def *def) {
    if (!world || (size && !bytes)) {
        kn_world_report_error(world, KN_ERROR_ARGUMENT, "kn_font_load: the bytes are null");
        return kn_asset_null;
    }
    kn_font_load_def given = def ? *def : (kn_font_load_def){ 0 };
    kn_asset font = kn_retain_named(world, KN_ASSET_FONT, given.name);
    return font.bits ? font : make_font(world, given.name ? given.name : "font", bytes, size, &given);
}

kn_asset kn_font_load_file(kn_world *world, const char *path, const kn_font_load_def *def) {
    if (!world || !path) {
        kn_world_report_error(world, KN_ERROR_ARGUMENT, "kn_font_load_file: the path is null");
        return kn_asset_null;
    }
    kn_font_load_def given = def ? *def : (kn_font_load_def){ 0 };
    kn_font_name name = kn_name_font(path, given.size);
    if (!given.name) given.name = name.text;
    kn_asset font = kn_retain_named(world, KN_ASSET_FONT, given.name);
    kn_buffer file = { 0 };
    if (!font.bits && kn_report_refusal(world, path, kn_read_file(path, &file)) == KN_OK)
        font = make_font(world, path, file.bytes, file.size, &given);
    free(file.bytes);
    return font;
}
