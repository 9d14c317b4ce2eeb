// `shot` and `view` in a build that cannot draw.
#include "cli.h"

static int decline(const char *name) {
    fprintf(stderr, "kaname: this build has no %s; install SDL, and build again with -DKANAME_APP=ON\n",
            name);
    return EXIT_BAD_CALL;
}

int run_shot(const arguments *given) {
    (void)given;
    return decline("shot");
}

int run_view(const arguments *given) {
    (void)given;
    return decline("view");
}
