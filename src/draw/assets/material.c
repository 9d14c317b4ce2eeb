#include "draw/assets/material.h"

#include "draw/assets/image.h"
#include "draw/state.h"
#include "math/inline.h"
#include "math/trig.h"

#define SLOT_COUNT (KN_TEXTURE_EMISSION + 1)

const kn_material kn_plain_material = { .color = { 255, 255, 255, 255 }, .cutoff = 0.5f };

// Textures

kn_affine2 kn_uv_mapping_matrix(kn_uv_mapping mapping) {
    kn_vec2 turn = kn_cos_sin(-mapping.angle); // An image's v runs down.
    float u = mapping.scale.x != 0 ? mapping.scale.x : 1, v = mapping.scale.y != 0 ? mapping.scale.y : 1;
    return (kn_affine2){ { u * turn.x, u * turn.y }, { -v * turn.y, v * turn.x }, mapping.offset };
}

static kn_texture texture_in(const kn_material_def *def, kn_texture_slot slot) {
    switch (slot) {
    case KN_TEXTURE_BASE_COLOR:
        return (kn_texture){ def->image, def->wrap_u, def->wrap_v, def->filters, def->mapping };
    case KN_TEXTURE_EMISSION: return def->emission_texture;
    }
    return kn_plain_material.def.emission_texture;
}

static kn_status check_texture(kn_world *world, const char *call, kn_texture texture) {
    kn_texture_filters filters = texture.filters;
    kn_uv_mapping mapping = texture.mapping;
    if ((unsigned)texture.wrap_u > KN_WRAP_MIRROR || (unsigned)texture.wrap_v > KN_WRAP_MIRROR)
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "no such wrap mode; use the KN_WRAP_ constants");
    if ((unsigned)filters.mag > KN_FILTER_LINEAR || (unsigned)filters.min > KN_FILTER_LINEAR ||
        (unsigned)filters.mipmap > KN_MIPMAP_NONE)
        return kn_fail(world, KN_ERROR_ARGUMENT, call,
                       "no such filter; use the KN_FILTER_ and KN_MIPMAP_ constants");
    if (mapping.uv_set != 0 && mapping.uv_set != 1)
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "a mesh has two UV sets, so `uv_set` must be 0 or 1");
    if (!kn_finite2(mapping.offset) || !isfinite(mapping.angle) || !kn_finite2(mapping.scale))
        return kn_fail_not_finite(world, call, "UV mapping");
    return kn_allow_asset(world, call, texture.image, KN_ASSET_IMAGE);
}

static void use_images(kn_world *world, const kn_material_def *def) {
    for (kn_texture_slot slot = 0; slot < SLOT_COUNT; slot++)
        kn_asset_use(world, texture_in(def, slot).image);
}

static void drop_images(kn_world *world, const kn_material_def *def) {
    for (kn_texture_slot slot = 0; slot < SLOT_COUNT; slot++)
        kn_asset_drop(world, texture_in(def, slot).image);
}

// It is made with the material, since drawing later must not fail.
static kn_status make_placeholder_if_needed(kn_world *world, const char *call, const kn_material_def *def) {
    kn_subimage placeholder;
    for (kn_texture_slot slot = 0; slot < SLOT_COUNT; slot++) {
        if (kn_image_get(world, texture_in(def, slot).image).missing)
            return kn_placeholder_subimage(world, call, &placeholder);
    }
    return KN_OK;
}

kn_asset kn_drawn_material_image(kn_world *world, kn_asset image) {
    return kn_image_get(world, image).missing ? world->drawing->built_in[KN_BUILT_IN_PLACEHOLDER] : image;
}

static kn_texture_filters resolve_filters(kn_texture_filters filters, bool smooth) {
    kn_texel_filter usual = smooth ? KN_FILTER_LINEAR : KN_FILTER_NEAREST;
    if (filters.mag == KN_FILTER_AUTO) filters.mag = usual;
    if (filters.min == KN_FILTER_AUTO) filters.min = usual;
    if (filters.mipmap == KN_MIPMAP_AUTO)
        filters.mipmap = filters.min == KN_FILTER_LINEAR ? KN_MIPMAP_LINEAR : KN_MIPMAP_NONE;
    return filters;
}

kn_texture kn_material_texture(kn_world *world, kn_asset material, kn_texture_slot slot) {
    kn_texture texture = texture_in(&kn_material_of(world, material)->def, slot);
    kn_asset image = kn_drawn_material_image(world, texture.image);
    if (image.bits != texture.image.bits)
        texture.filters = (kn_texture_filters){ 0 }; // The checker stays sharp.
    texture.image = image;
    texture.filters = resolve_filters(texture.filters, kn_image_get(world, image).smooth);
    return texture;
}

// Materials

static kn_status check_emission(kn_world *world, const char *call, kn_vec3 emission) {
    if (!kn_finite3(emission)) return kn_fail_not_finite(world, call, "emission");
    if (emission.x >= 0 && emission.y >= 0 && emission.z >= 0) return KN_OK;
    return kn_fail(world, KN_ERROR_ARGUMENT, call, "the emission is negative; use 0 for none");
}

static kn_status check_material(kn_world *world, const char *call, const kn_material_def *def) {
    if ((unsigned)def->alpha_mode > KN_ALPHA_BLEND)
        return kn_fail(world, KN_ERROR_ARGUMENT, call, "no such alpha mode; use the KN_ALPHA_ constants");
    kn_status status = check_emission(world, call, def->emission);
    for (kn_texture_slot slot = 0; slot < SLOT_COUNT && status == KN_OK; slot++)
        status = check_texture(world, call, texture_in(def, slot));
    return status;
}

static void release_material(kn_world *world, void *content) {
    drop_images(world, &((kn_material *)content)->def);
}

kn_asset kn_material_create(kn_world *world, const kn_material_def *def) {
    if (!def) def = &kn_plain_material.def;
    kn_asset made = kn_asset_null;
    if (!world || check_material(world, __func__, def) != KN_OK ||
        make_placeholder_if_needed(world, __func__, def) != KN_OK)
        return made;
    kn_asset_plan plan = { KN_ASSET_MATERIAL, def->name, sizeof(kn_material), release_material, false };
    kn_material *content = kn_asset_add(world, __func__, plan, &made);
    if (!content) return made;
    *content = (kn_material){ *def, kn_plain_material.color, kn_plain_material.cutoff };
    content->def.name = kn_asset_name(world, made);
    use_images(world, def);
    return made;
}

kn_material_def kn_material_get(kn_world *world, kn_asset material) {
    return kn_material_of(world, material)->def;
}

kn_color kn_material_color(kn_world *world, kn_asset material) {
    return kn_material_of(world, material)->color;
}

float kn_material_cutoff(kn_world *world, kn_asset material) {
    return kn_material_of(world, material)->cutoff;
}

void kn_material_copy(kn_world *world, kn_asset to, kn_asset from) {
    kn_material *content = kn_asset_content(world, to, KN_ASSET_MATERIAL);
    kn_material_def old = content->def;
    *content = *kn_material_of(world, from);
    content->def.name = old.name;
    use_images(world, &content->def);
    drop_images(world, &old);
}

// `changed` is a copy of the material, with the same images.
static kn_status change(kn_world *world, const char *call, kn_asset material, const kn_material *changed) {
    kn_status status = kn_require_asset(world, call, material, KN_ASSET_MATERIAL);
    if (status == KN_OK) status = check_emission(world, call, changed->def.emission);
    if (status != KN_OK) return status;
    if (!isfinite(changed->cutoff)) return kn_fail_not_finite(world, call, "cutoff");
    *(kn_material *)kn_asset_content(world, material, KN_ASSET_MATERIAL) = *changed;
    kn_asset_revise(world, material);
    return KN_OK;
}

kn_status kn_material_set_color(kn_world *world, kn_asset material, kn_color color) {
    kn_material changed = *kn_material_of(world, material);
    changed.color = color;
    return change(world, __func__, material, &changed);
}

kn_status kn_material_set_cutoff(kn_world *world, kn_asset material, float cutoff) {
    kn_material changed = *kn_material_of(world, material);
    changed.cutoff = cutoff;
    return change(world, __func__, material, &changed);
}

kn_status kn_material_set_emission(kn_world *world, kn_asset material, kn_vec3 emission) {
    kn_material changed = *kn_material_of(world, material);
    changed.def.emission = emission;
    return change(world, __func__, material, &changed);
}
