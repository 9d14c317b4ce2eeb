// Materials, and the textures, samplers and images that they use.
#include "io/gltf/gltf.h"

#include <math.h>
#include <string.h>

enum {
    FILTER_NEAREST = 9728,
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

static void read_texture(kn_gltf *gltf, const kn_value *reference, kn_material_def *def) {
    kn_load *load = gltf->load;
    kn_require_key(load, reference, "index");
    kn_gltf_item texture = kn_gltf_follow(gltf, reference, "index", KN_GLTF_TEXTURE);
    kn_gltf_item sampler = kn_gltf_follow(gltf, texture.json, "sampler", KN_GLTF_SAMPLER);
    bool smooth = kn_get_int(load, sampler.json, "magFilter", 0, INT32_MAX, 0) != FILTER_NEAREST;
    def->wrap_u = read_wrap(load, sampler.json, "wrapS");
    def->wrap_v = read_wrap(load, sampler.json, "wrapT");
    kn_gltf_close(gltf, sampler);
    def->image = read_image(gltf, texture.json, smooth);
    kn_gltf_close(gltf, texture);
}

static void read_mapping(kn_gltf *gltf, const kn_value *reference, kn_gltf_material *material) {
    kn_load *load = gltf->load;
    const kn_value *transform = kn_gltf_extension(gltf, reference, "KHR_texture_transform");
    int64_t set = kn_get_int(load, reference, "texCoord", 0, INT32_MAX, 0);
    material->uv_set = (int32_t)kn_get_int(load, transform, "texCoord", 0, INT32_MAX, set);

    float offset[2] = { 0, 0 }, scale[2] = { 1, 1 }, angle = kn_get_float(load, transform, "rotation", 0);
    kn_get_floats(load, transform, "offset", 2, 2, offset);
    kn_get_floats(load, transform, "scale", 2, 2, scale);
    float cosine = kn_cos(angle), sine = kn_sin(angle); // Counter-clockwise on an image, whose v runs down.
    material->uv_matrix = (kn_affine2){ { scale[0] * cosine, -scale[0] * sine },
                                        { scale[1] * sine, scale[1] * cosine },
                                        { offset[0], offset[1] } };
}

static kn_gltf_material make_material(kn_gltf *gltf, kn_gltf_item item) {
    static const char *const alpha_modes[] = {
        [KN_ALPHA_OPAQUE] = "OPAQUE", [KN_ALPHA_MASK] = "MASK", [KN_ALPHA_BLEND] = "BLEND", NULL
    };
    kn_load *load = gltf->load;
    const kn_value *glossy = kn_gltf_extension(gltf, item.json, "KHR_materials_pbrSpecularGlossiness");
    const kn_value *surface = glossy ? glossy : kn_get_object(load, item.json, "pbrMetallicRoughness");
    const kn_value *reference = kn_get_object(load, surface, glossy ? "diffuseTexture" : "baseColorTexture");
    kn_material_def def = { .name =
                                kn_import_part_name(load, kn_load_text(load, "material %zu", item.index)) };
    kn_gltf_material material = { .asset = kn_import_find_part(load, KN_ASSET_MATERIAL, def.name) };
    read_mapping(gltf, reference, &material);
    if (material.asset.bits) return material;

    float color[4] = { 1, 1, 1, 1 }, cutoff = kn_get_float(load, item.json, "alphaCutoff", 0.5f);
    kn_get_floats(load, surface, glossy ? "diffuseFactor" : "baseColorFactor", 4, 4, color);
    def.alpha_mode = (kn_alpha_mode)kn_get_choice(load, item.json, "alphaMode", alpha_modes);
    def.double_sided = kn_get_bool(load, item.json, "doubleSided", false);
    def.unlit = kn_gltf_extension(gltf, item.json, "KHR_materials_unlit") != NULL;
    if (reference) read_texture(gltf, reference, &def);
    if (!kn_load_is_ok(load)) return material;

    material.asset = kn_load_adopt(load, kn_material_create(load->world, &def));
    kn_load_check(load, NULL, kn_material_set_color(load->world, material.asset, kn_gltf_color(color, 4)));
    kn_load_check(load, NULL, kn_material_set_cutoff(load->world, material.asset, cutoff));
    material.asset = kn_import_share_part(load, def.name, material.asset);
    return material;
}

kn_gltf_material kn_gltf_read_material(kn_gltf *gltf, const kn_value *primitive) {
    kn_gltf_item item = kn_gltf_follow(gltf, primitive, "material", KN_GLTF_MATERIAL);
    if (!item.json) return (kn_gltf_material){ .uv_matrix = kn_affine2_identity };
    kn_gltf_material *known = &gltf->materials[item.index];
    if (!known->asset.bits) *known = make_material(gltf, item);
    kn_gltf_close(gltf, item);
    return *known;
}
