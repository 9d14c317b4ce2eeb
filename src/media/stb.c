#include <stdlib.h>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#ifdef KN_WEB_DECODERS
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#endif
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_ONLY_GIF
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
// Zeroed, since a damaged file may leave pixels unwritten.
#define STBI_MALLOC(size) calloc(1, size)
#define STBI_REALLOC(block, size) realloc(block, size)
#define STBI_FREE(block) free(block)

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC

// A library never ends the program, and some of these assert only what a file holds.
#define STBI_ASSERT(condition) ((void)0)
#define STBIW_ASSERT(condition) ((void)0)
#define STBTT_assert(condition) ((void)0)

#include "media/stb.h"

const kn_stb_functions kn_stb = {
    .image_info = stbi_info_from_memory,
    .load_image = stbi_load_from_callbacks,
    .failure_reason = stbi_failure_reason,
    .write_png = stbi_write_png_to_func,
#ifdef KN_WEB_DECODERS
    .crc32 = stbiw__crc32,
    .rasterize = stbtt_Rasterize,
#endif
};
