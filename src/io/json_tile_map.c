// The keys of tile sets and tile maps.
#include "io/json_drawing.h"

static const char *const set_keys[] = { "image", "tile_size", "margin", "spacing", "tiles", NULL };
static const char *const tile_keys[] = { "image", "region", "offset", NULL };

static void read_tile(kn_json_reader *reader, const json_t *object, void *item) {
    kn_tile *tile = item;
    tile->image = kn_json_asset(reader, object, "image", KN_ASSET_IMAGE);
    kn_json_rect(reader, object, "region", &tile->region);
    kn_json_pair(reader, object, "offset", tile->offset);
}

kn_asset kn_json_make_tile_set(kn_json_reader *reader, const char *name, json_t *object) {
    kn_json_warn_of_unknown_keys(reader, object, set_keys);
    kn_tile_set_def def = { .name = name, .image = kn_json_asset(reader, object, "image", KN_ASSET_IMAGE) };
    kn_json_pixel_size(reader, object, "tile_size", def.tile_size);
    kn_json_whole(reader, object, "margin", 0, &def.margin);
    kn_json_whole(reader, object, "spacing", 0, &def.spacing);
    def.tiles =
        kn_json_objects(reader, object, "tiles",
                        &(kn_json_item_type){ tile_keys, sizeof(kn_tile), read_tile }, &def.tile_count);
    return reader->status == KN_OK ? kn_json_hold(reader, kn_tile_set_create(reader->world, &def))
                                   : kn_asset_null;
}

static kn_status add_tile_map(kn_json_reader *reader, const json_t *object, kn_entity entity) {
    kn_tile_map_def def = { .tile_set = kn_json_asset(reader, object, "tile_set", KN_ASSET_TILE_SET) };
    kn_json_pair(reader, object, "tile_size", def.tile_size);
    def.tiles = kn_json_read_tiles(reader, object, UINT32_MAX, &def.columns, &def.rows);
    return reader->status == KN_OK ? kn_tile_map_add(reader->world, entity, &def) : KN_OK;
}

static const char *const map_keys[] = { "tile_set", "tile_size", "tiles", NULL };
const kn_json_component kn_json_tile_map = { "tile_map", map_keys, add_tile_map };
