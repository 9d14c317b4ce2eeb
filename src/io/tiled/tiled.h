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

/// What the properties `solid`, `one_way` and `groups` say.
typedef struct kn_tiled_rules {
    kn_tiled_solidity solidity;
    bool has_groups;
    uint64_t groups;
} kn_tiled_rules;

/// The class and the properties of a map, layer, tile or object. An attribute that refers to an object has
/// its id in `whole`.
typedef struct kn_tiled_properties {
    const char *class_name;
    kn_attribute *attributes;
    size_t count;
    size_t bytes;
    kn_tiled_rules rules;
} kn_tiled_properties;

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
    kn_tiled_solidity solidity;
    bool has_warned;
} kn_tiled_outline;

typedef struct kn_tiled_tileset kn_tiled_tileset;

/// The data that only a few tiles have.
typedef struct kn_tiled_details {
    kn_tiled_properties properties;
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
    kn_vec2 alignment; ///< The anchor of the tileset's objects.
    bool fills_cell, keeps_aspect;
    kn_tiled_details no_details;
};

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

typedef struct kn_tiled {
    kn_load *load;
    kn_world *world;
    size_t charged;
    kn_lookup files;    ///< From a type and a path to the tileset or template that was read from it.
    kn_lookup entities; ///< From an object's id to its entity's bits.
    struct kn_tiled_queued *first_queued, *last_queued;

    kn_entity root;
    kn_tile_map_def lattice; ///< With the map's tile set, whose numbers are the gids.
    kn_affine2 projection;   ///< From objects' coordinates in the file to pixels.
    bool is_infinite;
    kn_tiled_patch extent; ///< The bounds of an infinite map's tiles so far.
    kn_tiled_tile **tiles; ///< By gid; null where there is none.
    uint32_t gid_limit;
    struct kn_tiled_palette *palettes[KN_TILED_SOLIDITY_COUNT]; ///< By a layer's solidity; made on demand.
} kn_tiled;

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

// properties.c

/// With `is_typed`, the class may also be under "type".
kn_tiled_properties kn_tiled_read_properties(kn_tiled *map, const kn_value *object, bool is_typed);

/// The rules that `inner` sets, and otherwise those of `outer`.
kn_tiled_rules kn_tiled_override(kn_tiled_rules outer, kn_tiled_rules inner);

/// Properties are queued, and applied at the end, when every object has an entity to refer to. Later ones
/// override earlier ones.
void kn_tiled_queue_properties(kn_tiled *map, kn_entity entity, const kn_tiled_properties *properties);
void kn_tiled_apply_properties(kn_tiled *map);

/// Sets one of the reader's own attributes.
void kn_tiled_set_attribute(kn_tiled *map, kn_entity entity, kn_attribute attribute);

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

/// Reads an object's shape over `outline`, which is zeroed or its template's.
void kn_tiled_read_outline(kn_tiled *map, const kn_value *object, kn_tiled_outline *outline);

/// From an outline to the picture, for an object at that position and so many degrees.
kn_affine2 kn_tiled_pose(kn_affine2 projection, kn_vec2 position, float degrees);

/// An outline under a matrix, as a shape in a box with that middle. False for an outline that cannot collide,
/// with a warning unless it is a point.
bool kn_tiled_make_shape(kn_tiled *map, kn_tiled_outline *outline, kn_affine2 matrix, kn_vec2 middle,
                         kn_shape *shape);

/// kn_tiled_make_shape for each outline of a tile. A shape's solidity is `imposed`, or else its own, or
/// else `usual`.
kn_tile_kind kn_tiled_make_shapes(kn_tiled *map, const kn_tiled_tile *tile, kn_affine2 matrix, kn_vec2 middle,
                                  kn_tiled_solidity imposed, kn_tiled_solidity usual);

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

#endif
