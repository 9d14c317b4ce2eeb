// Object layers.
#include "document/font_source.h"
#include "io/tiled/tiled.h"

#include <math.h>
#include <string.h>

static void check(const kn_tiled *map, kn_status status) {
    kn_load_check(map->load, NULL, status);
}

// Puts a matrix, whose origin plays no part, under the entity's turn. A plain scale stays one.
static void distort(const kn_tiled *map, kn_entity entity, kn_affine2 matrix) {
    matrix.origin = kn_vec2_zero;
    check(map, matrix.x.y == 0 && matrix.y.x == 0
                   ? kn_entity_set_scale2(map->world, entity, (kn_vec2){ matrix.x.x, matrix.y.y })
                   : kn_entity_set_matrix2(map->world, entity,
                                           kn_affine2_mul(kn_entity_matrix2(map->world, entity), matrix)));
}

// A solid or one-way collider is static, so that it makes no events with the tiles. Any other may be a moving
// thing, such as a coin.
static void add_collider(const kn_tiled *map, kn_entity entity, kn_tile_kind list, uint64_t groups) {
    kn_collider_def def = { .shapes = list.shapes, .shape_count = list.shape_count, .groups = groups };
    if (!list.shape_count) return;
    const kn_shape *only = list.shapes;
    if (list.shape_count == 1) {
        def = (kn_collider_def){ .shape = only->kind,
                                 .size = { only->size[0], only->size[1] },
                                 .radius = only->radius,
                                 .offset = { only->offset[0], only->offset[1] },
                                 .points2 = only->points2,
                                 .point_count = only->point_count,
                                 .solid = only->solid,
                                 .one_way = only->one_way,
                                 .groups = groups };
    }
    for (int32_t i = 0; i < list.shape_count; i++)
        def.is_static = def.is_static || list.shapes[i].solid || list.shapes[i].one_way;
    check(map, kn_collider_add(map->world, entity, &def));
}

static void add_shape(kn_tiled *map, kn_entity entity, kn_tiled_object *it, kn_tiled_rules rules) {
    kn_tiled_outline *outline = &it->outline;
    kn_affine2 matrix = map->projection;
    kn_shape shape = { 0 }; // A zeroed shape follows the entity's box.
    bool is_boxed = outline->kind <= KN_TILED_CAPSULE, has_shape = true;
    kn_vec2 size = is_boxed ? (kn_vec2){ fabsf(outline->size.x), fabsf(outline->size.y) } : kn_vec2_zero,
            origin = { outline->size.x < 0 ? size.x : 0, outline->size.y < 0 ? size.y : 0 };
    if (outline->kind == KN_TILED_POINT || (is_boxed && size.x == 0 && size.y == 0)) return; // A mere marker.
    if (size.x == 0 || size.y == 0 || outline->kind == KN_TILED_CAPSULE) {
        has_shape = kn_tiled_make_shape(map, outline, kn_affine2_identity, kn_vec2_scale(outline->size, 0.5f),
                                        &shape);
    } else if (outline->kind == KN_TILED_ELLIPSE) {
        // A stretched circle is exactly an ellipse.
        shape.kind = KN_SHAPE_CIRCLE;
        matrix.y = kn_vec2_scale(matrix.y, size.y / size.x);
        origin.y = origin.y > 0 ? size.x : 0;
        size.y = size.x;
    }
    kn_tiled_set_box(map, entity, size, origin);
    distort(map, entity, matrix);
    kn_tiled_set_solidity(&shape, kn_tiled_solidity_of(rules));
    add_collider(map, entity, (kn_tile_kind){ &shape, has_shape }, rules.groups);
}

// Of the built-in font, in its own pixels.
#define PIXEL_FONT_SIZE 10.0f
#define ACCENT_HEIGHT 3.0f

static bool fits_in(const kn_tiled *map, kn_entity entity, kn_vec2 box) {
    kn_vec2 size = kn_entity_size2(map->world, entity);
    return size.x <= box.x && size.y <= box.y;
}

// The box was made for the font that Tiled had, which may be narrower by up to a quarter. So a text that
// would fit with that much less is made smaller; or, if its pixels would then be lost, is left to run over.
static void fit_text(kn_tiled *map, kn_entity entity, kn_text_def def, kn_vec2 box) {
    float size = def.size;
    for (int percent = 95; percent >= 70 && !fits_in(map, entity, box); percent -= 5) {
        def.size = percent >= 75 ? size * (float)percent / 100 : size;
        if (kn_tiled_charge(map, strlen(def.text), 8)) check(map, kn_text_set(map->world, entity, &def));
    }
    if (def.size == size || def.size >= PIXEL_FONT_SIZE) return;
    def.size = size;
    def.clip = (kn_rect){ 0 };
    check(map, kn_text_set(map->world, entity, &def));
}

// The marks on capitals rise above the first line, where the clip must spare them.
static void spare_accents(kn_tiled *map, kn_entity entity) {
    kn_text_def def = kn_text_get(map->world, entity);
    if (def.clip.width == 0) return;
    def.clip.y = -def.size * ACCENT_HEIGHT / PIXEL_FONT_SIZE;
    def.clip.height -= def.clip.y;
    check(map, kn_text_set(map->world, entity, &def));
}

// A layer's tint is not for its texts.
static void add_text(kn_tiled *map, kn_entity entity, const kn_tiled_object *it) {
    static const char *const across[] = { "left", "center", "right", "justify", NULL };
    static const char *const down[] = { "top", "center", "bottom", NULL };
    kn_load *load = map->load;
    kn_text_def def = { .text = kn_get_text(load, it->text, "text", "") };
    def.size = kn_get_float(load, it->text, "pixelsize", 16);
    def.wrap_width = kn_get_bool(load, it->text, "wrap", false) ? fmaxf(it->outline.size.x, 0) : 0;
    def.align = (kn_align)(kn_get_feature(load, it->text, "halign", across) % 3);
    kn_vec2 share = { (float)def.align / 2, (float)kn_get_feature(load, it->text, "valign", down) / 2 };
    kn_vec2 box = it->outline.size;
    if (box.x > 0 && box.y > 0) def.clip = (kn_rect){ 0, 0, box.x, box.y };
    if (!kn_tiled_charge(map, strlen(def.text), 64)) return; // For each glyph.
    kn_load_check(load, "text", kn_text_add(map->world, entity, &def));
    kn_warn_of_missing_glyphs(load, entity);
    if (def.clip.width > 0) fit_text(map, entity, def, box);
    kn_vec2 size = kn_entity_size2(map->world, entity);
    if (share.y == 0 || size.y <= box.y) spare_accents(map, entity);
    kn_tiled_set_box(map, entity, size, kn_vec2_mul(kn_vec2_sub(size, box), share));
    kn_color color = kn_tiled_color(load, it->text, "color", kn_color_black);
    check(map, kn_entity_set_tint(map->world, entity, color));
}

// Each frame is drawn in the box of the animated tile: stretched, or in its middle with its own aspect.
static kn_clip_frame frame_of(const kn_tiled_tile *tile, kn_tile_frame given) {
    const kn_tiled_tile *shown = &tile->tileset->tiles[given.tile];
    kn_clip_frame frame = {
        .duration = given.duration, .image = shown->image, .region = shown->region, .keeps_box = true
    };
    kn_vec2 box = { tile->region.width, tile->region.height },
            picture = { shown->region.width, shown->region.height };
    if (tile->tileset->keeps_aspect && picture.x * box.y != picture.y * box.x) {
        frame.full_size[0] = fmaxf(picture.x, picture.y * box.x / box.y);
        frame.full_size[1] = fmaxf(picture.y, picture.x * box.y / box.x);
        frame.trim[0] = (frame.full_size[0] - picture.x) / 2;
        frame.trim[1] = (frame.full_size[1] - picture.y) / 2;
    }
    return frame;
}

static void animate(kn_tiled *map, kn_entity entity, const kn_tiled_tile *tile) {
    kn_tiled_details *details = tile->details;
    if (!details->clip.bits) {
        kn_clip_frame *frames = kn_tiled_allocate(map, (size_t)details->frame_count, sizeof *frames);
        if (!frames) return;
        for (int32_t i = 0; i < details->frame_count; i++)
            frames[i] = frame_of(tile, details->frames[i]);
        kn_clip_def def = { .label = "animation", .frame_count = details->frame_count, .frames = frames };
        details->clip = kn_load_adopt(map->load, kn_clip_create(map->world, &def));
    }
    kn_playback playback = { .clip = details->clip, .playing = true };
    check(map, kn_animator_add(map->world, entity,
                               &(kn_animator_def){ .playback_count = 1, .playbacks = &playback }));
}

// The box is the tile's own picture, and the entity stretches and flips it, and so its shapes too. Returns
// where the entity's origin is in the picture.
static kn_vec2 fit_tile(const kn_tiled *map, kn_entity entity, const kn_tiled_object *it) {
    const kn_tiled_tile *tile = it->tile;
    kn_vec2 picture = { tile->region.width, tile->region.height }, size = it->outline.size,
            usual = { map->lattice.layout == KN_LAYOUT_ISOMETRIC ? 0.5f : 0, 1 },
            alignment = tile->tileset->has_alignment ? tile->tileset->alignment : usual;
    size = (kn_vec2){ size.x != 0 ? size.x : picture.x, size.y != 0 ? size.y : picture.y };
    bool is_turned = it->flags & (KN_TILE_FLIP_DIAGONAL | KN_TILE_TURN_120);
    kn_affine2 matrix = kn_tiled_place_tile(map, tile, is_turned ? it->flags : 0, size),
               inverse = kn_affine2_identity;
    kn_affine2_invert(matrix, &inverse);
    kn_vec2 origin = kn_affine2_point(inverse, (kn_vec2){ alignment.x * size.x, (alignment.y - 1) * size.y });
    if (!is_turned && !tile->tileset->keeps_aspect) // The same point, with no rounding error.
        origin = kn_vec2_sub(kn_vec2_mul(alignment, picture), tile->tileset->offset);
    kn_tiled_set_box(map, entity, picture, origin);
    distort(map, entity, matrix);
    if (!is_turned) {
        check(map,
              kn_entity_set_fixed_pivots(map->world, entity, true)); // Or a flip would carry the pivot off.
        check(map, kn_entity_set_flipped(map->world, entity, KN_AXIS_X, it->flags & KN_TILE_FLIP_X));
        check(map, kn_entity_set_flipped(map->world, entity, KN_AXIS_Y, it->flags & KN_TILE_FLIP_Y));
    }
    return origin;
}

// `inherited` are the rules of the object's class and tile, which the tile's shapes override.
static void add_tile(kn_tiled *map, const kn_tiled_layer *layer, kn_entity entity, const kn_tiled_object *it,
                     kn_tiled_rules inherited) {
    const kn_tiled_tile *tile = it->tile;
    kn_vec2 origin = fit_tile(map, entity, it);
    kn_sprite_def sprite = { .image = tile->image, .region = tile->region, .blend = layer->blend };
    check(map, kn_sprite_add(map->world, entity, &sprite));
    check(map, kn_entity_set_tint(map->world, entity, layer->tint));
    if (tile->details->frame_count) animate(map, entity, tile);

    kn_tiled_rules under = kn_tiled_override(layer->rules, inherited),
                   over = kn_tiled_override(kn_tiled_imposed_by(layer->rules), it->properties.rules),
                   rules = kn_tiled_override(under, over);
    bool is_stated =
        kn_tiled_solidity_of(kn_tiled_override(inherited, it->properties.rules)) != KN_TILED_UNSET;
    if (tile->details->outline_count) {
        kn_affine2 matrix = { { 1, 0 }, { 0, 1 }, kn_vec2_scale(origin, -1) };
        kn_vec2 middle = { tile->region.width / 2 - origin.x, tile->region.height / 2 - origin.y };
        add_collider(map, entity, kn_tiled_make_shapes(map, tile, matrix, middle, under, over), rules.groups);
    } else if (is_stated || kn_tiled_solidity_of(rules) > KN_TILED_OPEN || rules.has_groups) {
        kn_shape box = { 0 };
        kn_tiled_set_solidity(&box, kn_tiled_solidity_of(rules));
        add_collider(map, entity, (kn_tile_kind){ &box, 1 }, rules.groups);
    }
}

// What an object has from its class and its tile. The class may be the tile's.
static kn_tiled_properties inherited_by(kn_tiled *map, const kn_tiled_object *it) {
    kn_tiled_properties from_tile = it->tile ? it->tile->details->own : (kn_tiled_properties){ 0 };
    if (it->properties.class_name) from_tile.class_name = it->properties.class_name;
    return kn_tiled_with_defaults(map, from_tile, KN_TILED_FOR_OBJECT);
}

static void add_object(kn_tiled *map, const kn_tiled_layer *layer, const kn_value *json) {
    kn_load *load = map->load;
    kn_load_at(load, "%s", layer->place);
    int64_t id = kn_get_int(load, json, "id", 0, UINT32_MAX, 0);
    kn_load_at(load, "%s, object %lld", layer->place, (long long)id);
    kn_tiled_object it = kn_tiled_read_object(map, json);

    kn_vec2 position = kn_affine2_point(map->projection, kn_get_pair(load, json, "x", "y", 0));
    kn_tiled_charge(map, 1, strlen(it.name) + 512);
    kn_entity entity = kn_tiled_entity(map, layer->entity, it.name, position);
    if (!kn_load_is_ok(load)) return;
    if (it.degrees != 0) check(map, kn_entity_set_angle(map->world, entity, kn_radians(it.degrees)));
    if (it.opacity != 1) check(map, kn_entity_set_opacity(map->world, entity, it.opacity));
    check(map, kn_entity_set_hidden(map->world, entity, !it.is_visible));
    if (id) {
        kn_tiled_set_attribute(map, entity, (kn_attribute){ "tiled.id", KN_ATTRIBUTE_INT, .whole = id });
        kn_entry *entry = kn_lookup_insert(load, &map->entities, (uint64_t)id, "");
        if (entry) entry->index = entity.bits;
    }
    kn_tiled_properties inherited = inherited_by(map, &it),
                        properties = kn_tiled_inherit(map, inherited, it.properties);
    kn_tiled_queue_properties(map, entity, properties);

    if (it.tile) {
        add_tile(map, layer, entity, &it, inherited.rules);
    } else if (it.has_gid) {
        kn_load_warn(load, "no tileset has its tile, so it shows nothing");
    } else if (it.text) {
        add_text(map, entity, &it);
    } else {
        add_shape(map, entity, &it, kn_tiled_override(layer->rules, properties.rules));
    }
}

void kn_tiled_read_objects(kn_tiled *map, const kn_tiled_layer *layer) {
    static const char *const orders[] = { "topdown", "index", NULL };
    bool is_top_down = !kn_get_feature(map->load, layer->json, "draworder", orders);
    check(map, kn_entity_set_sorts_by_y(map->world, layer->entity, is_top_down));
    const kn_value *objects = kn_get_list(map->load, layer->json, "objects");
    for (size_t i = 0; i < kn_length_of(objects) && kn_load_is_ok(map->load); i++) {
        const kn_value *json = kn_item_of(objects, i);
        if (!kn_is(json, KN_VALUE_OBJECT)) kn_expected(map->load, "objects", "a list of objects", json);
        add_object(map, layer, json);
    }
}
