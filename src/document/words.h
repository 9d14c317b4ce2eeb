// The words that stand for the constants of enums, in their order. Each list ends with a null.
#ifndef KN_DOCUMENT_WORDS_H
#define KN_DOCUMENT_WORDS_H

#include "serial/tagged.h"

#include <kaname/kaname.h>

#include <string.h>

static const char *const kn_wrap_words[] = { "repeat", "clamp", "mirror", NULL };
static const char *const kn_alpha_words[] = { "opaque", "mask", "blend", NULL };
static const char *const kn_track_words[] = { "position", "rotation", "scale", NULL };
static const char *const kn_interpolation_words[] = { "linear", "step", "cubic", NULL };

/// Whether it is such as an asset with no name is given. In a file, that is a name for the file alone.
static inline bool kn_is_default_asset_name(const char *name) {
    return strncmp(name, "Asset_", 6) == 0 && name[6] && !name[6 + strspn(name + 6, "0123456789")];
}

/// Whether an attribute that names a file gives its path, and not nothing or a URL.
static inline bool kn_is_path(const char *text) {
    return text[0] && !strstr(text, "://");
}

/// In a file, an asset's name that begins so is a path from that file.
static inline bool kn_is_relative_name(const char *name) {
    return strncmp(name, "./", 2) == 0 || strncmp(name, "../", 3) == 0;
}

#endif
