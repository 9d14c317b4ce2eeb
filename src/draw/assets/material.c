#include "draw/assets/material.h"

#include "draw/assets/image.h"
#include "math/inline.h"

typedef struct material_content {
    kn_material_def def;
    kn_color color;
    float cutoff;
} material_content;

static const material_content plain = { .color = { 255, 255, 255, 255 }, .cutoff = 0.5f };

static const material_content *content_of(const kn_world *world, kn_asset material) {
    const material_content *found = kn_asset_content(world, material, KN_ASSET_MATERIAL);
    return found ? found : &plain;
}

static void release_material(kn_world *world, void *content) {
    kn_asset_drop(world, ((material_content *)content)->def.image);
}

kn_asset kn_material_create(kn_world *world, const kn_material_def *def) {
    if (!def) def = &plain.def;
    kn_asset made = kn_asset_null;
    if (!world || kn_allow_asset(world, __func__, def->image, KN_ASSET_IMAGE) != KN_OK) return made;
    if ((unsigned)def->wrap_u > KN_WRAP_MIRROR || (unsigned)def->wrap_v > KN_WRAP_MIRROR ||
        (unsigned)def->alpha_mode > KN_ALPHA_BLEND) {
        kn_fail(world, KN_ERROR_ARGUMENT, __func__, "no such mode; use the KN_WRAP_ and KN_ALPHA_ constants");
        return made;
    }
    kn_subimage placeholder;
    if (kn_image_get(world, def->image).missing &&
        kn_placeholder_subimage(world, __func__, &placeholder) != KN_OK)
        return made;
    kn_asset_plan plan = { KN_ASSET_MATERIAL, def->name, sizeof(material_content), release_material, false };
    material_content *content = kn_asset_add(world, __func__, plan, &made);
    if (!content) return made;
    *content = (material_content){ *def, plain.color, plain.cutoff };
    content->def.name = kn_asset_name(world, made);
    kn_asset_use(world, def->image);
    return made;
}

kn_material_def kn_material_get(kn_world *world, kn_asset material) {
    return content_of(world, material)->def;
}

kn_color kn_material_color(kn_world *world, kn_asset material) {
    return content_of(world, material)->color;
}

float kn_material_cutoff(kn_world *world, kn_asset material) {
    return content_of(world, material)->cutoff;
}

void kn_material_copy(kn_world *world, kn_asset to, kn_asset from) {
    material_content *content = kn_asset_content(world, to, KN_ASSET_MATERIAL);
    kn_material_def old = content->def;
    *content = *content_of(world, from);
    content->def.name = old.name;
    kn_asset_use(world, content->def.image);
    kn_asset_drop(world, old.image);
}

static kn_status change(kn_world *world, const char *call, kn_asset material, kn_color color, float cutoff) {
    kn_status status = kn_require_asset(world, call, material, KN_ASSET_MATERIAL);
    if (status != KN_OK) return status;
    if (!isfinite(cutoff)) return kn_fail_not_finite(world, call, "cutoff");
    material_content *content = kn_asset_content(world, material, KN_ASSET_MATERIAL);
    content->color = color;
    content->cutoff = cutoff;
    kn_asset_revise(world, material);
    return KN_OK;
}

kn_status kn_material_set_color(kn_world *world, kn_asset material, kn_color color) {
    return change(world, __func__, material, color, kn_material_cutoff(world, material));
}

kn_status kn_material_set_cutoff(kn_world *world, kn_asset material, float cutoff) {
    return change(world, __func__, material, kn_material_color(world, material), cutoff);
}
