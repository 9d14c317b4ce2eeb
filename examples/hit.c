// Steer a player into a wall, with the arrows, WASD or a gamepad. The colliders are shown.
// `make demo` runs this.
#include "art.h"

#include <kaname/app.h>

#include <stdio.h>

static void steer(kn_world *world, const kn_event *event, void *app) {
    kn_entity_set_velocity2(world, event->self, kn_vec2_scale(kn_app_direction(app), 160));
}

static void tell(kn_world *world, const kn_event *event, void *label) {
    char line[64];
    snprintf(line, sizeof line, "hit the %s", kn_entity_name(world, event->other));
    puts(line);
    fflush(stdout);
    kn_text_set_string(world, *(kn_entity *)label, line);
}

static kn_entity add_wall(kn_world *world, kn_asset bricks, const char *name, kn_rect place) {
    kn_entity wall = kn_entity_create(world, &(kn_entity_def){ .name = name,
                                                               .position = { place.x, place.y },
                                                               .size = { place.width, place.height } });
    kn_sprite_add(world, wall, &(kn_sprite_def){ .image = bricks, .repeat = true });
    kn_collider_add(world, wall, &(kn_collider_def){ .show = true });
    return wall;
}

int main(void) {
    kn_app *app = kn_app_create(&(kn_app_def){ .title = "kaname: hit", .background = kn_color_black });
    if (!app) return 1;
    kn_world *world = kn_app_world(app);

    // The room is its own camera, which looks at the middle of its box.
    kn_entity room = kn_entity_create(world, &(kn_entity_def){ .size = { 480, 270 } });
    kn_sprite_add(world, room, &(kn_sprite_def){ .image = make_image(world, floor_art), .repeat = true });
    kn_camera2_add(world, room, &(kn_camera2_def){ .size = { 480, 270 } });

    kn_asset bricks = make_image(world, brick_art);
    add_wall(world, bricks, "short wall", (kn_rect){ 48, 64, 32, 112 });
    kn_entity_set_spin(world, add_wall(world, bricks, "turning wall", (kn_rect){ 176, 120, 144, 24 }), 0.6f);
    kn_entity_set_skew(world, add_wall(world, bricks, "leaning wall", (kn_rect){ 384, 64, 32, 144 }),
                       (kn_vec2){ -0.3f, 0 });

    kn_entity label =
        kn_entity_create(world, &(kn_entity_def){ .position = { 240, 14 }, .anchor = { 0.5f, 0 } });
    kn_text_add(world, label, &(kn_text_def){ .text = "Steer into a wall with the arrows" });

    kn_entity player =
        kn_entity_create(world, &(kn_entity_def){ .name = "player", .position = { 276, 176 } });
    kn_sprite_add(world, player, &(kn_sprite_def){ .image = make_image(world, face_art) });
    kn_collider_add(world, player, &(kn_collider_def){ .show = true });
    kn_entity_on(world, player, KN_EVENT_UPDATE, steer, app);
    kn_entity_on(world, player, KN_EVENT_ENTER, tell, &label);

    kn_status status = kn_app_run(app);
    kn_app_destroy(app);
    return status != KN_OK;
}
