// Reading an object over its template.
#include "io/tiled/tiled.h"

static const kn_tiled_object blank_object = { .name = "", .opacity = 1, .is_visible = true };

// Overrides `it` with all that the object gives but its tile. Returns the gid without its flags, or 0.
static uint32_t read_over(kn_tiled *map, const kn_value *json, bool is_instance, kn_tiled_object *it) {
    kn_load *load = map->load;
    const char *name = kn_get_text(load, json, "name", "");
    if (*name) it->name = name;
    it->degrees = kn_get_float(load, json, "rotation", it->degrees);
    it->opacity = kn_get_float(load, json, "opacity", it->opacity);
    it->is_visible = kn_get_bool(load, json, "visible", it->is_visible);
    // Tiled takes an instance's size only whole, and only if it has an area.
    kn_vec2 size = kn_get_pair(load, json, "width", "height", 0);
    if (!is_instance || (size.x > 0 && size.y > 0)) it->outline.size = size;
    kn_tiled_read_outline(map, json, &it->outline);
    if (kn_get_object(load, json, "text")) it->text = kn_member(json, "text");
    it->properties = kn_tiled_inherit(map, it->properties, kn_tiled_read_properties(map, json, true));
    uint32_t gid = (uint32_t)kn_get_int(load, json, "gid", 0, UINT32_MAX, 0);
    if (gid & ~KN_TILED_FLAGS) {
        it->has_gid = true;
        it->flags = gid & KN_TILED_FLAGS;
    }
    return gid & ~KN_TILED_FLAGS;
}

// The template's tileset is not read, so a tileset's shapes cannot lead back to that tileset.
static void *read_shape_template(kn_tiled *map, const kn_value *json) {
    kn_tiled_object *it = kn_tiled_allocate(map, 1, sizeof *it);
    if (!kn_require_key(map->load, json, "object")) return NULL;
    *it = blank_object;
    read_over(map, kn_get_object(map->load, json, "object"), false, it);
    return it;
}

// A template's gid counts in the template's own tileset, which the map need not list.
static void *read_template(kn_tiled *map, const kn_value *json) {
    kn_load *load = map->load;
    kn_tiled_object *it = read_shape_template(map, json);
    const kn_value *entry = kn_get_object(load, json, "tileset");
    const kn_tiled_tileset *tileset = it && entry ? kn_tiled_use_tileset(map, entry) : NULL;
    int64_t gid = kn_get_int(load, kn_member(json, "object"), "gid", 0, UINT32_MAX, 0) & ~KN_TILED_FLAGS;
    if (tileset)
        it->tile = kn_tiled_tile_in(tileset, gid - kn_get_int(load, entry, "firstgid", 1, INT32_MAX, 1));
    return it;
}

static uint32_t read_instance(kn_tiled *map, const kn_value *json, kn_tiled_reader *read,
                              kn_tiled_object *it) {
    const char *source = kn_get_text(map->load, json, "template", "");
    const kn_tiled_object *template = *source ? kn_tiled_use_file(map, "template", source, read) : NULL;
    *it = template ? *template : blank_object;
    return read_over(map, json, template != NULL, it);
}

kn_tiled_object kn_tiled_read_object(kn_tiled *map, const kn_value *json) {
    kn_tiled_object it;
    uint32_t gid = read_instance(map, json, read_template, &it);
    if (gid) it.tile = kn_tiled_tile_of(map, gid);
    return it;
}

kn_tiled_object kn_tiled_read_shape_object(kn_tiled *map, const kn_value *json) {
    kn_tiled_object it;
    read_instance(map, json, read_shape_template, &it);
    return it;
}
