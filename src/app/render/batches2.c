// Drawing 2D batches: quads, triangles and lines.
#include "app/render/renderer.h"

/// The first and last texels that a quad's uvs touch.
typedef struct texel_range {
    uint16_t left, top, right, bottom;
} texel_range;

void kn_batches2_open(kn_renderer *renderer) {
    const kn_gl *gl = &renderer->gl;
    gl->GenVertexArrays(KN_COUNT_OF(renderer->vertex_arrays2), renderer->vertex_arrays2);
    for (size_t kind = 0; kind < KN_COUNT_OF(renderer->vertex_arrays2); kind++) {
        GLuint is_line = kind == KN_PROGRAM_LINES;
        size_t stride = sizeof(kn_vertex) * (is_line ? 2 : 1);
        size_t position = offsetof(kn_vertex, position), color = offsetof(kn_vertex, color);
        gl->BindVertexArray(renderer->vertex_arrays2[kind]);
        gl->BindBuffer(GL_ARRAY_BUFFER, renderer->streams[KN_STREAM_VERTICES]);
        kn_gl_attribute(gl, KN_AT_POSITION, KN_GL_VEC2, stride, position, is_line);
        kn_gl_attribute(gl, KN_AT_COLOR, KN_GL_COLOR, stride, color, is_line);
        if (is_line) {
            kn_gl_attribute(gl, KN_AT_END, KN_GL_VEC2, stride, sizeof(kn_vertex) + position, 1);
            kn_gl_attribute(gl, KN_AT_TINT, KN_GL_COLOR, stride, sizeof(kn_vertex) + color, 1);
        } else if (kind == KN_PROGRAM_QUADS) {
            kn_gl_attribute(gl, KN_AT_UV, KN_GL_VEC2, stride, offsetof(kn_vertex, uv), 0);
            gl->BindBuffer(GL_ARRAY_BUFFER, renderer->streams[KN_STREAM_TEXELS]);
            kn_gl_attribute(gl, KN_AT_TEXELS, KN_GL_SHORTS, sizeof(texel_range), 0, 0);
        }
    }
}

void kn_use_blend(const kn_gl *gl, kn_blend blend) {
    gl->Enable(GL_BLEND);
    if (blend == KN_BLEND_ADD)
        gl->BlendFuncSeparate(GL_ONE, GL_ONE, GL_ONE, GL_ONE);
    else if (blend == KN_BLEND_MULTIPLY)
        gl->BlendFuncSeparate(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    else
        gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

// Unlike fminf and fmaxf, these are one instruction each.
static float lesser(float a, float b) {
    return a < b ? a : b;
}

static float greater(float a, float b) {
    return a > b ? a : b;
}

static void span_texels(float a, float b, float c, float d, float size, uint16_t *first, uint16_t *last) {
    // A uv that is meant to be on the edge of a texel may miss it by rounding.
    const float slack = 1.0f / 64;
    float low = greater(lesser(lesser(a, b), lesser(c, d)) * size + slack, 0);
    float high = greater(greater(greater(a, b), greater(c, d)) * size - slack, low);
    *first = (uint16_t)lesser(low, size - 1);
    *last = (uint16_t)lesser(high, size - 1);
}

static bool draw_quads(kn_renderer *renderer, const kn_batch2 *batch) {
    const kn_gl *gl = &renderer->gl;
    const kn_gl_texture *texture = kn_bind_sprite_image(renderer, batch->image);
    size_t size = (size_t)batch->vertex_count * sizeof(texel_range);
    if (!texture || !kn_block_reserve(&renderer->def.allocator, &renderer->scratch, size)) return false;

    texel_range *ranges = renderer->scratch.bytes;
    float width = (float)texture->width, height = (float)texture->height;
    for (int32_t i = 0; i + 3 < batch->vertex_count; i += 4) {
        const kn_vertex *v = batch->vertices + i;
        texel_range range;
        span_texels(v[0].uv.x, v[1].uv.x, v[2].uv.x, v[3].uv.x, width, &range.left, &range.right);
        span_texels(v[0].uv.y, v[1].uv.y, v[2].uv.y, v[3].uv.y, height, &range.top, &range.bottom);
        ranges[i] = ranges[i + 1] = ranges[i + 2] = ranges[i + 3] = range;
    }
    kn_gl_stream(gl, GL_ARRAY_BUFFER, renderer->streams[KN_STREAM_TEXELS], ranges, batch->vertex_count,
                 sizeof *ranges);
    kn_gl_stream(gl, GL_ELEMENT_ARRAY_BUFFER, renderer->streams[KN_STREAM_INDICES], batch->indices,
                 batch->index_count, sizeof *batch->indices);
    gl->Uniform1f(renderer->program->nudge, texture->smooth ? 0 : 1.0f / 128);
    gl->DrawElements(GL_TRIANGLES, batch->index_count, GL_UNSIGNED_INT, NULL);
    return true;
}

bool kn_draw_batch2(kn_renderer *renderer, const kn_batch2 *batch) {
    const kn_gl *gl = &renderer->gl;
    if (kn_use_program(renderer, (kn_program_kind)batch->kind)) {
        kn_gl_box box = renderer->box;
        gl->Uniform4f(renderer->program->viewport, (float)box.x,
                      (float)(renderer->screen_height - box.y - box.height), (float)box.width,
                      (float)box.height);
        gl->Uniform1f(renderer->program->line_width, renderer->list->pixel_ratio);
        gl->BindVertexArray(renderer->vertex_arrays2[batch->kind]);
    }
    kn_use_blend(gl, batch->blend);
    kn_gl_stream(gl, GL_ARRAY_BUFFER, renderer->streams[KN_STREAM_VERTICES], batch->vertices,
                 batch->vertex_count, sizeof *batch->vertices);

    if (batch->kind == KN_BATCH_TRIANGLES)
        gl->DrawArrays(GL_TRIANGLES, 0, batch->vertex_count);
    else if (batch->kind == KN_BATCH_LINES)
        gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, batch->vertex_count / 2);
    else if (!draw_quads(renderer, batch))
        return false;
    renderer->draw_calls++;
    return true;
}
