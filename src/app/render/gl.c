#include "app/render/gl.h"

#include "app/support.h"

#include <math.h>
#include <string.h>

/// ISO C has no cast from a data pointer to a function pointer.
bool kn_gl_find(const kn_renderer_def *def, const char *name, void *field) {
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
        if (!kn_gl_find(def, functions[i].name, (char *)gl + functions[i].offset))
            return kn_app_fail(world, KN_ERROR_DEVICE, "kn_renderer_create: there is no %s; %s",
                               functions[i].name, advice);
    }

    const char *version = gl->GetString(GL_VERSION);
    if (!version) return kn_app_fail(world, KN_ERROR_DEVICE, "kn_renderer_create: no context; %s", advice);
    gl->is_es = strstr(version, "OpenGL ES") != NULL;
    gl->is_webgl = strstr(version, "WebGL") != NULL;
    GLint major = 0, minor = 0;
    gl->GetIntegerv(GL_MAJOR_VERSION, &major);
    gl->GetIntegerv(GL_MINOR_VERSION, &minor);
    bool is_enough = gl->is_es ? major >= 3 && kn_gl_find(def, "glDepthRangef", &gl->DepthRangef)
                               : 10 * major + minor >= 33 && kn_gl_find(def, "glDepthRange", &gl->DepthRange);
    if (!is_enough)
        return kn_app_fail(world, KN_ERROR_DEVICE, "kn_renderer_create: %s is too old; %s", version, advice);
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &gl->max_texture_side);
    kn_gl_find_optional_state(gl, def, 10 * major + minor);
    return KN_OK;
}

// There is at most one flag for each kind of error, and a lost context may keep its own for ever.
GLenum kn_gl_take_error(const kn_gl *gl) {
    GLenum worst = GL_NO_ERROR;
    for (int i = 0; i < 8; i++) {
        GLenum error = gl->GetError();
        if (error == GL_NO_ERROR) break;
        if (worst != GL_OUT_OF_MEMORY) worst = error;
    }
    return worst;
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
