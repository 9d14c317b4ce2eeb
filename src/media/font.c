// Loading fonts.
#include "document/font_source.h"
#include "media/decode.h"

#include <kaname/entity.h>
#include <kaname/world.h>

#include <stdio.h>
#include <stdlib.h>

// Messages call the bytes `source`.
static kn_asset make_font(kn_world *world, const char *source, const void *bytes, size_t size,
                          const kn_font_load_def *def) {
    kn_typeface *typeface;
    kn_error damage;
    if (kn_report_file_error(world, source, kn_typeface_open(bytes, size, &typeface, &damage)) != KN_OK)
        return kn_asset_null;
    kn_report_file_error(world, source, damage);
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
    char name[KN_MAX_NAME_LENGTH + 1 +
              sizeof(kn_font_suffix)]; // A truncated path is still too long for a name.
    snprintf(name, sizeof name, "%.*s%s", KN_MAX_NAME_LENGTH + 1, path, kn_suffix_of_font(given.size).text);
    if (!given.name) given.name = name;
    kn_asset font = kn_retain_named(world, KN_ASSET_FONT, given.name);
    kn_buffer file = { 0 };
    if (!font.bits && kn_report_file_error(world, path, kn_read_file(path, &file)) == KN_OK) {
        font = make_font(world, path, file.bytes, file.size, &given);
        if (font.bits) font = kn_keep_if_ok(world, font, kn_asset_set_source(world, font, path));
    }
    free(file.bytes);
    return font;
}
