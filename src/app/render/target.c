#include "app/render/target.h"

#include "base/compiler.h"

static GLint least(GLint a, GLint b) {
    return a < b ? a : b;
}

int32_t kn_target_max_side(const kn_gl *gl) {
    GLint storage = 0, viewport[2] = { 0 };
    gl->GetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &storage);
    gl->GetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    return least(least(storage, KN_MAX_IMAGE_SIDE), least(viewport[0], viewport[1]));
}

static void attach(const kn_target *target, const kn_gl *gl, GLuint storage, GLenum attachment,
                   int32_t samples) {
    GLenum format = attachment == GL_DEPTH_ATTACHMENT ? GL_DEPTH_COMPONENT24 : GL_RGBA8;
    gl->BindRenderbuffer(GL_RENDERBUFFER, storage);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format, target->width,
                                       target->height);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
}

static bool build(kn_target *target, const kn_gl *gl) {
    kn_gl_take_error(gl);
    gl->GenRenderbuffers(KN_COUNT_OF(target->storage), target->storage);
    gl->GenFramebuffers(1, &target->drawn);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->drawn);
    attach(target, gl, target->storage[0], GL_COLOR_ATTACHMENT0, target->samples);
    attach(target, gl, target->storage[1], GL_DEPTH_ATTACHMENT, target->samples);
    bool is_complete = gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    if (is_complete && target->samples > 1) {
        gl->GenFramebuffers(1, &target->resolved);
        gl->BindFramebuffer(GL_FRAMEBUFFER, target->resolved);
        attach(target, gl, target->storage[2], GL_COLOR_ATTACHMENT0, 1);
        is_complete = gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    }
    if (kn_gl_take_error(gl) == GL_NO_ERROR && is_complete) return true;
    kn_target_close(target, gl);
    return false;
}

bool kn_target_resize(kn_target *target, const kn_gl *gl, int32_t width, int32_t height, int32_t samples) {
    if (target->width == width && target->height == height) return true;
    GLint max_samples = 0;
    gl->GetIntegerv(GL_MAX_SAMPLES, &max_samples);
    for (samples = max_samples > 1 ? least(samples, max_samples) : 1; samples > 0; samples /= 2) {
        kn_target fresh = { .width = width, .height = height, .samples = samples };
        if (!build(&fresh, gl)) continue;
        kn_target_close(target, gl);
        *target = fresh;
        return true;
    }
    return false;
}

void kn_target_close(kn_target *target, const kn_gl *gl) {
    gl->DeleteFramebuffers(1, &target->drawn);
    gl->DeleteFramebuffers(1, &target->resolved);
    gl->DeleteRenderbuffers(KN_COUNT_OF(target->storage), target->storage);
    *target = (kn_target){ 0 };
}

static void bind(const kn_target *target, const kn_gl *gl) {
    kn_gl_reset(gl);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->drawn);
    gl->Viewport(0, 0, target->width, target->height);
}

void kn_target_clear(const kn_target *target, const kn_gl *gl, kn_rect rect, kn_color color) {
    float alpha = (float)color.a / 255, scale = alpha / 255;
    float premultiplied[] = { (float)color.r * scale, (float)color.g * scale, (float)color.b * scale, alpha };
    bind(target, gl);
    kn_gl_clip(gl, kn_gl_box_of(rect, target->height));
    gl->ClearBufferfv(GL_COLOR, 0, premultiplied);
    gl->Disable(GL_SCISSOR_TEST);
}

static void copy_to(const kn_target *target, const kn_gl *gl, GLuint framebuffer) {
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    gl->BlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width, target->height,
                        GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

/// OpenGL ES resolves only into the same format, which a window's may not be.
static void resolve_for_reading(const kn_target *target, const kn_gl *gl) {
    bind(target, gl);
    if (!target->resolved) return;
    copy_to(target, gl, target->resolved);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, target->resolved);
}

void kn_target_show(const kn_target *target, const kn_gl *gl) {
    resolve_for_reading(target, gl);
    copy_to(target, gl, 0);
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
}

static uint8_t unscaled(uint8_t value, uint8_t alpha) {
    return (uint8_t)least((value * 255 + alpha / 2) / alpha, 255);
}

static kn_color unpremultiply(kn_color c) {
    if (c.a == 0 || c.a == 255) return c;
    return (kn_color){ unscaled(c.r, c.a), unscaled(c.g, c.a), unscaled(c.b, c.a), c.a };
}

void kn_target_read(const kn_target *target, const kn_gl *gl, kn_color *pixels) {
    resolve_for_reading(target, gl);
    gl->ReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    ptrdiff_t width = target->width;
    for (int32_t row = 0; 2 * row < target->height; row++) {
        kn_color *upper = pixels + row * width, *lower = pixels + (target->height - 1 - row) * width;
        for (ptrdiff_t x = 0; x < width; x++) {
            kn_color first = unpremultiply(upper[x]), second = unpremultiply(lower[x]);
            upper[x] = second;
            lower[x] = first;
        }
    }
}
