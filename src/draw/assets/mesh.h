#ifndef KN_DRAW_ASSETS_MESH_H
#define KN_DRAW_ASSETS_MESH_H

#include "world/world.h"

#include <kaname/model.h>

/// One block, with the arrays after it.
typedef struct kn_mesh {
    kn_mesh_def def;
    kn_bounds3 bounds;
} kn_mesh;

static inline const kn_mesh *kn_mesh_of(const kn_world *world, kn_asset mesh) {
    return kn_asset_content(world, mesh, KN_ASSET_MESH);
}

/// kn_mesh_create, on behalf of `call`.
kn_asset kn_mesh_add(kn_world *world, const char *call, kn_mesh_def def, bool is_built_in);

#endif
