// Resetting the GL state that a host or a custom item may have left, in each kind of context.
#include "app/render/gl.h"

#include "base/compiler.h"

#include <string.h>

// What only some contexts have. Naming it in another is an error.
enum {
    GL_ALPHA_BIAS = 0x0D1D,
    GL_ALPHA_SCALE = 0x0D1C,
    GL_ALPHA_TEST = 0x0BC0,
    GL_BLUE_BIAS = 0x0D1B,
    GL_BLUE_SCALE = 0x0D1A,
    GL_CLIP_DISTANCE0 = 0x3000,
    GL_COLOR_LOGIC_OP = 0x0BF2,
    GL_CONTEXT_COMPATIBILITY_PROFILE_BIT = 2,
    GL_CONTEXT_PROFILE_MASK = 0x9126,
    GL_DEPTH_CLAMP = 0x864F,
    GL_FILL = 0x1B02,
    GL_FRAMEBUFFER_SRGB = 0x8DB9,
    GL_FRONT_AND_BACK = 0x0408,
    GL_GREEN_BIAS = 0x0D19,
    GL_GREEN_SCALE = 0x0D18,
    GL_LOWER_LEFT = 0x8CA1,
    GL_MAP_COLOR = 0x0D10,
    GL_MULTISAMPLE = 0x809D,
    GL_NEGATIVE_ONE_TO_ONE = 0x935E,
    GL_POLYGON_SMOOTH = 0x0B41,
    GL_POLYGON_STIPPLE = 0x0B42,
    GL_PRIMITIVE_RESTART = 0x8F9D,
    GL_RED_BIAS = 0x0D15,
    GL_RED_SCALE = 0x0D14,
    GL_SAMPLE_ALPHA_TO_ONE = 0x809F,
    GL_SAMPLE_MASK = 0x8E51,
    GL_SAMPLE_SHADING = 0x8C36,
    GL_UNPACK_FLIP_Y_WEBGL = 0x9240,
    GL_UNPACK_PREMULTIPLY_ALPHA_WEBGL = 0x9241
};

#define NEVER 1000

/// The versions of desktop OpenGL and of OpenGL ES that have something, and the extension that gives it to
/// others.
typedef struct availability {
    int desktop, es;
    const char *extension;
} availability;

static const struct {
    GLenum first, count;
    bool is_on;
    availability since;
} optional_capabilities[] = {
    { GL_CLIP_DISTANCE0, 8, false, { 33, NEVER, "GL_EXT_clip_cull_distance" } },
    { GL_COLOR_LOGIC_OP, 1, false, { 33, NEVER, NULL } },
    { GL_DEPTH_CLAMP, 1, false, { 33, NEVER, "GL_EXT_depth_clamp" } },
    { GL_FRAMEBUFFER_SRGB, 1, false, { 33, NEVER, "GL_EXT_sRGB_write_control" } },
    { GL_MULTISAMPLE, 1, true, { 33, NEVER, "GL_EXT_multisample_compatibility" } },
    { GL_POLYGON_SMOOTH, 1, false, { 33, NEVER, NULL } },
    { GL_PRIMITIVE_RESTART, 1, false, { 33, NEVER, NULL } },
    { GL_SAMPLE_ALPHA_TO_ONE, 1, false, { 33, NEVER, "GL_EXT_multisample_compatibility" } },
    { GL_SAMPLE_MASK, 1, false, { 33, 31, NULL } },
    { GL_SAMPLE_SHADING, 1, false, { 40, 32, "GL_ARB_sample_shading" } },
    { GL_SAMPLE_SHADING, 1, false, { NEVER, NEVER, "GL_OES_sample_shading" } },
};

static bool is_available(const kn_gl *gl, int version, availability since) {
    if (version >= (gl->is_es ? since.es : since.desktop)) return true;
    // WebGL also lists the extensions that have not been turned on.
    GLint count = 0;
    if (since.extension && !gl->is_webgl) gl->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++) {
        const char *extension = gl->GetStringi(GL_EXTENSIONS, (GLuint)i);
        if (extension && strcmp(extension, since.extension) == 0) return true;
    }
    return false;
}

void kn_gl_find_optional_state(kn_gl *gl, const kn_renderer_def *def, int version) {
    for (size_t i = 0; i < KN_COUNT_OF(optional_capabilities); i++)
        gl->capabilities |= (uint32_t)is_available(gl, version, optional_capabilities[i].since) << i;
    if (is_available(gl, version, (availability){ 33, NEVER, "GL_NV_polygon_mode" }))
        kn_gl_find(def, gl->is_es ? "glPolygonModeNV" : "glPolygonMode", &gl->PolygonMode);
    if (is_available(gl, version,
                     (availability){ 45, NEVER, gl->is_es ? "GL_EXT_clip_control" : "GL_ARB_clip_control" }))
        kn_gl_find(def, gl->is_es ? "glClipControlEXT" : "glClipControl", &gl->ClipControl);
    GLint profile = 0;
    if (!gl->is_es) gl->GetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    if (profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT)
        kn_gl_find(def, "glPixelTransferf", &gl->PixelTransferf);
}

// The parts of the fixed-function pipeline that shaders do not replace.
static void reset_compatibility_profile(const kn_gl *gl) {
    static const GLenum channels[][2] = { { GL_RED_SCALE, GL_RED_BIAS },
                                          { GL_GREEN_SCALE, GL_GREEN_BIAS },
                                          { GL_BLUE_SCALE, GL_BLUE_BIAS },
                                          { GL_ALPHA_SCALE, GL_ALPHA_BIAS } };
    gl->Disable(GL_ALPHA_TEST);
    gl->Disable(GL_POLYGON_STIPPLE);
    gl->PixelTransferf(GL_MAP_COLOR, 0);
    for (size_t i = 0; i < KN_COUNT_OF(channels); i++) {
        gl->PixelTransferf(channels[i][0], 1);
        gl->PixelTransferf(channels[i][1], 0);
    }
}

static void reset_optional_state(const kn_gl *gl) {
    for (size_t i = 0; i < KN_COUNT_OF(optional_capabilities); i++) {
        for (GLenum at = 0; gl->capabilities >> i & 1 && at < optional_capabilities[i].count; at++)
            kn_gl_switch(gl, optional_capabilities[i].first + at, optional_capabilities[i].is_on);
    }
    if (gl->DepthRangef) gl->DepthRangef(0, 1);
    if (gl->DepthRange) gl->DepthRange(0, 1);
    if (gl->PolygonMode) gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    if (gl->ClipControl) gl->ClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    if (gl->PixelTransferf) reset_compatibility_profile(gl);
    if (gl->is_webgl) {
        gl->PixelStorei(GL_UNPACK_FLIP_Y_WEBGL, false);
        gl->PixelStorei(GL_UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    }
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
    reset_optional_state(gl);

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
