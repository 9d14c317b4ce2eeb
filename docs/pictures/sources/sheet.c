#include "sheet.h"

#include "../../../examples/art.h"

float column_x(int column, int count) {
    return SHEET_WIDTH * ((float)column + 0.5f) / (float)count;
}

kn_entity add_place(kn_world *world, kn_entity parent, kn_vec2 position) {
    return kn_entity_create(world,
                            &(kn_entity_def){ .parent = parent, .position = { position.x, position.y } });
}

kn_entity add_graphic(kn_world *world, kn_graphic_def def) {
    kn_entity entity = kn_entity_create(world, NULL);
    kn_graphic_add(world, entity, &def);
    return entity;
}

kn_entity add_face(kn_world *world, kn_entity_def def) {
    kn_entity face = kn_entity_create(world, &def);
    kn_sprite_add(world, face, &(kn_sprite_def){ .image = make_image(world, face_art) });
    return face;
}

kn_entity add_star(kn_world *world, kn_entity face) {
    kn_vec2 size = kn_entity_size2(world, face);
    kn_entity star = kn_entity_create(world, &(kn_entity_def){ .parent = face,
                                                               .position = { size.x, size.y },
                                                               .size = { 33, 33 },
                                                               .anchor = { 0.5f, 0.5f } });
    kn_sprite_add(world, star, &(kn_sprite_def){ .image = make_image(world, star_art) });
    return star;
}

void add_label(kn_world *world, float x, float y, const char *text, kn_color color) {
    kn_entity label = kn_entity_create(world, &(kn_entity_def){ .position = { x, y }, .anchor = { 0.5f } });
    kn_text_add(world, label,
                &(kn_text_def){ .text = text, .size = 20, .align = KN_ALIGN_CENTER, .line_gap = 2 });
    kn_entity_set_tint(world, label, color);
}

void add_line(kn_world *world, kn_vec2 from, kn_vec2 to, kn_color color) {
    const kn_vec2 ends[] = { from, to };
    kn_graphic_def line = {
        .shape = KN_SHAPE_POLYLINE, .points2 = ends, .point_count = 2, .stroke = color, .stroke_width = 2
    };
    add_graphic(world, line);
}

void add_arrow(kn_world *world, kn_vec2 from, kn_vec2 to, kn_color color) {
    kn_vec2 back = kn_vec2_scale(kn_vec2_normalize(kn_vec2_sub(from, to)), 12);
    const kn_vec2 head[] = { to, kn_vec2_add(to, kn_vec2_rotate(back, 0.45f)),
                             kn_vec2_add(to, kn_vec2_rotate(back, -0.45f)) };
    add_line(world, from, kn_vec2_towards(to, from, 8), color);
    add_graphic(world, (kn_graphic_def){
                           .shape = KN_SHAPE_POLYGON, .points2 = head, .point_count = 3, .fill = color });
}

void add_dot(kn_world *world, kn_vec2 place, kn_color color) {
    add_graphic(world, (kn_graphic_def){ .shape = KN_SHAPE_CIRCLE,
                                         .radius = 6,
                                         .offset = { place.x, place.y },
                                         .fill = color,
                                         .stroke = kn_color_white,
                                         .stroke_width = 2 });
}

void add_cross(kn_world *world, kn_vec2 place) {
    const kn_graphic_def bars[] = { { .size = { 28, 8 }, .fill = paper },
                                    { .size = { 8, 28 }, .fill = paper },
                                    { .size = { 24, 4 }, .fill = cyan },
                                    { .size = { 4, 24 }, .fill = cyan } };
    for (int i = 0; i < COUNT(bars); i++)
        kn_entity_set_position2(world, add_graphic(world, bars[i]), place);
}

void outline_box(kn_world *world, kn_entity entity, kn_color color) {
    kn_vec2 corners[] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } };
    for (int i = 0; i < 4; i++) {
        kn_vec2 fraction = kn_vec2_sub(corners[i], kn_entity_anchor2(world, entity));
        corners[i] =
            kn_entity_to_world2(world, entity, kn_vec2_mul(fraction, kn_entity_size2(world, entity)));
    }
    kn_graphic_def outline = {
        .shape = KN_SHAPE_POLYGON, .points2 = corners, .point_count = 4, .stroke = color, .stroke_width = 2
    };
    add_graphic(world, outline);
}

void pin_point(kn_world *world, kn_entity entity, kn_vec2 local) {
    add_dot(world, kn_entity_to_world2(world, entity, local), red);
}
