// How an entity looks, what it draws, and its cameras.
#include "document/write/writer.h"
#include "world/tree.h"

static const kn_color transparent = { 0, 0, 0, 0 };

static void write_look(kn_writer *writer, kn_entity entity) {
    kn_world *world = writer->world;
    float opacity = kn_entity_opacity(world, entity);
    if (opacity != 1) kn_emit(writer, "opacity", kn_float(opacity == 0 ? 0 : opacity));
    kn_write_color(writer, "tint", kn_entity_tint(world, entity), kn_color_white);
    kn_write_whole(writer, "z_index", kn_entity_z_index(world, entity));
    kn_write_flag(writer, "sorts_by_y", kn_entity_sorts_by_y(world, entity));
    kn_vec2 parallax = kn_entity_parallax(world, entity);
    if (parallax.x != 1 || parallax.y != 1)
        kn_emit_floats(writer, "parallax", (const float[]){ parallax.x, parallax.y }, 2);
}

static void write_hud(kn_writer *writer, kn_entity entity) {
    kn_hud_def def = kn_hud_get(writer->world, entity);
    kn_write_floats(writer, "anchor", def.anchor, 2);
}

void kn_write_picture(kn_writer *writer, const kn_sprite_def *def) {
    kn_write_asset(writer, "image", def->image);
    kn_write_rect(writer, "region", def->region);
    kn_write_flag(writer, "rotated", def->rotated);
    kn_write_floats(writer, "full_size", def->full_size, 2);
    kn_write_floats(writer, "trim", def->trim, 2);
    kn_write_floats(writer, "border", def->border, 4);
}

static void write_sprite(kn_writer *writer, kn_entity entity) {
    kn_sprite_def def = kn_sprite_get(writer->world, entity);
    kn_write_picture(writer, &def);
    kn_write_flag(writer, "flip_x", def.flip_x);
    kn_write_flag(writer, "flip_y", def.flip_y);
    kn_write_flag(writer, "repeat", def.repeat);
    kn_write_choice(writer, "blend", kn_blend_words, def.blend);
}

static void write_graphic(kn_writer *writer, kn_entity entity) {
    kn_graphic_def def = kn_graphic_get(writer->world, entity);
    kn_write_choice(writer, "shape", kn_shape_words, def.shape);
    kn_write_floats(writer, "size", def.size, 2);
    kn_write_float(writer, "radius", def.radius);
    kn_write_floats(writer, "offset", def.offset, 2);
    kn_write_table(writer, "points", KN_VALUE_FLOATS, def.points2, def.point_count, 2);
    kn_write_color(writer, "fill", def.fill, transparent);
    kn_write_color(writer, "stroke", def.stroke, transparent);
    kn_write_float(writer, "stroke_width", def.stroke_width);
    kn_write_choice(writer, "blend", kn_blend_words, def.blend);
}

static void write_text(kn_writer *writer, kn_entity entity) {
    kn_text_def def = kn_text_get(writer->world, entity);
    kn_write_text(writer, "text", def.text);
    kn_write_asset(writer, "font", def.font);
    kn_write_float(writer, "size", def.size);
    kn_write_float(writer, "wrap_width", def.wrap_width);
    kn_write_choice(writer, "align", kn_align_words, def.align);
    kn_write_float(writer, "line_gap", def.line_gap);

    kn_saved_asset *font = kn_save_asset(writer, def.font);
    kn_font_use *use = font ? kn_load_allocate(writer->load, 1, sizeof *use) : NULL;
    if (!use) return;
    *use = (kn_font_use){ def.text, font->uses };
    font->uses = use;
}

static void write_tile_map(kn_writer *writer, kn_entity entity) {
    kn_tile_map_def def = kn_tile_map_get(writer->world, entity);
    kn_write_asset(writer, "tile_set", def.tile_set);
    kn_write_floats(writer, "tile_size", def.tile_size, 2);
    kn_write_choice(writer, "layout", kn_layout_words, def.layout);
    kn_write_flag(writer, "staggers_columns", def.staggers_columns);
    kn_write_flag(writer, "staggers_even", def.staggers_even);
    kn_write_float(writer, "side_length", def.side_length);
    kn_write_flag(writer, "from_right", def.from_right);
    kn_write_flag(writer, "from_bottom", def.from_bottom);
    kn_write_double(writer, "time", def.time);
    kn_write_table(writer, "tiles", KN_VALUE_INDICES, def.tiles, def.rows, def.columns);
}

static void write_model(kn_writer *writer, kn_entity entity) {
    kn_model_def def = kn_model_get(writer->world, entity);
    kn_write_asset(writer, "mesh", def.mesh);
    kn_write_asset(writer, "material", def.material);
}

static void write_custom(kn_writer *writer, kn_entity entity) {
    kn_write_flag(writer, "is_3d", kn_custom_get(writer->world, entity).is_3d);
}

// A target that has been put below the camera is not followed, and could not be set again.
static void write_following(kn_writer *writer, kn_entity camera, kn_entity target, float smoothing) {
    if (kn_saved_entity_of(writer, target) &&
        !kn_tree_is_within(writer->world, kn_slot_in(target), kn_slot_in(camera))) {
        kn_write_reference(writer, "target", target);
        kn_write_flag(writer, "in_place", true);
    }
    kn_write_float(writer, "smoothing", smoothing);
}

static void write_camera2(kn_writer *writer, kn_entity entity) {
    kn_camera2_def def = kn_camera2_get(writer->world, entity);
    if (def.zoom != 1) kn_write_float(writer, "zoom", def.zoom);
    kn_write_floats(writer, "size", def.size, 2);
    kn_write_choice(writer, "fit", kn_fit_words, def.fit);
    kn_write_flag(writer, "snap", def.snap);
    kn_vec2 min = def.bounds.min, max = def.bounds.max;
    if (min.x != 0 || min.y != 0 || max.x != 0 || max.y != 0) {
        kn_open_list(writer, "bounds");
        kn_emit_floats(writer, NULL, (const float[]){ min.x, min.y }, 2);
        kn_emit_floats(writer, NULL, (const float[]){ max.x, max.y }, 2);
        kn_close(writer);
    }
    write_following(writer, entity, def.target, def.smoothing);
    kn_write_floats(writer, "offset", def.offset, 2);
    kn_write_floats(writer, "dead_zone", def.dead_zone, 2);
}

static void write_camera3(kn_writer *writer, kn_entity entity) {
    kn_camera3_def def = kn_camera3_get(writer->world, entity);
    kn_write_angle(writer, "fov_degrees", def.fov);
    kn_write_float(writer, "height", def.height);
    kn_write_float(writer, "near_distance", def.near_distance);
    kn_write_float(writer, "far_distance", def.far_distance);
    write_following(writer, entity, def.target, def.smoothing);
    kn_write_vector(writer, "offset", def.offset);
}

void kn_write_drawing(kn_writer *writer, kn_entity entity) {
    static const struct {
        const char *key;
        bool (*exists)(kn_world *world, kn_entity entity);
        void (*write)(kn_writer *writer, kn_entity entity);
    } components[] = {
        { "hud", kn_hud_exists, write_hud },
        { "sprite", kn_sprite_exists, write_sprite },
        { "graphic", kn_graphic_exists, write_graphic },
        { "text", kn_text_exists, write_text },
        { "tile_map", kn_tile_map_exists, write_tile_map },
        { "model", kn_model_exists, write_model },
        { "custom", kn_custom_exists, write_custom },
        { "emitter", kn_emitter_exists, kn_write_emitter },
        { "camera2", kn_camera2_exists, write_camera2 },
        { "camera3", kn_camera3_exists, write_camera3 },
    };
    write_look(writer, entity);
    for (size_t i = 0; i < KN_COUNT_OF(components); i++) {
        if (!components[i].exists(writer->world, entity)) continue;
        kn_open_object(writer, components[i].key);
        components[i].write(writer, entity);
        kn_close(writer);
    }
}
