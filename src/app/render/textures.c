// Images as textures, and the samplers that read them.
#include "app/render/renderer.h"

#include <math.h>
#include <stdio.h>

#define STRIP_PIXELS (4 * KN_MAX_IMAGE_SIDE)
#define CHECKER_SIDE 8

static const kn_texture_filters sharp = { KN_FILTER_NEAREST, KN_FILTER_NEAREST, KN_MIPMAP_NONE };

/// Allocates the texture's storage, and fills it unless `pixels` is null.
static void allocate_texture(const kn_gl *gl, kn_gl_texture *texture, GLint gl_format, int32_t width,
                             int32_t height, const kn_color *pixels) {
    if (!texture->name) gl->GenTextures(1, &texture->name);
    gl->BindTexture(GL_TEXTURE_2D, texture->name);
    gl->TexImage2D(GL_TEXTURE_2D, 0, gl_format, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    texture->width = width;
    texture->height = height;
    texture->has_mipmaps = false;
}

// These two serve every format, since 0 and 255 are the same in linear light.
void kn_textures_open(kn_renderer *renderer) {
    kn_color checker[CHECKER_SIDE * CHECKER_SIDE];
    for (int i = 0; i < CHECKER_SIDE * CHECKER_SIDE; i++)
        checker[i] = (i + i / CHECKER_SIDE) % 2 ? kn_color_black : kn_rgb(0xFF00FF);
    allocate_texture(&renderer->gl, &renderer->checker, GL_RGBA8, CHECKER_SIDE, CHECKER_SIDE, checker);
    allocate_texture(&renderer->gl, &renderer->white, GL_RGBA8, 1, 1, &kn_color_white);
}

void kn_textures_close(kn_renderer *renderer) {
    const kn_gl *gl = &renderer->gl;
    gl->DeleteTextures(1, &renderer->checker.name);
    gl->DeleteTextures(1, &renderer->white.name);
    gl->DeleteSamplers(sizeof renderer->samplers / sizeof(GLuint), (GLuint *)renderer->samplers);
    kn_block_release(&renderer->def.allocator, &renderer->faded);
}

// Texels

float kn_srgb_to_linear(uint8_t value) {
    float fraction = (float)value / 255;
    return fraction < 0.04045f ? fraction / 12.92f : powf((fraction + 0.055f) / 1.055f, 2.4f);
}

static uint8_t linear_to_srgb(float light) {
    return (uint8_t)lroundf(255 *
                            (light < 0.0031308f ? light * 12.92f : 1.055f * powf(light, 1 / 2.4f) - 0.055f));
}

/// Tabulates each sRGB value times each alpha, multiplied in linear light.
static bool make_faded_table(kn_renderer *renderer) {
    if (renderer->faded.bytes) return true;
    if (!kn_block_reserve(&renderer->def.allocator, &renderer->faded, sizeof(uint8_t[256][256])))
        return false;
    uint8_t(*faded)[256] = renderer->faded.bytes;
    for (int value = 0; value < 256; value++) {
        float light = kn_srgb_to_linear((uint8_t)value);
        for (int alpha = 0; alpha < 256; alpha++)
            faded[alpha][value] = linear_to_srgb(light * (float)alpha / 255);
    }
    return true;
}

static uint8_t scaled(uint8_t value, uint8_t alpha) {
    return (uint8_t)((value * alpha + 127) / 255);
}

/// With premultiplied alpha, a transparent pixel adds no colour to its neighbours under filtering.
static kn_color convert(const kn_renderer *renderer, kn_color c, kn_texel_format format) {
    if (format == KN_TEXELS_OPAQUE) return (kn_color){ c.r, c.g, c.b, 255 };
    if (format == KN_TEXELS_SPRITE)
        return (kn_color){ scaled(c.r, c.a), scaled(c.g, c.a), scaled(c.b, c.a), c.a };
    const uint8_t *faded = ((uint8_t(*)[256])renderer->faded.bytes)[c.a];
    return (kn_color){ faded[c.r], faded[c.g], faded[c.b], c.a };
}

// Uploading

/// Takes the driver's answer to an allocation. GL leaves a texture undefined once memory has run out.
static void check_video_memory(kn_renderer *renderer, kn_gl_texture *texture, const kn_image_def *image) {
    if (kn_gl_take_error(&renderer->gl) != GL_OUT_OF_MEMORY) return;
    renderer->gl.DeleteTextures(1, &texture->name);
    *texture = (kn_gl_texture){ .revision = texture->revision, .is_reported = texture->is_reported };
    kn_report_upload(renderer, &texture->is_reported, "the image", image->name,
                     "is drawn as a checker, since video memory has run out; use fewer or smaller images");
}

/// A strip at a time, so that a large image needs no second copy.
static void fill_texture(const kn_renderer *renderer, const kn_image_def *image, kn_texel_format format) {
    kn_color *strip = renderer->scratch.bytes;
    int32_t rows = STRIP_PIXELS / image->width;
    for (int32_t top = 0; top < image->height; top += rows) {
        if (rows > image->height - top) rows = image->height - top;
        for (int32_t i = 0; i < rows * image->width; i++)
            strip[i] = convert(renderer, image->pixels[top * image->width + i], format);
        renderer->gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, top, image->width, rows, GL_RGBA, GL_UNSIGNED_BYTE,
                                   strip);
    }
}

static bool upload_image(kn_renderer *renderer, kn_gl_texture *texture, const kn_image_def *image,
                         kn_texel_format format) {
    const kn_gl *gl = &renderer->gl;
    if (image->width > gl->max_texture_side || image->height > gl->max_texture_side) {
        char outcome[128];
        snprintf(outcome, sizeof outcome,
                 "is drawn as a checker, since the graphics driver takes none over %d pixels a side; make it "
                 "smaller",
                 (int)gl->max_texture_side);
        kn_report_upload(renderer, &texture->is_reported, "the image", image->name, outcome);
        return true;
    }
    if (!kn_block_reserve(&renderer->def.allocator, &renderer->scratch, sizeof(kn_color[STRIP_PIXELS])) ||
        (format == KN_TEXELS_TRANSLUCENT && !make_faded_table(renderer)))
        return false;

    // Asking for errors waits for the GPU, so an image that only changes keeps its storage and does not ask.
    bool is_new = texture->width != image->width || texture->height != image->height;
    if (is_new) {
        kn_gl_take_error(gl);
        allocate_texture(gl, texture, format == KN_TEXELS_SPRITE ? GL_RGBA8 : GL_SRGB8_ALPHA8, image->width,
                         image->height, NULL);
    }
    gl->BindTexture(GL_TEXTURE_2D, texture->name);
    fill_texture(renderer, image, format);
    if (texture->has_mipmaps) gl->GenerateMipmap(GL_TEXTURE_2D);
    texture->smooth = image->smooth;
    if (is_new) check_video_memory(renderer, texture, image); // Drivers may allocate only as it is filled.
    return true;
}

static void add_mipmaps(kn_renderer *renderer, kn_gl_texture *texture, const kn_image_def *image) {
    const kn_gl *gl = &renderer->gl;
    kn_gl_take_error(gl);
    gl->BindTexture(GL_TEXTURE_2D, texture->name);
    gl->GenerateMipmap(GL_TEXTURE_2D);
    texture->has_mipmaps = true;
    check_video_memory(renderer, texture, image);
}

static kn_gl_texture *texture_of(kn_renderer *renderer, kn_asset image, kn_texel_format format,
                                 bool needs_mipmaps) {
    if (!image.bits) return &renderer->white;
    kn_image_def def = kn_image_get(renderer->world, image);
    if (!def.pixels) return &renderer->checker;

    kn_upload *upload = kn_upload_of(renderer, image);
    if (!upload) return NULL;
    kn_gl_texture *texture = &upload->textures[format];
    uint32_t revision = kn_asset_revision(renderer->world, image);
    if (texture->revision != revision && !upload_image(renderer, texture, &def, format)) return NULL;
    texture->revision = revision;
    if (texture->name && needs_mipmaps && !texture->has_mipmaps) add_mipmaps(renderer, texture, &def);
    return texture->name ? texture : &renderer->checker;
}

// Binding

static GLuint sampler_for(kn_renderer *renderer, kn_texture_filters filters, kn_wrap wrap_u, kn_wrap wrap_v) {
    static const GLint gl_filters[][2] = {
        [KN_MIPMAP_NEAREST] = { GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST },
        [KN_MIPMAP_LINEAR] = { GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR },
        [KN_MIPMAP_NONE] = { GL_NEAREST, GL_LINEAR },
    };
    static const GLint wraps[] = { [KN_WRAP_REPEAT] = GL_REPEAT,
                                   [KN_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                   [KN_WRAP_MIRROR] = GL_MIRRORED_REPEAT };
    const kn_gl *gl = &renderer->gl;
    bool is_mag_linear = filters.mag == KN_FILTER_LINEAR, is_min_linear = filters.min == KN_FILTER_LINEAR;
    GLuint *sampler = &renderer->samplers[is_mag_linear][is_min_linear][filters.mipmap][wrap_u][wrap_v];
    if (*sampler) return *sampler;
    gl->GenSamplers(1, sampler);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, gl_filters[KN_MIPMAP_NONE][is_mag_linear]);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, gl_filters[filters.mipmap][is_min_linear]);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wraps[wrap_u]);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wraps[wrap_v]);
    return *sampler;
}

// Sprites take no mipmaps, which would mix the cells of an atlas.
const kn_gl_texture *kn_bind_sprite_image(kn_renderer *renderer, kn_asset image) {
    static const kn_texture_filters smooth = { KN_FILTER_LINEAR, KN_FILTER_LINEAR, KN_MIPMAP_NONE };
    const kn_gl *gl = &renderer->gl;
    const kn_gl_texture *texture = texture_of(renderer, image, KN_TEXELS_SPRITE, false);
    if (!texture) return NULL;
    gl->BindTexture(GL_TEXTURE_2D, texture->name);
    gl->BindSampler(0, sampler_for(renderer, texture->smooth ? smooth : sharp, KN_WRAP_CLAMP, KN_WRAP_CLAMP));
    return texture;
}

bool kn_bind_texture(kn_renderer *renderer, GLuint unit, const kn_texture *texture, kn_texel_format format) {
    const kn_gl *gl = &renderer->gl;
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    const kn_gl_texture *uploaded =
        texture_of(renderer, texture->image, format, texture->filters.mipmap != KN_MIPMAP_NONE);
    if (!uploaded) return false;
    bool is_stand_in = uploaded == &renderer->white || uploaded == &renderer->checker;
    gl->BindTexture(GL_TEXTURE_2D, uploaded->name);
    gl->BindSampler(unit, sampler_for(renderer, is_stand_in ? sharp : texture->filters, texture->wrap_u,
                                      texture->wrap_v));
    return true;
}
