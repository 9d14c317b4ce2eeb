#include "value/output.h"

#include "world/world.h"

bool kn_output_grow(kn_output *output, size_t size) {
    kn_load *load = output->load;
    if (size > KN_MAX_FILE_BYTES - output->bytes.count) {
        kn_load_fail(load, kn_too_large.status, "%s; save less at once, or link the assets",
                     kn_too_large.cause);
    }
    return kn_load_is_ok(load) && KN_LOAD_RESERVE(load, output->bytes, output->bytes.count + size);
}
