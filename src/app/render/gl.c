#include "app/render/gl.h"

#include "app/support.h"

#include <math.h>
#include <string.h>

/// ISO C has no cast from a data pointer to a function pointer.
static bool find(const kn_renderer_def *def, const char *name, void *field) {
    void *function = def->find_function(name, def->context);
    memcpy(field, &function, sizeof function);
    return function != NULL;
}

kn_status kn_gl_load(kn_gl *gl, kn_world *world, const kn_renderer_def *def) {
    static const char advice[] = "make a context of OpenGL ES 3 or OpenGL 3.3 current first";
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {
#define ENTRY(result, name, ...) { "gl" #name, offsetof(kn_gl, name) },
        KN_GL_FUNCTIONS(ENTRY)
#undef ENTRY
    };
    for (size_t i = 0; i < KN_COUNT_OF(functions); i++) {
        if (!find(def, functions[i].name, (char *)gl + functions[i].offset))
            return kn_app_fail(world, KN_ERROR_DEVICE, "kn_renderer_create: there is no %s; %s",
                               functions[i].name, advice);
    }

    const char *version = gl->GetString(GL_VERSION);
    if (!version) return kn_app_fail(world, KN_ERROR_DEVICE, "kn_renderer_create: no context; %s", advice);
    gl->is_es = strstr(version, "OpenGL ES") != NULL;
    GLint major = 0, minor = 0;
    gl->GetIntegerv(GL_MAJOR_VERSION, &major);
    gl->GetIntegerv(GL_MINOR_VERSION, &minor);
    bool is_enough = gl->is_es ? major >= 3 && find(def, "glDepthRangef", &gl->DepthRangef)
                               : 10 * major + minor >= 33 && find(def, "glDepthRange", &gl->DepthRange);
    if (!is_enough)
        return kn_app_fail(world, KN_ERROR_DEVICE, "kn_renderer_create: %s is too old; %s", version, advice);
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &gl->max_texture_side);
    return KN_OK;
}

void kn_gl_reset(const kn_gl *gl) {
    static const GLenum off[] = { GL_BLEND,
                                  GL_CULL_FACE,
                                  GL_DEPTH_TEST,
                                  GL_DITHER,
                                  GL_POLYGON_OFFSET_FILL,
                                  GL_RASTERIZER_DISCARD,
                                  GL_SAMPLE_ALPHA_TO_COVERAGE,
                                  GL_SAMPLE_COVERAGE,
                                  GL_SCISSOR_TEST,
                                  GL_STENCIL_TEST };
    static const GLenum zero[] = { GL_PACK_ROW_LENGTH,   GL_PACK_SKIP_PIXELS,   GL_PACK_SKIP_ROWS,
                                   GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS };
    for (size_t i = 0; i < KN_COUNT_OF(off); i++)
        gl->Disable(off[i]);
    for (size_t i = 0; i < KN_COUNT_OF(zero); i++)
        gl->PixelStorei(zero[i], 0);
    gl->PixelStorei(GL_PACK_ALIGNMENT, 4);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 4);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);

    gl->ColorMask(true, true, true, true);
    gl->BlendEquation(GL_FUNC_ADD);
    gl->CullFace(GL_BACK);
    gl->FrontFace(GL_CCW);
    gl->DepthMask(true);
    gl->DepthFunc(GL_LEQUAL);
    if (gl->is_es)
        gl->DepthRangef(0, 1);
    else
        gl->DepthRange(0, 1);

    // With the renderer's objects unbound, the user's calls cannot change them.
    for (GLuint unit = KN_GL_TEXTURE_UNITS; unit--;) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D, 0);
        gl->BindSampler(unit, 0);
    }
    gl->BindVertexArray(0);
    gl->BindBuffer(GL_ARRAY_BUFFER, 0);
    gl->UseProgram(0);
}

void kn_gl_switch(const kn_gl *gl, GLenum capability, bool is_on) {
    (is_on ? gl->Enable : gl->Disable)(capability);
}

static GLint nearest_pixel(float position) {
    return (GLint)floorf(fminf(fmaxf(position, -1e8f), 1e8f) + 0.5f);
}

kn_gl_box kn_gl_box_of(kn_rect rect, int32_t screen_height) {
    GLint left = nearest_pixel(rect.x), right = nearest_pixel(rect.x + rect.width);
    GLint top = nearest_pixel(rect.y), bottom = nearest_pixel(rect.y + rect.height);
    return (kn_gl_box){ left, screen_height - bottom, right - left, bottom - top };
}

void kn_gl_clip(const kn_gl *gl, kn_gl_box box) {
    gl->Enable(GL_SCISSOR_TEST);
    gl->Scissor(box.x, box.y, box.width, box.height);
}

void kn_gl_attribute(const kn_gl *gl, GLuint location, kn_gl_format format, size_t stride, size_t offset,
                     GLuint divisor) {
    static const struct {
        GLint count;
        GLenum type;
    } formats[] = { [KN_GL_VEC2] = { 2, GL_FLOAT },
                    [KN_GL_VEC3] = { 3, GL_FLOAT },
                    [KN_GL_COLOR] = { 4, GL_UNSIGNED_BYTE },
                    [KN_GL_SHORTS] = { 4, GL_UNSIGNED_SHORT } };
    gl->EnableVertexAttribArray(location);
    gl->VertexAttribPointer(location, formats[format].count, formats[format].type, format == KN_GL_COLOR,
                            (GLsizei)stride, kn_gl_offset(offset));
    gl->VertexAttribDivisor(location, divisor);
}

void kn_gl_stream(const kn_gl *gl, GLenum target, GLuint buffer, const void *items, int32_t count,
                  size_t item_size) {
    gl->BindBuffer(target, buffer);
    gl->BufferData(target, (ptrdiff_t)((size_t)count * item_size), items, GL_STREAM_DRAW);
}
