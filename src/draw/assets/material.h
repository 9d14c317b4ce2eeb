// The material asset.
#ifndef KN_DRAW_ASSETS_MATERIAL_H
#define KN_DRAW_ASSETS_MATERIAL_H

#include <kaname/model.h>

/// Gives a material everything of another but its name. Both must be valid.
void kn_material_copy(kn_world *world, kn_asset to, kn_asset from);

#endif
