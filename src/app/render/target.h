// The framebuffer that an app draws into. A window is only shown a copy, so it needs no special format, and
// has the very pixels that are read back.
#ifndef KN_APP_TARGET_H
#define KN_APP_TARGET_H

#include "app/render/gl.h"

typedef struct kn_target {
    int32_t width, height;
    int32_t samples; ///< To a pixel.
    GLuint drawn;    ///< A framebuffer of colour and depth.
    GLuint resolved; ///< One of single samples, if the other has several.
    GLuint storage[3];
} kn_target;

int32_t kn_target_max_side(const kn_gl *gl);

/// Takes fewer samples where it must. False, and no change, if the driver has no room even so.
bool kn_target_resize(kn_target *target, const kn_gl *gl, int32_t width, int32_t height, int32_t samples);
void kn_target_close(kn_target *target, const kn_gl *gl);

/// Binds the target, and fills a part of it.
void kn_target_clear(const kn_target *target, const kn_gl *gl, kn_rect rect, kn_color color);

/// Copies it to the window's framebuffer.
void kn_target_show(const kn_target *target, const kn_gl *gl);

/// From the top row down, and not multiplied by the alpha.
void kn_target_read(const kn_target *target, const kn_gl *gl, kn_color *pixels);

#endif
