// The bounds of a scene's maps, which its picture is framed by.
#include "draw/lattice.h"
#include "picture/cameras.h"

#include <math.h>
#include <string.h>

static const kn_bounds2 no_bounds = { { INFINITY, INFINITY }, { -INFINITY, -INFINITY } };

static void add_box(kn_world *world, kn_entity entity, kn_bounds2 box, kn_bounds2 *bounds) {
    for (int i = 0; i < 4; i++) {
        kn_vec3 corner = kn_entity_to_world3(world, entity, corner_of(with_depth(box), i));
        bounds->min = (kn_vec2){ fminf(bounds->min.x, corner.x), fminf(bounds->min.y, corner.y) };
        bounds->max = (kn_vec2){ fmaxf(bounds->max.x, corner.x), fmaxf(bounds->max.y, corner.y) };
    }
}

static kn_bounds2 box_of(kn_world *world, kn_entity entity) {
    kn_vec2 size = kn_entity_size2(world, entity),
            origin = kn_vec2_mul(size, kn_entity_anchor2(world, entity));
    return (kn_bounds2){ kn_vec2_scale(origin, -1), kn_vec2_sub(size, origin) };
}

static bool is_tiled(kn_world *world, kn_entity entity, const char *type) {
    return strcmp(kn_entity_attribute(world, entity, "tiled.type").text, type) == 0;
}

// As Tiled exports it: the map's box where each layer puts it, out to whole pixels.
static void add_tiled_map(kn_world *world, kn_entity root, kn_bounds2 *bounds) {
    kn_bounds2 box = box_of(world, root), own = no_bounds;
    add_box(world, root, box, &own);
    for (kn_entity each = kn_entity_walk(world, root, root); each.bits;
         each = kn_entity_walk(world, root, each)) {
        if (!is_tiled(world, each, "") && !is_tiled(world, each, "group")) add_box(world, each, box, &own);
    }
    // The allowance is for rounding.
    add_box(world, kn_entity_null,
            (kn_bounds2){ { floorf(own.min.x + 0.01f), floorf(own.min.y + 0.01f) },
                          { ceilf(own.max.x - 0.01f), ceilf(own.max.y - 0.01f) } },
            bounds);
}

bool bound_maps(kn_world *world, bool is_tiled_only, kn_bounds2 *bounds) {
    *bounds = no_bounds;
    for (kn_entity entity = next_entity(world, kn_entity_null); entity.bits;
         entity = next_entity(world, entity)) {
        bool is_root = is_tiled(world, entity, "map"),
             has_tiles = !is_tiled_only && kn_tile_map_exists(world, entity);
        if ((!is_root && !has_tiles) || !kn_entity_is_visible(world, entity)) continue;
        if (is_root) {
            add_tiled_map(world, entity, bounds);
        } else if (kn_entity_attribute(world, entity, "tiled.column").type == KN_ATTRIBUTE_NONE) {
            kn_tile_map_def map = kn_tile_map_get(world, entity);
            kn_vec2 corner = kn_lattice_corner(&map);
            add_box(world, entity,
                    (kn_bounds2){ corner, kn_vec2_add(corner, kn_tile_map_size(world, entity)) }, bounds);
        }
    }
    return bounds->min.x < bounds->max.x && bounds->min.y < bounds->max.y;
}

// The maps are hidden meanwhile, and a tag remembers which. Debug shapes are left out, since hiding keeps
// them.
static void add_what_is_beside_maps(kn_world *world, kn_bounds2 *bounds) {
    static const char tag[] = "kaname.set aside";
    kn_entity first = next_entity(world, kn_entity_null);
    for (kn_entity entity = first; entity.bits; entity = next_entity(world, entity)) {
        if (is_tiled(world, entity, "map") && !kn_entity_is_hidden(world, entity) &&
            kn_entity_add_tag(world, entity, tag) == KN_OK)
            kn_entity_set_hidden(world, entity, true);
    }
    kn_bounds2 rest;
    if (kn_entity_drawn_bounds2(world, kn_entity_null, 0, &rest))
        add_box(world, kn_entity_null, rest, bounds);
    for (kn_entity entity = first; entity.bits; entity = next_entity(world, entity)) {
        if (!kn_entity_has_tag(world, entity, tag)) continue;
        kn_entity_remove_tag(world, entity, tag);
        kn_entity_set_hidden(world, entity, false);
    }
}

bool bound_flat_scene(kn_world *world, uint32_t debug, kn_bounds2 *bounds) {
    if (!bound_maps(world, true, bounds))
        return kn_entity_drawn_bounds2(world, kn_entity_null, debug, bounds);
    add_what_is_beside_maps(world, bounds);
    return true;
}

void remove_parallax(kn_world *world) {
    for (kn_entity entity = next_entity(world, kn_entity_null); entity.bits;
         entity = next_entity(world, entity)) {
        kn_entity_set_parallax(world, entity, kn_vec2_one);
        kn_vec2 shift = { (float)kn_entity_attribute(world, entity, "tiled.shift.x").number,
                          (float)kn_entity_attribute(world, entity, "tiled.shift.y").number };
        if (shift.x != 0 || shift.y != 0) kn_entity_translate2(world, entity, kn_vec2_scale(shift, -1));
    }
}
