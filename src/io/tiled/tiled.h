// The reader of Tiled's maps. A TMX file is first converted to the tree of the equivalent JSON, so the rest
// reads one form.
#ifndef KN_IO_TILED_TILED_H
#define KN_IO_TILED_TILED_H

#include "draw/lattice.h"
#include "io/import.h"

#define KN_TILED_FLAGS (KN_TILE_FLIPS | KN_TILE_TURN_120)

// Past any of these, a load gives KN_ERROR_LIMIT.
enum {
    KN_TILED_MAX_DEPTH = 128,       ///< The nesting of groups, and of properties.
    KN_TILED_MAX_BYTES = 536870912, ///< The tiles, shapes and attributes that a map expands to.
    KN_TILED_MAX_PLACE = 268435456  ///< The magnitude of a column or a row.
};

typedef enum kn_tiled_solidity {
    KN_TILED_UNSET,
    KN_TILED_OPEN,
    KN_TILED_SOLID,
    KN_TILED_ONE_WAY
} kn_tiled_solidity;

#define KN_TILED_SOLIDITY_COUNT (KN_TILED_ONE_WAY + 1)

typedef enum kn_tiled_setting {
    KN_TILED_INHERIT,
    KN_TILED_OFF,
    KN_TILED_ON
} kn_tiled_setting;

#define KN_TILED_SETTING_COUNT (KN_TILED_ON + 1)

/// What the properties `solid`, `one_way` and `groups` say.
typedef struct kn_tiled_rules {
    kn_tiled_setting solid, one_way;
    bool has_groups;
    uint64_t groups;
} kn_tiled_rules;

/// One custom property: an attribute of its name, and then those of its members or items. An attribute that
/// refers to an object has its id in `whole`.
typedef struct kn_tiled_property {
    const kn_attribute *attributes;
    size_t count;
    size_t place; ///< In the file, where the later of two with one name wins.
} kn_tiled_property;

/// The class and the properties of a map, layer, tile or object.
typedef struct kn_tiled_properties {
    const char *class_name;         ///< Null if it has none.
    const kn_tiled_property *items; ///< Sorted by name.
    size_t count;
    kn_tiled_rules rules;
} kn_tiled_properties;

/// What a class may be the class of.
typedef enum kn_tiled_use {
    KN_TILED_FOR_PROPERTY,
    KN_TILED_FOR_MAP,
    KN_TILED_FOR_LAYER,
    KN_TILED_FOR_OBJECT,
    KN_TILED_FOR_TILE
} kn_tiled_use;

/// A class of the project.
typedef struct kn_tiled_class {
    const kn_value *members; ///< A list of typed properties, which hold the defaults.
    kn_lookup by_name;       ///< The same members.
    const char *path;        ///< Of the file that declares it, which the defaults' paths are relative to.
    bool has_defaults;
    kn_tiled_properties defaults; ///< Read when they are first needed.
} kn_tiled_class;

typedef enum kn_tiled_shape_kind {
    KN_TILED_RECTANGLE,
    KN_TILED_ELLIPSE,
    KN_TILED_CAPSULE,
    KN_TILED_POLYGON,
    KN_TILED_POLYLINE,
    KN_TILED_POINT
} kn_tiled_shape_kind;

/// The shape of an object, from the point that it turns about.
typedef struct kn_tiled_outline {
    kn_tiled_shape_kind kind;
    kn_vec2 size;
    const kn_vec2 *points;
    int32_t point_count;
    kn_affine2 matrix; ///< From the outline to its tile's picture, or to its layer.
    kn_tiled_rules rules;
    bool has_warned;
} kn_tiled_outline;

typedef struct kn_tiled_tileset kn_tiled_tileset;

/// The data that only a few tiles have.
typedef struct kn_tiled_details {
    kn_tiled_properties own;
    kn_tiled_properties properties; ///< With the defaults of the tile's class.
    kn_tiled_outline *outlines;
    size_t outline_count;
    kn_tile_frame *frames; ///< The frames' tiles are ids within the tileset.
    int32_t frame_count;
    kn_asset clip; ///< Made when an object first needs it.
} kn_tiled_details;

typedef struct kn_tiled_tile {
    const kn_tiled_tileset *tileset;
    kn_asset image; ///< Null in a gap between ids.
    kn_rect region;
    kn_tiled_details *details; ///< Never null.
} kn_tiled_tile;

struct kn_tiled_tileset {
    kn_tiled_tile *tiles; ///< By id.
    uint32_t count;
    kn_vec2 offset;
    kn_vec2 alignment; ///< The anchor of the tileset's objects. Without one, the map's orientation decides.
    bool has_alignment, fills_cell, keeps_aspect;
    kn_tiled_details no_details;
};

/// An object, with what it has from its template.
typedef struct kn_tiled_object {
    const char *name;
    float degrees, opacity;
    bool is_visible;
    kn_tiled_outline outline;
    kn_tiled_tile *tile;
    uint32_t flags;
    bool has_gid;
    const kn_value *text;
    kn_tiled_properties properties;
} kn_tiled_object;

/// A rectangle of a layer's cells.
typedef struct kn_tiled_patch {
    int32_t column, row, columns, rows;
    uint32_t *gids;
} kn_tiled_patch;

/// A layer, with what it has from the groups above it.
typedef struct kn_tiled_layer {
    const kn_value *json;
    const char *place; ///< For messages.
    kn_entity entity;
    kn_color tint;
    kn_vec2 parallax;
    kn_blend blend;
    kn_tiled_rules rules;
} kn_tiled_layer;

/// What the maps of a world share.
typedef struct kn_tiled_shared {
    size_t charged;
    kn_lookup files; ///< From a reader and a path to the tileset or template that it made.
    bool has_project;
    kn_lookup searched; ///< The folders that have no project.
    kn_lookup classes;  ///< From a use and a name to a class of the project.
} kn_tiled_shared;

typedef struct kn_tiled {
    kn_load *load;
    kn_world *world;
    kn_tiled_shared *shared;
    const char *path; ///< The map's own, where the load's may be that of a tileset.
    kn_entity parent;
    kn_vec2 position; ///< In the map's world.
    bool has_sought_project;
    kn_lookup entities; ///< From an object's id to its entity's bits.
    struct kn_tiled_queued *first_queued, *last_queued;

    kn_entity root;
    kn_tile_map_def lattice; ///< With the map's tile set, whose numbers are the gids.
    kn_affine2 projection;   ///< From objects' coordinates in the file to pixels.
    bool is_infinite;
    kn_tiled_patch extent; ///< The bounds of an infinite map's tiles so far.
    kn_tiled_tile **tiles; ///< By gid; null where there is none.
    uint32_t gid_limit;
    /// By a layer's `solid` and `one_way`; made on demand.
    struct kn_tiled_palette *palettes[KN_TILED_SETTING_COUNT][KN_TILED_SETTING_COUNT];
} kn_tiled;

// map.c and world.c

/// Makes the entities of a map, from a `map` that is zeroed past its position. It is a kn_tiled_reader, and
/// returns null.
void *kn_tiled_read_map(kn_tiled *map, const kn_value *json);

void kn_tiled_read_world(kn_tiled *whole, const kn_value *json);

// xml.c

/// The tree of a map, tileset or template, in scratch memory, with any CSV left as text; or null, if the load
/// fails.
const kn_value *kn_tiled_parse_xml(kn_load *load, kn_bytes bytes);

/// The number or the flag that the text stands for, whatever the locale; or else the text, which is not
/// copied.
kn_value kn_tiled_number(const char *text);
kn_value kn_tiled_flag(const char *text);

// values.c

/// Counts memory, or work that is worth as much, against KN_TILED_MAX_BYTES. Returns false if the load has
/// failed.
bool kn_tiled_charge(kn_tiled *map, size_t count, size_t item_size);

/// kn_tiled_charge, and then kn_load_allocate.
void *kn_tiled_allocate(kn_tiled *map, size_t count, size_t item_size);

/// Reads a file's tree into a struct in the load's arena.
typedef void *kn_tiled_reader(kn_tiled *map, const kn_value *json);

/// What `read` makes of the bytes of a file of that type, or of any if it is null, in either syntax.
/// Meanwhile `path` is the load's.
void *kn_tiled_read_file(kn_tiled *map, const char *type, const char *path, kn_bytes bytes,
                         kn_tiled_reader *read);

/// What `read` makes of a file of that type, in either syntax, the first time that it is asked for. Null if
/// the load fails.
void *kn_tiled_use_file(kn_tiled *map, const char *type, const char *written, kn_tiled_reader *read);

kn_color kn_tiled_color(kn_load *load, const kn_value *object, const char *key, kn_color fallback);
kn_color kn_tiled_multiply(kn_color a, kn_color b);

/// The image that a tileset, tile or layer names, with `owner`'s transparent colour; or null. Writes its
/// size.
kn_asset kn_tiled_image(kn_load *load, const kn_value *object, const kn_value *owner, kn_vec2 *size);

/// An entity that turns and scales about its origin, as Tiled's things do.
kn_entity kn_tiled_entity(kn_tiled *map, kn_entity parent, const char *name, kn_vec2 position);

/// The box is given by where the entity's origin is within it.
void kn_tiled_set_box(const kn_tiled *map, kn_entity entity, kn_vec2 size, kn_vec2 origin);

// project.c

/// The project's class with that name and use, or null. The first call looks for the project.
kn_tiled_class *kn_tiled_find_class(kn_tiled *map, const char *name, kn_tiled_use use);

// properties.c

/// The object's own class and properties. With `is_typed`, the class may also be under "type".
kn_tiled_properties kn_tiled_read_properties(kn_tiled *map, const kn_value *object, bool is_typed);

/// The properties that a class gives to what has it. `name` may be null.
kn_tiled_properties kn_tiled_class_defaults(kn_tiled *map, const char *name, kn_tiled_use use);

// inheritance.c

/// The rules that the properties of one thing give.
kn_tiled_rules kn_tiled_read_rules(kn_load *load, const kn_tiled_property *items, size_t count);

/// The rules that `inner` sets, and otherwise those of `outer`.
kn_tiled_rules kn_tiled_override(kn_tiled_rules outer, kn_tiled_rules inner);

kn_tiled_solidity kn_tiled_solidity_of(kn_tiled_rules rules);

/// The rules of a layer that override those of its tiles: none is solid if the layer is not.
kn_tiled_rules kn_tiled_imposed_by(kn_tiled_rules layer);

/// The class and the properties of `inner`, and otherwise those of `outer`. A list or a class's value is
/// replaced whole.
kn_tiled_properties kn_tiled_inherit(kn_tiled *map, kn_tiled_properties outer, kn_tiled_properties inner);

/// The properties over the defaults of their class.
kn_tiled_properties kn_tiled_with_defaults(kn_tiled *map, kn_tiled_properties properties, kn_tiled_use use);

// attributes.c

/// Properties are queued, and applied at the end, when every object has an entity to refer to.
void kn_tiled_queue_properties(kn_tiled *map, kn_entity entity, kn_tiled_properties properties);
void kn_tiled_apply_properties(kn_tiled *map);

/// Properties as the data of a tile in a set, where a reference to an object is its id.
kn_tile_data kn_tiled_tile_data(kn_tiled *map, int32_t tile, kn_tiled_properties properties);

/// Sets one of the reader's own attributes.
void kn_tiled_set_attribute(kn_tiled *map, kn_entity entity, kn_attribute attribute);

// templates.c

/// Reads an object of a layer, over its template.
kn_tiled_object kn_tiled_read_object(kn_tiled *map, const kn_value *json);

/// Reads an object of a tile's collision shapes, which has no tile.
kn_tiled_object kn_tiled_read_shape_object(kn_tiled *map, const kn_value *json);

// tilesets.c

/// Reads the tileset that an entry of a map or a template embeds or names. Null if the load fails.
kn_tiled_tileset *kn_tiled_use_tileset(kn_tiled *map, const kn_value *entry);

/// Null if there is none.
kn_tiled_tile *kn_tiled_tile_in(const kn_tiled_tileset *tileset, int64_t id);

/// From a tile's picture to a box of that size whose bottom left corner is the origin, as Tiled draws it.
kn_affine2 kn_tiled_place_tile(const kn_tiled *map, const kn_tiled_tile *tile, uint32_t flags, kn_vec2 size);

/// The size at which a layer draws the tile.
kn_vec2 kn_tiled_size_in_layer(const kn_tiled *map, const kn_tiled_tile *tile);

// gids.c

/// Numbers the tiles of all the map's tilesets, and makes one tile set of them.
void kn_tiled_number_tiles(kn_tiled *map, const kn_value *entries);

static inline kn_tiled_tile *kn_tiled_tile_of(const kn_tiled *map, uint32_t gid) {
    gid &= ~KN_TILED_FLAGS;
    return gid < map->gid_limit ? map->tiles[gid] : NULL;
}

// data.c

/// The gids of a layer or of one of its chunks, in the load's arena. Null if the load fails.
uint32_t *kn_tiled_decode(kn_tiled *map, const kn_value *layer, const kn_value *container, size_t count);

// shapes.c

/// From the coordinates of objects to pixels, in an isometric map with such cells and so many rows.
kn_affine2 kn_tiled_isometry(kn_vec2 cell, int32_t rows);

/// From the coordinates of objects to pixels, in a map of any orientation.
kn_affine2 kn_tiled_projection(const kn_tile_map_def *lattice);

/// Reads an object's kind of shape and its points over `outline`, which is zeroed or its template's.
void kn_tiled_read_outline(kn_tiled *map, const kn_value *object, kn_tiled_outline *outline);

/// From an outline to the picture, for an object at that position and so many degrees.
kn_affine2 kn_tiled_pose(kn_affine2 projection, kn_vec2 position, float degrees);

/// An outline under a matrix, as a shape in a box with that middle. False for an outline that cannot collide,
/// with a warning unless it is a point.
bool kn_tiled_make_shape(kn_tiled *map, kn_tiled_outline *outline, kn_affine2 matrix, kn_vec2 middle,
                         kn_shape *shape);

/// kn_tiled_make_shape for each outline of a tile. A shape's own rules come between `under` and `over`, and
/// it is solid unless they say otherwise.
kn_tile_kind kn_tiled_make_shapes(kn_tiled *map, const kn_tiled_tile *tile, kn_affine2 matrix, kn_vec2 middle,
                                  kn_tiled_rules under, kn_tiled_rules over);

void kn_tiled_set_solidity(kn_shape *shape, kn_tiled_solidity solidity);

// tile_grid.c

/// Gives the entity of a tile map the collider of its tiles, if they have shapes.
void kn_tiled_add_grid(kn_tiled *map, const kn_tiled_layer *layer, kn_entity entity,
                       const kn_tile_map_def *tiles);

// The contents of layers: tile_layer.c, objects.c and image_layer.c

void kn_tiled_read_tiles(kn_tiled *map, const kn_tiled_layer *layer);
void kn_tiled_read_objects(kn_tiled *map, const kn_tiled_layer *layer);
void kn_tiled_read_image(kn_tiled *map, const kn_tiled_layer *layer);

/// Spreads the image of a repeating layer over the root's box, once that is known, and well beyond.
void kn_tiled_repeat_image(kn_tiled *map, const kn_tiled_layer *layer);

/// Where a patch's own tile map goes in its layer, and that map.
kn_vec2 kn_tiled_place_patch(const kn_tiled *map, kn_tiled_patch patch, kn_tile_map_def *tiles);

/// What a parsed file is, such as "map" or "tileset"; "" if it is none of Tiled's.
const char *kn_tiled_type_of(const kn_value *root);

#endif
