#include "app/render/canvas.h"

#include "base/compiler.h"

static GLint least(GLint a, GLint b) {
    return a < b ? a : b;
}

int32_t kn_canvas_max_side(const kn_gl *gl) {
    GLint storage = 0, viewport[2] = { 0 };
    gl->GetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &storage);
    gl->GetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    return least(least(storage, KN_MAX_IMAGE_SIDE), least(viewport[0], viewport[1]));
}

static void attach(const kn_canvas *canvas, const kn_gl *gl, GLuint storage, GLenum attachment,
                   int32_t samples) {
    GLenum format = attachment == GL_DEPTH_ATTACHMENT ? GL_DEPTH_COMPONENT24 : GL_RGBA8;
    gl->BindRenderbuffer(GL_RENDERBUFFER, storage);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format, canvas->width,
                                       canvas->height);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
}

/// Whether GL had any error to tell. It keeps one of each kind at most.
static bool take_errors(const kn_gl *gl) {
    int count = 0;
    while (count < 8 && gl->GetError() != GL_NO_ERROR)
        count++;
    return count > 0;
}

static bool build(kn_canvas *canvas, const kn_gl *gl) {
    take_errors(gl);
    gl->GenRenderbuffers(KN_COUNT_OF(canvas->storage), canvas->storage);
    gl->GenFramebuffers(1, &canvas->drawn);
    gl->BindFramebuffer(GL_FRAMEBUFFER, canvas->drawn);
    attach(canvas, gl, canvas->storage[0], GL_COLOR_ATTACHMENT0, canvas->samples);
    attach(canvas, gl, canvas->storage[1], GL_DEPTH_ATTACHMENT, canvas->samples);
    bool is_complete = gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    if (is_complete && canvas->samples > 1) {
        gl->GenFramebuffers(1, &canvas->resolved);
        gl->BindFramebuffer(GL_FRAMEBUFFER, canvas->resolved);
        attach(canvas, gl, canvas->storage[2], GL_COLOR_ATTACHMENT0, 1);
        is_complete = gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    }
    if (!take_errors(gl) && is_complete) return true;
    kn_canvas_close(canvas, gl);
    return false;
}

bool kn_canvas_resize(kn_canvas *canvas, const kn_gl *gl, int32_t width, int32_t height, int32_t samples) {
    if (canvas->width == width && canvas->height == height) return true;
    GLint max_samples = 0;
    gl->GetIntegerv(GL_MAX_SAMPLES, &max_samples);
    for (samples = max_samples > 1 ? least(samples, max_samples) : 1; samples > 0; samples /= 2) {
        kn_canvas fresh = { .width = width, .height = height, .samples = samples };
        if (!build(&fresh, gl)) continue;
        kn_canvas_close(canvas, gl);
        *canvas = fresh;
        return true;
    }
    return false;
}

void kn_canvas_close(kn_canvas *canvas, const kn_gl *gl) {
    gl->DeleteFramebuffers(1, &canvas->drawn);
    gl->DeleteFramebuffers(1, &canvas->resolved);
    gl->DeleteRenderbuffers(KN_COUNT_OF(canvas->storage), canvas->storage);
    *canvas = (kn_canvas){ 0 };
}

static void bind(const kn_canvas *canvas, const kn_gl *gl) {
    kn_gl_reset(gl);
    gl->BindFramebuffer(GL_FRAMEBUFFER, canvas->drawn);
    gl->Viewport(0, 0, canvas->width, canvas->height);
}

void kn_canvas_clear(const kn_canvas *canvas, const kn_gl *gl, kn_rect rect, kn_color color) {
    float alpha = (float)color.a / 255, scale = alpha / 255;
    float premultiplied[] = { (float)color.r * scale, (float)color.g * scale, (float)color.b * scale, alpha };
    bind(canvas, gl);
    kn_gl_clip(gl, kn_gl_box_of(rect, canvas->height));
    gl->ClearBufferfv(GL_COLOR, 0, premultiplied);
    gl->Disable(GL_SCISSOR_TEST);
}

static void copy_to(const kn_canvas *canvas, const kn_gl *gl, GLuint framebuffer) {
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    gl->BlitFramebuffer(0, 0, canvas->width, canvas->height, 0, 0, canvas->width, canvas->height,
                        GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

/// OpenGL ES resolves only into the same format, which a window's may not be.
static void resolve_for_reading(const kn_canvas *canvas, const kn_gl *gl) {
    bind(canvas, gl);
    if (!canvas->resolved) return;
    copy_to(canvas, gl, canvas->resolved);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, canvas->resolved);
}

void kn_canvas_show(const kn_canvas *canvas, const kn_gl *gl) {
    resolve_for_reading(canvas, gl);
    copy_to(canvas, gl, 0);
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
}

static uint8_t unscaled(uint8_t value, uint8_t alpha) {
    return (uint8_t)least((value * 255 + alpha / 2) / alpha, 255);
}

static kn_color straighten(kn_color c) {
    if (c.a == 0 || c.a == 255) return c;
    return (kn_color){ unscaled(c.r, c.a), unscaled(c.g, c.a), unscaled(c.b, c.a), c.a };
}

void kn_canvas_read(const kn_canvas *canvas, const kn_gl *gl, kn_color *pixels) {
    resolve_for_reading(canvas, gl);
    gl->ReadPixels(0, 0, canvas->width, canvas->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    ptrdiff_t width = canvas->width;
    for (int32_t row = 0; 2 * row < canvas->height; row++) {
        kn_color *upper = pixels + row * width, *lower = pixels + (canvas->height - 1 - row) * width;
        for (ptrdiff_t x = 0; x < width; x++) {
            kn_color first = straighten(upper[x]), second = straighten(lower[x]);
            upper[x] = second;
            lower[x] = first;
        }
    }
}
