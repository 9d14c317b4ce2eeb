// The renderer's state, and the functions that its files share.
#ifndef KN_APP_RENDERER_H
#define KN_APP_RENDERER_H

#include "app/render/programs.h"
#include "app/support.h"

#include <kaname/model.h>

typedef struct kn_gl_texture {
    GLuint name; ///< 0 if the driver cannot take the image.
    int32_t width, height;
    uint32_t revision;
    bool smooth, has_mipmaps, is_reported;
} kn_gl_texture;

/// An image is uploaded once for each of these that it is drawn in.
typedef enum kn_texel_format {
    KN_TEXELS_SPRITE,      ///< Premultiplied, and filtered, as sRGB values.
    KN_TEXELS_TRANSLUCENT, ///< Premultiplied, and filtered, in linear light.
    KN_TEXELS_OPAQUE, ///< Filtered in linear light. Transparent pixels keep the colour that premultiplying
                      ///< loses.
    KN_TEXEL_FORMAT_COUNT
} kn_texel_format;

/// The GL objects of one asset, whose user value is the upload's index plus one.
typedef struct kn_upload {
    kn_asset asset;
    uint32_t next_free; ///< Likewise an index plus one.
    kn_gl_texture textures[KN_TEXEL_FORMAT_COUNT];
    GLuint vertex_array, buffers[6]; ///< 0 if the driver had no room for the mesh.
    uint32_t mesh_revision;
    bool is_mesh_reported;
} kn_upload;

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
    /// By mag filter, min filter, mipmap filter and wrap modes. Each is made when first used.
    GLuint samplers[2][2][KN_MIPMAP_NONE + 1][KN_WRAP_MIRROR + 1][KN_WRAP_MIRROR + 1];
    kn_gl_texture white, checker;
    kn_block faded; ///< A table for premultiplying in linear light, made when first used.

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

/// Reports an asset that the driver cannot take, unless `*is_reported`, which it sets.
void kn_report_upload(const kn_renderer *renderer, bool *is_reported, const char *noun, const char *name,
                      const char *outcome);

/// Binds the mesh's vertex array, uploading it first if need be. The result is valid until the next upload.
const kn_upload *kn_bind_mesh(kn_renderer *renderer, kn_asset mesh);

// textures.c

void kn_textures_open(kn_renderer *renderer);
void kn_textures_close(kn_renderer *renderer);

// These bind an image and a sampler, uploading the image first if needed. The null image is white.

/// Binds to unit 0, which must be active. The result is valid until the next upload.
const kn_gl_texture *kn_bind_sprite_image(kn_renderer *renderer, kn_asset image);

/// No filter of `texture` may be automatic.
bool kn_bind_texture(kn_renderer *renderer, GLuint unit, const kn_texture *texture, kn_texel_format format);

float kn_srgb_to_linear(uint8_t value);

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
