// Tiled's maps as JSON.
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_load(kn_scene_instantiate, "map.tmj", data, size);
    return 0;
}
