// Materials, and the textures, samplers and images that they use.
#include "io/gltf/gltf.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    FILTER_NEAREST = 9728,
    FILTER_LINEAR = 9729,
    FILTER_NEAREST_MIPMAP_NEAREST = 9984,
    FILTER_LINEAR_MIPMAP_NEAREST = 9985,
    FILTER_NEAREST_MIPMAP_LINEAR = 9986,
    FILTER_LINEAR_MIPMAP_LINEAR = 9987,
    WRAP_CLAMP = 33071,
    WRAP_MIRROR = 33648,
    PIXELS_PER_NUMBER =
        4 ///< An image's cost in the budget. Pixels may rightly be packed far tighter than vertices.
};

// NaN becomes 0.
static double clamp_fraction(float number) {
    return number > 0 ? fmin(number, 1) : 0;
}

static uint8_t to_byte(double fraction) {
    return (uint8_t)lround(fraction * 255);
}

static uint8_t to_srgb(float linear) {
    double light = clamp_fraction(linear);
    return to_byte(light < 0.0031308 ? light * 12.92 : 1.055 * pow(light, 1 / 2.4) - 0.055);
}

kn_color kn_gltf_color(const float *linear, size_t width) {
    return (kn_color){ to_srgb(linear[0]), to_srgb(linear[1]), to_srgb(linear[2]),
                       width > 3 ? to_byte(clamp_fraction(linear[3])) : 255 };
}

static kn_asset load_image(kn_gltf *gltf, kn_gltf_item image, bool smooth) {
    kn_load *load = gltf->load;
    kn_image_request request = { .smooth = smooth };
    const char *uri = kn_get_text(load, image.json, "uri", NULL);
    if (uri && !kn_gltf_read_data_uri(gltf, uri, &request.bytes)) {
        request.path = kn_gltf_path_of(gltf, uri);
        return kn_import_image(load, request);
    }
    if (!uri) request.bytes = kn_gltf_read_view(gltf, image.json).bytes;
    request.name =
        kn_import_part_name(load, kn_load_text(load, "image %zu%s", image.index, smooth ? "#smooth" : ""));
    kn_asset made = kn_import_image(load, request);
    // Many images may be views of the same bytes. An image in a data URI is bounded by the file's size.
    kn_image_def def = kn_image_get(load->world, made);
    if (!uri) kn_gltf_charge(gltf, (uint64_t)def.width * (uint64_t)def.height / PIXELS_PER_NUMBER);
    return made;
}

static kn_asset read_image(kn_gltf *gltf, const kn_value *texture, bool smooth) {
    kn_gltf_item image = kn_gltf_follow(gltf, texture, "source", KN_GLTF_IMAGE);
    if (!image.json) {
        kn_gltf_warn_once(gltf, KN_GLTF_WARNING_SOURCE, "a texture with no PNG or JPEG image is left out");
        return kn_asset_null;
    }
    kn_asset *known = &gltf->images[2 * image.index + smooth];
    if (!known->bits) *known = load_image(gltf, image, smooth);
    kn_gltf_close(gltf, image);
    return *known;
}

static kn_wrap read_wrap(kn_load *load, const kn_value *sampler, const char *key) {
    int64_t mode = kn_get_int(load, sampler, key, 0, INT32_MAX, 0);
    return mode == WRAP_CLAMP ? KN_WRAP_CLAMP : mode == WRAP_MIRROR ? KN_WRAP_MIRROR : KN_WRAP_REPEAT;
}

// What a sampler leaves out is automatic.
static kn_texture_filters read_filters(kn_load *load, const kn_value *sampler) {
    int64_t number = kn_get_int(load, sampler, "magFilter", 0, INT32_MAX, 0);
    kn_texel_filter mag = number == FILTER_NEAREST  ? KN_FILTER_NEAREST
                          : number == FILTER_LINEAR ? KN_FILTER_LINEAR
                                                    : KN_FILTER_AUTO;
    switch (kn_get_int(load, sampler, "minFilter", 0, INT32_MAX, 0)) {
    case FILTER_NEAREST: return (kn_texture_filters){ mag, KN_FILTER_NEAREST, KN_MIPMAP_NONE };
    case FILTER_LINEAR: return (kn_texture_filters){ mag, KN_FILTER_LINEAR, KN_MIPMAP_NONE };
    case FILTER_NEAREST_MIPMAP_NEAREST:
        return (kn_texture_filters){ mag, KN_FILTER_NEAREST, KN_MIPMAP_NEAREST };
    case FILTER_LINEAR_MIPMAP_NEAREST:
        return (kn_texture_filters){ mag, KN_FILTER_LINEAR, KN_MIPMAP_NEAREST };
    case FILTER_NEAREST_MIPMAP_LINEAR:
        return (kn_texture_filters){ mag, KN_FILTER_NEAREST, KN_MIPMAP_LINEAR };
    case FILTER_LINEAR_MIPMAP_LINEAR: return (kn_texture_filters){ mag, KN_FILTER_LINEAR, KN_MIPMAP_LINEAR };
    default: return (kn_texture_filters){ .mag = mag };
    }
}

// Everything but the mapping. `reference` may be null.
static kn_texture read_texture(kn_gltf *gltf, const kn_value *reference) {
    kn_load *load = gltf->load;
    kn_texture made = { 0 };
    if (!reference) return made;
    kn_require_key(load, reference, "index");
    kn_gltf_item texture = kn_gltf_follow(gltf, reference, "index", KN_GLTF_TEXTURE);
    kn_gltf_item sampler = kn_gltf_follow(gltf, texture.json, "sampler", KN_GLTF_SAMPLER);
    made.filters = read_filters(load, sampler.json);
    made.wrap_u = read_wrap(load, sampler.json, "wrapS");
    made.wrap_v = read_wrap(load, sampler.json, "wrapT");
    kn_gltf_close(gltf, sampler);
    made.image = read_image(gltf, texture.json, made.filters.mag != KN_FILTER_NEAREST);
    kn_gltf_close(gltf, texture);
    return made;
}

// Its `uv_set` is the file's, which may be any number.
static kn_uv_mapping read_mapping(kn_gltf *gltf, const kn_value *reference) {
    kn_load *load = gltf->load;
    const kn_value *transform = kn_gltf_extension(gltf, reference, "KHR_texture_transform");
    int64_t set = kn_get_int(load, reference, "texCoord", 0, INT32_MAX, 0);
    float offset[2] = { 0, 0 }, scale[2] = { 1, 1 };
    set = kn_get_int(load, transform, "texCoord", 0, INT32_MAX, set);
    kn_get_floats(load, transform, "offset", 2, 2, offset);
    kn_get_floats(load, transform, "scale", 2, 2, scale);
    return (kn_uv_mapping){ .uv_set = (int32_t)set,
                            .offset = { offset[0], offset[1] },
                            .angle = kn_get_float(load, transform, "rotation", 0),
                            .scale = { kn_literal(scale[0]), kn_literal(scale[1]) } };
}

static bool have_same_transform(kn_uv_mapping a, kn_uv_mapping b) {
    return a.offset.x == b.offset.x && a.offset.y == b.offset.y && a.angle == b.angle &&
           a.scale.x == b.scale.x && a.scale.y == b.scale.y;
}

// The base colour's mapping is baked into the mesh's first UV set, so that the simplest renderer is right
// too. Another texture uses that set if it can, and otherwise the second. Returns its mapping from the mesh's
// sets.
static kn_uv_mapping assign_uv_sets(kn_gltf_material *material, kn_uv_mapping base, kn_uv_mapping other) {
    material->uv_set = base.uv_set;
    material->uv_matrix = kn_uv_mapping_matrix(base);
    material->second_uv_set = base.uv_set == 0 ? 1 : 0;
    bool is_same_set = other.uv_set == base.uv_set;
    if (is_same_set && have_same_transform(other, base)) return (kn_uv_mapping){ 0 };
    bool uses_first = is_same_set && have_same_transform(base, (kn_uv_mapping){ .scale = { 1, 1 } });
    if (!uses_first) material->second_uv_set = other.uv_set;
    other.uv_set = uses_first ? 0 : 1;
    return other;
}

static kn_vec3 read_emission(kn_gltf *gltf, const kn_value *material) {
    const kn_value *extension = kn_gltf_extension(gltf, material, "KHR_materials_emissive_strength");
    float factor[3] = { 0, 0, 0 },
          strength = fmaxf(kn_get_float(gltf->load, extension, "emissiveStrength", 1), 0);
    kn_get_floats(gltf->load, material, "emissiveFactor", 3, 3, factor);
    // A factor above 1 is not valid, but its meaning is plain.
    for (int i = 0; i < 3; i++)
        factor[i] = fminf(fmaxf(factor[i], 0) * strength, FLT_MAX);
    return (kn_vec3){ factor[0], factor[1], factor[2] };
}

static kn_gltf_material make_material(kn_gltf *gltf, kn_gltf_item item) {
    static const char *const alpha_modes[] = {
        [KN_ALPHA_OPAQUE] = "OPAQUE", [KN_ALPHA_MASK] = "MASK", [KN_ALPHA_BLEND] = "BLEND", NULL
    };
    kn_load *load = gltf->load;
    const kn_value *glossy = kn_gltf_extension(gltf, item.json, "KHR_materials_pbrSpecularGlossiness");
    const kn_value *surface = glossy ? glossy : kn_get_object(load, item.json, "pbrMetallicRoughness");
    bool unlit = kn_gltf_extension(gltf, item.json, "KHR_materials_unlit") != NULL;
    const kn_value *base = kn_get_object(load, surface, glossy ? "diffuseTexture" : "baseColorTexture");
    // An unlit material's emission is only a fallback, for readers that lack that extension.
    const kn_value *emissive = unlit ? NULL : kn_get_object(load, item.json, "emissiveTexture");
    const char *name = kn_import_part_name(load, kn_load_text(load, "material %zu", item.index));
    kn_gltf_material material = { .asset = kn_import_find_part(load, KN_ASSET_MATERIAL, name) };
    kn_uv_mapping base_mapping = read_mapping(gltf, base);
    kn_uv_mapping emission_mapping =
        assign_uv_sets(&material, base_mapping, emissive ? read_mapping(gltf, emissive) : base_mapping);
    if (material.asset.bits) return material;

    float color[4] = { 1, 1, 1, 1 }, cutoff = kn_get_float(load, item.json, "alphaCutoff", 0.5f);
    kn_get_floats(load, surface, glossy ? "diffuseFactor" : "baseColorFactor", 4, 4, color);
    kn_texture texture = read_texture(gltf, base);
    kn_material_def def = { .name = name,
                            .image = texture.image,
                            .wrap_u = texture.wrap_u,
                            .wrap_v = texture.wrap_v,
                            .filters = texture.filters,
                            .unlit = unlit };
    def.alpha_mode = (kn_alpha_mode)kn_get_choice(load, item.json, "alphaMode", alpha_modes);
    def.double_sided = kn_get_bool(load, item.json, "doubleSided", false);
    if (!unlit) def.emission = read_emission(gltf, item.json);
    def.emission_texture = read_texture(gltf, emissive);
    def.emission_texture.mapping = emission_mapping;
    // With its image left out, the whole surface would glow.
    if (emissive && !def.emission_texture.image.bits) def.emission = kn_vec3_zero;
    if (!kn_load_is_ok(load)) return material;

    material.asset = kn_load_adopt(load, kn_material_create(load->world, &def));
    kn_load_check(load, NULL, kn_material_set_color(load->world, material.asset, kn_gltf_color(color, 4)));
    kn_load_check(load, NULL, kn_material_set_cutoff(load->world, material.asset, cutoff));
    material.asset = kn_import_share_part(load, def.name, material.asset);
    return material;
}

kn_gltf_material kn_gltf_read_material(kn_gltf *gltf, const kn_value *primitive) {
    kn_gltf_item item = kn_gltf_follow(gltf, primitive, "material", KN_GLTF_MATERIAL);
    if (!item.json) return (kn_gltf_material){ .second_uv_set = 1, .uv_matrix = kn_affine2_identity };
    kn_gltf_material *known = &gltf->materials[item.index];
    if (!known->asset.bits) *known = make_material(gltf, item);
    kn_gltf_close(gltf, item);
    return *known;
}
