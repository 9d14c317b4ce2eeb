// The keys of how an entity looks, and of its HUD, sprite, graphic, text and custom item.
#include "io/json_drawing.h"

static const char *const blends[] = { "normal", "add", "multiply", NULL };

kn_color kn_json_color_in(kn_json_reader *reader, const char *key, const json_t *value) {
    kn_color color = { 0 };
    if (!kn_color_parse(json_string_value(value), &color))
        kn_json_expected(reader, key, "a colour such as \"#ff8000\" or \"#ff800080\"", value);
    return color;
}

bool kn_json_color(kn_json_reader *reader, const json_t *object, const char *key, kn_color *color) {
    const json_t *value = kn_json_get(reader, object, key);
    if (value) *color = kn_json_color_in(reader, key, value);
    return value && reader->status == KN_OK;
}

void kn_json_rect(kn_json_reader *reader, const json_t *object, const char *key, kn_rect *rect) {
    float v[4];
    if (kn_json_numbers(reader, object, key, 4, 4, v)) *rect = (kn_rect){ v[0], v[1], v[2], v[3] };
}

void kn_json_read_look(kn_json_reader *reader) {
    const json_t *object = reader->entities[reader->current].object;
    kn_entity entity = reader->entities[reader->current].made;
    kn_world *world = reader->world;
    float opacity, parallax[3];
    kn_color tint;
    int32_t z_index;
    if (kn_json_fraction(reader, object, "opacity", &opacity))
        kn_json_check(reader, "opacity", kn_entity_set_opacity(world, entity, opacity));
    if (kn_json_color(reader, object, "tint", &tint))
        kn_json_check(reader, "tint", kn_entity_set_tint(world, entity, tint));
    if (kn_json_whole(reader, object, "z_index", INT32_MIN, &z_index))
        kn_json_check(reader, "z_index", kn_entity_set_z_index(world, entity, z_index));
    if (kn_json_flag(reader, object, "sort_by_y"))
        kn_json_check(reader, "sort_by_y", kn_entity_set_sorts_by_y(world, entity, true));
    if (kn_json_factors(reader, object, "parallax", parallax)) {
        kn_json_check(reader, "parallax",
                      kn_entity_set_parallax(world, entity, (kn_vec2){ parallax[0], parallax[1] }));
    }
}

void kn_json_add(kn_json_reader *reader, const kn_json_component *component) {
    const kn_json_entity *listed = &reader->entities[reader->current];
    json_t *object = kn_json_object(reader, listed->object, component->key);
    if (!object) return;
    reader->part = component->key;
    kn_json_warn_of_unknown_keys(reader, object, component->known_keys);
    kn_json_check(reader, NULL, component->add(reader, object, listed->made));
    kn_json_free_borrowed(reader);
    reader->part = NULL;
}

static kn_status add_hud(kn_json_reader *reader, const json_t *object, kn_entity entity) {
    kn_hud_def def = { 0 };
    kn_json_pair(reader, object, "anchor", def.anchor);
    return reader->status == KN_OK ? kn_hud_add(reader->world, entity, &def) : KN_OK;
}

static const char *const hud_keys[] = { "anchor", NULL };
const kn_json_component kn_json_hud = { "hud", hud_keys, add_hud };

static kn_status add_sprite(kn_json_reader *reader, const json_t *object, kn_entity entity) {
    kn_sprite_def def = { .image = kn_json_asset(reader, object, "image", KN_ASSET_IMAGE) };
    kn_json_rect(reader, object, "region", &def.region);
    def.rotated = kn_json_flag(reader, object, "rotated");
    kn_json_pair(reader, object, "full_size", def.full_size);
    kn_json_pair(reader, object, "trim", def.trim);
    def.flip_x = kn_json_flag(reader, object, "flip_x");
    def.flip_y = kn_json_flag(reader, object, "flip_y");
    def.blend = (kn_blend)kn_json_choice(reader, object, "blend", blends);
    kn_json_numbers(reader, object, "border", 4, 4, def.border);
    def.repeat = kn_json_flag(reader, object, "repeat");
    return reader->status == KN_OK ? kn_sprite_add(reader->world, entity, &def) : KN_OK;
}

static const char *const sprite_keys[] = { "image",  "region", "rotated", "full_size", "trim", "flip_x",
                                           "flip_y", "blend",  "border",  "repeat",    NULL };
const kn_json_component kn_json_sprite = { "sprite", sprite_keys, add_sprite };

static void warn_if_unseen(kn_json_reader *reader, const json_t *object, const kn_graphic_def *def,
                           kn_vec2 box) {
    bool has_fill = def->shape != KN_SHAPE_POLYLINE && kn_json_get(reader, object, "fill");
    if (!has_fill && !kn_json_get(reader, object, "stroke")) {
        kn_json_warn(reader, "it draws nothing; give it %sa \"stroke\"",
                     def->shape == KN_SHAPE_POLYLINE ? "" : "a \"fill\" or ");
    }
    bool has_own_size = def->point_count || def->size[0] > 0 || def->size[1] > 0 ||
                        (def->shape == KN_SHAPE_CIRCLE && def->radius > 0);
    if (!has_own_size && box.x == 0 && box.y == 0)
        kn_json_warn(reader, "it has no area, so it draws nothing; give the entity a \"size\"");
}

static kn_status add_graphic(kn_json_reader *reader, const json_t *object, kn_entity entity) {
    static const char *const shapes[] = { "rect", "circle", "capsule", "polygon", "polyline", NULL };
    kn_graphic_def def = { .shape = (kn_shape_kind)kn_json_choice(reader, object, "shape", shapes) };
    kn_json_pair(reader, object, "size", def.size);
    kn_json_number(reader, object, "radius", &def.radius);
    kn_json_pair(reader, object, "offset", def.offset);
    def.points2 = kn_json_vectors(reader, object, "points", 2, &def.point_count);
    kn_json_color(reader, object, "fill", &def.fill);
    kn_json_color(reader, object, "stroke", &def.stroke);
    kn_json_number(reader, object, "stroke_width", &def.stroke_width);
    def.blend = (kn_blend)kn_json_choice(reader, object, "blend", blends);
    kn_status status = reader->status == KN_OK ? kn_graphic_add(reader->world, entity, &def) : KN_OK;
    if (status == KN_OK) warn_if_unseen(reader, object, &def, kn_entity_size2(reader->world, entity));
    return status;
}

static const char *const graphic_keys[] = { "shape", "size",   "radius",       "offset", "points",
                                            "fill",  "stroke", "stroke_width", "blend",  NULL };
const kn_json_component kn_json_graphic = { "graphic", graphic_keys, add_graphic };

static kn_status add_text(kn_json_reader *reader, const json_t *object, kn_entity entity) {
    static const char *const alignments[] = { "left", "center", "right", NULL };
    kn_text_def def = { .text = kn_json_text(reader, object, "text") };
    kn_json_positive(reader, object, "size", &def.size);
    def.font = kn_json_font(reader, object, "font", def.size);
    kn_json_number(reader, object, "wrap_width", &def.wrap_width);
    def.align = (kn_align)kn_json_choice(reader, object, "align", alignments);
    kn_json_number(reader, object, "line_gap", &def.line_gap);
    return reader->status == KN_OK ? kn_text_add(reader->world, entity, &def) : KN_OK;
}

static const char *const text_keys[] = { "text", "font", "size", "wrap_width", "align", "line_gap", NULL };
const kn_json_component kn_json_text_component = { "text", text_keys, add_text };

static kn_status add_custom(kn_json_reader *reader, const json_t *object, kn_entity entity) {
    kn_custom_def def = { .is_3d = kn_json_flag(reader, object, "is_3d") };
    return reader->status == KN_OK ? kn_custom_add(reader->world, entity, &def) : KN_OK;
}

static const char *const custom_keys[] = { "is_3d", NULL };
const kn_json_component kn_json_custom = { "custom", custom_keys, add_custom };
