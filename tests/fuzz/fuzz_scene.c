#include "resave.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_load(fuzz_load_and_resave, "scene.json", data, size);
    return 0;
}
