// What we use of stb. Its functions are static in stb.c, and reached through this table, so they cannot clash
// with a game's own copy, nor share its settings.
#ifndef KN_MEDIA_STB_H
#define KN_MEDIA_STB_H

#include <stb_image.h>
#include <stb_image_write.h>
#ifdef KN_WEB_DECODERS
#include <stb_truetype.h>
#endif

typedef struct kn_stb_functions {
    int (*image_info)(const stbi_uc *bytes, int size, int *width, int *height, int *channels);
    stbi_uc *(*load_image)(const stbi_io_callbacks *callbacks, void *context, int *width, int *height,
                           int *channels, int wanted_channels);
    const char *(*failure_reason)(void);
    int (*write_png)(stbi_write_func *write, void *context, int width, int height, int channels,
                     const void *pixels, int stride);

#ifdef KN_WEB_DECODERS
    unsigned (*crc32)(unsigned char *bytes, int size);
    void (*rasterize)(stbtt__bitmap *bitmap, float flatness, stbtt_vertex *vertices, int count, float scale_x,
                      float scale_y, float shift_x, float shift_y, int left, int top, int is_y_down,
                      void *user);
#endif
} kn_stb_functions;

extern const kn_stb_functions kn_stb;

#endif
