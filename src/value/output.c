#include "value/output.h"

#include "world/world.h"

#include <string.h>

void kn_output_add(kn_output *output, const void *bytes, size_t size) {
    kn_load *load = output->load;
    if (size > KN_MAX_FILE_BYTES - output->bytes.count) {
        kn_load_fail(load, kn_too_large.status, "%s; save less at once, or link the assets",
                     kn_too_large.cause);
    }
    if (!size || !kn_load_is_ok(load) || !KN_LOAD_RESERVE(load, output->bytes, output->bytes.count + size))
        return;
    memcpy(output->bytes.items + output->bytes.count, bytes, size);
    output->bytes.count += (uint32_t)size;
}
