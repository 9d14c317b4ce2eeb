// What we use of stb. Its functions are static in stb.c, and reached through this table, so they cannot clash
// with a game's own copy, nor share its settings.
#ifndef KN_MEDIA_STB_H
#define KN_MEDIA_STB_H

#include <stb_image.h>
#include <stb_image_write.h>
#include <stb_truetype.h>

typedef struct kn_stb_functions {
    int (*image_info)(const stbi_uc *bytes, int size, int *width, int *height, int *channels);
    stbi_uc *(*load_image)(const stbi_io_callbacks *callbacks, void *context, int *width, int *height,
                           int *channels, int wanted_channels);
    const char *(*failure_reason)(void);
    int (*write_png)(stbi_write_func *write, void *context, int width, int height, int channels,
                     const void *pixels, int stride);

    int (*init_font)(stbtt_fontinfo *font, const unsigned char *bytes, int offset);
    float (*scale_for_em)(const stbtt_fontinfo *font, float em);
    void (*line_metrics)(const stbtt_fontinfo *font, int *ascent, int *descent, int *gap);
    int (*find_glyph)(const stbtt_fontinfo *font, int code_point);
    void (*glyph_metrics)(const stbtt_fontinfo *font, int glyph, int *advance, int *bearing);
    int (*kerning)(const stbtt_fontinfo *font, int left_glyph, int right_glyph);
    void (*glyph_box)(const stbtt_fontinfo *font, int glyph, float scale_x, float scale_y, int *left,
                      int *top, int *right, int *bottom);
    void (*draw_glyph)(const stbtt_fontinfo *font, unsigned char *coverage, int width, int height, int stride,
                       float scale_x, float scale_y, int glyph);
} kn_stb_functions;

extern const kn_stb_functions kn_stb;

#endif
