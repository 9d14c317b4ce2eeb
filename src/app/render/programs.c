#include "app/render/programs.h"

#include "app/support.h"

#include <kaname/model.h>

#define GLSL(...) #__VA_ARGS__

// clang-format off
static const char flat_vertex_prelude[] = GLSL(
    layout(location = 0) in vec2 position;
    layout(location = 1) in vec4 color;
    uniform vec4 viewport; // Its top left, and its size.
    out vec4 shade;

    void emit(vec2 pixel, vec4 straight) {
        gl_Position = vec4(((pixel - viewport.xy) / viewport.zw - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
        shade = vec4(straight.rgb * straight.a, straight.a);
    }
);

static const char quad_vertex[] = GLSL(
    layout(location = 2) in vec2 uv;
    layout(location = 3) in vec4 texels;
    out vec2 place;
    flat out vec4 limits;

    void main() {
        emit(position, color);
        place = uv;
        limits = texels + 0.5;
    }
);

// Under multisampling a pixel at an edge is shaded at its centre, which may lie outside the quad; and a
// filter reaches half a texel further. So samples are held between the centres of the outermost texels.
// The nudge, a sliver of a pixel, settles which texel is nearest where the centre lies just between two.
static const char quad_fragment[] = GLSL(
    uniform sampler2D image;
    uniform float nudge;
    in vec4 shade;
    in vec2 place;
    flat in vec4 limits;

    void main() {
        vec2 size = vec2(textureSize(image, 0));
        vec2 texel = place * size;
        texel += nudge * (dFdx(texel) + dFdy(texel));
        result = shade * texture(image, clamp(texel, limits.xy, limits.zw) / size);
    }
);

static const char triangle_vertex[] = GLSL(
    void main() {
        emit(position, color);
    }
);

// GL's own lines may be no wider than a pixel, so each is an instance of a strip. It starts and stops half a
// width early, which fills the corners of an outline once. An upright one goes on whole pixels, to be crisp.
static const char line_vertex[] = GLSL(
    layout(location = 3) in vec2 end;
    layout(location = 4) in vec4 end_color;
    uniform float line_width;

    void main() {
        bool is_end = gl_VertexID >= 2;
        float reach = 0.5 * line_width;
        vec2 span = end - position;
        vec2 point = is_end ? end : position;
        if (min(abs(span.x), abs(span.y)) < 0.001) point = floor(point - reach + 0.51) + reach;
        vec2 along = span * (reach / max(length(span), 1e-6));
        vec2 across = vec2(-along.y, along.x) * (gl_VertexID % 2 == 0 ? -1.0 : 1.0);
        emit(point - along + across, is_end ? end_color : color);
    }
);

static const char plain_fragment[] = GLSL(
    in vec4 shade;

    void main() {
        result = shade;
    }
);

// Lighting is in the camera's space. The cofactors of a matrix carry normals through any stretch and shear,
// and a mirror turns them inside out, which the sign undoes.
static const char mesh_vertex[] = GLSL(
    layout(location = 0) in vec3 position;
    layout(location = 1) in vec4 color;
    layout(location = 2) in vec2 uv;
    layout(location = 3) in vec3 normal;
    layout(location = 4) in vec4 tint;
    layout(location = 5) in mat4x3 matrix;
    layout(location = 9) in vec2 second_uv;
    uniform mat4 view, projection;
    uniform vec4 base_color, emission;
    uniform int base_uv_set, emission_uv_set;
    uniform mat3x2 base_uv_matrix, emission_uv_matrix;
    out vec3 point;
    out vec4 facing; // w is above 0 in a face that is flat.
    centroid out vec4 shade;
    centroid out vec4 place; // On each texture. Within the triangle, even at a multisampled edge.
    out vec4 even_place;     // For the mipmap, since that one steps unevenly there.
    flat out vec3 glow;
    flat out float opacity;

    vec3 to_linear(vec3 c) {
        return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
    }

    vec2 map_uv(int uv_set, mat3x2 uv_matrix) {
        return uv_matrix * vec3(uv_set == 0 ? uv : second_uv, 1.0);
    }

    void main() {
        mat3 m = mat3(view) * mat3(matrix);
        point = m * position + (view * vec4(matrix[3], 1.0)).xyz;
        gl_Position = projection * vec4(point, 1.0);

        mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
        vec3 turned = cofactors * normal * (dot(m[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
        facing = dot(turned, turned) > 0.0 ? vec4(normalize(turned), 0.0) : vec4(0.0, 0.0, 0.0, 1.0);
        shade = base_color * vec4(to_linear(color.rgb) * to_linear(tint.rgb), color.a);
        glow = emission.rgb * to_linear(tint.rgb);
        place = even_place = vec4(map_uv(base_uv_set, base_uv_matrix), map_uv(emission_uv_set, emission_uv_matrix));
        opacity = tint.a;
    }
);

// Every colour here is linear: the textures are of an sRGB format, which GL decodes before it filters.
static const char mesh_fragment[] = GLSL(
    uniform sampler2D base_image, emission_image;
    uniform vec4 lamp; // A point, or with a w of 0 the way towards it.
    uniform vec4 lamp_color, ambient_color;
    uniform float cutoff;
    uniform bool is_lit, uses_alpha;
    in vec3 point;
    in vec4 facing;
    centroid in vec4 shade;
    centroid in vec4 place;
    in vec4 even_place;
    flat in vec3 glow;
    flat in float opacity;

    vec3 unit(vec3 v) {
        v /= max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1e-30));
        return v / max(length(v), 1.0);
    }

    vec3 to_srgb(vec3 c) {
        return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
    }

    void main() {
        vec3 face = cross(dFdx(point), dFdy(point));
        vec4 across = dFdx(even_place), up = dFdy(even_place);
        vec4 texel = textureGrad(base_image, place.xy, across.xy, up.xy);
        vec4 surface = clamp(shade * vec4(texel.rgb / max(texel.a, 1e-4), texel.a), 0.0, 1.0);
        if (surface.a < cutoff) discard;
        if (is_lit) {
            vec3 outward = unit(facing.w != 0.0 ? face : gl_FrontFacing ? facing.xyz : -facing.xyz);
            float lit = max(dot(outward, unit(lamp.xyz - lamp.w * point)), 0.0);
            surface.rgb *= ambient_color.rgb + lit * lamp_color.rgb;
            surface.rgb += glow * textureGrad(emission_image, place.zw, across.zw, up.zw).rgb;
        }
        result = vec4(to_srgb(min(surface.rgb, 1.0)), 1.0) * (uses_alpha ? surface.a * opacity : opacity);
    }
);
// clang-format on

static const struct {
    const char *prelude, *vertex, *fragment;
} sources[KN_PROGRAM_COUNT] = {
    [KN_PROGRAM_QUADS] = { flat_vertex_prelude, quad_vertex, quad_fragment },
    [KN_PROGRAM_TRIANGLES] = { flat_vertex_prelude, triangle_vertex, plain_fragment },
    [KN_PROGRAM_LINES] = { flat_vertex_prelude, line_vertex, plain_fragment },
    [KN_PROGRAM_MESH] = { "", mesh_vertex, mesh_fragment },
};

static const struct {
    const char *image, *uv_set, *uv_matrix;
} texture_uniforms[KN_GL_TEXTURE_UNITS] = {
    [KN_TEXTURE_BASE_COLOR] = { "base_image", "base_uv_set", "base_uv_matrix" },
    [KN_TEXTURE_EMISSION] = { "emission_image", "emission_uv_set", "emission_uv_matrix" },
};

typedef struct build_log {
    char text[512];
} build_log;

static void attach(const kn_gl *gl, GLuint program, GLenum stage, const char *prelude, const char *body,
                   build_log *log) {
    const char *parts[] = { gl->is_es ? "#version 300 es\nprecision highp float;\n" : "#version 330 core\n",
                            prelude, body };
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, KN_COUNT_OF(parts), parts, NULL);
    gl->CompileShader(shader);
    if (!log->text[0]) gl->GetShaderInfoLog(shader, sizeof log->text, NULL, log->text);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader); // GL frees it with the program.
}

kn_status kn_program_build(kn_program *program, const kn_gl *gl, kn_world *world, kn_program_kind kind) {
    build_log log = { "" };
    GLuint name = program->name = gl->CreateProgram();
    attach(gl, name, GL_VERTEX_SHADER, sources[kind].prelude, sources[kind].vertex, &log);
    attach(gl, name, GL_FRAGMENT_SHADER, "out vec4 result;", sources[kind].fragment, &log);
    gl->LinkProgram(name);
    GLint is_linked = 0;
    gl->GetProgramiv(name, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        if (!log.text[0]) gl->GetProgramInfoLog(name, sizeof log.text, NULL, log.text);
        return kn_app_fail(world, KN_ERROR_DEVICE,
                           "kn_renderer_create: the graphics driver refused a shader; try a newer one: %s",
                           log.text);
    }

#define LOCATE(uniform) program->uniform = gl->GetUniformLocation(name, #uniform)
    LOCATE(viewport), LOCATE(line_width), LOCATE(nudge);
    LOCATE(view), LOCATE(projection), LOCATE(lamp), LOCATE(lamp_color), LOCATE(ambient_color);
    LOCATE(base_color), LOCATE(emission), LOCATE(cutoff), LOCATE(is_lit), LOCATE(uses_alpha);
#undef LOCATE
    for (size_t slot = 0; slot < KN_GL_TEXTURE_UNITS; slot++) {
        program->textures[slot].image = gl->GetUniformLocation(name, texture_uniforms[slot].image);
        program->textures[slot].uv_set = gl->GetUniformLocation(name, texture_uniforms[slot].uv_set);
        program->textures[slot].uv_matrix = gl->GetUniformLocation(name, texture_uniforms[slot].uv_matrix);
    }
    return KN_OK;
}
