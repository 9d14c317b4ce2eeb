// The files that the media tests read: those that make_files.py wrote, and some real fonts.
#ifndef KN_TEST_MEDIA_FILES_H
#define KN_TEST_MEDIA_FILES_H

#include "damage.h"

#include <kaname/media.h>

#include <stdlib.h>
#include <unistd.h>

#define IMAGES KN_SOURCE_DIR "/tests/fuzz/seeds/image/"
#define FONTS KN_SOURCE_DIR "/tests/fuzz/seeds/font/"

#define DEJAVU_SANS "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define INTER "/usr/share/fonts/opentype/inter/Inter-Regular.otf"
#define VL_GOTHIC "/usr/share/fonts/truetype/vlgothic/VL-Gothic-Regular.ttf"

/// Skips the test where the font is not installed, but never in CI.
static inline kn_font_def load_font_file(kn_world *world, const char *path, float size) {
    if (access(path, R_OK) != 0 && !getenv("CI")) skip();
    kn_asset font = kn_font_load_file(world, path, &(kn_font_load_def){ .size = size, .density = 1 });
    assert_string_equal(kn_world_last_error(world), "");
    return kn_font_get(world, font);
}

#endif
