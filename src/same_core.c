// Linked into each shared library above the core. Those hold copies of the core's internals, which would
// corrupt a world that another version has laid out.
#include <kaname/base.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GNUC__
__attribute__((constructor)) static void require_same_core(void) {
    char own[32];
    snprintf(own, sizeof own, "%d.%d.%d", KN_VERSION_MAJOR, KN_VERSION_MINOR, KN_VERSION_PATCH);
    if (strcmp(own, kn_version()) == 0) return;
    fprintf(stderr, "kaname: a library of version %s has met a core of version %s; install them together\n",
            own, kn_version());
    _Exit(127); // As the dynamic loader does.
}
#endif
