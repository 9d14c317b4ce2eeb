// The shaders. All of them write sRGB values with premultiplied alpha.
#ifndef KN_APP_PROGRAMS_H
#define KN_APP_PROGRAMS_H

#include "app/render/gl.h"

typedef enum kn_program_kind {
    KN_PROGRAM_QUADS = KN_BATCH_QUADS,
    KN_PROGRAM_TRIANGLES = KN_BATCH_TRIANGLES,
    KN_PROGRAM_LINES = KN_BATCH_LINES,
    KN_PROGRAM_MESH = KN_BATCH_MESH,
    KN_PROGRAM_COUNT
} kn_program_kind;

/// The locations of the inputs, as the shaders state them.
enum {
    KN_AT_POSITION = 0,
    KN_AT_COLOR = 1,
    KN_AT_UV = 2,
    KN_AT_TEXELS = 3, ///< Of a quad.
    KN_AT_END = 3,    ///< Of a line.
    KN_AT_NORMAL = 3,
    KN_AT_TINT = 4,   ///< Of a mesh's instance, or the colour of a line's end.
    KN_AT_MATRIX = 5, ///< And the next three.
    KN_AT_SECOND_UV = 9
};

/// A uniform that a program lacks is -1, which GL ignores.
typedef struct kn_program {
    GLuint name;
    GLint viewport, line_width, nudge;
    GLint view, projection, lamp, lamp_color, ambient_color;
    GLint base_color, emission, cutoff, is_lit, uses_alpha;
    struct {
        GLint image, uv_set, uv_matrix;
    } textures[KN_GL_TEXTURE_UNITS];
} kn_program;

/// On KN_ERROR_DEVICE the program must still be deleted.
kn_status kn_program_build(kn_program *program, const kn_gl *gl, kn_world *world, kn_program_kind kind);

#endif
