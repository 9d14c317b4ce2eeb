// The material asset.
#ifndef KN_DRAW_ASSETS_MATERIAL_H
#define KN_DRAW_ASSETS_MATERIAL_H

#include <kaname/model.h>

typedef struct kn_material {
    kn_material_def def;
    kn_color color;
    float cutoff;
} kn_material;

/// What a new material starts as, and what the null asset stands for.
extern const kn_material kn_plain_material;

/// Gives a material everything of another but its name. Both must be valid.
void kn_material_copy(kn_world *world, kn_asset to, kn_asset from);

#endif
