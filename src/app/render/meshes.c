// Drawing 3D batches.
#include "app/render/renderer.h"

#include <kaname/entity.h>
#include <kaname/transform.h>

static void set_color(const kn_gl *gl, GLint uniform, kn_color color) {
    gl->Uniform4f(uniform, kn_srgb_to_linear(color.r), kn_srgb_to_linear(color.g), kn_srgb_to_linear(color.b),
                  (float)color.a / 255);
}

/// The light in camera space: its position, or with a w of 0 the direction towards it.
static kn_vec4 lamp_of(const kn_renderer *renderer) {
    const kn_lighting *lighting = &renderer->lighting;
    if (kn_entity_is_alive(renderer->world, lighting->source)) {
        kn_vec3 at = kn_entity_world_center3(renderer->world, lighting->source);
        return kn_mat4_apply(renderer->list->view, (kn_vec4){ at.x, at.y, at.z, 1 });
    }
    kn_vec3 direction = kn_vec3_normalize(lighting->direction);
    // A little from the left too, so that the sides of a box differ.
    if (kn_vec3_dot(direction, direction) == 0) return (kn_vec4){ -0.35f, 0.6f, 0.72f, 0 };
    return kn_mat4_apply(renderer->list->view, (kn_vec4){ -direction.x, -direction.y, -direction.z, 0 });
}

static void set_scene(const kn_renderer *renderer) {
    const kn_gl *gl = &renderer->gl;
    const kn_program *program = renderer->program;
    gl->UniformMatrix4fv(program->view, 1, false, renderer->list->view.m);
    gl->UniformMatrix4fv(program->projection, 1, false, renderer->list->projection.m);
    kn_vec4 lamp = lamp_of(renderer);
    gl->Uniform4f(program->lamp, lamp.x, lamp.y, lamp.z, lamp.w);
    set_color(gl, program->lamp_color, renderer->lighting.lamp);
    set_color(gl, program->ambient_color, renderer->lighting.ambient);
    for (GLint unit = 0; unit < KN_GL_TEXTURE_UNITS; unit++)
        gl->Uniform1i(program->textures[unit].image, unit);
}

static bool set_texture(kn_renderer *renderer, kn_texture_slot slot, const kn_texture *texture,
                        kn_texel_format format) {
    const kn_gl *gl = &renderer->gl;
    kn_affine2 m = kn_uv_mapping_matrix(texture->mapping);
    const float columns[] = { m.x.x, m.x.y, m.y.x, m.y.y, m.origin.x, m.origin.y };
    gl->Uniform1i(renderer->program->textures[slot].uv_set, texture->mapping.uv_set);
    gl->UniformMatrix3x2fv(renderer->program->textures[slot].uv_matrix, 1, false, columns);
    return kn_bind_texture(renderer, slot, texture, format);
}

static bool set_material(kn_renderer *renderer, const kn_batch3 *batch) {
    const kn_gl *gl = &renderer->gl;
    const kn_program *program = renderer->program;
    kn_material_def material = kn_material_get(renderer->world, batch->material);
    bool is_blend = material.alpha_mode == KN_ALPHA_BLEND;
    float cutoff = 0;
    if (material.alpha_mode == KN_ALPHA_MASK) cutoff = kn_material_cutoff(renderer->world, batch->material);

    set_color(gl, program->base_color, kn_material_color(renderer->world, batch->material));
    gl->Uniform4f(program->emission, material.emission.x, material.emission.y, material.emission.z, 0);
    // An alpha equal to the cutoff is opaque, though interpolation may round it down a little.
    gl->Uniform1f(program->cutoff, cutoff * 0.99999f);
    gl->Uniform1i(program->uses_alpha, is_blend);
    gl->Uniform1i(program->is_lit, !material.unlit);
    kn_gl_switch(gl, GL_CULL_FACE, !material.double_sided);

    kn_texture base = kn_material_texture(renderer->world, batch->material, KN_TEXTURE_BASE_COLOR);
    kn_texture emission = kn_material_texture(renderer->world, batch->material, KN_TEXTURE_EMISSION);
    base.image = batch->image;
    return set_texture(renderer, KN_TEXTURE_BASE_COLOR, &base,
                       is_blend || cutoff > 0 ? KN_TEXELS_TRANSLUCENT : KN_TEXELS_OPAQUE) &&
           set_texture(renderer, KN_TEXTURE_EMISSION, &emission, KN_TEXELS_OPAQUE);
}

bool kn_draw_mesh(kn_renderer *renderer, const kn_batch3 *batch) {
    const kn_gl *gl = &renderer->gl;
    // Freed since the list was built.
    if (kn_asset_kind_of(renderer->world, batch->mesh) != KN_ASSET_MESH) return true;
    if (kn_use_program(renderer, KN_PROGRAM_MESH)) set_scene(renderer);
    const kn_upload *upload = set_material(renderer, batch) ? kn_bind_mesh(renderer, batch->mesh) : NULL;
    if (!upload) return false;
    if (!upload->vertex_array) return true;

    gl->FrontFace(batch->reverse_winding ? GL_CW : GL_CCW);
    gl->DepthMask(!batch->is_blended);
    if (batch->is_blended)
        kn_use_blend(gl, KN_BLEND_NORMAL);
    else
        gl->Disable(GL_BLEND);
    kn_gl_stream(gl, GL_ARRAY_BUFFER, renderer->streams[KN_STREAM_INSTANCES], batch->instances,
                 batch->instance_count, sizeof *batch->instances);
    gl->DrawElementsInstanced(GL_TRIANGLES, 3 * batch->triangle_count, GL_UNSIGNED_INT,
                              kn_gl_offset((size_t)batch->first_triangle * sizeof(uint32_t[3])),
                              batch->instance_count);
    renderer->draw_calls++;
    return true;
}
