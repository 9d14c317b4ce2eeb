// The framebuffer that an app draws into. A window is only shown a copy, so it needs no special format, and
// has the very pixels that are read back.
#ifndef KN_APP_CANVAS_H
#define KN_APP_CANVAS_H

#include "app/render/gl.h"

typedef struct kn_canvas {
    int32_t width, height;
    int32_t samples; ///< To a pixel.
    GLuint drawn;    ///< A framebuffer of colour and depth.
    GLuint resolved; ///< One of single samples, if the other has several.
    GLuint storage[3];
} kn_canvas;

int32_t kn_canvas_max_side(const kn_gl *gl);

/// Takes fewer samples where it must. False, and no change, if the driver has no room even so.
bool kn_canvas_resize(kn_canvas *canvas, const kn_gl *gl, int32_t width, int32_t height, int32_t samples);
void kn_canvas_close(kn_canvas *canvas, const kn_gl *gl);

/// Binds the canvas, and fills a part of it.
void kn_canvas_clear(const kn_canvas *canvas, const kn_gl *gl, kn_rect rect, kn_color color);

/// Copies it to the window's framebuffer.
void kn_canvas_show(const kn_canvas *canvas, const kn_gl *gl);

/// From the top row down, and not multiplied by the alpha.
void kn_canvas_read(const kn_canvas *canvas, const kn_gl *gl, kn_color *pixels);

#endif
