// What the fuzz targets of sound files share.
#ifndef KN_FUZZ_SOUND_H
#define KN_FUZZ_SOUND_H

#include <stddef.h>
#include <stdint.h>

/// Loads the file, and also streams it from its start, its middle and its end, as a long one would be.
void fuzz_sound(const uint8_t *data, size_t size);

#endif
