// The framebuffer that an app draws into. A window gets only a copy, so it needs no special format, and shows
// exactly the pixels that are read back.
#ifndef KN_APP_TARGET_H
#define KN_APP_TARGET_H

#include "app/render/gl.h"

typedef struct kn_target {
    int32_t width, height;
    int32_t samples; ///< Per pixel.
    GLuint drawn;    ///< A framebuffer of colour and depth.
    GLuint resolved; ///< The resolve target, if `drawn` is multisampled.
    GLuint storage[3];
} kn_target;

int32_t kn_target_max_side(const kn_gl *gl);

/// Falls back to fewer samples if needed. False, with no change, if the driver still has no room.
bool kn_target_resize(kn_target *target, const kn_gl *gl, int32_t width, int32_t height, int32_t samples);
void kn_target_close(kn_target *target, const kn_gl *gl);

/// Binds the target, and clears a rectangle of it.
void kn_target_clear(const kn_target *target, const kn_gl *gl, kn_rect rect, kn_color color);

/// Copies the target to the window's framebuffer.
void kn_target_show(const kn_target *target, const kn_gl *gl);

/// Reads the pixels from the top row down, with straight alpha.
void kn_target_read(const kn_target *target, const kn_gl *gl, kn_color *pixels);

#endif
