// The renderer's state, and the functions that its files share.
#ifndef KN_APP_RENDERER_H
#define KN_APP_RENDERER_H

#include "app/render/programs.h"
#include "app/support.h"

#include <kaname/model.h>

#define KN_WRAP_COUNT 3

typedef struct kn_texture {
    GLuint name; ///< 0 if the image is too large for the driver.
    int32_t width, height;
    uint32_t revision;
    bool smooth, has_mipmaps;
} kn_texture;

typedef enum kn_texture_use {
    KN_TEXTURE_SPRITE,
    KN_TEXTURE_MESH,
    /// A separate copy, since premultiplying loses the colours of transparent pixels.
    KN_TEXTURE_OPAQUE_MESH
} kn_texture_use;

/// The GL objects of one asset, whose user value is the upload's index plus one.
typedef struct kn_upload {
    kn_asset asset;
    uint32_t next_free; ///< Likewise an index plus one.
    kn_texture premultiplied, opaque;
    GLuint vertex_array, buffers[5];
    uint32_t mesh_revision;
} kn_upload;

typedef enum kn_filtering {
    KN_FILTER_NEAREST,
    KN_FILTER_LINEAR,
    KN_FILTER_MIPMAPS,
    KN_FILTER_COUNT
} kn_filtering;

typedef enum kn_stream {
    KN_STREAM_VERTICES,
    KN_STREAM_TEXELS,
    KN_STREAM_INDICES,
    KN_STREAM_INSTANCES,
    KN_STREAM_COUNT
} kn_stream;

struct kn_renderer {
    kn_world *world;
    kn_renderer_def def;
    kn_gl gl;
    kn_lighting lighting;

    kn_program programs[KN_PROGRAM_COUNT];
    GLuint streams[KN_STREAM_COUNT];
    GLuint vertex_arrays2[KN_PROGRAM_MESH];
    GLuint samplers[KN_FILTER_COUNT][KN_WRAP_COUNT][KN_WRAP_COUNT]; ///< Made when first used.
    kn_texture white, checker;

    kn_block uploads;
    uint32_t upload_count, first_free_upload;
    kn_block scratch;

    // The state of the list that is being drawn
    const kn_draw_list *list;
    kn_gl_box box;
    int32_t screen_height;
    const kn_program *program;
    int32_t draw_calls;
};

// The functions below return null or false if memory runs out.

// uploads.c

void kn_uploads_open(kn_renderer *renderer);
void kn_uploads_close(kn_renderer *renderer);
kn_upload *kn_upload_of(kn_renderer *renderer, kn_asset asset);

/// Binds the mesh's vertex array, uploading it first if need be.
bool kn_bind_mesh(kn_renderer *renderer, kn_asset mesh);

// textures.c

void kn_textures_open(kn_renderer *renderer);
void kn_textures_close(kn_renderer *renderer);

/// Binds the image and a sampler, uploading the image first if needed. The null image is white. The result is
/// valid until the next upload.
const kn_texture *kn_bind_image(kn_renderer *renderer, kn_asset image, kn_texture_use use, kn_wrap wrap_u,
                                kn_wrap wrap_v);

// batches2.c and meshes.c

void kn_batches2_open(kn_renderer *renderer);
bool kn_draw_batch2(kn_renderer *renderer, const kn_batch2 *batch);
bool kn_draw_mesh(kn_renderer *renderer, const kn_batch3 *batch);

/// Returns whether the program changed, and so needs the list's uniforms.
static inline bool kn_use_program(kn_renderer *renderer, kn_program_kind kind) {
    if (renderer->program == &renderer->programs[kind]) return false;
    renderer->program = &renderer->programs[kind];
    renderer->gl.UseProgram(renderer->program->name);
    return true;
}

void kn_use_blend(const kn_gl *gl, kn_blend blend);

#endif
