// Tiled's maps as XML.
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_load(kn_scene_instantiate, "map.tmx", data, size);
    return 0;
}
