// A map, and the tree of its layers.
#include "io/tiled/tiled.h"

#include <math.h>
#include <string.h>

enum {
    BLOCK = 16 ///< Tiled measures an infinite map in blocks of so many cells a side.
};

typedef enum layer_type {
    TILE_LAYER,
    OBJECT_LAYER,
    IMAGE_LAYER,
    GROUP
} layer_type;

static const char *const layer_types[] = { "tilelayer", "objectgroup", "imagelayer", "group", NULL };

typedef struct waiting_layer {
    struct waiting_layer *next;
    kn_tiled_layer layer;
} waiting_layer;

typedef struct open_group {
    kn_tiled_layer layer;
    const kn_value *children;
    size_t next;
} open_group;

// Tiled keeps staggered cells on whole pixels, by making odd measures even.
static void read_stagger(kn_load *load, const kn_value *json, kn_tile_map_def *lattice) {
    static const char *const axes[] = { "y", "x", NULL }, *const indices[] = { "odd", "even", NULL };
    lattice->staggers_columns = kn_get_feature(load, json, "staggeraxis", axes);
    lattice->staggers_even = kn_get_feature(load, json, "staggerindex", indices);
    float *along = &lattice->tile_size[!lattice->staggers_columns],
          *across = &lattice->tile_size[lattice->staggers_columns];
    if (lattice->layout == KN_LAYOUT_HEXAGONAL)
        lattice->side_length = (float)kn_get_int(load, json, "hexsidelength", 0, KN_MAX_IMAGE_SIDE, 0);
    *along = fmaxf(*along - fmodf(*along - lattice->side_length, 2), 1);
    *across = fmaxf(*across - fmodf(*across, 2), 1);
}

static void read_skew(kn_load *load, const kn_value *json, kn_tile_map_def *lattice) {
    lattice->skew[0] = (float)kn_get_int(load, json, "skewx", -KN_MAX_IMAGE_SIDE, KN_MAX_IMAGE_SIDE, 0);
    lattice->skew[1] = (float)kn_get_int(load, json, "skewy", -KN_MAX_IMAGE_SIDE, KN_MAX_IMAGE_SIDE, 0);
    if (kn_oblique_area(lattice) == 0)
        kn_load_fail(load, KN_ERROR_FORMAT, "its skew flattens the cells into a line; change it");
}

static void read_lattice(kn_tiled *map, const kn_value *json) {
    static const char *const orientations[] = { "orthogonal", "isometric", "staggered",
                                                "hexagonal",  "oblique",   NULL };
    static const char *const orders[] = { "right-down", "left-down", "right-up", "left-up", NULL };
    kn_load *load = map->load;
    kn_tile_map_def *lattice = &map->lattice;
    kn_require_key(load, json, "tilewidth");
    kn_require_key(load, json, "tileheight");
    lattice->layout = (kn_tile_layout)kn_get_feature(load, json, "orientation", orientations);
    lattice->tile_size[0] = (float)kn_get_int(load, json, "tilewidth", 1, KN_MAX_IMAGE_SIDE, 1);
    lattice->tile_size[1] = (float)kn_get_int(load, json, "tileheight", 1, KN_MAX_IMAGE_SIDE, 1);
    lattice->columns = (int32_t)kn_get_int(load, json, "width", 0, KN_TILED_MAX_PLACE, 0);
    lattice->rows = (int32_t)kn_get_int(load, json, "height", 0, KN_TILED_MAX_PLACE, 0);
    map->is_infinite = kn_get_bool(load, json, "infinite", false);
    if (lattice->layout == KN_LAYOUT_OBLIQUE) read_skew(load, json, lattice);
    if (kn_is_staggered(lattice)) read_stagger(load, json, lattice);
    if (kn_is_in_line(lattice)) {
        int order = kn_get_feature(load, json, "renderorder", orders);
        lattice->from_right = order & 1;
        lattice->from_bottom = order & 2;
    }
    map->projection = kn_tiled_projection(lattice);
}

// Reads the class and properties of a layer, or of the map.
static void describe(kn_tiled *map, kn_tiled_layer *layer, const char *type, kn_tiled_use use) {
    kn_tiled_properties properties =
        kn_tiled_with_defaults(map, kn_tiled_read_properties(map, layer->json, false), use);
    layer->rules = kn_tiled_override(layer->rules, properties.rules);
    kn_tiled_queue_properties(map, layer->entity, properties);
    kn_tiled_set_attribute(map, layer->entity,
                           (kn_attribute){ "tiled.type", KN_ATTRIBUTE_TEXT, .text = type });
}

static kn_blend read_blend(kn_load *load, const kn_tiled_layer *layer, layer_type type) {
    const char *mode = kn_get_text(load, layer->json, "mode", "normal");
    if (type != GROUP && strcmp(mode, "add") == 0) return KN_BLEND_ADD;
    if (type != GROUP && strcmp(mode, "multiply") == 0) return KN_BLEND_MULTIPLY;
    if (strcmp(mode, "normal") != 0)
        kn_load_warn(load, "its blend mode %s is drawn as normal", kn_quote(mode).text);
    return KN_BLEND_NORMAL;
}

// Tiled accepts a tint only with its #.
static kn_color read_tint(kn_load *load, const kn_value *json) {
    const char *text = kn_get_text(load, json, "tintcolor", "");
    if (!*text || *text == '#') return kn_tiled_color(load, json, "tintcolor", kn_color_white);
    kn_load_warn(load, "its tint %s lacks a #, so it is ignored, as in Tiled", kn_quote(text).text);
    return kn_color_white;
}

// Parallax here counts from the world's origin, so the layer is moved to where Tiled shows it to a camera
// there.
static void set_parallax(kn_tiled *map, kn_tiled_layer *layer, kn_vec2 origin) {
    kn_vec2 factor = kn_get_pair(map->load, layer->json, "parallaxx", "parallaxy", 1),
            outer = layer->parallax;
    if (factor.x == 1 && factor.y == 1) return;
    layer->parallax = kn_vec2_mul(outer, factor);
    kn_load_check(map->load, NULL, kn_entity_set_parallax(map->world, layer->entity, factor));
    kn_vec2 shift = kn_vec2_mul(kn_vec2_sub(layer->parallax, outer), origin);
    if (shift.x == 0 && shift.y == 0) return;
    kn_load_check(map->load, NULL, kn_entity_translate2(map->world, layer->entity, shift));
    kn_tiled_set_attribute(map, layer->entity,
                           (kn_attribute){ "tiled.shift.x", KN_ATTRIBUTE_FLOAT, .number = shift.x });
    kn_tiled_set_attribute(map, layer->entity,
                           (kn_attribute){ "tiled.shift.y", KN_ATTRIBUTE_FLOAT, .number = shift.y });
}

// `layer` comes with its own JSON, and with its other fields copied from its group.
static layer_type begin_layer(kn_tiled *map, kn_tiled_layer *layer, kn_vec2 parallax_origin) {
    kn_load *load = map->load;
    const kn_value *json = layer->json;
    const char *name = kn_get_text(load, json, "name", "");
    layer->place = kn_load_text(load, "layer %s", kn_quote(name).text);
    kn_load_at(load, "%s", layer->place);
    kn_require_key(load, json, "type");
    layer_type type = (layer_type)kn_get_feature(load, json, "type", layer_types);
    kn_vec2 offset = kn_get_pair(load, json, "offsetx", "offsety", 0);
    if (type == IMAGE_LAYER && offset.x == 0 && offset.y == 0) offset = kn_get_pair(load, json, "x", "y", 0);

    kn_tiled_charge(map, 1, 512);
    kn_entity entity = layer->entity = kn_tiled_entity(map, layer->entity, name, offset);
    layer->tint = kn_tiled_multiply(layer->tint, read_tint(load, json));
    layer->blend = read_blend(load, layer, type);
    kn_load_check(load, NULL, kn_entity_set_tint(map->world, entity, layer->tint));
    kn_load_check(load, NULL,
                  kn_entity_set_opacity(map->world, entity, kn_get_float(load, json, "opacity", 1)));
    kn_load_check(load, NULL,
                  kn_entity_set_hidden(map->world, entity, !kn_get_bool(load, json, "visible", true)));
    set_parallax(map, layer, parallax_origin);
    int64_t id = kn_get_int(load, json, "id", 0, UINT32_MAX, 0);
    if (id) kn_tiled_set_attribute(map, entity, (kn_attribute){ "tiled.id", KN_ATTRIBUTE_INT, .whole = id });
    describe(map, layer, layer_types[type], KN_TILED_FOR_LAYER);
    return type;
}

// Returns the image layers, which are finished once the map's size is known.
static waiting_layer *read_layers(kn_tiled *map, const kn_tiled_layer *whole) {
    kn_load *load = map->load;
    kn_vec2 parallax_origin =
        kn_vec2_add(map->position, kn_get_pair(load, whole->json, "parallaxoriginx", "parallaxoriginy", 0));
    open_group groups[KN_TILED_MAX_DEPTH + 1] = { { *whole, kn_get_list(load, whole->json, "layers"), 0 } };
    waiting_layer *images = NULL, **last = &images;
    for (int depth = 0; depth >= 0 && kn_load_is_ok(load);) {
        kn_tiled_layer layer = groups[depth].layer;
        layer.json = kn_item_of(groups[depth].children, groups[depth].next++);
        if (!layer.json) {
            depth--;
            continue;
        }
        layer_type type = begin_layer(map, &layer, parallax_origin);
        if (!kn_load_is_ok(load)) break;
        if (type == TILE_LAYER) {
            kn_tiled_read_tiles(map, &layer);
        } else if (type == OBJECT_LAYER) {
            kn_tiled_read_objects(map, &layer);
        } else if (type == IMAGE_LAYER) {
            kn_tiled_read_image(map, &layer);
            *last = kn_tiled_allocate(map, 1, sizeof **last);
            if (!*last) break;
            (*last)->layer = layer;
            last = &(*last)->next;
        } else if (depth < KN_TILED_MAX_DEPTH) {
            groups[++depth] = (open_group){ layer, kn_get_list(load, layer.json, "layers"), 0 };
        } else {
            kn_load_fail(load, KN_ERROR_LIMIT, "groups are nested over %d deep", KN_TILED_MAX_DEPTH);
        }
    }
    return images;
}

static int32_t block_of(int32_t place) {
    return place - (place % BLOCK + BLOCK) % BLOCK;
}

static void set_root_box(kn_tiled *map) {
    kn_tiled_patch cells = { 0, 0, map->lattice.columns, map->lattice.rows, NULL }, filled = map->extent;
    if (map->is_infinite && filled.columns) {
        cells.column = block_of(filled.column);
        cells.row = block_of(filled.row);
        cells.columns = block_of(filled.column + filled.columns - 1) + BLOCK - cells.column;
        cells.rows = block_of(filled.row + filled.rows - 1) + BLOCK - cells.row;
    }
    if (!cells.columns || !cells.rows) return;
    kn_tile_map_def tiles;
    kn_vec2 origin = kn_tiled_place_patch(map, cells, &tiles),
            corner = kn_vec2_add(origin, kn_lattice_corner(&tiles));
    kn_tiled_set_box(map, map->root, kn_lattice_size(&tiles), kn_vec2_scale(corner, -1));
}

void *kn_tiled_read_map(kn_tiled *map, const kn_value *json) {
    kn_load *load = map->load;
    map->path = kn_import_whole_path(load);
    map->root = kn_tiled_entity(map, map->parent, kn_import_stem(load), map->position);
    kn_tiled_layer whole = {
        .json = json, .entity = map->root, .tint = kn_color_white, .parallax = kn_vec2_one
    };
    read_lattice(map, json);
    describe(map, &whole, "map", KN_TILED_FOR_MAP);
    if (*kn_get_text(load, json, "backgroundcolor", "")) {
        kn_color background = kn_tiled_color(load, json, "backgroundcolor", kn_color_black);
        kn_tiled_set_attribute(map, map->root,
                               (kn_attribute){ "tiled.background", KN_ATTRIBUTE_COLOR, .color = background });
    }
    kn_tiled_number_tiles(map, kn_get_list(load, json, "tilesets"));
    const waiting_layer *images = read_layers(map, &whole);
    set_root_box(map);
    for (; images && kn_load_is_ok(load); images = images->next) {
        kn_load_at(load, "%s", images->layer.place);
        kn_tiled_repeat_image(map, &images->layer);
    }
    kn_tiled_apply_properties(map);
    kn_load_at(load, "%s", "");
    return NULL;
}

// Before Tiled 1.0, JSON had no "type"; and a world, which may be written by hand, needs none.
const char *kn_tiled_type_of(const kn_value *root) {
    const char *type = kn_text_of(kn_member(root, "type"));
    if (type) return type;
    if (kn_member(kn_item_of(kn_member(root, "maps"), 0), "fileName") ||
        kn_member(kn_item_of(kn_member(root, "patterns"), 0), "regexp"))
        return "world";
    if (kn_member(root, "folders") && (kn_member(root, "extensionsPath") || kn_member(root, "propertyTypes")))
        return "project";
    if (!kn_member(root, "tilewidth")) return "";
    return kn_member(root, "layers") ? "map" : "tileset";
}

bool kn_is_tiled_json(const kn_value *root) {
    const char *type = kn_tiled_type_of(root);
    if (kn_member(root, "kaname")) return false;
    return strcmp(type, "map") == 0 || strcmp(type, "tileset") == 0 || strcmp(type, "template") == 0 ||
           strcmp(type, "world") == 0 || strcmp(type, "project") == 0;
}

void kn_import_tiled_json(kn_load *load, const kn_value *root) {
    const char *type = kn_tiled_type_of(root);
    kn_tiled map = {
        .load = load, .world = load->world, .shared = &(kn_tiled_shared){ 0 }, .parent = load->def.parent
    };
    if (strcmp(type, "map") == 0) {
        kn_tiled_read_map(&map, root);
    } else if (strcmp(type, "world") == 0) {
        kn_tiled_read_world(&map, root);
    } else {
        kn_load_fail(load, KN_ERROR_FORMAT, "it is a Tiled %s, not a map; give a map that uses it", type);
    }
}

void kn_import_tiled_xml(kn_load *load, kn_bytes bytes) {
    const kn_value *root = kn_tiled_parse_xml(load, bytes);
    if (root) kn_import_tiled_json(load, root);
}
