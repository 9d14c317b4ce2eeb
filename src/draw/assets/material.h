// The material asset.
#ifndef KN_DRAW_ASSETS_MATERIAL_H
#define KN_DRAW_ASSETS_MATERIAL_H

#include "world/world.h"

#include <kaname/model.h>

typedef struct kn_material {
    kn_material_def def;
    kn_color color;
    float cutoff;
} kn_material;

/// What a new material starts as, and what the null asset stands for.
extern const kn_material kn_plain_material;

/// kn_plain_material for the null asset.
static inline const kn_material *kn_material_of(const kn_world *world, kn_asset material) {
    const kn_material *found = kn_asset_content(world, material, KN_ASSET_MATERIAL);
    return found ? found : &kn_plain_material;
}

/// The image to draw for one of a material's: the placeholder, if it is missing.
kn_asset kn_drawn_material_image(kn_world *world, kn_asset image);

/// Gives a material everything of another but its name. Both must be valid.
void kn_material_copy(kn_world *world, kn_asset to, kn_asset from);

#endif
