// A world's error state, and the hooks that are used when the program sets none.
#ifndef KN_WORLD_ERRORS_H
#define KN_WORLD_ERRORS_H

#include <kaname/world.h>

#define KN_MESSAGE_BYTES 1024

typedef struct kn_errors {
    kn_error_hook *hook; ///< Never null.
    void *context;
    uint32_t mute_count; ///< The hook is not called while this is above 0.
    kn_status status;
    char message[KN_MESSAGE_BYTES];
} kn_errors;

/// The default hooks. Each writes one line to standard error.
void kn_print_error(kn_status status, const char *message, void *context);
void kn_print_warning(const char *message, void *context);

#endif
