// The keys of tile sets and tile maps.
#include "document/read/drawing.h"
#include "draw/assets/tile_set.h"

static const char *const set_keys[] = {
    "image", "tile_size", "margin", "spacing", "tiles", "animations", NULL
};
static const char *const tile_keys[] = { "image", "region", "offset", "size", NULL };

static const char *const animation_keys[] = { "tile", "frames", NULL };
static const char *const frame_keys[] = { "tile", "duration", NULL };

static void read_frame(kn_reader *reader, const kn_value *object, void *item) {
    kn_tile_frame *frame = item;
    kn_doc_whole(reader, object, "tile", 0, &frame->tile);
    kn_doc_positive(reader, object, "duration", &frame->duration);
}

static void read_animation(kn_reader *reader, const kn_value *object, void *item) {
    kn_tile_animation *animation = item;
    kn_doc_whole(reader, object, "tile", 0, &animation->tile);
    animation->frames = kn_doc_objects(reader, object, "frames",
                                       &(kn_doc_item_type){ frame_keys, sizeof(kn_tile_frame), read_frame },
                                       &animation->frame_count);
}

static void read_tile(kn_reader *reader, const kn_value *object, void *item) {
    kn_tile *tile = item;
    tile->image = kn_doc_asset(reader, object, "image", KN_ASSET_IMAGE);
    kn_doc_rect(reader, object, "region", &tile->region);
    kn_doc_pair(reader, object, "offset", tile->offset);
    kn_doc_pair(reader, object, "size", tile->size);
}

kn_asset kn_doc_make_tile_set(kn_reader *reader, const char *name, const kn_value *object) {
    kn_doc_warn_of_unknown_keys(reader, object, set_keys);
    kn_tile_set_def def = { .name = name, .image = kn_doc_asset(reader, object, "image", KN_ASSET_IMAGE) };
    kn_doc_pixel_size(reader, object, "tile_size", def.tile_size);
    kn_doc_whole(reader, object, "margin", 0, &def.margin);
    kn_doc_whole(reader, object, "spacing", 0, &def.spacing);
    def.tiles = kn_doc_objects(reader, object, "tiles",
                               &(kn_doc_item_type){ tile_keys, sizeof(kn_tile), read_tile }, &def.tile_count);
    def.animations =
        kn_doc_objects(reader, object, "animations",
                       &(kn_doc_item_type){ animation_keys, sizeof(kn_tile_animation), read_animation },
                       &def.animation_count);
    if (!kn_doc_is_ok(reader)) return kn_asset_null;
    kn_asset made = kn_doc_adopt(reader, kn_tile_set_create(reader->world, &def));
    const kn_tile_set *set = kn_asset_content(reader->world, made, KN_ASSET_TILE_SET);
    if (set) kn_doc_count_up(reader, KN_TOTAL_TILE_KINDS, set->count);
    return made;
}
