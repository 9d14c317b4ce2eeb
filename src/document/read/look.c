// The keys of how an entity looks, and of its HUD, sprite, graphic, text and custom item.
#include "document/read/drawing.h"

kn_color kn_doc_color_in(kn_reader *reader, const char *key, const kn_value *value) {
    kn_color color = { 0 };
    if (!kn_color_parse(kn_text_of(value), &color))
        kn_doc_expected(reader, key, "a colour such as \"#ff8000\" or \"#ff800080\"", value);
    return color;
}

bool kn_doc_color(kn_reader *reader, const kn_value *object, const char *key, kn_color *color) {
    const kn_value *value = kn_doc_get(reader, object, key);
    if (value) *color = kn_doc_color_in(reader, key, value);
    return value && kn_doc_is_ok(reader);
}

void kn_doc_rect(kn_reader *reader, const kn_value *object, const char *key, kn_rect *rect) {
    float v[4];
    if (kn_doc_numbers(reader, object, key, 4, 4, v)) *rect = (kn_rect){ v[0], v[1], v[2], v[3] };
}

void kn_doc_read_look(kn_reader *reader) {
    const kn_value *object = kn_doc_current(reader)->object;
    kn_entity entity = kn_doc_current(reader)->made;
    kn_world *world = reader->world;
    float opacity, parallax[3];
    kn_color tint;
    int32_t z_index;
    if (kn_doc_fraction(reader, object, "opacity", &opacity))
        kn_doc_check(reader, "opacity", kn_entity_set_opacity(world, entity, opacity));
    if (kn_doc_color(reader, object, "tint", &tint))
        kn_doc_check(reader, "tint", kn_entity_set_tint(world, entity, tint));
    if (kn_doc_whole(reader, object, "z_index", INT32_MIN, &z_index))
        kn_doc_check(reader, "z_index", kn_entity_set_z_index(world, entity, z_index));
    if (kn_doc_flag(reader, object, "sorts_by_y"))
        kn_doc_check(reader, "sorts_by_y", kn_entity_set_sorts_by_y(world, entity, true));
    if (kn_doc_factors(reader, object, "parallax", parallax)) {
        kn_doc_check(reader, "parallax",
                     kn_entity_set_parallax(world, entity, (kn_vec2){ parallax[0], parallax[1] }));
    }
}

void kn_doc_add(kn_reader *reader, const kn_doc_component *component) {
    const kn_doc_entity *listed = kn_doc_current(reader);
    const kn_value *object = kn_doc_object(reader, listed->object, component->key);
    if (!object) return;
    reader->part = component->key;
    kn_doc_warn_of_unknown_keys(reader, object, component->known_keys);
    kn_doc_check(reader, NULL, component->add(reader, object, listed->made));
    reader->part = NULL;
}

static kn_status add_hud(kn_reader *reader, const kn_value *object, kn_entity entity) {
    kn_hud_def def = { 0 };
    kn_doc_pair(reader, object, "anchor", def.anchor);
    return kn_doc_is_ok(reader) ? kn_hud_add(reader->world, entity, &def) : KN_OK;
}

static const char *const hud_keys[] = { "anchor", NULL };
const kn_doc_component kn_doc_hud = { "hud", hud_keys, add_hud };

kn_sprite_def kn_doc_read_picture(kn_reader *reader, const kn_value *object) {
    kn_sprite_def def = { .image = kn_doc_asset(reader, object, "image", KN_ASSET_IMAGE) };
    kn_doc_rect(reader, object, "region", &def.region);
    def.rotated = kn_doc_flag(reader, object, "rotated");
    kn_doc_pair(reader, object, "full_size", def.full_size);
    kn_doc_pair(reader, object, "trim", def.trim);
    kn_doc_numbers(reader, object, "border", 4, 4, def.border);
    return def;
}

static kn_status add_sprite(kn_reader *reader, const kn_value *object, kn_entity entity) {
    kn_sprite_def def = kn_doc_read_picture(reader, object);
    def.flip_x = kn_doc_flag(reader, object, "flip_x");
    def.flip_y = kn_doc_flag(reader, object, "flip_y");
    def.blend = (kn_blend)kn_doc_choice(reader, object, "blend", kn_blend_words);
    def.repeat = kn_doc_flag(reader, object, "repeat");
    return kn_doc_is_ok(reader) ? kn_sprite_add(reader->world, entity, &def) : KN_OK;
}

static const char *const sprite_keys[] = { KN_DOC_PICTURE_KEYS, "flip_x", "flip_y", "blend", "repeat", NULL };
const kn_doc_component kn_doc_sprite = { "sprite", sprite_keys, add_sprite };

static void warn_if_unseen(kn_reader *reader, const kn_value *object, const kn_graphic_def *def,
                           kn_vec2 box) {
    bool has_fill = def->shape != KN_SHAPE_POLYLINE && kn_doc_get(reader, object, "fill");
    if (!has_fill && !kn_doc_get(reader, object, "stroke")) {
        kn_doc_warn(reader, "it draws nothing; give it %sa \"stroke\"",
                    def->shape == KN_SHAPE_POLYLINE ? "" : "a \"fill\" or ");
    }
    bool has_own_size = def->point_count || def->size[0] > 0 || def->size[1] > 0 ||
                        (def->shape == KN_SHAPE_CIRCLE && def->radius > 0);
    if (!has_own_size && box.x == 0 && box.y == 0)
        kn_doc_warn(reader, "it has no area, so it draws nothing; give the entity a \"size\"");
}

static kn_status add_graphic(kn_reader *reader, const kn_value *object, kn_entity entity) {
    static const char *const shapes[] = { "rect", "circle", "capsule", "polygon", "polyline", NULL };
    kn_graphic_def def = { .shape = (kn_shape_kind)kn_doc_choice(reader, object, "shape", shapes) };
    kn_doc_pair(reader, object, "size", def.size);
    kn_doc_number(reader, object, "radius", &def.radius);
    kn_doc_pair(reader, object, "offset", def.offset);
    def.points2 = kn_doc_vectors(reader, object, "points", 2, &def.point_count);
    kn_doc_color(reader, object, "fill", &def.fill);
    kn_doc_color(reader, object, "stroke", &def.stroke);
    kn_doc_number(reader, object, "stroke_width", &def.stroke_width);
    def.blend = (kn_blend)kn_doc_choice(reader, object, "blend", kn_blend_words);
    kn_status status = kn_doc_is_ok(reader) ? kn_graphic_add(reader->world, entity, &def) : KN_OK;
    if (status == KN_OK) warn_if_unseen(reader, object, &def, kn_entity_size2(reader->world, entity));
    return status;
}

static const char *const graphic_keys[] = { "shape", "size",   "radius",       "offset", "points",
                                            "fill",  "stroke", "stroke_width", "blend",  NULL };
const kn_doc_component kn_doc_graphic = { "graphic", graphic_keys, add_graphic };

static kn_status add_text(kn_reader *reader, const kn_value *object, kn_entity entity) {
    kn_text_def def = { .text = kn_doc_text(reader, object, "text") };
    kn_doc_positive(reader, object, "size", &def.size);
    def.font = kn_doc_font(reader, object, "font", def.size);
    kn_doc_number(reader, object, "wrap_width", &def.wrap_width);
    def.align = (kn_align)kn_doc_choice(reader, object, "align", kn_align_words);
    kn_doc_number(reader, object, "line_gap", &def.line_gap);
    return kn_doc_is_ok(reader) ? kn_text_add(reader->world, entity, &def) : KN_OK;
}

static const char *const text_keys[] = { "text", "font", "size", "wrap_width", "align", "line_gap", NULL };
const kn_doc_component kn_doc_text_component = { "text", text_keys, add_text };

static kn_status add_custom(kn_reader *reader, const kn_value *object, kn_entity entity) {
    kn_custom_def def = { .is_3d = kn_doc_flag(reader, object, "is_3d") };
    return kn_doc_is_ok(reader) ? kn_custom_add(reader->world, entity, &def) : KN_OK;
}

static const char *const custom_keys[] = { "is_3d", NULL };
const kn_doc_component kn_doc_custom = { "custom", custom_keys, add_custom };
