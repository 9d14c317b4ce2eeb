// Image layers.
#include "io/tiled/tiled.h"

#include <math.h>

static const float half_a_view = 4096; ///< The most that a repeating image is sure to fill.

void kn_tiled_read_image(kn_tiled *map, const kn_tiled_layer *layer) {
    kn_vec2 size = kn_vec2_zero;
    kn_sprite_def def = { .image = kn_tiled_image(map->load, layer->json, layer->json, &size),
                          .blend = layer->blend };
    if (def.image.bits) kn_load_check(map->load, NULL, kn_sprite_add(map->world, layer->entity, &def));
}

// The first copy on one axis, and how many there are, for a camera anywhere from `low` to `high`.
static kn_vec2 copies_along(float low, float high, float parallax, float position, float length, float most) {
    float first = floorf((fminf(low * parallax, high * parallax) - half_a_view - position) / length),
          count = ceilf((fmaxf(low * parallax, high * parallax) + half_a_view - position) / length) - first;
    return count <= most ? (kn_vec2){ first, count } : (kn_vec2){ first + floorf((count - most) / 2), most };
}

// The copies are on a child, so that the layer keeps the image's own box.
void kn_tiled_repeat_image(kn_tiled *map, const kn_tiled_layer *layer) {
    kn_load *load = map->load;
    kn_world *world = map->world;
    bool repeats_x = kn_get_bool(load, layer->json, "repeatx", false),
         repeats_y = kn_get_bool(load, layer->json, "repeaty", false);
    kn_sprite_def def = kn_sprite_get(world, layer->entity);
    kn_vec2 size = kn_entity_size2(world, layer->entity), position = map->position;
    if ((!repeats_x && !repeats_y) || kn_image_get(world, def.image).missing || size.x == 0) return;

    for (kn_entity each = layer->entity; each.bits != map->root.bits; each = kn_entity_parent(world, each))
        position = kn_vec2_add(position, kn_entity_position2(world, each));
    kn_vec2 whole = kn_entity_size2(world, map->root),
            low = kn_vec2_sub(map->position, kn_vec2_mul(whole, kn_entity_anchor2(world, map->root))),
            high = kn_vec2_add(low, whole), across = { 0, 1 }, down = { 0, 1 };
    float most = repeats_x && repeats_y ? sqrtf(KN_MAX_REPEATS) : KN_MAX_REPEATS;
    if (repeats_x) across = copies_along(low.x, high.x, layer->parallax.x, position.x, size.x, most);
    if (repeats_y) down = copies_along(low.y, high.y, layer->parallax.y, position.y, size.y, most);

    kn_entity copies =
        kn_tiled_entity(map, layer->entity, "copies", kn_vec2_mul(size, (kn_vec2){ across.x, down.x }));
    def.repeat = true;
    kn_load_check(load, NULL,
                  kn_entity_set_size2(world, copies, kn_vec2_mul(size, (kn_vec2){ across.y, down.y })));
    kn_load_check(load, NULL, kn_entity_set_tint(world, copies, layer->tint));
    kn_load_check(load, NULL, kn_sprite_add(world, copies, &def));
    kn_load_check(load, NULL, kn_sprite_remove(world, layer->entity));
}
