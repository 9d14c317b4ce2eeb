// Images as textures, and the samplers that read them.
#include "app/render/renderer.h"
#include "file/file.h"

#define STRIP_PIXELS (4 * KN_MAX_IMAGE_SIDE)
#define CHECKER_SIDE 8

/// Allocates the texture's storage, and fills it unless `pixels` is null.
static void allocate_texture(const kn_gl *gl, kn_texture *texture, int32_t width, int32_t height,
                             const kn_color *pixels) {
    if (!texture->name) gl->GenTextures(1, &texture->name);
    gl->BindTexture(GL_TEXTURE_2D, texture->name);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    texture->width = width;
    texture->height = height;
    texture->has_mipmaps = false;
}

void kn_textures_open(kn_renderer *renderer) {
    kn_color checker[CHECKER_SIDE * CHECKER_SIDE];
    for (int i = 0; i < CHECKER_SIDE * CHECKER_SIDE; i++)
        checker[i] = (i + i / CHECKER_SIDE) % 2 ? kn_color_black : kn_rgb(0xFF00FF);
    allocate_texture(&renderer->gl, &renderer->checker, CHECKER_SIDE, CHECKER_SIDE, checker);
    allocate_texture(&renderer->gl, &renderer->white, 1, 1, &kn_color_white);
}

void kn_textures_close(kn_renderer *renderer) {
    const kn_gl *gl = &renderer->gl;
    gl->DeleteTextures(1, &renderer->checker.name);
    gl->DeleteTextures(1, &renderer->white.name);
    gl->DeleteSamplers(sizeof renderer->samplers / sizeof(GLuint), &renderer->samplers[0][0][0]);
}

static uint8_t scaled(uint8_t value, uint8_t alpha) {
    return (uint8_t)((value * alpha + 127) / 255);
}

/// With premultiplied alpha, a transparent pixel adds no colour to its neighbours under filtering.
static kn_color convert(kn_color c, kn_texture_use use) {
    if (use == KN_TEXTURE_OPAQUE_MESH) return (kn_color){ c.r, c.g, c.b, 255 };
    return (kn_color){ scaled(c.r, c.a), scaled(c.g, c.a), scaled(c.b, c.a), c.a };
}

/// A strip at a time, so that a large image needs no second copy.
static bool upload_image(kn_renderer *renderer, kn_texture *texture, const kn_image_def *image,
                         kn_texture_use use) {
    const kn_gl *gl = &renderer->gl;
    if (image->width > gl->max_texture_side || image->height > gl->max_texture_side) {
        char name[256];
        kn_copy_escaped(name, sizeof name, image->name, "\"");
        kn_app_fail(
            renderer->world, KN_ERROR_DEVICE,
            "kn_renderer_draw: the image \"%s\" is drawn as a checker, since the graphics driver takes "
            "none over %d pixels a side; make it smaller",
            name, (int)gl->max_texture_side);
        return true;
    }
    if (!kn_block_reserve(&renderer->def.allocator, &renderer->scratch, sizeof(kn_color[STRIP_PIXELS])))
        return false;

    allocate_texture(gl, texture, image->width, image->height, NULL);
    texture->smooth = image->smooth;
    kn_color *strip = renderer->scratch.bytes;
    int32_t rows = STRIP_PIXELS / image->width;
    for (int32_t top = 0; top < image->height; top += rows) {
        if (rows > image->height - top) rows = image->height - top;
        for (int32_t i = 0; i < rows * image->width; i++)
            strip[i] = convert(image->pixels[top * image->width + i], use);
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, top, image->width, rows, GL_RGBA, GL_UNSIGNED_BYTE, strip);
    }
    return true;
}

static kn_texture *texture_of(kn_renderer *renderer, kn_asset image, kn_texture_use use) {
    if (!image.bits) return &renderer->white;
    kn_image_def def = kn_image_get(renderer->world, image);
    if (!def.pixels) return &renderer->checker;

    kn_upload *upload = kn_upload_of(renderer, image);
    if (!upload) return NULL;
    kn_texture *texture = use == KN_TEXTURE_OPAQUE_MESH ? &upload->opaque : &upload->premultiplied;
    uint32_t revision = kn_asset_revision(renderer->world, image);
    if (texture->revision != revision && !upload_image(renderer, texture, &def, use)) return NULL;
    texture->revision = revision;
    return texture->name ? texture : &renderer->checker;
}

static GLuint sampler_for(kn_renderer *renderer, kn_filtering filtering, kn_wrap wrap_u, kn_wrap wrap_v) {
    static const GLint shrinking[] = { [KN_FILTER_NEAREST] = GL_NEAREST,
                                       [KN_FILTER_LINEAR] = GL_LINEAR,
                                       [KN_FILTER_MIPMAPS] = GL_LINEAR_MIPMAP_LINEAR };
    static const GLint wraps[] = { [KN_WRAP_REPEAT] = GL_REPEAT,
                                   [KN_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                   [KN_WRAP_MIRROR] = GL_MIRRORED_REPEAT };
    const kn_gl *gl = &renderer->gl;
    GLuint *sampler = &renderer->samplers[filtering][wrap_u][wrap_v];
    if (*sampler) return *sampler;
    gl->GenSamplers(1, sampler);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, shrinking[filtering]);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER,
                          filtering == KN_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wraps[wrap_u]);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wraps[wrap_v]);
    return *sampler;
}

const kn_texture *kn_bind_image(kn_renderer *renderer, kn_asset image, kn_texture_use use, kn_wrap wrap_u,
                                kn_wrap wrap_v) {
    const kn_gl *gl = &renderer->gl;
    kn_texture *texture = texture_of(renderer, image, use);
    if (!texture) return NULL;
    gl->BindTexture(GL_TEXTURE_2D, texture->name);

    // Sprites take no mipmaps, which would mix the cells of an atlas.
    kn_filtering filtering = KN_FILTER_NEAREST;
    if (texture->smooth) filtering = use == KN_TEXTURE_SPRITE ? KN_FILTER_LINEAR : KN_FILTER_MIPMAPS;
    if (filtering == KN_FILTER_MIPMAPS && !texture->has_mipmaps) {
        gl->GenerateMipmap(GL_TEXTURE_2D);
        texture->has_mipmaps = true;
    }
    gl->BindSampler(0, sampler_for(renderer, filtering, wrap_u, wrap_v));
    return texture;
}
