#include "io/understudy.h"

#include <kaname/kaname.h>

#include <stdlib.h>

static kn_asset image_understudy(kn_world *rehearsal, const kn_world *world, kn_asset image) {
    if (!image.bits) return kn_asset_null;
    kn_image_def def = kn_image_get(world, image);
    def.pixels = NULL;
    kn_asset known = kn_asset_find(rehearsal, KN_ASSET_IMAGE, def.name);
    return known.bits ? known : kn_image_create(rehearsal, &def);
}

static kn_asset tile_set_understudy(kn_world *rehearsal, const kn_world *world, kn_asset tile_set) {
    kn_tile_set_def def = kn_tile_set_get(world, tile_set);
    kn_tile *blank_tiles = def.tiles ? calloc((size_t)def.tile_count + 1, sizeof *blank_tiles) : NULL;
    def.image = image_understudy(rehearsal, world, def.image);
    def.tiles = blank_tiles;
    kn_asset made = kn_tile_set_create(rehearsal, &def);
    free(blank_tiles);
    return made;
}

kn_asset kn_understudy(kn_world *rehearsal, const kn_world *world, kn_asset asset) {
    static const kn_vec3 triangle[] = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 } };
    const char *name = kn_asset_name(world, asset);
    switch (kn_asset_kind_of(world, asset)) {
    case KN_ASSET_IMAGE: return image_understudy(rehearsal, world, asset);
    case KN_ASSET_TILE_SET: return tile_set_understudy(rehearsal, world, asset);
    case KN_ASSET_FONT: return kn_font_create(rehearsal, &(kn_font_def){ .name = name });
    case KN_ASSET_MATERIAL: return kn_material_create(rehearsal, &(kn_material_def){ .name = name });
    case KN_ASSET_MESH:
        return kn_mesh_create(
            rehearsal,
            &(kn_mesh_def){ .name = name, .vertex_count = 3, .positions = triangle, .triangle_count = 1 });
    default: return kn_asset_null;
    }
}
