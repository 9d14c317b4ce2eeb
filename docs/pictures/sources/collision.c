// The pictures of collision.md, events.md and queries.md.
#include "sheet.h"

#include <stdio.h>

static const kn_vec2 arrowhead[] = { { -50, -44 }, { 54, 0 }, { -50, 44 }, { -22, 0 } };

/// A collider, with a graphic of the same values.
static kn_entity add_obstacle(kn_world *world, kn_entity parent, kn_vec2 place, kn_collider_def def) {
    kn_entity entity = add_place(world, parent, place);
    kn_collider_add(world, entity, &def);
    kn_graphic_add(world, entity,
                   &(kn_graphic_def){ .shape = def.shape,
                                      .size = { def.size[0], def.size[1] },
                                      .radius = def.radius,
                                      .points2 = def.points2,
                                      .point_count = def.point_count,
                                      .fill = slate });
    return entity;
}

static void add_ring(kn_world *world, kn_vec2 place, float radius, kn_color color) {
    add_graphic(world, (kn_graphic_def){ .shape = KN_SHAPE_CIRCLE,
                                         .radius = radius,
                                         .offset = { place.x, place.y },
                                         .stroke = color,
                                         .stroke_width = 2 });
}

static void add_shapes2(kn_world *world) {
    const kn_vec2 ends[] = { { -30, 20 }, { 30, -20 } };
    const kn_vec2 zigzag[] = { { -60, 30 }, { -20, -36 }, { 16, 24 }, { 60, -20 } };
    const kn_collider_def shapes[] = {
        { .shape = KN_SHAPE_RECT, .size = { 120, 80 } },
        { .shape = KN_SHAPE_CIRCLE, .radius = 48 },
        { .shape = KN_SHAPE_CAPSULE2, .points2 = ends, .point_count = 2, .radius = 28 },
        { .shape = KN_SHAPE_POLYGON, .points2 = arrowhead, .point_count = 4 },
        { .shape = KN_SHAPE_POLYLINE, .points2 = zigzag, .point_count = 4 },
    };
    const char *names[] = { "RECT", "CIRCLE", "CAPSULE2", "POLYGON", "POLYLINE" };
    for (int i = 0; i < 5; i++) {
        kn_entity entity = add_obstacle(world, kn_entity_null, (kn_vec2){ column_x(i, 5), 80 }, shapes[i]);
        kn_collider_set_show(world, entity, true);
        add_label(world, column_x(i, 5), 146, names[i], kn_color_white);
    }
}

static void add_shapes3(kn_world *world) {
    const kn_vec3 ends[] = { { -30, -20, 0 }, { 30, 20, 0 } };
    const kn_vec3 gem[] = { { -50, 0, 0 }, { 50, 0, 0 }, { 0, 56, 0 },
                            { 0, -56, 0 }, { 0, 0, 50 }, { 0, 0, -50 } };
    const kn_vec3 hill[] = { { -60, -10, 44 }, { -60, -10, -44 }, { 0, -24, 44 },
                             { 0, -24, -44 },  { 50, 30, 44 },    { 50, 30, -44 } };
    const uint32_t triangles[] = { 0, 2, 1, 1, 2, 3, 2, 4, 3, 3, 4, 5 };
    const kn_collider_def shapes[] = {
        { .shape = KN_SHAPE_BOX, .size = { 100, 64, 64 } },
        { .shape = KN_SHAPE_SPHERE, .radius = 50 },
        { .shape = KN_SHAPE_CAPSULE3, .points3 = ends, .point_count = 2, .radius = 28 },
        { .shape = KN_SHAPE_HULL, .points3 = gem, .point_count = 6 },
        { .shape = KN_SHAPE_MESH,
          .points3 = hill,
          .point_count = 6,
          .triangles = triangles,
          .triangle_count = 4 },
    };
    const char *names[] = { "BOX", "SPHERE", "CAPSULE3", "HULL", "MESH" };
    kn_entity eye = kn_entity_create(world, &(kn_entity_def){ .position = { SHEET_WIDTH / 2.0f, 76, 500 } });
    kn_camera3_add(world, eye, &(kn_camera3_def){ .height = 400 });
    kn_quat tilt =
        kn_quat_mul(kn_quat_from_euler((kn_vec3){ 0.4f, 0, 0 }), kn_quat_from_euler((kn_vec3){ 0, 0.5f, 0 }));
    for (int i = 0; i < 5; i++) {
        kn_entity entity = add_place(world, kn_entity_null, (kn_vec2){ column_x(i, 5), 0 });
        kn_entity_set_rotation(world, entity, tilt);
        kn_collider_add(world, entity, &shapes[i]);
        kn_collider_set_show(world, entity, true);
        add_label(world, column_x(i, 5), 356, names[i], kn_color_white);
    }
}

void draw_shapes(kn_world *world) {
    add_shapes2(world);
    add_shapes3(world);
}

void draw_hitbox(kn_world *world) {
    const char *captions[] = { "a circle, stretched\nand turned", "a rectangle, skewed",
                               "a turned square under\na stretched parent",
                               "a polygon under\na mirrored parent" };
    const kn_collider_def shapes[] = {
        { .shape = KN_SHAPE_CIRCLE, .radius = 44 },
        { .size = { 110, 110 } },
        { .size = { 76, 76 } },
        { .shape = KN_SHAPE_POLYGON, .points2 = arrowhead, .point_count = 4 }
    };
    const kn_vec2 parent_scales[] = { { 1, 1 }, { 1, 1 }, { 1.9f, 1 }, { -1.6f, 1.6f } };
    const float degrees[] = { -30, 0, 30, 0 };
    for (int i = 0; i < 4; i++) {
        kn_entity parent = add_place(world, kn_entity_null, (kn_vec2){ column_x(i, 4), 114 });
        kn_entity entity = add_obstacle(world, parent, kn_vec2_zero, shapes[i]);
        kn_entity_set_scale2(world, parent, parent_scales[i]);
        kn_entity_set_angle(world, entity, kn_radians(degrees[i]));
        if (i == 0) kn_entity_set_scale2(world, entity, (kn_vec2){ 2.3f, 1 });
        if (i == 1) kn_entity_set_skew(world, entity, (kn_vec2){ kn_radians(30), kn_radians(10) });
        add_label(world, column_x(i, 4), 226, captions[i], kn_color_white);
    }
    for (int y = 18; y < 216; y += 12) {
        for (int x = 18; x < SHEET_WIDTH - 12; x += 12) {
            kn_vec2 point = { (float)x, (float)y };
            bool is_hit = kn_query_point2(world, point, NULL, NULL, 0) > 0;
            float side = is_hit ? 4 : 2;
            add_graphic(world, (kn_graphic_def){ .size = { side, side },
                                                 .offset = { point.x, point.y },
                                                 .fill = is_hit ? yellow : slate });
        }
    }
}

void draw_grid(kn_world *world) {
    const kn_vec2 slope[] = { { 0, 16 }, { 16, 0 }, { 16, 16 } };
    const kn_shape shapes[] = { { .kind = KN_SHAPE_RECT },
                                { .kind = KN_SHAPE_POLYGON, .points2 = slope, .point_count = 3 } };
    const kn_tile_kind kinds[] = { { &shapes[0], 1 }, { &shapes[1], 1 } };
    const uint32_t tiles[] = { 0, 2, 2 | KN_TILE_FLIP_X, 0, 1, 1, 1, 1 };
    kn_tile_grid grid = {
        .columns = 4, .rows = 2, .tile_size = { 16, 16 }, .kinds = kinds, .kind_count = 2, .tiles = tiles
    };
    for (int i = 0; i < 2; i++) {
        kn_entity level = add_place(world, kn_entity_null, (kn_vec2){ column_x(i, 2) - 128, 18 });
        kn_entity_set_scale2(world, level, (kn_vec2){ 4, 4 });
        kn_collider_add(world, level, &(kn_collider_def){ .grid = &grid, .solid = true, .show = true });
        if (i == 1) kn_collider_set_tile(world, level, 1, 0, 0);
        add_label(world, column_x(i, 2), 162, i ? "with the tile at (1, 0) dug out" : "the grid",
                  kn_color_white);
    }
}

void draw_sweep(kn_world *world) {
    for (int row = 0; row < 2; row++) {
        float y = 60 + 130 * (float)row;
        add_obstacle(world, kn_entity_null, (kn_vec2){ 440, y }, (kn_collider_def){ .size = { 12, 84 } });
        add_obstacle(world, kn_entity_null, (kn_vec2){ 680, y }, (kn_collider_def){ .size = { 12, 84 } });
        kn_entity bullet = add_place(world, kn_entity_null, (kn_vec2){ 220, y });
        kn_collider_add(world, bullet,
                        &(kn_collider_def){ .shape = KN_SHAPE_CIRCLE, .radius = 18, .swept = row });
        add_label(world, 90, y - 10, row ? "swept" : "not swept", kn_color_white);

        kn_vec2 from = kn_entity_position2(world, bullet), to = { 880, y };
        add_arrow(world, kn_vec2_towards(from, to, 24), kn_vec2_towards(to, from, 24), grey);
        add_ring(world, from, 18, grey);
        add_ring(world, to, 18, yellow);
        kn_entity_set_position2(world, bullet, to);
        kn_world_step(world, 1.0f / 60);
        for (kn_pair_iter it = kn_world_enters(world, KN_ANY_GROUP, KN_ANY_GROUP); kn_pair_next(&it);) {
            kn_impact impact = it.pair.impact;
            char text[32];
            snprintf(text, sizeof text, "enter at %.2f", impact.fraction);
            add_ring(world, kn_vec2_lerp(from, to, impact.fraction), 18, yellow);
            add_dot(world, (kn_vec2){ impact.point.x, impact.point.y }, red);
            add_label(world, impact.point.x, y + 56, text, yellow);
        }
    }
}

void draw_events(kn_world *world) {
    kn_entity layer = kn_entity_create(world, &(kn_entity_def){ .hidden = true });
    kn_entity ball = add_obstacle(world, layer, (kn_vec2){ -87, 0 },
                                  (kn_collider_def){ .shape = KN_SHAPE_CIRCLE, .radius = 16 });
    add_obstacle(world, layer, kn_vec2_zero, (kn_collider_def){ .size = { 64, 64 } });
    kn_entity_set_velocity2(world, ball, (kn_vec2){ 29, 0 });
    for (int step = 0; step < 5; step++) {
        kn_world_step(world, 1);
        float x = column_x(step, 5), y = 130;
        add_graphic(world, (kn_graphic_def){ .size = { 64, 64 }, .offset = { x, 84 }, .fill = slate });
        add_ring(world, (kn_vec2){ x + kn_entity_position2(world, ball).x, 84 }, 16, yellow);
        char title[32];
        snprintf(title, sizeof title, "step %d", step + 1);
        add_label(world, x, 16, title, grey);
        for (kn_event_type type = KN_EVENT_EXIT; type <= KN_EVENT_HIT; type++) {
            if (!kn_world_pairs(world, type).count) continue;
            add_label(world, x, y, kn_event_name(world, type), kn_color_white);
            y += 26;
        }
    }
}

static void mark_hit(kn_world *world, kn_hit2 hit) {
    add_arrow(world, hit.point, kn_vec2_add(hit.point, kn_vec2_scale(hit.normal, 40)), cyan);
    add_dot(world, hit.point, red);
}

void draw_queries(kn_world *world) {
    const char *captions[] = { "kn_cast_ray2", "kn_cast_ray_all2", "kn_cast_shape2", "kn_query_nearest2" };
    const kn_shape ball = { .kind = KN_SHAPE_CIRCLE, .radius = 20 };
    for (int i = 0; i < 4; i++) {
        float x = column_x(i, 4);
        add_obstacle(world, kn_entity_null, (kn_vec2){ x + 20, 114 },
                     (kn_collider_def){ .shape = KN_SHAPE_CIRCLE, .radius = 32 });
        add_obstacle(world, kn_entity_null, (kn_vec2){ x + 50, 50 },
                     (kn_collider_def){ .size = { 110, 24 } });
        kn_vec2 from = { x - 76, 196 }, motion = { 146, -180 };
        kn_hit2 hits[2];
        int32_t count = 0;
        if (i == 0) count = kn_cast_ray2(world, from, motion, NULL, hits);
        if (i == 1) count = kn_cast_ray_all2(world, from, motion, NULL, hits, 2);
        if (i == 2) {
            kn_affine2 pose = kn_affine2_identity;
            pose.origin = from;
            count = kn_cast_shape2(world, &ball, pose, motion, NULL, hits);
            add_ring(world, from, ball.radius, grey);
            add_ring(world, kn_vec2_add(from, kn_vec2_scale(motion, hits[0].fraction)), ball.radius, yellow);
        }
        if (i == 3) {
            from = (kn_vec2){ x - 44, 156 };
            count = kn_query_nearest2(world, from, 100, NULL, hits);
            add_ring(world, from, hits[0].distance, grey);
        } else {
            add_arrow(world, from, kn_vec2_add(from, motion), grey);
        }
        add_dot(world, from, grey);
        for (int32_t k = 0; k < count; k++)
            mark_hit(world, hits[k]);
        add_label(world, x, 232, captions[i], kn_color_white);
    }
}

void draw_contacts(kn_world *world) {
    const kn_vec2 offsets[] = { { 74, -20 }, { 166, -44 } };
    for (int i = 0; i < 2; i++) {
        kn_vec2 place = { column_x(i, 2) - 70, 112 }, center = kn_vec2_add(place, offsets[i]);
        kn_entity second =
            add_obstacle(world, kn_entity_null, place, (kn_collider_def){ .size = { 130, 140 } });
        kn_entity_set_angle(world, second, kn_radians(-15));
        kn_entity first = add_place(world, kn_entity_null, center);
        kn_collider_add(world, first, &(kn_collider_def){ .shape = KN_SHAPE_CIRCLE, .radius = 50 });
        kn_contact2 contact;
        kn_entities_contact2(world, first, second, &contact);
        kn_vec2 clear = kn_vec2_add(center, kn_vec2_scale(contact.normal, contact.depth));
        add_ring(world, clear, 50, grey);
        add_ring(world, center, 50, yellow);
        add_arrow(world, center, clear, cyan);
        add_dot(world, contact.point, red);
        char text[48];
        snprintf(text, sizeof text, "%s: the depth is %.0f", i ? "apart" : "overlapping", contact.depth);
        add_label(world, column_x(i, 2), 214, text, kn_color_white);
    }
}
