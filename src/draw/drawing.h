// What the world and its step ask of drawing.
#ifndef KN_DRAW_DRAWING_H
#define KN_DRAW_DRAWING_H

#include "world/world.h"

#include <kaname/pointer.h>
#include <kaname/sprite.h>

bool kn_drawing_init(kn_world *world);
void kn_drawing_release(kn_world *world);

/// The fields that a sprite shares with a clip's frame.
#define KN_PICTURE_FIELDS(record)                                                                            \
    KN_MEMBER(record, image, ASSET, .asset_kind = KN_ASSET_IMAGE),                                           \
        KN_MEMBER(record, region, VEC4, KN_LENGTHS), KN_MEMBER(record, rotated, BOOL),                       \
        KN_MEMBER(record, full_size, VEC2, KN_LENGTHS), KN_MEMBER(record, trim, VEC2, KN_LENGTHS),           \
        KN_MEMBER(record, border, VEC4, KN_LENGTHS)

/// Reports a definition that kn_sprite_add would refuse. After this, setting it needs no memory.
kn_status kn_check_sprite(kn_world *world, const char *call, const kn_sprite_def *def);

/// The size that the sprite would give an entity.
kn_vec2 kn_picture_size(kn_world *world, const kn_sprite_def *def);

/// Makes sure that the entity's tint and opacity can be set without a failure.
bool kn_reserve_look(kn_world *world, uint32_t slot);

/// Entities under a pixel, the topmost first.
typedef struct kn_pointed {
    kn_entity entities[KN_MAX_POINTED];
    int32_t count;
} kn_pointed;

/// Maps an entity that was hit, by what it draws or else by its box, to the slot to list for it; 0 for none.
typedef uint32_t kn_pick_filter(const kn_world *world, uint32_t slot, bool is_drawn);

/// Lists the entities under a pixel, each mapped by `stand_in`.
kn_status kn_pick_all(kn_world *world, const char *call, const kn_view *view, kn_vec2 screen,
                      kn_pick_filter *stand_in, kn_pointed *found);

/// From the space of `space` to the screen, with the parallax or the HUD of `entity`. Singular if the view
/// is invalid.
kn_affine2 kn_space_to_screen(kn_world *world, const kn_view *view, kn_entity entity, kn_entity space);

/// Cameras whose target is within `root` jump after it.
void kn_cameras_teleported(kn_world *world, uint32_t root);

/// Reports a view that makes no sense.
kn_status kn_check_view(kn_world *world, const char *call, const kn_view *view);

/// kn_tile_map_set_tile, with errors reported under the name `call`.
kn_status kn_set_map_tile(kn_world *world, const char *call, kn_entity entity, int32_t column, int32_t row,
                          uint32_t tile);

#endif
