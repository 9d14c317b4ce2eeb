#include "base/compiler.h"

#include <kaname/base.h>

#define QUOTE(text) #text
#define VERSION_TEXT(major, minor, patch) QUOTE(major) "." QUOTE(minor) "." QUOTE(patch)

const char *kn_version(void) {
    return VERSION_TEXT(KN_VERSION_MAJOR, KN_VERSION_MINOR, KN_VERSION_PATCH);
}

const char *kn_status_name(kn_status status) {
    static const char *const names[] = {
        "KN_OK",         "KN_ERROR_ARGUMENT", "KN_ERROR_STALE",    "KN_ERROR_MEMORY",  "KN_ERROR_LIMIT",
        "KN_ERROR_BUSY", "KN_ERROR_CYCLE",    "KN_ERROR_SINGULAR", "KN_ERROR_MISSING", "KN_ERROR_EXISTS",
        "KN_ERROR_FILE", "KN_ERROR_FORMAT",   "KN_ERROR_DEVICE",
    };
    return (size_t)status < KN_COUNT_OF(names) ? names[status] : "unknown";
}
