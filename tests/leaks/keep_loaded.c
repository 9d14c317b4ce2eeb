// Preloaded under AddressSanitizer, so that no library is unloaded before the search for leaks. Whatever an
// unloaded driver's globals held would count as lost, in a module with no name for a suppression to match.
#include <dlfcn.h>

int dlclose(void *handle) {
    (void)handle;
    return 0;
}
