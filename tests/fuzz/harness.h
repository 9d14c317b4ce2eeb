// What the fuzz targets share. A broken promise aborts.
#ifndef KN_FUZZ_HARNESS_H
#define KN_FUZZ_HARNESS_H

#include <kaname/io.h>
#include <kaname/kaname.h>

#define FUZZ_CHECK(promise) fuzz_check(promise, #promise, __FILE__, __LINE__)

void fuzz_check(bool is_kept, const char *promise, const char *file, int line);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/// Such as kn_scene_instantiate.
typedef kn_status fuzz_loader(kn_world *world, const void *bytes, size_t size, const char *name,
                              const kn_load_def *def);

/// Loads an input into a world that has something in it, as the file `name`. What loads is stepped and drawn;
/// a refusal must name the file and leave the world as it was. With KANAME_FUZZ_MUST_LOAD in the environment,
/// as for seeds, a refusal is a fault.
///
/// A line "--file PATH" ends the file and begins a side file. Any other path that ends in ".png" is a picture
/// of 64 by 64 pixels. The disk is never read.
void fuzz_load(fuzz_loader *load, const char *name, const uint8_t *data, size_t size);

#endif
