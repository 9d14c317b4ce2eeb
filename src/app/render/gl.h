// The part of OpenGL that we draw with, all of which WebGL 2 has too. It is declared here because no one
// header is on every platform.
#ifndef KN_APP_GL_H
#define KN_APP_GL_H

#include <kaname/renderer.h>

#ifdef _WIN32
#define KN_GL_CALL __stdcall
#else
#define KN_GL_CALL
#endif

typedef uint8_t GLboolean;
typedef int32_t GLint, GLsizei;
typedef uint32_t GLuint, GLenum;

enum {
    GL_ARRAY_BUFFER = 0x8892,
    GL_BACK = 0x0405,
    GL_BLEND = 0x0BE2,
    GL_CCW = 0x0901,
    GL_CLAMP_TO_EDGE = 0x812F,
    GL_COLOR = 0x1800,
    GL_COLOR_ATTACHMENT0 = 0x8CE0,
    GL_COLOR_BUFFER_BIT = 0x4000,
    GL_CULL_FACE = 0x0B44,
    GL_CW = 0x0900,
    GL_DEPTH = 0x1801,
    GL_DEPTH_ATTACHMENT = 0x8D00,
    GL_DEPTH_COMPONENT24 = 0x81A6,
    GL_DEPTH_TEST = 0x0B71,
    GL_DITHER = 0x0BD0,
    GL_DRAW_FRAMEBUFFER = 0x8CA9,
    GL_DST_COLOR = 0x0306,
    GL_ELEMENT_ARRAY_BUFFER = 0x8893,
    GL_EXTENSIONS = 0x1F03,
    GL_FLOAT = 0x1406,
    GL_FRAGMENT_SHADER = 0x8B30,
    GL_FRAMEBUFFER = 0x8D40,
    GL_FRAMEBUFFER_COMPLETE = 0x8CD5,
    GL_FUNC_ADD = 0x8006,
    GL_LEQUAL = 0x0203,
    GL_LINEAR = 0x2601,
    GL_LINEAR_MIPMAP_LINEAR = 0x2703,
    GL_LINEAR_MIPMAP_NEAREST = 0x2701,
    GL_LINK_STATUS = 0x8B82,
    GL_MAJOR_VERSION = 0x821B,
    GL_MAX_RENDERBUFFER_SIZE = 0x84E8,
    GL_MAX_SAMPLES = 0x8D57,
    GL_MAX_TEXTURE_SIZE = 0x0D33,
    GL_MAX_VIEWPORT_DIMS = 0x0D3A,
    GL_MINOR_VERSION = 0x821C,
    GL_MIRRORED_REPEAT = 0x8370,
    GL_NEAREST = 0x2600,
    GL_NEAREST_MIPMAP_LINEAR = 0x2702,
    GL_NEAREST_MIPMAP_NEAREST = 0x2700,
    GL_NO_ERROR = 0,
    GL_NUM_EXTENSIONS = 0x821D,
    GL_ONE = 1,
    GL_ONE_MINUS_SRC_ALPHA = 0x0303,
    GL_OUT_OF_MEMORY = 0x0505,
    GL_PACK_ALIGNMENT = 0x0D05,
    GL_PACK_ROW_LENGTH = 0x0D02,
    GL_PACK_SKIP_PIXELS = 0x0D04,
    GL_PACK_SKIP_ROWS = 0x0D03,
    GL_PIXEL_PACK_BUFFER = 0x88EB,
    GL_PIXEL_UNPACK_BUFFER = 0x88EC,
    GL_POLYGON_OFFSET_FILL = 0x8037,
    GL_RASTERIZER_DISCARD = 0x8C89,
    GL_READ_FRAMEBUFFER = 0x8CA8,
    GL_RENDERBUFFER = 0x8D41,
    GL_RENDERER = 0x1F01,
    GL_REPEAT = 0x2901,
    GL_RGBA = 0x1908,
    GL_RGBA8 = 0x8058,
    GL_SAMPLE_ALPHA_TO_COVERAGE = 0x809E,
    GL_SAMPLE_COVERAGE = 0x80A0,
    GL_SCISSOR_TEST = 0x0C11,
    GL_SRGB8_ALPHA8 = 0x8C43,
    GL_STATIC_DRAW = 0x88E4,
    GL_STENCIL_TEST = 0x0B90,
    GL_STREAM_DRAW = 0x88E0,
    GL_TEXTURE0 = 0x84C0,
    GL_TEXTURE_2D = 0x0DE1,
    GL_TEXTURE_MAG_FILTER = 0x2800,
    GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_TEXTURE_WRAP_S = 0x2802,
    GL_TEXTURE_WRAP_T = 0x2803,
    GL_TRIANGLES = 0x0004,
    GL_TRIANGLE_STRIP = 0x0005,
    GL_UNPACK_ALIGNMENT = 0x0CF5,
    GL_UNPACK_ROW_LENGTH = 0x0CF2,
    GL_UNPACK_SKIP_PIXELS = 0x0CF4,
    GL_UNPACK_SKIP_ROWS = 0x0CF3,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_UNSIGNED_INT = 0x1405,
    GL_UNSIGNED_SHORT = 0x1403,
    GL_VERSION = 0x1F02,
    GL_VERTEX_SHADER = 0x8B31,
    GL_ZERO = 0
};

// clang-format off
#define KN_GL_FUNCTIONS(X) \
    X(void, ActiveTexture, GLenum) \
    X(void, AttachShader, GLuint, GLuint) \
    X(void, BindBuffer, GLenum, GLuint) \
    X(void, BindFramebuffer, GLenum, GLuint) \
    X(void, BindRenderbuffer, GLenum, GLuint) \
    X(void, BindSampler, GLuint, GLuint) \
    X(void, BindTexture, GLenum, GLuint) \
    X(void, BindVertexArray, GLuint) \
    X(void, BlendEquation, GLenum) \
    X(void, BlendFuncSeparate, GLenum, GLenum, GLenum, GLenum) \
    X(void, BlitFramebuffer, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLenum, GLenum) \
    X(void, BufferData, GLenum, ptrdiff_t, const void *, GLenum) \
    X(GLenum, CheckFramebufferStatus, GLenum) \
    X(void, ClearBufferfv, GLenum, GLint, const float *) \
    X(void, ColorMask, GLboolean, GLboolean, GLboolean, GLboolean) \
    X(void, CompileShader, GLuint) \
    X(GLuint, CreateProgram, void) \
    X(GLuint, CreateShader, GLenum) \
    X(void, CullFace, GLenum) \
    X(void, DeleteBuffers, GLsizei, const GLuint *) \
    X(void, DeleteFramebuffers, GLsizei, const GLuint *) \
    X(void, DeleteProgram, GLuint) \
    X(void, DeleteRenderbuffers, GLsizei, const GLuint *) \
    X(void, DeleteSamplers, GLsizei, const GLuint *) \
    X(void, DeleteShader, GLuint) \
    X(void, DeleteTextures, GLsizei, const GLuint *) \
    X(void, DeleteVertexArrays, GLsizei, const GLuint *) \
    X(void, DepthFunc, GLenum) \
    X(void, DepthMask, GLboolean) \
    X(void, Disable, GLenum) \
    X(void, DrawArrays, GLenum, GLint, GLsizei) \
    X(void, DrawArraysInstanced, GLenum, GLint, GLsizei, GLsizei) \
    X(void, DrawElements, GLenum, GLsizei, GLenum, const void *) \
    X(void, DrawElementsInstanced, GLenum, GLsizei, GLenum, const void *, GLsizei) \
    X(void, Enable, GLenum) \
    X(void, EnableVertexAttribArray, GLuint) \
    X(void, FramebufferRenderbuffer, GLenum, GLenum, GLenum, GLuint) \
    X(void, FrontFace, GLenum) \
    X(void, GenBuffers, GLsizei, GLuint *) \
    X(void, GenFramebuffers, GLsizei, GLuint *) \
    X(void, GenRenderbuffers, GLsizei, GLuint *) \
    X(void, GenSamplers, GLsizei, GLuint *) \
    X(void, GenTextures, GLsizei, GLuint *) \
    X(void, GenVertexArrays, GLsizei, GLuint *) \
    X(void, GenerateMipmap, GLenum) \
    X(GLenum, GetError, void) \
    X(void, GetIntegerv, GLenum, GLint *) \
    X(void, GetProgramInfoLog, GLuint, GLsizei, GLsizei *, char *) \
    X(void, GetProgramiv, GLuint, GLenum, GLint *) \
    X(void, GetShaderInfoLog, GLuint, GLsizei, GLsizei *, char *) \
    X(const char *, GetString, GLenum) \
    X(const char *, GetStringi, GLenum, GLuint) \
    X(GLint, GetUniformLocation, GLuint, const char *) \
    X(void, LinkProgram, GLuint) \
    X(void, PixelStorei, GLenum, GLint) \
    X(void, ReadPixels, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *) \
    X(void, RenderbufferStorageMultisample, GLenum, GLsizei, GLenum, GLsizei, GLsizei) \
    X(void, SamplerParameteri, GLuint, GLenum, GLint) \
    X(void, Scissor, GLint, GLint, GLsizei, GLsizei) \
    X(void, ShaderSource, GLuint, GLsizei, const char *const *, const GLint *) \
    X(void, TexImage2D, GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, const void *) \
    X(void, TexSubImage2D, GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, const void *) \
    X(void, Uniform1f, GLint, float) \
    X(void, Uniform1i, GLint, GLint) \
    X(void, Uniform4f, GLint, float, float, float, float) \
    X(void, UniformMatrix3x2fv, GLint, GLsizei, GLboolean, const float *) \
    X(void, UniformMatrix4fv, GLint, GLsizei, GLboolean, const float *) \
    X(void, UseProgram, GLuint) \
    X(void, VertexAttrib4f, GLuint, float, float, float, float) \
    X(void, VertexAttribDivisor, GLuint, GLuint) \
    X(void, VertexAttribPointer, GLuint, GLint, GLenum, GLboolean, GLsizei, const void *) \
    X(void, Viewport, GLint, GLint, GLsizei, GLsizei)
// clang-format on

#define KN_GL_TEXTURE_UNITS 2 ///< How many the shaders use: one for each kn_texture_slot.

typedef struct kn_gl {
#define KN_GL_FIELD(result, name, ...) result(KN_GL_CALL *(name))(__VA_ARGS__);
    KN_GL_FUNCTIONS(KN_GL_FIELD)
#undef KN_GL_FIELD

    // Null in a context that lacks the state that they set.
    void(KN_GL_CALL *DepthRangef)(float, float);
    void(KN_GL_CALL *DepthRange)(double, double);
    void(KN_GL_CALL *PolygonMode)(GLenum, GLenum);
    void(KN_GL_CALL *ClipControl)(GLenum, GLenum);
    void(KN_GL_CALL *PixelTransferf)(GLenum, float);

    bool is_es, is_webgl;
    uint32_t capabilities; ///< A bit for each of reset.c's optional ones that the context has.
    GLint max_texture_side;
} kn_gl;

/// KN_ERROR_DEVICE if the context lacks a function, or is too old.
kn_status kn_gl_load(kn_gl *gl, kn_world *world, const kn_renderer_def *def);

/// Looks up a function, and stores it in `field`. False if there is none.
bool kn_gl_find(const kn_renderer_def *def, const char *name, void *field);

/// Finds which of the optional state the context has. `version` is such as 33.
void kn_gl_find_optional_state(kn_gl *gl, const kn_renderer_def *def, int version);

/// Resets whatever state the user's own calls may have left, except the framebuffer and what every draw sets.
void kn_gl_reset(const kn_gl *gl);

/// Clears GL's error flags. Returns GL_OUT_OF_MEMORY if that was set, or else another one, or GL_NO_ERROR.
GLenum kn_gl_take_error(const kn_gl *gl);

void kn_gl_switch(const kn_gl *gl, GLenum capability, bool is_on);

/// Whole pixels from the bottom left, as GL counts them.
typedef struct kn_gl_box {
    GLint x, y, width, height;
} kn_gl_box;

kn_gl_box kn_gl_box_of(kn_rect rect, int32_t screen_height);
void kn_gl_clip(const kn_gl *gl, kn_gl_box box);

typedef enum kn_gl_format {
    KN_GL_VEC2,
    KN_GL_VEC3,
    KN_GL_COLOR,
    KN_GL_SHORTS
} kn_gl_format;

/// Sets a vertex attribute from the bound buffer. With a `divisor` of 1 it advances per instance.
void kn_gl_attribute(const kn_gl *gl, GLuint location, kn_gl_format format, size_t stride, size_t offset,
                     GLuint divisor);

/// Binds a buffer, and uploads its data for one draw.
void kn_gl_stream(const kn_gl *gl, GLenum target, GLuint buffer, const void *items, int32_t count,
                  size_t item_size);

/// GL takes an offset into a buffer as a pointer.
static inline const void *kn_gl_offset(size_t offset) {
    return (const void *)offset; // NOLINT(performance-no-int-to-ptr)
}

#endif
