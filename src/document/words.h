// Names and paths that have a meaning of their own in a scene file.
#ifndef KN_DOCUMENT_WORDS_H
#define KN_DOCUMENT_WORDS_H

#include "serial/tagged.h"

#include <kaname/kaname.h>

#include <string.h>

/// Whether an asset's name is a default one, such as "Asset_3". In a file, that is a name for the file alone.
static inline bool kn_is_default_asset_name(const char *name) {
    return strncmp(name, "Asset_", 6) == 0 && name[6] && !name[6 + strspn(name + 6, "0123456789")];
}

/// Whether an attribute that names a file gives its path, and not nothing or a URL.
static inline bool kn_is_path(const char *text) {
    return text[0] && !strstr(text, "://");
}

/// Whether an asset's name in a file is a path relative to that file.
static inline bool kn_is_relative_name(const char *name) {
    return strncmp(name, "./", 2) == 0 || strncmp(name, "../", 3) == 0;
}

#endif
