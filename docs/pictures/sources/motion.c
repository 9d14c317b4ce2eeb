// The pictures of mover.md and tweens.md.
#include "sheet.h"

static void add_course(kn_world *world) {
    const kn_vec2 ground[] = { { 0, 220 },   { 120, 220 }, { 120, 206 }, { 210, 206 },
                               { 320, 140 }, { 370, 140 }, { 480, 220 }, { 860, 220 },
                               { 910, 90 },  { 960, 90 },  { 960, 290 }, { 0, 290 } };
    kn_entity floor = add_graphic(world, (kn_graphic_def){ .shape = KN_SHAPE_POLYGON,
                                                           .points2 = ground,
                                                           .point_count = COUNT(ground),
                                                           .fill = slate });
    kn_collider_add(
        world, floor,
        &(kn_collider_def){
            .shape = KN_SHAPE_POLYGON, .points2 = ground, .point_count = COUNT(ground), .solid = true });
    kn_entity plank =
        kn_entity_create(world, &(kn_entity_def){ .position = { 510, 130 }, .size = { 220, 8 } });
    kn_graphic_add(world, plank, &(kn_graphic_def){ .fill = grey });
    kn_collider_add(world, plank, &(kn_collider_def){ .one_way = true });
    add_label(world, 110, 240, "step_height", kn_color_white);
    add_label(world, 270, 240, "a slope", kn_color_white);
    add_label(world, 430, 240, "snap_distance", kn_color_white);
    add_label(world, 660, 146, "one_way", kn_color_white);
    add_label(world, 860, 240, "past max_slope", kn_color_white);
}

void draw_mover(kn_world *world) {
    add_course(world);
    kn_entity player = kn_entity_create(
        world, &(kn_entity_def){ .position = { 24, 219.9f }, .size = { 18, 30 }, .anchor = { 0.5f, 1 } });
    kn_collider_add(world, player, NULL);
    kn_mover_add(world, player, &(kn_mover_def){ .snap_distance = 6, .step_height = 16 });
    kn_vec2 speed = { 3, 0 };
    for (int step = 0; step < 300; step++) {
        speed.y += 0.4f;
        if (step == 166) speed.y = -10.5f;
        kn_mover_move2(world, player, speed);
        kn_move_report2 report = kn_mover_report2(world, player);
        if (report.on_floor) speed.y = 0;
        if (step % 8 == 0) outline_box(world, player, report.on_wall ? red : report.on_floor ? yellow : cyan);
    }
}

void draw_easings(kn_world *world) {
    const char *families[] = { "SINE", "QUAD", "CUBIC", "QUART",   "QUINT",
                               "EXPO", "CIRC", "BACK",  "ELASTIC", "BOUNCE" };
    const char *kinds[] = { "IN", "OUT", "IN_OUT" };
    for (int kind = 0; kind < 3; kind++) {
        float bottom = 126 + 116 * (float)kind;
        add_label(world, 44, bottom - 44, kinds[kind], kn_color_white);
        for (int family = 0; family < COUNT(families); family++) {
            float left = 92 + 86 * (float)family;
            kn_vec2 curve[141];
            for (int i = 0; i < COUNT(curve); i++) {
                float time = (float)i / (float)(COUNT(curve) - 1);
                float value = kn_ease((kn_easing)(KN_EASE_IN_SINE + 3 * family + kind), time);
                curve[i] = (kn_vec2){ left + 70 * time, bottom - 70 * value };
            }
            add_graphic(world, (kn_graphic_def){
                                   .size = { 70, 70 }, .offset = { left + 35, bottom - 35 }, .fill = slate });
            add_graphic(world, (kn_graphic_def){ .shape = KN_SHAPE_POLYLINE,
                                                 .points2 = curve,
                                                 .point_count = COUNT(curve),
                                                 .stroke = yellow,
                                                 .stroke_width = 2 });
            if (kind == 0) add_label(world, left + 35, 18, families[family], kn_color_white);
        }
    }
}
