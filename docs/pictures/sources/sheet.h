// What the pictures are made of. All that they claim is worked out by the engine: these only mark it.
#ifndef SHEET_H
#define SHEET_H

#include <kaname/app.h>

#define SHEET_WIDTH 960
#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

static const kn_color paper = { 0x1B, 0x20, 0x30, 0xFF };
static const kn_color slate = { 0x3A, 0x44, 0x60, 0xFF };
static const kn_color grey = { 0x8A, 0x94, 0xB0, 0xFF };
static const kn_color red = { 0xE5, 0x48, 0x4D, 0xFF };
static const kn_color yellow = { 0xFF, 0xC9, 0x3C, 0xFF };
static const kn_color cyan = { 0x4F, 0xD6, 0xE8, 0xFF };

/// The middle of one of `count` equal columns.
float column_x(int column, int count);

kn_entity add_place(kn_world *world, kn_entity parent, kn_vec2 position);

/// A root with the graphic, whose points and offset are therefore the sheet's.
kn_entity add_graphic(kn_world *world, kn_graphic_def def);

kn_entity add_face(kn_world *world, kn_entity_def def);
kn_entity add_star(kn_world *world, kn_entity face);

/// Centred on `x`, from `y` down.
void add_label(kn_world *world, float x, float y, const char *text, kn_color color);

void add_line(kn_world *world, kn_vec2 from, kn_vec2 to, kn_color color);
void add_arrow(kn_world *world, kn_vec2 from, kn_vec2 to, kn_color color);
void add_dot(kn_world *world, kn_vec2 place, kn_color color);
void add_cross(kn_world *world, kn_vec2 place);

/// These stay where the entity's box, or a point of its own space, is now.
void outline_box(kn_world *world, kn_entity entity, kn_color color);
void pin_point(kn_world *world, kn_entity entity, kn_vec2 local);

typedef void picture(kn_world *world);
picture draw_box, draw_stages, draw_anchor_and_pivot, draw_carried, draw_keep_pose, draw_resize;
picture draw_shapes, draw_hitbox, draw_grid, draw_sweep, draw_events, draw_queries, draw_contacts;
picture draw_mover, draw_easings;
picture draw_sprites, draw_fits;

kn_app_hook show_fits;

#endif
