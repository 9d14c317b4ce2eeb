// The pictures of transforms.md. A cyan cross is a position, a red pin a pivot, and a grey outline the pose
// before.
#include "sheet.h"

static void pin_pivot(kn_world *world, kn_entity entity, kn_pivot pivot) {
    pin_point(world, entity, kn_entity_pivot2(world, entity, pivot));
}

void draw_box(kn_world *world) {
    const kn_vec2 anchors[] = { { 0, 0 }, { 0.5f, 0.5f }, { 0.5f, 1 } };
    const char *captions[] = { "anchor (0, 0), the default", "anchor (0.5, 0.5)", "anchor (0.5, 1)" };
    for (int i = 0; i < 3; i++) {
        kn_vec2 place = { column_x(i, 3), 124 };
        add_arrow(world, (kn_vec2){ place.x - 110, place.y }, (kn_vec2){ place.x + 124, place.y }, grey);
        add_arrow(world, (kn_vec2){ place.x, 16 }, (kn_vec2){ place.x, 244 }, grey);
        add_label(world, place.x + 120, place.y - 30, "x", grey);
        add_label(world, place.x - 18, 222, "y", grey);
        kn_entity face =
            add_face(world, (kn_entity_def){ .position = { place.x, place.y }, .size = { 96, 96 } });
        kn_entity_set_anchor2(world, face, anchors[i]);
        add_cross(world, kn_entity_world_position2(world, face));
        add_label(world, place.x, 254, captions[i], kn_color_white);
    }
}

static void name_pivot(kn_world *world, kn_entity face, kn_pivot pivot) {
    const char *names[] = {
        [KN_PIVOT_SCALE] = "scale", [KN_PIVOT_SKEW] = "skew", [KN_PIVOT_ROTATION] = "rotation"
    };
    kn_vec2 place = kn_entity_to_world2(world, face, kn_entity_pivot2(world, face, pivot));
    float side = place.x < kn_entity_world_center2(world, face).x ? -1 : 1;
    add_label(world, place.x + side * (pivot == KN_PIVOT_ROTATION ? 50.0f : 38.0f), place.y - 11,
              names[pivot], grey);
}

static void pose_up_to(kn_world *world, kn_entity face, int stage) {
    for (int done = 1; done <= stage; done++) {
        if (done == stage) outline_box(world, face, grey);
        if (done == 1) kn_entity_set_flipped(world, face, KN_AXIS_X, true);
        if (done == 2) kn_entity_set_scale2(world, face, (kn_vec2){ 2, 1.5f });
        if (done == 3) kn_entity_set_skew(world, face, (kn_vec2){ kn_radians(-20), 0 });
        if (done == 4) kn_entity_set_angle(world, face, kn_radians(-25));
        if (done == 5) kn_entity_set_position2(world, face, (kn_vec2){ 50, 40 });
    }
}

void draw_stages(kn_world *world) {
    const char *captions[] = {
        "a pivot for each stage", "1. flip", "2. scale", "3. skew", "4. rotate", "5. move"
    };
    for (int stage = 0; stage < 6; stage++) {
        float x = column_x(stage % 3, 3), y = stage < 3 ? 0 : 220;
        kn_entity cell = add_place(world, kn_entity_null,
                                   (kn_vec2){ x - (stage < 2 ? 32.0f : 0), y + (stage < 3 ? 40.0f : 70.0f) });
        kn_entity face = add_face(world, (kn_entity_def){ .parent = cell, .size = { 64, 64 } });
        kn_entity_set_pivot_fraction2(world, face, KN_PIVOT_SCALE, (kn_vec2){ 0, 0 });
        kn_entity_set_pivot_fraction2(world, face, KN_PIVOT_SKEW, (kn_vec2){ 0, 1 });
        kn_entity_set_pivot_fraction2(world, face, KN_PIVOT_ROTATION, (kn_vec2){ 1, 1 });
        pose_up_to(world, face, stage);
        for (kn_pivot pivot = KN_PIVOT_SCALE; pivot <= KN_PIVOT_ROTATION; pivot++) {
            if (stage < 2 || stage == (int)pivot + 1) pin_pivot(world, face, pivot);
            if (stage < 2) name_pivot(world, face, pivot);
        }
        add_label(world, x, y + (stage < 3 ? 156.0f : 216.0f), captions[stage], kn_color_white);
    }
}

void draw_anchor_and_pivot(kn_world *world) {
    const char *captions[] = { "anchor (0, 0)\npivot in the middle", "anchor (0.5, 1)\npivot in the middle",
                               "anchor (0.5, 1)\npivot at the position" };
    for (int i = 0; i < 3; i++) {
        kn_entity_def def = { .position = { column_x(i, 3) - (i ? 0 : 48.0f), i ? 132 : 36 },
                              .size = { 96, 96 } };
        kn_entity face = add_face(world, def);
        if (i > 0) kn_entity_set_anchor2(world, face, (kn_vec2){ 0.5f, 1 });
        if (i == 2) kn_entity_set_pivot2(world, face, KN_PIVOT_MAIN, kn_vec2_zero);
        outline_box(world, face, grey);
        kn_entity_set_angle(world, face, kn_radians(30));
        add_cross(world, kn_entity_world_position2(world, face));
        pin_pivot(world, face, KN_PIVOT_ROTATION);
        add_label(world, column_x(i, 3), 174, captions[i], kn_color_white);
    }
}

void draw_carried(kn_world *world) {
    const char *captions[] = { "scaled by 4 about its middle;\nthe pivot is its corner",
                               "carried: it turns about\nthe corner that you see",
                               "fixed: it turns about where\nthe corner was before scaling" };
    for (int i = 0; i < 3; i++) {
        kn_entity face = add_face(
            world, (kn_entity_def){ .position = { column_x(i, 3) - (i == 1 ? -24.0f : 16.0f), 84 } });
        if (i != 1) outline_box(world, face, red);
        kn_entity_set_scale2(world, face, (kn_vec2){ 4, 4 });
        kn_entity_set_pivot2(world, face, KN_PIVOT_ROTATION, kn_vec2_zero);
        kn_entity_set_fixed_pivots(world, face, i == 2);
        if (i > 0) outline_box(world, face, grey);
        if (i > 0) kn_entity_set_angle(world, face, kn_radians(45));
        if (i < 2) pin_pivot(world, face, KN_PIVOT_ROTATION);
        if (i == 2) add_dot(world, kn_entity_world_position2(world, face), red);
        add_label(world, column_x(i, 3), 230, captions[i], kn_color_white);
    }
}

void draw_keep_pose(kn_world *world) {
    const char *captions[] = { "turned about its middle", "set_pivot2 to the corner:\nthe picture jumps",
                               "set_pivot_keep_pose2:\nthe position changes" };
    for (int i = 0; i < 3; i++) {
        kn_entity face =
            add_face(world, (kn_entity_def){ .position = { column_x(i, 3) - 48, 50 }, .size = { 96, 96 } });
        kn_entity_set_angle(world, face, kn_radians(40));
        if (i == 1) outline_box(world, face, grey);
        if (i == 1) kn_entity_set_pivot2(world, face, KN_PIVOT_MAIN, kn_vec2_zero);
        if (i == 2) kn_entity_set_pivot_keep_pose2(world, face, KN_PIVOT_MAIN, kn_vec2_zero);
        add_cross(world, kn_entity_world_position2(world, face));
        pin_pivot(world, face, KN_PIVOT_MAIN);
        add_label(world, column_x(i, 3), 200, captions[i], kn_color_white);
    }
}

void draw_resize(kn_world *world) {
    const char *captions[] = { "as it was made", "set_size2", "set_display_size2", "set_flipped",
                               "the sprite's flip_x" };
    const kn_vec2 larger = { 144, 96 };
    for (int i = 0; i < 5; i++) {
        float x = column_x(i, 5) - (i == 1 ? larger.x / 2 : 32), y = i == 1 ? 46 : 62;
        kn_entity face = add_face(world, (kn_entity_def){ .position = { x, y }, .size = { 64, 64 } });
        add_star(world, face);
        kn_sprite_def sprite = kn_sprite_get(world, face);
        sprite.flip_x = i == 4;
        kn_sprite_set(world, face, &sprite);
        if (i == 1) kn_entity_set_size2(world, face, larger);
        if (i == 2) kn_entity_set_display_size2(world, face, larger);
        if (i == 3) kn_entity_set_flipped(world, face, KN_AXIS_X, true);
        add_label(world, column_x(i, 5), 186, captions[i], kn_color_white);
    }
}
