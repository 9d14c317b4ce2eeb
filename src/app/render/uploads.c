// Which GL objects belong to which asset, and the buffers of meshes.
#include "app/render/renderer.h"
#include "file/file.h"

#include <string.h>

/// Null for a user value that the renderer did not set.
static kn_upload *upload_at(const kn_renderer *renderer, uint64_t user) {
    if (user == 0 || user > renderer->upload_count) return NULL;
    kn_upload *upload = (kn_upload *)renderer->uploads.bytes + (user - 1);
    return upload->asset.bits ? upload : NULL;
}

static void forget_mesh(const kn_gl *gl, kn_upload *upload) {
    gl->DeleteVertexArrays(1, &upload->vertex_array);
    gl->DeleteBuffers(KN_COUNT_OF(upload->buffers), upload->buffers);
    upload->vertex_array = 0;
    memset(upload->buffers, 0, sizeof upload->buffers);
}

static void forget(kn_asset_kind kind, uint64_t user, void *context) {
    (void)kind;
    kn_renderer *renderer = context;
    kn_upload *upload = upload_at(renderer, user);
    if (!upload) return;
    for (int format = 0; format < KN_TEXEL_FORMAT_COUNT; format++)
        renderer->gl.DeleteTextures(1, &upload->textures[format].name);
    forget_mesh(&renderer->gl, upload);
    *upload = (kn_upload){ .next_free = renderer->first_free_upload };
    renderer->first_free_upload = (uint32_t)user;
}

void kn_uploads_open(kn_renderer *renderer) {
    kn_world_set_asset_hook(renderer->world, forget, renderer);
}

void kn_uploads_close(kn_renderer *renderer) {
    kn_world_set_asset_hook(renderer->world, NULL, NULL);
    for (uint32_t user = 1; user <= renderer->upload_count; user++) {
        const kn_upload *upload = upload_at(renderer, user);
        if (upload && kn_asset_user(renderer->world, upload->asset) == user)
            kn_asset_set_user(renderer->world, upload->asset, 0);
        forget(KN_ASSET_NONE, user, renderer);
    }
    kn_block_release(&renderer->def.allocator, &renderer->uploads);
}

kn_upload *kn_upload_of(kn_renderer *renderer, kn_asset asset) {
    kn_upload *upload = upload_at(renderer, kn_asset_user(renderer->world, asset));
    if (upload && upload->asset.bits == asset.bits) return upload;

    uint32_t user = renderer->first_free_upload;
    if (!user) {
        size_t size = (renderer->upload_count + (size_t)1) * sizeof *upload;
        if (!kn_block_reserve(&renderer->def.allocator, &renderer->uploads, size)) return NULL;
        user = ++renderer->upload_count;
    }
    upload = (kn_upload *)renderer->uploads.bytes + (user - 1);
    renderer->first_free_upload = upload->next_free;
    *upload = (kn_upload){ .asset = asset };
    kn_asset_set_user(renderer->world, asset, user);
    return upload;
}

void kn_report_upload(const kn_renderer *renderer, bool *is_reported, const char *noun, const char *name,
                      const char *outcome) {
    if (*is_reported) return;
    *is_reported = true;
    char escaped[256];
    kn_copy_escaped(escaped, sizeof escaped, name, "\"");
    kn_app_fail(renderer->world, KN_ERROR_DEVICE, "kn_renderer_draw: %s \"%s\" %s", noun, escaped, outcome);
}

static void upload_mesh(const kn_renderer *renderer, kn_upload *upload) {
    const kn_gl *gl = &renderer->gl;
    kn_mesh_def mesh = kn_mesh_get(renderer->world, upload->asset);
    const struct {
        const void *items;
        size_t item_size;
        kn_gl_format format;
        GLuint location;
    } arrays[] = { { mesh.positions, sizeof(kn_vec3), KN_GL_VEC3, KN_AT_POSITION },
                   { mesh.colors, sizeof(kn_color), KN_GL_COLOR, KN_AT_COLOR },
                   { mesh.uvs, sizeof(kn_vec2), KN_GL_VEC2, KN_AT_UV },
                   { mesh.second_uvs, sizeof(kn_vec2), KN_GL_VEC2, KN_AT_SECOND_UV },
                   { mesh.normals, sizeof(kn_vec3), KN_GL_VEC3, KN_AT_NORMAL } };

    forget_mesh(gl, upload);
    kn_gl_take_error(gl);
    gl->GenVertexArrays(1, &upload->vertex_array);
    gl->GenBuffers(KN_COUNT_OF(upload->buffers), upload->buffers);
    gl->BindVertexArray(upload->vertex_array);
    for (size_t at = 0; at < KN_COUNT_OF(arrays); at++) {
        if (!arrays[at].items) continue;
        gl->BindBuffer(GL_ARRAY_BUFFER, upload->buffers[at]);
        gl->BufferData(GL_ARRAY_BUFFER, mesh.vertex_count * (ptrdiff_t)arrays[at].item_size, arrays[at].items,
                       GL_STATIC_DRAW);
        kn_gl_attribute(gl, arrays[at].location, arrays[at].format, arrays[at].item_size, 0, 0);
    }
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, upload->buffers[KN_COUNT_OF(arrays)]);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, mesh.triangle_count * (ptrdiff_t)sizeof(uint32_t[3]),
                   mesh.triangles, GL_STATIC_DRAW);

    gl->BindBuffer(GL_ARRAY_BUFFER, renderer->streams[KN_STREAM_INSTANCES]);
    kn_gl_attribute(gl, KN_AT_TINT, KN_GL_COLOR, sizeof(kn_instance), offsetof(kn_instance, color), 1);
    for (GLuint column = 0; column < 4; column++)
        kn_gl_attribute(gl, KN_AT_MATRIX + column, KN_GL_VEC3, sizeof(kn_instance),
                        offsetof(kn_instance, matrix) + column * sizeof(kn_vec3), 1);

    if (kn_gl_take_error(gl) != GL_OUT_OF_MEMORY) return;
    forget_mesh(gl, upload);
    kn_report_upload(renderer, &upload->is_mesh_reported, "the mesh", mesh.name,
                     "is not drawn, since video memory has run out; use fewer or smaller meshes and images");
}

const kn_upload *kn_bind_mesh(kn_renderer *renderer, kn_asset mesh) {
    const kn_gl *gl = &renderer->gl;
    kn_upload *upload = kn_upload_of(renderer, mesh);
    if (!upload) return NULL;
    uint32_t revision = kn_asset_revision(renderer->world, mesh);
    if (upload->mesh_revision != revision) upload_mesh(renderer, upload);
    upload->mesh_revision = revision;
    gl->BindVertexArray(upload->vertex_array);

    // Defaults for the attributes that a mesh lacks. A draw that has the array may leave them undefined.
    gl->VertexAttrib4f(KN_AT_COLOR, 1, 1, 1, 1);
    gl->VertexAttrib4f(KN_AT_UV, 0, 0, 0, 0);
    gl->VertexAttrib4f(KN_AT_SECOND_UV, 0, 0, 0, 0);
    gl->VertexAttrib4f(KN_AT_NORMAL, 0, 0, 0, 0);
    return upload;
}
