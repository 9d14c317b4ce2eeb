#include "draw/assets/material.h"

#include "draw/assets/image.h"
#include "math/inline.h"

const kn_material kn_plain_material = { .color = { 255, 255, 255, 255 }, .cutoff = 0.5f };

static const kn_material *content_of(const kn_world *world, kn_asset material) {
    const kn_material *found = kn_asset_content(world, material, KN_ASSET_MATERIAL);
    return found ? found : &kn_plain_material;
}

static void release_material(kn_world *world, void *content) {
    kn_asset_drop(world, ((kn_material *)content)->def.image);
}

kn_asset kn_material_create(kn_world *world, const kn_material_def *def) {
    if (!def) def = &kn_plain_material.def;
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
    kn_asset_plan plan = { KN_ASSET_MATERIAL, def->name, sizeof(kn_material), release_material, false };
    kn_material *content = kn_asset_add(world, __func__, plan, &made);
    if (!content) return made;
    *content = (kn_material){ *def, kn_plain_material.color, kn_plain_material.cutoff };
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
    kn_material *content = kn_asset_content(world, to, KN_ASSET_MATERIAL);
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
    kn_material *content = kn_asset_content(world, material, KN_ASSET_MATERIAL);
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
